"""Jigsaws with known answers: a picture of some kind, cut in some way, and perhaps spoilt.

A seed settles everything. Fitting takes seeds from `FIRST_FOR_FITTING` on, and tests and
benchmarks take those below it.
"""

import string
from dataclasses import dataclass, field, replace
from itertools import pairwise

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from benchmarks.jigsaw.sheets import as_jpeg
from benchmarks.screenshots.generator import screenshot
from tilewright.core.pictures import read_picture, to_rgb
from tilewright.jigsaw.inputs.pieces import from_grid
from tilewright.jigsaw.inputs.sheets import Sheet
from tilewright.jigsaw.output.drawing import restored
from training.jigsaw.pictures import KINDS
from training.pages.puzzles import random_puzzle, shuffled
from training.pages.rendering import Style, render
from training.pages.shredding import Wear, compressed, scanned

FIRST_FOR_FITTING = 1_000_000

# How the pieces are brought. The last four are *faults*: no plain layout restores the picture.
FORMS = {
    "sheet": 42,
    "margin": 9,
    "taller strip": 3,
    "narrow edge": 2,
    "border": 3,
    "gutters": 3,
    "other shape": 3,
    "clipped": 1,
    "resized": 2,
    "worn": 4,
    "shredded": 3,
    "turned": 3,
    "files": 5,
    "game": 3,
    "never scrambled": 5,
    "stray": 5,
    "upside down": 4,
    "missing": 4,
    "two pictures": 1,
}
FAULTS = ("stray", "upside down", "missing", "two pictures")
_UNEVEN_STRIPS = ("taller strip", "mixed strips", "irregular strips")
_NARROW = ("narrow edge", "one narrow edge")
_SCALED = ("resized", "scaled gutters")


@dataclass
class Case:
    """`source` is a sheet or a list of pieces, and `truth` the picture that they should give.

    `lefts` and `tops` are where the pieces start on a sheet, and `order` has for each piece its
    cell in the picture, whose rows and columns are the `frame`.
    """

    kind: str
    form: str
    source: np.ndarray | list[np.ndarray]
    truth: np.ndarray | None
    frame: tuple[int, int]
    order: np.ndarray
    lefts: list[int] = field(default_factory=list)
    tops: list[int] = field(default_factory=list)
    options: dict = field(default_factory=dict)

    @property
    def layout(self):
        layout = np.full(self.frame, -1)
        layout.flat[self.order] = np.arange(len(self.order))
        return layout

    @property
    def piece(self):
        """The size of a sheet's pieces, where they are alike and it has no gutters."""
        sides = zip((self.lefts, self.tops), self.source.shape[1::-1], strict=True)
        return tuple(starts[1] - starts[0] if starts[1:] else length for starts, length in sides)

    def lies_on(self, grid):
        """Whether a grid is the sheet's own. Where pixels are blurred, so are the cuts."""
        if (grid.rows, grid.cols) != (len(self.tops), len(self.lefts)):
            return False
        may_be_either = self.form in ("game", "clipped", "resized", "rolled", *_NARROW)
        if not may_be_either and grid.is_even == (self.form in _UNEVEN_STRIPS):
            return False
        apart = np.abs(np.subtract(grid.lefts + grid.tops, self.lefts + self.tops)).max()
        allowed = {"resized": 1, "scaled gutters": 2, "game": min(grid.piece) / 4}
        return bool(apart <= allowed.get(self.form, 0))

    def is_cut_by(self, grid):
        """Whether a grid is the sheet's own, and its strips end where they should too."""
        if self.form == "never scrambled" or not self.lies_on(grid):
            return False
        if min(self.frame) > 1 or self.form not in ("sheet", "margin", "border", "gutters"):
            return True
        pieces = from_grid(Sheet(self.source), grid)
        return _looks_like(restored(pieces, self.layout, 0 * self.layout).pixels, self.truth)

    def is_restored_by(self, result):
        if result.status != "solved":
            return False
        if self.form in (*_SCALED, "game", "clipped"):  # Their pixels are not the picture's.
            grid = result.pieces.grid
            return self.lies_on(grid) and np.array_equal(result.layout, self.layout)
        if self.form == "shredded":  # Its strips are drawn a little up or down.
            result = replace(result, _drops=None)
        picture = read_picture(result.picture())
        ways = [np.rot90(picture, turn) for turn in range(4 if self.options else 1)]
        return self.truth is not None and any(_looks_like(way, self.truth) for way in ways)


def _looks_like(picture, truth):
    """Whether no small part differs visibly. Specks, such as a JPEG's, are averaged away first."""
    if picture.shape[:2] != truth.shape[:2]:
        return False
    apart = cv2.blur(to_rgb(picture).astype(np.float32) - truth, (3, 3))
    return bool(cv2.blur(np.abs(apart).mean(axis=2), (28, 28)).max() < 10)


def case(
    seed, stock, kind=None, form=None, strips=False, bilevel=False, wide=False, frame=None, side=0
):
    """`wide` makes a margin or a narrow edge almost a piece wide, and borders and gutters wider."""
    rng = np.random.default_rng(seed)
    kind = kind or weighted(rng, {name: share for name, (_, share, _) in KINDS.items()})
    form = form or weighted(rng, FORMS)
    if form in ("game", "sliding"):
        return _game(seed, stock, rng, is_sliding=form == "sliding")
    if form == "board":  # A screenshot that was cropped to the game's board.
        return _game(seed, stock, rng, cropped=True, clipped=0)
    if form == "shredded":
        return _shredded(stock, rng)
    if form == "page in pieces":
        return _page_in_pieces(seed, stock)
    paint, (width, height) = KINDS[kind][0], size_of(kind, rng)
    if side:
        frame = int(height // side), int(width // side)
        width, height = side * frame[1], side * frame[0]
    rows, cols = frame or frame_of(rng, form, width, height, strips)
    widths, heights, size = sides_of(rng, form, (rows, cols), (int(width), int(height)))
    if wide and form == "narrow edge":
        widths[-1], heights[-1] = np.subtract((widths[0], heights[0]), rng.permutation(4)[:2])
        size = int(sum(widths)), int(sum(heights))
    if wide and form == "margin":
        lacking = rng.integers(1, 4, 2)
        margins = (
            (np.array([widths[0], heights[0]]) - lacking)
            * rng.permutation([0, 1])
            * (cols > 1, rows > 1)
        )
        size = sum(widths) + int(margins[0]), sum(heights) + int(margins[1])
    paint = _small_print if form == "small print" else paint
    picture = np.asarray(paint(stock, rng, size))
    if bilevel:
        picture = np.uint8(255) * (
            picture[..., [1, 1, 1]] > rng.uniform(0.75, 0.9) * picture.mean()
        )
    if form == "endless":  # Its two sides would meet as well as any seam, like wallpaper's.
        axis = int(rng.integers(2)) if min(rows, cols) > 1 else int(cols > 1)
        length = picture.shape[axis]
        there_and_back = np.minimum(np.arange(length), np.arange(length)[::-1])
        picture = picture.take(np.roll(there_and_back, rng.choice([0, rng.integers(length)])), axis)
    if kind in ("photograph", "cartoon") and rng.random() < 0.3:
        picture = as_jpeg(picture, int(rng.integers(70, 96)))
    pieces = split(picture, widths, heights)
    order = _order(rng, form, pieces, (rows, cols))
    pieces = [pieces[cell] for cell in order]
    if form in ("stray", "two pictures"):
        others = split(np.asarray(paint(stock, rng, size)), widths, heights)
        for index in range(1 if form == "stray" else len(pieces) // 2):
            index = rng.integers(len(pieces)) if form == "stray" else index
            pieces[index] = others[order[index] if rng.random() < 0.5 else index]
    made = Case(kind, form, pieces, picture, (rows, cols), order)
    _spoil(made, rng)
    if form in ("files", "missing") or (form == "narrow edge" and rng.random() < 0.5):
        return made
    return _on_a_sheet(made, rng, wide)


def size_of(kind, rng):
    width = rng.uniform(*KINDS[kind][2])
    is_tall = kind == "comic" or rng.random() < (0.6 if kind == "page" else 0.15)
    return width, width * (
        rng.uniform(1.2, 1.5) if is_tall else rng.choice([1, 0.75, 0.67, 0.7, 0.58])
    )


def _small_print(stock, rng, size):
    """Letters of single black pixels, few of which any cut crosses."""
    page, height = Image.new("1", size, 1), int(rng.integers(9, 17))
    script, file = stock.font(rng)
    font = (
        ImageFont.truetype(file, height)
        if file and script == "latin"
        else ImageFont.load_default(height)
    )
    pitch = height * rng.uniform(1.2, 1.8)
    margin, letters = int(rng.integers(10, 60)), list(string.ascii_lowercase + 5 * " ")
    for top in np.arange(margin, size[1] - margin - height, pitch):
        line = "".join(rng.choice(letters, int(1.8 * (size[0] - 2 * margin) / height)))
        ImageDraw.Draw(page).text((margin, top), line, 0, font)
    return np.asarray(page.convert("RGB"))


def weighted(rng, shares):
    return str(rng.choice(list(shares), p=np.array([*shares.values()]) / sum(shares.values())))


def frame_of(rng, form, width, height, strips):
    if form == "rolled":
        return [(2, 2), (2, 2), (1, 2), (2, 1)][rng.integers(4)]
    style = weighted(rng, {"few": 48, "strips": 24, "some": 21, "many": 7})
    if strips:
        count = int(rng.integers(5, min(48, min(width, height) // 12)))
        return (count, 1) if rng.random() < 0.3 else (1, count)
    are_strips = style == "strips" and form not in ("other shape", *_NARROW)
    if are_strips or form in _UNEVEN_STRIPS:
        count = int(rng.choice([2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 10, 10, 12, 16, 20, 24]))
        count = max(min(count, int(min(width, height)) // 10), 3 if form == "missing" else 2)
        return (count, 1) if rng.random() < 0.5 else (1, count)
    if style in ("few", "strips"):
        rows = int(rng.choice([2, 2, 3, 3, 4, 4, 4, 5, 6]))
        return rows, rows if rng.random() < 0.6 else int(rng.integers(2, 7))
    count = rng.uniform(30, 120) if style == "some" else 150 / rng.uniform(0.2, 1) ** 1.7
    side = max(np.sqrt(width * height / count), 8)
    stretch = 1 if rng.random() < 0.8 else rng.uniform(0.6, 1.6)
    return max(int(height / side * stretch), 2), max(int(width / side), 2)


def sides_of(rng, form, frame, size):
    """The pieces' widths and heights, and the picture's size."""
    (rows, cols), (width, height) = frame, size
    across, down = width // cols, height // rows
    if (0.8 < across / down < 1.25 and rng.random() < 0.8) or form == "turned":
        across, down = [min(across, down)] * 2 if min(frame) > 1 else (across, down)
    if rng.random() < 0.4 and min(across, down) > 16:
        unit = int(rng.choice([8, 8, 10, 20] if min(across, down) > 60 else [8]))
        across, down = across // unit * unit, down // unit * unit
    widths, heights, margins = [across] * cols, [down] * rows, np.zeros(2, int)
    if form == "margin":
        most = np.minimum((across, down), 32 if rng.random() < 0.6 else 200)
        margins = rng.integers(1, most) * (rng.random(2) < 0.85)
    if form == "taller strip":
        sides = heights if rows > 1 else widths
        sides[-1 if rng.random() < 0.7 else 0] += int(rng.integers(1, max(len(sides), 8)))
    if form in ("rolled", "irregular strips"):
        for sides in (each for each in (widths, heights) if len(each) > 1):
            sides[:] = [max(int(side * rng.uniform(0.3, 1.7)), 9) for side in sides]
    if form == "mixed strips":
        sides = heights if rows > 1 else widths
        for index in rng.permutation(len(sides))[: rng.integers(1, len(sides))]:
            sides[index] += 1
    if form == "one narrow edge":
        sides = (widths, heights)[rng.integers(2)]
        sides[-1] = int(sides[-1] * rng.uniform(0.4, 1))
    if form == "narrow edge":
        widths[-1], heights[-1] = (int(side * rng.uniform(0.4, 0.97)) for side in (across, down))
    return widths, heights, (sum(widths) + int(margins[0]), sum(heights) + int(margins[1]))


def split(picture, widths, heights):
    xs, ys = np.cumsum([0, *widths]), np.cumsum([0, *heights])
    return [
        picture[top:bottom, left:right]
        for top, bottom in pairwise(ys)
        for left, right in pairwise(xs)
    ]


def _order(rng, form, pieces, frame):
    """For each place, the cell whose piece lies there. Narrow pieces stay along their edge."""
    order = cells = np.arange(len(pieces))
    while form != "never scrambled" and np.array_equal(order, cells):
        order = cells[::-1] if min(frame) == 1 and rng.random() < 0.2 else rng.permutation(cells)
        if rng.random() < 0.04:
            order = np.roll(cells.reshape(frame), rng.integers(frame), (0, 1)).ravel()
        if form == "rolled":
            return cells[::-1]
        if form in _NARROW:
            order = cells.copy()
            for shape in sorted({piece.shape for piece in pieces}):
                alike = [cell for cell in cells if pieces[cell].shape == shape]
                order[alike] = rng.permutation(alike)
            return order
    return order


def _spoil(made, rng):
    pieces, one = made.source, int(rng.integers(len(made.source)))
    match made.form:
        case "upside down":
            pieces[one] = np.rot90(pieces[one], 2) if rng.random() < 0.8 else pieces[one][:, ::-1]
        case "turned":
            step = 1 if pieces[0].shape[0] == pieces[0].shape[1] else 2
            pieces[:] = [np.rot90(piece, step * rng.integers(4)) for piece in pieces]
            made.options = {"rotate": True} if rng.random() < 0.7 else {}
        case "worn":
            worn = int(rng.integers(1, 2 + min(pieces[0].shape[:2]) // 24).clip(max=4))
            pieces[:] = [piece[worn:-worn, worn:-worn] for piece in pieces]
            made.truth = _joined(pieces, made.layout)
        case "missing":
            if min(made.frame) == 1:  # Without an outer strip, a picture is just a narrower one.
                outer = made.kind == "page"
                one = made.order.tolist().index(rng.integers(1 - outer, len(pieces) - 1 + outer))
            pieces[one] = np.zeros_like(pieces[one])
            made.truth = _joined(pieces, made.layout)
            del pieces[one]
            made.order = np.delete(made.order, one)


def _joined(pieces, layout):
    return np.vstack([np.hstack([pieces[index] for index in row]) for row in layout])


def _on_a_sheet(made, rng, wide=False):
    pieces, (rows, cols), form = made.source, made.frame, made.form
    gap = border = 0
    shade = np.uint8([(255,) * 3, (0,) * 3, (128,) * 3, rng.integers(256, size=3)][rng.integers(4)])
    if form == "other shape":
        cols = int(rng.choice([len(pieces), rows, cols + 1, max(cols - 1, 1), cols + 3]))
        rows, gap, shade = -(-len(pieces) // cols), int(rng.choice([0, 0, 4])), np.uint8(255)
        border = gap // 2
    if form in ("gutters", "scaled gutters"):
        gap = int(rng.integers(1, min(13, min(pieces[0].shape[:2]) // 2)))
        border = int(rng.choice([0, gap, 20]))
    if form == "gutters" and wide:
        border = int(rng.integers(7, 8 + 400 // max(rows, cols, 8)))
        gap = 2 * border
    before, after = np.full((2, 2), border) if form != "border" else rng.integers(2, 60, (2, 2))
    if wide and form == "border":
        before, after = (
            rng.choice([0, 0, 1, 2], (2, 2)) * pieces[0].shape[1::-1] * (cols > 3, rows > 3)
        )
    widths = [piece.shape[1] for piece in pieces[:cols]]
    widths += widths[-1:] * (cols - len(widths))
    heights = [piece.shape[0] for piece in pieces[::cols]]
    lefts, tops = (
        start + np.cumsum([0, *np.add(sides, gap)])
        for start, sides in zip(before, (widths, heights), strict=True)
    )
    sheet = np.full((tops[-1] - gap + after[1], lefts[-1] - gap + after[0], 3), shade, np.uint8)
    sheet = made.truth.copy() if form == "margin" else sheet
    places = [np.s_[tops[index // cols] :, lefts[index % cols] :] for index in range(len(pieces))]
    for piece, place in zip(pieces, places, strict=True):
        sheet[place][: len(piece), : piece.shape[1]] = piece
    lefts, tops = lefts[:-1], tops[:-1]
    if form == "clipped":
        x, y = rng.integers(0, 2, 2) * (cols > 1, rows > 1)
        sheet = sheet[y : len(sheet) - (rows > 1) + y, x : sheet.shape[1] - (cols > 1) + x]
        lefts, tops = lefts - x, tops - y
    if form in _SCALED:
        size = (np.array(sheet.shape[1::-1]) * rng.uniform(0.7, 1.4)).astype(int)
        lefts, tops = (
            np.rint(lefts * size[0] / sheet.shape[1]),
            np.rint(tops * size[1] / len(sheet)),
        )
        sheet = np.asarray(
            Image.fromarray(sheet).resize(tuple(size), int(rng.choice([0, 1, 2, 3])))
        )
    sheet = saved(sheet, rng)
    if form not in (*FAULTS, *_SCALED, "turned", "clipped"):  # Saving cannot be undone.
        kept = [sheet[at][: len(p), : p.shape[1]] for p, at in zip(pieces, places, strict=True)]
        whole = _joined(kept, made.layout)
        made.truth = sheet.copy() if form == "margin" else whole
        made.truth[: len(whole), : whole.shape[1]] = whole
    made.source, made.lefts, made.tops = sheet, [*map(int, lefts)], [*map(int, tops)]
    return made


def saved(sheet, rng):
    match weighted(rng, {"lossless": 55, "JPEG": 41, "noisy": 2, "blurred": 2}):
        case "JPEG":
            return as_jpeg(sheet, int(rng.choice([40, 60, 75, 75, 80, 85, 85, 90, 90, 95, 95])))
        case "noisy":
            return rng.normal(sheet, rng.uniform(2, 6)).clip(0, 255).astype(np.uint8)
        case "blurred":
            image = Image.fromarray(sheet)
            smaller = (np.array(image.size) * rng.uniform(0.7, 0.95)).astype(int)
            return np.asarray(image.resize(tuple(smaller)).resize(image.size))
    return sheet


def _shredded(stock, rng):
    """A scanned page in frayed strips that have slipped, as files or side by side."""
    size, count = int(rng.integers(22, 40)), int(rng.integers(8, 26))
    width = int(size * rng.uniform(28, 42)) // count * count
    style = Style.random(*stock.font(rng), size, rng)
    page = scanned(render(style, (width, int(1.35 * width)), rng, stock.photographs), rng)
    puzzle = shuffled(page, 1, count, Wear.random(int(rng.integers(2, 11)), rng), rng)
    pieces = [to_rgb(read_picture(compressed(piece, 85))) for piece in puzzle.pieces]
    order = np.argsort(puzzle.layout[0])
    made = Case("page", "shredded", pieces, _joined(pieces, puzzle.layout), (1, count), order)
    return made if rng.random() < 0.6 else _on_a_sheet(made, rng)


def _page_in_pieces(seed, stock):
    """Files of a page in print large enough for a hundred pieces or two."""
    puzzle = random_puzzle("pieces", stock.fonts, seed, stock.photographs)
    pieces, layout = [to_rgb(read_picture(piece)) for piece in puzzle.pieces], puzzle.layout
    order = np.argsort(layout, axis=None)
    return Case("page", "files", pieces, _joined(pieces, layout), layout.shape, order)


def _game(seed, stock, rng, is_sliding=False, **style):
    """A screenshot of a game whose tiles are swapped, or now and then of a sliding one."""
    picture = stock.photograph(rng, (600, 600))
    shot = screenshot(seed, [picture], gap=is_sliding or bool(rng.random() < 0.2), **style)
    lefts, tops = (
        [round(shot.box[axis] + index * shot.pitch[axis]) for index in range(count)]
        for axis, count in enumerate((shot.cols, shot.rows))
    )
    sheet, frame = to_rgb(read_picture(shot.image)), (shot.rows, shot.cols)
    return Case("photograph", "game", sheet, None, frame, np.array(shot.homes), lefts, tops)

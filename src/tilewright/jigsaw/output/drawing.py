"""Pictures of a layout: the picture itself, its doubtful seams, and an animation of the solve.

A *layout* gives the piece in each cell, or -1 for none. *Turns* gives the clockwise quarter
turns of that piece, counted from how it lay in the input, and after its flip if it is *mirrored*.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from tilewright.core.animations import Frame
from tilewright.core.arrays import Float64s, Int64s, UInt8s
from tilewright.core.pictures import Pixels, as_displayed, to_image, to_rgb
from tilewright.jigsaw.grid import extent
from tilewright.jigsaw.inputs.pieces import Pieces
from tilewright.jigsaw.poses import FLIP, Placing, after_turns, pixels_moved, placing_of

DOUBTFUL = 0.5

_AMBER, _RED = np.array([255, 196, 0]), np.array([235, 20, 50])
_BACKGROUND = (24, 26, 33)
_ANIMATION_SIDE = 640
_GLIDE_FRAMES = 16
_SOLVE_FRAMES = 24
_FIRST_MS, _GLIDE_MS, _SOLVE_MS, _LAST_MS = 900, 60, 140, 2500


class Drawing(NamedTuple):
    """A picture, and the x and y at which its columns and its rows start, and the last ones end."""

    pixels: Pixels
    xs: Int64s
    ys: Int64s


def compose(
    pieces: Pieces, layout: ArrayLike, turns: ArrayLike, mirrored: ArrayLike | None = None
) -> Pixels:
    """Return a layout's pieces side by side, in cells of one size."""
    return _tiled(pieces.pixels, *_motions(pieces, layout, turns, mirrored))


def picture_of(pieces: Pieces, table: Int64s, faces: int, drops: Sequence[int] | None) -> Pixels:
    """Return the same for a table of poses. `drops` says how much lower each piece is drawn."""
    layout, turns, mirrored = placing_of(table, faces)
    pixels = pieces.pixels if drops is None else np.stack([*map(_lowered, pieces.pixels, drops)])
    return _tiled(pixels, layout, turns + FLIP * mirrored)


def restored(
    pieces: Pieces,
    layout: ArrayLike,
    turns: ArrayLike,
    mirrored: ArrayLike | None = None,
    drops: Sequence[int] | None = None,
    turn: int = 0,
) -> Drawing:
    """Return the finished picture: each piece at its own size, and the sheet's margin round them.

    `turn` is by how many quarters the layout was turned as a whole, as the margin must be too.
    """
    cells, motions = _motions(pieces, layout, turns, mirrored)
    parts: Sequence[Pixels] = pieces.originals or list(pieces.pixels)
    parts = parts if drops is None else [*map(_lowered, parts, drops)]
    widths, heights = _sizes(pieces, cells, motions)
    xs, ys = (np.append(0, sides.cumsum()) for sides in (widths.max(axis=0), heights.max(axis=1)))
    if pieces.surround is not None and has_room_within_margin(pieces, cells, motions, turn):
        picture = pixels_moved(pieces.surround, turn % 4).copy()
        (x, y), spare = pieces.inset, (picture.shape[1] - xs[-1], picture.shape[0] - ys[-1])
        across, down = spare[:: -1 if turn % 2 else 1]
        top, _, _, left = np.roll([y, across - x, down - y, x], turn)
        xs, ys = xs + left, ys + top
        picture[ys[0] : ys[-1], xs[0] : xs[-1]] = 0
    else:
        picture = np.zeros((ys[-1], xs[-1], parts[0].shape[2]), parts[0].dtype)
    for row, col in np.argwhere(cells >= 0).tolist():
        part = pixels_moved(parts[cells[row, col]], motions[row, col])
        cell = picture[ys[row] : ys[row + 1], xs[col] : xs[col + 1]]
        if cell.shape != part.shape:  # On a page, the room beside a small piece looks like paper.
            cell[:] = np.median(part, axis=(0, 1))
        cell[: len(part), : part.shape[1]] = part
    return Drawing(picture, xs, ys)


def has_room_within_margin(pieces: Pieces, layout: Int64s, motions: Int64s, turn: int = 0) -> bool:
    """Return whether a layout's picture is as large as the part of the sheet that was scrambled."""
    widths, heights = _sizes(pieces, layout, motions)
    size = widths.max(axis=0).sum(), heights.max(axis=1).sum()
    return pieces.grid is not None and size[:: -1 if turn % 2 else 1] == extent(pieces.grid)[2:]


def tile_evenly(pieces: Pieces, table: Int64s, faces: int) -> bool:
    """Return whether each column's pieces are of one width, and each row's of one height."""
    layout, turns, _ = placing_of(table, faces)
    widths, heights = _sizes(pieces, layout, turns)
    fill = (widths == widths.max(axis=0)) & (heights == heights.max(axis=1, keepdims=True))
    return bool(fill[layout >= 0].all())


def _sizes(pieces: Pieces, layout: Int64s, motions: Int64s) -> tuple[Int64s, Int64s]:
    """Return the width and the height in each cell. A hole has the least of any piece."""
    own = np.array([part.shape[1::-1] for part in pieces.originals] or [pieces.size] * len(pieces))
    sizes = np.where(motions[..., np.newaxis] % 2, own[layout, ::-1], own[layout])
    sizes[layout < 0] = sizes[layout >= 0].min(axis=0)
    return sizes[..., 0], sizes[..., 1]


def mark_seams(drawing: Drawing, across: ArrayLike, down: ArrayLike) -> UInt8s:
    """Return a picture with its doubtful seams drawn in, from amber to red as the doubt grows.

    `across` holds the confidence of the seam right of each cell, and `down` of the one below.
    """
    image, xs, ys = Image.fromarray(to_rgb(drawing.pixels)), drawing.xs, drawing.ys
    rows, cols = len(ys) - 1, len(xs) - 1
    reach = max(
        1, min(min(image.width // cols, image.height // rows) // 14, max(image.size) // 300)
    )
    pen = ImageDraw.Draw(image)
    for seams, right, below in ((across, 1, 0), (down, 0, 1)):
        confidence = np.asarray(seams, float).reshape(rows - below, cols - right)
        for row, col in np.argwhere(confidence < DOUBTFUL):
            colour = _RED + (_AMBER - _RED) * confidence[row, col] / DOUBTFUL
            start = (xs[col + right] - reach, ys[row + below] - reach)
            end = (xs[col + 1] + reach - 1, ys[row + 1] + reach - 1)
            pen.rectangle((start, end), tuple(int(level) for level in colour))
    return np.asarray(image)


def animation(pieces: Pieces, states: Sequence[Placing]) -> Iterator[Frame]:
    """The pieces glide to the first state, and then the other states follow."""
    shown = np.unique(np.linspace(len(states) - 1, 0, _SOLVE_FRAMES).round().astype(int))
    first, *_ = tables = [_motions(pieces, *states[index]) for index in shown]
    small = _thumbnails(pieces, *first)
    for number, frame in enumerate(_glide(small, *first)):
        yield frame, _GLIDE_MS if number else _FIRST_MS
    for table in tables:
        yield Image.fromarray(_tiled(small, *table)), _LAST_MS if table is tables[-1] else _SOLVE_MS


def _motions(
    pieces: Pieces, layout: ArrayLike, turns: ArrayLike, mirrored: ArrayLike | None
) -> tuple[Int64s, Int64s]:
    """The layout, and each cell's motion from how its piece lies in `pieces.pixels`."""
    flipped = np.zeros(np.shape(layout), bool) if mirrored is None else np.asarray(mirrored, bool)
    given = Placing(np.asarray(layout, np.int64), np.asarray(turns, np.int64), flipped)
    own = after_turns(given, np.negative(pieces.turned))
    return own.layout, own.turns + FLIP * flipped


def _lowered(piece: Pixels, drop: int) -> Pixels:
    """The piece's first or last row is repeated in the room that it leaves."""
    return piece.take(np.arange(len(piece)) - drop, axis=0, mode="clip")


def _cell_size(pixels: Pixels, layout: Int64s, motions: Int64s) -> tuple[int, int]:
    """Width and height. Oblong pieces all lie sideways in a picture that was turned whole."""
    height, width = pixels.shape[1:3]
    return (height, width) if motions[layout >= 0][0] % 2 else (width, height)


def _tiled(pixels: Pixels, layout: Int64s, motions: Int64s) -> Pixels:
    (rows, cols), (width, height) = layout.shape, _cell_size(pixels, layout, motions)
    picture = np.zeros((rows, height, cols, width, pixels.shape[3]), pixels.dtype)
    for motion in np.unique(motions[layout >= 0]):
        row, col = np.nonzero((motions == motion) & (layout >= 0))
        picture[row, :, col] = pixels_moved(pixels[layout[row, col]], motion)
    return picture.reshape(rows * height, cols * width, -1)


def _thumbnails(pieces: Pieces, layout: Int64s, motions: Int64s) -> UInt8s:
    """The pieces in sRGB, small enough that their picture suits an animation."""
    width, height = _cell_size(pieces.pixels, layout, motions)
    scale = _ANIMATION_SIDE / max(width * layout.shape[1], height * layout.shape[0])
    shown = as_displayed(np.vstack([*pieces.pixels]), pieces.profile).reshape(
        *pieces.pixels.shape[:3], 3
    )
    if scale > 0.8:
        return shown
    size = max(1, round(pieces.size[0] * scale)), max(1, round(pieces.size[1] * scale))
    return np.stack(
        [np.asarray(to_image(piece).resize(size, Image.Resampling.BOX)) for piece in shown]
    )


def _glide(pixels: UInt8s, layout: Int64s, motions: Int64s) -> Iterator[Image.Image]:
    """Each piece on its way from its place in the input's order to its place in the layout."""
    cell = _cell_size(pixels, layout, motions)
    canvas = cell[0] * layout.shape[1], cell[1] * layout.shape[0]
    row, col = np.nonzero(layout >= 0)
    index = layout[row, col]
    place_in_input = np.argsort(np.argsort(index))
    starts = np.column_stack(np.divmod(place_in_input, layout.shape[1])[::-1]) * cell
    ends = np.column_stack([col, row]) * cell
    # Oblong pieces of a turned picture must start sideways, or they would overlap.
    first_turn = int(cell != pixels.shape[2:0:-1])
    before = [Image.fromarray(pixels_moved(pixels[i], first_turn)) for i in index]
    after = [
        Image.fromarray(pixels_moved(pixels[i], motion))
        for i, motion in zip(index, motions[row, col], strict=True)
    ]
    for moment in np.linspace(0, 1, _GLIDE_FRAMES, endpoint=False):
        travelled = _travelled(moment, len(index))
        places = np.rint(starts + (ends - starts) * travelled[:, np.newaxis]).astype(int).tolist()
        frame = Image.new("RGB", canvas, _BACKGROUND)
        for i in np.argsort(np.sin(travelled * math.pi)):  # Pieces in flight go on top.
            frame.paste(after[i] if travelled[i] > 0.5 else before[i], tuple(places[i]))
        yield frame


def _travelled(moment: float, count: int) -> Float64s:
    """How far each piece has come. They set off in turn, so the picture grows from the top."""
    progress = np.clip(2 * moment - np.arange(count) / count, 0, 1)
    return progress * progress * (3 - 2 * progress)

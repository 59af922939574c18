"""Boards as pictures: lacquered pieces in a wooden tray.

Everything is drawn at several times its size and then reduced, for smooth edges.
"""

import math
from collections.abc import Collection, Sequence
from typing import Any

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from tilewright.core.checks import as_language
from tilewright.core.fonts import can_show, chinese_font, latin_font
from tilewright.klotski.names import piece_names
from tilewright.klotski.rules import Cell, Ground, Piece, at_goals

Colour = tuple[int, int, int]
Corner = tuple[float, float]

_LARGEST_CELL = 96
_LONGEST_SIDE = 768
_FINENESS = 3

_TRAY, _FLOOR, _DOT = (92, 60, 42), (238, 226, 202), (214, 198, 168)
_GOLD, _IVORY, _SHADOW = (226, 178, 84), (255, 248, 232), (60, 36, 20)
_GOAL_COLOURS = [
    (192, 52, 44),
    (214, 112, 36),
    (168, 54, 120),
    (112, 68, 168),
    (206, 84, 104),
    (128, 40, 52),
    (224, 138, 96),
    (150, 104, 190),
]
_CLASSIC_COLOURS = {(1, 1): (190, 140, 62), (1, 2): (48, 128, 98), (2, 1): (56, 98, 146)}
_OTHER_COLOURS = [(62, 134, 148), (110, 132, 68), (104, 100, 150), (140, 108, 84), (84, 108, 122)]


def draw(ground: Ground, pieces: Sequence[Piece], language: str) -> Image.Image:
    return Scene(ground, pieces, language).picture([piece.corner for piece in pieces])


class Scene:
    """A board's tray and pieces, drawn once so that they can be put together in any position."""

    def __init__(self, ground: Ground, pieces: Sequence[Piece], language: str) -> None:
        self._ground = ground
        self._cell = min(_LARGEST_CELL, _LONGEST_SIDE // max(ground.rows, ground.cols))
        self._rim = max(24, self._cell // 3)
        colours = _colours(pieces)
        self._tray = self._draw_tray(pieces, colours)
        self._sprites = [
            self._draw_piece(piece, colour, caption)
            for piece, colour, caption in zip(
                pieces, colours, _captions(pieces, ground.rails, language), strict=True
            )
        ]

    def cut_pieces(self, pieces: Sequence[Piece], picture: Image.Image) -> None:
        """Give each piece the face that it has in a picture of the board's cells."""
        cell = self._cell
        picture = picture.convert("RGB").resize(
            (self._ground.cols * cell, self._ground.rows * cell)
        )
        self._sprites = []
        for piece in pieces:
            (row, col), shape = piece.corner, _outline(piece.shape, cell * _FINENESS, 0.02, 0.08)
            mask, x, y = shape.reduce(_FINENESS), col * cell, row * cell
            self._sprites.append(picture.crop((x, y, x + mask.width, y + mask.height)))
            self._sprites[-1].putalpha(mask)

    def picture(self, corners: Sequence[Corner], counter: str = "") -> Image.Image:
        """The pieces with their corners at these rows and columns, which need not be whole."""
        picture = self._tray.copy()
        for sprite, (row, col) in zip(self._sprites, corners, strict=True):
            place = (self._rim + round(col * self._cell), self._rim + round(row * self._cell))
            picture.paste(sprite, place, sprite)
        if counter:
            centre, font = (picture.width / 2, self._rim / 2), latin_font(self._rim * 0.55)
            ImageDraw.Draw(picture).text(centre, counter, _IVORY, font, anchor="mm")
        return picture

    def _draw_tray(self, pieces: Sequence[Piece], colours: Sequence[Colour]) -> Image.Image:
        ground, cell, rim = self._ground, self._cell * _FINENESS, self._rim * _FINENESS
        tray = Image.new("RGB", (ground.cols * cell + 2 * rim, ground.rows * cell + 2 * rim), _TRAY)
        pen = ImageDraw.Draw(tray)
        floor = {(r, c) for r in range(ground.rows) for c in range(ground.cols)} - ground.walls
        tray.paste(_FLOOR, (rim, rim), _outline(floor, cell, 0, 0.12))
        for row, col in floor:
            x, y = rim + (col + 0.5) * cell, rim + (row + 0.5) * cell
            pen.circle((x, y), 0.035 * cell, _DOT)
        if ground.gates:
            tray.paste(_GOLD, (rim, rim), _outline(ground.gates, cell, 0.2, 0.12))
        colour_of = {(p.label, p.shape): c for p, c in zip(pieces, colours, strict=True) if p.goals}
        for goal in at_goals(pieces):
            for paleness, inset, radius in ((0.35, 0.02, 0.14), (0.82, 0.06, 0.11)):
                paint = _mix(colour_of[goal.label, goal.shape], _FLOOR, paleness)
                tray.paste(paint, (rim, rim), _outline(goal.cells, cell, inset, radius))
            self._mark_exit(pen, goal.corner, goal.size)
        return tray.reduce(_FINENESS)

    def _mark_exit(self, pen: ImageDraw.ImageDraw, goal: Cell, size: tuple[int, int]) -> None:
        """A gold bar in the rim where a goal touches it, as the pieces may hide the goal itself."""
        ground, cell, rim = self._ground, self._cell * _FINENESS, self._rim * _FINENESS
        top, left = rim + goal[0] * cell, rim + goal[1] * cell
        bottom, right = top + size[0] * cell, left + size[1] * cell
        near, far, inset = 0.3 * rim, 0.55 * rim, 0.08 * cell
        if goal[0] + size[0] == ground.rows:
            bar = (left + inset, bottom + near, right - inset, bottom + far)
        elif goal[1] + size[1] == ground.cols:
            bar = (right + near, top + inset, right + far, bottom - inset)
        elif goal[1] == 0:
            bar = (left - far, top + inset, left - near, bottom - inset)
        else:
            return
        pen.rounded_rectangle(bar, (far - near) / 2, _GOLD)

    def _draw_piece(self, piece: Piece, colour: Colour, caption: tuple[str, str]) -> Image.Image:
        cell = self._cell * _FINENESS
        body = _outline(piece.shape, cell, 0.045, 0.13)
        sprite = Image.new("RGBA", body.size, (*_SHADOW, 0))
        shadow = ImageChops.offset(body, 0, round(0.02 * cell))
        sprite.putalpha(shadow.filter(ImageFilter.BoxBlur(0.02 * cell)).point(lambda a: a * 0.45))
        sprite.paste((*_mix(colour, _SHADOW, 0.4), 255), mask=body)
        face = ImageChops.darker(body, ImageChops.offset(body, 0, -round(0.04 * cell)))
        sprite.paste((*colour, 255), mask=face)
        trim = _GOLD if piece.goals else _mix(colour, _IVORY, 0.3)
        for paint, inset in ((trim, 0.115), (colour, 0.13)):
            line = _outline(piece.shape, cell, inset, 0.07)
            sprite.paste((*paint, 255), mask=ImageChops.offset(line, 0, -round(0.02 * cell)))
        _write_caption(ImageDraw.Draw(sprite), piece, caption, cell)
        return sprite.reduce(_FINENESS)


def _captions(pieces: Sequence[Piece], rails: bool, language: str) -> list[tuple[str, str]]:
    """Each piece's main text, and its small one: the label, when the main one is a name."""
    names = piece_names(pieces, rails, as_language(language) if chinese_font(1) else "en")
    captions = []
    for piece, name in zip(pieces, names, strict=True):
        label = piece.label if can_show(piece.label) else ""
        is_implied = name and not label.isascii() and label in name
        captions.append((name, "" if is_implied else label) if name else (label, ""))
    return captions


def _write_caption(
    pen: ImageDraw.ImageDraw, piece: Piece, caption: tuple[str, str], cell: int
) -> None:
    text, label = caption
    height, width = piece.size
    middle = (height / 2, width / 2)
    if len(piece.cells) < height * width:
        row, col = min(piece.shape, key=lambda c: math.dist((c[0] + 0.5, c[1] + 0.5), middle))
        middle, height, width = (row + 0.5, col + 0.5), 1, 1
    if height > width:
        text = "\n".join(text.split() if text.isascii() else text)
    size = cell * (0.62 if min(height, width) > 1 else 0.42)
    if text.isascii() and len(text) > 4:  # Long names would each shrink to a size of their own.
        size *= 0.56
    room = (width - 0.4) * cell, (height - 0.4) * cell
    _write(pen, text, (middle[1] * cell, (middle[0] - 0.02) * cell), size, room)
    _write(pen, label, (0.23 * cell, 0.22 * cell), 0.14 * cell, (0.17 * cell, cell))


def _write(pen: ImageDraw.ImageDraw, text: str, centre: Corner, size: float, room: Corner) -> None:
    """Write text round an (x, y) centre, smaller than `size` if it needs that to fit the room."""
    if not text.strip():
        return
    font_of = latin_font if text.isascii() else chinese_font
    left, top, right, bottom = pen.textbbox((0, 0), text, font_of(size), spacing=0.15 * size)
    size *= min(1, room[0] / max(right - left, 1), room[1] / max(bottom - top, 1))
    style: dict[str, Any] = {"font": font_of(size), "spacing": 0.15 * size, "align": "center"}
    left, top, right, bottom = pen.textbbox((0, 0), text, **style)
    pen.text(
        (centre[0] - (left + right) / 2, centre[1] - (top + bottom) / 2), text, _IVORY, **style
    )


def _outline(cells: Collection[Cell], cell: int, inset: float, radius: float) -> Image.Image:
    """A mask of some cells as one rounded shape. `inset` and `radius` are shares of a cell."""
    rows, cols = (max(numbers) + 1 for numbers in zip(*cells, strict=True))
    mask, present = Image.new("L", (cols * cell, rows * cell)), set(cells)
    pen, gap = ImageDraw.Draw(mask), inset * cell
    for row, col in present:
        for down, right in ((0, 0), (0, 1), (1, 0), (1, 1)):
            if {(row + down, col), (row, col + right), (row + down, col + right)} <= present:
                far_corner = ((col + right + 1) * cell - gap, (row + down + 1) * cell - gap)
                box = (col * cell + gap, row * cell + gap, *far_corner)
                pen.rounded_rectangle(box, radius * cell, 255)
    return mask


def _colours(pieces: Sequence[Piece]) -> list[Colour]:
    """Warm colours for pieces with a goal; for the others, one colour for each shape."""
    goals = sorted({piece.label for piece in pieces if piece.goals})
    shapes = sorted({piece.shape for piece in pieces if not piece.goals and len(piece.cells) > 2})

    def colour_of(piece: Piece) -> Colour:
        if piece.goals:
            return _GOAL_COLOURS[goals.index(piece.label) % len(_GOAL_COLOURS)]
        if piece.shape in shapes:
            return _OTHER_COLOURS[shapes.index(piece.shape) % len(_OTHER_COLOURS)]
        return _CLASSIC_COLOURS.get(piece.size, _OTHER_COLOURS[0])

    return [colour_of(piece) for piece in pieces]


def _mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue

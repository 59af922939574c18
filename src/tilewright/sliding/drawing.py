"""Pictures of boards, and animations of solutions.

A tile's *face* is its part of the solved picture, or a numbered square coloured by its home.
"""

import colorsys
import math
from collections.abc import Iterator, Sequence
from typing import Protocol

from PIL import Image, ImageDraw, ImageFont

from tilewright.core.animations import Frame
from tilewright.core.checks import flag
from tilewright.core.errors import InputError
from tilewright.core.pictures import PictureSource, read_for_display, to_image
from tilewright.sliding.moves import BLANK

MAX_FRAMES = 480
_MOST_CHANGED_PIXELS = 25_000_000  # The writer holds what each frame changes, at 4 bytes a pixel.
_ANIMATION_SIDE = 480
_NUMBERED_SIDE = 640
_LARGEST_TILE, _SMALLEST_TILE = 96, 32
_SMALLEST_ANIMATED_TILE = 6
_SMALLEST_LEGIBLE_TILE = 16
_MOST_FRAMES_A_MOVE = 4
_FRAME_MS, _REST_MS, _FIRST_MS, _LAST_MS = 40, 120, 900, 2400
_TRAY, _INK, _PAPER = (38, 42, 54), (30, 33, 43), (255, 255, 255)

_Point = tuple[int, int]


class Drawable(Protocol):
    """What is needed of a board to draw it."""

    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    @property
    def tiles(self) -> Sequence[int]: ...
    @property
    def goal(self) -> Sequence[int]: ...


def draw(board: Drawable, picture: PictureSource | None, numbers: bool) -> Image.Image:
    photo = _photo(board, picture)
    side = min(max(_NUMBERED_SIDE // max(board.rows, board.cols), _SMALLEST_TILE), _LARGEST_TILE)
    size = (photo.width // board.cols, photo.height // board.rows) if photo else (side, side)
    return _Painter(board, photo, size, numbers).paint(board.tiles)


def animation(
    board: Drawable, moved: Sequence[int], picture: PictureSource | None, numbers: bool
) -> Iterator[Frame]:
    """Tiles glide in a short solution; a long one skips moves."""
    photo = _photo(board, picture)
    width, height = (photo.width / board.cols, photo.height / board.rows) if photo else (1, 1)
    scale = _ANIMATION_SIDE / max(width * board.cols, height * board.rows)
    scale = scale if photo else min(scale, _LARGEST_TILE)
    width, height = (max(int(side * scale), _SMALLEST_ANIMATED_TILE) for side in (width, height))
    painter = _Painter(board, photo, (width, height), numbers)
    # A frame that skips moves changes about as many rows and columns.
    changed_cells = min((1 + len(moved) // MAX_FRAMES) ** 2, len(board.tiles))
    most_frames = min(MAX_FRAMES, 1 + _MOST_CHANGED_PIXELS // (changed_cells * width * height))
    yield painter.paint(board.tiles), _FIRST_MS
    yield from _moving_frames(painter, board, moved, most_frames)
    yield painter.whole or painter.paint(board.goal), _LAST_MS


def _moving_frames(
    painter: "_Painter", board: Drawable, moved: Sequence[int], most_frames: int
) -> Iterator[Frame]:
    moves_a_frame = math.ceil(len(moved) / most_frames)
    frames_a_move = min(most_frames // max(len(moved), 1), _MOST_FRAMES_A_MOVE)
    tiles = list(board.tiles)
    cell_of = {tile: cell for cell, tile in enumerate(tiles)}
    for number, tile in enumerate(moved, 1):
        start, end = cell_of[tile], cell_of[BLANK]
        tiles[start] = BLANK
        for frame in range(1, frames_a_move):
            image = painter.paint(tiles)
            image.paste(painter.faces[tile], painter.between(start, end, frame / frames_a_move))
            yield image, _FRAME_MS
        tiles[end], cell_of[tile], cell_of[BLANK] = tile, end, start
        if number % moves_a_frame == 0 or number == len(moved):
            yield painter.paint(tiles), _REST_MS if frames_a_move else _FRAME_MS


def _photo(board: Drawable, picture: PictureSource | None) -> Image.Image | None:
    """The middle of a picture that divides evenly into the board's cells."""
    if picture is None:
        return None
    pixels = read_for_display(picture)
    height, width = pixels.shape[:2]
    if height < board.rows or width < board.cols:
        raise InputError(
            "too_small_for_tiles",
            "a picture of {width}x{height} pixels is too small for {rows} rows of {cols} tiles",
            width=width,
            height=height,
            rows=board.rows,
            cols=board.cols,
        )
    spare_y, spare_x = height % board.rows, width % board.cols
    middle = pixels[spare_y // 2 :, spare_x // 2 :][: height - spare_y, : width - spare_x]
    return to_image(middle)


class _Painter:
    def __init__(
        self, board: Drawable, photo: Image.Image | None, size: _Point, numbers: bool
    ) -> None:
        self._rows, self._cols, self._size = board.rows, board.cols, size
        self._full_size = (size[0] * board.cols, size[1] * board.rows)
        self.whole = photo.resize(self._full_size, Image.Resampling.LANCZOS) if photo else None
        side = min(size)
        digits = len(str(len(board.tiles) - 1))
        font_size = side * min(0.44, 1.25 / digits) * (0.55 if photo else 1)
        self._font = ImageFont.load_default(max(font_size, 7))
        self._numbers = (flag("numbers", numbers) or not photo) and side >= _SMALLEST_LEGIBLE_TILE
        self.faces = {
            tile: self._cut_face(self.whole, tile, home) if self.whole else self._face(tile, home)
            for home, tile in enumerate(board.goal)
        }
        self.faces[BLANK] = Image.new("RGB", size, _TRAY)
        self._canvas = Image.new("RGB", self._full_size, _TRAY)
        self._painted = [BLANK] * len(board.tiles)

    def paint(self, tiles: Sequence[int]) -> Image.Image:
        for cell, tile in enumerate(tiles):
            if tile != self._painted[cell]:
                self._canvas.paste(self.faces[tile], self._corner(cell))
                self._painted[cell] = tile
        return self._canvas.copy()

    def between(self, start: int, end: int, share: float) -> _Point:
        eased = share * share * (3 - 2 * share)
        (x0, y0), (x1, y1) = self._corner(start), self._corner(end)
        return round(x0 + (x1 - x0) * eased), round(y0 + (y1 - y0) * eased)

    def _corner(self, cell: int) -> _Point:
        return cell % self._cols * self._size[0], cell // self._cols * self._size[1]

    def _face(self, tile: int, home: int) -> Image.Image:
        """Hue goes by the home's row and lightness by its column, so that order shows at once."""
        row, col = divmod(home, self._cols)
        shade = colorsys.hls_to_rgb(0.6 * row / (self._rows - 1), 0.8 - 0.2 * col / self._cols, 0.7)
        side, finer = self._size[0], 4  # Drawn large and reduced, for smooth corners.
        gap = side * finer // 32
        large = Image.new("RGB", (side * finer, side * finer), _TRAY)
        ImageDraw.Draw(large).rounded_rectangle(
            (gap, gap, side * finer - 1 - gap, side * finer - 1 - gap),
            radius=4 * gap,
            fill=tuple(round(255 * level) for level in shade),
        )
        face = large.reduce(finer)
        if self._numbers:
            ImageDraw.Draw(face).text((side / 2, side / 2), str(tile), _INK, self._font, "mm")
        return face

    def _cut_face(self, whole: Image.Image, tile: int, home: int) -> Image.Image:
        (x, y), (width, height) = self._corner(home), self._size
        face = whole.crop((x, y, x + width, y + height))
        if self._numbers:
            margin = min(width, height) // 16 + 1
            ImageDraw.Draw(face).text(
                (margin, margin),
                str(tile),
                _PAPER,
                self._font,
                "lt",
                stroke_width=margin // 4 + 1,
                stroke_fill=_INK,
            )
        return face

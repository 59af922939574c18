"""Where the pieces lie on a sheet.

A *sheet* is one picture that holds all the pieces, in rows and columns. A *gap* is the gutter
or grid line between two pieces, and a *margin* is whatever lies round the outside. A sheet
that was cropped too closely has *clipped* pieces, which reach a little beyond its edge.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from tilewright.core.arrays import Int64s
from tilewright.core.checks import option_name, whole_number
from tilewright.core.errors import InputError, LimitError, quoted
from tilewright.core.messages import Message
from tilewright.core.pictures import Pixels
from tilewright.vision.boxes import Box

MAX_PIECES = 40_000
MIN_SIDE = 2
MOST_CLIPPED = 3
MAX_GAP = 256

Size = tuple[int, int]
BoxOption = str | Sequence[int]
SizeOption = int | str | tuple[int, int] | list[int]

_SIZE_TEXT = re.compile(r"\s*(\d{1,9})\s*(?:[x×*,]\s*(\d{1,9})\s*)?", re.IGNORECASE)
_BOX_TEXT = re.compile(",".join([r"\s*(\d{1,9})\s*"] * 4))


@dataclass(frozen=True, repr=False)
class Grid:
    """Pieces of one size (width, height), with their corners at `lefts` by `tops`.

    Where a column or a row is of another size, `widths` and `heights` give them all.
    `sure` is false when the grid was detected from weak evidence. `likely` then lists other
    piece sizes that are worth a try, the best first.
    """

    piece: Size
    lefts: tuple[int, ...]
    tops: tuple[int, ...]
    gap: int = 0
    sure: bool = True
    likely: tuple[Size, ...] = ()
    widths: tuple[int, ...] = ()
    heights: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        check_piece_count(self.rows * self.cols)
        object.__setattr__(self, "widths", self.widths or self.piece[:1] * self.cols)
        object.__setattr__(self, "heights", self.heights or self.piece[1:] * self.rows)

    @property
    def is_even(self) -> bool:
        return ({*self.widths}, {*self.heights}) == ({self.piece[0]}, {self.piece[1]})

    @property
    def rows(self) -> int:
        return len(self.tops)

    @property
    def cols(self) -> int:
        return len(self.lefts)

    def to_dict(self) -> dict[str, Any]:
        sizes = {"widths": list(self.widths), "heights": list(self.heights)}
        return {
            "rows": self.rows,
            "cols": self.cols,
            "piece": list(self.piece),
            "gap": self.gap,
            "lefts": list(self.lefts),
            "tops": list(self.tops),
            **({} if self.is_even else sizes),
            "sure": self.sure,
            "likely": [list(size) for size in self.likely],
        }

    def __repr__(self) -> str:
        return f"<Grid of {self.rows} rows and {self.cols} columns of {size_text(self.piece)} px>"


class Hints(NamedTuple):
    """What was given of a grid."""

    piece: Size | None = None
    rows: int | None = None
    cols: int | None = None
    gap: int | None = None

    @property
    def settle_the_size(self) -> bool:
        return self.piece is not None or (self.rows is not None and self.cols is not None)

    def allow(self, grid: Grid) -> bool:
        own = grid.piece, grid.rows, grid.cols, grid.gap
        return all(given in (None, found) for given, found in zip(self, own, strict=True))


def checked_hints(piece: object, rows: object, cols: object, gap: object) -> Hints:
    width = None if gap is None else whole_number(option_name("gap"), gap, most=MAX_GAP)
    return Hints(
        checked_size(piece), checked_count("rows", rows), checked_count("cols", cols), width
    )


def checked_grid(record: Mapping[str, Any], sheet: Pixels) -> Grid:
    """Return the grid that `Grid.to_dict` wrote, if it lies on this sheet."""
    piece = checked_size(record.get("piece")) or (0, 0)
    lefts, widths = _checked_cuts(record, "lefts", "widths", piece[0], sheet.shape[1])
    tops, heights = _checked_cuts(record, "tops", "heights", piece[1], sheet.shape[0])
    gap = whole_number("'gap'", record.get("gap", 0), most=max(sheet.shape))
    return Grid(piece, lefts, tops, gap, widths=widths, heights=heights)


def _checked_cuts(
    record: Mapping[str, Any], starts_name: str, sizes_name: str, side: int, length: int
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    def numbers(name: str, values: object, least: int) -> tuple[int, ...]:
        listed = values if isinstance(values, list | tuple) and values else [values]
        return tuple(whole_number(f"an entry of {name!r}", value, least) for value in listed)

    starts = numbers(starts_name, record.get(starts_name), -MOST_CLIPPED)
    sizes = numbers(sizes_name, record.get(sizes_name) or [side] * len(starts), 1)
    if len(sizes) != len(starts) or any(2 * np.diff(starts) < sizes[:-1]) or max(sizes) > 2 * side:
        raise InputError(
            "cuts_overlap", "the pieces at {name!r} lie on each other", name=starts_name
        )
    if max(np.add(starts, sizes)) > length + MOST_CLIPPED or starts[-1] >= length:
        raise InputError(
            "cuts_outside",
            "the pieces at {name!r} reach to {end} pixels, but the picture has only {length}",
            name=starts_name,
            end=starts[-1] + sizes[-1],
            length=length,
        )
    return starts, sizes


def plain_grid(picture: Pixels, piece: Size | None, rows: int | None, cols: int | None) -> Grid:
    """The grid that starts at the top left corner and has no gaps."""
    height, width = picture.shape[:2]
    piece_width, piece_height = piece or (width // (cols or 1), height // (rows or 1))
    sizes = {"picture": size_text((width, height)), "piece": size_text((piece_width, piece_height))}
    is_line = (piece_width, piece_height) in ((width, 1), (1, height)) and min(width, height) > 1
    is_line &= piece is not None or (rows or 1) * (cols or 1) in (width, height)
    if min(piece_width, piece_height) < MIN_SIDE and not is_line:
        raise InputError(
            "pieces_too_small",
            "this {picture} picture would make pieces of {piece} pixels, but they need {least} "
            "each way, unless they are whole rows or columns",
            **sizes,
            least=MIN_SIDE,
        )
    rows, cols = rows or max(height // piece_height, 1), cols or max(width // piece_width, 1)
    if cols * piece_width > width or rows * piece_height > height:
        raise InputError(
            "grid_too_large",
            "a {picture} picture cannot hold {rows} by {cols} pieces of {piece} pixels",
            **sizes,
            rows=rows,
            cols=cols,
        )
    lefts = range(0, cols * piece_width, piece_width)
    tops = range(0, rows * piece_height, piece_height)
    return Grid((piece_width, piece_height), tuple(lefts), tuple(tops))


def clipping_allowed(side: int) -> int:
    """How many pixels a sheet may lack in one direction, with its outer pieces still pieces."""
    return min(MOST_CLIPPED, (side + 8) // 16)


def split(sheet: Pixels, grid: Grid) -> list[Pixels]:
    """Return the pieces in reading order. A clipped one has its last line repeated."""
    x, y, across, down = extent(grid)
    lacking = [(-y, y + down - sheet.shape[0]), (-x, x + across - sheet.shape[1]), (0, 0)]
    if np.max(lacking) > 0:
        sheet = np.pad(sheet, np.maximum(lacking, 0), mode="edge")
    return [
        sheet[top - min(y, 0) :, left - min(x, 0) :][:height, :width]
        for top, height in zip(grid.tops, grid.heights, strict=True)
        for left, width in zip(grid.lefts, grid.widths, strict=True)
    ]


def extent(grid: Grid) -> Box:
    """Return the x, y, width and height of what the pieces cover."""
    x, y = grid.lefts[0], grid.tops[0]
    return x, y, grid.lefts[-1] + grid.widths[-1] - x, grid.tops[-1] + grid.heights[-1] - y


def moved(grid: Grid, x: int, y: int) -> Grid:
    lefts, tops = tuple(left + x for left in grid.lefts), tuple(top + y for top in grid.tops)
    return replace(grid, lefts=lefts, tops=tops)


def unclipped(grid: Grid, sheet: Pixels, layout: Int64s) -> Grid:
    """Return a grid with its clipped pieces at their own size, where a layout keeps them outermost.

    Then they were cut narrower, and lack nothing.
    """
    cells, ends = np.arange(layout.size).reshape(layout.shape), []
    for axis, starts, sizes in ((1, grid.lefts, grid.widths), (0, grid.tops, grid.heights)):
        spans = np.array([starts, np.add(starts, sizes)])
        for outer in (0, -1):
            if np.isin(layout.take(outer, axis), cells.take(outer, axis)).all():
                spans[:, outer] = spans[:, outer].clip(0, sheet.shape[axis])
        ends += [tuple(spans[0].tolist()), tuple((spans[1] - spans[0]).tolist())]
    return replace(grid, lefts=ends[0], widths=ends[1], tops=ends[2], heights=ends[3])


def margin_advice(sheet: Pixels, grid: Grid, is_kept: bool) -> tuple[Message, ...]:
    """Return what a person should know about the pixels that a grid does not cover, or lacks."""
    _, _, width, height = extent(grid)
    spare_width, spare_height = sheet.shape[1] - width, sheet.shape[0] - height
    spare, notes = {"width": max(spare_width, 0), "height": max(spare_height, 0)}, []
    if is_kept:
        notes.append(
            Message(
                "margin_kept",
                "A margin stays where it was: {width} pixels of the width and {height} of the "
                "height.",
                **spare,
            )
        )
    elif max(spare_width, spare_height) > 2 * grid.gap:
        notes.append(
            Message(
                "margin_left_out",
                "A margin was left out: {width} pixels of the width and {height} of the height.",
                **spare,
            )
        )
    if min(spare_width, spare_height) < 0:
        notes.append(
            Message(
                "sheet_clipped",
                "The sheet is {count:#pixel} short, so its outermost pixels were repeated.",
                count=-min(spare_width, spare_height),
            )
        )
    return tuple(notes)


def check_piece_count(count: int) -> None:
    if count > MAX_PIECES:
        raise LimitError(
            "too_many_pieces",
            "{count:,} pieces are beyond the limit of {limit:,}",
            count=count,
            limit=MAX_PIECES,
        )


def checked_size(piece: object) -> Size | None:
    """A piece size that was given as 28, "40x30" or (40, 30). One side may be a single pixel."""
    if piece is None:
        return None
    if isinstance(piece, str):
        if not (found := _SIZE_TEXT.fullmatch(piece)):
            raise InputError(
                "not_piece_size",
                "`piece` must be in pixels, such as 28 or 40x30, not {value}",
                value=quoted(piece),
            )
        piece = int(found[1]), int(found[2] or found[1])
    width, height = piece if isinstance(piece, tuple | list) and len(piece) == 2 else (piece, piece)
    least, name = MIN_SIDE if width == height else 1, option_name("piece")
    return whole_number(name, width, least), whole_number(name, height, least)


def checked_count(name: str, count: object) -> int | None:
    return None if count is None else whole_number(option_name(name), count, 1, MAX_PIECES)


def checked_box(box: object, picture: Pixels) -> Box:
    """A part of the picture that was given as "X,Y,W,H" or as four numbers; by default, all."""
    height, width = picture.shape[:2]
    if box is None:
        return 0, 0, width, height
    parts = box.tolist() if isinstance(box, np.ndarray) else box
    if isinstance(box, str) and (found := _BOX_TEXT.fullmatch(box)):
        parts = [int(part) for part in found.groups()]
    if not isinstance(parts, tuple | list) or len(parts) != 4:
        raise InputError(
            "not_box",
            "`box` must be X,Y,W,H in pixels, such as 10,80,400,300, not {value}",
            value=quoted(box),
        )
    x, y, across, down = (whole_number(option_name("box"), part) for part in parts)
    if not (x < x + across <= width and y < y + down <= height):
        raise InputError(
            "box_outside",
            "`box` {value} does not lie within this {picture} picture",
            value=f"{x},{y},{across},{down}",
            picture=size_text((width, height)),
        )
    return x, y, across, down


def size_text(size: Size) -> str:
    return f"{size[0]}x{size[1]}"

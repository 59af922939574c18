"""A jigsaw's pieces, read from a sheet, a folder or a ZIP, or from pictures in memory."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from tilewright.core.errors import InputError
from tilewright.core.messages import Advised, Message
from tilewright.core.pictures import Pixels, in_plain_depth
from tilewright.jigsaw.grid import (
    BoxOption,
    Grid,
    Hints,
    Size,
    SizeOption,
    checked_hints,
    extent,
    margin_advice,
    moved,
    size_text,
    split,
)
from tilewright.jigsaw.inputs.files import Loose, read_loose
from tilewright.jigsaw.inputs.sheets import Sheet
from tilewright.jigsaw.inputs.sizes import stacked
from tilewright.jigsaw.inputs.sources import Source, opened
from tilewright.jigsaw.inputs.tables import OnTable, on_table

if TYPE_CHECKING:
    from tilewright.jigsaw.outlines.table import Table

_MOST_EDGE_PIXELS = 1_000_000
_ROOM_FOR_GROUPS = 12  # Cells for each interlocking piece.
_NO_HINTS = Hints()


@dataclass(frozen=True, eq=False, repr=False)
class Pieces(Advised):
    """The pieces of a jigsaw. Make them with `read`.

    `pixels` is an array of (piece, y, x, channel), in the input's own pixel format. `rows` and
    `cols` are the picture's, or None where they are still to be found. `grid` says where the
    pieces lay on their sheet, and `files` what they were called. `turned` is 1 for an oblong
    piece whose file lay sideways, and which got one clockwise turn to match the others.
    `advice` is what a person should know about how the input was understood, and `profile` is
    the input's ICC colour profile.

    Pieces are compared at one size, and colour in 8 bits. Others are drawn from their `originals`.
    `surround` is a sheet whose margin stays round the picture, which lies at the x and y of
    `inset`. `table` has loose pieces as they were photographed, and `pixels` then holds each one
    as an upright rectangle.
    """

    pixels: Pixels
    rows: int | None = None
    cols: int | None = None
    files: tuple[str, ...] | None = None
    grid: Grid | None = None
    turned: tuple[int, ...] = ()
    advice: tuple[Message, ...] = ()
    profile: bytes | None = None
    originals: tuple[Pixels, ...] = ()
    surround: Pixels | None = None
    inset: tuple[int, int] = (0, 0)
    table: "Table | None" = None

    def __post_init__(self) -> None:
        pixels = np.ascontiguousarray(self.pixels).view()
        pixels.flags.writeable = False
        object.__setattr__(self, "pixels", pixels)
        object.__setattr__(self, "turned", self.turned or (0,) * len(pixels))

    @classmethod
    def of(cls, parts: list[Pixels], size: Size, **fields: Any) -> "Pieces":
        """Return pieces of any sizes and depth, to be compared at one size."""
        pixels = in_plain_depth(stacked(parts, size))
        are_same = all(
            (part.shape, part.dtype) == (pixels.shape[1:], pixels.dtype) for part in parts
        )
        return cls(pixels, originals=() if are_same else tuple(parts), **fields)

    @classmethod
    def read(
        cls,
        source: "PiecesSource",
        *,
        piece: SizeOption | None = None,
        rows: int | None = None,
        cols: int | None = None,
        gap: int | None = None,
        box: BoxOption | None = None,
        loose: bool | None = None,
    ) -> "Pieces":
        """The pieces on a sheet, in a folder or a ZIP, or in a list or a name-to-picture mapping.

        Whatever is not given of a sheet's grid is detected, and so is whether the pictures show
        `loose` pieces on a table.
        """
        hints = checked_hints(piece, rows, cols, gap)
        found = pieces_or_sheet(source, hints, box, loose)[0]
        if isinstance(found, Sheet):
            return from_grid(found, found.grids(hints)[0].grid, hints)
        return found

    @property
    def size(self) -> tuple[int, int]:
        """A piece's width and height in pixels."""
        return self.pixels.shape[2], self.pixels.shape[1]

    @property
    def quarter_turns(self) -> tuple[int, ...]:
        """The clockwise quarter turns after which a piece still fits its cell."""
        return (0, 1, 2, 3) if self.size[0] == self.size[1] else (0, 2)

    @property
    def interlock(self) -> bool:
        return self.table is not None and self.table.sides is not None

    def ways_round(self, rotate: bool) -> int:
        """Return how many ways a piece may lie. Tabs and sideways files imply `rotate`."""
        return len(self.quarter_turns) if rotate or self.interlock or any(self.turned) else 1

    def subset(self, numbers: ArrayLike) -> "Pieces":
        """Return some of the pieces, as loose ones."""
        numbers = np.asarray(numbers, np.int64)
        originals = tuple(self.originals[number] for number in numbers) if self.originals else ()
        table = self.table and self.table.subset(numbers)
        return Pieces(self.pixels[numbers], profile=self.profile, originals=originals, table=table)

    def __len__(self) -> int:
        return len(self.pixels)

    def __repr__(self) -> str:
        return f"<{len(self)} pieces of {size_text(self.size)} px>"


PiecesSource = Pieces | Source


def pieces_or_sheet(
    source: PiecesSource, hints: Hints, box: BoxOption | None, loose: bool | None
) -> list[Pieces | Sheet]:
    """Return the pieces of a source, or a sheet whose grid is still to be found.

    A picture that looks both like a table of loose pieces and like a sheet gives both.
    """
    if isinstance(source, Pieces):
        if hints.gap is not None or box is not None or hints.piece not in (None, source.size):
            raise InputError(
                "already_cut",
                "these pieces are already cut, so `piece`, `gap` and `box` cannot be set",
            )
        return [in_frame(source, hints.rows, hints.cols)]
    found = opened(source, box)
    if lying := on_table(found, hints, loose):
        if isinstance(found, Sheet) and not loose and found.odds_of_cuts(hints) > 0:
            return [from_table(lying, hints), found]
        return [from_table(lying, hints)]
    return [found if isinstance(found, Sheet) else _from_loose(found, hints)]


def from_grid(
    sheet: Sheet, grid: Grid, hints: Hints = _NO_HINTS, keeps_margin: bool = False
) -> Pieces:
    """Return the pieces on a grid, in the hints' rows and columns if those are not the grid's.

    The pieces' own grid counts from the corner of the picture that the sheet came from.
    """
    parts, (x, y, width, height) = split(sheet.pixels, grid), extent(grid)
    spare = np.subtract(sheet.pixels.shape[:2], (height, width))
    # A scrambler starts at a corner, and what it leaves over is part of the picture.
    ends_in_corner = [y, x] == spare.tolist() and x < grid.piece[0] and y < grid.piece[1]
    is_left_over = grid.gap == 0 and (x == y == 0 or ends_in_corner)
    keeps_margin |= is_left_over and bool(spare.max() > 0 <= spare.min())
    pieces = Pieces.of(
        parts,
        grid.piece,
        rows=grid.rows,
        cols=grid.cols,
        grid=moved(grid, *sheet.corner),
        advice=(*_doubts(grid, hints), *margin_advice(sheet.pixels, grid, keeps_margin)),
        profile=sheet.profile,
        surround=sheet.pixels if keeps_margin else None,
        inset=(x, y),
    )
    if hints.allow(grid) or not (frame := sheet.reshaped(grid, hints)):
        return pieces
    return in_frame(without_blanks(pieces, frame[0] * frame[1]), *frame)


def _doubts(grid: Grid, hints: Hints) -> list[Message]:
    if grid.sure:
        return []
    if hints.settle_the_size:
        return [
            Message(
                "cuts_remain",
                "Cuts remain within the pieces, which may really be {size} pixels. "
                "Try that with `piece`.",
                size=size_text(grid.likely[0]),
                likely=list(grid.likely),
            )
        ]
    likely = (grid.piece, *grid.likely)
    return [
        Message(
            "weak_grid",
            "The evidence for the piece size is weak. Likely sizes: {sizes}. "
            "The first was used; choose another with `piece`.",
            sizes=", ".join(map(size_text, likely)),
            likely=likely,
        )
    ]


def _from_loose(loose: Loose, hints: Hints) -> Pieces:
    if hints.gap:
        raise InputError(
            "gap_without_sheet", "`gap` is for a sheet; loose pieces have nothing between them"
        )
    with loose.located():
        parts, size, names, turned, notes, profile = read_loose(loose, hints.piece)
    if not loose.has_names and len(names) < len(loose.pictures):  # Indexes would be wrong.
        raise InputError(
            "piece_too_large",
            "{name} is much larger than the other pieces",
            name=next(name for name in loose.pictures if name not in names),
        )
    files = names if loose.has_names else None
    pieces = Pieces.of(parts, size, files=files, turned=turned, advice=notes, profile=profile)
    return in_frame(pieces, hints.rows, hints.cols)


def from_table(lying: OnTable, hints: Hints) -> Pieces:
    pieces = Pieces(np.stack(lying.parts), advice=lying.advice, table=lying.table)
    return in_frame(pieces, hints.rows, hints.cols)


def without_blanks(pieces: Pieces, count: int) -> Pieces:
    """The first `count` pieces of a sheet whose last cells were left blank."""
    if count == len(pieces):
        return pieces
    note = Message(
        "blank_cells",
        "Left out, as empty: the sheet's last {count:#cell}.",
        count=len(pieces) - count,
    )
    return replace(
        pieces,
        pixels=pieces.pixels[:count],
        originals=pieces.originals[:count],
        turned=(),
        advice=(*pieces.advice, note),
    )


def in_frame(pieces: Pieces, rows: int | None, cols: int | None) -> Pieces:
    """The same pieces, for a picture of these rows and columns. One implies the other.

    Loose pieces may leave up to half of the cells empty.
    """
    if rows is None and cols is None:
        return pieces
    count = len(pieces)
    rows = rows or -(-count // (cols or 1))
    cols = cols or -(-count // rows)
    if (
        not count
        <= rows * cols
        <= count * (1 if pieces.grid else _ROOM_FOR_GROUPS if pieces.interlock else 2)
    ):
        raise InputError(
            "wrong_piece_count",
            "{rows} rows and {cols} columns take {cells} pieces, but there are {count}",
            rows=rows,
            cols=cols,
            cells=rows * cols,
            count=count,
        )
    return replace(pieces, rows=rows, cols=cols)


def thinned(pieces: Pieces) -> Pieces:
    """Of thousands of long strips only some pixels are kept, so that their edges fit in memory."""
    length = max(pieces.size)
    kept = max(_MOST_EDGE_PIXELS // len(pieces), 2 * min(pieces.size))
    if kept >= length:
        return pieces
    some = np.linspace(0, length - 1, kept).round().astype(int)
    return replace(pieces, pixels=pieces.pixels.take(some, axis=1 + (length == pieces.size[0])))

"""A jigsaw's pieces, read from a sheet, a folder or a ZIP, or from pictures in memory."""

from dataclasses import dataclass, replace

import numpy as np

from tilewright.core.errors import InputError
from tilewright.core.messages import Advised, Message
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.reading.detection import Hints, checked_gap
from tilewright.jigsaw.reading.folders import read_loose
from tilewright.jigsaw.reading.grid import (
    BoxOption,
    Grid,
    SizeOption,
    checked_count,
    checked_size,
    grid_notes,
    moved,
    size_text,
    split,
)
from tilewright.jigsaw.reading.sheets import Sheet
from tilewright.jigsaw.reading.sources import Loose, Source, opened

_MOST_EDGE_PIXELS = 1_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Pieces(Advised):
    """Pieces of one size. Make them with `read`.

    `pixels` is an array of (piece, y, x, channel), in the input's own pixel format. `rows` and
    `cols` are the picture's, or None where they are still to be found. `grid` says where the
    pieces lay on their sheet, and `files` what they were called. `turned` is 1 for an oblong
    piece whose file lay sideways, and which got one clockwise turn to match the others.
    `advice` is what a person should know about how the input was understood, and `profile` is
    the input's ICC colour profile.
    """

    pixels: Pixels
    rows: int | None = None
    cols: int | None = None
    files: tuple[str, ...] | None = None
    grid: Grid | None = None
    turned: tuple[int, ...] = ()
    advice: tuple[Message, ...] = ()
    profile: bytes | None = None

    def __post_init__(self) -> None:
        pixels = np.ascontiguousarray(self.pixels).view()
        pixels.flags.writeable = False
        object.__setattr__(self, "pixels", pixels)
        object.__setattr__(self, "turned", self.turned or (0,) * len(pixels))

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
    ) -> "Pieces":
        """The pieces on a sheet, in a folder or a ZIP, or in a list or a name-to-picture mapping.

        Whatever is not given of a sheet's grid is detected.
        """
        hints = checked_hints(piece, rows, cols, gap)
        if isinstance(source, Pieces):
            if gap is not None or box is not None or hints.piece not in (None, source.size):
                raise InputError(
                    "already_cut",
                    "these pieces are already cut, so `piece`, `gap` and `box` cannot be set",
                )
            return in_frame(source, hints.rows, hints.cols)
        found = opened(source, box)
        if isinstance(found, Sheet):
            return from_sheet(found, hints)
        return from_loose(found, hints)

    @property
    def size(self) -> tuple[int, int]:
        """A piece's width and height in pixels."""
        return self.pixels.shape[2], self.pixels.shape[1]

    @property
    def quarter_turns(self) -> tuple[int, ...]:
        """The clockwise quarter turns after which a piece still fits its cell."""
        return (0, 1, 2, 3) if self.size[0] == self.size[1] else (0, 2)

    def __len__(self) -> int:
        return len(self.pixels)

    def __repr__(self) -> str:
        return f"<{len(self)} pieces of {size_text(self.size)} px>"


PiecesSource = Pieces | Source


def checked_hints(piece: object, rows: object, cols: object, gap: object) -> Hints:
    counts = checked_count("rows", rows), checked_count("cols", cols)
    return Hints(checked_size(piece), *counts, checked_gap(gap))


def from_sheet(sheet: Sheet, hints: Hints) -> Pieces:
    if reshaped := sheet.reshaped(hints):
        grid, rows, cols = reshaped
        return in_frame(without_blanks(from_grid(sheet, grid), rows * cols), rows, cols)
    return from_grid(sheet, sheet.grids(hints)[0])


def from_grid(sheet: Sheet, grid: Grid) -> Pieces:
    """The pieces' own grid counts from the corner of the picture that the sheet came from."""
    return Pieces(
        split(sheet.pixels, grid),
        grid.rows,
        grid.cols,
        grid=moved(grid, *sheet.corner),
        advice=grid_notes(sheet.pixels, grid),
        profile=sheet.profile,
    )


def from_loose(loose: Loose, hints: Hints) -> Pieces:
    if hints.gap:
        raise InputError(
            "gap_without_sheet", "`gap` is for a sheet; loose pieces have nothing between them"
        )
    with loose.located():
        pixels, names, turned, notes, profile = read_loose(loose.pictures, hints.piece)
    if not loose.has_names and len(names) < len(loose.pictures):  # Indexes would be wrong.
        raise InputError(
            "piece_too_large",
            "{name} is much larger than the other pieces",
            name=next(name for name in loose.pictures if name not in names),
        )
    files = names if loose.has_names else None
    pieces = Pieces(pixels, files=files, turned=turned, advice=notes, profile=profile)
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
    return replace(pieces, pixels=pieces.pixels[:count], turned=(), advice=(*pieces.advice, note))


def in_frame(pieces: Pieces, rows: int | None, cols: int | None) -> Pieces:
    """The same pieces, for a picture of these rows and columns. One implies the other.

    Loose pieces may leave up to half of the cells empty.
    """
    if rows is None and cols is None:
        return pieces
    count = len(pieces)
    rows = rows or -(-count // (cols or 1))
    cols = cols or -(-count // rows)
    if not count <= rows * cols <= (count if pieces.grid else 2 * count):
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

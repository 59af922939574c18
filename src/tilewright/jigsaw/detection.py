"""Finding a sheet's grid."""

from tilewright.core.errors import InputError
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.grid import Grid, SizeOption, checked_count, checked_size, plain_grid


def find_grid(
    sheet: Pixels,
    *,
    piece: SizeOption | None = None,
    rows: int | None = None,
    cols: int | None = None,
    gap: int | None = None,
) -> Grid:
    if piece is None and rows is None and cols is None:
        raise InputError("give --piece")
    return plain_grid(
        sheet, checked_size(piece), checked_count("rows", rows), checked_count("cols", cols)
    )

"""What the command line, jobs and server need beyond the public names. It is not public itself."""

from collections.abc import Mapping

from numpy.typing import ArrayLike

from tilewright.core.arrays import UInt8s
from tilewright.core.pictures import PictureSource, to_rgb
from tilewright.jigsaw.grid import checked_grid, checked_hints, extent, size_text
from tilewright.jigsaw.inputs.archives import Archive
from tilewright.jigsaw.inputs.files import Loose, picture_files
from tilewright.jigsaw.inputs.pieces import Pieces, from_grid, from_table, without_blanks
from tilewright.jigsaw.inputs.sheets import Sheet
from tilewright.jigsaw.inputs.tables import on_table, photograph_of
from tilewright.jigsaw.making.cutting import names_a_folder
from tilewright.jigsaw.making.keys import checked_object
from tilewright.jigsaw.options import MAX_PICTURES, Options
from tilewright.jigsaw.output.drawing import DOUBTFUL, compose, restored
from tilewright.jigsaw.output.result import Result
from tilewright.jigsaw.packing import seams_between_pieces

__all__ = [
    "DOUBTFUL",
    "MAX_PICTURES",
    "Archive",
    "Options",
    "Sheet",
    "assembled",
    "checked_grid",
    "checked_object",
    "compose",
    "drops_of",
    "extent",
    "from_grid",
    "names_a_folder",
    "photograph_of",
    "photographed",
    "picture_files",
    "restored",
    "seams_between_pieces",
    "size_text",
    "without_blanks",
]


def drops_of(result: Result) -> tuple[int, ...] | None:
    """By how many pixels each scanned strip is drawn lower than its cell, as `compose` takes it."""
    return result._drops


def photographed(
    pictures: Mapping[str, PictureSource], rows: int | None, cols: int | None
) -> Pieces | None:
    """The pieces that lie loose in some pictures, or None if those show no table."""
    hints = checked_hints(None, rows, cols, None)
    lying = on_table(Loose(pictures), hints, None)
    return None if lying is None else from_table(lying, hints)


def assembled(
    pieces: Pieces, layout: ArrayLike, turns: ArrayLike, across: ArrayLike, down: ArrayLike
) -> UInt8s:
    """A picture of interlocking pieces. Seams are closed as far as their confidences allow."""
    from tilewright.jigsaw.output.assembled import Assembly  # It loads OpenCV.

    assert pieces.table is not None
    return to_rgb(Assembly.of(pieces.table, layout, turns, across, down).drawn.pixels)

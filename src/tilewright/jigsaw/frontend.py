"""What the command line, jobs and server need beyond the public names. It is not public itself."""

from tilewright.jigsaw.grid import checked_grid, extent, size_text
from tilewright.jigsaw.inputs.files import picture_files
from tilewright.jigsaw.inputs.pieces import from_grid, without_blanks
from tilewright.jigsaw.inputs.sheets import Sheet
from tilewright.jigsaw.making.cutting import names_a_folder
from tilewright.jigsaw.making.keys import checked_object
from tilewright.jigsaw.options import MAX_PICTURES, Options
from tilewright.jigsaw.output.drawing import DOUBTFUL, compose, restored
from tilewright.jigsaw.output.result import Result
from tilewright.jigsaw.packing import seams_between_pieces

__all__ = [
    "DOUBTFUL",
    "MAX_PICTURES",
    "Options",
    "Sheet",
    "checked_grid",
    "checked_object",
    "compose",
    "drops_of",
    "extent",
    "from_grid",
    "names_a_folder",
    "picture_files",
    "restored",
    "seams_between_pieces",
    "size_text",
    "without_blanks",
]


def drops_of(result: Result) -> tuple[int, ...] | None:
    """By how many pixels each scanned strip is drawn lower than its cell, as `compose` takes it."""
    return result._drops

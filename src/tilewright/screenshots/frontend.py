"""What the command line, the server and jobs use beside the public names. It is not public."""

from tilewright.screenshots.options import (
    BLOCK_KINDS,
    SLIDING_KINDS,
    PictureOptions,
    ReadOptions,
    SolveOptions,
    checked_place,
    for_reading,
    for_solving,
    is_picture_file,
)
from tilewright.screenshots.routing import one_jigsaw, recognised
from tilewright.screenshots.screenshot import with_goal, with_reading
from tilewright.screenshots.solving import Solution, solve

__all__ = [
    "BLOCK_KINDS",
    "SLIDING_KINDS",
    "PictureOptions",
    "ReadOptions",
    "Solution",
    "SolveOptions",
    "checked_place",
    "for_reading",
    "for_solving",
    "is_picture_file",
    "one_jigsaw",
    "recognised",
    "solve",
    "with_goal",
    "with_reading",
]

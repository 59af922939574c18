"""Make, play and solve tile puzzles: see `jigsaw`, `klotski` and `sliding`."""

from tilewright.core.control import Progress
from tilewright.core.errors import (
    IllegalMoveError,
    InputError,
    LimitError,
    OutputError,
    TilewrightError,
)

__version__ = "0.3.0"
__all__ = [
    "IllegalMoveError",
    "InputError",
    "LimitError",
    "OutputError",
    "Progress",
    "TilewrightError",
]

"""What the command line, the server and jobs use beyond the public names. It is not public."""

from tilewright.klotski.catalogue import as_board
from tilewright.klotski.display import wording
from tilewright.klotski.display.outline import outlined, outlined_with_rules
from tilewright.klotski.making.generator import LevelOptions, NewLevel, new_levels
from tilewright.klotski.notation.parsing import FORMATS
from tilewright.klotski.options import Options, SearchOptions
from tilewright.klotski.solver import warm_up

__all__ = [
    "FORMATS",
    "LevelOptions",
    "NewLevel",
    "Options",
    "SearchOptions",
    "as_board",
    "new_levels",
    "outlined",
    "outlined_with_rules",
    "warm_up",
    "wording",
]

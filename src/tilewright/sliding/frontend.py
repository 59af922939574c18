"""What the command line, the server and jobs use beside the public names. It is not public."""

from tilewright.sliding.board import GOALS, MAX_SIDE, MIN_SIDE
from tilewright.sliding.metrics import METRICS, slides
from tilewright.sliding.moves import DIRECTIONS
from tilewright.sliding.options import BoardOptions, Method, Options
from tilewright.sliding.preparing import cost_of_preparing
from tilewright.sliding.shuffles import ShuffleOptions, shuffled_boards
from tilewright.sliding.solvability import other_goals
from tilewright.sliding.solver import solve_on_cluster

__all__ = [
    "DIRECTIONS",
    "GOALS",
    "MAX_SIDE",
    "METRICS",
    "MIN_SIDE",
    "BoardOptions",
    "Method",
    "Options",
    "ShuffleOptions",
    "cost_of_preparing",
    "other_goals",
    "shuffled_boards",
    "slides",
    "solve_on_cluster",
]

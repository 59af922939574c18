"""What `screenshots` takes from the jigsaw. It is apart from `_internal`, as it loads OpenCV."""

from tilewright.jigsaw.boards.candidates import Candidate, sketch
from tilewright.jigsaw.boards.finding import BoardDetection, find_board
from tilewright.jigsaw.costs.odds import Joins
from tilewright.jigsaw.grid import checked_box
from tilewright.jigsaw.search.beam import Likelihoods, best_layout, best_score, likely_layouts

__all__ = [
    "BoardDetection",
    "Candidate",
    "Joins",
    "Likelihoods",
    "best_layout",
    "best_score",
    "checked_box",
    "find_board",
    "likely_layouts",
    "sketch",
]

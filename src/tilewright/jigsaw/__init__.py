"""Cut a picture into shuffled pieces, put them back together, and score the result."""

from tilewright.jigsaw.grid import Grid
from tilewright.jigsaw.inputs.pieces import Pieces
from tilewright.jigsaw.making.cutting import Cut, cut
from tilewright.jigsaw.making.keys import Key
from tilewright.jigsaw.making.scoring import Accuracy, Score, score
from tilewright.jigsaw.output.result import Result
from tilewright.jigsaw.pins import Pin
from tilewright.jigsaw.places import Found
from tilewright.jigsaw.solver import solve

__all__ = [
    "Accuracy",
    "Cut",
    "Found",
    "Grid",
    "Key",
    "Pieces",
    "Pin",
    "Result",
    "Score",
    "cut",
    "score",
    "solve",
]

"""Cut a picture into shuffled pieces, put them back together, and score the result."""

from tilewright.jigsaw.cutting import Cut, cut
from tilewright.jigsaw.grid import Grid
from tilewright.jigsaw.keys import Key
from tilewright.jigsaw.pieces import Pieces
from tilewright.jigsaw.scoring import Accuracy, Score, score

__all__ = ["Accuracy", "Cut", "Grid", "Key", "Pieces", "Score", "cut", "score"]

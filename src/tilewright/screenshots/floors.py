"""Where a game is drawn in flat colours, its empty cells share one that its pieces seldom have."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float64s
from tilewright.vision.corners import Grid
from tilewright.vision.views import Pyramid

_CELL, _RIM = 12, 3
_FLAT, _SAME, _GREY, _PALE = 5, 20, 20, 170  # In levels.
# Log odds: of a floor with no flat colour, of a pale grey one, and of cells that break the rule.
_NOT_FLAT, _LIKE_PAPER, _ODD_GAP, _ODD_PIECE = -2.0, 2.5, -3.0, -1.5


class Floor(NamedTuple):
    """The log odds of one floor, and what it adds to those of each cell being empty or covered."""

    odds: float
    if_empty: Float64s
    if_covered: Float64s


def floors(picture: Pyramid, grid: Grid) -> Iterator[Floor]:
    """Yield a floor with no colour of its own, and then one for each flat colour on the board."""
    view = picture.view(grid.corners, (_CELL * grid.cols, _CELL * grid.rows), extend=True)
    cells = view[..., :3].reshape(grid.rows, _CELL, grid.cols, _CELL, 3)
    middles = cells[:, _RIM:-_RIM, :, _RIM:-_RIM]
    colours = np.median(middles, axis=(1, 3))
    is_flat = middles.std(axis=(1, 3)).max(axis=2) < _FLAT
    nothing, untried = np.zeros(is_flat.shape), is_flat.copy()
    yield Floor(_NOT_FLAT, nothing, nothing)
    while untried.any():
        colour = colours[untried][0]
        is_same = np.abs(colours - colour).max(axis=2) < _SAME
        untried &= ~is_same
        is_paper = np.ptp(colour) < _GREY and colour.min() > _PALE
        yield Floor(_LIKE_PAPER * is_paper, _ODD_GAP * ~is_same, _ODD_PIECE * (is_same & is_flat))

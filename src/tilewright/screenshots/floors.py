"""What flat colours tell: a piece has only one, and the empty cells share one that pieces lack."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Bools, Float64s
from tilewright.screenshots.parts import EMPTY, PARTS
from tilewright.vision.corners import Grid
from tilewright.vision.views import Pyramid

_CELL, _RIM = 12, 3
_FEWEST_COMPARED = 3
_EVEN, _FLAT, _SAME, _OTHER, _GREY, _PALE = 2, 5, 20, 30, 20, 170  # In levels.
# Log odds: of a floor with no flat colour, of a pale grey one, and of cells that break the rule.
_NOT_FLAT, _LIKE_PAPER, _ODD_GAP, _ODD_PIECE = -2.0, 2.5, -3.0, -2.5
_TWO_COLOURS = -3.0  # For each of the two cells.


class Floor(NamedTuple):
    """The log odds of one floor, and what it adds to those of each part in each cell."""

    odds: float
    fits: Float64s


def floors(picture: Pyramid, grid: Grid) -> Iterator[Floor]:
    """Yield a floor with no colour of its own, and then one for each flat colour on the board."""
    colours, spread = _cell_colours(picture, grid)
    is_flat, fits = spread < _FLAT, _fits_of_one_colour(colours, spread < _EVEN)
    yield Floor(_NOT_FLAT, fits)
    untried, is_empty = is_flat.copy(), np.array([part == EMPTY for part in PARTS])
    while untried.any():
        colour = colours[untried][0]
        is_same = np.abs(colours - colour).max(axis=2, keepdims=True) < _SAME
        untried &= ~is_same[..., 0]
        is_paper = np.ptp(colour) < _GREY and colour.min() > _PALE
        odd = np.where(is_empty, _ODD_GAP * ~is_same, _ODD_PIECE * (is_same & is_flat[..., None]))
        yield Floor(_LIKE_PAPER * is_paper, fits + odd)


def unlike_the_floor(picture: Pyramid, grid: Grid, is_empty: Bools) -> Bools:
    """Return which empty cells have another colour than most of them, as a wall would."""
    colours, _ = _cell_colours(picture, grid)
    if is_empty.sum() < _FEWEST_COMPARED:
        return np.zeros_like(is_empty)
    apart = np.abs(colours - np.median(colours[is_empty], axis=0)).max(axis=2)
    return np.asarray(is_empty & (apart > _OTHER))


def _cell_colours(picture: Pyramid, grid: Grid) -> tuple[Float64s, Float64s]:
    """Return the colour in the middle of each cell, and by how many levels it varies there."""
    view = picture.view(grid.corners, (_CELL * grid.cols, _CELL * grid.rows), extend=True)
    cells = view[..., :3].reshape(grid.rows, _CELL, grid.cols, _CELL, 3)
    middles = cells[:, _RIM:-_RIM, :, _RIM:-_RIM]
    return np.median(middles, axis=(1, 3)), middles.std(axis=(1, 3)).max(axis=2)


def _fits_of_one_colour(colours: Float64s, is_even: Bools) -> Float64s:
    """Return the log odds against each part whose piece would go on into another flat colour."""
    known = np.where(is_even[..., None], colours, np.nan)
    around = np.pad(known, ((1, 1), (1, 1), (0, 0)), constant_values=np.nan)
    beside = around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]
    differs = np.stack([np.abs(each - known).max(axis=2) > _SAME for each in beside], axis=2)
    goes_on = [(row > 0, row < h - 1, col > 0, col < w - 1) for h, w, row, col in PARTS]
    return np.asarray(_TWO_COLOURS * (differs @ np.transpose(goes_on)), np.float64)

"""Read a board of numbered tiles: each number is used once, so they are assigned to the cells."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, Float64s, Int64s
from tilewright.screenshots.assignment import assigned
from tilewright.screenshots.digits import NO_NUMBER, NOTHING, cell_readings
from tilewright.vision.corners import Grid
from tilewright.vision.views import Pyramid

_FEWEST_A_SIDE, _MOST_A_SIDE = 3, 10
_FLOOR = -9.0  # No cell is trusted more than this, in log odds.
_WORTH = 1.2  # What a cell that is read well adds to a board's score.
_CLEAR, _WEAK, _CONTRARY = -0.15, -1.5, -4.0  # The log chance of a cell's number.
_SHOWN, _SURE_LEAD = -0.7, 5.0
_MOST_CONTRARY, _MOST_WEAK = 0.13, 0.3  # Shares of the cells.
_IN_ORDER = 0.75


class Numbers(NamedTuple):
    """`tiles` count from 1, with 0 for the gap. `fits` has the log chance of each in each cell.

    Unless it `is_framed`, it may be a part of a board, whose other lines happen to be finished.
    """

    grid: Grid
    tiles: Int64s
    fits: Float64s
    counts_from_zero: bool
    is_framed: bool = True

    @property
    def own_fits(self) -> Float64s:
        return self.fits[np.arange(len(self.tiles)), self.tiles]

    @property
    def score(self) -> float:
        return float((self.own_fits + _WORTH).sum())

    @property
    def quality(self) -> float:
        return float(self.own_fits.mean())

    @property
    def is_puzzle(self) -> bool:
        """Not where many cells show something else, nor a keypad or a calendar, which has some."""
        contrary, weak = self.own_fits < _CONTRARY, self.own_fits < _WEAK
        steps = np.diff(self.tiles.reshape(self.grid.rows, -1))
        if weak.any() and np.mean(steps == 1) >= _IN_ORDER:
            return not contrary.any() and bool(weak.mean() < _MOST_CONTRARY)
        return bool(contrary.mean() < _MOST_CONTRARY and weak.mean() < _MOST_WEAK)

    def doubtful(self) -> list[int]:
        """Return the tiles that were hardly read, or that another assignment puts elsewhere."""
        found, total = [], self.own_fits.sum()
        for cell, tile in enumerate(self.tiles.tolist()):
            others = self.fits.copy()
            others[cell, tile] = total - 2 * _SURE_LEAD
            rival = others[np.arange(len(others)), assigned(-others)].sum()
            if total - rival < _SURE_LEAD or self.fits[cell, tile] < _CONTRARY:
                found.append(tile)
        return sorted(found)


def read_numbers(
    picture: Pyramid, grid: Grid, shape: tuple[int | None, int | None], is_exact: bool
) -> Numbers | None:
    """Return the best reading of a grid's cells, if they hold a puzzle.

    Unless the grid `is_exact`, each side may be one cell out. `shape` has what is known of it.
    """
    spare = 0 if is_exact else 1
    wider = grid.part(-spare, -spare, grid.rows + 2 * spare, grid.cols + 2 * spare)
    best, corner, looks = None, (0, 0), []
    for chances in cell_readings(picture, wider):
        looks.append(chances)
        for bound, place, fits, counts_from_zero in _ranked_parts(chances, shape, spare):
            if bound <= (best.score if best else 0):
                break
            reading = Numbers(wider.part(*place), assigned(-fits), fits, counts_from_zero)
            if reading.score > (best.score if best else 0):
                best, corner = reading, place[:2]
        if best and best.own_fits.min() > _CLEAR:
            break
    if best is None or not best.is_puzzle or _is_keypad(best, corner, np.max(looks, axis=0)):
        return None
    rows, cols = best.grid[1:3]
    is_framed = rows == cols or (rows, cols) == grid[1:3]
    return best._replace(is_framed=is_framed and not _goes_on(best, corner, np.max(looks, axis=0)))


def _goes_on(reading: Numbers, corner: tuple[int, int], chances: Float32s) -> bool:
    """Whether most of a line beside the board shows higher numbers, as more of its tiles would."""
    (top, left), (rows, cols) = corner, reading.grid[1:3]
    higher = chances[..., len(reading.tiles) - reading.counts_from_zero : NOTHING]
    is_higher = np.pad((higher > _SHOWN).any(axis=2), 1)[
        top : top + rows + 2, left : left + cols + 2
    ]
    lines = *is_higher[[0, -1], 1:-1], *is_higher.T[[0, -1], 1:-1]
    return any(line.mean() > 0.5 for line in lines)


def _is_keypad(reading: Numbers, corner: tuple[int, int], chances: Float32s) -> bool:
    """Whether the next number shows in the gap or, of a weak reading, just beyond the board.

    A close look can take the loop of a 9 for a 0, and a point for a digit.
    """
    (top, left), count = corner, len(reading.tiles)
    following = count - reading.counts_from_zero
    if following >= NOTHING:
        return False
    is_shown = chances[..., following] > _SHOWN
    on_board = is_shown[top : top + reading.grid.rows, left : left + reading.grid.cols]
    is_beyond = is_shown.sum() > on_board.sum() and reading.own_fits.min() < _WEAK
    return bool(on_board.flat[reading.tiles.argmin()] or is_beyond)


def _ranked_parts(
    chances: Float32s, shape: tuple[int | None, int | None], spare: int
) -> list[tuple[float, tuple[int, int, int, int], Float64s, bool]]:
    """Return each block of cells with the most that it could score, the highest first."""
    down, across = (_spans(*each, spare) for each in zip(chances.shape[:2], shape, strict=True))
    parts = []
    for (top, rows), (left, cols), counts_from_zero in product(down, across, (False, True)):
        cells = chances[top : top + rows, left : left + cols].reshape(rows * cols, -1)
        fits = _fits(cells, counts_from_zero)
        bound = min((fits.max(axis=axis) + _WORTH).sum() for axis in (0, 1))
        parts.append((float(bound), (top, left, rows, cols), fits, counts_from_zero))
    return sorted(parts, key=lambda part: -part[0])


def _spans(length: int, known: int | None, spare: int) -> Iterator[tuple[int, int]]:
    """Return the first line and the count of each run of rows or columns that may be the board."""
    for before, after in product(range(2 * spare + 1), repeat=2):
        count = length - before - after
        if count == known or (known is None and _FEWEST_A_SIDE <= count <= _MOST_A_SIDE):
            yield before, count


def _fits(cells: Float32s, counts_from_zero: bool) -> Float64s:
    """As (cell, tile). The gap may hold a mark, or a 0 where the tiles count from 1."""
    gap = np.logaddexp(cells[:, NOTHING], cells[:, NO_NUMBER] - 1)
    if counts_from_zero:
        fits = np.column_stack([gap, cells[:, : len(cells) - 1]])
    else:
        fits = np.column_stack([np.logaddexp(gap, cells[:, 0]), cells[:, 1 : len(cells)]])
    return np.asarray(np.maximum(fits, _FLOOR), np.float64)

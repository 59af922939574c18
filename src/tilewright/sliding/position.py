"""A board as the solvers see it.

A tile is known by its *home*, the cell where the goal wants it, so that every goal is the same
task: make `homes[cell] == cell` everywhere. A solution is a *trail*: the cells that the blank
visits, one for each move.
"""

import functools
from bisect import bisect
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from tilewright.core.arrays import Int16s, UInt8s
from tilewright.core.jit.kernels import inner, kernel
from tilewright.sliding.board import Board
from tilewright.sliding.moves import BLANK

Trail = Int16s

NO_CELL = -1
NO_MOVES: Trail = np.empty(0, np.int16)


class Round(NamedTuple):
    """A step of the fast search: the beams' nodes so far, and the shortest solution by then."""

    nodes: int
    length: int


class Finding(NamedTuple):
    """The best trail found, if any, and a number of moves that no solution is below."""

    trail: Trail | None
    lower_bound: int
    expanded: Mapping[int, int] = {}  # By an exact search, at each bound
    rounds: tuple[Round, ...] = ()

    def after(self, earlier: "Finding") -> "Finding":
        """This finding, with what an earlier search of the same board proved and expanded."""
        bound = max(self.lower_bound, earlier.lower_bound)
        expanded = self.expanded
        if earlier.expanded:
            expanded = Counter(expanded) + Counter(earlier.expanded)
        return self._replace(lower_bound=bound, expanded=expanded)

    def within(self, cells: Int16s) -> "Finding":
        """This finding for a `Position.part`, as one for the whole."""
        return self if self.trail is None else self._replace(trail=cells.take(self.trail))


@dataclass(frozen=True, eq=False)
class Position:
    rows: int
    cols: int
    homes: Int16s
    blank_home: int

    @classmethod
    def of(cls, board: Board) -> "Position":
        home_of = {tile: cell for cell, tile in enumerate(board.goal)}
        homes = np.array([home_of[tile] for tile in board.tiles], np.int16)
        return cls(board.rows, board.cols, homes, home_of[BLANK])

    @property
    def size(self) -> int:
        return self.rows * self.cols

    @property
    def blank(self) -> int:
        homes: list[int] = self.homes.tolist()
        return homes.index(self.blank_home)

    @property
    def cells(self) -> Int16s:
        """The cells as a grid, to be cut, flipped or turned for `part`."""
        return np.arange(self.size, dtype=np.int16).reshape(self.rows, self.cols)

    def holds(self, cells: Int16s) -> bool:
        """Whether these cells all have their own tiles."""
        return bool((self.homes[cells] == cells).all())

    def part(self, cells: Int16s) -> "Position":
        """The puzzle within a grid of cells. `cells.take` brings its trails back to this one."""
        local = np.empty_like(self.homes)
        local.put(cells, np.arange(cells.size, dtype=np.int16))
        rows, cols = cells.shape
        homes = local.take(self.homes.take(cells.ravel()))
        return Position(rows, cols, homes, int(local[self.blank_home]))

    def after(self, trail: Trail) -> "Position":
        homes = self.homes.copy()
        _follow(homes, self.blank, trail)
        return Position(self.rows, self.cols, homes, self.blank_home)

    def towards(self, other: "Position") -> "Position":
        """The puzzle of getting from here to another position."""
        cell_of = np.argsort(other.homes).astype(np.int16)
        return Position(self.rows, self.cols, cell_of[self.homes], other.blank)

    def path(self, trail: Trail) -> str:
        """A trail as the directions in which the tiles move."""
        letters = np.zeros(2 * self.cols + 1, np.uint8)
        letters[self.cols], letters[-self.cols], letters[1], letters[-1] = b"UDLR"
        steps = trail - np.concatenate([[self.blank], trail[:-1]], dtype=np.int16)
        return letters.take(steps).tobytes().decode()

    def lower_bound(self) -> int:
        """The tiles' Manhattan distances, and two moves for each that must leave its own line."""
        is_tile = self.homes[self.cells] != self.blank_home
        home_rows, home_cols = np.divmod(self.homes[self.cells], self.cols)
        rows, cols = np.indices(is_tile.shape)
        distance = (abs(home_rows - rows) + abs(home_cols - cols))[is_tile].sum()
        lines = [
            *zip(home_cols, is_tile & (home_rows == rows), strict=True),
            *zip(home_rows.T, (is_tile & (home_cols == cols)).T, strict=True),
        ]
        return int(distance) + 2 * sum(_out_of_order(line[own].tolist()) for line, own in lines)


@functools.lru_cache(maxsize=256)
def places(rows: int, cols: int) -> UInt8s:
    """Each cell's row, and each cell's column."""
    return np.indices((rows, cols), np.uint8).reshape(2, -1)


@functools.lru_cache(maxsize=256)
def neighbours(rows: int, cols: int) -> Int16s:
    """For each cell, the cells above, below, left and right of it, or NO_CELL."""
    cells = np.arange(rows * cols, dtype=np.int16).reshape(rows, cols)
    walled = np.pad(cells, 1, constant_values=NO_CELL)
    sides = [walled[:-2, 1:-1], walled[2:, 1:-1], walled[1:-1, :-2], walled[1:-1, 2:]]
    return np.stack(sides, axis=-1).reshape(-1, 4)


def _out_of_order(values: list[int]) -> int:
    """The fewest values to take out so that the rest increase."""
    tails: list[int] = []
    for value in values:
        place = bisect(tails, value)
        tails[place : place + 1] = [value]
    return len(values) - len(tails)


@inner
def signed(item: Any) -> int:
    """An array's item as a signed 64-bit integer. In a kernel, `int` alone keeps its type."""
    return int(np.int64(item))


@kernel
def _follow(homes: Int16s, blank: int, trail: Trail) -> None:
    for cell in trail:
        homes[blank], homes[cell] = homes[cell], homes[blank]
        blank = cell

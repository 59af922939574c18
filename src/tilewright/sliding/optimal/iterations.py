"""One iteration of IDA*, cut into pieces that threads or other machines can take.

A *piece* is the part of the tree below an *opening*, a sequence of first moves. Pieces are numbered
in the order in which one search would meet them, and the lowest with a solution wins.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from tilewright.core.arrays import Bools, Int16s, Int64s
from tilewright.core.control import Run
from tilewright.sliding.optimal.plain_search import PlainSearch
from tilewright.sliding.optimal.table_search import TableSearch
from tilewright.sliding.position import NO_CELL, Position, Trail, neighbours

Search = TableSearch | PlainSearch


@dataclass
class Iteration:
    """The search for a solution of `bound` moves, and how far it has come."""

    bound: int
    openings: Int16s  # [piece, move]
    is_done: Bools  # [piece]
    nodes: Int64s  # [piece]
    solutions: dict[int, Trail] = field(default_factory=dict)

    @classmethod
    def of(cls, position: Position, bound: int, least_pieces: int) -> Self:
        sides = neighbours(position.rows, position.cols)
        trails = np.array([[NO_CELL, position.blank]], np.int16)
        while len(trails) < least_pieces and trails.shape[1] - 2 < bound:
            cells = sides[trails[:, -1]]
            index, side = np.nonzero((cells != NO_CELL) & (cells != trails[:, [-2]]))
            trails = np.column_stack([trails[index], cells[index, side]])
        count = len(trails)
        return cls(bound, trails[:, 2:].copy(), np.zeros(count, bool), np.zeros(count, np.int64))

    @property
    def solution(self) -> Trail | None:
        return self.solutions[min(self.solutions)] if self.solutions else None

    @property
    def total_nodes(self) -> int:
        return sum(self.nodes.tolist())

    @property
    def expanded(self) -> int:
        """The nodes up to the winning piece. Those beyond it depend on the threads' timing."""
        return sum(self.nodes.tolist()[: min(self.solutions, default=len(self.nodes)) + 1])

    @property
    def fraction(self) -> float:
        return np.count_nonzero(self.is_done) / len(self.is_done)

    def needs(self, piece: int) -> bool:
        return not self.is_done[piece] and all(piece < solved for solved in list(self.solutions))

    def finish(self, piece: int, solution: Trail | None) -> None:
        if solution is None:
            self.is_done[piece] = True
        else:
            self.solutions[piece] = solution


def explore(
    search: Search,
    iteration: Iteration,
    run: Run,
    report: Callable[[Iteration], object],
    cut_off: float = math.inf,
) -> None:
    """Search the pieces on the run's threads. A piece of more nodes than `cut_off` is abandoned."""

    def explore_piece(piece: int) -> None:
        walk = None
        while iteration.needs(piece) and iteration.nodes[piece] <= cut_off:
            if run.should_stop():
                return
            walk = walk or search.begin(iteration.bound, iteration.openings[piece])
            iteration.nodes[piece] += walk.advance()
            if walk.finished:
                iteration.finish(piece, walk.solution)
            report(iteration)

    run.map(explore_piece, range(len(iteration.openings)))

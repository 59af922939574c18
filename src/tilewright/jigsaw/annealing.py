"""Simulated annealing."""

from collections.abc import Iterator

import numpy as np

from tilewright.core.arrays import Bools, Int64s, UInt64s
from tilewright.jigsaw.board import framed_board, inside, measure
from tilewright.jigsaw.costs import UNIT, Costs
from tilewright.jigsaw.growth import new_hand
from tilewright.jigsaw.moves import Heat, find_doubts, new_draft, sweep


class Chain:
    def __init__(self, costs: Costs, poses: Int64s, pinned: Bools, rng: UInt64s) -> None:
        self.costs, self.rng = costs, rng
        self.board = framed_board(poses, pinned)
        self.energy = self.best_energy = measure(costs, self.board)
        self.best = poses.copy()
        self.temperature = self.fraction = 0.0

    @property
    def poses(self) -> Int64s:
        return inside(self.board, self.board.poses)


def anneal(chain: Chain, method, patient) -> Iterator[None]:
    c, b = chain.costs, chain.board
    d, h, db = new_draft(b), new_hand(b), np.zeros(4 * chain.best.size, np.int64)
    tune = np.array([1.5, 1, .1, 4, 2, -.3, .6, 2, .5, .1, .3, -.3])
    yield
    for t in np.geomspace(.1, .015, 16):
        n = find_doubts(c, b, .15 * UNIT, db)
        if not n or method.moves == "none":
            return
        chain.temperature = t * UNIT
        chain.energy += sweep(c, b, d, h, db[:n], Heat(t * UNIT, 4096., 1000, tune), n * 60, chain.rng, np.zeros((3, 8, 3), np.int64))
        if chain.energy < chain.best_energy:
            chain.best_energy, chain.best = chain.energy, chain.poses.copy()
        yield

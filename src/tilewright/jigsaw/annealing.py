"""Simulated annealing: a chain of layouts, and the two schedules that cool it.

An edge is *doubted* while a likely candidate would cost it about as little as its present partner.
Moves are aimed at those edges, so the work grows with the doubt and not with the picture.
A schedule is a generator that pauses after each slice of work, so that its caller can stop it.
"""

import math
from collections.abc import Iterator

import numpy as np

from tilewright.core.arrays import Bools, Int64s, UInt64s
from tilewright.jigsaw.board import DOWN, OPEN, RIGHT, framed_board, inside, measure
from tilewright.jigsaw.costs import UNIT, Costs, candidate_costs
from tilewright.jigsaw.growth import completed, new_hand
from tilewright.jigsaw.moves import Heat, new_draft, sweep_pieces, sweep_segments
from tilewright.jigsaw.options import Cooling, Method

_RIVALS = 4
_SEGMENT_MOVES_IN_SLICE = 4_000
_PIECE_MOVES_IN_SLICE = 100_000
TUNE = dict(
    hot=0.3,
    rhot=0.6,
    cold=0.06,
    margin=0.3,
    spread=2.0,
    per=6,
    fast=0.7,
    slow=0.8,
    pat=1,
    budget=400_000,
    least=20_000,
)


class Chain:
    """One layout that is being annealed, and the best that it has been.

    `scale` is the usual gap between an edge's runners-up; temperatures are multiples of it.
    """

    def __init__(self, costs: Costs, poses: Int64s, pinned: Bools, rng: UInt64s) -> None:
        self._costs, self._pinned, self._rng = costs, pinned, rng
        self._random = np.random.default_rng(rng)
        self.best, self.best_energy = poses, 1 << 62
        self.adopt(poses)
        self._draft, self._hand = new_draft(self._board), new_hand(self._board)
        self._rivals = np.sort(candidate_costs(costs, _RIVALS))
        second = self._rivals[:, min(1, self._rivals.shape[1] - 1)]
        self._second = np.pad(second, (0, 4 * poses.size - len(second)))
        gaps = self._rivals[:, -1] - second
        self.scale = float(np.median(gaps[gaps > 0])) if gaps.any() else UNIT / 10
        self.temperature = self.fraction = 0.0
        self.moves_made = 0

    @property
    def poses(self) -> Int64s:
        return inside(self._board, self._board.poses)

    def adopt(self, poses: Int64s) -> None:
        self._board = framed_board(poses, self._pinned)
        self.energy = measure(self._costs, self._board)
        self._remember()

    def doubted(self) -> Int64s:
        board, edges = self._board, np.arange(len(self._rivals))
        cells = board.places[edges >> 2]
        directions = (edges + board.poses[cells]) & 3
        leads = self._rivals - board.seams[cells, directions, np.newaxis]
        # A lead of nothing is the partner itself, or its twin.
        contested = ((leads < TUNE["margin"] * self.scale) & (leads != 0)).any(axis=1)
        return np.flatnonzero(contested & ~board.fixed[cells + board.steps[directions]])

    def move_pieces(self, moves: int) -> Iterator[None]:
        for some in _slices(moves, _PIECE_MOVES_IN_SLICE):
            state = self._costs, self._board, self._draft
            yield self._count(some, sweep_pieces(*state, self.temperature, some, self._rng))

    def move_segments(self, moves: int, warmth: float) -> Iterator[None]:
        """Coarse to fine: as `warmth` falls from 1 to 0, so do segments from any size to one."""
        reach = round(self.best.size**warmth)
        heat = Heat(self.temperature, reach, self._second, TUNE["spread"] * self.scale)
        for some in _slices(moves, _SEGMENT_MOVES_IN_SLICE):
            if not len(doubted := self.doubted()):
                return
            state = self._costs, self._board, self._draft, self._hand
            yield self._count(some, sweep_segments(*state, doubted, heat, some, self._rng))

    def shift_frame(self) -> Iterator[None]:
        """Try the whole picture a line along each way, and cut at its dearest line of seams."""
        if self._pinned.any():
            return
        for axis, direction in enumerate((DOWN, RIGHT)):
            lines = inside(self._board, self._board.seams)[..., direction].sum(axis=1 - axis)
            if len(lines) == 1:
                continue
            for shift in (-1 - int(lines[:-1].argmax()), 1, -1):
                poses = np.roll(self.poses, shift, axis)
                if abs(shift) == 1:  # The line that came round is grown afresh.
                    poses.swapaxes(0, axis)[min(shift, 0)] = OPEN
                energy, poses = completed(self._costs, poses, self._rng)
                if energy - self.energy < self.temperature * self._random.exponential():
                    self.adopt(poses)
                yield

    def _count(self, moves: int, change: int) -> None:
        self.moves_made += moves
        self.energy += change
        self._remember()

    def _remember(self) -> None:
        if self.energy < self.best_energy:
            self.best, self.best_energy = self.poses.copy(), self.energy


def anneal(chain: Chain, method: Method, patient: bool) -> Iterator[None]:
    """The method's schedule. A `patient` adaptive one works harder each time that it stalls."""
    hot = chain.scale * (TUNE["hot"] if method.start == "greedy" else TUNE["rhot"])
    cold = chain.scale * TUNE["cold"]
    if method.moves == "none":
        return iter(())
    if method.cooling is None:
        return _adaptive(chain, method.moves, hot, cold, patient)
    usual = Cooling(hot / UNIT, cold / UNIT, 0.95, 10 * chain.best.size)
    return _geometric(chain, method.moves, method.cooling.or_else(usual))


def _geometric(chain: Chain, kinds: str, cooling: Cooling) -> Iterator[None]:
    start, end, rate, moves = cooling.start, cooling.end, cooling.rate, cooling.moves
    assert start and end and rate and moves
    steps = 1 + int((math.log(end) - math.log(start)) / math.log(rate))
    for step in range(steps):
        chain.temperature, chain.fraction = UNIT * start * rate**step, step / steps
        if kinds == "all" and step % (1 + steps // 8) == 0:
            yield from chain.shift_frame()
        yield from _sweep(chain, kinds, moves, 1 - chain.fraction)


def _adaptive(chain: Chain, kinds: str, hot: float, cold: float, patient: bool) -> Iterator[None]:
    """Cool, the faster while the energy falls; then reheat, until that stops paying."""
    budget = math.inf if patient else TUNE["budget"]
    patience, stalls = 6 if patient else TUNE["pat"], 0
    while chain.moves_made < budget:
        record, chain.temperature = chain.best_energy, hot
        if kinds == "all":
            yield from chain.shift_frame()
        while chain.temperature > cold and (doubts := len(chain.doubted())):
            before, warmth = chain.energy, math.log(chain.temperature / cold, hot / cold)
            chain.fraction = 1 - warmth
            moves = TUNE["per"] * doubts << (stalls if patient else 0)
            yield from _sweep(chain, kinds, moves, warmth)
            chain.temperature *= TUNE["fast"] if chain.energy < before else TUNE["slow"]
        stalls += chain.best_energy > record - chain.scale
        chain.adopt(chain.best)
        if not len(chain.doubted()) and chain.best_energy == record:
            return
        if stalls >= patience and chain.moves_made >= TUNE["least"]:
            return


def _sweep(chain: Chain, kinds: str, moves: int, warmth: float) -> Iterator[None]:
    return chain.move_segments(moves, warmth) if kinds == "all" else chain.move_pieces(moves)


def _slices(moves: int, most: int) -> Iterator[int]:
    return (min(most, moves - done) for done in range(0, moves, most))

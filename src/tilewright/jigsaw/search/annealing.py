"""Simulated annealing's *chain*: one layout, and the kinds of move that change it.

An edge is *doubted* while one of its likely candidates would cost it less than its present partner.
Moves are aimed at those edges, so the work grows with the doubt and not with the picture.
Each kind is a generator that pauses after a slice of work, so that its caller can stop it.
"""

from collections.abc import Iterator

import numpy as np

from tilewright.core.arrays import Bools, Int32s, Int64s, UInt64s
from tilewright.core.history import Step
from tilewright.jigsaw.costs.table import UNIT, Costs, candidate_costs
from tilewright.jigsaw.poses import DOWN, RIGHT, edges_facing, first_poses, pieces_of
from tilewright.jigsaw.search.growth import completed, new_hand
from tilewright.jigsaw.search.moves import (
    Heat,
    new_draft,
    sweep_pieces,
    sweep_rolls,
    sweep_segments,
)
from tilewright.jigsaw.search.placement import OPEN, framed_board, inside, measure, piece_count

_RIVALS = 4
_SHIFTS_TRIED = 8
_MOST_REGROWN = 0.75  # Beyond this share, a shift would be a greedy start in disguise.
_SEGMENT_MOVES_IN_SLICE = 4_000
_PIECE_MOVES_IN_SLICE = 100_000
_SPREAD = 3.0  # How far a segment's hold varies, as a multiple of a chain's scale.
_SHARE_OF_ROLLS, _CELLS_ROLLED = 0.5, 60  # Beside each segment move, at most.
_SMALL = 25  # So few pieces cost nothing to search hard, and give little evidence.


class Chain:
    """One layout that is being annealed, and the best that it has been.

    `scale` is the usual gap between an edge's runners-up; temperatures are multiples of it.
    """

    def __init__(
        self, costs: Costs, poses: Int64s, pinned: Bools, rng: UInt64s, agreed: bool = False
    ) -> None:
        self._agreed = agreed
        self._costs, self._pinned, self._rng = costs, pinned, rng
        self._random = np.random.default_rng(rng)
        self.best, self.best_energy = poses, 1 << 62
        self.adopt(poses)
        self._draft, self._hand = new_draft(self._board), new_hand(self._board)
        rivals = np.sort(candidate_costs(costs, _RIVALS))
        self._cheapest, second = rivals[:, 0], rivals[:, min(1, rivals.shape[1] - 1)]
        self._second = np.pad(
            second, (0, first_poses(len(self._board.places), costs.faces) - len(second))
        )
        gaps = rivals[:, -1] - second
        self.scale = float(np.median(gaps[gaps > 0])) if gaps.any() else UNIT / 10
        self.temperature = self.fraction = 0.0
        self.moves_made = 0
        self.history: list[Step] = []

    @property
    def ways(self) -> int:
        """How many poses a piece has."""
        return self._costs.turns * self._costs.faces

    @property
    def is_small(self) -> bool:
        return self.best.size <= _SMALL

    @property
    def is_nearly_solved(self) -> bool:
        """Whether greedy attempts agreed on the start, where they had much to disagree on."""
        return self._agreed and not (self.is_small or self.has_slack)

    @property
    def has_frame_costs(self) -> bool:
        return bool(self._costs.frame.any())

    @property
    def has_slack(self) -> bool:
        """With turns, flips, holes, spares or a frame to fit, a greedy start has more to undo."""
        return self.ways > 1 or self.has_frame_costs or piece_count(self._costs) != self.best.size

    @property
    def poses(self) -> Int64s:
        return inside(self._board, self._board.poses)

    @property
    def _seams(self) -> Int32s:
        return inside(self._board, self._board.seams)

    def adopt(self, poses: Int64s) -> None:
        self._board = framed_board(self._costs, poses, self._pinned)
        self.energy = measure(self._costs, self._board)
        self._remember()

    def record_step(self) -> None:
        """Add the step at this temperature to the history."""
        tested, kept = self._draft.tally.tolist()
        self._draft.tally[:] = 0
        figures = self.temperature / UNIT, self.energy / UNIT, self.best_energy / UNIT
        self.history.append(Step(self.moves_made, *figures, kept / max(tested, 1)))

    def doubted(self) -> Int64s:
        board, edges = self._board, np.arange(len(self._cheapest))
        cells = board.places[pieces_of(edges, board.faces)]
        directions = (edges + board.poses[cells]) & 3
        showing = edges_facing(board.poses[cells], directions) == edges
        beaten = (self._cheapest < board.seams[cells, directions]) | self.is_small
        return np.flatnonzero(showing & beaten & ~board.fixed[cells + board.steps[directions]])

    def move_pieces(self, moves: int) -> Iterator[None]:
        for some in _slices(moves, _PIECE_MOVES_IN_SLICE):
            state = self._costs, self._board, self._draft
            self._count(some, sweep_pieces(*state, self.temperature, some, self._rng))
            yield

    def move_segments(self, moves: int, warmth: float) -> Iterator[None]:
        """Coarse to fine: as `warmth` falls from 1 to 0, so do segments from any size to one."""
        reach = round(self.best.size**warmth)
        heat = Heat(self.temperature, reach, self._second, _SPREAD * self.scale)
        for some in _slices(moves, _SEGMENT_MOVES_IN_SLICE):
            doubted = self.doubted()
            if len(doubted):
                state = self._costs, self._board, self._draft, self._hand
                self._count(some, sweep_segments(*state, doubted, heat, some, self._rng))
            if self.is_small or self.has_frame_costs:
                rolls = int(some * min(_SHARE_OF_ROLLS, _CELLS_ROLLED / self.best.size))
                drafting = self._costs, self._board, self._draft
                self._count(rolls, sweep_rolls(*drafting, self.temperature, rolls, self._rng))
            yield

    def shift_frame(self) -> Iterator[None]:
        """Moves of the whole picture within its frame, which no segment is large enough to make."""
        if self._pinned.any():
            return
        for axis in (0, 1):
            self._offer(np.roll(self.poses, self._shift_to_worst_line(axis, among=1), axis))
        for _ in range(_SHIFTS_TRIED):
            poses = self._without_misfits()
            for axis in (0, 1):
                poses = _shifted(poses, self._some_shift(axis), axis)
            self._offer(poses)
            yield

    def _without_misfits(self) -> Int64s:
        """The table, less the pieces whose seams cost more than their edges' runners-up would."""
        runners_up = sum(self._second[edges_facing(self.poses, way)] for way in range(4))
        return np.where(self._seams.sum(axis=2) > runners_up, OPEN, self.poses)

    def _some_shift(self, axis: int) -> int:
        """None, one of any size with the small ones likelier, or one to a bad line of seams."""
        longest = self.poses.shape[axis] / 2
        blind = self._random.choice((-1, 1)) * int(longest ** self._random.random())
        return int(self._random.choice((0, blind, self._shift_to_worst_line(axis, among=3))))

    def _shift_to_worst_line(self, axis: int, among: int) -> int:
        """The shorter shift that brings one of the dearest lines of seams to the border."""
        line_costs = self._seams[..., (DOWN, RIGHT)[axis]].sum(axis=1 - axis)
        if len(line_costs) == 1:
            return 0
        dearest = np.argsort(-line_costs[:-1], kind="stable")[:among]
        lines_before = 1 + int(self._random.choice(dearest))
        return min(-lines_before, len(line_costs) - lines_before, key=abs)

    def _offer(self, poses: Int64s) -> None:
        """Grow a table's OPEN cells afresh, and put it to the Metropolis test."""
        if np.mean(poses == OPEN) > _MOST_REGROWN:
            return
        energy, poses = completed(self._costs, poses, self._rng)
        # An exponential draw exceeds ΔE / T with probability exp(-ΔE / T).
        if energy - self.energy < self.temperature * self._random.exponential():
            self.adopt(poses)

    def _count(self, moves: int, change: int) -> None:
        self.moves_made += moves
        self.energy += change
        self._remember()

    def _remember(self) -> None:
        if self.energy < self.best_energy:
            self.best, self.best_energy = self.poses.copy(), self.energy


def _shifted(poses: Int64s, shift: int, axis: int) -> Int64s:
    """What leaves the frame is dropped, and the cells that come free are OPEN."""
    poses = np.roll(poses, shift, axis)
    wrapped = slice(shift) if shift >= 0 else slice(shift, None)
    poses.swapaxes(0, axis)[wrapped] = OPEN
    return poses


def _slices(moves: int, most: int) -> Iterator[int]:
    return (min(most, moves - done) for done in range(0, moves, most))

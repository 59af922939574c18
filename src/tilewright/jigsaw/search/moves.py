"""The annealer's moves, and the sweeps that try them at one temperature.

A *segment* is a group of pieces held together by cheap seams. A *block* is all that lies behind
one edge, as far as the frame allows: a sky that lies the wrong way round fits the land below it
too well to come away as a segment.

A move writes its changes on the board and notes what they replaced in a *draft*. `_settle` then
prices the touched seams alone, and keeps the move or takes it back by Metropolis acceptance.
"""

import math
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int32s, Int64s, UInt64s
from tilewright.core.jit.kernels import inner, kernel
from tilewright.core.jit.rng import random_below, random_fraction
from tilewright.jigsaw.costs.table import Costs
from tilewright.jigsaw.poses import (
    DOWN,
    direction_moved,
    direction_of,
    facing,
    motion_between,
    moved,
    piece_of,
    undoing,
)
from tilewright.jigsaw.search.growth import Hand, Temper, grow
from tilewright.jigsaw.search.placement import (
    NOWHERE,
    OPEN,
    Board,
    beside,
    cost_towards,
    edge_met,
    lift,
    place_of,
    put,
)

_UNTOUCHED = -3
_SHARE_OF_REGROWTH = 0.2
_SHARE_OF_LEAPS = 0.15
_MOST_REGROWN = 256
_BLOCKS_IN_SWEEP = 4  # In as many moves as there are pieces.
_NO_DIRECTION = -1


class Draft(NamedTuple):
    """The touched `cells`, with their new `seams` and, for a segment's pieces, their `targets`.
    For each cell of the board: the pose `before` the move, and the `source` of the one after.
    `tally` counts the moves that were put to the test, and those that were kept."""

    cells: Int64s
    seams: Int32s
    targets: Int64s
    before: Int64s
    source: Int64s
    tally: Int64s


class Heat(NamedTuple):
    """A segment has up to `reach` pieces. A seam holds it together if it costs less than its
    edge's `rival`, give or take up to `spread`."""

    temperature: float
    reach: int
    rival: Int64s
    spread: float


class _Gathering(NamedTuple):
    """Up to `size` pieces, over seams that cost less than their rivals plus `leeway`. None is
    gathered that would land a step in the `barred` direction from the last."""

    size: int
    leeway: float
    barred: int


def new_draft(board: Board) -> Draft:
    count, cells = len(board.places), len(board.poses)
    return Draft(
        np.zeros(count, np.int64),
        np.zeros((count, 4), np.int32),
        np.zeros(count, np.int64),
        np.full(cells, _UNTOUCHED, np.int64),
        np.full(cells, NOWHERE, np.int64),
        np.zeros(2, np.int64),
    )


@kernel
def sweep_pieces(
    costs: Costs, board: Board, draft: Draft, temperature: float, moves: int, rng: UInt64s
) -> int:
    """The textbook's moves: swap two pieces, or turn one, chosen blindly. Returns ΔE."""
    change, ways = 0, costs.turns * board.faces
    for _ in range(moves):
        cell = board.places[random_below(rng, len(board.places))]
        other = board.places[random_below(rng, len(board.places))]
        if NOWHERE in (cell, other) or board.fixed[cell] or board.fixed[other]:
            continue
        count = _touch(board, draft, 0, cell)
        if ways > 1 and random_fraction(rng) < 0.5:
            motion = (1 + random_below(rng, ways - 1)) * (4 // costs.turns)
            board.poses[cell] = moved(board.poses[cell], motion)
        elif other != cell:
            count = _touch(board, draft, count, other)
            board.poses[cell], board.poses[other] = board.poses[other], board.poses[cell]
        change += _settle(costs, board, draft, count, temperature, rng)
    return change


@kernel
def sweep_segments(
    costs: Costs,
    board: Board,
    draft: Draft,
    hand: Hand,
    doubted: Int64s,
    heat: Heat,
    moves: int,
    rng: UInt64s,
) -> int:
    """Moves that give a doubted edge a new partner. Returns ΔE.

    A segment of one piece is a swap, or a turn where that piece is already in the cell.
    """
    change = 0
    for _ in range(moves):
        edge = doubted[random_below(rng, len(doubted))]
        anchor = place_of(board, edge)
        direction = direction_of(edge, board.poses[anchor])
        cell = beside(board, anchor, direction)
        rank = int(costs.candidates.shape[1] * random_fraction(rng) ** 2)
        pose = facing(int(costs.candidates[edge, rank]), direction ^ 2)
        source = place_of(board, pose)
        if anchor == NOWHERE or board.fixed[cell] or pose == board.poses[cell]:
            continue
        if source != NOWHERE and board.fixed[source]:
            continue
        # A size is as rare as it is large, so that every scale gets a like share of the time.
        size = min(heat.reach, int(1.5 / (1 - random_fraction(rng))))
        if random_fraction(rng) < _SHARE_OF_REGROWTH:
            count = _touch_patch(costs, board, draft, anchor, cell, 4 * size, rng)
            _regrow(costs, board, draft, hand, count, heat, rng)
        elif source == NOWHERE:  # A spare piece takes the cell.
            count = _touch(board, draft, 0, cell)
            board.poses[cell] = pose
        else:
            gathering = _Gathering(
                size, heat.spread * (2 * random_fraction(rng) - 1), _NO_DIRECTION
            )
            if random_below(rng, len(board.places)) < _BLOCKS_IN_SWEEP:
                gathering = _Gathering(len(board.places), math.inf, direction ^ 2)
            count = _touch_segment(board, draft, anchor, cell, pose, heat.rival, gathering)
            count = _carry(board, draft, count, motion_between(draft.before[draft.cells[0]], pose))
        change += _settle(costs, board, draft, count, heat.temperature, rng)
    return change


@kernel
def sweep_rolls(
    costs: Costs, board: Board, draft: Draft, temperature: float, moves: int, rng: UInt64s
) -> int:
    """Moves that roll a rectangle round, and so reorder rows, or runs within them. Returns ΔE."""
    change, stride = 0, board.steps[DOWN]
    for _ in range(moves):
        (top, height), (left, width) = _span(board.rows, rng), _span(stride - 2, rng)
        is_down, corner = random_below(rng, 2), (top + 1) * stride + left + 1
        down, right = is_down * random_below(rng, height), (1 - is_down) * random_below(rng, width)
        count, is_free = 0, down + right > 0
        for index in range(height * width * is_free):
            cell = corner + index // width * stride + index % width
            count, is_free = _touch(board, draft, count, cell), is_free and not board.fixed[cell]
        for index in range(count * is_free):
            row, col = (index // width + down) % height, (index % width + right) % width
            board.poses[draft.cells[index]] = draft.before[corner + row * stride + col]
        if count:
            change += _settle(costs, board, draft, count, temperature, rng)
    return change


@inner
def _span(size: int, rng: UInt64s) -> tuple[int, int]:
    """A start and a length. Spans that reach the frame are the likeliest."""
    one, other = random_below(rng, size), random_below(rng, size)
    start = min(one, other) * random_below(rng, 2)
    return start, (size if random_below(rng, 2) else max(one, other) + 1) - start


@inner
def _touch(board: Board, draft: Draft, count: int, cell: int) -> int:
    draft.cells[count], draft.before[cell] = cell, board.poses[cell]
    return count + 1


@inner
def _touch_segment(
    board: Board,
    draft: Draft,
    anchor: int,
    target: int,
    pose: int,
    rivals: Int64s,
    gathering: _Gathering,
) -> int:
    """Gather pieces that hold on to a pose, and can follow it to the target."""
    first = place_of(board, pose)
    motion = motion_between(board.poses[first], pose)
    index, count = 0, _touch(board, draft, 0, first)
    draft.targets[0] = target
    while index < count < gathering.size:
        cell, landing = draft.cells[index], draft.targets[index]
        index += 1
        for direction in range(4):
            onward = direction_moved(direction, motion)
            source, target = beside(board, cell, direction), beside(board, landing, onward)
            if board.fixed[source] or board.fixed[target] or anchor in (source, target):
                continue
            rival = rivals[facing(board.poses[cell], direction)]
            holds = board.seams[cell, direction] < rival + gathering.leeway
            if holds and onward != gathering.barred and draft.before[source] == _UNTOUCHED:
                draft.targets[count] = target
                count = _touch(board, draft, count, source)
    return count


@inner
def _carry(board: Board, draft: Draft, carried: int, motion: int) -> int:
    """Move, turn and flip the drafted segment. Returns the number of cells touched."""
    count = carried
    for index in range(carried):
        source, target = draft.cells[index], draft.targets[index]
        if draft.before[target] == _UNTOUCHED:
            count = _touch(board, draft, count, target)
        draft.source[target] = source
        board.poses[target] = moved(draft.before[source], motion)
    # Each piece that was landed on goes back along the move, to the first cell left free.
    for index in range(carried, count):
        cell = draft.cells[index]
        pose = draft.before[cell]
        while draft.source[cell] != NOWHERE:
            cell, pose = draft.source[cell], moved(pose, undoing(motion))
        board.poses[cell] = pose
    return count


@inner
def _touch_patch(
    costs: Costs, board: Board, draft: Draft, anchor: int, first: int, size: int, rng: UInt64s
) -> int:
    """Gather about `size` cells: those round the first, and some whose pieces are wanted there."""
    index, count = 0, _touch(board, draft, 0, first)
    while index < count < min(size, _MOST_REGROWN):
        cell = draft.cells[index]
        index += 1
        for direction in range(4):
            other, edge = beside(board, cell, direction), edge_met(board, cell, direction)
            if 0 <= edge < len(costs.candidates) and random_fraction(rng) < _SHARE_OF_LEAPS:
                rank = random_below(rng, min(2, costs.candidates.shape[1]))
                other = place_of(board, costs.candidates[edge, rank])
            if other in (anchor, NOWHERE) or board.fixed[other]:
                continue
            if draft.before[other] == _UNTOUCHED:
                count = _touch(board, draft, count, other)
    return count


@inner
def _regrow(
    costs: Costs, board: Board, draft: Draft, hand: Hand, count: int, heat: Heat, rng: UInt64s
) -> None:
    """Lift the pieces off the drafted cells, and grow them back greedily."""
    for index in range(count):
        cell = draft.cells[index]
        hand.cells[index], hand.pieces[index] = cell, piece_of(board.poses[cell], board.faces)
        board.poses[cell], board.places[hand.pieces[index]] = OPEN, NOWHERE
    noise = 1 + int(2 * min(heat.temperature, heat.spread))
    faith = int(2 * heat.spread * random_fraction(rng))
    grow(costs, board, hand, count, count, count, Temper(noise, faith), rng)


@inner
def _metropolis_accepts(change: int, temperature: float, rng: UInt64s) -> bool:
    """Always downhill, and uphill with probability exp(-ΔE / T) (Metropolis et al., 1953)."""
    return change <= 0 or random_fraction(rng) < math.exp(-change / temperature)


@inner
def _settle(
    costs: Costs, board: Board, draft: Draft, count: int, temperature: float, rng: UInt64s
) -> int:
    """Keep the drafted move by the Metropolis rule, or undo it. Returns the change made."""
    doubled = 0
    for index in range(count):
        cell = draft.cells[index]
        lift(board, board.poses[cell])  # Either may end as a spare piece.
        lift(board, draft.before[cell])
        for direction in range(4):
            cost = draft.seams[index, direction] = cost_towards(costs, board, cell, direction)
            met_twice = draft.before[beside(board, cell, direction)] != _UNTOUCHED
            doubled += (cost - board.seams[cell, direction]) * (1 if met_twice else 2)
    change = doubled // 2
    keep = _metropolis_accepts(change, temperature, rng)
    draft.tally[0] += 1
    draft.tally[1] += keep
    for index in range(count):
        cell = draft.cells[index]
        put(board, cell, board.poses[cell] if keep else draft.before[cell])
        draft.before[cell], draft.source[cell] = _UNTOUCHED, NOWHERE
        for direction in range(4 if keep else 0):
            cost, other = draft.seams[index, direction], beside(board, cell, direction)
            board.seams[cell, direction] = board.seams[other, direction ^ 2] = cost
    return change if keep else 0

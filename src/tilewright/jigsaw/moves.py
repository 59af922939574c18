"""The annealer's moves, and the sweep that tries them at one temperature.

A move writes its changes on the board and notes what it replaced in a *draft*. `_settle` then
prices the touched seams alone, and keeps the move or takes it back.
"""

import math
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Bools, Int32s, Int64s, UInt64s
from tilewright.core.kernels import inner, kernel
from tilewright.core.rng import random_below, random_fraction
from tilewright.jigsaw.board import (
    DOWN,
    NOWHERE,
    OPEN,
    Board,
    beside,
    cost_towards,
    facing,
    pose_facing,
    put,
    turned,
)
from tilewright.jigsaw.costs import Costs
from tilewright.jigsaw.growth import Hand, grow

_UNTOUCHED = -3


class Draft(NamedTuple):
    cells: Int64s
    before: Int64s
    sources: Int64s
    targets: Int64s
    seams: Int32s


class Heat(NamedTuple):
    temperature: float
    scale: float
    reach: int
    tune: np.ndarray


def new_draft(board: Board) -> Draft:
    count, cells = len(board.places), len(board.poses)
    return Draft(
        np.zeros(count, np.int64),
        np.full(cells, _UNTOUCHED, np.int64),
        np.full(cells, NOWHERE, np.int64),
        np.zeros(count, np.int64),
        np.zeros((count, 4), np.int32),
    )


@kernel
def find_doubts(costs: Costs, board: Board, margin: float, doubts: Int64s) -> int:
    """List the edges that have a rival for their present partner, and count them."""
    count = 0
    for edge in range(len(costs.candidates)):
        cell = board.places[edge >> 2]
        direction = (edge + board.poses[cell]) & 3
        across = beside(board, cell, direction)
        if board.fixed[across]:
            continue
        rank = int(costs.candidates[edge, 0] == facing(board.poses[across], direction ^ 2))
        lead = costs.candidate_costs[edge, rank] - board.seams[cell, direction]
        if lead < margin and lead != 0:
            doubts[count] = edge
            count += 1
    return count


@kernel
def sweep(
    costs: Costs,
    board: Board,
    draft: Draft,
    hand: Hand,
    doubts: Int64s,
    heat: Heat,
    work: int,
    rng: UInt64s,
    stats,
) -> int:
    """Try moves at the doubted edges until they have touched `work` cells. Returns ΔE."""
    change = 0
    while work > 0:
        work -= 1
        edge = doubts[random_below(rng, len(doubts))]
        anchor = board.places[edge >> 2]
        direction = (edge + board.poses[anchor]) & 3
        cell = beside(board, anchor, direction)
        if board.fixed[cell]:
            continue
        kind = random_fraction(rng)
        size = min(heat.reach, int(heat.tune[0] / (random_fraction(rng) + 1e-9) ** heat.tune[1]))
        if kind < heat.tune[2]:
            k = 0
            count = _regrow(costs, board, draft, hand, anchor, cell, size * int(heat.tune[3]), heat, rng)
            work -= 4 * count
        else:
            k = 1
            rank = int(costs.candidates.shape[1] * random_fraction(rng) ** heat.tune[4])
            pose = pose_facing(costs.candidates[edge, rank], direction ^ 2)
            if pose == board.poses[cell] or board.fixed[board.places[pose >> 2]]:
                continue
            if costs.candidate_costs[edge, rank] - board.seams[anchor, direction] > heat.tune[8] * heat.scale:
                continue
            count = _move_segment(costs, board, draft, anchor, cell, pose, size, heat, rng)
            if kind > 1 - heat.tune[9]:
                k = 2
                count = _regrow_displaced(costs, board, draft, hand, count, heat, rng)
                work -= 2 * count
        work -= count
        delta = _settle(costs, board, draft, count, heat.temperature, rng)
        change += delta
        b = min(7, int(math.log2(count + 1)))
        stats[k, b, 0] += 1
        stats[k, b, 1] += delta < 0
        stats[k, b, 2] -= min(delta, 0)
    return change


@inner
def _touch(board: Board, draft: Draft, count: int, cell: int) -> int:
    draft.cells[count], draft.before[cell] = cell, board.poses[cell]
    return count + 1


@inner
def _slack(costs: Costs, board: Board, cell: int, direction: int) -> int:
    """How much dearer a seam is than its edge's second-best."""
    edge = facing(board.poses[cell], direction)
    if edge >= len(costs.candidates):
        return 0
    return board.seams[cell, direction] - (costs.candidate_costs[edge, 1] if costs.plain else 0)


@inner
def _move_segment(
    costs: Costs,
    board: Board,
    draft: Draft,
    anchor: int,
    target: int,
    pose: int,
    size: int,
    heat: Heat,
    rng: UInt64s,
) -> int:
    """Carry a pose to the target, with up to `size` pieces that hold on to it."""
    first = board.places[pose >> 2]
    quarters = (pose - board.poses[first]) & 3
    hold = heat.scale * (heat.tune[5] + heat.tune[6] * random_fraction(rng))
    count = _touch(board, draft, 0, first)
    draft.targets[0] = target
    index = 0
    while index < count < size:
        cell, landing = draft.cells[index], draft.targets[index]
        index += 1
        for direction in range(4):
            source = beside(board, cell, direction)
            target = beside(board, landing, (direction + quarters) & 3)
            if board.fixed[source] or board.fixed[target] or anchor in (source, target):
                continue
            if draft.before[source] == _UNTOUCHED and _slack(costs, board, cell, direction) < hold:
                draft.targets[count] = target
                count = _touch(board, draft, count, source)
    carried = count
    for index in range(carried):
        source, target = draft.cells[index], draft.targets[index]
        if draft.before[target] == _UNTOUCHED:
            count = _touch(board, draft, count, target)
        draft.sources[target] = source
        board.poses[target] = turned(draft.before[source], quarters)
    # Each piece that was landed on goes back along the move, to the first cell left free.
    for cell in draft.cells[carried:count]:
        pose = draft.before[cell]
        while draft.sources[cell] != NOWHERE:
            cell, pose = draft.sources[cell], turned(pose, -quarters)
        board.poses[cell] = pose
    return count


@inner
def _regrow_displaced(costs, board, draft, hand, count, heat, rng):
    loose = 0
    for cell in draft.cells[:count]:
        piece = board.poses[cell] >> 2
        board.places[piece] = cell
        if draft.sources[cell] == NOWHERE:
            hand.cells[loose], hand.pieces[loose] = cell, piece
            board.poses[cell], board.places[piece] = OPEN, NOWHERE
            loose += 1
    grow(costs, board, hand, loose, loose, int(heat.tune[7] * heat.temperature) + 1, rng)
    return count


@inner
def _regrow(
    costs: Costs,
    board: Board,
    draft: Draft,
    hand: Hand,
    anchor: int,
    first: int,
    size: int,
    heat: Heat,
    rng: UInt64s,
) -> int:
    """Lift up to `size` pieces, near a cell or wanted there, and grow them back greedily."""
    count = _touch(board, draft, 0, first)
    index = 0
    while index < count < size:
        cell = draft.cells[index]
        index += 1
        for direction in range(4):
            other = beside(board, cell, direction)
            edge = facing(board.poses[other], direction ^ 2)
            if not 0 <= edge < len(costs.candidates):
                continue
            if random_fraction(rng) < heat.tune[10]:
                other = board.places[costs.candidates[edge, random_below(rng, 2)] >> 2]
            if other != anchor and not board.fixed[other] and draft.before[other] == _UNTOUCHED:
                worst = -(1 << 40)
                for side in range(4):
                    if board.poses[beside(board, other, side)] >= 0:
                        worst = max(worst, _slack(costs, board, other, side))
                if worst > heat.tune[11] * heat.scale:
                    count = _touch(board, draft, count, other)
    for index, cell in enumerate(draft.cells[:count]):
        hand.cells[index], hand.pieces[index] = cell, board.poses[cell] >> 2
        board.poses[cell], board.places[hand.pieces[index]] = OPEN, NOWHERE
    grow(costs, board, hand, count, count, int(heat.tune[7] * heat.temperature) + 1, rng)
    return count


@inner
def _settle(
    costs: Costs, board: Board, draft: Draft, count: int, temperature: float, rng: UInt64s
) -> int:
    """Keep the drafted move with probability exp(-ΔE / T), or undo it. Returns the change made."""
    doubled = 0
    for index, cell in enumerate(draft.cells[:count]):
        for direction in range(4):
            cost = cost_towards(costs, board, cell, board.poses[cell], direction)
            draft.seams[index, direction] = cost
            met_twice = draft.before[beside(board, cell, direction)] != _UNTOUCHED
            doubled += (cost - board.seams[cell, direction]) * (1 if met_twice else 2)
    change = doubled // 2
    keep = change <= 0 or (change < 12 * temperature and random_fraction(rng) < math.exp(-change / temperature))
    for index, cell in enumerate(draft.cells[:count]):
        put(board, cell, board.poses[cell] if keep else draft.before[cell])
        draft.before[cell], draft.sources[cell] = _UNTOUCHED, NOWHERE
        if keep:
            for direction in range(4):
                cost = draft.seams[index, direction]
                board.seams[cell, direction] = cost
                board.seams[beside(board, cell, direction), direction ^ 2] = cost
    return change if keep else 0

"""Greedy growth: fill open cells from a hand of loose pieces, the surest cell first.

Every open cell beside a piece makes a *bid* for the pose that suits it best. The bid's urgency
rises as that pose leads the runner-up, and as it is cheap.
"""

from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Bools, Int64s, UInt64s
from tilewright.core.jit.kernels import inner, kernel
from tilewright.core.jit.rng import random_below
from tilewright.jigsaw.costs.table import UNIT, Costs, frame_cost, seam_cost
from tilewright.jigsaw.poses import facing, first_pose
from tilewright.jigsaw.search.placement import (
    ELSEWHERE,
    NOWHERE,
    OPEN,
    Board,
    beside,
    edge_met,
    framed_board,
    inside,
    measure,
    meets_wall,
    place_of,
    put,
)

_NO_POSE = -1
_CELL_BITS = 24
_BEYOND_ANY_COST = 1 << 34
_OPTIONS_FOR_EACH_SIDE = 6
_MOST_LEFTOVERS = 64
_PROBABILITIES_HEEDED = 3


class Temper(NamedTuple):
    """How growth chooses: up to `noise` is added to each option's cost at random, and up to
    `faith` is taken off each seam's, times its match probability."""

    noise: int
    faith: int


class Hand(NamedTuple):
    """Room for `grow`. The caller lists the loose `pieces`, and the open `cells` to start from.

    `queue` is a heap of bids, each an urgency above a cell's number, with its size in front.
    `bids` and `wanted` hold each cell's latest bid and the pose that it is for.
    """

    pieces: Int64s
    cells: Int64s
    queue: Int64s
    bids: Int64s
    wanted: Int64s
    options: Int64s


_FIRST_GROWTH = Temper(noise=UNIT // 14, faith=UNIT // 2)


def new_hand(board: Board) -> Hand:
    count, cells = len(board.places), len(board.poses)
    sizes = count, count + 4, 5 * count + 8, cells, cells, _MOST_LEFTOVERS + 8
    return Hand(*(np.zeros(size, np.int64) for size in sizes))


def fill(costs: Costs, board: Board, cells: Int64s, rng: UInt64s) -> int:
    """Place loose pieces, starting at some cells, until they or the open cells run out.

    Returns the energy.
    """
    hand, loose = new_hand(board), np.flatnonzero(board.places == NOWHERE)
    hand.pieces[: len(loose)], hand.cells[: len(cells)] = loose, cells
    room = int(np.count_nonzero(board.poses == OPEN))
    grow(costs, board, hand, len(loose), min(len(loose), room), len(cells), _FIRST_GROWTH, rng)
    return measure(costs, board)


def completed(
    costs: Costs, poses: Int64s, rng: UInt64s, taken: Bools | None = None
) -> tuple[int, Int64s]:
    """The energy and the table of poses, once its OPEN cells are filled from pieces not `taken`."""
    board = framed_board(costs, poses)
    if taken is not None:
        board.places[: len(taken)][taken & (board.places[: len(taken)] == NOWHERE)] = ELSEWHERE
        board.places[len(taken) :] = ELSEWHERE
    energy = fill(costs, board, np.flatnonzero(board.poses == OPEN), rng)
    return energy, inside(board, board.poses)


@kernel
def grow(
    costs: Costs,
    board: Board,
    hand: Hand,
    listed: int,
    loose: int,
    opened: int,
    temper: Temper,
    rng: UInt64s,
) -> None:
    """Place `loose` of the hand's first `listed` pieces, starting from its first `opened` cells."""
    hand.queue[0] = 0
    while loose:
        for index in range(opened):
            cell = hand.cells[index]
            _bid(costs, board, hand, cell, _list_candidates(costs, board, hand, cell), temper, rng)
            _push(hand.queue, hand.bids[cell])
        opened = 0
        bid = _pop(hand.queue)
        cell = bid & (1 << _CELL_BITS) - 1
        if board.poses[cell] != OPEN or bid != hand.bids[cell] or _is_alone(board, cell):
            continue
        if hand.wanted[cell] == _NO_POSE:
            listed, options = _list_leftovers(costs, board, hand, listed)
            _bid(costs, board, hand, cell, options, temper, rng)
        if place_of(board, hand.wanted[cell]) != NOWHERE:  # Another cell took it: bid again.
            hand.cells[0], opened = cell, 1
            continue
        put(board, cell, hand.wanted[cell])
        loose -= 1
        for direction in range(4):
            hand.cells[opened] = beside(board, cell, direction)
            opened += board.poses[hand.cells[opened]] == OPEN


@inner
def _is_alone(board: Board, cell: int) -> bool:
    alone = True
    for direction in range(4):
        alone &= edge_met(board, cell, direction) < 0
    return alone


@inner
def _list_candidates(costs: Costs, board: Board, hand: Hand, cell: int) -> int:
    """List as options the loose candidates of the edges round a cell, and count them."""
    count = 0
    for direction in range(4):
        edge = edge_met(board, cell, direction)
        if not 0 <= edge < len(costs.candidates):
            continue
        enough = count + _OPTIONS_FOR_EACH_SIDE
        for rank in range(costs.candidates.shape[1]):
            partner = int(costs.candidates[edge, rank])
            hand.options[count] = facing(partner, direction)
            count += count < enough and place_of(board, partner) == NOWHERE
    return count


@inner
def _list_leftovers(costs: Costs, board: Board, hand: Hand, listed: int) -> tuple[int, int]:
    """List as options the poses of some loose pieces, dropping placed ones from the hand."""
    index = count = 0
    while index < listed and count < _MOST_LEFTOVERS:
        piece = hand.pieces[index]
        if board.places[piece] != NOWHERE:
            listed -= 1
            hand.pieces[index] = hand.pieces[listed]
            continue
        for pose in range(0, 4 * board.faces, 4 // costs.turns):
            hand.options[count] = first_pose(piece, board.faces) + pose
            count += 1
        index += 1
    return listed, count


@inner
def _bid(
    costs: Costs, board: Board, hand: Hand, cell: int, options: int, temper: Temper, rng: UInt64s
) -> None:
    """Choose among the listed options. A cell that has none bids last of all."""
    wanted, best, second = _NO_POSE, _BEYOND_ANY_COST, _BEYOND_ANY_COST
    for index in range(options):
        pose = hand.options[index]
        if pose == wanted:
            continue
        cost = random_below(rng, temper.noise)
        for direction in range(4):
            met, edge = edge_met(board, cell, direction), facing(pose, direction)
            if met >= 0:
                cost += seam_cost(costs, edge, met) - int(
                    temper.faith * _probability(costs, met, edge)
                )
            elif meets_wall(board, cell, direction):
                cost += frame_cost(costs, edge)
        if cost < best:
            wanted, best, second = pose, cost, best
        elif cost < second:
            second = cost
    urgency = min(second - best, UNIT) - best // 3
    hand.wanted[cell], hand.bids[cell] = wanted, urgency << _CELL_BITS | cell


@inner
def _probability(costs: Costs, edge: int, other: int) -> float:
    probability = 0.0
    if edge < len(costs.candidates):
        for rank in range(min(_PROBABILITIES_HEEDED, costs.candidates.shape[1])):
            probability += costs.probabilities[edge, rank] * (costs.candidates[edge, rank] == other)
    return probability


@inner
def _push(queue: Int64s, bid: int) -> None:
    queue[0] += 1
    at = queue[0]
    while at > 1 and queue[at >> 1] < bid:
        queue[at] = queue[at >> 1]
        at >>= 1
    queue[at] = bid


@inner
def _pop(queue: Int64s) -> int:
    top, last = int(queue[1]), queue[queue[0]]
    queue[0] -= 1
    at = 1
    while 2 * at <= queue[0]:
        child = 2 * at + (2 * at < queue[0] and queue[2 * at + 1] > queue[2 * at])
        if queue[child] <= last:
            break
        queue[at] = queue[child]
        at = child
    queue[at] = last
    return top

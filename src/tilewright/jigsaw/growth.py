"""Greedy growth: fill open cells from a hand of loose pieces, the surest cell first.

Every open cell beside a piece makes a *bid*: the pose that suits it best, with an urgency that
rises as that pose is cheap and as it leads the runner-up.
"""

from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int64s, UInt64s
from tilewright.core.kernels import inner, kernel
from tilewright.core.rng import random_below
from tilewright.jigsaw.board import (
    NOWHERE,
    OPEN,
    Board,
    beside,
    cost_towards,
    facing,
    pose_facing,
    put,
)
from tilewright.jigsaw.costs import Costs

_NO_POSE = -1
_CELL_BITS = 24
_LAST = -(1 << 36)
_DEAR = 1 << 34
_MOST_POSES_TRIED = 96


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


def new_hand(board: Board) -> Hand:
    count, cells = len(board.places), len(board.poses)
    sizes = count, count + 4, 5 * count + 8, cells, cells, 4 * _MOST_POSES_TRIED
    return Hand(*(np.zeros(size, np.int64) for size in sizes))


def fill(costs: Costs, board: Board, cells: Int64s, noise: int, rng: UInt64s) -> None:
    """Place every piece that is not on the board yet, starting from some open cells."""
    hand, loose = new_hand(board), np.flatnonzero(board.places == NOWHERE)
    hand.pieces[: len(loose)], hand.cells[: len(cells)] = loose, cells
    grow(costs, board, hand, len(loose), len(cells), noise, rng)


@kernel
def grow(
    costs: Costs, board: Board, hand: Hand, loose: int, opened: int, noise: int, rng: UInt64s
) -> None:
    """Place the first `loose` pieces of the hand. Up to `noise` is added to each cost compared."""
    hand.queue[0] = 0
    listed = loose
    while loose:
        for cell in hand.cells[:opened]:
            _push(hand.queue, _bid(costs, board, hand, cell, _candidates(costs, board, hand, cell), noise, rng))
        opened = 0
        bid = _pop(hand.queue)
        cell = bid & (1 << _CELL_BITS) - 1
        if board.poses[cell] != OPEN or bid != hand.bids[cell]:
            continue
        if hand.wanted[cell] == _NO_POSE:
            listed, options = _leftovers(costs, board, hand, listed)
            _bid(costs, board, hand, cell, options, noise, rng)
        if board.places[hand.wanted[cell] >> 2] != NOWHERE:
            hand.cells[0], opened = cell, 1
            continue
        put(board, cell, hand.wanted[cell])
        loose -= 1
        for direction in range(4):
            if board.poses[beside(board, cell, direction)] == OPEN:
                hand.cells[opened] = beside(board, cell, direction)
                opened += 1


@inner
def _candidates(costs: Costs, board: Board, hand: Hand, cell: int) -> int:
    """List as options the loose candidates of the edges round a cell, and count them."""
    count = 0
    for direction in range(4):
        neighbour = board.poses[beside(board, cell, direction)]
        edge = facing(neighbour, direction ^ 2)
        if 0 <= edge < len(costs.candidates):
            enough = count + 6
            for partner in costs.candidates[edge]:
                if board.places[partner >> 2] == NOWHERE:
                    hand.options[count] = pose_facing(partner, direction)
                    count += 1
                    if count == enough:
                        break
    return count


@inner
def _leftovers(costs: Costs, board: Board, hand: Hand, listed: int) -> tuple[int, int]:
    """List as options the poses of some loose pieces, dropping placed ones from the hand."""
    index = count = 0
    while index < listed and count < _MOST_POSES_TRIED:
        piece = hand.pieces[index]
        if board.places[piece] != NOWHERE:
            listed -= 1
            hand.pieces[index] = hand.pieces[listed]
            continue
        for turn in range(0, 4, 4 // costs.turns):
            hand.options[count] = 4 * piece + turn
            count += 1
        index += 1
    return listed, count


@inner
def _bid(
    costs: Costs, board: Board, hand: Hand, cell: int, options: int, noise: int, rng: UInt64s
) -> int:
    wanted, best, second = _NO_POSE, _DEAR, _DEAR
    for pose in hand.options[:options]:
        if pose == wanted:
            continue
        cost = random_below(rng, noise)
        for direction in range(4):
            cost += cost_towards(costs, board, cell, pose, direction)
        if cost < best:
            wanted, best, second = pose, cost, best
        elif cost < second:
            second = cost
    urgency = min(second - best, int(costs.tune[3] * 4096)) - int(best * costs.tune[4]) if options else _LAST
    alone = True
    for direction in range(4):
        alone &= board.poses[beside(board, cell, direction)] < 0
    hand.wanted[cell], hand.bids[cell] = wanted, (urgency - alone) << _CELL_BITS | cell
    return hand.bids[cell]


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
    top, last = queue[1], queue[queue[0]]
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

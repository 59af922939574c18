"""Greedy assembly: a first layout, and the frame where that is not known.

A *patch* grows from one piece with no frame to hold it. The frame is then laid where it encloses
the best of the patch, and the pieces left outside are grown into the cells left open.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int64s, UInt64s
from tilewright.core.control import Run
from tilewright.core.kernels import kernel
from tilewright.core.rng import stream
from tilewright.jigsaw.board import (
    DOWN,
    NOWHERE,
    OPEN,
    RIGHT,
    Board,
    Frame,
    beside,
    endless_board,
    framed_board,
    inside,
    measure,
)
from tilewright.jigsaw.costs import UNIT, Costs
from tilewright.jigsaw.growth import fill

TUNE = dict(noise=.05, bonus=.1, starts=4)


class Patch(NamedTuple):
    """A table of poses, and the running sums over it of how good its seams are."""

    poses: Int64s
    across: Int64s
    down: Int64s


def assemble(costs: Costs, pinned: Int64s, purpose: tuple[int, ...], run: Run) -> Int64s:
    """The cheapest of several greedy layouts that keep the pinned poses."""

    def attempt(number: int) -> tuple[float, Int64s]:
        if number and run.should_stop():
            return math.inf, pinned
        run.report("assembling", number / TUNE["starts"])
        rng = stream(run.seed, *purpose, number)
        if number % 2 == 0 and np.any(pinned != OPEN):
            return completed(costs, pinned, rng)
        poses = cropped(grow_patch(costs, rng), pinned.shape, costs.turns)
        return completed(costs, _with_pins(poses, pinned, costs.turns), rng)

    return min(run.map(attempt, range(TUNE["starts"])), key=lambda outcome: outcome[0])[1]


def scatter(pinned: Int64s, turns: int, rng: UInt64s) -> Int64s:
    """A random layout that keeps the pinned poses."""
    generator = np.random.default_rng(rng)
    loose = generator.permutation(np.setdiff1d(np.arange(pinned.size), pinned >> 2))
    poses = pinned.copy()
    poses[pinned == OPEN] = 4 * loose + generator.integers(turns, size=len(loose)) * (4 // turns)
    return poses


def _with_pins(poses: Int64s, pinned: Int64s, turns: int) -> Int64s:
    """The poses, turned as a whole to agree best with the pins, and then overruled by them."""
    held = pinned != OPEN
    if not held.any():
        return poses
    ways = [turn_table(poses, quarters) for quarters in range(0, 4, 4 // turns)]
    ways = [way for way in ways if way.shape == pinned.shape]
    poses = max(ways, key=lambda way: np.count_nonzero(way[held] == pinned[held]))
    return np.where(held | np.isin(poses >> 2, pinned >> 2), pinned, poses)


def grow_patch(costs: Costs, rng: UInt64s) -> Patch:
    count = len(costs.candidates) // 4
    board = endless_board(count)
    clearest = np.argsort(costs.candidate_costs[:, 0].reshape(-1, 4).max(axis=1), kind="stable")
    first = clearest[int(rng[0]) % (count // 2 + 1)]
    board.poses[0], board.places[first] = 4 * first, 0
    fill(costs, board, board.steps % len(board.poses), int(UNIT * TUNE["noise"]), rng)
    measure(costs, board)
    spots = np.zeros((count, 2), np.int64)
    _survey(board, np.zeros(count, np.int64), np.zeros(count, np.bool_), spots)
    row, col = (spots - spots.min(axis=0)).T
    poses = np.full((row.max() + 1, col.max() + 1), OPEN, np.int64)
    poses[row, col] = board.poses[board.places]
    sums = []
    for direction in (RIGHT, DOWN):
        joined = board.poses[(board.places + board.steps[direction]) % len(board.poses)] >= 0
        worth = np.zeros((len(poses) + 1, poses.shape[1] + 1), np.int64)
        worth[row + 1, col + 1] = joined * np.maximum(int(UNIT * TUNE["bonus"]) - board.seams[board.places, direction], 1)
        sums.append(worth.cumsum(axis=0).cumsum(axis=1))
    return Patch(poses, *sums)


def best_window(patch: Patch, frame: Frame, turns: int) -> tuple[int, int, int, Frame]:
    """The greatest worth of seams that a frame can enclose; its top, left and shape there.

    Where pieces may lie sideways, so may the frame.
    """
    return max(_best_window(patch, shape) for shape in ({frame, frame[::-1]} if turns == 4 else {frame}))


def _best_window(patch: Patch, shape: Frame) -> tuple[int, int, int, Frame]:
    rows, cols = map(min, shape, patch.poses.shape)
    tops, lefts = len(patch.poses) - rows + 1, patch.poses.shape[1] - cols + 1

    def enclosed(sums: Int64s, high: int, wide: int) -> Int64s:
        band = sums[high : high + tops] - sums[:tops]
        return band[:, wide : wide + lefts] - band[:, :lefts]

    worth = enclosed(patch.across, rows, cols - 1) + enclosed(patch.down, rows - 1, cols)
    top, left = divmod(int(worth.argmax()), lefts)
    return int(worth[top, left]), top, left, shape


def cropped(patch: Patch, frame: Frame, turns: int) -> Int64s:
    """The best of a patch in a frame, with OPEN where it does not reach."""
    _, top, left, (rows, cols) = best_window(patch, frame, turns)
    window = patch.poses[top : top + rows, left : left + cols]
    poses = np.full((rows, cols), OPEN, np.int64)
    poses[: len(window), : window.shape[1]] = window
    return poses if (rows, cols) == frame else turn_table(poses, 1)


def turn_table(poses: Int64s, quarters: int) -> Int64s:
    """A table of poses turned clockwise as a whole."""
    poses = np.rot90(poses, -quarters)
    return np.where(poses < 0, poses, poses & ~3 | (poses + quarters) & 3)


def completed(costs: Costs, poses: Int64s, rng: UInt64s) -> tuple[int, Int64s]:
    """The energy and the poses once all open cells are filled."""
    board = framed_board(poses)
    taken = board.poses >= 0
    near = sum(np.roll(taken, step) for step in board.steps)
    fill(costs, board, np.flatnonzero((board.poses == OPEN) & (near > 0)), int(UNIT * TUNE["noise"]), rng)
    return measure(costs, board), inside(board, board.poses)


@kernel
def _survey(board: Board, order: Int64s, seen, spots: Int64s) -> None:
    """Walk an endless board from cell 0, giving each piece a row and a column."""
    order[0] = board.poses[0] >> 2
    seen[order[0]] = True
    reached = 1
    for piece in order:
        for direction, (down, right) in enumerate(((-1, 0), (0, 1), (1, 0), (0, -1))):
            other = board.poses[beside(board, board.places[piece], direction)] >> 2
            if other >= 0 and not seen[other]:
                seen[other], order[reached] = True, other
                spots[other, 0], spots[other, 1] = spots[piece, 0] + down, spots[piece, 1] + right
                reached += 1

"""A *patch*: all the pieces, grown from one of them with no frame to hold them.

One stray piece would push a frame that moved with the growth off the picture. So the frame is
laid afterwards, as the *window* that encloses the most of the patch's good seams.
"""

from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Bools, Int64s, UInt64s
from tilewright.core.jit.kernels import kernel
from tilewright.jigsaw.costs.table import UNIT, Costs
from tilewright.jigsaw.poses import DOWN, LEFT, RIGHT, UP, first_poses, piece_of, table_moved
from tilewright.jigsaw.search.growth import fill
from tilewright.jigsaw.search.placement import (
    ELSEWHERE,
    NOWHERE,
    OPEN,
    Board,
    Frame,
    beside,
    endless_board,
    piece_count,
)

_WORTHLESS_COST = UNIT // 10


class Patch(NamedTuple):
    """A table of poses, and running sums over it of the worth of its seams."""

    poses: Int64s
    across: Int64s
    down: Int64s


class Window(NamedTuple):
    worth: int
    top: int
    left: int
    shape: Frame


def grow_patch(costs: Costs, rng: UInt64s, taken: Bools | None = None) -> Patch:
    """Of all the pieces, or of those that are not `taken`."""
    count = piece_count(costs)
    free = np.arange(count) if taken is None else np.flatnonzero(~taken)
    board, first = endless_board(count, costs.faces), int(free[int(rng[0]) % len(free)])
    board.places[:] = ELSEWHERE
    board.places[free] = NOWHERE
    board.poses[0], board.places[first] = first_poses(first, costs.faces), 0
    fill(costs, board, board.steps % len(board.poses), rng)
    spots = np.zeros((2, count), np.int64)
    _survey(board, np.full(len(free), first), np.arange(count) == first, *spots)
    cells, spots = board.places[free], spots[:, free]
    row, col = spots - spots.min(axis=1, keepdims=True)
    poses = np.full((row.max() + 1, col.max() + 1), OPEN, np.int64)
    poses[row, col] = board.poses[cells]

    def running_worth(direction: int) -> Int64s:
        joined = board.poses[(cells + board.steps[direction]) % len(board.poses)] >= 0
        worth = np.maximum(_WORTHLESS_COST - board.seams[cells, direction], 1)
        table = np.zeros(np.add(poses.shape, 1), np.int64)
        table[row + 1, col + 1] = joined * worth
        return table.cumsum(axis=0).cumsum(axis=1)

    return Patch(poses, running_worth(RIGHT), running_worth(DOWN))


def best_window(patch: Patch, frame: Frame, turns: int) -> Window:
    """Where a frame encloses the most. If pieces may lie sideways, so may the frame."""
    return max(_best_place(patch, shape) for shape in {frame, frame[::-1] if turns == 4 else frame})


def cropped(patch: Patch, frame: Frame, turns: int) -> Int64s:
    """The best of a patch in a frame, with OPEN where it does not reach."""
    _, top, left, (rows, cols) = best_window(patch, frame, turns)
    window = patch.poses[top : top + rows, left : left + cols]
    poses = np.full((rows, cols), OPEN, np.int64)
    poses[: len(window), : window.shape[1]] = window
    return poses if (rows, cols) == frame else table_moved(poses, 1)


def _best_place(patch: Patch, shape: Frame) -> Window:
    rows, cols = map(min, shape, patch.poses.shape)
    tops, lefts = len(patch.poses) - rows + 1, patch.poses.shape[1] - cols + 1

    def enclosed(sums: Int64s, high: int, wide: int) -> Int64s:
        band = sums[high : high + tops] - sums[:tops]
        return band[:, wide : wide + lefts] - band[:, :lefts]

    worth = enclosed(patch.across, rows, cols - 1) + enclosed(patch.down, rows - 1, cols)
    top, left = divmod(int(worth.argmax()), lefts)
    if not worth[top, left]:  # No seam fits in it, but growth needs a piece to start from.
        top, left = np.minimum(np.argwhere(patch.poses >= 0)[0], (tops - 1, lefts - 1))
    return Window(int(worth[top, left]), top, left, shape)


@kernel
def _survey(board: Board, order: Int64s, seen: Bools, rows: Int64s, cols: Int64s) -> None:
    """Walk an endless board from the first piece in `order`, giving each a row and a column."""
    reached = 1
    for piece in order:
        for direction in range(4):
            other = piece_of(
                board.poses[beside(board, board.places[piece], direction)], board.faces
            )
            if other >= 0 and not seen[other]:
                seen[other], order[reached] = True, other
                rows[other] = rows[piece] + (direction == DOWN) - (direction == UP)
                cols[other] = cols[piece] + (direction == RIGHT) - (direction == LEFT)
                reached += 1

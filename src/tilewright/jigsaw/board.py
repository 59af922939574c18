"""Pieces laid in cells, in the form that the kernels work on.

A *pose* is `4 * piece + turn`, with the turn in clockwise quarters. *Directions* count clockwise
from up, like a piece's sides. A *frame* is a picture's rows and columns. The *energy* of a board
is the sum of its seams' costs.
"""

from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Bools, Int32s, Int64s
from tilewright.core.kernels import inner, kernel
from tilewright.jigsaw.costs import Costs, seam_cost

OPEN, WALL = -1, -2
NOWHERE = -1
UP, RIGHT, DOWN, LEFT = range(4)

Frame = tuple[int, int]


class Board(NamedTuple):
    """`poses` holds a pose, OPEN or WALL for each cell, and `places` each piece's cell. `steps`
    leads to the next cell in each direction. `fixed` marks walls and pinned pieces. `seams` holds
    the cost in each direction from each cell, as of the last `measure`."""

    poses: Int64s
    places: Int64s
    steps: Int64s
    fixed: Bools
    seams: Int32s


def framed_board(poses: Int64s, pinned: Bools | None = None) -> Board:
    """A board with walls around a table of poses, some of which may be OPEN."""
    rows, cols = poses.shape
    board = _board((rows + 2) * (cols + 2), cols + 2, poses.size, WALL)
    inside(board, board.poses)[:] = poses
    board.fixed[:] = board.poses == WALL
    if pinned is not None:
        inside(board, board.fixed)[:] = pinned
    taken = np.flatnonzero(board.poses >= 0)
    board.places[board.poses[taken] >> 2] = taken
    return board


def endless_board(count: int) -> Board:
    """An open board without walls, for pieces whose frame is not settled.

    Its cells wrap round, with rows a golden section apart. That keeps any rectangle of `count`
    cells clear of itself, be it a square or one long strip.
    """
    size = 1 << (16 * count).bit_length()
    return _board(size, round(size * 0.6180339887) | 1, count, OPEN)


def inside(board: Board, cells: np.ndarray) -> np.ndarray:
    """A view, as rows and columns, of an array over a framed board's cells."""
    cols = int(board.steps[DOWN]) - 2
    rows = len(board.places) // cols
    return cells[: (rows + 2) * (cols + 2)].reshape(rows + 2, cols + 2, *cells.shape[1:])[1:-1, 1:-1]


def _board(cells: int, stride: int, count: int, filling: int) -> Board:
    size = 1 << (cells - 1).bit_length()
    return Board(
        np.full(size, filling, np.int64),
        np.full(count, NOWHERE, np.int64),
        np.array([-stride, 1, stride, -1], np.int64),
        np.zeros(size, np.bool_),
        np.zeros((size, 4), np.int32),
    )


@inner
def beside(board: Board, cell: int, direction: int) -> int:
    return (cell + board.steps[direction]) & (len(board.poses) - 1)


@inner
def facing(pose: int, direction: int) -> int:
    """The edge that a pose shows in a direction."""
    return pose & ~3 | (direction - pose) & 3


@inner
def pose_facing(edge: int, direction: int) -> int:
    """The pose that shows an edge in a direction."""
    return edge & ~3 | (direction - edge) & 3


@inner
def turned(pose: int, quarters: int) -> int:
    return pose & ~3 | (pose + quarters) & 3


@inner
def put(board: Board, cell: int, pose: int) -> None:
    board.poses[cell] = pose
    board.places[pose >> 2] = cell


@inner
def cost_towards(costs: Costs, board: Board, cell: int, pose: int, direction: int) -> int:
    """The cost of the seam that a pose in a cell has in a direction; 0 if nothing lies there."""
    neighbour = board.poses[beside(board, cell, direction)]
    if neighbour < 0:
        return 0
    return seam_cost(costs, facing(pose, direction), facing(neighbour, direction ^ 2))


@kernel
def measure(costs: Costs, board: Board) -> int:
    """Bring the seams of a full board up to date, and return its energy."""
    total = 0
    for cell in board.places:
        for direction in range(4):
            cost = cost_towards(costs, board, cell, board.poses[cell], direction)
            board.seams[cell, direction] = cost
            total += cost
    return total // 2

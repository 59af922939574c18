"""Pieces laid in cells, in the form that the kernels work on.

A *frame* is a picture's rows and columns. Where it has more cells than there are pieces, *holes*
are numbered on from the last piece. Where it has fewer, the spare pieces lie NOWHERE, and can be
brought in; those that another picture has taken lie ELSEWHERE. The *energy* of a board is the sum
of what its seams cost, and its edges on the frame.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.core.arrays import Bools, Float64s, Int32s, Int64s
from tilewright.core.jit.kernels import inner, kernel
from tilewright.jigsaw.costs.table import Costs, frame_cost, seam_cost
from tilewright.jigsaw.poses import (
    DOWN,
    RIGHT,
    edges_facing,
    facing,
    meeting_edges,
    mirror_edge,
    piece_of,
    pieces_of,
)

OPEN, WALL = -1, -2
NOWHERE, ELSEWHERE = -1, -2

_LARGE = 3_500
_GOLDEN_SECTION = 0.6180339887

Frame = tuple[int, int]


class Board(NamedTuple):
    """`poses` holds a pose, OPEN or WALL for each cell, and `places` each piece's cell. `steps`
    leads to the next cell in each direction. `fixed` marks walls and pinned pieces. `seams` holds
    the cost in each direction from each cell, once the board has been measured."""

    poses: Int64s
    places: Int64s
    steps: Int64s
    fixed: Bools
    seams: Int32s
    faces: int
    rows: int


def piece_count(costs: Costs) -> int:
    return pieces_of(len(costs.candidates), costs.faces)


def framed_board(costs: Costs, poses: Int64s, pinned: Bools | bool = False) -> Board:
    """A board with walls around a table of poses, some of which may be OPEN."""
    rows, cols = poses.shape
    size = 1 << ((rows + 2) * (cols + 2)).bit_length()
    count = max(poses.size, piece_count(costs))
    board = _board(size, cols + 2, count, WALL, costs.faces)._replace(rows=rows)
    inside(board, board.poses)[:] = poses
    inside(board, board.fixed)[:] = pinned
    taken = np.flatnonzero(board.poses >= 0)
    board.places[pieces_of(board.poses[taken], costs.faces)] = taken
    return board


def endless_board(count: int, faces: int) -> Board:
    """An open board without walls, for pieces whose frame is not settled.

    Its cells wrap round, with rows a golden section apart. That keeps a rectangle of `count`
    cells clear of itself, be it a square or one long strip.
    """
    size = 1 << (16 * count).bit_length()
    return _board(size, _golden_stride(size), count, OPEN, faces)


def inside(board: Board, cells: NDArray[Any]) -> NDArray[Any]:
    """A view, as rows and columns, of an array over a framed board's cells."""
    rows, stride = board.rows, int(board.steps[DOWN])
    return cells[stride : (rows + 1) * stride].reshape(rows, stride, *cells.shape[1:])[:, 1:-1]


def impatience(cells: int) -> float:
    """More than 1 for a large jigsaw, where a round of work must gain more to earn another."""
    return max(1, cells / _LARGE) ** 2


def energy_of(costs: Costs, poses: Int64s) -> int:
    return measure(costs, framed_board(costs, poses))


def seam_costs(costs: Costs, poses: Int64s) -> tuple[Int32s, Int32s]:
    """The cost of the seam right of each cell of a table, and of the one below each cell."""
    board = framed_board(costs, poses)
    measure(costs, board)
    seams = inside(board, board.seams)
    return seams[:, :-1, RIGHT], seams[:-1, :, DOWN]


def frame_costs(costs: Costs, poses: Int64s, direction: int) -> Int32s:
    """Return what it would cost each cell of a table to have the frame on one side."""
    edges = edges_facing(poses, direction)
    return np.where(edges < 0, 0, np.append(costs.frame, 0).take(edges, mode="clip"))


def seam_probabilities(costs: Costs, poses: Int64s) -> tuple[Float64s, Float64s]:
    """Return the probability that two edges match, for the seams across and the seams down."""
    probabilities = np.append((costs.probabilities * candidates_met(costs, poses)).sum(axis=1), 0.0)
    ends = (np.clip(meeting_edges(poses, way), -1, len(probabilities) - 1) for way in (RIGHT, DOWN))
    across, down = (probabilities[edges].mean(axis=0) for edges in ends)
    return across, down


def segments(across: Bools, down: Bools) -> Int64s:
    """For each cell of a table, a number that it shares with all that these seams join it to."""
    from scipy import ndimage

    cells_and_seams = np.zeros((2 * len(across) - 1, 2 * down.shape[1] - 1), bool)
    cells_and_seams[::2, ::2] = True
    cells_and_seams[::2, 1::2], cells_and_seams[1::2, ::2] = across, down
    numbers: Int64s = ndimage.label(cells_and_seams)[0][::2, ::2]
    return numbers


def candidates_met(costs: Costs, poses: Int64s) -> Bools:
    """Which of each edge's candidates it meets in a table of poses, or in its mirror image."""
    partners = np.full(len(costs.candidates), NOWHERE)
    for way in (RIGHT, DOWN):
        ends = np.array(meeting_edges(poses, way))
        ends = ends[:, np.all((ends >= 0) & (ends < len(partners)), axis=0)]
        partners[ends] = ends[::-1]
        if costs.faces == 2:
            partners[mirror_edge(ends)] = mirror_edge(ends[::-1])
    met: Bools = costs.candidates == partners[:, np.newaxis]
    return met


@cache
def _golden_stride(size: int) -> int:
    """An odd stride whose continued fraction with the size has small terms, as the section's do."""

    def largest_term(stride: int) -> int:
        whole, largest = size, 0
        while stride:
            largest, whole, stride = max(largest, whole // stride), stride, whole % stride
        return largest

    section = round(size * _GOLDEN_SECTION) | 1
    return min(range(section, section + 128, 2), key=largest_term)


def _board(size: int, stride: int, count: int, filling: int, faces: int) -> Board:
    return Board(
        np.full(size, filling, np.int64),
        np.full(count, NOWHERE, np.int64),
        np.array([-stride, 1, stride, -1], np.int64),
        np.full(size, filling == WALL),
        np.zeros((size, 4), np.int32),
        faces,
        0,
    )


@inner
def beside(board: Board, cell: int, direction: int) -> int:
    return int((cell + board.steps[direction]) & (len(board.poses) - 1))


@inner
def place_of(board: Board, pose: int) -> int:
    """The cell of the piece that a pose, or an edge, belongs to."""
    return int(board.places[piece_of(pose, board.faces)])


@inner
def edge_met(board: Board, cell: int, direction: int) -> int:
    """The edge that a cell has before it in a direction; negative if no piece lies there."""
    return facing(int(board.poses[beside(board, cell, direction)]), direction ^ 2)


@inner
def put(board: Board, cell: int, pose: int) -> None:
    board.poses[cell] = pose
    board.places[piece_of(pose, board.faces)] = cell


@inner
def lift(board: Board, pose: int) -> None:
    board.places[piece_of(pose, board.faces)] = NOWHERE


@inner
def cost_towards(costs: Costs, board: Board, cell: int, direction: int) -> int:
    """The cost of a cell's seam, or of the frame, in a direction; 0 if that cell is open."""
    edge, met = facing(board.poses[cell], direction), edge_met(board, cell, direction)
    if met >= 0:
        return seam_cost(costs, edge, met)
    return frame_cost(costs, edge) if meets_wall(board, cell, direction) else 0


@inner
def meets_wall(board: Board, cell: int, direction: int) -> bool:
    return bool(board.poses[beside(board, cell, direction)] == WALL)


@kernel
def measure(costs: Costs, board: Board) -> int:
    """Bring the seams up to date, and return the energy."""
    total = 0
    for cell in board.places:
        for direction in range(4 if cell >= 0 else 0):
            board.seams[cell, direction] = cost_towards(costs, board, cell, direction)
            total += board.seams[cell, direction] * (1 + meets_wall(board, cell, direction))
    return total // 2  # A seam was counted from both sides.

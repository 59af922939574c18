"""Learned weights for each 2x2 *square* of cells, by the way that its four tiles lie from home.

They see what no pair of tiles shows: an eddy, a trap in a corner, a hole in a solved region. One
plane is for the tiles that are on a square, and one for those that belong on it. Squares overlap
the frame, so that they also know the edges.

A tile's *heading* is its offset, coarsely, in four bits. A square's index is its four headings in
reading order. Turning the board changes no weight, so a move is judged as if the blank went right.
"""

import functools
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int16s, Int32s, Int64s, UInt8s
from tilewright.core.jit.kernels import inner
from tilewright.sliding.fast.geometry import Geometry, offset_of
from tilewright.sliding.position import NO_CELL, places, signed

ON, BELONGING = range(2)
# At home; one cell away; farther in the same line; and anywhere else, by the quadrant.
OFFSETS = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (-2, 0), (2, 0), (0, -2), (0, 2)]
OFFSETS += [(-1, -1), (-1, 1), (1, -1), (1, 1)]
GAP, UNUSED, FRAME = range(13, 16)
SHAPE = (16, 16, 16, 16)

# For each side of the blank, the ways that become down and right when that side is on the right.
_AXES = np.array([[(0, 1), (-1, 0)], [(0, 1), (1, 0)], [(1, 0), (0, -1)], [(1, 0), (0, 1)]])


class Windows(NamedTuple):
    """A board as it is seen when turned for a move."""

    headings: UInt8s  # [side, offset], with the offset 0 in the middle
    cells: Int16s  # [cell, side, row, column]: the 3x4 that has this cell at [1, 1], or NO_CELL


NO_WINDOWS = Windows(np.zeros((0, 0), np.uint8), np.zeros((0, 0, 0, 0), np.int16))


@functools.cache
def windows_of(rows: int, cols: int, stride: int) -> Windows:
    offsets = np.indices((stride, stride)).reshape(2, -1) - stride // 2
    headings = [[_heading(*offset) for offset in (axes @ offsets).T.tolist()] for axes in _AXES]
    ways = np.einsum("sav,arc->vsrc", _AXES, np.indices((3, 4)) - 1)
    row, col = places(rows, cols)[..., None, None, None] + ways[:, None]
    is_inside = (row >= 0) & (row < rows) & (col >= 0) & (col < cols)
    cells = np.where(is_inside, row * cols + col, NO_CELL)
    return Windows(np.array(headings, np.uint8), cells.astype(np.int16, order="C"))


def _heading(down: int, right: int) -> int:
    most = 1 if down and right else 2
    return OFFSETS.index((max(-most, min(down, most)), max(-most, min(right, most))))


def headings_after(change: list[list[int]]) -> Int64s:
    """For each heading, what it becomes when a matrix turns or flips its offset."""
    changed = np.array(OFFSETS) @ change
    return np.array([*(_heading(*offset) for offset in changed.tolist()), GAP, UNUSED, FRAME])


@functools.cache
def symmetry_classes() -> Int32s:
    """A number for each square, shared by those that turning or flipping the board exchanges."""
    first = own = np.arange(np.prod(SHAPE), dtype=np.int32).reshape(SHAPE)
    for change, corners in (
        ([[-1, 0], [0, 1]], (2, 3, 0, 1)),
        ([[1, 0], [0, -1]], (1, 0, 3, 2)),
        ([[0, 1], [1, 0]], (0, 2, 1, 3)),
    ):
        first = np.minimum(first, first[np.ix_(*[headings_after(change)] * 4)].transpose(corners))
    numbers: Int32s = np.cumsum(first == own, dtype=np.int32) - 1
    return numbers[first.ravel()]


@inner
def squares_change(
    planes: Int16s, windows: Windows, geometry: Geometry, board: Int16s, blank: int, side: int
) -> int:
    """The change in both planes' sums when the tile on this side of the blank slides."""
    headings, cells = windows.headings[side], windows.cells[np.uint16(blank), side]
    tile = np.uint16(board[np.uint16(cells[1, 2])])
    offset = _offset_index(headings, geometry, board, tile)
    old, new = headings[offset], headings[np.uint64(signed(offset) - geometry.steps[side])]

    top = middle = bottom = 0
    for col in range(4):
        top = top << 4 | _heading_on(headings, geometry, board, cells[0, col])
        bottom = bottom << 4 | _heading_on(headings, geometry, board, cells[2, col])
    for col in range(0, 4, 3):
        middle = middle << 12 | _heading_on(headings, geometry, board, cells[1, col])
    change = _sum_of_squares(planes[ON], top, middle | new << 8 | GAP << 4, bottom, 3)
    change -= _sum_of_squares(planes[ON], top, middle | GAP << 8 | old << 4, bottom, 3)
    if new == old:
        return change

    homes, top, middle, bottom = windows.cells[tile, side], 0, 0, 0
    for col in range(3):
        top = top << 4 | _heading_of(headings, geometry, board, homes[0, col])
        bottom = bottom << 4 | _heading_of(headings, geometry, board, homes[2, col])
    for col in range(0, 3, 2):
        middle = middle << 8 | _heading_of(headings, geometry, board, homes[1, col])
    change += _sum_of_squares(planes[BELONGING], top, middle | new << 4, bottom, 2)
    return change - _sum_of_squares(planes[BELONGING], top, middle | old << 4, bottom, 2)


@inner
def _sum_of_squares(plane: Int16s, top: int, middle: int, bottom: int, across: int) -> int:
    """The weights of the squares within three rows of headings."""
    total = 0
    for _ in range(across):
        total += plane[np.uint16(top << 8 | middle & 255)]
        total += plane[np.uint16(middle << 8 | bottom & 255)]
        top, middle, bottom = top >> 4, middle >> 4, bottom >> 4
    return total


@inner
def _heading_on(headings: UInt8s, geometry: Geometry, board: Int16s, cell: int) -> int:
    """Of the tile on a cell. FRAME has every bit set, so it needs no branch."""
    tile = np.uint16(board[np.uint16(max(cell, 0))])
    return signed(headings[_offset_index(headings, geometry, board, tile)]) | cell >> 15 & FRAME


@inner
def _heading_of(headings: UInt8s, geometry: Geometry, board: Int16s, home: int) -> int:
    tile = np.uint16(max(home, 0))
    heading = signed(headings[_offset_index(headings, geometry, board, tile)])
    return heading | GAP * (home == geometry.blank_home) | home >> 15 & FRAME


@inner
def _offset_index(
    headings: UInt8s, geometry: Geometry, board: Int16s, tile: np.uint16
) -> np.uint64:
    return np.uint64(len(headings) // 2 + offset_of(geometry, board, signed(tile)))

"""What both evaluations know of a shape and its goal, and the two features that they share.

The beam keeps a *board* as the tile on each cell, and then a number for each tile that says where
it is. A cell's *vector* is row * stride + column, so a step changes that number by a constant.
"""

from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int16s, Int64s, UInt8s, UInt16s
from tilewright.core.jit.kernels import inner
from tilewright.sliding.position import NO_CELL, Position, neighbours, places, signed


class Geometry(NamedTuple):
    shape: tuple[int, int]
    blank_home: int
    place: UInt8s  # [0, cell] is its row, and [1, cell] its column
    vectors: Int16s  # [cell]
    at_home: Int16s  # [tile]: its number when it is at home
    steps: Int64s  # [side]: the vector to the cell above, below, left and right
    sides: Int16s  # [cell, side]
    walls: UInt8s  # [cell]: a bit for each side that has no cell
    mates: UInt16s  # [tile, side]: its neighbours in the goal; the blank stands for the frame
    order: UInt16s  # The cells, line by line, from those farthest from the blank's home.
    turn: UInt16s  # [cell]: its index in that order


def geometry_of(position: Position, stride: int, home_factor: int = 0) -> Geometry:
    """A tile's number is its offset, plus the vector of its home times the factor."""
    shape, blank_home = (position.rows, position.cols), position.blank_home
    place, sides = places(*shape), neighbours(*shape)
    way_home = abs(place - place[:, [blank_home]].astype(int))
    order = np.lexsort([-way_home.sum(axis=0), way_home.argmax(axis=0), -way_home.max(axis=0)])
    vectors = place[0].astype(np.int16) * stride + place[1]
    return Geometry(
        shape,
        blank_home,
        place,
        vectors,
        at_home=vectors * home_factor,
        steps=np.array([-stride, stride, -1, 1]),
        sides=sides,
        walls=np.packbits(sides == NO_CELL, axis=1, bitorder="little").ravel(),
        mates=np.where(sides == NO_CELL, blank_home, sides).astype(np.uint16),
        order=order.astype(np.uint16),
        turn=np.argsort(order).astype(np.uint16),
    )


def board_of(position: Position, geometry: Geometry) -> Int16s:
    offsets = geometry.vectors[np.argsort(position.homes)] - geometry.vectors
    offsets[geometry.blank_home] = 0
    return np.concatenate([position.homes, geometry.at_home + offsets])


@inner
def offset_of(geometry: Geometry, board: Int16s, tile: int) -> int:
    """The vector from a tile's home to where it is; 0 for the blank."""
    number = signed(board[np.uint16(len(geometry.sides) + tile)])
    return number - signed(geometry.at_home[np.uint16(tile)])


@inner
def slide(geometry: Geometry, board: Int16s, blank: int, side: int) -> int:
    """Move the tile on this side of the blank, and return the blank's new cell."""
    cell = np.uint16(geometry.sides[np.uint16(blank), side])
    tile = board[np.uint16(blank)] = board[cell]
    board[cell] = geometry.blank_home
    board[np.uint16(len(geometry.sides) + tile)] -= geometry.steps[side]
    return signed(cell)


@inner
def conflict_change(geometry: Geometry, board: Int16s, blank: int, side: int, cell: int) -> int:
    """The change in *linear conflicts*, pairs of tiles on their home line in the wrong order."""
    axis, tile = side >> 1, np.uint16(board[cell])
    line_of, place_of, cols = geometry.place[axis], geometry.place[1 - axis], geometry.shape[1]
    line, home, place = signed(line_of[tile]), signed(place_of[tile]), signed(place_of[cell])
    joins = (line_of[blank] == line) - (line_of[cell] == line)
    if not joins:
        return 0
    first, stride = (line * cols, 1) if axis == 0 else (line, cols)
    count = 0
    for other_place in range(cols if axis == 0 else geometry.shape[0]):
        other = np.uint16(board[np.uint16(first + other_place * stride)])
        crossed = (other_place - place) * (place_of[other] - home) < 0
        count += crossed & (line_of[other] == line) & (other != geometry.blank_home)
    return int(joins * count)


@inner
def front_after(geometry: Geometry, board: Int16s, front: int, blank: int, cell: int) -> int:
    """The *front* is the first wrong cell in `order`, or the last one in the goal."""
    order = geometry.order
    if board[cell] == blank and geometry.turn[blank] == front:
        front += 1
        while front < len(order) - 1 and board[order[front]] == order[front]:
            front += 1
    return min(front, signed(geometry.turn[cell]))

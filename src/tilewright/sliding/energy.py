"""How the beam search judges a board.

A tile's *offset* is the way from its home to where it is. A board's *energy* adds up:

- a *pull* on each tile, which grows faster than the offset, so that far tiles go first;
- a *spring* between tiles that are neighbours in the goal, since tiles travel cheaply together;
- a *conflict* for each two tiles that are on their home line in the wrong order.

Left to the energy, the blank would tidy one corner and stay there. Two more terms move it on.
It rolls in a *bowl*, which on a large, mixed board bounces about like a billiard ball. And it is
drawn to the tile needed at the *front*, the first wrong cell in an order that ends at its home.
"""

import functools
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, Int16s, Int32s, UInt8s, UInt16s
from tilewright.core.kernels import inner
from tilewright.sliding.position import NO_CELL, Position, neighbours

# An offset is one 16-bit number, rows * _STRIDE + cols, so that offsets can be subtracted.
_STRIDE = 256
STEPS = np.array([-_STRIDE, _STRIDE, -1, 1])  # To the cell above, below, left and right.


class Weights(NamedTuple):
    square: float = 16
    straight: float = 36
    manhattan: float = 10
    misplaced: float = -30
    spring: float = 14
    conflict: float = 120
    front: float = 24
    fetch: float = 16
    away: float = 1
    guide: float = 2
    centre: float = 16
    speed: float = 0.3
    hot: float = 3
    patience: float = 3
    toll: float = 10
    lead: float = 0


class Field(NamedTuple):
    """All that the energy needs to know of a shape and its goal."""

    shape: tuple[int, int]
    blank_home: int
    place: UInt8s  # [0, cell] is its row, and [1, cell] its column
    sides: Int16s  # [cell, side]
    mates: UInt16s  # [tile, side]: its neighbours in the goal; the blank stands for the frame
    pull: Int32s  # [offset]
    spring: Int32s  # [difference of two offsets]
    order: UInt16s  # The cells, from those farthest from the blank's home.
    turn: UInt16s  # [cell]: its index in that order
    conflict: int
    front: int
    fetch: int
    lead: int


def field_of(position: Position, weights: Weights) -> Field:
    shape, blank_home = (position.rows, position.cols), position.blank_home
    place = np.indices(shape).reshape(2, -1)
    way_home = abs(place - place[:, [blank_home]])
    order = np.lexsort([-way_home.sum(axis=0), way_home.argmax(axis=0), -way_home.max(axis=0)])
    sides = neighbours(*shape)
    return Field(
        shape,
        blank_home,
        place.astype(np.uint8),
        sides,
        np.where(sides == NO_CELL, blank_home, sides).astype(np.uint16),
        *_potentials(weights),
        order.astype(np.uint16),
        np.argsort(order).astype(np.uint16),
        int(weights.conflict),
        int(weights.front),
        int(weights.fetch),
        int(weights.lead),
    )


def with_offsets(position: Position, field: Field) -> Int16s:
    """A board as the beam keeps it: the tile on each cell, then the offset of each tile."""
    code = field.place[0].astype(np.int16) * _STRIDE + field.place[1]
    offsets = code[np.argsort(position.homes)] - code
    offsets[field.blank_home] = 0
    return np.concatenate([position.homes, offsets])


def bowls(field: Field, weights: Weights, board: Int16s, depths: range) -> Float32s:
    """For each depth, the bowl's steepness, row and column."""
    size, last = len(field.order), np.array(field.shape) - 1
    spread = float(_squared_lengths()[board[size:]].mean())
    bowl = np.empty((len(depths), 3), np.float32)
    if spread < weights.hot:
        bowl[:] = -weights.away, *field.place[:, field.blank_home]
        return bowl
    speeds = weights.speed * np.array([0.618, 1]) * last / last.max()
    ball = abs(
        (np.outer(depths, speeds) + field.place[:, field.blank_home] + last) % (2 * last) - last
    )
    # On a mixed board the pull drives the blank outwards. A bowl in the middle cancels that.
    middle = weights.centre * spread / (last * (last + 2) / 6).sum()
    guide = weights.guide * (spread**0.5 + 2)
    bowl[:, 0] = guide + middle
    bowl[:, 1:] = (guide * ball + middle * last / 2) / (guide + middle)
    return bowl


@functools.cache
def _offset_sizes() -> tuple[Int32s, Int32s]:
    down, across = np.divmod(np.arange(2**16).astype(np.int16).astype(int) + _STRIDE // 2, _STRIDE)
    return abs(down), abs(across - _STRIDE // 2)


@functools.cache
def _squared_lengths() -> Int32s:
    down, across = _offset_sizes()
    return down**2 + across**2


@functools.lru_cache(8)
def _potentials(weights: Weights) -> tuple[Int32s, Int32s]:
    down, across = _offset_sizes()
    length = np.sqrt(_squared_lengths())
    pull = (
        weights.square * length**2 + weights.straight * length + weights.manhattan * (down + across)
    )
    pull = (pull + weights.misplaced) * (length > 0)
    return pull.astype(np.int32), (weights.spring * length).astype(np.int32)


@inner
def energy_change(field: Field, board: Int16s, blank: int, side: int, cell: int) -> int:
    """The change when the tile on `cell`, which is on that side of the blank, slides."""
    size, tile = np.uint16(len(field.order)), np.uint16(board[cell])
    before = board[size + tile]
    after = before - STEPS[side]
    change = field.pull[np.uint16(after)] - field.pull[np.uint16(before)]
    for other in range(4):
        mate = board[size + field.mates[tile, other]]
        change += field.spring[np.uint16(after - mate)] - field.spring[np.uint16(before - mate)]
    axis = side >> 1
    home_line = field.place[axis, tile]
    joins = (field.place[axis, blank] == home_line) - (field.place[axis, cell] == home_line)
    if joins:
        change += joins * field.conflict * _conflicts(field, board, axis, tile, cell)
    return int(change)


@inner
def _conflicts(field: Field, board: Int16s, axis: int, tile: int, cell: int) -> int:
    """The tiles at home in a tile's row (axis 0) or column that are on the wrong side of it."""
    line_of, place_of, cols = field.place[axis], field.place[1 - axis], field.shape[1]
    line, home, place = line_of[tile], np.int64(place_of[tile]), np.int64(place_of[cell])
    first, stride, length = (
        (line * cols, 1, cols) if axis == 0 else (line * 1, cols, field.shape[0])
    )
    count = 0
    for other_place in range(length):
        other = np.uint16(board[np.uint16(first + other_place * stride)])
        crossed = (other_place - place) * (place_of[other] - home) < 0
        count += crossed & (line_of[other] == line) & (other != field.blank_home)
    return count


@inner
def front_after(field: Field, board: Int16s, front: int, blank: int, cell: int) -> int:
    """The front once the tile on `cell` has slid. In the goal it is the last of the order."""
    if board[cell] == blank and field.turn[blank] == front:
        front += 1
        while front < len(field.order) - 1 and board[field.order[front]] == field.order[front]:
            front += 1
    return min(front, np.int64(field.turn[cell]))


@inner
def blank_cost(field: Field, board: Int16s, front: int, cell: int, bowl: Float32s) -> int:
    """What the bowl and the front add for a blank on this cell."""
    row, col = np.int64(field.place[0, cell]), np.int64(field.place[1, cell])
    needed = field.order[np.uint16(front)]
    offset = board[np.uint16(len(field.order)) + needed]
    code = field.place[0, needed] * _STRIDE + field.place[1, needed] + offset
    way = abs((code >> 8) - row) + abs((code & 255) - col)
    height = bowl[0] * ((np.float32(row) - bowl[1]) ** 2 + (np.float32(col) - bowl[2]) ** 2)
    return (
        int(height)
        + field.fetch * way
        + field.lead * field.spring[np.uint16(offset)] // 16
        - field.front * front
    )

"""The evaluation of boards of up to 8x8: a sum of learned weights, as in an n-tuple network.

Each weight goes by two vectors of rows and columns, so the same ones serve every shape and goal.
A tile's *offset* is the way from its home to where it is.

    Plane        One weight for each               By the vectors
    PAIR         two tiles                         between their homes, between their cells
    BLANK        tile                              from the blank to its home, and to its cell
    HOME         tile                              from the blank's home to the same two
    BESIDE + s   two tiles side by side            their offsets; the second is on side s
    MATE + s     two tiles that belong so          the same

The blank's place among the tiles is taken by one that never leaves home, and which also stands
for the frame. The number that the beam keeps for a tile is the key of its home and its cell.

`squares` adds weights for four tiles at a time. `python -m training.sliding_weights` fits them all,
on random boards.
"""

import functools
from importlib import resources
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int16s, Int32s
from tilewright.core.control import current_run
from tilewright.core.jit.kernels import inner
from tilewright.sliding.fast import squares
from tilewright.sliding.fast.geometry import Geometry, conflict_change, offset_of
from tilewright.sliding.metrics import Metric
from tilewright.sliding.position import NO_CELL, signed

MAX_SIDE = 8
PAIR, BLANK, HOME, BESIDE, MATE, PLANES = 0, 1, 2, 3, 7, 11

# A vector is one number, rows * SPAN + cols, and two are one *key*, first * VECTORS + second.
# Keys can be subtracted, and CENTRE is the place in a plane of the key 0.
SPAN = 2 * MAX_SIDE - 1
VECTORS = SPAN**2
CENTRE = VECTORS**2 // 2


class Weights(NamedTuple):
    planes: Int16s  # [plane, CENTRE + key]
    pair_change: Int16s  # [side, CENTRE - key]: PAIR's, as the tile on that side slides
    squares: Int16s  # [plane, square]
    conflict: int


_EMPTY = np.zeros((0, 0), np.int16)
NO_WEIGHTS = Weights(_EMPTY, _EMPTY, _EMPTY, 0)


@functools.cache
def shipped_weights(metric: Metric) -> Weights:
    path = resources.files(__package__) / f"weights-{metric}.npz"
    with current_run().untimed(), path.open("rb") as file:
        return unfold(np.load(file)["values"])


def unfold(values: Int16s) -> Weights:
    """The weights from a value for each class of pairs and of squares, and one for a conflict."""
    planes = values[symmetry_classes()]
    pair_change = np.stack(
        [np.roll(planes[PAIR], step) - planes[PAIR] for step in (-SPAN, SPAN, -1, 1)]
    )
    pair_change[:, CENTRE] = 0  # A tile makes no pair with itself.
    return Weights(planes, pair_change[:, ::-1].copy(), values[square_classes()], int(values[-1]))


@functools.cache
def symmetry_classes() -> Int32s:
    """A number for each weight, shared by those that turning or flipping the board exchanges."""
    own = np.arange(PLANES * VECTORS**2, dtype=np.int32).reshape(PLANES, *[SPAN] * 4)

    def with_sides(planes: Int32s, *sides: int) -> Int32s:
        return planes[[PAIR, BLANK, HOME, *np.add(BESIDE, sides), *np.add(MATE, sides)]]

    first = np.minimum(own, with_sides(own, 1, 0, 2, 3)[:, ::-1, :, ::-1])
    first = np.minimum(first, with_sides(first, 0, 1, 3, 2)[:, :, ::-1, :, ::-1])
    first = np.minimum(first, with_sides(first, 2, 3, 0, 1).transpose(0, 2, 1, 4, 3))
    seen_from_the_other = with_sides(first, 1, 0, 3, 2).transpose(0, 3, 4, 1, 2)
    first[BESIDE:] = np.minimum(first, seen_from_the_other)[BESIDE:]
    numbers: Int32s = np.cumsum(first == own, dtype=np.int32) - 1
    return numbers[first.reshape(PLANES, -1)]


@functools.cache
def square_classes() -> Int32s:
    """The same for the two planes of squares, numbered on from there."""
    own = squares.symmetry_classes()
    numbers: Int32s = np.stack([own, own + own.max() + 1]) + symmetry_classes().max() + 1
    return numbers


@inner
def judge_step(
    weights: Weights, geometry: Geometry, board: Int16s, blank: int, side: int, cell: int
) -> tuple[int, int]:
    """For the tile on `cell` sliding: the change in all but BLANK, and then the whole of BLANK."""
    planes, size, tile = weights.planes, len(geometry.sides), np.uint16(board[cell])
    step, key = geometry.steps[side], signed(board[np.uint16(size + tile)])
    from_tile, from_blank = CENTRE + key, CENTRE + signed(geometry.at_home[np.uint16(cell)])
    # Half a turn leaves a BLANK weight the same, so that plane too can be read by CENTRE - key.
    change, cost = _sums_over_tiles(
        board[size:],
        weights.pair_change[side, 2 * CENTRE - from_tile :],
        planes[BLANK, 2 * CENTRE - from_blank :],
    )
    cost += _change(planes, BLANK, from_blank - key, step)
    change += _change(planes, HOME, from_tile - geometry.at_home[geometry.blank_home], -step)

    before = CENTRE + offset_of(geometry, board, signed(tile)) * VECTORS
    after = before - step * VECTORS
    for way in range(4):
        mate = offset_of(geometry, board, geometry.mates[tile, way])
        change += _change(planes, MATE + way, before + mate, after - before)
        left, met = geometry.sides[np.uint16(cell), way], geometry.sides[np.uint16(blank), way]
        if left != NO_CELL and left != blank:
            other = offset_of(geometry, board, board[np.uint16(left)])
            change -= planes[BESIDE + way, np.uint64(before + other)]
        if met != NO_CELL and met != cell:
            other = offset_of(geometry, board, board[np.uint16(met)])
            change += planes[BESIDE + way, np.uint64(after + other)]
    return change + weights.conflict * conflict_change(geometry, board, blank, side, cell), cost


@inner
def _sums_over_tiles(keys: Int16s, one: Int16s, other: Int16s) -> tuple[int, int]:
    """For each of two planes, the sum of the weights that the tiles' keys index."""
    # Four at a time, which the compiler would not do by itself.
    first = second = 0
    for start in range(0, len(keys) - 3, 4):
        for tile in range(4):
            key = np.uint16(keys[np.uint64(start + tile)])
            first, second = first + one[key], second + other[key]
    for tile in range(len(keys) & ~3, len(keys)):
        key = np.uint16(keys[np.uint64(tile)])
        first, second = first + one[key], second + other[key]
    return first, second


@inner
def _change(planes: Int16s, plane: int, index: int, shift: int) -> int:
    return signed(planes[plane, np.uint64(index + shift)]) - signed(planes[plane, np.uint64(index)])

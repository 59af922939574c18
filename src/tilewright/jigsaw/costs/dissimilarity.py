"""The kernels that compare edges: one pair, or many edges with blocks of others.

An edge's *prediction error* at another is the sum of the weighted misses of its forecast. The
*dissimilarity* of two edges is the mean of the roots of their errors at each other, per pixel.
"""

import math
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, Int64s
from tilewright.core.jit.kernels import inner, kernel

SHOWN, EXPECTED, WEIGHT = 0, 3, 6  # Rows of `Edges.profile`; the first two are three channels each.

_ONE = np.float32(1)
_BITS_OF_ONE = 0x3F800000
_PER_BIT = np.float32(2.0**-23)
_STEPS_IN_ONE, _MOST_ERROR = np.float32(2**14), np.float32(100_000)

_Triangle = tuple[float, ...]


class Edges(NamedTuple):
    """`profile` is (edge, row, pixel), padded with zero weights. What an edge shows runs backwards,
    as its neighbour meets it. `whitening` is a lower triangle that scales a miss in colour."""

    profile: Float32s
    whitening: Float32s
    length: Float32s
    robust: bool


@inner
def _pixel_error(
    triangle: _Triangle, weight: float, a: float, b: float, c: float, robust: bool
) -> np.float32:
    """What one pixel adds, from its misses in the three channels."""
    aa, ba, bb, ca, cb, cc = triangle
    a, b, c = aa * a, ba * a + bb * b, ca * a + cb * b + cc * c
    square = weight * (a * a + b * b + c * c)
    if not robust:
        return np.float32(square)
    # log2(1 + square): a float's bits are its logarithm to within 0.09, and they vectorise.
    bits = np.int32(np.float32(_ONE + square).view(np.int32) - _BITS_OF_ONE)
    return np.float32(bits) * _PER_BIT


@inner
def _triangle(whitening: Float32s, edge: int) -> _Triangle:
    w = whitening[edge]
    return w[0, 0], w[1, 0], w[1, 1], w[2, 0], w[2, 1], w[2, 2]


@inner
def _whole_error(edges: Edges, triangle: _Triangle, edge: int, other: int, p: int) -> np.int32:
    own, met = edges.profile[edge], edges.profile[other]
    a = met[SHOWN, p] - own[EXPECTED, p]
    b = met[SHOWN + 1, p] - own[EXPECTED + 1, p]
    c = met[SHOWN + 2, p] - own[EXPECTED + 2, p]
    error = _pixel_error(triangle, own[WEIGHT, p], a, b, c, edges.robust)
    return np.int32(min(error, _MOST_ERROR) * _STEPS_IN_ONE)


@kernel
def dissimilarity(edges: Edges, edge: int, other: int) -> float:
    """Summed in whole numbers, which come out the same in any order, and so vectorise."""
    ours, theirs = _triangle(edges.whitening, edge), _triangle(edges.whitening, other)
    there = back = 0
    for p in range(edges.profile.shape[2]):
        there += int(_whole_error(edges, ours, edge, other, p))
        back += int(_whole_error(edges, theirs, other, edge, p))
    return (math.sqrt(there) + math.sqrt(back)) / math.sqrt(4 * _STEPS_IN_ONE * edges.length[edge])


@kernel
def dissimilarities(edges: Edges, asking: Int64s, partners: Int64s, found: Float32s) -> None:
    for row in range(len(asking)):
        for rank in range(partners.shape[1]):
            found[row, rank] = dissimilarity(edges, asking[row], partners[row, rank])


@kernel
def scan(
    edges: Edges,
    asking: Int64s,
    blocks: Float32s,
    members: Int64s,
    visits: Int64s,
    own_edges: int,
    stride: int,
    sums: Float32s,
    keys: Int64s,
) -> None:
    """For each visit, a (row, slot, block), write the asking edge's keys for the block's members.

    A key is the bits of the prediction error, above `member ^ edge`. That breaks ties alike on
    every machine, and gives blank edges different, mutual, lists. Padding, which is negative, and
    the `own_edges` of the asking piece get the greatest error. Pixels are read `stride` apart.
    """
    width = len(sums)
    for visit in range(len(visits)):
        row, slot, block = visits[visit, 0], visits[visit, 1], visits[visit, 2]
        edge = asking[row]
        triangle, own = _triangle(edges.whitening, edge), edges.profile[edge]
        for lane in range(width):
            sums[lane] = 0
        for p in range(0, int(edges.length[edge]), stride):
            met, weight = blocks[block, p], own[WEIGHT, p]
            a, b, c = own[EXPECTED, p], own[EXPECTED + 1, p], own[EXPECTED + 2, p]
            for lane in range(width):
                misses = met[0, lane] - a, met[1, lane] - b, met[2, lane] - c
                sums[lane] += _pixel_error(triangle, weight, *misses, edges.robust)
        found, others = keys[row, slot], members[block]
        for lane in range(width):
            apart = others[lane] ^ edge
            bits = np.float32(sums[lane]).view(np.int32) if apart >= own_edges else 0x7FFFFFFF
            found[lane] = bits << 32 | apart & 0xFFFFFFFF

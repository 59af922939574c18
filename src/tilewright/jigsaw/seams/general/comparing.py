"""From pieces to the log odds of every seam between them."""

import math
from functools import cache

import numpy as np

from tilewright.core.arrays import Float32s, UInt8s
from tilewright.core.pictures import Pixels, to_image, to_rgb
from tilewright.jigsaw.costs.odds import Joins
from tilewright.jigsaw.seams.general.edges import read_edges
from tilewright.jigsaw.seams.general.network import Weights, describe, join_odds
from tilewright.vision.networks import load_arrays

_LEAST_SIDE = 8
_MOST_PIXELS = 1_000_000  # In all. Pieces with several times as many are reduced.
_VALUES_AT_ONCE = 200_000


@cache
def trained_weights() -> Weights:
    return load_arrays(__package__, "network.npz")


def can_read(pixels: Pixels) -> bool:
    """Return whether a stack of pieces is like those that the network was fitted on."""
    return pixels.dtype == np.uint8 and min(pixels.shape[1:3]) >= _LEAST_SIDE


def general_joins(pixels: Pixels) -> Joins:
    """Return the joins of a stack of pieces."""
    pieces = to_rgb(pixels)
    times = min(math.isqrt(pieces[..., 0].size // _MOST_PIXELS), min(pieces.shape[1:3]) // 32)
    if times > 1:
        pieces = np.stack([np.asarray(to_image(piece).reduce(times)) for piece in pieces])
    return Joins(_odds(pieces.swapaxes(1, 2), True), _odds(pieces, False))


def _odds(pieces: UInt8s, are_transposed: bool) -> Float32s:
    weights, count = trained_weights(), len(pieces)
    described = describe(weights, read_edges(pieces, are_transposed))
    step = 1 + _VALUES_AT_ONCE // described.summed[count:, :, 0].size
    rows = (slice(first, min(first + step, count)) for first in range(0, count, step))
    return np.vstack([join_odds(weights, described, some) for some in rows])

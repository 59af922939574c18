"""From pieces to the log odds of every seam between them."""

import math
from functools import cache

import numpy as np

from tilewright.core.arrays import Float32s, Int64s
from tilewright.core.pictures import Pixels, to_image, to_rgb
from tilewright.jigsaw.costs.odds import Joins
from tilewright.jigsaw.seams.general.edges import read_edges
from tilewright.jigsaw.seams.general.network import (
    MOST_WEAR,
    Described,
    Weights,
    describe,
    encode,
    join_odds,
)
from tilewright.vision.networks import load_arrays

_LEAST_SIDE = 8
_MOST_PIXELS = 1_000_000  # In all. Pieces with several times as many are reduced.
_VALUES_AT_ONCE = 400_000
_EDGES_SAMPLED = 48
# In log odds for each edge. A stain looks a little like wear.
_AGAINST_WEAR, _AGAINST_WEAR_IF_STAINED = 0.35, 0.9


@cache
def trained_weights() -> Weights:
    return load_arrays(__package__, "network.npz")


def can_read(pixels: Pixels) -> bool:
    """Return whether a stack of pieces is like those that the network was fitted on."""
    return pixels.dtype == np.uint8 and min(pixels.shape[1:3]) >= _LEAST_SIDE


def general_joins(pixels: Pixels, is_stained: bool = False) -> Joins:
    """Return the joins of a stack of pieces, under the wear that suits them best."""
    pieces = to_rgb(pixels)
    times = min(math.isqrt(pieces[..., 0].size // _MOST_PIXELS), min(pieces.shape[1:3]) // 32)
    if times > 1:
        pieces = np.stack([np.asarray(to_image(piece).reduce(times)) for piece in pieces])
    weights = trained_weights()
    edges = read_edges(pieces.swapaxes(1, 2), True), read_edges(pieces, False)
    encoded = [(each, encode(weights, each)) for each in edges]
    guesses = [
        [describe(weights, *each, wear) for each in encoded] for wear in range(MOST_WEAR + 1)
    ]
    evidence = [np.mean([*map(_evidence, guess)]) for guess in guesses]
    evidence[0] += _AGAINST_WEAR_IF_STAINED if is_stained else _AGAINST_WEAR
    every = np.arange(len(pieces))
    return Joins(*(_odds(each, every) for each in guesses[np.argmax(evidence)]))


def _evidence(described: Described) -> float:
    """Return how clearly a sample of the edges find partners, in log odds."""
    count = len(described.overall) // 2
    some = np.arange(0, count, 1 + count // _EDGES_SAMPLED)
    odds = _odds(described, some)
    odds[np.arange(len(some)), some] = np.log(count) / 2  # The frame, in place of the piece itself.
    return float(np.logaddexp.reduce(odds, axis=1).mean())


def _odds(described: Described, pieces: Int64s) -> Float32s:
    """Return the log odds that each piece lies below each of some."""
    below = described.of(np.s_[len(described.overall) // 2 :])
    step = 1 + _VALUES_AT_ONCE // below.forecasts[..., 0].size
    parts = np.split(pieces, range(step, len(pieces), step))
    return np.vstack([join_odds(trained_weights(), described.of(some), below) for some in parts])

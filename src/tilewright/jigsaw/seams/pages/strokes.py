"""A small network that reads the strokes near an edge, to say which edges continue them.

It reads each edge once, and gives a vector for every `STRIDE` pixels along it. The dot product of
two facing edges' vectors is the seam's *evidence*: a log-likelihood ratio, counted from blank
paper, so that a seam with a blank piece has none. `training/pages/strokes.py` makes the weights.
"""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise

import numpy as np

from tilewright.core.arrays import Float32s
from tilewright.jigsaw.poses import LEFT, RIGHT, UP
from tilewright.vision.networks import convolved, load_arrays

STRIDE = 4
DILATIONS = (1, 2, 4, 8)
CHANNELS = 24

_SHARP = 14  # So many lines of pixels are read as they are, and the rest in bands.
_BANDS = (14, 16, 20, 26, 34, 48)
_DEPTH = 96
_STEPS_IN_BATCH = 4096


def edge_vectors(ink: Float32s, side: int, worn: bool) -> Float32s:
    """An array of (piece, step along the edge, value). `worn` edges are taken less literally."""
    blank = _network(features(np.zeros_like(ink[:1]), side), side, worn)
    batch = max(1, _STEPS_IN_BATCH // blank.shape[1])
    parts = (features(ink[start : start + batch], side) for start in range(0, len(ink), batch))
    return np.concatenate([_network(part, side, worn) - blank for part in parts])


def from_edge(ink: Float32s, side: int) -> Float32s:
    """A view of the pieces as (piece, place along that side, depth from it)."""
    lines = ink if side in (LEFT, RIGHT) else ink.swapaxes(1, 2)
    return lines if side in (LEFT, UP) else lines[..., ::-1]


def features(ink: Float32s, side: int) -> Float32s:
    """What the network is shown: `CHANNELS` numbers for each pixel along the edge."""
    lines = np.ascontiguousarray(from_edge(ink, side)[..., :_DEPTH].transpose(2, 0, 1))
    depth, count, length = lines.shape
    seen = np.zeros((CHANNELS, count, length + -length % STRIDE), np.float32)
    seen[: min(depth, _SHARP), :, :length] = lines[:_SHARP]
    nearness = np.linspace(1, 0, _DEPTH, dtype=np.float32)[:depth, np.newaxis, np.newaxis] ** 2
    bands = pairwise(_BANDS)
    seen[_SHARP:, :, :length] = [
        *(lines[min(near, depth - 1) : far].mean(axis=0) for near, far in bands),
        2 * lines.mean(axis=0),
        lines.max(axis=0),
        (nearness * (lines > 0.4)).max(axis=0),
        4 * np.abs(np.diff(lines, axis=2, prepend=lines[..., :1])).mean(axis=0),
        np.full((count, length), 0.25),  # Tells blank paper from what lies beyond the piece.
    ]
    return seen.transpose(1, 2, 0).reshape(count, -1, STRIDE * CHANNELS)


def _network(seen: Float32s, side: int, worn: bool) -> Float32s:
    weights = _weights()
    state = np.maximum(convolved(seen, weights["first"], 1) + weights["kinds"][4 * worn + side], 0)
    for dilation, layer, bias in zip(DILATIONS, weights["layers"], weights["biases"], strict=True):
        state += np.maximum(convolved(state, layer, dilation) + bias, 0)
    vectors: Float32s = state @ weights["heads"][side]
    return vectors


@cache
def _weights() -> Mapping[str, Float32s]:
    return load_arrays(__package__, "strokes.npz")

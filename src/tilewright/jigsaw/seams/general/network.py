"""A network that gives the log odds that two edges meet, and not the frame or other edges.

Its *encoder* reads each edge once. Given how much is worn from the edges, its *head* forecasts the
seam's brightness and colour in each patch, adds features of its own, and says how precise each
value is. Comparing all pairs of edges then takes only matrix products. It was fitted on
photographs, drawings, screens and print alike, so it knows that a margin lies on the frame, and
that blank against blank says little.

`training/jigsaw/general.py` fits it, by running these same functions on PyTorch's arrays.
"""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from tilewright.jigsaw.seams.general.edges import CLUES, COLOUR_CLUES, PATCH, Edges

DILATIONS = 1, 1, 2, 4
MOST_WEAR = 3  # In pixels. It stands for any more, too.
# A patch's forecast has so many groups of values. However badly one misses, it counts only so much.
GROUPS, IN_GROUP = 4, 4
SUMMED, OVERALL = 16, 48
# What the head gives for each patch: the weights of clues, its own features, and the precisions.
OUTPUTS = PATCH * CLUES, COLOUR_CLUES, GROUPS * IN_GROUP - PATCH - 2, SUMMED, GROUPS * IN_GROUP

Array = Any  # Of NumPy or of PyTorch, which `xp` is.
Weights = Mapping[str, Array]


class Encoded(NamedTuple):
    """What the encoder makes of each patch, and of each edge as a whole."""

    patches: Array
    overall: Array


class Described(NamedTuple):
    """`forecasts` and `precisions` are (edge, group, value), with the patches' groups in a row."""

    forecasts: Array
    precisions: Array
    summed: Array
    overall: Array

    def of(self, edges: Any) -> "Described":
        return Described(*(each[edges] for each in self))


def encode(weights: Weights, edges: Edges, xp: Any = np) -> Encoded:
    """Return what the encoder makes of some edges."""
    whole = _relu(_layer(weights, "profile", edges.profiles), xp)
    state = _layer(weights, "first", edges.signals)
    for block, distance in enumerate(DILATIONS):
        if block % 2:
            pooled = xp.concatenate([whole, _relu(state, xp).mean(axis=1)], axis=1)
            state = state + _layer(weights, f"context{block}", pooled)[:, None]
        around = _with_neighbours(_relu(state, xp), distance, xp)
        state = state + _layer(weights, f"block{block}", around)
    seen = _relu(state, xp)
    pooled = [whole, seen.mean(axis=1), xp.amax(seen, axis=1), seen[:, 0], seen[:, -1]]
    overall = _relu(_layer(weights, "pooled", xp.concatenate(pooled, 1)), xp)
    return Encoded(state, _layer(weights, "overall", overall))


def describe(
    weights: Weights, edges: Edges, encoded: Encoded, wear: Any, xp: Any = np
) -> Described:
    """Return what some edges expect of their seams, if so many pixels are worn from each."""
    seen = _relu(encoded.patches + weights["wear"][wear], xp)
    outputs = _layer(weights, "last", seen + _relu(_layer(weights, "head", seen), xp))
    taps, colour_taps, features, summed, precisions = (
        outputs[..., start:end] for start, end in pairwise(np.cumsum([0, *OUTPUTS]).tolist())
    )
    levels = edges.levels + (taps.reshape(edges.clues.shape) * edges.clues).sum(axis=3)
    colours = edges.colours + (colour_taps[:, :, None] * edges.colour_clues).sum(axis=3)
    count = len(outputs)
    return Described(
        xp.concatenate([levels, 2 * colours, 16 * features], 2).reshape(count, -1, IN_GROUP),
        xp.exp(3 * xp.tanh(precisions) - 2).reshape(count, -1, IN_GROUP),
        summed,
        encoded.overall,
    )


def join_odds(weights: Weights, above: Described, below: Described, xp: Any = np) -> Array:
    """Return the log odds for each pair of a bottom edge and a top edge, in any leading axes."""
    ours, theirs = above.precisions * above.forecasts, below.precisions * below.forecasts
    one = xp.ones_like(ours[..., :1]), xp.ones_like(theirs[..., :1])
    # One plus a weighted squared distance, multiplied out.
    left = xp.concatenate([ours * above.forecasts, -2 * ours, above.precisions, one[0]], -1)
    right = xp.concatenate([below.precisions, theirs, theirs * below.forecasts, one[1]], -1)
    misses = xp.log((left.swapaxes(-3, -2) @ xp.moveaxis(right, -3, -1)).clip(1))
    patches = above.summed.shape[-2]
    misses = misses.reshape(*misses.shape[:-3], patches, GROUPS, *misses.shape[-2:]).sum(axis=-4)
    total = _products(above.summed, below.summed)
    total = total - (weights["trust"][:GROUPS, None, None] * misses).sum(axis=-3)
    # Along one edge the patches tend to err together, so many say less than their sum.
    tempered = total * patches ** -weights["trust"][-1]
    return tempered + _products(above.overall[..., None, :], below.overall[..., None, :])


def _layer(weights: Weights, name: str, values: Array) -> Array:
    flat = values.reshape(-1, values.shape[-1]) @ weights[f"{name}.weight"]
    return (flat + weights[f"{name}.bias"]).reshape(*values.shape[:-1], -1)


def _relu(values: Array, xp: Any) -> Array:
    return values.clip(0) if xp is np else xp.relu(values)  # PyTorch's `clip` is slow to train.


def _products(ours: Array, theirs: Array) -> Array:
    """Return a sum over the patches for each pair. Each edge's first value counts by itself."""
    alone = ours[..., 0].sum(axis=-1)[..., None] + theirs[..., 0].sum(axis=-1)[..., None, :]
    ours, theirs = (each[..., 1:].reshape(*each.shape[:-2], -1) for each in (ours, theirs))
    return alone + ours @ theirs.swapaxes(-2, -1)


def _with_neighbours(values: Array, distance: int, xp: Any) -> Array:
    nothing = xp.zeros_like(values[:, :distance])
    before = xp.concatenate([nothing, values[:, :-distance]], 1)
    after = xp.concatenate([values[:, distance:], nothing], 1)
    return xp.concatenate([before, values, after], 2)

"""A small network that gives the log odds that two edges meet, and not the frame or other edges.

Its *encoder* reads each edge once. For each patch it forecasts the seam's brightness and colour,
says how precise those forecasts are, and adds features of its own. Comparing all pairs of edges
then takes only matrix products. It was fitted on photographs, drawings, screens and print alike,
so it knows that a margin lies on the frame, and that blank against blank says little.

`training/jigsaw/general.py` fits it, by running these same functions on PyTorch's arrays.
"""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from tilewright.jigsaw.seams.general.edges import CLUES, COLOUR_CLUES, PATCH, Edges

BLOCKS = 3
FEATURES, SUMMED, OVERALL = 8, 14, 24
# What the encoder gives for each patch: weights of clues, features, and three precisions.
OUTPUTS = PATCH * CLUES, COLOUR_CLUES, FEATURES, SUMMED, 3

Array = Any  # Of NumPy or of PyTorch, which `xp` is.
Weights = Mapping[str, Array]


class Described(NamedTuple):
    """`forecasts` are pairs of values, as (patch, edge, value), and their precisions."""

    forecasts: list[tuple[Array, Array]]
    summed: Array
    overall: Array


def describe(weights: Weights, edges: Edges, xp: Any = np) -> Described:
    """Return what the encoder makes of some edges."""

    def layer(name: str, values: Array) -> Array:
        return values @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    whole = layer("profile", edges.profiles).clip(0)
    state = layer("first", edges.signals)
    for block in range(BLOCKS):
        seen = state.clip(0)
        if block == 1:
            pooled = xp.concatenate([whole, seen.mean(axis=1)], axis=1)
            seen = (state + layer("context", pooled)[:, None]).clip(0)
        state = state + layer(f"block{block}", _with_neighbours(seen, 1 + block // 2 * 2, xp))
    state = state.clip(0)
    outputs, ends = layer("last", state), np.cumsum([0, *OUTPUTS]).tolist()
    taps, colour_taps, features, summed, precisions = (
        outputs[..., start:end] for start, end in pairwise(ends)
    )
    levels = edges.levels + (taps.reshape(edges.clues.shape) * edges.clues).sum(axis=3)
    colours = edges.colours + (colour_taps[:, :, None] * edges.colour_clues).sum(axis=3)
    precisions = xp.exp(3 * xp.tanh(precisions) - 2).swapaxes(0, 1)
    ends_of_edge = state[:, 0], state[:, -1]
    pooled = xp.concatenate([whole, state.mean(axis=1), xp.amax(state, axis=1), *ends_of_edge], 1)
    return Described(
        [
            (values.swapaxes(0, 1), precisions[..., index : index + 1])
            for index, values in enumerate([levels, 2 * colours, 16 * features])
        ],
        summed,
        layer("overall", layer("pooled", pooled).clip(0)),
    )


def join_odds(weights: Weights, described: Described, ours: slice, xp: Any = np) -> Array:
    """Return the log odds that each piece lies below each of `ours`."""
    forecasts, summed, overall = described
    count, patches = len(summed) // 2, summed.shape[1]
    theirs = slice(count, None)
    total = _products(summed[ours], summed[theirs])
    for index, (values, precisions) in enumerate(forecasts):
        values = values - values.mean(axis=1, keepdims=True)  # Or rounding would drown the misses.
        squares = (values * values).sum(axis=2, keepdims=True)
        left = precisions * xp.concatenate([squares, -2 * values, xp.ones_like(squares)], 2)
        right = precisions * xp.concatenate([xp.ones_like(squares), values, squares], 2)
        misses = left[:, ours] @ right[:, theirs].swapaxes(1, 2)
        total = total - weights["trust"][index] * xp.log1p(misses.clip(0)).sum(axis=0)
    # Along one edge the patches tend to err together, so many say less than their sum.
    tempered = total * patches ** -weights["trust"][-1]
    return tempered + _products(overall[ours, None], overall[theirs, None])


def _products(ours: Array, theirs: Array) -> Array:
    """Return a sum over the patches for each pair. Each edge's first value counts by itself."""
    alone = ours[..., 0].sum(axis=1)[:, None] + theirs[..., 0].sum(axis=1)
    return alone + ours[..., 1:].reshape(len(ours), -1) @ theirs[..., 1:].reshape(len(theirs), -1).T


def _with_neighbours(values: Array, distance: int, xp: Any) -> Array:
    nothing = xp.zeros_like(values[:, :distance])
    before = xp.concatenate([nothing, values[:, :-distance]], 1)
    after = xp.concatenate([values[:, distance:], nothing], 1)
    return xp.concatenate([before, values, after], 2)

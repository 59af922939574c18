"""A small network, trained beforehand, that knows how photographs carry on across a damaged seam.

Its *encoder* reads each edge once, with convolutions along the rim, and describes every pixel of
the seam: two forecasts of its colour, some learnt features, and a spread for each. Its *head* sets
two descriptions side by side, and corrects the logarithm of the pair's dissimilarity.
`training/seam_network.py` has the same network in PyTorch, and fits the weights.
"""

from collections.abc import Mapping
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, Int64s
from tilewright.core.control import Run
from tilewright.core.jit.kernels import kernel
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.seams.photographs.rims import luma_chroma, rims_of
from tilewright.vision.networks import convolved, load_arrays

DEPTH, BEYOND = 8, 2  # The rows that the encoder reads: of the piece, and past it on the sheet.
MOST_WEAR = 2
DILATIONS = (1, 2, 4, 1)
# A seam's description has six colours, then features that the two sides should share, then
# features such as slopes, which the other side sees with the opposite sign.
COLOURS, FEATURES = 6, 16
SIGNS = np.array([1] * 12 + [-1] * 4, np.float32)
FILTER_OF_COLOUR = [0, 1, 1, 2, 3, 3]  # The two chroma channels of a forecast share a filter.
# A forecast is a filter, chosen for each pixel, over these (row, step along the edge).
TAPS = (
    *((0, step) for step in (-3, -2, -1, 1, 2, 3)),
    (1, -1),
    (1, 0),
    (1, 1),
    (2, 0),
    (4, 0),
    (-1, 0),
)

CHROMA_PRIOR, WIDEST_LOG_SPREAD, OUTPUT_SCALE = 8, 6, 4

_GAINS = np.array([0.5, 1, 1], np.float32)
_PIXELS_AT_ONCE = 2048  # So that a layer's values stay in the cache.

Weights = Mapping[str, Float32s]


class Damage(NamedTuple):
    """The pixels worn from every edge, and whether compression or resizing has stained the rims."""

    wear: int
    stained: bool

    @property
    def kind(self) -> int:
        return 2 * self.wear + self.stained


class Inputs(NamedTuple):
    """Arrays of (edge, pixel, ...). `taps` are differences from the outermost row's `colour`.
    `moments` are the local products of luma's differences with each channel's."""

    signals: Float32s
    colour: Float32s
    taps: Float32s
    moments: Float32s


@cache
def trained_weights() -> Weights:
    return load_arrays(__package__, "network.npz")


def encoder_inputs(surrounded: Pixels, side: int, damage: Damage) -> Inputs:
    """For one side of some pieces, which have a margin of `BEYOND` pixels."""
    rims = luma_chroma(rims_of(surrounded, side, BEYOND + DEPTH)[:, :, BEYOND:-BEYOND])
    length, count = rims.shape[2:]
    padded = rims[:, :, np.clip(np.arange(-3, length + 3), 0, length - 1)]

    def row(depth: int, step: int) -> Float32s:
        return padded[BEYOND + depth, :, 3 + step : 3 + step + length]

    colour, gains = row(0, 0), _GAINS[:, np.newaxis, np.newaxis]
    along = [row(depth, 1) - row(depth, 0) for depth in (0, 2)]
    steps = np.concatenate([np.diff(rims, axis=0), along])
    flags = np.array([1, damage.wear == 1, damage.wear == 2, damage.stained], np.float32)
    signals = [
        np.arcsinh(steps * gains).reshape(-1, length, count) / 2,
        (colour - np.array([[[128]], [[0]], [[0]]], np.float32)) * gains / 32,
        np.broadcast_to(flags[:, np.newaxis, np.newaxis], (len(flags), length, count)),
    ]
    taps = np.stack([row(*tap) - colour for tap in TAPS])
    moments = (taps[:-1, :1] * taps[:-1]).sum(axis=0) / len(TAPS)
    parts = np.concatenate(signals), colour, taps, moments
    return Inputs(*(np.ascontiguousarray(part.T) for part in parts))


def describe(weights: Weights, inputs: Inputs) -> Float32s:
    """The encoder. For each (edge, pixel): the features, their spreads, and the moments."""
    state = _convolved(weights, "first", inputs.signals, 1)
    for number, dilation in enumerate(DILATIONS):
        state += _convolved(weights, f"blocks.{number}", np.maximum(state, 0), dilation)
    outputs = _linear(weights, "last", np.maximum(state, 0))
    filters, learnt, spreads = np.split(outputs, [4 * len(TAPS), -FEATURES], axis=2)
    shape = outputs.shape[:2]
    filters = filters.reshape(*shape, 4, -1)[:, :, FILTER_OF_COLOUR].reshape(*shape, 2, 3, -1)
    changes = np.einsum("epfct,epct->epfc", filters, inputs.taps) / OUTPUT_SCALE
    colours = (inputs.colour[:, :, np.newaxis] + changes).reshape(*shape, COLOURS)
    spreads = np.exp(spreads.clip(-WIDEST_LOG_SPREAD, WIDEST_LOG_SPREAD))
    return np.concatenate([colours, OUTPUT_SCALE * learnt, spreads, inputs.moments], axis=2)


def correct(
    weights: Weights, described: Float32s, pairs: Int64s, logs: Float32s, damage: Damage
) -> Float32s:
    """The head. What to add to the log dissimilarities of pairs of described edges."""
    evidence = np.empty((len(pairs), described.shape[1], 2 * FEATURES), np.float32)
    _set_side_by_side(described, pairs, SIGNS, evidence)
    pixels = _linear(weights, "pixel", np.log(evidence, out=evidence))
    means = np.full(pixels.shape[1], 1 / pixels.shape[1], np.float32)
    pooled = np.column_stack([means @ np.maximum(pixels, 0, out=pixels), logs])
    seams = np.maximum(_linear(weights, "seam", pooled) + weights["damage"][damage.kind], 0)
    amounts: Float32s = seams @ weights["verdict.weight"][0] / OUTPUT_SCALE
    return amounts


@kernel
def _set_side_by_side(
    described: Float32s, pairs: Int64s, signs: Float32s, evidence: Float32s
) -> None:
    """Write, for each pixel of each seam, one plus each scaled miss squared, and the spreads."""
    length, moments = described.shape[1], 2 * FEATURES
    for pair in range(len(pairs)):
        for pixel in range(length):
            ours = described[pairs[pair, 0], pixel]
            theirs = described[pairs[pair, 1], length - 1 - pixel]
            found = evidence[pair, pixel]
            for each in range(FEATURES):
                found[each] = ours[each] - signs[each] * theirs[each]
                found[FEATURES + each] = ours[FEATURES + each] + theirs[FEATURES + each]
            # Where chroma follows luma, a miss in luma explains one in chroma.
            share = found[0] / (ours[moments] + theirs[moments] + np.float32(CHROMA_PRIOR))
            for chroma in (1, 2):
                found[chroma] -= share * (ours[moments + chroma] + theirs[moments + chroma])
            for each in range(FEATURES):
                found[each] = np.float32(1) + (found[each] / found[FEATURES + each]) ** 2


def corrections_of(
    surrounded: Pixels, pairs: Int64s, logs: Float32s, damage: Damage, run: Run
) -> Float32s | None:
    """`correct`, for rows of two edges. None if that takes half of the time left."""
    reserve = run.seconds_left / 2

    def in_time() -> bool:
        return not run.should_stop() and run.seconds_left >= reserve

    weights, amounts = trained_weights(), np.zeros_like(logs)
    count, height, width = np.subtract(surrounded.shape[:3], (0, 2 * BEYOND, 2 * BEYOND))
    lengths = np.array([width, height, width, height])
    described = np.zeros((count, 4, max(lengths), 2 * FEATURES + 3), np.float32)
    step = 1 + _PIXELS_AT_ONCE // max(lengths)

    def encode(side: int, first: int) -> None:
        if in_time():
            inputs = encoder_inputs(surrounded[first : first + step], side, damage)
            described[first : first + step, side, : lengths[side]] = describe(weights, inputs)

    def weigh(edges: Float32s, some: Int64s) -> None:
        if in_time():
            amounts[some] = correct(weights, edges, pairs[some], logs[some], damage)

    for side in range(4):
        run.map(partial(encode, side), range(0, count, step))
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths[pairs[:, 0] % 4] == length)
        edges = np.ascontiguousarray(described[:, :, :length]).reshape(4 * count, length, -1)
        run.map(partial(weigh, edges), np.split(rows, range(step, len(rows), step)))
    return amounts if in_time() else None


def _linear(weights: Weights, layer: str, values: Float32s) -> Float32s:
    flat = values.reshape(-1, values.shape[-1]) @ weights[f"{layer}.weight"].T
    flat += weights[f"{layer}.bias"]
    return flat.reshape(*values.shape[:-1], -1)


def _convolved(weights: Weights, layer: str, values: Float32s, dilation: int) -> Float32s:
    return convolved(values, weights[f"{layer}.weight"].T, dilation) + weights[f"{layer}.bias"]

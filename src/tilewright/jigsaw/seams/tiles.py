"""How well tiles join, across the gutters and borders that hide part of each seam.

A *join* is the log of how much likelier two sides are if they meet in the picture than if they do
not. A small network gives it from a few features of the two sides.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, UInt8s
from tilewright.jigsaw.costs.odds import Joins
from tilewright.vision.cells import Cells, Spans
from tilewright.vision.levels import LUMA_CHROMA, averaging
from tilewright.vision.networks import Network

NETWORK = Network("tilewright.jigsaw.seams", "joins")
JOIN_RANGE = -3.0, 6.0  # One seam should not outweigh all the others in a mean.

_SAMPLES = 48


class _Sides(NamedTuple):
    """Colours as (channel, tile, sample): at a side, a little within it, and in a broad strip."""

    outer: Float32s
    within: Float32s
    broad: Float32s


def join_tiles(faces: UInt8s, cells: Cells) -> Joins:
    """Return the joins of a board's tiles, or of several poses of each, which count as whole."""
    (rows, cols), are_as_shown = cells.shape, len(faces) == math.prod(cells.shape)
    row, col = np.divmod(np.arange(len(faces)), cols)
    last_row, last_col = are_as_shown & (row == rows - 1), are_as_shown & (col == cols - 1)
    joins = []
    for turned, spans, along, cut_off, cut_short in [
        (faces, cells.across, cells.down, last_col, last_row),
        (faces.swapaxes(1, 2), cells.down, cells.across, last_row, last_col),
    ]:
        join = NETWORK(features(turned, spans.hidden_share))
        if _is_clipped(along):
            shown = NETWORK(features(turned[:, : along.shown], spans.hidden_share))
            join = np.where(cut_short[:, None] | cut_short, shown, join)
        if _is_clipped(spans):
            join[cut_off] *= 0.3
        joins.append(join)
    return Joins(*joins)


def _is_clipped(spans: Spans) -> bool:
    return spans.shown < 0.96 * spans.length


def features(faces: UInt8s, hidden_share: float) -> Float32s:
    """What the network sees of each tile's right side and each one's left, as (a, b, feature)."""
    right, left = _sides(faces[:, :, ::-1]), _sides(faces)
    # Rounded corners and badges are the same on all tiles, and so are no sign of a join.
    spread = np.minimum(right.outer.std(axis=1).sum(axis=0), left.outer.std(axis=1).sum(axis=0))
    weights = np.minimum((spread + 1) / (np.median(spread) + 1), 1) ** 2
    weights /= weights.sum()

    def apart(first: Float32s, second: Float32s) -> Float32s:
        differences = first[:, :, None] - second[:, None]
        return np.asarray(np.square(differences, out=differences))

    squares = apart(right.outer, left.outer)
    onward = apart(*(1.5 * side.outer - 0.5 * side.within for side in (right, left)))
    rough = [_roughness(side) for side in (right, left)]
    expected = rough[0][:, :, None] + rough[1][:, None] + 1
    shifted = squares.sum(axis=0)
    for shift in (-2, -1, 1, 2):
        shifted = np.minimum(shifted, apart(right.outer, np.roll(left.outer, shift, 2)).sum(axis=0))
    texture = [np.log1p(each.sum(axis=0)) for each in rough]
    misfits = [
        np.log1p(squares[0]) @ weights,
        np.log1p(squares[1] + squares[2]) @ weights,
        np.log1p(onward[0] / expected[0]) @ weights,
        np.log1p((onward[1:] / expected[1:]).sum(axis=0)) @ weights,
        np.log1p(shifted) @ weights,
        np.log1p(shifted @ weights),
        np.log1p(squares.sum(axis=0) @ weights),
        np.abs(texture[0][:, None] - texture[1]) @ weights,
    ]
    for pair, bins in [((right.outer, left.outer), 6), ((right.broad, left.broad), 6)]:
        coarse = apart(*(_binned(colours, bins) for colours in pair))
        misfits += [np.log1p(coarse[0]).mean(axis=2), np.log1p(coarse[1:].sum(axis=0)).mean(axis=2)]
    likeness = [_correlation(right.outer, left.outer, weights, bins) for bins in (48, 24, 12, 6)]
    first, second = (each @ weights for each in texture)
    plainness = [np.minimum.outer(first, second), np.maximum.outer(first, second)]
    others = np.where(np.eye(len(faces), dtype=bool), np.inf, [misfits[0], misfits[2]])
    usual = misfits[0].mean(axis=0) + misfits[0].mean(axis=1)[:, None]
    setting = [usual, *np.median(others.min(axis=2), axis=1), 10 * hidden_share]
    everything = np.broadcast_arrays(*misfits, *likeness, *plainness, *setting)
    return np.stack(everything, axis=-1, dtype=np.float32)


def _sides(faces: UInt8s) -> _Sides:
    """The left sides."""
    height, width = faces.shape[1:3]
    thin = max(round(width / 90), 1)
    strips = faces[:, :, :thin], faces[:, :, thin : 3 * thin], faces[:, :, : 9 * thin : thin]
    resample = _averaging(height, _SAMPLES)
    lines = (resample @ _mean_line(strip) @ LUMA_CHROMA.T for strip in strips)
    return _Sides(*(np.ascontiguousarray(line.transpose(2, 0, 1)) for line in lines))


def _mean_line(strips: UInt8s) -> Float32s:
    lines = np.moveaxis(strips, 2, 0).astype(np.float32, order="C")
    return np.asarray(lines.mean(axis=0))


def _roughness(sides: _Sides) -> Float32s:
    """The squared change of colour near each sample, along the side and inwards."""
    squares = np.square(sides.outer - sides.within) + np.square(np.gradient(sides.outer, axis=2))
    padded = np.pad(squares, ((0, 0), (0, 0), (1, 1)), "edge")
    return np.asarray((padded[..., :-2] + squares + padded[..., 2:]) / 3)


def _binned(values: Float32s, bins: int) -> Float32s:
    return np.asarray(values @ _averaging(_SAMPLES, bins).T)


@lru_cache
def _averaging(length: int, bins: int) -> Float32s:
    return averaging(length, np.linspace(0, 1, bins + 1))


def _correlation(right: Float32s, left: Float32s, weights: Float32s, bins: int) -> Float32s:
    """Whether the colours rise and fall together along the two sides. Plain sides give 0."""
    weights = _binned(weights, bins) / weights.max()
    units = []
    for colours in (right, left):
        changes = np.arcsinh(np.diff(_binned(colours, bins)) / 4) * weights[1:] * weights[:-1]
        changes = np.hstack(list(changes))
        units.append(changes / np.sqrt(np.square(changes).sum(axis=1, keepdims=True) + 0.01 * bins))
    return np.asarray(units[0] @ units[1].T)

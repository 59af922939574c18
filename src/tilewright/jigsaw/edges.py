"""What each edge of each piece shows, and what it expects of its neighbour.

*Edge* `4 * piece + side` is a piece's top, right, bottom or left side, read clockwise. Its *rim*
is the few rows of pixels along it, outermost first, as luma and two chroma channels. A *measure*
turns a rim into a forecast of the row beyond the edge, and says how much a miss should count:

- `mse` expects the outermost row again, and counts every miss alike.
- `mgc` (Gallagher, 2012) continues the mean gradient, and weighs a miss by the gradients' spread.
- `auto` learns its forecast from the insides of the pieces, forgives misses where the rim is
  busy, and lets no single pixel count for much.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s
from tilewright.core.pictures import Pixels

SHOWN, EXPECTED, WEIGHT = 0, 3, 6  # The rows of `Edges.profile`; the first two are three each.

_DEPTH = 6
_VECTOR = 16
_PIXELS_AT_ONCE = 30_000
_LUMA_CHROMA = np.array(
    [[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]], np.float32
)
_TO_RGB = np.linalg.inv(_LUMA_CHROMA)
TUNE = dict(carry=.4, tail=16., alo=.1, fy=.4, fc=.15, loc=1.)


class Edges(NamedTuple):
    """`profile` is (edge, row, pixel), padded with zero weights. What an edge shows runs backwards,
    as its neighbour meets it. `whitening` is a lower triangle that scales a miss in colour."""

    profile: Float32s
    whitening: Float32s
    length: Float32s
    robust: bool


class Forecast(NamedTuple):
    """For some edges: two arrays of (edge, channel, pixel), the pixels' weights, and the
    covariance of a miss between the channels."""

    shown: Float32s
    expected: Float32s
    weight: Float32s
    covariance: Float32s


@dataclass(frozen=True)
class Trust:
    """How far the rims can be believed: the outer rows to skip, and the variance of the noise."""

    luma_skip: int = 0
    chroma_skip: int = 0
    chroma_noise: float = 0.15


def read_edges(pixels: Pixels, measure: str, trust: Trust) -> Edges:
    count, height, width = pixels.shape[:3]
    padded = -(-max(height, width) // _VECTOR) * _VECTOR
    profile = np.zeros((count, 4, WEIGHT + 1, padded), np.float32)
    whitening = np.zeros((count, 4, 3, 3), np.float32)
    lengths = [width, height, width, height]
    forecast = _forecaster(pixels, measure, trust)
    step = max(1, _PIXELS_AT_ONCE // padded)
    for side, length in enumerate(lengths):
        for first in range(0, count, step):
            some = slice(first, first + step)
            shown, expected, weight, covariance = forecast(_rims(pixels[some], side))
            profile[some, side, SHOWN:EXPECTED, :length] = shown
            profile[some, side, EXPECTED:WEIGHT, :length] = expected
            profile[some, side, WEIGHT, :length] = weight
            whitening[some, side] = np.linalg.inv(np.linalg.cholesky(covariance.astype(float)))
    return Edges(
        profile.reshape(4 * count, -1, padded),
        whitening.reshape(-1, 3, 3),
        np.tile(np.array(lengths, np.float32), count),
        measure == "auto",
    )


def bleeding(pixels: Pixels):
    steps = np.concatenate([np.abs(np.diff(rims, axis=0)).mean(axis=3) for rims in _sample_rims(pixels)], axis=1)
    return np.exp(np.log(steps + .1).mean(axis=1)).T


def _forecaster(pixels: Pixels, measure: str, trust: Trust) -> Callable[[Float32s], Forecast]:
    if measure == "auto":
        taps = _fit_taps([_trusted(rims, trust) for rims in _sample_rims(pixels)])
        return partial(_learnt_forecast, taps=taps, trust=trust)
    return _gradient_forecast if measure == "mgc" else _flat_forecast


def _flat_forecast(rims: Float32s) -> Forecast:
    outer = _mixed(_TO_RGB, rims[0])
    covariance = np.broadcast_to(3 * np.eye(3, dtype=np.float32), (len(outer), 3, 3))
    return Forecast(outer[..., ::-1], outer, np.ones_like(outer[:, 0]), covariance)


def _gradient_forecast(rims: Float32s) -> Forecast:
    outer, inner = _mixed(_TO_RGB, rims[0]), _mixed(_TO_RGB, rims[1])
    mean = (outer - inner).mean(axis=2, keepdims=True)
    covariance = _covariance(outer - inner - mean) + np.eye(3, dtype=np.float32) / 3
    return Forecast(outer[..., ::-1], outer + mean, np.ones_like(outer[:, 0]), covariance)


def _learnt_forecast(rims: Float32s, taps: Float32s, trust: Trust) -> Forecast:
    """The forecast's misses on the rim's own rows show what to expect of it beyond the edge."""
    rims = _trusted(rims, trust)
    ahead = rims[:3] + np.einsum("tdecp,ct->decp", _clues(rims), taps)
    misses = _news(rims[:2] - ahead[1:]) * 0.5**0.5
    samples = [*misses, TUNE["alo"]**.5 * _slope(rims[0])]
    noise = np.diag(np.array([TUNE["fy"], trust.chroma_noise, trust.chroma_noise], np.float32))
    covariance = sum(map(_covariance, samples)) * (1 + np.eye(3, dtype=np.float32) / 100) + noise
    precision = np.linalg.inv(covariance)
    unrest = sum((precision @ sample * sample).mean(axis=1) for sample in samples)
    weight = (1 + TUNE["loc"]) / (TUNE["tail"] * (1 + TUNE["loc"] * _blurred(_blurred(unrest))))
    return Forecast(_news(rims[0, ..., ::-1]), _news(ahead[0]), weight, covariance)


def _clues(rims: Float32s) -> Float32s:
    """What the row beyond each of the three outer rows is forecast from."""
    steps = rims[:-1] - rims[1:]
    bends = _blurred(rims[:4]) - rims[:4]
    drift = np.broadcast_to(steps[:3].mean(axis=-1, keepdims=True), steps[:3].shape)
    return np.stack([steps[:3], steps[1:4], bends[:3], bends[1:], drift])


def _fit_taps(samples: list[Float32s]) -> Float32s:
    """For each channel, the least-squares weights of the clues, with every edge counting alike."""
    squares, products = [], []
    for rims in samples:
        clues = _clues(rims)[:, 1].transpose(1, 2, 0, 3)
        squares.append(clues @ clues.swapaxes(2, 3))
        products.append(clues @ (rims[0] - rims[1])[..., np.newaxis])
    square, product = np.concatenate(squares), np.concatenate(products)
    size = np.trace(square, axis1=2, axis2=3)[..., np.newaxis, np.newaxis] + 20
    ridge = np.eye(square.shape[-1]) / 4000
    taps = np.linalg.solve((square / size).mean(axis=0) + ridge, (product / size).mean(axis=0))
    return taps[..., 0].astype(np.float32)


def _rims(pixels: Pixels, side: int) -> Float32s:
    """One side's rims as (row, piece, channel, pixel), in 8-bit levels, on a grey ground."""
    turned = np.rot90(pixels, side, axes=(1, 2))
    rows = turned[:, np.minimum(np.arange(_DEPTH), turned.shape[1] - 1)]
    levels = rows.transpose(1, 0, 3, 2).astype(np.float32, order="C")
    levels *= 255 / np.iinfo(pixels.dtype).max
    if levels.shape[2] in (2, 4):
        levels = 128 + (levels[:, :, :-1] - 128) * levels[:, :, -1:] / 255
    return _mixed(_LUMA_CHROMA, levels)


def _sample_rims(pixels: Pixels) -> list[Float32s]:
    step = -(-len(pixels) * max(pixels.shape[1:3]) // 6000)
    return [_rims(pixels[::step], side) for side in range(4)]


def _trusted(rims: Float32s, trust: Trust) -> Float32s:
    luma, chroma = rims[trust.luma_skip :, :, :1], rims[trust.chroma_skip :, :, 1:]
    return np.concatenate([luma[: _DEPTH - 1], chroma[: _DEPTH - 1]], axis=2)


def _mixed(matrix: Float32s, levels: Float32s) -> Float32s:
    """Three channels, or one grey, through a colour matrix."""
    return matrix @ np.broadcast_to(levels, (*levels.shape[:-2], 3, levels.shape[-1]))


def _covariance(samples: Float32s) -> Float32s:
    return samples @ samples.swapaxes(1, 2) / np.float32(samples.shape[2])


def _news(rows: Float32s) -> Float32s:
    """Each pixel less a share of the one before, since a miss tends to carry on along the edge."""
    news = rows.copy()
    news[..., 1:] -= TUNE["carry"] * rows[..., :-1]
    return news


def _slope(rows: Float32s) -> Float32s:
    padded = _padded(rows)
    return (padded[..., 2:] - padded[..., :-2]) / 2


def _blurred(rows: Float32s) -> Float32s:
    padded = _padded(rows)
    return (padded[..., 2:] + padded[..., :-2] + 2 * rows) / 4


def _padded(rows: Float32s) -> Float32s:
    return np.concatenate([rows[..., :1], rows, rows[..., -1:]], axis=-1)

"""What each edge of each piece shows, and what it expects of its neighbour.

A *measure* turns an edge's rim into a forecast of the row beyond it, and says how much a *miss*,
the difference between that forecast and a neighbour's outermost row, should count:

- `mse` expects the outermost row again, and counts every miss alike.
- `mgc` (Gallagher, 2012) continues the mean gradient, and weighs a miss by the gradients' spread.
- `auto` learns its forecast from the insides of the pieces, forgives misses where the rim is
  busy, and lets no single pixel count for much.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from tilewright.core.control import Run
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.costs.dissimilarity import EXPECTED, SHOWN, WEIGHT, Edges
from tilewright.jigsaw.seams.photographs.rims import (
    DEPTH,
    Floats,
    luma_chroma,
    rims_of,
    sample_rims,
)

_VECTOR = 16
_PIXELS_AT_ONCE = 16_000
_IDENTITY = np.eye(3, dtype=np.float32)
_LUMA_NOISE = 0.6
_SLANT = 0.3
_TOLERANCE = 10  # A miss counts less than its square from about three standard deviations on.


class Bleed(NamedTuple):
    """How far colour has bled into the rims from their neighbours on the sheet: the outer rows that
    `auto` skips, and the variance of the noise that it allows in chroma."""

    luma_skip: int
    chroma_skip: int
    chroma_noise: float


CLEAN = Bleed(0, 0, 0.15)


class _Forecast(NamedTuple):
    outermost: Floats
    expected: Floats
    weight: Floats | float
    whitening: Floats


def read_edges(pixels: Pixels, measure: str, bleed: Bleed, run: Run) -> Edges | None:
    """The edges under a measure, or None if the run was interrupted."""
    count, height, width = pixels.shape[:3]
    lengths = [width, height, width, height]
    padded = -(-max(lengths) // _VECTOR) * _VECTOR
    profile = np.zeros((count, 4, WEIGHT + 1, padded), np.float32)
    whitening = np.zeros((count, 4, 3, 3), np.float32)
    forecaster = _forecaster(pixels, measure, bleed)
    for side, length in enumerate(lengths):
        step = 1 + _PIXELS_AT_ONCE // length
        for some in (slice(first, first + step) for first in range(0, count, step)):
            if run.interrupted:
                return None
            forecast = forecaster(rims_of(pixels[some], side))
            rows = profile[some, side, :, :length].transpose(1, 2, 0)
            rows[SHOWN:EXPECTED] = forecast.outermost[:, ::-1]
            rows[EXPECTED:WEIGHT], rows[WEIGHT] = forecast.expected, forecast.weight
            whitening[some, side] = forecast.whitening
    return Edges(
        profile.reshape(4 * count, -1, padded),
        whitening.reshape(-1, 3, 3),
        np.tile(np.array(lengths, np.float32), count),
        measure == "auto",
    )


def _forecaster(pixels: Pixels, measure: str, bleed: Bleed) -> Callable[[Floats], _Forecast]:
    if measure == "auto":
        taps = _fit_taps([_without_bleed(rims, bleed) for rims in sample_rims(pixels)])
        return partial(_learnt_forecast, taps=taps, bleed=bleed)
    return _gradient_forecast if measure == "mgc" else _flat_forecast


def _flat_forecast(rims: Floats) -> _Forecast:
    return _Forecast(rims[0], rims[0], 1 / 3, _IDENTITY)


def _gradient_forecast(rims: Floats) -> _Forecast:
    gradient = rims[0] - rims[1]
    mean = gradient.mean(axis=1, keepdims=True)
    covariance = _covariance((gradient - mean)[np.newaxis]) + _IDENTITY / 3
    return _Forecast(rims[0], rims[0] + mean, 1, _whitening(covariance))


def _learnt_forecast(rims: Floats, taps: Floats, bleed: Bleed) -> _Forecast:
    """The forecast's misses on the rim's own rows show what to expect of it beyond the edge."""
    rims = _without_bleed(rims, bleed)
    ahead = rims[:3].copy()
    for clue, tap in zip(_clues(rims), taps, strict=True):
        ahead += clue * tap[:, np.newaxis, np.newaxis]
    # A slope along the edge brings a miss too, if its line runs on at a slant.
    slope = np.subtract(*_either_side(rims[:1])) / 2
    misses = np.concatenate([(rims[:2] - ahead[1:]) * 0.5**0.5, slope * _SLANT])
    noise = np.diag(np.array([_LUMA_NOISE, bleed.chroma_noise, bleed.chroma_noise], np.float32))
    whitening = _whitening(_covariance(misses) * (1 + _IDENTITY / 100) + noise)
    scaled = np.einsum("kce,rcpe->rkpe", whitening.transpose(1, 2, 0).copy(), misses)
    unrest = _blurred(_blurred((scaled * scaled).sum(axis=(0, 1)) / 3))
    return _Forecast(rims[0], ahead[0], 1 / (_TOLERANCE * (1 + unrest)), whitening)


def _clues(rims: Floats) -> list[Floats]:
    """What the row beyond each of the three outer rows is forecast from."""
    steps = rims[:-1] - rims[1:]
    bends = _blurred(rims[:4]) - rims[:4]
    return [steps[:3], steps[1:], bends[:3], bends[1:], steps[:3].mean(axis=2, keepdims=True)]


def _fit_taps(samples: list[Floats]) -> Floats:
    """The least-squares weight of each clue in each channel, with every edge counting alike."""
    moments = []
    for rims in samples:
        terms = np.stack(np.broadcast_arrays(*(c[1] for c in _clues(rims)), rims[0] - rims[1]))
        size = (terms[:-1] ** 2).sum(axis=(0, 2), keepdims=True) + 20
        moments.append(np.einsum("icpe,jcpe->cij", terms[:-1] / size, terms) / rims.shape[-1])
    mean = np.mean(moments, axis=0)
    ridge = np.eye(mean.shape[1]) / 4000
    return np.linalg.solve(mean[..., :-1] + ridge, mean[..., -1:])[..., 0].T.astype(np.float32)


def _without_bleed(rims: Floats, bleed: Bleed) -> Floats:
    mixed = luma_chroma(rims)
    luma, chroma = mixed[bleed.luma_skip :, :1], mixed[bleed.chroma_skip :, 1:]
    return np.concatenate([luma[: DEPTH - 1], chroma[: DEPTH - 1]], axis=1)


def _covariance(rows: Floats) -> Floats:
    """Between the channels, for each edge: summed over the rows and averaged along them."""
    products: Floats = np.einsum("rcpe,rkpe->cke", rows, rows) / rows.shape[2]
    return products.transpose(2, 0, 1)


def _whitening(covariance: Floats) -> Floats:
    return np.linalg.inv(np.linalg.cholesky(covariance.astype(np.float64))).astype(np.float32)


def _blurred(rows: Floats) -> Floats:
    before, after = _either_side(rows)
    return (before + after + 2 * rows) / 4


def _either_side(rows: Floats) -> tuple[Floats, Floats]:
    """The pixel before each one along the edge, and the pixel after."""
    padded = np.concatenate([rows[..., :1, :], rows, rows[..., -1:, :]], axis=-2)
    return padded[..., :-2, :], padded[..., 2:, :]

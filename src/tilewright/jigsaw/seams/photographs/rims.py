"""The rows of pixels along the pieces' edges.

An edge is read clockwise round its piece, and its *rim* is the few rows along it, outermost first.
Rims are arrays of (row, channel, pixel, edge), with the edges last because NumPy is quickest so.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewright.core.pictures import Pixels
from tilewright.vision.levels import LUMA_CHROMA

DEPTH = 6

_PIXELS_IN_SAMPLE = 3_000

Floats = NDArray[np.floating[Any]]


def rims_of(pixels: Pixels, side: int, depth: int = DEPTH) -> Floats:
    """One side's rims as RGB in 8-bit levels, with anything transparent on a grey ground."""
    turned = np.rot90(pixels, side, axes=(1, 2))
    levels = turned[:, :depth].transpose(1, 3, 2, 0).astype(np.float32, order="C")
    if len(levels) < depth:
        levels = levels[np.minimum(np.arange(depth), len(levels) - 1)]
    if pixels.dtype == np.uint16:
        levels /= 257
    if levels.shape[1] in (2, 4):
        levels = 128 + (levels[:, :-1] - 128) * levels[:, -1:] / 255
    return np.broadcast_to(levels, (depth, 3, *levels.shape[2:]))


def sample_rims(pixels: Pixels) -> list[Floats]:
    """For each side, the rims of pieces spread over the whole puzzle."""
    step = min(len(pixels) * max(pixels.shape[1:3]) // _PIXELS_IN_SAMPLE, len(pixels) // 16)
    return [rims_of(pixels[:: max(1, step)], side) for side in range(4)]


def luma_chroma(rims: Floats) -> Floats:
    mixed: Floats = np.einsum("kc,rcpe->rkpe", LUMA_CHROMA, rims)
    return mixed

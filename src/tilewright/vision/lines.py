"""Straight upright lines in a picture. Level ones are the upright lines of its transpose.

*Boundary* x lies between the pixels x - 1 and x. Its *support* is the share of its length, from
0 to 1, along which the colour steps by clearly more than it does nearby.
"""

from dataclasses import dataclass
from functools import reduce
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike

from tilewright.core.arrays import Float32s, Int64s, UInt8s

BAND = 4  # Support is summed along a boundary in bands of so many pixels.
_NEARBY = 6
_NOISE = 1.5  # In levels: what JPEG and dithering leave in flat parts.
_PICTURE_EDGE = 0.55  # A board may end where the picture does, and nothing shows there.


def steps(pixels: UInt8s) -> Float32s:
    """The support of each pixel of each boundary, as (height, width + 1)."""
    if pixels.shape[1] < 2:
        return np.full((len(pixels), 2), _PICTURE_EDGE, np.float32)
    planes = np.ascontiguousarray(np.moveaxis(pixels, -1, 0))
    step = reduce(cv2.max, map(cv2.absdiff, planes[..., 1:], planes[..., :-1])).astype(np.float32)
    usual = cv2.blur(step, (2 * _NEARBY + 1, 1), borderType=cv2.BORDER_CONSTANT)
    support = np.clip((step - 1.5 * usual - _NOISE) / (usual + _NOISE), 0, 1)
    return np.pad(support, ((0, 0), (1, 1)), constant_values=_PICTURE_EDGE)


def widened(support: Float32s) -> Float32s:
    """The best support within a pixel, as lines fall between pixels."""
    best = cv2.dilate(np.atleast_2d(support), np.ones((1, 3)))
    return np.asarray(best, np.float32).reshape(support.shape)


@dataclass(frozen=True)
class Lines:
    """`sums[x, band]` is the supported length of boundary x above a band.

    `strength` is high for the boundaries that have unbroken stretches of support.
    """

    sums: Float32s
    strength: Float32s

    @classmethod
    def of(cls, pixels: UInt8s) -> Self:
        support = steps(pixels[::2])
        count, rows = max(len(pixels) // BAND, 1), BAND // 2
        bands = np.resize(support, (count, rows, support.shape[1])).mean(axis=1)
        sums = np.pad(BAND * widened(bands).cumsum(axis=0), ((1, 0), (0, 0)))
        stretches = sum(np.roll(bands, shift, axis=0) for shift in range(5)) / np.float32(5)
        strength = np.mean(stretches * stretches * stretches, axis=0)
        return cls(np.ascontiguousarray(sums.T), strength)

    @property
    def last(self) -> int:
        """The boundary at the picture's far edge."""
        return len(self.sums) - 1

    def band(self, place: ArrayLike) -> Int64s:
        return np.rint(np.divide(place, BAND)).astype(np.int64).clip(0, self.sums.shape[1] - 1)

    def support(self, boundary: Int64s, start: ArrayLike, end: ArrayLike) -> Float32s:
        first, last = self.band(start), self.band(end)
        boundary = np.minimum(boundary, self.last)
        length = np.maximum(BAND * (last - first), 1).astype(np.float32)
        return (self.sums[boundary, last] - self.sums[boundary, first]) / length

    def strongest(self, count: int) -> Int64s:
        """The boundaries that are stronger than their neighbours, and the picture's edges."""
        inner = self.strength[1:-1]
        around = np.pad(inner, 1)
        peaks = np.flatnonzero((inner > around[:-2]) & (inner >= around[2:]))
        best = peaks[np.argsort(-inner[peaks], kind="stable")[:count]] + 1
        return np.union1d(best, [0, self.last])

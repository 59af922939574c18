"""Views of a picture through a homography, and the form in which a network takes them.

Points are (x, y), counted from the top left corner of the top left pixel.
"""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from tilewright.core.arrays import Float32s, Float64s, UInt8s

UNIT_SQUARE = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])

_TO_CENTRES = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]])
_FROM_CENTRES = np.linalg.inv(_TO_CENTRES)
_LEAST_DEVIATION = 6
_EDGE_LEVELS = (0.5 + 0.5 * np.log1p(np.arange(256) / 5)).astype(np.float32)


def homography(source: ArrayLike, target: ArrayLike) -> Float64s:
    """Return the matrix that takes four points to four others."""
    matrix = cv2.getPerspectiveTransform(np.array(source, np.float32), np.array(target, np.float32))
    return np.asarray(matrix, np.float64)


def mapped(matrix: Float64s, points: ArrayLike) -> Float64s:
    moved = np.asarray(points, np.float64) @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:], np.float64)


def side_lengths(corners: Float64s) -> Float64s:
    """Return a quadrilateral's mean width and height."""
    sides = np.linalg.norm(corners[[1, 2, 3, 0]] - corners, axis=1)
    return np.asarray((sides[:2] + sides[2:]) / 2, np.float64)


def warped(
    pixels: UInt8s, matrix: Float64s, size: tuple[int, int], border: int = cv2.BORDER_CONSTANT
) -> UInt8s:
    """Return the pixels moved by a matrix. It must not shrink them by much more than half."""
    centred = _TO_CENTRES @ matrix @ _FROM_CENTRES
    return np.asarray(cv2.warpPerspective(pixels, centred, size, borderMode=border), np.uint8)


def halved(pixels: UInt8s) -> UInt8s:
    even = pixels[: len(pixels) // 2 * 2, : pixels.shape[1] // 2 * 2]
    return np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))


class Pyramid:
    """A picture at each half of its size, so that a small view of it loses no thin line."""

    def __init__(self, pixels: UInt8s) -> None:
        self.size = np.array(pixels.shape[1::-1], np.float64)
        self._levels = [np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA), np.uint8)]
        while min(self._levels[-1].shape[:2]) > 64:
            self._levels.append(halved(self._levels[-1]))

    def view(self, corners: Float64s, size: tuple[int, int], extend: bool = False) -> UInt8s:
        """Return a quadrilateral squared up, as RGBA. Beyond the picture is clear, or its edge."""
        shrinking = (side_lengths(corners) / size).min()
        level = int(np.clip(np.log2(max(shrinking, 1) / 1.4), 0, len(self._levels) - 1))
        matrix = homography(corners / 2**level, 2 * UNIT_SQUARE * size)
        border = cv2.BORDER_REPLICATE if extend else cv2.BORDER_CONSTANT
        return halved(warped(self._levels[level], matrix, (2 * size[0], 2 * size[1]), border))


def standardised(view: UInt8s) -> Float32s:
    """Return an RGBA view's colours with no mean and one deviation, and then its edges.

    All four are 0 beyond the picture.
    """
    inside = cv2.compare(cv2.extractChannel(view, 3), 250, cv2.CMP_GT)  # type: ignore[call-overload]
    mean, deviation = (each.ravel() for each in cv2.meanStdDev(view, mask=inside))
    scale = 1 / (np.sqrt(np.square(deviation[:3]).mean()) + _LEAST_DEVIATION)
    steps = cv2.split(cv2.morphologyEx(view, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
    edges = cv2.max(cv2.max(steps[0], steps[1]), steps[2])
    table = ((np.arange(256)[:, None] - mean) * scale).astype(np.float32)
    table[:, 3] = _EDGE_LEVELS
    levels = cv2.LUT(cv2.insertChannel(edges, view.copy(), 3), table[None])
    return np.asarray(cv2.copyTo(levels, inside), np.float32)

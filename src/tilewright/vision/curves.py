"""Curves, as arrays of complex points. A closed one runs clockwise on the screen."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from tilewright.core.arrays import Bools, Float32s, Points, UInt8s


def from_contour(contour: NDArray[Any]) -> Points:
    points: Points = contour[:, 0, 0] + 1j * contour[:, 0, 1]
    return points if area(points) > 0 else points[::-1]


def as_pairs(points: Points) -> Float32s:
    return np.array(points[..., np.newaxis], np.complex64, order="C").view(np.float32)


def area(points: Points) -> Any:
    """Return the area within each closed curve on the last axis."""
    return (points.conj() * np.roll(points, -1, axis=-1)).imag.sum(axis=-1) / 2


def centre(points: Points) -> complex:
    following = np.roll(points, -1)
    return complex((points + following) @ (points.conj() * following).imag / (6 * area(points)))


def resampled(points: Points, count: int, closed: bool = True) -> Points:
    """Return so many points at equal steps along a curve."""
    points = np.append(points, points[0]) if closed else points
    along = np.append(0, np.abs(np.diff(points)).cumsum())
    return np.asarray(
        np.interp(np.linspace(0, along[-1], count, endpoint=not closed), along, points)
    )


def smoothed(points: Points, rounds: int = 1) -> Points:
    """Return a closed curve, with each point drawn halfway to its neighbours so many times."""
    weights = [math.comb(2 * rounds, step) / 4**rounds for step in range(2 * rounds + 1)]
    ring = points.take(np.arange(-rounds, len(points) + rounds), mode="wrap")
    return np.convolve(ring, weights, "valid")


def normals(points: Points) -> Points:
    """Return the outward unit normals of the curves on the last axis."""
    along = np.gradient(points, axis=-1)
    return np.asarray(-1j * along / (np.abs(along) + 1e-9))


def sampled(pixels: NDArray[Any], points: Points) -> NDArray[Any]:
    """Return a picture's values at a table of points, which may lie between its pixels."""
    places = as_pairs(np.atleast_2d(points))
    return np.asarray(
        cv2.remap(
            pixels, places[..., 0], places[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )
    )


def filled(points: Points, shape: tuple[int, ...]) -> UInt8s:
    """Return a mask of the pixels within a closed curve."""
    fine = np.rint(as_pairs(points) * 16).astype(np.int32)
    return np.asarray(cv2.fillPoly(np.zeros(shape[:2], np.uint8), [fine], (1,), shift=4), np.uint8)


def spread(pixels: NDArray[Any], known: Bools) -> NDArray[Any]:
    """Return a picture in which each pixel that is not known has the nearest known one's colour."""
    if not known.any():
        return pixels
    unknown = (~known).view(np.uint8)
    nearest = cv2.distanceTransformWithLabels(
        unknown, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )[1]
    # Labels count from 1.
    sources = np.append(0, np.flatnonzero(known)).take(np.asarray(nearest, np.intp))
    return np.asarray(pixels.reshape(known.size, *pixels.shape[2:]).take(sources, axis=0))

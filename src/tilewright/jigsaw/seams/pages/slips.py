"""Strips that lie higher or lower than their neighbours: comparing them so, and lining them up.

A seam's *slip* is how many pixels lower the print lies on its right strip than on its left.
"""

from itertools import pairwise

import numpy as np

from tilewright.core.arrays import Float32s, Float64s, Int64s
from tilewright.jigsaw.poses import LEFT, RIGHT
from tilewright.jigsaw.seams.pages.strokes import STRIDE, edge_vectors

_ELONGATION = 8
_REACH, _LEAST_REACH = 1 / 100, 12  # Of a strip's length, and in pixels.
_FINENESS = 2  # The network forgives a pixel, so only every second slip is tried.
_BANDS = 4
_PRICE_OF_SLIP, _PRICE_OF_STRETCH = 0.1, 1.0  # For each pixel.
_REFINEMENT, _LEAST_AGREEMENT, _LEAST_SLIP = 5, 0.3, 0.6
_LEAST_SLIPPED = 0.25


def are_strips(ink: Float32s) -> bool:
    return bool(ink.shape[1] >= _ELONGATION * ink.shape[2])


def strip_evidence(ink: Float32s) -> tuple[Float32s, Int64s]:
    """For each strip left of another, the evidence at their best slip, and that slip.

    Paper stretches, so the slip may change a little from one band of the strips to the next.
    """
    count, height, _ = ink.shape
    reach = int(max(_LEAST_REACH, _REACH * height)) // STRIDE
    ours = edge_vectors(ink, RIGHT, worn=True)
    raised = (np.pad(ink[:, y:], ((0, 0), (0, y), (0, 0))) for y in range(0, STRIDE, _FINENESS))
    padding = (0, 0), (reach, reach), (0, 0)
    theirs = [np.pad(edge_vectors(part, LEFT, worn=True), padding) for part in raised]
    slips = np.arange(-reach * STRIDE, (reach + 1) * STRIDE, _FINENESS)
    best = np.zeros((len(slips), count, count), np.float32)
    best -= _PRICE_OF_SLIP * np.abs(slips)[:, np.newaxis, np.newaxis]
    for band in np.array_split(np.arange(ours.shape[1]), _BANDS):
        stretched = best - _PRICE_OF_STRETCH * _FINENESS
        best[1:] = np.maximum(best[1:], stretched[:-1])
        best[:-1] = np.maximum(best[:-1], stretched[1:])
        left = ours[:, band].reshape(count, -1)
        for table, slip in zip(best, slips, strict=True):
            right = theirs[slip % STRIDE // _FINENESS][:, band + reach + slip // STRIDE]
            table += left @ right.reshape(count, -1).T
    return best.max(axis=0), slips[best.argmax(axis=0)]


def drops(ink: Float32s, order: Int64s, slips: Int64s) -> Float64s | None:
    """How much lower to draw each strip so that the lines run on; None if they do so already."""
    half = ink.shape[2] // 2
    skew = 2 * np.median([_refined(strip[:, :half], strip[:, half:], 0, 0) for strip in ink])
    found = np.array([_refined(ink[a], ink[b], slips[a, b], skew) for a, b in pairwise(order)])
    found[np.abs(found) < _LEAST_SLIP] = 0  # Or errors of measurement would add up.
    if not found.any() or (np.mean(found != 0) < _LEAST_SLIPPED and _are_cut_cleanly(ink, order)):
        return None
    levels = np.append(0, found.cumsum())
    lower = np.zeros(len(ink))
    lower[order] = np.median(levels) - levels
    return lower


def _refined(left: Float32s, right: Float32s, slip: int, skew: float) -> float:
    """The slip near this one at which the tops and feet of the lines agree, to part of a pixel.

    Lines that are askew fall by `skew` from strip to strip, with no slip at all.
    """
    ours, theirs = (np.gradient(strip.mean(axis=1, dtype=float)) for strip in (left, right))
    tried = slip + np.arange(-_REFINEMENT - 1, _REFINEMENT + 2)
    agreement = np.array([ours @ np.roll(theirs, -each) for each in tried])
    peak = 1 + agreement[1:-1].argmax()
    before, at, after = agreement[peak - 1 : peak + 2]
    if at <= max(before, after, _LEAST_AGREEMENT * np.linalg.norm(ours) * np.linalg.norm(theirs)):
        return float(slip)
    return float(tried[peak] + (after - before) / (2 * (2 * at - before - after)) - skew)


def _are_cut_cleanly(ink: Float32s, order: Int64s) -> bool:
    """Whether pixels differ little more across the seams than they do within the strips."""
    at_seams = np.abs(ink[order[:-1], :, -1] - ink[order[1:], :, 0]).mean()
    return bool(at_seams < 1.5 * np.abs(np.diff(ink[..., 4:10])).mean())

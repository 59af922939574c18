"""The four corners of a piece that was cut on a grid."""

from functools import cache
from itertools import combinations

import numpy as np

from tilewright.core.arrays import Int64s, Points
from tilewright.vision import curves

_SHARPEST = 16  # Points that may be corners.
_NEAR, _FAR = 3, 9  # Steps along an outline.


def likely_corners(outline: Points) -> tuple[Int64s, float]:
    """Return the indexes of the likeliest four, and how far they are from a plain piece's.

    Corners are sharp, they make a rectangle about as large as the piece, and the outline leaves
    each towards the next. The tip of a tab may be sharp too, but it fails the rest.
    """

    def step(start: int, stop: int) -> Points:
        return np.roll(outline, -stop) - np.roll(outline, -start)

    turn = np.angle(step(0, _NEAR + 1) / step(-_NEAR - 1, 0))
    is_peak = turn >= np.max([np.roll(turn, n) for n in range(-3, 4)], axis=0)
    points = np.sort(np.argsort(-np.where(is_peak, turn, turn - 9))[:_SHARPEST])
    choices = points[_fours()]
    corners = outline[choices]
    chords = np.roll(corners, -1, axis=1) - corners
    arriving = np.roll(chords, 1, axis=1)
    askew = np.angle(chords / arriving / 1j)
    leaving = (
        np.angle(step(_NEAR, _FAR)[choices] / chords),
        np.angle(step(-_FAR, -_NEAR)[choices] / arriving),
    )
    size = curves.area(outline)
    misfits = (
        np.log1p(np.square(askew / 0.17)).sum(axis=1)
        + np.log1p(np.square(np.array(leaving) / 0.35)).sum(axis=(0, 2))
        + 2.5 * np.square(np.maximum(1.3 - turn[choices], 0)).sum(axis=1)
        + np.square(np.log(np.maximum(curves.area(corners), 1) / size) / 0.25)
        + np.square(np.abs(corners.mean(axis=1) - curves.centre(outline)) / 0.15) / size
    )
    return choices[misfits.argmin()], float(misfits.min())


@cache
def _fours() -> Int64s:
    return np.array([*combinations(range(_SHARPEST), 4)])

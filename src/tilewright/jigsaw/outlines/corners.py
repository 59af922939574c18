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
    ring = np.tile(outline, 3)

    def step(start: int, stop: int) -> Points:
        return np.subtract(*(ring[len(outline) + n :][: len(outline)] for n in (stop, start)))

    turn = np.angle(step(0, _NEAR + 1) / step(-_NEAR - 1, 0))
    around = turn.take(np.add.outer(np.arange(-3, 4), np.arange(len(turn))), mode="wrap")
    points = np.sort(np.argsort(-np.where(turn >= around.max(axis=0), turn, turn - 9))[:_SHARPEST])
    places, size = outline[points], curves.area(outline)
    # Tables for the chord from one point to another, and for the bend between two chords.
    chords = np.asarray(places - places[:, np.newaxis], np.complex64)
    leaving = np.angle(step(_NEAR, _FAR)[points, np.newaxis] * chords.conj())
    arriving = np.angle(step(-_FAR, -_NEAR)[points] * chords.conj())
    of_chords = np.log1p(np.square(np.array([leaving, arriving]) / 0.35)).sum(axis=0)
    of_chords += 2.5 * np.square(np.maximum(1.3 - turn[points], 0))
    askew = np.angle(chords * (1j * chords[..., np.newaxis]).conj())
    of_bends = np.log1p(np.square(askew / 0.17)) + of_chords
    fours, bends = _fours()
    a, b, c, d = places.take(fours)
    areas = ((c - a).conj() * (d - b)).imag / 2
    misfits = (
        of_bends.take(bends).sum(axis=0)
        + np.square(np.log(np.maximum(areas, 1) / size) / 0.25)
        + np.square(np.abs((a + b + c + d) / 4 - curves.centre(outline)) / 0.15) / size
    )
    return points[fours[:, misfits.argmin()]], float(misfits.min())


@cache
def _fours() -> tuple[Int64s, Int64s]:
    """Return each choice of four points as a column, and its bends' places in their table."""
    fours = np.array([*combinations(range(_SHARPEST), 4)]).T.copy()
    bends = np.ravel_multi_index([np.roll(fours, n, axis=0) for n in (1, 0, -1)], (_SHARPEST,) * 3)
    return fours, np.asarray(bends)

"""Guesses at the cuts along one axis of a sheet, and what the evidence says of them.

A *spacing* is such a guess. Its *score* is the sum of the *gains* of its cuts, less its *price*,
which is high for an unusual way to divide a sheet. So a spacing with every second cut gets half of
the score, and one with twice the cuts is pulled down by the false ones.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tilewright.core.arrays import Float32s, Float64s, Int64s
from tilewright.core.jit.kernels import kernel

LEAST_SIDE = 8

# Prices, in log odds.
EXACT, LEFT_OVER, BORDER, UNEVEN, MARGIN, SHIFTED = 0.0, 1.5, 2.0, 3.0, 4.0, 7.0

_ROLLED = 2.0  # The price of a picture that was only shifted round its frame, so one cut shows.
_MOST_SIDE_WITH_MARGINS = 1024
_SHORTLISTED = 40
_HIDDEN = 0.1  # The chance that a cut does not show, as neighbours have stayed together.
_SUREST = 12.0


class Axis(NamedTuple):
    """What is known of one direction. `span` holds the lines within any plain border."""

    length: int
    span: range
    gap: int = 0
    side: int | None = None
    pieces: int | None = None

    @property
    def border(self) -> int:
        """The plain lines that both ends have."""
        return min(self.span.start, self.length - self.span.stop)

    def allows(self, side: int, count: int) -> bool:
        return self.side in (None, side) and self.pieces in (None, count)


class Spacing(NamedTuple):
    """Pieces of `side` pixels at `starts`, `gap` apart. If they differ, `sizes` has each one's."""

    side: int
    starts: Sequence[int]
    price: float = EXACT
    score: float = 0.0
    sizes: tuple[int, ...] = ()
    gap: int = 0


def gains_of(odds: Float32s) -> Float64s:
    """Return what a cut before each line adds to a score, from its log odds."""
    return np.asarray(np.logaddexp(np.minimum(odds + 1.0, _SUREST), np.log(_HIDDEN)), np.float64)


def cuts_of(spacing: Spacing, axis: Axis) -> Sequence[int]:
    """Return the lines before which a spacing has a cut. A margin of the picture starts at one."""
    end = spacing.starts[-1] + (spacing.sizes[-1] if spacing.sizes else spacing.side)
    has_margin = not spacing.gap and end < axis.span.stop - 1
    return [*spacing.starts[1:], end] if has_margin else spacing.starts[1:]


def score_of(spacing: Spacing, gains: list[float]) -> float:
    if gains and spacing.price in (EXACT, BORDER) and not spacing.gap:
        return max(sum(gains) - spacing.price, max(gains) - _ROLLED - math.log(len(gains)))
    return sum(gains) - spacing.price


def score_under(odds: Float32s, spacing: Spacing, axis: Axis) -> float:
    """Return the score that a spacing would have had from other evidence."""
    return score_of(spacing, gains_of(odds[[*cuts_of(spacing, axis)]]).tolist())


def likely_sides(axis: Axis) -> list[int]:
    if axis.side:
        return [axis.side]
    if axis.pieces:
        widest = (axis.length + axis.gap) // axis.pieces - axis.gap
        narrowest = max(widest // 2, widest - _MOST_SIDE_WITH_MARGINS, 2)
        return list(range(widest, narrowest - 1, -1))
    lengths = axis.length, len(axis.span)
    large = {(length + axis.gap) // n - axis.gap for n in range(2, 64) for length in lengths}
    sides = large.union(range(min(axis.length // 2, _MOST_SIDE_WITH_MARGINS) + 1))
    return sorted(side for side in sides if side >= LEAST_SIDE)


def best_sums(gains: Float64s, offsets: ArrayLike, pitches: ArrayLike, span: range) -> Int64s:
    """Return which few of some spacings have the most evidence within a span."""
    offsets, pitches = (np.array(each, np.float64) for each in (offsets, pitches))
    sums = np.zeros(len(offsets))
    _sum_lines(gains, offsets, pitches, span.start + 2, span.stop - 1, sums)
    return np.argsort(-sums, kind="stable")[:_SHORTLISTED]


@kernel
def _sum_lines(
    gains: Float64s, offsets: Float64s, pitches: Float64s, start: int, stop: int, sums: Float64s
) -> None:
    for index in range(len(sums)):
        for number in range(int(stop / pitches[index]) + 1):
            line = int(offsets[index] + number * pitches[index] + 1e-6)
            sums[index] += gains[line] if start <= line < stop else 0

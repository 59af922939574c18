"""Spacings whose pieces differ in size."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from tilewright.core.arrays import Float64s, Int64s
from tilewright.core.jit.kernels import kernel
from tilewright.jigsaw.inputs.grids.spacings import (
    LEAST_SIDE,
    UNEVEN,
    Axis,
    Spacing,
    best_sums,
    likely_sides,
)

_MOST_PIECES, _MOST_STRIPS = 128, 64
_MOST_WIDER = 16  # In pixels, or one for each strip.
_PRICE_OF_ANY_CUT = 2.5


def resized(gains: Float64s, axis: Axis) -> Iterator[Spacing]:
    """Yield cuts at equal fractions of the length, so that the pieces differ by a pixel."""
    length = axis.length
    guesses = [
        (parts, rounding)
        for parts in range(2, min(length // LEAST_SIDE, _MOST_PIECES))
        for rounding in (0, parts // 2)
        if length % parts and axis.allows(length // parts, parts)
    ]
    offsets, pitches = [r / parts for parts, r in guesses], [length / parts for parts, _ in guesses]
    for parts, rounding in (
        guesses[best] for best in best_sums(gains, offsets, pitches, axis.span)
    ):
        starts = [(part * length + rounding) // parts for part in range(parts)]
        yield _between(starts, length, UNEVEN)


def widened(gains: Float64s, axis: Axis) -> Iterator[Spacing]:
    """Yield strips that took what was left over, in any order: a pixel each, or one all of it."""

    def arranged(side: int, count: int, wider: int) -> tuple[float, list[int], float]:
        starts, step = np.zeros(count, np.int64), (axis.length - side * count) // wider
        price = UNEVEN + (math.log(math.comb(count, wider)) if wider > 1 else 0)
        gain = _best_path(gains, side, step, np.full((count, wider + 2), -np.inf), starts)
        return gain - price, starts.tolist(), price

    several, one = [], []
    for count in range(3, min(axis.length // LEAST_SIDE, _MOST_STRIPS) + 1):
        side, extra = divmod(axis.length, count)
        if extra > 1 and axis.allows(side, count):
            several.append(arranged(side, count, extra))
    for side in likely_sides(axis):
        count, extra = divmod(axis.length, side)
        if count > 1 and 0 < extra <= max(count, _MOST_WIDER) and axis.allows(side, count):
            one.append(arranged(side, count, 1))
    for _, starts, price in sorted(several)[-1:] + one:
        yield _between(starts, axis.length, price)


@kernel
def _best_path(gains: Float64s, side: int, step: int, totals: Float64s, starts: Int64s) -> float:
    """Viterbi's algorithm: write the best `starts`, and return their gain.

    `totals[k, 1 + j]` is the most gain if j of the first k strips are a `step` wider.
    """
    count, wider = totals.shape[0], totals.shape[1] - 2
    totals[0, 1] = 0
    for k in range(1, count):
        for j in range(min(k, wider) + 1):
            before = max(totals[k - 1, j], totals[k - 1, j + 1])
            totals[k, j + 1] = before + gains[k * side + j * step]
    gain = max(totals[count - 1, wider], totals[count - 1, wider + 1])
    for k in range(count - 1, -1, -1):
        wider -= totals[k, wider] > totals[k, wider + 1]
        starts[k] = k * side + wider * step
    return float(gain)


def irregular(gains: Float64s, axis: Axis) -> Iterator[Spacing]:
    """Yield pieces of any sizes: two, as of a rolled picture, and those between all clear cuts."""
    inner = range(axis.span.start + LEAST_SIDE, axis.span.stop - LEAST_SIDE + 1)
    cuts: list[int] = []
    for line in np.argsort(-gains, kind="stable")[:_MOST_STRIPS].tolist():
        is_apart = line in inner and all(abs(line - cut) >= LEAST_SIDE for cut in cuts)
        cuts += [line] * bool(is_apart and gains[line] > _PRICE_OF_ANY_CUT * bool(cuts))
    for some in {tuple(cuts[:1]), tuple(cuts)}:
        spacing = _between([0, *sorted(some)], axis.length, UNEVEN + _PRICE_OF_ANY_CUT * len(some))
        side = max(spacing.sizes)
        if side > spacing.side + 1 and axis.allows(side, len(some) + 1):
            yield spacing._replace(side=side)


def scaled(gains: Float64s, axis: Axis) -> Iterator[Spacing]:
    """Yield, with their score, pieces whose gutters lie a pixel out, as on a scaled sheet.

    The line on each side of a gutter is blended with it, and is left out.
    """
    span, gap = axis.span, axis.gap
    near = np.lib.stride_tricks.sliding_window_view(np.pad(gains, 1, "edge"), 3)
    counts = np.arange(2, min(len(span) // (LEAST_SIDE + gap), _MOST_PIECES) + 1)
    pitches = (len(span) + gap) / counts
    offsets = np.full(len(counts), span.start + 0.5)
    for best in best_sums(near.max(axis=1), offsets, pitches, span)[:1]:
        starts = (offsets[best] + pitches[best] * np.arange(counts[best])).astype(int)
        starts[1:] += near[starts[1:]].argmax(axis=1) - 1
        side = int(pitches[best]) - gap - 2
        if np.ptp(np.diff(starts)) and axis.allows(side, len(starts)):
            score = gains[starts[1:]].sum() - UNEVEN
            yield Spacing(side, (starts + 1).tolist(), UNEVEN, score, gap=gap + 2)


def _between(starts: list[int], length: int, price: float) -> Spacing:
    sizes = tuple(end - start for start, end in pairwise([*starts, length]))
    return Spacing(min(sizes), starts, price, sizes=sizes)

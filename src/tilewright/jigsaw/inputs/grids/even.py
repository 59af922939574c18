"""Spacings whose pieces are of one size, but perhaps for the last."""

from collections.abc import Iterator

import numpy as np

from tilewright.core.arrays import Float64s
from tilewright.jigsaw.grid import MOST_CLIPPED, clipping_allowed
from tilewright.jigsaw.inputs.grids.spacings import (
    BORDER,
    EXACT,
    LEAST_SIDE,
    LEFT_OVER,
    MARGIN,
    SHIFTED,
    UNEVEN,
    Axis,
    Spacing,
    best_sums,
    likely_sides,
)

_CUTS_TRIED = 4


def periodic(gains: Float64s, axis: Axis) -> Iterator[Spacing]:
    """Yield pieces at one pitch, which fill the sheet or leave a border or a margin."""
    length, span, gap = axis.length, axis.span, axis.gap
    for side, offset in _likely_starts(gains, axis):
        starts = range(offset, length - side + 1, side + gap)
        within = range(span.start - side // 2, span.stop - side // 2)
        inside = (
            starts[max(0, -((offset - within.start) // starts.step)) :] if offset > gap else starts
        )
        bordered = inside[: max(0, -((inside.start - within.stop) // inside.step))]
        even = range(offset, length - offset - side + 1, side + gap) if gap else starts
        for some in {each[: axis.pieces] for each in (starts, bordered, even)}:
            if len(some) >= (axis.pieces or (1 if axis.side else 2)):
                yield Spacing(side, some, _price(some, side, axis), gap=gap)
        rest = length - side * len(starts)
        is_narrow = LEAST_SIDE <= rest < side - 1  # A piece that lacks one pixel was clipped.
        if not (offset or gap) and is_narrow and axis.allows(side, len(starts) + 1):
            sizes = (side,) * len(starts) + (rest,)
            yield Spacing(side, range(0, length, side), MARGIN + 1, sizes=sizes)


def _likely_starts(gains: Float64s, axis: Axis) -> list[tuple[int, int]]:
    """Return the sides and offsets that about fill the sheet, and the best few of all others.

    A spacing starts at the sheet's edge or its border, or passes through a plain cut.
    """
    sides, gap = np.array(likely_sides(axis), np.int64)[:, np.newaxis], axis.gap
    plainest = np.argsort(-gains, kind="stable")[:_CUTS_TRIED] % (sides + gap)
    usual = [axis.span.start, 0, gap // 2, gap, axis.border * bool(gap)]
    offsets = np.hstack([np.tile(usual, (len(sides), 1)), plainest])
    rest = (axis.length + gap - 2 * offsets) % (sides + gap)
    is_filled = (offsets <= max(usual[1:])) & (rest < (1 if gap else axis.length // sides))
    is_filled[:, 0] |= (len(axis.span) + gap) % (sides[:, 0] + gap) == 0
    pitches = np.broadcast_to(sides + gap, offsets.shape)
    best = best_sums(gains, offsets.ravel(), pitches.ravel(), axis.span)
    is_filled.flat[best], is_filled[:1, 1] = True, True
    return sorted(
        {*zip((pitches[is_filled] - gap).tolist(), offsets[is_filled].tolist(), strict=True)}
    )


def _price(starts: range, side: int, axis: Axis) -> float:
    before, after = starts[0], axis.length - starts[-1] - side
    is_within = range(before, axis.length - after) == axis.span
    if axis.gap:
        # Blank pieces may widen a border, which is mostly as wide as a gutter, or half that.
        is_usual = before == after and before in (0, axis.gap // 2, axis.gap, axis.border)
        return EXACT if is_within else BORDER if is_usual and before <= axis.border else SHIFTED
    if before == after == 0:
        return EXACT
    if before == 0:
        return LEFT_OVER if after < len(starts) else MARGIN + (after >= side)
    return BORDER if is_within else SHIFTED


def single(gains: Float64s, axis: Axis) -> Iterator[Spacing]:
    """Yield the length of strips: all of the sheet's, that within its border, or up to a margin."""
    if axis.side is None and axis.pieces in (None, 1):
        yield Spacing(axis.length, (0,))
        if axis.span.start > 0 and axis.span.stop < axis.length:
            yield Spacing(len(axis.span), (axis.span.start,), BORDER)
        half = axis.length // 2 + 1
        if not axis.gap and gains[half:].max() > 0:
            yield Spacing(half + int(gains[half:].argmax()), (0,), MARGIN)


def clipped(axis: Axis) -> Iterator[Spacing]:
    """Yield pieces that would fill the sheet, had it not lost a few pixels at its ends."""
    for lost in range(1, MOST_CLIPPED + 1):
        whole = axis.length + lost
        # Among few pieces, a size that is a pixel out fits as well, and needs no clipping.
        for count in range(2 if axis.side else 2 * lost, whole // LEAST_SIDE + 1):
            side, left_over = divmod(whole, count)
            if not left_over and lost <= clipping_allowed(side) and axis.allows(side, count):
                for before in range(lost + 1):
                    yield Spacing(side, range(-before, whole - before, side), UNEVEN)

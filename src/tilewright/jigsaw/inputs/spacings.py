"""Fitting evenly spaced cuts to the evidence along one axis of a sheet.

A *spacing* is a guess at the cuts. Its *score* is the sum of the log odds of a cut at each of them,
less its *price*, which is high for an unusual way to divide a sheet. So a spacing with every second
cut gets half of the score, and one with twice the cuts is pulled down by the false ones.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tilewright.core.arrays import Float32s, Float64s, Int64s
from tilewright.core.jit.kernels import kernel
from tilewright.jigsaw.grid import MOST_CLIPPED, clipping_allowed

LEAST_SIDE = 8

_MOST_SIDE_WITH_MARGINS = 1024
_MOST_UNEVEN_PIECES = 128
_CUTS_TRIED, _SHORTLISTED = 4, 40
_MOST_TALLER = 16  # In pixels, or one for each strip.
_HIDDEN = 0.1  # The chance that a cut does not show, as neighbours have stayed together.
_SUREST, _MOST_AGAINST = 12.0, 7.0

# Prices, in log odds. Pieces that fill the sheet exactly have none.
_LEFT_OVER, BORDER, _UNEVEN, _MARGIN, _SHIFTED = 1.5, 2.0, 3.0, 4.0, 7.0
_ROLLED = 2.0  # Of a picture that was only shifted round its frame, so that one cut shows.


class Axis(NamedTuple):
    """What is known of one direction. `span` holds the lines within any plain border."""

    length: int
    span: range
    gap: int = 0
    side: int | None = None
    pieces: int | None = None

    def allows(self, side: int, count: int) -> bool:
        return self.side in (None, side) and self.pieces in (None, count)


class Spacing(NamedTuple):
    """Pieces of `side` pixels at `starts`. If they are not all alike, `sizes` has each one's."""

    side: int
    starts: Sequence[int]
    price: float = 0.0
    score: float = 0.0
    sizes: tuple[int, ...] = ()


def best_spacings(odds: Float32s, axis: Axis) -> list[Spacing]:
    """Return the spacings that the odds of a cut before each line speak for, best first.

    The plainest ones are always among them.
    """
    gains = _gains(odds)
    guesses = [*_even(gains, axis), *_single(gains, axis)]
    if not axis.gap:
        guesses += [*_resized(gains, axis), *_clipped(axis), *_one_taller(gains, axis)]
    listed = gains.tolist()
    found: dict[object, Spacing] = {}
    least_price = max(min((guess.price for guess in guesses), default=0), BORDER)
    for guess in sorted(guesses, key=lambda guess: guess.price):
        own = [listed[cut] for cut in cuts_of(guess, axis)]
        score = sum(own) - guess.price
        if own and guess.price in (0, BORDER):
            score = max(score, max(own) - _ROLLED - math.log(len(own)))
        if score > -_MOST_AGAINST * (guess.price < _SHIFTED) or guess.price <= least_price:
            found.setdefault(
                (guess.side, tuple(guess.starts), guess.sizes), guess._replace(score=score)
            )
    even = {each.side: each.score for each in found.values() if not each.price}
    kept = (each for each in found.values() if not _is_part(each, even))
    return sorted(kept, key=lambda spacing: -spacing.score)


def _is_part(spacing: Spacing, even: dict[int, float]) -> bool:
    """Return whether a narrow last piece is one of a finer spacing, which scores better."""
    last = spacing.sizes[-1] if spacing.sizes else spacing.side
    is_multiple = spacing.side > last and spacing.side % last == 0
    return is_multiple and even.get(last, -np.inf) > spacing.score


def from_edge(odds: Float32s, axis: Axis, side: int) -> Spacing:
    """Return the spacing of as many pieces as fit from the sheet's edge on, whatever its score."""
    starts = range(0, axis.length - side + 1, side)
    spacing = Spacing(side, starts, _price(starts, side, axis))
    return spacing._replace(score=_gains(odds[cuts_of(spacing, axis)]).sum() - spacing.price)


def _gains(odds: Float32s) -> Float64s:
    return np.asarray(np.logaddexp(np.minimum(odds + 1.0, _SUREST), np.log(_HIDDEN)), np.float64)


def cuts_of(spacing: Spacing, axis: Axis) -> Sequence[int]:
    """Return the lines before which a spacing has a cut. A margin of the picture starts at one."""
    end = spacing.starts[-1] + (spacing.sizes[-1] if spacing.sizes else spacing.side)
    has_margin = not axis.gap and end < axis.span.stop - 1
    return [*spacing.starts[1:], end] if has_margin else spacing.starts[1:]


def _single(gains: Float64s, axis: Axis) -> Iterator[Spacing]:
    """Yield the length of strips: all of the sheet's, that within its border, or up to a margin."""
    if axis.side is None and axis.pieces in (None, 1):
        yield Spacing(axis.length, (0,))
        if axis.span.start > 0 and axis.span.stop < axis.length:
            yield Spacing(len(axis.span), (axis.span.start,), BORDER)
        half = axis.length // 2 + 1
        if not axis.gap and gains[half:].max() > 0:
            yield Spacing(half + int(gains[half:].argmax()), (0,), _MARGIN)


def _even(gains: Float64s, axis: Axis) -> Iterator[Spacing]:
    length, span, gap = axis.length, axis.span, axis.gap
    for side, offset in _likely_starts(gains, axis):
        starts = range(offset, length - side + 1, side + gap)
        within = range(span.start - side // 2, span.stop - side // 2)
        inside = (
            starts[max(0, -((offset - within.start) // starts.step)) :] if offset > gap else starts
        )
        bordered = inside[: max(0, -((inside.start - within.stop) // inside.step))]
        for some in {starts[: axis.pieces], bordered[: axis.pieces]}:
            if len(some) >= (axis.pieces or (1 if axis.side else 2)):
                yield Spacing(side, some, _price(some, side, axis))
        rest = length - side * len(starts)
        is_narrow = LEAST_SIDE <= rest < side - 1  # A piece that lacks one pixel was clipped.
        if not (offset or gap) and is_narrow and axis.allows(side, len(starts) + 1):
            sizes = (side,) * len(starts) + (rest,)
            yield Spacing(side, range(0, length, side), _MARGIN + 1, sizes=sizes)


def _likely_starts(gains: Float64s, axis: Axis) -> list[tuple[int, int]]:
    """Return the sides and offsets that about fill the sheet, and the best few of all others.

    A spacing starts at the sheet's edge or its border, or passes through a plain cut.
    """
    sides, gap = np.array(_sides(axis), np.int64)[:, np.newaxis], axis.gap
    plainest = np.argsort(-gains, kind="stable")[:_CUTS_TRIED] % (sides + gap)
    offsets = np.hstack([np.tile([0, gap // 2, gap, axis.span.start], (len(sides), 1)), plainest])
    rest = (axis.length + gap - 2 * offsets) % (sides + gap)
    is_filled = (offsets <= gap) & (rest < (1 if gap else axis.length // sides))
    is_filled[:, 3] |= (len(axis.span) + gap) % (sides[:, 0] + gap) == 0
    pitches = np.broadcast_to(sides + gap, offsets.shape)
    best = _best_sums(gains, offsets.ravel(), pitches.ravel(), axis.span)
    is_filled.flat[best], is_filled[:1, :1] = True, True
    return sorted(
        {*zip((pitches[is_filled] - gap).tolist(), offsets[is_filled].tolist(), strict=True)}
    )


def _best_sums(gains: Float64s, offsets: ArrayLike, pitches: ArrayLike, span: range) -> Int64s:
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


def _price(starts: range, side: int, axis: Axis) -> float:
    before, after = starts[0], axis.length - starts[-1] - side
    if before == after <= axis.gap:
        return 0
    if before == 0:
        return _LEFT_OVER if after < len(starts) else _MARGIN + (after >= side)
    return BORDER if range(before, axis.length - after) == axis.span else _SHIFTED


def _sides(axis: Axis) -> list[int]:
    if axis.side:
        return [axis.side]
    if axis.pieces:
        widest = (axis.length + axis.gap) // axis.pieces - axis.gap
        narrowest = max(widest // 2, widest - _MOST_SIDE_WITH_MARGINS, 2)
        return list(range(widest, narrowest - 1, -1))
    large = {
        (length + axis.gap) // n - axis.gap
        for n in range(2, 64)
        for length in (axis.length, len(axis.span))
    }
    sides = large.union(range(min(axis.length // 2, _MOST_SIDE_WITH_MARGINS) + 1))
    return sorted(side for side in sides if side >= LEAST_SIDE)


def _resized(gains: Float64s, axis: Axis) -> Iterator[Spacing]:
    """Yield cuts at equal fractions of the length, so that the pieces differ by a pixel."""
    length = axis.length
    guesses = [
        (parts, rounding)
        for parts in range(2, min(length // LEAST_SIDE, _MOST_UNEVEN_PIECES))
        for rounding in (0, parts // 2)
        if length % parts and axis.allows(length // parts, parts)
    ]
    offsets, pitches = [r / parts for parts, r in guesses], [length / parts for parts, _ in guesses]
    for parts, rounding in (
        guesses[best] for best in _best_sums(gains, offsets, pitches, axis.span)
    ):
        starts = [(part * length + rounding) // parts for part in range(parts)]
        yield Spacing(length // parts, starts, _UNEVEN)


def _clipped(axis: Axis) -> Iterator[Spacing]:
    """Yield pieces that would fill the sheet, had it not lost a few pixels at its ends."""
    for lost in range(1, MOST_CLIPPED + 1):
        whole = axis.length + lost
        # Among few pieces, a size that is a pixel out fits as well, and needs no clipping.
        for count in range(2 if axis.side else 2 * lost, whole // LEAST_SIDE + 1):
            side, left_over = divmod(whole, count)
            if not left_over and lost <= clipping_allowed(side) and axis.allows(side, count):
                for before in range(lost + 1):
                    yield Spacing(side, range(-before, whole - before, side), _UNEVEN)


def _one_taller(gains: Float64s, axis: Axis) -> Iterator[Spacing]:
    """Yield strips of which one took what was left over, wherever the cuts put that one."""
    for side in _sides(axis):
        count, extra = divmod(axis.length, side)
        if (
            0 < extra <= min(max(count, _MOST_TALLER), side)
            and count > 1
            and axis.allows(side, count)
        ):
            early = np.arange(1, count) * side
            taller = int(np.append(0, (gains[early] - gains[early + extra]).cumsum()).argmax())
            starts = [side * index + extra * (index > taller) for index in range(count)]
            sizes = tuple(side + extra * (index == taller) for index in range(count))
            yield Spacing(side, starts, _UNEVEN, sizes=sizes)

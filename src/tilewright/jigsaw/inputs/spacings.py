"""Fitting evenly spaced cuts to the evidence along one axis of a sheet.

A *spacing* is a guess at the cuts. Its *score* is the sum of the log odds of a cut at each of them,
less its *price*, which is high for an unusual way to divide a sheet. So a spacing with every second
cut gets half of the score, and one with twice the cuts is pulled down by the false ones.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tilewright.core.arrays import Float32s, Float64s, Int64s
from tilewright.core.jit.kernels import kernel
from tilewright.jigsaw.grid import MOST_CLIPPED, clipping_allowed

LEAST_SIDE = 8

_MOST_SIDE_WITH_MARGINS = 1024
_MOST_UNEVEN_PIECES, _MOST_MIXED_STRIPS = 128, 64
_CUTS_TRIED, _SHORTLISTED = 4, 40
_MOST_TALLER = 16  # In pixels, or one for each strip.
_HIDDEN = 0.1  # The chance that a cut does not show, as neighbours have stayed together.
_SUREST, _MOST_AGAINST = 12.0, 7.0

# Prices, in log odds. Pieces that fill the sheet exactly have none.
_LEFT_OVER, _BORDER, _UNEVEN, _MARGIN, _SHIFTED = 1.5, 2.0, 3.0, 4.0, 7.0
PLAIN_PRICES = 0, _BORDER
_PRICE_OF_ANY_CUT = 2.5
_ROLLED = 2.0  # Of a picture that was only shifted round its frame, so that one cut shows.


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
    price: float = 0.0
    score: float = 0.0
    sizes: tuple[int, ...] = ()
    gap: int = 0


def best_spacings(odds: Float32s, axis: Axis) -> list[Spacing]:
    """Return the spacings that the odds of a cut before each line speak for, best first.

    The plainest ones are always among them.
    """
    gains = _gains(odds)
    guesses = [*_even(gains, axis), *_single(gains, axis)]
    if not axis.gap:
        guesses += [*_resized(gains, axis), *_mixed(gains, axis), *_one_taller(gains, axis)]
        guesses += [*_clipped(axis), *_irregular(gains, axis)]
    listed = gains.tolist()
    found: dict[object, Spacing] = {}
    least_price = max(min((guess.price for guess in guesses), default=0), _BORDER)
    for guess in sorted(guesses, key=lambda guess: guess.price):
        score = _score(guess, [listed[cut] for cut in cuts_of(guess, axis)])
        if score > -_MOST_AGAINST * (guess.price < _SHIFTED) or guess.price <= least_price:
            found.setdefault(
                (guess.side, tuple(guess.starts), guess.sizes), guess._replace(score=score)
            )
    even = {each.side: each.score for each in found.values() if not each.price}
    kept = [each for each in found.values() if not _is_part(each, even)]
    if axis.gap:
        best = max((each.score + each.price for each in kept), default=0)
        kept += [each for each in _scaled(gains, axis) if each.score > best]
    return sorted(kept, key=lambda spacing: -spacing.score)


def score_under(odds: Float32s, spacing: Spacing, axis: Axis) -> float:
    """Return the score that a spacing would have had from other evidence."""
    return _score(spacing, _gains(odds[[*cuts_of(spacing, axis)]]).tolist())


def _score(spacing: Spacing, gains: list[float]) -> float:
    if gains and spacing.price in PLAIN_PRICES and not spacing.gap:
        return max(sum(gains) - spacing.price, max(gains) - _ROLLED - math.log(len(gains)))
    return sum(gains) - spacing.price


def _is_part(spacing: Spacing, even: dict[int, float]) -> bool:
    """Return whether a narrow last piece is one of a finer spacing, which scores better."""
    last = spacing.sizes[-1] if spacing.sizes else spacing.side
    is_multiple = spacing.side > last and spacing.side % last == 0
    return is_multiple and even.get(last, -np.inf) > spacing.score


def _gains(odds: Float32s) -> Float64s:
    return np.asarray(np.logaddexp(np.minimum(odds + 1.0, _SUREST), np.log(_HIDDEN)), np.float64)


def cuts_of(spacing: Spacing, axis: Axis) -> Sequence[int]:
    """Return the lines before which a spacing has a cut. A margin of the picture starts at one."""
    end = spacing.starts[-1] + (spacing.sizes[-1] if spacing.sizes else spacing.side)
    has_margin = not spacing.gap and end < axis.span.stop - 1
    return [*spacing.starts[1:], end] if has_margin else spacing.starts[1:]


def _single(gains: Float64s, axis: Axis) -> Iterator[Spacing]:
    """Yield the length of strips: all of the sheet's, that within its border, or up to a margin."""
    if axis.side is None and axis.pieces in (None, 1):
        yield Spacing(axis.length, (0,))
        if axis.span.start > 0 and axis.span.stop < axis.length:
            yield Spacing(len(axis.span), (axis.span.start,), _BORDER)
        half = axis.length // 2 + 1
        if not axis.gap and gains[half:].max() > 0:
            yield Spacing(half + int(gains[half:].argmax()), (0,), _MARGIN)


def _irregular(gains: Float64s, axis: Axis) -> Iterator[Spacing]:
    """Yield pieces of any sizes: two, as of a rolled picture, and those between all clear cuts."""
    inner = range(axis.span.start + LEAST_SIDE, axis.span.stop - LEAST_SIDE + 1)
    cuts: list[int] = []
    for line in np.argsort(-gains, kind="stable")[:_MOST_MIXED_STRIPS].tolist():
        is_apart = line in inner and all(abs(line - cut) >= LEAST_SIDE for cut in cuts)
        cuts += [line] * bool(is_apart and gains[line] > _PRICE_OF_ANY_CUT * bool(cuts))
    for some in {tuple(cuts[:1]), tuple(cuts)}:
        spacing = _uneven([0, *sorted(some)], axis.length, _UNEVEN + _PRICE_OF_ANY_CUT * len(some))
        side = max(spacing.sizes)
        if side > spacing.side + 1 and axis.allows(side, len(some) + 1):
            yield spacing._replace(side=side)


def _even(gains: Float64s, axis: Axis) -> Iterator[Spacing]:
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
            yield Spacing(side, range(0, length, side), _MARGIN + 1, sizes=sizes)


def _likely_starts(gains: Float64s, axis: Axis) -> list[tuple[int, int]]:
    """Return the sides and offsets that about fill the sheet, and the best few of all others.

    A spacing starts at the sheet's edge or its border, or passes through a plain cut.
    """
    sides, gap = np.array(_sides(axis), np.int64)[:, np.newaxis], axis.gap
    plainest = np.argsort(-gains, kind="stable")[:_CUTS_TRIED] % (sides + gap)
    usual = [axis.span.start, 0, gap // 2, gap, axis.border * bool(gap)]
    offsets = np.hstack([np.tile(usual, (len(sides), 1)), plainest])
    rest = (axis.length + gap - 2 * offsets) % (sides + gap)
    is_filled = (offsets <= max(usual[1:])) & (rest < (1 if gap else axis.length // sides))
    is_filled[:, 0] |= (len(axis.span) + gap) % (sides[:, 0] + gap) == 0
    pitches = np.broadcast_to(sides + gap, offsets.shape)
    best = _best_sums(gains, offsets.ravel(), pitches.ravel(), axis.span)
    is_filled.flat[best], is_filled[:1, 1] = True, True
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
    is_within = range(before, axis.length - after) == axis.span
    if axis.gap:
        # Blank pieces may widen a border, which is mostly as wide as a gutter, or half that.
        is_usual = before == after and before in (0, axis.gap // 2, axis.gap, axis.border)
        return 0 if is_within else _BORDER if is_usual and before <= axis.border else _SHIFTED
    if before == after == 0:
        return 0
    if before == 0:
        return _LEFT_OVER if after < len(starts) else _MARGIN + (after >= side)
    return _BORDER if is_within else _SHIFTED


def _sides(axis: Axis) -> list[int]:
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
        yield _uneven(starts, length, _UNEVEN)


def _mixed(gains: Float64s, axis: Axis) -> Iterator[Spacing]:
    """Yield the likeliest strips that differ by a pixel, with the wider ones in any order."""
    guesses = []
    for parts in range(3, min(axis.length // LEAST_SIDE, _MOST_MIXED_STRIPS) + 1):
        side, extra = divmod(axis.length, parts)
        if extra > 1 and axis.allows(side, parts):
            starts, price = np.zeros(parts, np.int64), _UNEVEN + math.log(math.comb(parts, extra))
            total = _best_path(gains, side, np.full((parts, extra + 2), -np.inf), starts)
            guesses.append((total - price, _uneven(starts.tolist(), axis.length, price)))
    yield from (each for _, each in sorted(guesses, key=lambda guess: -guess[0])[:1])


@kernel
def _best_path(gains: Float64s, side: int, totals: Float64s, starts: Int64s) -> float:
    """Viterbi's algorithm: write the best `starts`, and return their gain.

    `totals[k, 1 + j]` is the most gain if j of the first k strips are a pixel wider.
    """
    parts, extra = totals.shape[0], totals.shape[1] - 2
    totals[0, 1] = 0
    for k in range(1, parts):
        for j in range(min(k, extra) + 1):
            totals[k, j + 1] = gains[k * side + j] + max(totals[k - 1, j], totals[k - 1, j + 1])
    wider = extra
    for k in range(parts - 1, -1, -1):
        wider -= totals[k, wider] > totals[k, wider + 1]
        starts[k] = k * side + wider
    return float(max(totals[parts - 1, extra], totals[parts - 1, extra + 1]))


def _uneven(starts: list[int], length: int, price: float) -> Spacing:
    sizes = tuple(end - start for start, end in pairwise([*starts, length]))
    return Spacing(min(sizes), starts, price, sizes=sizes)


def _scaled(gains: Float64s, axis: Axis) -> Iterator[Spacing]:
    """Yield, with their score, pieces whose gutters lie a pixel out, as on a scaled sheet.

    The line on each side of a gutter is blended with it, and is left out.
    """
    span, gap = axis.span, axis.gap
    near = np.lib.stride_tricks.sliding_window_view(np.pad(gains, 1, "edge"), 3)
    counts = np.arange(2, min(len(span) // (LEAST_SIDE + gap), _MOST_UNEVEN_PIECES) + 1)
    pitches = (len(span) + gap) / counts
    offsets = np.full(len(counts), span.start + 0.5)
    for best in _best_sums(near.max(axis=1), offsets, pitches, span)[:1]:
        starts = (offsets[best] + pitches[best] * np.arange(counts[best])).astype(int)
        starts[1:] += near[starts[1:]].argmax(axis=1) - 1
        side = int(pitches[best]) - gap - 2
        if np.ptp(np.diff(starts)) and axis.allows(side, len(starts)):
            score = gains[starts[1:]].sum() - _UNEVEN
            yield Spacing(side, (starts + 1).tolist(), _UNEVEN, score, gap=gap + 2)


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
            yield _uneven(starts, axis.length, _UNEVEN)

"""Fitting evenly spaced cuts to the evidence, one direction at a time.

A *comb* is a guess at the cuts. Each of them *votes*: for the comb if its evidence clears a bar,
and against it if not. So a comb with every second cut gets half of the votes, and one with
twice the cuts is voted down by the false ones.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float64s, Int64s
from tilewright.jigsaw.lines import Evidence

MIN_DETECTED_SIDE = 8

_MAX_SIDE_WITH_MARGINS = 1024
_MAX_UNEVEN_PIECES = 128
_FAINTEST_CUT = 0.04

# In votes. A plain comb, which fills the sheet exactly, wins unless another is clearly better.
_MARGIN_COST, _UNEVEN_COST, _SHIFT_COST = 1.0, 1.0, 2.0


class Axis(NamedTuple):
    """What is known of one direction. `span` holds the lines within any plain border."""

    length: int
    span: range
    gap: int
    side: int | None
    count: int | None

    def allows(self, side: int, count: int) -> bool:
        return self.side in (None, side) and self.count in (None, count)


class Comb(NamedTuple):
    """Pieces of `side` pixels at `starts`. `strength` is the mean evidence on their cuts."""

    side: int
    starts: tuple[int, ...]
    votes: float = 0.0
    strength: float = 0.0


class _Guess(NamedTuple):
    side: int
    starts: Int64s
    cost: float


def best_combs(evidence: Evidence, axis: Axis) -> list[Comb]:
    """The best comb for each piece side, best first."""
    strength, weight = evidence
    inside = strength[axis.span.start + 1 : axis.span.stop]
    noise = max(2 * np.quantile(strength, 0.8), inside.max(initial=0) / 10, _FAINTEST_CUT)
    ranking = np.argsort(-inside) + axis.span.start + 1
    best: dict[int, Comb] = {}
    for side, starts, cost in _guesses(strength, axis):
        cuts = starts[1:] if axis.gap else np.append(starts, starts[-1] + side)
        cuts = cuts[(cuts > axis.span.start + 1) & (cuts < axis.span.stop - 1)]
        bar = max(noise, 0.8 * _rival(strength, ranking, cuts))
        votes = float(_votes(strength[cuts] / bar) @ weight[cuts]) - cost
        if side not in best or votes > best[side].votes:
            mean = strength[starts[1:]].sum() / max(len(starts) - 1, 1)
            best[side] = Comb(side, tuple(starts.tolist()), votes, mean)
    return sorted(best.values(), key=lambda comb: -comb.votes)


def _votes(ratios: Float64s) -> Float64s:
    """Damped both ways: one edge must not outvote many cuts, and a true cut can be invisible."""
    return np.where(ratios > 1, np.log2(np.maximum(ratios, 1)), 1.5 * (np.maximum(ratios, 0) - 1))


def _rival(strength: Float64s, ranking: Int64s, cuts: Int64s) -> float:
    """The usual evidence on the strongest lines that are not at, or next to, the cuts."""
    explained = np.zeros(len(strength), bool)
    explained[cuts - 1] = explained[cuts] = explained[cuts + 1] = True
    strongest = ranking[: 4 * len(cuts) + 1]
    rivals = strongest[~explained[strongest]][len(cuts) // 2 :]
    return float(strength[rivals[0]]) if len(rivals) else 0


def _guesses(strength: Float64s, axis: Axis) -> Iterator[_Guess]:
    length, span, gap, _, count = axis
    for side in _sides(axis):
        pitch = side + gap
        costs = {0: 0.0, gap // 2: 0.0, gap: 0.0}
        costs.setdefault(span.start, _MARGIN_COST)
        if side <= _MAX_SIDE_WITH_MARGINS:
            folded = np.bincount(np.arange(length) % pitch, strength)
            costs.setdefault(int(folded.argmax()), _SHIFT_COST)
        for offset, cost in costs.items():
            starts = np.arange(offset, length - side + 1, pitch)
            if len(starts) and (offset > gap or length - starts[-1] - side != offset):
                # There is a margin, and pieces that would lie in its plain part are none.
                starts = starts[
                    (starts + side // 2 > span.start) & (starts + side // 2 < span.stop)
                ]
                cost += _MARGIN_COST
            if len(starts) >= (count or (1 if axis.side else 2)):
                yield _Guess(side, starts[:count], cost + max(0, len(starts) - (count or length)))
    if not gap:
        yield from _uneven_guesses(axis)


def _sides(axis: Axis) -> list[int]:
    if axis.side:
        return [axis.side]
    if axis.count:
        widest = (axis.length + axis.gap) // axis.count - axis.gap
        narrowest = max(widest // 2, widest - _MAX_SIDE_WITH_MARGINS, 2)
        return list(range(widest, narrowest - 1, -1))
    large = {(axis.length + axis.gap) // parts - axis.gap for parts in range(2, 64)}
    sides = large.union(range(min(axis.length // 2, _MAX_SIDE_WITH_MARGINS) + 1))
    return sorted(side for side in sides if side >= MIN_DETECTED_SIDE)


def _uneven_guesses(axis: Axis) -> Iterator[_Guess]:
    """Cuts at equal fractions of the length, so that the pieces differ by a pixel."""
    for parts in range(2, min(axis.length // MIN_DETECTED_SIDE, _MAX_UNEVEN_PIECES)):
        side, left_over = divmod(axis.length, parts)
        if left_over and axis.allows(side, parts):
            for rounding in (0, parts // 2):
                starts = (np.arange(parts) * axis.length + rounding) // parts
                yield _Guess(side, starts, _UNEVEN_COST)

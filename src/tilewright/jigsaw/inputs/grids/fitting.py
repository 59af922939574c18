"""Fitting spacings to the evidence along one axis, whatever kind of evidence it is."""

import numpy as np

from tilewright.core.arrays import Float32s
from tilewright.jigsaw.inputs.grids import even, uneven
from tilewright.jigsaw.inputs.grids.spacings import (
    BORDER,
    EXACT,
    SHIFTED,
    Axis,
    Spacing,
    cuts_of,
    gains_of,
    score_of,
)

_MOST_AGAINST = 7.0


def best_spacings(odds: Float32s, axis: Axis) -> list[Spacing]:
    """Return the spacings that the odds of a cut before each line speak for, best first.

    The plainest ones are always among them.
    """
    gains = gains_of(odds)
    guesses = [*even.periodic(gains, axis), *even.single(gains, axis)]
    if not axis.gap:
        guesses += [*uneven.resized(gains, axis), *uneven.widened(gains, axis)]
        guesses += [*even.clipped(axis), *uneven.irregular(gains, axis)]
    listed = gains.tolist()
    found: dict[object, Spacing] = {}
    least_price = max(min((guess.price for guess in guesses), default=0), BORDER)
    for guess in sorted(guesses, key=lambda guess: guess.price):
        score = score_of(guess, [listed[cut] for cut in cuts_of(guess, axis)])
        if score > -_MOST_AGAINST * (guess.price < SHIFTED) or guess.price <= least_price:
            found.setdefault(
                (guess.side, tuple(guess.starts), guess.sizes), guess._replace(score=score)
            )
    exact = {each.side: each.score for each in found.values() if each.price == EXACT}
    kept = [each for each in found.values() if not _is_part(each, exact)]
    if axis.gap:
        best = max((each.score + each.price for each in kept), default=0)
        kept += [each for each in uneven.scaled(gains, axis) if each.score > best]
    return sorted(kept, key=lambda spacing: -spacing.score)


def _is_part(spacing: Spacing, exact: dict[int, float]) -> bool:
    """Return whether a narrow last piece is one of a finer spacing, which scores better."""
    last = spacing.sizes[-1] if spacing.sizes else spacing.side
    is_multiple = spacing.side > last and spacing.side % last == 0
    return is_multiple and exact.get(last, -np.inf) > spacing.score

"""Fit the networks that choose a reading and judge its picture, from one solve of each reading."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from tilewright.core.control import Run
from tilewright.core.errors import InputError
from tilewright.jigsaw.attempts import attempt_beside
from tilewright.jigsaw.finishing import finished
from tilewright.jigsaw.packing import as_result
from tilewright.jigsaw.readings import propose
from tilewright.jigsaw.request import Request
from tilewright.jigsaw.solver import under_both_measures
from tilewright.jigsaw.verdict import score, sure
from tilewright.jigsaw.verdict.advice import Verdict
from training.fitting import averaged, fit_choices, fit_odds, store

_MOST_READINGS = 8
_WEIGHT_IF_MISSING = 0.4  # A missing piece is far commoner here than among what people bring.


class Trial(NamedTuple):
    """A case's readings, solved. Each list has an entry for each.

    `pictures` has the features for `sure`, and whether the picture is right, under each measure.
    """

    form: str
    features: list
    restore: list
    are_own: list
    pictures: list


def trial_of(case):
    request = Request(rotate=bool(case.options))

    with Run(threads=1) as run:

        def restores(made):
            if case.form == "never scrambled":
                return made.is_unchanged
            made = finished(made, request.hints)
            return case.is_restored_by(as_result(made, Verdict((False,)), request, run))

        attempts, right, pictures = [], [], []
        for made in _attempts(case, request, run):
            attempts.append(made)
            right.append(restores(made))
            pictures.append([])
            if right[-1] or _is_own(case, made):  # `sure` learns from the right readings alone.
                pictures[-1] += _judged(made, right[-1])
                for number, each in enumerate(under_both_measures(made, request, run)):
                    pictures[-1] += _judged(each, restores(each) if number else right[-1])
            # To save time, the answer decides when to stop.
            first = attempts[0]
            is_clear = len(attempts) > 1 and _is_own(case, first) and first.reading.odds > 2
            if is_clear and (len(first.reading.pieces) > 60 or (right[0] and case.order[0] % 4)):
                break
    return attempts and Trial(
        case.form,
        [each.features for each in attempts],
        right,
        [_is_own(case, each) for each in attempts],
        pictures,
    )


def _attempts(case, request, run):
    """Only now and then is a board looked for in vain, to save time."""
    seeks_boards = case.form in ("game", "never scrambled") or case.source[0].sum() % 8 == 3
    earlier = []
    try:
        for reading in islice(propose(case.source, request, run, seeks_boards), _MOST_READINGS):
            if made := attempt_beside(earlier, reading, request, run):
                earlier.append(made)
                yield made
    except InputError:
        return


def _is_own(case, made):
    """Whether an attempt has the true pieces, in the true frame."""
    if case.form == "never scrambled":
        return made.is_unchanged
    grid, frames = made.reading.pieces.grid, {case.frame, case.frame[:: -1 if case.options else 1]}
    is_own = grid is None or (case.is_cut_by(grid) and made.pictures[0].poses.shape in frames)
    return is_own and made.reading.measure is not None


def _judged(made, is_right):
    solved = made.pictures[0]
    if made.is_unchanged or solved.stated or not solved.seams.join.size:
        return []
    return [(sure.features(solved, made), is_right)]


def fit_readings(trials):
    """The reading to keep restores the picture or, if none does, has the true pieces.

    A solve stops at the first high score, so the choice is learnt after each attempt.
    """
    rng, choices = np.random.default_rng(0), []
    for trial in trials:
        right = np.array(trial.restore if any(trial.restore) else trial.are_own)
        features = np.array(trial.features)
        choices += [(features[:count], right[:count]) for count in {1, 2, len(right)}]
    store(score.NETWORK, averaged([fit_choices(choices, 12, 3000, rng, 0.5) for _ in range(3)]))


def fit_sure(trials):
    rows = [
        (features, is_right, _WEIGHT_IF_MISSING if trial.form == "missing" else 1.0)
        for trial in trials
        for pictures in trial.pictures
        for features, is_right in pictures
    ]
    features, right, weights = map(np.array, zip(*rows, strict=True))
    rng = np.random.default_rng(0)
    fits = [fit_odds(features, right, weights, 16, 2000, rng, 0.7) for _ in range(5)]
    store(sure.NETWORK, averaged(fits))

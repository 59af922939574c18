"""Fit the networks that rank grids and judge layouts. Each draws on those before it."""

from itertools import islice

import numpy as np

from tilewright.core.control import Run
from tilewright.core.errors import InputError
from tilewright.jigsaw.attempts import attempt
from tilewright.jigsaw.grid import Grid, Hints
from tilewright.jigsaw.inputs import detection, ranking
from tilewright.jigsaw.inputs.pieces import Pieces, from_grid
from tilewright.jigsaw.inputs.sheets import Sheet
from tilewright.jigsaw.packing import as_result
from tilewright.jigsaw.poses import first_poses
from tilewright.jigsaw.readings import measures_for, propose
from tilewright.jigsaw.request import Request
from tilewright.jigsaw.solver import solve_best, under_other_measure
from tilewright.jigsaw.verdict import borders, confidence, score, sure
from tilewright.jigsaw.verdict.advice import Verdict
from tilewright.jigsaw.verdict.solved import Solved
from training.fitting import averaged, fit_choices, fit_odds, store

_SEAMS_FROM_EACH = 40  # Or the large jigsaws would drown the small ones.
_MOST_FOR_BORDERS = 200
_PLAIN_FORMS = ("sheet", "margin", "worn", "files", "never scrambled", "shredded", "endless")


def grid_choice(case):
    """The features of a sheet's proposed grids, and which of them is its own."""
    sheet = Sheet(case.source)
    if not case.tops or not (proposals := detection.proposals(*sheet.views, Hints())):
        return None
    is_own = [case.form != "never scrambled" and case.lies_on(each.grid) for each in proposals]
    return ranking.features(proposals, *sheet.views), np.array(is_own)


def fit_grids(choices):
    rng, choices = np.random.default_rng(0), list(filter(None, choices))
    count = ranking.AXIS_FEATURES
    swapped = np.r_[count : 2 * count, :count, 2 * count : choices[0][0].shape[1]]
    choices += [
        (features[:, swapped], is_own) for features, is_own in choices
    ]  # Transposed sheets.
    store(ranking.NETWORK, averaged([fit_choices(choices, 20, 4000, rng, 0.7) for _ in range(2)]))


def border_choices(case):
    """For each ring of the true layout, the features of its lines. The last is the border."""
    if case.form not in _PLAIN_FORMS:
        return []
    if len(case.order) > _MOST_FOR_BORDERS or case.kind == "noise":
        return []
    if case.tops:
        grid = Grid(case.piece, tuple(case.lefts), tuple(case.tops))
        pieces = from_grid(Sheet(case.source), grid)
    else:
        pieces = Pieces.read(case.source)
    measure = measures_for(pieces, Request())[0]
    costs = measure.compare(pieces, 1, 1, Run(threads=1)).costs
    solved = Solved(pieces, np.arange(len(pieces)), first_poses(case.layout, 1), 1, costs)
    choices = []
    for axis, lines in enumerate(case.frame):
        if lines > 1:  # Some learn to do without knowing which way is up.
            direction = (1 - 2 * axis) * (len(case.order) % 7 > 0)
            picture, ring = solved.picture.swapaxes(0, axis), solved.rings[axis]
            features = borders.line_features(picture, ring, solved.margins[axis], direction)
            choices.append((features, np.arange(lines) == lines - 1))
    return choices


def fit_borders(choices):
    rng, choices = np.random.default_rng(0), [each for some in choices for each in some]
    store(borders.NETWORK, averaged([fit_choices(choices, 16, 3000, rng, 0.7) for _ in range(2)]))


def solved_readings(case):
    """Each attempt on a case, whether it restores the picture, and whether it has the true pieces.

    The answer decides when to stop, to save time.
    """
    request, outcomes = Request(rotate=bool(case.options)), []
    with Run(threads=1) as run:
        try:
            readings = propose(case.source, request, run, _seeks_boards(case))
            for reading in islice(readings, 8):
                made = attempt(reading, request, run)
                result = as_result(made, Verdict((False,)), request, run)
                outcomes.append((made, *_judged(case, made, result)))
                is_enough = len(outcomes) > 1 and outcomes[0][2] and outcomes[0][0].reading.odds > 2
                if is_enough and (
                    len(reading.pieces) > 60 or (outcomes[0][1] and case.order[0] % 4)
                ):
                    break
        except InputError:
            pass
    return outcomes


def _judged(case, made, result):
    if case.form == "never scrambled":
        return (made.is_unchanged,) * 2
    grid, frames = (
        result.pieces.grid,
        {case.frame, case.frame[::-1] if case.options else case.frame},
    )
    is_own = grid is None or (case.lies_on(grid) and (result.rows, result.cols) in frames)
    return case.is_restored_by(result), is_own and made.reading.measure is not None


def final_attempts(case):
    """The chosen reading under each of its measures, as in `solved_readings`, and its log odds."""
    request = Request(rotate=bool(case.options))
    with Run(threads=1) as run:
        try:
            tried, _ = solve_best(
                propose(case.source, request, run, _seeks_boards(case)), request, run
            )
        except InputError:
            return [], 0.0
        best = max(tried, key=lambda each: each.score)
        attempts = [best, *filter(None, [under_other_measure(best, request, run)])]
        results = (as_result(made, Verdict((False,)), request, run) for made in attempts)
        outcomes = [
            (made, *_judged(case, made, result))
            for made, result in zip(attempts, results, strict=True)
        ]
    return outcomes, score.odds_of(best, tried)


def _seeks_boards(case):
    """Only now and then is a board looked for in vain, to save time."""
    return case.form == "game" or case.source[0].sum() % 12 == 3


def seam_examples(case, made, rng):
    """Some seams of an upright attempt on the true pieces, and whether each is right."""
    if not made.comparison or case.form in ("turned", "upside down", "stray", "two pictures"):
        return None
    solved, truth = made.pictures[0], case.layout
    if case.form == "never scrambled" or len(solved.pieces) != len(case.order):
        return None
    features, right = [], []
    for axis, ring in enumerate(solved.rings):
        layout, true = (table.swapaxes(0, axis) for table in (solved.poses >> 2, truth))
        following = np.full(len(case.order) + 1, -2)
        following[true[:-1]] = true[1:]
        features.append(solved.seam_features[axis][ring.is_seam[:-1]])
        right.append((following[layout[:-1]] == layout[1:])[ring.is_seam[:-1]])
    some = rng.permutation(sum(map(len, right)))[:_SEAMS_FROM_EACH]
    return np.vstack(features)[some], np.concatenate(right)[some]


def fit_seams(examples):
    features, right = map(np.concatenate, zip(*filter(None, examples), strict=True))
    rng = np.random.default_rng(0)
    store(confidence.NETWORK, fit_odds(features, right, np.ones(len(right)), 12, 5000, rng, 0.1))


def reading_choice(outcomes):
    """The reading to keep restores the picture or, if none does, has the true pieces."""
    made, restores, is_own = zip(*outcomes, strict=True)
    return np.array([each.features for each in made]), np.array(
        restores if any(restores) else is_own
    )


def fit_readings(choices):
    """A solve stops at the first high score, so the choice is learnt after each attempt."""
    rng = np.random.default_rng(0)
    choices = [
        (features[:count], right[:count])
        for features, right in choices
        for count in {1, 2, len(right)}
    ]
    store(score.NETWORK, averaged([fit_choices(choices, 12, 3000, rng, 0.15) for _ in range(3)]))


def sure_example(case, made, is_right, odds):
    solved = made.pictures[0]
    if made.is_unchanged or solved.stated or not solved.seams.join.size:
        return None
    return sure.features(solved, made.reading, odds), is_right, _weight(case.form)


def _weight(form):
    """A missing piece is far commoner among these cases than among what people bring."""
    return 0.4 if form == "missing" else 1.0


def fit_sure(examples):
    features, right, weights = map(np.array, zip(*filter(None, examples), strict=True))
    rng = np.random.default_rng(0)
    store(
        sure.NETWORK,
        averaged([fit_odds(features, right, weights, 10, 1200, rng, 1.8) for _ in range(5)]),
    )

"""Fit the networks that rank grids, choose borders and rate seams."""

from dataclasses import replace
from itertools import product

import numpy as np

from tilewright.core.control import Run
from tilewright.jigsaw.attempts import attempt
from tilewright.jigsaw.grid import Grid, Hints
from tilewright.jigsaw.inputs.grids import ranking
from tilewright.jigsaw.inputs.grids.proposals import proposals
from tilewright.jigsaw.inputs.pieces import Pieces, from_grid
from tilewright.jigsaw.inputs.sheets import CERTAIN, Sheet
from tilewright.jigsaw.measuring import measures_for
from tilewright.jigsaw.poses import first_poses
from tilewright.jigsaw.readings import propose
from tilewright.jigsaw.request import Request
from tilewright.jigsaw.verdict import borders, confidence, score
from tilewright.jigsaw.verdict.rivals import looking_alike
from tilewright.jigsaw.verdict.solved import Solved
from tilewright.vision.likeness import alike_groups
from training.fitting import averaged, fit_choices, fit_odds, store

_SEAMS_FROM_EACH = 40  # Or the large jigsaws would drown the small ones.
_MOST_FOR_BORDERS = 500
_PLAIN_FORMS = ("sheet", "margin", "worn", "files", "never scrambled", "shredded", "endless")


def grid_choice(case):
    """The features of a sheet's proposed grids, and which of them is its own."""
    sheet = Sheet(case.source)
    if not case.tops or not (found := proposals(*sheet.views, Hints())):
        return None
    is_own = [case.is_cut_by(each.grid) for each in found]
    return ranking.features(found, *sheet.views), np.array(is_own)


def fit_grids(choices):
    rng, choices = np.random.default_rng(0), list(filter(None, choices))
    count = ranking.AXIS_FEATURES
    swapped = np.r_[count : 2 * count, :count, 2 * count : choices[0][0].shape[1]]
    choices += [
        (features[:, swapped], is_own) for features, is_own in choices
    ]  # Transposed sheets.
    store(ranking.NETWORK, averaged([fit_choices(choices, 24, 5000, rng, 0.5) for _ in range(7)]))


def true_pieces(case):
    if case.form not in _PLAIN_FORMS or case.kind == "noise":
        return None
    if not case.tops:
        return Pieces.read(case.source)
    return from_grid(Sheet(case.source), Grid(case.piece, tuple(case.lefts), tuple(case.tops)))


def border_choices(case):
    """For each ring of the true layout, the features of its lines. The last is the border."""
    if len(case.order) > _MOST_FOR_BORDERS or not (pieces := true_pieces(case)):
        return []
    first, second = measures_for(pieces, Request())
    # Or the measure for photographs would never be seen among blank areas, such as skies.
    measures = [first, second] if second and second.kind == "photograph" else [first]
    return [each for measure in measures for each in _rings(case, pieces, measure)]


def _rings(case, pieces, measure):
    """In a photograph the search mixes up pieces that look the same, so that is learnt too."""
    found, poses = measure.compare(pieces, 1, 1, Run(threads=1)), first_poses(case.layout, 1)
    solved = Solved(pieces, np.arange(len(pieces)), poses, 1, found.costs, joins=found.joins)
    layouts, mixed, rng = [solved], poses.copy(), np.random.default_rng(0)
    if measure.kind == "photograph":
        for group in alike_groups(looking_alike(solved.picture, poses.shape)):
            mixed.flat[group] = rng.permutation(poses.flat[group])
        layouts += [replace(solved, own_poses=mixed)] * bool(np.any(mixed != poses))
    choices = []
    for each, (axis, lines) in product(layouts, enumerate(case.frame)):
        if lines > 1:  # Some learn to do without knowing which way is up.
            direction = (1 - 2 * axis) * (len(case.order) % 7 > 0)
            picture, ring = each.picture.swapaxes(0, axis), each.rings[axis]
            features = borders.line_features(picture, ring, each.margins[axis], direction)
            choices.append((features, np.arange(lines) == lines - 1))
    return choices


def fit_borders(choices):
    rng, choices = np.random.default_rng(0), [each for some in choices for each in some]
    store(borders.NETWORK, averaged([fit_choices(choices, 32, 6000, rng, 0.5) for _ in range(4)]))


def own_attempt(case):
    """The true pieces, solved upright. A game's are those of the board that is found."""
    request = Request()
    with Run(threads=1) as run:
        if case.form == "game":
            readings = propose(case.source, request, run)
            own = (each for each in readings if each.measure and each.sheet)
            own = (each for each in own if case.lies_on(each.pieces.grid))
            reading = next(own, None)
        elif pieces := true_pieces(case):
            reading = score.Reading(pieces, measures_for(pieces, request)[0], CERTAIN)
        else:
            return None
        return reading and attempt(reading, request, run)


def seam_examples(case, swapped=False):
    """Some seams of an attempt on the true pieces, and whether each is right.

    The search seldom misplaces one piece alone, as a pin may, so two can be `swapped` afterwards.
    """
    if case.form == "never scrambled" or not (made := own_attempt(case)):
        return None
    solved, truth, rng = made.pictures[0], case.layout, np.random.default_rng(0)
    if swapped:
        poses, cells = solved.own_poses.copy(), rng.permutation(solved.poses.size)[:2]
        poses.flat[cells] = poses.flat[cells[::-1]]
        solved = replace(solved, own_poses=poses)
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

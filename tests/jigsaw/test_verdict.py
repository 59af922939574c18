"""`sure`, the advice, and the grids that only a solve can tell apart."""

from itertools import starmap

import numpy as np
import pytest

from benchmarks.harness import Setup
from benchmarks.jigsaw import strangers
from benchmarks.jigsaw.sheets import as_jpeg, module_code, photograph
from benchmarks.jigsaw.trials import public_set
from benchmarks.jigsaw.verdict import kinds, outcome, real_cases
from tilewright.jigsaw import Pieces, attempts, cut, solve, solver

PHOTO = photograph("astronaut.png")[:480:2, :480:2]
CUT = cut(PHOTO, piece=40, seed=0)


def codes(result):
    return [note.code for note in result.advice]


def reordered(order, picture=PHOTO):
    """A sheet of 2x2 pieces in this order."""
    quarters = [part for half in np.split(picture, 2) for part in np.split(half, 2, axis=1)]
    return np.vstack([np.hstack([quarters[index] for index in row]) for row in order])


@pytest.mark.parametrize("source", [CUT.sheet, as_jpeg(CUT.sheet, 85), CUT.pieces], ids=range(3))
def test_a_right_picture_is_sure_and_needs_no_advice(source):
    result = solve(source)
    assert (result.layout, result.sure, result.notes) == (CUT.key.layout, True, ())


def test_one_misplaced_pair_is_not_sure():
    layout = np.array(CUT.key.layout)
    result = solve(CUT.pieces, pins=[(layout[1, 1], 4, 4), (layout[4, 4], 1, 1)])
    assert result.confidence > 0.6
    assert not result.sure


def test_a_picture_whose_sides_would_meet_as_well_is_not_sure():
    endless = np.hstack([PHOTO[:120, :120], PHOTO[:120, :120][:, ::-1]])
    result = solve(cut(endless, rows=3, cols=5, seed=0).pieces)
    assert result.confidence > 0.9
    assert (result.sure, codes(result)) == (False, ["frame_in_doubt"])


@pytest.mark.parametrize("order", [[[3, 0], [1, 2]], [[2, 3], [1, 0]], [[3, 2], [0, 1]]], ids=str)
def test_a_cut_that_shows_along_only_half_its_length_is_found(order):
    result = solve(reordered(order))
    assert np.array_equal(result.picture(), PHOTO)
    assert (result.sure, result.notes) == (True, ())


@pytest.mark.parametrize(("seed", "parts"), [(0, 4), (1, 3)])
def test_a_code_is_not_cut_into_its_own_modules(seed, parts):
    code = module_code(seed)
    made = cut(code, rows=parts, cols=parts, seed=seed)
    assert solve(made.sheet).layout == made.key.layout


def test_the_two_sides_of_a_symmetrical_picture_are_no_seam():
    face = photograph("astronaut.png")[:240, 100:220]
    made = cut(np.hstack([face, face[:, ::-1]]), rows=3, cols=3, seed=0)
    assert solve(made.pieces).layout == made.key.layout


def test_two_pictures_side_by_side_are_not_sure():
    other = cut(photograph("coffee.png")[:240, :240], piece=40, seed=0)
    assert not solve([*CUT.pieces.pixels, *other.pieces.pixels]).sure


@pytest.mark.parametrize("hints", [{"piece": 80}, {"rows": 1, "cols": 6}], ids=str)
def test_a_given_grid_that_leaves_cuts_is_kept_but_not_believed(hints):
    result = solve(CUT.sheet, **hints)
    assert result.piece != (40, 40)
    assert not result.sure
    assert {"code": "cuts_remain", "size": "40x40", "likely": [[40, 40]]} in result.to_dict()[
        "advice"
    ]


@pytest.mark.parametrize("piece", [24, 80])
def test_turning_is_advised_for_turned_pieces_alone(piece):
    turned = cut(PHOTO, piece=piece, rotate=True, seed=0).sheet
    assert codes(solve(turned, piece=piece)) == ["try_rotate"]
    upright = as_jpeg(cut(PHOTO, piece=piece, seed=0).sheet, 15)
    assert "try_rotate" not in codes(solve(upright, piece=piece))


TABBED = strangers.tabbed_pieces(PHOTO, 60, 0)


@pytest.mark.parametrize(
    ("source", "hints", "reason"),
    [
        (PHOTO, {}, "not_scrambled"),
        (PHOTO, {"rows": 2, "cols": 2}, "not_scrambled"),
        (PHOTO, {"piece": 40, "turn": 1}, "not_scrambled"),
        (strangers.noise(0)[:64, :64], {"piece": 32}, "nothing_joins"),
        (strangers.noise(0)[:128, :128], {}, "nothing_joins"),
        (TABBED, {"loose": False}, "rectangles_only"),
        ([piece[15:-15, 15:-15] for piece in TABBED], {}, "rectangles_only"),
        (strangers.on_a_table(TABBED, 0), {"loose": False}, "rectangles_only"),
        (strangers.on_a_table(TABBED, 0, tidy=True), {"loose": False}, "rectangles_only"),
    ],
    ids=range(9),
)
def test_what_is_no_jigsaw_is_never_sure_and_is_told_what_is(source, hints, reason):
    result = solve(source, **hints)
    assert not result.sure
    assert {reason, "rectangles_only"} <= set(codes(result))


@pytest.mark.parametrize("options", [{"chains": 2}, {"time_limit": 5}], ids=str)
def test_another_method_gets_the_grid_that_the_usual_one_found(options):
    assert np.array_equal(solve(reordered([[3, 0], [1, 2]]), **options).picture(), PHOTO)


def test_ready_cut_pieces_are_solved_as_they_are():
    assert solve(Pieces.read(CUT.sheet, piece=80)).piece == (80, 80)


def test_two_pictures_in_one_folder_are_not_sure(shared):
    assert (False, True) not in starmap(
        outcome, kinds(Setup(shared / "data"))["Two pictures in one folder"]
    )


def test_other_peoples_cartoons(shared):
    cases = list(real_cases(Setup(shared / "data"), "cartoons"))[::5]
    outcomes = [outcome(*case) for case in cases]
    assert (False, True) not in outcomes
    assert outcomes.count((True, True)) >= 0.88 * len(cases)


@pytest.mark.parametrize("seed", [12, 18, 19, 22])
def test_five_strips_are_not_misread(shared, seed):
    """Some are shuffled so that a single cut shows, and some look like tiles with gutters."""
    made = cut(public_set(Setup(shared / "data"), "mcgill540")[seed - 10], cols=5, seed=seed)
    whole = np.hstack(made.pieces.pixels[list(made.key.layout[0])])
    assert np.array_equal(solve(made.sheet).picture(), whole)


def test_a_sheet_in_doubt_is_compared_and_annealed_once(monkeypatch):
    annealed, best_chain = [], attempts.best_chain
    monkeypatch.setattr(solver, "SETTLED", np.inf)
    monkeypatch.setattr(
        attempts, "best_chain", lambda *args: annealed.append(args[1].shape) or best_chain(*args)
    )
    made = cut(photograph("coffee.png"), piece=32, seed=0)
    assert np.array_equal(solve(made.sheet, piece=32).layout, made.key.layout)
    assert annealed == [(made.key.rows, made.key.cols)]

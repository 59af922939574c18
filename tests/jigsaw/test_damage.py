"""Damaged photographs: how the damage is diagnosed, and what the network adds."""

import numpy as np
import pytest

from benchmarks.jigsaw.damage import damaged_sheet
from benchmarks.jigsaw.sheets import as_jpeg, photograph
from tilewright import jigsaw
from tilewright.core.control import Run
from tilewright.jigsaw.poses import mirror_edge
from tilewright.jigsaw.seams.photographs import comparing
from tilewright.jigsaw.seams.photographs.comparing import compare_pieces
from tilewright.jigsaw.seams.photographs.network import Damage, corrections_of


def damaged(picture, piece=28, worn=0, jpeg=None):
    """The pieces, and the right edges with the left edges that they truly meet."""
    cut = jigsaw.cut(picture, piece=piece, seed=0)
    sheet, truth = damaged_sheet(cut, worn, jpeg), np.array(cut.key.layout)
    pieces = jigsaw.Pieces.read(sheet, rows=cut.key.rows, cols=cut.key.cols, gap=0)
    return pieces, 4 * truth[:, :-1].ravel() + 1, 4 * truth[:, 1:].ravel() + 3


def costs_of(pieces, turns=1, faces=1, measure="auto"):
    return compare_pieces(pieces, measure, turns, faces, Run(threads=1))


@pytest.fixture
def diagnoses(monkeypatch):
    """Switches the network off, and lists what it would have been told."""
    told = []

    def nothing(surrounded, pairs, logs, damage, run):
        told.append(damage)
        return np.zeros_like(logs)

    monkeypatch.setattr(comparing, "corrections_of", nothing)
    return told


@pytest.mark.parametrize(
    ("harm", "expected"),
    [
        ({}, []),
        ({"jpeg": 85}, [(False, True)]),
        ({"worn": 1}, [(True, False)]),
        ({"worn": 4, "piece": 40}, [(True, False)]),
    ],
)
def test_damage_is_diagnosed_from_the_pieces(diagnoses, harm, expected):
    costs_of(damaged(photograph("motorcycle_left.png"), **harm)[0])
    assert [(wear > 0, stained) for wear, stained in diagnoses] == expected


@pytest.mark.parametrize("piece", [28, 32])
def test_a_picture_that_was_a_jpeg_before_it_was_cut_is_not_stained(diagnoses, piece):
    costs_of(damaged(as_jpeg(photograph("coffee.png"), 85), piece)[0])
    assert not any(damage.stained for damage in diagnoses)


def test_flat_colours_are_not_taken_for_wear(diagnoses):
    patches = np.random.default_rng(0).integers(0, 256, (9, 12, 3), np.uint8)
    costs_of(damaged(patches.repeat(47, 0).repeat(47, 1))[0])
    assert diagnoses == []


@pytest.mark.parametrize("measure", ["mgc", "mse"])
def test_the_published_measures_stay_as_published(diagnoses, measure):
    costs_of(damaged(photograph("coffee.png"), jpeg=85)[0], measure=measure)
    assert diagnoses == []


@pytest.mark.parametrize("harm", [{"jpeg": 70}, {"worn": 2}])
def test_the_network_finds_more_true_partners(monkeypatch, harm):
    pieces, rights, lefts = damaged(photograph("coffee.png"), **harm)
    helped = np.mean(costs_of(pieces).candidates[rights, 0] == lefts)
    monkeypatch.setattr(comparing, "corrections_of", lambda _, __, logs, *rest: 0 * logs)
    assert helped > np.mean(costs_of(pieces).candidates[rights, 0] == lefts) + 0.03


@pytest.mark.parametrize(
    "converted",
    [
        lambda rgb: rgb.astype(np.uint16) * 257,
        lambda rgb: np.concatenate([rgb, np.full_like(rgb[..., :1], 255)], axis=3),
    ],
    ids=["16 bits", "alpha"],
)
def test_the_network_sees_any_format_alike(converted):
    surrounded = jigsaw.cut(photograph("chelsea.png"), piece=(90, 60), seed=0).pieces.pixels
    pairs = np.array([[0, 6], [1, 7], [9, 13], [4, 16]])
    rest = np.zeros(len(pairs), np.float32), Damage(2, False), Run(threads=1)
    amounts = corrections_of(surrounded, pairs, *rest)
    assert np.ptp(amounts) > 0.01
    assert corrections_of(converted(surrounded), pairs, *rest) == pytest.approx(amounts, abs=1e-3)


def test_a_seam_and_its_mirror_image_get_one_correction():
    pieces = damaged(photograph("chelsea.png"), piece=50, worn=3)[0]
    partners, amounts = costs_of(pieces, turns=4, faces=2).corrections
    edges = np.arange(len(partners)).repeat(partners.shape[1])
    others = partners.ravel().astype(np.int64)
    known = dict(zip(zip(edges, others, strict=True), amounts.ravel(), strict=True))
    images = zip(mirror_edge(edges), mirror_edge(others), amounts.ravel(), strict=True)
    agree = [known[a, b] == amount for a, b, amount in images if (a, b) in known]
    assert len(agree) > 0.9 * len(known) > 0
    assert all(agree)


def test_the_network_gives_way_to_a_time_limit():
    surrounded, logs = np.zeros((2, 20, 20, 3), np.uint8), np.zeros(1, np.float32)
    run = Run(threads=1, time_limit=1e-9)
    assert corrections_of(surrounded, np.array([[0, 6]]), logs, Damage(1, False), run) is None

"""Measures, shortlists and costs, against plain calculations."""

from itertools import product

import numpy as np
import pytest

from tilewright import jigsaw
from tilewright.artwork import paint
from tilewright.core.control import Run
from tilewright.jigsaw.costs.dissimilarity import dissimilarity
from tilewright.jigsaw.costs.links import likeliest, linked
from tilewright.jigsaw.costs.loop_support import match_probabilities
from tilewright.jigsaw.costs.table import candidate_costs
from tilewright.jigsaw.options import MEASURES
from tilewright.jigsaw.poses import with_flipped
from tilewright.jigsaw.seams.photographs import shortlists
from tilewright.jigsaw.seams.photographs.comparing import compare_pieces
from tilewright.jigsaw.seams.photographs.edges import CLEAN, read_edges
from tilewright.jigsaw.seams.photographs.shortlists import PartnerSearch


def noise(*shape, seed=0):
    return np.random.default_rng(seed).integers(0, 256, shape, np.uint8)


def costs_of(pieces, turns=1, faces=1, **settings):
    return compare_pieces(pieces, "auto", turns, faces, Run(threads=1, **settings))


def true_seams(cut):
    """The right edges of an upright cut's pieces, and the left edges that they meet."""
    truth = np.array(cut.key.layout)
    return 4 * truth[:, :-1].ravel() + 1, 4 * truth[:, 1:].ravel() + 3


def mahalanobis(top, bottom):
    """Gallagher's measure from the lower edge of one piece, as a root mean square."""
    gradient = top[-1] - top[-2]
    precision = np.linalg.inv(np.cov(gradient.T, bias=True) + np.eye(3) / 3)
    miss = bottom[0] - top[-1] - gradient.mean(axis=0)
    return np.sqrt(np.einsum("pc,ck,pk->p", miss, precision, miss).mean())


def test_mgc_is_gallaghers_measure_in_every_pose():
    pixels = noise(2, 12, 12, 3)
    edges = read_edges(pixels, "mgc", CLEAN, Run())
    for side, other in product(range(4), repeat=2):
        top = np.rot90(pixels[0], side - 2).astype(float)
        bottom = np.rot90(pixels[1], other).astype(float)
        expected = (mahalanobis(top, bottom) + mahalanobis(bottom[::-1], top[::-1])) / 2
        assert dissimilarity(edges, side, 4 + other) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("turns", [1, 2, 4])
def test_shortlists_hold_the_nearest_edges_that_may_meet(turns):
    pixels = noise(150, 6, 6, 3)
    edges, asking = read_edges(pixels, "mse", CLEAN, Run()), np.arange(0, 600, 43)
    partners, dissimilarities = PartnerSearch(edges, turns, 1, Run(threads=1)).shortlists(asking, 5)
    for edge, found, apart in zip(asking, partners, dissimilarities, strict=True):
        others = [o for o in range(600) if o // 4 != edge // 4 and (o - edge - 2) * turns % 4 == 0]
        nearest = sorted(others, key=lambda other, edge=edge: dissimilarity(edges, edge, other))[:5]
        assert found.tolist() == nearest
        assert apart == pytest.approx([dissimilarity(edges, edge, other) for other in nearest])


@pytest.mark.parametrize("name", MEASURES)
def test_a_dissimilarity_is_the_same_from_both_sides(name):
    edges = read_edges(noise(3, 10, 10, 4), name, CLEAN, Run())
    assert all(
        dissimilarity(edges, a, b) == dissimilarity(edges, b, a) for a, b in np.ndindex(12, 12)
    )


def test_links_are_the_shortlists_made_mutual():
    random = np.random.default_rng(0)
    costs = random.random((30, 30), np.float32)
    costs += costs.T
    partners = np.array([random.permutation(np.delete(np.arange(30), e))[:5] for e in range(30)])
    links = linked(partners.astype(np.int32), np.take_along_axis(costs, partners, 1))
    owners = np.repeat(np.arange(30), np.diff(links.starts))
    listed = {(edge, other) for edge in range(30) for other in partners[edge]}
    assert sorted(zip(owners, links.partners, strict=True)) == sorted(
        listed | {pair[::-1] for pair in listed}
    )
    assert np.array_equal(links.costs, costs[owners, links.partners])
    assert np.array_equal(links.partners[links.reverse], owners)
    assert np.array_equal(owners[links.reverse], links.partners)
    for edge, found in enumerate(likeliest(links, links.costs, 3)[0]):
        others = sorted(links.partners[owners == edge], key=lambda o, e=edge: -costs[e, o])
        assert found.tolist() == others[:3]


def test_loops_find_a_grid_whose_seams_are_no_better_than_their_rivals():
    """On a torus, so that every seam closes two loops. Each edge has three false partners too."""
    random, grid = np.random.default_rng(0), np.arange(400).reshape(20, 20)
    partners = np.zeros((400, 4, 4), np.int32)
    for side, axis in ((1, 1), (2, 0)):
        true = np.roll(grid, -1, axis).ravel()
        for rank, others in enumerate([true, *(random.permutation(400) for _ in range(3))]):
            partners[:, side, rank] = 4 * others + (side ^ 2)
            partners[others, side ^ 2, rank] = 4 * grid.ravel() + side
    links = linked(partners.reshape(-1, 4)[:, ::-1].copy(), np.zeros((1600, 4), np.float32))
    best, probabilities = likeliest(links, match_probabilities(links, Run()), 4)
    assert np.mean(best[:, 0] == partners[..., 0].ravel()) > 0.99
    assert np.median(probabilities[:, 0]) > 0.9
    assert probabilities.sum(axis=1).max() < 1.1


def test_loops_pick_more_true_partners_than_single_seams_do():
    picture = paint("lake", 320, 240) * 0.8 + noise(240, 320, 3) * 0.2
    cut = jigsaw.cut(picture, piece=16, seed=0)
    costs, (rights, lefts) = costs_of(cut.pieces), true_seams(cut)
    alone = PartnerSearch(costs.edges, 1, 1, Run()).shortlists(rights, 64).best()
    assert np.mean(costs.candidates[rights, 0] == lefts) > np.mean(alone == lefts) + 0.1


@pytest.mark.parametrize("turns", [1, 4])
def test_flipped_faces_are_compared_like_pieces_but_never_with_their_own(turns):
    pieces = jigsaw.Pieces(noise(3, 9, 9, 3))
    costs = compare_pieces(pieces, "mse", turns, 2, Run())
    edges = read_edges(with_flipped(pieces.pixels), "mse", CLEAN, Run())
    for edge, prices in enumerate(candidate_costs(costs, 14)):
        others = {o for o in range(24) if o // 8 != edge // 8 and (o - edge - 2) * turns % 4 == 0}
        partners = costs.candidates[edge]
        assert len(others & set(partners)) == len(partners) == min(14, len(others))
        logs = np.log([dissimilarity(edges, edge, other) + 0.1 for other in partners])
        expected = logs - costs.par[edge] - costs.par[partners]
        assert prices / 4096 == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(("turns", "faces", "height"), [(1, 1, 490), (4, 2, 80)])
def test_the_inverted_file_finds_what_all_pairs_find(monkeypatch, turns, faces, height):
    pixels = jigsaw.cut(paint("lake", 640, 490)[-height:], piece=8, seed=0).pieces.pixels
    edges = read_edges(with_flipped(pixels) if faces == 2 else pixels, "auto", CLEAN, Run())
    indexed = PartnerSearch(edges, turns, faces, Run()).all_shortlists(8)
    monkeypatch.setattr(shortlists, "_MOST_FOR_ALL_PAIRS", len(edges.profile))
    asking = np.arange(0, len(edges.profile), 7)
    exact = PartnerSearch(edges, turns, faces, Run()).shortlists(asking, 8)
    assert np.mean(indexed.least()[asking] <= exact.least() + 1e-4) > 0.99
    every = np.arange(len(edges.profile))[:, np.newaxis]
    assert np.all((indexed.partners - every - 2) * turns % 4 == 0)
    assert np.all(indexed.partners // (4 * faces) != every // (4 * faces))
    assert np.all(np.diff(np.sort(indexed.partners)) > 0)


def test_there_are_rough_costs_when_the_time_is_up():
    cut = jigsaw.cut(paint("lake", 640, 490), piece=8, seed=0)
    rights, lefts = true_seams(cut)
    candidates = costs_of(cut.pieces, time_limit=1e-9).candidates
    assert np.mean(candidates[rights, 0] == lefts) > 0.2

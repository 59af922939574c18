"""Corners, the fit of two sides, and cameras, on exact outlines."""

import numpy as np
import pytest

from tilewright.jigsaw.making.tabs import outlines
from tilewright.jigsaw.outlines.cameras import Cameras
from tilewright.jigsaw.outlines.corners import likely_corners
from tilewright.jigsaw.outlines.sides import POINTS, Sides, fitted, likely_pairs
from tilewright.jigsaw.search.groups import groups_of, set_apart
from tilewright.vision import curves
from tilewright.vision.outlines import POINTS as OUTLINE_POINTS

RNG = np.random.default_rng(0)
PIECES = outlines((5, 6), (1.1, 0.9), RNG)
SIDES = np.array([[curves.resampled(s, POINTS, closed=False) for s in each] for each in PIECES])
SIDES -= SIDES.mean(axis=(1, 2), keepdims=True)
SIDES *= np.exp(2j * np.pi * RNG.random((30, 1, 1)))
GREY = np.zeros((120, POINTS, 3), np.float32)


def test_corners_are_found_wherever_the_outline_starts():
    for number, sides in enumerate(PIECES):
        outline = np.roll(curves.resampled(np.concatenate(sides), OUTLINE_POINTS), 11 * number)
        found, true = outline[likely_corners(outline)[0]], np.array([side[0] for side in sides])
        assert abs(found[:, np.newaxis] - true).min(axis=0).max() < 0.03


def test_only_the_border_is_flat():
    flat = Sides(SIDES.reshape(-1, POINTS), GREY).are_flat.reshape(5, 6, 4)
    assert flat.sum() == 22
    assert all(
        each.all() for each in (flat[0, :, 0], flat[:, -1, 1], flat[-1, :, 2], flat[:, 0, 3])
    )


def test_the_matrix_product_finds_what_plain_procrustes_does():
    sides = Sides(SIDES.reshape(-1, POINTS), GREY)
    pairs = set(map(tuple, likely_pairs(sides, 1).tolist()))
    for edge in np.flatnonzero(~sides.are_flat)[::9]:
        ours = curves.as_pairs(sides.points[edge] - sides.points[edge].mean())
        apart = []
        for other in sides.points[:, ::-1]:
            theirs = curves.as_pairs(other - other.mean())
            left, _, right = np.linalg.svd(theirs.T @ ours)
            turn = left @ np.diag([1, np.linalg.det(left @ right)]) @ right
            apart.append(np.square(theirs @ turn - ours).sum())
        assert tuple(sorted([edge, np.argmin(apart)])) in pairs


def test_a_true_seam_closes_and_a_false_one_does_not():
    fit = fitted(SIDES[[7, 7], 1], SIDES[[8, 14], 3])
    assert np.abs(SIDES[8, 3, ::-1] * fit.turn[0] + fit.shift[0] - SIDES[7, 1]).max() < 0.002
    assert fit.shape[1] > 4 * fit.shape[0]


@pytest.mark.parametrize(("scale", "squash"), [(1.3, 0), (1, 0.05), (0.8, 0.04j)])
def test_a_camera_is_fitted_from_the_seams(scale, squash):
    places = (np.arange(30) % 6 + 1j * (np.arange(30) // 6) - 2.5 - 2j) * 2
    seen, shot_in = SIDES + places[:, None, None], np.arange(30) % 2
    seen[1::2] = scale * (seen[1::2] + squash * seen[1::2].conj())
    seen = 100 * seen + 1000 + 800j
    cameras = Cameras.guessed(
        np.array([[2000, 1600]] * 2), shot_in, curves.area(seen[:, :, 0]) ** 0.5
    )
    given = seen.reshape(-1, POINTS), GREY, shot_in.repeat(4)
    flat = cameras.refined(*given).sides(*given).points
    lengths = [abs(each[:, 0] - each[:, -1]) for each in (flat, SIDES.reshape(-1, POINTS))]
    assert np.ptp(np.log(np.divide(*lengths))) < 0.015


def test_groups_keep_their_shapes_and_do_not_touch():
    poses = 4 * np.arange(12).reshape(3, 4)
    across, down = np.ones((3, 3), bool), np.ones((2, 4), bool)
    across[:, 1], down[1, 2:] = False, False
    table = set_apart(groups := groups_of(poses, across, down))
    assert [group.shape for group in groups] == [(3, 2), (2, 2), (1, 2)]
    everywhere = np.ones(table[:, 1:].shape, bool), np.ones(table[1:].shape, bool)
    assert [g.tolist() for g in groups_of(table, *everywhere)] == [g.tolist() for g in groups]

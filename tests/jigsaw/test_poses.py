"""The arithmetic of poses, against what it does to pixels."""

from itertools import product

import numpy as np
import pytest

from tilewright.jigsaw import Pieces, cut, score
from tilewright.jigsaw.making.keys import Key
from tilewright.jigsaw.output.drawing import compose, picture_of
from tilewright.jigsaw.poses import (
    edges_facing,
    mirror_edge,
    motion_undoing,
    pixels_moved,
    placing_of,
    poses_moved,
    poses_of,
    renumbered,
    table_moved,
    with_flipped,
)

PICTURE = np.random.default_rng(0).integers(0, 256, (12, 20, 3), np.uint8)
PIECE = PICTURE[:4, :4]


def test_a_motion_is_a_flip_and_then_clockwise_turns():
    assert np.array_equal(pixels_moved(PIECE, 4 + 1), np.rot90(np.fliplr(PIECE), -1))


def test_motions_compose_and_undo_as_they_do_on_pixels():
    for first, second in product(range(8), repeat=2):
        twice = pixels_moved(pixels_moved(PIECE, first), second)
        assert np.array_equal(twice, pixels_moved(PIECE, poses_moved(first, second)))
        assert poses_moved(first, motion_undoing(first)) == 0


def test_an_edge_is_the_pixels_that_a_pose_shows():
    faces = with_flipped(PIECE[np.newaxis])

    def along(edge):
        return np.rot90(faces[edge // 4], edge % 4)[0]

    for pose, direction in product(range(8), range(4)):
        edge = edges_facing(pose, direction)
        assert np.array_equal(np.rot90(pixels_moved(PIECE, pose), direction)[0], along(edge))
        assert np.array_equal(along(mirror_edge(edge)), along(edge)[::-1])


@pytest.mark.parametrize("piece", [4, (5, 4)])
@pytest.mark.parametrize("motion", range(8))
def test_a_key_restores_the_picture_which_scores_whichever_way_it_lies(piece, motion):
    made = cut(PICTURE, piece=piece, rotate=True, mirror=True, seed=1)
    key = made.key
    assert np.array_equal(compose(made.pieces, key.layout, key.turns, key.mirrored), PICTURE)
    table = table_moved(poses_of(key.layout, key.turns, key.mirrored, 2), motion)
    assert np.array_equal(picture_of(made.pieces, table, 2, None), pixels_moved(PICTURE, motion))
    record = placing_of(table, 2)._asdict()
    assert score(record, key).perfect
    record["mirrored"][0, 0] ^= True
    assert score(record, key).direct == 1 - 1 / table.size


def test_a_flipped_piece_that_lay_sideways_is_drawn_from_its_file():
    files = [PICTURE[:4, :6], PICTURE[:4, 6:12], np.rot90(PICTURE[4:8, :6])]
    picture = compose(Pieces.read(files), [[2]], [[1]], [[True]])
    assert np.array_equal(picture, np.rot90(np.fliplr(files[2]), -1))


def test_a_key_with_flips_is_read_back():
    flipped = cut(PICTURE // 255, piece=4, mirror=True, seed=0).key
    assert Key.from_dict(flipped.to_dict()) == flipped


def test_renumbering_keeps_the_motions_and_empties_the_holes():
    table = np.array([[8 + 5, -1, 3, 16]])
    assert renumbered(table, np.array([7, 2]), 2).tolist() == [[16 + 5, -1, 56 + 3, -1]]

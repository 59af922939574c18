import numpy as np
import pytest

from tilewright.jigsaw import Pieces, cut
from tilewright.jigsaw.output.drawing import animation, compose, mark_seams, restored

PICTURE = np.random.default_rng(0).integers(0, 200, (60, 120, 3), np.uint8)


def frames_of(pieces, states):
    return [frame for frame, _ in animation(pieces, [(*state, None) for state in states])]


@pytest.mark.parametrize("turn", range(4))
@pytest.mark.parametrize("piece", [20, "30x20"])
def test_a_picture_may_be_turned_whole(piece, turn):
    made = cut(PICTURE, piece=piece, rotate=True, seed=0)
    layout, turns = np.rot90(made.key.layout, -turn), np.rot90(made.key.turns, -turn) + turn
    assert np.array_equal(compose(made.pieces, layout, turns), np.rot90(PICTURE, -turn))
    frames = frames_of(made.pieces, [(layout, turns)])
    assert np.array_equal(frames[-1], np.rot90(PICTURE, -turn))
    assert len({frame.size for frame in frames}) == 1


def test_an_empty_cell_is_blank():
    pieces = Pieces.read([PICTURE])
    expected = np.hstack([np.zeros_like(PICTURE), PICTURE])
    assert np.array_equal(compose(pieces, [[-1, 0]], [[0, 0]]), expected)


def test_only_doubtful_seams_are_marked():
    made = cut(PICTURE, piece=30, seed=0)
    across, down = np.ones((2, 3)), np.ones((1, 4))
    across[1, 0], down[0, 3] = 0, 0.4
    marked = mark_seams(restored(made.pieces, made.key.layout, made.key.turns), across, down)
    expected = np.zeros((60, 120), bool)
    expected[29:, 29:31] = expected[29:31, 89:] = True
    assert np.array_equal((marked != PICTURE).any(axis=2), expected)
    assert marked[45, 30, 1] < marked[30, 105, 1]  # Red for the worse, amber for the milder.


def test_an_animation_starts_from_the_sheet_and_stays_short():
    made = cut(PICTURE, piece=20, rotate=True, seed=0)
    wrong = np.roll(made.key.layout, 1), made.key.turns
    frames = frames_of(made.pieces, [wrong] * 500 + [(made.key.layout, made.key.turns)])
    assert np.array_equal(frames[0], made.sheet)
    assert np.array_equal(frames[-1], PICTURE)
    assert len(frames) <= 40


def test_a_large_picture_is_animated_small():
    made = cut(np.zeros((1000, 2000), np.uint16), piece=250)
    frames = frames_of(made.pieces, [(made.key.layout, made.key.turns)])
    assert {frame.size for frame in frames} == {(640, 320)}

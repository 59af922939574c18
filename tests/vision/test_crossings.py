import numpy as np
import pytest

from benchmarks.jigsaw.sheets import as_jpeg, photograph, text_page
from tilewright.vision.crossings import NETWORK, cut_odds, join_odds
from tilewright.vision.levels import averaging, luma, squared_distances
from tilewright.vision.networks import odds_among

PHOTO = photograph("coffee.png")


def plain_join(before, after):
    """The network as its description has it, one pixel at a time."""
    lines = luma(np.vstack([before[-4:], after[:4]])).astype(float)
    filters, mixing, bias, *_ = NETWORK.layers
    sums = 0
    for pixel in range(lines.shape[1]):
        own, is_inner = lines[:, pixel], 0 < pixel < lines.shape[1] - 1
        along = lines[:, pixel + 1] - lines[:, pixel - 1] if is_inner else np.zeros(8)
        seen = np.concatenate([np.diff(own), along[1:7], np.diff(along[1:7]), own[4:7] - own[1:4]])
        seen = np.arcsinh(seen / 3)
        sums = sums + np.maximum(mixing @ np.abs(np.append(seen, filters @ seen)) + bias, 0)
    return NETWORK(np.append(np.log1p(sums), np.log(sums / lines.shape[1] + 0.01)))[1]


def test_joins_are_what_a_plain_calculation_gives():
    before = np.stack([PHOTO[90:100, left : left + 50] for left in (0, 200, 400)])
    after = np.stack([PHOTO[100:110, left : left + 50] for left in (0, 300, 400)])
    assert join_odds(before, after) == pytest.approx([*map(plain_join, before, after)], abs=0.01)


@pytest.mark.parametrize("picture", [PHOTO, text_page(0)], ids=["photograph", "print"])
def test_neighbours_join_and_strangers_do_not(picture):
    tiles = np.stack([picture[top : top + 100, 100:300] for top in (48, 148, 248)])
    assert join_odds(tiles[:2], tiles[1:]).min() > 1
    assert join_odds(tiles[:2], tiles[1:, :, ::-1]).max() < -1


@pytest.mark.parametrize("quality", [100, 50])
def test_a_cut_is_found_at_its_very_row_among_the_blocks_of_a_jpeg(quality):
    odds = cut_odds(as_jpeg(np.roll(PHOTO, 123, axis=0), quality))
    assert np.flatnonzero(odds > 1).tolist() == [123]


def test_dark_on_light_reads_as_light_on_dark():
    assert cut_odds(255 - PHOTO) == pytest.approx(cut_odds(PHOTO), abs=0.02)


def test_odds_among_options_leave_room_for_none_of_them():
    assert np.exp(odds_among(np.log([1.0, 2.0, 4.0]))) == pytest.approx([1 / 7, 2 / 6, 4 / 4])


def test_averaging_shares_out_a_pixel_between_two_samples():
    assert averaging(3, np.array([0, 0.5, 1])) @ [3, 6, 12] == pytest.approx([4, 10])


def test_squared_distances_are_the_plain_ones():
    ours, theirs = np.random.default_rng(0).random((2, 5, 7), np.float32)
    plain = np.square(ours[:, np.newaxis] - theirs).sum(axis=2)
    assert squared_distances(ours, theirs) == pytest.approx(plain, abs=1e-5)

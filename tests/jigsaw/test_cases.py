"""Margins, missing and flipped pieces, bags of pictures, and references."""

import json

import numpy as np
import pytest

from benchmarks.jigsaw.sheets import as_jpeg, photograph
from benchmarks.jigsaw.trials import resized
from tilewright import TilewrightError, jigsaw
from tilewright.jigsaw.reference import assignment

COFFEE = photograph("coffee.png")
CAT = photograph("chelsea.png")[:280, :440]
BIKE = photograph("motorcycle_left.png")[100:340, 200:520]


def pieces_of(picture, seed=0):
    return list(jigsaw.cut(picture, piece=40, seed=seed).pieces.pixels)


def is_picture(result, picture):
    return np.array_equal(result.picture(), picture)


def codes(result):
    return [note.code for note in result.advice]


@pytest.mark.parametrize("rows", [2, 3, 5])
@pytest.mark.parametrize("graded", [False, True])
def test_margins_go_to_the_frame(rows, graded):
    picture = np.full((300, 300, 3), 255, np.uint8)
    if graded:
        picture[..., 1] = np.linspace(60, 220, 300)[:, np.newaxis]
    picture[20:-20, 15:-25] = COFFEE[70:330, 170:430]
    result = jigsaw.solve(jigsaw.cut(picture, rows=rows, cols=rows, seed=0).pieces)
    assert is_picture(result, picture)


def test_a_picture_that_wraps_round_has_a_doubtful_frame():
    picture = np.pad(COFFEE[100:220, 200:320], ((0, 120), (0, 120), (0, 0)), "symmetric")
    picture = np.roll(picture, (13, 17), (0, 1))
    result = jigsaw.solve(jigsaw.cut(picture, piece=60, seed=0).pieces)
    assert result.frame_confidence < 0.6
    assert not result.sure


@pytest.mark.parametrize("roll", [(1, -2), "1,-2", [7, 6]])
def test_roll_shifts_the_picture_and_its_doubts(roll):
    result = jigsaw.solve(pieces_of(BIKE), roll=roll)
    assert is_picture(result, np.roll(BIKE, (40, -80), (0, 1)))
    assert max(result.confidence_down[0]) == 0 < min(result.confidence_down[1])


def test_a_tenth_of_the_pieces_missing_leaves_holes_in_their_places():
    cut = jigsaw.cut(COFFEE, piece=40, seed=0)
    files = dict(list(zip(cut.key.files, cut.pieces.pixels, strict=True))[15:])
    result = jigsaw.solve(files)
    assert np.array_equal(result.layout, np.maximum(np.array(cut.key.layout) - 15, -1))
    assert jigsaw.score(result, cut.key).perfect
    assert result.confidence > 0.9
    assert result.left_out == ()


@pytest.mark.parametrize("start", ["greedy", "random"])
@pytest.mark.parametrize(("rotate", "piece"), [(False, 50), (True, 50), (True, (80, 40))])
def test_flipped_pieces_come_back(rotate, piece, start):
    cut = jigsaw.cut(BIKE, piece=piece, rotate=rotate, mirror=True, seed=0)
    result = jigsaw.solve(cut.pieces, rotate=rotate, mirror=True, start=start)
    record = json.loads(json.dumps(result.to_dict()))
    assert record["version"] == 2
    assert jigsaw.score(record, cut.key).perfect


def test_a_flipped_pin_settles_which_way_round_the_picture_is():
    cut = jigsaw.cut(BIKE, piece=40, mirror=True, seed=0)
    row, col = np.argwhere(cut.key.mirrored)[0]
    pin = cut.key.layout[row][col], row, col, 0, True
    assert is_picture(jigsaw.solve(cut.pieces, mirror=True, pins=[pin]), BIKE)


@pytest.mark.parametrize("count", ["auto", 3])
def test_a_bag_gives_its_pictures_largest_first(count):
    result = jigsaw.solve(pieces_of(BIKE) + pieces_of(COFFEE) + pieces_of(CAT), pictures=count)
    assert all(map(is_picture, result.pictures, (COFFEE, CAT, BIKE)))
    record = result.to_dict()
    assert (len(record["pictures"]), record["left_out"], record["version"]) == (3, [], 2)
    assert record["layout"] == record["pictures"][0]["layout"]


def test_pictures_whose_borders_choose_each_other_stay_apart():
    pictures = [resized(photograph(name), (672, 504)) for name in ("chelsea.png", "astronaut.png")]
    cuts = [jigsaw.cut(picture, piece=42, seed=0) for picture in pictures]
    result = jigsaw.solve(np.concatenate([cut.pieces.pixels for cut in cuts]), pictures="auto")
    assert len(result.pictures) == 2
    assert all(any(is_picture(found, each) for found in result.pictures) for each in pictures)


def test_a_bag_of_turned_and_flipped_pieces_is_scored_by_name():
    cuts = [jigsaw.cut(p, piece=40, rotate=True, mirror=True, seed=0) for p in (CAT, BIKE)]
    files = dict(zip(cuts[1].key.files, cuts[1].pieces.pixels, strict=True))
    files |= {f"cat {number}": piece for number, piece in enumerate(cuts[0].pieces.pixels)}
    result = jigsaw.solve(files, pictures="auto", rotate=True, mirror=True)
    assert len(result.pictures) == 2
    assert jigsaw.score(result, cuts[1].key).perfect


@pytest.mark.parametrize("options", [{}, {"pictures": 1, "rows": 7, "cols": 11}], ids=str)
def test_strays_are_left_out(options):
    result = jigsaw.solve(pieces_of(COFFEE)[:8] + pieces_of(CAT), **{"pictures": "auto"} | options)
    assert is_picture(result, CAT)
    assert (len(result.pictures), result.left_out) == (1, tuple(range(8)))


def test_one_whole_picture_is_given_even_if_more_were_asked_for():
    result = jigsaw.solve(pieces_of(BIKE), pictures=2)
    assert is_picture(result, BIKE)
    assert codes(result) == ["fewer_pictures"]


@pytest.mark.parametrize("count", [1, 2, 5, 36])
def test_a_bag_of_noise_accounts_for_every_piece(count):
    noise = np.random.default_rng(0).integers(0, 256, (count, 8, 8, 3), np.uint8)
    result = jigsaw.solve(noise, pictures="auto")
    placed = [piece for picture in result.pictures for piece in np.ravel(picture.layout)]
    assert sorted({*placed, *result.left_out} - {-1}) == list(range(count))
    assert count == 1 or not result.sure


@pytest.fixture(scope="module")
def mosaic():
    """Pieces that have nothing in common with their neighbours, so only a reference can help."""
    return jigsaw.cut(COFFEE[:, :480], piece=40, rotate=True, seed=5).sheet


def test_a_reference_places_what_seams_cannot(mosaic):
    cut = jigsaw.cut(mosaic, piece=40, rotate=True, mirror=True, seed=0)
    reference = as_jpeg(resized(mosaic, (240, 200)), 75)
    result = jigsaw.solve(cut.pieces, reference=reference, rotate=True, mirror=True)
    assert jigsaw.score(result, cut.key).direct > 0.97


def test_clean_seams_overrule_a_rough_reference_in_a_sky():
    picture = photograph("rocket.jpg")[:420, :630]
    cut = jigsaw.cut(picture, piece=21, seed=0)
    result = jigsaw.solve(cut.pieces, reference=as_jpeg(resized(picture, (210, 140)), 60))
    assert codes(result) == []
    assert jigsaw.score(result, cut.key).direct > 0.99


def test_a_reference_may_be_grey_faded_and_show_more_than_the_pieces():
    cut = jigsaw.cut(COFFEE, piece=42, rotate=True, seed=0)
    files = dict(list(zip(cut.key.files, cut.pieces.pixels, strict=True))[10:])
    reference = resized(np.uint8(COFFEE.mean(axis=2) * 0.6 + 70), (210, 140))
    result = jigsaw.solve(files, reference=reference, rotate=True)
    assert np.array_equal(result.layout, np.maximum(np.array(cut.key.layout) - 10, -1))
    assert "reference_differs" not in codes(result)


def test_a_jigsaw_too_large_for_an_assignment_keeps_the_clear_matches(monkeypatch):
    monkeypatch.setattr(assignment, "_MOST_WEIGHTS", 5000)
    cut = jigsaw.cut(CAT, piece=40, rotate=True, mirror=True, seed=0)
    assert is_picture(jigsaw.solve(cut.pieces, reference=CAT, rotate=True, mirror=True), CAT)


def test_a_reference_yields_to_a_pin():
    cut = jigsaw.cut(BIKE, piece=40, seed=0)
    result = jigsaw.solve(cut.pieces, reference=BIKE, pins=[(cut.key.layout[0][0], 5, 7)])
    assert result.layout[5][7] == cut.key.layout[0][0]
    assert jigsaw.score(result, cut.key).direct == 46 / 48


@pytest.mark.parametrize("reference", [CAT, np.zeros((1, 1), np.uint8)], ids=["cat", "a dot"])
def test_a_reference_of_another_picture_is_not_used(reference):
    result = jigsaw.solve(pieces_of(BIKE), reference=reference)
    assert is_picture(result, BIKE)
    assert codes(result) == ["reference_differs"]


@pytest.mark.parametrize(
    "options", [{}, {"pictures": "auto"}, {"reference": CAT}], ids=["", "bag", "reference"]
)
def test_a_time_limit_that_is_far_too_short_still_gives_a_picture(options):
    result = jigsaw.solve(pieces_of(CAT), time_limit=1e-6, **options)
    assert result.status == "solved"
    assert result.confidence > 0.5


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"roll": "1"}, "bad_roll"),
        ({"roll": (1, 0.5)}, "not_whole"),
        ({"pictures": "some"}, "bad_pictures"),
        ({"pictures": 0}, "too_low"),
        ({"mirror": "yes"}, "not_flag"),
        ({"pictures": 2, "reference": CAT}, "reference_with_pictures"),
        ({"pictures": 2, "pins": [(0, 0, 0)]}, "pins_with_pictures"),
        ({"rows": 6, "pins": [(0, 0, 0, 0, True)]}, "pin_needs_mirror"),
    ],
)
def test_bad_options_have_their_codes(options, code):
    with pytest.raises(TilewrightError) as raised:
        jigsaw.solve(pieces_of(BIKE), **options)
    assert raised.value.code == code

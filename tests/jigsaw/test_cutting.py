import json

import numpy as np
import pytest

from tilewright import InputError, OutputError
from tilewright.core.pictures import read_picture
from tilewright.jigsaw import Key, Pieces, cut

PICTURE = np.random.default_rng(0).integers(0, 256, (63, 85, 4), np.uint8)


def restored(sheet, key):
    """The key applied by hand, as its documentation says."""
    pieces = [p for band in np.split(sheet, key.rows) for p in np.split(band, key.cols, axis=1)]
    return np.vstack(
        [
            np.hstack([np.rot90(pieces[piece], -turn) for piece, turn in zip(*row, strict=True)])
            for row in zip(key.layout, key.turns, strict=True)
        ]
    )


@pytest.mark.parametrize(
    ("options", "shape", "turns"),
    [
        ({"piece": 10}, (6, 8), {0}),
        ({"piece": 10, "rotate": True}, (6, 8), {0, 1, 2, 3}),
        ({"piece": "12×7", "rotate": True}, (9, 7), {0, 2}),
        ({"rows": 3, "cols": 4}, (3, 4), {0}),
        ({"cols": 5}, (1, 5), {0}),
        ({"piece": (10, 10), "rows": 2}, (2, 8), {0}),
        ({}, (7, 10), {0}),
    ],
)
def test_the_key_restores_the_picture(options, shape, turns):
    made = cut(PICTURE, **options, seed=1)
    assert np.shape(made.key.layout) == shape
    assert set(np.ravel(made.key.turns)) == turns
    height, width = made.sheet.shape[:2]
    assert np.array_equal(restored(made.sheet, made.key), PICTURE[:height, :width])


def test_the_seed_is_fresh_unless_given_and_is_recorded():
    first, second = cut(PICTURE, piece=10), cut(PICTURE, piece=10)
    assert first.key.layout != second.key.layout
    assert cut(PICTURE, piece=10, seed=first.key.seed).key == first.key


def test_a_cut_is_never_already_solved():
    assert {cut(PICTURE, cols=2, seed=seed).key.layout for seed in range(20)} == {((1, 0),)}


def test_a_folder_gives_nothing_away(tmp_path):
    made, other = (cut(PICTURE, piece=20, rotate=True, seed=seed) for seed in (1, 2))
    made.save(tmp_path / "pieces")
    assert made.key.files == other.key.files
    assert made.key.layout != other.key.layout
    paths = sorted((tmp_path / "pieces").iterdir())
    assert tuple(path.name for path in paths) == made.key.files
    times = [path.stat().st_mtime_ns for path in paths]
    assert times == sorted(times)
    assert np.array_equal(Pieces.read(tmp_path / "pieces").pixels, made.pieces.pixels)


def test_a_folder_with_files_in_it_is_left_alone(tmp_path):
    (tmp_path / "0.png").write_bytes(b"mine")
    with pytest.raises(OutputError, match="not empty"):
        cut(PICTURE, piece=20).save(tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]


def test_a_sheet_keeps_16_bit_grey(tmp_path):
    deep = PICTURE[:60, :80, :1].astype(np.uint16) * 251
    made = cut(deep, piece=20, rotate=True)
    made.save(tmp_path / "sheet.png")
    assert np.array_equal(restored(read_picture(tmp_path / "sheet.png"), made.key), deep)


def test_a_key_is_saved_with_its_version_and_read_back(tmp_path):
    key = cut(PICTURE // 255, piece=4, rotate=True).key
    key.save(tmp_path / "key.json")
    assert json.loads((tmp_path / "key.json").read_text())["version"] == 2
    assert key.identical
    assert Key.read(tmp_path / "key.json") == key


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({"piece": 60}, "only one piece"),
        ({"piece": 64}, "cannot hold"),
        ({"rows": 0}, "rows must be at least 1"),
        ({"rotate": "yes"}, "rotate"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_options_are_refused(options, names):
    with pytest.raises(InputError, match=names):
        cut(PICTURE, **options)

"""What users stored opens whole. Release 0.2.0 (commit 06aa9e1) made the files in v2/.

Never make them again. Its batch's results are cut off in the eighth line, as a kill leaves them.
The games that it kept and exported are opened in tests/web/test_page_second_release.py.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.released.test_version_1 import assert_holds_all_of, assert_resumes
from tilewright import jigsaw, klotski, sliding
from tilewright.core.pictures import read_picture

STORED = Path(__file__).with_name("v2")
NEWEST = {"version": 2}


def stored(name):
    return json.loads((STORED / name).read_text("utf-8"))


def test_boards():
    level = stored("klotski-board.json")
    length = level.pop("meta")["length"]
    assert klotski.Board.read(STORED / "klotski-board.json").to_dict() == level | NEWEST
    assert klotski.solve(STORED / "klotski-board.json").length == length
    tiles = sliding.Board.read(STORED / "sliding-board.json")
    assert_holds_all_of(tiles.to_dict(), stored("sliding-board.json"))


@pytest.mark.parametrize("name", ["key.json", "folder-key.json"])
def test_keys(name):
    assert jigsaw.Key.read(STORED / name).to_dict() == stored(name) | NEWEST


@pytest.mark.parametrize(
    ("result", "key"),
    [
        ("jigsaw-result.json", "key.json"),
        ("folder-result.json", "folder-key.json"),
        ("several-result.json", "folder-key.json"),
    ],
)
def test_a_jigsaw_result_scores_as_it_did(result, key):
    score = jigsaw.score(STORED / result, STORED / key)
    assert score.to_dict() == stored("score.json")


@pytest.mark.parametrize(
    ("puzzle", "name", "picture", "options"),
    [
        ("sheet.png", "jigsaw-result.json", "restored.png", {"rotate": True, "mirror": True}),
        ("pieces.zip", "folder-result.json", "folder-restored.png", {}),
    ],
)
def test_a_jigsaw_result_that_is_kept_gives_its_picture_again(puzzle, name, picture, options):
    result = jigsaw.solve(STORED / puzzle, keep=STORED / name, **options)
    assert np.array_equal(result.picture(), read_picture(STORED / picture))
    assert stored(name).keys() <= result.to_dict().keys()


@pytest.mark.parametrize("name", ["klotski-result.json", "rush-result.json"])
def test_a_klotski_result_replays_and_keeps_its_fields(name):
    result = stored(name)
    board = klotski.Board.from_dict(result["board"])
    assert board.to_dict() == result["board"] | NEWEST
    assert board.apply(result["moves"]).is_solved
    assert result.keys() <= klotski.solve(board).to_dict().keys()


@pytest.mark.parametrize("name", ["sliding-result.json", "screenshot-result.json"])
def test_a_sliding_result_replays(name):
    result = stored(name)
    board = sliding.Board.from_dict(result["board"])
    assert board.to_dict() == result["board"]
    assert board.apply(result["path"]).is_solved


def test_a_screenshot_result_keeps_its_board_and_its_fields(cli):
    result = stored("screenshot-result.json")
    [record] = cli("sliding", "solve", STORED / "game.png", "--json").records
    assert record["board"] == result["board"]
    assert result.keys() <= record.keys()


def test_a_half_finished_batch_resumes_without_solving_anything_again(cli, tmp_path):
    assert_resumes(cli, shutil.copytree(STORED, tmp_path / "batch"), solved=7)

"""What users stored opens whole. Release 0.1.0 (commit 6646132) made the files in v1/.

Never make them again: a new version of a format gets a new folder. The games that it saved and
exported are opened in tests/web, and its tables in tests/sliding.
"""

import json
import shutil
from pathlib import Path

import pytest

from tilewright import jigsaw, klotski, sliding

STORED = Path(__file__).with_name("v1")


def stored(name):
    return json.loads((STORED / name).read_text("utf-8"))


def assert_holds_all_of(new, old):
    assert {field: new[field] for field in old if field != "seconds"} == {
        field: value for field, value in old.items() if field != "seconds"
    }


def test_boards():
    level = stored("klotski-board.json")
    assert klotski.Board.read(STORED / "klotski-board.json").to_dict()["rows"] == level["rows"]
    assert klotski.solve(STORED / "klotski-board.json").length == level["meta"]["length"]
    tiles = sliding.Board.read(STORED / "sliding-board.json")
    assert_holds_all_of(tiles.to_dict(), stored("sliding-board.json"))


@pytest.mark.parametrize("name", ["key.json", "folder-key.json"])
def test_keys(name):
    assert jigsaw.Key.read(STORED / name).to_dict() == stored(name) | {"version": 2}


def test_a_jigsaw_result_scores_as_it_did(cli):
    scored = cli("jigsaw", "score", STORED / "jigsaw-result.json", STORED / "key.json", "--json")
    assert_holds_all_of(scored.records[0], stored("score.json"))
    assert jigsaw.score(stored("folder-result.json"), stored("folder-key.json")).perfect


def test_a_klotski_result_replays_and_keeps_its_fields():
    result = stored("klotski-result.json")
    board = klotski.Board.from_dict(result["board"])
    assert board.apply(result["moves"]).is_solved
    assert result.keys() <= klotski.solve(board).to_dict().keys()


def test_a_sliding_result_replays_and_keeps_its_fields():
    result = stored("sliding-result.json")
    board = sliding.Board.from_dict(result["board"])
    assert board.apply(result["path"]).is_solved
    assert result.keys() <= sliding.solve(board).to_dict().keys()


def test_a_half_finished_batch_resumes_without_solving_anything_again(cli, tmp_path):
    assert_resumes(cli, shutil.copytree(STORED, tmp_path / "batch"), solved=6)


def assert_resumes(cli, folder, solved):
    results = folder / "results.jsonl"
    *finished, _torn = results.read_bytes().splitlines()
    [summary, *_] = cli("batch", folder / "jobs.jsonl", "-o", results, "--json").records
    assert (summary["jobs"], summary["resumed"], summary["solved"]) == (9, 7, solved)
    lines = results.read_bytes().splitlines()
    assert lines[:7] == finished
    assert {json.loads(line)["id"] for line in lines[7:]} == {"level", "last"}

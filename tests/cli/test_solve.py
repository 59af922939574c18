"""`tilewright solve`, and pictures of numbers and blocks in the puzzles' own commands."""

import json
import re

import numpy as np
import pytest
from PIL import Image

from benchmarks.screenshots.decoys import icons, whole_picture
from tests.screenshots.drawn import GATES, HUARONG, RUSH, blocks, numbered
from tests.screenshots.scenes import artwork, game
from tilewright import jigsaw


@pytest.fixture(autouse=True)
def pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    numbered("4 1 3/7 2 6/. 5 8").save("numbers.png")
    blocks(RUSH, GATES["rush"]).save("rush.png")


def test_each_kind_gets_what_its_own_command_gives(cli):
    blocks(HUARONG).save("klotski.png")
    game(1).image.save("picture.png")
    commands = {"numbers": "sliding", "picture": "sliding", "klotski": "klotski", "rush": "klotski"}
    records = cli("solve", *(f"{kind}.png" for kind in commands), "--json").records
    for record, (kind, command) in zip(records, commands.items(), strict=True):
        (own,) = cli(command, "solve", f"{kind}.png", "--json").records
        assert (record["kind"], record["sure"]) == (kind, True)
        assert record | {"seconds": 0} == own | {"seconds": 0}


def test_advice_names_the_command_that_takes_its_option(cli):
    blocks(RUSH).save("no exit.png")
    said = cli("solve", "no exit.png").err
    assert "--goal" in said
    assert "tilewright klotski solve" in said
    assert "tilewright klotski solve" not in cli("solve", "rush.png").err


@pytest.mark.parametrize(
    ("words", "puzzle"),
    [
        ("blank.png --kind rush", "klotski"),
        ("blank.png --kind numbers --json", "sliding"),
        ("blank.png --kind jigsaw", "jigsaw"),
        ("swapped.png", "sliding"),
    ],
)
def test_a_refusal_names_the_command_that_takes_its_options(cli, words, puzzle):
    Image.new("RGB", (211, 223), "white").save("blank.png")
    numbered("1 2 3/4 5 6/8 7 .").save("swapped.png")
    said = cli("solve", *words.split()).err
    assert said.endswith(f"tilewright {puzzle} solve\n")
    flags = set(re.findall(r"--\w+", re.sub(r"\(for sliding tiles.*\)", "", said)))
    assert flags
    assert flags <= set(re.findall(r"--\w+", cli(puzzle, "solve", "--help").out))


def test_a_sheet_of_pieces_is_a_jigsaw(cli):
    made = jigsaw.cut(artwork(), rows=4, cols=4, seed=1)
    made.save("sheet.png")
    done = cli("solve", "sheet.png")
    assert (done.status, "jigsaw" in done.out) == (0, True)
    assert np.array_equal(Image.open("sheet-solved.png"), artwork())


def test_the_moves_are_shown_on_the_games_own_pieces(cli):
    done = cli("solve", "rush.png", "--animate", "moves.png", "-o", "read.png")
    assert (done.status, "This is Rush Hour." in done.out) == (0, True)
    burlywood = (222, 184, 135)
    for name in ("moves.png", "read.png"):
        assert (np.asarray(Image.open(name).convert("RGB")) == burlywood).all(axis=2).mean() > 0.1


def test_a_grid_of_other_numbers_is_not_taken_for_a_jigsaw(cli):
    numbered("2 4 . 2/16 8 4 ./64 32 8 2/128 256 16 4").save("2048.png")
    done = cli("solve", "2048.png", "--json")
    assert (done.status, done.records[0]["code"]) == (2, "numbers_only")


@pytest.mark.parametrize("decoy", [whole_picture, icons])
def test_a_screen_with_no_puzzle_is_refused(cli, decoy, tmp_path):
    decoy(1, [artwork()]).save("screen.png")
    done = cli("solve", "screen.png")
    assert (done.status, done.out) == (2, "")
    assert "--kind" in done.err
    assert "Give such options" not in done.err
    assert not list(tmp_path.glob("*-solved.png"))


def test_photographs_that_are_given_together_are_one_jigsaw(cli, shared):
    photographs = sorted((shared / "data" / "real" / "cardboard" / "eda12-back").iterdir())
    (record,) = cli("solve", *photographs, "--json").records
    assert {piece["file"] for piece in record["found"]} == {path.name for path in photographs}


def test_files_of_pieces_are_one_jigsaw_and_sheets_are_one_each(cli, tmp_path):
    jigsaw.cut(artwork(), rows=3, cols=3, seed=1).save("pieces")
    (record,) = cli("solve", *sorted((tmp_path / "pieces").glob("*.png")), "--json").records
    assert (record["rows"], record["cols"]) == (3, 3)
    for name in ("koi", "lake"):
        jigsaw.cut(artwork(name), rows=4, cols=4, seed=1).save(f"{name}.png")
    records = cli("solve", "koi.png", "lake.png", "--json").records
    assert [(record["kind"], record["rows"]) for record in records] == 2 * [("jigsaw", 4)]


def test_a_goal_may_be_given(cli):
    numbered("1 . 2/3 4 5/6 7 8").save("first.png")
    (record,) = cli("sliding", "solve", "first.png", "--goal", "first", "--json").records
    assert record["length"] == 1
    (record,) = cli("klotski", "hint", "rush.png", "--goal", "G 4 3", "--json").records
    assert (record["moves_left"], record["kind"]) == (1, "rush")


def test_a_job_takes_a_picture_of_blocks(cli, tmp_path):
    job = {"id": 1, "puzzle": "klotski", "path": "rush.png", "options": {"animate": "moves.gif"}}
    (tmp_path / "jobs.jsonl").write_text(json.dumps(job))
    assert cli("batch", "jobs.jsonl", "-o", "results.jsonl").status == 0
    record = json.loads((tmp_path / "results.jsonl").read_text())
    assert (record["board"]["rows"], record["sure"]) == (RUSH, True)
    assert Image.open("moves.gif").n_frames > record["length"]

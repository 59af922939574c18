import io
import json
import subprocess
import sys

import pytest
from PIL import Image

from tests.sliding.reference import assert_solves
from tilewright.sliding import Board
from tilewright.sliding.patterns import partitions, store
from tilewright.sliding.patterns.partitions import partition

EIGHT, STUCK = "8 6 7/2 5 4/3 0 1", "1 2 3/4 5 6/8 7 0"


@pytest.fixture
def photo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.radial_gradient("L").save("photo.png")
    return "photo.png"


def test_shuffles_can_be_piped_into_solve(cli, monkeypatch):
    made = cli("sliding", "shuffle", "--rows", 2, "--cols", 4, "--count", 3, "--seed", 1, "--json")
    assert [list(record) for record in made.records] == [["rows", "cols", "tiles"]] * 3
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(made.out.encode())))
    solved = cli("sliding", "solve", "-", "--json")
    for board, result in zip(made.records, solved.records, strict=True):
        assert result["board"]["tiles"] == board["tiles"]
        assert_solves(result)


def test_a_fresh_seed_is_reported_and_repeats_the_shuffle(cli):
    first = cli("sliding", "shuffle")
    assert cli("sliding", "shuffle", "--seed", first.err.strip("Sed .\n")).out == first.out


def test_readable_output_shows_the_board_and_a_path_that_applies(cli):
    solved = cli("sliding", "solve", EIGHT)
    assert solved.out.startswith(f"{Board.parse(EIGHT)}\nSolved in 31 moves, the fewest")
    path = solved.out.split("Path:")[1].split()[0]
    after = cli("sliding", "apply", EIGHT, path).out
    assert Board.parse(after).is_solved
    assert "solved" in after


def test_apply_reads_short_moves_and_names_a_bad_one(cli, tmp_path):
    (tmp_path / "moves.txt").write_text("R2\nD\n")
    for moves in ("R2D", tmp_path / "moves.txt"):
        applied = cli("sliding", "apply", "1 2 3/4 5 0", moves, "--json")
        assert applied.records[0]["tiles"] == [0, 2, 3, 1, 4, 5]
    refused = cli("sliding", "apply", "1 2 3/4 5 0", "R3")
    assert refused.status == 2
    assert "move 3" in refused.err


@pytest.mark.parametrize("command", ["solve", "check", "hint"])
def test_every_board_gets_its_line_and_the_worst_sets_the_status(cli, command):
    assert cli("sliding", command, EIGHT).status == 0
    stuck = cli("sliding", command, STUCK, EIGHT)
    assert stuck.status == 3
    assert "swap tiles 7 and 8" in stuck.out
    mixed = cli("sliding", command, STUCK, "1 1/2 0", EIGHT, "--json")
    assert mixed.status == 2
    assert [record.get("status") for record in mixed.records][:2] == ["unsolvable", "error"]
    assert len(mixed.records) == 3


def test_goals_by_name_text_and_file(cli, tmp_path):
    (tmp_path / "goal.txt").write_text("1 2 3\n8 0 4\n7 6 5\n")
    for goal in ("snail", "1 2 3/8 0 4/7 6 5", "123804765", tmp_path / "goal.txt"):
        solved = cli("sliding", "solve", "2 8 3/1 6 4/7 0 5", "--goal", goal, "--json")
        assert solved.records[0]["length"] == 5


def test_multi_tile_moves_are_printed_as_a_path_that_applies(cli):
    solved = cli("sliding", "solve", "7 0 4/5 6 2/3 8 1", "--metric", "multi").out
    assert "Solved in 18 moves of one or more tiles, the fewest" in solved
    path = solved.split("Path:")[1].splitlines()[0]
    assert len(path.split()) == 18
    assert Board.parse("7 0 4/5 6 2/3 8 1").apply(path).is_solved


def test_hint(cli):
    assert "Slide 3 left. The shortest solution has 1 move." in cli("sliding", "hint", "12/03").out
    assert cli("sliding", "hint", "12/30", "--json").records[0]["moves_left"] == 0


def test_giving_up_has_status_4(cli):
    board = cli("sliding", "shuffle", "--rows", 7, "--cols", 7, "--seed", 0).out
    outcome = cli("sliding", "solve", board, "--method", "optimal", "--time-limit", 0.1)
    assert outcome.status == 4
    assert "--method fast" in outcome.out


def test_pictures_and_animations(cli, photo):
    made = cli("sliding", "shuffle", "--rows", 2, "--cols", 2, "--picture", photo, "-o", "b.png")
    with Image.open("b.png") as drawn:
        assert drawn.tobytes() == Board.parse(made.out).draw(photo).tobytes()
    assert cli("sliding", "solve", made.out, "--picture", photo, "--animate", "a.gif").status == 0
    with Image.open("a.gif") as animation:
        assert animation.n_frames > 4


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["shuffle", "--picture", "photo.png"], "needs -o"),
        (["shuffle", "--picture", "photo.png", "-o", "photo.png"], "would replace the input"),
        (["shuffle", "-o", "b.png", "--count", 2], "one board"),
        (["shuffle", "--rows", 101], "at most 100"),
        (["shuffle", "--count", 0], "count"),
        (["solve", EIGHT, "--method", "best"], "auto, optimal, fast"),
        (["solve", EIGHT, "--metric", "many"], "single, multi"),
        (["solve", EIGHT, "--scheduler", "unused"], "--method optimal"),
        (["prepare", "--rows", 6, "--cols", 6], "up to 25 cells"),
        (["solve", EIGHT, "--goal", "1 2/3 0"], "the goal"),
        (["solve", EIGHT, "--goal", "missing.txt"], "no such file"),
        (["solve", EIGHT, "--picture", "photo.png"], "--animate"),
        (["solve", EIGHT, "--animate", "photo.png/a.gif"], "cannot write"),
        (["solve", EIGHT, "--animate", "photo.png", "--picture", "photo.png"], "would replace"),
        (["solve", EIGHT, EIGHT, "--animate", "a.gif"], "takes one board"),
    ],
)
def test_bad_usage_is_refused_before_any_work(cli, photo, arguments, words):
    outcome = cli("sliding", *arguments)
    assert (outcome.status, outcome.out.strip()) == (2, "")
    assert words in outcome.err


def test_prepare_reports_its_file(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(partitions, "LARGE_TABLES", partition(4, 4, 0, 4))
    monkeypatch.setattr(store, "cache_folder", lambda: tmp_path)
    prepared = cli("sliding", "prepare", "--json")
    assert prepared.err.startswith("This takes")
    record = json.loads(prepared.out)
    assert record["bytes"] == (tmp_path / record["path"]).stat().st_size > 0


def test_a_typed_board_is_solved_without_the_heavy_libraries(cli):
    board = "4 1 3/7 2 5/0 8 6"
    cli("sliding", "solve", board)
    command = [sys.executable, "-X", "importtime", "-m", "tilewright", "sliding", "solve", board]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tilewright.sliding.solver" in imported
    for needless in ("cv2", "scipy", " numba"):
        assert needless not in imported

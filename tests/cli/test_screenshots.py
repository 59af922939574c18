import re

import pytest
from PIL import Image

from tests.screenshots.scenes import artwork, game


@pytest.fixture
def saved(tmp_path):
    def save(image, name="game.png"):
        image.save(tmp_path / name, "PNG")
        return tmp_path / name

    return save


def test_the_directions_solve_the_board(cli, saved, tmp_path):
    true, moves, drawn = game(1), tmp_path / "moves.gif", tmp_path / "read.png"
    done = cli("sliding", "solve", saved(true.image), "--animate", moves, "-o", drawn)
    assert (done.status, "and sure of it" in done.out) == (0, True)
    groups = re.findall(r"^ +\d+\. (.*)", done.out, re.MULTILINE)
    path = "".join(slide[0] + slide.partition(" ")[2] for slide in ", ".join(groups).split(", "))
    assert true.board.apply(path).is_solved
    assert Image.open(moves).n_frames > len(groups)
    assert Image.open(drawn).size == (976, 480)


def test_each_command_adds_the_box_and_the_verdict(cli, saved):
    true = game(1, missing="first")
    path = saved(true.image, "clipboard")
    for command, *more in [["solve", "--metric", "multi"], ["check"], ["hint"]]:
        (record,) = cli("sliding", command, path, "--json", *more).records
        assert (record["board"], record["sure"]) == (true.board.to_dict(), True)
        assert true.is_at((3, 3), record["box"])
    assert record["direction"] in true.board.legal_moves()


def test_an_unsolvable_deal_has_its_own_status(cli, saved):
    done = cli("sliding", "solve", saved(game(4, deal="unsolvable").image))
    assert (done.status, "cannot be finished" in done.out) == (3, True)


def test_a_picture_of_no_puzzle_is_bad_input(cli, saved):
    done = cli("sliding", "solve", saved(artwork()))
    assert done.status == 2
    assert "game.png: found no whole puzzle" in done.err
    assert "--box or --corners (for sliding tiles, add --rows and --cols)" in done.err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["1 2/3 0", "--box", "0,0,9,9"], "--box is for a screenshot"),
        (["game.png", "--format", "grid"], "--format is for a typed board"),
        (["game.png", "1 2/3 0"], "separate commands"),
        (["game.png", "-o", "game.png"], "would replace"),
        (["absent.png"], "absent.png"),
    ],
)
def test_options_that_do_not_fit_are_refused(cli, arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = cli("sliding", "solve", *arguments)
    assert done.status == 2
    assert words in done.err

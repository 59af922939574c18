"""Files of many boards, and the other things that a BOARD argument may be."""

import io
import itertools
import json
import sys

import pytest

from tilewright import sliding
from tilewright.cli.boards import read_boards

EASY, HARD = "1 2 3 4 5 6 7 0 8", "8 6 7 2 5 4 3 0 1"
RUSH = "02 ooooooooooooAAoBoooooBoooooooooooooo 9"


def tiles_in(text, tmp_path, encoding="utf-8", named=None):
    """Each board as a flat list, or None for an error."""
    (tmp_path / "set.txt").write_bytes(text.encode(encoding))
    found = read_boards([str(tmp_path / "set.txt")], sliding.Board.parse, named)
    tiles = (getattr(given.content, "tiles", None) for given in found)
    return [board and " ".join(map(str, board)) for board in tiles]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gb18030"])
@pytest.mark.parametrize("repeats", [1, 20])
@pytest.mark.parametrize(
    "spell",
    [
        lambda n, board: f"{board}\n",
        lambda n, board: f"{board.replace(' ', '')}\r\n\r\n",
        lambda n, board: f"{n:3}  {board}\n",
        lambda n, board: f"{n}. {board}\n",
        lambda n, board: f"{n},{board.replace(' ', ',')}\r",
        lambda n, board: f"{n} {board} 21 31 276,361\n",
        lambda n, board: f"# 第 {n} 题\n{board.replace(' ', '，')}\n",
        lambda n, board: f"{board[:5]}\n{board[6:11]}\n{board[12:]}\n\n",
        lambda n, board: f"{n}\n{board[:5]}\n{board[6:11]}\n{board[12:]}\n\n",
        lambda n, board: f"Puzzle {n}:\n\n{board[:5]}\n{board[6:11]}\n{board[12:]}\n\n",
        lambda n, board: f"3x3:{board.replace(' ', ',')}\n",
    ],
)
def test_a_set_gives_each_of_its_boards(tmp_path, spell, repeats, encoding):
    boards = [EASY, HARD] * repeats
    text = "".join(itertools.starmap(spell, enumerate(boards, 1)))
    if encoding == "gb18030" and "，" in text:  # Too little Chinese to tell its code page by.
        assert tiles_in(text, tmp_path, encoding) == [None]
        assert tiles_in(text, tmp_path, encoding, named=encoding) == boards
    else:
        assert tiles_in(text, tmp_path, encoding) == boards


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        (f"{EASY}\n1 2 3\n{HARD}\nhello\n", [EASY, None, HARD, None]),
        (f"1 1 3 4 5 6 7 0 8\n{HARD}\n", [None, HARD]),
        (f"{EASY}\n9 {HARD}\n{HARD}\n", [EASY, None, HARD]),
        (f"sep=,\n{EASY}\n{HARD}\n,,,\n", [EASY, HARD]),
        (f"2\n{EASY}\n{HARD}\n", [EASY, HARD]),
        ("1 2 3\n\n4 5 6\n\n7 0 8\n", [EASY]),
        ("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 14 0\n", [None]),
        ("1 2 3 0 4 5\n2 1 3 0 5 4\n", [None]),
        ("\n".join(map(str, range(30_000))), [None]),
        ("some words\n" * 100, [None]),
    ],
    ids=range(10),
)
def test_bad_lines_stop_nothing_and_bad_files_are_refused_once(tmp_path, text, boards):
    assert tiles_in(text, tmp_path) == boards


def test_korfs_hundred_as_published(shared, tmp_path):
    records = json.loads((shared / "data/sliding/korf100.json").read_text())["boards"]
    boards = [" ".join(map(str, record["tiles"])) for record in records]
    text = "".join(f"{number} {board}\n" for number, board in enumerate(boards, 1))
    assert tiles_in(text, tmp_path) == boards


def test_an_endless_stream_starts_at_once(monkeypatch):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[:18] = f"{EASY}\n".encode()
            return 18

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    boards = itertools.islice(read_boards(["-"], sliding.Board.parse), 50)
    assert {given.get() for given in boards} == {sliding.Board.parse(EASY)}


@pytest.mark.parametrize("options", [[], ["--format", "rushhour"]])
def test_an_error_names_its_line(cli, options):
    outcome = cli("klotski", "solve", f"{RUSH}\n{RUSH[:20]}\n{RUSH}", "--json", *options)
    assert [record.get("length") for record in outcome.records] == [2, None, 2]
    assert "line 2" in outcome.err


def test_the_rows_of_a_refused_grid_are_not_taken_for_codes(cli):
    outcome = cli("klotski", "solve", "1122\n1122\n4444\n5445\n5005", "--json")
    assert [record["code"] for record in outcome.records] == ["ambiguous_board"]


def test_a_pattern_that_the_shell_left_is_expanded(cli, tmp_path):
    for name, level in (("b.txt", "Pennant"), ("a.txt", "Klotski")):
        (tmp_path / name).write_text(level)
    records = cli("klotski", "solve", tmp_path / "*.txt", "--json").records
    assert [record["length"] for record in records] == [81, 59]
    assert "no such file" in cli("klotski", "solve", tmp_path / "*.csv").err


def test_closed_standard_input_is_bad_input(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    outcome = cli("klotski", "solve", "-")
    assert (outcome.status, "closed" in outcome.err) == (2, True)


def test_a_tall_board_whose_rows_are_boards_too_stays_one(cli):
    text = "".join(
        f"{label * 2}..{label * 2}{'.' * 14}\n" for label in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    )
    records = cli("klotski", "solve", text.replace("AA", "aa", 1) + "goal: a 0 1", "--json").records
    assert [record["length"] for record in records] == [1]

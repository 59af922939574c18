import json
import re

import pytest
from pypdf import PdfReader

from tilewright import InputError, klotski, sliding


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def answers_of(page):
    return [answer.strip() for answer in re.split(r"\d+\. Shortest solution: \d+ moves", page)[1:]]


def test_a_sliding_worksheets_answers_solve_its_boards(cli, tmp_path):
    sheet = tmp_path / "sheet.pdf"
    made = cli("sliding", "shuffle", "--moves", "9-15", "--count", 7, "-o", sheet, "--json")
    first, second, key = pages_of(sheet)
    assert (first.count("Shortest"), second.count("Shortest")) == (6, 1)
    for record, answer in zip(made.records, answers_of(key), strict=True):
        assert " ".join(str(tile) for tile in record["tiles"] if tile) in first + second
        assert sliding.Board.parse(json.dumps(record)).apply(answer).is_solved
        assert len(answer.split()) == record["length"]


@pytest.mark.parametrize("kind", ["klotski", "rush"])
def test_a_klotski_worksheets_answers_solve_its_boards(cli, tmp_path, kind):
    sheet = tmp_path / "sheet.pdf"
    wanted = ["--kind", kind, "--moves", "7-12", "--count", 6, "--seed", 1]
    made = cli("klotski", "generate", *wanted, "-o", sheet, "--json")
    puzzles, key = pages_of(sheet)
    assert "stands at the exit" in puzzles
    assert [record["length"] for record in made.records] == [7, 8, 9, 10, 11, 12]
    assert made.records[0]["difficulty"] == "easy"
    for record, answer in zip(made.records, answers_of(key), strict=True):
        board = klotski.Board.from_dict(record["board"])
        assert klotski.Board.parse(json.dumps(record)) == board
        for move in answer.split("; "):
            legs = re.findall(r"(up|down|left|right) ?(\d?)", move)
            path = "".join(way[0].upper() * int(cells or 1) for way, cells in legs)
            start = next(piece.cells[0] for piece in board.pieces if piece.label == move[0])
            board = board.apply([klotski.Move(move[0], start, path)])
        assert board.is_solved
        assert answer.count(";") + 1 == record["length"]


def test_any_labels_and_goals_can_be_printed(tmp_path):
    boards = ["Ma's", "曹曹兵./曹曹../..../goal: 曹 0 2", "<&./.../goal: < 0 2"]
    klotski.save_worksheet(tmp_path / "sheet.pdf", boards)
    puzzles, key = pages_of(tmp_path / "sheet.pdf")
    assert "dashed frames" in puzzles
    assert answers_of(key)[1].startswith("2 ")
    assert "< down" in key


@pytest.mark.parametrize(
    ("puzzle", "boards", "words"),
    [
        (klotski, [], "at least one"),
        (klotski, ["横刀立马", "走投无路"], "board 2: no position"),
        (sliding, ["2 1/3 0"], "board 1: the parity"),
        (sliding, [sliding.shuffle(11, 11)], "up to 100 cells"),
    ],
)
def test_a_worksheet_without_answers_is_not_written(tmp_path, puzzle, boards, words):
    with pytest.raises(InputError, match=words):
        puzzle.save_worksheet(tmp_path / "sheet.pdf", boards)
    assert not list(tmp_path.iterdir())


def test_a_klotski_worksheet_must_be_a_pdf(cli, tmp_path):
    refused = cli("klotski", "generate", "-o", tmp_path / "sheet.png")
    assert (refused.status, refused.out) == (2, "")
    assert "must end in .pdf" in refused.err

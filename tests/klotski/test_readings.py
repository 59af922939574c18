"""Boards spelled in other programs' notations are read as meant, or refused."""

import random
import string

import numpy as np
import pytest

from tilewright import InputError, klotski
from tilewright.klotski import Board
from tilewright.klotski.frontend import outlined
from tilewright.klotski.rules import FLAT, SINGLE, SQUARE, UPRIGHT

SHAPES = (SQUARE, FLAT, UPRIGHT, SINGLE)


def pieces_of(board):
    return {piece.cells for piece in board.pieces}


def placed(rng, shapes, rows, cols, taken=()):
    """Each shape at a random free place, as (shape, cells); None if one does not fit."""
    free, pieces = {(r, c) for r in range(rows) for c in range(cols)} - set(taken), []
    for shape in shapes:
        places = [tuple((r + down, c + right) for down, right in shape) for r, c in sorted(free)]
        if not (places := [cells for cells in places if free.issuperset(cells)]):
            return None
        pieces.append((shape, rng.choice(places)))
        free.difference_update(pieces[-1][1])
    return pieces


def ordinary_set(rng):
    while True:
        shapes = [SQUARE, *rng.choices([FLAT, UPRIGHT], k=5), *[SINGLE] * 4]
        if pieces := placed(rng, shapes, 5, 4):
            return pieces


def spelled(rng, pieces, labels_of, empty, rows=5, cols=4):
    table = [[empty] * cols for _ in range(rows)]
    for index, (shape, cells) in enumerate(pieces):
        for (row, col), label in zip(cells, labels_of(index, shape), strict=False):
            table[row][col] = label
    between_cells, between_rows = rng.choice(
        [("", "\n"), ("", "/"), ("", ""), (" ", "\n"), (",", "\r\n"), (",", ","), ("", " ")]
    )
    return between_rows.join(between_cells.join(row) for row in table)


def notations(rng):
    """For each notation, the labels of a piece's cells from its index and shape."""
    symbols = rng.sample(rng.choice(["123456789", "ABCHKSV", "甲乙丙丁戊己庚"]), 7)
    code = dict(zip(SHAPES, symbols, strict=False))
    arrows = {SQUARE: "1111", FLAT: "<>", UPRIGHT: "^v", SINGLE: "2"}
    halves = {FLAT: symbols[1] + symbols[4], UPRIGHT: symbols[2] + symbols[5]}
    return {
        "a label a piece": lambda index, _: string.ascii_uppercase[index] * 4,
        "a label a shape": lambda _, shape: code[shape] * 4,
        "one label for singles": lambda index, shape: "Z" if index > 5 else "ABCDEF"[index] * 4,
        "sevens": lambda index, _: str(min(index + 1, 7)) * 4,
        "arrows": lambda _, shape: arrows[shape],
        "arrows and quarters": lambda _, shape: (arrows | {SQUARE: "1234", SINGLE: "s"})[shape],
        "halves": lambda _, shape: halves.get(shape, code[shape] * 4),
        "corners": lambda _, shape: code[shape] + symbols[6] * 3,
    }


def readings(text):
    """The board, or those that its refusal offers."""
    try:
        return [Board.parse(text)]
    except InputError as error:
        return [Board.parse(grid) for grid in error.args[0].values["grids"]]


@pytest.mark.parametrize("notation", notations(random.Random(0)))
def test_random_boards_are_read_back_or_refused_with_the_right_one_on_offer(notation):
    rng, refusals = random.Random(notation), 0
    for _ in range(60):
        pieces = ordinary_set(rng)
        text = spelled(rng, pieces, notations(rng)[notation], rng.choice("0._"))
        meant = {cells for _, cells in pieces}
        board, *others = readings(text)
        if others:
            assert meant in map(pieces_of, [board, *others]), text
            refusals += 1
            continue
        assert pieces_of(board) == meant, text
        assert Board.parse(text, format=board.format) == board, text
        assert Board.parse(str(board)) == Board.from_dict(board.to_dict()) == board, text
    assert refusals <= (0 if notation in ("a label a piece", "sevens", "arrows") else 20)


@pytest.mark.parametrize("red", "AXx")
def test_random_rush_hour_boards_are_read_back(red):
    rng = random.Random(red)
    cars = [FLAT, UPRIGHT, ((0, 0), (0, 1), (0, 2)), ((0, 0), (1, 0), (2, 0))]
    labels = [red, *{"A": "BCDEFGHO", "X": "ABCDEFOP", "x": "abcdefop"}[red]]
    for _ in range(60):
        left = rng.randrange(4)
        own = ((2, left), (2, left + 1))
        others = placed(rng, rng.choices(cars, k=8), 6, 6, own) or []
        if red != "A" and others and {row for row, _ in others[0][1]} == {2}:
            continue  # Car A lies along the third row, so it is the red one.
        pieces, empty = [(FLAT, own), *others], rng.choice("." if red == "x" else ".o0_-")
        text = spelled(rng, pieces, lambda index, _: labels[index] * 3, empty, 6, 6)
        board = Board.parse(text)
        assert (board.format, board.rails) == ("rushhour", True), text
        assert pieces_of(board) == {cells for _, cells in pieces}, text
        assert [(p.cells, p.goal) for p in board.pieces if p.goal] == [(own, (2, 4))], text


@pytest.mark.parametrize(
    ("text", "format", "meant"),
    [
        ("3443/3443/3223/3113/1551", "shapes", None),
        ("兵曹曹兵/兵曹曹兵/将将将将/将将将将/.将将.", None, None),
        ("将曹曹兵/将曹曹兵/将将将兵/兵.将将/将将.将", None, "BAAC/BAAD/EEFG/H.FI/JJ.I"),
        ("VKSV/SSSS/VHSV/SPPS/PBBP", None, "BAAC/BAAC/DEEF/DGHF/I..J"),
        ("3443/3443/1331/1331/0220", None, "BAAC/BAAC/DEFG/HEFI/.JJ."),
        ("1441/1441/3333/3333/0220", None, "BAAC/DAAE/FGHI/FGHI/.JJ."),
        ("3443/3443/1221/1111/1001", "shapes", "BAAC/BAAC/DEEF/GHIJ/K..L"),
        ("25122112222222222002", "corners", "BAAC/DAAE/FGHI/JKLM/N..O"),
        (".11./.11./.77./..../7...", None, ".AA./.AA./.BC./..../D..."),
        (".11./.11./.77./..../....", None, ".AA./.AA./.BB./..../...."),
        (".11./.11./.22./<>../....", None, ".AA./.AA./.BC./DD../...."),
        ("BAAC/BAAC/BEEC/BGHC/I..J", None, "BAAC/BAAC/BEEC/BGHC/I..J"),
    ],
)
def test_the_reading_that_is_taken(text, format, meant):
    if meant is None:
        with pytest.raises(InputError, match="different boards"):
            Board.parse(text, format=format)
    else:
        expected = Board.parse(meant, format="grid")
        assert pieces_of(Board.parse(text, format=format)) == pieces_of(expected)


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("3443/3443/3223/3113/1001", "grid"),
        ("3443/3443/3223/3113/1001/goal: 4 3 1", None),
        ('{"rows": ["3443", "3443", "3223", "3113", "1..1"]}', None),
    ],
)
def test_a_literal_board_without_a_solution_points_to_its_odd_pieces(text, format):
    result = klotski.solve(text, format=format)
    assert (result.status, result.reason.code) == ("unsolvable", "odd_pieces")
    assert klotski.solve("走投无路").reason.code == "no_solution"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("^11^/v11v/^<2^/v22v/2..2", "lone_arrow"),
        *((f"BAAC/BAAC/DEEF/DGHF/I{two}J", "no_empty_cell") for two in ("xx", "--", "@?")),
        *((f"BAAC/BAAC/DEEF/DGHF/I{two}J", "two_empty_signs") for two in ("._", "0.", ". ")),
        ("oooooo/..B.../XXB.../....../....../......", "two_empty_signs"),
        ("....../..B.../AABXX./....../....../......", "several_red_cars"),
        ("....../..B.../CCB.../XX..../....../......", "several_red_cars"),
        ("A...../A...../....../....../....../......", "no_red_car"),
        ("......\n..B...\nXXB...\n......\n......\n......\nK", "no_red_car"),
        ("......\n..B...\nXXB...\n......\n......\n......\nExit: left", "stray_exit"),
        ("出口\nBAAC\nBAAC\nDEEF\nDGHF\nI..J", "stray_exit"),
        ("横刀立马\nAAB.\nAAB.\nC...\ngoal: A 1 1", "may_be_row"),
        ("....../AA..../BB.CC./....../....../......", "several_red_cars"),
        ("02 ooooooooooooAAoBoooooBoooooooooooooo 9\n" * 2, "several_boards"),
    ],
)
def test_what_cannot_be_read_surely_is_refused(text, code):
    with pytest.raises(InputError) as refusal:
        Board.parse(text)
    assert refusal.value.code == code


@pytest.mark.parametrize("quarter_turns", range(4))
@pytest.mark.parametrize("gap", ["", " "])
def test_an_exit_may_be_drawn_on_any_side(quarter_turns, gap):
    rows = ["AA...O ", "B..Q.O ", "BPPQ.OK", "B..Q.. ", "C...DD ", "C.RRR. "]
    turned = np.rot90([list(row) for row in rows], quarter_turns)
    text = "6 6\n7\n" + "\n".join(gap.join(row).rstrip() for row in turned)
    assert klotski.solve(text).length == 8


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (".....o/.....o/XX...o/....../....../......", "o"),
        (".....x/.....x/aa...x/....../....../......", "x"),
        ("2113/2113/4550/4670/8..9", "0"),
        ("张曹曹赵/张曹曹赵/马关关黄/马口兵黄/兵空空兵", "口"),
    ],
)
def test_beside_another_sign_for_empty_a_doubtful_one_is_a_piece(text, label):
    (piece,) = (piece for piece in Board.parse(text).pieces if piece.label == label)
    assert len(piece.cells) == text.count(label)


def test_the_outline_shows_where_pieces_merged():
    board = Board.from_dict({"rows": ["AAB", "CCB"], "goal": {"A": [1, 0]}})
    assert outlined(board).splitlines() == [
        "┌───────┬───┐",
        "│ A   A │ B │",
        "├───────┤   │",
        "│ C   C │ B │",
        "└───────┴───┘",
    ]


def test_a_pasted_outline_is_never_another_board():
    for level in klotski.levels():
        try:
            board = Board.parse(outlined(level.board))
        except InputError:
            continue
        assert pieces_of(board) == pieces_of(level.board)

import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.klotski import reference
from tilewright import IllegalMoveError, InputError, LimitError, TilewrightError
from tilewright.klotski import Board, Move, Piece
from tilewright.klotski.rules import METRICS

CLASSIC = "BAAC/BAAC/DEEF/DGHF/I..J"
GOAL = {"A": [0, 2]}


def test_the_classic_board_implies_its_goal():
    board = Board.parse(CLASSIC)
    assert board.to_dict() == {"version": 2, "rows": CLASSIC.split("/"), "goal": {"A": [3, 1]}}
    assert board.pieces[1] == Piece("A", ((0, 1), (0, 2), (1, 1), (1, 2)), (3, 1))
    assert not board.is_solved


def test_a_name_does_not_make_another_board():
    named = Board.from_dict({"rows": CLASSIC.split("/"), "name": "mine", "meta": {"by": "me"}})
    assert {named} == {Board.parse(CLASSIC)}


@pytest.mark.parametrize("metric", METRICS)
def test_legal_moves_agree_with_the_reference(metric):
    for board in map(reference.random_board, range(60)):
        ours = [reference.position_of(board.apply([move])) for move in board.legal_moves(metric)]
        theirs = set(reference.neighbours(board, reference.position_of(board), metric))
        assert len(ours) == len(theirs)
        assert set(ours) == theirs


@pytest.mark.parametrize(
    "start",
    [
        *map(reference.random_board, range(25)),
        Board.from_dict({"rows": ["A-.", "b.b"], "goal": GOAL}),
        Board.from_dict({"rows": ["A..", "兵兵.", "0ox"], "goal": GOAL}),
        Board.from_dict({"rows": [["A", ".", "."], ["10", ".", "b c"]], "goal": GOAL}),
    ],
)
def test_every_position_in_play_prints_and_parses_back(start):
    rng, board = random.Random(0), start
    for _ in range(15):
        assert Board.parse(str(board)) == board
        assert Board.from_dict(board.to_dict()) == board
        moves = board.legal_moves()
        board = board.apply(rng.sample(moves, min(1, len(moves))))


def test_covered_gates_and_touching_namesakes_survive_printing():
    board = Board.from_dict({"rows": ["A-.", "b.b"], "goal": GOAL})
    after = board.apply([Move("A", (0, 0), "R"), {"piece": "b", "from": [1, 0], "path": "R"}])
    assert after.to_dict()["rows"] == [[".", "A-", "."], [".", "b", "b#2"]]


@pytest.mark.parametrize(
    ("form", "move", "words"),
    [
        ({"rows": ["A..", "B.."]}, Move("B", (0, 0), "R"), "does not begin at"),
        ({"rows": ["A..", "B.."]}, Move("A", (0, 0), "D"), "cannot go D"),
        ({"rows": ["A..", "B.."]}, Move("A", (0, 0), "U"), "cannot go U"),
        ({"rows": ["A..", "..B"]}, Move("A", (0, 0), "L"), "cannot go L"),
        ({"rows": ["A..", "..."]}, Move("A", (0, 0), "RRR"), r"cannot go R from \[0, 2\]"),
        ({"rows": ["A#.", "B.."]}, Move("A", (0, 0), "RR"), "cannot go R"),
        ({"rows": ["A..", "B-."]}, Move("B", (1, 0), "R"), "cannot go R"),
        ({"rows": ["AA..", "...."], "rails": True}, Move("A", (0, 0), "D"), "cannot go D"),
    ],
)
def test_illegal_moves_are_refused(form, move, words):
    with pytest.raises(IllegalMoveError, match=f"move 1: .*{words}"):
        Board.from_dict(form | {"goal": GOAL}).apply([move])


@pytest.mark.parametrize(
    "moves", [None, "DR", [3], [{"piece": "G"}], [("G", (3, 1), "X")], [("G", "31", "D")]]
)
def test_malformed_moves_are_refused(moves):
    with pytest.raises(InputError, match="move"):
        Board.parse(CLASSIC).apply(moves)


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"rows": ["A..", ".", "..."]}, "row 2 has 1 cell,"),
        ({"rows": []}, "'rows' must be"),
        ({"rows": ["..."], "goal": None}, "no pieces"),
        ({"rows": ["A.."], "goal": None}, "1 rows and 3 columns has no goal"),
        ({"rows": ["B.."]}, "'A', which is not on the board"),
        ({"rows": ["A.A"]}, "label of 2 pieces"),
        ({"rows": ["A.#"]}, "on a wall"),
        ({"rows": ["AA."]}, "outside the board"),
        ({"rows": ["AB."], "goal": {"A": [0, 2], "B": [0, 2]}}, "overlaps"),
        ({"rows": ["A.."], "goal": {"A": [0, -1]}}, "column of the goal"),
        ({"rows": ["A.."], "rail": True}, "did you mean 'rails'"),
        ({"rows": ["A.."], "rails": True}, "no long axis"),
        ({"rows": ["A.."], "joined": "Z"}, "'joined' names 'Z'"),
        ({"rows": ["A\x1b."]}, "row 1, column 2"),
        ({"rows": [["A", "B-", "."]]}, "stands on a gate"),
        ({"rows": ["A.."], "version": 3}, "upgrade"),
    ],
)
def test_bad_boards_name_the_cause(form, words):
    with pytest.raises(InputError, match=words):
        Board.from_dict({"goal": GOAL} | form)


@pytest.mark.parametrize(
    "rows", [["A" + "." * 32], ["A.."] * 33, ["A" + "兵" * 31] + ["兵" * 32] * 4]
)
def test_limits(rows):
    with pytest.raises(LimitError, match="limit"):
        Board.from_dict({"rows": rows, "goal": GOAL})


def test_the_constructor_checks_too():
    with pytest.raises(InputError, match="free cells"):
        Board(1, 2, (Piece("A", ((0, 5),), (0, 0)),))


json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.text("AB.#-", max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("AB"), inner),
)


@given(st.dictionaries(st.sampled_from(["rows", "goal", "rails", "joined", "name"]), json_values))
def test_any_json_gives_a_board_or_our_error(form):
    try:
        board = Board.from_dict({"rows": ["AB.", "..."], "goal": GOAL} | form)
    except TilewrightError:
        return
    assert Board.from_dict(board.to_dict()) == board


def test_boards_and_levels_need_no_compiler():
    script = (
        "import sys; from tilewright import klotski; [str(l.board) for l in klotski.levels()];"
        "sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)

import json

import pytest

from tilewright import InputError, klotski
from tilewright.klotski import Board

CARS = "car,orientation,col,row,length\n"


def cells_of(board):
    return {(piece.cells, piece.goal) for piece in board.pieces}


def is_classic(board):
    goals = [(piece.size, piece.goal) for piece in board.pieces if piece.goals]
    are_oblong = all(len(p.cells) == p.size[0] * p.size[1] for p in board.pieces)
    return (board.rows, board.cols, goals) == (5, 4, [((2, 2), (3, 1))]) and are_oblong


def as_csv(entries, separator=","):
    rows = [entries[0].keys(), *(entry.values() for entry in entries)]
    return "\n".join(separator.join(map(str, row)) for row in rows)


SPELLINGS = {
    "csv": as_csv,
    "titled": lambda entries: f"Week 3 puzzle\n\n{as_csv(entries, ';')}\n;;;\n",
    "spaces": lambda entries: as_csv(entries, " "),
    "array": lambda entries: json.dumps(entries, indent=2),
    "commented": lambda entries: f"// mine\n{json.dumps(entries)}",
    "remarks": lambda entries: as_csv([entry | {"Notes": "none"} for entry in entries]),
    "object": lambda entries: json.dumps({"name": "Mine", "blocks": entries}),
}


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize("first", [0, 1])
def test_every_classic_level_is_read_back_from_a_list(spell, first):
    boards = [level.board for level in klotski.levels()]
    boards = [board for board in boards if is_classic(board)]
    assert len(boards) > 30
    for board in boards:
        entries = [
            {"X": p.corner[1] + first, "Y": p.corner[0] + first, "w": p.size[1], "h": p.size[0]}
            for p in board.pieces
        ]
        assert cells_of(Board.parse(spell(entries))) == cells_of(board), board.name


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize("first", [0, 1])
def test_cars_that_fit_either_way_are_counted_so_that_the_red_one_faces_the_exit(spell, first):
    entries = [
        {"id": 1, "row": 2 + first, "col": 1 + first, "isHorizontal": True, "length": 2},
        {"id": 2, "row": 1 + first, "col": 4 + first, "isHorizontal": False, "length": 3},
    ]
    board = Board.parse(spell(entries))
    assert (board.format, board.rails) == ("pieces", True)
    assert cells_of(board) == cells_of(Board.parse("....../....B./.XX.B./....B./....../......"))


def test_json_may_give_the_size_and_mark_the_red_car():
    cars = [
        {"position": {"x": 0, "y": 3}, "dir": "H", "len": 2, "target": True},
        {"position": {"x": 5, "y": 3}, "dir": "H", "len": 2},
    ]
    board = Board.parse(json.dumps({"size": 7, "cars": cars}))
    assert cells_of(board) == {(((3, 0), (3, 1)), (3, 5)), (((3, 5), (3, 6)), None)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 0 h 2\n0 5 v 3\n4 1 h 3", "list of pieces.*row,col,orientation,length"),
        ("X21H2\nA05V3\nB41H3", "list of pieces"),
        (
            json.dumps([[1, 0, 2, 2], *([n % 4, n // 4 + 2, 1, 1] for n in range(9))]),
            "list of pieces",
        ),
        ('[{"x": 1, "y": 1, "w": 2, "h": 2}]', "from 0 or from 1; draw"),
        ('[{"x": 1, "y": 0, "w": 2, "h": 2, "fixed": true}]', "piece 1: unknown field 'fixed'"),
        ('[{"x": 1, "y": 0}]', "needs a width"),
        (CARS + "A,V,9,1,3\nX,H,1,3,2", "do not fit 6 rows"),
        (CARS + "A,V,2,1,3\nX,H,1,3,2", "pieces 1 and 2 of the list overlap"),
        (CARS + "X,H,1,3,2\nA,V,6,1", "line 3: it has 4 cells"),
        (CARS + "X,H,1,3,2\nTruck,H,one,two,three", "line 3"),
        ("A,V,6,1,3\n" + CARS + "X,H,1,3,2", "line 1, 'A,V,6,1,3'"),
    ],
)
def test_a_list_that_cannot_be_read_surely_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        Board.parse(text)

"""Goals drawn as grids, in which pieces that look alike may change places."""

import random

import pytest

from tests.klotski import reference
from tilewright import InputError, klotski
from tilewright.klotski import Board

CLASSIC = "BAAC/BAAC/DEEF/DGHF/I..J"
EXIT = "..../..../..../.AA./.AA."


def shortest(start, goal, metric):
    """The plain solver moves pieces whose "goal" is their label, so namesakes are alike."""
    first = frozenset((piece.label, frozenset(piece.cells)) for piece in start)
    wanted = {(piece.label, frozenset(piece.cells)) for piece in goal}
    ground = Board.from_dict({"rows": ["A..."] + ["...."] * 2, "goal": {"A": [0, 0]}})
    reached = reference.distances(ground, [first], metric)
    return min((n for position, n in reached.items() if wanted <= position), default=None)


def random_pieces(rng):
    kinds = [("A", 1)] * 3 + [("A", 2), ("B", 2), ("B", 2)]
    while True:
        corners = [(rng.randrange(3), rng.randrange(5 - width)) for _, width in kinds]
        pieces = [
            klotski.Piece(label, tuple((row, col + step) for step in range(width)))
            for (label, width), (row, col) in zip(kinds, corners, strict=True)
        ]
        if len({cell for piece in pieces for cell in piece.cells}) == 9:
            return pieces


def rows_of(pieces):
    rows = [["."] * 4 for _ in range(3)]
    for number, piece in enumerate(pieces):
        for row, col in piece.cells:
            rows[row][col] = f"{piece.label}#{number}"
    return rows


@pytest.mark.parametrize("seed", range(8))
def test_both_searches_agree_with_the_plain_solver(seed):
    rng = random.Random(seed)
    start, goal = random_pieces(rng), rng.sample(random_pieces(rng), rng.randint(1, 6))
    board = Board.from_dict({"rows": rows_of(start), "goal": rows_of(goal)})
    metric = rng.choice(["moves", "slides", "steps"])
    least = shortest(start, goal, metric)
    assert Board.parse(str(board)) == Board.from_dict(board.to_dict()) == board
    assert klotski.solve(board, metric=metric).length == least
    assert klotski.analyse(board, metric=metric).length == least
    evolved = klotski.solve(board, metric=metric, method="genetic", generations=10, threads=1)
    assert evolved.status == ("gave_up" if least is None else "solved")


@pytest.mark.parametrize(
    ("puzzle", "goal"),
    [
        (CLASSIC, EXIT),
        (CLASSIC, EXIT.split("/")),
        (CLASSIC, EXIT.replace("/", "")),
        (CLASSIC, "A 3 1"),
        (CLASSIC, {"A": [3, 1]}),
        (f"{CLASSIC}/goal: B 0 0", f"goal: {EXIT}"),
        (f"{CLASSIC}/goal: {EXIT}", None),
        (f"{CLASSIC}\ngoal:\n{EXIT}", None),
        (f"{CLASSIC}\n\ngoal:\n{EXIT}\n".replace("/", "\n"), None),
        (f"goal:\n{EXIT}\n\n{CLASSIC}".replace("/", "\n"), None),
        ({"rows": CLASSIC.split("/"), "goal": EXIT.split("/")}, None),
        ("横刀立马", EXIT.replace(".", "0")),
    ],
)
def test_a_goal_that_corners_can_state_is_written_as_corners(puzzle, goal):
    record = klotski.solve(puzzle, goal=goal).to_dict()
    assert record["length"] == 81
    assert record["board"]["goal"] == {"A": [3, 1]}


@pytest.mark.parametrize(
    ("text", "goal", "steps"),
    [
        ("^11^/v11v/^<>^/v22v/2..2", "^11^/v11v/^<>^/v..v/2222", 2),
        ("3443/3443/3223/3113/1001", "3443/3443/3223/3003/1111", 2),
        ("^11/v11/<>./22.", "^11/v11/.<>/.22", 3),
        ("A.A/...", "AA./...", 1),
        ("A#A/.#.", ".#./.#A", 1),
    ],
)
def test_a_goal_is_written_as_its_board_is(text, goal, steps):
    result = klotski.solve(text, goal=goal, metric="steps")
    assert (result.length, result.to_dict()["version"]) == (steps, 2)
    assert result.board.apply(result.moves).is_solved
    assert result.board.draw().size


@pytest.mark.parametrize(
    ("goal", "code"),
    [
        ("..../.AA./.AA.", "goal_size"),
        (EXIT.replace("A", "Z"), "goal_stranger"),
        ("..../..../..../..../.AA.", "goal_unlike_board"),
        ("G.../..../..../..../G...", "goal_unlike_board"),
        ("#.../..../..../.AA./.AA.", "goal_wall"),
        ("..../..../..../..../....", "empty_goal"),
        ("A", "unreadable_goal"),
        (5, "not_goal"),
    ],
)
def test_bad_goals_name_the_cause(goal, code):
    with pytest.raises(InputError) as refusal:
        klotski.solve(CLASSIC, goal=goal)
    assert refusal.value.code == code

import json

import pytest

from tests.klotski import reference
from tilewright import InputError, klotski
from tilewright.klotski.making import rush
from tilewright.klotski.making.traffic import Car, Traffic


def layout(board, mirrored=False):
    return frozenset(
        frozenset((row, board.cols - 1 - col if mirrored else col) for row, col in piece.cells)
        for piece in board.pieces
    )


def cars_of(board):
    pieces = sorted(board.pieces, key=lambda piece: piece.goal is None)
    return [
        Car(True, p.corner[1], len(p.cells), p.corner[0])
        if p.size[1] == 1
        else Car(False, p.corner[0], len(p.cells), p.corner[1])
        for p in pieces
    ]


@pytest.mark.parametrize(
    ("moves", "metric"),
    [(1, "moves"), (50, "moves"), (138, "moves"), (150, "slides"), (179, "steps")],
)
def test_a_generated_level_has_its_optimum_and_is_new(moves, metric):
    board = klotski.generate(moves, metric=metric, seed=moves)
    assert klotski.solve(board, metric=metric).length == moves
    assert (board.rows, board.cols) == (5, 4)
    known = {layout(level.board) for level in klotski.levels()}
    assert not {layout(board), layout(board, mirrored=True)} & known


@pytest.mark.parametrize("kind", ["klotski", "rush"])
def test_the_seed_decides_the_level(kind):
    first, again, other = (klotski.generate(12, kind=kind, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_levels_are_distinct_even_in_a_mirror_and_spread_over_the_range():
    boards = klotski.generate("130-133", count=44, seed=1)
    assert len({frozenset([layout(b), layout(b, mirrored=True)]) for b in boards}) == 44
    # Only 8 boards need 130 moves.
    assert [klotski.solve(b).length for b in boards] == [130] * 8 + sorted([131, 132, 133] * 12)


@pytest.mark.parametrize("metric", ["moves", "steps"])
def test_rush_hour_levels_have_their_optima_and_cars_of_their_own(metric, monkeypatch):
    monkeypatch.setattr(rush, "_STEPS_FOR_VARIETY", 300)  # So that some come from earlier ones.
    boards = klotski.generate((1, 15), kind="rush", count=30, metric=metric, seed=1)
    lengths = [klotski.solve(board, metric=metric).length for board in boards]
    assert lengths == sorted([*range(1, 16)] * 2)
    assert len({tuple(sorted(car[:3] for car in cars_of(board))) for board in boards}) == 30
    assert {(b.rows, b.cols, b.rails, *b.to_dict()["goal"]["A"]) for b in boards} == {
        (6, 6, 1, 2, 4)
    }


def test_rush_hour_reaches_thirty_moves():
    assert klotski.solve(klotski.generate(30, kind="rush", seed=1)).length == 30


def test_published_rush_hour_boards_are_measured_rightly(shared):
    records = json.loads((shared / "data/klotski/rush.json").read_text("utf-8"))["boards"]
    records = [r for r in records if "#" not in "".join(r["rows"]) and r["reachable_states"] < 4000]
    assert len(records) >= 3
    for record in records:
        _, distances = Traffic(6).measure(cars_of(reference.board_of(record)))
        assert distances[-1] == record["moves"]  # Each is the hardest position of its cars.


@pytest.mark.parametrize(
    ("options", "least", "most"),
    [
        ({}, 41, 70),
        ({"difficulty": "expert"}, 91, 138),
        ({"difficulty": "hard", "moves": "85-100"}, 85, 90),
        ({"moves": "137-500"}, 137, 138),
        ({"difficulty": "easy", "kind": "rush"}, 4, 10),
    ],
)
def test_a_difficulty_is_a_range(options, least, most):
    for board in klotski.generate(count=4, seed=1, **options):
        assert least <= klotski.solve(board).length <= most


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"moves": 139}, "hardest needs 138"),
        ({"moves": "60-70", "kind": "rush"}, "1 to 40 moves"),
        ({"moves": 138, "count": 500}, "there are only"),
        ({"moves": 40, "kind": "rush", "count": 500}, "at most 200"),
        ({"moves": 20, "difficulty": "hard"}, "hard levels have 71-90 moves, not 20"),
        ({"difficulty": "easy", "metric": "steps"}, "counts whole moves"),
        ({"kind": "sokoban"}, "klotski, rush"),
        ({"count": 0}, "at least 1"),
    ],
)
def test_what_cannot_be_made_is_refused_with_what_can(options, words):
    with pytest.raises(InputError, match=words):
        klotski.generate(**options)

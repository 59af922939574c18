import threading

import pytest

from tests.sliding.boards import with_random_goal
from tests.sliding.reference import distances
from tilewright.sliding import Board, Hint, hint, shuffle
from tilewright.sliding.fast.line_by_line import solve_by_lines
from tilewright.sliding.optimal import ida_star
from tilewright.sliding.position import Position


def follow_hints(board):
    """Each hint's `moves_left`, on the way to the goal."""
    seen, left = set(), []
    while (found := hint(board.to_dict())).tile:
        assert board not in seen
        seen.add(board)
        assert board.apply([found.tile]) == board.apply(found.direction)
        board = board.apply(found.direction)
        left.append(found.moves_left)
    assert board.is_solved
    return left


def test_hints_count_down_the_optimum():
    assert follow_hints(Board.parse("8 6 7/2 5 4/3 0 1")) == list(range(31, 0, -1))
    assert hint("1 2/0 3") == Hint("solved", tile=3, direction="L", moves_left=1)
    assert hint("1 2/3 0") == Hint("solved", moves_left=0)


@pytest.mark.parametrize("budget", [0, 30, 3000])
@pytest.mark.parametrize(("rows", "cols"), [(2, 2), (3, 4), (4, 4), (5, 5), (4, 7), (8, 8)])
def test_hints_finish_whatever_the_budget(rows, cols, budget, monkeypatch):
    """Small budgets put many boards at the edge between two kinds of hint."""
    monkeypatch.setattr(ida_star, "TABLE_BUDGET", budget)
    monkeypatch.setattr(ida_star, "PLAIN_BUDGET", budget)
    left = follow_hints(shuffle(rows, cols, seed=budget))
    proved = [moves for moves in left if moves is not None]
    assert left[len(left) - len(proved) :] == list(range(len(proved), 0, -1))


def test_the_line_method_never_circles_on_a_small_board():
    for goal in [(1, 2, 3, 4, 5, 0), (1, 2, 0, 3, 4, 5)]:
        for tiles in list(distances(goal, 2))[1:]:
            position = Position.of(Board(3, 2, tiles, goal))
            trail = solve_by_lines(position)
            assert len(solve_by_lines(position.after(trail[:1]))) < len(trail)


@pytest.mark.parametrize(("rows", "cols"), [(2, 9), (7, 2), (3, 6), (5, 4), (6, 6)])
def test_the_line_method_goes_on_as_it_began(rows, cols):
    for seed in range(3):
        position = Position.of(with_random_goal(rows, cols, seed))
        trail = solve_by_lines(position)
        for done in range(1, len(trail), 3):
            assert solve_by_lines(position.after(trail[:done])).tolist() == trail[done:].tolist()


def test_no_hint_for_an_unsolvable_board_or_a_stopped_run():
    unsolvable = hint("2 1/3 0")
    assert (unsolvable.status, unsolvable.tile) == ("unsolvable", None)
    assert "swap tiles 1 and 2" in unsolvable.message
    stop = threading.Event()
    stop.set()
    stopped = hint(shuffle(6, 6, seed=0), stop=stop)
    assert (stopped.status, stopped.tile, stopped.message) == (
        "gave_up",
        None,
        "stopped on request",
    )

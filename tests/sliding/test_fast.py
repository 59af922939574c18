import re
import threading

import numpy as np
import pytest

from tests.sliding.boards import published, with_random_goal
from tests.sliding.reference import assert_solves, distances
from tilewright import InputError
from tilewright.sliding import Board, shuffle, solve, solver
from tilewright.sliding.fast import anytime, beam
from tilewright.sliding.fast.evaluation import evaluation_for
from tilewright.sliding.fast.line_by_line import solve_by_lines
from tilewright.sliding.options import METHODS
from tilewright.sliding.position import Position

SHAPES = [(2, 2), (2, 3), (3, 2), (3, 3), (2, 13), (11, 2), (3, 17), (6, 5), (12, 11), (2, 100)]


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(anytime, "DEFAULT_WORK", 200_000)


@pytest.mark.parametrize(("rows", "cols"), [*SHAPES, (100, 3), (30, 30)])
def test_lines_solve_every_shape_and_goal(rows, cols):
    for seed in range(20):
        board = with_random_goal(rows, cols, seed)
        position = Position.of(board)
        assert board.apply(position.path(solve_by_lines(position))).is_solved


@pytest.mark.parametrize(("rows", "cols"), SHAPES)
def test_fast_solves_every_shape_and_goal(rows, cols):
    for board in (shuffle(rows, cols, seed=0), *(with_random_goal(rows, cols, s) for s in (1, 2))):
        result = solve(board, method="fast")
        assert_solves(result)
        assert not re.search("UD|DU|LR|RL", result.path)
        assert result.length <= len(solve_by_lines(Position.of(board)))


def test_a_beam_that_drops_nothing_is_breadth_first():
    goal = Board(2, 4, range(8), "snail").goal
    for tiles, length in list(distances(goal, 4).items())[1::1000]:
        position = Position.of(Board(2, 4, tiles, goal))
        evaluation = evaluation_for(position, "single")
        search = beam.Beam(position, "single", evaluation, 5000, np.random.default_rng(0))
        while not search.finished:
            search.advance()
        assert len(search.best_trail()) == length


@pytest.mark.parametrize(("side", "most"), [(6, 215), (7, 375), (10, 1350), (20, 12_000)])
def test_solutions_are_short_even_on_a_small_budget(side, most, monkeypatch):
    monkeypatch.setattr(anytime, "DEFAULT_WORK", 1_000_000)
    lengths = [solve(shuffle(side, side, seed=seed), method="fast").length for seed in range(4)]
    assert np.mean(lengths) <= most


def test_lengths_and_bounds_against_published_optima(shared):
    excess = []
    for board, case in published(shared, "korf_felner50")[:10]:
        result = solve(board)
        assert result.lower_bound <= case["optimal"] <= result.length
        excess.append(result.length - case["optimal"])
    assert np.mean(excess) < 12


def test_more_work_gives_a_shorter_solution(monkeypatch):
    board = shuffle(8, 8, seed=0)
    before = solve(board).length
    monkeypatch.setattr(anytime, "DEFAULT_WORK", 2_000_000)
    assert solve(board).length < before


def test_a_seed_gives_one_solution_at_any_thread_count():
    for board in (shuffle(6, 6, seed=0), shuffle(15, 12, seed=0)):
        assert len({solve(board, seed=5, threads=n).path for n in (1, 2, 7)}) == 1


def test_a_full_history_does_not_lose_the_way(monkeypatch):
    monkeypatch.setattr(beam, "_HISTORY_NODES", 2000)
    assert_solves(solve(shuffle(9, 9, seed=0), method="fast"))


@pytest.mark.parametrize("limit", [1e-6, 0.15])
@pytest.mark.parametrize("threads", [1, 4])
def test_any_time_limit_gives_a_solution(limit, threads):
    for side in (3, 9):
        assert_solves(solve(shuffle(side, side, seed=0), time_limit=limit, threads=threads))


def test_a_stop_gives_the_best_so_far_on_the_largest_board():
    stop = threading.Event()

    def listen(report):
        if report.stage == "shortening":
            stop.set()

    result = solve(shuffle(100, 100, seed=0), time_limit=1e308, progress=listen, stop=stop)
    assert stop.is_set()
    assert_solves(result)


@pytest.mark.parametrize("method", METHODS)
def test_solved_and_unsolvable_boards_need_no_search(method, monkeypatch):
    monkeypatch.setattr(solver, "_search", lambda *_, **__: pytest.fail("it searched"))
    done = solve([[1, 2], [3, 0]], method=method)
    assert (done.length, done.optimal, done.moved) == (0, True, ())
    stuck = solve("1 2 3/4 5 6/8 7 0", method=method)
    assert (stuck.status, stuck.length, stuck.optimal) == ("unsolvable", None, False)
    assert "swap tiles 7 and 8" in stuck.message


@pytest.mark.parametrize("spoil", [lambda trail: trail[:-1], lambda trail: trail[::2]])
def test_a_wrong_solution_is_never_returned(spoil, monkeypatch):
    monkeypatch.setattr(
        anytime, "short_trail", lambda position, *_: (spoil(solve_by_lines(position)), ())
    )
    with pytest.raises(RuntimeError, match="the solver's moves"):
        solve(shuffle(4, 4, seed=0), method="fast")


@pytest.mark.parametrize(
    "options",
    [
        {"method": "best"},
        {"time_limit": "1"},
        {"threads": 0},
        {"goal": 7},
        {"rows": 3},
        {"seed": 0.5},
    ],
)
def test_bad_options(options):
    with pytest.raises(InputError, match=next(iter(options)).replace("_", " ")):
        solve(Board.parse("1 2/0 3"), **options)

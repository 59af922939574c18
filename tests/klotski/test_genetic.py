import json
import threading
from itertools import pairwise

import pytest

from tests.klotski import reference
from tilewright import InputError, klotski
from tilewright.klotski.genetic import evolution, transpositions
from tilewright.klotski.rules import METRICS


def evolve(puzzle, **options):
    return klotski.solve(puzzle, **{"method": "genetic", "threads": 1} | options)


def test_it_solves_the_classic_and_goes_on_shortening():
    result = evolve("横刀立马")
    lengths = [generation.length for generation in result.history if generation.length]
    assert (result.status, result.optimal, result.seed) == ("solved", False, 0)
    assert 81 <= result.length == lengths[-1] <= 84 < lengths[0]
    assert all(earlier >= later for earlier, later in pairwise(lengths))
    assert [g.generation for g in result.history] == list(range(1, len(result.history) + 1))
    assert all(g.mean_fitness <= g.best_fitness and 0 < g.diversity <= 1 for g in result.history)


@pytest.mark.parametrize("metric", METRICS)
def test_it_finds_the_optimum_of_small_boards_and_claims_nothing(metric):
    for board in map(reference.random_board, range(15)):
        result = evolve(reference.widened(board), metric=metric, generations=24, islands=2)
        assert result.length == klotski.solve(board, metric=metric).length, board
        assert result.status in ("solved", "gave_up")
        assert not result.optimal


def test_a_seed_gives_one_result_on_any_number_of_threads():
    one, three, other = (
        evolve("Ma's", generations=30, seed=seed, threads=threads)
        for seed, threads in [(1, 1), (1, 3), (2, 1)]
    )
    assert (one.moves, one.history) == (three.moves, three.history)
    assert one.history != other.history


@pytest.mark.parametrize(
    "option",
    [
        {"population": 2},
        {"crossover": 0},
        {"mutation": 1},
        {"elites": 0},
        {"chromosome_length": 5},
        {"selection": "roulette"},
        {"islands": 1},
        {"seeded": 1},
        {"look_ahead": 0},
        {"look_ahead": 4},
        {"adaptive": False},
        {"novelty": False},
    ],
    ids=str,
)
def test_every_option_changes_the_run(option):
    plain, changed = evolve("Ma's", generations=12), evolve("Ma's", generations=12, **option)
    assert len(changed.history) == 12
    assert changed.history != plain.history


def test_no_solution_is_longer_than_a_chromosome():
    assert evolve("Ma's", generations=40, chromosome_length=22).status == "gave_up"


@pytest.mark.parametrize("metric", METRICS)
def test_the_textbook_preset_solves_an_easy_board(metric):
    board = "AB../CC../..../goal: A 2 3"
    result = evolve(board, preset="textbook", metric=metric, generations=60)
    assert result.length >= klotski.solve(board, metric=metric).length


def test_the_textbook_preset_fails_on_the_classic():
    assert evolve("横刀立马", preset="textbook", generations=100).status == "gave_up"


def test_it_solves_boards_too_large_for_exact_search(shared):
    records = json.loads((shared / "data/klotski/general.json").read_text("utf-8"))["boards"]
    boards = [reference.board_of(record) for record in records if record["status"] == "open"]
    results = [evolve(board, generations=64) for board in boards if board.cols <= 12]
    assert [result.status for result in results] == ["solved"] * 5


def test_the_transposition_table_keeps_the_least_and_is_emptied_when_full():
    def table_of(positions, moves):
        table = transpositions.new_table(64)
        table.entries[: len(positions)] = [p << 56 | 4095 - moves for p in positions]
        table.used[0] = len(positions)
        return table

    def records(table):
        return {entry >> 56: 4095 - entry % 4096 for entry in table.entries.tolist() if entry}

    shared = transpositions.new_table(1)
    for positions, moves in ([1, 2], 9), ([2, 3], 5), ([3], 7):
        shared = transpositions.shared_with(shared, table_of(positions, moves), 32)
    assert records(shared) == {1: 9, 2: 5, 3: 5}
    shared = transpositions.shared_with(shared, table_of(range(10, 28), 4), 32)
    assert records(shared) == dict.fromkeys(range(10, 28), 4)


def test_the_largest_board():
    result = evolve(reference.largest_board(), generations=64, population=10, islands=1)
    assert result.status == "solved"


def test_progress_shows_the_best_path_and_stopping_keeps_it():
    board, stop, reports = klotski.level("横刀立马").board, threading.Event(), []

    def listen(report):
        if report.stage == "evolving":
            reports.append(json.loads(json.dumps(report.details)))
            if report.details["length"]:
                stop.set()

    result = evolve(board, progress=listen, stop=stop, time_limit=600)
    assert result.length == reports[-1]["length"]
    assert [board.apply(r["moves"]).is_solved for r in reports] == [
        bool(r["length"]) for r in reports
    ]


def test_a_long_history_is_thinned(monkeypatch):
    monkeypatch.setattr(evolution, "MAX_HISTORY", 8)
    history = evolve("Ma's", generations=21, population=4).history
    assert [generation.generation for generation in history] == [4, 8, 12, 16, 20, 21]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"population": 1}, "population"),
        ({"population": 10, "elites": 10}, "elites"),
        ({"mutation": 1.5}, "mutation"),
        ({"generations": "many"}, "generations"),
        ({"selection": "rank"}, "selection"),
        ({"look_ahead": 5}, "look-ahead"),
        ({"preset": []}, "preset"),
        ({"preset": "textbook", "novelty": True}, "textbook"),
        ({"population": 10_000}, "memory limit"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(InputError, match=words):
        evolve("横刀立马", **options)

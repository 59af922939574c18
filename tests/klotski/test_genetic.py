import json
import threading
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from tests.klotski import reference
from tilewright import InputError, klotski
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.genetic import evolution, transpositions
from tilewright.klotski.genetic.fitness import landscape_of
from tilewright.klotski.genetic.island import Island
from tilewright.klotski.presets import PRESETS, choose_settings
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


def test_the_default_population_makes_room_for_the_elites():
    assert choose_settings({"elites": 60}).population == 150
    assert choose_settings({"elites": 5}).population == PRESETS["default"].population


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


def shortened(board, paths, **options):
    """What an island makes of the first solution, with the others as mates, and no other help."""
    model = Model(board, "moves")
    settings = replace(PRESETS["default"], adaptive=False, transpositions=False, **options)
    island = Island(model, landscape_of(model, np.random.default_rng(0), True), settings, 0, 0)
    genes = [as_genes(model, path) for path in paths]
    island._population.genes[0, : len(genes[0])] = genes[0]
    island._population.length[0], island._population.solved[0] = len(genes[0]), True
    island.mates, island._has_met_champion = genes[1:] or genes, True
    island._restart_if_stalled = lambda champion: None
    for _ in range(10):
        island.advance(None, lambda: False)
    moves = model.spell(island.best_solution.path)
    assert board.apply(moves).is_solved
    return [move.piece for move in moves]


def as_genes(model, path):
    """From words like "BDR", each a piece and its way."""
    at = {piece.label: place for piece, place in zip(model.pieces, model.graph.start, strict=True)}
    genes = []
    for label, *ways in path.split():
        origin = at[label]
        for way in ways:
            at[label] = model.graph.step[4 * at[label] + "UDLR".index(way)]
        genes.append((origin, at[label]))
    return np.array(genes, np.uint32)


# B and C stand in A's way. The pieces below the wall, each of a shape of its own, never matter.
CORRIDOR = klotski.Board.parse("A.B.C../##.#.##/#######/D.EE.../FFF.G../....G../goal: A 0 6")


def test_mutation_drops_moves_that_nothing_needs():
    wasteful = ["DR BD ER CD GR ARRRRRR"]
    assert len(shortened(CORRIDOR, wasteful, mutation=0, crossover=0)) == 6
    assert sorted(shortened(CORRIDOR, wasteful, crossover=0)) == ["A", "B", "C"]


def test_crossover_joins_solutions_that_share_no_position():
    parents = ["BD DR CD ER ARRRRRR", "GR FD BD CD ARRRRRR"]
    assert len(shortened(CORRIDOR, parents, mutation=0, crossover=0)) == 5
    assert sorted(shortened(CORRIDOR, parents, mutation=0, crossover=1)) == ["A", "B", "C"]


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

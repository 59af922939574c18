"""A* with pattern databases, and the method that runs it beside the genetic search."""

import json
import subprocess
import sys
import threading
import tracemalloc

import numpy as np
import pytest

from tests.klotski import reference
from tilewright import klotski
from tilewright.core.control import Run
from tilewright.klotski import Board, auto
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.exact.patterns import Refinery
from tilewright.klotski.exact.shortest import Prover
from tilewright.klotski.rules import METRICS

ROOMY = "AABCC.D/AABEE.D/FFGHI../JJJKL../JJJKL../goal: A 3 5"
LOOK_ALIKES = [
    {"rows": ["a.a..", "BB.C.", "b.bC."], "goal": ["b.b..", ".....", "a.a.."]},
    {"rows": ["a.aB.", ".a.B.", "CC..."], "goal": [".....", ".....", "a...a"]},
]


def informed(board, metric="moves", threads=1, memory=64, upper_bound=None):
    """A prover that used A* from the start, and each lower bound that it gave."""
    bounds = []
    with Run(threads=threads) as run:
        prover = Prover(Model(board, metric), memory, run, breadth_first_work=0)
        prover.upper_bound = upper_bound or prover.upper_bound
        while prover.lower_bound < prover.upper_bound and prover.advance() is None:
            bounds.append(prover.lower_bound)
    return prover, bounds


@pytest.mark.parametrize("metric", METRICS)
def test_a_star_agrees_with_the_reference_and_never_overstates_its_bound(metric):
    for board in map(reference.random_board, range(30)):
        if (expected := reference.shortest(board, metric)) == 0:
            continue
        prover, bounds = informed(wide := reference.widened(board), metric)
        assert prover.outcome.status == ("solved" if expected else "unsolvable"), board
        if expected:
            assert len(prover.outcome.moves) == expected >= max(bounds), board
            assert wide.apply(prover.outcome.moves).is_solved


def test_threads_change_nothing():
    board = klotski.level("Ma's").board
    (one, _), (three, _) = informed(board), informed(board, threads=3)
    assert len(one.outcome.moves) == 23
    assert one.outcome == three.outcome
    assert one.positions == three.positions


def test_the_finest_database_holds_the_distances_without_the_singles():
    refinery = Refinery(Model(klotski.level("横刀立马").board, "moves"), 64, Run())
    for _ in refinery.slices():
        pass
    distances = refinery.finest.distances[refinery.finest.slots[refinery.finest.slots > 0] - 1]
    expected = klotski.analyse("BAAC/BAAC/DEEF/D..F/..../goal: A 3 1").distances
    assert tuple(np.bincount(distances)) == expected


def test_a_known_solution_is_proved_or_shortened():
    board = klotski.level("Ma's").board
    proved, _ = informed(board, upper_bound=23)
    assert (proved.outcome, proved.lower_bound) == (None, 23)
    assert len(informed(board, upper_bound=24)[0].outcome.moves) == 23


def test_a_star_keeps_to_the_memory_limit():
    informed(klotski.level("Ma's").board)
    tracemalloc.start()
    prover, _ = informed(Board.parse(ROOMY), memory=8)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert prover.outcome.reason.code == "memory_limit"
    assert 5 < peak / 2**20 < 9


@pytest.mark.parametrize("form", LOOK_ALIKES)
def test_look_alikes_may_change_places_in_every_method(form):
    board = Board.from_dict(form)
    assert any(piece.shared_goals for piece in board.pieces)
    least = klotski.analyse(board).length
    assert len(informed(board)[0].outcome.moves) == least
    assert klotski.solve(board).length == klotski.solve(board, method="auto").length == least
    assert klotski.solve(board, method="genetic", generations=24).length == least
    assert klotski.solve(board, method="genetic", preset="textbook", generations=50).length >= least


def test_auto_proves_what_is_easy():
    result = klotski.solve("横刀立马", method="AUTO")
    assert (result.method, result.length, result.lower_bound) == ("auto", 81, 81)
    assert result.optimal
    assert klotski.solve("走投无路", method="auto").status == "unsolvable"
    assert klotski.solve("A./goal: A 0 0", method="auto").optimal


def test_auto_gives_one_bounded_answer_for_a_seed(monkeypatch):
    monkeypatch.setattr(auto, "DEFAULT_WORK", 8_000_000)
    one, three = (klotski.solve(ROOMY, method="auto", threads=n) for n in (1, 3))
    assert (one.moves, one.lower_bound) == (three.moves, three.lower_bound)
    assert 5 < one.to_dict()["lower_bound"] < one.length
    assert not one.optimal


def test_auto_goes_on_past_its_default_work_for_a_first_solution(monkeypatch):
    monkeypatch.setattr(auto, "DEFAULT_WORK", auto._HEAD_START // 2)
    result = klotski.solve(ROOMY, method="auto")
    assert result.length > result.lower_bound


def test_auto_reports_its_best_so_far_and_stopping_keeps_it():
    stop, reports = threading.Event(), []

    def listen(report):
        if report.details.get("length"):
            reports.append(json.loads(json.dumps(report.details)))
            stop.set()

    result = klotski.solve(ROOMY, method="auto", time_limit=600, progress=listen, stop=stop)
    assert (result.length, result.lower_bound) == (reports[0]["length"], reports[0]["lower_bound"])
    assert result.board.apply(reports[0]["moves"]).is_solved


def test_auto_is_optimal_where_its_two_searches_meet(monkeypatch):
    monkeypatch.setattr(auto, "_HEAD_START", -1)
    for board in map(reference.random_board, range(12)):
        result = klotski.solve(reference.widened(board), method="auto", population=10)
        assert result.length == result.lower_bound == reference.shortest(board, "moves")


def test_giving_up_has_a_code_and_a_bound():
    result = klotski.solve(ROOMY, memory=1)
    assert (result.reason.code, result.reason.values["reason"].code) == (
        "try_auto",
        "memory_limit",
    )
    assert result.lower_bound > 3
    assert klotski.analyse(ROOMY, memory=1).to_dict()["code"] == "memory_limit"
    assert klotski.solve("A#./.#./goal: A 0 2", method="auto").reason.code == "stranded_piece"


def test_an_exact_command_imports_only_what_it_needs():
    klotski.solve("横刀立马")
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "tilewright",
        "klotski",
        "solve",
        "横刀立马",
    ]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    for needless in ("klotski.genetic", "numpy.random", "PIL", "cv2", " rich", " numba"):
        assert needless not in imported

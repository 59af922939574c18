import json

import pytest
from PIL import Image

from tilewright import InputError, jobs, klotski, sliding
from tilewright.core import history
from tilewright.klotski.exact.shortest import Prover


def curves(result):
    return {
        line.get_label(): (list(line.get_xdata()), list(line.get_ydata()))
        for axes in result.plot().axes
        for line in axes.lines
    }


def test_a_search_without_a_solution_expands_every_position():
    board = {"rows": ["AA.BB.", "C....D", "C.EE.D"], "goal": {"A": [0, 4]}, "rails": True}
    result, analysis = klotski.solve(board), klotski.analyse(board)
    assert result.status == "unsolvable"
    assert result.expanded == analysis.reachable_states
    assert tuple(step.expanded for step in result.history) == analysis.distances_from_start


@pytest.mark.parametrize("board", ["Pennant", "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo"])
def test_a_solved_search_counts_every_layer_before_the_last(board):
    result, layers = klotski.solve(board), klotski.analyse(board).distances_from_start
    *whole, last = result.history
    assert tuple(step.expanded for step in whole) == layers[: result.length - 1]
    assert 0 < last.expanded <= layers[result.length - 1]


def test_a_star_adds_to_the_count_at_any_number_of_threads(monkeypatch):
    monkeypatch.setattr(Prover.__init__, "__defaults__", (1,))
    one, many = (klotski.solve("Ma's", threads=threads) for threads in (1, 3))
    assert one.history == many.history
    assert one.expanded == sum(step.expanded for step in one.history) > 1000
    assert one.history[-1].bound == one.length


def test_a_search_that_gives_up_still_counts():
    assert klotski.solve("Ma's", memory=1).expanded > 1000


def test_a_sliding_search_counts_each_bound_at_any_number_of_threads(own_cache):
    assert sliding.solve("1 2 3/4 5 6/0 7 8").history == ((2, 2),)
    board = sliding.shuffle(4, 4, moves=68, seed=1)
    sliding.solve(board, method="optimal")  # Builds the tables.
    one, many = (sliding.solve(board, method="optimal", threads=threads) for threads in (1, 3))
    assert one.history == many.history
    assert [step.bound for step in one.history[-3:]] == [64, 66, 68]
    assert one.to_dict()["expanded"] == sum(step.expanded for step in one.history) > 100_000


def test_only_an_exact_search_has_a_count():
    assert klotski.solve("Ma's", method="genetic", generations=1).expanded is None
    assert klotski.solve("Ma's", method="auto").expanded > 0
    assert sliding.solve("1 2 3/4 5 6/0 7 8", method="fast").expanded is None
    assert sliding.solve("7 0 4/5 6 2/3 8 1", metric="multi").expanded > 100
    assert sliding.solve("1 2/3 0").expanded == 0


def test_a_plot_shows_the_history():
    evolved = klotski.solve("身先士卒", method="genetic", generations=9)
    generations, best, mean, diversity, length = map(list, zip(*evolved.history, strict=True))
    assert curves(evolved) == {
        "best fitness": (generations, best),
        "mean fitness": (generations, mean),
        "diversity": (generations, diversity),
        "length": (generations, length),
    }
    fast = sliding.solve(sliding.shuffle(5, 5, seed=1), method="fast")
    lengths = curves(fast)["length"][1]
    assert lengths[0] > lengths[-1] == fast.length
    assert curves(sliding.solve("1 2/3 0")) == {}


def test_an_annealing_history_is_drawn_against_its_moves():
    result = history.Plotted()
    result.history = [history.Step(10, 2, -1, -3, 0.5), history.Step(20, 1, -4, -4, 0.25)]
    drawn = curves(result)
    assert list(drawn) == ["energy", "best energy", "temperature", "acceptance"]
    assert drawn["acceptance"] == ([10, 20], [0.5, 0.25])


@pytest.mark.parametrize(
    ("puzzle", "board"), [("klotski", "横刀立马"), ("sliding", "8 6 7/2 5 4/3 0 1")]
)
def test_commands_and_jobs_write_the_same_plot(cli, tmp_path, monkeypatch, puzzle, board):
    monkeypatch.chdir(tmp_path)
    assert cli(puzzle, "solve", board, "--plot", "command.png").status == 0
    job = {"id": 1, "puzzle": puzzle, "text": board, "options": {"plot": "job.png"}}
    (tmp_path / "jobs.jsonl").write_text(json.dumps(job))
    jobs.run_batch("jobs.jsonl", "results.jsonl", workers=1)
    with Image.open("command.png") as one, Image.open("job.png") as other:
        assert one.tobytes() == other.tobytes()
    refused = cli(puzzle, "solve", board, "--plot", "plot.txt")
    assert (refused.status, refused.out) == (2, "")


def test_a_plot_without_matplotlib_names_the_extra(monkeypatch):
    monkeypatch.setattr(history, "find_spec", lambda _: None)
    with pytest.raises(InputError, match=r"tilewright\[plot\]"):
        sliding.solve("1 2/0 3").plot()

"""A student's own measure, and the history of a run."""

import numpy as np
import pytest

from benchmarks.jigsaw.sheets import photograph
from tilewright import InputError, jigsaw

PHOTO = photograph("coffee.png")


def squared_difference(left, right):
    ours, theirs = left[:, np.newaxis, :, -1].astype(float), right[:, :, 0]
    return np.square(ours - theirs).mean(axis=(2, 3))


@pytest.mark.parametrize("ways", [{}, {"rotate": True}, {"rotate": True, "mirror": True}], ids=str)
@pytest.mark.parametrize("piece", [100, (100, 80)], ids=str)
def test_a_function_is_a_measure(piece, ways):
    made = jigsaw.cut(PHOTO, piece=piece, seed=0, **ways)
    assert jigsaw.score(
        jigsaw.solve(made.sheet, measure=squared_difference, **ways), made.key
    ).perfect


def test_it_is_the_function_that_decides():
    made = jigsaw.cut(PHOTO, piece=100, seed=0)
    result = jigsaw.solve(made.pieces, measure=lambda *stacks: -squared_difference(*stacks))
    assert jigsaw.score(result, made.key).neighbour < 0.1


@pytest.mark.parametrize("table", [np.zeros(3), np.full((24, 24), np.nan)], ids=["shape", "NaN"])
def test_a_function_that_gives_no_table_is_refused(table):
    with pytest.raises(InputError, match="must return 24 by 24 finite numbers"):
        jigsaw.solve(jigsaw.cut(PHOTO, piece=100, seed=0).pieces, measure=lambda *_: table)


def test_the_history_has_every_temperature_step():
    pieces = jigsaw.cut(PHOTO, piece=100, seed=0).pieces
    cooling = {"start_temperature": 8000, "end_temperature": 10, "cooling": 0.5}
    result = jigsaw.solve(pieces, textbook=True, history=True, **cooling)
    steps = {
        name: [step[name] for step in result.to_dict()["history"]]
        for name in result.history[0]._fields
    }
    assert steps["temperature"] == [8000 / 2**step for step in range(10)]
    assert steps["moves"] == list(range(1000, 10_001, 1000))
    assert (
        steps["best_energy"][-1] == min(steps["energy"]) == pytest.approx(result.energy, abs=1e-3)
    )
    assert 1 > steps["acceptance"][0] > 5 * steps["acceptance"][-1]
    assert len(result.plot().axes) == 3
    assert "history" not in jigsaw.solve(pieces).to_dict()

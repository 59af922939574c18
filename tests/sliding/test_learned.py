import numpy as np
import pytest

from tests.sliding.boards import with_random_goal
from tilewright.sliding import shuffle, solve
from tilewright.sliding.fast import anytime, beam, learned
from tilewright.sliding.fast.beam import Beam
from tilewright.sliding.fast.evaluation import by_weights, evaluation_for
from tilewright.sliding.metrics import METRICS
from tilewright.sliding.position import Position
from training.sliding_weights import add_features


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(("rows", "cols"), [(8, 8), (3, 7), (6, 2)])
def test_ranks_kept_move_by_move_are_the_sums_that_training_fits(rows, cols, metric):
    random, classes = np.random.default_rng(0), learned.square_classes()
    values = random.integers(-50, 50, classes.max() + 2, np.int16)
    position = Position.of(with_random_goal(rows, cols, 0))
    evaluation = by_weights(position, learned.unfold(values))
    search = Beam(position, metric, evaluation, 20, random)
    search.advance()
    boards, ranks = search.layer()
    counts = np.zeros((len(boards), len(values)))
    for board, own in zip(boards, counts, strict=True):
        add_features(evaluation, board[None], np.ones(1), own)
    assert len(set(ranks)) > 5
    assert len(set(counts @ values - ranks)) == 1


@pytest.mark.parametrize("metric", METRICS)
def test_the_weights_give_shorter_solutions_than_the_potentials(metric, monkeypatch):
    monkeypatch.setattr(anytime, "DEFAULT_WORK", 300_000)
    boards = [shuffle(7, 7, seed=seed) for seed in range(3)]

    def total():
        return sum(solve(board, method="fast", metric=metric).length for board in boards)

    with_weights = total()
    monkeypatch.setattr(learned, "MAX_SIDE", 0)
    assert with_weights < 0.97 * total()


def test_guessing_keeps_nearly_all_of_the_best_boards(monkeypatch):
    position = Position.of(shuffle(7, 7, seed=0))

    def best_boards():
        search = Beam(
            position, "single", evaluation_for(position, "single"), 1000, np.random.default_rng(0)
        )
        search.advance()
        boards, ranks = search.layer()
        return {board.tobytes() for board in boards[np.argsort(ranks)[:100]]}, set(
            map(bytes, boards)
        )

    _, guessed = best_boards()
    monkeypatch.setattr(beam, "_NARROWEST_TO_GUESS", 2000)
    best, ranked = best_boards()
    assert guessed != ranked
    assert len(best & guessed) >= 90

from collections import Counter
from itertools import islice

import pytest

from tests.sliding.reference import distances
from tilewright import InputError
from tilewright.sliding import check, shuffle
from tilewright.sliding.shuffles import SHUFFLES, shuffled_boards


@pytest.mark.parametrize("method", SHUFFLES)
@pytest.mark.parametrize("size", [(2, 2), (2, 3), (5, 2), (4, 4), (7, 12)])
def test_shuffles_are_solvable_unsolved_and_end_with_the_blank(method, size):
    for seed in range(15):
        board = shuffle(*size, method=method, seed=seed)
        assert check(board)
        assert not board.is_solved
        assert board.tiles[-1] == 0


@pytest.mark.parametrize("method", SHUFFLES)
def test_a_seed_repeats_a_shuffle(method):
    first, again, other = (shuffle(5, 5, method=method, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert shuffle(5, 5, method=method) != shuffle(5, 5, method=method)


@pytest.mark.parametrize("method", ["uniform", "cycles"])
def test_every_board_is_equally_likely(method):
    draws, possible = 2950, 59  # 5!/2 boards, less the solved one.
    counts = Counter(islice(shuffled_boards(2, 3, method, None, seed=0), draws))
    assert len(counts) == possible
    chi_squared = sum((n - draws / possible) ** 2 for n in counts.values()) / (draws / possible)
    assert chi_squared < 97  # The 99.9th percentile for 58 degrees of freedom.


@pytest.mark.parametrize("size", [(2, 2), (2, 3), (4, 2)])
def test_a_walk_can_be_undone_in_its_length(size):
    for length in range(4, 40):
        board = shuffle(*size, method="walk", length=length, seed=length)
        assert 0 < distances(board.goal, board.cols)[board.tiles] <= length


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"method": "riffle"}, "uniform, walk, cycles"),
        ({"length": 10}, "for the method walk"),
        ({"method": "walk", "length": 3}, "at least 4"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(InputError, match=words):
        shuffle(3, 3, **options)

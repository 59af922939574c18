from collections import Counter
from itertools import islice

import pytest

from tests.sliding.reference import distances
from tilewright import InputError, LimitError
from tilewright.sliding import check, shuffle, solve
from tilewright.sliding.shuffles import SHUFFLES, mixed_boards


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
    counts = Counter(islice(mixed_boards(2, 3, method, None, seed=0), draws))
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
        ({"moves": 0}, "at least 1"),
        ({"moves": "20-10"}, "rising range"),
        ({"moves": "ten"}, "rising range"),
        ({"moves": 9, "method": "walk"}, "leave out method"),
        ({"moves": "32-40"}, "1 to 31 moves"),
        ({"moves": 31, "count": 3}, "only 2;"),
        ({"moves": (1, 3), "count": 15}, "only 14;"),
        ({"count": 20160}, "only 20,159"),
        ({"method": "walk", "length": 4, "count": 20}, "only 2 "),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(InputError, match=words):
        shuffle(3, 3, **options)


@pytest.mark.parametrize("method", SHUFFLES)
def test_a_count_gives_distinct_boards(method):
    assert len(set(shuffle(2, 3, method=method, count=59, seed=1))) == 59


@pytest.mark.parametrize("size", [(2, 2), (2, 3), (4, 2)])
def test_every_board_of_a_length_can_be_dealt(size):
    goal = shuffle(*size).goal
    truth = distances(goal, size[1])
    for length in (1, 5, max(truth.values())):
        boards = {tiles for tiles, distance in truth.items() if distance == length}
        assert {b.tiles for b in shuffle(*size, moves=length, count=len(boards))} == boards


@pytest.mark.parametrize("moves", ["10-14", " １０ – 14", (10, 14), [10, 14], range(10, 15)])
def test_boards_are_spread_over_a_range_shortest_first(moves):
    boards = shuffle(3, 3, moves=moves, count=10, seed=2)
    assert [solve(board).length for board in boards] == sorted([10, 11, 12, 13, 14] * 2)
    assert boards == shuffle(3, 3, moves="10-14", count=10, seed=2)


@pytest.mark.parametrize(
    ("size", "moves"), [((4, 4), 2), ((4, 4), 41), ((3, 4), 45), ((5, 5), 44), ((10, 10), 70)]
)
def test_larger_boards_have_their_stated_optimum(size, moves):
    boards = shuffle(*size, moves=moves, count=4, seed=moves)
    assert len(set(boards)) == 4
    assert [solve(board, method="optimal").length for board in boards] == [moves] * 4


@pytest.mark.parametrize(("size", "words"), [((4, 4), "1 to 70 moves"), ((11, 11), "100 cells")])
def test_what_cannot_be_proved_is_refused(size, words):
    with pytest.raises(LimitError, match=words):
        shuffle(*size, moves=81)

"""The costs and the moves, against plain calculations."""

from itertools import islice, permutations, product

import numpy as np
import pytest

from tilewright import jigsaw
from tilewright.artwork import paint
from tilewright.core.control import Run
from tilewright.core.jit.rng import stream
from tilewright.jigsaw.costs.odds import Joins, balanced
from tilewright.jigsaw.costs.table import UNIT
from tilewright.jigsaw.options import Method
from tilewright.jigsaw.request import USUAL_METHOD
from tilewright.jigsaw.seams.all_pairs import costs_of_joins
from tilewright.jigsaw.seams.photographs.comparing import compare_pieces
from tilewright.jigsaw.search.annealing import Chain
from tilewright.jigsaw.search.assembly import scatter
from tilewright.jigsaw.search.chains import best_chain
from tilewright.jigsaw.search.placement import OPEN, endless_board, energy_of, framed_board, measure
from tilewright.jigsaw.search.schedules import anneal


def noise(*shape, seed=0):
    return np.random.default_rng(seed).integers(0, 256, shape, np.uint8)


def costs_of(pixels, turns):
    return compare_pieces(jigsaw.Pieces(pixels), "auto", turns, 1, Run(threads=1))


def textbook_energy(pixels, layout, turns):
    """The sum over all seams of the mean squared difference of the touching pixels."""
    tiles = [
        [np.rot90(pixels[piece], -turn).astype(float) for piece, turn in zip(*row, strict=True)]
        for row in zip(layout, turns, strict=True)
    ]
    energy = 0
    for row, col in np.ndindex(len(tiles), len(tiles[0])):
        if col:
            energy += np.mean((tiles[row][col - 1][:, -1] - tiles[row][col][:, 0]) ** 2)
        if row:
            energy += np.mean((tiles[row - 1][col][-1] - tiles[row][col][0]) ** 2)
    return energy


@pytest.mark.parametrize("size", [(9, 9), (7, 20)])
@pytest.mark.parametrize("moves", ["all", "single", "none"])
def test_the_mse_energy_is_the_textbook_sum(size, moves):
    pixels = noise(30, *size, 3)
    result = jigsaw.solve(pixels, rows=5, rotate=True, measure="mse", start="random", moves=moves)
    assert result.energy == pytest.approx(textbook_energy(pixels, result.layout, result.turns))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("moves", ["all", "single"])
def test_annealing_finds_the_least_energy_of_all_layouts(seed, moves):
    pixels = noise(6, 5, 5, 3, seed=seed)
    upright = np.zeros((2, 3), int)
    least = min(
        textbook_energy(pixels, np.reshape(order, (2, 3)), upright)
        for order in permutations(range(6))
    )
    result = jigsaw.solve(pixels, rows=2, measure="mse", start="random", moves=moves)
    assert result.energy == pytest.approx(least)


def test_a_crowded_memo_gives_the_same_costs():
    costs = costs_of(noise(400, 4, 4, 3), 4)
    crowded = costs._replace(memo=np.zeros(512, np.int64))
    for seed in range(10):
        board = framed_board(costs, scatter(costs, np.full((20, 20), OPEN), stream(seed)))
        assert measure(crowded, board) == measure(costs, board)


@pytest.mark.parametrize(("turns", "moves"), [*product((1, 2, 4), ("all", "single"))])
def test_moves_keep_the_energy_the_pieces_and_the_pins(turns, moves):
    costs = costs_of(jigsaw.cut(paint("koi", 64, 56), piece=8, seed=1).pieces.pixels[:54], turns)
    pinned = np.full((7, 8), OPEN)  # Two of the cells hold holes.
    pinned[0, 0], pinned[3, 4] = 4 * 9, 4 * 20
    chain = Chain(costs, scatter(costs, pinned, stream(0)), pinned != OPEN, stream(1))
    first = chain.energy
    for _ in anneal(chain, Method("random", "auto", moves, None, 1), patient=False):
        assert chain.energy == measure(costs, framed_board(costs, chain.poses))
        assert sorted(chain.poses.ravel() >> 2) == list(range(56))
        assert (chain.poses[0, 0], chain.poses[3, 4]) == (36, 80)
    assert chain.best_energy == measure(costs, framed_board(costs, chain.best)) < first


@pytest.mark.parametrize("roll", [(1, 0), (0, -4), (3, 5)])
def test_a_frame_shift_mends_a_rolled_picture(roll):
    cut = jigsaw.cut(paint("koi", 320, 256), piece=32, seed=0)
    truth = 4 * np.array(cut.key.layout)
    rolled = np.roll(truth, roll, (0, 1))
    chain = Chain(costs_of(cut.pieces.pixels, 1), rolled, truth < 0, stream(0))
    list(chain.shift_frame())
    assert np.array_equal(chain.best, truth)


def test_the_adaptive_schedule_cools_reheats_and_stops():
    costs = costs_of(noise(64, 6, 6, 3), 1)
    unpinned = np.full((8, 8), OPEN)
    chain = Chain(costs, scatter(costs, unpinned, stream(0)), unpinned != OPEN, stream(1))
    method = Method("random", "auto", "all", None, 1)
    temperatures = np.array([chain.temperature for _ in anneal(chain, method, patient=False)])
    ratios = set(np.round(temperatures[1:] / temperatures[:-1], 2))
    assert {0.7, 0.8} <= ratios
    assert max(ratios) > 10


@pytest.mark.parametrize("count", [2, 97, 432, 4095, 10_000])
def test_the_endless_board_has_room_for_every_frame(count):
    board = endless_board(count, 1)
    for rows in range(1, count + 1, 1 + count // 200):
        row, col = np.mgrid[: rows + 1, : count // rows + 1]
        cells = (row * board.steps[2] + col) % len(board.poses)
        assert len(np.unique(cells)) == cells.size


def random_joins(count, seed):
    return Joins(*np.random.default_rng(seed).normal(0, 2, (2, count, count)).astype(np.float32))


def test_listed_costs_are_the_logarithms_of_the_chances_of_seams_and_of_the_frame():
    joins, layout = random_joins(6, 0), np.array([[3, 0, 5], [1, 4, 2]])
    costs, framed = costs_of_joins(joins, 1, 1, Run()), np.pad(layout, 1, constant_values=6)
    across, down = (-np.log(balanced(odds) + 1e-30) for odds in joins)
    total = (
        across[framed[1:-1, :-1], framed[1:-1, 1:]].sum()
        + down[framed[:-1, 1:-1], framed[1:, 1:-1]].sum()
    )
    # Every layout has 24 edges, and a guess costs each of them a half of 3.
    assert energy_of(costs, 4 * layout) / UNIT == pytest.approx((total - 24 * 1.5) / 9, abs=0.01)


@pytest.mark.parametrize(("frame", "count"), [((2, 3), 6), ((1, 6), 6), ((6, 1), 6), ((3, 2), 4)])
def test_with_a_frame_to_pay_for_annealing_finds_what_trying_every_layout_finds(frame, count):
    costs = costs_of_joins(random_joins(count, count), 1, 1, Run())
    least = min(energy_of(costs, 4 * np.reshape(order, frame)) for order in permutations(range(6)))
    chain, _ = best_chain(costs, np.full(frame, OPEN), USUAL_METHOD, Run(), lambda _: None)
    assert sorted(chain.best.flat) == list(range(0, 24, 4))
    assert chain.best_energy == energy_of(costs, chain.best) == least


@pytest.mark.parametrize("turns", [1, 2, 4])
def test_rolls_keep_the_energy_the_pieces_and_the_pins(turns):
    costs = costs_of_joins(random_joins(54 * turns, 0), turns, 1, Run())
    pinned = np.full((7, 8), OPEN)
    pinned[0, 0], pinned[3, 4] = 4 * 9, 4 * 20
    chain = Chain(costs, scatter(costs, pinned, stream(0)), pinned != OPEN, stream(1))
    for _ in islice(anneal(chain, USUAL_METHOD, patient=False), 12):
        assert chain.energy == energy_of(costs, chain.poses)
        assert sorted(chain.poses.ravel() >> 2) == list(range(56))
        assert (chain.poses[0, 0], chain.poses[3, 4]) == (36, 80)

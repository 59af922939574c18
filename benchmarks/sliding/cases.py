"""The boards that the sliding benchmarks solve, and how they are timed."""

from benchmarks.harness import cpu_clock
from tilewright.sliding import Board, shuffle, solve


def published(setup, name):
    """Each board of a public set, with its record."""
    data = setup.read(f"sliding/{name}.json")
    cases = setup.sample(data["boards"])
    return [(Board(data["rows"], data["cols"], case["tiles"]), case) for case in cases]


def uniform(setup, rows, cols, count):
    return [shuffle(rows, cols, seed=seed) for seed in setup.sample(range(count), few=1)]


def solve_on_one_core(board, **options):
    with cpu_clock():
        return solve(board, threads=1, **options)

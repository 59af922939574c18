"""Compare the genetic search's strategies with their neighbours, on boards that no benchmark has.

The values in `klotski/genetic/fitness.py` were chosen by trials on the benchmark's boards. This
halves and doubles each of them on random crowded boards of 6x5 cells, at equal work, and prints the
mean excess over the optimum. A value that is beaten by more than the seeds differ should change.

    python -m training.klotski_strategies [BOARDS]
"""

import itertools
import random
import statistics
import sys
from unittest import mock

from tilewright import klotski
from tilewright.klotski.genetic import evolution, fitness, island

ROWS, COLS, GAPS = 6, 5, 3
SHAPES = [[(0, 0)], [(0, 0), (0, 1)], [(0, 0), (1, 0)], [(0, 0), (0, 1), (1, 0)]]
LEAST_MOVES = 50
WORK = 15_000_000
STRATEGIES = [fitness.BOLD, *fitness.THOROUGH]
NUMBERS = [name for name in fitness.Strategy._fields if name != "has_niches"]


def random_board(rng):
    cells = list(itertools.product(range(ROWS), range(COLS)))
    grid = dict.fromkeys([(0, 0), (0, 1), (1, 0), (1, 1)], "A")
    grid |= dict.fromkeys(rng.sample([cell for cell in cells if cell not in grid], GAPS), ".")
    for number, (row, col) in enumerate(cells):
        for shape in [*rng.choices(SHAPES, [1, 4, 4, 2], k=3), SHAPES[0]]:
            covered = [(row + down, col + right) for down, right in shape]
            if all(cell in cells and cell not in grid for cell in covered):
                grid |= dict.fromkeys(covered, f"p{number}")
    rows = [[grid[row, col] for col in range(COLS)] for row in range(ROWS)]
    return klotski.Board.from_dict({"rows": rows, "goal": {"A": [ROWS - 2, COLS - 2]}})


def hard_boards(rng):
    while True:
        result = klotski.solve(random_board(rng), memory=32)
        if result.length and result.length >= LEAST_MOVES:
            yield result


def mean_excess(strategies, cases, seed=0):
    """A board that is not solved counts as twice its optimum."""
    excesses = []
    with (
        mock.patch.multiple(island, BOLD=strategies[0], THOROUGH=strategies[1:]),
        mock.patch.object(evolution, "DEFAULT_WORK", WORK),
    ):
        for case in cases:
            length = klotski.solve(case.board, method="genetic", seed=seed).length
            excesses.append(length / case.length - 1 if length else 1)
    return statistics.mean(excesses)


def scaled(value, factor):
    if isinstance(value, tuple):
        return tuple(each * factor for each in value)
    return type(value)(value * factor)


def main(count=12):
    cases = list(itertools.islice(hard_boards(random.Random(0)), int(count)))
    for seed in range(3):
        print(f"as they are, seed {seed}: {mean_excess(STRATEGIES, cases, seed):.1%}")
    for name, factor in itertools.product(NUMBERS, (0.5, 2)):
        changed = [s._replace(**{name: scaled(getattr(s, name), factor)}) for s in STRATEGIES]
        print(f"{name} times {factor}: {mean_excess(changed, cases):.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])

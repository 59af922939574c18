"""How long new levels take. Each is then solved, to check its length."""

import time

from benchmarks.harness import Table
from tilewright import klotski
from tilewright.core.lengths import as_lengths

CASES = [
    ("klotski", "20-130", 200),
    ("rush", "10-30", 200),
    ("rush", "40", 10),
    ("rush", "30-40", 200),
]


def levels(setup):
    table = Table(["Kind", "Moves", "Distinct levels", "CPU seconds"])
    for kind, moves, count in setup.sample(CASES):
        klotski.generate(5, kind=kind)
        began = time.process_time()
        boards = klotski.generate(moves, kind=kind, count=count, seed=0)
        seconds = time.process_time() - began
        assert all(klotski.solve(board).length in as_lengths(moves) for board in boards)
        table.add(kind, moves, len(set(boards)), f"{seconds:.1f}")
    return table

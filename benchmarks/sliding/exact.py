"""The optimal search: its answers, its tables, and its speed beside Kociemba's program."""

import itertools
import os
import subprocess
import tempfile
import time
from collections import Counter
from statistics import mean, median
from unittest import mock

from benchmarks.harness import Table, cpu_clock, in_fresh_process
from benchmarks.sliding.cases import published, solve_on_one_core, uniform
from tilewright.sliding import Board, check, prepare, solve

PASSES = 9
MOST_CELLS_IN_FULL = 8


def table(setup):
    table = Table(["Case", "Measured"])
    korf = published(setup, "korf100")
    # An empty cache, so that the tables are really built, and the user's own are left alone.
    with (
        tempfile.TemporaryDirectory() as cache,
        mock.patch.dict(os.environ, TILEWRIGHT_CACHE=cache),
    ):
        add_depths(table, setup)
        add_exactness(table, "Korf's 100, small tables", korf)
        add_default(table, "uniform 4x4", uniform(setup, 4, 4, 200))
        add_default(table, "uniform 2x8", uniform(setup, 2, 8, 20))
        add_default(table, "the 80-move boards", [b for b, _ in published(setup, "fifteen80")])
        (path, seconds), megabytes = in_fresh_process(timed_prepare)
        stored = path.stat().st_size >> 20
        table.add(
            "`sliding prepare`",
            f"{seconds:.1f} s, {megabytes:.0f} MB of memory, a file of {stored} MB",
        )
        add_exactness(table, "Korf's 100, large tables", korf)
        add_exactness(table, "The 80-move boards, large tables", published(setup, "fifteen80"))
    return table


def timed_prepare(**size):
    started = time.process_time()
    return prepare(threads=1, **size), time.process_time() - started


def add_default(table, name, boards):
    proved = sum(solve_on_one_core(board).optimal for board in boards)
    table.add(f"Proved by the default method, {name}", f"{proved} of {len(boards)}")


def add_depths(table, setup):
    """Solve every solvable board of each small size."""
    for case in setup.sample(setup.read("sliding/depths.json")["sizes"]):
        rows, cols = map(int, case["size"].split("x"))
        if rows * cols > MOST_CELLS_IN_FULL:
            continue
        boards = (Board(rows, cols, tiles) for tiles in itertools.permutations(range(rows * cols)))
        counts = Counter(solve(board, method="optimal").length for board in boards if check(board))
        is_exact = counts == dict(enumerate(case["boards_at_depth"]))
        measured = f"{counts.total():,} boards, {'exact' if is_exact else 'wrong'}"
        table.add(f"Boards at each depth, {case['size']}", measured)


def add_exactness(table, name, cases):
    results = [solve_on_one_core(board, method="optimal") for board, _ in cases]
    right = sum(r.length == case["optimal"] for r, (_, case) in zip(results, cases, strict=True))
    milliseconds = 1000 * mean(result.seconds for result in results)
    measured = f"{right} of {len(cases)} exact, {milliseconds:,.1f} ms each"
    table.add(name, measured)


def race(setup):
    if (program := setup.peers.get("kociemba")) is None:
        return "Not run: give --peer kociemba=PATH."
    prepare()
    boards = [board for board, _ in published(setup, "korf100")]
    ours, theirs = [], []
    for _ in range(PASSES):
        with cpu_clock():
            results = [solve(board, method="optimal", threads=1) for board in boards]
        lengths, seconds, _ = kociemba(program, boards)
        if lengths != [result.length for result in results]:
            raise RuntimeError("the peer's lengths differ from ours")
        ours.append(1000 * mean(result.seconds for result in results))
        theirs.append(1000 * mean(seconds))
    table = Table(["Korf's 100, one thread", "Mean time", "Ratio"])
    table.add("Tilewright", f"{median(ours):.2f} ms", "")
    table.add(
        "hkociemba/FifteenPuzzle",
        f"{median(theirs):.2f} ms",
        f"{median(theirs) / median(ours):.1f}",
    )
    return table


def kociemba(program, boards):
    """The program reads a board a line, and prints its length, seconds and expanded nodes."""
    lines = "".join(" ".join(map(str, board.tiles)) + "\n" for board in boards)
    done = subprocess.run([program], input=lines, capture_output=True, text=True, check=True)
    answers = [map(float, line.split()) for line in done.stdout.splitlines()]
    return map(list, zip(*answers, strict=True))

"""The optimal search: its answers, its tables, and its speed beside Kociemba's program."""

import itertools
import os
import subprocess
import tempfile
import time
from collections import Counter
from statistics import mean, median
from unittest import mock

from benchmarks.harness import Table, in_fresh_process, verdict
from benchmarks.sliding.cases import published
from tilewright.sliding import Board, check, prepare, solve

PASSES = 5


def targets(setup):
    table = Table(["Case", "Target", "Measured", "Verdict"])
    korf = published(setup, "korf100")
    # An empty cache, so that the tables are really built, and the user's own are left alone.
    with (
        tempfile.TemporaryDirectory() as cache,
        mock.patch.dict(os.environ, TILEWRIGHT_CACHE=cache),
    ):
        add_depths(table, setup)
        add_exactness(table, "Korf's 100, small tables, one thread", korf, threads=1)
        started = time.perf_counter()
        path, megabytes = in_fresh_process(prepare)
        seconds, stored = time.perf_counter() - started, path.stat().st_size >> 20
        table.add(
            "`sliding prepare`",
            "about a minute, under 2.5 GB",
            f"{seconds:.1f} s, {megabytes:.0f} MB of memory, a file of {stored} MB",
            verdict(seconds < 75 and megabytes < 2500),
        )
        add_exactness(table, "Korf's 100, large tables, one thread", korf, threads=1)
        add_exactness(table, "The 80-move boards, large tables", published(setup, "fifteen80"))
        add_race(table, [board for board, _ in korf], setup.peers.get("kociemba"))
    return table


def add_depths(table, setup):
    """Solve every solvable board of each small size."""
    for case in setup.sample(setup.read("sliding/depths.json")["sizes"]):
        rows, cols = map(int, case["size"].split("x"))
        boards = (Board(rows, cols, tiles) for tiles in itertools.permutations(range(rows * cols)))
        counts = Counter(solve(board, method="optimal").length for board in boards if check(board))
        is_exact = counts == dict(enumerate(case["boards_at_depth"]))
        measured = f"{counts.total():,} boards, {'exact' if is_exact else 'wrong'}"
        table.add(f"Boards at each depth, {case['size']}", "exact", measured, verdict(is_exact))


def add_exactness(table, name, cases, threads=None):
    results = [solve(board, method="optimal", threads=threads) for board, _ in cases]
    right = sum(r.length == case["optimal"] for r, (_, case) in zip(results, cases, strict=True))
    milliseconds = 1000 * mean(result.seconds for result in results)
    measured = f"{right} of {len(cases)}, {milliseconds:,.1f} ms each"
    table.add(name, "all exact", measured, verdict(right == len(cases)))


def add_race(table, boards, program):
    name, target = "Korf's 100 beside hkociemba/FifteenPuzzle, one thread", "faster; aim: twice"
    if program is None:
        table.add(name, target, "not run: give --peer kociemba=PATH", "")
        return
    ours, theirs = [], []
    for _ in range(PASSES):
        results = [solve(board, method="optimal", threads=1) for board in boards]
        lengths, seconds, nodes = kociemba(program, boards)
        if lengths != [result.length for result in results]:
            raise RuntimeError("the peer's lengths differ from ours")
        ours.append(1000 * mean(result.seconds for result in results))
        theirs.append(1000 * mean(seconds))
    ratio = median(theirs) / median(ours)
    measured = (
        f"{median(ours):.2f} ms against {median(theirs):.2f} ms "
        f"({mean(nodes):,.0f} nodes): {ratio:.1f} times as fast"
    )
    table.add(name, target, measured, verdict(ratio > 1))


def kociemba(program, boards):
    """The program reads a board a line, and prints its length, seconds and expanded nodes."""
    lines = "".join(" ".join(map(str, board.tiles)) + "\n" for board in boards)
    done = subprocess.run([program], input=lines, capture_output=True, text=True, check=True)
    answers = [map(float, line.split()) for line in done.stdout.splitlines()]
    return map(list, zip(*answers, strict=True))

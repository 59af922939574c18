"""Tilewright beside PyPI's `slidingpuzzle`, and beside DeepCubeA's published lengths."""

import multiprocessing
import time
from statistics import mean

import numpy as np

from benchmarks.harness import Table
from benchmarks.sliding.cases import published, solve_on_one_core, uniform
from tilewright.sliding import solve

PEER_SECONDS = 10
DEEPCUBEA_SECONDS = 5


def slidingpuzzle(setup):
    table = Table(["Boards", "Solver", f"Solved in {PEER_SECONDS} s", "Mean length", "Mean time"])
    korf = [board for board, _ in published(setup, "korf100")[:5]]
    for name, boards, method, weight in [
        ("uniform 3x3", uniform(setup, 3, 3, 10), "optimal", 1),
        ("Korf's first 4x4", korf, "optimal", 1),
        ("uniform 5x5", uniform(setup, 5, 5, 4), "fast", 4),
    ]:
        results = [solve(board, method=method, threads=1) for board in boards]
        ours = [(result.length, result.seconds) for result in results]
        theirs = [within_limit(board, weight) for board in boards]
        peer = "slidingpuzzle, A*" + (f" with weight {weight}" if weight > 1 else "")
        for solver, outcomes in ((f"Tilewright, {method}", ours), (peer, theirs)):
            solved = [outcome for outcome in outcomes if outcome and outcome[1] <= PEER_SECONDS]
            figures = ["", ""]
            if solved:
                length, seconds = map(mean, zip(*solved, strict=True))
                figures = [f"{length:.1f}", f"{1000 * seconds:,.1f} ms"]
            table.add(name, solver, f"{len(solved)} of {len(boards)}", *figures)
    return table


def within_limit(board, weight):
    """The peer's length and seconds, or None. It has no time limit, so it gets a process."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(a_star, (2, 2, (1, 2, 0, 3), weight))  # Its imports are not on the clock.
        answer = pool.apply_async(a_star, (board.rows, board.cols, board.tiles, weight))
        answer.wait(PEER_SECONDS)
        return answer.get() if answer.ready() else None


def a_star(rows, cols, tiles, weight):
    import slidingpuzzle as peer

    started = time.perf_counter()
    found = peer.search(peer.from_iter(rows, cols, tiles), "a*", weight=weight)
    return len(found.solution), time.perf_counter() - started


def deepcubea(setup):
    table = Table(
        ["Boards", "DeepCubeA", f"Ours in {DEEPCUBEA_SECONDS} s", "Shorter", "Equal", "Longer"]
    )
    for tiles in (35, 48):
        boards, cases = zip(*published(setup, f"deepcubea{tiles}"), strict=True)
        name = f"{len(boards)} of {boards[0].rows}x{boards[0].cols}"
        theirs = [case["deepcubea_length"] for case in cases]
        ours = [
            solve_on_one_core(board, method="fast", time_limit=DEEPCUBEA_SECONDS).length
            for board in boards
        ]
        signs = np.sign(np.subtract(ours, theirs)).tolist()
        table.add(name, f"{mean(theirs):.2f}", f"{mean(ours):.2f}", *map(signs.count, (-1, 0, 1)))
    return table

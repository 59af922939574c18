"""Optimal solutions of the 24-puzzle, with the cost of their tables."""

import functools
import os
import tempfile
from unittest import mock

from benchmarks.harness import Table, in_fresh_process
from benchmarks.sliding.cases import solve_on_one_core
from benchmarks.sliding.exact import timed_prepare
from tilewright.sliding import Board

BOARDS = (38, 40, 44, 25, 1, 32)


def table(setup):
    cases = {case["id"]: case for case in setup.read("sliding/korf_felner50.json")["boards"]}
    table = Table(["Korf and Felner's board", "Moves", "Time"])
    # An empty cache, so that the tables are really built and no checkpoint is found.
    with (
        tempfile.TemporaryDirectory() as cache,
        mock.patch.dict(os.environ, TILEWRIGHT_CACHE=cache),
    ):
        table.add("`sliding prepare`", "", cost_of_preparing())
        for number in setup.sample(BOARDS):
            result = solve_on_one_core(Board(5, 5, cases[number]["tiles"]), method="optimal")
            if result.length != cases[number]["optimal"]:
                raise RuntimeError(f"{result.length} moves are not the optimum of board {number}")
            table.add(number, result.length, f"{result.seconds:.1f} s")
    return table


def cost_of_preparing():
    (path, seconds), megabytes = in_fresh_process(functools.partial(timed_prepare, rows=5, cols=5))
    stored = sum(file.stat().st_size for file in path.parent.iterdir()) >> 20
    return f"{seconds:.0f} s, {megabytes:.0f} MB of memory, {stored} MB of disk"

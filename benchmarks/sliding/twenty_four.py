"""Optimal solutions of the 24-puzzle, beside clausecker/24puzzle: whole commands, in CPU time."""

import functools
import json
import os
import resource
import subprocess
import sys
import tempfile
from unittest import mock

from benchmarks.harness import Table, in_fresh_process
from benchmarks.sliding.exact import timed_prepare

BOARDS = (38, 40, 44, 25, 1, 32)
PEER_BOARDS = BOARDS[:4]  # The other two take it five times as long as these.
SOLVE = ["sliding", "solve", "-", "--method=optimal", "--threads=1", "--json"]
OURS = [sys.executable, "-m", "tilewright", *SOLVE]
PEERS = ["cmd/parsearch", "-j1", "-t", "-dpdb", "catalogues/small-compound.cat", "/dev/stdin"]


def table(setup):
    cases = {case["id"]: case for case in setup.read("sliding/korf_felner50.json")["boards"]}
    folder = setup.peers.get("24puzzle")
    peer_columns = ["clausecker/24puzzle", "Ratio"] if folder else []
    table = Table(["Korf and Felner's board", "Moves", "Tilewright", *peer_columns])
    # An empty cache, so that the tables are really built and no checkpoint is found.
    with (
        tempfile.TemporaryDirectory() as cache,
        mock.patch.dict(os.environ, TILEWRIGHT_CACHE=cache),
    ):
        table.add("`sliding prepare`", "", cost_of_preparing(), *["" for _ in peer_columns])
        our_seconds(cases[BOARDS[0]])  # It compiles the search.
        if folder:
            peer_seconds(cases[BOARDS[0]], folder)  # It builds any tables that it lacks.
        for number in setup.sample(BOARDS):
            ours, beside = our_seconds(cases[number]), ["not run", ""] if folder else []
            if folder and number in PEER_BOARDS:
                theirs = peer_seconds(cases[number], folder)
                beside = [f"{theirs:.1f} s", f"{theirs / ours:.1f}"]
            table.add(number, cases[number]["optimal"], f"{ours:.1f} s", *beside)
    return table


def cost_of_preparing():
    (path, seconds), megabytes = in_fresh_process(functools.partial(timed_prepare, rows=5, cols=5))
    stored = sum(file.stat().st_size for file in path.parent.iterdir()) >> 20
    return f"{seconds:.0f} s, {megabytes:.0f} MB of memory, {stored} MB of disk"


def our_seconds(case):
    return cpu_seconds(OURS, case["tiles"], case["optimal"], lambda out: json.loads(out)["length"])


def peer_seconds(case, folder):
    tiles = case["tiles_blank_first"]
    return cpu_seconds(PEERS, tiles, case["optimal"], lambda out: int(out.split()[1]), folder)


def cpu_seconds(command, tiles, optimum, length_in, folder=None):
    """Of a command that reads a board, and must find its optimum."""
    line = ",".join(map(str, tiles)) + "\n"
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(
        command, input=line, cwd=folder, capture_output=True, text=True, check=True
    )
    if length_in(done.stdout) != optimum:
        raise RuntimeError(f"{command[0]} did not find {optimum} moves: {done.stdout}")
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

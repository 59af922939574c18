"""Time beside Paikin and Tal's solver, and how time and memory grow."""

import resource
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.harness import Table, in_fresh_process, verdict
from benchmarks.jigsaw.trials import SETS, neighbour, public_set, resized, seconds, trial, warm_up
from tilewright import jigsaw

_PEER = "paikin-tal"


def peer(setup):
    """The peer is run as `PROGRAM SHEET.png PIECE`, and prints lines of `index row column`."""
    if _PEER not in setup.peers:
        return f"Not measured: give the program with `--peer {_PEER}=PATH`."
    columns = ["Set", "Neighbour", "Peer's", "CPU s each", "Peer's", "Times as fast"]
    table = Table([*columns, "Target of 5", "Aim of 20"])
    warm_up()
    for name in SETS:
        ours, theirs = [], []
        for seed, picture in enumerate(public_set(setup, name)):
            cut = jigsaw.cut(picture, piece=28, seed=seed)
            ours.append(trial(cut))
            theirs.append(_run_peer(setup.peers[_PEER], cut))
        accuracy, cpu_seconds = np.mean(theirs, axis=0)
        ratio = cpu_seconds / seconds(ours)
        accuracies = f"{neighbour(ours):.1f}", f"{100 * accuracy:.1f}"
        times = f"{seconds(ours):.3f}", f"{cpu_seconds:.1f}", f"{ratio:.0f}"
        table.add(name, *accuracies, *times, verdict(ratio >= 5), verdict(ratio >= 20))
    return table


def _run_peer(program, cut):
    """Its strict neighbour accuracy, and its CPU seconds."""
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder) / "sheet.png"
        cut.save(sheet)
        before = _children_seconds()
        command = [program.resolve(), sheet, str(cut.pieces.size[0])]
        printed = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
        cpu_seconds = _children_seconds() - before
    # It may leave pieces out, or overstep the frame, which `jigsaw.score` would refuse.
    places = np.full((len(cut.pieces), 2), np.nan)
    lines = np.array(printed.split(), int).reshape(-1, 3)
    places[lines[:, 0]] = lines[:, 1:]
    truth = places[np.array(cut.key.layout)]
    kept = [(np.diff(truth, axis=axis) == np.eye(2)[axis]).all(axis=2).ravel() for axis in (0, 1)]
    return np.concatenate(kept).mean(), cpu_seconds


def _children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def scaling(setup):
    """One photograph at several sizes, always in 28-pixel pieces, each in a process of its own."""
    picture = public_set(setup, "bgu3300")[0]
    table = Table(["Pieces", "Threads", "Seconds", "Peak MB", "Neighbour", "Under 60 s and 2 GB"])
    cases = [(18, 24, False), (60, 72, False), (100, 100, False), (100, 100, True)]
    for rows, cols, rotate in setup.sample(cases):
        for threads in (1, 2):
            (took, accuracy), peak = in_fresh_process(_sized, picture, rows, cols, rotate, threads)
            name = f"{rows * cols:,}{', turned' if rotate else ''}"
            met = verdict(took < 60 and peak < 2048) if rows * cols == 10_000 else ""
            table.add(name, threads, f"{took:.2f}", f"{peak:.0f}", f"{100 * accuracy:.1f}", met)
    return table


def _sized(picture, rows, cols, rotate, threads):
    warm_up()
    cut = jigsaw.cut(resized(picture, (28 * cols, 28 * rows)), piece=28, rotate=rotate, seed=0)
    outcome = trial(cut, rotate=rotate, threads=threads)
    return outcome.result.seconds, outcome.score.neighbour

"""Time beside Paikin and Tal's solver, and how time and memory grow."""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.harness import Table, in_fresh_process
from benchmarks.jigsaw.sheets import as_jpeg
from benchmarks.jigsaw.trials import public_set, resized, trial, warm_up
from tilewright import jigsaw

_PEER = "paikin-tal"


def peer(setup):
    """The peer is run as `PROGRAM SHEET.png PIECE`, and writes its picture. It prints the CPU
    seconds of the solve alone, and then lines of `index row column`."""
    if _PEER not in setup.peers:
        return f"Not measured: give the program with `--peer {_PEER}=PATH`."
    pictures, figures = public_set(setup, "mcgill540"), []
    cuts = [jigsaw.cut(picture, piece=28, seed=seed) for seed, picture in enumerate(pictures)]
    for cut in cuts:  # Some kernels are compiled only when a picture needs them.
        jigsaw.solve(cut.sheet, piece=28, threads=1)
    for cut in cuts:
        with tempfile.TemporaryDirectory() as folder:
            cut.save(sheet := Path(folder) / "sheet.png")
            figures.append([_ours(cut, sheet), _peers(setup.peers[_PEER], cut, sheet)])
    table = Table(["Solver", "Neighbour", "Solve, s", "Command, s"])
    ours, theirs = np.mean(figures, axis=0)
    for name, (accuracy, *times) in {"Tilewright": ours, "Paikin and Tal": theirs}.items():
        table.add(name, f"{100 * accuracy:.1f}", *(f"{each:.2f}" for each in times))
    table.add("Times as fast", "", *(f"{each:.1f}" for each in theirs[1:] / ours[1:]))
    return table


def _ours(cut, sheet):
    """The strict neighbour accuracy, and the CPU seconds of the solve and of the whole command."""
    started = time.process_time()
    result = jigsaw.solve(cut.sheet, piece=28, threads=1)
    seconds = time.process_time() - started
    command = [sys.executable, "-m", "tilewright", "jigsaw", "solve", sheet, "--piece", "28"]
    _, whole = _timed([*command, "--threads", "1"], sheet.parent)
    return jigsaw.score(result, cut.key).neighbour, seconds, whole


def _peers(program, cut, sheet):
    (solve, *printed), whole = _timed([program.resolve(), sheet, "28"], sheet.parent)
    # It may leave pieces out, or overstep the frame, which `jigsaw.score` would refuse.
    places = np.full((len(cut.pieces), 2), np.nan)
    lines = np.array(printed, int).reshape(-1, 3)
    places[lines[:, 0]] = lines[:, 1:]
    truth = places[np.array(cut.key.layout)]
    kept = [(np.diff(truth, axis=axis) == np.eye(2)[axis]).all(axis=2).ravel() for axis in (0, 1)]
    return np.concatenate(kept).mean(), float(solve), whole


def _timed(command, folder):
    """The words that a command prints, and its CPU seconds."""
    before = _children_seconds()
    printed = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    return printed.split(), _children_seconds() - before


def _children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def scaling(setup):
    """One photograph at several sizes, always in 28-pixel pieces, each in a process of its own."""
    picture = public_set(setup, "mcgill540")[0]
    table = Table(["Pieces", "Solve, s", "Peak MB", "Neighbour"])
    cases = [
        (20, 20, "", {}),
        (50, 80, "", {}),
        (50, 80, ", with a time limit of 1 s", {"time_limit": 1}),
        (50, 80, ", with that limit and a reference", {"time_limit": 1, "reference": True}),
        (50, 80, ", with that limit and `--pictures auto`", {"time_limit": 1, "pictures": "auto"}),
        (200, 200, "", {}),
        (200, 200, ", turned", {"rotate": True}),
    ]
    for rows, cols, how, options in setup.sample(cases):
        (took, accuracy), peak = in_fresh_process(_sized, picture, rows, cols, options)
        table.add(f"{rows * cols:,}{how}", f"{took:.2f}", f"{peak:.0f}", f"{100 * accuracy:.1f}")
    return table


def _sized(picture, rows, cols, options):
    warm_up()
    whole, rotate = resized(picture, (28 * cols, 28 * rows)), "rotate" in options
    if "reference" in options:
        options = options | {"reference": as_jpeg(resized(whole, (14 * cols, 14 * rows)), 75)}
    outcome = trial(jigsaw.cut(whole, piece=28, rotate=rotate, seed=0), **options)
    return outcome.result.seconds, outcome.score.neighbour

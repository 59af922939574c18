"""Interlocking jigsaws from their photographs, with no option."""

import subprocess
import time

import numpy as np

from benchmarks.harness import Table
from benchmarks.jigsaw.trials import COLOUR, photographs
from tilewright import jigsaw
from tilewright.core.pictures import to_rgb
from tilewright.jigsaw.making.tabs import scattered


def cardboard(setup):
    table = Table(["Puzzle", "Pieces found", "Shape", "Seams right", "Confidence", "Sure", "CPU s"])
    records = setup.read("real/cardboard/truth.json")
    solve_real(setup.data, records[0])  # So that the kernels are loaded.
    for record in setup.sample(sorted(records, key=lambda record: record["pieces"])):
        started = time.process_time()
        result = solve_real(setup.data, record)
        result.picture()
        seconds, right = time.process_time() - started, seams_right(result, record)
        table.add(
            record["input"],
            f"{len(result.pieces)} of {record['pieces']}",
            f"{result.rows}x{result.cols}",
            "" if right is None else f"{100 * right:.1f}",
            f"{100 * result.confidence:.0f}",
            "yes" if result.sure else "no",
            f"{seconds:.1f}",
        )
    return table


def cardboard_peer(setup):
    """The peer is run as `PROGRAM PHOTO`, and prints the CPU seconds of its solve last."""
    if "zolver" not in setup.peers:
        return "Not measured: give the program with `--peer zolver=PATH`."
    (photo,) = (setup.data / "real" / "cardboard" / "digital-vangogh30").iterdir()
    jigsaw.solve(photo, threads=1)
    rounds = []
    for _ in setup.sample(range(3), few=1):
        started = time.process_time()
        jigsaw.solve(photo, threads=1).picture()
        ours = time.process_time() - started
        ran = subprocess.run([setup.peers["zolver"], photo], capture_output=True, check=True)
        rounds.append((ours, float(ran.stdout.split()[-1])))
    ours, theirs = np.median(rounds, axis=0)
    table = Table(["Puzzle", "Tilewright, CPU s", "Zolver", "Ratio"])
    table.add("digital-vangogh30", f"{ours:.2f}", f"{theirs:.1f}", f"{theirs / ours:.0f}")
    return table


def solve_real(data, record):
    return jigsaw.solve(data / "real" / "cardboard" / record["input"], threads=1)


def seams_right(result, record):
    """The share of a recorded layout's seams that a result has; None if there is no such layout."""
    if "layout" not in record:
        return None

    def number(file, x, y):
        near = (
            n
            for n, found in enumerate(result.found)
            if found.file == file
            and np.hypot(*np.subtract(found.centre, (x, y))) < record["side"] / 2
        )
        return next(near, -1)

    truth = np.array([[number(*cell) for cell in row] for row in record["layout"]])
    rows, cols = truth.shape
    return len(seams(truth) & seams(result.layout)) / (2 * rows * cols - rows - cols)


def seams(layout):
    layout = np.array(layout)
    sides = (layout[:, :-1], layout[:, 1:]), (layout[:-1], layout[1:])
    pairs = (pair for ours, theirs in sides for pair in zip(ours.flat, theirs.flat, strict=True))
    return {frozenset(pair) for pair in pairs if min(pair) >= 0}


def with_some_pieces(picture, shape, share, seed):
    """A solve of a generated table with a share of the pieces, its seams, and the true ones."""
    rng, count = np.random.default_rng(seed), shape[0] * shape[1]
    cells = rng.permutation(count)[: round(share * count)]
    table = scattered(to_rgb(picture), shape, cells, rng)
    result = jigsaw.solve(table.pixels, threads=1)
    centres = np.array([found.centre for found in result.found]) @ [1, 1j]
    homes = np.append(cells[abs(centres[:, np.newaxis] - table.middles).argmin(axis=1)], -1)
    truth = np.arange(count).reshape(shape)
    truth[~np.isin(truth, cells)] = -1
    return result, seams(homes[np.array(result.layout)]), seams(truth)


def cardboard_missing(setup):
    table = Table(["Pieces kept", "Tables", "Seams right", "Perfect", "Sure", "Wrong and sure"])
    shapes = [(4, 6), (6, 9), (9, 12)]
    cases = [(picture, shape) for picture in photographs(setup, COLOUR) for shape in shapes]
    for share in (1, 0.9, 0.5):
        solves = [
            with_some_pieces(*case, share, seed) for seed, case in enumerate(setup.sample(cases))
        ]
        right = sum(len(ours & true) for _, ours, true in solves) / sum(
            len(true) for *_, true in solves
        )
        perfect = np.array([ours == true for _, ours, true in solves])
        sure = np.array([result.sure for result, *_ in solves])
        table.add(
            f"{share:.0%}",
            len(solves),
            f"{100 * right:.1f}",
            perfect.sum(),
            sure.sum(),
            np.sum(sure & ~perfect),
        )
    return table

"""Print: the real pages and shreds, and rendered pages in fonts that nothing was fitted on."""

import time
from typing import NamedTuple

import numpy as np

from benchmarks.harness import Table
from tilewright import jigsaw
from training.pages.fonts import HELD_OUT
from training.pages.puzzles import KINDS, inked_accuracy, random_puzzle

_REAL = {
    "Two contest pages, 19 strips": ("text", "strips"),
    "Chinese contest page, 11x19": ("text", "chinese-squares"),
    "English contest page, 11x19": ("text", "english-squares"),
    "Ten pages from a shredder": ("shreds", ""),
}
_PUBLISHED = {"Ten pages from a shredder": "94.6"}


class Outcome(NamedTuple):
    accuracy: float
    right_shape: bool
    sure: bool
    seconds: float


def pages(setup):
    real = _real_cases(setup)
    seeds = setup.sample(range(6), 1)
    rendered = {f"Rendered {kind}": [_rendered(kind, seed) for seed in seeds] for kind in KINDS}
    _outcome(*next(iter(real.values()))[0])  # Loads the kernels.
    counts = ["Right shape", "Perfect", "Sure", "Sure but wrong"]
    table = Table(["Pages", "Neighbour", "Published", *counts, "CPU s, most"])
    for name, puzzles in (real | rendered).items():
        some = [_outcome(*puzzle) for puzzle in puzzles]
        table.add(
            name,
            _accuracy(some),
            _PUBLISHED.get(name, ""),
            f"{sum(each.right_shape for each in some)} of {len(some)}",
            sum(each.accuracy == 1 for each in some),
            sum(each.sure for each in some),
            sum(each.sure and not (each.accuracy == 1 and each.right_shape) for each in some),
            f"{max(each.seconds for each in some):.1f}",
        )
    return table


def _accuracy(outcomes):
    return f"{100 * np.mean([each.accuracy for each in outcomes]):.1f}"


def _real_cases(setup):
    return {name: setup.sample(_real(setup, *where), 1) for name, where in _REAL.items()}


def _real(setup, folder, part_of_name):
    for record in setup.read(f"real/{folder}/truth.json"):
        if part_of_name in record["input"]:
            pieces = jigsaw.Pieces.read(setup.data / "real" / folder / record["input"])
            yield pieces, np.vectorize(pieces.files.index)(record["layout"])


def _rendered(kind, seed):
    puzzle = random_puzzle(kind, HELD_OUT, seed)
    return jigsaw.Pieces.read(list(puzzle.pieces)), puzzle.layout


def _outcome(pieces, truth):
    started = time.process_time()
    result = jigsaw.solve(pieces, threads=1, seed=0)
    seconds = time.process_time() - started
    layout = np.array(result.layout)
    accuracy = inked_accuracy(layout, truth, pieces.pixels)
    return Outcome(accuracy, layout.shape == truth.shape, result.sure, seconds)

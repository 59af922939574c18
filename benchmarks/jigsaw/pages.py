"""Print: the real pages and shreds, and rendered pages in fonts that nothing was fitted on."""

import time
from contextlib import ExitStack
from functools import partial
from itertools import pairwise, product, starmap
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from benchmarks.harness import Table
from tilewright import jigsaw
from tilewright.core.pictures import read_picture
from tilewright.jigsaw import readings
from tilewright.jigsaw.seams.pages import evidence, slips, strokes
from tilewright.jigsaw.seams.pages.ink import is_print
from training.pages.fonts import HELD_OUT
from training.pages.puzzles import KINDS, inked_accuracy, random_puzzle, seam_truth

_REAL = {
    "Two contest pages, 19 strips": ("text", "strips"),
    "Chinese contest page, 11x19": ("text", "chinese-squares"),
    "English contest page, 11x19": ("text", "english-squares"),
    "Ten pages from a shredder": ("shreds", ""),
}
_PUBLISHED = {"Ten pages from a shredder": "94.6"}
_PHOTOGRAPHS = "jigsaw/mit432", "jigsaw/mcgill540", "jigsaw/bgu805"
_CUTS = {"piece": 28}, {"piece": 56}, {"cols": 8}
_BOUNDS = (0, 0.5, 0.8, 0.95, 1.001)


class Outcome(NamedTuple):
    accuracy: float
    right_shape: bool
    sure: bool
    seconds: float
    seams: np.ndarray


def pages(setup):
    real = _real_cases(setup)
    seeds = setup.sample(range(6), 1)
    rendered = {f"Rendered {kind}": [_rendered(kind, seed) for seed in seeds] for kind in KINDS}
    _outcome(*next(iter(real.values()))[0])  # Loads the kernels.
    counts = ["Right shape", "Perfect", "Sure", "Sure but wrong"]
    table = Table(["Pages", "Neighbour", "Published", *counts, "CPU s, most"])
    seams = []
    for name, puzzles in (real | rendered).items():
        some = [_outcome(*puzzle) for puzzle in puzzles]
        seams += [each.seams for each in some]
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
    return f"{table}\n\n{_calibration(*np.concatenate(seams, axis=1))}"


def pages_ablation(setup):
    cases = _real_cases(setup)
    changes = {
        f"{name} in place of the network": [
            patch.object(module, "edge_vectors", partial(_edge_pixels, inset))
            for module in (evidence, slips)
        ]
        for name, inset in {"Edge pixels": 0, "Pixels 3 from the edge": 3}.items()
    }
    changes["Solved as a photograph"] = [patch.object(readings, "is_on_paper", return_value=False)]
    table = Table(["Neighbour, with one change", *cases])
    for name, patches in changes.items():
        with ExitStack() as stack:
            for each in patches:
                stack.enter_context(each)
            table.add(name, *(_accuracy(starmap(_outcome, some)) for some in cases.values()))
    return table


def _edge_pixels(inset, ink, side, worn):
    """Their dot product is a squared difference, counted from blank paper like the network's."""
    pixels = strokes.from_edge(ink, side)[..., inset]
    steps = pixels.shape[1] // strokes.STRIDE
    return pixels[:, : steps * strokes.STRIDE].reshape(len(ink), steps, -1)


def pages_recognition(setup):
    photographs = [path for name in _PHOTOGRAPHS for path in (setup.data / name).iterdir()]
    cartoons = [each["input"] for each in setup.read("real/cartoons/truth.json")]
    pictures = {
        "Photographs": photographs,
        "Cartoons": [setup.data / "real" / "cartoons" / name for name in cartoons],
    }
    table = Table(["Pieces", "Taken for print"])
    for name, paths in pictures.items():
        cuts = product(map(read_picture, setup.sample(paths)), _CUTS)
        said = [is_print(jigsaw.cut(picture, **cut).pieces.pixels) for picture, cut in cuts]
        table.add(name, f"{sum(said)} of {len(said)}")
    real = [pieces for some in _real_cases(setup).values() for pieces, _ in some]
    rendered = [_rendered(*which)[0] for which in product(KINDS, setup.sample(range(6), 1))]
    for name, some in {"Real pages": real, "Rendered pages": rendered}.items():
        table.add(name, f"{sum(is_print(pieces.pixels) for pieces in some)} of {len(some)}")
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
    inked = np.append(pieces.pixels.min(axis=(1, 2, 3)) < 128, False)[layout]
    chosen = np.append(inked[:, :-1] & inked[:, 1:], inked[:-1] & inked[1:])
    said = np.append(result.confidence_across, result.confidence_down)
    seams = np.array([said, np.append(*seam_truth(layout, truth, len(pieces)))])[:, chosen]
    accuracy = inked_accuracy(layout, truth, pieces.pixels)
    return Outcome(accuracy, layout.shape == truth.shape, result.sure, seconds, seams)


def _calibration(said, right):
    table = Table(["Confidence", "Seams", "Said", "Right"])
    for low, high in pairwise(_BOUNDS):
        if (band := (low <= said) & (said < high)).any():
            means = (f"{100 * values[band].mean():.1f}%" for values in (said, right))
            table.add(f"{low} to {min(high, 1)}", f"{band.sum():,}", *means)
    return table

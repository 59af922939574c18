"""Damaged photographs: sheets that were saved as JPEG, and pieces whose edges are worn away."""

import time
from typing import NamedTuple

import numpy as np

from benchmarks.harness import Table
from benchmarks.jigsaw.sheets import as_jpeg, is_right
from benchmarks.jigsaw.trials import COLOUR, photographs, public_set, warm_up
from tilewright import jigsaw


class Case(NamedTuple):
    pictures: str
    piece: int
    worn: int = 0
    jpeg: int | None = None
    published: str = ""


CASES = [
    Case("mit432", 28, jpeg=85),
    Case("mit432", 28, worn=1),
    Case("mit432", 28, worn=2),
    Case("mit432", 64, worn=4, published="57.1"),
    Case("mcgill540", 64, worn=4, published="51.1"),
    Case("bgu805", 64, worn=4, published="51.3"),
]


class _Outcome(NamedTuple):
    neighbour: float
    confidence: float
    sure: bool
    wrongly_sure: bool
    cpu_seconds: float


def damage(setup):
    scores = ["Neighbour", "Published", "Confidence", "Sure (wrongly)"]
    table = Table(["Pictures", "Piece", "Damage", *scores, "CPU s, mean", "Most"])
    warm_up()
    _outcome(photographs(setup, COLOUR)[0], Case("", 64, worn=2), 0)  # Loads the other kernels.
    for case in CASES:
        pictures = public_set(setup, case.pictures)
        outcomes = [_outcome(picture, case, seed) for seed, picture in enumerate(pictures)]
        every = _Outcome(*np.transpose(outcomes))
        table.add(
            case.pictures,
            case.piece,
            f"JPEG {case.jpeg}" if case.jpeg else f"{case.worn} worn",
            f"{100 * every.neighbour.mean():.1f}",
            case.published,
            f"{100 * every.confidence.mean():.0f}",
            f"{every.sure.sum():.0f} ({every.wrongly_sure.sum():.0f}) of {len(pictures)}",
            f"{every.cpu_seconds.mean():.1f}",
            f"{every.cpu_seconds.max():.1f}",
        )
    return table


def damaged_sheet(cut, worn=0, jpeg=None):
    """What is left of the pieces, side by side."""
    width, height = cut.pieces.size
    pixels = cut.pieces.pixels[:, worn : height - worn, worn : width - worn]
    sheet = np.vstack([np.hstack(row) for row in np.split(pixels, cut.key.rows)])
    return as_jpeg(sheet, jpeg) if jpeg else sheet


def _outcome(picture, case, seed):
    cut = jigsaw.cut(picture, piece=case.piece, seed=seed)
    sheet = damaged_sheet(cut, case.worn, case.jpeg)
    started = time.process_time()
    result = jigsaw.solve(sheet, threads=1, seed=0)
    cpu_seconds = time.process_time() - started
    if result.piece != (case.piece - 2 * case.worn,) * 2:  # With a wrong grid nothing is right.
        return _Outcome(0, result.confidence, result.sure, result.sure, cpu_seconds)
    return _Outcome(
        jigsaw.score(result, cut.key).neighbour,
        result.confidence,
        result.sure,
        result.sure and not is_right(result, cut.key),
        cpu_seconds,
    )

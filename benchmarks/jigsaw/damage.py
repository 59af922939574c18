"""Damaged photographs: sheets that were saved as JPEG, and pieces whose edges are worn away."""

import sys
import time
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from PIL import ImageOps

from benchmarks.harness import Table
from benchmarks.jigsaw.sheets import as_jpeg, is_right
from benchmarks.jigsaw.trials import COLOUR, photographs, public_set, warm_up
from tilewright import jigsaw
from tilewright.core.pictures import read_picture, to_image
from tilewright.jigsaw.seams.photographs import comparing

_SIZE_OF_432 = 672, 504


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
    Case("scikit-image", 28, jpeg=85),
    Case("scikit-image", 28, worn=2),
    Case("Kodak", 28, jpeg=85),
    Case("Kodak", 28, worn=2),
]


class _Outcome(NamedTuple):
    neighbour: float
    without_network: float
    confidence: float
    sure: bool
    wrongly_sure: bool
    cpu_seconds: float


def damage(setup):
    if "kodak" not in setup.peers:
        print("  The Kodak rows need --peer kodak=FOLDER", file=sys.stderr)
    scores = ["Neighbour", "Without the network", "Published", "Confidence", "Sure (wrongly)"]
    table = Table(["Pictures", "Piece", "Damage", *scores, "CPU s, mean", "Most"])
    warm_up()
    _outcome(photographs(setup, COLOUR)[0], Case("", 64, worn=2), 0)  # Loads the other kernels.
    for case in CASES:
        if pictures := _pictures(setup, case.pictures):
            outcomes = [_outcome(picture, case, seed) for seed, picture in enumerate(pictures)]
            every = _Outcome(*np.transpose(outcomes))
            table.add(
                case.pictures,
                case.piece,
                f"JPEG {case.jpeg}" if case.jpeg else f"{case.worn} worn",
                f"{100 * every.neighbour.mean():.1f}",
                f"{100 * every.without_network.mean():.1f}",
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


def _pictures(setup, name):
    if name == "scikit-image":
        return photographs(setup, COLOUR, _SIZE_OF_432)
    if name != "Kodak":
        return public_set(setup, name)
    paths = sorted(setup.peers["kodak"].glob("*.png")) if "kodak" in setup.peers else []
    return [_middle(to_image(read_picture(path))) for path in setup.sample(paths[::3])]


def _middle(picture):
    """Cropped to 432 pieces at its own scale: resizing would make its seams smoother."""
    width, height = _SIZE_OF_432 if picture.width > picture.height else _SIZE_OF_432[::-1]
    margins = (picture.width - width) // 2, (picture.height - height) // 2
    return np.asarray(ImageOps.crop(picture, margins))


def _outcome(picture, case, seed):
    cut = jigsaw.cut(picture, piece=case.piece, seed=seed)
    sheet = damaged_sheet(cut, case.worn, case.jpeg)
    started = time.process_time()
    result = jigsaw.solve(sheet, threads=1, seed=0)
    cpu_seconds = time.process_time() - started
    if result.piece != (case.piece - 2 * case.worn,) * 2:  # With a wrong grid nothing is right.
        return _Outcome(0, 0, result.confidence, result.sure, result.sure, cpu_seconds)
    # With no amounts to add, the ablation keeps all else that damage switches on.
    with patch.object(comparing, "corrections_of", lambda _, __, logs, *rest: np.zeros_like(logs)):
        without = jigsaw.solve(result.pieces, threads=1, seed=0)
    return _Outcome(
        jigsaw.score(result, cut.key).neighbour,
        jigsaw.score(without, cut.key).neighbour,
        result.confidence,
        result.sure,
        result.sure and not is_right(result, cut.key),
        cpu_seconds,
    )

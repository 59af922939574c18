"""One trial: cut a picture, perhaps spoil the sheet, solve it and score the result."""

import time
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from benchmarks.jigsaw.sheets import as_jpeg, photograph
from tilewright import jigsaw
from tilewright.core.pictures import read_picture, to_image

SETS = ("mit432", "mcgill540", "bgu805", "bgu2360", "bgu3300")
COLOUR = (
    "astronaut.png",
    "chelsea.png",
    "coffee.png",
    "ihc.png",
    "motorcycle_left.png",
    "rocket.jpg",
)
# Grey and noisy, or a field of stars: little carries over from one pixel to the next.
HARD = ("camera.png", "coins.png", "gravel.png", "hubble_deep_field.jpg")


@dataclass(frozen=True)
class Trial:
    result: jigsaw.Result
    key: jigsaw.Key
    score: jigsaw.Score
    cpu_seconds: float


def public_set(setup, name):
    paths = sorted((setup.data / "jigsaw" / name).iterdir(), key=lambda path: int(path.stem))
    return [read_picture(path) for path in setup.sample(paths, 1 if len(paths) < 20 else 2)]


def photographs(setup, names, size=None):
    pictures = [photograph(name) for name in setup.sample(names)]
    return [resized(picture, size) for picture in pictures] if size else pictures


def resized(picture, size):
    return np.asarray(to_image(picture).resize(size, Image.Resampling.LANCZOS))


def trial(cut, *, jpeg=None, loose=False, **options):
    """A JPEG sheet comes with no hint at all, and loose pieces with no rows and columns."""
    pieces = jigsaw.Pieces.read(as_jpeg(cut.sheet, jpeg)) if jpeg else cut.pieces
    if loose:
        pieces = replace(pieces, rows=None, cols=None, grid=None)
    started = time.process_time()
    result = jigsaw.solve(pieces, **{"threads": 1, **options})
    cpu_seconds = time.process_time() - started
    if pieces.size != cut.pieces.size:  # The wrong grid was detected, so nothing is right.
        nothing = jigsaw.Score(0, 0, False, jigsaw.Accuracy(0, 0, False))
        return Trial(result, cut.key, nothing, cpu_seconds)
    return Trial(result, cut.key, jigsaw.score(result, cut.key), cpu_seconds)


def trials(pictures, cutting=None, rotate=False, **options):
    """A trial of each picture. It is cut into 28-pixel pieces, unless `cutting` says otherwise."""
    warm_up()
    cuts = (
        jigsaw.cut(picture, rotate=rotate, seed=seed, **(cutting or {"piece": 28}))
        for seed, picture in enumerate(pictures)
    )
    return [trial(cut, rotate=rotate, **options) for cut in cuts]


def warm_up():
    """Load the kernels, so that no trial is timed with that."""
    pieces = jigsaw.cut(photograph("coffee.png"), piece=100, seed=0).pieces
    for moves in ("all", "single"):
        jigsaw.solve(pieces, moves=moves, schedule="geometric", cooling=0.1)


def neighbour(some):
    return 100 * np.mean([each.score.neighbour for each in some])


def seconds(some):
    return np.mean([each.cpu_seconds for each in some])

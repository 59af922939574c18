"""How often the board is found and every tile is right, and how often a wrong reading is sure."""

import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict

import numpy as np

from benchmarks.harness import Table
from benchmarks.screenshots.decoys import KINDS, numbers_only
from benchmarks.screenshots.generator import HALF_FINISHED, Shot, screenshot
from tilewright import InputError, jigsaw, screenshots
from tilewright.core.pictures import read_picture, to_image, to_rgb

FOLDER = "real/screenshots"
COUNTS = ["Screenshots", "Board found", "Every tile right", "Sure", "Wrong and sure"]
TIMED = {
    "numbers/a06.png": "4x4 numbers",
    "numbers/a32.png": "4x4 numbers",
    "blocks/a24.png": "Huarong Dao",
    "blocks/b21.jpg": "Rush Hour",
    "screenshots/01.png": "4x4 picture",
    "screenshots/14.jpg": "4x4 picture",
}


def real(setup):
    shots = [
        real_shot(setup.data, true) for true in setup.sample(setup.read(f"{FOLDER}/truth.json"))
    ]
    table = Table(["Given", *COUNTS])
    table.add("Nothing", *counts(outcome(shot) for shot in shots))
    told = (outcome(shot, box=shot.box, rows=shot.rows, cols=shot.cols) for shot in shots)
    table.add("The box, rows and columns", *counts(told))
    return table


def generated(setup):
    pictures = photographs(setup)
    outcomes = defaultdict(list)
    for seed in setup.sample(range(5000, 5100), few=4):
        shot = screenshot(seed, pictures, gap=True)
        outcomes["drawing" if shot.style["drawing"] else "photograph"].append(outcome(shot))
    table = Table(["Game", *COUNTS])
    for name in ("photograph", "drawing"):
        table.add(f"Sliding, of a {name}", *counts(outcomes[name]))
    for name, seeds, style in [
        ("Half finished, with no gutters", range(5200, 5220), HALF_FINISHED),
        ("No gap, as a jigsaw", range(5300, 5315), {"gap": False}),
    ]:
        shots = (screenshot(seed, pictures, **style) for seed in setup.sample(seeds))
        table.add(name, *counts(map(outcome, shots)))
    return table


def decoys(setup):
    pictures = photographs(setup)
    table = Table(["Screen", "Screenshots", "Refused", "Read, not sure", "Read and sure"])
    for kind in KINDS:
        found = [
            read_or_none(kind(seed, pictures), kind="picture" if kind is numbers_only else None)
            for seed in setup.sample(range(5400, 5410))
        ]
        verdicts = [shot and shot.sure for shot in found]
        name = kind.__name__.replace("_", " ").capitalize()
        table.add(name, len(found), *map(verdicts.count, [None, False, True]))
    return table


def photographs(setup):
    """Not those that the networks were fitted on, nor are the seeds."""
    paths = sorted((setup.data / "jigsaw" / "bgu805").iterdir())
    return [to_image(to_rgb(read_picture(path))) for path in paths]


def command(setup):
    table = Table(["Picture", "Board", "Pixels", "Whole command"])
    for name, board in setup.sample(list(TIMED.items())):
        path = setup.data / "real" / name
        seconds = statistics.median(seconds_to_solve(path) for _ in range(3))
        height, width = read_picture(path).shape[:2]
        table.add(name, board, f"{width}x{height}", f"{seconds:.1f} s")
    return table


def seconds_to_solve(path):
    started = time.perf_counter()
    arguments = [sys.executable, "-m", "tilewright", "solve", path]
    subprocess.run(arguments, check=True, capture_output=True)
    return time.perf_counter() - started


def real_shot(data, true):
    rows, cols, box = true["rows"], true["cols"], tuple(true["box"])
    image = to_image(read_picture(data / FOLDER / true["input"]))
    homes = tuple((home or true["missing"]) - 1 for home in true["board"])
    gap = true["board"].index(0) if true["gap"] else None
    return Shot(image, None, box, (box[2] / cols, box[3] / rows), rows, cols, homes, gap, {})


def read_or_none(image, **known):
    try:
        return screenshots.read(image, **known)
    except InputError:
        return None


def outcome(true, **known):
    """Whether the board was found, every tile was right, and the answer was sure."""
    if true.gap is None:
        result = jigsaw.solve(true.image, **known)
        is_right = np.array_equal(np.ravel(result.layout), np.argsort(true.homes))
        return true.is_at((result.rows, result.cols), result.box), is_right, result.sure
    if (shot := read_or_none(true.image, **known)) is None:
        return False, False, False
    board = shot.board
    return true.is_at((board.rows, board.cols), shot.box), board == true.board, shot.sure


def counts(outcomes):
    total = Counter()
    for found, right, sure in outcomes:
        total.update(dict(zip(COUNTS, [1, found, right, sure, sure and not right], strict=True)))
    return [int(total[name]) for name in COUNTS]

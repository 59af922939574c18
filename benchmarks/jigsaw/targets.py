"""The accuracy that the solver is held to."""

import numpy as np

from benchmarks.harness import Table, verdict
from benchmarks.jigsaw.sheets import text_page
from benchmarks.jigsaw.trials import (
    COLOUR,
    HARD,
    SETS,
    neighbour,
    photographs,
    public_set,
    seconds,
    trials,
)

UPRIGHT = dict(zip(SETS, (95.9, 98, 97.5, 97.5, 97.5), strict=True))
TURNED = dict(zip(SETS, (95.7, 96.5, 96.5), strict=False))


def targets(setup):
    table = Table(["Case", "Target", "Neighbour", "Direct", "Perfect", "CPU s each", "Verdict"])

    def add(case, target, some):
        table.add(
            case,
            "none" if target is None else f"{target:.1f}",
            f"{neighbour(some):.2f}",
            f"{100 * np.mean([each.score.direct for each in some]):.1f}",
            f"{sum(each.score.perfect for each in some)} of {len(some)}",
            f"{seconds(some):.2f}",
            "" if target is None else verdict(neighbour(some) >= target),
        )
        return neighbour(some)

    known = {name: add(name, UPRIGHT[name], trials(public_set(setup, name))) for name in SETS}
    for name, target in TURNED.items():
        add(f"{name}, turned", target, trials(public_set(setup, name), rotate=True))
    for name in SETS[:2]:
        add(f"{name}, grid unknown", known[name] - 1, trials(public_set(setup, name), loose=True))
    mit = public_set(setup, "mit432")
    add("mit432, random start, 10 s", 88, trials(mit, start="random", time_limit=10))
    add("mit432, JPEG sheets, no hint", 75, trials(mit, jpeg=85))

    colour = photographs(setup, COLOUR)
    add("Colour photographs", 99, trials(colour))
    add("… turned", 99, trials(colour, rotate=True))
    add("… oblong, 40x24", 99, trials(colour, {"piece": (40, 24)}))
    add("… as 40 strips", 99, trials(colour, {"cols": 40}))
    add("… grid unknown", 99, trials(colour, loose=True))
    wide = photographs(setup, COLOUR, (1280, 720))
    add("… as 1280x720 JPEG sheets", 92, trials(wide, {"piece": 40}, jpeg=85))
    options = {"rotate": True, "measure": "mse", "start": "random"}
    add(
        "Gradient, 3x3, turned, MSE, random start",
        100,
        trials(_gradients(), {"piece": 100}, **options),
    )

    hard, pages = photographs(setup, HARD), [text_page(seed) for seed in setup.sample(range(4))]
    add("Grey photographs and a star field", None, trials(hard))
    add("… turned", None, trials(hard, rotate=True))
    add("Black-and-white text, 30 strips", None, trials(pages, {"cols": 30}))
    add("… in 100-pixel squares", None, trials(pages, {"piece": 100}))
    return table


def _gradients():
    """Red to blue, at slants that make no two pieces alike."""
    y, x = np.mgrid[:300, :300, :1][:2] / 299
    shares = [slant * x + (1 - slant) * y for slant in (0.15, 0.3, 0.42, 0.6, 0.8)]
    return [np.uint8((1 - share) * [255, 40, 0] + share * [0, 80, 255]) for share in shares]

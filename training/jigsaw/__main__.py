"""Fit the jigsaw's networks on generated jigsaws: python -m training.jigsaw PHOTOGRAPHS [NAME...]

Each network draws on those before it, so refit those that follow one that has changed. The shipped
weights are from the 209 training pictures of CID22 (Cloudinary, CC BY-SA 4.0), as in
github.com/imazen/codec-corpus, and the fonts that `training/pages/fonts.py` lists for fitting.
"""

import argparse
from pathlib import Path

import numpy as np

from training.jigsaw import models
from training.jigsaw.canvas import Stock
from training.jigsaw.cases import FIRST_FOR_FITTING, RARE, case
from training.pages.fonts import FOR_FITTING

_SOLVED_CASES = 2300


def crossings(cases):
    from training.jigsaw.crossings import fit  # Only this one needs PyTorch.

    fit(cases)


def grids(cases):
    models.fit_grids(map(models.grid_choice, cases(4400)))


def borders(cases):
    models.fit_borders(map(models.border_choices, cases(5000)))


def seams(cases):
    rng = np.random.default_rng(0)
    solved = ((each, models.solved_readings(each)) for each in cases(2000, rare=False))
    models.fit_seams(models.seam_examples(*pair, rng) for pair in solved)


def readings(cases):
    solved = filter(None, map(models.solved_readings, cases(_SOLVED_CASES)))
    models.fit_readings(list(map(models.reading_choice, solved)))


def sure(cases):
    solved = filter(None, map(models.solved_readings, cases(_SOLVED_CASES)))
    models.fit_sure(map(models.sure_example, solved))


def main():
    steps = {step.__name__: step for step in (crossings, grids, borders, seams, readings, sure)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photographs", type=Path, help="a folder of photographs")
    parser.add_argument("names", nargs="*", help=f"some of {', '.join(steps)}; by default, all")
    arguments = parser.parse_args()
    stock = Stock(sorted(arguments.photographs.iterdir()), FOR_FITTING)

    def cases(count, rare=True):
        for seed in [*range(FIRST_FOR_FITTING, FIRST_FOR_FITTING + count), *(RARE if rare else ())]:
            yield case(seed, stock, **RARE.get(seed, {}))

    for name in arguments.names or steps:
        steps[name](cases)


if __name__ == "__main__":
    main()

"""Fit the jigsaw's networks on generated jigsaws: python -m training.jigsaw PHOTOGRAPHS [NAME...]

Each network draws on those before it, so refit those that follow one that has changed. The shipped
weights are from the 209 training pictures of CID22 (Cloudinary, CC BY-SA 4.0), as in
github.com/imazen/codec-corpus, and the fonts that `training/pages/fonts.py` lists for fitting.
For `general`, the folder also held 41 pictures of CLIC 2025 (Unsplash License) at half their size.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

from training.jigsaw import models
from training.jigsaw.canvas import Stock
from training.jigsaw.cases import FIRST_FOR_FITTING, case
from training.jigsaw.corpus import GAMES, RARE, SPARSE, TELLING, WHOLE
from training.jigsaw.verdict import fit_readings, fit_sure, trial_of
from training.pages.fonts import FOR_FITTING

_SOME_RARE = dict(list(RARE.items())[::5]) | TELLING


def crossings(cases):
    from training.jigsaw.crossings import fit  # Only these two need PyTorch.

    fit(cases)


def general(cases):
    from training.jigsaw.general import fit

    fit(cases.stock)


def grids(cases):
    models.fit_grids(map(models.grid_choice, cases(4400)))


def borders(cases):
    models.fit_borders(map(models.border_choices, cases(4400, RARE | SPARSE)))


def seams(cases):
    swapped = [models.seam_examples(each, swapped=True) for each in cases(400, {})]
    models.fit_seams([*map(models.seam_examples, cases(1300, _SOME_RARE)), *swapped])


def verdict(cases):
    trials = list(filter(None, map(trial_of, cases(2400, _SOME_RARE | GAMES | WHOLE))))
    fit_readings(trials)
    fit_sure(trials)


@dataclass
class Cases:
    stock: Stock

    def __call__(self, count, rare=RARE):
        for seed in [*range(FIRST_FOR_FITTING, FIRST_FOR_FITTING + count), *rare]:
            yield case(seed, self.stock, **rare.get(seed, {}))


def main():
    steps = {step.__name__: step for step in (crossings, general, grids, borders, seams, verdict)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photographs", type=Path, help="a folder of photographs")
    parser.add_argument("names", nargs="*", help=f"some of {', '.join(steps)}; by default, all")
    arguments = parser.parse_args()
    cases = Cases(Stock(sorted(arguments.photographs.iterdir()), FOR_FITTING))
    for name in arguments.names or steps:
        steps[name](cases)


if __name__ == "__main__":
    main()

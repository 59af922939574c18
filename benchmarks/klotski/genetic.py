"""How short the genetic search's solutions are, alone and within the auto method."""

import functools
from itertools import product
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.harness import Table, cpu_clock
from benchmarks.klotski.cases import (
    board_of,
    evolved_length,
    mean_excess,
    open_boards,
    solved_layton_and_gnome,
    traditional,
)
from tilewright import klotski
from tilewright.klotski.frontend import warm_up
from tilewright.klotski.genetic.evolution import DEFAULT_WORK
from tilewright.klotski.presets import PRESETS

PLOT = Path(__file__).parents[2] / "docs" / "images" / "klotski-run.png"
SEEDS = 3
SECONDS_ALONE = 10


def known_boards(setup):
    table = Table(["Boards", "Runs", "Solved", "At the optimum", "Mean excess", "Worst excess"])
    for name, boards in [
        ("traditional layouts", setup.sample(traditional(setup))),
        ("Layton and GNOME boards", setup.sample(solved_layton_and_gnome(setup))),
    ]:
        runs = list(product(boards, setup.sample(range(SEEDS), 1)))
        cases = [record for record, _ in runs]
        found = [evolved_length(PRESETS["default"], *run, DEFAULT_WORK) for run in runs]
        ratios = [n / record["moves"] for n, record in zip(found, cases, strict=True) if n]
        figures = (f"{mean_excess(found, cases):.1f}%", f"{max(ratios) - 1:.1%}")
        table.add(f"{len(boards)} {name}", len(runs), len(ratios), ratios.count(1), *figures)
    return table


def open_ones(setup):
    limit, seeds = 1 if setup.quick else SECONDS_ALONE, setup.sample(range(SEEDS), 1)
    table = Table(["Board", f"`genetic` in {limit} s", "`auto`", "Its lower bound", "Its time"])
    warm_up()
    for record in setup.sample(open_boards(setup), 1):
        solve = functools.partial(klotski.solve, board_of(record), threads=1)
        with cpu_clock():
            alone = [solve(method="genetic", seed=seed, time_limit=limit) for seed in seeds]
            both = [solve(method="auto", seed=seed) for seed in seeds]
        table.add(
            record["name"],
            *[", ".join(str(r.length or "none") for r in results) for results in (alone, both)],
            min(result.lower_bound for result in both),
            f"{median(result.seconds for result in both):.1f} s",
        )
    return table


def plot(_):
    from matplotlib.figure import Figure

    result = klotski.solve("横刀立马", method="genetic")
    generation, best, mean, diversity, length = np.array(result.history, float).T
    figure = Figure(figsize=(8, 4.4), layout="constrained")
    above, below = figure.subplots(2, sharex=True)
    above.plot(generation, best, color="#c0342c", label="best fitness")
    above.plot(generation, mean, color="#386292", linewidth=1, label="mean fitness")
    above.plot(generation, diversity, color="#999999", linewidth=1, label="diversity")
    above.set(ylim=(0, 2), title="The genetic search on the classic layout")
    below.step(generation, length, where="post", color="#c0342c", label="shortest solution")
    below.axhline(81, color="#308062", linestyle=":", label="optimum")
    below.set(xlabel="generation", ylabel="moves")
    for axes in (above, below):
        axes.legend(loc="upper right", ncols=3, frameon=False)
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(PLOT, dpi=90)
    return f"![Fitness, diversity and length in one genetic run](../images/{PLOT.name})"

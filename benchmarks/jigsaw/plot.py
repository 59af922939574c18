"""A picture of one real run of the annealer."""

from pathlib import Path

import numpy as np

from tilewright import jigsaw
from tilewright.artwork import paint
from tilewright.core.control import Run
from tilewright.core.jit.rng import stream
from tilewright.jigsaw.costs.table import UNIT
from tilewright.jigsaw.options import Method
from tilewright.jigsaw.output.drawing import compose
from tilewright.jigsaw.seams.photographs.comparing import compare_pieces
from tilewright.jigsaw.search.annealing import Chain
from tilewright.jigsaw.search.assembly import scatter
from tilewright.jigsaw.search.placement import OPEN
from tilewright.jigsaw.search.schedules import anneal

_IMAGE = Path(__file__).parents[2] / "docs" / "images" / "jigsaw-run.png"


def plot(setup):
    from matplotlib.figure import Figure

    pieces = jigsaw.cut(paint("koi", 672, 504), piece=28, seed=0).pieces
    moves, energies, temperatures, tables = zip(*_steps(pieces), strict=True)
    thousands = np.array(moves) / 1000
    figure = Figure(figsize=(8, 4.4), layout="constrained")
    axes = figure.subplot_mosaic("abcd;EEEE", height_ratios=(2, 3))
    first, lowest = np.flatnonzero(moves)[0], np.argmin(energies)
    for name, step in zip("abcd", (0, first, (first + lowest) // 2, lowest), strict=True):
        axes[name].imshow(compose(pieces, tables[step] >> 2, tables[step] & 3))
        axes[name].set_title(f"{moves[step]:,} moves", fontsize=9)
        axes[name].axis("off")
    axes["E"].plot(thousands, np.subtract(energies, min(energies)), color="tab:blue")
    axes["E"].set_yscale("symlog", linthresh=10)
    axes["E"].set_xlabel("thousands of moves")
    axes["E"].set_ylabel("energy above the lowest", color="tab:blue")
    heat = axes["E"].twinx()
    heat.step(thousands[1:], temperatures[1:], color="tab:red", linewidth=1)
    heat.set_ylabel("temperature", color="tab:red")
    if not setup.quick:
        _IMAGE.parent.mkdir(exist_ok=True)
        figure.savefig(_IMAGE, dpi=80)
    return "![Annealing 432 pieces from a random start](../images/jigsaw-run.png)"


def _steps(pieces):
    """A chain's state after each slice of work. `progress` would only give 20 in a second."""
    costs = compare_pieces(pieces, "auto", 1, 1, Run(threads=1))
    unpinned = np.full((pieces.rows, pieces.cols), OPEN)
    chain = Chain(costs, scatter(costs, unpinned, stream(0)), unpinned != OPEN, stream(1))

    def state():
        return chain.moves_made, chain.energy / UNIT, chain.temperature / UNIT, chain.poses.copy()

    method = Method("random", "auto", "all", None, 1)
    return [state(), *(state() for _ in anneal(chain, method, patient=False))]

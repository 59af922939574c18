"""The measure for interlocking pieces: their outlines, and the colours along them."""

from collections.abc import Callable

import numpy as np

from tilewright.core.arrays import Float32s, Int64s
from tilewright.core.control import Run
from tilewright.jigsaw.costs.table import Costs, listed_costs, listed_partners, pars
from tilewright.jigsaw.outlines.sides import Sides, likely_pairs, misfits, mutual_best

_PARTNERS = 40
_SCALE = 1.2  # Costs, for each unit of misfit.
_ON_FRAME = (0.7, 1.4), (-0.6, 0.2)  # A side's bulge, and what it then costs on the frame.
_LEAST_SPREAD, _SPREADS_ALLOWED = 0.2, 3.5
_WORST_USUAL = -2.2  # The misfit of true seams in a poor photograph.


def compare_sides(sides: Sides, run: Run) -> tuple[Costs, Callable[[Int64s], Float32s]]:
    """Return the costs, and a function that gives the log odds that pairs of edges were neighbours.

    Sides that choose each other show how well true seams fit in these photographs.
    """
    run.report("comparing outlines")
    pairs, count = likely_pairs(sides, _PARTNERS), len(sides.points)
    found = misfits(sides, pairs)
    chosen = found[mutual_best(pairs, found)] if len(pairs) else np.zeros(1)
    usual = min(float(np.median(chosen)), _WORST_USUAL)
    spread = max(1.48 * float(np.median(abs(chosen - usual))), _LEAST_SPREAD)
    limit = usual + _SPREADS_ALLOWED * spread
    table = np.full((count, count), limit + 1 / _SCALE, np.float32)
    table[pairs[:, 0], pairs[:, 1]] = table[pairs[:, 1], pairs[:, 0]] = found
    partners = listed_partners(count, 4)
    logs = np.float32(_SCALE) * np.take_along_axis(table, partners, axis=1)
    logs.reshape(count // 4, 4, count // 4, 4)[range(count // 4), :, range(count // 4)] = np.inf
    nearest = np.argpartition(logs, few := min(_PARTNERS, count - 5), axis=1)[:, : few + 1]
    par = pars(np.take_along_axis(partners, nearest, 1), np.take_along_axis(logs, nearest, 1))
    # Where a piece is missing, the best of the others must still not be taken for a match.
    par = np.minimum(par, _SCALE * limit / 2)
    logs -= par[:, np.newaxis]
    logs -= par[partners]
    frame = np.interp(sides.bulges, *_ON_FRAME).astype(np.float32)

    def joins(edges: Int64s) -> Float32s:
        return np.clip(4 - 1.2 * (misfits(sides, edges) - usual) / spread, -8, 6)

    return listed_costs(logs, frame, 4, 1, run), joins

"""How the beam search judges a board: by learned weights up to 8x8, and by potentials beyond.

Either gives an *energy*, which is kept up to date move by move, and a cost of the blank's cell,
which is worked out afresh. A board's *rank* is their sum, and lower is better.
"""

from typing import NamedTuple

from tilewright.core.arrays import Float32s, Int16s
from tilewright.core.jit.kernels import inner
from tilewright.sliding.fast import learned, potentials
from tilewright.sliding.fast.geometry import Geometry, board_of, geometry_of
from tilewright.sliding.fast.learned import NO_WEIGHTS, Weights, judge_step
from tilewright.sliding.fast.potentials import NO_POTENTIALS, Potentials, blank_cost, energy_change
from tilewright.sliding.fast.squares import NO_WINDOWS, Windows, squares_change, windows_of
from tilewright.sliding.metrics import Metric
from tilewright.sliding.position import Position


class Evaluation(NamedTuple):
    """Either `weights` and `windows` are empty, or `potentials`."""

    geometry: Geometry
    weights: Weights
    windows: Windows
    potentials: Potentials
    start: Int16s  # The board from which the search begins.


def has_weights(position: Position) -> bool:
    return max(position.rows, position.cols) <= learned.MAX_SIDE


def evaluation_for(position: Position, metric: Metric) -> Evaluation:
    if has_weights(position):
        return by_weights(position, learned.shipped_weights(metric))
    return by_potentials(position, potentials.STRENGTHS[metric])


def by_weights(position: Position, weights: Weights) -> Evaluation:
    geometry = geometry_of(position, learned.SPAN, home_factor=learned.VECTORS + 1)
    windows = windows_of(position.rows, position.cols, learned.SPAN)
    return Evaluation(geometry, weights, windows, NO_POTENTIALS, board_of(position, geometry))


def by_potentials(position: Position, strengths: potentials.Strengths) -> Evaluation:
    geometry = geometry_of(position, potentials.STRIDE)
    field = potentials.potentials_of(strengths)
    return Evaluation(geometry, NO_WEIGHTS, NO_WINDOWS, field, board_of(position, geometry))


@inner
def judge(
    evaluation: Evaluation,
    board: Int16s,
    blank: int,
    side: int,
    cell: int,
    front: int,
    attractor: Float32s,
) -> tuple[int, int]:
    """The change in energy when the tile on `cell` slides, and the cost of the blank there."""
    geometry, weights, field = evaluation.geometry, evaluation.weights, evaluation.potentials
    if len(weights.planes):
        change, cost = judge_step(weights, geometry, board, blank, side, cell)
        change += squares_change(weights.squares, evaluation.windows, geometry, board, blank, side)
        return change, cost
    change = energy_change(field, geometry, board, blank, side, cell)
    return change, blank_cost(field.strengths, geometry, board, front, cell, attractor)

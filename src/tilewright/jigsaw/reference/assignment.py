"""Giving the doubtful pieces their cells, as a linear assignment problem.

In a sky, a small or rough reference says less than clean seams do. So pieces that firm seams tie
to anchors stay where the search put them, and only the *loose* rest are assigned. Their seams
still count: over some rounds a pose gains weight in the cells where its likely partners are likely
to lie beside it (mean-field inference), and the weights are balanced by Sinkhorn's iteration.
"""

from collections.abc import Callable

import numpy as np

from tilewright.core.arrays import Bools, Float32s, Int64s
from tilewright.core.control import Run
from tilewright.jigsaw.costs.table import Costs
from tilewright.jigsaw.poses import EMPTY, STEPS, edges_facing, pieces_of
from tilewright.jigsaw.reference.alignment import FLOOR, mean_squares
from tilewright.jigsaw.reference.matching import Match
from tilewright.jigsaw.search.placement import segments
from tilewright.jigsaw.verdict.solved import Solved

_MOST_WEIGHTS = 16_000_000  # Poses times cells.
_FIRM = 0.7  # In confidence.
_SHARPNESS = 6.0
_ROUNDS, _BALANCINGS = 5, 6
_NO_PARTNER = 0.02


def reassigned(match: Match, searched: Solved, costs: Costs, run: Run) -> Int64s:
    """The searched table with its loose pieces assigned anew, if there is time and room."""
    if run.should_stop():
        return searched.poses
    from scipy.optimize import linear_sum_assignment

    kept = np.where(_settled(match, searched), searched.poses, EMPTY)
    loose = np.setdiff1d(np.arange(len(match.poses)), pieces_of(kept, costs.faces))
    poses, cells = match.poses[loose], np.flatnonzero(kept == EMPTY)
    if not 0 < poses.size * len(cells) <= _MOST_WEIGHTS:
        return searched.poses
    distances = mean_squares(match.thumbnails[loose], match.cells[cells])
    weights = likeness = -_SHARPNESS * np.log(distances + np.float32(FLOOR))
    supports = [_support(costs, poses.ravel(), kept, direction) for direction in range(4)]
    for _ in range(_ROUNDS):
        if run.should_stop():
            break
        chances = _balanced(weights).reshape(poses.size, -1)
        support = sum(np.log(each(chances) + np.float32(_NO_PARTNER)) for each in supports)
        weights = likeness + np.reshape(support, likeness.shape)
    piece, cell = linear_sum_assignment(weights.max(axis=1), maximize=True)
    kept.flat[cells[cell]] = poses[piece, weights[piece, :, cell].argmax(axis=1)]
    return kept


def _settled(match: Match, searched: Solved) -> Bools:
    """The pins, and the segments that hold several anchors. One alone may be a chance likeness."""
    segment = segments(*(seams > _FIRM for seams in searched.confidence))
    anchors = np.bincount(segment.ravel(), weights=match.anchors.ravel() >= 0)
    settled: Bools = (anchors[segment] > 1) | (match.pinned >= 0)
    return settled


def _support(
    costs: Costs, poses: Int64s, kept: Int64s, direction: int
) -> Callable[[Float32s], Float32s]:
    """From the chance of each loose pose in each empty cell, to the chance that it would have a
    true partner beside it there, in a direction."""
    from scipy.sparse import csr_array

    edges = edges_facing(poses, direction)
    partners = edges_facing(costs.candidates[edges].astype(np.int64), direction ^ 2)
    starts = np.arange(0, partners.size + 1, partners.shape[1])
    shape = len(poses), len(costs.candidates)
    probabilities = csr_array((costs.probabilities[edges].ravel(), partners.ravel(), starts), shape)

    def beside(table: Int64s) -> Int64s:
        """What lies beside each empty cell."""
        rows, cols = (np.argwhere(kept == EMPTY) + STEPS[direction] + 1).T
        found: Int64s = np.pad(table, 1, constant_values=EMPTY)[rows, cols]
        return found

    numbered = np.where(kept == EMPTY, np.cumsum(kept == EMPTY).reshape(kept.shape) - 1, EMPTY)
    kept_poses, empty_cells = beside(kept), beside(numbered)
    of_kept = probabilities[:, np.maximum(kept_poses, 0)].toarray() * (kept_poses >= 0)
    of_loose = probabilities[:, poses]
    return lambda chances: np.where(empty_cells >= 0, of_loose @ chances[:, empty_cells], of_kept)


def _balanced(logarithms: Float32s) -> Float32s:
    """Return chances such that each piece has one place, and each cell at most one piece."""
    weights: Float32s = np.exp(np.maximum(logarithms - logarithms.max((1, 2), keepdims=True), -40))
    of_pieces, of_cells = weights.sum(axis=1), np.ones(weights.shape[2], np.float32)
    for _ in range(_BALANCINGS):
        of_cells = np.minimum(1, 1 / ((1 / (of_pieces @ of_cells)) @ of_pieces))
    weights *= of_cells
    weights /= weights.sum(axis=(1, 2), keepdims=True)
    return weights

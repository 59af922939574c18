"""Whether pieces that lie together belong together.

A seam's cost is relative to its edges' rivals. At a picture's border, or beside a missing piece,
all the rivals are wrong and one of them still wins. So the *miss* counts too: the logarithm of the
plain dissimilarity. In clean pictures a true seam's is about -0.7, or up to 0 where a JPEG's
blocks meet, and the best of wrong ones is about 0.5.
"""

import numpy as np

from tilewright.core.arrays import Bools, Float64s, Int64s
from tilewright.jigsaw.costs.table import UNIT, Costs
from tilewright.jigsaw.poses import DOWN, RIGHT, meeting_edges, pieces_of
from tilewright.jigsaw.search.placement import OPEN, piece_count, seam_costs, seam_probabilities

_LIKELY = 0.3
_USUAL_MISS = -0.7
_LEEWAY_OF_LINE, _LEEWAY_OF_LOOP, _LEEWAY_OF_PIECE = 0.4, 0.6, 0.8
_MISFIT, _SUSPECT = 0.55, 0.0  # The mean cost of a piece's seams.


def loops_in(costs: Costs, poses: Int64s) -> Bools:
    """For each corner between four cells, whether the seams that meet there are all sound."""
    misses = _misses(costs, poses)
    most = _usual(*misses) + _LEEWAY_OF_LOOP
    across, down = (
        (probabilities > _LIKELY) & (miss < most)
        for probabilities, miss in zip(seam_probabilities(costs, poses), misses, strict=True)
    )
    return across[:-1] & across[1:] & down[:, :-1] & down[:, 1:]


def without_misfits(costs: Costs, poses: Int64s) -> Int64s:
    """The table, less the pieces that do not fit among their neighbours."""
    misses = _misses(costs, poses)
    cost, miss = _round_cells(*_costs(costs, poses)), _round_cells(*misses)
    is_far = miss > _usual(*misses) + _LEEWAY_OF_PIECE
    return np.where(cost > np.where(is_far, _SUSPECT, _MISFIT), OPEN, poses)


def line_doubt(costs: Costs, lines: Int64s) -> float:
    """About the first row of a table, as the next one after the others.

    Only the seams that join it count, since a line of another picture fits together well too.
    """
    doubts = np.nan_to_num(
        _costs(costs, lines)[1] - seam_probabilities(costs, lines)[1], nan=_MISFIT
    )
    misses = _misses(costs, lines)[1]
    jump = _usual(misses[0]) - max(_usual(misses[1:]), _USUAL_MISS + _LEEWAY_OF_LINE)
    return float(doubts[0, lines[1] >= 0].mean() + max(0, jump))


def _costs(costs: Costs, poses: Int64s) -> list[Float64s]:
    """Of the seams across and down, as fractions. NaN is where two pieces do not meet."""
    real = (poses >= 0) & (pieces_of(poses, costs.faces) < piece_count(costs))
    joined = real[:, :-1] & real[:, 1:], real[:-1] & real[1:]
    return [
        np.where(is_seam, seams / UNIT, np.nan)
        for is_seam, seams in zip(joined, seam_costs(costs, poses), strict=True)
    ]


def _misses(costs: Costs, poses: Int64s) -> list[Float64s]:
    return [
        seams + costs.par.take(meeting_edges(poses, way), mode="clip").sum(axis=0)
        for way, seams in zip((RIGHT, DOWN), _costs(costs, poses), strict=True)
    ]


def _usual(*misses: Float64s) -> float:
    """Their median, which damage raises. Smooth pictures' is no standard for the others."""
    known = np.concatenate([some[~np.isnan(some)] for some in misses])
    return max(float(np.median(known)), _USUAL_MISS) if known.size else _USUAL_MISS


def _round_cells(across: Float64s, down: Float64s) -> Float64s:
    """The mean over each cell's seams, or 0 if it has none."""
    across = np.pad(across, ((0, 0), (1, 1)), constant_values=np.nan)
    down = np.pad(down, ((1, 1), (0, 0)), constant_values=np.nan)
    seams = np.array([across[:, :-1], across[:, 1:], down[:-1], down[1:]])
    means: Float64s = np.nansum(seams, axis=0) / np.maximum(np.sum(~np.isnan(seams), axis=0), 1)
    return means

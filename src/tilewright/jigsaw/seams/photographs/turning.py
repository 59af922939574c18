"""Whether pieces that were solved upright have in fact been turned.

One good seam to a turned piece proves little, since three in four of an edge's rivals are turned.
Four first choices that lead round a corner and back to their start are hardly ever chance.
"""

import numpy as np

from tilewright.core.arrays import Bools, Int64s
from tilewright.core.control import Run
from tilewright.jigsaw.costs.table import Costs
from tilewright.jigsaw.inputs.pieces import Pieces, thinned
from tilewright.jigsaw.poses import edges_round
from tilewright.jigsaw.seams.photographs.bleed import find_bleed
from tilewright.jigsaw.seams.photographs.edges import read_edges
from tilewright.jigsaw.seams.photographs.shortlists import PartnerSearch, sample_edges

_CLEAR_LEAD = 1.15
_STRIP = 4  # Pieces so many times as long as they are wide may lie in one row, with no corners.


def turning_would_help(costs: Costs, pieces: Pieces, run: Run) -> bool:
    """Whether the seams that are surely right often need a piece to be turned."""
    if run.should_stop():
        return False
    edges, faces = costs.edges if not len(costs.listed) else None, costs.faces
    if edges is None:  # Another measure has read them.
        thin = thinned(pieces)
        edges, faces = read_edges(thin.pixels, "auto", find_bleed(thin, 1, run), run), 1
    if edges is None:
        return False
    search = PartnerSearch(edges, len(pieces.quarter_turns), faces, run)
    asking, length = sample_edges(edges), edges.length
    are_strips = max(pieces.size) >= _STRIP * min(pieces.size)
    asking = asking[length[asking] == length.max()] if are_strips else asking
    lists = search.shortlists(asking, 16)
    first, second = np.sort(lists.dissimilarities)[:, :2].T
    if are_strips:
        is_clear = (second > _CLEAR_LEAD * first) & (search.first_choices(lists.best()) == asking)
        turned = _needs_turning(asking, lists.best())[is_clear]
    else:  # Blank edges tie, and choose each other any way round.
        turned = _closed_loops(search, asking[second > first])
    return bool(turned.sum() >= max(4, 0.3 * len(turned))) and not run.interrupted


def _closed_loops(search: PartnerSearch, starts: Int64s) -> Bools:
    """For each loop of first choices that closes, whether a piece in it is turned."""
    edges, turned = starts, np.zeros(len(starts), bool)
    for step in range(4):
        partners = search.first_choices(edges)
        turned |= _needs_turning(edges, partners)
        edges = edges_round(partners, 1)
        if step == 1:
            four_pieces = edges != starts
    closed: Bools = turned[four_pieces & (edges == starts)]
    return closed


def _needs_turning(edges: Int64s, partners: Int64s) -> Bools:
    sideways: Bools = (partners - edges) % 4 != 2
    return sideways

"""How many pixels are worn from the pieces' edges.

Two rows of a picture differ more, the further apart they are: that curve is its variogram. The
insides of the pieces give the curve, and the seams between sure partners give a point on it.
"""

import numpy as np

from tilewright.core.arrays import Int64s
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.costs.links import Shortlists
from tilewright.jigsaw.seams.photographs.rims import Floats, luma_chroma, rims_of

# Wear of 1 and 2 pixels puts rows 3 and 5 apart, but the surest seams are the smoothest ones.
_LIMITS, _STAINED_LIMITS = (1.5, 2.4), (2.0, 2.8)
_DEEPEST = 24
_FLAT = 0.5  # Rows that differ less are alike at any distance.
_MOST_SEAMS, _FEWEST_SEAMS = 120, 6


def find_wear(pixels: Pixels, lists: Shortlists, stained: bool) -> int:
    """0, 1, or 2 for two pixels and more."""
    distance = distance_across_seams(pixels, lists)
    return sum(distance > limit for limit in (_STAINED_LIMITS if stained else _LIMITS))


def distance_across_seams(pixels: Pixels, lists: Shortlists) -> float:
    """How far apart the outer rows of neighbours were in the picture: 1 where nothing is lost."""
    depth = min(_DEEPEST, *pixels.shape[1:3])
    edges, partners = _surest_seams(pixels, lists)
    if len(edges) < _FEWEST_SEAMS or depth < 4:
        return 1.0
    ours, theirs = _lumas(pixels, edges, depth), _lumas(pixels, partners, depth)[:, ::-1]
    across = _difference(ours[:1], theirs[:1])
    within = (_difference(ours[1:], ours[:1]) + _difference(theirs[1:], theirs[:1])) / 2
    telling = within[:3].mean(axis=0) > _FLAT
    if telling.sum() < _FEWEST_SEAMS:
        return 1.0
    variogram = np.maximum.accumulate(np.median(np.log(within / across)[:, telling], axis=1))
    return float(np.interp(0, variogram, np.arange(1, depth)))


def _surest_seams(pixels: Pixels, lists: Shortlists) -> tuple[Int64s, Int64s]:
    """Long edges that are each other's first choice, with the clearest leads over the second."""
    edges, best = np.arange(len(lists.partners)), lists.best()
    height, width = pixels.shape[1:3]
    long = np.where(edges % 2, height, width) == max(height, width)
    edges = edges[long & (best[best] == edges) & (edges < best)]
    nearest = np.sort(lists.dissimilarities[np.stack([edges, best[edges]])])[..., :2] + 0.1
    leads = (nearest[..., -1] / nearest[..., 0]).prod(axis=0)
    edges = edges[np.argsort(-leads, kind="stable")[: min(_MOST_SEAMS, len(edges) * 2 // 3)]]
    return edges, best[edges]


def _lumas(pixels: Pixels, edges: Int64s, depth: int) -> Floats:
    """The luma of some edges' rims, as (row, pixel, edge)."""
    lumas = np.zeros((depth, max(pixels.shape[1:3]), len(edges)), np.float32)
    for side in np.unique(edges % 4):
        here = edges % 4 == side
        lumas[..., here] = luma_chroma(rims_of(pixels[edges[here] // 4], side, depth))[:, 0]
    return lumas


def _difference(rows: Floats, other: Floats) -> Floats:
    mean: Floats = np.abs(rows - other).mean(axis=1) + 0.1
    return mean

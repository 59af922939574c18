"""The evidence of pictures on the page, where tones run on across a cut and there are no strokes.

How much a tone changes over the width of a cut is learnt inside the pieces, and how much it
differs by chance from all the edges. Both are taken as Cauchy distributions.
"""

import numpy as np

from tilewright.core.arrays import Float32s, Int64s
from tilewright.jigsaw.seams.pages.strokes import from_edge

_FRAY = 3
_DEPTH, _PALEST = 10, 0.03  # A picture is at least so dark for so many pixels from the edge.
_LEAST_SPREAD = 0.004
_WEIGHT = 0.1  # Of one pixel, which says much the same as those beside it.


def tone_evidence(ink: Float32s, side: int, worn: bool, slips: Int64s | None = None) -> Float32s:
    """Log-likelihood ratios for each piece's edge on this side against each facing edge."""
    inset = min(_FRAY * worn, from_edge(ink, side).shape[2] // 4)
    ours, theirs = (from_edge(ink, s)[..., inset : inset + _DEPTH] for s in (side, side ^ 2))
    our_solid, their_solid = (edge.min(axis=2) > _PALEST for edge in (ours, theirs))
    evidence = np.zeros((len(ink), len(ink)), np.float32)
    if not (our_solid.any() and their_solid.any()):
        return evidence
    inside = ours[our_solid]
    near = np.median(np.abs(inside[:, 0] - inside[:, 2 * inset + 1])) + _LEAST_SPREAD
    far = max(near, np.median(np.abs(inside[:, 0] - np.roll(inside[:, 0], len(inside) // 3))))
    others = np.flatnonzero(their_solid.any(axis=1))[:, np.newaxis]
    for piece in np.flatnonzero(our_solid.any(axis=1)):
        places = np.flatnonzero(our_solid[piece])
        facing = places + (0 if slips is None else slips[piece, others])
        facing = facing.clip(0, ours.shape[1] - 1)
        apart = (theirs[others, facing, 0] - ours[piece, places, 0]) ** 2
        ratios = np.log(near / far * (far**2 + apart) / (near**2 + apart))
        evidence[piece, others[:, 0]] = _WEIGHT * (ratios * their_solid[others, facing]).sum(axis=1)
    return evidence

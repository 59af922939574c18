"""How likely each seam of a layout is to be right, whatever measure laid it.

A seam is judged by its cost, by the chance that its edges were given of matching, by its pixels,
by the same of the loops of four seams that it is part of, and by how the whole picture joins.
"""

import numpy as np

from tilewright.core.arrays import Float32s
from tilewright.jigsaw.verdict.seams import Ring
from tilewright.vision.networks import Network

NETWORK = Network("tilewright.jigsaw.verdict", "seams")
KINDS = "print", "tiles", "general"  # Of measure. Any other counts as the one for photographs.


def seam_features(down: Ring, across: Ring, kind: str) -> tuple[Float32s, Float32s]:
    """Return (line, piece, feature) for the inner lines of each ring. `kind` is the measure's."""
    own = [
        np.stack([ring.cost, ring.chance, np.arcsinh(ring.join), ring.detail], axis=2)[:-1]
        for ring in (down, across)
    ]
    every = np.vstack(
        [each[ring.is_seam[:-1]] for each, ring in zip(own, (down, across), strict=True)]
    )
    shared = [*(every.mean(axis=0) if len(every) else np.zeros(4)), np.log1p(len(every)) / 2]
    shared += [min(down.join.shape) == 1, *(kind == each for each in KINDS)]

    def with_context(seams: Float32s, crossing: Float32s) -> Float32s:
        common = np.broadcast_to(np.array(shared, np.float32), (*seams.shape[:2], len(shared)))
        return np.dstack([seams, *_loop_means(seams, crossing.swapaxes(0, 1)), common])

    return with_context(*own), with_context(*own[::-1])


def _loop_means(seams: Float32s, crossing: Float32s) -> tuple[Float32s, Float32s]:
    """Return the mean and the spread of the loops at the two ends of each seam."""
    if not crossing.shape[1]:  # A single column has no loops, so each seam stands for its own.
        return seams, np.zeros_like(seams)
    loops = (seams[:, :-1] + seams[:, 1:] + crossing[:-1] + crossing[1:]) * np.float32(0.25)
    loops = np.concatenate([loops[:, :1], loops, loops[:, -1:]], axis=1)
    return (loops[:, :-1] + loops[:, 1:]) * np.float32(0.5), np.abs(loops[:, :-1] - loops[:, 1:])

"""Which of some small pictures look the same."""

import numpy as np

from tilewright.core.arrays import Bools, Float32s


def alike_pairs(sketches: Float32s, visible: float) -> Bools:
    """Return, for each pair of a stack, whether no pixel differs by so many `visible` levels."""
    levels = sketches.reshape(len(sketches), -1)
    return np.asarray(abs(levels[:, np.newaxis] - levels).max(axis=2) < visible)


def alike_groups(pairs: Bools) -> list[list[int]]:
    """Return the groups of two or more that look like one and the same picture."""
    firsts = pairs.argmax(axis=1)
    shared = np.flatnonzero(np.bincount(firsts) > 1)
    return [np.flatnonzero(firsts == first).tolist() for first in shared]

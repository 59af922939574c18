"""From log odds that edges meet, to the chances that they do when each must choose one partner."""

from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, Float64s

LOG_ODDS_IN_UNIT = 9.0  # Of cost.

_ROUNDS = 60


class Joins(NamedTuple):
    """`across[a, b]` is for b to the right of a, and `down[a, b]` for b below a."""

    across: Float32s
    down: Float32s

    def without(self, tile: int) -> "Joins":
        """The same, with a tile that says nothing of its neighbours."""
        known = np.arange(len(self.across)) != tile
        return Joins(self.across * np.outer(known, known), self.down * np.outer(known, known))


def balanced(odds: Float32s | Float64s, rim: int | None = None) -> Float64s:
    """Return the chance of each piece before each other one, by Sinkhorn's balancing.

    A last row and column are for the frame, which meets `rim` pieces on each side, or any number.
    """
    weights = np.exp(np.pad(odds.astype(np.float64), (0, 1)).clip(-60, 500))
    np.fill_diagonal(weights, 0)
    ours = theirs = 1 / np.sqrt(weights.sum(axis=0))
    for _ in range(_ROUNDS):
        ours = _scales(weights @ theirs, rim)
        theirs = _scales(ours @ weights, rim)
    chances: Float64s = weights * np.outer(ours, theirs)
    return chances


def _scales(sums: Float64s, rim: int | None) -> Float64s:
    scales = 1 / sums
    scales[-1] = 1 if rim is None else rim * scales[-1]
    return scales

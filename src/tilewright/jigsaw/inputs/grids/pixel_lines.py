"""Telling whether a picture's single rows or columns of pixels were shuffled."""

import numpy as np

from tilewright.core.arrays import Float32s
from tilewright.jigsaw.grid import Grid
from tilewright.jigsaw.inputs.grids.views import View
from tilewright.vision.levels import squared_distances

_UNRELATED, _ALIKE = 0.85, 0.6


def of_pixel_lines(across: View, down: View) -> Grid | None:
    """Return single rows or columns of pixels, if those were shuffled."""
    width, height = len(across.pixels), len(down.pixels)
    if _are_shuffled(down.sample):
        return Grid((width, 1), (0,), tuple(range(height)))
    if _are_shuffled(across.sample):
        return Grid((1, height), tuple(range(width)), (0,))
    return None


def _are_shuffled(grey: Float32s) -> bool:
    """Return whether lines are no more like their neighbours than like any, but have their like."""
    few = grey[:: len(grey) // 32 + 1]
    others = few.take(np.random.default_rng(0).permutation(few.shape[1]), axis=1)
    if abs(np.diff(few)).mean() <= _UNRELATED * abs(few - others).mean():
        return False
    asked = np.arange(1, grey.shape[1] - 1, grey.shape[1] // 64 + 1)
    lines, each = (grey - grey.mean()).T, np.arange(len(asked))
    apart = squared_distances(lines[asked], lines)
    apart[each, asked] = np.inf
    neighbour = np.minimum(apart[each, asked - 1], apart[each, asked + 1])
    nearest = apart.min(axis=1)
    telling = nearest > len(grey) / 16  # Blank lines, or those of a pattern, have exact copies.
    if telling.sum() <= 4 or np.median(nearest[telling] / neighbour[telling]) >= _ALIKE:
        return False
    # In faint print, a line's nearest is merely the emptiest.
    from_blank = (lines[asked] ** 2).sum(axis=1).clip(1)
    return bool(np.median(nearest[telling] / from_blank[telling]) < _UNRELATED)

"""Where a board's rim differs from the rest of its side, as at a gap, an arrow or a sign."""

import numpy as np

from tilewright.core.arrays import Float32s, Float64s
from tilewright.vision.corners import Grid
from tilewright.vision.views import Pyramid

_CELL = 32
_MIDDLE = slice(9, -9)  # Of a cell, along the rim.
_DEPTHS = [(-1, 7), (3, 12), (6, 20)]  # In pixels beyond the cells.
_SLACK = 2  # By how many pixels a line may wander from one cell to the next.
_NOISE = 5  # In levels.


def rim_marks(picture: Pyramid, grid: Grid, axis: int, is_far: bool, width: int) -> Float64s:
    """Return how many times more each stretch of one side stands out than the rest does.

    The side ends the rows if `axis` is 1, and otherwise the columns. A stretch is `width` cells
    long, and is indexed by its first. Those beyond the picture have 0, as have those at a corner
    unless they are half of the side.
    """
    wider = grid.part(-1, -1, grid.rows + 2, grid.cols + 2)
    view = picture.view(wider.corners, (_CELL * wider.cols, _CELL * wider.rows))
    view = view.swapaxes(0, 1 - axis)[_CELL:-_CELL, :: 1 if is_far else -1]
    profiles = view.reshape(-1, _CELL, *view.shape[1:])[:, _MIDDLE].mean(axis=1, dtype=np.float32)
    marks = np.zeros(len(profiles))
    for first, last in _DEPTHS:
        apart = _distances(profiles, first - _CELL, last - _CELL)
        for start in range(len(profiles) - width + 1):
            stretch = slice(start, start + width)
            beside = [cell for cell in (start - 1, start + width) if 0 <= cell < len(profiles)]
            others = np.delete(np.delete(apart, stretch, 0), stretch, 1)
            usual = max(np.median(others.diagonal(1)), apart[beside[0], beside[-1]])
            marks[start] = max(marks[start], apart[stretch, beside].min() / (usual + _NOISE))
    # Half of a side stands out only as much as the other half does.
    marks[0] = marks[-width] = min(marks[0], marks[-width]) if len(marks) == 2 * width else 0
    return marks


def _distances(profiles: Float32s, first: int, last: int) -> Float32s:
    """Return, for each two profiles, the most levels by which one has what the other lacks."""
    depths = np.arange(first, last)
    near = profiles[:, depths[:, None] + np.arange(-_SLACK, _SLACK + 1), :3]
    own = profiles[:, None, depths]
    beyond = np.maximum(own[..., :3] - near.max(axis=2), near.min(axis=2) - own[..., :3])
    is_shown = (profiles[:, depths, 3] > 254).all(axis=0)
    apart = (beyond.max(axis=3) * is_shown).max(axis=2).clip(0)
    return np.asarray(np.maximum(apart, apart.T), np.float32)

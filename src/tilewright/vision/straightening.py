"""Turn a board's corners until the lines between its cells are truly upright and level."""

import cv2
import numpy as np

from tilewright.core.arrays import Float32s, Float64s
from tilewright.vision.corners import Grid
from tilewright.vision.views import UNIT_SQUARE, Pyramid, homography, mapped

_SIDE, _MARGIN, _BANDS = 480, 24, 20
_LEANS = np.arange(-20, 20.5, 0.5)  # In pixels, from one end of a line to the other.
_SETTLED = 0.5  # In pixels.
_STRONG = 24  # In levels. A stronger edge counts for no more.


def straightened(picture: Pyramid, grid: Grid) -> Grid:
    """Return the grid with its sides parallel to the straight edges in the picture."""
    inner, whole = _MARGIN + _SIDE * UNIT_SQUARE, _SIDE + 2 * _MARGIN
    for _ in range(2):
        to_picture = homography(inner, grid.corners)
        view = picture.view(mapped(to_picture, whole * UNIT_SQUARE), (whole, whole))
        levels = view.astype(np.float32)
        left, right = _leans(levels, grid.cols) / 2
        top, bottom = _leans(levels.swapaxes(0, 1), grid.rows) / 2
        moves = [(-left, -top), (-right, top), (right, bottom), (left, -bottom)]
        grid = grid._replace(corners=mapped(to_picture, inner + moves))
        if np.abs(moves).max() < _SETTLED:
            break
    return grid


def tilt(corners: Float64s) -> float:
    """Return the most degrees by which a side is neither level nor upright."""
    sides = np.abs(corners[[1, 2, 3, 0]] - corners)
    return float(np.degrees(np.arctan2(sides.min(axis=1), sides.max(axis=1))).max())


def _leans(levels: Float32s, count: int) -> Float64s:
    """Return how far the first and the last upright line lean. Between them it changes evenly."""
    levels = levels[_MARGIN:-_MARGIN]
    steps = np.abs(levels[:, 2:] - levels[:, :-2])
    is_shown = np.minimum(levels[:, 2:, 3], levels[:, :-2, 3]) == 255
    edges = np.minimum(np.maximum(np.maximum(steps[..., 0], steps[..., 1]), steps[..., 2]), _STRONG)
    bands = (edges * is_shown).reshape(_BANDS, -1, edges.shape[1]).mean(axis=1)
    bands -= cv2.blur(bands, (9, 1))
    xs = np.arange(bands.shape[1])
    heights = (np.arange(_BANDS) + 0.5) / _BANDS - 0.5
    sums = sum(
        np.interp(xs + _LEANS[:, None] * height, xs, band)
        for band, height in zip(bands, heights, strict=True)
    )
    shares = np.linspace(0, 1, count + 1)
    is_near = np.abs(xs[:, None] - _MARGIN - _SIDE * shares) < 0.25 * _SIDE / count
    sharpness = np.square(sums) @ is_near  # As (lean, line).
    first, last = np.indices((len(_LEANS),) * 2).reshape(2, -1, 1)
    totals = sharpness[np.rint(first + (last - first) * shares).astype(int), range(count + 1)]
    best = totals.sum(axis=1).argmax()
    return _LEANS[[first[best, 0], last[best, 0]]]

"""What number each cell of a grid shows, as a network reads it through a small window."""

from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np

from tilewright.core.arrays import Float32s, UInt8s
from tilewright.vision.corners import Grid
from tilewright.vision.onnx import OnnxNetwork, log_shares
from tilewright.vision.views import UNIT_SQUARE, Pyramid, side_lengths

NETWORK = OnnxNetwork("tilewright.screenshots", "digits")
WINDOW = 40
BLANK, OTHER = 10, 11  # Beside the ten digits, for the units.
NOTHING, NO_NUMBER = 100, 101  # The same, beside the numbers.

_LEGIBLE = -0.7  # A log chance.

# Where a game may write its numbers, and the windows to try there, both in shares of a cell.
_PLACES = {
    (0.5, 0.5): (1.15, 0.9, 0.65, 0.45, 0.3),
    **dict.fromkeys(product((0.2, 0.8), repeat=2), (0.6, 0.45)),
    **dict.fromkeys(product((0.12, 0.88), repeat=2), (0.36, 0.26)),
}


def cell_readings(picture: Pyramid, grid: Grid) -> Iterator[Float32s]:
    """For each way of looking, the log chances of what the cells show, as (row, col, number).

    All of a game's numbers have one size and place, so one way suits every cell.
    """
    sample = grid.part(grid.rows // 2 - 1, grid.cols // 2 - 1, 2, 2)
    for place, sizes in _PLACES.items():
        tries = (_read(picture, sample, place, size)[..., :NOTHING].max(axis=2) for size in sizes)
        if not any(np.count_nonzero(each > _LEGIBLE) >= 2 for each in tries):
            continue
        for wider, closer in pairwise(_read(picture, grid, place, size) for size in sizes):
            yield np.logaddexp(wider, closer) - np.log(np.float32(2))


def levelled(windows: UInt8s) -> Float32s:
    """Return each window's colours with no mean, and a deviation of about 1."""
    levels = windows.reshape(len(windows), -1, 3).astype(np.float32)
    means = np.full(WINDOW**2, WINDOW**-2, np.float32) @ levels
    levels = levels.reshape(len(windows), -1) - np.tile(means, WINDOW**2)
    deviations = np.sqrt(np.einsum("ij,ij->i", levels, levels) / levels.shape[1])
    return np.asarray(levels / (deviations[:, None] + 3)).reshape(windows.shape)


def _read(picture: Pyramid, grid: Grid, place: tuple[float, ...], size: float) -> Float32s:
    cell = side_lengths(grid.corners) / (grid.cols, grid.rows)
    reach = size * np.minimum(cell.min() / cell * (1.2, 1), 1) * (UNIT_SQUARE - 0.5)
    centres = np.indices((grid.rows, grid.cols))[::-1].reshape(2, -1).T + place
    corners = grid.at(centres[:, None] + reach)
    windows = np.stack([picture.view(each, (WINDOW, WINDOW), extend=True) for each in corners])
    odds = NETWORK(levelled(windows[..., :3])).reshape(len(windows), -1)
    tens, units = log_shares(odds[:, :10]), log_shares(odds[:, 10:])
    numbers = (tens[:, :, None] + units[:, None, :BLANK]).reshape(len(windows), -1)
    return np.hstack([numbers, units[:, BLANK:]]).reshape(grid.rows, grid.cols, -1)

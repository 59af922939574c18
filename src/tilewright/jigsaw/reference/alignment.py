"""Laying a grid on the reference, so that its cells can be compared with the pieces.

A *thumbnail* is a cell or a posed piece, reduced to a few pixels each way and flattened. The
reference may show a little more than the pieces do, since cutting drops what is left over, and
its colours may differ. Both are fitted by making pieces and their nearest cells alike.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image

from tilewright.core.arrays import Float32s
from tilewright.core.control import Run
from tilewright.core.pictures import Pixels, to_rgb
from tilewright.jigsaw.poses import pixels_moved
from tilewright.vision.levels import LUMA, averaging, reduced, resampled, squared_distances

_FINEST, _ROUGH = 6, 3  # Thumbnails' sides, for matching and for fitting the grid.
_SAMPLE = 128
FLOOR = 0.5  # Of a mean squared difference: rounding alone causes about as much.
_FRAMES_REFINED = 3
_LEAST_STEP = 1 / 64
_PIXELS_AT_ONCE = 4_000_000


class Fit(NamedTuple):
    """`margins` are left, top, right and bottom, in cells."""

    misfit: float
    frame: tuple[int, int]
    margins: tuple[float, ...]


class Alignment:
    def __init__(self, reference: Pixels, pieces: Pixels, motions: Sequence[int]) -> None:
        image = Image.fromarray(to_rgb(reference))
        self._pieces, self._motions = pieces, motions
        self._pixels_in_cell = math.sqrt(image.width * image.height / len(pieces))
        self._aspect = image.width * pieces.shape[1] / (image.height * pieces.shape[2])
        reduction = max(1, int(self._pixels_in_cell / (2 * _FINEST)))
        size = -(-image.width // reduction), -(-image.height // reduction)
        self._reference = np.asarray(image.resize(size, Image.Resampling.BOX), np.float32)
        self._grey = self._reference @ LUMA[:, np.newaxis]

    def likely_frames(self) -> list[tuple[int, int]]:
        """Those of about the reference's shape that the pieces fill, or half fill."""
        count = len(self._pieces)
        frames = {(rows, -(-count // rows)) for rows in range(1, count + 1) if count % rows == 0}
        for rows in range(1, math.ceil(math.sqrt(2 * count / self._aspect)) + 2):
            widths = range(int(rows * self._aspect) - 1, int((rows + 1) * self._aspect) + 2)
            frames |= {(rows, cols) for cols in widths if count <= rows * cols <= 2 * count}
        return sorted(frames, key=math.prod)

    def best_fit(self, frames: Sequence[tuple[int, int]], run: Run) -> Fit:
        leftovers = [(0, 0, right, bottom) for right, bottom in product((0, 0.35, 0.7), repeat=2)]
        rough = sorted(min(self._fit(frame, each) for each in leftovers) for frame in frames)
        return min(self._refined(fit, run) for fit in rough[:_FRAMES_REFINED])

    def thumbnails(self, fit: Fit) -> tuple[Float32s, Float32s]:
        """Of (piece, motion) and of each cell, in the same colours."""
        side = int(np.clip(min(self._pixels_in_cell, *self._pieces.shape[1:3]), 2, _FINEST))
        poses = self._posed(self._pieces, side)
        cells = _cells(self._reference, fit.frame, fit.margins, side)
        sample = poses[:: 1 + len(poses) // (8 * _SAMPLE)]
        distances = mean_squares(_outline(sample), _outline(cells)).reshape(len(sample), -1)
        motion, cell = np.divmod(distances.argmin(axis=1), len(cells))
        ours, theirs = sample[np.arange(len(sample)), motion], cells[cell]
        return _flat(_recoloured(poses, ours, theirs)), _flat(cells)

    @cached_property
    def _sample(self) -> Float32s:
        """Of the more detailed pieces, since plain ones suit any grid."""
        outlines = _outline(self._posed(self._pieces, _ROUGH))
        detail = outlines[:, 0].std(axis=1)
        detailed: Float32s = outlines[detail >= np.median(detail)]
        return detailed[:: 1 + len(detailed) // _SAMPLE]

    def _fit(self, frame: tuple[int, int], margins: Sequence[float]) -> Fit:
        """The misfit is the mean logarithm of a piece's distance from its nearest cell."""
        cells = _outline(_cells(self._grey, frame, margins, _ROUGH))
        distances = mean_squares(self._sample, cells).min(axis=1) + FLOOR
        return Fit(float(np.log(distances.min(axis=1)).mean()), frame, tuple(margins))

    def _refined(self, fit: Fit, run: Run) -> Fit:
        """A pattern search over the margins."""
        step = 0.25
        while step >= _LEAST_STEP and not run.should_stop():
            moves = np.concatenate([np.eye(4), -np.eye(4)]) * step
            near = [
                margins for margins in fit.margins + moves if 0 <= min(margins) <= max(margins) <= 2
            ]
            better = min(self._fit(fit.frame, margins) for margins in near)
            fit, step = (better, step) if better.misfit < fit.misfit else (fit, step / 2)
        return fit

    def _posed(self, pieces: Pixels, side: int) -> Float32s:
        batches = np.array_split(pieces, min(len(pieces), 1 + pieces.size // _PIXELS_AT_ONCE))
        small = np.concatenate([reduced(to_rgb(some), side) for some in batches])
        return np.stack([pixels_moved(small, motion) for motion in self._motions], axis=1)


def mean_squares(poses: Float32s, cells: Float32s) -> Float32s:
    """Return the mean squared difference of each thumbnail of a pose from each of a cell."""
    scale = np.float32(cells.shape[-1] ** -0.5)
    return squared_distances(poses * scale, cells * scale)


def _cells(
    reference: Float32s, frame: tuple[int, int], margins: Sequence[float], side: int
) -> Float32s:
    (rows, cols), (left, top, right, bottom) = frame, margins
    height, width = reference.shape[:2]
    down = averaging(height, np.linspace(top, top + rows, rows * side + 1) / (top + rows + bottom))
    across = averaging(
        width, np.linspace(left, left + cols, cols * side + 1) / (left + cols + right)
    )
    small = resampled(reference, down, across)
    return (
        small.reshape(rows, side, cols, side, -1)
        .swapaxes(1, 2)
        .reshape(rows * cols, side, side, -1)
    )


def _flat(thumbnails: Float32s) -> Float32s:
    return (thumbnails - 128).reshape(*thumbnails.shape[:-3], -1)


def _outline(thumbnails: Float32s) -> Float32s:
    """Thumbnails in grey, at a standard brightness and contrast."""
    grey = thumbnails @ LUMA if thumbnails.shape[-1] == len(LUMA) else thumbnails[..., 0]
    standard: Float32s = (grey - grey.mean()) * (50 / (grey.std() + 1))
    return standard.reshape(*grey.shape[:-2], -1)


def _recoloured(poses: Float32s, ours: Float32s, theirs: Float32s) -> Float32s:
    """The poses under the affine map of colours that best takes ours to theirs."""
    known = np.pad(ours.reshape(-1, 3), ((0, 0), (0, 1)), constant_values=1)
    wanted, kept = theirs.reshape(-1, 3), np.ones(len(known), bool)
    for _ in range(4):  # Some pairs are wrong, so the worse half is left out of the next fit.
        mapping = np.linalg.lstsq(known[kept], wanted[kept])[0].astype(np.float32)
        misses = np.abs(known @ mapping - wanted).reshape(len(ours), -1).mean(axis=1)
        kept = np.repeat(misses <= np.median(misses), len(known) // len(ours))
    recoloured: Float32s = poses @ mapping[:3] + mapping[3]
    return recoloured

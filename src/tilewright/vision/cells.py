"""From a rough lattice to the exact part of each cell that shows the picture.

Gutters, borders, bevels and shadows lie at the same depth in every cell, and the picture's own
lines do not. So a side is trimmed to the deepest boundary at which most cells have a step.
"""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple, Self

import numpy as np

from tilewright.core.arrays import Float32s, Int64s, UInt8s
from tilewright.vision.boxes import Box
from tilewright.vision.lattices import Lattice, Spacing
from tilewright.vision.lines import steps, widened

_ROWS_SAMPLED = 240
_DEEPEST_TRIM = 0.17  # Of the pitch.
_COMMON_STEP = 0.22  # Support beyond the usual, at one depth in all cells.
_COMMON_SLOPE = 0.4  # The share of pixels by which those that brighten outnumber those that darken.
_SHARED_LINE = 0.35
_WORTH_A_SHIFT = 0.5
_LEAST_SHOWN = 0.5


class Spans(NamedTuple):
    """Along one axis: where the cells' pictures start, their length, and how much the last shows.

    `outer` is where the board starts and ends, with its tiles' borders.
    """

    starts: Int64s
    length: int
    shown: int
    outer: tuple[int, int]

    @property
    def pitch(self) -> float:
        return float(np.diff(self.starts).mean())

    @property
    def hidden_share(self) -> float:
        """How much of the pitch is not picture."""
        return 1 - self.length / self.pitch

    def trimmed(self, depth: int) -> "Spans":
        length = self.length - 2 * depth
        return Spans(self.starts + depth, length, self.shown - 2 * depth, self.outer)


@dataclass(frozen=True)
class Cells:
    across: Spans
    down: Spans

    @classmethod
    def of(cls, pixels: UInt8s, lattice: Lattice, error: int) -> Self:
        """`error` is by how many pixels the lattice's lines may be off."""
        across = _spans(pixels, lattice.across, lattice.down, error)
        return cls(across, _spans(pixels.swapaxes(0, 1), lattice.down, lattice.across, error))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.down.starts), len(self.across.starts)

    @property
    def pitch(self) -> tuple[float, float]:
        return self.across.pitch, self.down.pitch

    @property
    def box(self) -> Box:
        (left, right), (top, bottom) = self.across.outer, self.down.outer
        return left, top, right - left, bottom - top

    def trimmed(self, depth: int) -> "Cells":
        return Cells(self.across.trimmed(depth), self.down.trimmed(depth))

    def faces(self, pixels: UInt8s, chosen: Int64s | None = None) -> UInt8s:
        """The cells' pictures in reading order. A clipped one repeats its last pixels."""
        height, width = self.down.length, self.across.length
        bottom = self.down.starts[-1] + self.down.shown
        right = self.across.starts[-1] + self.across.shown
        corners = list(product(self.down.starts, self.across.starts))
        faces = []
        for top, left in corners if chosen is None else [corners[cell] for cell in chosen]:
            face = pixels[top : min(top + height, bottom), left : min(left + width, right)]
            lack = (0, height - face.shape[0]), (0, width - face.shape[1]), (0, 0)
            faces.append(np.pad(face, lack, "edge") if face.shape[:2] != (height, width) else face)
        return np.stack(faces)


def _spans(pixels: UInt8s, spacing: Spacing, stretch: Spacing, error: int) -> Spans:
    top, bottom = max(round(stretch.start), 0), round(stretch.end)
    left, right = max(round(spacing.start) - 20, 0), round(spacing.end) + 20
    strip = pixels[top : bottom : (bottom - top) // _ROWS_SAMPLED + 1, left:right]
    support = steps(strip).mean(axis=0)
    levels = np.moveaxis(strip, -1, 0).astype(np.int16, order="C").sum(axis=0, dtype=np.int16)
    slope = np.sign(np.diff(levels, axis=1)).mean(axis=0)
    starts, length = _fitted(support, spacing.moved(1, -left), error)
    end = _end(support, starts, length)
    whole = starts if end == starts[-1] + length else starts[:-1]
    depths = np.arange(int(_DEEPEST_TRIM * spacing.pitch) + 1)

    def trim(boundaries: Int64s) -> int:
        usual = np.median(support[starts[0] : end])
        stepped = support.take(boundaries, mode="clip").mean(axis=0) > usual + _COMMON_STEP
        sloped = np.abs(slope.take(boundaries - 1, mode="clip").mean(axis=0)) > _COMMON_SLOPE
        deepest = int(depths[stepped].max(initial=0))
        shadow = int(np.argmin(sloped[deepest + 1 :])) if deepest < depths[-1] else 0
        return deepest + shadow

    before, after = trim(starts[:, None] + depths), trim(whole[:, None] + length - depths)
    inner = length - before - after
    shown = min(inner, end - int(starts[-1]) - before)
    return Spans(starts + left + before, inner, shown, (int(starts[0]) + left, end + left))


def _fitted(support: Float32s, spacing: Spacing, error: int) -> tuple[Int64s, int]:
    """The starts and the length, each within the error, that have the most support."""
    padded = np.pad(support, (0, 1))
    nudges = np.array(sorted(range(-error, error + 1), key=abs))
    first, last, longer = (grid.ravel() for grid in np.meshgrid(nudges, nudges, nudges))
    first = np.maximum(first + round(spacing.start), 0)
    starts = np.rint(np.linspace(first, last + spacing.starts[-1], spacing.cells, axis=1))
    starts = starts.astype(np.int64)
    lengths = np.minimum(round(spacing.length) + longer, np.diff(starts).min(axis=1))
    ends = starts + lengths[:, None]
    # A line that ends one cell and starts the next explains less than a gutter's two lines do.
    weights = np.where(ends == np.roll(starts, -1, axis=1), _SHARED_LINE, 1)
    totals = padded.take(starts, mode="clip") + weights * padded.take(ends, mode="clip")
    best = totals.sum(axis=1).argmax()
    # Games round each cell's place in their own way.
    shifted = np.maximum(starts[best, :, None] + nudges[:3], 0)
    gains = padded.take([shifted, shifted + lengths[best]], mode="clip").sum(axis=0)
    chosen = (gains - _WORTH_A_SHIFT * np.abs(nudges[:3])).argmax(axis=1)
    return shifted[np.arange(spacing.cells), chosen], int(lengths[best])


def _end(support: Float32s, starts: Int64s, length: int) -> int:
    """Where the last cell ends: sooner than the others if the picture or a panel cuts it off."""
    last, edge = int(starts[-1]), len(support) - 1
    if last + length <= edge and widened(support)[last + length] > 0.3:
        return last + length
    earliest = min(last + int(_LEAST_SHOWN * length), edge)
    lines = np.flatnonzero(support[earliest : min(last + length - 2, edge)] > 0.6)
    return earliest + int(lines[0]) if len(lines) else min(last + length, edge)

"""What each line of a sheet says of its grid. A *line* is a row of pixels, or a column.

There are three kinds of evidence, each in log odds that a piece starts at the line: of a cut just
before it, of a faint cut, and of a gutter of some width.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tilewright.core.arrays import Float32s
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.grid import MAX_GAP
from tilewright.jigsaw.inputs.grids.spacings import Axis
from tilewright.vision.crossings import cut_odds
from tilewright.vision.levels import luma

BLOCK = 8  # JPEG's, in pixels.

_LINES_SAMPLED = 192
_UNCUT, _CUT = -4.0, 2.5  # In log odds.
_FAINT = 1.2  # By how many standard deviations a faint cut stands out.
_PRICE_OF_GUTTER = 2.5
_SUDDEN = 4  # Times as far from a border's shade as any row before.


@dataclass(frozen=True, eq=False)
class View:
    """A sheet, turned so that one direction's cuts run between its rows, and the odds of each."""

    pixels: Pixels
    odds: Float32s

    @classmethod
    def both(cls, sheet: Pixels, is_quick: bool = False) -> tuple["View", "View"]:
        """Return the views across and down."""
        across, down = (
            cls(each, cut_odds(each, is_quick)) for each in (sheet.swapaxes(0, 1), sheet)
        )
        return across, down

    def deblocked(self) -> "View":
        """Return the view with lower odds between JPEG's blocks, which look half cut."""
        odds = self.odds.copy()
        if _UNCUT < (usual := float(np.median(odds[BLOCK :: 2 * BLOCK]))) < _CUT:
            odds[::BLOCK] -= usual - _UNCUT
        return View(self.pixels, odds)

    @cached_property
    def sample(self) -> Float32s:
        """The brightness of some of the columns, as (column, row)."""
        width = self.pixels.shape[1]
        columns = np.linspace(0, width - 1, min(width, _LINES_SAMPLED))
        return luma(self.pixels.swapaxes(0, 1)[columns.round().astype(int)])

    @cached_property
    def axis(self) -> Axis:
        grey = self.sample
        tolerance = np.quantile(grey.std(axis=0), 0.75) / 16
        start, trailing = (_border(each, tolerance) for each in (grey, grey[:, ::-1]))
        length = len(self.pixels)
        return Axis(length, range(start, length - trailing) or range(length))

    @cached_property
    def _standard_odds(self) -> Float32s:
        odds = np.arcsinh(self.odds)
        usual = odds[self.axis.span.start : self.axis.span.stop]
        return np.asarray((odds - usual.mean()) / (usual.std() + 0.05))

    def contrast(self, lines: ArrayLike) -> float:
        """Return how far some lines stand out from the others, taken together."""
        odds = self._standard_odds[np.asarray(lines, np.int64)]
        return float(odds.sum() / np.sqrt(max(len(odds), 1)))

    @property
    def faint_odds(self) -> Float32s:
        """In a chart or small print no line looks cut, but the cuts look more so than the rest."""
        return np.asarray(_FAINT * (self._standard_odds - _FAINT / 2) - 1)

    def patterned_gutter_odds(self, gap: int) -> Float32s:
        """Return the odds for a gutter of known width, which need not be flat."""
        steps = np.log(abs(np.diff(self.sample, prepend=self.sample[:, 1:2])) + 4).mean(axis=0)
        end, start, after, before = (
            steps.take(np.arange(len(steps)) + shift, mode="clip")
            for shift in (0, -gap, 1, -gap - 1)
        )
        return np.asarray(8 * (np.minimum(start, end) - np.maximum(before, after)) - 3)


class Gutters(NamedTuple):
    """A gutter is flat, and has a step at each side unless the pieces there are blank."""

    steps: Float32s
    roughness: Float32s

    @classmethod
    def of(cls, view: View, columns: range) -> "Gutters":
        places = np.linspace(0, view.pixels.shape[1] - 1, len(view.sample))
        first, last = np.searchsorted(places, [columns.start, columns.stop - 1])
        grey = view.sample[first : last + 1]
        changes = np.diff(grey, prepend=grey[:, :1]), grey - grey.mean(axis=0)
        return cls(*(np.log1p(abs(each).mean(axis=0)) for each in changes))

    def odds(self, gap: int) -> Float32s:
        """Return the odds that a gutter of some width ends before each line."""
        odds = np.full(len(self.steps), 2 * _UNCUT, np.float32)
        odds[gap:] = next(islice(self._of_each_gap(), gap - 1, None), 0)
        return odds

    def likely_gaps(self, count: int) -> list[int]:
        evidence = np.array([np.square(odds.clip(0)).sum() for odds in self._of_each_gap()])
        best = np.argsort(-evidence, kind="stable")[:count]
        return [int(index) + 1 for index in best if evidence[index]]

    def _of_each_gap(self) -> Iterator[Float32s]:
        steps, within = self.steps, self.roughness[:-1]
        unevenness = np.maximum(self.roughness, steps)
        for gap in range(1, min(MAX_GAP + 1, len(steps))):
            yield np.asarray(steps[:-gap] + steps[gap:] - 2 * within - _PRICE_OF_GUTTER, np.float32)
            within = np.maximum(within[:-1], unevenness[gap:-1])


def _border(grey: Float32s, tolerance: float) -> int:
    """Return how many of the first rows are of one shade, but for JPEG's ripples."""
    apart = abs(grey - np.median(grey[:, 0])).mean(axis=0)
    first = int(np.argmax(apart > tolerance))
    near = apart[first:][: 2 * BLOCK]
    sudden = np.flatnonzero(near[1:] > _SUDDEN * np.maximum.accumulate(near)[:-1])
    return first + int(sudden[0]) + 1 if len(sudden) else first

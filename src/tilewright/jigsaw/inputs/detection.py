"""Proposing grids for a sheet, from its cuts and its gutters. `ranking` chooses among them.

The two directions, *across* and *down*, are searched apart and then paired.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.grid import MAX_PIECES, Grid, Hints
from tilewright.jigsaw.inputs.gutters import Gutters, find_gutters, gutter_odds
from tilewright.jigsaw.inputs.spacings import Axis, Spacing, best_spacings, cuts_of
from tilewright.vision.crossings import cut_odds
from tilewright.vision.levels import luma, squared_distances

BLOCK = 8  # JPEG's, in pixels.

_LINES_SAMPLED = 192
_SPACINGS_PAIRED, _MOST_PAIRS = 12, 24
_SQUARE_BONUS, _MOST_BEHIND = 2.0, 20.0  # In a spacing's score.
_UNCUT, _CUT = -4.0, 2.5  # In log odds.
_UNRELATED, _ALIKE = 0.85, 0.6


class Proposal(NamedTuple):
    across: Spacing
    down: Spacing
    gap: int = 0

    @property
    def grid(self) -> Grid:
        across, down = self.across, self.down
        lefts, tops = tuple(across.starts), tuple(down.starts)
        piece = across.side, down.side
        return Grid(piece, lefts, tops, self.gap, widths=across.sizes, heights=down.sizes)

    @property
    def score(self) -> float:
        """Square pieces are usual, and so are as many rows as columns."""
        across, down = self.across, self.down
        is_square = across.side == down.side or len(across.starts) == len(down.starts)
        return across.score + down.score + _SQUARE_BONUS * is_square


@dataclass(frozen=True, eq=False)
class View:
    """A sheet, turned so that one direction's cuts run between its rows, and the odds of each."""

    pixels: Pixels
    odds: Float32s

    @classmethod
    def of(cls, pixels: Pixels) -> "View":
        return cls(pixels, cut_odds(pixels))

    def deblocked(self) -> "View":
        """Return the view with lower odds between JPEG's blocks, which look half cut."""
        odds = self.odds.copy()
        if _UNCUT < (usual := float(np.median(odds[BLOCK :: 2 * BLOCK]))) < _CUT:
            odds[::BLOCK] -= usual - _UNCUT
        return View(self.pixels, odds)

    @cached_property
    def sample(self) -> Float32s:
        """The brightness of some of the columns, as (column, row)."""
        columns = np.linspace(
            0, self.pixels.shape[1] - 1, min(self.pixels.shape[1], _LINES_SAMPLED)
        )
        return luma(self.pixels.swapaxes(0, 1)[columns.round().astype(int)])

    @cached_property
    def span(self) -> range:
        """The rows that are not part of a plain border."""
        grey = self.sample
        first, last = (abs(grey - np.median(grey[:, end])).mean(axis=0) for end in (0, -1))
        tolerance = np.quantile(grey.std(axis=0), 0.75) / 16
        start, trailing = np.argmax(first > tolerance), np.argmax(last[::-1] > tolerance)
        return range(start, len(last) - trailing) or range(len(last))

    @property
    def axis(self) -> Axis:
        return Axis(len(self.pixels), self.span)

    @cached_property
    def _standard_odds(self) -> Float32s:
        odds = np.arcsinh(self.odds)
        usual = odds[self.span.start : self.span.stop]
        return np.asarray((odds - usual.mean()) / (usual.std() + 0.05))

    def contrast(self, spacing: Spacing) -> float:
        """Return how far a spacing's cuts stand out from the other lines, taken together."""
        cuts = cuts_of(spacing, self.axis)
        return float(self._standard_odds[list(cuts)].sum() / np.sqrt(max(len(cuts), 1)))

    def spacings(self, gap: int, side: int | None, count: int | None) -> list[Spacing]:
        odds = gutter_odds(self.sample, gap) if gap else self.odds
        return best_spacings(odds, self.axis._replace(gap=gap, side=side, pieces=count))


def proposals(across: View, down: View, hints: Hints) -> list[Proposal]:
    """Return the grids that keep to the hints, and those that may show the hints to be wrong."""
    asked = dict.fromkeys([hints, hints._replace(rows=None, cols=None), Hints()])
    found = [each for some in asked for each in _from_cuts(across, down, some)]
    return list({each.grid: each for each in [*found, *_from_gutters(across, down)]}.values())


def _from_cuts(across: View, down: View, hints: Hints) -> list[Proposal]:
    """Return the best pairs of spacings that keep to the hints."""
    (width, height), gap = hints.piece or (None, None), hints.gap or 0
    widths, heights = (
        across.spacings(gap, width, hints.cols),
        down.spacings(gap, height, hints.rows),
    )
    with_side = {spacing.side: spacing for spacing in reversed(heights)}
    pairs = [*product(_best_and_whole(widths), _best_and_whole(heights))]
    pairs += [(each, with_side[each.side]) for each in widths if each.side in with_side]
    found = {}
    for first, second in pairs:
        count = len(first.starts) * len(second.starts)
        is_taller = any(max(each.sizes, default=0) > each.side for each in (first, second))
        are_strips = 1 in (len(first.starts), len(second.starts))
        if (1 < count <= MAX_PIECES or hints.settle_the_size) and (are_strips or not is_taller):
            found[id(first), id(second)] = Proposal(first, second, gap)
    ranked = sorted(found.values(), key=lambda proposal: -proposal.score)
    # The picture's own edges may crowd out the plain ways to fill the sheet.
    plain = [each for each in ranked[_MOST_PAIRS:] if each.across.price == each.down.price == 0]
    ranked = ranked[:_MOST_PAIRS] + plain[: _MOST_PAIRS // 2]
    ranked = [each for each in ranked if each.score >= ranked[0].score - _MOST_BEHIND]
    if hints == Hints() and ranked and ranked[0].score < _MOST_BEHIND:
        ranked += _faint_strips(across, down, widths, heights)
    return ranked


def _faint_strips(
    across: View, down: View, widths: list[Spacing], heights: list[Spacing]
) -> list[Proposal]:
    """Many faint cuts score badly, though together they stand out, as in small print."""
    first, second = (
        max((each for each in spacings if not each.price), key=view.contrast)
        for view, spacings in ((across, widths), (down, heights))
    )
    whole_width, whole_height = (Spacing(len(view.pixels), (0,)) for view in (across, down))
    strips = Proposal(first, whole_height), Proposal(whole_width, second)
    return [each for each in strips if 1 < each.grid.rows * each.grid.cols <= MAX_PIECES]


def _best_and_whole(spacings: list[Spacing]) -> list[Spacing]:
    """The picture's own edges may outscore the spacings that fill the sheet plainly."""
    rest = spacings[_SPACINGS_PAIRED:]
    return (
        spacings[:_SPACINGS_PAIRED] + [each for each in rest if not each.price][:_SPACINGS_PAIRED]
    )


def _from_gutters(across: View, down: View) -> Iterator[Proposal]:
    """Yield the grid that gutters make, and the strips that those of one direction do."""
    first, second = (
        find_gutters(view.sample[_rows_within(view, other.span)])
        for view, other in ((across, down), (down, across))
    )
    if first and second and len(first.starts) * len(second.starts) <= MAX_PIECES:
        yield Proposal(_spacing(first), _spacing(second), max(first.gap, second.gap))
    if first:
        yield Proposal(_spacing(first), _along_strips(down, first), first.gap)
    if second:
        yield Proposal(_along_strips(across, second), _spacing(second), second.gap)


def _rows_within(view: View, span: range) -> slice:
    """Return the part of a view's sample that leaves out a border across the other direction."""
    scale = len(view.sample) / view.pixels.shape[1]
    return slice(
        int(np.ceil(span.start * scale)),
        max(int(span.stop * scale), int(np.ceil(span.start * scale)) + 1),
    )


def _spacing(gutters: Gutters) -> Spacing:
    return Spacing(gutters.side, gutters.starts)


def _along_strips(view: View, gutters: Gutters) -> Spacing:
    length = len(view.pixels)
    border = min(view.span.start, length - view.span.stop, gutters.starts[0])
    return Spacing(length - 2 * border, (border,))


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
    return bool(telling.sum() > 4 and np.median(nearest[telling] / neighbour[telling]) < _ALIKE)

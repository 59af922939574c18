"""Proposing grids for a sheet, from its cuts and its gutters. `ranking` chooses among them.

The two directions, *across* and *down*, are searched apart and then paired.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tilewright.core.arrays import Float32s
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.grid import MAX_PIECES, Grid, Hints
from tilewright.jigsaw.inputs.gutters import Gutters, even_gutters, find_gutters, gutter_odds
from tilewright.jigsaw.inputs.spacings import (
    BORDER,
    LEAST_SIDE,
    Axis,
    Spacing,
    best_spacings,
    from_edge,
)
from tilewright.vision.crossings import cut_odds
from tilewright.vision.levels import luma, squared_distances

BLOCK = 8  # JPEG's, in pixels.

_LINES_SAMPLED = 192
_GAPS = range(1, 25)
_SPACINGS_PAIRED, _MOST_PAIRS = 12, 24
_SQUARE_BONUS, _MOST_BEHIND = 2.0, 20.0  # In a spacing's score.
_UNCUT, _CUT = -4.0, 2.5  # In log odds.
_UNRELATED, _ALIKE = 0.85, 0.6
_SUDDEN = 4  # Times as far from a border's shade as any row before.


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
        tolerance = np.quantile(grey.std(axis=0), 0.75) / 16
        start, trailing = (_border(each, tolerance) for each in (grey, grey[:, ::-1]))
        return range(start, grey.shape[1] - trailing) or range(grey.shape[1])

    @property
    def axis(self) -> Axis:
        return Axis(len(self.pixels), self.span)

    @cached_property
    def _standard_odds(self) -> Float32s:
        odds = np.arcsinh(self.odds)
        usual = odds[self.span.start : self.span.stop]
        return np.asarray((odds - usual.mean()) / (usual.std() + 0.05))

    def contrast(self, lines: ArrayLike) -> float:
        """Return how far some lines stand out from the others, taken together."""
        odds = self._standard_odds[np.asarray(lines, np.int64)]
        return float(odds.sum() / np.sqrt(max(len(odds), 1)))

    def faint_sides(self) -> list[int]:
        """Return the whole length, and the sides whose multiples stand out most.

        One of those divides the length, and two may leave a margin.
        """
        length = len(self.pixels)
        sides = [*range(LEAST_SIDE, length // 2 + 1)]
        sides.sort(key=lambda side: -self.contrast(np.arange(side, length - side + 1, side)))
        return [length, *sides[:2], *[side for side in sides if length % side == 0][:1]]

    def from_edge(self, side: int) -> Spacing:
        """Return as many pieces as fit, from the first row on."""
        return from_edge(self.odds, self.axis, side)

    def spacings(self, gap: int, side: int | None, count: int | None) -> list[Spacing]:
        odds = gutter_odds(self.sample, gap) if gap else self.odds
        return best_spacings(odds, self.axis._replace(gap=gap, side=side, pieces=count))


def _border(grey: Float32s, tolerance: float) -> int:
    """Return how many of the first rows are of one shade, but for JPEG's ripples."""
    apart = abs(grey - np.median(grey[:, 0])).mean(axis=0)
    first = int(np.argmax(apart > tolerance))
    near = apart[first:][: 2 * BLOCK]
    sudden = np.flatnonzero(near[1:] > _SUDDEN * np.maximum.accumulate(near)[:-1])
    return first + int(sudden[0]) + 1 if len(sudden) else first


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
    found, clearest = _best_pairs(widths, heights, hints), []
    # The picture's own edges may crowd out the plain ways to fill the sheet, or its border.
    for price in (0, BORDER):
        first, second = ([s for s in some if s.price == price] for some in (widths, heights))
        found += _best_pairs(first, second, hints)[: _MOST_PAIRS // 2]
        clearest += _best_pairs(_clearest(first), _clearest(second), hints)
    found = [each for each in found if each.score >= found[0].score - _MOST_BEHIND]
    if hints == Hints() and found and found[0].score < _MOST_BEHIND:
        found += _faint(across, down)
    return found + [each for each in clearest if each.score > 0]


def _clearest(spacings: list[Spacing]) -> list[Spacing]:
    """Return the whole length, and the spacing with the best score for each of its pieces.

    A picture of small blocks has more edges than its pieces have, but fainter ones.
    """
    best = sorted(spacings, key=lambda each: -each.score / len(each.starts))[:1]
    return best + [each for each in spacings if len(each.starts) == 1]


def _faint(across: View, down: View) -> list[Proposal]:
    """Faint cuts score badly, though together they stand out, as in a chart or small print."""
    first, second = across.faint_sides(), down.faint_sides()
    squares = [(side, side) for side in (*first[1:], *second[1:])]
    width, height = len(across.pixels), len(down.pixels)
    return [
        Proposal(across.from_edge(x), down.from_edge(y))
        for x, y in dict.fromkeys([*product(first, second), *squares])
        if 1 < (width // x) * (height // y) <= MAX_PIECES
    ]


def _best_pairs(widths: list[Spacing], heights: list[Spacing], hints: Hints) -> list[Proposal]:
    """Return the best of the grids that the first few spacings make, or that have square pieces."""
    with_side = {spacing.side: spacing for spacing in reversed(heights)}
    pairs = [*product(widths[:_SPACINGS_PAIRED], heights[:_SPACINGS_PAIRED])]
    pairs += [(each, with_side[each.side]) for each in widths if each.side in with_side]
    found = {}
    for first, second in pairs:
        count = len(first.starts) * len(second.starts)
        is_taller = any(max(each.sizes, default=0) > each.side for each in (first, second))
        are_strips = 1 in (len(first.starts), len(second.starts))
        if (1 < count <= MAX_PIECES or hints.settle_the_size) and (are_strips or not is_taller):
            found[id(first), id(second)] = Proposal(first, second, hints.gap or 0)
    return sorted(found.values(), key=lambda proposal: -proposal.score)[:_MOST_PAIRS]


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
    yield from _from_even_gutters(across, down)


def _from_even_gutters(across: View, down: View) -> Iterator[Proposal]:
    """Blank pieces widen gutters of their shade, so try those that would fill the sheet evenly."""
    views = across, down
    plain = min(min(view.span.start, len(view.pixels) - view.span.stop) for view in views)
    shapes = [(gap, border) for gap in _GAPS for border in sorted({0, gap // 2, gap, plain})]
    gaps, borders = np.array([each for each in shapes if each[1] <= plain]).T.copy()
    (cols, first), (rows, second) = (even_gutters(view.sample, gaps, borders) for view in views)
    for best in np.argsort(-first - second, kind="stable")[:2]:
        if 1 < rows[best] * cols[best] <= MAX_PIECES:
            gap, border, spacings = int(gaps[best]), int(borders[best]), []
            for view, count, score in zip(views, (cols, rows), (first, second), strict=True):
                pitch = (len(view.pixels) - 2 * border + gap) // int(count[best])
                starts = range(border, len(view.pixels) - border, pitch)
                spacings.append(Spacing(pitch - gap, starts, score=float(score[best])))
            yield Proposal(spacings[0], spacings[1], gap)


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
    if telling.sum() <= 4 or np.median(nearest[telling] / neighbour[telling]) >= _ALIKE:
        return False
    # In faint print, a line's nearest is merely the emptiest.
    from_blank = (lines[asked] ** 2).sum(axis=1).clip(1)
    return bool(np.median(nearest[telling] / from_blank[telling]) < _UNRELATED)

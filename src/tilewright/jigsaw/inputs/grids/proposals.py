"""Proposing grids for a sheet. `ranking` chooses among them.

Spacings are fitted to each kind of evidence, *across* and *down* apart, and are then paired.
"""

from collections.abc import Iterator
from itertools import product, starmap
from typing import NamedTuple

import numpy as np

from tilewright.jigsaw.grid import MAX_PIECES, Grid, Hints
from tilewright.jigsaw.inputs.grids.fitting import best_spacings
from tilewright.jigsaw.inputs.grids.spacings import BORDER, EXACT, Axis, Spacing
from tilewright.jigsaw.inputs.grids.views import Gutters, View

_SPACINGS_PAIRED = 12
_MOST_PAIRS, _MOST_GUTTER_PAIRS = 24, 3
_GAPS_TRIED = 2  # For each direction.
_SQUARE_BONUS, _MOST_BEHIND = 2.0, 20.0  # In a spacing's score.


class Proposal(NamedTuple):
    across: Spacing
    down: Spacing

    @property
    def gap(self) -> int:
        return max(self.across.gap, self.down.gap)

    @property
    def grid(self) -> Grid:
        across, down = self
        lefts, tops = tuple(across.starts), tuple(down.starts)
        piece = across.side, down.side
        return Grid(piece, lefts, tops, self.gap, widths=across.sizes, heights=down.sizes)

    @property
    def score(self) -> float:
        """Square pieces are usual, and so are as many rows as columns."""
        across, down = self
        is_square = across.side == down.side or len(across.starts) == len(down.starts)
        return across.score + down.score + _SQUARE_BONUS * is_square


def proposals(across: View, down: View, hints: Hints) -> list[Proposal]:
    """Return the grids that keep to the hints, and those that may show the hints to be wrong."""
    views = across, down
    gutters = Gutters.of(across, down.axis.span), Gutters.of(down, across.axis.span)
    asked = dict.fromkeys([hints, hints._replace(rows=None, cols=None), Hints()])
    fitted = {some: _keeping_to(some, views, gutters) for some in asked}
    found = [each for some in fitted.values() for each in some]
    if all(each.score < _MOST_BEHIND for each in fitted[Hints()][:1]):
        found += _faint_pairs(*(best_spacings(view.faint_odds, view.axis) for view in views))
    found += _with_gutters((across.axis, down.axis), gutters)
    return list({each.grid: each for each in found}.values())


def _keeping_to(
    hints: Hints, views: tuple[View, View], gutters: tuple[Gutters, Gutters]
) -> list[Proposal]:
    """Return the best grids by their cuts or, if a gap is given, by their gutters."""
    spacings, gap = [], hints.gap or 0
    sides, counts = hints.piece or (None, None), (hints.cols, hints.rows)
    for view, flat, side, count in zip(views, gutters, sides, counts, strict=True):
        odds = np.maximum(view.patterned_gutter_odds(gap), flat.odds(gap)) if gap else view.odds
        spacings.append(best_spacings(odds, view.axis._replace(gap=gap, side=side, pieces=count)))
    return _plain_pairs(spacings[0], spacings[1], hints.settle_the_size)


def _plain_pairs(widths: list[Spacing], heights: list[Spacing], may_be_one: bool) -> list[Proposal]:
    """Return the best pairs, and the best of those that fill the sheet or its border.

    The picture's own edges may crowd those out, as in a picture of small blocks.
    """
    found, clearest = _best_pairs(widths, heights, may_be_one), []
    for price in (EXACT, BORDER):
        first, second = ([s for s in some if s.price == price] for some in (widths, heights))
        found += _best_pairs(first, second, may_be_one)[: _MOST_PAIRS // 2]
        clearest += _best_pairs(_clearest(first), _clearest(second), may_be_one)
    found = [each for each in found if each.score >= found[0].score - _MOST_BEHIND]
    return found + [each for each in clearest if each.score > 0]


def _faint_pairs(widths: list[Spacing], heights: list[Spacing]) -> list[Proposal]:
    """Lines of print stand out as faint cuts do, so the best few are paired whatever the score."""

    def few(spacings: list[Spacing]) -> list[Spacing]:
        exact = [each for each in spacings if each.price == EXACT]
        return [*spacings[:2], *exact[:1], *(each for each in exact if len(each.starts) == 1)]

    squares = [(a, b) for a, b in _best_pairs(widths, heights) if a.side == b.side]
    return [*_best_pairs(few(widths), few(heights)), *starmap(Proposal, squares[:2])]


def _clearest(spacings: list[Spacing]) -> list[Spacing]:
    """Return the whole length, and the spacing with the best score for each of its pieces."""
    best = sorted(spacings, key=lambda each: -each.score / len(each.starts))[:1]
    return best + [each for each in spacings if len(each.starts) == 1]


def _best_pairs(
    widths: list[Spacing], heights: list[Spacing], may_be_one: bool = False
) -> list[Proposal]:
    """Return the best of the grids that the first few spacings make, or that have square pieces."""
    with_side = {spacing.side: spacing for spacing in reversed(heights)}
    pairs = [*product(widths[:_SPACINGS_PAIRED], heights[:_SPACINGS_PAIRED])]
    pairs += [(each, with_side[each.side]) for each in widths if each.side in with_side]
    found = {}
    for first, second in pairs:
        count = len(first.starts) * len(second.starts)
        if not (1 < count <= MAX_PIECES or may_be_one):
            continue
        if 1 in (len(first.starts), len(second.starts)):
            found[id(first), id(second)] = Proposal(first, second)
        elif (across := _for_tiles(first)) and (down := _for_tiles(second)):
            found[id(first), id(second)] = Proposal(across, down)
    return sorted(found.values(), key=lambda proposal: -proposal.score)[:_MOST_PAIRS]


def _for_tiles(spacing: Spacing) -> Spacing | None:
    """Only strips fit together if some are wider. Tiles that are so by a pixel are trimmed."""
    if (widest := max(spacing.sizes, default=0)) <= spacing.side:
        return spacing
    is_clipped = min(spacing.sizes[:-1]) == widest  # That is proposed too, and loses no line.
    return None if is_clipped or widest > spacing.side + 1 else spacing._replace(sizes=())


def _with_gutters(axes: tuple[Axis, Axis], gutters: tuple[Gutters, Gutters]) -> Iterator[Proposal]:
    """Yield grids with the likeliest gaps, and the strips that those of one direction make."""
    gaps = dict.fromkeys(gap for flat in gutters for gap in flat.likely_gaps(_GAPS_TRIED))
    widths, heights = (
        sorted(
            (
                spacing
                for gap in gaps
                for spacing in best_spacings(flat.odds(gap), axis._replace(gap=gap))
                if len(spacing.starts) > 1
            ),
            key=lambda spacing: -spacing.score,
        )
        for axis, flat in zip(axes, gutters, strict=True)
    )
    pairs = [each for each in _best_pairs(widths, heights) if each.score > 0]
    yield from pairs[:_MOST_GUTTER_PAIRS]
    alike = [(a, b) for a, b in pairs if (a.gap, a.starts[0]) == (b.gap, b.starts[0])]
    yield from starmap(Proposal, alike[:_MOST_GUTTER_PAIRS])
    yield from (Proposal(each, _along(each, axes[1])) for each in widths[:2] if each.score > 0)
    yield from (Proposal(_along(each, axes[0]), each) for each in heights[:2] if each.score > 0)


def _along(strips: Spacing, axis: Axis) -> Spacing:
    """Return the length of strips, which have the same border all round."""
    border = min(axis.border, strips.starts[0])
    return Spacing(axis.length - 2 * border, (border,))

"""Ranking the proposed grids of a sheet, before any is solved.

On the true grid the lines look cut, no other line does, and each edge has a *partner* elsewhere on
the sheet that joins it better than its present neighbour. A network weighs those clues against how
usual such a grid is, and against the chance that none of the proposals is right.
"""

from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, Int64s
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.grid import Grid, extent
from tilewright.jigsaw.inputs.grids.proposals import Proposal
from tilewright.jigsaw.inputs.grids.spacings import Spacing, cuts_of, score_under
from tilewright.jigsaw.inputs.grids.views import View
from tilewright.vision.crossings import REACH, join_odds
from tilewright.vision.levels import luma, squared_distances
from tilewright.vision.networks import Network, odds_among

NETWORK = Network("tilewright.jigsaw.inputs.grids", "grids")

_LINES_ASKED = 5  # Each way.
_PIXELS_ALONG = 256
_RIVALS = 2
_SEAM_FEATURES, _CONTRAST = 11, 12  # How many, and which.
AXIS_FEATURES = 20 + _SEAM_FEATURES


class Ranked(NamedTuple):
    """A grid, the log odds that it is the true one, and of the plainest cut that it leaves."""

    grid: Grid
    odds: float
    uncut: float = -5.0


def ranked(proposals: list[Proposal], across: View, down: View) -> list[Ranked]:
    """Return the proposals' grids, the likeliest first."""
    if not proposals:
        return []
    odds = odds_among(NETWORK(features(proposals, across, down)))
    grids = [
        Ranked(each.grid, own, max(map(_plainest_other_cut, each, (across, down))))
        for each, own in zip(proposals, odds.tolist(), strict=True)
    ]
    return sorted(grids, key=lambda each: -each.odds)


def features(proposals: list[Proposal], across: View, down: View) -> Float32s:
    """Return a row for each proposal: its two axes, its shape, and how it stands among the rest."""
    rows, totals = [], []
    gutters = max(each.score * (each.gap > 0) for each in proposals)
    for proposal in proposals:
        (first, second), gap = proposal, proposal.gap
        seams = _of_seams(first, second, across), _of_seams(second, first, down)
        axes = [*_of_lines(first, across), *seams[0], *_of_lines(second, down), *seams[1]]
        count, (_, _, width, height) = len(first.starts) * len(second.starts), extent(proposal.grid)
        left_out = 1 - width * height / (len(across.pixels) * len(down.pixels))
        oblong = abs(np.log(first.side / second.side))
        shape = [oblong, oblong == 0, len(first.starts) == len(second.starts), np.log(count)]
        frame = [first.gap == second.gap > 0, first.starts[0] == second.starts[0] > 0]
        rows.append(
            [*axes, *shape, *frame, gap > 0, np.arcsinh(gutters), np.sqrt(max(left_out, 0))]
        )
        totals.append([_score(first, across) + _score(second, down), seams[0][0] + seams[1][0]])
    behind = np.max(totals, axis=0) - totals
    share = np.array(totals)[:, 1:] / (np.max(totals, axis=0)[1] + 10)
    table = np.hstack([rows, np.arcsinh(behind / 3), share], dtype=np.float32)
    return _with_contrasts_compared(table)


def _with_contrasts_compared(table: Float32s) -> Float32s:
    """Faint cuts have low odds, but together they stand out from the other lines more than any."""
    contrasts = 2 * np.sinh(table[:, [_CONTRAST, AXIS_FEATURES + _CONTRAST]])
    behind = (contrasts.max(axis=0) - contrasts).sum(axis=1)
    return np.column_stack([table, np.log1p(behind - behind.min())])


def _score(spacing: Spacing, view: View) -> float:
    return spacing.score if spacing.gap else score_under(view.odds, spacing, view.axis)


def _of_lines(spacing: Spacing, view: View) -> list[float]:
    cuts, span, gap = np.array(cuts_of(spacing, view.axis), np.int64), view.axis.span, spacing.gap
    mean_gutter = spacing.score / max(len(cuts), 1) if gap else 0
    own = np.arcsinh(view.odds[cuts] if len(cuts) and not gap else [mean_gutter])
    others = _other_cuts(spacing, view)
    blank = max(span.start - spacing.starts[0], 0) // spacing.side
    blank += max(spacing.starts[-1] + spacing.side - span.stop, 0) // spacing.side
    sizes = np.subtract(spacing.sizes or [spacing.side], spacing.side)
    return [
        len(spacing.starts) == 1,
        np.log(len(spacing.starts)),
        np.log(spacing.side) / 2,
        spacing.side % 8 == 0,
        np.arcsinh(spacing.price / 3),
        sizes.min() < 0,
        sizes.max() > 1,
        spacing.starts[0] != 0,
        own.mean(),
        own.min(),
        own.max(),
        own[-1],
        0 if gap else np.arcsinh(view.contrast(cuts) / 2),
        np.log1p(blank),
        np.arcsinh(others.max()),
        np.arcsinh(others.clip(0).sum() / 3),
        *_of_multiples(spacing, view),
        sizes[:-1].min(initial=0) < 0,
    ]


def _of_multiples(spacing: Spacing, view: View) -> Float32s:
    """Return the contrast of every second cut, and of the lines that halve or third the pieces."""
    starts, side, last = np.array(spacing.starts), spacing.side, len(view.odds) - 1
    halves, thirds = (np.add.outer(starts, side * np.arange(1, n) // n).ravel() for n in (2, 3))
    lines = starts[1::2], halves, thirds
    return np.arcsinh([view.contrast(each[each <= last]) / 2 for each in lines], dtype=np.float32)


def _plainest_other_cut(spacing: Spacing, view: View) -> float:
    return float(_other_cuts(spacing, view).max())


def _other_cuts(spacing: Spacing, view: View) -> Float32s:
    """Return the odds of a cut at each line that is not at a piece's edge, or the sheet's."""
    edges = [*spacing.starts, *np.add(spacing.starts, spacing.sizes or spacing.side)]
    edges += [0, len(view.odds), view.axis.span.start, view.axis.span.stop]
    odds, reach = view.odds.copy(), 1 + bool(spacing.gap)
    odds.put(np.add.outer(edges, np.arange(-reach, reach + 1)), -8, mode="clip")
    return odds


def _of_seams(spacing: Spacing, along: Spacing, view: View) -> list[float]:
    """Return how a sample of edges join their neighbours and partners, the total gain first."""
    if len(spacing.starts) == 1:
        return [0.0] * _SEAM_FEATURES
    tops, lefts = np.array(spacing.starts), np.array(along.starts)
    ends = tops + (spacing.sizes or spacing.side)
    width = min(along.sizes or [along.side])
    rows, cols = (_spread(count) for count in (len(tops) - 1, len(lefts)))
    asked = np.append(rows, len(tops) - 1)  # The last row's neighbour is the first, as in a ring.
    lasts = _rims(view.pixels, ends[asked] - REACH, lefts[cols], width)
    firsts = _rims(view.pixels, tops, lefts, width, depth=1)[:, 0]
    own = (asked[:, np.newaxis] * len(lefts) + cols).ravel()
    apart = squared_distances(*(_sketched(rim) for rim in (lasts[:, -1], firsts)))
    apart[np.arange(len(own)), own] = np.inf
    rivals = np.argsort(apart, axis=1)[:, : min(_RIVALS, len(firsts) - 1)]
    others = np.vstack([(own + len(lefts)) % len(firsts), rivals.T])
    row, col = np.divmod(others.ravel(), len(lefts))
    met = _gathered(view.pixels, tops[row], lefts[col], width, REACH)
    odds = join_odds(np.tile(lasts, (len(others), 1, 1, 1)), met).reshape(
        len(others), len(asked), -1
    )
    present, best = odds[0, :-1], odds[1:, :-1].max(axis=0)
    gains = np.maximum(best.clip(0) - present.clip(0), 0) + np.where(
        best > 1, -present.clip(max=0), 0
    )
    # Cuts do not run on through a margin, as they do through a row of pieces.
    end = lefts[-1] + (along.sizes or [along.side])[-1]
    beyond: Float32s = np.zeros(1, np.float32)
    if (room := min(view.pixels.shape[1] - end, along.side)) > 1:
        rims = (
            _rims(view.pixels, y, np.array([end]), room)
            for y in (ends[rows] - REACH, tops[rows + 1])
        )
        beyond = join_odds(*rims)
    return [
        float(gains.mean() * (len(tops) - 1) * len(lefts) * np.sqrt(width / 64)),
        *np.arcsinh([present.mean(), present.min(), present.mean(axis=1).max(), best.mean()]),
        *np.arcsinh([gains.mean(), present[:, 0].mean(), present[:, -1].mean(), beyond.mean()]),
        *np.arcsinh([odds[0, -1].mean(), odds[:, -1].max(axis=0).mean()]),
    ]


def _spread(count: int) -> Int64s:
    return np.linspace(0, count - 1, min(count, _LINES_ASKED)).round().astype(np.int64)


def _rims(pixels: Pixels, tops: Int64s, lefts: Int64s, width: int, depth: int = REACH) -> Pixels:
    """Return so many rows from each corner of a grid, in reading order."""
    return _gathered(pixels, tops.repeat(len(lefts)), np.tile(lefts, len(tops)), width, depth)


def _gathered(pixels: Pixels, tops: Int64s, lefts: Int64s, width: int, depth: int) -> Pixels:
    ys = np.add.outer(tops, np.arange(depth)).clip(0, len(pixels) - 1)
    windows = np.lib.stride_tricks.sliding_window_view(pixels, width, axis=1)
    rims: Pixels = windows[ys, lefts.clip(0, windows.shape[1] - 1)[:, np.newaxis]]
    return rims.swapaxes(2, 3)


def _sketched(rims: Pixels) -> Float32s:
    levels = luma(rims[:, :: rims.shape[1] // _PIXELS_ALONG + 1])
    return np.asarray(levels - levels.mean(axis=1, keepdims=True) / 2)

"""Finding gutters and grid lines, one direction at a time.

A *line* is a column of pixels (or a row, in the transposed sheet), and its *distance* is how far
its pixels are from some shade. Gutters are evenly spaced *runs* of lines at almost no distance.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Bools, Float32s, Float64s, Int64s
from tilewright.core.jit.kernels import kernel

# A gutter's distance as a share of the usual one: from a lossless sheet's to a poor JPEG's.
_DISTANCES = (0.01, 0.15, 0.4)
_SHADES_TO_TRY = 3
_MIN_SIDE = 6
_PRICE_OF_GUTTER = 1.5


class Gutters(NamedTuple):
    """Pieces of `side` pixels at `starts`, with `gap` pixels of one shade between them."""

    side: int
    starts: tuple[int, ...]
    gap: int


def find_gutters(grey: Float32s) -> Gutters | None:
    fits: list[Gutters | None] = []
    for shade in _flat_shades(grey):
        distance = abs(grey - shade).mean(axis=0, dtype=float)
        nears = [distance < share * np.quantile(distance, 0.75) for share in _DISTANCES]
        fits += [_fit(near, distance) for near in nears]
    return max(filter(None, fits), key=_merit, default=None)


def _merit(gutters: Gutters) -> tuple[int, int, int]:
    """The most pieces, then the most even spacing, then the least that is thrown away."""
    return len(gutters.starts), -int(np.ptp(np.diff(gutters.starts))), -gutters.gap


def _flat_shades(grey: Float32s) -> Iterator[float]:
    """The different shades of the flattest lines. Blank pieces and borders are flat too."""
    spread, shades = grey.std(axis=0), grey.mean(axis=0)
    usual = np.quantile(spread, 0.75)
    flat = np.argsort(spread, kind="stable")[: (spread < usual / 2).sum()]
    for _ in range(_SHADES_TO_TRY):
        if len(flat):
            shade = float(shades[flat[0]])
            yield shade
            flat = flat[abs(shades[flat] - shade) > usual / 4]


def _inner_runs(lines: Bools) -> Int64s:
    """The start and end of each run that does not touch the sheet's edge."""
    runs = np.flatnonzero(np.diff(lines, prepend=False, append=False)).reshape(-1, 2)
    return np.asarray(runs[(runs[:, 0] > 0) & (runs[:, 1] < len(lines))])


def _fit(near: Bools, distance: Float64s) -> Gutters | None:
    """The pieces between the runs of near lines, if those are evenly spaced and sharp-edged."""
    runs = _inner_runs(near)
    if not len(runs):
        return None

    def beside(end: int, lines: int) -> float:
        at = runs[:, 1] + lines - 1 if end else runs[:, 0] - lines
        return float(distance.take(at, mode="clip").mean())

    usual = np.quantile(distance, 0.75)
    for end, outwards in ((0, -1), (1, 1)):
        if beside(end, 1) < 0.7 * beside(end, 2):  # Resizing has blended this line with the gutter.
            runs[:, end] += outwards
        if beside(end, 1) < max(0.1 * usual, 0.6 * beside(end, 4)):
            return None
    content = np.flatnonzero(~near)
    starts = np.append(content[0], runs[:, 1])
    widths = np.append(runs[:, 0], content[-1] + 1) - starts
    inner = widths[1:-1] if len(widths) > 2 else widths
    side, gaps = int(inner.min()), runs[:, 1] - runs[:, 0]
    if np.ptp(inner) > 1 or np.ptp(gaps) > 1 or side < _MIN_SIDE:
        return None
    # An outer piece lies against its gutter. What is too narrow there is a margin.
    starts[0] = runs[0, 0] - side
    whole = (starts >= 0) & (starts + side <= len(distance)) & (widths > side / 2)
    if whole.sum() < 2 or widths.max() > 1.5 * side:
        return None
    gap, margins = int(gaps.max()), (starts[0], len(distance) - starts[-1] - side)
    # Only in a contact sheet, with each piece amid a larger cell, are gutters the wider.
    if gap > side and any(abs(2 * margin - gap) > 1 for margin in margins):
        return None
    return Gutters(side, tuple(starts[whole].tolist()), gap)


def even_gutters(grey: Float32s, gaps: Int64s, borders: Int64s) -> tuple[Int64s, Float64s]:
    """Return, for each gap and border, the best count of pieces to fill the sheet, and its score.

    A gutter is flat, and there is a step at each side of it unless the pieces there are blank.
    """
    steps = abs(np.diff(grey, prepend=grey[:, :1])).mean(axis=0, dtype=float)
    roughness = abs(grey - grey.mean(axis=0)).mean(axis=0, dtype=float)
    counts, scores = np.ones(len(gaps), np.int64), np.zeros(len(gaps))
    _best_counts(np.log1p(steps), np.log1p(roughness), gaps, borders, counts, scores)
    return counts, scores


@kernel
def _best_counts(
    steps: Float64s,
    roughness: Float64s,
    gaps: Int64s,
    borders: Int64s,
    counts: Int64s,
    scores: Float64s,
) -> None:
    for index in range(len(gaps)):
        gap, border = gaps[index], borders[index]
        room = len(steps) - 2 * border + gap
        for count in range(2, room // (gap + max(2 * gap, _MIN_SIDE)) + 1):
            score = 0.0
            for number in range(1, 1 if room % count else count):
                end = border + number * room // count
                within = roughness[end - gap]
                for line in range(end - gap + 1, end):
                    within = max(within, roughness[line], steps[line])
                score += steps[end - gap] + steps[end] - 2 * within - _PRICE_OF_GUTTER
            if score > scores[index]:
                counts[index], scores[index] = count, score


def gutter_odds(grey: Float32s, gap: int) -> Float32s:
    """Return rough log odds that a gutter of any pattern ends before each line.

    One of the given width has a sudden step at both of its sides.
    """
    steps = np.log(abs(np.diff(grey, prepend=grey[:, 1:2])) + 4).mean(axis=0)

    def at(shift: int) -> Float32s:
        return np.asarray(steps.take(np.arange(len(steps)) + shift, mode="clip"))

    return np.asarray(8 * (np.minimum(at(0), at(-gap)) - np.maximum(at(1), at(-gap - 1))) - 3)

"""Propose lattices: rows and columns of equal cells whose sides lie on a picture's lines.

Each axis is searched alone for evenly spaced lines. Then every spacing across is tried with every
spacing down, since only together do they say along which stretch the lines must run.
"""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, Float64s, Int64s
from tilewright.vision.boxes import Box
from tilewright.vision.lines import BAND, Lines, widened

MOST_CELLS_A_SIDE = 40
LEAST_PITCH = 14
_PEAKS = 80
_WIDEST_GUTTER = 0.22  # Of the pitch.
_MOST_OBLONG = 2.6
_CHANCE_SUPPORT = 0.36  # A side with less counts against its lattice.
_SAME_LINE = 3  # In pixels.
_MOST_OF_A_SHAPE = 3
_MOST_ADDED = 6
_PAIRS_RANKED = 20_000
_ROOM_IN_PLACES = (10, 4, 3, 3)


class Spacing(NamedTuple):
    """`count` cells along one axis. Each is `length` long, and the rest of `pitch` is gutter."""

    start: float
    pitch: float
    length: float
    cells: int

    @property
    def starts(self) -> Int64s:
        return np.rint(self.start + self.pitch * np.arange(self.cells)).astype(np.int64)

    @property
    def ends(self) -> Int64s:
        return self.starts + round(self.length)

    @property
    def end(self) -> float:
        return self.start + self.pitch * (self.cells - 1) + self.length

    def moved(self, scale: float, shift: float) -> "Spacing":
        start, pitch, length = (scale * value for value in self[:3])
        return Spacing(start + shift, pitch, length, self.cells)


@dataclass(frozen=True)
class Lattice:
    across: Spacing
    down: Spacing

    @property
    def shape(self) -> tuple[int, int]:
        return self.down.cells, self.across.cells

    @property
    def box(self) -> Box:
        x, y = round(self.across.start), round(self.down.start)
        return x, y, round(self.across.end) - x, round(self.down.end) - y

    def is_like(self, other: "Lattice") -> bool:
        apart = max(abs(mine - theirs) for mine, theirs in zip(self.box, other.box, strict=True))
        return self.shape == other.shape and apart <= _SAME_LINE

    def side_support(self, upright: Lines, level: Lines) -> Float32s:
        """The support of each cell's left, right, top and bottom, as (4, rows, cols)."""
        across, down = self.across, self.down
        tops, bottoms = down.starts[:, None], down.ends[:, None]
        return np.stack(
            [upright.support(x, tops, bottoms) for x in (across.starts, across.ends)]
            + [level.support(y, across.starts, across.ends) for y in (tops, bottoms)]
        )

    def overrun(self, upright: Lines, level: Lines) -> float:
        """How well the inner lines run on for one more cell, on the side where they do so best."""
        supports = [
            lines.support(crossed.starts[1:], start, start + along.length).mean()
            for lines, crossed, along, edge in [
                (upright, self.across, self.down, level.last),
                (level, self.down, self.across, upright.last),
            ]
            for start in (along.start - along.pitch, along.start + along.cells * along.pitch)
            if -0.3 * along.pitch < start < edge - 0.5 * along.pitch
        ]
        return float(max(supports, default=0))

    def grown(self, side: int, upright: Lines, level: Lines) -> "Lattice | None":
        """With more cells on the left, right, top or bottom, as far as the next line there."""
        is_level, is_far = divmod(side, 2)
        if is_level:
            down = _grown(self.down, bool(is_far), level, self.across)
            return down and Lattice(self.across, down)
        across = _grown(self.across, bool(is_far), upright, self.down)
        return across and Lattice(across, self.down)


def _grown(spacing: Spacing, is_far: bool, lines: Lines, along: Spacing) -> Spacing | None:
    for more in range(1, _MOST_ADDED + 1):
        reach = more * spacing.pitch
        expected = round(spacing.end + reach if is_far else spacing.start - reach)
        near = expected + np.array(sorted(range(-more - 1, more + 2), key=abs))
        near = near[(near >= 0) & (near <= lines.last)]
        support = lines.support(near, along.start, along.end)
        if support.max(initial=0) > _CHANCE_SUPPORT:
            rim, cells = int(near[support.argmax()]), spacing.cells + more
            start, end = (spacing.start, rim) if is_far else (rim, spacing.end)
            pitch = (end - spacing.length - start) / (cells - 1)
            return Spacing(start, pitch, spacing.length, cells)
    return None


def propose(upright: Lines, level: Lines, rows: int | None, cols: int | None) -> list[Lattice]:
    """The best few different lattices in each of a few places, since a keypad is a lattice too."""
    across, down = _spacings(upright, cols), _spacings(level, rows)
    if not across or not down:
        return []
    pairs = _best_pairs(upright, level, across, down)
    # Each is an array of (axis, pair).
    start, pitch, length, cells = np.stack(
        [np.array(across).T[:, pairs[0]], np.array(down).T[:, pairs[1]]], axis=1
    )
    end = start + pitch * (cells - 1) + length
    left, found = np.arange(pairs.shape[1]), []
    for room in _ROOM_IN_PLACES:
        if not len(left):
            break
        first, last = start[:, left], end[:, left]
        shared = (np.minimum(last, last[:, :1]) - np.maximum(first, first[:, :1])).clip(0)
        is_here = 2 * shared[0] * shared[1] > np.multiply(*(last - first))
        here, left = left[is_here], left[~is_here]
        shapes: list[tuple[int, int]] = []
        while len(here) and len(shapes) < room:
            best = here[:1]
            found.append(Lattice(across[pairs[0, here[0]]], down[pairs[1, here[0]]]))
            shapes.append(found[-1].shape)
            is_like = cells[:, here] == cells[:, best]
            if shapes.count(shapes[-1]) < _MOST_OF_A_SHAPE:
                for values, share in (start, 0.2), (end, 0.2), (pitch, 0.04):
                    is_like &= abs(values[:, here] - values[:, best]) < share * pitch[:, here]
            here = here[~(is_like[0] & is_like[1])]
    return found


def _best_pairs(upright: Lines, level: Lines, across: list[Spacing], down: list[Spacing]) -> Int64s:
    """Indexes of spacings across and down, as (axis, pair), the best supported first."""
    sides, tops = _excess(upright, across, down), _excess(level, down, across).T
    # A list or a fence has lines one way only, so the weaker direction counts for more.
    scores = sides + tops + 2 * np.minimum(sides, tops)
    oblong = np.divide.outer([each.pitch for each in across], [each.pitch for each in down])
    flat = np.where(np.maximum(oblong, 1 / oblong) > _MOST_OBLONG, 0, scores).ravel()
    best = np.flatnonzero(flat > 0)
    best = best[np.argsort(-flat[best], kind="stable")[:_PAIRS_RANKED]]
    return np.stack(np.divmod(best, len(down)))


def _excess(lines: Lines, spacings: list[Spacing], stretches: list[Spacing]) -> Float32s:
    """For each spacing and stretch, by how many pixels its lines' support there exceeds chance."""
    beyond_chance = lines.sums - np.float32(_CHANCE_SUPPORT * BAND) * np.arange(
        lines.sums.shape[1], dtype=np.float32
    )
    totals = []
    for cells, alike in groupby(spacings, lambda spacing: spacing.cells):
        start, pitch, length, _ = np.array(list(alike)).T[..., None]
        starts = np.rint(start + pitch * np.arange(cells))
        sides = np.minimum(np.hstack([starts, starts + length]).astype(np.int64), lines.last)
        totals.append(beyond_chance[sides].sum(axis=1))
    sums = np.vstack(totals)
    first, last = lines.band([(each.start, each.end) for each in stretches]).T
    excess: Float32s = sums[:, last] - sums[:, first]
    return excess


def _spacings(lines: Lines, count: int | None) -> list[Spacing]:
    """For each count, the strongest spacings whose first and last cells start on strong lines."""
    peaks = lines.strongest(_PEAKS)
    first, last = (peaks[ends] for ends in np.triu_indices(len(peaks), 1))
    strength = np.log(widened(lines.strength) + 0.004)
    spacings = []
    for cells in [count] if count else range(2, MOST_CELLS_A_SIDE + 1):
        pitch = (last - first) / (cells - 1)
        # The last cell may be cut short by the picture's edge.
        fits = (pitch >= LEAST_PITCH) & (last + 0.55 * pitch <= lines.last)
        starts = np.rint(first[fits, None] + pitch[fits, None] * np.arange(cells)).astype(np.int64)
        kept = 1200 // cells**2 + 2 if not count else 200
        best = np.argsort(-strength[starts].sum(axis=1), kind="stable")[: 3 * kept]
        starts, pitch = starts[best], pitch[fits][best]
        lengths, end_strength = _lengths(strength, starts, pitch)
        best = np.argsort(-strength[starts].sum(axis=1) - end_strength, kind="stable")[:kept]
        found = np.column_stack([starts[:, 0], pitch, lengths])[best].tolist()
        spacings += [Spacing(start, step, length, cells) for start, step, length in found]
    return spacings


def _lengths(strength: Float32s, starts: Int64s, pitch: Float64s) -> tuple[Int64s, Float32s]:
    """For each row of starts, the cells' length that ends them on the strongest lines."""
    gutters = np.arange(int(_WIDEST_GUTTER * pitch.max(initial=0)) + 1)
    lengths = np.rint(pitch).astype(np.int64)[:, None] - np.minimum(
        gutters, (_WIDEST_GUTTER * pitch[:, None]).astype(np.int64)
    )
    ends = np.minimum(starts[:, None, :] + lengths[:, :, None], len(strength) - 1)
    totals = strength[ends].sum(axis=2)
    return lengths[np.arange(len(pitch)), totals.argmax(axis=1)], totals.max(axis=1)

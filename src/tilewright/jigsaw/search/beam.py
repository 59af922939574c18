"""The likeliest layouts of a few tiles, by beam search.

A *layout* has the tile of each cell, in reading order. Its *score* is the sum of its joins and of
what is known of each tile in its cell. The runners-up are kept, as they show what is in doubt.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from tilewright.core.arrays import Float32s, Int64s
from tilewright.jigsaw.costs.odds import Joins, balanced


@dataclass(frozen=True)
class Likelihoods:
    """`places[cell, tile]` is a log likelihood, as the joins are."""

    shape: tuple[int, int]
    joins: Joins
    places: Float32s

    @classmethod
    def of_joins(cls, shape: tuple[int, int], joins: Joins) -> Self:
        return cls(shape, joins, np.zeros_like(joins.across))

    def seams(self, layouts: Int64s) -> tuple[Float32s, Float32s]:
        tables = layouts.reshape(-1, *self.shape)
        across = self.joins.across[tables[:, :, :-1], tables[:, :, 1:]]
        return across, self.joins.down[tables[:, :-1], tables[:, 1:]]

    def scores(self, layouts: Int64s) -> Float32s:
        placed = self.places[np.arange(len(self.places)), layouts].sum(axis=1)
        scores: Float32s = placed + sum(seams.sum(axis=(1, 2)) for seams in self.seams(layouts))
        return scores


def likely_layouts(
    likelihoods: Likelihoods,
    width: int,
    alike: Sequence[Sequence[int]] = (),
    known: Int64s | None = None,
) -> Int64s:
    """Layouts, the best first. The tiles of each group that is `alike` come in just one order.

    A good layout that is already `known` is among them.
    """
    cells = np.arange(len(likelihoods.places)).reshape(likelihoods.shape)
    across, down = likelihoods.joins
    found = [] if known is None else [known[np.newaxis]]
    # A beam that starts among plain tiles loses its way, so one starts from each corner.
    for order, sideways, onwards in [
        (cells, across, down),
        (cells[::-1, ::-1], across.T, down.T),
        (cells[::-1].T, down.T, across),
        (cells[:, ::-1].T, down, across.T),
    ]:
        places = likelihoods.places[order.ravel()]
        beam = _beam(order.shape, Joins(sideways, onwards), places, width, alike)
        found.append(beam[:, np.argsort(order, axis=None)])
    rounds = [_ranked(likelihoods, np.vstack(found), alike)]
    while True:
        best = rounds[-1][0]
        rounds.append(_ranked(likelihoods, np.vstack([best, _variations(best, cells)]), alike))
        if np.array_equal(rounds[-1][0], best):
            return _ranked(likelihoods, np.vstack(rounds), ())


def best_layout(likelihoods: Likelihoods, width: int) -> Int64s:
    """A quick answer, from one beam."""
    layouts = _beam(likelihoods.shape, likelihoods.joins, likelihoods.places, width, ())
    best: Int64s = layouts[likelihoods.scores(layouts).argmax()]
    return best


def best_score(likelihoods: Likelihoods, width: int) -> float:
    return float(likelihoods.scores(best_layout(likelihoods, width)[np.newaxis])[0])


def _beam(
    shape: tuple[int, ...],
    joins: Joins,
    places: Float32s,
    width: int,
    alike: Sequence[Sequence[int]],
) -> Int64s:
    rows, cols = shape
    count = rows * cols
    # Balancing changes all whole layouts alike, but makes a partial one pay for taking a tile
    # that another needs more.
    across, down = (
        np.log(balanced(odds, rim) + 1e-30).astype(np.float32)
        for odds, rim in zip(joins, shape, strict=True)
    )
    follower = np.full(count, count)  # A tile is free once the look-alike before it is placed.
    for group in alike:
        follower[list(group[:-1])] = group[1:]
    barred = np.zeros((1, count + 1), np.float32)
    barred[0, follower] = -np.inf
    layouts, scores = np.zeros((1, count), np.int64), np.zeros(1, np.float32)
    for cell in range(count):
        row, col = divmod(cell, cols)
        gains = scores[:, None] + barred[:, :count] + places[cell]
        gains += across[layouts[:, cell - 1] if col else count, :count]
        gains += down[layouts[:, cell - cols] if row else count, :count]
        gains += (col == cols - 1) * across[:count, count] + (row == rows - 1) * down[:count, count]
        kept = np.flatnonzero(gains > -np.inf)
        if len(kept) > width:
            kept = kept[np.argpartition(-gains.ravel()[kept], width)[:width]]
        parents, tiles = np.divmod(kept, count)
        layouts, barred, scores = layouts[parents], barred[parents], gains.ravel()[kept]
        layouts[:, cell] = tiles
        barred[np.arange(len(kept)), tiles] = -np.inf
        barred[np.arange(len(kept)), follower[tiles]] = 0
    return layouts


def _variations(layout: Int64s, cells: Int64s) -> Int64s:
    """The layout with two tiles swapped, or with a band of its rows or columns rolled."""
    first, second = np.triu_indices(cells.size, 1)
    swaps = np.tile(cells.ravel(), (len(first), 1))
    swaps[np.arange(len(first)), first], swaps[np.arange(len(first)), second] = second, first
    rolls = []
    for axis in (0, 1):
        for start, end in zip(*np.triu_indices(cells.shape[axis] + 1, 1), strict=True):
            for shift in range(1, cells.shape[1 - axis]):
                rolled = cells.copy()
                band = rolled.swapaxes(0, axis)[start:end]
                band[:] = np.roll(band, shift, axis=1)
                rolls.append(rolled.ravel())
    return layout.take(np.vstack([swaps, rolls]))


def _ranked(likelihoods: Likelihoods, layouts: Int64s, alike: Sequence[Sequence[int]]) -> Int64s:
    for group in alike:
        is_member = np.isin(np.arange(layouts.shape[1]), group)
        layouts[is_member[layouts]] = np.tile(group, len(layouts))
    as_bytes = layouts.astype(np.uint8, order="C").view(f"V{layouts.shape[1]}")
    layouts = layouts[np.unique(as_bytes, return_index=True)[1]]
    return layouts[np.argsort(-likelihoods.scores(layouts), kind="stable")]

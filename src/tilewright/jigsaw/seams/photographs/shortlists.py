"""Each edge's *shortlist*: the partners that its forecast misses least.

In a small puzzle every edge is compared with every other. A large one, or one in a hurry,
uses an inverted file (Sivic and Zisserman, 2003): look-alike edges are sorted into *blocks*, and an
edge is compared with each block's mean, and then only with the members of the nearest blocks. That
misses some partners, most of which the other edges' first choices then point to. Edges that are
still in doubt after that look into many more blocks.
"""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, Int64s
from tilewright.core.control import Run
from tilewright.jigsaw.costs.dissimilarity import EXPECTED, SHOWN, Edges, dissimilarities, scan
from tilewright.jigsaw.costs.links import Shortlists
from tilewright.jigsaw.poses import FLIP, edges_round, first_poses, mirror_edge, pieces_of

_LANES = 64
_LONG = 24  # Of such an edge, if pieces are upright, every second pixel will do for a shortlist.
_WIDEST_BLOCK = 512
_MOST_FOR_ALL_PAIRS = 4096
_PROBES, _HASTY_PROBES = 8, 2  # Blocks that an edge looks into.
_DOUBTFUL_PROBES, _DOUBTFUL_SHARE = 96, 8  # If it stays in doubt: so many, or one in so many.
_LONGEST_INDEXED_LIST = 32  # A few blocks hold few good partners.
_SECONDS_FOR_AN_EDGE, _LONGEST_HASTY_LIST = 1e-4, 8  # With less time left, lists are this short.
_SECONDS_FOR_A_PIXEL_PAIR = 1.5e-9
_PIXEL_PAIRS_IN_SLICE = 24_000_000
_MENDING_ROUNDS = 3
_PADDING = -1
_SAMPLE = 600


class _Blocks(NamedTuple):
    """`shown` is (block, pixel, channel, member), so that a block stays in the cache. In an
    inverted file, `means` holds the blocks' means, in blocks of their own."""

    shown: Float32s
    members: Int64s
    means: "_Blocks | None" = None


class PartnerSearch:
    """Finds shortlists among pieces that may lie `turns` ways round, and have so many `faces`."""

    def __init__(self, edges: Edges, turns: int, faces: int, run: Run) -> None:
        self._edges, self._faces, self._run = edges, faces, run
        count, period = len(edges.profile), 4 // turns
        self._rivals = (count // 4 - faces) * turns
        # Under a time limit, half of what is left is kept for laying the pieces out.
        self._hurry_below = run.seconds_left / 2
        for_all_pairs = _SECONDS_FOR_A_PIXEL_PAIR * edges.length.sum() * self._rivals
        is_indexed = count // period > _MOST_FOR_ALL_PAIRS or (
            for_all_pairs > self._hurry_below and count // period > _PROBES * _LANES
        )
        self._blocks = [
            _blocks_of(edges, np.arange((side + 2) % period, count, period), is_indexed)
            for side in range(period)
        ]

    def all_shortlists(self, size: int) -> Shortlists:
        every = np.arange(len(self._edges.profile))
        is_indexed = self._blocks[0].means is not None
        if is_indexed:
            size = min(size, _LONGEST_INDEXED_LIST)
        if self._run.seconds_left < _SECONDS_FOR_AN_EDGE * len(every):
            size = min(size, _LONGEST_HASTY_LIST)
        lists = self._empty(len(every), size)
        self._fill_in(lists, every, thorough=False)
        if is_indexed and not self._run.should_stop():
            self._mend(lists)
            self._fill_in(lists, _in_doubt(lists), thorough=True)
            self._mend(lists)
        return lists

    def shortlists(self, asking: Int64s, size: int) -> Shortlists:
        """Rougher ones if time is short, and meaningless ones if the run is interrupted."""
        lists = self._empty(len(asking), size)
        self._search(lists, np.arange(len(asking)), asking, thorough=False)
        return lists

    def first_choices(self, asking: Int64s) -> Int64s:
        return self.shortlists(asking, 16).best()

    def _empty(self, count: int, size: int) -> Shortlists:
        shape = count, min(size, self._rivals)
        return Shortlists(np.zeros(shape, np.int32), np.zeros(shape, np.float32))

    def _fill_in(self, lists: Shortlists, edges: Int64s, thorough: bool) -> None:
        """A flipped face's shortlists are the mirror images of the other face's."""
        if self._faces == 2:
            edges = edges[edges & FLIP == 0]
        self._search(lists, edges, edges, thorough)
        if self._faces == 2:
            lists.partners[mirror_edge(edges)] = mirror_edge(lists.partners[edges].astype(np.int64))
            lists.dissimilarities[mirror_edge(edges)] = lists.dissimilarities[edges]

    def _search(self, lists: Shortlists, rows: Int64s, asking: Int64s, thorough: bool) -> None:
        """Write the asking edges' shortlists into some rows."""
        edges, run, period = self._edges, self._run, len(self._blocks)
        own_edges, size = first_poses(1, self._faces), lists.partners.shape[1]
        every = len(self._blocks[0].members)
        wanted = min(
            every, max(_DOUBTFUL_PROBES, every // _DOUBTFUL_SHARE) if thorough else _PROBES
        )

        def compare(side: int, some: Int64s) -> None:
            hasty = run.seconds_left < self._hurry_below
            if run.interrupted or (thorough and hasty):
                return
            run.report("comparing edges", (side + some[0] / len(asking)) / period)
            blocks, probes = self._blocks[side], None
            stride = 2 if period == 4 and edges.length[side] >= _LONG else 1
            if blocks.means:
                count = _HASTY_PROBES if hasty else wanted
                probes = _least_errors(edges, asking[some], blocks.means, None, 0, count, stride)
            best = _least_errors(edges, asking[some], blocks, probes, own_edges, size, stride)
            apart = np.empty(best.shape, np.float32)
            dissimilarities(edges, asking[some], best, apart)
            lists.partners[rows[some]], lists.dissimilarities[rows[some]] = best, apart

        for side, blocks in enumerate(self._blocks):
            here = np.flatnonzero(asking % period == side)
            rivals = wanted * _LANES + every if blocks.means else blocks.members.size
            step = 1 + _PIXEL_PAIRS_IN_SLICE // (rivals * edges.profile.shape[2])
            slices = [here[first : first + step] for first in range(0, len(here), step)]
            run.map(partial(compare, side), slices)

    def _mend(self, lists: Shortlists) -> None:
        for _ in range(0 if self._run.should_stop() else _MENDING_ROUNDS):
            for proposed in (_nearest_choosers(lists), *_loop_closers(lists)):
                self._admit(lists, proposed)

    def _admit(self, lists: Shortlists, proposed: Int64s) -> None:
        """Put each edge's proposed partner in place of its last, unless it is listed already."""
        own = pieces_of(np.arange(len(proposed)), self._faces) == pieces_of(proposed, self._faces)
        listed = (lists.partners == proposed.astype(np.int32)[:, np.newaxis]).any(axis=1)
        edges = np.flatnonzero(~own & ~listed)
        apart = np.empty((len(edges), 1), np.float32)
        dissimilarities(self._edges, edges, proposed[edges, np.newaxis], apart)
        places = edges, lists.dissimilarities[edges].argmax(axis=1)
        lists.partners[places], lists.dissimilarities[places] = proposed[edges], apart[:, 0]


def sample_edges(edges: Edges) -> Int64s:
    """Some edges, spread over all the pieces and, by an odd step, over all four sides."""
    return np.arange(0, len(edges.profile), len(edges.profile) // _SAMPLE | 1)


def _nearest_choosers(lists: Shortlists) -> Int64s:
    """For each edge, the nearest of those whose first choice it is, or else its own."""
    choosers, nearest_first = lists.best(), np.argsort(lists.least(), kind="stable")
    chosen, places = np.unique(choosers[nearest_first], return_index=True)
    choosers[chosen] = nearest_first[places]
    return choosers


def _loop_closers(lists: Shortlists) -> list[Int64s]:
    """For either end of each edge, the partner that three first choices round the corner imply."""
    best, closers = lists.best(), []
    for way in (-1, 1):
        edges = edges_round(np.arange(len(best)), way)
        for _ in range(3):
            edges = edges_round(best[edges], way)
        closers.append(edges)
    return closers


def _in_doubt(lists: Shortlists) -> Int64s:
    """The edges whose first choice closes no loop, and could be bettered."""
    return np.flatnonzero(
        np.all(_loop_closers(lists) != lists.best(), axis=0) & (lists.least() > 0)
    )


def _least_errors(
    edges: Edges,
    asking: Int64s,
    blocks: _Blocks,
    probes: Int64s | None,
    own_edges: int,
    size: int,
    stride: int,
) -> Int64s:
    """For each asking edge, the best members of the blocks that it probes: by default, all."""
    if probes is None:
        probes = np.tile(np.arange(len(blocks.members)), (len(asking), 1))
    order = np.argsort(probes.astype(np.int16), axis=None, kind="stable")
    visits = np.stack([*np.divmod(order, probes.shape[1]), probes.take(order)], axis=1)
    sums = np.empty(blocks.members.shape[1], np.float32)
    keys = np.empty((*probes.shape, len(sums)), np.int64)
    scan(edges, asking, blocks.shown, blocks.members, visits, own_edges, stride, sums, keys)
    keys = keys.reshape(len(asking), -1)
    keys.partition(size - 1, axis=1)
    least: Int64s = (np.sort(keys[:, :size], axis=1) & 0xFFFFFFFF) ^ asking[:, np.newaxis]
    return least


def _blocks_of(edges: Edges, others: Int64s, is_indexed: bool) -> _Blocks:
    shown = edges.profile[others, SHOWN:EXPECTED, : int(edges.length[others[0]])]
    if not is_indexed:
        return _in_order(shown, others)
    order = _look_alikes_together(shown.reshape(len(others), -1))
    blocks = _packed(shown[order], others[order], _LANES)
    means = blocks.shown.mean(axis=3, where=blocks.members[:, None, None] != _PADDING)
    return blocks._replace(means=_in_order(means.swapaxes(1, 2), np.arange(len(means))))


def _in_order(shown: Float32s, names: Int64s) -> _Blocks:
    count = math.ceil(len(names) / _WIDEST_BLOCK)
    return _packed(shown, names, math.ceil(len(names) / count / _LANES) * _LANES)


def _packed(shown: Float32s, names: Int64s, width: int) -> _Blocks:
    members = np.append(names, np.full(-len(names) % width, _PADDING)).reshape(-1, width)
    padded = np.resize(shown, (*members.shape, *shown.shape[1:]))
    return _Blocks(np.ascontiguousarray(padded.transpose(0, 3, 2, 1)), members)


def _look_alikes_together(points: Float32s) -> Int64s:
    """An order in which each run of `_LANES` points is a leaf of a principal-axis tree."""
    order = np.arange(len(points))
    branches = [order]
    while branches:
        branch = branches.pop()
        if len(branch) > _LANES:
            centred = points[branch] - points[branch].mean(axis=0)
            branch[:] = branch[np.argsort(_along_principal_axis(centred), kind="stable")]
            half = math.ceil(len(branch) / _LANES) // 2 * _LANES
            branches += [branch[:half], branch[half:]]
    return order


def _along_principal_axis(centred: Float32s) -> Float32s:
    """By power iteration from the outermost point. Without BLAS, whose sums vary by machine."""
    axis = centred[np.einsum("pd,pd->p", centred, centred).argmax()]
    for _ in range(3):
        axis = np.einsum("p,pd->d", np.einsum("pd,d->p", centred, axis), centred)
        axis /= np.abs(axis).max() + 1e-9
    along: Float32s = np.einsum("pd,d->p", centred, axis)
    return along

"""The shortlists as a graph: two edges are *linked*, both ways, if either lists the other."""

from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, Int32s, Int64s, UInt32s
from tilewright.core.jit.kernels import kernel


class Shortlists(NamedTuple):
    """Arrays of (edge, rank)."""

    partners: Int32s
    dissimilarities: Float32s

    def best(self) -> Int64s:
        ranks = self.dissimilarities.argmin(axis=1)
        best: Int64s = self.partners[np.arange(len(ranks)), ranks].astype(np.int64)
        return best

    def least(self) -> Float32s:
        least: Float32s = self.dissimilarities.min(axis=1)
        return least


class Links(NamedTuple):
    """Compressed sparse rows: an edge's links run from its entry in `starts` up to the next one.
    Each has a partner, a cost, and the number of its `reverse`: the same seam from the other side.
    Unsigned numbers spare the kernels their checks for negative indexes."""

    starts: UInt32s
    partners: UInt32s
    costs: Float32s
    reverse: Int32s


def linked(partners: Int32s, costs: Float32s) -> Links:
    """From arrays of (edge, rank). An edge's own choices stay first, and in their order."""
    count, width = partners.shape
    reverse = np.full(partners.size, -1, np.int32)
    _find_mutual(partners, reverse)
    unrequited = np.flatnonzero(reverse < 0).astype(np.int32)
    reverse[unrequited] = partners.size + np.arange(len(unrequited))
    owners = np.append(np.arange(count, dtype=np.int32).repeat(width), partners.take(unrequited))
    order = np.argsort(owners, kind="stable")
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return Links(
        np.append(0, np.bincount(owners).cumsum()).astype(np.uint32),
        np.append(partners, unrequited // width)[order].astype(np.uint32),
        np.append(costs, costs.take(unrequited))[order],
        places[np.append(reverse, unrequited)[order]],
    )


def likeliest(links: Links, probabilities: Float32s, count: int) -> tuple[Int32s, Float32s]:
    """Each edge's likeliest partners, and their probabilities. Ties keep their order."""
    shape = len(links.starts) - 1, min(count, int(np.diff(links.starts).min()))
    partners, greatest = np.zeros(shape, np.int32), np.full(shape, -1, np.float32)
    _insertion_sort(links, probabilities, partners, greatest)
    return partners, greatest


@kernel
def _find_mutual(partners: Int32s, reverse: Int32s) -> None:
    width = partners.shape[1]
    for edge in range(len(partners)):
        for rank in range(width):
            partner, found = partners[edge, rank], -1
            for back in range(width):
                found = max(found, back if partners[partner, back] == edge else -1)
            if found >= 0:
                reverse[edge * width + rank] = partner * width + found


@kernel
def _insertion_sort(links: Links, values: Float32s, partners: Int32s, greatest: Float32s) -> None:
    for edge in range(len(partners)):
        for link in range(links.starts[edge], links.starts[edge + 1]):
            rank = partners.shape[1] - 1
            if values[link] <= greatest[edge, rank]:
                continue
            while rank and greatest[edge, rank - 1] < values[link]:
                partners[edge, rank] = partners[edge, rank - 1]
                greatest[edge, rank] = greatest[edge, rank - 1]
                rank -= 1
            partners[edge, rank], greatest[edge, rank] = links.partners[link], values[link]

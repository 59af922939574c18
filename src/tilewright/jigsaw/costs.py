"""What a seam between two edges costs, and each edge's most likely partners.

The *misfit* of two edges is how far each is from what the other expects. A seam's *cost* is the
logarithm of its misfit over that of the two edges' second-best partners, so a clear match is
well below zero, a guess is near zero, and all plain mismatches cost the same. Costs are whole
numbers, in which `UNIT` stands for 1, so that sums of them are exact.

No table of all pairs is kept. Each edge has a short list of *candidates*; any other cost is
worked out when it is asked for, and remembered in a table of fixed size.
"""

import math
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, Int32s, Int64s
from tilewright.core.control import Run
from tilewright.core.kernels import inner, kernel, vector_kernel
from tilewright.jigsaw.edges import EXPECTED, SHOWN, WEIGHT, Edges

UNIT = 4096
CANDIDATES = 16

_SHORTLIST = 32
_BLOCK = 256
_PIXEL_PAIRS_IN_SLICE = 40_000_000
_ONE = np.float32(1)
_BITS_OF_ONE = 0x3F800000
_PER_BIT = np.float32(2.0**-23)
_GOLDEN = 0x9E3779B1
TUNE = dict(floor=.02, cap=1., power=0., short=32, cand=16, sink=0, rank=1, lead=1., cheap=1.)


class Costs(NamedTuple):
    """`turns` is how many ways a piece may lie: 1, 2 or 4. `par` is half the logarithm of each
    edge's second-best misfit. With `plain`, a cost is the mean squared difference itself."""

    edges: Edges
    turns: int
    plain: bool
    par: Float32s
    memo: Int64s
    candidates: Int32s
    candidate_costs: Int32s
    tune: Float32s


def compare_edges(edges: Edges, turns: int, run: Run) -> Costs | None:
    """The costs of a puzzle's seams, or None if the run was stopped first."""
    every = np.arange(len(edges.profile), dtype=np.int32)
    found = shortlists(edges, every, turns, run)
    if found is None:
        return None
    partners, misfits = found
    tune = np.array([TUNE["floor"], TUNE["cap"], TUNE["power"], TUNE["lead"], TUNE["cheap"]], np.float32)
    logs = np.log(misfits + tune[0]) if not tune[2] else (misfits + tune[0]) ** tune[2] / tune[2]
    par = np.sort(logs, axis=1)[:, min(TUNE["rank"], logs.shape[1] - 1)] / 2
    for _ in range(TUNE["sink"]):
        par = (par + np.sort(logs - par[partners], axis=1)[:, min(TUNE["rank"], logs.shape[1] - 1)]) / 2
    return _ranked(Costs(edges, turns, False, par, _memo(edges), partners, partners, tune))


def as_plain(costs: Costs) -> Costs:
    return _ranked(costs._replace(plain=True, memo=_memo(costs.edges)))


def shortlists(
    edges: Edges, asking: Int32s, turns: int, run: Run
) -> tuple[Int32s, Float32s] | None:
    """For each asking edge, the partners nearest to what it expects, and the misfits with them."""
    count, period = len(edges.profile), 4 // turns
    size = min(TUNE["short"], (count // 4 - 1) * turns)
    partners = np.zeros((len(asking), size), np.int32)
    misfits = np.zeros((len(asking), size), np.float32)
    step = 1 + _PIXEL_PAIRS_IN_SLICE * period // (count * edges.profile.shape[2])
    done = 0
    for side in range(period):
        others = np.arange((side + 2) % period, count, period, dtype=np.int32)
        shown = _in_blocks(edges, others)
        rows = np.flatnonzero(asking % period == side)

        def compare(some: Int64s, others: Int32s = others, shown: Float32s = shown) -> None:
            if not run.should_stop():
                run.report("comparing edges", (done + np.searchsorted(rows, some[0])) / len(asking))
                partners[some], misfits[some] = _compare(edges, asking[some], others, shown, size)

        run.map(compare, [rows[first : first + step] for first in range(0, len(rows), step)])
        done += len(rows)
    return None if run.should_stop() else (partners, misfits)


def _in_blocks(edges: Edges, others: Int32s) -> Float32s:
    """What the edges show as (block, pixel, channel, edge), so that a block stays in the cache."""
    padded = np.resize(others, -(-len(others) // _BLOCK) * _BLOCK).reshape(-1, _BLOCK)
    return np.ascontiguousarray(edges.profile[padded, SHOWN:EXPECTED].transpose(0, 3, 2, 1))


def _compare(
    edges: Edges, asking: Int32s, others: Int32s, shown: Float32s, size: int
) -> tuple[Int32s, Float32s]:
    partners = np.zeros((len(asking), size), np.int32)
    misfits = np.full((len(asking), size), np.inf, np.float32)
    _scan(edges, asking, others, shown, np.zeros(_BLOCK, np.float32), partners, misfits)
    return partners, misfits


def _memo(edges: Edges) -> Int64s:
    return np.zeros(1 << min(22, (128 * len(edges.profile)).bit_length()), np.int64)


def _ranked(costs: Costs) -> Costs:
    """The costs with only the cheapest of each edge's candidates, in order."""
    prices = np.zeros_like(costs.candidates)
    _price_candidates(costs, prices)
    order = np.argsort(prices, axis=1, kind="stable")[:, :TUNE["cand"]]
    return costs._replace(
        candidates=np.take_along_axis(costs.candidates, order, axis=1),
        candidate_costs=np.take_along_axis(prices, order, axis=1),
    )


@inner
def _pixel_miss(
    whitening: tuple[float, ...], weight: float, a: float, b: float, c: float, robust: bool
) -> float:
    """What one pixel adds, from its misses in three channels."""
    aa, ba, bb, ca, cb, cc = whitening
    a, b, c = aa * a, ba * a + bb * b, ca * a + cb * b + cc * c
    square = weight * (a * a + b * b + c * c)
    if not robust:
        return square
    # A float's bits are its base-2 logarithm to within 0.09, and these vectorise.
    bits = np.int32(np.float32(_ONE + square).view(np.int32) - _BITS_OF_ONE)
    return np.float32(bits) * _PER_BIT


@inner
def _triangle(whitening: Float32s, edge: int) -> tuple[float, ...]:
    w = whitening[edge]
    return w[0, 0], w[1, 0], w[1, 1], w[2, 0], w[2, 1], w[2, 2]


@vector_kernel
def _surprise(profile: Float32s, whitening: Float32s, robust: bool, edge: int, other: int) -> float:
    """How far the other edge is from what this one expects, summed over the pixels."""
    triangle, own, met = _triangle(whitening, edge), profile[edge], profile[other]
    total = np.float32(0)
    for p in range(profile.shape[2]):
        a = met[SHOWN, p] - own[EXPECTED, p]
        b = met[SHOWN + 1, p] - own[EXPECTED + 1, p]
        c = met[SHOWN + 2, p] - own[EXPECTED + 2, p]
        total += _pixel_miss(triangle, own[WEIGHT, p], a, b, c, robust)
    return total


@inner
def _misfit(edges: Edges, edge: int, other: int) -> float:
    there = _surprise(edges.profile, edges.whitening, edges.robust, edge, other)
    back = _surprise(edges.profile, edges.whitening, edges.robust, other, edge)
    return (math.sqrt(there) + math.sqrt(back)) / (2 * math.sqrt(edges.length[edge]))


@vector_kernel
def _scan(
    edges: Edges,
    asking: Int32s,
    others: Int32s,
    shown: Float32s,
    totals: Float32s,
    partners: Int32s,
    misfits: Float32s,
) -> None:
    """Fill the shortlists by `_surprise` for a block at a time, then add the opposite view."""
    for block in range(len(shown)):
        members = others[block * _BLOCK : (block + 1) * _BLOCK]
        for row, edge in enumerate(asking):
            triangle, own = _triangle(edges.whitening, edge), edges.profile[edge]
            for lane in range(_BLOCK):
                totals[lane] = 0
            for p in range(int(edges.length[edge])):
                met, weight = shown[block, p], own[WEIGHT, p]
                a, b, c = own[EXPECTED, p], own[EXPECTED + 1, p], own[EXPECTED + 2, p]
                for lane in range(_BLOCK):
                    misses = met[0, lane] - a, met[1, lane] - b, met[2, lane] - c
                    totals[lane] += _pixel_miss(triangle, weight, *misses, edges.robust)
            for lane, other in enumerate(members):
                if totals[lane] < misfits[row, -1] and other >> 2 != edge >> 2:
                    _insert(partners[row], misfits[row], other, totals[lane])
    for row, edge in enumerate(asking):
        for rank in range(partners.shape[1]):
            misfits[row, rank] = _misfit(edges, np.int64(edge), np.int64(partners[row, rank]))


@inner
def _insert(partners: Int32s, misfits: Float32s, partner: int, misfit: float) -> None:
    rank = len(partners) - 1
    while rank > 0 and misfits[rank - 1] > misfit:
        partners[rank], misfits[rank] = partners[rank - 1], misfits[rank - 1]
        rank -= 1
    partners[rank], misfits[rank] = partner, misfit


@kernel
def _fresh_cost(edges: Edges, par: Float32s, plain: bool, tune, edge: int, other: int) -> int:
    if other >= len(par):  # A hole, which stands for a missing piece, fits anywhere.
        return 0
    misfit = _misfit(edges, edge, other)
    if plain:
        return round(UNIT * misfit * misfit)
    log = math.log(misfit + tune[0]) if tune[2] == 0 else (misfit + tune[0]) ** tune[2] / tune[2]
    share = math.sqrt(edges.length[edge] / max(edges.length[0], edges.length[1]))
    return round(UNIT * share * min(tune[1], log - par[edge] - par[other]))


@inner
def seam_cost(costs: Costs, edge: int, other: int) -> int:
    """Threads share the memo safely: an entry is one word, holding both its key and its cost."""
    edge, other = min(edge, other), max(edge, other)
    # An edge and a slot leave only one choice of `other`'s low bits, so the key omits them.
    slot = ((edge * _GOLDEN >> 8) + (other >> 2) + (other & 3) * 1031) & (len(costs.memo) - 1)
    key = 1 + (edge << 12 | other >> 8 << 2 | other & 3)
    entry = costs.memo[slot]
    if entry & 0xFFFFFFFF != key:
        entry = _fresh_cost(costs.edges, costs.par, costs.plain, costs.tune, edge, other) << 32 | key
        costs.memo[slot] = entry
    return entry >> 32


@kernel
def _price_candidates(costs: Costs, prices: Int32s) -> None:
    for edge in range(len(prices)):
        for rank in range(prices.shape[1]):
            prices[edge, rank] = seam_cost(costs, edge, np.int64(costs.candidates[edge, rank]))

"""What a seam between two edges costs, and each edge's most likely partners.

A clear match costs well below zero, a guess about zero, and all plain mismatches the same. An edge
that lies on the picture's *frame* has a cost too. Costs are whole numbers, in which `UNIT` stands
for 1, so that their sums are exact. Each edge has a short list of *candidates*.

A measure that compares all pairs lists their costs. Photographs may have too many pieces for that,
so their costs are worked out on demand, from the edges' forecasts: the logarithm of a seam's
dissimilarity, less its edges' *par*, which is what a good rival would score. Either way, a cost is
remembered in a cache of bounded size, the *memo*.
"""

import math
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, Int32s, Int64s
from tilewright.core.control import Run
from tilewright.core.jit.kernels import inner, kernel
from tilewright.jigsaw.costs.dissimilarity import Edges, dissimilarity
from tilewright.jigsaw.costs.links import Shortlists, likeliest, linked
from tilewright.jigsaw.costs.loop_support import match_probabilities

UNIT = 4096

# Each stage of the comparison knows more, takes longer for a partner, and keeps fewer.
# The more ways pieces may turn, the more rivals a true partner has.
SHORTLISTED = {1: 32, 2: 64, 4: 64}
_WEIGHED, _CANDIDATES = {1: 24, 2: 32, 4: 40}, 14
_WEIGHED_IF_DAMAGED = 72
_LEAST_DISSIMILARITY = 0.1  # Without it, blank edges would fit each other infinitely well.
_DEAREST = 1.0
_MOST_RANKS = 256
_MOST_MEMO_BITS, _LEAST_MEMO_BITS = 22, 9
_EMPTY_SLOT = 0
_NONE = np.zeros((0, 0), np.int32)


class Corrections(NamedTuple):
    """What the network adds to the log dissimilarity of each edge with some of its partners."""

    partners: Int32s
    amounts: Float32s


class Costs(NamedTuple):
    """`turns` is how many ways a piece may lie: 1, 2 or 4. With `plain`, a cost is the mean squared
    difference itself. An edge's `candidates` come likeliest first, and `probabilities` holds the
    probability that each is its true partner. Costs come from `listed`, which is laid out as
    `listed_partners` says, or if that is empty from `edges`, `par` and `corrections`."""

    edges: Edges
    turns: int
    plain: bool
    par: Float32s
    memo: Int64s
    candidates: Int32s
    probabilities: Float32s
    faces: int
    corrections: Corrections
    listed: Int32s
    frame: Int32s


def costs_from(
    edges: Edges,
    lists: Shortlists,
    turns: int,
    faces: int,
    run: Run,
    corrections: Corrections | None = None,
) -> Costs:
    """The costs, given every edge's shortlist."""
    partners, logs = lists.partners, log_dissimilarities(lists.dissimilarities)
    weighed = _WEIGHED[turns]
    if corrections:
        weighed = _WEIGHED_IF_DAMAGED
        _add_corrections(corrections, partners, logs)
    else:
        corrections = Corrections(partners[:, :0].copy(), logs[:, :0].copy())
    par = pars(partners, logs)
    merits = par[:, np.newaxis] + par[partners] - logs
    candidates, probabilities = _candidates(partners, merits, weighed, run)
    memo, frame = _memo(64 * len(par)), np.zeros(len(par), np.int32)
    return Costs(
        edges, turns, False, par, memo, candidates, probabilities, faces, corrections, _NONE, frame
    )


def listed_partners(edge_count: int, turns: int) -> Int32s:
    """Return, for each edge, the edges that may meet it: one for each face and turn."""
    columns = np.arange(edge_count // 4 * turns, dtype=np.int32)
    sides = (np.arange(4, dtype=np.int32)[:, np.newaxis] + 2 + columns % turns * (4 // turns)) % 4
    return np.tile(4 * (columns // turns) + sides, (edge_count // 4, 1))


def listed_costs(seams: Float32s, frame: Float32s, turns: int, faces: int, run: Run) -> Costs:
    """Return the costs for a table of all seams, in which a piece never meets itself."""
    count, rivals = len(seams), seams.shape[1] - faces * turns
    nearest = np.argsort(seams, axis=1, kind="stable")[:, : min(rivals, _WEIGHED[turns])]
    partners = np.take_along_axis(listed_partners(count, turns), nearest, axis=1)
    merits = -np.take_along_axis(seams, nearest, axis=1)
    candidates, probabilities = _candidates(partners, merits, _WEIGHED[turns], run)
    nothing = np.zeros((0, 0, 0), np.float32)
    return Costs(
        Edges(nothing, nothing, nothing.ravel(), robust=False),
        turns,
        False,
        np.zeros(count, np.float32),
        _memo(64 * count),
        candidates,
        probabilities,
        faces,
        Corrections(_NONE, _NONE.astype(np.float32)),
        *(np.rint(UNIT * np.minimum(each, _DEAREST)).astype(np.int32) for each in (seams, frame)),
    )


def _candidates(
    partners: Int32s, merits: Float32s, weighed: int, run: Run
) -> tuple[Int32s, Float32s]:
    partners, merits = _greatest(partners, merits, weighed)
    links = linked(partners, -merits)
    return likeliest(links, match_probabilities(links, run), _CANDIDATES)


def log_dissimilarities(dissimilarities: Float32s) -> Float32s:
    logs: Float32s = np.log(dissimilarities + _LEAST_DISSIMILARITY)
    return logs


def cheapest(lists: Shortlists, count: int) -> Shortlists:
    """The shortlists, cut down to the partners with which each edge's seams would cost least."""
    logs = log_dissimilarities(lists.dissimilarities)
    places = _places_of_greatest(pars(lists.partners, logs)[lists.partners] - logs, count)
    return Shortlists(lists.partners.take(places), lists.dissimilarities.take(places))


def as_plain(costs: Costs) -> Costs:
    """The textbook's costs. Its blind moves ask for all pairs, so the memo is larger."""
    pairs = len(costs.par) ** 2 * costs.turns // 4
    return costs._replace(plain=True, memo=_memo(max(pairs, 64 * len(costs.par))))


def with_probabilities(costs: Costs, probabilities: Float32s) -> Costs:
    """The same costs, with other probabilities for the same candidates."""
    candidates, probabilities = _greatest(costs.candidates, probabilities, _CANDIDATES)
    return costs._replace(candidates=candidates, probabilities=probabilities)


def candidate_costs(costs: Costs, count: int) -> Int64s:
    """The costs of each edge's first few candidates."""
    partners = costs.candidates[:, :count]
    return _priced(costs, np.arange(len(partners)), partners)


def pair_costs(costs: Costs, edges: Int64s, others: Int64s) -> Int64s:
    """Return what each of some edges costs beside each of others. A negative one is a hole's."""
    edges, others = (np.where(each < 0, len(costs.frame), each) for each in (edges, others))
    return _priced(costs, edges, np.tile(others, (len(edges), 1)))


def _priced(costs: Costs, edges: Int64s, partners: Int32s | Int64s) -> Int64s:
    table = partners.astype(np.int64, order="C")
    _price(costs, edges, table)
    return table


def pars(partners: Int32s, logs: Float32s) -> Float32s:
    """Return shares for the edges such that each one's second-best seam costs about nothing."""
    if logs.shape[1] == 1:  # Two upright pieces: the rival is the other way round.
        return np.full(len(logs), logs.mean() / 2, np.float32)
    par = np.sort(logs)[:, 1] / 2
    for _ in range(3):
        par = (par + np.sort(logs - par[partners])[:, 1]) / 2
    return par.astype(np.float32)


def _greatest(partners: Int32s, values: Float32s, count: int) -> tuple[Int32s, Float32s]:
    """Each edge's partners with the greatest values, and those values."""
    places = _places_of_greatest(values, count)
    return partners.take(places), values.take(places)


def _places_of_greatest(values: Float32s, count: int) -> Int64s:
    """Flat indexes, for each row. Ties keep their order; this is quicker than a stable argsort."""
    keys = np.rint(values * -(1 << 18)).astype(np.int32) * _MOST_RANKS
    ranks = np.sort(keys + np.arange(keys.shape[1], dtype=np.int32))[:, :count] % _MOST_RANKS
    return ranks.astype(np.int64) + np.arange(0, keys.size, keys.shape[1])[:, np.newaxis]


def _memo(entries: int) -> Int64s:
    bits = min(max(entries.bit_length(), _LEAST_MEMO_BITS), _MOST_MEMO_BITS)
    return np.full(1 << bits, _EMPTY_SLOT, np.int64)


@inner
def seam_cost(costs: Costs, edge: int, other: int) -> int:
    """The cost of a seam, from the memo if it is there.

    The memo is a direct-mapped cache: a seam has one slot, and evicts whatever was in it. An entry
    is a cost and the seam's tag in a single word, so threads can share the memo without a lock.
    """
    edge, other = min(edge, other), max(edge, other)
    slot, tag = _slot(edge, other, len(costs.memo)), _tag(edge, other)
    entry = costs.memo[slot]
    if _tag_in(entry) != tag:
        if other >= len(
            costs.frame
        ):  # A hole, which stands for a missing piece, is like the frame.
            cost = frame_cost(costs, edge)
        elif len(costs.listed):
            turn = (other - edge - 2 & 3) * costs.turns // 4
            cost = int(costs.listed[edge, (other >> 2) * costs.turns + turn])
        else:
            cost = _fresh_cost(costs.edges, costs.corrections, costs.par, costs.plain, edge, other)
        entry = costs.memo[slot] = _entry(cost, tag)
    return _cost_in(entry)


@inner
def frame_cost(costs: Costs, edge: int) -> int:
    return int(costs.frame[edge]) if edge < len(costs.frame) else 0


@inner
def _slot(edge: int, other: int, slots: int) -> int:
    """An edge's seams take consecutive slots, from a start that Fibonacci hashing scatters."""
    return ((edge * 0x9E3779B1 >> 8) + other) & (slots - 1)


@inner
def _tag(edge: int, other: int) -> int:
    """Tells apart the seams that share a slot. The slot itself settles the low bits of `other`."""
    return _EMPTY_SLOT + 1 + (edge << 12 | other >> _LEAST_MEMO_BITS)


@inner
def _entry(cost: int, tag: int) -> int:
    return cost << 32 | tag


@inner
def _tag_in(entry: int) -> int:
    return entry & 0xFFFFFFFF


@inner
def _cost_in(entry: int) -> int:
    return entry >> 32


@kernel
def _fresh_cost(
    edges: Edges, corrections: Corrections, par: Float32s, plain: bool, edge: int, other: int
) -> int:
    apart = dissimilarity(edges, edge, other)
    if plain:
        return round(UNIT * apart * apart)
    log = math.log(apart + _LEAST_DISSIMILARITY) + _correction(corrections, edge, other)
    cost = min(_DEAREST, log - par[edge] - par[other])
    # The short sides of oblong pieces are weaker evidence.
    share = math.sqrt(edges.length[edge] / max(edges.length[0], edges.length[1]))
    return math.floor(UNIT * share * cost + 0.5)


@inner
def _correction(corrections: Corrections, edge: int, other: int) -> float:
    partners, amounts = corrections
    for rank in range(partners.shape[1]):
        if partners[edge, rank] == other:
            return float(amounts[edge, rank])
        if partners[other, rank] == edge:
            return float(amounts[other, rank])
    return 0.0


@kernel
def _add_corrections(corrections: Corrections, partners: Int32s, logs: Float32s) -> None:
    for edge in range(len(logs)):
        for rank in range(logs.shape[1]):
            logs[edge, rank] += _correction(corrections, edge, int(partners[edge, rank]))


@kernel
def _price(costs: Costs, edges: Int64s, partners: Int64s) -> None:
    """Put the cost of each seam in the place of its partner."""
    for row in range(len(edges)):
        for col in range(partners.shape[1]):
            partners[row, col] = seam_cost(costs, edges[row], partners[row, col])

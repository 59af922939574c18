"""Single rows or columns of pixels, as capture-the-flag puzzles shuffle them.

A line has no front or back, so putting lines in order is a symmetric travelling salesman's path,
which the annealer's moves do not suit. The greedy edge heuristic solves it well: join the two most
alike ends of different chains, until one chain is left. 2-opt and Or-opt moves then mend its
mistakes. Nothing tells the path from its reverse.
"""

from collections.abc import Iterator

import numpy as np

from tilewright.core.arrays import Float32s, Float64s, Int64s
from tilewright.core.control import Run
from tilewright.vision.levels import squared_distances

_NEAREST = 8
_PAIRS_AT_ONCE = 2**22
_MOST_IMPROVED = 5000  # Improving needs the distances of all pairs.
_LONGEST_MOVED = 3


def order_lines(levels: Float32s, run: Run) -> tuple[Int64s, Float64s]:
    """Return the order of some vectors along a short path, and the confidence in each step."""
    order = _greedy_path(levels, run)
    if len(order) <= _MOST_IMPROVED:
        order = _improved(order, levels, run)
    return order, _confidence(levels[order])


def _greedy_path(levels: Float32s, run: Run) -> Int64s:
    """Lines that are the same count as one, since they would crowd out all other candidates."""
    copies: dict[bytes, list[int]] = {}
    for index, line in enumerate(levels):
        copies.setdefault(line.tobytes(), []).append(index)
    chains = {chain[0]: chain for chain in copies.values()}
    chains |= {chain[-1]: chain for chain in copies.values()}  # Each chain, by both of its ends.
    centred, count = levels - levels.mean(axis=0), len(copies)
    while count > 1 and not run.should_stop():
        run.report("ordering lines", 1 - count / len(copies))
        for ours, theirs in _likely_joins(centred, np.array(sorted(chains)), run):
            first, second = chains.get(ours), chains.get(theirs)
            if first and second and first is not second:
                first = first if first[-1] == ours else first[::-1]
                joined = first + (second if second[0] == theirs else second[::-1])
                del chains[ours], chains[theirs]
                chains[joined[0]] = chains[joined[-1]] = joined
                count -= 1
    return np.concatenate([chain for end, chain in chains.items() if end == chain[0]])


def _likely_joins(levels: Float32s, ends: Int64s, run: Run) -> Iterator[tuple[int, int]]:
    """Each end with its nearest others, the most alike first."""
    lines, kept = levels[ends], min(_NEAREST, len(ends))
    nearest, distances = np.zeros((len(ends), kept), np.int64), np.zeros((len(ends), kept))
    step = _PAIRS_AT_ONCE // len(ends) + 1
    for some in (slice(first, first + step) for first in range(0, len(ends), step)):
        if run.should_stop():
            return
        apart = squared_distances(lines[some], lines)
        nearest[some] = np.argpartition(apart, kept - 1, axis=1)[:, :kept]
        distances[some] = np.take_along_axis(apart, nearest[some], axis=1)
    ranking = np.argsort(distances, axis=None, kind="stable")
    yield from zip(
        ends[ranking // kept].tolist(), ends[nearest.take(ranking)].tolist(), strict=True
    )


def _improved(order: Int64s, levels: Float32s, run: Run) -> Int64s:
    """The path is closed into a tour by a last city that is at no distance from any other."""
    centred = levels - levels.mean(axis=0)
    apart = np.sqrt(squared_distances(centred, centred))
    apart = np.pad(np.rint(np.minimum(apart, apart.T)), (0, 1))
    tour, fruitless = np.append(order, len(order)), 0
    while fruitless < len(tour) and not run.should_stop():
        shorter = _shorter_tour(tour, apart)
        tour, fruitless = (np.roll(tour, -1), fruitless + 1) if shorter is None else (shorter, 0)
    return np.roll(tour, -tour.argmax())[1:]


def _shorter_tour(tour: Int64s, apart: Float32s) -> Int64s | None:
    """After the best move of a stretch that starts at the second city, if one is of any use."""
    before, first, nexts = tour[0], tour[1], np.roll(tour, -1)
    links = apart[tour, nexts]
    savings = (links[0] + links - apart[before, tour] - apart[first, nexts])[1:]
    if savings.max() > 0:
        end = savings.argmax() + 2
        return np.concatenate([tour[:1], tour[1:end][::-1], tour[end:]])
    for end in range(2, min(_LONGEST_MOVED + 2, len(tour) - 1)):
        saved = links[0] + links[end - 1] - apart[before, tour[end]]
        for stretch in (tour[1:end], tour[1:end][::-1]):
            savings = (saved + links - apart[stretch[0], tour] - apart[stretch[-1], nexts])[end:]
            if savings.max() > 0:
                place = savings.argmax() + end + 1
                return np.concatenate([tour[:1], tour[end:place], stretch, tour[place:]])
    return None


def _confidence(levels: Float32s) -> Float64s:
    """A seam is believed if both of its lines are nearer to each other than to the next but one."""
    steps, strides = (np.linalg.norm(levels[by:] - levels[:-by], axis=1) for by in (1, 2))
    rival = np.minimum(np.append(strides, np.inf), np.append(np.inf, strides))
    confidence: Float64s = np.clip(5 * (1 - steps / (rival + 1e-9)) + 0.5, 0, 1) * (rival > 0)
    return confidence

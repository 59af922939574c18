"""How likely each link is, given all the others, by loopy belief propagation.

One seam alone says little in a sky or on a wall. Two facts say more: an edge has one partner at
most, and the four seams that meet at a corner close a *loop*. Each round weighs every link by the
loops that it may close (after Son, Hays and Cooper, 2014), then balances the weights so that each
edge's probabilities sum to at most one (Sinkhorn's iteration).

A seam has a corner at each end. A link stands for the seam and the corner *ahead* of it, clockwise
round its own piece; its reverse has the other corner. What a seam tells one corner leaves out what
that corner told it, or four wrong seams would confirm each other into a certainty.
"""

from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, Int64s, UInt32s
from tilewright.core.control import Run
from tilewright.core.jit.kernels import inner, kernel
from tilewright.jigsaw.costs.links import Links
from tilewright.jigsaw.poses import edge_round

_SHARPNESS = 12.0
_MOST_ROUNDS = 12
_CERTAIN, _LEAST_GAIN = 0.85, 0.004  # In the mean probability of the edges' first choices.
_FIRST_PASSES, _LATER_PASSES = 8, 4
_NO_LOOP = 0.0002  # What stands in for a loop at the picture's border.
_FAINT = 0.01
_MOST_STEPS = 24


class _Steps(NamedTuple):
    """One way round a corner: for each edge, the first `listed` of its `partners` are those likely
    enough to carry a loop."""

    listed: Int64s
    partners: UInt32s
    probabilities: Float32s


def match_probabilities(links: Links, run: Run) -> Float32s:
    """For each link, the probability that its two edges are true partners."""
    count = len(links.starts) - 1
    alone = np.exp(np.clip(-_SHARPNESS * links.costs, -20, 20))
    loops, scales = np.ones_like(alone), np.ones((3, count), np.float32)
    reach, certainty = np.zeros(count, np.float32), -1.0
    for number in range(_MOST_ROUNDS):
        if run.should_stop():
            break
        messages = alone * loops
        _balance(links, messages, scales, _LATER_PASSES if number else _FIRST_PASSES)
        before, certainty = certainty, np.maximum.reduceat(messages, links.starts[:-1]).mean()
        if certainty - before < _LEAST_GAIN:
            break
        onward, back = _steps(links, messages), _steps(links, messages.take(links.reverse))
        _sum_loops(links, onward, back, reach, loops)
        if certainty > _CERTAIN:
            break
    probabilities = alone * loops * loops.take(links.reverse)
    _balance(links, probabilities, scales, _FIRST_PASSES)
    agreed: Float32s = np.sqrt(probabilities * probabilities.take(links.reverse))
    return agreed


def _steps(links: Links, messages: Float32s) -> _Steps:
    shape = len(links.starts) - 1, _MOST_STEPS
    steps = _Steps(
        np.zeros(shape[0], np.int64), np.empty(shape, np.uint32), np.empty(shape, np.float32)
    )
    _list_steps(links, messages, steps)
    return steps


@kernel
def _balance(links: Links, weights: Float32s, scales: Float32s, passes: int) -> None:
    """Turn weights into probabilities, in place, by scaling the rows and the columns.

    Each total starts at 1, the weight of having no partner, as an edge on the border has none.
    """
    rows, columns, totals = scales[0], scales[1], scales[2]
    for number in range(passes):
        overshoot = 0 < number < passes - 1
        for edge in range(len(rows)):
            totals[edge] = 1
        for edge in range(len(rows)):
            total = np.float32(1)
            for link in range(links.starts[edge], links.starts[edge + 1]):
                total += weights[link] * columns[links.partners[link]]
            row = rows[edge] = _rescaled(rows[edge], total, overshoot)
            for link in range(links.starts[edge], links.starts[edge + 1]):
                totals[links.partners[link]] += weights[link] * row
        for edge in range(len(rows)):
            columns[edge] = _rescaled(columns[edge], totals[edge], overshoot)
    for edge in range(len(rows)):
        for link in range(links.starts[edge], links.starts[edge + 1]):
            weights[link] *= rows[edge] * columns[links.partners[link]]


@inner
def _rescaled(scale: np.float32, total: np.float32, overshoot: bool) -> np.float32:
    """Going a little too far, or over-relaxation, about halves the passes that balancing needs."""
    further = min(max(1 / float(scale * total), 0.25), 4.0) ** 0.5 if overshoot else 1.0
    return np.float32(further / total)


@kernel
def _list_steps(links: Links, messages: Float32s, steps: _Steps) -> None:
    for edge in range(len(steps.listed)):
        count = 0
        for link in range(links.starts[edge], links.starts[edge + 1]):
            steps.partners[edge, count] = links.partners[link]
            steps.probabilities[edge, count] = messages[link]
            count = min(count + (messages[link] > _FAINT), _MOST_STEPS - 1)
        steps.listed[edge] = count


@kernel
def _sum_loops(
    links: Links, onward: _Steps, back: _Steps, reach: Float32s, loops: Float32s
) -> None:
    """Go two seams round the corner ahead of each link, and meet them with one the other way."""
    for edge in range(len(reach)):
        _spread(onward, edge, reach, 1.0)
        for link in range(links.starts[edge], links.starts[edge + 1]):
            last, total = edge_round(links.partners[link], -1), np.float32(0)
            for i in range(back.listed[last]):
                total += back.probabilities[last, i] * reach[back.partners[last, i]]
            loops[link] = 1 + total / _NO_LOOP
        _spread(onward, edge, reach, 0.0)


@inner
def _spread(steps: _Steps, edge: int, reach: Float32s, keep: float) -> None:
    """Add up the probability of each edge that lies two seams on; a `keep` of 0 wipes it again."""
    first = edge_round(edge, 1)
    for i in range(steps.listed[first]):
        second = edge_round(steps.partners[first, i], 1)
        for j in range(steps.listed[second]):
            third = edge_round(steps.partners[second, j], 1)
            chance = steps.probabilities[first, i] * steps.probabilities[second, j]
            reach[third] = keep * (reach[third] + chance)

"""Shortest solutions in the multi-tile metric, by bidirectional breadth-first search.

Layers grow from the board and from the goal in turn, until the newest two share a board.
"""

from collections import Counter
from itertools import pairwise

import numpy as np

from tilewright.core.control import Run
from tilewright.sliding.optimal.breadth_first import LayerRules, count_boards, first_shared
from tilewright.sliding.position import Finding, Position

EXACT_CELLS = 12  # Every such board is solved within `MOST_BOARDS`.
MOST_BOARDS = 20_000_000
QUICK_BOARDS = 500_000


def shortest_in_slides(position: Position, most_boards: int, run: Run) -> Finding:
    """Search until the run stops, or a layer might have more than so many boards."""
    rules = LayerRules(position, "multi")
    forwards = [rules.layer_of(position.homes.tolist())]
    backwards = [rules.layer_of(list(range(position.size)))]
    expanded: Counter[int] = Counter()
    while not (middle := first_shared(forwards[-1], backwards[-1])):
        bound = len(forwards) + len(backwards) - 1
        layers = min(forwards, backwards, key=lambda own: count_boards(own[-1]))
        run.report("searching", lower_bound=bound)
        if count_boards(layers[-1]) * rules.cost_of_a_board > most_boards:
            return Finding(None, bound, expanded)
        expanded[bound] = count_boards(layers[-1])
        layers.append(rules.next_layer(layers[-1], layers[-2:], run))
        if run.should_stop():
            return Finding(None, bound, expanded)
    stops = [*rules.way_back(middle, forwards)[::-1], *rules.way_back(middle, backwards)[1:]]
    trail: list[int] = []
    for start, end in pairwise(stops):
        stride = 1 if start // position.cols == end // position.cols else position.cols
        step = stride if end > start else -stride
        trail += range(start + step, end + step, step)
    return Finding(np.array(trail, np.int16), len(stops) - 1, expanded)

"""Layers of a breadth-first search, in either metric.

A board is a *code*: one number, with a few bits for the tile on each cell.
"""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewright.core.arrays import Bools
from tilewright.core.control import Run
from tilewright.sliding.metrics import Metric
from tilewright.sliding.position import NO_CELL, Position, neighbours

_WORD_BITS = 64

Codes = NDArray[Any]
Layer = dict[int, Codes]  # By the blank's cell, and in increasing order.


class LayerRules:
    def __init__(self, position: Position, metric: Metric) -> None:
        self._metric = metric
        self._sides = neighbours(position.rows, position.cols).tolist()
        self._blank_home, self._bits = position.blank_home, (position.size - 1).bit_length()
        # A code beyond one word is a Python integer, which is far slower and larger.
        words = -(-self._bits * position.size // _WORD_BITS)
        self._kind = np.uint64 if words == 1 else object
        moves = max(position.rows, position.cols) - 1
        self.cost_of_a_board = moves * (1 if words == 1 else 20 + words)

    def layer_of(self, homes: list[int]) -> Layer:
        """The blank's bits are 0, so that a tile moves by two exclusive ors."""
        code = sum(
            (home ^ self._blank_home) << self._bits * cell for cell, home in enumerate(homes)
        )
        return {homes.index(self._blank_home): np.array([code], self._kind)}

    def homes_of(self, code: int) -> tuple[int, ...]:
        cells, mask = range(len(self._sides)), (1 << self._bits) - 1
        return tuple((code >> self._bits * cell & mask) ^ self._blank_home for cell in cells)

    def next_layer(self, layer: Layer, known: list[Layer], run: Run | None = None) -> Layer:
        """The boards one move from a layer that are in no `known` layer. A stop cuts it short."""
        reached = defaultdict(list)
        for start, side in ((start, side) for start in layer for side in range(4)):
            blank, codes = start, layer[start]
            while (cell := self._sides[blank][side]) != NO_CELL and not (run and run.should_stop()):
                tiles = codes >> self._bits * cell & (1 << self._bits) - 1
                codes = codes ^ (tiles << self._bits * cell) ^ (tiles << self._bits * blank)
                blank = cell
                reached[blank].append(codes)
                if self._metric == "single":
                    break
        found: Layer = {}
        while reached and not (run and run.should_stop()):
            blank, parts = reached.popitem()
            codes = np.sort(np.concatenate(parts))
            codes = codes[np.append(True, codes[1:] != codes[:-1])]
            for earlier in known:
                codes = codes[~_is_in(earlier, blank, codes)]
            if len(codes):
                found[blank] = codes
        return found

    def way_back(self, board: Layer, layers: list[Layer]) -> list[int]:
        """The blank's cell at each stop, from one board of the last layer to the first layer."""
        stops = list(board)
        for layer in layers[-2::-1]:
            board = first_shared(self.next_layer(board, []), layer)
            stops += board
        return stops


def count_boards(layer: Layer) -> int:
    return sum(map(len, layer.values()))


def first_shared(layer: Layer, other: Layer) -> Layer:
    """A layer of one board that is in both, or an empty one."""
    for blank, codes in layer.items():
        if len(shared := codes[_is_in(other, blank, codes)]):
            return {blank: shared[:1]}
    return {}


def _is_in(layer: Layer, blank: int, codes: Codes) -> Bools:
    if (own := layer.get(blank)) is None:
        return np.zeros(len(codes), bool)
    is_found: Bools = own[np.searchsorted(own[:-1], codes)] == codes
    return is_found

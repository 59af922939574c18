"""Beam search: at each depth, keep only the `width` most promising boards.

The boards of one depth are a *layer*, and its best is the *leader*. A depth is one move of the
metric. The *history* has two bytes for each node, which are enough to trace a trail back.
"""

import numpy as np

from tilewright.core.arrays import Int16s, Int32s, UInt8s
from tilewright.sliding.fast.evaluation import Evaluation, has_weights
from tilewright.sliding.fast.layers import MOST_TILES_A_MOVE, NODE, Buffers, make_layers, trace
from tilewright.sliding.fast.potentials import attractors
from tilewright.sliding.metrics import Metric
from tilewright.sliding.position import Position, Trail

_HISTORY_NODES = 2**25
_LAYER_BYTES = 2**26
_WORK_A_SLICE = 100_000
_MOST_BINS = 2048
_NARROWEST_TO_GUESS = 512
_TOLL = 25  # The energy that a move must save to be worth keeping, short of the goal.
# A beam has stalled if it gains nothing in so many times rows + cols moves; or, where there is an
# attractor, while that goes so many times rows + cols cells.
_PATIENCE, _ATTRACTOR_CROSSINGS = 5, 14


def node_work(position: Position, metric: Metric) -> float:
    """About how long a node takes, where one of a small board under potentials takes 1."""
    size = position.size
    work = 1.7 + size / 50 if has_weights(position) else 1 + size / 2500
    return work if metric == "single" else work * max((position.rows + position.cols) / 6, 1)


def widest(position: Position, metric: Metric, depth: int) -> int:
    """The greatest width at which a beam of this depth stays within its memory."""
    node_bytes = (
        4 * position.size + (NODE.itemsize + 8) * (1 + _most_children(position, metric)) + 44
    )
    return max(min(_LAYER_BYTES // node_bytes, _HISTORY_NODES // (depth + depth // 4)), 16)


def _most_children(position: Position, metric: Metric) -> int:
    """Of any node but the first."""
    return 3 if metric == "single" else max(position.rows, position.cols) - 1


class Beam:
    def __init__(
        self,
        position: Position,
        metric: Metric,
        evaluation: Evaluation,
        width: int,
        random: np.random.Generator,
    ) -> None:
        self._position, self._evaluation, size = position, evaluation, position.size
        self._reach = 1 if metric == "single" else MOST_TILES_A_MOVE
        children = _most_children(position, metric) * (width + 1)
        history = np.zeros((2, min(_HISTORY_NODES // width, 400 * size), width), np.uint8)
        is_guessed = metric == "single" and has_weights(position) and width >= _NARROWEST_TO_GUESS
        self._buffers = buffers = Buffers(
            layer=np.zeros(width, NODE),
            children=np.empty(children, NODE),
            ranks=np.empty(children, np.int32),
            chosen=np.empty(children, np.uint32),
            boards=np.empty((width, 2 * size), np.int16),
            free=np.arange(width, dtype=np.uint32)[::-1].copy(),
            seen=np.zeros(1 << max(4 * width, 4096).bit_length(), np.uint32),
            salts=random.integers(2**64, size=(2, size), dtype=np.uint64),
            bins=np.empty(min(8 * width, _MOST_BINS), np.int32),
            offspring=history[0],
            moves=history[1],
            layer_ranks=np.empty(width, np.int32),
            leading_rank=np.zeros(1, np.int64),
            slides=np.empty((width * is_guessed, 4), np.uint16),
            samples=np.zeros((3, 4 * size**2 * is_guessed), np.float32),
        )
        order = evaluation.geometry.order
        buffers.boards[0] = evaluation.start
        buffers.layer[0]["blank"] = position.blank
        buffers.layer[0]["barred"] = evaluation.geometry.walls[position.blank]
        buffers.layer[0]["front"] = (position.homes[order] != order).argmax()
        self._count, self._leader, self.depth = 1, 0, 0
        self._best = (0, 0, 0)  # The lowest energy with its toll, at which depth, and which node.
        affordable = int(_WORK_A_SLICE / node_work(position, metric) / width)
        self._layers_a_slice = max(1, min(size // 3, affordable))
        self._width = width
        self.solved = self.finished = False

    def narrow(self, width: int) -> None:
        """Keep at most so many boards from now on."""
        self._width = min(width, len(self._buffers.layer))

    def advance(self) -> int:
        """Go on for some milliseconds, and count the nodes. It ends at the goal or in a stall."""
        evaluation, buffers = self._evaluation, self._buffers
        depths = range(self.depth, min(self.depth + self._layers_a_slice, len(buffers.moves)))
        leading = buffers.boards[buffers.layer["slot"][self._leader]]
        draws = attractors(evaluation.potentials.strengths, evaluation.geometry, leading, depths)
        energies, leaders = np.empty((2, len(depths)), np.int64)
        layers, self._count, nodes, self.solved = make_layers(
            evaluation,
            buffers,
            self._reach,
            self._width,
            self._count,
            self.depth,
            draws,
            energies,
            leaders,
        )
        if layers:
            tolled = (energies + _TOLL * (np.array(depths) + 1))[:layers]
            best = layers - 1 if self.solved else int(tolled.argmin())
            if self.solved or tolled[best] < self._best[0]:
                self._best = (tolled[best], self.depth + best + 1, leaders[best])
            self._leader = leaders[layers - 1]
        self.depth += layers
        patience = _PATIENCE
        if draws[0, 0]:
            patience = round(_ATTRACTOR_CROSSINGS / evaluation.potentials.strengths.attractor_speed)
        patience *= sum(evaluation.geometry.shape)
        is_stalled = self._count == 0 or self.depth - self._best[1] > patience
        self.finished = self.solved or is_stalled or self.depth == len(buffers.moves)
        return nodes

    def best_trail(self) -> Trail:
        """The way to the goal, or else to the best board so far."""
        _, depth, node = self._best
        moves = np.empty(depth, np.uint8)
        trace(self._buffers.offspring, self._buffers.moves, node, moves)
        cols = self._position.cols
        steps = np.array([-cols, cols, -1, 1])[moves & 3].repeat(1 + (moves >> 2))
        trail: Trail = (self._position.blank + steps.cumsum()).astype(np.int16)
        return trail

    def layer(self) -> tuple[Int16s, Int32s]:
        """The newest layer's boards, and their ranks."""
        buffers, count = self._buffers, self._count
        return buffers.boards[buffers.layer["slot"][:count]], buffers.ranks[buffers.chosen[:count]]

    def offspring(self) -> UInt8s:
        """For each depth and node so far, how many of its children are in the next layer."""
        return self._buffers.offspring[: self.depth]

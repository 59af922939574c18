"""Beam search: at each depth, keep only the `width` most promising boards.

The boards of one depth are a *layer*. A layer's *children* are ranked by their energy and their
blank's cost, without being made. Only the chosen ones get a board, and a parent's last child
takes over the parent's *slot*, so that few boards are copied. The *history* has one byte for each
node, which says which of its children were chosen; that is enough to trace a trail back.
"""

from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import (
    Float32s,
    Int16s,
    Int32s,
    Int64s,
    UInt8s,
    UInt16s,
    UInt32s,
    UInt64s,
)
from tilewright.core.intrinsics import leading_zeros, popcount, trailing_zeros
from tilewright.core.kernels import inner, kernel
from tilewright.sliding.energy import (
    STEPS,
    Field,
    Weights,
    blank_cost,
    bowls,
    energy_change,
    field_of,
    front_after,
    with_offsets,
)
from tilewright.sliding.position import NO_CELL, Position, Trail

_HISTORY_BYTES = 2**26
_NODES_A_SLICE = 100_000
_MOST_BINS = 2048

_NODE = np.dtype(
    [
        ("energy", np.int64),
        ("hash", np.uint64),
        ("rank", np.int32),
        ("parent", np.uint32),
        ("slot", np.uint32),
        ("blank", np.uint16),
        ("previous", np.uint16),
        ("front", np.uint16),
        ("side", np.uint8),
    ],
    align=True,
)


class _Buffers(NamedTuple):
    layer: np.ndarray
    children: np.ndarray
    boards: Int16s  # [slot]
    free: UInt32s  # The slots not in use.
    seen: UInt32s  # Hashes met lately; a newer one may replace an older one.
    salts: UInt64s  # [0, tile] * [1, cell] is a tile's share of the hash
    bins: Int32s
    chosen: UInt32s
    history: UInt8s  # [depth, node]


class Beam:
    def __init__(
        self, position: Position, width: int, weights: Weights, random: np.random.Generator
    ) -> None:
        self._field = field = field_of(position, weights)
        self._weights, self._blank = weights, position.blank
        size = position.size
        self._buffers = buffers = _Buffers(
            layer=np.zeros(width, _NODE),
            children=np.empty(3 * width + 2, _NODE),
            boards=np.empty((width, 2 * size), np.int16),
            free=np.arange(width, dtype=np.uint32)[::-1].copy(),
            seen=np.zeros(1 << max(8 * width, 4096).bit_length(), np.uint32),
            salts=random.integers(2**64, size=(2, size), dtype=np.uint64),
            bins=np.empty(min(8 * width, _MOST_BINS), np.int32),
            chosen=np.empty(3 * width + 2, np.uint32),
            history=np.zeros((_HISTORY_BYTES // max(width, 16), width), np.uint8),
        )
        buffers.boards[0] = with_offsets(position, field)
        start = buffers.layer[0]
        start["blank"] = start["previous"] = self._blank
        start["front"] = (position.homes[field.order] != field.order).argmax()
        self._count, self._leader = 1, 0
        self._layers_a_slice = max(1, min(size // 4, _NODES_A_SLICE // width))
        self._lowest, self._best = 0, (0, 0)
        self.depth = self.nodes = 0
        self.solved = False

    @property
    def is_full(self) -> bool:
        return self.depth == len(self._buffers.history)

    @property
    def is_stalled(self) -> bool:
        return self._count == 0 or self.depth - self._best[0] > 20 + self._weights.patience * sum(
            self._field.shape
        )

    def advance(self) -> None:
        buffers = self._buffers
        depths = range(self.depth, min(self.depth + self._layers_a_slice, len(buffers.history)))
        board = buffers.boards[buffers.layer["slot"][self._leader]]
        energies, leaders = np.empty((2, len(depths)), np.int64)
        layers, self._count, nodes, self.solved = _advance(
            self._field,
            buffers,
            self._count,
            self.depth,
            bowls(self._field, self._weights, board, depths),
            energies,
            leaders,
        )
        self.nodes += nodes
        if layers:
            energies += int(self._weights.toll) * np.array(depths)
            best = layers - 1 if self.solved else int(energies[:layers].argmin())
            if self.solved or energies[best] < self._lowest:
                self._lowest, self._best = energies[best], (self.depth + best + 1, leaders[best])
            self._leader = leaders[layers - 1]
        self.depth += layers

    def best_trail(self) -> Trail:
        """The way to the goal, or else to the board of lowest energy so far."""
        depth, node = self._best
        trail = np.empty(depth, np.int16)
        _trace(self._buffers.history, self._field.sides, node, self._blank, trail)
        return trail


@kernel
def _advance(
    field: Field,
    buffers: _Buffers,
    count: int,
    depth: int,
    bowls: Float32s,
    energies: Int64s,
    leaders: Int64s,
) -> tuple[int, int, int, bool]:
    """Make a layer for each bowl, and note its leader. Stops early at the goal or a dead end."""
    nodes = 0
    for layer in range(len(bowls)):
        nodes += count
        children, lowest, highest = _rank_children(field, buffers, count, bowls[layer])
        if children == 0:
            return layer, 0, nodes, False
        chosen = _choose(buffers, children, lowest, highest)
        leader = _make_layer(field, buffers, count, chosen, buffers.history[depth + layer])
        count = chosen
        energies[layer], leaders[layer] = buffers.layer[leader].energy, leader
        if buffers.layer[leader].front == len(field.order) - 1:
            return layer + 1, count, nodes, True
    return len(bowls), count, nodes, False


@inner
def _rank_children(
    field: Field, buffers: _Buffers, count: int, bowl: Float32s
) -> tuple[int, int, int]:
    """List the layer's children that were not met lately. Returns their number and range of ranks."""
    children, lowest, highest = 0, 2**31, -(2**31)
    base = buffers.layer[0].energy
    for parent in range(count):
        node = buffers.layer[parent]
        board, blank = buffers.boards[node.slot], node.blank
        ways = 0
        for side in range(4):
            neighbour = field.sides[blank, side]
            ways |= ((neighbour != NO_CELL) & (neighbour != node.previous)) << side
        while ways:
            side = trailing_zeros(ways)
            ways &= ways - 1
            cell = np.uint16(field.sides[blank, side])
            child = buffers.children[np.uint32(children)]
            energy = node.energy + energy_change(field, board, blank, side, cell)
            front = front_after(field, board, np.int64(node.front), blank, cell)
            rank = energy - base + blank_cost(field, board, front, cell, bowl)
            if front == len(field.order) - 1:
                rank = min(rank, lowest) - 100000
            salts = buffers.salts
            hash = node.hash + salts[0, np.uint16(board[cell])] * (salts[1, blank] - salts[1, cell])
            child.energy, child.hash, child.rank, child.front = energy, hash, rank, front
            child.parent, child.slot, child.side = parent, node.slot, side
            child.blank, child.previous = cell, blank
            entry = hash >> np.uint64(40) & np.uint64(len(buffers.seen) - 1)
            mark = np.uint32(hash >> np.uint64(8)) | np.uint32(1)
            children += buffers.seen[entry] != mark
            buffers.seen[entry] = mark
            lowest, highest = min(lowest, rank), max(highest, rank)
    return children, lowest, highest


@inner
def _choose(buffers: _Buffers, children: int, lowest: int, highest: int) -> int:
    """List the best children, in their order, by counting their ranks into bins."""
    bins, width = buffers.bins, len(buffers.layer)
    shift = 64 - leading_zeros((highest - lowest) // len(bins))
    for index in range(len(bins)):
        bins[index] = 0
    for child in range(children):
        bins[np.uint32((buffers.children[child].rank - lowest) >> shift)] += 1
    last_bin, room = 0, min(width, children)
    while bins[last_bin] < room:
        room -= bins[last_bin]
        last_bin += 1
    chosen = 0
    for child in range(children):
        index = (buffers.children[child].rank - lowest) >> shift
        buffers.chosen[np.uint32(chosen)] = child
        room -= index == last_bin
        chosen += (index < last_bin) | ((index == last_bin) & (room >= 0))
    return chosen


@inner
def _make_layer(field: Field, buffers: _Buffers, count: int, chosen: int, history: UInt8s) -> int:
    """Replace the layer with its chosen children, and return the one of best rank."""
    for index in range(chosen):
        child = buffers.children[buffers.chosen[index]]
        history[child.parent] |= 1 << child.side
    free = len(buffers.layer) - count
    for parent in range(count):
        if history[parent] == 0:
            buffers.free[np.uint32(free)] = buffers.layer[parent].slot
            free += 1
    leader, lowest, size = 0, 2**31, len(field.order)
    for index in range(chosen):
        child, node = buffers.children[buffers.chosen[index]], buffers.layer[index]
        board = buffers.boards[child.slot]
        node.slot = child.slot
        if history[child.parent] >> child.side > 1:
            free -= 1
            node.slot = buffers.free[np.uint32(free)]
            source, board = board, buffers.boards[node.slot]
            for item in range(len(board)):
                board[item] = source[item]
        tile = board[child.blank]
        board[child.previous], board[child.blank] = tile, field.blank_home
        board[np.uint16(size + tile)] -= STEPS[child.side]
        node.energy, node.hash, node.front = child.energy, child.hash, child.front
        node.blank, node.previous = child.blank, child.previous
        if child.rank < lowest:
            leader, lowest = index, child.rank
    return leader


@kernel
def _trace(history: UInt8s, sides: Int16s, node: int, blank: int, trail: Trail) -> None:
    for depth in range(len(trail) - 1, -1, -1):
        parent = 0
        while node >= popcount(history[depth, parent]):
            node -= popcount(history[depth, parent])
            parent += 1
        ways = np.int64(history[depth, parent])
        for _ in range(node):
            ways &= ways - 1
        trail[depth], node = trailing_zeros(ways), parent
    for depth in range(len(trail)):
        trail[depth] = blank = sides[blank, trail[depth]]

"""Beam search: at each depth, keep only the `width` most promising boards.

The boards of one depth are a *layer*, and its best is the *leader*. A layer's *children* are
*ranked* by their energy and their blank's cost, without being made. Only the chosen ones get a
board, and a parent's last child takes over the parent's *slot*, so that few boards are copied.
The *history* has a byte for each node that says which of its children were chosen, which is
enough to trace a trail back.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.core.arrays import Float32s, Int16s, Int32s, Int64s, UInt8s, UInt32s, UInt64s
from tilewright.core.intrinsics import leading_zeros, popcount, trailing_zeros
from tilewright.core.kernels import inner, kernel
from tilewright.sliding import energy
from tilewright.sliding.energy import STEPS, Field, blank_cost, energy_change, front_after
from tilewright.sliding.position import NO_CELL, Position, Trail

_HISTORY_BYTES = 2**26
_LAYER_BYTES = 2**26
_WORK_A_SLICE = 100_000  # Nodes of a small board.
_MOST_BINS = 2048
_TOLL = 35  # The energy that a move must save to be worth keeping, short of the goal.
_GOAL_BONUS = 100_000  # Off the goal's rank, so that it is always chosen and leads.

_NODE = np.dtype(
    [
        ("energy", np.int64),  # Counted from the start's.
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
    layer: NDArray[Any]
    children: NDArray[Any]
    chosen: UInt32s
    boards: Int16s  # [slot]
    free: UInt32s  # The slots not in use.
    seen: UInt32s  # Marks of the boards met lately; a newer one may replace an older one.
    salts: UInt64s  # [0, tile] * [1, cell] is a tile's share of the hash
    bins: Int32s
    history: UInt8s  # [depth, node]


def node_work(size: int) -> float:
    """About how long a node takes, where one of a small board takes 1."""
    return 1 + size / 2500


def widest(size: int, depth: int) -> int:
    """The greatest width at which a beam of this depth stays within its memory."""
    node_bytes = 4 * size + 4 * _NODE.itemsize + 64
    return max(min(_LAYER_BYTES // node_bytes, _HISTORY_BYTES // (depth + depth // 4)), 16)


class Beam:
    def __init__(self, position: Position, width: int, random: np.random.Generator) -> None:
        self._field = field = energy.field_of(position)
        self._blank, size = position.blank, position.size
        self._buffers = buffers = _Buffers(
            layer=np.zeros(width, _NODE),
            children=np.empty(3 * width + 2, _NODE),
            chosen=np.empty(3 * width + 2, np.uint32),
            boards=np.empty((width, 2 * size), np.int16),
            free=np.arange(width, dtype=np.uint32)[::-1].copy(),
            seen=np.zeros(1 << max(4 * width, 4096).bit_length(), np.uint32),
            salts=random.integers(2**64, size=(2, size), dtype=np.uint64),
            bins=np.empty(min(8 * width, _MOST_BINS), np.int32),
            history=np.zeros((min(_HISTORY_BYTES // width, 400 * size), width), np.uint8),
        )
        buffers.boards[0] = energy.with_offsets(position, field)
        start = buffers.layer[0]
        start["blank"] = start["previous"] = self._blank
        start["front"] = (position.homes[field.order] != field.order).argmax()
        self._count, self._leader, self.depth = 1, 0, 0
        self._best = (0, 0, 0)  # The lowest energy with its toll, at which depth, and which node.
        self._layers_a_slice = max(1, min(size // 3, int(_WORK_A_SLICE / node_work(size) / width)))
        self._width = width
        self._solved = self.finished = False

    def narrow(self, width: int) -> None:
        """Keep at most so many boards from now on."""
        self._width = min(width, len(self._buffers.layer))

    def advance(self) -> int:
        """Go on for some milliseconds, and count the nodes. It ends at the goal or in a stall."""
        field, buffers = self._field, self._buffers
        depths = range(self.depth, min(self.depth + self._layers_a_slice, len(buffers.history)))
        bowls = energy.bowls(field, buffers.boards[buffers.layer["slot"][self._leader]], depths)
        energies, leaders = np.empty((2, len(depths)), np.int64)
        layers, self._count, nodes, self._solved = _advance(
            field, buffers, self._width, self._count, self.depth, bowls, energies, leaders
        )
        if layers:
            tolled = (energies + _TOLL * (np.array(depths) + 1))[:layers]
            best = layers - 1 if self._solved else int(tolled.argmin())
            if self._solved or tolled[best] < self._best[0]:
                self._best = (tolled[best], self.depth + best + 1, leaders[best])
            self._leader = leaders[layers - 1]
        self.depth += layers
        patience = (40 if bowls[0, 0] else 5) * sum(field.shape)
        is_stalled = self._count == 0 or self.depth - self._best[1] > patience
        self.finished = self._solved or is_stalled or self.depth == len(buffers.history)
        return nodes

    def best_trail(self) -> Trail:
        """The way to the goal, or else to the best board so far."""
        _, depth, node = self._best
        trail = np.empty(depth, np.int16)
        _trace(self._buffers.history, self._field.sides, node, self._blank, trail)
        return trail


@kernel
def _advance(
    field: Field,
    buffers: _Buffers,
    width: int,
    count: int,
    depth: int,
    bowls: Float32s,
    energies: Int64s,
    leaders: Int64s,
) -> tuple[int, int, int, bool]:
    """Make a layer for each bowl, and note its leader.

    Returns the layers made, the size of the last, the nodes expanded, and whether it is solved.
    """
    nodes = 0
    for layer in range(len(bowls)):
        nodes += count
        children, lowest, highest = _rank_children(field, buffers, count, bowls[layer])
        if children == 0:
            return layer, 0, nodes, False
        chosen = _choose(buffers, width, children, lowest, highest)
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
    """List the children that were not met lately. Returns their number and range of ranks."""
    children, lowest, highest = 0, 2**31, -(2**31)
    base, salts = buffers.layer[0].energy, buffers.salts
    for parent in range(count):
        node = buffers.layer[parent]
        board, blank, ways = buffers.boards[node.slot], node.blank, 0
        for side in range(4):
            cell = field.sides[blank, side]
            ways |= ((cell != NO_CELL) & (cell != node.previous)) << side
        while ways:
            side = trailing_zeros(ways)
            ways &= ways - 1
            child = buffers.children[np.uint32(children)]
            child.parent, child.slot, child.side = parent, node.slot, side
            child.blank, child.previous = field.sides[blank, side], blank
            cell = child.blank
            tile = np.uint16(board[cell])
            child.hash = node.hash + salts[0, tile] * (salts[1, blank] - salts[1, cell])
            child.energy = node.energy + energy_change(field, board, blank, side, cell)
            child.front = front = front_after(field, board, int(np.int64(node.front)), blank, cell)
            rank = child.energy - base + blank_cost(field, board, front, cell, bowl)
            child.rank = rank = rank - _GOAL_BONUS * (front == len(field.order) - 1)
            lowest, highest = min(lowest, rank), max(highest, rank)
            children += _is_new(buffers.seen, child.hash)
    return children, lowest, highest


@inner
def _is_new(seen: UInt32s, hash: np.uint64) -> bool:
    entry = hash >> np.uint64(40) & np.uint64(len(seen) - 1)
    mark = np.uint32(hash >> np.uint64(8) | np.uint64(1))
    is_new: bool = seen[entry] != mark
    seen[entry] = mark
    return is_new


@inner
def _choose(buffers: _Buffers, width: int, children: int, lowest: int, highest: int) -> int:
    """List the best children, in their order, by counting their ranks into bins."""
    bins = buffers.bins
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
    """Replace the layer with its chosen children, and return the new leader."""
    for index in range(chosen):
        child = buffers.children[buffers.chosen[index]]
        history[child.parent] |= 1 << child.side
    free = len(buffers.layer) - count
    for parent in range(count):
        buffers.free[np.uint32(free)] = buffers.layer[parent].slot
        free += history[parent] == 0
    leader, lowest, size = 0, 2**31, len(field.order)
    for index in range(chosen):
        child, node = buffers.children[buffers.chosen[index]], buffers.layer[index]
        node.slot, board = child.slot, buffers.boards[child.slot]
        has_later_sibling = history[child.parent] >> child.side > 1
        if has_later_sibling:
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
    """Go back through the history for each move's side, then forwards for the cells."""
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

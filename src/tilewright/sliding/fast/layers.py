"""The kernels of the beam search, which make one layer of boards from another.

A layer's *children* are *ranked* without being made. Only the chosen ones get a board, and a
parent's last child takes over the parent's *slot*, so that few boards are copied. A *move* is a
byte: the side of the blank from which tiles slide, and four for each tile beyond the first.

Learned weights are slow to add up, and most children are dropped. But the boards of a wide layer
are much alike, and one *slide*, a tile from a cell in a direction, changes their ranks about alike.
So children's ranks are first *guessed*, by what each slide did lately, and the worst are barred.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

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
from tilewright.core.jit.intrinsics import leading_zeros, prefetch, trailing_zeros
from tilewright.core.jit.kernels import inner, kernel
from tilewright.sliding.fast.evaluation import Evaluation, judge
from tilewright.sliding.fast.geometry import Geometry, front_after, slide
from tilewright.sliding.position import NO_CELL, signed

MOST_TILES_A_MOVE = 64
_AHEAD = 6
_RANKED_FOR_CHOSEN = 1.2  # Children whose guesses are best, for each place in the next layer
_SAMPLES_TO_TRUST = 1.0
_KEPT_OF_SAMPLES = np.float32(0.7)  # From one layer to the next
_TINY = np.float32(1e-6)  # Keeps faded numbers off the slow range near zero.
_GOAL_BONUS = 100_000  # Off the goal's rank, so that it is always chosen and leads.

NODE = np.dtype(
    [
        ("energy", np.int64),  # Counted from the start's.
        ("hash", np.uint64),
        ("parent", np.uint32),
        ("slot", np.uint32),
        ("blank", np.uint16),
        ("previous", np.uint16),
        ("front", np.uint16),
        ("move", np.uint8),
        ("barred", np.uint8),  # A bit for each side that the next move may not take.
    ],
    align=True,
)


class Buffers(NamedTuple):
    layer: NDArray[Any]
    children: NDArray[Any]
    ranks: Int32s  # [child]
    chosen: UInt32s
    boards: Int16s  # [slot]
    free: UInt32s  # The slots not in use.
    seen: UInt32s  # A transposition table of boards met lately; a newer may replace an older.
    salts: UInt64s  # As in Zobrist hashing: [0, tile] * [1, cell] is a tile's share of the hash.
    bins: Int32s
    offspring: UInt8s  # [depth, node]: how many of its children were chosen
    moves: UInt8s  # [depth, node]: the move to that node of the next layer
    layer_ranks: Int32s  # [node]: above the leader's
    leading_rank: Int64s  # One number, counted from the start's energy
    slides: UInt16s  # [node, side]: its number; there are none if nothing is guessed
    samples: Float32s  # [count or sum or mean, slide]: of its changes to the rank, fading with time


@kernel
def make_layers(
    evaluation: Evaluation,
    buffers: Buffers,
    reach: int,
    width: int,
    count: int,
    depth: int,
    attractors: Float32s,
    energies: Int64s,
    leaders: Int64s,
) -> tuple[int, int, int, bool]:
    """Make a layer for each attractor, by moves of up to `reach` tiles, and note its leader.

    Returns the layers made, the size of the last, the nodes expanded, and whether it is solved.
    """
    nodes, geometry = 0, evaluation.geometry
    for layer in range(len(attractors)):
        nodes += count
        if len(buffers.slides) and depth + layer:
            _bar_by_guesses(buffers, count, int(_RANKED_FOR_CHOSEN * width))
        children, lowest, highest = _rank_children(
            evaluation, buffers, reach, count, attractors[layer]
        )
        if len(buffers.slides) and depth + layer:
            _learn_slides(buffers, children)
        chosen = _choose_best(buffers, width, _choose_new(buffers, children), lowest, highest)
        if chosen == 0:
            return layer, 0, nodes, False
        leader = _make_layer(geometry, buffers, count, chosen, depth + layer)
        count = chosen
        energies[layer], leaders[layer] = buffers.layer[leader].energy, leader
        if buffers.layer[leader].front == len(geometry.order) - 1:
            return layer + 1, count, nodes, True
    return len(attractors), count, nodes, False


@inner
def _bar_by_guesses(buffers: Buffers, count: int, wanted: int) -> None:
    """Leave about so many children, and those of the slides that too little is known of."""
    bins, counts, means = buffers.bins, buffers.samples[0], buffers.samples[2]
    bins[:] = 0
    step = 1 + count // 4096  # A few thousand are enough to find the limit by.
    for parent in range(0, count, step):
        for side in range(4):
            guess = buffers.layer_ranks[parent] + int(means[buffers.slides[parent, side]])
            is_open = ~buffers.layer[parent].barred >> side & 1
            bins[np.uint32(min(max(guess + len(bins) // 4, 0), len(bins) - 1))] += step * is_open
    limit = 0
    while limit < len(bins) and wanted > 0:
        wanted -= bins[limit]
        limit += 1
    if limit == len(bins):
        return
    for parent in range(count):
        room, barred = np.float32(limit - len(bins) // 4 - buffers.layer_ranks[parent]), 0
        for side in range(4):
            slide = buffers.slides[parent, side]
            barred |= ((means[slide] > room) & (counts[slide] >= _SAMPLES_TO_TRUST)) << side
        buffers.layer[parent].barred |= barred


@inner
def _learn_slides(buffers: Buffers, children: int) -> None:
    counts, sums, means = buffers.samples[0], buffers.samples[1], buffers.samples[2]
    shift = buffers.layer[0].energy - buffers.leading_rank[0]
    for index in range(children):
        child = buffers.children[index]
        slide = buffers.slides[child.parent, child.move]
        counts[slide] += np.float32(1)
        sums[slide] += np.float32(buffers.ranks[index] + shift - buffers.layer_ranks[child.parent])
    for slide in range(len(counts)):
        means[slide] = sums[slide] / (counts[slide] + _TINY)
        counts[slide] = counts[slide] * _KEPT_OF_SAMPLES + _TINY
        sums[slide] = sums[slide] * _KEPT_OF_SAMPLES + _TINY


@inner
def _rank_children(
    evaluation: Evaluation, buffers: Buffers, reach: int, count: int, attractor: Float32s
) -> tuple[int, int, int]:
    """List and rank the children. Returns their number and the range of their ranks."""
    children, lowest, highest = 0, 2**31, -(2**31)
    geometry, base, salts = evaluation.geometry, buffers.layer[0].energy, buffers.salts
    for parent in range(count):
        node, soon = buffers.layer[parent], buffers.layer[min(parent + _AHEAD, count - 1)]
        _fetch_board(buffers, soon.slot, soon.blank)
        board, ways = buffers.boards[node.slot], 15 & ~signed(node.barred)
        while ways:
            side = trailing_zeros(ways)
            ways &= ways - 1
            shorter, blank = node, signed(node.blank)  # Each move is the last with one more tile.
            for tiles in range(1, reach + 1):
                child = buffers.children[np.uint32(children)]
                child.parent, child.slot, child.previous = parent, node.slot, node.blank
                child.move, child.blank = side + 4 * (tiles - 1), geometry.sides[blank, side]
                cell = child.blank
                child.barred = geometry.walls[cell] | 1 << (side ^ 1) | (reach > 1) << side
                tile = np.uint16(board[cell])
                child.hash = shorter.hash + salts[0, tile] * (salts[1, blank] - salts[1, cell])
                front = front_after(geometry, board, signed(shorter.front), blank, cell)
                change, cost = judge(evaluation, board, blank, side, cell, front, attractor)
                child.energy, child.front = shorter.energy + change, front
                rank = child.energy - base + cost - _GOAL_BONUS * (front == len(geometry.order) - 1)
                buffers.ranks[np.uint32(children)] = rank
                lowest, highest = min(lowest, rank), max(highest, rank)
                children += 1
                if tiles == reach or geometry.sides[cell, side] == NO_CELL:
                    break
                shorter, blank = child, slide(geometry, board, blank, side)
            while blank != node.blank:
                blank = slide(geometry, board, blank, side ^ 1)
    return children, lowest, highest


@inner
def _fetch_board(buffers: Buffers, slot: int, cell: int) -> None:
    """Slots are met in no order, so ask early for the parts of a board that a move reads."""
    length = buffers.boards.shape[1]
    for item in (cell + 0, length // 2 + cell, length - 1):
        prefetch(buffers.boards, slot * length + item)


@inner
def _choose_new(buffers: Buffers, children: int) -> int:
    """Choose the children that were not met lately."""
    chosen, seen = 0, buffers.seen
    for child in range(children):
        hash = buffers.children[child].hash
        entry = hash >> np.uint64(40) & np.uint64(len(seen) - 1)
        mark = np.uint32(hash >> np.uint64(8) | np.uint64(1))
        buffers.chosen[np.uint32(chosen)] = child
        chosen += seen[entry] != mark
        seen[entry] = mark
    return chosen


@inner
def _choose_best(buffers: Buffers, width: int, count: int, lowest: int, highest: int) -> int:
    """Of those chosen so far keep the best, in their order, by counting their ranks into bins."""
    bins, ranks = buffers.bins, buffers.ranks
    shift = 64 - leading_zeros((highest - lowest) // len(bins))
    for index in range(len(bins)):
        bins[index] = 0
    for index in range(count):
        bins[np.uint32((ranks[buffers.chosen[index]] - lowest) >> shift)] += 1
    last_bin, room = 0, min(width, count)
    while bins[last_bin] < room:
        room -= bins[last_bin]
        last_bin += 1
    chosen = 0
    for index in range(count):
        child = buffers.chosen[np.uint32(chosen)] = buffers.chosen[index]
        own_bin = (ranks[child] - lowest) >> shift
        room -= own_bin == last_bin
        chosen += (own_bin < last_bin) | ((own_bin == last_bin) & (room >= 0))
    return chosen


@inner
def _make_layer(geometry: Geometry, buffers: Buffers, count: int, chosen: int, depth: int) -> int:
    """Replace the layer with its chosen children, and return the new leader."""
    offspring, moves = buffers.offspring[depth], buffers.moves[depth]
    for index in range(chosen):
        offspring[buffers.children[buffers.chosen[index]].parent] += 1
    free = len(buffers.layer) - count
    for parent in range(count):
        buffers.free[np.uint32(free)] = buffers.layer[parent].slot
        free += offspring[parent] == 0
    leader, lowest, base = 0, 2**31, buffers.layer[0].energy
    for index in range(chosen):
        child, node = buffers.children[buffers.chosen[index]], buffers.layer[index]
        soon = buffers.children[buffers.chosen[min(index + _AHEAD, chosen - 1)]]
        _fetch_board(buffers, soon.slot, soon.blank)
        _fetch_board(buffers, buffers.free[max(free - _AHEAD, 0)], soon.blank)
        node.slot, board = child.slot, buffers.boards[child.slot]
        if index + 1 < chosen and buffers.children[buffers.chosen[index + 1]].slot == child.slot:
            free -= 1
            node.slot = buffers.free[np.uint32(free)]
            source, board = board, buffers.boards[node.slot]
            for item in range(len(board)):
                board[item] = source[item]
        blank = signed(child.previous)
        while blank != child.blank:
            blank = slide(geometry, board, blank, child.move & 3)
        node.energy, node.hash, node.front = child.energy, child.hash, child.front
        node.blank, node.barred, moves[index] = child.blank, child.barred, child.move
        buffers.layer_ranks[index] = rank = buffers.ranks[buffers.chosen[index]]
        if rank < lowest:
            leader, lowest = index, rank
        if len(buffers.slides):
            for side in range(4):
                tile = board[np.uint16(max(geometry.sides[child.blank, side], 0))]
                buffers.slides[index, side] = (child.blank * len(geometry.sides) + tile) * 4 + side
    for index in range(chosen):
        buffers.layer_ranks[index] -= lowest
    buffers.leading_rank[0] = base + lowest
    return leader


@kernel
def trace(offspring: UInt8s, moves: UInt8s, node: int, found: UInt8s) -> None:
    """Fill in the moves that led to a node."""
    for depth in range(len(found) - 1, -1, -1):
        found[depth], parent = moves[depth, node], 0
        while node >= offspring[depth, parent]:
            node -= offspring[depth, parent]
            parent += 1
        node = parent

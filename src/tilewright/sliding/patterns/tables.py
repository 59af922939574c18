"""Pattern tables: how they are laid out and read.

A table counts the moves of one pattern's tiles that it takes to bring them home. It goes by:

- the *mask* of the cells that these tiles are on;
- their *order* in reading order, as the rank of a permutation;
- the blank's *zone*, the connected free cells that it can roam at no cost. Keeping zones apart
  makes the tables "zero-aware" (Clausecker and Reinefeld), and sharper than the usual ones.

A move changes the distance by exactly one. So a table stores only the distance's second-lowest
bit, which tells up from down, and a search carries the distance along.

The bits of one order lie together. Most moves keep the order, and so read memory near the last.
"""

from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int16s, Int64s, UInt8s, UInt16s, UInt32s
from tilewright.core.jit.intrinsics import popcount, trailing_zeros
from tilewright.core.jit.kernels import inner
from tilewright.sliding.patterns.partitions import MAX_TABLE_CELLS
from tilewright.sliding.position import NO_CELL, signed

# A *key* is a mask with its pattern's number above it. It is looked up in two halves.
PATTERN_SHIFT = MAX_TABLE_CELLS
LOW_CELLS = 12
MOST_TILES = 8
LAYOUT = 2  # Raise it with any change to `Tables`, so that older files are built again.

_MASK_BITS = 2**PATTERN_SHIFT - 1


class Tables(NamedTuple):
    """The tables of all the patterns of a partition."""

    bits: Int64s  # For each pattern and order, a *row* with one bit, an *entry*, for each zone.
    first_entry: Int64s  # [pattern]
    row_length: Int64s  # [pattern]
    zones: UInt32s  # For each key and blank's cell, the number of the zone within its pattern.
    low_half: UInt32s  # What the halves of a key add to its index in `zones`.
    high_half: UInt32s
    reorder: UInt16s  # [order, passing] -> the order afterwards
    goal_keys: Int64s  # [view, part] -> a pattern's key in the goal
    mirrors: UInt8s  # [view, cell] -> the cell as the view sees it


@inner
def zone_index(tables: Tables, key: int, blank: int) -> np.uint32:
    low, high = key & ((1 << LOW_CELLS) - 1), np.uint64(key >> LOW_CELLS)
    return np.uint32(tables.low_half[low] + tables.high_half[high] + blank)


@inner
def zone_of(tables: Tables, key: int, blank: int) -> int:
    return signed(tables.zones[zone_index(tables, key, blank)])


@inner
def entry_of(tables: Tables, key: int, order: int, zone: int) -> int:
    pattern = np.uint8(key >> PATTERN_SHIFT)
    return int(tables.first_entry[pattern] + order * tables.row_length[pattern] + zone)


@inner
def passing(key: int, start: int, end: int) -> int:
    """How the order changes when a tile moves between these cells; 0 if it passes no other."""
    others = key ^ (1 << start)
    before, after = popcount(others & ((1 << start) - 1)), popcount(others & ((1 << end) - 1))
    return int((before * MOST_TILES + after) * (before != after))


@inner
def step_at(tables: Tables, entry: int, distance_before: int) -> int:
    """+1 or -1: how the distance has changed with the move that led to this entry."""
    bit = tables.bits[np.uint64(entry >> 6)] >> (entry & 63)
    return int(1 - 2 * ((bit ^ (distance_before + 1) >> 1) & 1))


@inner
def distance(tables: Tables, sides: Int16s, key: int, order: int, blank: int, parity: int) -> int:
    """An entry's whole distance, by walking downhill to the goal, which has no way down."""
    zone = zone_of(tables, key, blank)
    step = step_at(tables, entry_of(tables, key, order, zone), parity + 1)
    height = parity + 1 + step  # But for a multiple of 4.
    steps, untried = 0, key & _MASK_BITS
    while untried:
        start = trailing_zeros(untried)
        untried &= untried - 1
        for end in sides[start]:
            if end == NO_CELL or key >> end & 1 or zone_of(tables, key, end) != zone:
                continue
            next_key = key ^ (1 << start) ^ (1 << end)
            next_order = signed(tables.reorder[order, passing(key, start, end)])
            next_zone = zone_of(tables, next_key, start)
            entry = entry_of(tables, next_key, next_order, next_zone)
            if step_at(tables, entry, height - steps) < 0:
                key, order, zone = next_key, next_order, next_zone
                steps, untried = steps + 1, key & _MASK_BITS
                break
    return steps

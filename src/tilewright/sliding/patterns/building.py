"""Building pattern tables, by breadth-first search from the goal.

The search keeps its sets with one row of bits for each zone. A sideways move keeps the tiles'
order, so it carries a whole row to another zone, 64 entries at a time. The result is transposed.
"""

import math
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Bools, Int16s, Int64s, UInt16s, UInt32s
from tilewright.core.control import Run
from tilewright.core.jit.intrinsics import popcount, trailing_zeros
from tilewright.core.jit.kernels import inner, kernel
from tilewright.sliding.patterns.partitions import Partition, Pattern
from tilewright.sliding.patterns.tables import (
    LOW_CELLS,
    MOST_TILES,
    PATTERN_SHIFT,
    Tables,
    passing,
    zone_of,
)
from tilewright.sliding.position import NO_CELL, neighbours, signed

_WORDS_A_SLICE = 200_000


class _Zones(NamedTuple):
    """One pattern's zones, by their numbers."""

    key: Int64s
    cells: Int64s


class _Wave(NamedTuple):
    bits: Int64s  # [zone, word]
    seen: Int64s  # [zone, word]
    newest: Int64s  # [zone, word]: the entries found on the last visit to the zone
    has_newest: Bools  # [zone]
    reorder: UInt16s  # [passing, order]


def build(partition: Partition, run: Run) -> Tables | None:
    """The tables, or None if the run is interrupted."""
    tables, all_zones = _lay_out(partition)
    for number, zones in enumerate(all_zones):
        bits = _distance_bits(tables, partition, number, zones, run)
        if run.interrupted:
            return None
        _transpose(bits, tables.bits[tables.first_entry[number] // 64 :][: bits.size])
    return tables


def _lay_out(partition: Partition) -> tuple[Tables, list[_Zones]]:
    """Tables with all but their bits filled in, and each pattern's zones."""
    sides = neighbours(partition.rows, partition.cols)
    size, ends = len(sides), [0]
    all_zones, high_halves, row_lengths = [], [], []
    numbers: list[UInt32s] = []
    for pattern in partition.patterns:
        tiles = len(pattern)
        keys = _masks(size, tiles) | _key(partition, pattern) >> PATTERN_SHIFT << PATTERN_SHIFT
        high_halves.append(size * _high_ranks(tiles) + sum(map(len, numbers)))
        numbers.append(np.zeros(len(keys) * size, np.uint32))
        zones = _Zones(*np.empty((2, len(keys) * (tiles + 2)), np.int64))
        count = _find_zones(keys, sides, zones, numbers[-1])
        all_zones.append(_Zones(zones.key[:count], zones.cells[:count]))
        row_lengths.append(64 * _words(count))
        ends.append(ends[-1] + row_lengths[-1] * 64 * _words(math.factorial(tiles)))

    tables = Tables(
        bits=np.zeros(_words(ends[-1]), np.int64),
        first_entry=np.array(ends[:-1], np.int64),
        row_length=np.array(row_lengths, np.int64),
        zones=np.concatenate(numbers),
        low_half=(size * _ranks(np.arange(1 << LOW_CELLS), 0, 0)).astype(np.uint32),
        high_half=np.concatenate(high_halves).astype(np.uint32),
        reorder=_reorderings(max(map(len, partition.patterns))).T.copy(),
        goal_keys=np.array(
            [[_key(partition, pattern) for pattern in view.patterns] for view in partition.views]
        ),
        mirrors=np.array([view.mirror for view in partition.views], np.uint8),
    )
    return tables, all_zones


def _distance_bits(
    tables: Tables, partition: Partition, number: int, zones: _Zones, run: Run
) -> Int64s:
    """One pattern's bits, with a row for each zone.

    Zones at even and at odd distances take turns, so no thread writes what another reads.
    """
    pattern, count = partition.patterns[number], len(zones.key)
    sides, goal_key = neighbours(partition.rows, partition.cols), _key(partition, pattern)
    dark = sum(1 << cell for cell in range(len(sides)) if sum(divmod(cell, partition.cols)) % 2)
    parities = np.bitwise_count((zones.key ^ goal_key) & dark) % 2
    words = _words(math.factorial(len(pattern)))
    slices = [
        np.array_split(np.flatnonzero(parities == p), 1 + count * words // _WORDS_A_SLICE)
        for p in (0, 1)
    ]
    bits = np.zeros((tables.row_length[number], words), np.int64)
    seen, newest = np.zeros((2, count, words), np.int64)
    is_goal = (zones.key == goal_key) & (zones.cells >> partition.blank_home & 1 == 1)
    seen[is_goal, 0] = newest[is_goal, 0] = 1
    wave = _Wave(bits, seen, newest, is_goal, tables.reorder.T.copy())

    def spread(chosen: Int64s) -> int:
        return 0 if run.interrupted else _spread(tables, sides, zones, wave, chosen, depth)

    depth, filled = 1, int(tables.first_entry[number])
    while found := sum(run.map(spread, slices[depth % 2])):
        depth, filled = depth + 1, filled + found
        run.report("building tables", filled / (64 * len(tables.bits)))
    return bits


def _transpose(bits: Int64s, target: Int64s) -> None:
    """Write a matrix of bits into `target` column by column. The matrix is used up.

    Each block of 64 by 64 swaps its upper right quarter with its lower left, then each quarter
    does the same, and so on.
    """
    words = bits.shape[1]
    for width in (32, 16, 8, 4, 2, 1):
        upper, lower = bits.reshape(-1, 2, width, words).swapaxes(0, 1)
        left_columns = (2**64 - 1) // (2**width + 1)
        difference = (upper >> width ^ lower) & left_columns
        lower ^= difference
        upper ^= difference << width
    target.reshape(words, 64, -1)[:] = bits.reshape(-1, 64, words).T


def _words(bits: int) -> int:
    return math.ceil(bits / 64)


def _key(partition: Partition, pattern: Pattern) -> int:
    return sum(1 << cell for cell in pattern) | partition.patterns.index(pattern) << PATTERN_SHIFT


def _masks(size: int, tiles: int) -> Int64s:
    """Every mask of so many tiles, in increasing order, which is the order of their ranks."""
    return np.sort(list(map(sum, combinations([1 << cell for cell in range(size)], tiles))))


def _high_ranks(tiles: int) -> Int64s:
    halves = np.arange(1 << (PATTERN_SHIFT - LOW_CELLS))
    return _ranks(halves, LOW_CELLS, np.maximum(tiles - np.bitwise_count(halves).astype(int), 0))


def _ranks(halves: Int64s, first_cell: int, tiles_before: Int64s | int) -> Int64s:
    """What half a mask adds to the mask's rank: comb(cell, n) for the nth tile."""
    ranks, nth = np.zeros_like(halves), tiles_before
    for bit in range(int(halves[-1]).bit_length()):
        has_tile = halves >> bit & 1
        nth = nth + has_tile
        ways = np.array([math.comb(first_cell + bit, n) for n in range(PATTERN_SHIFT)])
        ranks += has_tile * ways[nth]
    return ranks


def _reorderings(tiles: int) -> UInt16s:
    """An order's rank is the sum of n! for each greater tile that comes before tile number n.

    The orders of fewer tiles then come first, so one table serves every pattern.
    """
    orders = tiles - 1 - np.array(list(permutations(range(tiles))))[:, ::-1]
    weights = -(tiles ** np.arange(tiles))
    codes = orders @ weights  # They increase with the rank.
    reorder = np.zeros((tiles * MOST_TILES, len(orders)), np.uint16)
    for before, after in np.ndindex(tiles, tiles):
        places = np.insert(np.delete(np.arange(tiles), before), after, before)
        reorder[before * MOST_TILES + after] = np.searchsorted(codes, orders[:, places] @ weights)
    return reorder


@kernel
def _find_zones(keys: Int64s, sides: Int16s, zones: _Zones, numbers: UInt32s) -> int:
    count = 0
    for rank, key in enumerate(keys):
        free = ~key & ((1 << len(sides)) - 1)
        while free:
            zone, edge = 0, free & -free
            while edge:
                cell = trailing_zeros(edge)
                numbers[rank * len(sides) + cell] = count
                zone |= 1 << cell
                for side in sides[cell]:
                    if side != NO_CELL:
                        edge |= 1 << side
                edge &= free & ~zone
            zones.key[count], zones.cells[count] = key, zone
            free ^= zone
            count += 1
    return count


@kernel
def _spread(
    tables: Tables, sides: Int16s, zones: _Zones, wave: _Wave, chosen: Int64s, depth: int
) -> int:
    """Find, record and count the chosen zones' entries at this depth."""
    found = 0
    for zone in chosen:
        newest, seen, fresh = wave.newest[zone], wave.seen[zone], 0
        if wave.has_newest[zone]:
            for word in range(len(newest)):
                newest[word] = 0
        if _gather(tables, sides, zones, wave, zone):
            for word in range(len(newest)):
                newest[word] &= ~seen[word]
                seen[word] |= newest[word]
                fresh += popcount(newest[word])
        if fresh and depth & 2:
            row = wave.bits[zone]
            for word in range(len(newest)):
                row[word] |= newest[word]
        wave.has_newest[zone] = fresh > 0
        found += fresh
    return found


@inner
def _gather(tables: Tables, sides: Int16s, zones: _Zones, wave: _Wave, zone: int) -> bool:
    """Collect in a zone the newest entries of the zones one move away, if there are any."""
    key, cells, any_found = zones.key[zone], zones.cells[zone], False
    while cells:
        blank = trailing_zeros(cells)
        cells &= cells - 1
        for tile in sides[blank]:
            if tile == NO_CELL or not key >> tile & 1:
                continue
            other_key = key ^ (1 << tile) ^ (1 << blank)
            other = zone_of(tables, other_key, tile)
            if wave.has_newest[other]:
                any_found = True
                change = passing(other_key, blank, tile)
                _add_orders(wave.newest[zone], wave.newest[other], wave.reorder, change)
    return any_found


@inner
def _add_orders(target: Int64s, source: Int64s, reorder: UInt16s, change: int) -> None:
    if change == 0:
        for word in range(len(source)):
            target[word] |= source[word]
        return
    for word in range(len(source)):
        orders = source[word]
        while orders:
            order = signed(reorder[change, np.uint64(64 * word + trailing_zeros(orders))])
            target[order >> 6] |= 1 << (order & 63)
            orders &= orders - 1

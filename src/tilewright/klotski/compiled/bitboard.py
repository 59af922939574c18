"""A position set up on a *bitboard* of occupied cells, and the moves that it allows."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tilewright.core.arrays import Int64s, UInt32s, UInt64s
from tilewright.core.jit.intrinsics import popcount, trailing_zeros
from tilewright.core.jit.kernels import inner
from tilewright.klotski.compiled.places import MOVES, STEPS, PlaceGraph, step_from

# A number that starts as a literal would compile each callee twice. This makes it a plain one.
plain_int: Callable[[Any], int] = np.int64  # type: ignore[assignment]


class Bitboard(NamedTuple):
    """The working state of one thread: the occupied cells, and the last result of `reach`."""

    occupied: UInt64s
    found: UInt32s
    seen: Int64s  # [place]: the count of work when `reach` last met it
    work: Int64s  # One number: the places looked at so far, a clock that is the same everywhere


@inner
def toggle(graph: PlaceGraph, bitboard: Bitboard, place: int) -> None:
    """Put a piece on the bitboard, or take it off."""
    patch = np.uint32(place)
    while patch:
        bitboard.occupied[graph.word[patch]] ^= graph.bits[patch]
        patch = graph.more[patch]


@inner
def set_up(graph: PlaceGraph, bitboard: Bitboard, places: UInt32s) -> None:
    for word in range(len(bitboard.occupied)):
        bitboard.occupied[word] = word == 0
    for place in places:
        toggle(graph, bitboard, place)


@inner
def overlap(graph: PlaceGraph, bitboard: Bitboard, place: int) -> int:
    """How many of a place's cells are occupied."""
    patch, cells = np.uint32(place), 0
    while True:
        cells += popcount(graph.bits[patch] & bitboard.occupied[graph.word[patch]])
        patch = graph.more[patch]
        if not patch:
            return int(cells)


@inner
def may_move(graph: PlaceGraph, bitboard: Bitboard, place: int) -> bool:
    """A quick test that spares `reach` most pieces. It errs only by saying yes."""
    open_sides = 0
    for way in range(4):
        side = np.uint64(4 * place + way)
        open_sides += _is_zero(graph.front_bits[side] & bitboard.occupied[graph.front_word[side]])
    return open_sides > 0


@inner
def _is_zero(word: np.uint64) -> int:
    """1 or 0. As a comparison, the compiler would make it a branch that is often guessed wrong."""
    return int(trailing_zeros(word) >> 6)


@inner
def reach(graph: PlaceGraph, bitboard: Bitboard, origin: int) -> int:
    """List in `bitboard.found` the origin, then the places one move from it, nearest first.

    Returns the length of the list. The piece at the origin must be on the bitboard.
    """
    found, seen = bitboard.found, bitboard.seen
    found[0], count = origin, 1
    toggle(graph, bitboard, origin)
    if graph.metric == MOVES:
        seen[origin] = now = bitboard.work[0]
        done = 0
        while done < count:
            here = found[np.uint64(done)]
            for way in range(4):
                # Writing first and counting afterwards leaves the processor nothing to guess.
                found[np.uint64(count)] = place = step_from(graph, here, way)
                count += _is_zero(np.uint64(overlap(graph, bitboard, place) + (seen[place] == now)))
                seen[place] = now
            done += 1
    else:
        for way in range(4):
            place = step_from(graph, origin, way)
            while not overlap(graph, bitboard, place):
                found[count] = place
                count += 1
                if graph.metric == STEPS:
                    break
                place = step_from(graph, place, way)
    toggle(graph, bitboard, origin)
    bitboard.work[0] += count
    return count


@inner
def can_reach(graph: PlaceGraph, bitboard: Bitboard, origin: int, target: int) -> bool:
    """Whether one move takes the piece at the origin to another place, the target."""
    if not may_move(graph, bitboard, origin):
        return False
    rank = reach(graph, bitboard, origin) - 1
    while rank > 0 and bitboard.found[rank] != target:
        rank -= 1
    return rank > 0

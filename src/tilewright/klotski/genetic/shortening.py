"""Repairs that keep a chromosome's two ends, and make the way between them shorter."""

from tilewright.core.arrays import UInt32s
from tilewright.core.jit.kernels import inner
from tilewright.core.jit.rng import random_fraction
from tilewright.klotski.compiled.bitboard import (
    Bitboard,
    can_reach,
    may_move,
    plain_int,
    reach,
    toggle,
)
from tilewright.klotski.compiled.places import NOWHERE, PlaceGraph
from tilewright.klotski.genetic.fitness import WHOLE
from tilewright.klotski.genetic.transpositions import note_arrival, prefetch_record, record_of
from tilewright.klotski.genetic.walker import (
    Walker,
    copy_genes,
    go_to,
    lay_trail,
    play,
    view_after,
)

_MERGE_WINDOW = 32
_WORK_TO_MERGE = 100_000


@inner
def merge_moves(walker: Walker, genes: UInt32s, start: int, end: int, length: int) -> int:
    """Join two moves of one piece where the moves between them allow. Returns the new length.

    Only a first move from `start` up to `end` is tried.
    """
    graph, bitboard = walker.graph, walker.bitboard
    go_to(walker, genes, start)
    deadline = bitboard.work[0] + _WORK_TO_MERGE
    for first in range(start, end):
        if genes[first, 0] != genes[first, 1] and bitboard.work[0] < deadline:
            _merge_with_next(graph, bitboard, genes[first : min(length, first + _MERGE_WINDOW)])
        toggle(graph, bitboard, genes[first, 0])
        toggle(graph, bitboard, genes[first, 1])
    kept = start
    for gene in range(start, length):
        genes[kept, 0], genes[kept, 1] = genes[gene, 0], genes[gene, 1]
        kept += genes[gene, 0] != genes[gene, 1]
    return kept


@inner
def _merge_with_next(graph: PlaceGraph, bitboard: Bitboard, genes: UInt32s) -> None:
    """Spare the first gene's piece its halt: one of its two moves then goes nowhere."""
    origin, halt, second = genes[0, 0], genes[0, 1], 1
    while second < len(genes) and (genes[second, 0] != halt or genes[second, 1] == halt):
        second += 1
    if second == len(genes):
        return
    for waiting_place in (origin, genes[second, 1]):
        genes[0, 1] = genes[second, 0] = waiting_place
        if _are_legal(graph, bitboard, genes[: second + 1]):
            return
    genes[0, 1] = genes[second, 0] = halt


@inner
def _are_legal(graph: PlaceGraph, bitboard: Bitboard, genes: UInt32s) -> bool:
    """Whether genes can be played from the bitboard, which is left as it was."""
    played = 0
    while played < len(genes):
        origin, target = genes[played, 0], genes[played, 1]
        if origin != target and not can_reach(graph, bitboard, origin, target):
            break
        toggle(graph, bitboard, origin)
        toggle(graph, bitboard, target)
        played += 1
    for gene in range(played):
        toggle(graph, bitboard, genes[gene, 0])
        toggle(graph, bitboard, genes[gene, 1])
    return played == len(genes)


@inner
def _note_trail(walker: Walker, length: int) -> int:
    """Enter the trail into the transposition table. Returns the record of its last position."""
    for index in range(length + 1):
        prefetch_record(walker.transpositions, walker.trail[index])
    record = plain_int(-1)
    for index in range(length + 1):
        record = note_arrival(walker.transpositions, walker.trail[index], record + 1)
    walker.bitboard.work[0] += length // 2
    return record


@inner
def retrace(walker: Walker, genes: UInt32s, length: int) -> int:
    """Give a chromosome the shortest known way to its end, where the walker must be.

    Every move can be undone, so that way is found backwards, by falling records, until it meets a
    part of the chromosome that cannot be bettered. Returns the new length.
    """
    length = lay_trail(walker, genes, length)
    first = end = record = _note_trail(walker, length)
    while walker.views[WHOLE] != walker.trail[record]:
        origin, target, record = _move_to_lower_record(walker, record)
        if origin == NOWHERE:  # The table was full, or has been emptied.
            return length
        play(walker, origin, target)
        first -= 1
        walker.detour[first, 0], walker.detour[first, 1] = target, origin
    return copy_genes(walker.detour, first, end, genes, record)


@inner
def _move_to_lower_record(walker: Walker, record: int) -> tuple[int, int, int]:
    """The two places of the move to the lowest record, and that record. Chance breaks ties."""
    lowest, best_origin, best_target = 1.0 * record, NOWHERE, NOWHERE
    for origin in walker.at:
        if not may_move(walker.graph, walker.bitboard, origin):
            continue
        for rank in range(1, reach(walker.graph, walker.bitboard, origin)):
            target = walker.bitboard.found[rank]
            there = record_of(walker.transpositions, view_after(walker, WHOLE, origin, target))
            drawn = there + random_fraction(walker.random)
            if drawn < lowest:
                lowest, best_origin, best_target = drawn, origin, target
    return best_origin, best_target, int(lowest)

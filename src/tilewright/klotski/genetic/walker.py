"""A walker plays a chromosome on a bitboard, and remembers the positions that it passed through.

A chromosome is a row of *genes*, each a legal move as (from place, to place). Its *trail* is the
Zobrist hash of the position before each gene, and after the last.
"""

from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int32s, Int64s, UInt16s, UInt32s, UInt64s
from tilewright.core.jit.kernels import inner
from tilewright.core.jit.rng import random_below
from tilewright.klotski.compiled.bitboard import (
    Bitboard,
    may_move,
    plain_int,
    reach,
    set_up,
    toggle,
)
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.compiled.places import MOVES, NOWHERE, PlaceGraph
from tilewright.klotski.genetic.fitness import (
    BOLD,
    COUNTER_BITS,
    VIEWS,
    WHOLE,
    Landscape,
    Strategy,
)
from tilewright.klotski.genetic.transpositions import (
    Transpositions,
    new_table,
    note_arrival,
    prefetch_record,
    record_of,
)
from tilewright.klotski.presets import MAX_LOOK_AHEAD

OFF_TRAIL = -1
MOST_CHOICES = 48


class Walker(NamedTuple):
    graph: PlaceGraph
    landscape: Landscape
    strategy: Strategy
    bitboard: Bitboard
    random: UInt64s
    visits: UInt16s  # [counter]
    at: UInt32s  # [piece]: its place
    piece_at: UInt32s  # [place]
    views: UInt64s  # [view]: its hash of the present position
    trail: UInt64s
    trail_index: Int32s  # [part of a hash]: where it was last seen in the trail
    movers: UInt32s  # The places of the pieces that may have a move
    choices: UInt32s  # [depth of look-ahead, choice]: a move
    untried: Int64s  # [depth of look-ahead]: how many of those are left
    detour: UInt32s  # Genes on trial
    wanted: Int64s  # [place]: the number of the last aim that had a piece there
    transpositions: Transpositions
    records: Int64s  # [choice]: the record of the position that it leads to


def new_walker(
    model: Model, landscape: Landscape, random: UInt64s, length: int, slots: int = 1
) -> Walker:
    """`length` is the most genes, and `slots` the size of its own transposition table."""
    return Walker(
        model.graph,
        landscape,
        BOLD,
        model.new_bitboard(),
        random,
        visits=np.zeros(VIEWS << COUNTER_BITS, np.uint16),
        at=model.graph.start.copy(),
        piece_at=np.zeros(model.places, np.uint32),
        views=np.zeros(VIEWS, np.uint64),
        trail=np.zeros(length + 1, np.uint64),
        trail_index=np.zeros(4 << length.bit_length(), np.int32),
        movers=model.graph.start.copy(),
        choices=np.zeros((MAX_LOOK_AHEAD, MOST_CHOICES, 2), np.uint32),
        untried=np.zeros(MAX_LOOK_AHEAD, np.int64),
        detour=np.zeros((length, 2), np.uint32),
        transpositions=Transpositions(new_table(1), new_table(slots)),
        records=np.zeros(MOST_CHOICES, np.int64),
        wanted=np.zeros(model.places, np.int64),
    )


@inner
def go_to(walker: Walker, genes: UInt32s, count: int) -> None:
    """Set up the position after the first `count` genes."""
    at, piece_at = walker.at, walker.piece_at
    for piece in range(len(at)):
        at[piece] = walker.graph.start[piece]
        piece_at[at[piece]] = piece
    for gene in range(count):
        piece_at[genes[gene, 1]] = mover = piece_at[genes[gene, 0]]
        at[mover] = genes[gene, 1]
    set_up(walker.graph, walker.bitboard, at)
    for view in range(VIEWS):
        walker.views[view] = 0
        for place in at:
            walker.views[view] ^= walker.landscape.zobrist[place, view]
    walker.bitboard.work[0] += (count + len(at)) // 8


@inner
def play(walker: Walker, origin: int, target: int) -> None:
    toggle(walker.graph, walker.bitboard, origin)
    toggle(walker.graph, walker.bitboard, target)
    walker.piece_at[target] = piece = walker.piece_at[origin]
    walker.at[piece] = target
    for view in range(VIEWS):
        walker.views[view] = view_after(walker, view, origin, target)


@inner
def resting_after(walker: Walker, target: int) -> int:
    """The place that need not move next, as two moves of one piece would be one."""
    return plain_int(target) if walker.graph.metric == MOVES else NOWHERE


@inner
def view_after(walker: Walker, view: int, origin: int, target: int) -> np.uint64:
    zobrist = walker.landscape.zobrist
    return np.uint64(walker.views[view] ^ zobrist[origin, view] ^ zobrist[target, view])


@inner
def list_moves(walker: Walker, choices: UInt32s, pieces: int, resting: int) -> int:
    """List the moves of the first `pieces`, but for the one at `resting`, and return their number.

    Where there are more than the list holds, it gets a random sample.
    """
    movers, count = 0, 0
    for origin in walker.at[:pieces]:
        walker.movers[np.uint64(movers)] = origin
        movers += may_move(walker.graph, walker.bitboard, origin) & (origin != resting)
    walker.bitboard.work[0] += 1 + pieces // 4
    mover = random_below(walker.random, movers)
    for _ in range(movers):
        mover = mover + 1 if mover + 1 < movers else 0
        origin = walker.movers[mover]
        targets = reach(walker.graph, walker.bitboard, origin) - 1
        room = min(len(choices) - count, len(choices) // 2)
        for rank in range(min(targets, room)):
            chosen = rank if targets <= room else random_below(walker.random, targets)
            choices[count, 0], choices[count, 1] = origin, walker.bitboard.found[1 + chosen]
            count += 1
        if count == len(choices):
            break
    return count


@inner
def look_up_records(walker: Walker, choices: UInt32s, count: int, moves: int) -> int:
    """Fill `walker.records`, and return the record of the walker's own position.

    That is at most the `moves` in which the walker came, and one more than any neighbour's.
    """
    tables = walker.transpositions
    for choice in range(count):
        prefetch_record(tables, view_after(walker, WHOLE, choices[choice, 0], choices[choice, 1]))
    for choice in range(count):
        position = view_after(walker, WHOLE, choices[choice, 0], choices[choice, 1])
        walker.records[choice] = record = record_of(tables, position)
        moves = min(moves, record + 1)
    walker.bitboard.work[0] += count
    return note_arrival(tables, walker.views[WHOLE], moves)


@inner
def lay_trail(walker: Walker, genes: UInt32s, length: int) -> int:
    """Record a chromosome's trail, cutting out its loops. Returns its new length."""
    zobrist, position, kept = walker.landscape.zobrist, _start_hash(walker), 0
    extend_trail(walker, position, kept)
    for gene in range(length):
        origin, target = genes[gene, 0], genes[gene, 1]
        genes[kept, 0], genes[kept, 1] = origin, target
        position ^= zobrist[origin, WHOLE] ^ zobrist[target, WHOLE]
        earlier = find_on_trail(walker, position, kept)
        kept = kept + 1 if earlier == OFF_TRAIL else earlier
        extend_trail(walker, position, kept)
    walker.bitboard.work[0] += length // 4
    return kept


@inner
def _start_hash(walker: Walker) -> np.uint64:
    position = np.uint64(0)
    for place in walker.graph.start:
        position ^= walker.landscape.zobrist[place, WHOLE]
    return position


@inner
def extend_trail(walker: Walker, position: np.uint64, index: int) -> None:
    walker.trail[index] = position
    walker.trail_index[position & np.uint64(len(walker.trail_index) - 1)] = index


@inner
def find_on_trail(walker: Walker, position: np.uint64, length: int) -> int:
    """The number of genes after which the trail is at a position, or OFF_TRAIL."""
    index = walker.trail_index[position & np.uint64(len(walker.trail_index) - 1)]
    return int(index) if (index <= length) & (walker.trail[index] == position) else OFF_TRAIL


@inner
def take_aim(walker: Walker, places: UInt32s) -> int:
    """Mark a position's places with a new number, and return it."""
    walker.bitboard.work[0] = aim = walker.bitboard.work[0] + 1
    for place in places:
        walker.wanted[place] = aim
    return int(aim)


@inner
def count_strays(walker: Walker, aim: int) -> int:
    """How many of the walker's pieces are on places that the aim does not have."""
    strays = plain_int(0)
    for place in walker.at:
        strays += walker.wanted[place] != aim
    return strays


@inner
def move_aim(walker: Walker, aim: int, origin: int, target: int) -> int:
    """Make a move in the aim, and return the change in the number of strays."""
    walker.wanted[origin], walker.wanted[target] = 0, aim
    return int(holds(walker, origin)) - int(holds(walker, target))


@inner
def holds(walker: Walker, place: int) -> bool:
    return bool(walker.at[walker.piece_at[place]] == place)


@inner
def copy_genes(source: UInt32s, start: int, end: int, target: UInt32s, to: int) -> int:
    """Copy forwards, so that genes may move to an earlier index of one row. Returns their end."""
    for gene in range(end - start):
        target[to + gene, 0] = source[start + gene, 0]
        target[to + gene, 1] = source[start + gene, 1]
    return to + end - start

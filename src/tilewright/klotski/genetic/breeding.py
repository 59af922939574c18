"""From two parents to a child: crossover, mutation, and the measures of its fitness."""

from typing import NamedTuple

from tilewright.core.arrays import Bools, Float64s, Int64s, UInt32s, UInt64s
from tilewright.core.jit.kernels import inner, kernel
from tilewright.core.jit.rng import random_below, random_fraction, scramble
from tilewright.klotski.compiled.bitboard import can_reach, plain_int
from tilewright.klotski.genetic.fitness import (
    DISTANCE_COST,
    REPEAT_COST,
    VIEWS,
    WHOLE,
    cost_of,
    counter_of,
    distance_of,
)
from tilewright.klotski.genetic.growing import BLIND, CURIOUS, GREEDY, grow, nearest_ahead
from tilewright.klotski.genetic.relinking import LONGEST_BRIDGE, NO_CUT, Beam, relink
from tilewright.klotski.genetic.revision import revise
from tilewright.klotski.genetic.shortening import merge_moves, retrace
from tilewright.klotski.genetic.transpositions import record_of
from tilewright.klotski.genetic.walker import (
    OFF_TRAIL,
    Walker,
    copy_genes,
    find_on_trail,
    go_to,
    holds,
    lay_trail,
    play,
)

WORK_IN_SLICE = 200_000

_CUTS_TO_CROSS, _CUTS_TO_MUTATE = 12, 2
_LONGEST_STRIDE_TO_MERGE = 32  # Longer walks do better to spend the time on walking.
_MOST_WASTED_MOVES = 10
_MERGE_MARGIN = 8  # Old genes before a changed stretch that may merge into it


class Population(NamedTuple):
    """An island's chromosomes, a row each: one generation, and room for the next."""

    genes: UInt32s  # [row, gene]
    length: Int64s
    solved: Bools
    cost: Float64s  # All that counts against an unsolved one, but for staleness
    counters: Int64s  # [row, view]: where the visits to its last position are counted
    identity: UInt64s  # Equal for unsolved ones that end alike, and for equal solutions


class Matings(NamedTuple):
    """The children to make. Where there is no crossover, the father is the mother."""

    rows: Int64s
    mothers: Int64s
    fathers: Int64s
    merged: Bools
    mutated: Bools
    seeded: Bools
    look_ahead: int
    bound: int  # No child needs more moves than this


@kernel
def breed(walker: Walker, beam: Beam, population: Population, matings: Matings, born: int) -> int:
    """Make a slice of the children, from number `born` on. Returns how many are now made."""
    deadline = walker.bitboard.work[0] + WORK_IN_SLICE
    while born < len(matings.rows) and walker.bitboard.work[0] < deadline:
        row, father = matings.rows[born], matings.fathers[born]
        genes, repeats = population.genes[row], plain_int(0)
        length = copy_genes(population.genes[father], 0, population.length[father], genes, 0)
        if population.solved[father]:
            length, start = _shorten(walker, beam, population, matings, born, length)
            end = min(start + LONGEST_BRIDGE, length)
        else:
            if matings.mothers[born] != father:
                length = _cross(walker, population, matings, born)
            length = lay_trail(walker, genes, length)
            manner = GREEDY if matings.seeded[born] else CURIOUS if matings.look_ahead else BLIND
            start = _cut_back(walker, length) if matings.mutated[born] else length
            go_to(walker, genes, start)
            length, repeats = grow(walker, genes, start, manner, matings.bound)
            end = length if walker.strategy.stride <= _LONGEST_STRIDE_TO_MERGE else 0
        length = merge_moves(walker, genes, max(min(start, end) - _MERGE_MARGIN, 0), end, length)
        go_to(walker, genes, length)
        if _is_worth_retracing(walker, length):
            length = retrace(walker, genes, length)
        _evaluate(walker, population, row, length, repeats, matings.look_ahead)
        born += 1
    return born


@inner
def _shorten(
    walker: Walker, beam: Beam, population: Population, matings: Matings, born: int, length: int
) -> tuple[int, int]:
    """Cross and mutate a copy of a solved father. Returns its length, and its last bridge's cut."""
    genes, mother = population.genes[matings.rows[born]], matings.mothers[born]
    is_crossed, is_mutated = mother != matings.fathers[born], matings.mutated[born]
    is_bridged, start = is_mutated and random_below(walker.random, 2) == 1, length
    for turn in range(1 - int(is_crossed), 1 + int(is_bridged)):
        length = lay_trail(walker, genes, length)
        head = genes[:length] if turn else population.genes[mother, : population.length[mother]]
        cuts = _CUTS_TO_MUTATE if turn else _CUTS_TO_CROSS
        length, cut = relink(walker, beam, head, genes, length, cuts)
        start = start if cut == NO_CUT else cut
    return revise(walker, genes, length) if is_mutated else length, start


@inner
def _is_worth_retracing(walker: Walker, length: int) -> bool:
    if distance_of(walker.graph, walker.landscape, walker.at) == 0:
        return True
    wasted = length - record_of(walker.transpositions, walker.views[WHOLE])
    return walker.strategy.record_weight > 0 and wasted > _MOST_WASTED_MOVES


@inner
def _cross(walker: Walker, population: Population, matings: Matings, born: int) -> int:
    """Make the child of an unsolved father, and return its length.

    It is the mother's way to a position that both pass through, then the father's way on from it.
    Or the two are *merged*: it goes all her way, and then makes those of his moves that it can.
    """
    mother, father = matings.mothers[born], matings.fathers[born]
    genes = population.genes[matings.rows[born]]
    paternal = population.genes[father, : population.length[father]]
    length = copy_genes(population.genes[mother], 0, population.length[mother], genes, 0)
    length = lay_trail(walker, genes, length)
    head, tail = _best_meeting(walker, paternal, length)
    if not matings.merged[born] or population.solved[mother]:
        return copy_genes(paternal, tail, len(paternal), genes, head)
    go_to(walker, genes, length)
    for gene in range(tail, min(len(paternal), tail + len(genes) - length)):
        origin, target = paternal[gene, 0], paternal[gene, 1]
        if holds(walker, origin) and can_reach(walker.graph, walker.bitboard, origin, target):
            play(walker, origin, target)
            genes[length, 0], genes[length, 1] = origin, target
            length += 1
            if distance_of(walker.graph, walker.landscape, walker.at) == 0:
                return length - 1  # Only growing ends a chromosome at the goal.
    return length


@inner
def _best_meeting(walker: Walker, genes: UInt32s, length: int) -> tuple[int, int]:
    """Of the positions that the trail shares with these genes, one where it is farthest ahead.

    Returns the moves that each takes to it.
    """
    zobrist, position = walker.landscape.zobrist, walker.trail[0]
    head, tail, ties = plain_int(0), plain_int(0), plain_int(1)
    for gene in range(len(genes)):
        position ^= zobrist[genes[gene, 0], WHOLE] ^ zobrist[genes[gene, 1], WHOLE]
        shared = find_on_trail(walker, position, length)
        saving = (gene + 1 - shared) - (tail - head)
        if shared != OFF_TRAIL and saving >= 0:
            ties = 1 if saving > 0 else ties + 1
            if random_below(walker.random, ties) == 0:
                head, tail = shared, gene + 1
    return head, tail


@inner
def _cut_back(walker: Walker, length: int) -> int:
    """A length without some last genes: mostly a few, and now and then nearly all."""
    return max(0, length + 1 - int((length + 2) ** random_fraction(walker.random)))


@inner
def _evaluate(
    walker: Walker, population: Population, row: int, length: int, repeats: int, depth: int
) -> None:
    genes = population.genes[row]
    go_to(walker, genes, length)
    distance = record_ending(walker, population, row, length, repeats)
    if distance == 0:
        for gene in range(length):
            population.identity[row] = scramble(population.identity[row]) + genes[gene, 1]
    elif depth:
        population.cost[row] -= DISTANCE_COST / 2 * (distance - nearest_ahead(walker, depth))


@inner
def record_ending(
    walker: Walker, population: Population, row: int, length: int, repeats: int
) -> int:
    """Note how a chromosome stands, with the walker at its end. Returns its distance."""
    distance = distance_of(walker.graph, walker.landscape, walker.at)
    population.length[row], population.solved[row] = length, distance == 0
    population.cost[row] = cost_of(walker.graph, walker.landscape, walker.bitboard, walker.at)
    population.cost[row] += walker.strategy.move_cost * length + REPEAT_COST * repeats
    population.identity[row] = walker.views[WHOLE]
    for view in range(VIEWS):
        population.counters[row, view] = counter_of(view, walker.views[view])
    return distance

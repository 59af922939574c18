"""How an unsolved chromosome gets longer: a guided walk, and a look a few moves ahead."""

import math

import numpy as np

from tilewright.core.arrays import UInt32s
from tilewright.core.jit.kernels import inner
from tilewright.core.jit.rng import random_below, random_fraction
from tilewright.klotski.compiled.bitboard import plain_int
from tilewright.klotski.compiled.places import NOWHERE
from tilewright.klotski.genetic.fitness import (
    DISTANCE_COST,
    MOST_VISITS,
    VIEWS,
    WHOLE,
    cost_of,
    counter_of,
    crowding_of,
    distance_of,
    pair_counter,
)
from tilewright.klotski.genetic.transpositions import UNKNOWN
from tilewright.klotski.genetic.walker import (
    OFF_TRAIL,
    Walker,
    extend_trail,
    find_on_trail,
    list_moves,
    look_up_records,
    play,
    resting_after,
    view_after,
)

# How a walk picks its next move: by chance, by novelty and distance, or by cost above all.
BLIND, CURIOUS, GREEDY = range(3)

_GREED = 4
_NEW_RECORD_PULL, _EQUAL_RECORD_PULL = 6, 1  # On the choice of a move
_NEW_RECORD_PROMISE = 2  # On the choice of where a child ends
_WORK_TO_LOOK_AHEAD = 400


@inner
def grow(walker: Walker, genes: UInt32s, length: int, manner: int, bound: int) -> tuple[int, int]:
    """Walk on from the end of a chromosome, where the walker and its trail must be.

    The walk ends early where the known way to it is longer than the bound. Returns the length at
    the most promising position met, and how often the walk met itself.
    """
    graph, landscape, strategy = walker.graph, walker.landscape, walker.strategy
    choices, record = walker.choices[0, : strategy.choices], length
    best_length, best_score, repeats, resting = length, math.inf, 0, plain_int(NOWHERE)
    _visit(walker)  # So a parent grows stale, even one in a dead end.
    for _ in range(min(strategy.stride, len(genes) - length)):
        count = list_moves(walker, choices, len(walker.at), resting)
        if count == 0:
            resting = plain_int(NOWHERE)
            continue
        record = look_up_records(walker, choices, count, record) + 1
        if record > bound:
            break
        choice = _choose(walker, choices[:count], manner, record)
        origin, target = choices[choice, 0], choices[choice, 1]
        _count_visit(walker, pair_counter(landscape, walker.views, target))
        play(walker, origin, target)
        resting = resting_after(walker, target)
        earlier = find_on_trail(walker, walker.views[WHOLE], length)
        if earlier == OFF_TRAIL:
            genes[length, 0], genes[length, 1] = origin, target
            length += 1
            extend_trail(walker, walker.views[WHOLE], length)
        else:
            length, repeats = earlier, repeats + 1
        if distance_of(graph, landscape, walker.at) == 0:
            return length, repeats
        score = cost_of(graph, landscape, walker.bitboard, walker.at) + _visit(walker)
        score -= _NEW_RECORD_PROMISE * strategy.record_weight * (record < walker.records[choice])
        if score <= best_score or length < best_length:
            best_length, best_score = length, score
    return best_length, repeats


@inner
def _choose(walker: Walker, choices: UInt32s, manner: int, moves: int) -> int:
    """One of the choices, each of which would make it so many `moves` from the start."""
    if manner == BLIND:
        return random_below(walker.random, len(choices))
    landscape, best, best_score = walker.landscape, 0, math.inf
    graph, nearness = walker.graph, landscape.nearness[walker.at[0]]
    distance = distance_of(graph, landscape, walker.at)
    walker.bitboard.work[0] += len(choices)
    for choice in range(len(choices)):
        origin, target = choices[choice, 0], choices[choice, 1]
        farther = landscape.distance[target] - landscape.distance[origin]
        if distance + farther == 0:
            return choice
        score = random_fraction(walker.random) + DISTANCE_COST * farther
        score += _staleness_after(walker, origin, target)
        if origin != walker.at[0]:
            crowding = crowding_of(graph, nearness, target) - crowding_of(graph, nearness, origin)
            score += walker.strategy.crowding_weight * crowding
        score -= _pull(walker, walker.records[choice], moves)
        if manner == GREEDY:
            play(walker, origin, target)
            score += _GREED * cost_of(graph, landscape, walker.bitboard, walker.at)
            play(walker, target, origin)
        if score < best_score:
            best, best_score = choice, score
    return best


@inner
def _pull(walker: Walker, record: int, moves: int) -> float:
    """Walks seek out the records that they can break, which spreads the news of a short cut."""
    if record == UNKNOWN:
        return walker.landscape.discovery
    pull = _NEW_RECORD_PULL * (moves < record) + _EQUAL_RECORD_PULL * (moves == record)
    return walker.strategy.record_weight * pull


@inner
def _staleness_after(walker: Walker, origin: int, target: int) -> float:
    strategy, stale, visits = walker.strategy, walker.landscape.staleness, walker.visits
    pair = pair_counter(walker.landscape, walker.views, target)
    total = strategy.pair_weight * stale[visits[pair]]
    for view in range(VIEWS):
        counter = counter_of(view, view_after(walker, view, origin, target))
        total += strategy.view_weights[view] * stale[visits[counter]]
    return float(total)


@inner
def _visit(walker: Walker) -> float:
    """Count a visit to the present position, and return how stale it was."""
    staleness = 0.0
    for view in range(VIEWS):
        visits = _count_visit(walker, counter_of(view, walker.views[view]))
        staleness += walker.strategy.view_weights[view] * walker.landscape.staleness[visits]
    return staleness


@inner
def _count_visit(walker: Walker, counter: np.uint64) -> int:
    """Returns the count before."""
    visits = walker.visits[counter]
    walker.visits[counter] = min(visits + 1, MOST_VISITS)
    return int(visits)


@inner
def nearest_ahead(walker: Walker, depth: int) -> int:
    """The least distance within `depth` moves of the walker, as far as a little work can see."""
    graph, choices, untried = walker.graph, walker.choices, walker.untried
    nearest = distance_of(graph, walker.landscape, walker.at)
    deadline = walker.bitboard.work[0] + _WORK_TO_LOOK_AHEAD
    level, resting, has_arrived = 0, plain_int(NOWHERE), True
    while True:
        if has_arrived and level < depth:
            # At the last level, only a goal piece's move can come any nearer.
            pieces = len(walker.at) if level + 1 < depth else len(graph.goal)
            untried[level] = list_moves(walker, choices[level], pieces, resting)
        has_arrived = level < depth and untried[level] > 0 and walker.bitboard.work[0] < deadline
        if has_arrived:
            untried[level] -= 1
            origin, target = choices[level, untried[level], 0], choices[level, untried[level], 1]
            level, resting = level + 1, resting_after(walker, target)
        elif level > 0:
            level -= 1
            target, origin = choices[level, untried[level], 0], choices[level, untried[level], 1]
        else:
            return nearest
        play(walker, origin, target)
        nearest = min(nearest, distance_of(graph, walker.landscape, walker.at))

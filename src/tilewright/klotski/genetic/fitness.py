"""What makes a position promising.

Its *cost* is the goal pieces' *distance* on the empty board, plus the *clearance* that they lack:
the occupied cells on the next stretch of their way. Solutions lead away from the goal for long
stretches, so cost alone traps a search. *Staleness*, the opposite of novelty, gets it out.

A *view* of a position is a Zobrist hash of some of its pieces: the first sees a goal piece, the
next ones add the pieces that are most in its way, and the last sees all. A table of fixed size
counts the visits to each view. It holds no positions, so nothing can be resumed from it.

On a large board nearly every view is new. So visits are also counted for *pairs*: the second view
together with one piece's place. That rewards bringing a piece where it has not been at this stage.

The *front* is the cells that the first goal piece needs for its next steps. A piece *crowds* it by
the nearness of each of its cells, and walks lean towards less crowding, which draws the gaps there.
"""

import math
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Bools, Float32s, Int32s, UInt32s, UInt64s
from tilewright.core.jit.intrinsics import trailing_zeros
from tilewright.core.jit.kernels import inner, kernel
from tilewright.klotski.compiled.bitboard import Bitboard, overlap, toggle
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.compiled.places import NOWHERE, PlaceGraph, floor_plan, step_from

VIEWS = 5
WHOLE = VIEWS - 1  # The view that sees every piece.
COUNTER_BITS = 18
MOST_VISITS = 2**16 - 1

DISTANCE_COST = 0.5
REPEAT_COST = 0.02
_BLOCKED_CELL_COST = 0.25
_STEPS_TO_CLEAR = 2
_DISCOVERY = 3.0
_NEARNESS_OF_NEXT_CELL = 0.72
_FARTHEST_NEAR_CELL = 12


class Strategy(NamedTuple):
    """How an island explores."""

    stride: int  # The moves that a child walks on from its parent
    choices: int  # The most moves that it chooses among
    move_cost: float
    view_weights: tuple[float, ...]
    pair_weight: float
    record_weight: float  # The pull of a position that it comes to sooner than any before it
    crowding_weight: float
    has_niches: bool  # Whether elites must have the first goal piece in different places


# The bold strategy pushes the large pieces to new places, and finds some solution soonest. Thorough
# ones spread evenly from the start, and so tend to arrive by the shortest route. Long walks suit
# crowded boards, and short ones roomy boards, so islands take them in turn. They were chosen on the
# benchmark's boards; training/klotski_strategies.py tries them on others.
BOLD = Strategy(64, 12, 0.001, (0.2, 0.4, 0.6, 0.6, 1.0), 0.4, 0.0, 1.0, True)
THOROUGH = (
    Strategy(80, 24, 0.02, (0.3, 0.3, 0.3, 0.5, 2.0), 0.0, 1.0, 2.0, False),
    Strategy(16, 24, 0.1, (0.3, 0.3, 0.5, 1.5, 2.0), 0.5, 1.0, 2.0, False),
)


class Landscape(NamedTuple):
    distance: Int32s  # [place]: steps to the nearest goal; 0 for a piece that has none
    onward: UInt32s  # [place]: the next place on a shortest way there
    zobrist: UInt64s  # [place, view]: what it adds to the view's hash
    nearness: Float32s  # [place of the first goal piece, cell]: to its front, from 1 down to 0
    staleness: Float32s  # [visits]
    discovery: float  # The pull of a position that has no record
    spare: int  # The goal pieces that no goal needs. Each adds 1 to the sum of distances


def landscape_of(model: Model, random: np.random.Generator, novelty: bool) -> Landscape:
    distance, onward, queue = np.zeros((3, model.places), np.uint32)
    _measure_ways(model.graph, distance, onward, queue)
    spare = _allow_for_shared_goals(model, distance, onward)
    zobrist = random.integers(2**64, size=(model.places, VIEWS), dtype=np.uint64)
    fronts, whole_way = _nearness_to_ways(model, onward)
    zobrist[~_kinds_in_views(model, whole_way)[model.graph.kind[: model.places]]] = 0
    staleness = np.log1p(np.arange(MOST_VISITS + 1, dtype=np.float32)) * novelty
    return Landscape(
        distance.astype(np.int32), onward, zobrist, fronts, staleness, _DISCOVERY * novelty, spare
    )


def _allow_for_shared_goals(model: Model, distance: UInt32s, onward: UInt32s) -> int:
    """Keep a total distance of 0 for solved positions alone, and count the spare pieces."""
    spare = 0
    for kind, pieces in enumerate(model.kinds):
        if goals := pieces[0].shared_goals:
            places = np.arange(*model.graph.first_place[kind : kind + 2])
            cut_off = places[onward[places] == NOWHERE]
            distance[cut_off], onward[cut_off] = 1, cut_off
            if len(pieces) > len(goals):
                distance[places] = distance[places] > 0
                spare += len(pieces) - len(goals)
    return spare


def _nearness_to_ways(model: Model, onward: UInt32s) -> tuple[Float32s, Float32s]:
    """Each cell's nearness to each of the first goal piece's fronts, and to all of its way.

    The first is by the cells' numbers on the bitboard, and the second by rows and columns.
    """
    graph, board = model.graph, model.board
    places = np.arange(graph.first_place[1])
    covers = np.zeros((len(places), board.rows, board.cols), np.bool_)
    tops, lefts = np.divmod(graph.corner[places[1:]], board.cols)
    for row, col in model.shapes[0]:
        covers[places[1:], tops + row, lefts + col] = True
    fronts, ahead = np.zeros_like(covers), places
    for _ in range(_STEPS_TO_CLEAR):
        ahead = onward[ahead]
        fronts |= covers[ahead] & ~covers
    way = [graph.start[0]]
    while onward[way[-1]] != way[-1]:
        way.append(onward[way[-1]])
    nearness = np.concatenate([fronts, [covers[way].any(axis=0)]]).astype(np.float32)
    is_floor = floor_plan(board) != 0
    for _ in range(_FARTHEST_NEAR_CELL):
        fainter = _NEARNESS_OF_NEXT_CELL * np.pad(nearness, [(0, 0), (1, 1), (1, 1)])
        for top, left in (0, 1), (2, 1), (1, 0), (1, 2):
            beside = fainter[:, top : top + board.rows, left : left + board.cols]
            np.maximum(nearness, beside, out=nearness, where=is_floor)
    by_number = np.pad(nearness[:-1, is_floor], [(0, 0), (1, 0)])
    return np.ascontiguousarray(by_number), nearness[-1]


def _kinds_in_views(model: Model, nearness: Float32s) -> Bools:
    """[kind, view]: whether the view sees it. Goal pieces come first, then those in their way."""
    crowding = [
        math.inf if kind[0].goals else np.mean([sum(nearness[c] for c in p.cells) for p in kind])
        for kind in model.kinds
    ]
    order = np.argsort(np.negative(crowding), kind="stable")
    pieces = np.cumsum([len(model.kinds[kind]) for kind in order])
    last_seen = [np.abs(pieces - count).argmin() for count in np.geomspace(1, pieces[-1], VIEWS)]
    return np.asarray(np.argsort(order)[:, np.newaxis] <= last_seen)


@kernel
def _measure_ways(graph: PlaceGraph, distance: UInt32s, onward: UInt32s, queue: UInt32s) -> None:
    done = count = 0
    for goal in graph.goal:
        if onward[goal] != goal:
            queue[count] = onward[goal] = goal
            count += 1
    while done < count:
        here = queue[done]
        for way in range(4):
            place = step_from(graph, here, way)
            if place != NOWHERE and onward[place] == NOWHERE:
                distance[place], onward[place] = distance[here] + 1, here
                queue[count] = place
                count += 1
        done += 1


@inner
def distance_of(graph: PlaceGraph, landscape: Landscape, at: UInt32s) -> int:
    total = -landscape.spare
    for piece in range(len(graph.goal)):
        total += landscape.distance[at[piece]]
    return total


@inner
def cost_of(graph: PlaceGraph, landscape: Landscape, bitboard: Bitboard, at: UInt32s) -> float:
    blocked = 0
    for piece in range(len(graph.goal)):
        place = at[piece]
        toggle(graph, bitboard, place)
        for _ in range(min(_STEPS_TO_CLEAR, landscape.distance[place])):
            place = landscape.onward[place]
            blocked += overlap(graph, bitboard, place)
        toggle(graph, bitboard, at[piece])
    bitboard.work[0] += len(graph.goal)
    return DISTANCE_COST * distance_of(graph, landscape, at) + _BLOCKED_CELL_COST * blocked


@inner
def crowding_of(graph: PlaceGraph, nearness: Float32s, place: int) -> float:
    """The sum of the nearness of a place's cells."""
    patch, total = np.uint32(place), np.float32(0)
    while patch:
        cells = graph.bits[patch]
        while cells:
            total += nearness[np.uint32(64 * graph.word[patch] + trailing_zeros(cells))]
            cells &= cells - np.uint64(1)
        patch = graph.more[patch]
    return float(total)


@inner
def counter_of(view: int, seen: np.uint64) -> np.uint64:
    """Where the visits are counted, given a view's number and its hash."""
    return np.uint64(view << COUNTER_BITS) | seen >> np.uint64(64 - COUNTER_BITS)


@inner
def pair_counter(landscape: Landscape, views: UInt64s, place: int) -> np.uint64:
    """Pairs share the first view's counters, which have little else to count."""
    return counter_of(0, views[1] + landscape.zobrist[place, WHOLE])

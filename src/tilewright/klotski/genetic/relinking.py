"""Path relinking: join the head of one solution to the tail of another, where the two come near.

The head ends at a *cut*. The *aim* is a position of the other solution that has few pieces
elsewhere, for the moves that there is room for. A *bridge* is sought between them by a narrow beam
search, which keeps the few positions nearest to the aim. It may land anywhere on the other's trail.
With one solution as both, this is a mutation that replaces a stretch by a shorter one.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.core.arrays import Int32s, UInt32s, UInt64s
from tilewright.core.jit.kernels import inner
from tilewright.core.jit.rng import random_below, random_fraction
from tilewright.klotski.compiled.bitboard import plain_int, set_up
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.compiled.places import NOWHERE
from tilewright.klotski.genetic.fitness import WHOLE, distance_of
from tilewright.klotski.genetic.walker import (
    MOST_CHOICES,
    OFF_TRAIL,
    Walker,
    copy_genes,
    count_strays,
    find_on_trail,
    go_to,
    list_moves,
    move_aim,
    resting_after,
    take_aim,
)

NO_CUT = -1
LONGEST_BRIDGE = 44

_SHORTEST_BRIDGE = 4
_NARROWEST, _WIDEST = 4, 48
_MOST_HANDICAP = 5  # Strays added to every aim's, which favours the long bridges
_STRAY_COST, _CELL_STEP_COST, _NOISE = 4, 2, 4
_BINS = 256
_SEEN_BITS = 15
_FAR = 2**20

_NODE = np.dtype(
    [
        ("hash", np.uint64),
        ("cost", np.int32),  # How far it is from the aim, counted from the cut's
        ("rank", np.int32),  # The same with noise
        ("parent", np.uint32),
        ("origin", np.uint32),
        ("target", np.uint32),
    ],
    align=True,
)


class Beam(NamedTuple):
    layers: NDArray[Any]  # [depth, node]
    at: UInt32s  # [depth % 2, node, piece]: its place
    children: NDArray[Any]
    bins: Int32s
    seen: UInt64s  # Positions met lately; a newer one may replace an older.
    cost: Int32s  # [place]: how far a piece there is from the aim
    corner: Int32s  # [row or column, place]
    size: Int32s  # [kind]: its cells


def new_beam(model: Model) -> Beam:
    return Beam(
        np.zeros((LONGEST_BRIDGE + 1, _WIDEST), _NODE),
        np.zeros((2, _WIDEST, len(model.pieces)), np.uint32),
        np.zeros(_WIDEST * MOST_CHOICES, _NODE),
        np.zeros(_BINS, np.int32),
        np.zeros(2**_SEEN_BITS, np.uint64),
        np.zeros(model.places, np.int32),
        np.array(np.divmod(model.graph.corner[: model.places], model.board.cols), np.int32),
        np.array([len(shape) for shape in model.shapes], np.int32),
    )


@inner
def relink(
    walker: Walker, beam: Beam, head: UInt32s, genes: UInt32s, length: int, cuts: int
) -> tuple[int, int]:
    """Give a solution, whose trail is laid, some of `head`, if it is then no longer than either.

    The best of so many random `cuts` is tried. Returns the new length, and the cut or NO_CUT.
    """
    saving = max(0, length - len(head))
    cut, aim = _nearest_pair(walker, head, genes[:length], saving, cuts)
    if cut == NO_CUT:
        return length, cut
    go_to(walker, genes, aim)
    _measure_from(walker, beam)
    go_to(walker, head, cut)
    end, rejoins = _bridge(walker, beam, length, cut, aim, saving)
    if rejoins == OFF_TRAIL:
        return length, plain_int(NO_CUT)
    length = copy_genes(genes, rejoins, length, genes, end)
    copy_genes(head, 0, cut, genes, 0)
    copy_genes(walker.detour, cut, end, genes, cut)
    return length, cut


@inner
def _nearest_pair(
    walker: Walker, head: UInt32s, tail: UInt32s, saving: int, cuts: int
) -> tuple[int, int]:
    """The cut and the aim, as numbers of genes, with the fewest strays for each move of room."""
    handicap = 1 + (_MOST_HANDICAP - 1) * random_fraction(walker.random)
    most_room = _SHORTEST_BRIDGE + random_below(walker.random, LONGEST_BRIDGE - _SHORTEST_BRIDGE)
    best, best_cut, best_aim = math.inf, plain_int(NO_CUT), plain_int(0)
    for _ in range(cuts):
        cut = random_below(walker.random, len(head))
        go_to(walker, head, cut)
        aim = take_aim(walker, walker.graph.start)
        strays, end = count_strays(walker, aim), min(len(tail), cut + saving + most_room)
        for gene in range(end):
            strays += move_aim(walker, aim, tail[gene, 0], tail[gene, 1])
            room = gene + 1 - cut - saving
            if room >= strays + (strays < 2) and strays + handicap < best * room:
                best, best_cut, best_aim = (strays + handicap) / room, cut, gene + 1
        walker.bitboard.work[0] += end // 4
    return best_cut, best_aim


@inner
def _measure_from(walker: Walker, beam: Beam) -> None:
    """Make the walker's position the aim. It counts for more that a large piece is far away."""
    graph, rows, cols = walker.graph, beam.corner[0], beam.corner[1]
    beam.cost[:] = _FAR
    for wanted in walker.at:
        kind = graph.kind[wanted]
        first, end = graph.first_place[kind], graph.first_place[kind + 1]
        for place in range(first, end):
            steps = abs(rows[place] - rows[wanted]) + abs(cols[place] - cols[wanted])
            cost = _STRAY_COST * (steps > 0) + _CELL_STEP_COST * beam.size[kind] * steps
            beam.cost[place] = min(beam.cost[place], cost)
        walker.bitboard.work[0] += (end - first) // 16


@inner
def _bridge(
    walker: Walker, beam: Beam, length: int, cut: int, aim: int, saving: int
) -> tuple[int, int]:
    """Put the bridge that saves most, and at least `saving`, into the detour, from the cut on.

    Returns its end, and the gene at which it rejoins the trail, or OFF_TRAIL.
    """
    width = int(_NARROWEST * (_WIDEST / _NARROWEST) ** random_fraction(walker.random))
    root, salt = beam.layers[0, 0], np.uint64(walker.bitboard.work[0])
    root.hash, root.cost, root.target = walker.views[WHOLE], 0, NOWHERE
    for piece in range(len(walker.at)):
        beam.at[0, 0, piece] = walker.at[piece]
    count, depth, end, rejoins = plain_int(1), plain_int(0), cut, plain_int(OFF_TRAIL)
    while count and cut + depth + saving < aim:
        children, best, landing = _expand(walker, beam, depth, count, length, salt)
        depth += 1
        if landing - cut - depth >= saving:
            saving, end, rejoins = landing - cut - depth, cut + depth, landing
            _trace(beam, beam.children[best], walker.detour[cut:end])
        count = _keep_nearest(beam, depth, children, width)
    return end, rejoins


@inner
def _expand(
    walker: Walker, beam: Beam, depth: int, count: int, length: int, salt: np.uint64
) -> tuple[int, int, int]:
    """List a layer's new children. Returns their number, the one that lands latest, and where."""
    graph, landscape, choices = walker.graph, walker.landscape, walker.choices[0]
    children, best, latest = 0, 0, plain_int(OFF_TRAIL)
    for parent in range(count):
        node = beam.layers[depth, parent]
        for piece in range(len(walker.at)):
            walker.at[piece] = beam.at[depth & 1, parent, piece]
        set_up(graph, walker.bitboard, walker.at)
        distance = distance_of(graph, landscape, walker.at)
        moves = list_moves(walker, choices, len(walker.at), resting_after(walker, node.target))
        walker.bitboard.work[0] += moves // 2 + len(walker.at) // 8
        for move in range(moves):
            origin, target, child = choices[move, 0], choices[move, 1], beam.children[children]
            child.parent, child.origin, child.target = parent, origin, target
            zobrist = landscape.zobrist
            child.hash = node.hash ^ zobrist[origin, WHOLE] ^ zobrist[target, WHOLE]
            child.cost = node.cost + beam.cost[target] - beam.cost[origin]
            child.rank = child.cost + random_below(walker.random, _NOISE)
            slot = child.hash >> np.uint64(64 - _SEEN_BITS)
            is_new, beam.seen[slot] = beam.seen[slot] != child.hash + salt, child.hash + salt
            is_solved = distance + landscape.distance[target] == landscape.distance[origin]
            landing = length if is_solved else find_on_trail(walker, child.hash, length)
            if landing > latest and is_new:
                best, latest = children, landing
            children += is_new
    return children, best, latest


@inner
def _keep_nearest(beam: Beam, depth: int, children: int, width: int) -> int:
    """Make the best children the layer at this depth, by counting their ranks into bins."""
    lowest = _FAR
    for index in range(children):
        lowest = min(lowest, beam.children[index].rank)
    beam.bins[:] = 0
    for index in range(children):
        beam.bins[min(beam.children[index].rank - lowest, _BINS - 1)] += 1
    last_bin, room, count = 0, min(width, children), 0
    while beam.bins[last_bin] < room:
        room -= beam.bins[last_bin]
        last_bin += 1
    for index in range(children):
        child = beam.children[index]
        own_bin = min(child.rank - lowest, _BINS - 1)
        room -= own_bin == last_bin
        if own_bin < last_bin or (own_bin == last_bin and room >= 0):
            beam.layers[depth, count] = child
            before, after = beam.at[~depth & 1, child.parent], beam.at[depth & 1, count]
            for piece in range(len(before)):
                after[piece] = child.target if before[piece] == child.origin else before[piece]
            count += 1
    return count


@inner
def _trace(beam: Beam, node: Any, genes: UInt32s) -> None:
    for depth in range(len(genes) - 1, -1, -1):
        genes[depth, 0], genes[depth, 1] = node.origin, node.target
        node = beam.layers[depth, node.parent]

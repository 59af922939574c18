"""A mutation of solutions: change one move, and see whether the later ones can adapt.

After the change the walker *follows* the old moves as well as it can. The *aim* is the position
that they have come to, and a *stray* is a piece on a place that the aim does not have. A move that
is blocked is left out, and may turn out never to have been needed.
"""

from tilewright.core.arrays import UInt32s
from tilewright.core.jit.kernels import inner
from tilewright.core.jit.rng import random_below
from tilewright.klotski.compiled.bitboard import can_reach, may_move, plain_int, reach
from tilewright.klotski.compiled.places import NOWHERE
from tilewright.klotski.genetic.fitness import distance_of
from tilewright.klotski.genetic.walker import (
    OFF_TRAIL,
    Walker,
    copy_genes,
    count_strays,
    go_to,
    holds,
    list_moves,
    move_aim,
    play,
    take_aim,
)

_GENES_TO_REVISE = 60
_MOST_STRAYS = 4
_MOST_EXTRA_MOVES = 2
_MARGIN = 20  # So that the first genes are revised nearly as often as the others


@inner
def revise(walker: Walker, genes: UInt32s, length: int) -> int:
    """Try a change at each gene of a random stretch, and return the new length.

    A change that saves nothing is kept too, so that solutions drift.
    """
    gene = max(0, random_below(walker.random, length + _MARGIN) - _MARGIN)
    go_to(walker, genes, gene)
    for _ in range(_GENES_TO_REVISE):
        if gene >= length:
            break
        aim = take_aim(walker, walker.at)
        end, first = _change(walker, genes, gene, aim)
        end, rejoins = _follow(walker, genes[:length], first, end, aim)
        _take_back(walker, gene, end)
        if rejoins >= end:
            length = copy_genes(genes, rejoins, length, genes, end)
            copy_genes(walker.detour, gene, end, genes, gene)
        if rejoins <= end:
            play(walker, genes[gene, 0], genes[gene, 1])
            gene += 1
    return length


@inner
def _change(walker: Walker, genes: UInt32s, gene: int, aim: int) -> tuple[int, int]:
    """Drop a gene, or put a random move before it or in its place.

    Returns the end of the detour, and the first old gene to follow.
    """
    end, first, choices = gene, gene + 1, walker.choices[0, :8]
    if random_below(walker.random, 2):
        choice = random_below(walker.random, list_moves(walker, choices, len(walker.at), NOWHERE))
        end = _add_move(walker, end, choices[choice, 0], choices[choice, 1])
        first -= random_below(walker.random, 2)
    if first > gene:
        move_aim(walker, aim, genes[gene, 0], genes[gene, 1])
    return end, first


@inner
def _follow(walker: Walker, genes: UInt32s, first: int, end: int, aim: int) -> tuple[int, int]:
    """Returns the end of the detour, and the gene at which it rejoins, or OFF_TRAIL."""
    strays, gene = count_strays(walker, aim), first
    while strays and distance_of(walker.graph, walker.landscape, walker.at):
        is_too_long = end > min(gene + _MOST_EXTRA_MOVES, len(walker.detour) - 2)
        if gene == len(genes) or strays > _MOST_STRAYS or is_too_long:
            return end, plain_int(OFF_TRAIL)
        target, before = genes[gene, 1], end
        strays += move_aim(walker, aim, genes[gene, 0], target)
        if not holds(walker, target):
            end = _fill(walker, end, aim, target)
        for move in range(before, end):
            strays -= walker.wanted[walker.detour[move, 1]] == aim
        gene += 1
    is_solved = distance_of(walker.graph, walker.landscape, walker.at) == 0
    return end, len(genes) if is_solved else gene


@inner
def _fill(walker: Walker, end: int, aim: int, target: int) -> int:
    """Bring a stray to a place, if need be after moving another aside. Returns the detour's end."""
    for piece in range(-1, len(walker.at)):
        length = end if piece < 0 else _move_aside(walker, end, aim, walker.at[piece])
        if piece < 0 or length > end:
            mover = _stray_that_reaches(walker, aim, target)
            if mover != NOWHERE:
                return _add_move(walker, length, mover, target)
            _take_back(walker, end, length)
    return end


@inner
def _stray_that_reaches(walker: Walker, aim: int, target: int) -> int:
    graph, bitboard = walker.graph, walker.bitboard
    bitboard.work[0] += 1 + len(walker.at) // 16
    for origin in walker.at:
        is_candidate = (walker.wanted[origin] != aim) & (graph.kind[origin] == graph.kind[target])
        if is_candidate and can_reach(graph, bitboard, origin, target):
            return plain_int(origin)
    return plain_int(NOWHERE)


@inner
def _move_aside(walker: Walker, end: int, aim: int, origin: int) -> int:
    """Move a piece if it is a stray: to a place of the aim if it can, or else to a random one."""
    if walker.wanted[origin] == aim or not may_move(walker.graph, walker.bitboard, origin):
        return end
    targets = walker.bitboard.found[1 : reach(walker.graph, walker.bitboard, origin)]
    if len(targets) == 0:
        return end
    chosen = targets[random_below(walker.random, len(targets))]
    for target in targets:
        if walker.wanted[target] == aim:
            chosen = target
    return _add_move(walker, end, origin, chosen)


@inner
def _add_move(walker: Walker, end: int, origin: int, target: int) -> int:
    walker.detour[end, 0], walker.detour[end, 1] = origin, target
    play(walker, origin, target)
    return end + 1


@inner
def _take_back(walker: Walker, start: int, end: int) -> None:
    for move in range(end - 1, start - 1, -1):
        play(walker, walker.detour[move, 1], walker.detour[move, 0])

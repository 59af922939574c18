"""The two cooling schedules: the textbook's geometric one, and an adaptive one with reheats."""

import math
from collections.abc import Iterator

from tilewright.jigsaw.costs.table import UNIT
from tilewright.jigsaw.options import Method
from tilewright.jigsaw.search.annealing import Chain
from tilewright.jigsaw.search.placement import impatience

# Temperatures, as multiples of a chain's scale.
_HOT = {"greedy": 0.5, "random": 8.0}
_HOT_WITH_SLACK = 4.0
_SHIFTING = 0.5
_COLD = 0.12

_FAST_COOLING, _SLOW_COOLING = 0.7, 0.8
_MOVES_FOR_EACH_DOUBT = 8
_LEAST_MOVES_IN_STEP, _MOST_DOUBTS_HEEDED = 200, 2_000
_BUDGET, _BUDGET_FOR_EACH_PIECE = 60_000, 200
_BUDGET_FOR_EIGHT_WAYS = 3
_PATIENCE = 6


def anneal(chain: Chain, method: Method, patient: bool) -> Iterator[None]:
    """The method's schedule. A `patient` adaptive one works harder each time that it stalls."""
    heat = max(_HOT[method.start], _HOT_WITH_SLACK if chain.has_slack else 0)
    hot, cold = chain.scale * heat, chain.scale * _COLD
    if method.moves == "none":
        return iter(())
    if method.cooling is None and chain.is_nearly_solved and not patient:
        return _cool(chain, method.moves, hot, cold, _MOVES_FOR_EACH_DOUBT // 2, shifts=False)
    if method.cooling is None:
        return _adaptive(chain, method.moves, hot, cold, patient)
    numbers = method.cooling.filled(hot / UNIT, cold / UNIT, 0.95, 10 * chain.best.size)
    return _geometric(chain, method.moves, *numbers)


def _geometric(
    chain: Chain, kinds: str, start: float, end: float, rate: float, moves: int
) -> Iterator[None]:
    steps = 1 + int((math.log(end) - math.log(start)) / math.log(rate))
    for step in range(steps):
        chain.temperature, chain.fraction = UNIT * start * rate**step, step / steps
        if kinds == "all" and step % (1 + steps // 8) == 0:
            yield from chain.shift_frame()
        yield from _sweep(chain, kinds, moves, 1 - chain.fraction)


def _adaptive(chain: Chain, kinds: str, hot: float, cold: float, patient: bool) -> Iterator[None]:
    """Cool, the faster while the energy falls; then reheat, until that stops paying."""
    budget = math.inf if patient else _move_budget(chain)
    patience = _PATIENCE if patient or chain.is_small else 1 + chain.has_slack
    worthwhile, stalls = chain.scale * impatience(chain.best.size), 0
    while chain.moves_made < budget and stalls < patience:
        record, moves_before = chain.best_energy, chain.moves_made
        effort = _MOVES_FOR_EACH_DOUBT << (stalls if patient else 0)
        yield from _cool(chain, kinds, hot, cold, effort)
        chain.adopt(chain.best)
        if chain.moves_made == moves_before and chain.best_energy == record:
            return  # No edge is doubted.
        stalls += record - chain.best_energy < worthwhile


def _cool(
    chain: Chain, kinds: str, hot: float, cold: float, effort: int, shifts: bool = True
) -> Iterator[None]:
    """One cycle, with `effort` moves for each doubted edge at each temperature."""
    chain.temperature = hot
    if kinds == "all" and shifts:
        yield from chain.shift_frame()
    while chain.temperature > cold and (doubts := len(chain.doubted())):
        before, warmth = chain.energy, math.log(chain.temperature / cold, hot / cold)
        chain.fraction = 1 - warmth
        moves = max(effort * min(doubts, _MOST_DOUBTS_HEEDED), _LEAST_MOVES_IN_STEP)
        yield from _sweep(chain, kinds, moves, warmth)
        chain.temperature *= _FAST_COOLING if chain.energy < before else _SLOW_COOLING
        # In a small frame, rolled rectangles do the same for less.
        if kinds == "all" and chain.temperature > _SHIFTING * chain.scale and not chain.is_small:
            yield from chain.shift_frame()


def _move_budget(chain: Chain) -> float:
    moves = (_BUDGET + _BUDGET_FOR_EACH_PIECE * chain.best.size) / impatience(chain.best.size)
    return moves * (_BUDGET_FOR_EIGHT_WAYS if chain.ways == 8 else 1)


def _sweep(chain: Chain, kinds: str, moves: int, warmth: float) -> Iterator[None]:
    yield from chain.move_segments(moves, warmth) if kinds == "all" else chain.move_pieces(moves)
    chain.record_step()

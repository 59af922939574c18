"""Short solutions at any size, which get shorter for as long as the budget lasts.

The line-by-line method gives a first trail. Each *round* then solves a *stretch* of the best trail
again by beam search, forwards and backwards, and keeps the shortest. The first rounds take the
whole trail, with ever wider beams; the rest take its end, which a beam does worst, or other parts.

Near the goal the learned weights seldom err. So a beam of single moves that they rank *tapers*
there, and the widest round takes all that is left.

A beam can stall. The line-by-line method then solves one line, and a new beam goes on from there.
"""

import math
import threading
from typing import NamedTuple

import numpy as np

from tilewright.core.control import Run
from tilewright.core.jit.kernels import kernel
from tilewright.sliding.fast.beam import Beam, node_work, widest
from tilewright.sliding.fast.evaluation import evaluation_for, has_weights
from tilewright.sliding.fast.line_by_line import solve_by_lines, solve_next_line, unsolved_region
from tilewright.sliding.metrics import Metric, count_moves
from tilewright.sliding.position import NO_MOVES, Position, Round, Trail

DEFAULT_WORK = 8_000_000  # In nodes of a small board.
_FIRST_NODES = 50_000
_LEAST_NODES = 10_000
_GROWTH = 12  # From one round to the next,
_LAST_GROWTH = 40  # and at most to the one that takes the rest.
_SHARE_OF_REST = 0.8
_SHARE_WHEN_LATE = 0.9
_NARROWEST = 4
_SHORTEST_STRETCH = 40
_MOST_BEAMS = 4
_MOVES_IN_TAPER, _MOVES_TO_HALVE, _NARROWEST_SHARE = 50, 8, 1 / 32
_FARTHEST_PLAN = 3600  # Seconds.
# Finishing a round and replaying the trail take no longer than this many solutions by lines.
_CLOSING_TIME = 4


class _Plan(NamedTuple):
    start: int
    end: int
    expected: int  # About how many moves the stretch will take.
    width: int
    taper: int  # So many last moves get less than the full width.


def _share_of_width(moves_left: int, taper: int) -> float:
    if moves_left >= taper or not taper:
        return 1
    return max(math.exp2((moves_left - taper) / _MOVES_TO_HALVE), _NARROWEST_SHARE)


def _full_layers(moves_left: int, taper: int) -> float:
    """The nodes that so many last moves take, for each unit of width."""
    tapered = range(1, min(moves_left, taper) + 1)
    return moves_left - len(tapered) + sum(_share_of_width(left, taper) for left in tapered)


class _Budget:
    """The nodes that are left: a finite number, or as many as fit into the time at this pace."""

    def __init__(self, nodes: float, run: Run, reserve: float) -> None:
        self._total, self._run, self._reserve = nodes, run, reserve
        self.is_timed = math.isinf(nodes)
        self._began, self.spent, self._lock = run.seconds, 0, threading.Lock()

    @property
    def seconds_left(self) -> float:
        return 0 if self._run.interrupted else max(self._run.seconds_left - self._reserve, 0)

    @property
    def nodes_left(self) -> float:
        if self.is_timed:
            pace = self.spent / (self._run.seconds - self._began)
            return pace * min(self.seconds_left, _FARTHEST_PLAN)
        return self._total - self.spent

    @property
    def fraction(self) -> float:
        return min(self.spent / max(self.spent + self.nodes_left, 1), 1)

    def spend(self, nodes: int) -> None:
        with self._lock:
            self.spent += nodes


def short_trail(
    position: Position, metric: Metric, lower_bound: int, run: Run, work: float | None = None
) -> tuple[Trail, tuple[Round, ...]]:
    """A short trail, and how its length fell.

    Without an amount of `work`, it uses up the run's time limit, or does the default amount.
    """
    return _Shortener(position, metric, lower_bound, run, work).shorten()


class _Shortener:
    def __init__(
        self, position: Position, metric: Metric, lower_bound: int, run: Run, work: float | None
    ) -> None:
        self._position, self._lower_bound, self._run = position, lower_bound, run
        self._metric, began = metric, run.seconds
        self._trail = _without_reversals(position, solve_by_lines(position))
        self._moves = count_moves(position, self._trail, metric)
        reserve = _CLOSING_TIME * (run.seconds - began) + min(0.003 + run.seconds_left / 30, 0.25)
        if work is None and math.isinf(run.seconds_left):
            work = min(DEFAULT_WORK, 20 * position.size**4)  # Tiny boards have little to gain.
        nodes = math.inf if work is None else work / node_work(position, metric)
        self._budget = _Budget(nodes, run, reserve)
        if self._budget.is_timed:
            # On a small board, the better of two directions beats one beam of twice the width.
            self._beams = min(max(run.threads, 2 if has_weights(position) else 1), _MOST_BEAMS)
        else:  # Fixed by the board alone, so that the threads do not change the result.
            self._beams = 2 if nodes > 8 * _NARROWEST * lower_bound else 1
        self._random = np.random.default_rng(run.seed)
        self._whole_width = self._rounds = 0
        self._ends_well = metric == "single" and has_weights(position)
        self._unfinished: set[int] = set()  # The round's beams that share the time left.

    def shorten(self) -> tuple[Trail, tuple[Round, ...]]:
        history = [Round(0, self._moves)]
        holds_every_layer = math.factorial(min(self._position.size, 20)) // 8
        nodes: float = _FIRST_NODES
        while nodes >= _LEAST_NODES and self._budget.seconds_left:
            if self._moves == self._lower_bound or self._whole_width > holds_every_layer:
                break
            self._play(self._plan(nodes / self._beams))
            history.append(Round(self._budget.spent, self._moves))
            rest = self._budget.nodes_left * (1 if self._ends_well else _SHARE_OF_REST)
            nodes = rest if rest < _LAST_GROWTH * nodes else _GROWTH * nodes
        return self._trail, tuple(history)

    def _plan(self, nodes: float) -> _Plan:
        """The whole trail if the nodes allow a much wider beam than before, and else a part."""
        total = len(self._trail)
        moves_a_step = self._moves / total

        def plan_for(start: int, end: int, moves: int) -> _Plan:
            # The first round cannot tell how far the goal is.
            taper = min(_MOVES_IN_TAPER, moves) if self._rounds and self._ends_well else 0
            width = max(int(nodes / _full_layers(moves, taper)), _NARROWEST)
            most = widest(self._position, self._metric, moves)
            return _Plan(start, end, moves, min(width, most), taper)

        expected = self._moves
        if not self._whole_width:
            expected = min(expected, 2 * self._position.lower_bound() + 20)
        if (whole := plan_for(0, total, expected)).width >= 1.5 * self._whole_width:
            self._whole_width = whole.width
            return whole
        affordable = nodes / self._whole_width / moves_a_step
        length = int(min(affordable, total * self._random.uniform(0.4, 0.9)))
        length = min(max(length, _SHORTEST_STRETCH), total)
        is_last_part = self._random.random() < 0.5
        start = total - length if is_last_part else int(self._random.integers(total - length + 1))
        return plan_for(start, start + length, math.ceil(length * moves_a_step))

    def _play(self, plan: _Plan) -> None:
        trail = self._trail
        first = self._position.after(trail[: plan.start])
        last = first.after(trail[plan.start : plan.end])
        seeds = self._random.integers(2**63, size=self._beams)
        self._unfinished = set(range(self._beams))

        def solve_stretch(number: int) -> Trail:
            width = max(plan.width >> number // 2, _NARROWEST)  # More than two must differ.
            is_forwards = (number + self._rounds) % 2 == 0
            task = first.towards(last) if is_forwards else last.towards(first)
            found = self._solve(task, plan._replace(width=width), seeds[number])
            self._unfinished.remove(number)
            return found if is_forwards else np.insert(found, 0, last.blank)[-2::-1]

        stretches = self._run.map(solve_stretch, range(self._beams))
        self._rounds += 1
        if self._run.interrupted:
            return
        stretch = min(stretches, key=lambda own: count_moves(first, own, self._metric))
        joined = np.concatenate([trail[: plan.start], stretch, trail[plan.end :]])
        joined = _without_reversals(self._position, joined)
        if (moves := count_moves(self._position, joined, self._metric)) <= self._moves:
            self._trail, self._moves = joined, moves

    def _solve(self, position: Position, plan: _Plan, seed: int) -> Trail:
        random = np.random.default_rng(seed)
        trails, region = [NO_MOVES], position.cells
        while not position.holds(region := unsolved_region(position, region)):
            if self._run.interrupted:  # The round is dropped, since the user is waiting.
                break
            if self._budget.seconds_left:
                part = position.part(region)
                evaluation = evaluation_for(part, self._metric)
                beam = Beam(part, self._metric, evaluation, plan.width, random)
                self._follow(beam, plan)
                plan = plan._replace(expected=plan.expected - beam.depth)
                trails.append(region.take(beam.best_trail()))
                position = position.after(trails[-1])
                region = unsolved_region(position, region)
            trails.append(solve_next_line(position, region))
            position = position.after(trails[-1])
        return np.concatenate(trails)

    def _follow(self, beam: Beam, plan: _Plan) -> None:
        """Run a beam to its end. If the time gets short, a narrower beam still arrives."""
        budget = self._budget
        while not beam.finished and budget.seconds_left:
            budget.spend(beam.advance())
            width, moves_left = float(plan.width), plan.expected - beam.depth
            if budget.is_timed:
                own_nodes = _SHARE_WHEN_LATE * budget.nodes_left / len(self._unfinished)
                layers = _full_layers(max(moves_left, beam.depth // 10, 10), plan.taper)
                width = min(width, own_nodes / layers)
            beam.narrow(max(int(width * _share_of_width(moves_left, plan.taper)), _NARROWEST))
            lengths = {"length": self._moves, "lower_bound": self._lower_bound}
            self._run.report("shortening", budget.fraction, **lengths)


def _without_reversals(position: Position, trail: Trail) -> Trail:
    cells = np.insert(trail, 0, position.blank)
    return cells[1 : _cancel_reversals(cells)]


@kernel
def _cancel_reversals(cells: Trail) -> int:
    kept = 0
    for cell in cells:
        if kept >= 2 and cells[kept - 2] == cell:
            kept -= 1
        else:
            cells[kept] = cell
            kept += 1
    return kept

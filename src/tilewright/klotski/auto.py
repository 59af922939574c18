"""The best that the time allows: the genetic and the exact search take turns.

The genetic search soon has some solution. The exact one raises a lower bound until it meets that
solution's length, or finds a shorter one. Turns are shared out by counts of work, never by the
clock, so a seed gives one result. Without a time limit, the turns end after a fixed amount of work,
and the genetic search then goes on alone for as long as that seems to pay.
"""

from contextlib import closing
from dataclasses import replace

from tilewright.core.control import Run
from tilewright.core.messages import Message
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.exact.astar import UNBOUNDED
from tilewright.klotski.exact.shortest import Prover
from tilewright.klotski.genetic.evolution import (
    MOST_SHARED_MEGABYTES,
    Evolution,
    check_size,
    megabytes_needed,
    try_longer,
)
from tilewright.klotski.presets import Settings
from tilewright.klotski.result import Outcome

DEFAULT_WORK = 100_000_000

_HEAD_START = 4_000_000  # For the exact search, which settles most boards within it
_MOST_LEAD = 3  # Neither search gets more than so many times the other's work
_LEAST_GENETIC_WORK, _MOST_GENETIC_WORK = 2, 4  # Times the default
_SHORTEST_CHROMOSOME = 200


def best_in_time(settings: Settings, model: Model, memory: float, run: Run) -> Outcome:
    race = _Race(model, _fitted(settings, model, memory), memory, run)
    with closing(race.prover):
        outcome = race.finish()
    history = race.evolution.outcome().history if race.evolution else ()
    return outcome._replace(history=history, expanded=race.prover.expanded)


def _fitted(settings: Settings, model: Model, memory: float) -> Settings:
    """Shorter chromosomes, where that leaves the exact search half of the memory."""
    while megabytes_needed(model, settings) > memory / 2:
        if settings.chromosome_length < 2 * _SHORTEST_CHROMOSOME:
            break
        settings = replace(settings, chromosome_length=settings.chromosome_length // 2)
    check_size(model, settings, memory)
    return settings


class _Race:
    def __init__(self, model: Model, settings: Settings, memory: float, run: Run) -> None:
        self._model, self._settings, self._run = model, settings, run
        needed = megabytes_needed(model, settings)
        self._genetic_memory = needed + min((memory - needed) / 8, MOST_SHARED_MEGABYTES)
        self.prover = Prover(model, memory - self._genetic_memory, run)
        self.evolution: Evolution | None = None
        self._genetic_work = self._improved_at = 0
        self._fraction_reported = 0.0  # It must not fall when the end is put off.

    def finish(self) -> Outcome:
        prover = self.prover
        while prover.outcome is None or prover.outcome.status == "gave_up":
            if prover.lower_bound >= self.prover.upper_bound or self._fraction_done() >= 1:
                return self._best_so_far()
            if self._is_genetic_turn():
                self._evolve()
            elif self._may_prove():
                prover.advance()
            else:
                return self._best_so_far()
            self._report()
        return prover.outcome

    def _is_genetic_turn(self) -> bool:
        """It leads for as long as it keeps finding shorter solutions, and then falls behind."""
        if self.evolution and self.evolution.generation == self._settings.generations:
            return False
        if not self._may_prove():
            return True
        is_improving = (
            self.prover.upper_bound == UNBOUNDED or self._genetic_work < 2 * self._improved_at
        )
        share = _MOST_LEAD if is_improving else 1 / _MOST_LEAD
        return self._genetic_work < share * (self.prover.work - _HEAD_START)

    def _may_prove(self) -> bool:
        has_work_left = self._genetic_work + self.prover.work < DEFAULT_WORK
        return self.prover.outcome is None and (has_work_left or self._run.time_limit is not None)

    def _evolve(self) -> None:
        evolution = self.evolution or Evolution(
            self._model, self._settings, self._genetic_memory, self._run
        )
        evolution.run_epoch()
        self.evolution, self._genetic_work = evolution, evolution.work
        if evolution.champion and len(evolution.champion.path) < self.prover.upper_bound:
            self.prover.upper_bound, self._improved_at = (
                len(evolution.champion.path),
                evolution.work,
            )

    def _fraction_done(self) -> float:
        run = self._run
        if (self.evolution or run).should_stop():
            return 1
        if run.time_limit is not None:
            return run.seconds / run.time_limit
        wanted = _MOST_GENETIC_WORK * DEFAULT_WORK
        if self.prover.upper_bound < UNBOUNDED:
            wanted = min(max(2 * self._improved_at, _LEAST_GENETIC_WORK * DEFAULT_WORK), wanted)
        return self._genetic_work / wanted

    def _report(self) -> None:
        if self._run.report_is_due("improving"):
            best = self._best_so_far()
            self._fraction_reported = min(max(self._fraction_reported, self._fraction_done()), 1)
            self._run.report(
                "improving",
                self._fraction_reported,
                length=len(best.moves) or None,
                lower_bound=best.lower_bound,
                positions=self.prover.positions,
                moves=[move.to_dict() for move in best.moves],
            )

    def _best_so_far(self) -> Outcome:
        bound = self.prover.lower_bound
        if self.evolution and self.evolution.champion:
            moves = self._model.spell(self.evolution.champion.path)
            return Outcome("solved", moves, lower_bound=bound)
        return Outcome("gave_up", reason=self._why_unsolved(), lower_bound=bound)

    def _why_unsolved(self) -> Message | None:
        if self._fraction_done() < 1 and self.prover.outcome is not None:
            return self.prover.outcome.reason
        if self._run.time_limit is not None or self._run.should_stop():
            return self._run.stop_reason
        return try_longer()

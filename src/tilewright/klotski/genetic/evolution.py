"""The genetic search, from the first generation to the last.

Islands evolve apart, on threads, for an *epoch* of a few generations, and then exchange their
best. `island` selects parents and `breeding` makes the children, with `growing`, `relinking`
and `revision` as its operators and `shortening` as its repairs. `fitness` judges positions,
`transpositions` remembers how soon they were reached, and `walker` plays chromosomes.
"""

from itertools import zip_longest

import numpy as np

from tilewright.core.control import Run
from tilewright.core.errors import LimitError
from tilewright.core.files import MEGABYTE
from tilewright.core.messages import Message
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.genetic.fitness import landscape_of
from tilewright.klotski.genetic.island import (
    Individual,
    Island,
    Statistics,
    best_mates,
    fitter,
    own_slots,
)
from tilewright.klotski.genetic.textbook import TextbookIsland
from tilewright.klotski.genetic.transpositions import new_table, shared_with
from tilewright.klotski.presets import Settings
from tilewright.klotski.result import Generation, Outcome

DEFAULT_WORK = 55_000_000
MAX_HISTORY = 10_000
MOST_SHARED_MEGABYTES = 128  # For the transposition table

_BYTES_FOR_SLOT = 16  # With room to grow the table
_GENERATIONS_IN_EPOCH = 8
_SECONDS_TO_FINISH, _SECONDS_TO_REPLAY_MOVE = 0.01, 3e-5


def evolve(settings: Settings, model: Model, memory: float, run: Run) -> Outcome:
    check_size(model, settings, memory)
    if stranded := model.stranded_piece():
        return Outcome("gave_up", reason=stranded)
    evolution = Evolution(model, settings, memory, run)
    while not evolution.is_over():
        evolution.run_epoch()
        evolution.report()
    return evolution.outcome()


def megabytes_needed(model: Model, settings: Settings) -> float:
    chromosomes = 8 * (2 * settings.population + 20) * settings.chromosome_length
    tables = 3.5 * MEGABYTE + 32 * model.places + 8 * own_slots(settings)
    return settings.islands * (chromosomes + tables) / MEGABYTE


def check_size(model: Model, settings: Settings, memory: float) -> None:
    if (needed := megabytes_needed(model, settings)) > memory:
        raise LimitError(
            "populations_too_large",
            "the populations would need {needed:,.0f} MB, beyond the memory limit of {limit:g} MB; "
            "lower `population`, `islands` or `chromosome_length`, or raise `memory`",
            needed=needed,
            limit=memory,
        )


def try_longer() -> Message:
    return Message("try_longer", "found no solution; give it longer with `time_limit`")


class Evolution:
    def __init__(self, model: Model, settings: Settings, memory: float, run: Run) -> None:
        self._model, self._settings, self._run = model, settings, run
        landscape = landscape_of(model, np.random.default_rng(run.seed), settings.novelty)
        kind = TextbookIsland if settings.preset == "textbook" else Island
        self._islands = [
            kind(model, landscape, settings, run.seed, number) for number in range(settings.islands)
        ]
        spare = int((memory - megabytes_needed(model, settings)) * MEGABYTE)
        self._records = new_table(1)
        self._most_slots = min(MOST_SHARED_MEGABYTES * MEGABYTE, spare) // _BYTES_FOR_SLOT
        self.champion: Individual | None = None
        self._latest = Generation(0, 0.0, 0.0, 1.0, None)
        self._history: list[Generation] = []
        self._history_stride = 1

    @property
    def work(self) -> int:
        return sum(island.work for island in self._islands)

    @property
    def generation(self) -> int:
        return self._latest.generation

    def is_over(self) -> bool:
        is_unbeatable = self.champion is not None and len(self.champion.path) == 1
        return is_unbeatable or self.should_stop() or self._fraction_done() >= 1

    def run_epoch(self) -> None:
        generations = _GENERATIONS_IN_EPOCH
        if self._settings.generations is not None:
            generations = min(generations, self._settings.generations - self._latest.generation)

        def advance(island: Island) -> list[Statistics]:
            return [
                island.advance(self.champion, self.should_stop)
                for _ in range(generations)
                if not self.should_stop()
            ]

        for statistics in zip_longest(*self._run.map(advance, self._islands)):
            self._record([figures for figures in statistics if figures is not None])
        for island in self._islands:
            if not self.should_stop():
                self._records = shared_with(self._records, island.own_records, self._most_slots)
        mates = best_mates(path for island in self._islands for path in island.mates)
        for island in self._islands:
            island.read_records_from(self._records)
            island.mates = mates
            if island.best_solution is not None:
                self.champion = fitter(self.champion, island.best_solution)
        if self.champion is None and len(self._islands) > 1 and not self.should_stop():
            migrants = [island.fittest() for island in self._islands]
            for island, migrant in zip(self._islands, migrants[1:] + migrants[:1], strict=True):
                island.admit(migrant)

    def report(self) -> None:
        if self._run.report_is_due("evolving") and not self.should_stop():
            best = self.champion or max(
                (island.fittest() for island in self._islands), key=lambda one: one.fitness
            )
            moves = [move.to_dict() for move in self._model.spell(best.path)]
            self._run.report(
                "evolving", self._fraction_done(), **self._latest._asdict(), moves=moves
            )

    def outcome(self) -> Outcome:
        if self._latest.generation % self._history_stride:
            self._history.append(self._latest)
        history = tuple(self._history)
        if self.champion is not None:
            return Outcome("solved", self._model.spell(self.champion.path), history=history)
        return Outcome("gave_up", reason=self._why_unsolved(), history=history)

    def _why_unsolved(self) -> Message:
        if self.should_stop():
            reason = self._run.stop_reason
            template = reason.template + ", and found no solution in {generations:#generation}"
            return Message(reason.code, template, **reason.values, generations=self.generation)
        if self._settings.generations is None:
            return try_longer()
        return Message(
            "generations_spent",
            "found no solution in {generations:#generation}",
            generations=self.generation,
        )

    def should_stop(self) -> bool:
        """As the run says, but early enough to replay the champion within the time limit."""
        moves = 0 if self.champion is None else len(self.champion.path)
        reserve = min(_SECONDS_TO_FINISH, self._run.seconds / 10) + _SECONDS_TO_REPLAY_MOVE * moves
        return self._run.interrupted or self._run.seconds_left <= reserve

    def _fraction_done(self) -> float:
        run, generations = self._run, self._settings.generations
        shares = [self._latest.generation / generations] if generations else []
        if run.time_limit is not None:
            shares.append(run.seconds / run.time_limit)
        return min(1, max(shares, default=self.work / DEFAULT_WORK))

    def _record(self, statistics: list[Statistics]) -> None:
        """Sum up one generation of all islands. The champion counts as one of it."""
        best, mean, diversity, lengths = zip(*statistics, strict=True)
        before = self._latest
        self._latest = Generation(
            before.generation + 1,
            max(*best, before.best_fitness if before.length else 0.0),
            sum(mean) / len(mean),
            sum(diversity) / len(diversity),
            min(filter(None, [*lengths, before.length]), default=None),
        )
        if self._latest.generation % self._history_stride == 0:
            self._history.append(self._latest)
        if len(self._history) == MAX_HISTORY:
            self._history, self._history_stride = self._history[1::2], 2 * self._history_stride

"""One population: its fitness and diversity, and the choice of elites and parents.

A population settles on one route, and local changes cannot leave it. So an island *restarts*:
once its solutions stop improving it breeds with the *champion*, the best solution of all islands so
far, and then begins afresh.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int64s, UInt32s
from tilewright.core.jit.rng import stream
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.genetic.breeding import Matings, Population, breed
from tilewright.klotski.genetic.fitness import STRATEGIES, VIEWS, Landscape
from tilewright.klotski.genetic.transpositions import HashTable
from tilewright.klotski.genetic.walker import new_walker
from tilewright.klotski.presets import Settings

_COST_OF_HALF_FITNESS = 20
_LENGTH_OF_HALF_BONUS = 100
_MOVES_FOR_PATIENCE = 200
_LEAST_PATIENCE = 300
_SLACK = 12  # A new route may be this much longer than the champion, before it is shortened.
_GENERATIONS_TO_FORGET = 32
_COUNTERS_IN_SAMPLE = 1024
_SLOTS_FOR_CHROMOSOME, _MOST_OWN_SLOTS = 1280, 2**20
_WORK_FOR_GENERATION, _WORK_FOR_CHILD = 3000, 30


class Individual(NamedTuple):
    """A copy of one chromosome: a population of one row, and the moves that it stands for."""

    population: Population
    path: UInt32s
    fitness: float

    @property
    def solved(self) -> bool:
        return bool(self.population.solved[0])


class Statistics(NamedTuple):
    best_fitness: float
    mean_fitness: float
    diversity: float
    length: int | None  # Of the best chromosome, if it is a solution


class Island:
    def __init__(
        self, model: Model, landscape: Landscape, settings: Settings, seed: int, number: int
    ) -> None:
        self._settings, self._number = settings, number
        self._random = np.random.default_rng(stream(seed, number, 0))
        rows, genes = 2 * settings.population, settings.chromosome_length
        self._walker = new_walker(
            model, landscape, stream(seed, number, 1), genes, own_slots(settings)
        )
        self._population = Population(
            np.empty((rows, genes, 2), np.uint32),
            np.zeros(rows, np.int64),
            np.zeros(rows, np.bool_),
            np.zeros(rows),
            np.zeros((rows, VIEWS), np.int64),
            np.zeros(rows, np.uint64),
        )
        self._strategy, self._patience = 0, _LEAST_PATIENCE
        self.best_solution: Individual | None = None
        self._restart()

    @property
    def work(self) -> int:
        """The effort so far, in units that are the same on every machine."""
        return int(self._walker.bitboard.work[0])

    def advance(self, champion: Individual | None, should_stop: Callable[[], bool]) -> Statistics:
        """Replace the generation by the next one."""
        guest = self._restart_if_stalled(champion)
        elites = self._distinct[: self._settings.elites]
        bound = self._settings.chromosome_length
        if champion and self._strategy:
            bound = len(champion.path) + _SLACK
        matings, born = self._plan(self._settings.population - len(elites), guest, bound), 0
        while born < len(matings.rows) and not (born and should_stop()):
            born = self._breed(matings, born)
        self._walker.bitboard.work[0] += _WORK_FOR_GENERATION + _WORK_FOR_CHILD * born
        self._rank(np.concatenate([elites, matings.rows[:born]]))
        self._age += 1
        if self._age % _GENERATIONS_TO_FORGET == 0:
            self._forget()
        return self._statistics()

    @property
    def own_records(self) -> HashTable:
        return self._walker.transpositions.own

    def read_records_from(self, shared: HashTable) -> None:
        tables = self._walker.transpositions._replace(shared=shared)
        self._walker = self._walker._replace(transpositions=tables)

    def fittest(self) -> Individual:
        row = self._rows[0]
        population = Population._make(column[row : row + 1].copy() for column in self._population)
        return Individual(population, self._path(row), float(self._fitness[0]))

    def admit(self, migrant: Individual) -> int:
        """Let a chromosome from elsewhere take the place of the least fit. Returns its row."""
        row = int(self._rows[-1])
        for name, column in self._population._asdict().items():
            column[row] = getattr(migrant.population, name)[0]
        self._rank(self._rows)
        return row

    def _restart(self) -> None:
        """Start from one empty chromosome, the ancestor of the whole first generation."""
        self._walker = self._walker._replace(strategy=STRATEGIES[self._strategy])
        self._walker.visits.fill(0)
        self._population.length[0], self._population.solved[0] = 0, False
        self._rows, self._fitness = np.zeros(1, np.int64), np.zeros(1)
        self._distinct, self._diversity = self._rows[:0], 1.0
        self._age = self._stalled = 0
        self._shortest: int | None = None
        self._has_met_champion = False

    def _restart_if_stalled(self, champion: Individual | None) -> int | None:
        """Returns the champion's row, when it is time to breed with it.

        An attempt that found a solution is followed by a thorough one, and a failure by a bolder.
        """
        if self._shortest is None or self.best_solution is None:
            if champion and self.best_solution is None:  # Another island was the first.
                self.best_solution, self._strategy = champion, 1 + self._number % 2
                self._restart()
            elif self._strategy > 0 and self._age > self._patience:
                self._strategy -= 1
                self._restart()
        elif self._stalled > 1 + self._shortest // _MOVES_FOR_PATIENCE:
            if not self._has_met_champion:
                self._has_met_champion, self._stalled = True, 0
                return self.admit(fitter(champion, self.best_solution))
            if self._strategy == 0:
                self._patience = max(_LEAST_PATIENCE, 2 * self._age)
            self._strategy = 1 + self._strategy % 2
            self._restart()
        return None

    def _plan(self, count: int, guest: int | None, bound: int) -> Matings:
        settings = self._settings
        is_free = np.ones(len(self._population.length), np.bool_)
        is_free[self._rows] = False
        mothers, fathers = self._select(2 * count).reshape(2, count)
        if guest is not None:
            mothers[::2] = fathers[1::2] = guest
        rate = settings.mutation
        if settings.adaptive:
            rate += (1 - rate) * (1 - self._diversity)
        crossing, mutating, seeding = self._random.random((3, count))
        return Matings(
            rows=np.flatnonzero(is_free)[:count],
            mothers=mothers,
            fathers=np.where(crossing < settings.crossover, fathers, mothers),
            mutated=mutating < rate,
            seeded=seeding < (settings.seeded if self._age == 0 else 0),
            look_ahead=settings.look_ahead,
            bound=bound,
        )

    def _select(self, count: int) -> Int64s:
        if self._settings.selection == "tournament":  # Of two; the rows are in order of fitness.
            winners = self._random.integers(len(self._rows), size=(2, count)).min(axis=0)
        else:  # Each has a share of the wheel for its lead over the least fit.
            wheel = np.cumsum(self._fitness - self._fitness[-1] + 1e-9)
            winners = wheel.searchsorted(self._random.random(count) * wheel[-1])
        return np.asarray(self._rows[winners])

    def _breed(self, matings: Matings, born: int) -> int:
        return breed(self._walker, self._population, matings, born)

    def _path(self, row: int) -> UInt32s:
        return self._population.genes[row, : self._population.length[row]].copy()

    def _rank(self, rows: Int64s) -> None:
        """Make these rows the generation. Fitness is below 1 unless solved, and then above it."""
        population, walker = self._population, self._walker
        staleness = walker.landscape.staleness[walker.visits[population.counters[rows]]]
        cost = population.cost[rows] + (staleness * walker.strategy.view_weights).sum(axis=1)
        fitness = np.where(
            population.solved[rows],
            1 + _LENGTH_OF_HALF_BONUS / (_LENGTH_OF_HALF_BONUS + population.length[rows]),
            _COST_OF_HALF_FITNESS / (_COST_OF_HALF_FITNESS + cost),
        )
        order = np.argsort(-fitness, kind="stable")
        self._rows, self._fitness = rows[order], fitness[order]
        firsts = np.unique(population.identity[self._rows], return_index=True)[1]
        self._distinct, self._diversity = self._rows[np.sort(firsts)], len(firsts) / len(rows)

    def _statistics(self) -> Statistics:
        best, length = self._rows[0], None
        if self._population.solved[best]:
            length = int(self._population.length[best])
            self._stalled += 1
            if self._shortest is None or length < self._shortest:
                self._shortest, self._stalled = length, 0
                self.best_solution = fitter(self.best_solution, self.fittest())
        return Statistics(
            float(self._fitness[0]), float(self._fitness.mean()), self._diversity, length
        )

    def _forget(self) -> None:
        """Halve the counts of a view whose table is filling up, so that new still looks new."""
        for counts in self._walker.visits.reshape(VIEWS, -1):
            if np.count_nonzero(counts[:_COUNTERS_IN_SAMPLE]) > _COUNTERS_IN_SAMPLE // 2:
                counts >>= 1


def own_slots(settings: Settings) -> int:
    """Room for the records of one epoch. A table of one slot takes none."""
    wanted = min(_SLOTS_FOR_CHROMOSOME * settings.population, _MOST_OWN_SLOTS)
    return wanted if settings.transpositions else 1


def fitter(one: Individual | None, other: Individual) -> Individual:
    return other if one is None or other.fitness > one.fitness else one

"""One population: its fitness and diversity, and the choice of elites and parents.

A population settles on one route, and local changes cannot leave it. So an island makes many
*attempts*. Once its solutions stop improving it admits the *champion*, the best solution of all
islands so far, and crosses with the *mates*, the best that other attempts ended with. Then it
begins afresh.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int64s, UInt32s
from tilewright.core.jit.rng import stream
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.genetic.breeding import Matings, Population, breed
from tilewright.klotski.genetic.fitness import BOLD, THOROUGH, VIEWS, Landscape
from tilewright.klotski.genetic.relinking import new_beam
from tilewright.klotski.genetic.transpositions import HashTable
from tilewright.klotski.genetic.walker import new_walker
from tilewright.klotski.presets import Settings

_MOST_MATES = 8
_COST_OF_HALF_FITNESS = 20
_LENGTH_OF_HALF_BONUS = 100
# A thorough attempt is given up after so many times the work that the first solution took, and the
# next one gets longer. Shortening ends when it has gained nothing for a share of the attempt's own.
_FIRST_PATIENCE, _LEAST_PATIENCE, _GROWTH_OF_PATIENCE = 3, 3_000_000, 1.5
_PATIENCE_TO_SHORTEN = 0.3
_BOLD_SHARE = 0.4  # Of an island's work
_MERGED = 0.5  # Of the children of two unsolved parents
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
        # Two generations, and a last row for a mate
        rows, genes = 2 * settings.population + 1, settings.chromosome_length
        self._beam = new_beam(model)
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
        self._thorough_attempts = self._bold_work = self._solved_at = 0
        self._patience = 0.0
        self.best_solution: Individual | None = None
        self.mates: list[UInt32s] = []
        self._begin(is_bold=True)

    @property
    def work(self) -> int:
        """The effort so far, in units that are the same on every machine."""
        return int(self._walker.bitboard.work[0])

    def advance(self, champion: Individual | None, should_stop: Callable[[], bool]) -> Statistics:
        """Replace the generation by the next one."""
        self._restart_if_stalled(champion)
        elites = self._distinct[: self._settings.elites]
        bound = self._settings.chromosome_length
        if champion and not self._is_bold:
            bound = len(champion.path) + _SLACK
        matings, born = self._plan(self._settings.population - len(elites), bound), 0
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

    def admit(self, migrant: Individual) -> None:
        """Let a chromosome from elsewhere take the place of the least fit."""
        row = int(self._rows[-1])
        for name, column in self._population._asdict().items():
            column[row] = getattr(migrant.population, name)[0]
        self._rank(self._rows)

    def _begin(self, is_bold: bool) -> None:
        """Start from one empty chromosome, the ancestor of the whole first generation."""
        thorough = THOROUGH[(self._number + self._thorough_attempts) % len(THOROUGH)]
        self._walker = self._walker._replace(strategy=BOLD if is_bold else thorough)
        self._is_bold = is_bold
        self._walker.visits.fill(0)
        self._population.length[0], self._population.solved[0] = 0, False
        self._rows, self._fitness = np.zeros(1, np.int64), np.zeros(1)
        self._distinct, self._diversity = self._rows[:0], 1.0
        self._thorough_attempts, self._age = self._thorough_attempts + (not is_bold), 0
        self._began = self._improved_at = self.work
        self._shortest: int | None = None
        self._has_met_champion = False

    def _restart_if_stalled(self, champion: Individual | None) -> None:
        if self._shortest is None or self.best_solution is None:
            if champion and self.best_solution is None:  # Another island was the first.
                self.best_solution, self._solved_at = champion, self.work
                self._restart()
            elif not self._is_bold and self.work - self._began > self._patience:
                self._patience *= _GROWTH_OF_PATIENCE
                self._restart()
        elif self.work - self._improved_at > _PATIENCE_TO_SHORTEN * (self._solved_at - self._began):
            if self._has_met_champion:
                self._restart()
            else:
                self._has_met_champion, self._improved_at = True, self.work
                self.mates = best_mates([*self.mates, self._path(self._rows[0])])
                self.admit(fitter(champion, self.best_solution))

    def _restart(self) -> None:
        """End an attempt, and begin one of the kind that has had less than its share of work."""
        self._patience = self._patience or max(_FIRST_PATIENCE * self._solved_at, _LEAST_PATIENCE)
        self._bold_work += self._is_bold * (self.work - self._began)
        self._begin(is_bold=self._bold_work < _BOLD_SHARE * self.work)

    def _plan(self, count: int, bound: int) -> Matings:
        settings = self._settings
        is_free = np.ones(2 * settings.population, np.bool_)
        is_free[self._rows] = False
        crossing, merging, mutating, seeding = self._random.random((4, count))
        is_crossed = crossing < settings.crossover
        mothers, fathers = self._select(2 * count).reshape(2, count)
        if self._has_met_champion:
            mothers[::2] = fathers[1::2][is_crossed[1::2]] = self._invite_mate()
        rate = settings.mutation
        if settings.adaptive:
            rate += (1 - rate) * (1 - self._diversity)
        return Matings(
            rows=np.flatnonzero(is_free)[:count],
            mothers=np.where(is_crossed, mothers, fathers),
            fathers=fathers,
            merged=merging < _MERGED,
            mutated=mutating < rate,
            seeded=seeding < (settings.seeded if self._age == 0 else 0),
            look_ahead=settings.look_ahead,
            bound=bound,
        )

    def _invite_mate(self) -> int:
        """Put a random mate in the last row, which belongs to no generation, and return that."""
        path, population = self.mates[self._random.integers(len(self.mates))], self._population
        population.genes[-1, : len(path)] = path
        population.length[-1], population.solved[-1] = len(path), True
        return len(population.length) - 1

    def _select(self, count: int) -> Int64s:
        if self._settings.selection == "tournament":  # Of two; the rows are in order of fitness.
            winners = self._random.integers(len(self._rows), size=(2, count)).min(axis=0)
        else:  # Each has a share of the wheel for its lead over the least fit.
            wheel = np.cumsum(self._fitness - self._fitness[-1] + 1e-9)
            winners = wheel.searchsorted(self._random.random(count) * wheel[-1])
        return np.asarray(self._rows[winners])

    def _breed(self, matings: Matings, born: int) -> int:
        return breed(self._walker, self._beam, self._population, matings, born)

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
        if walker.strategy.has_niches and not population.solved[self._rows[0]]:
            self._distinct = _best_of_each_first(self._distinct, population.counters[:, 0])

    def _statistics(self) -> Statistics:
        best, length = self._rows[0], None
        if self._population.solved[best]:
            length = int(self._population.length[best])
            if self._shortest is None:
                self._solved_at = self.work
            if self._shortest is None or length < self._shortest:
                self._shortest, self._improved_at = length, self.work
                self.best_solution = fitter(self.best_solution, self.fittest())
        return Statistics(
            float(self._fitness[0]), float(self._fitness.mean()), self._diversity, length
        )

    def _forget(self) -> None:
        """Halve the counts of a view whose table is filling up, so that new still looks new."""
        for counts in self._walker.visits.reshape(VIEWS, -1):
            if np.count_nonzero(counts[:_COUNTERS_IN_SAMPLE]) > _COUNTERS_IN_SAMPLE // 2:
                counts >>= 1


def _best_of_each_first(rows: Int64s, niches: Int64s) -> Int64s:
    """Rows in order of fitness, sorted so that each niche's best come before any second best."""
    by_niche = np.argsort(niches[rows], kind="stable")
    own = niches[rows[by_niche]]
    rank_in_niche = np.arange(len(rows)) - own.searchsorted(own)
    return rows[by_niche[np.lexsort([by_niche, rank_in_niche])]]


def best_mates(paths: Iterable[UInt32s]) -> list[UInt32s]:
    """The shortest few of the distinct solutions, and of equally short ones the later."""
    distinct = {path.tobytes(): path for path in paths}
    return sorted(distinct.values(), key=len, reverse=True)[-_MOST_MATES:]


def own_slots(settings: Settings) -> int:
    """Room for the records of one epoch. A table of one slot takes none."""
    wanted = min(_SLOTS_FOR_CHROMOSOME * settings.population, _MOST_OWN_SLOTS)
    return wanted if settings.transpositions else 1


def fitter(one: Individual | None, other: Individual) -> Individual:
    return other if one is None or other.fitness > one.fitness else one

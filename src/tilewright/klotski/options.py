"""The choices that steer `solve`, `hint` and `analyse`."""

from dataclasses import dataclass, fields
from typing import Any

from tilewright.core.checks import one_of, real_number
from tilewright.core.options import RunOptions, option
from tilewright.klotski.board import Board
from tilewright.klotski.catalogue import Puzzle, as_board
from tilewright.klotski.notation.parsing import FORMATS, Goal
from tilewright.klotski.rules import METRICS, Metric

METHODS = ("exact", "genetic", "auto")
DEFAULT_MEMORY = 1024
MAX_MEMORY = 2**20
METRIC_HELP = (
    "|".join(METRICS),
    "One move takes a piece along any path, in a straight line, or by one cell.",
)


@dataclass(frozen=True, kw_only=True)
class SearchOptions(RunOptions):
    """The keywords of `hint` and `analyse`, as they were given."""

    metric: Metric = option("moves", *METRIC_HELP)
    memory: float = option(DEFAULT_MEMORY, "MB", "The memory that the search may use.")
    goal: Goal | None = option(
        None, "GRID", "A grid, or its file, with the pieces where they must end."
    )
    format: str | None = option(None, "NAME", f"{', '.join(FORMATS)}.  [default: detected]")
    encoding: str | None = option(None, "NAME", "The files' text encoding.  [default: detected]")

    def read(self, puzzle: Puzzle) -> tuple[Board, Metric, float]:
        """The board, the metric and the megabytes, checked."""
        return (
            as_board(puzzle, self.format, self.encoding, self.goal),
            one_of("metric", self.metric, METRICS),
            real_number("memory", self.memory, 1, MAX_MEMORY),
        )


@dataclass(frozen=True, kw_only=True)
class GeneticOptions:
    """Those that are left out come from the preset."""

    preset: str | None = option(None, "default|textbook", "Genetic: the other options' defaults.")
    population: int | None = option(None, "N", "Genetic: chromosomes on each island.")
    generations: int | None = option(None, "N", "Genetic: generations to run.")
    crossover: float | None = option(None, "RATE", "Genetic: the chance of two parents.")
    mutation: float | None = option(None, "RATE", "Genetic: the chance of a mutation.")
    elites: int | None = option(None, "N", "Genetic: the fittest, which survive.")
    chromosome_length: int | None = option(None, "N", "Genetic: the most moves in one.")
    selection: str | None = option(None, "tournament|roulette", "Genetic: of parents.")
    islands: int | None = option(None, "N", "Genetic: populations side by side.")
    seeded: float | None = option(None, "SHARE", "Genetic: heuristic openings at first.")
    look_ahead: int | None = option(None, "N", "Genetic: moves to look ahead, 0 to 4.")
    adaptive: bool | None = option(None, None, "Genetic: raise mutation as diversity falls.")
    novelty: bool | None = option(None, None, "Genetic: reward rare positions.")

    def genetic_choices(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(GeneticOptions)}
        return {name: value for name, value in values.items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class Options(GeneticOptions, SearchOptions):
    """The keywords of `solve`, as they were given."""

    method: str = option(
        "exact",
        "|".join(METHODS),
        "Prove the shortest, evolve a short one, or do both for as long as there is time.",
    )

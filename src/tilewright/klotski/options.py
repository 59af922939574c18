"""The choices that steer `solve`, `hint` and `analyse`."""

from dataclasses import dataclass, fields
from typing import Any, Literal, get_args

from tilewright.core.checks import one_of, real_number
from tilewright.core.options import RunOptions, option
from tilewright.klotski.board import Board
from tilewright.klotski.catalogue import Puzzle, as_board
from tilewright.klotski.notation.parsing import FORMATS, Format, Goal
from tilewright.klotski.presets import PRESETS, SELECTIONS, Preset, Selection
from tilewright.klotski.rules import METRICS, Metric

Method = Literal["exact", "genetic", "auto"]

METHODS: tuple[Method, ...] = get_args(Method)
PUZZLE_HELP = "A `Board`, a level's name, a board's text or JSON form, or the `Path` of a file."
DEFAULT_MEMORY = 1024
MAX_MEMORY = 2**20
_USUAL = PRESETS["default"]
METRIC_HELP = (
    "|".join(METRICS),
    "One move takes a piece along any path, in a straight line, or by one cell.",
)


@dataclass(frozen=True, kw_only=True)
class SearchOptions(RunOptions):
    """The keywords of `hint` and `analyse`, as they were given."""

    metric: Metric = option("moves", *METRIC_HELP)
    memory: float = option(DEFAULT_MEMORY, "MB", "The megabytes that the search may use.")
    goal: Goal | None = option(
        None, "GRID", "A grid, or its file, with the pieces where they must end."
    )
    format: Format | None = option(
        None, "NAME", f"The notation: {', '.join(FORMATS)}.  [default: detected]"
    )
    encoding: str | None = option(None, "NAME", "The files' text encoding.  [default: detected]")

    def read(self, puzzle: Puzzle) -> tuple[Board, Metric, float]:
        """The board, the metric and the megabytes, checked."""
        return (
            as_board(puzzle, self.format, self.encoding, self.goal),
            one_of("metric", self.metric, METRICS),
            real_number("memory", self.memory, 1, MAX_MEMORY),
        )


def _genetic(value: str | None, text: str, default: object) -> Any:
    return option(None, value, f"Genetic: {text}.  [default: {default}]")


@dataclass(frozen=True, kw_only=True)
class GeneticOptions:
    """Those that are left out come from the preset."""

    preset: Preset | None = _genetic(
        "|".join(PRESETS), "the other options' defaults; textbook has no refinements", "default"
    )
    population: int | None = _genetic("N", "the chromosomes on each island", _USUAL.population)
    generations: int | None = _genetic("N", "the generations to run", "a few seconds' work")
    crossover: float | None = _genetic(
        "RATE", "the chance that a child has two parents", _USUAL.crossover
    )
    mutation: float | None = _genetic("RATE", "the chance that a child is mutated", _USUAL.mutation)
    elites: int | None = _genetic("N", "how many of the fittest survive", "40% of the population")
    chromosome_length: int | None = _genetic(
        "N", "the most moves in a chromosome", _USUAL.chromosome_length
    )
    selection: Selection | None = _genetic(
        "|".join(SELECTIONS), "how parents are drawn", _USUAL.selection
    )
    islands: int | None = _genetic("N", "populations that evolve side by side", _USUAL.islands)
    seeded: float | None = _genetic(
        "SHARE", "the share of a first generation that opens greedily", _USUAL.seeded
    )
    look_ahead: int | None = _genetic(
        "N", "the moves that evaluation looks ahead, 0 to 4", _USUAL.look_ahead
    )
    adaptive: bool | None = _genetic(None, "raise mutation as diversity falls", "on")
    novelty: bool | None = _genetic(None, "reward rarely visited positions", "on")

    def genetic_choices(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(GeneticOptions)}
        return {name: value for name, value in values.items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class Options(GeneticOptions, SearchOptions):
    """The keywords of `solve`, as they were given."""

    method: Method = option(
        "exact",
        "|".join(METHODS),
        "Prove the shortest, evolve a short one, or do both for as long as there is time.",
    )

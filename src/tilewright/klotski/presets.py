"""The genetic search's options, and the presets that supply their defaults."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from tilewright.core.checks import flag, one_of, real_number, whole_number
from tilewright.core.errors import InputError

Preset = Literal["default", "textbook"]
Selection = Literal["tournament", "roulette"]

SELECTIONS: tuple[Selection, ...] = get_args(Selection)
MAX_POPULATION = 10_000
MAX_CHROMOSOME_LENGTH = 100_000
MAX_ISLANDS = 64
MAX_LOOK_AHEAD = 4


@dataclass(frozen=True)
class Settings:
    """`population` and `elites` count for each island. `mutation` is the rate at full diversity."""

    preset: str = "default"
    population: int = 30
    generations: int | None = None
    crossover: float = 0.5
    mutation: float = 0.5
    elites: int = 12
    chromosome_length: int = 10_000
    selection: str = "tournament"
    islands: int = 4
    seeded: float = 0.25
    look_ahead: int = 2
    adaptive: bool = True
    novelty: bool = True
    transpositions: bool = True  # Only a preset sets this.


PRESETS = {
    "default": Settings(),
    "textbook": Settings(
        preset="textbook",
        population=200,
        generations=5000,
        crossover=0.8,
        mutation=0.15,
        elites=10,
        chromosome_length=300,
        selection="roulette",
        islands=1,
        seeded=0,
        look_ahead=0,
        adaptive=False,
        novelty=False,
        transpositions=False,
    ),
}


def choose_settings(given: dict[str, Any]) -> Settings:
    """The preset that the options name, changed by the others."""
    base = PRESETS[one_of("preset", given.get("preset", "default"), PRESETS)]
    chosen = replace(base, **given)
    population = whole_number("population", chosen.population, 2, MAX_POPULATION)
    if base.preset == "default" and "elites" in given and "population" not in given:
        wanted = whole_number("elites", chosen.elites, 0) * base.population // base.elites
        population = min(max(population, wanted), MAX_POPULATION)
    elites = given.get("elites", max(1, population * base.elites // base.population))
    generations, length = chosen.generations, chosen.chromosome_length
    settings = Settings(
        preset=base.preset,
        population=population,
        generations=None if generations is None else whole_number("generations", generations, 1),
        crossover=real_number("crossover", chosen.crossover, 0, 1),
        mutation=real_number("mutation", chosen.mutation, 0, 1),
        elites=whole_number("elites", elites, 0, population - 1),
        chromosome_length=whole_number("chromosome length", length, 1, MAX_CHROMOSOME_LENGTH),
        selection=one_of("selection", chosen.selection, SELECTIONS),
        islands=whole_number("islands", chosen.islands, 1, MAX_ISLANDS),
        seeded=real_number("seeded", chosen.seeded, 0, 1),
        look_ahead=whole_number("look-ahead", chosen.look_ahead, 0, MAX_LOOK_AHEAD),
        adaptive=flag("adaptive", chosen.adaptive),
        novelty=flag("novelty", chosen.novelty),
        transpositions=base.transpositions,
    )
    if base.preset == "textbook" and (settings.seeded or settings.look_ahead or settings.novelty):
        raise InputError(
            "not_in_textbook", "the textbook preset has no seeded openings, look-ahead or novelty"
        )
    return settings

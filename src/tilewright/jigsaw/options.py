"""The choices that steer a solve, checked."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self, get_args

from numpy.typing import ArrayLike

from tilewright.core.checks import flag, one_of, option_name, real_number, whole_number
from tilewright.core.errors import InputError
from tilewright.core.options import RunOptions, option, python_only
from tilewright.core.pictures import PictureSource, Pixels
from tilewright.jigsaw.grid import SizeOption

Start = Literal["greedy", "random"]
MeasureName = Literal["auto", "mgc", "mse"]
Moves = Literal["all", "single", "none"]
Schedule = Literal["adaptive", "geometric"]
Misfits = Callable[[Pixels, Pixels], ArrayLike]
STARTS, MEASURES, MOVES, SCHEDULES = map(get_args, (Start, MeasureName, Moves, Schedule))

MAX_CHAINS = 64
MAX_PICTURES = 100
MAX_TEMPERATURE = 1e12
MAX_MOVES_PER_TEMPERATURE = 10**9

_TEXTBOOK_COOLING = 10_000, 1, 0.9995, 1000


def _help(choices: tuple[str, ...], text: str) -> tuple[str, str]:
    return "|".join(choices), f"{text}  [default: {choices[0]}]"


@dataclass(frozen=True, kw_only=True)
class Options(RunOptions):
    """The keywords of `solve`, as they were given."""

    piece: SizeOption | None = option(
        None, "W[xH]", "The piece size in pixels.  [default: detected]"
    )
    rows: int | None = option(None, "R", "The number of rows.")
    cols: int | None = option(None, "C", "The number of columns.")
    gap: int | None = option(None, "PX", "The gutters' width.  [default: detected]")
    box: str | Sequence[int] | None = option(
        None, "X,Y,W,H", "Where the sheet lies in a larger picture.  [default: found]"
    )
    loose: bool | None = option(
        None, None, "The pictures show pieces that lie on a background.  [default: detected]"
    )
    rotate: bool = option(False, None, "The pieces may have been turned.")
    mirror: bool = option(False, None, "The pieces may have been flipped.")
    reference: PictureSource | None = option(
        None, "IMAGE", "A picture of the finished puzzle, at any size.", names_a_file=True
    )
    pictures: int | str | None = option(
        None, "N|auto", "The pieces belong to several pictures, or some to none."
    )
    turn: int = option(0, "K", "Give the whole picture K clockwise quarter turns.")
    roll: str | Sequence[int] | None = option(
        None, "ROWS,COLS", "Shift the picture down and right by whole pieces, wrapping round."
    )
    pins: Iterable[Sequence[int]] | None = python_only(
        None, "(piece, row, col, turn) for each piece that must stay where it is."
    )
    keep: Any = option(
        None, "RESULT.json", "Hold the grid and the pieces of an earlier result.", names_a_file=True
    )
    area: str | Sequence[str] | None = python_only(
        None, 'The cells of `keep` to hold, such as "0-3,5-9", or a list of those.  [default: all]'
    )
    start: Start | None = option(None, *_help(STARTS, "The first layout."))
    measure: MeasureName | Misfits | None = option(
        None, *_help(MEASURES, "How edges are compared. In Python it may be a function.")
    )
    moves: Moves | None = option(None, *_help(MOVES, "single leaves out segment moves."))
    schedule: Schedule | None = option(None, *_help(SCHEDULES, "How the annealing cools."))
    start_temperature: float | None = option(None, "T", "Of a geometric schedule.")
    end_temperature: float | None = option(None, "T", "Of a geometric schedule.")
    cooling: float | None = option(None, "RATE", "What each step multiplies T by.")
    moves_per_temperature: int | None = option(None, "N", "The moves in each step.")
    chains: int | None = option(None, "N", "Keep the best of N independent runs.")
    textbook: bool = option(False, None, "Plain annealing: random, mse, single and geometric.")
    history: bool = option(False, None, "Add each temperature step's figures to the JSON.")


@dataclass(frozen=True)
class Cooling:
    """A geometric schedule. What is None is taken from the puzzle."""

    start: float | None = None
    end: float | None = None
    rate: float | None = None
    moves: int | None = None

    @classmethod
    def checked(cls, start: object, end: object, rate: object, moves: object) -> Self:
        cooling = cls(
            _positive("start_temperature", start, MAX_TEMPERATURE),
            _positive("end_temperature", end, MAX_TEMPERATURE),
            _positive("cooling", rate, 1),
            None
            if moves is None
            else whole_number(
                option_name("moves_per_temperature"), moves, 1, MAX_MOVES_PER_TEMPERATURE
            ),
        )
        if cooling.rate == 1:
            raise InputError(
                "no_cooling", "`cooling` must be less than 1, or the temperature would never fall"
            )
        if cooling.start and cooling.end and cooling.end > cooling.start:
            raise InputError(
                "end_above_start",
                "the end temperature, {end:g}, is above the start, {start:g}",
                end=cooling.end,
                start=cooling.start,
            )
        return cooling

    def filled(
        self, start: float, end: float, rate: float, moves: int
    ) -> tuple[float, float, float, int]:
        """This schedule's numbers, with the given ones in its gaps."""
        start = self.start or max(start, self.end or 0)
        return start, self.end or min(end, start), self.rate or rate, self.moves or moves


@dataclass(frozen=True)
class Method:
    """How to search. Without a `cooling`, the schedule is the adaptive one."""

    start: str
    measure: str | Misfits
    moves: str
    cooling: Cooling | None
    chains: int

    @classmethod
    def checked(
        cls,
        start: object,
        measure: object,
        moves: object,
        schedule: object,
        cooling: Cooling,
        chains: object,
        textbook: object,
    ) -> Self:
        textbook = flag(option_name("textbook"), textbook)

        def choice(name: str, value: object, choices: tuple[str, ...], in_textbook: str) -> str:
            usual = in_textbook if textbook else choices[0]
            return usual if value is None else one_of(option_name(name), value, choices)

        if cooling != Cooling() and schedule is None:
            schedule = "geometric"
        geometric = choice("schedule", schedule, SCHEDULES, "geometric") == "geometric"
        if cooling != Cooling() and not geometric:
            raise InputError(
                "adaptive_with_cooling",
                "the adaptive schedule sets its own temperatures, cooling and moves per "
                "temperature; leave them out, or choose the geometric one",
            )
        measure = measure if callable(measure) else choice("measure", measure, MEASURES, "mse")
        if textbook and measure == "mse":  # Its temperatures are in that measure's units.
            cooling = Cooling(*cooling.filled(*_TEXTBOOK_COOLING))
        return cls(
            choice("start", start, STARTS, "random"),
            measure,
            choice("moves", moves, MOVES, "single"),
            cooling if geometric else None,
            1 if chains is None else whole_number(option_name("chains"), chains, 1, MAX_CHAINS),
        )


def _positive(name: str, value: object, most: float) -> float | None:
    number = None if value is None else real_number(option_name(name), value, most=most)
    if number == 0:
        raise InputError("not_positive", "{name:option} must be more than 0", name=name)
    return number

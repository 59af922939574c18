"""`generate`: check what is asked for, and have one kind's maker deal the levels."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args, overload

from tilewright.core.checks import one_of
from tilewright.core.control import Run
from tilewright.core.errors import InputError, LimitError
from tilewright.core.lengths import Lengths, MakingOptions, as_lengths, written
from tilewright.core.options import documented, option
from tilewright.klotski.board import Board
from tilewright.klotski.catalogue import KINDS, Difficulty, Kind, difficulty_of
from tilewright.klotski.making import huarong, rush
from tilewright.klotski.options import METRIC_HELP
from tilewright.klotski.rules import METRICS, Metric
from tilewright.klotski.solver import solve

Grade = Literal["easy", "medium", "hard", "expert"]
GRADES: tuple[Grade, ...] = get_args(Grade)

_MAKERS = {"klotski": huarong, "rush": rush}
_FEWEST_EASY_MOVES = {"klotski": 10, "rush": 4}  # Fewer are no puzzle, unless they are asked for.


@dataclass(frozen=True, kw_only=True)
class LevelOptions(MakingOptions):
    """The keywords of `generate`, as they were given."""

    moves: Lengths | None = option(
        None, "A[-B]", "The length of the shortest solution, or a range of lengths such as 40-60."
    )
    difficulty: Grade | None = option(
        None, "|".join(GRADES), "A range of moves by its name.  [default: medium, without moves]"
    )
    kind: Kind = option("klotski", "|".join(KINDS), "Huarong Dao on 4x5, or Rush Hour on 6x6.")
    metric: Metric = option("moves", *METRIC_HELP)


class NewLevel(NamedTuple):
    board: Board
    length: int
    metric: Metric
    difficulty: Difficulty


@overload
def generate(moves: Lengths | None = None, *, count: None = None, **options: Any) -> Board: ...
@overload
def generate(moves: Lengths | None = None, *, count: int, **options: Any) -> tuple[Board, ...]: ...
@documented(LevelOptions)
def generate(moves: Lengths | None = None, **options: Any) -> Board | tuple[Board, ...]:
    """A new board whose shortest solution has so many moves, or a tuple of `count` distinct ones.

    They are spread evenly over a range of moves, easiest first.
    """
    chosen = LevelOptions(moves=moves, **options)
    return chosen.one_or_all(level.board for level in new_levels(chosen))


def new_levels(options: LevelOptions) -> list[NewLevel]:
    """The levels, easiest first. A stopped run gives fewer."""
    kind, metric = one_of("kind", options.kind, KINDS), one_of("metric", options.metric, METRICS)
    count, lengths = options.checked_count(), _lengths(options, kind, metric)
    with Run(seed=options.seed) as run:
        made = sorted(_MAKERS[kind].levels(lengths, count, metric, run), key=lambda item: item[1])
    levels = []
    for board, length in made:
        moves = length if metric == "moves" else solve(board).length
        levels.append(NewLevel(board, length, metric, difficulty_of(moves, kind)))
    return levels


def _lengths(options: LevelOptions, kind: Kind, metric: Metric) -> range:
    """Those that both `moves` and `difficulty` allow, and that can be made."""
    longest = _MAKERS[kind].LONGEST[metric]
    lengths = range(_FEWEST_EASY_MOVES[kind], longest + 1)
    if options.moves is not None:
        lengths = as_lengths(options.moves)
    if lengths[0] > longest:
        raise _beyond(kind, lengths[0], metric, longest)
    possible = list(range(lengths[0], min(lengths[-1], longest) + 1))
    if options.difficulty is not None or options.moves is None:
        given = "medium" if options.difficulty is None else options.difficulty
        grade = one_of("difficulty", given, GRADES)
        if metric != "moves":
            raise InputError(
                "difficulty_needs_moves",
                "a difficulty counts whole moves; with `metric`, give `moves` alone",
            )
        graded = [n for n in range(1, longest + 1) if difficulty_of(n, kind) == grade]
        if not (possible := [length for length in possible if length in graded]):
            raise InputError(
                "other_difficulty",
                "{difficulty} levels have {graded} moves, not {asked}",
                difficulty=grade,
                graded=written(graded),
                asked=written(lengths),
            )
    return range(possible[0], possible[-1] + 1)


def _beyond(kind: Kind, moves: int, metric: Metric, most: int) -> LimitError:
    values = {"moves": moves, "metric": metric, "most": most}
    if kind == "rush":
        return LimitError(
            "beyond_longest_rush",
            "Rush Hour levels can be made with 1 to {most} {metric}, not {moves:,}",
            **values,
        )
    return LimitError(
        "no_such_level", "no 4x5 level needs {moves:,} {metric}; the hardest needs {most}", **values
    )

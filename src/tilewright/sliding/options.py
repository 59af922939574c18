"""The choices that steer a solve."""

from dataclasses import dataclass
from typing import Literal, get_args

from tilewright.core.options import RunOptions, option
from tilewright.sliding.board import Board, Goal, Puzzle, as_board
from tilewright.sliding.metrics import METRICS, Metric
from tilewright.sliding.notation.parsing import FORMATS, Format

Method = Literal["auto", "optimal", "fast"]
METHODS: tuple[Method, ...] = get_args(Method)
PUZZLE_HELP = "A `Board`, its text or JSON form, a list of rows, or the `Path` of a file."


@dataclass(frozen=True, kw_only=True)
class BoardOptions:
    """How a board is read."""

    goal: Goal | None = option(
        None, "last|first|snail|BOARD", "The arrangement to reach.  [default: last]"
    )
    rows: int | None = option(None, "R", "The number of rows.")
    cols: int | None = option(None, "C", "The number of columns.")
    format: Format | None = option(
        None, "|".join(FORMATS), "The boards' notation.  [default: detected]"
    )
    encoding: str | None = option(None, "NAME", "The files' text encoding.  [default: detected]")

    def read(self, puzzle: Puzzle) -> Board:
        return as_board(
            puzzle,
            goal=self.goal,
            rows=self.rows,
            cols=self.cols,
            format=self.format,
            encoding=self.encoding,
        )


@dataclass(frozen=True, kw_only=True)
class Options(BoardOptions, RunOptions):
    """The keywords of `solve`, as they were given."""

    method: Method = option(
        "auto", "|".join(METHODS), "auto is optimal where that is quick, else fast."
    )
    metric: Metric = option(
        "single", "|".join(METRICS), "With multi, tiles of one line that slide together are a move."
    )

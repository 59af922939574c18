"""Solve a board."""

import threading
from typing import Literal

from tilewright.core.checks import one_of
from tilewright.core.control import ProgressListener, Run
from tilewright.sliding.board import Goal, Puzzle, as_board, play
from tilewright.sliding.lines import solve_by_lines
from tilewright.sliding.position import Position
from tilewright.sliding.result import Result
from tilewright.sliding.solvability import check

Method = Literal["auto", "optimal", "fast"]
METHODS: tuple[Method, ...] = ("auto", "optimal", "fast")


def solve(
    puzzle: Puzzle,
    *,
    method: Method = "auto",
    goal: "Goal | None" = None,
    rows: int | None = None,
    cols: int | None = None,
    format: str | None = None,
    encoding: str | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: ProgressListener | None = None,
    stop: threading.Event | None = None,
) -> Result:
    method = one_of("method", method, METHODS)
    board = as_board(puzzle, goal=goal, rows=rows, cols=cols, format=format, encoding=encoding)
    with Run(
        seed=seed, time_limit=time_limit, threads=threads, progress=progress, stop=stop
    ) as run:
        if not (verdict := check(board)):
            return Result(
                status="unsolvable",
                board=board,
                seconds=run.seconds,
                seed=run.seed,
                message=verdict.message,
            )
        position = Position.of(board)
        path = position.path(solve_by_lines(position))
        tiles, moved = play(board, path)
        assert tuple(tiles) == board.goal
        return Result(
            status="solved",
            board=board,
            seconds=run.seconds,
            seed=run.seed,
            path=path,
            moved=tuple(moved),
            lower_bound=position.lower_bound(),
        )

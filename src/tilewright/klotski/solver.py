"""`solve` and `hint`: check the options, run a method, and replay what it found."""

import threading

from tilewright.core.checks import one_of, real_number
from tilewright.core.control import ProgressListener, Run
from tilewright.core.errors import IllegalMoveError
from tilewright.klotski.board import Board, referee_of
from tilewright.klotski.catalogue import Puzzle, as_board
from tilewright.klotski.exact import shortest_solution
from tilewright.klotski.result import Hint, Outcome, Result
from tilewright.klotski.rules import METRICS, Metric, Move
from tilewright.klotski.search import DEFAULT_MEMORY, MAX_MEMORY
from tilewright.klotski.tracks import Course

METHODS = ("exact", "genetic")


def solve(
    puzzle: Puzzle,
    *,
    method: str = "exact",
    metric: str = "moves",
    format: str | None = None,
    memory: float = DEFAULT_MEMORY,
    seed: int | None = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: ProgressListener | None = None,
    stop: threading.Event | None = None,
) -> Result:
    board = as_board(puzzle, format)
    method = one_of("method", method, METHODS)
    unit = one_of("metric", metric, METRICS)
    memory = real_number("memory", memory, 1, MAX_MEMORY)
    with Run(
        seed=seed, time_limit=time_limit, threads=threads, progress=progress, stop=stop
    ) as run:
        outcome = (
            Outcome("solved")
            if board.is_solved
            else shortest_solution(Course(board, unit), memory, run)
        )
        if outcome.status == "solved":
            _replay(board, outcome.moves, unit)
        return Result(
            outcome.status,
            board,
            method,
            unit,
            outcome.moves,
            outcome.status == "solved",
            run.seconds,
            None,
            outcome.message,
        )


def hint(
    puzzle: Puzzle,
    *,
    metric: str = "moves",
    format: str | None = None,
    memory: float = DEFAULT_MEMORY,
    time_limit: float | None = None,
    progress: ProgressListener | None = None,
    stop: threading.Event | None = None,
) -> Hint:
    """The best next move from a position, and the number of moves left."""
    result = solve(
        puzzle,
        metric=metric,
        format=format,
        memory=memory,
        time_limit=time_limit,
        progress=progress,
        stop=stop,
    )
    move = result.moves[0] if result.moves else None
    return Hint(result.status, result.metric, move, result.length, result.message)


def _replay(board: Board, moves: tuple[Move, ...], metric: Metric) -> None:
    referee = referee_of(board)
    try:
        referee.play(moves, metric)
    except IllegalMoveError as error:
        raise RuntimeError(f"the solver broke the rules at {error}") from error
    if not referee.is_solved():
        raise RuntimeError("the solver's moves do not reach the goal")

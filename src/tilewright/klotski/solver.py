"""`solve` and `hint`: check the options, run a method, and replay what it found."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tilewright.core.checks import one_of
from tilewright.core.control import Run
from tilewright.core.errors import IllegalMoveError, InputError, message_of
from tilewright.core.history import bounds
from tilewright.core.messages import Message
from tilewright.core.options import takes
from tilewright.klotski.board import Board, referee_of
from tilewright.klotski.catalogue import Puzzle, level
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.exact.search import GaveUpError, giving_up_without_memory
from tilewright.klotski.exact.shortest import Prover, shortest_solution
from tilewright.klotski.options import DEFAULT_MEMORY, METHODS, PUZZLE_HELP, Options, SearchOptions
from tilewright.klotski.presets import choose_settings
from tilewright.klotski.result import Hint, Outcome, Result, why_unsolvable
from tilewright.klotski.rules import Metric, Move

Method = Callable[[Model, float, Run], Outcome]


@takes(Options, puzzle=PUZZLE_HELP)
def solve(puzzle: Puzzle, options: Options) -> Result:
    """A solution of a sliding block puzzle, or the proof that it has none.

    "exact" finds a shortest solution or proves that there is none, within `memory` megabytes.
    "genetic" evolves a short one. "auto" runs both, and gives the best that the time allows.
    The options from `preset` to `novelty` steer the genetic search.
    """
    name = one_of("method", options.method, METHODS)
    result = _solve(puzzle, options, name, _method_of(name, options))
    reason = result.reason
    is_too_hard = reason is not None and reason.code != "stopped"
    if result.method == "exact" and result.status == "gave_up" and is_too_hard:
        advice = Message(
            "try_auto",
            "{reason}; try `method=auto`, which gives the best solution that it can find",
            reason=reason,
        )
        return replace(result, reason=advice)
    return result


@takes(SearchOptions, puzzle=PUZZLE_HELP)
def hint(puzzle: Puzzle, options: SearchOptions) -> Hint:
    """The best next move from a position, and the number of moves left."""
    result = _solve(puzzle, options, "exact", shortest_solution)
    move = result.moves[0] if result.moves else None
    return Hint(result.status, result.metric, move, result.length, result.reason, result.format)


def warm_up() -> None:
    """Load or compile the kernels of every method, so that no later solve waits for them."""
    board = level("Ma's").board
    solve("横刀立马")
    solve(board, method="genetic", generations=1)
    with Run() as run:
        prover = Prover(Model(board, "moves"), DEFAULT_MEMORY, run, breadth_first_work=1)
        while prover.outcome is None:
            prover.advance()


def _method_of(name: str, options: Options) -> Method:
    """The genetic search is imported only here, so that an exact solve starts sooner."""
    choices = options.genetic_choices()
    if name == "exact":
        for option in choices:
            raise InputError(
                "genetic_option", "{name:option} is an option of `method=genetic`", name=option
            )
        return shortest_solution
    from tilewright.klotski.auto import best_in_time
    from tilewright.klotski.genetic.evolution import evolve

    return partial(evolve if name == "genetic" else best_in_time, choose_settings(choices))


def _solve(puzzle: Puzzle, options: SearchOptions, name: str, method: Method) -> Result:
    board, metric, memory = options.read(puzzle)
    with options.new_run() as run:
        outcome = Outcome("solved", lower_bound=None if name == "genetic" else 0)
        try:
            with giving_up_without_memory():
                if not board.is_solved:
                    outcome = method(Model(board, metric), memory, run)
        except GaveUpError as error:
            outcome = outcome._replace(status="gave_up", reason=message_of(error))
        status, moves, reason, history, lower_bound, expanded = outcome
        if status == "solved":
            _replay(board, moves, metric)
        elif status == "unsolvable":
            reason = why_unsolvable(board, reason)
        optimal = status == "solved" and len(moves) == lower_bound
        seed = None if name == "exact" else run.seed
        return Result(
            status,
            board,
            name,
            metric,
            moves,
            optimal,
            run.seconds,
            seed,
            reason,
            history or bounds(expanded),
            lower_bound,
            None if name == "genetic" else sum(expanded.values()),
        )


def _replay(board: Board, moves: tuple[Move, ...], metric: Metric) -> None:
    referee = referee_of(board)
    try:
        referee.play(moves, metric)
    except IllegalMoveError as error:
        raise RuntimeError(f"the solver broke the rules at {error}") from error
    if not referee.is_solved():
        raise RuntimeError("the solver's moves do not reach the goal")

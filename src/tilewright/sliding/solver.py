"""Solve a board: check it, search, and replay what was found against the rules.

A search that most boards do not need is imported where it is used, so that a command starts sooner.
"""

import math
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from tilewright.core.checks import one_of
from tilewright.core.control import Run
from tilewright.core.errors import InputError
from tilewright.core.history import bounds
from tilewright.core.messages import Message
from tilewright.core.options import takes
from tilewright.sliding.board import Board, Puzzle
from tilewright.sliding.metrics import METRICS, Metric, lower_bound
from tilewright.sliding.optimal import ida_star
from tilewright.sliding.options import METHODS, PUZZLE_HELP, Options
from tilewright.sliding.patterns.partitions import MAX_TABLE_CELLS, SMALL_BOARD_CELLS
from tilewright.sliding.position import NO_MOVES, Finding, Position
from tilewright.sliding.preparing import is_prepared
from tilewright.sliding.replay import replay
from tilewright.sliding.result import Result
from tilewright.sliding.solvability import check

# An optimal search of more than 16 cells could outlast its user. So it has a limit, unless the user
# has prepared for a long one.
LARGE_OPTIMAL_SECONDS = 60


@takes(Options, puzzle=PUZZLE_HELP)
def solve(puzzle: Puzzle, options: Options) -> Result:
    """A solution of a sliding tile puzzle, or the reason why it has none.

    `optimal` finds a shortest solution or gives up. `fast` always finds a short one. `auto` is
    optimal where a fixed budget is enough, as on ordinary boards up to 4x4, and fast elsewhere.
    """
    method = one_of("method", options.method, METHODS)
    metric = one_of("metric", options.metric, METRICS)
    board = options.read(puzzle)
    if method == "optimal" and metric == "single" and len(board.tiles) > SMALL_BOARD_CELLS:
        if is_prepared(board.rows, board.cols):
            from tilewright.sliding.optimal import long_search

            return _solve(board, options, metric, long_search.shortest)
        if options.time_limit is None:
            options = replace(options, time_limit=LARGE_OPTIMAL_SECONDS)
    return _solve(board, options, metric, partial(_search, method=method, metric=metric))


def solve_on_cluster(puzzle: Puzzle, scheduler: str, options: Options) -> Result:
    """As `solve`, with the long iterations shared among the workers of a Dask scheduler."""
    from tilewright.core.cluster import Cluster
    from tilewright.sliding.optimal import long_search

    board = options.read(puzzle)
    method = one_of("method", options.method, METHODS)
    is_shortest = method == "optimal" and one_of("metric", options.metric, METRICS) == "single"
    if not is_shortest or not SMALL_BOARD_CELLS < len(board.tiles) <= MAX_TABLE_CELLS:
        raise InputError(
            "not_for_cluster",
            "`scheduler` is for `method=optimal` and `metric=single`, on {least} to {most} cells",
            least=SMALL_BOARD_CELLS + 1,
            most=MAX_TABLE_CELLS,
        )
    with closing(Cluster(scheduler)) as cluster:
        return _solve(board, options, "single", partial(long_search.shortest, cluster=cluster))


def _solve(
    board: Board, options: Options, metric: Metric, search: Callable[[Position, Run], Finding]
) -> Result:
    is_fast = one_of("method", options.method, METHODS) == "fast"
    with options.new_run() as run:
        if not (verdict := check(board)):
            why = verdict.reason
            return Result("unsolvable", board, run.seconds, run.seed, reason=why, metric=metric)
        position = Position.of(board)
        found = Finding(NO_MOVES, 0) if board.is_solved else search(position, run)
        outcome: dict[str, Any] = {
            "lower_bound": found.lower_bound,
            "metric": metric,
            "expanded": None if is_fast else sum(found.expanded.values()),
            "history": found.rounds or bounds(found.expanded),
        }
        if found.trail is None:
            why = _why_given_up(position, metric, found.lower_bound, run)
            return Result("gave_up", board, run.seconds, run.seed, reason=why, **outcome)
        path = position.path(found.trail)
        moved = replay(board, path)
        return Result("solved", board, run.seconds, run.seed, path=path, moved=moved, **outcome)


def _search(position: Position, run: Run, method: str, metric: Metric) -> Finding:
    if method == "optimal" and metric == "single":
        return ida_star.shortest(position, run)
    found = Finding(None, lower_bound(position, metric))
    if method != "fast":
        half = max(run.seconds_left / 2, 1e-9)
        limit = half if method == "auto" and math.isfinite(half) else None
        with Run(time_limit=limit, threads=run.threads) as first:
            found = _exact_within_budget(position, method, metric, first).after(found)
        if found.trail is not None or method == "optimal":
            return found
    with run.untimed():
        from tilewright.sliding.fast import anytime

    trail, rounds = anytime.short_trail(position, metric, found.lower_bound, run)
    return found._replace(trail=trail, rounds=rounds)


def _exact_within_budget(position: Position, method: str, metric: Metric, run: Run) -> Finding:
    if metric == "single":
        return ida_star.shortest_within_budget(position, run)
    with run.untimed():
        from tilewright.sliding.optimal import bidirectional

    is_thorough = method == "optimal" or position.size <= bidirectional.EXACT_CELLS
    most_boards = bidirectional.MOST_BOARDS if is_thorough else bidirectional.QUICK_BOARDS
    return bidirectional.shortest_in_slides(position, most_boards, run)


def _why_given_up(position: Position, metric: Metric, bound: int, run: Run) -> Message:
    too_many = Message("too_many_boards", "the search would not fit in its memory")
    why = Message(
        "shortest_not_found",
        "{reason}; the shortest solution has at least {lower_bound} moves, "
        "and `method=fast` finds a short one",
        reason=run.stop_reason if run.should_stop() else too_many,
        lower_bound=bound,
    )
    if metric == "multi" or not SMALL_BOARD_CELLS < position.size <= MAX_TABLE_CELLS:
        return why
    if is_prepared(position.rows, position.cols):
        return Message("search_resumes", "{why}; run again to go on from here", why=why)
    return Message(
        "try_prepare",
        "{why}; a longer and faster search needs prepare with `rows={rows}` `cols={cols}` first",
        why=why,
        rows=position.rows,
        cols=position.cols,
    )

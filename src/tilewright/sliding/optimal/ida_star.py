"""Shortest solutions, by IDA*: try a bound on the length, and raise it by two until one is found.

Moves are tried in a fixed order, and the first shortest solution in that order is the one
returned, whatever the tables and however many threads share the work.
"""

import math
from collections import Counter

from tilewright.core.control import Run
from tilewright.sliding.optimal.iterations import Iteration, Search, explore
from tilewright.sliding.optimal.plain_search import PlainSearch
from tilewright.sliding.optimal.table_search import TableSearch
from tilewright.sliding.patterns import store
from tilewright.sliding.patterns.partitions import (
    LARGE_TABLES,
    MAX_TABLE_CELLS,
    SMALL_BOARD_CELLS,
    Partition,
    prepared_partition,
    quick_partition,
    standard_pose,
    usual_partition,
)
from tilewright.sliding.position import Finding, Position

TABLE_BUDGET = 2_000_000
PLAIN_BUDGET = 250_000
MOST_CELLS_WITHOUT_TABLES = 9  # They would save a millisecond, and cost seconds of compiling.
_QUICK_SHARE = 0.1
_SECONDS_WORTH_TABLES = 20
_NODES_A_PIECE = 10_000
_MOST_PIECES = 4096


def shortest(position: Position, run: Run) -> Finding:
    """Search until the run stops."""
    if position.size <= SMALL_BOARD_CELLS:
        return _on_small_board(position, run, math.inf)
    found = shortest_within_budget(position, run)
    if found.trail is not None or run.should_stop():
        return found
    if _is_worth_tables(position, run):
        return _with_tables(position, run, math.inf).after(found)
    return _deepen(PlainSearch(position), position, run).after(found)


def shortest_within_budget(position: Position, run: Run) -> Finding:
    """Search for a fixed amount of work. If it is enough, it is enough after the first move too.

    That holds because a budget is only ever compared with a whole iteration, and the tree of an
    iteration after a shortest solution's first move is a part of the tree before it. With tables,
    an iteration is about ten times the last, so it is started if the last was within budget.
    Without them there is no such rule, so each is run to its end within the budget.
    """
    if position.size <= SMALL_BOARD_CELLS:
        return _on_small_board(position, run, TABLE_BUDGET)
    search = PlainSearch(position, to_the_end=True)
    return _deepen(search, position, run, PLAIN_BUDGET, cut_off=PLAIN_BUDGET)


def _on_small_board(position: Position, run: Run, budget: float) -> Finding:
    if position.size > MOST_CELLS_WITHOUT_TABLES:
        return _with_tables(position, run, budget)
    cells = standard_pose(position)  # As with tables, so that the same solution comes first.
    posed = position.part(cells)
    return _deepen(PlainSearch(posed), posed, run).within(cells)


def _is_worth_tables(position: Position, run: Run) -> bool:
    """Beyond 16 cells they take a while to build, which someone in a hurry should not wait for."""
    if position.size > MAX_TABLE_CELLS:
        return False
    posed = position.part(standard_pose(position))
    path = store.table_path(usual_partition(posed.rows, posed.cols, posed.blank_home))
    return path.exists() or run.seconds_left >= _SECONDS_WORTH_TABLES


def _with_tables(position: Position, run: Run, budget: float) -> Finding:
    cells, found = standard_pose(position), Finding(None, 0)
    posed = position.part(cells)
    for partition, own_budget in _attempts(posed, budget):
        if not (tables := store.tables_for(partition, run)):
            break
        # A machine makes a tree depend on the moves before it, which a budget cannot allow.
        is_pruned = own_budget == math.inf and partition is LARGE_TABLES
        machine = store.machine_for(posed.rows, posed.cols, run) if is_pruned else None
        found = _deepen(TableSearch(posed, tables, machine), posed, run, own_budget).after(found)
        if found.trail is not None or run.should_stop():
            break
    if found.trail is None:
        found = found.after(Finding(None, position.lower_bound()))
    return found.within(cells)


def _attempts(posed: Position, budget: float) -> list[tuple[Partition, float]]:
    """The best tables at hand. The usual ones are built only once the quick ones fall short."""
    task = (posed.rows, posed.cols, posed.blank_home)
    quick, usual = quick_partition(*task), usual_partition(*task)
    for partition in (prepared_partition(*task), usual):
        if store.table_path(partition).exists():
            return [(partition, budget)]
    if quick == usual:
        return [(usual, budget)]
    return [(quick, min(budget, TABLE_BUDGET) * _QUICK_SHARE), (usual, budget)]


def _deepen(
    search: Search,
    position: Position,
    run: Run,
    budget: float = math.inf,
    cut_off: float = math.inf,
) -> Finding:
    """Start no iteration after one beyond the `budget`, and abandon one beyond the `cut_off`."""

    def report(iteration: Iteration) -> None:
        if run.report_is_due("searching"):
            figures = {"length": iteration.bound, "nodes": iteration.total_nodes}
            run.report("searching", iteration.fraction, **figures)

    found = Finding(None, search.lower_bound)
    if isinstance(search, TableSearch):
        found = search.small_iterations(int(min(budget, 2 * _NODES_A_PIECE - 1)), run)
        if found.trail is not None or run.should_stop():
            return found
    bound, expanded = found.lower_bound, Counter(found.expanded)
    nodes = expanded[bound - 2]
    while nodes <= budget:
        # Shared work repeats a few nodes, which would blur the count that a budget goes by.
        pieces = nodes // _NODES_A_PIECE if budget == math.inf else 1
        iteration = Iteration.of(position, bound, min(pieces, _MOST_PIECES))
        explore(search, iteration, run, report, cut_off)
        expanded[bound] = iteration.expanded
        if (nodes := iteration.total_nodes) > cut_off:
            break
        if iteration.solutions or run.should_stop():
            return Finding(iteration.solution, bound, expanded)
        bound += 2
    return Finding(None, bound, expanded)

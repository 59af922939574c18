"""The fast search: its lengths within a time limit."""

from statistics import mean

from benchmarks.harness import Table
from benchmarks.sliding.cases import published, solve_on_one_core, uniform
from tilewright.sliding.fast.line_by_line import solve_by_lines
from tilewright.sliding.position import Position

# Rows, columns, boards and seconds.
UNIFORM = [
    (6, 6, 20, 1),
    (7, 7, 20, 1),
    (10, 10, 20, 1),
    (20, 20, 5, 5),
    (2, 13, 10, 1),
    (3, 17, 10, 1),
    (100, 100, 2, 10),
]


def table(setup):
    table = Table(["Boards", "Limit", "Slowest", "Lower bound", "Line by line", "Length"])
    cases = published(setup, "korf_felner50")
    optimum = mean(case["optimal"] for _, case in cases)
    name = f"{len(cases)} of Korf and Felner's 5x5 (optimum {optimum:.2f})"
    add(table, name, [board for board, _ in cases], 1)
    for rows, cols, count, seconds in UNIFORM:
        boards = uniform(setup, rows, cols, count)
        add(table, f"{len(boards)} uniform {rows}x{cols}", boards, seconds)
    return table


def add(table, name, boards, seconds):
    results = [solve_on_one_core(board, method="fast", time_limit=seconds) for board in boards]
    length, slowest = mean(r.length for r in results), max(r.seconds for r in results)
    table.add(
        name,
        f"{seconds} s",
        f"{slowest:.2f} s",
        f"{mean(result.lower_bound for result in results):,.0f}",
        f"{mean(len(solve_by_lines(Position.of(board))) for board in boards):,.0f}",
        f"{length:,.1f}",
    )

"""Klotski's results, as the terminal shows them."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import Any

from tilewright import klotski
from tilewright.cli.boards import Given
from tilewright.cli.output import note, show, show_json, spoken, term, worded
from tilewright.cli.words import already_solved, unsolved
from tilewright.core.messages import Message, one_line
from tilewright.klotski.frontend import NewLevel, outlined, outlined_with_rules, wording


def show_board(given: Given[klotski.Board]) -> None:
    board, gap = given.get(), "" if given.is_first else "\n"
    if given.screenshot:
        from tilewright.cli.screenshots import show_reading

        if not given.is_only:
            show(gap + one_line(given.path))
        show_reading(given.screenshot)
        return
    told = map(worded, [*given.passed_over(), wording.how_read(board.format)])
    show(gap + "\n".join([*told, outlined_with_rules(board), ""]))


def show_record(
    given: Given[klotski.Board], record: dict[str, Any], reason: Message | None
) -> None:
    if given.screenshot:
        from tilewright.cli import screenshots

        screenshots.show_record(given.screenshot, record, reason)
    else:
        show_json(record, reason)


def show_result(result: klotski.Result, boards: bool, history: bool) -> None:
    if history and result.history:
        titles = [term(name.replace("_", " ")).capitalize() for name in result.history[0]._fields]
        _show_table([titles, *([*map(_figure, step)] for step in result.history)])
        show()
    positions = islice(result.boards(), 1, None)
    for number, line in enumerate(result.describe(spoken()), 1):
        show(f"{number:>{len(str(result.length))}}. {line}")
        if boards:
            show(f"{outlined(next(positions))}\n")
    if result.length is None:
        show(unsolved(result.status, result.reason))
    else:
        show(_solved(result.length, result.lower_bound, result.metric))


def show_hint(board: klotski.Board, hint: klotski.Hint) -> None:
    if hint.moves_left is None:
        show(unsolved(hint.status, hint.reason))
    elif hint.move is None:
        show(already_solved())
    else:
        show(wording.describe_moves(board, [hint.move], spoken())[0])
        left = _length(hint.moves_left, hint.metric)
        show(Message("moves_left", "{length} left, this one included.", length=left))


def show_levels(levels: Sequence[klotski.Level]) -> None:
    table = [
        [term(title) for title in ("Moves", "Difficulty", "简体", "繁體", "Pinyin", "English")]
    ]
    for level in levels:
        titles = (level.simplified, level.traditional, level.pinyin, level.english)
        table.append([f"{level.moves or '-':>5}", term(level.difficulty), *titles])
    _show_table(table)


def show_new_level(level: NewLevel, is_one_of_many: bool) -> None:
    """Only the board goes to standard output, so that it can be read back."""
    show(f"{level.board}\n" if is_one_of_many else level.board)
    figures = {"length": level.length, "metric": level.metric, "difficulty": level.difficulty}
    note(Message("new_level", "Optimum: {length} {metric}, {difficulty}.", **figures))


def show_analysis(analysis: klotski.Analysis) -> None:
    metric = analysis.metric
    if analysis.reachable_states is not None:
        farthest = _length(len(analysis.distances_from_start) - 1, metric)
        show(
            Message("reachable", "Reachable positions: {count:,}", count=analysis.reachable_states)
        )
        show(
            Message("solved_positions", "Solved positions: {count:,}", count=analysis.solved_states)
        )
        show(Message("farthest", "Farthest from the start: {length}", length=farthest))
    if analysis.hardest is None:
        show(unsolved(analysis.status, analysis.reason))
        return
    show(
        Message("shortest", "Shortest solution: {length}", length=_length(analysis.length, metric))
    )
    show()
    show(Message("by_distance", "Positions by {metric} from a solution:", metric=metric))
    _show_histogram(analysis.distances)
    show()
    hardest = _length(analysis.hardest_length, metric)
    show(Message("hardest", "Hardest position, {length}:", length=hardest))
    show(analysis.hardest)


def _solved(length: int, lower_bound: int | None, metric: str) -> Message:
    found = _length(length, metric)
    if length == 0:
        return already_solved()
    if length == lower_bound:
        return Message("solved_shortest", "Solved in {length}, the fewest possible.", length=found)
    if lower_bound is None:
        return Message("solved_unproved", "Solved in {length}; fewer may do.", length=found)
    return Message(
        "solved_bounded",
        "Solved in {length}; no solution has fewer than {bound}.",
        length=found,
        bound=_length(lower_bound, metric),
    )


def _length(count: int | None, metric: str) -> Message:
    unit = metric.removesuffix("s") if count == 1 else metric
    return Message("length", "{count} {unit}", count=count, unit=unit)


def _figure(value: float | None) -> str:
    return f"{value:.3f}" if isinstance(value, float) else "-" if value is None else str(value)


def _show_histogram(counts: Sequence[int], most_bars: int = 12, width: int = 40) -> None:
    step = math.ceil(len(counts) / most_bars)
    bars = {first: counts[first : first + step] for first in range(0, len(counts), step)}
    tallest = max(map(sum, bars.values()))
    for first, group in bars.items():
        span = f"{first}-{first + len(group) - 1}" if len(group) > 1 else first
        show(f"{span:>9} {sum(group):>11,} {'#' * math.ceil(width * sum(group) / tallest)}")


def _show_table(rows: Sequence[Sequence[str]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*rows[0], box=None, pad_edge=False)
    for row in rows[1:]:
        table.add_row(*row)
    console = Console(width=200, markup=False)
    for line in console.render_lines(table, pad=False):
        show("".join(segment.text for segment in line).rstrip())

"""Klotski's results, as the terminal shows them."""

import math
from collections.abc import Sequence
from itertools import islice

from tilewright import klotski
from tilewright.cli.boards import Given
from tilewright.cli.output import note, show, worded
from tilewright.core.messages import Message
from tilewright.klotski.frontend import Language, NewLevel, outlined, outlined_with_rules, wording


def show_board(given: Given[klotski.Board], language: Language) -> None:
    board, gap = given.get(), "" if given.is_first else "\n"
    told = [*map(worded, given.passed_over()), wording.how_read(board.format, language)]
    show(gap + "\n".join([*told, outlined_with_rules(board), ""]))


def show_result(result: klotski.Result, language: Language, boards: bool, history: bool) -> None:
    if history and result.history:
        titles = [name.replace("_", " ").capitalize() for name in result.history[0]._fields]
        _show_table([titles, *([*map(_figure, step)] for step in result.history)])
        show()
    positions = islice(result.boards(), 1, None)
    for number, line in enumerate(result.describe(language), 1):
        show(f"{number:>{len(str(result.length))}}. {line}")
        if boards:
            show(f"{outlined(next(positions))}\n")
    if result.length is None:
        show(wording.unsolved(result.status, worded(result.reason), language))
    else:
        show(wording.solved(result.length, result.lower_bound, result.metric, language))


def show_hint(board: klotski.Board, hint: klotski.Hint, language: Language) -> None:
    if hint.moves_left is None:
        show(wording.unsolved(hint.status, worded(hint.reason), language))
    elif hint.move is None:
        show(wording.solved(0, 0, hint.metric, language))
    else:
        show(wording.describe_moves(board, [hint.move], language)[0])
        show(wording.moves_left(hint.moves_left, hint.metric, language))


def show_levels(levels: Sequence[klotski.Level]) -> None:
    table = [("Moves", "Difficulty", "简体", "繁體", "Pinyin", "English")]
    for level in levels:
        titles = (level.simplified, level.traditional, level.pinyin, level.english)
        table.append((f"{level.moves or '-':>5}", level.difficulty, *titles))
    _show_table(table)


def show_new_level(level: NewLevel, is_one_of_many: bool) -> None:
    """Only the board goes to standard output, so that it can be read back."""
    show(f"{level.board}\n" if is_one_of_many else level.board)
    figures = {"length": level.length, "metric": level.metric, "difficulty": level.difficulty}
    note(Message("new_level", "Optimum: {length} {metric}, {difficulty}.", **figures))


def show_analysis(analysis: klotski.Analysis) -> None:
    if analysis.reachable_states is not None:
        farthest = len(analysis.distances_from_start) - 1
        show(f"Reachable positions: {analysis.reachable_states:,}")
        show(f"Solved positions: {analysis.solved_states:,}")
        show(f"Farthest from the start: {farthest} {analysis.metric}")
    if analysis.hardest is None:
        show(wording.unsolved(analysis.status, worded(analysis.reason), "en"))
        return
    show(f"Shortest solution: {analysis.length} {analysis.metric}")
    show(f"\nPositions by {analysis.metric} from a solution:")
    _show_histogram(analysis.distances)
    show(f"\nHardest position, {analysis.hardest_length} {analysis.metric}:\n{analysis.hardest}")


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

"""Sliding boards as a worksheet."""

from collections.abc import Iterable

from tilewright.core.checks import as_language
from tilewright.core.errors import InputError, LimitError, located
from tilewright.core.files import StrPath
from tilewright.core.languages import Language
from tilewright.core.messages import Message
from tilewright.core.options import documented
from tilewright.sliding.board import Board, Puzzle, as_board, named_goal
from tilewright.sliding.graded import MAX_CELLS
from tilewright.sliding.moves import BLANK
from tilewright.sliding.options import Method, Options
from tilewright.sliding.solver import solve

_TITLE = Message("sliding_worksheet", "Sliding tiles")
_RULES = Message(
    "sliding_worksheet_rules",
    "Slide one tile at a time into the gap, until the numbers are in order and the gap is last.",
)
_KEY = Message("sliding_worksheet_key", "Each number is the next tile to slide into the gap.")


@documented(
    Options,
    path="The PDF file to write.",
    boards="Boards in any form that `solve` takes.",
    language="The language of its words.",
)
def save_worksheet(
    path: StrPath, boards: Iterable[Puzzle], *, method: Method = "auto", language: Language = "en"
) -> None:
    """Write boards as a PDF to print, with their solutions on pages of their own."""
    from tilewright.core.worksheets import Block, Exercise, write_worksheet

    spoken, exercises = as_language(language), []
    for number, puzzle in enumerate(boards, 1):
        with located(f"board {number}"):
            board = _printable(as_board(puzzle))
            result = solve(board, method=method)
            if result.length is None:
                raise InputError(result.reason)
        tiles = [(tile, divmod(cell, board.cols)) for cell, tile in enumerate(board.tiles)]
        blocks = [Block(str(tile), [cell]) for tile, cell in tiles if tile != BLANK]
        caption = (
            Message("worksheet_shortest", "Shortest solution: {moves:#move}", moves=result.length)
            if result.optimal
            else Message("worksheet_short", "Can be done in {moves:#move}", moves=result.length)
        )
        answer = " ".join(map(str, result.moved))
        exercises.append(Exercise(board.rows, board.cols, blocks, caption, answer))
    write_worksheet(path, _TITLE, [_RULES], _KEY, exercises, spoken)


def _printable(board: Board) -> Board:
    if len(board.tiles) > MAX_CELLS or board.goal != named_goal("last", board.rows, board.cols):
        raise LimitError(
            "not_for_worksheet",
            "a worksheet is for boards of up to {most} cells whose goal is last",
            most=MAX_CELLS,
        )
    return board

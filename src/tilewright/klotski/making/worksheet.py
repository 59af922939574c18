"""Klotski boards as a worksheet."""

from collections.abc import Iterable
from dataclasses import replace

from tilewright.core.checks import as_language, one_of
from tilewright.core.errors import InputError, located
from tilewright.core.files import StrPath
from tilewright.core.languages import Language
from tilewright.core.messages import Message
from tilewright.core.options import documented
from tilewright.klotski.board import Board
from tilewright.klotski.catalogue import Puzzle, as_board
from tilewright.klotski.display.wording import describe_moves
from tilewright.klotski.options import SearchOptions
from tilewright.klotski.rules import METRICS, Cell, Metric, at_goals
from tilewright.klotski.solver import solve

_KLOTSKI = Message("klotski_worksheet", "Klotski")
_RUSH_HOUR = Message("rush_worksheet", "Rush Hour")
_TO_EXIT = Message("worksheet_to_exit", "Slide the pieces until the grey one stands at the exit.")
_TO_FRAMES = Message("worksheet_to_frames", "Slide the grey pieces into their dashed frames.")
_RAILS = Message("klotski_worksheet_rails", "A piece can move only along its length.")
_KEY = Message(
    "klotski_worksheet_key", "Each move names a piece, its way, and how many cells it goes."
)
_MOVE_RULES = {
    "moves": Message("one_move", "Taking one piece any distance is one move."),
    "slides": Message("one_slide", "Taking one piece any distance in a straight line is one move."),
    "steps": Message("one_step", "Taking one piece by one cell is one move."),
}


@documented(
    SearchOptions,
    path="The PDF file to write.",
    boards="Boards in any form that `solve` takes.",
    language="The language of its words.",
)
def save_worksheet(
    path: StrPath, boards: Iterable[Puzzle], *, metric: Metric = "moves", language: Language = "en"
) -> None:
    """Write boards as a PDF to print, with their shortest solutions on pages of their own."""
    from tilewright.core.worksheets import Block, Exercise, write_worksheet

    spoken, results = as_language(language), []
    for number, puzzle in enumerate(boards, 1):
        with located(f"board {number}"):
            results.append(result := solve(_in_latin(as_board(puzzle)), metric=metric))
            if result.length is None:
                raise InputError(result.reason)
    rails = {result.board.rails for result in results}
    if len(rails) > 1:
        raise InputError("mixed_worksheet", "boards with rails need a worksheet of their own")
    have_exits = all(_exit(result.board) for result in results)
    exercises = []
    for result in results:
        board = result.board
        moves = describe_moves(board, result.moves, spoken, with_names=False)
        exercise = Exercise(
            board.rows,
            board.cols,
            [Block(piece.label, piece.cells, bool(piece.goals)) for piece in board.pieces],
            Message("worksheet_shortest", "Shortest solution: {moves:#move}", moves=result.length),
            "; ".join(move.replace(" ", "\N{NO-BREAK SPACE}") for move in moves),
            [] if have_exits else [Block(g.label, g.cells) for g in at_goals(board.pieces)],
            board.walls,
            board.gates,
            _exit(board) if have_exits else None,
        )
        exercises.append(exercise)
    rules = [_TO_EXIT if have_exits else _TO_FRAMES, *[_RAILS] * any(rails)]
    rules.append(_MOVE_RULES[one_of("metric", metric, METRICS)])
    write_worksheet(path, _RUSH_HOUR if any(rails) else _KLOTSKI, rules, _KEY, exercises, spoken)


def _exit(board: Board) -> tuple[Cell, Cell] | None:
    """The ends of the side at which a board's one goal meets the bottom or the right."""
    goal, *others = at_goals(board.pieces)
    (top, left), (height, width) = goal.corner, goal.size
    bottom, right = top + height, left + width
    is_below = bottom == board.rows and not (board.rails and width > height)
    if others or not (is_below or right == board.cols):
        return None
    return (bottom, left) if is_below else (top, right), (bottom, right)


def _in_latin(board: Board) -> Board:
    """The board with numbers for labels, if it has any that a PDF's own fonts lack."""
    labels = list(dict.fromkeys(piece.label for piece in board.pieces))
    if "".join(labels).isascii():
        return board
    pieces = (replace(piece, label=str(labels.index(piece.label) + 1)) for piece in board.pieces)
    return replace(board, pieces=tuple(pieces))

"""A board for the terminal, with a line round each piece so that its extent can be seen."""

from collections.abc import Sequence

from tilewright.core.text import text_width
from tilewright.klotski.board import Board, ground_of
from tilewright.klotski.notation.cells import EMPTY, GATE, WALL
from tilewright.klotski.notation.rule_lines import write_rules
from tilewright.klotski.rules import Cell, Ground, Piece, at_goals

# By the arms that meet there: 1 up, 2 down, 4 left, 8 right.
_JOINTS = " │││─┘┐┤─└┌├─┴┬┼"


def outlined_with_rules(board: Board) -> str:
    form = board.to_dict()
    lines = [outlined(board), *write_rules(form)]
    if isinstance(form["goal"], list):
        lines += ["goal:", _outline(ground_of(board), at_goals(board.pieces))]
    return "\n".join(lines)


def outlined(board: Board) -> str:
    return _outline(ground_of(board), board.pieces)


def _outline(ground: Ground, pieces: Sequence[Piece]) -> str:
    floor = [(row, col) for row in range(ground.rows) for col in range(ground.cols)]
    texts = dict.fromkeys(floor, EMPTY) | dict.fromkeys(ground.gates, GATE)
    texts |= dict.fromkeys(ground.walls, WALL)
    owners: dict[Cell, object] = {cell: text == WALL for cell, text in texts.items()}
    for piece in pieces:
        texts |= dict.fromkeys(piece.cells, piece.label)
        owners |= dict.fromkeys(piece.cells, piece.cells[0])
    width = max(map(text_width, texts.values())) + 2

    def has_line_above(row: int, col: int) -> bool:
        return owners.get((row - 1, col)) != owners.get((row, col))

    def has_line_before(row: int, col: int) -> bool:
        return owners.get((row, col - 1)) != owners.get((row, col))

    lines = []
    for row in range(ground.rows + 1):
        above = within = ""
        for col in range(ground.cols + 1):
            up, down = has_line_before(row - 1, col), has_line_before(row, col)
            left, right = has_line_above(row, col - 1), has_line_above(row, col)
            text = texts.get((row, col), "")
            above += _JOINTS[up + 2 * down + 4 * left + 8 * right] + " ─"[right] * width
            within += " │"[down] + " " + text + " " * (width - 1 - text_width(text))
        lines += [above.rstrip(), within.rstrip()]
    return "\n".join(lines[:-1])

"""Moves in words: "A Cao Cao down 2, left", or "A 曹操 下2 左"."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from tilewright.klotski.board import Board
from tilewright.klotski.names import Language, Phrase, as_language
from tilewright.klotski.rules import DIRECTIONS, Move

_WAYS = {
    "U": Phrase("up", "上", "上"),
    "D": Phrase("down", "下", "下"),
    "L": Phrase("left", "左", "左"),
    "R": Phrase("right", "右", "右"),
}
_PLACE = Phrase(" at row {}, column {}:", "（{}行{}列）", "（{}列{}行）")


def describe_moves(board: Board, moves: Sequence[Move], language: str) -> tuple[str, ...]:
    """Words for legal moves that are played one after another from the board."""
    chosen = as_language(language)
    namesakes = Counter(piece.label for piece in board.pieces)
    names = board.piece_names(chosen)
    name_at = {piece.cells[0]: name for piece, name in zip(board.pieces, names, strict=True)}
    lines = []
    for label, (row, col), path in moves:
        name = name_at.pop((row, col))
        place = _PLACE.said_in(chosen).format(row + 1, col + 1) if namesakes[label] > 1 else ""
        lines.append(f"{_title(label, name)}{place} {_route(path, chosen)}")
        for letter in path:
            row, col = row + DIRECTIONS[letter][0], col + DIRECTIONS[letter][1]
        name_at[row, col] = name
    return tuple(lines)


def _title(label: str, name: str | None) -> str:
    """The user's label, then the traditional name, unless the one is part of the other."""
    if name is None:
        return label
    return name if not label.isascii() and label in name else f"{label} {name}"


def _route(path: str, language: Language) -> str:
    legs = [(_WAYS[letter].said_in(language), len(list(run))) for letter, run in groupby(path)]
    gap, comma = (" ", ", ") if language == "en" else ("", " ")
    return comma.join(way if cells == 1 else f"{way}{gap}{cells}" for way, cells in legs)

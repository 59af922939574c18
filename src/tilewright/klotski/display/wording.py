"""Moves in words: "A Cao Cao down 2, left", or "A 曹操 下2 左"."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from tilewright.core.catalogue import translated
from tilewright.core.checks import as_language
from tilewright.core.languages import Language
from tilewright.core.messages import Message
from tilewright.klotski.board import Board
from tilewright.klotski.rules import Move

_WAYS = {"U": "up", "D": "down", "L": "left", "R": "right"}
_FORMATS = {
    "level": Message("read_as_level", "Read as a built-in level:"),
    "json": Message("read_as_json", "Read as JSON:"),
    "code": Message("read_as_code", "Read as a common code:"),
    "rushhour": Message("read_as_rushhour", "Read as Rush Hour:"),
    "word": Message("read_as_word", "Read as one word, with a letter for each piece:"),
    "pieces": Message("read_as_pieces", "Read as a list of pieces:"),
    "gnome": Message("read_as_gnome", "Read as a GNOME Klotski board:"),
    "cells": Message(
        "read_as_cells",
        "Read as separated cells, where touching cells with one label are one piece:",
    ),
    "grid": Message(
        "read_as_grid", "Read as a grid, where touching cells with one label are one piece:"
    ),
    "shapes": Message(
        "read_as_shapes", "Read as shapes, where a label stands for a kind of piece:"
    ),
    "corners": Message(
        "read_as_corners", "Read as corners, with a code at the top left of each piece:"
    ),
}


def how_read(format: str) -> Message:
    return _FORMATS[format]


def describe_moves(
    board: Board, moves: Sequence[Move], language: str, with_names: bool = True
) -> tuple[str, ...]:
    """Words for legal moves that are played one after another from the board."""
    chosen = as_language(language)
    namesakes = Counter(piece.label for piece in board.pieces)
    names = board.piece_names(chosen)
    name_at = {piece.cells[0]: name for piece, name in zip(board.pieces, names, strict=True)}
    lines = []
    for move in moves:
        name_at[move.end] = name = name_at.pop(move.start)
        words = _title(move.piece, name if with_names else None)
        if namesakes[move.piece] > 1:
            place = {"row": move.start[0] + 1, "col": move.start[1] + 1}
            words += Message("piece_at", " at row {row}, column {col}:", **place).worded(
                language=chosen
            )
        lines.append(f"{words} {_route(move.path, chosen)}")
    return tuple(lines)


def _title(label: str, name: str | None) -> str:
    """The user's label, then the traditional name, unless the one is part of the other."""
    if name is None:
        return label
    return name if not label.isascii() and label in name else f"{label} {name}"


def _route(path: str, language: Language) -> str:
    legs = [
        (translated(_WAYS[letter], "words", language), len(list(run)))
        for letter, run in groupby(path)
    ]
    gap, comma = (" ", ", ") if language == "en" else ("", " ")
    return comma.join(way if cells == 1 else f"{way}{gap}{cells}" for way, cells in legs)

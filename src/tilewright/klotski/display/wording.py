"""Moves in words: "A Cao Cao down 2, left", or "A 曹操 下2 左"."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from tilewright.core.results import Status
from tilewright.klotski.board import Board
from tilewright.klotski.names import Language, Phrase, as_language
from tilewright.klotski.rules import Metric, Move

_WAYS = {
    "U": Phrase("up", "上", "上"),
    "D": Phrase("down", "下", "下"),
    "L": Phrase("left", "左", "左"),
    "R": Phrase("right", "右", "右"),
}
_PLACE = Phrase(" at row {}, column {}:", "（{}行{}列）", "（{}列{}欄）")
_UNITS = {
    "moves": Phrase("moves", "步", "步"),
    "slides": Phrase("slides", "次直线滑动", "次直線滑動"),
    "steps": Phrase("steps", "格", "格"),
}
_ALREADY = Phrase("Already solved.", "已经解开。", "已經解開。")
_SHORTEST = Phrase("Solved in {}, the fewest possible.", "共 {}，已是最少。", "共 {}，已是最少。")
_UNPROVED = Phrase("Solved in {}; fewer may do.", "共 {}，未必最少。", "共 {}，未必最少。")
_BOUNDED = Phrase(
    "Solved in {}; no solution has fewer than {}.", "共 {}，至少需要 {}。", "共 {}，至少需要 {}。"
)
_LEFT = Phrase("{} left, this one included.", "连这一步在内，还需 {}。", "連這一步在內，還需 {}。")
_ENDINGS = {
    "unsolvable": Phrase("No solution: {}.", "无解（{}）。", "無解（{}）。"),
    "gave_up": Phrase("Gave up: {}.", "未能解出（{}）。", "未能解出（{}）。"),
}
_READ_AS = Phrase("Read as {}:", "读作{}：", "讀作{}：")
_FORMATS = {
    "level": Phrase("a built-in level", "内置关卡", "內建關卡"),
    "json": Phrase("JSON", " JSON", " JSON"),
    "code": Phrase("a common code", "通用编码", "通用編碼"),
    "rushhour": Phrase("Rush Hour", "塞车时间（Rush Hour）", "塞車時間（Rush Hour）"),
    "word": Phrase(
        "one word, with a letter for each piece",
        "一行字母，每个字母一个棋子",
        "一行字母，每個字母一個棋子",
    ),
    "pieces": Phrase("a list of pieces", "棋子列表", "棋子列表"),
    "gnome": Phrase("a GNOME Klotski board", " GNOME Klotski 棋盘", " GNOME Klotski 棋盤"),
    "cells": Phrase(
        "separated cells, where touching cells with one label are one piece",
        "分隔的格子，相连的同名格子是一个棋子",
        "分隔的格子，相連的同名格子是一個棋子",
    ),
    "grid": Phrase(
        "a grid, where touching cells with one label are one piece",
        "方格，相连的同名格子是一个棋子",
        "方格，相連的同名格子是一個棋子",
    ),
    "shapes": Phrase(
        "shapes, where a label stands for a kind of piece",
        "形状记法，每个符号表示一种棋子",
        "形狀記法，每個符號表示一種棋子",
    ),
    "corners": Phrase(
        "corners, with a code at the top left of each piece",
        "角点记法，代码写在每个棋子的左上角",
        "角點記法，代碼寫在每個棋子的左上角",
    ),
}


def how_read(format: str, language: Language) -> str:
    return _READ_AS.said_in(language).format(_FORMATS[format].said_in(language))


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
            words += _PLACE.said_in(chosen).format(move.start[0] + 1, move.start[1] + 1)
        lines.append(f"{words} {_route(move.path, chosen)}")
    return tuple(lines)


def solved(length: int, lower_bound: int | None, metric: Metric, language: Language) -> str:
    unproved = _UNPROVED if lower_bound is None else _BOUNDED
    phrase = _ALREADY if length == 0 else _SHORTEST if length == lower_bound else unproved
    counts = (_count(count, metric, language) for count in (length, lower_bound or 0))
    return phrase.said_in(language).format(*counts)


def unsolved(status: Status, why: str | None, language: Language) -> str:
    return _ENDINGS[status].said_in(language).format(why)


def moves_left(length: int, metric: Metric, language: Language) -> str:
    return _LEFT.said_in(language).format(_count(length, metric, language))


def _count(length: int, metric: Metric, language: Language) -> str:
    unit = _UNITS[metric].said_in(language)
    return f"{length} {unit.removesuffix('s') if length == 1 else unit}"


def _title(label: str, name: str | None) -> str:
    """The user's label, then the traditional name, unless the one is part of the other."""
    if name is None:
        return label
    return name if not label.isascii() and label in name else f"{label} {name}"


def _route(path: str, language: Language) -> str:
    legs = [(_WAYS[letter].said_in(language), len(list(run))) for letter, run in groupby(path)]
    gap, comma = (" ", ", ") if language == "en" else ("", " ")
    return comma.join(way if cells == 1 else f"{way}{gap}{cells}" for way, cells in legs)

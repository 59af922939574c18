"""The built-in levels, and what a `puzzle` argument stands for."""

import difflib
import functools
import json
import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from tilewright.core.errors import InputError, quoted
from tilewright.klotski.board import Board

Puzzle = Board | str | os.PathLike[str] | Mapping[str, Any]
Difficulty = Literal["easy", "medium", "hard", "expert", "impossible"]

_MOST_MOVES: dict[Difficulty, int] = {"easy": 40, "medium": 70, "hard": 90}
_LONGEST_NAME = 80
_FIRST, _SECOND = re.compile(r"(\si|1|之一)$"), re.compile(r"(ii|之二)$")


@dataclass(frozen=True)
class Level:
    """A built-in board. `moves`, `slides` and `steps` are its optima, or None if it has none."""

    simplified: str
    traditional: str
    pinyin: str
    english: str
    moves: int | None
    slides: int | None
    steps: int | None
    board: Board

    @property
    def difficulty(self) -> Difficulty:
        if self.moves is None:
            return "impossible"
        return next((word for word, most in _MOST_MOVES.items() if self.moves <= most), "expert")

    def to_dict(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if name != "board"}
        return fields | {"difficulty": self.difficulty, "board": self.board.to_dict()}


def levels() -> tuple[Level, ...]:
    """All built-in levels, easiest first."""
    return tuple(_level(index) for index in range(len(_records())))


def level(name: str) -> Level:
    """The level with this Chinese, pinyin or English name. Case, tones and spaces don't matter."""
    if not isinstance(name, str):
        raise InputError(f"a level's name must be text, not {quoted(name)}")
    index = _indexes().get(_plain(name))
    if index is None:
        advice = _suggestion(name) or "`tilewright klotski levels` lists them"
        raise InputError(f"there is no level {quoted(name)}; {advice}")
    return _level(index)


def as_board(puzzle: Puzzle, format: str | None = None, encoding: str | None = None) -> Board:
    """A string is a level's name or a board's text, a path is a file, a mapping is JSON."""
    if isinstance(puzzle, Board):
        return puzzle
    if isinstance(puzzle, os.PathLike):
        return Board.read(puzzle, format=format, encoding=encoding)
    if isinstance(puzzle, Mapping):
        return Board.from_dict(puzzle)
    if not isinstance(puzzle, str):
        raise InputError(f"a puzzle is a Board, its text, or a path, not {quoted(puzzle)}")
    may_be_name = format is None and not re.search(r"[/\n{.#@]", puzzle.strip())
    if may_be_name and _plain(puzzle) in _indexes():
        return level(puzzle).board
    try:
        return Board.parse(puzzle, format=format)
    except InputError as error:
        if not may_be_name:
            raise
        advice = _suggestion(puzzle) or f"read as a board, {error}"
        raise type(error)(f"there is no level {quoted(puzzle)}; {advice}") from error


@functools.cache
def _records() -> list[dict[str, Any]]:
    text = Path(__file__).with_name("levels.json").read_text(encoding="utf-8")
    return list(json.loads(text)["levels"])


@functools.cache
def _level(index: int) -> Level:
    record = _records()[index]
    simplified, traditional, pinyin, english = record["names"][:4]
    moves, slides, steps = record["optimum"] or (None, None, None)
    board = Board.from_dict(record["board"] | {"name": record.get("title", simplified)})
    return Level(simplified, traditional, pinyin, english, moves, slides, steps, board)


@functools.cache
def _indexes() -> dict[str, int]:
    return {_plain(name): i for i, record in enumerate(_records()) for name in record["names"]}


def _plain(name: str) -> str:
    """A name without case, tones or punctuation. A first version is the name by itself."""
    letters = unicodedata.normalize("NFKD", name.strip()[:_LONGEST_NAME]).casefold()
    letters = _SECOND.sub("2", _FIRST.sub("", re.sub("[-_]", " ", letters)))
    return "".join(filter(str.isalnum, letters))


def _suggestion(name: str) -> str | None:
    names = {_plain(known): known for record in _records() for known in record["names"]}
    close = difflib.get_close_matches(_plain(name), names, n=1, cutoff=0.7)
    return f"did you mean {names[close[0]]!r}?" if close else None

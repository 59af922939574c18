"""The built-in levels, and what a `puzzle` argument stands for."""

import difflib
import functools
import json
import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, get_args

from tilewright.core.errors import InputError, message_of, quoted
from tilewright.core.messages import Message
from tilewright.core.options import documented
from tilewright.klotski.board import Board
from tilewright.klotski.notation.parsing import Goal, with_goal

Puzzle = Board | str | os.PathLike[str] | Mapping[str, Any]
Difficulty = Literal["easy", "medium", "hard", "expert", "impossible"]
Kind = Literal["klotski", "rush"]

KINDS: tuple[Kind, ...] = get_args(Kind)

_MOST_MOVES: dict[Kind, dict[Difficulty, int]] = {
    "klotski": {"easy": 40, "medium": 70, "hard": 90},
    "rush": {"easy": 10, "medium": 20, "hard": 30},
}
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
        return difficulty_of(self.moves, "klotski")

    def to_dict(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if name != "board"}
        return fields | {"difficulty": self.difficulty, "board": self.board.to_dict()}


def difficulty_of(moves: int | None, kind: Kind) -> Difficulty:
    if moves is None:
        return "impossible"
    return next((word for word, most in _MOST_MOVES[kind].items() if moves <= most), "expert")


def levels() -> tuple[Level, ...]:
    """All built-in levels, easiest first."""
    return tuple(_level(index) for index in range(len(_records())))


@documented(name="Any of the level's names.")
def level(name: str) -> Level:
    """The level with this Chinese, pinyin or English name. Case, tones and spaces don't matter."""
    if not isinstance(name, str):
        raise InputError(
            "level_not_text", "a level's name must be text, not {value}", value=quoted(name)
        )
    index = _indexes().get(_plain(name))
    if index is None:
        raise InputError(
            _mistyped_level(name)
            or Message(
                "unknown_level",
                "there is no level {name}; see the list of levels",
                name=quoted(name),
            )
        )
    return _level(index)


def as_board(
    puzzle: Puzzle, format: str | None = None, encoding: str | None = None, goal: Goal | None = None
) -> Board:
    """A string is a level's name or a board's text, a path is a file, a mapping is JSON."""
    if isinstance(puzzle, Board):
        if goal is None:
            return puzzle
        return replace(as_board(puzzle.to_dict(), goal=goal), format=puzzle.format)
    if isinstance(puzzle, os.PathLike):
        return Board.read(puzzle, format=format, encoding=encoding, goal=goal)
    if isinstance(puzzle, Mapping):
        return Board.from_dict(with_goal(puzzle, goal))
    if not isinstance(puzzle, str):
        raise InputError(
            "not_block_puzzle",
            "a puzzle is a Board, its text, or a path, not {value}",
            value=quoted(puzzle),
        )
    may_be_name = format is None and not re.search(r"[/\n{.#@]", puzzle.strip())
    if may_be_name and _plain(puzzle) in _indexes():
        return as_board(level(puzzle).board, goal=goal)
    try:
        return Board.parse(puzzle, format=format, goal=goal)
    except InputError as error:
        if not may_be_name or error.code not in ("not_a_board", "no_goal"):
            raise
        if guess := _mistyped_level(puzzle):
            raise InputError(guess) from error
        raise InputError(
            "no_level_or_board",
            "there is no level {name}; read as a board, {fault}",
            name=quoted(puzzle),
            fault=message_of(error),
        ) from error


@functools.cache
def _records() -> list[dict[str, Any]]:
    text = Path(__file__).with_name("levels.json").read_text(encoding="utf-8")
    return list(json.loads(text)["levels"])


@functools.cache
def _level(index: int) -> Level:
    record = _records()[index]
    simplified, traditional, pinyin, english = record["names"][:4]
    moves, slides, steps = record["optimum"] or (None, None, None)
    board = Board.from_dict(record["board"])
    board = replace(board, name=record.get("title", simplified), format="level")
    return Level(simplified, traditional, pinyin, english, moves, slides, steps, board)


@functools.cache
def _indexes() -> dict[str, int]:
    return {_plain(name): i for i, record in enumerate(_records()) for name in record["names"]}


def _plain(name: str) -> str:
    """A name without case, tones or punctuation. A first version is the name by itself."""
    letters = unicodedata.normalize("NFKD", name.strip()[:_LONGEST_NAME]).casefold()
    letters = _SECOND.sub("2", _FIRST.sub("", re.sub("[-_]", " ", letters)))
    return "".join(filter(str.isalnum, letters))


def _mistyped_level(name: str) -> Message | None:
    names = {_plain(known): known for record in _records() for known in record["names"]}
    # A Chinese name has four characters, so even one in common is worth a mention.
    cutoff = 0.6 if _plain(name).isascii() else 0.25
    for nearest in difflib.get_close_matches(_plain(name), names, n=1, cutoff=cutoff):
        return Message(
            "mistyped_level",
            "there is no level {name}; did you mean {nearest!r}?",
            name=quoted(name),
            nearest=names[nearest],
        )
    return None

"""What a BOARD argument stands for. Only the command line guesses between a file and text."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from tilewright.core.errors import InputError, TilewrightError, located, quoted
from tilewright.core.files import check_outputs, read_stream
from tilewright.core.text import MAX_TEXT_BYTES, decode, parse_json, read_text

Board = TypeVar("Board")

_FILE_SUFFIX = re.compile(r"\w\.(txt|csv|tsv|jsonl?|md|dat|in|puz|board)$", re.IGNORECASE)


@dataclass(frozen=True)
class BoardText:
    """One board's text and where it came from, or the error that reading it gave."""

    content: str | TilewrightError
    place: str | None = None
    path: Path | None = None

    def parse(self, parser: Callable[[str], Board]) -> Board:
        if isinstance(self.content, TilewrightError):
            raise self.content
        with located(self.place) if self.place else nullcontext():
            return parser(self.content)


def board_texts(arguments: Sequence[str], encoding: str | None = None) -> list[BoardText]:
    """The boards that the arguments name, in order. JSON lines give one board each."""
    boards: list[BoardText] = []
    for number, argument in enumerate(arguments, 1):
        try:
            boards += _read(argument, encoding, f"board {number}" if len(arguments) > 1 else None)
        except TilewrightError as error:
            boards.append(BoardText(error))
    return boards


def check_output_of_one(
    option: str, path: Path, texts: Sequence[BoardText], *other_inputs: Path | None
) -> None:
    """Check a file that is to be made from the only board."""
    if len(texts) > 1:
        raise InputError(f"{option} takes one board, and there are {len(texts)}")
    check_outputs([path], [texts[0].path, *other_inputs])


def _read(argument: str, encoding: str | None, place: str | None) -> Iterator[BoardText]:
    path = None
    if argument == "-":
        place = "standard input"
        data = read_stream(sys.stdin.buffer, MAX_TEXT_BYTES, place)
        with located(place):
            text = decode(data, encoding)
    elif os.path.lexists(argument):
        place, path, text = argument, Path(argument), read_text(argument, encoding)
    elif _FILE_SUFFIX.search(argument):
        raise InputError(f"cannot read {quoted(argument, 200)}: no such file")
    else:
        text = argument
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) > 1 and _is_json_object(lines[0][1]):
        for number, line in lines:
            yield BoardText(line, f"{place or 'the text'}, line {number}", path)
    else:
        yield BoardText(text, place, path)


def _is_json_object(line: str) -> bool:
    try:
        return isinstance(parse_json(line), dict)
    except InputError:
        return False

"""What a BOARD argument stands for. Only the command line guesses between a file and text."""

import dataclasses
import io
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from fnmatch import fnmatch
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Generic, TypeVar

from tilewright.cli.many_boards import Layout, Record, find_layout
from tilewright.cli.output import note
from tilewright.core.errors import InputError, LimitError, TilewrightError, located, quoted
from tilewright.core.files import MEGABYTE, check_outputs, read_stream, unreadable
from tilewright.core.grids import MAX_BOARD_LINES
from tilewright.core.messages import Message
from tilewright.core.text import (
    DETECTED_BYTES,
    MAX_TEXT_BYTES,
    open_text,
    parse_bytes,
    parse_json,
    parse_text,
)

if TYPE_CHECKING:
    from tilewright.screenshots import Screenshot

Value = TypeVar("Value")

_FILE_SUFFIX = re.compile(r"[\w*?]\.(txt|csv|tsv|jsonl?|md|dat|in|puz|board)$", re.IGNORECASE)
_MOST_LISTED = 10
_FIRST_LINES = 100  # More than any Klotski board has, whose rows may each read as a board.


@dataclasses.dataclass(frozen=True)
class Given(Generic[Value]):
    """What an argument or one part of its file gave, or the error that reading it did."""

    content: Value | TilewrightError
    path: Path | None = None
    is_first: bool = True
    is_only: bool = True
    lines_before: int = 0
    screenshot: "Screenshot[Any] | None" = None

    def get(self) -> Value:
        if isinstance(self.content, TilewrightError):
            raise self.content
        return self.content

    def passed_over(self) -> list[Message]:
        """What to tell of the lines of a board's text that were taken for titles or comments."""
        return [
            Message(
                "passed_over",
                "Passed over line {line}: {text}",
                line=self.lines_before + number,
                text=quoted(text.strip(), 60),
            )
            for number, text in getattr(self.content, "passed_over", ())
        ]


def read_boards(
    arguments: Sequence[str], parse: Callable[[str], Value], encoding: str | None = None
) -> Iterator[Given[Value]]:
    """The boards that the arguments name, in order, each read only when it is wanted."""
    arguments = [name for argument in arguments for name in _expanded(argument)]
    boards = (
        Given(content, _file(argument), is_first=False, is_only=False, lines_before=before)
        for number, argument in enumerate(arguments, 1)
        for before, content in _contents(
            argument, parse, encoding, number if len(arguments) > 1 else None
        )
    )
    first, *second = islice(boards, 2)
    yield dataclasses.replace(first, is_first=True, is_only=not second)
    yield from chain(second, boards)


def read_argument(
    argument: str, parse: Callable[[str], Value], encoding: str | None = None
) -> Given[Value]:
    """An argument that stands for one text, such as a goal or a list of moves."""
    try:
        with _opened(argument) as (stream, place):
            data = read_stream(stream, MAX_TEXT_BYTES, place or "the text")
        with located(place) if place else nullcontext():
            content: Value | TilewrightError = parse_bytes(
                data, parse, encoding if place else "utf-8"
            )
    except TilewrightError as error:
        content = error
    return Given(content, _file(argument))


def check_output_of(
    board: Given[Value], option: str, path: Path, *other_inputs: Path | None
) -> None:
    """Check a file that is to be made from the only board."""
    if not board.is_only:
        raise InputError(
            "output_of_several", "{name:option} takes one board, and there are more", name=option
        )
    check_outputs([path], [board.path, *other_inputs])


def _expanded(argument: str) -> list[str]:
    """The files that `*.txt` stands for, since the shells of Windows pass it on as it is."""
    folder, pattern = os.path.split(argument)
    if re.search("[*?]", pattern) and len(pattern) < 200 and not os.path.lexists(argument):
        with suppress(OSError, ValueError):
            files = (path for path in Path(folder).iterdir() if not path.name.startswith("."))
            matches = [f for f in files if fnmatch(f.name, pattern.replace("[", "[[]"))]
            return sorted(str(match) for match in matches if match.is_file()) or [argument]
    return [argument]


def _file(argument: str) -> Path | None:
    return Path(argument) if argument != "-" and os.path.lexists(argument) else None


@contextmanager
def _opened(argument: str) -> Iterator[tuple[BinaryIO, str | None]]:
    """An argument's bytes, and the name of their place unless they are the argument itself."""
    place = "standard input" if argument == "-" else argument
    try:
        if argument == "-":
            if sys.stdin is None:
                raise InputError("input_closed", "cannot read standard input: it is closed")
            yield sys.stdin.buffer, place
        elif path := _file(argument):
            with path.open("rb", DETECTED_BYTES) as file:
                yield file, place
        elif _FILE_SUFFIX.search(argument):
            raise InputError(
                "no_such_file", "cannot read {path}: no such file", path=quoted(argument, 200)
            )
        else:
            yield io.BytesIO(argument.encode(errors="surrogateescape")), None
    except OSError as error:
        raise unreadable(place, error) from error


def _contents(
    argument: str, parse: Callable[[str], Value], encoding: str | None, number: int | None
) -> Iterator[tuple[int, Value | TilewrightError]]:
    """Each board or error, after the number of lines that come before its text."""
    try:
        with _opened(argument) as (stream, place):
            lines, detected = open_text(stream, encoding if place else "utf-8")
            place = place or (f"board {number}" if number else None)
            read = partial(parse_text, parse=parse, detected=detected)
            yield from _one_or_many(enumerate(lines, 1), read, place)
    except TilewrightError as error:
        yield 0, error


def _one_or_many(
    lines: Iterator[tuple[int, str]], parse: Callable[[str], Value], place: str | None
) -> Iterator[tuple[int, Value | TilewrightError]]:
    """Text that reads as one board is one. Text with no board in its first lines is one error."""

    def is_board(text: str) -> bool:
        return not isinstance(_parsed(text, parse), TilewrightError)

    head = _more([], lines, _FIRST_LINES)
    layout = Layout() if _is_json_lines(head) else None
    if not layout and len(head) == _FIRST_LINES:
        layout = find_layout(head, is_board, fewest=2)
    if not layout:
        head = _more(head, lines, MAX_BOARD_LINES + 1)
        whole = _parsed("".join(line for _, line in head), parse, place)
        layout = find_layout(head, is_board, fewest=1) if isinstance(whole, InputError) else None
        if not layout:
            yield 0, whole
            return
    asides: list[int] = []

    def pass_over(aside: Record) -> None:
        asides.extend(range(aside.line, aside.line + len(aside.text.splitlines())))

    for record in layout.records(chain(head, lines), pass_over):
        at = f"{place or 'the text'}, line {record.line}"
        yield record.line - 1, _parsed(layout.board_in(record), parse, at)
    if asides:
        listed = ", ".join(map(str, asides[:_MOST_LISTED])) + " ..." * (len(asides) > _MOST_LISTED)
        told = Message(
            "passed_over_between",
            "passed over {count:#line} between the boards: {lines}",
            count=len(asides),
            lines=listed,
        )
        note(told.at(place or "the text"))


def _more(
    head: list[tuple[int, str]], lines: Iterator[tuple[int, str]], most: int
) -> list[tuple[int, str]]:
    """The head, grown to this many lines or to just beyond the limit of one text."""
    size = sum(len(line) for _, line in head)
    while size <= MAX_TEXT_BYTES and len(head) < most and (line := next(lines, None)):
        head.append(line)
        size += len(line[1])
    return head


def _is_json_lines(head: list[tuple[int, str]]) -> bool:
    filled = [line for _, line in head if line.strip()]
    return len(filled) > 1 and isinstance(_parsed(filled[0], parse_json), dict)


def _parsed(
    text: str, parse: Callable[[str], Value], place: str | None = None
) -> Value | TilewrightError:
    try:
        with located(place) if place else nullcontext():
            if len(text) > MAX_TEXT_BYTES:
                raise LimitError(
                    "text_too_large",
                    "the text is larger than the limit of {limit} MB",
                    limit=MAX_TEXT_BYTES // MEGABYTE,
                )
            return parse(text)
    except TilewrightError as error:
        return error

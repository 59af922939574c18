"""Bytes to text, in the encodings that Windows, spreadsheets and Chinese systems save."""

import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, cast

from tilewright.core.errors import InputError, LimitError, located, message_of, quoted
from tilewright.core.files import MEGABYTE, StrPath, read_bytes, write_bytes
from tilewright.core.messages import Message

MAX_TEXT_BYTES = 4 * MEGABYTE
MAX_NESTING = 32
DETECTED_BYTES = 200_000  # The buffer to open a file with, so that `open_text` sees this much.

Value = TypeVar("Value")

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["gb18030", "big5hkscs", "cp1252"]
_BINARY = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")
_JSON_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)
_LONGEST_JSON5 = 100_000  # It is read hundreds of times more slowly than JSON.
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")


def read_text(path: StrPath, encoding: str | None = None, limit: int = MAX_TEXT_BYTES) -> str:
    data = read_bytes(path, limit)
    with located(path):
        return decode(data, encoding)


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text in a file's bytes, by the given encoding or the one that chardet finds."""
    return parse_bytes(data, str, encoding)


def parse_bytes(data: bytes, parse: Callable[[str], Value], encoding: str | None = None) -> Value:
    """What `parse` makes of the text in a file's bytes."""
    found = encoding or _detected(data)
    try:
        with _known_encoding(found):
            text = data.decode(found)
    except UnicodeDecodeError as error:
        raise InputError(
            "wrong_encoding",
            "byte {byte} is not {name} text; name the right `encoding`",
            byte=error.start + 1,
            name=found,
        ) from error
    return parse_text(text, parse, None if encoding else found)


def parse_text(text: str, parse: Callable[[str], Value], detected: str | None = None) -> Value:
    """What `parse` makes of decoded text. A refusal owns up to a `detected` code page."""
    if _BINARY.search(text):
        raise InputError("not_text", "this is not a text file; if it is one, name its `encoding`")
    try:
        return parse(text.lstrip("\ufeff"))
    except InputError as error:
        if detected is None or detected.startswith("utf"):
            raise
        fault = message_of(error)
        doubt = "; the text was read as {detected}, so name its `encoding` if that is wrong"
        raise type(error)(
            Message(fault.code, fault.template + doubt, **fault.values, detected=detected)
        ) from error


def open_text(stream: BinaryIO, encoding: str | None = None) -> tuple[Iterator[str], str | None]:
    """A stream's lines as they arrive, and its encoding if that was detected.

    Bytes that are no text become nulls, so that `parse_text` refuses their line and no other.
    A line that is too long is cut off just beyond the limit.
    """
    buffer: Any = stream if hasattr(stream, "peek") else io.BufferedReader(cast(Any, stream))
    found = encoding or _detected(buffer.peek())
    with _known_encoding(found):
        "".encode(found)

    def lines() -> Iterator[str]:
        text = io.TextIOWrapper(buffer, found, errors="replace")
        try:
            while line := text.readline(MAX_TEXT_BYTES + 1):
                yield line.replace("\ufffd", "\0").lstrip("\ufeff")
                while line and not line.endswith("\n"):
                    line = text.readline(MAX_TEXT_BYTES)
        except UnicodeError as error:
            raise InputError(
                "no_byte_order",
                "the text has no byte-order mark; name its `encoding` in full, as in utf-16-le",
            ) from error
        finally:
            if not text.closed:
                text.detach()

    return lines(), None if encoding else found


def parse_json(text: str) -> Any:
    """JSON or JSON5 as Python data, even if it was typed with full-width punctuation."""
    _check_nesting(text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_int=_short_integer)
    except json.JSONDecodeError as error:
        fault = error
    import json5

    # Narrowing changes strings too, so the text as it stands comes first.
    narrowed = unicodedata.normalize("NFKC", text).translate(_STRAIGHT_QUOTES)
    for spelling in dict.fromkeys([text, narrowed]) if len(text) <= _LONGEST_JSON5 else ():
        with suppress(ValueError, RecursionError):
            return json5.loads(spelling, allow_duplicate_keys=False)
    place = f"line {fault.lineno}, " * ("\n" in text) + f"column {fault.colno}"
    raise InputError(
        "bad_json", "the JSON is malformed at {where}: {fault}", where=place, fault=fault.msg
    ) from fault


def read_json(path: StrPath, encoding: str | None = None) -> Any:
    text = read_text(path, encoding)
    with located(path):
        return parse_json(text)


def text_width(text: str) -> int:
    """The columns that a text takes on a terminal, where a Chinese character takes two."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def json_line(record: Any) -> str:
    """One line of JSON in ASCII, which survives every terminal, pipe and code page."""
    return json.dumps(record, allow_nan=False)


def write_json(path: StrPath, record: Any) -> None:
    write_bytes(Path(path), (json_line(record) + "\n").encode())


def _detected(data: bytes) -> str:
    import chardet  # Only text from a file needs it.

    found = chardet.detect(
        data,
        include_encodings=_ENCODINGS,
        no_match_encoding="gb18030",
        max_bytes=MAX_TEXT_BYTES,
        compat_names=False,
    )
    # What opens in ASCII may go on in UTF-8.
    return (found["encoding"] or "ascii").replace("ascii", "utf-8")


@contextmanager
def _known_encoding(name: object) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:
        raise
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(
            "unknown_encoding", "`encoding` {name} is not a known text encoding", name=quoted(name)
        ) from error


def _check_nesting(text: str) -> None:
    depth = 0
    for token in _JSON_STRING_OR_BRACKET.finditer(text):
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(token[0], 0)
        if depth > MAX_NESTING:
            raise LimitError(
                "json_too_deep",
                "brackets are nested beyond the limit of {limit} levels",
                limit=MAX_NESTING,
            )


def _short_integer(digits: str) -> int:
    if len(digits) > 100:
        raise LimitError(
            "json_number_too_long",
            "the JSON holds a number of {digits:,} digits; the limit is 100",
            digits=len(digits),
        )
    return int(digits)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A key given twice is refused, since one of its values would be lost."""
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record:
            raise InputError(
                "json_key_twice", "the JSON gives the key {key} twice", key=quoted(key)
            )
        record[key] = value
    return record

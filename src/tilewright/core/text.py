"""Bytes to text, in the encodings that Windows, spreadsheets and Chinese systems save."""

import codecs
import io
import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, cast

from tilewright.core.errors import InputError, LimitError, located, quoted
from tilewright.core.files import MEGABYTE, StrPath, read_bytes, write_bytes

MAX_TEXT_BYTES = 4 * MEGABYTE
MAX_NESTING = 32

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["gb18030", "big5hkscs", "cp1252"]
_BINARY = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")
_JSON_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)
_JSON_TOKEN = re.compile(
    r"""(?P<string>  "(?:[^"\\]|\\.)*+"? )
      | (?P<quoted>  '[^'\n]{0,999}' | [“”][^“”\n]{0,999}[“”] | ‘[^‘’\n]{0,999}’ )
      | (?P<python>  \b(?:True|False|None|TRUE|FALSE)\b )
      | (?P<ignored> (?://|\#|```)[^\n]* | [,，](?=(?:\s|//.*)*+[\]}]) | [\ufeff\u200b\x1a] )
      | (?P<wide>    [\xa0\u3000\uff01-\uff5e] )""",
    re.VERBOSE,
)


def read_text(path: StrPath, encoding: str | None = None, limit: int = MAX_TEXT_BYTES) -> str:
    data = read_bytes(path, limit)
    with located(path):
        return decode(data, encoding)


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text in a file's bytes, by the given encoding or the one that fits best."""
    encoding = encoding or detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(
            "wrong_encoding",
            "byte {byte} is not {name} text; name the right `encoding`",
            byte=error.start + 1,
            name=encoding,
        ) from error
    except (LookupError, TypeError, ValueError) as error:
        raise _unknown_encoding(encoding) from error
    if _BINARY.search(text):
        raise InputError("not_text", "this is not a text file; if it is one, name its `encoding`")
    return text.lstrip("\ufeff")


def detect_encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, no_match_encoding="gb18030", compat_names=False
    )
    return found["encoding"] or "utf-8"


def encoded_lines(
    stream: BinaryIO, encoding: str | None = None
) -> tuple[Iterator[bytes], str | None]:
    """A stream's lines as they arrive, and the encoding to `decode` them with.

    They stay bytes, so that a line which is no text spoils no other. One that is too long is cut
    off just beyond the limit.
    """
    buffer = cast(
        io.BufferedReader,
        stream if hasattr(stream, "peek") else io.BufferedReader(cast(Any, stream)),
    )
    start = buffer.peek()
    has_wide_signs = b"\0" in start or start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    found = encoding or (detect_encoding(start[: len(start) & ~1]) if has_wide_signs else "utf-8")
    try:
        is_wide = len("\n".encode(found)) > len("".encode(found)) + 1
    except (LookupError, TypeError, ValueError) as error:
        raise _unknown_encoding(found) from error

    def lines() -> Iterator[bytes]:
        text = io.TextIOWrapper(buffer, found if is_wide else "latin-1", errors="replace")
        try:
            while line := text.readline(MAX_TEXT_BYTES + 1):
                # A null makes `decode` refuse what could not be read here.
                data = line.replace("\ufffd", "\0").encode("utf-8" if is_wide else "latin-1")
                yield data.removeprefix(codecs.BOM_UTF8)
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

    return lines(), "utf-8" if is_wide else encoding


def parse_json(text: str) -> Any:
    """JSON as Python data, forgiving the slips of typing and pasting that have one meaning."""
    try:
        return _strict_json(text)
    except json.JSONDecodeError as error:
        with suppress(json.JSONDecodeError):
            return _strict_json(_JSON_TOKEN.sub(_mend_json_token, text))
        place = f"line {error.lineno}, " * ("\n" in text) + f"column {error.colno}"
        raise InputError(
            "bad_json", "the JSON is malformed at {where}: {fault}", where=place, fault=error.msg
        ) from error


def read_json(path: StrPath, encoding: str | None = None) -> Any:
    text = read_text(path, encoding)
    with located(path):
        return parse_json(text)


def json_line(record: Any) -> str:
    """One line of JSON in ASCII, which survives every terminal, pipe and code page."""
    return json.dumps(record, allow_nan=False)


def write_json(path: StrPath, record: Any) -> None:
    write_bytes(Path(path), (json_line(record) + "\n").encode())


def _unknown_encoding(name: object) -> InputError:
    return InputError(
        "unknown_encoding", "`encoding` {name} is not a known text encoding", name=quoted(name)
    )


def _strict_json(text: str) -> Any:
    depth = 0
    for token in _JSON_STRING_OR_BRACKET.finditer(text):
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(token[0], 0)
        if depth > MAX_NESTING:
            raise LimitError(
                "json_too_deep",
                "brackets are nested beyond the limit of {limit} levels",
                limit=MAX_NESTING,
            )
    return json.loads(text, object_pairs_hook=_without_repeats, parse_int=_short_integer)


def _mend_json_token(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "string":
            return token[0]
        case "quoted":
            return json.dumps(token[0][1:-1])
        case "python":
            return "null" if token[0] == "None" else token[0].lower()
        case "wide":
            return unicodedata.normalize("NFKC", token[0])
    return " "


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

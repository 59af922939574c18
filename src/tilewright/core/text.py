"""Bytes to text, in the encodings that Windows, spreadsheets and Chinese systems save."""

import codecs
import json
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any

from tilewright.core.errors import InputError, LimitError, located, quoted
from tilewright.core.files import MEGABYTE, StrPath, read_bytes, write_bytes

MAX_TEXT_BYTES = 4 * MEGABYTE
MAX_NESTING = 32

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_LEGACY_ENCODINGS = ("gb18030", "cp950", "cp1252")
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

# The characters that boards are made of. They tell which encoding reads a file rightly.
_BOARD_CHARACTERS = re.compile(
    "[曹操关關羽张張飞飛赵趙云雲马馬超黄黃忠兵卒将將帅帥空墙牆华華容道横橫刀立"
    "\u3000-\u3011\uff01-\uff5e\u2500-\u257f□■]"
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
            f"byte {error.start + 1} is not {encoding} text; name the right one with --encoding"
        ) from error
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(f"--encoding {quoted(encoding)} is not a known text encoding") from error
    if _BINARY.search(text):
        raise InputError("this is not a text file; if it is one, name its --encoding")
    return text.lstrip("\ufeff")


def detect_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Other text has no zero bytes, and in UTF-16 each line end or slash brings one.
    has_zeros = b"\0" in data
    if not has_zeros and _try_decoding(data, "utf-8") is not None:
        return "utf-8"
    candidates = ("utf-16-le", "utf-16-be") if has_zeros else _LEGACY_ENCODINGS
    readings = {name: text for name in candidates if (text := _try_decoding(data, name))}
    return max(readings, key=lambda name: _familiarity(readings[name]), default="utf-8")


def parse_json(text: str) -> Any:
    """JSON as Python data, forgiving the slips of typing and pasting that have one meaning."""
    try:
        return _strict_json(text)
    except json.JSONDecodeError as error:
        with suppress(json.JSONDecodeError):
            return _strict_json(_JSON_TOKEN.sub(_mend_json_token, text))
        place = (
            f"line {error.lineno}, column {error.colno}"
            if "\n" in text
            else f"column {error.colno}"
        )
        raise InputError(f"the JSON is malformed at {place}: {error.msg}") from error


def read_json(path: StrPath, encoding: str | None = None) -> Any:
    text = read_text(path, encoding)
    with located(path):
        return parse_json(text)


def json_line(record: Any) -> str:
    """One line of JSON in ASCII, which survives every terminal, pipe and code page."""
    return json.dumps(record, allow_nan=False)


def write_json(path: StrPath, record: Any) -> None:
    write_bytes(Path(path), (json_line(record) + "\n").encode())


def _try_decoding(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _familiarity(text: str) -> int:
    """A wrong two-byte encoding turns board characters into rare ones, and swallows ASCII."""
    sample = text[:10_000]
    layout = len(re.findall("[\n\r\t ,;/.0-9\xa0]", sample))
    return 2 * len(_BOARD_CHARACTERS.findall(sample)) + layout


def _strict_json(text: str) -> Any:
    depth = 0
    for token in _JSON_STRING_OR_BRACKET.finditer(text):
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(token[0], 0)
        if depth > MAX_NESTING:
            raise LimitError(f"brackets are nested beyond the limit of {MAX_NESTING} levels")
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
        raise LimitError(f"the JSON holds a number of {len(digits):,} digits; the limit is 100")
    return int(digits)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A key given twice is refused, since one of its values would be lost."""
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record:
            raise InputError(f"the JSON gives the key {quoted(key)} twice")
        record[key] = value
    return record

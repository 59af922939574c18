"""The shared reader for grids as people type, paste and save them.

Text becomes `Line`s, the lines lose their decoration and are split into one for each row, and
each row is split into cells. What a cell means, and which lines are titles, is for each puzzle's
notation to say.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence, Sized
from itertools import chain
from typing import Any, NamedTuple

from tilewright.core.errors import InputError, LimitError, quoted
from tilewright.core.messages import Message
from tilewright.core.text import parse_json

MAX_BOARD_CHARACTERS = 1_000_000
MAX_BOARD_LINES = 25_000


class Line(NamedTuple):
    number: int
    text: str


# U+3000 stays: it is as wide as a Chinese character, and stands for an empty cell.
_TO_ASCII = (
    {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "\xa0\u2002\u2003\u2007\u2009\u202f"), " ")
    | dict.fromkeys(map(ord, "│┃║┆┊"), "|")
    | dict.fromkeys(map(ord, "−–—"), "-")
    | str.maketrans("、。【】“”‘’", ",.[]\"\"''")
)
_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,30}m|[\ufeff\u200b-\u200f\u2060\ufe0f\x1a]")
# A code fence, a spreadsheet's separator line, or a date.
_NOT_CONTENT = re.compile(
    r"\s*+(```\w*|~~~|\"?sep=.\"?|[12]\d{3}[-/.]\d\d?[-/.]\d\d?(\ [\d:]+)?[,;]*)\s*", re.IGNORECASE
)
_JSON_OPENING = re.compile(r"(?:\s|\ufeff|(?:```|//|\# )[^\n]*+)*+[{｛]\s*+[^\s\d{]")
_RULE = re.compile(r"[-+=|:_\s\u2500-\u257f]*")
_RULE_MARK = re.compile(r"[\u2500-\u257f]|[+=].*[+=]|-\+|\+-|\|[ :]{0,2}-[-:]")
_FENCE = re.compile(r"^[ \t]*+```\w*+(?=\s*$)", re.MULTILINE)
_COMMENT_LINE = re.compile(r"^[ \t]*+(?:#|//).*", re.MULTILINE)
_BRACKETED = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_ASSIGNMENT = re.compile(r"^\s*+[^\W\d][\w .:=]*+(?=[\[({]\s*+(?:[\[({\d\"']|$))")
_FLOAT = re.compile(r"[0-9]{1,5}(\.[0-9]+|(\.[0-9]+)?[eE][-+]0[0-9])")
_CELL_SEPARATORS = "|;,\t"
_ROW_SEPARATORS = (" / ", "/", "\\n", ";", "|")


def check_board_text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(
            "not_board_text",
            "a board's text must be a string, not {kind}",
            kind=type(text).__name__,
        )
    if len(text) > MAX_BOARD_CHARACTERS:
        raise LimitError(
            "too_many_characters",
            "the text is beyond the limit of {limit:,} characters",
            limit=MAX_BOARD_CHARACTERS,
        )
    return text


def is_json_object(text: str) -> bool:
    """Whether the text opens with a brace, and is not an array in the style of C."""
    return _JSON_OPENING.match(text) is not None


def bare_json(text: str) -> str:
    """The text without the fences, comments and debris that any board may have around it."""
    return _COMMENT_LINE.sub("", _FENCE.sub("", text)).strip("\ufeff\u200b\x1a")


def json_object(text: str) -> dict[str, Any]:
    record = parse_json(bare_json(text))
    if not isinstance(record, dict):
        raise InputError("board_not_object", "a board in JSON must be an object, in braces")
    # A generated level, like a result, has its board among other fields.
    return board if isinstance(board := record.get("board"), dict) else record


def read_lines(text: str) -> list[Line]:
    """The lines of a text, with full-width characters narrowed and pasting's debris removed."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).translate(_TO_ASCII)
    texts = _within_limit(text.splitlines())
    lines = [Line(*numbered) for numbered in enumerate(texts, 1)]
    lines = [line for line in lines if not _NOT_CONTENT.fullmatch(line.text)]
    for mark in "\t;,":  # Where one never stands between cells, it only indents or closes a row.
        if not any(mark in line.text.strip(f" {mark}") for line in lines):
            lines = [Line(number, text.replace(mark, "")) for number, text in lines]
    if not filled(lines):
        raise InputError("empty_text", "there is no board: the text is empty")
    return lines


def filled(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.text.strip()]


def passed_over(text: str, used: Iterable[Line], titles: Iterable[Line] = ()) -> tuple[Line, ...]:
    """The `titles`, and those lines with a letter or digit of which nothing was `used`."""
    numbers = {line.number for line in chain(used, titles)}
    lines = (Line(*numbered) for numbered in enumerate(_FENCE.sub("", text).splitlines(), 1))
    unused = (line for line in lines if line.number not in numbers)
    return tuple(sorted({*titles, *(line for line in unused if any(map(str.isalnum, line.text)))}))


def may_be_row(line: Line) -> InputError:
    return InputError(
        "may_be_row",
        "line {line}, {text}, may be a title or a part of the board; mend it or remove it",
        line=line.number,
        text=quoted(line.text.strip()),
    )


def without_frame(lines: Sequence[Line]) -> list[Line]:
    """Lines without the rules and side bars of a drawn box or a Markdown table."""
    kept: list[Line] = []
    for number, text in lines:
        if _RULE.fullmatch(text) and _RULE_MARK.search(text):
            if len(kept) == 1 and not kept[0].text.strip("| "):
                kept.pop()  # A Markdown table needs a header row, even an empty one.
        else:
            bare = text.strip()
            is_boxed = len(bare) > 2 and bare[0] == bare[-1] == "|"
            kept.append(Line(number, bare[1:-1] if is_boxed else text))
    return kept


def without_assignment(line: Line) -> Line:
    """`[[1, 2], ...` from `board = np.array([[1, 2], ...`."""
    is_code = "=" in line.text or "[" in line.text or "((" in line.text
    return Line(line.number, _ASSIGNMENT.sub("", line.text)) if is_code else line


def without_brackets(lines: Sequence[Line]) -> list[Line]:
    """One line for each inner list of a nested one, or the lines inside a flat one."""
    text = "\n".join(line.text for line in lines)
    if not text.lstrip().startswith(("[", "(", "{")) or not (groups := _BRACKETED.findall(text)):
        return list(lines)
    if re.search(r"[^\s,;/|\\\[\](){}]", _BRACKETED.sub("", text).rstrip().removesuffix(".")):
        return list(lines)
    if len(_within_limit(groups)) == 1:
        inner = [part.strip().removesuffix(",") for part in groups[0].splitlines()]
    elif all(len(split_cells(group)) <= 1 for group in groups) and len(groups) > len(lines) > 1:
        inner = ["|".join(_BRACKETED.findall(line.text)) for line in lines]
    else:
        inner = [" ".join(group.split()) for group in groups]
    return [Line(number, part) for number, part in enumerate(inner, 1) if part]


def split_rows(line: Line) -> list[Line]:
    """The rows of a board that is written on one line."""
    has_one_pair_of_quotes = line.text.count('"') + line.text.count("'") == 2
    text = unquoted(line.text.strip()) if has_one_pair_of_quotes else line.text
    for separator in _ROW_SEPARATORS:
        if separator in text and text.count(separator) >= text.rstrip("/").count("/"):
            return [
                Line(line.number, part) for part in _within_limit(text.split(separator)) if part
            ]
    return [Line(line.number, text)]


def separator_of(text: str) -> str | None:
    return next((separator for separator in _CELL_SEPARATORS if separator in text), None)


def split_cells(text: str, spaces: str = " ") -> list[str]:
    """A row's cells, without quotes. Two separators in a row have an empty cell between them."""
    if separator := separator_of(text):
        cells = [unquoted(cell.strip()).strip() for cell in text.split(separator)]
    else:
        cells = re.findall(f"[^{spaces}]+", text)
    return [as_whole_number(cell) for cell in cells]


def as_whole_number(cell: str) -> str:
    """`8` for the `8.0` or `8e+00` that spreadsheets and NumPy save; any other cell as it is."""
    is_whole = _FLOAT.fullmatch(cell) and float(cell).is_integer()
    return str(int(float(cell))) if is_whole else cell


def unquoted(cell: str) -> str:
    is_quoted = len(cell) >= 2 and cell[0] == cell[-1] and cell[0] in "\"'"
    return cell[1:-1] if is_quoted else cell


def without_empty_columns(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """Rows without the empty columns that a spreadsheet leaves to either side."""
    used = [column for row in rows for column, cell in enumerate(row) if cell]
    first, last = min(used, default=0), max(used, default=-1)
    return [list(row[first : last + 1]) for row in rows]


def usual_length(rows: Sequence[Sized]) -> int:
    """The length that most rows have; the longer one where two are equally common."""
    counts = Counter(map(len, rows))
    return max(counts, key=lambda length: (counts[length], length), default=0)


def check_rectangular(rows: Sequence[Sized], lines: Sequence[Line] = ()) -> None:
    width = usual_length(rows)
    for index, row in enumerate(rows):
        if len(row) != width:
            raise InputError(
                "uneven_row",
                "{row} has {cells:#cell}, but others have {width}",
                row=row_name(index, lines),
                cells=len(row),
                width=width,
            )


def row_name(index: int, lines: Sequence[Line]) -> Message:
    """`row 3`, with the line's number where titles or borders make that differ."""
    if lines and lines[index].number > index + 1:
        return Message(
            "row_on_line", "row {row} (line {line})", row=index + 1, line=lines[index].number
        )
    return Message("row", "row {row}", row=index + 1)


def several_boards() -> InputError:
    return InputError("several_boards", "the text holds several boards; give one at a time")


def _within_limit(lines: list[str]) -> list[str]:
    if len(lines) > MAX_BOARD_LINES:
        raise LimitError(
            "too_many_lines",
            "the text is beyond the limit of {limit:,} lines",
            limit=MAX_BOARD_LINES,
        )
    return lines

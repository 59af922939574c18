"""Which lines of a Klotski text are titles or comments.

Any character can be a label, so this takes care: a line goes only if it lies outside the rows and
either reads like prose or is made of characters that no row has. A mistyped row must stay, so that
it is reported. `check_are_titles` is the last word on what any notation leaves out.
"""

import re
import string
from collections import Counter
from collections.abc import Container, Sequence

from tilewright.core import grids
from tilewright.core.grids import Line

_PROSE = re.compile(
    r"""^\s*(//|\#\ [^\#]*\w\w[^\#]*$)             # a comment
      | \b[A-Z][a-z]{2,}\b                         # a capitalised word
      | ^[^\#]*([a-z]{4}\ \w|\w\ [a-z]{4})[^\#]*$  # several words
      | \w:(\s|$) | \d+[-/]\d+[-/]\d+              # a label or a date
      | 华容|華容|第.{1,4}[关關局]""",
    re.VERBOSE,
)
_CHINESE = re.compile("[\u4e00-\u9fff]")
_LONGEST_TITLE = 200
_TOKEN = re.compile(r"[^\s,;|:\"'\[\](){}]+")
_WORD = re.compile(r"(?=.*[AEIOUaeiouy])(?!.*(.)\1\1)[A-Za-z][a-z]+[.!?]?", re.ASCII)
_EXIT = re.compile(r"\W*+(?:exit\b|出口).*|\s*+[K<>^vV←↑→↓]{1,2}\s*", re.IGNORECASE)
_PLAIN_SIGNS = frozenset(".#-0_兵卒")


def is_prose(text: str) -> bool:
    return _PROSE.search(text[:_LONGEST_TITLE]) is not None


def without_titles(lines: list[Line], expected_rows: int | None) -> list[Line]:
    """Where the number of rows is known, lines beyond it are *spare*, and go more readily."""
    body = grids.filled(lines)
    if not body or (len(body) <= (expected_rows or 0) and not is_prose(body[0].text)):
        return lines
    likely = [line for line in body if not is_prose(line.text)] or body
    width = grids.usual_length([_cells(line) for line in likely])
    rows = Counter(line for line in likely if width in (len(_cells(line)), len(line.text)))
    first, last = min(rows).number, max(rows).number
    letters_in_rows = Counter("".join(row.text for row in rows.elements()))
    titles: set[Line] = set()
    for line in body:
        is_outside = not first < line.number < last
        is_spare = expected_rows is not None and len(body) - len(titles) > expected_rows
        extra_cells = 0 if line in rows else len(_cells(line)) - width
        if is_prose(line.text):
            is_comment = line.text.lstrip().startswith(("#", "//"))
            fits = extra_cells == 0 and (line in rows or not is_spare)
            is_title = (is_outside or is_comment) and not fits
        else:
            known = letters_in_rows - Counter(line.text) if line in rows else letters_in_rows
            is_title = is_outside and _is_unlike(line, known, extra_cells, is_spare)
        if is_title:
            titles.add(line)
    return [line for line in lines if line not in titles]


def check_are_titles(titles: Sequence[Line], rows: Sequence[Sequence[str]]) -> None:
    """Refuse a line that could be one more row of a board whose size is not known."""
    width, cells = len(rows[0]), _PLAIN_SIGNS.union(*rows)
    # A lost row may have labels of its own, which then follow the others in the alphabet.
    letters = [ord(cell) for cell in cells if len(cell) == 1 and cell in string.ascii_letters]
    cells |= {chr(letter + step) for letter in letters for step in range(-width, width + 1)}
    for line in titles:
        text = line.text.strip()[:_LONGEST_TITLE]
        is_words = is_prose(text) or text.startswith("#") or _CHINESE.search(text)
        if not is_words or _holds_a_row(text, cells, width, is_walled="#" in rows[0]):
            raise grids.may_be_row(line)


def check_is_no_title(row: Line, others: Sequence[Line]) -> None:
    """Refuse a first or last row that is a word, in a script or case that no other row has."""
    text, rest = row.text.strip(), "".join(line.text for line in others)
    if _WORD.fullmatch(text) and len(text) > 3 and not re.search("[a-z]", rest):
        raise grids.may_be_row(row)
    if len(set(_CHINESE.findall(text))) == len(text) > 1 and others and not _CHINESE.search(rest):
        raise grids.may_be_row(row)


def is_exit(text: str) -> bool:
    return _EXIT.fullmatch(text[:_LONGEST_TITLE]) is not None


def _holds_a_row(text: str, known: Container[str], width: int, is_walled: bool) -> bool:
    """Whether about a row's worth of cells stand in a line. Beyond a wall, a word is a word."""
    tokens = _TOKEN.findall(re.sub(r"^#+\s|//", " ", text))

    def is_row(cells: Sequence[str]) -> bool:
        alike = sum(cell in known or (cell.isalpha() and cells.count(cell) > 1) for cell in cells)
        return len(cells) >= max(2, width - 1) and 2 * alike >= len(cells)

    words = [token for token in tokens if _WORD.fullmatch(token)]
    others = [token for token in tokens if token not in words]
    as_wide = [word for word in words if abs(len(word) - width) <= 1 and not is_walled]
    return (
        any(all(sign in known for sign in word[1:]) for word in as_wide)
        or any(is_row(token) or not token.strip(".*") for token in others)
        or is_row([token for token in others if len(token) == 1 or token in known])
    )


def _cells(line: Line) -> Sequence[str]:
    text = line.text.strip()
    cells = grids.split_cells(text)
    return cells if len(cells) > 2 or grids.separator_of(text) else text


def _is_unlike(line: Line, known: Container[str], extra_cells: int, is_spare: bool) -> bool:
    letters = re.findall(r"[^\s,;|\"\[\](){}]", line.text)
    if 2 * sum(letter not in known and letter not in _PLAIN_SIGNS for letter in letters) <= len(
        letters
    ):
        return False
    is_chinese = _CHINESE.search(line.text) is not None
    if extra_cells == 0:  # Most levels have a name of four characters, as wide as their rows.
        return is_spare and is_chinese and len(set(letters)) > 2
    return is_spare or is_chinese or abs(extra_cells) > 2

"""Klotski boards written as a grid: one character a cell, or cells between separators.

A cell is "" while nothing visible stands in it. Such cells around the edge may be empty cells
or mere padding; a board without a goal must be 4x5, which tells the two apart.
"""

import re
from collections.abc import Sequence

from tilewright.core import grids
from tilewright.core.errors import InputError, LimitError, quoted
from tilewright.core.grids import Line

CLASSIC_ROWS, CLASSIC_COLS = 5, 4

Cells = list[list[str]]

_MOST_LINES = 200
_EMPTY_MARKS = frozenset("0_·□空")
_PROSE = re.compile(
    r"""^\s*(//|\#\ [^\#]*\w\w[^\#]*$)        # a comment
      | \b[A-Z][a-z]{2,}\b                     # a capitalised word
      | ^[^\#]*([a-z]{4}\ \w|\w\ [a-z]{4})[^\#]*$  # several words
      | \w:(\s|$) | \d+[-/]\d+[-/]\d+         # a label or a date
      | 华容|華容|第.{1,4}[关關局]""",
    re.VERBOSE,
)
_TRAILING_COMMENT = re.compile(r"(?<=\s)(//.*|# ?[^\W\d_]{2}[^#]*)$")
_CHINESE = re.compile("[\u4e00-\u9fff]")
_SURNAMES = dict(
    zip("操羽飞飛云雲超忠", ["曹", "关關", "张", "張", "赵", "趙", "马馬", "黄黃"], strict=True)
)


def read(lines: list[Line], format: str | None, has_goal: bool) -> list[str] | Cells:
    """The rows of the JSON form: strings, or lists where a label is longer than a character."""
    check_size(len(grids.filled(lines)) // 2, max(len(line.text) for line in lines) // 50)
    lines = [line for line in grids.without_frame(lines) if line.text]
    if len({len(row) for row in _cells(grids.filled(lines), format)}) > 1:
        lines = [Line(number, _TRAILING_COMMENT.sub("", text)) for number, text in lines]
    lines = _row_lines(_without_titles(lines, format, has_goal))
    cells = _cells(lines, format)
    if len(grids.filled(lines)) == 1 and not has_goal:
        cells, lines = _from_one_line(grids.filled(lines)[0])
    cells, lines = _without_padding(cells, lines, has_goal)
    grids.check_rectangular(cells, lines)
    cells = [[plain_cell(cell) for cell in row] for row in cells]
    if not has_goal:
        cells = _with_names_merged(cells)
    if all(len(cell) == 1 for row in cells for cell in row):
        return ["".join(row) for row in cells]
    return cells


def plain_cell(cell: str) -> str:
    return "." if not cell.strip() or cell in _EMPTY_MARKS else cell


def is_prose(text: str) -> bool:
    return _PROSE.search(text[:200]) is not None


def check_size(rows: int, cols: int) -> None:
    """Stop early on a text that is far too large; `Board` holds the exact limit."""
    if max(rows, cols) > _MOST_LINES:
        raise LimitError("the board is far beyond the limit of 32 rows and 32 columns")


def _row_lines(lines: list[Line]) -> list[Line]:
    lines = grids.without_brackets([grids.without_assignment(line) for line in lines])
    if not grids.filled(lines):
        raise InputError("there is no board here; write one like BAAC/BAAC/DEEF/DGHF/I..J")
    bare = [line.text.strip().removesuffix(",") for line in grids.filled(lines)]
    if all(grids.unquoted(text) != text and not grids.separator_of(text) for text in bare):
        pairs = zip(grids.filled(lines), bare, strict=True)
        return [Line(line.number, grids.unquoted(text)) for line, text in pairs]
    return [Line(number, text.removesuffix("/")) for number, text in lines]


def _cells(lines: Sequence[Line], format: str | None) -> Cells:
    separated = [grids.split_cells(line.text) for line in lines]
    written = [row for row, line in zip(separated, lines, strict=True) if line.text.strip()]
    has_separators = 2 * sum(bool(grids.separator_of(line.text.strip())) for line in lines) > len(
        written
    )
    is_even = len({len(row) for row in written}) == 1 and len(written[0]) >= 2
    is_spaced = grids.usual_length(written) >= 3 and all(len(row) >= 2 for row in written)
    if format == "cells" or (format is None and (has_separators or is_even)):
        return separated
    characters = [[cell.strip() for cell in line.text] for line in lines]
    if format is None and is_spaced:
        indent = min(len(line.text) - len(line.text.lstrip()) for line in grids.filled(lines))
        is_aligned = not any(any(row[indent + 1 :: 2]) for row in characters)
        if is_aligned:
            return [row[indent::2] for row in characters]
        if len({len(line.text.rstrip()) for line in grids.filled(lines)}) > 1:
            return separated
    return characters


def _without_titles(lines: list[Line], format: str | None, has_goal: bool) -> list[Line]:
    """Drop comments, and the lines above and below the rows that are unlike a row."""
    body = grids.filled(lines)
    if not body or (len(body) <= CLASSIC_ROWS and not has_goal and not is_prose(body[0].text)):
        return lines
    likely = [line for line in body if not is_prose(line.text)] or body
    width = grids.usual_length([_visible(line.text) for line in likely])
    fitting = [line for line in likely if len(_visible(line.text)) == width]
    titles: set[Line] = set()
    for line in body:
        size = len(_visible(line.text))
        is_outside = not fitting[0].number < line.number < fitting[-1].number
        is_spare = not has_goal and len(body) - len(titles) > CLASSIC_ROWS
        if is_prose(line.text):
            is_title = size != width or (is_spare and line not in fitting)
        else:
            is_title = is_outside and _is_unlike(line, fitting, size - width, is_spare)
        if is_title and (is_outside or line.text.lstrip().startswith(("#", "//"))):
            titles.add(line)
    return [line for line in lines if line not in titles]


def _visible(text: str) -> Sequence[str]:
    cells = grids.split_cells(text.strip())
    return cells if len(cells) > 2 or grids.separator_of(text.strip()) else text.strip()


def _is_unlike(line: Line, rows: list[Line], extra_cells: int, is_spare: bool) -> bool:
    """Whether a line is mostly characters that no row has, and cannot be a mistyped row."""
    known = set("".join(row.text for row in rows if row is not line)) | set(".#-0_兵卒")
    letters = re.findall(r"[^\s,;|\"\[\](){}]", line.text)
    is_strange = 2 * sum(letter not in known for letter in letters) > len(letters)
    is_chinese = _CHINESE.search(line.text) is not None
    if extra_cells == 0:
        return is_strange and is_spare and is_chinese and len(set(letters)) > 2
    return is_strange and (is_spare or is_chinese or abs(extra_cells) > 2)


def _from_one_line(line: Line) -> tuple[Cells, list[Line]]:
    """Twenty cells, or five rows, with only commas or spaces between them."""
    cells = grids.split_cells(line.text.strip())
    if len(cells) == CLASSIC_ROWS * CLASSIC_COLS:
        rows = [cells[at : at + CLASSIC_COLS] for at in range(0, len(cells), CLASSIC_COLS)]
    elif len(cells) >= CLASSIC_ROWS and grids.usual_length(cells) == CLASSIC_COLS:
        rows = [list(cell) for cell in cells]
    else:
        raise InputError(
            f"{quoted(line.text.strip())} is not a board: split its rows with / or line ends, "
            "or give one word of 20 characters"
        )
    return rows, [line] * len(rows)


def _without_padding(cells: Cells, lines: list[Line], has_goal: bool) -> tuple[Cells, list[Line]]:
    marks_empties = any(cell == "." or cell in _EMPTY_MARKS for row in cells for cell in row)
    is_literal = has_goal and not marks_empties and any(grids.separator_of(t) for _, t in lines)
    used_rows = [index for index, row in enumerate(cells) if any(row)]
    if is_literal or not used_rows:
        return cells, lines
    may_be_empty = not has_goal and not marks_empties
    used_cols = [column for row in cells for column, cell in enumerate(row) if cell]
    left, right = _extent(used_cols, max(map(len, cells)), CLASSIC_COLS if may_be_empty else 0)
    top, bottom = _extent(used_rows, len(cells), CLASSIC_ROWS if may_be_empty else 0)
    keep = list(range(top, bottom))
    if marks_empties or (not has_goal and len(used_rows) == CLASSIC_ROWS):
        keep = used_rows
    return [cells[index][left:right] for index in keep], [lines[index] for index in keep]


def _extent(used: list[int], available: int, needed: int) -> tuple[int, int]:
    """The used part, widened to the needed size where there is only one way to do that."""
    first, end = min(used), max(used) + 1
    if end - first >= needed:
        return first, end
    if first == 0 or available == needed:
        return 0, min(needed, available)
    return (max(0, end - needed), end) if end == available else (first, end)


def _with_names_merged(cells: Cells) -> Cells:
    """曹操 spelled over a piece's cells is one piece, and so are the generals' full names."""
    present = {cell for row in cells for cell in row}
    merged = {
        given: surname
        for given, surnames in _SURNAMES.items()
        for surname in surnames
        if given in present and surname in present
    }
    return [[merged.get(cell, cell) for cell in row] for row in cells]

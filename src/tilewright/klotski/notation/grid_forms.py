"""Klotski boards written as a grid: one character a cell, or cells between separators.

A cell is "" while nothing visible stands in it. Such cells around the edge may be empty cells
or mere padding; the board's size, where that is known, tells the two apart.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tilewright.core import grids
from tilewright.core.errors import InputError, quoted
from tilewright.core.grids import Line
from tilewright.klotski.notation.cells import CLASSIC_SIZE, EMPTY, compact
from tilewright.klotski.notation.titles import without_titles

Cells = list[list[str]]
Size = tuple[int, int]

_EMPTY_SIGNS = frozenset("._·□空")
_EMPTY_OR_LABEL = ("0", "口", "〇", "○")
_TRAILING_COMMENT = re.compile(r"(?<=\s)(//.*|# ?[^\W\d_]{2}[^#]*)$")
_SURNAMES = dict(
    zip("操羽飞飛云雲超忠", ["曹", "关關", "张", "張", "赵", "趙", "马馬", "黄黃"], strict=True)
)


class Table(NamedTuple):
    """The rows of the JSON form, and whether they were written as "grid" or as "cells".

    `lines` has the line of each row, and `titles` those that were passed over.
    """

    rows: list[str] | Cells
    format: str
    lines: list[Line]
    titles: list[Line]


def read(lines: list[Line], format: str | None, size: Size | None) -> Table:
    """`size` is the rows and columns that are expected. The table may still have others."""
    lines = [line for line in grids.without_frame(lines) if line.text]
    if len({len(row) for row in _cells(grids.filled(lines), format)}) > 1:
        lines = [Line(number, _TRAILING_COMMENT.sub("", text)) for number, text in lines]
    body = without_titles(lines, size[0] if size else None)
    titles = sorted(set(lines).difference(body))
    lines = _row_lines(body)
    cells = _cells(lines, format)
    is_separated = cells != _cells(lines, "grid")
    if size and len(grids.filled(lines)) == 1:
        cells, lines, is_separated = _from_one_line(grids.filled(lines)[0], size)
    cells, lines = _without_padding(cells, lines, size)
    grids.check_rectangular(cells, lines)
    plain = iter(with_plain_empties([cell for row in cells for cell in row]))
    cells = [[next(plain) for _ in row] for row in cells]
    if size == CLASSIC_SIZE:
        cells = _with_names_merged(cells)
    return Table(compact(cells), format or ("cells" if is_separated else "grid"), lines, titles)


def with_plain_empties(cells: Sequence[str], *more_signs: str) -> list[str]:
    """The cells with `.` for the board's one sign for empty. Beside another, `0` is a label."""
    cells = [cell.strip() or " " for cell in cells]
    present = dict.fromkeys(cells)
    signs = [cell for cell in present if cell in _EMPTY_SIGNS or cell in (" ", *more_signs)]
    doubtful = [sign for sign in _EMPTY_OR_LABEL if sign in present]
    is_among_letters = any(cell.isalpha() for cell in present)
    if not signs:
        signs = doubtful[:1]
    elif "0" in present and is_among_letters and not any(d in present for d in "123456789"):
        signs.append("0")
    if len(signs) > 1:
        raise two_empty_signs(*signs[:2])
    return [EMPTY if cell in signs else cell for cell in cells]


def two_empty_signs(first: str, second: str) -> InputError:
    return InputError(
        "two_empty_signs",
        "both {first} and {second} may stand for an empty cell; write every empty cell as a dot, "
        "and give any piece a letter",
        first=quoted(first),
        second=quoted(second),
    )


def _row_lines(lines: list[Line]) -> list[Line]:
    lines = grids.without_brackets([grids.without_assignment(line) for line in lines])
    if not grids.filled(lines):
        raise InputError(
            "no_rows", "there is no board here; write one like BAAC/BAAC/DEEF/DGHF/I..J"
        )
    bare = [line.text.strip().removesuffix(",") for line in grids.filled(lines)]
    if all(grids.unquoted(text) != text and not grids.separator_of(text) for text in bare):
        pairs = zip(grids.filled(lines), bare, strict=True)
        return [Line(line.number, grids.unquoted(text)) for line, text in pairs]
    return [Line(number, text.removesuffix("/")) for number, text in lines]


def _cells(lines: Sequence[Line], format: str | None) -> Cells:
    separated = [grids.split_cells(line.text) for line in lines]
    characters = [[cell.strip() for cell in line.text] for line in lines]
    if format is not None:
        return separated if format == "cells" else characters
    texts = [line.text for line in grids.filled(lines)]
    written = [grids.split_cells(text) for text in texts]
    counts = {len(row) for row in written}
    have_separators = [text for text in texts if grids.separator_of(text.strip())]
    if 2 * len(have_separators) > len(texts) or (len(counts) == 1 and min(counts) >= 2):
        return separated
    if grids.usual_length(written) < 3 or min(counts) < 2:
        return characters
    # Spaces part the cells, unevenly: either spaces are also the empty cells, or a row is wrong.
    indent = min(len(text) - len(text.lstrip()) for text in texts)
    if not any(any(row[indent + 1 :: 2]) for row in characters):
        return [row[indent::2] for row in characters]
    return separated if len({len(text.rstrip()) for text in texts}) > 1 else characters


def _from_one_line(line: Line, size: Size) -> tuple[Cells, list[Line], bool]:
    """All cells or all rows, with commas or spaces between them; or one word."""
    words, (height, width) = grids.split_cells(line.text.strip()), size
    is_separated = len(words) == height * width
    if is_separated or [len(word) for word in words] == [height * width]:
        cells = words if is_separated else list(words[0])
        rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    elif len(words) >= height and grids.usual_length(words) == width:
        rows = [list(word) for word in words]
    else:
        raise InputError(
            "not_a_board",
            "{text} is not a board: split its rows with / or line ends, "
            "or give one word of {cells} characters",
            text=quoted(line.text.strip()),
            cells=height * width,
        )
    return rows, [line] * len(rows), is_separated


def _without_padding(
    cells: Cells, lines: list[Line], size: Size | None
) -> tuple[Cells, list[Line]]:
    marks_empties = any(
        cell in _EMPTY_SIGNS or cell in _EMPTY_OR_LABEL for row in cells for cell in row
    )
    is_literal = not size and not marks_empties and any(grids.separator_of(t) for _, t in lines)
    used_rows = [index for index, row in enumerate(cells) if any(row)]
    if is_literal or not used_rows:
        return cells, lines
    height, width = size if size and not marks_empties else (0, 0)
    used_cols = [column for row in cells for column, cell in enumerate(row) if cell]
    left, right = _extent(used_cols, max(map(len, cells)), width)
    top, bottom = _extent(used_rows, len(cells), height)
    keep = list(range(top, bottom))
    if marks_empties or len(used_rows) == height:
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

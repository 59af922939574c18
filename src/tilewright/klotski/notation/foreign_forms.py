"""The forms in which other programs write Klotski boards. Each reader gives the JSON form."""

import re
import string
import textwrap
from typing import Any

from tilewright.core import grids
from tilewright.core.checks import whole_number
from tilewright.core.errors import InputError
from tilewright.klotski.notation import grid_forms
from tilewright.klotski.notation.cells import CLASSIC_COLS, CLASSIC_ROWS, MAX_SIDE, as_rows
from tilewright.klotski.notation.source import Read, Source
from tilewright.klotski.notation.titles import is_prose

Form = dict[str, Any]

_CLASSIC_CELLS = CLASSIC_ROWS * CLASSIC_COLS
_CODE_SHAPES = {0: [], 1: [0, 1], 2: [0, CLASSIC_COLS], 3: [0]}


def common_code(source: Source) -> Read | None:
    found = source.only_word(_common_code)
    return (
        Read(*found) if found and not (source.has_goal and found[1] and not source.format) else None
    )


def word(source: Source) -> Read | None:
    found = source.only_word(_word)
    return Read(*found) if found else None


def _common_code(word: str) -> Form | None:
    """dnomd343's code: the 2x2 piece's cell, then two bits for each other piece or gap."""
    if not re.fullmatch("[0-9A-Fa-f]{1,9}", word):
        return None
    corner, bits = divmod(int(word.ljust(9, "0"), 16), 1 << 32)
    kinds = [bits >> shift & 3 for shift in range(30, -1, -2)]
    cells = [""] * _CLASSIC_CELLS
    labels = iter(string.ascii_uppercase)

    def place(at: int, offsets: list[int], label: str) -> bool:
        wraps = 1 in offsets and at % CLASSIC_COLS == CLASSIC_COLS - 1
        if wraps or any(at + step >= _CLASSIC_CELLS or cells[at + step] for step in offsets):
            return False
        for step in offsets:
            cells[at + step] = label
        return True

    fits = place(corner, [0, 1, CLASSIC_COLS, CLASSIC_COLS + 1], next(labels))
    while fits and "" in cells:
        shape = _CODE_SHAPES[kinds.pop(0)]
        fits = place(cells.index(""), shape or [0], next(labels) if shape else ".")
    if not fits or any(kinds) or cells.count(".") < 2:
        return None
    return {"rows": as_rows(cells, CLASSIC_COLS)}


def _word(text: str) -> Form | None:
    """A letter for each cell. SimonHung's labels for singles run on past Z, to `[`."""
    if len(text) != _CLASSIC_CELLS or re.search(r"[ \t,;/|]|^\[.*\]$", text):
        return None
    cells = grid_forms.with_plain_empties(text, "@")
    return {"rows": as_rows(cells, CLASSIC_COLS)}


def gnome(source: Source) -> Read | None:
    """A space is empty, `*` is the piece to free, and dots mark where it must go."""
    if source.has_goal and not source.format:
        return None
    lines = source.lines
    drawn = [
        index
        for index, (_, text) in enumerate(lines)
        if re.search("[-#.*]", text) and not is_prose(text)
    ]
    if not any("*" in lines[index].text for index in drawn):
        return None
    first, last = drawn[0], drawn[-1]
    width = len(lines[first].text.rstrip())
    while first and _is_row(lines[first - 1].text, width):
        first -= 1
    while last + 1 < len(lines) and _is_row(lines[last + 1].text, width):
        last += 1
    block = "\n".join(line.text.rstrip() for line in lines[first : last + 1] if line.text)
    rows = textwrap.dedent(block).split("\n")
    width = max(map(len, rows))
    whole_number("the board's longer side", max(len(rows), width), most=MAX_SIDE)
    rows = [row.ljust(width) for row in rows]
    form: Form = {"rows": [row.replace(" ", ".") for row in rows]}
    if any("." in row for row in rows):
        form["goal"] = {"*": _marked_goal(rows)}
    return Read(form, grids.filled([*lines[:first], *lines[last + 1 :]]))


def _is_row(text: str, width: int) -> bool:
    return 0 < len(text.rstrip()) <= width and not is_prose(text)


def _marked_goal(rows: list[str]) -> list[int]:
    """The one place where the `*` piece covers every dot; other pieces may hide some dots."""
    where = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    dots = {place for place, cell in where.items() if cell == "."}
    piece = [place for place, cell in where.items() if cell == "*"]
    top, left = min(r for r, _ in piece), min(c for _, c in piece)
    dot_row, dot_col = min(dots)
    corners = []
    for down, right in ((dot_row - r, dot_col - c) for r, c in piece):
        covered = {(r + down, c + right) for r, c in piece}
        if dots <= covered and all(where.get(place, "#") not in "# " for place in covered):
            corners.append([top + down, left + right])
    if len(corners) != 1:
        raise InputError(
            "gnome_goal",
            "a piece made of * means GNOME's form, but the dots do not mark one place for it; "
            "if they are empty cells, use `format=grid`",
        )
    return corners[0]

"""Sliding tiles written as a grid or a list of numbers.

A *word* is what stands between separators. A word is a tile, the blank, or a *packed* row with one
character for each tile, as in 867/254/301. Any other word is a *stray*: a title or a slip.
"""

import re

from tilewright.core import grids
from tilewright.core.errors import InputError, message_of, quoted
from tilewright.core.grids import Line

Cells = list[list[str]]

_SPACES = " \u3000"
_NUMBER = re.compile(r"([0-9]{1,9})\.?")
_SIGNS = "-_.*·?□■☐⬜○〇口空xbeo"
_BLANK = re.compile(
    rf"([{_SIGNS}])\1{{0,3}}|-1||blank|empty|space|gap|none|null|nan|空格|空白", re.I
)
_PACKED = re.compile(rf"(?=.{{2,16}}$)[0-9]*[{_SIGNS} ]?[0-9]*", re.I)
_LETTER = re.compile(r"[^\W\d_]")
_DASH_BETWEEN_NUMBERS = re.compile(r"(?<=[0-9])[-:](?=[0-9])")


def read(lines: list[Line]) -> tuple[list[list[int]], list[Line]]:
    """Rows of tiles, or one for a flat list, with 0 or -1 as the blank; and the lines used."""
    lines = [grids.without_assignment(line) for line in grids.without_frame(lines)]
    lines = [line for line in lines if line.text.strip(" \t,;\"'-_*")]
    if hexadecimal := _from_hexadecimal(lines):
        return [hexadecimal], lines
    used = _without_titles(lines := _with_dashes_as_spaces(lines))
    lines = _row_lines(used, lines)
    if _is_size_line(lines):
        lines = lines[1:]
    cells, lines = _cells(lines)
    rows = [
        [_tile(cell, index, column, lines) for column, cell in enumerate(row)]
        for index, row in enumerate(cells)
    ]
    if grids.usual_length(rows) == 1:
        return [[tile for row in rows for tile in row]], used
    try:
        grids.check_rectangular(rows, lines)
    except InputError as error:
        if any(tile <= 0 for row in rows for tile in row):
            raise
        raise InputError(
            "blank_unwritten", "{fault}; write the blank as 0", fault=message_of(error)
        ) from error
    return rows, used


def _from_hexadecimal(lines: list[Line]) -> list[int] | None:
    """A 15-puzzle with A to F for 10 to 15."""
    digits = re.sub(r"[\s,;/|]", "", "".join(line.text for line in lines)).upper()
    digits = re.sub("[-_.*X]", "0", digits)
    is_complete = sorted(digits) == list("0123456789ABCDEF")
    return [int(digit, 16) for digit in digits] if is_complete else None


def _with_dashes_as_spaces(lines: list[Line]) -> list[Line]:
    """One dash between digits is a packed row's blank; several are separators."""
    numeric = "\n".join(text for _, text in lines if not _LETTER.search(text))
    if len(_DASH_BETWEEN_NUMBERS.findall(numeric)) < 2:
        return lines
    return [Line(number, _DASH_BETWEEN_NUMBERS.sub(" ", text)) for number, text in lines]


def _row_lines(used: list[Line], lines: list[Line]) -> list[Line]:
    """One line for each row, without brackets."""
    body = grids.without_brackets(used)
    if len(body) == 1:
        body = grids.split_rows(body[0])
    body = grids.filled([Line(number, text.rstrip("/")) for number, text in body])
    if not body:
        raise InputError(
            "no_tiles",
            "there is no board in {text}; write one like 1 2 3/4 5 6/7 0 8",
            text=quoted(lines[0].text.strip() if lines else ""),
        )
    return body


def _without_titles(lines: list[Line]) -> list[Line]:
    """Lines with strays are titles, unless they lie among the rows or look like a mistyped one."""
    words = [_words(line.text) for line in lines]
    is_spaced = any(len(found) > 1 and all(map(_is_tile, found)) for found in words)

    def is_stray(word: str) -> bool:
        return not _is_tile(word) and (is_spaced or not _PACKED.fullmatch(word))

    plain = [index for index, found in enumerate(words) if not any(map(is_stray, found))]
    if not plain:  # The board follows a label, as in `Start: 1 2/3 0`, or is mistyped.
        labelled = [Line(number, text.partition(":")[2] or text) for number, text in lines]
        return [line for line in labelled if sum(map(str.isdigit, line.text)) >= 3]
    width = grids.usual_length([words[index] for index in plain])
    return [
        line
        for index, line in enumerate(lines)
        if plain[0] <= index <= plain[-1] or _is_mistyped_row(line.text, width)
    ]


def _is_mistyped_row(text: str, width: int) -> bool:
    cells = [cell.strip("[](){}") for cell in grids.split_cells(text, _SPACES)]
    if len(cells) != width or width == 1 or cells.count("") > 1:
        return False
    is_numbered_title = _LETTER.match(cells[0]) and (width == 2 or ":" in cells[0])
    return sum(not _is_tile(cell) for cell in cells) == 1 and not is_numbered_title


def _is_size_line(lines: list[Line]) -> bool:
    """Whether the first line is `3` or `3 4`, and the rest has that many cells."""
    sizes = _words(lines[0].text) if len(lines) > 1 else []
    if not 1 <= len(sizes) <= 2 or not all(re.fullmatch("[0-9]{1,3}", size) for size in sizes):
        return False
    rest = [cell.lstrip("0") for row in _cells(lines[1:])[0] for cell in row]
    # A first row of two tiles can match the count as well, but its tiles do not come again.
    return len(rest) == int(sizes[0]) * int(sizes[-1]) and sizes[0] in rest


def _cells(lines: list[Line]) -> tuple[Cells, list[Line]]:
    """The cells of each row, and the line that each row came from."""
    cells = [grids.split_cells(line.text, _SPACES) for line in lines]
    if len(lines) == 1:
        if _are_packed(words := cells[0]):
            return [list(word) for word in words], lines * len(words)
        ends_with_a_separator = words[-1:] == [""] and "0" in words
        return [words[:-1] if ends_with_a_separator else words], lines
    if grids.usual_length(cells) == 1 and _are_packed(words := [t.strip() for _, t in lines]):
        return [list(word.replace(" ", "0")) for word in words], lines
    return _with_unwritten_blank(grids.without_empty_columns(cells), lines), lines


def _are_packed(words: list[str]) -> bool:
    """Whether these are packed rows, and too few or too high to be a flat list of tiles."""
    if not words or not all(_PACKED.fullmatch(word) for word in words):
        return False
    return len(words) < 4 or any(word.isdecimal() and int(word) > len(words) for word in words)


def _with_unwritten_blank(cells: Cells, lines: list[Line]) -> Cells:
    """Put the blank where aligned columns leave a visible gap in the one short row."""
    width = grids.usual_length(cells)
    short = [index for index, row in enumerate(cells) if len(row) != width]
    has_blank = any(_BLANK.fullmatch(cell) or cell == "0" for row in cells for cell in row)
    if has_blank or len(short) != 1 or len(cells[short[0]]) != width - 1:
        return cells
    spans = [[word.span() for word in re.finditer(r"\S+", line.text)] for line in lines]
    del spans[short[0]]
    if any(len(row) != width for row in spans):
        return cells
    text = lines[short[0]].text
    extents = [(min(column)[0], max(column)[1]) for column in zip(*spans, strict=True)]
    gaps = [
        column
        for column, (start, end) in enumerate(extents)
        if text[start:end] and text[max(start - 1, 0) : end + 1].isspace()
    ]
    if len(gaps) == 1:
        cells[short[0]].insert(gaps[0], "0")
    return cells


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\s,;/|\[\](){}\"']+", text.replace("\\n", "/"))
    return [grids.as_whole_number(word) for word in words]


def _is_tile(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word) or _BLANK.fullmatch(word))


def _tile(cell: str, row: int, column: int, lines: list[Line]) -> int:
    if number := _NUMBER.fullmatch(cell):
        return int(number[1])
    if _BLANK.fullmatch(cell):
        return -1 if cell == "-1" else 0
    raise InputError(
        "not_tile",
        "{row}, column {col}: {text} is neither a tile's number nor a blank",
        row=grids.row_name(row, lines),
        col=column + 1,
        text=quoted(cell),
    )

"""A sliding board as text, in every form that people write one, to and from its JSON form.

This module settles the shape and the blank. `Board` then checks that the tiles are all there.
"""

import math
import re
from collections.abc import Sequence
from typing import Any

from tilewright.core import grids
from tilewright.core.checks import one_of, whole_number
from tilewright.core.errors import InputError, located, quoted
from tilewright.core.grids import Line

FORMATS = ("json", "tatham", "grid")

_SPACES = " \u3000"
_BLANK = re.compile(r"[-_.*·?□■空〇xb]{0,4}|-1|blank|empty|space|gap|none|null|nan|空格|空白", re.I)
_NUMBER = re.compile(r"([0-9]{1,9})\.?")
_PACKED = re.compile(r"[-0-9_.*·?□■空〇xbXB]{2,16}")
# A spreadsheet's #N/A or #REF! is a bad cell, not a comment.
_COMMENT = re.compile(r"(#(?!N/A|[A-Z/0]{3,8}[!?])|//|^\s*+%).*")
_WORD = re.compile(r"[^\W\d_]")
_TATHAM_ID = re.compile(r"([0-9]{1,9})x([0-9]{1,9}):(.*)", re.I)
_GOAL_HEADING = re.compile(
    r"\s*+(?:(?:goal|target)(?: state| board)?|目[标標](?:状态|狀態)?)\s*+(?:[:=]|$)(.*)", re.I
)
_SHORT_ROW_ADVICE = "; write the blank as 0"


def parse(
    text: str, *, format: str | None = None, rows: int | None = None, cols: int | None = None
) -> dict[str, Any]:
    """The JSON form of a board's text. `rows` and `cols` give a flat list its shape."""
    grids.check_board_text(text)
    format = None if format is None else one_of("--format", format, FORMATS)
    rows = None if rows is None else whole_number("--rows", rows, least=2)
    cols = None if cols is None else whole_number("--cols", cols, least=2)
    if format == "json" or (format is None and grids.is_json_object(text)):
        return _from_json(grids.json_object(text), rows, cols)
    lines = [Line(number, _COMMENT.sub("", text)) for number, text in grids.read_lines(text)]
    start, goal = _split_off_goal(grids.filled(lines))
    form = _from_lines(start, format, rows, cols)
    if len(goal) == 1 and goal[0].text.strip().isalpha():
        form["goal"] = goal[0].text.strip().lower()
    elif goal:
        with located("the goal"):
            form["goal"] = _from_lines(goal, None, form["rows"], form["cols"])["tiles"]
    return form


def write(
    rows: int, cols: int, tiles: Sequence[int], goal: str | Sequence[int] | None = None
) -> str:
    """Aligned rows with `.` as the blank, then the goal where it is not the usual one."""
    width = len(str(rows * cols - 1))
    cells = [str(tile or ".").rjust(width) for tile in tiles]
    text = "\n".join(" ".join(cells[row * cols : (row + 1) * cols]) for row in range(rows))
    if goal is None:
        return text
    return f"{text}\ngoal:" + (
        f" {goal}" if isinstance(goal, str) else f"\n{write(rows, cols, goal)}"
    )


def _from_json(form: dict[str, Any], rows: int | None, cols: int | None) -> dict[str, Any]:
    tiles = form.get("tiles")
    if not isinstance(tiles, list) or not tiles:
        return form
    nested = all(isinstance(row, list) for row in tiles)
    if nested:
        grids.check_rectangular(tiles, [Line(0, "")] * len(tiles))
        shape = {"rows": len(tiles), "cols": len(tiles[0])}
        form = shape | form | {"tiles": [tile for row in tiles for tile in row]}
    elif "rows" not in form or "cols" not in form:
        given = [
            whole_number(key, form[key], 2) if key in form else None for key in ("rows", "cols")
        ]
        found = _shape_of_flat_list(len(tiles), given[0] or rows, given[1] or cols)
        form = form | dict(zip(("rows", "cols"), found, strict=True))
    _check_shape(form["rows"], form["cols"], rows, cols)
    return form


def _split_off_goal(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    for index, (number, text) in enumerate(lines):
        if heading := _GOAL_HEADING.fullmatch(text):
            before, after = lines[:index], lines[index + 1 :]
            if heading[1].strip() and "[" not in heading[1]:
                return before + after, [Line(number, heading[1])]
            return before, grids.filled([Line(number, heading[1]), *after])
    return lines, []


def _from_lines(
    lines: list[Line], format: str | None, rows: int | None, cols: int | None
) -> dict[str, Any]:
    game_id = next((m for line in lines if (m := _TATHAM_ID.fullmatch(line.text.strip()))), None)
    if format == "tatham" and not game_id:
        raise InputError("a Tatham game ID looks like 3x2:4,5,0,1,2,3, with the width first")
    if game_id and game_id[3] and format != "grid":
        _check_shape(int(game_id[2]), int(game_id[1]), rows, cols)
        lines, rows, cols = [Line(1, game_id[3])], int(game_id[2]), int(game_id[1])

    lines = _row_lines(lines)
    if _is_size_line(lines):
        lines = lines[1:]
    cells, lines = _cells(lines)
    tiles = [
        _tile(cell, index, column, lines)
        for index, row in enumerate(cells)
        for column, cell in enumerate(row)
    ]
    if len(cells) == 1 or grids.usual_length(cells) == 1:
        rows, cols = _shape_of_flat_list(len(tiles), rows, cols)
    else:
        grids.check_rectangular(cells, lines, "" if 0 in tiles else _SHORT_ROW_ADVICE)
        _check_shape(len(cells), len(cells[0]), rows, cols)
        rows, cols = len(cells), len(cells[0])
    if 0 not in tiles:
        tiles = [0 if tile == len(tiles) else tile for tile in tiles]
    return {"rows": rows, "cols": cols, "tiles": tiles}


def _row_lines(lines: list[Line]) -> list[Line]:
    """One line for each row, without titles, borders or brackets."""
    lines = [grids.without_assignment(line) for line in grids.without_frame(lines)]
    lines = [line for line in lines if line.text.strip(" \t,;\"'-_*")]
    if hexadecimal := _from_hexadecimal(lines):
        return hexadecimal
    body = grids.without_brackets(_without_titles(lines))
    if len(body) == 1:
        body = grids.split_rows(body[0])
    body = grids.filled([Line(number, text.rstrip("/")) for number, text in body])
    if not body:
        shown = f" in {quoted(lines[0].text.strip())}" if lines else ""
        raise InputError(f"there is no board{shown}; write one like 1 2 3/4 5 6/7 0 8")
    return body


def _from_hexadecimal(lines: list[Line]) -> list[Line]:
    """A 15-puzzle with A to F for 10 to 15, as one line of decimal numbers; else nothing."""
    digits = re.sub(r"[\s,;/|]", "", "".join(line.text for line in lines)).upper()
    digits = re.sub("[-_.*X]", "0", digits)
    if sorted(digits) != list("0123456789ABCDEF"):
        return []
    return [Line(1, " ".join(str(int(digit, 16)) for digit in digits))]


def _without_titles(lines: list[Line]) -> list[Line]:
    """Lines with words are titles, unless they look like a row with one mistyped tile."""
    words = [_words_of(line.text) for line in lines]
    is_spaced = any(len(found) > 1 and all(map(_is_tile, found)) for found in words)
    strays = [
        [word for word in found if not _is_tile(word) and (is_spaced or not _is_packed(word))]
        for found in words
    ]
    plain = [index for index, found in enumerate(strays) if not found]
    if not plain:
        labelled = [Line(number, text.partition(":")[2] or text) for number, text in lines]
        return [line for line in labelled if sum(map(str.isdigit, line.text)) >= 3]
    width = grids.usual_length([words[index] for index in plain])

    def is_row(index: int) -> bool:
        is_inside = plain[0] < index < plain[-1]
        return is_inside or not strays[index] or _is_mistyped_row(lines[index].text, width)

    return [line for index, line in enumerate(lines) if is_row(index)]


def _is_mistyped_row(text: str, width: int) -> bool:
    cells = [cell.strip("[](){}") for cell in grids.split_cells(text, _SPACES)]
    strays = [cell for cell in cells if not _is_tile(cell)]
    is_like_a_title = _WORD.match(cells[0]) and (width < 3 or ":" in cells[0])
    return (
        len(cells) == width > 1 and len(strays) == 1 and cells.count("") < 2 and not is_like_a_title
    )


def _words_of(text: str) -> list[str]:
    words = re.findall(r"[^\s,;/|\[\](){}\"']+", text.replace("\\n", "/"))
    return [grids.as_whole_number(word) for word in words]


def _is_size_line(lines: list[Line]) -> bool:
    """Whether the first line is `3` or `3 4`, and the rest has that many cells."""
    sizes = _words_of(lines[0].text) if len(lines) > 1 else []
    if not 1 <= len(sizes) <= 2 or not all(re.fullmatch("[0-9]{1,3}", size) for size in sizes):
        return False
    rest = [cell.lstrip("0") for row in _cells(lines[1:])[0] for cell in row]
    # A first row of two tiles can match the count as well, but its tiles do not come again.
    return len(rest) == int(sizes[0]) * int(sizes[-1]) > int(sizes[0]) > 1 and sizes[0] in rest


def _cells(lines: list[Line]) -> tuple[list[list[str]], list[Line]]:
    cells = [grids.split_cells(line.text, _SPACES) for line in lines]
    if len(cells) > 1:
        cells = grids.without_empty_columns(cells)
    flat = [cell for row in cells for cell in row]
    if len(cells) == 1 and len(flat) > 2 and flat[-1] == "" and "0" in flat:
        return [flat[:-1]], lines
    if len(cells) > 1 and grids.usual_length(cells) > 1:
        return _with_unwritten_blank(cells, lines), lines
    # One character a tile, as in 867254301 or 867/254/301.
    packed = flat if len(cells) == 1 else [line.text.strip() for line in lines]
    too_high = any(cell.isdecimal() and len(cell) < 20 and int(cell) > len(flat) for cell in flat)
    if all(map(_is_packed, (row.replace(" ", "0") for row in packed))) and (
        too_high or len(flat) < 4
    ):
        return [list(row.replace(" ", "0")) for row in packed], lines * (len(packed) // len(lines))
    return cells, lines


def _with_unwritten_blank(cells: list[list[str]], lines: list[Line]) -> list[list[str]]:
    """Put the blank where aligned columns leave a visible gap in one short row."""
    width = grids.usual_length(cells)
    short = [index for index, row in enumerate(cells) if len(row) != width]
    has_blank = any(_BLANK.fullmatch(cell) or cell == "0" for row in cells for cell in row)
    if has_blank or len(short) != 1 or len(cells[short[0]]) != width - 1:
        return cells
    spans = [[match.span() for match in re.finditer(r"\S+", line.text)] for line in lines]
    found = spans.pop(short[0])
    if any(len(row) != width for row in spans):
        return cells
    columns = [
        (min(a for a, _ in column), max(b for _, b in column))
        for column in zip(*spans, strict=True)
    ]
    gaps = [
        column
        for column, (left, right) in enumerate(columns)
        if left < len(lines[short[0]].text) and not any(a < right and left < b for a, b in found)
    ]
    if len(gaps) == 1:
        cells[short[0]].insert(gaps[0], "0")
    return cells


def _is_packed(word: str) -> bool:
    return _PACKED.fullmatch(word) is not None and len(re.sub("[0-9]", "", word)) <= 1


def _is_tile(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _BLANK.fullmatch(cell))


def _tile(cell: str, row: int, column: int, lines: list[Line]) -> int:
    if number := _NUMBER.fullmatch(cell):
        return int(number[1])
    if _BLANK.fullmatch(cell):
        return 0
    place = f"{grids.row_name(row, lines)}, column {column + 1}"
    raise InputError(f"{place}: {quoted(cell)} is neither a tile's number nor a blank")


def _shape_of_flat_list(count: int, rows: int | None, cols: int | None) -> tuple[int, int]:
    if rows is None and cols is None:
        rows = math.isqrt(count)
        if rows * rows != count or count < 4:
            raise InputError(
                f"a flat list of {count} tiles is no square board: "
                "give --rows and --cols, or split the rows with /"
            )
    rows = rows or max(1, count // (cols or 1))
    cols = cols or max(1, count // rows)
    if rows * cols != count:
        raise InputError(f"{count} tiles do not fill --rows {rows} by --cols {cols}")
    return rows, cols


def _check_shape(
    found_rows: object, found_cols: object, rows: int | None, cols: int | None
) -> None:
    for name, found, asked in (("rows", found_rows, rows), ("cols", found_cols, cols)):
        if asked is not None and found != asked:
            raise InputError(f"the board has {quoted(found)} {name}, but --{name} says {asked}")

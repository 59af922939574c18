"""A sliding board as text, in every form that people write one, to and from its JSON form.

This module picks the form and settles the shape and the goal. `grid_forms` reads the tiles, and
`Board` then checks that they are all there.
"""

import math
import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, get_args
from urllib.parse import unquote

from tilewright.core import grids
from tilewright.core.checks import one_of, option_name, whole_number
from tilewright.core.errors import InputError, located, quoted
from tilewright.core.grids import Line
from tilewright.sliding.notation import grid_forms
from tilewright.sliding.notation.lost_rows import check_none_lost

Format = Literal["json", "tatham", "grid"]
FORMATS: tuple[str, ...] = get_args(Format)

# A spreadsheet's #N/A or #REF! is a bad cell, not a comment.
_COMMENT = re.compile(r"(#(?!N/A|[A-Z/0]{3,8}[!?])|//|^\s*+%).*")
_TATHAM_ID = re.compile(r"([0-9]{1,9})x([0-9]{1,9}):(.*)", re.I)
_TATHAM_SEED = re.compile(r"\s*+(?:\S{0,200}#)?[0-9]{1,9}x[0-9]{1,9}(?:#|%23)\S+\s*", re.I)
_LINK = re.compile(r"^\s*+https?://[^\s#]*+#(?=[0-9]{1,9}x[0-9])", re.I)
_GOAL_HEADING = re.compile(
    r"\s*+(?:(?:goal|target)(?: state| board)?|目[标標](?:状态|狀態)?)\s*+(?:[:=]|$)(.*)", re.I
)


class Parsed(NamedTuple):
    form: dict[str, Any]
    passed_over: tuple[Line, ...] = ()


def parse(
    text: str, *, format: str | None = None, rows: int | None = None, cols: int | None = None
) -> Parsed:
    """The JSON form of a board's text. `rows` and `cols` give a flat list its shape."""
    grids.check_board_text(text)
    format = None if format is None else one_of(option_name("format"), format, FORMATS)
    rows = None if rows is None else whole_number(option_name("rows"), rows, least=2)
    cols = None if cols is None else whole_number(option_name("cols"), cols, least=2)
    if format == "json" or (format is None and grids.is_json_object(text)):
        return Parsed(_from_json(grids.json_object(text), rows, cols))
    if _TATHAM_SEED.fullmatch(text):
        raise InputError(
            "tatham_seed",
            "this is a random seed, which only Tatham's own generator can turn into a board; "
            "give the game ID instead, from Game > Specific, as in 3x2:4,5,0,1,2,3",
        )
    written = [Line(number, _without_link(text)) for number, text in grids.read_lines(text)]
    lines = grids.filled([Line(number, _COMMENT.sub("", text)) for number, text in written])
    start, goal = _split_off_goal(lines)
    of_goal = {line.number for line in lines} - {line.number for line in start}
    around = [line for line in written if line.number not in of_goal]
    form, used = _from_lines(start, format, rows, cols, around)
    used += [line for line in lines if _GOAL_HEADING.fullmatch(line.text)]
    if len(goal) == 1 and goal[0].text.strip().isalpha():
        form["goal"], used = goal[0].text.strip().lower(), used + goal
    elif goal:
        with located("the goal"):
            drawn, used_by_goal = _from_lines(goal, None, form["rows"], form["cols"], [])
        form["goal"], used = drawn["tiles"], used + used_by_goal
    return Parsed(form, grids.passed_over(text, used))


def write(
    rows: int, cols: int, tiles: Sequence[int], goal: str | Sequence[int] | None = None
) -> str:
    """Aligned rows with `.` as the blank, then the goal where it is not the usual one."""
    width = len(str(rows * cols - 1))
    cells = [str(tile or ".").rjust(width) for tile in tiles]
    text = "\n".join(" ".join(cells[row * cols : (row + 1) * cols]) for row in range(rows))
    if goal is None:
        return text
    if isinstance(goal, str):
        return f"{text}\ngoal: {goal}"
    return f"{text}\ngoal:\n{write(rows, cols, goal)}"


def _from_json(form: dict[str, Any], rows: int | None, cols: int | None) -> dict[str, Any]:
    tiles = form.get("tiles")
    if not isinstance(tiles, list) or not tiles:
        return form
    nested = all(isinstance(row, list) for row in tiles)
    if nested:
        grids.check_rectangular(tiles)
        shape = {"rows": len(tiles), "cols": len(tiles[0])}
        form = shape | form | {"tiles": [tile for row in tiles for tile in row]}
    elif "rows" not in form or "cols" not in form:
        given = [
            whole_number(key, form[key], 2) if key in form else None for key in ("rows", "cols")
        ]
        found = _shape_of_flat_list(len(tiles), given[0] or rows, given[1] or cols)
        form = form | dict(zip(("rows", "cols"), found, strict=True))
    _check_shape(form["rows"], form["cols"], rows, cols)
    counted = {key: _counted_from_one(form.get(key)) for key in ("tiles", "goal")}
    return form | {key: tiles for key, tiles in counted.items() if tiles}


def _counted_from_one(tiles: object) -> list[int] | None:
    """Our numbers for tiles that are counted from 0 with -1 as the blank, if these are."""
    if not isinstance(tiles, list) or any(type(tile) is not int for tile in tiles):
        return None
    is_from_zero = sorted(tiles) == list(range(-1, len(tiles) - 1))
    return [tile + 1 for tile in tiles] if is_from_zero else None


def _without_link(text: str) -> str:
    """The game ID in a link to Tatham's game; any other text as it is."""
    link = _LINK.match(text)
    return unquote(text[link.end() :]) if link else text


def _split_off_goal(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    for index, (number, text) in enumerate(lines):
        if heading := _GOAL_HEADING.fullmatch(text):
            before, after = lines[:index], lines[index + 1 :]
            if heading[1].strip() and "[" not in heading[1]:
                return before + after, [Line(number, heading[1])]
            return before, grids.filled([Line(number, heading[1]), *after])
    return lines, []


def _from_lines(
    lines: list[Line], format: str | None, rows: int | None, cols: int | None, written: list[Line]
) -> tuple[dict[str, Any], list[Line]]:
    """A board's JSON form, and the lines that gave it. None of those `written` may be lost."""
    game_ids = {line: found for line in lines if (found := _TATHAM_ID.fullmatch(line.text.strip()))}
    if sum(bool(found[3]) for found in game_ids.values()) > 1:
        raise grids.several_boards()
    id_line, game_id = next(iter(game_ids.items()), (Line(1, ""), None))
    if format == "tatham" and not game_id:
        raise InputError(
            "not_game_id", "a Tatham game ID looks like 3x2:4,5,0,1,2,3, with the width first"
        )
    if game_id and game_id[3] and format != "grid":
        _check_shape(int(game_id[2]), int(game_id[1]), rows, cols)
        for line in lines:
            if re.fullmatch(r"\W*+(?:\d++\W*+){2,}", line.text):
                raise grids.may_be_row(line)
        lines, rows, cols = [Line(id_line.number, game_id[3])], int(game_id[2]), int(game_id[1])

    grid, used = grid_forms.read(lines)
    tiles = [tile for row in grid for tile in row]
    if len(grid) == 1:
        rows, cols = _shape_of_flat_list(len(tiles), rows, cols)
    else:
        _check_shape(len(grid), len(grid[0]), rows, cols)
        rows, cols = len(grid), len(grid[0])
    check_none_lost(written, used, tiles, rows, cols)
    tiles = _counted_from_one(tiles) or [max(tile, 0) for tile in tiles]
    if 0 not in tiles:
        tiles = [0 if tile == len(tiles) else tile for tile in tiles]
    return {"rows": rows, "cols": cols, "tiles": tiles}, used


def _shape_of_flat_list(count: int, rows: int | None, cols: int | None) -> tuple[int, int]:
    if rows is None and cols is None:
        rows = math.isqrt(count)
        if rows * rows != count or count < 4:
            raise InputError(
                "shape_unknown",
                "a flat list of {count} tiles is no square board: "
                "give `rows` and `cols`, or split the rows with /",
                count=count,
            )
    rows = rows or max(1, count // (cols or 1))
    cols = cols or max(1, count // rows)
    if rows * cols != count:
        raise InputError(
            "shape_unfilled",
            "{count} tiles do not fill `rows={rows}` by `cols={cols}`",
            count=count,
            rows=rows,
            cols=cols,
        )
    return rows, cols


def _check_shape(
    found_rows: object, found_cols: object, rows: int | None, cols: int | None
) -> None:
    for name, found, asked in (("rows", found_rows, rows), ("cols", found_cols, cols)):
        if asked is not None and found != asked:
            raise InputError(
                "shape_differs",
                "the board has {found} {name}, but {name:option} says {asked}",
                found=quoted(found),
                name=name,
                asked=asked,
            )

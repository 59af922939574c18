"""A board as a list of its pieces: CSV under a header, or JSON objects.

Each *entry* gives a piece's top left cell, and either its width and height or, for a car, its
orientation and length. Cells are counted from 0 or from 1, whichever puts them on the board.
"""

import re
import string
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from tilewright.core import grids
from tilewright.core.checks import known_keys, one_of, whole_number
from tilewright.core.errors import InputError, LimitError, located
from tilewright.core.grids import Line
from tilewright.klotski.notation import rush_hour
from tilewright.klotski.notation.cells import CLASSIC_SIZE, MAX_PIECES, MAX_SIDE, write_grid
from tilewright.klotski.notation.grid_forms import Size
from tilewright.klotski.notation.source import Read, Source
from tilewright.klotski.notation.titles import is_prose
from tilewright.klotski.rules import Cell, Ground, Piece

LIST_KEYS = ("pieces", "blocks", "cars", "vehicles")

_NAMES = {
    "label": "label name id letter symbol piece block car vehicle 名称 名稱 名字 棋子",
    "row": "row y top r 行",
    "col": "col column x left c 列",
    "width": "width w cols colspan 宽 寬 宽度 寬度",
    "height": "height h rows rowspan 高 高度",
    "length": "length len size 长度 長度",
    "orientation": "orientation direction dir orient 方向",
    "horizontal": "horizontal",
    "vertical": "vertical",
    "red": "red target main primary",
    "colour": "color colour",
    "unused": "type kind shape image img note notes remark remarks comment 备注 備註",
}
_FIELD_OF = {name: field for field, names in _NAMES.items() for name in names.split()}
_IS_LEVEL = dict.fromkeys(["h", "horizontal", "横", "橫"], True)
_IS_LEVEL |= dict.fromkeys(["v", "vertical", "竖", "豎"], False)
_IS_TRUE = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_LABEL = re.compile(r"\w[\w ]{0,15}")
_SIZE_KEYS = {"rows": 0, "height": 0, "cols": 1, "columns": 1, "width": 1}


class _Entry(NamedTuple):
    label: str
    corner: Cell
    size: Size
    is_car: bool
    is_red: bool


def from_table(source: Source) -> Read | None:
    """The board whose pieces are listed under a line that names `row` and `col` among others."""
    lines = grids.filled(grids.without_frame(source.lines))
    lines = [line for line in lines if any(grids.split_cells(line.text))]
    table = grids.without_empty_columns([grids.split_cells(line.text) for line in lines])
    is_header = [{"row", "col"} <= set(map(_field, cells)) for cells in table]
    at = is_header.index(True) if any(is_header) else len(table)
    # A row of a grid may hold x and y too, but no numbers stand below both.
    if at + 1 >= len(table) or not _has_numbers(table[at], table[at + 1]):
        return None
    header, titles, entries = table[at], [], []
    for index, (line, cells) in enumerate(zip(lines, table, strict=True)):
        if index == at:
            continue
        is_remark = index < at or is_prose(line.text)
        has_fields = grids.separator_of(line.text) and sum(map(bool, cells)) >= len(header)
        if is_remark and not has_fields and len(re.findall(r"\b\d\d?\b", line.text)) <= 2:
            titles.append(line)
            continue
        if index < at or line.text.lstrip().startswith(("#", "//")):
            raise grids.may_be_row(line)
        with located(f"line {line.number}"):
            if len(cells) != len(header):
                raise InputError(
                    "uneven_entry",
                    "it has {cells:#cell}, but the header has {width}",
                    cells=len(cells),
                    width=len(header),
                )
            entries.append(_entry(list(zip(header, cells, strict=True))))
    return Read(_board(entries, None, source.has_goal), titles)


def from_json(data: Any, has_goal: bool) -> dict[str, Any]:
    """The board of an array of pieces, or of an object that has one beside its size and goal."""
    record = dict(data) if isinstance(data, Mapping) else {"pieces": data}
    key = next(key for key in LIST_KEYS if key in record)
    items = record.pop(key)
    known_keys("key", record, [*_SIZE_KEYS, "size", "goal", "name", "meta"])
    if not isinstance(items, list) or not all(isinstance(item, Mapping) for item in items):
        raise unnamed_list()
    sides = [record.pop("size", None)] * 2
    for name in _SIZE_KEYS.keys() & record.keys():
        sides[_SIZE_KEYS[name]] = record.pop(name)
    size = None
    if sides != [None, None]:
        size = (
            whole_number("rows", sides[0], 1, MAX_SIDE),
            whole_number("cols", sides[1], 1, MAX_SIDE),
        )
    entries = []
    for number, item in enumerate(items, 1):
        with located(f"piece {number}"):
            entries.append(_entry(_flattened(item)))
    return _board(entries, size, has_goal or "goal" in record) | record


def check_is_no_list(lines: Sequence[Line]) -> None:
    """Refuse lines of a few numbers each, which are no grid that could be solved."""
    texts = (
        re.sub(r"[\[\](){}]", " ", line.text).strip(" ,") for line in grids.without_brackets(lines)
    )
    table = [grids.split_cells(text) for text in texts if text]
    if is_packed := grids.usual_length(table) == 1:
        table = [list(cells[0]) for cells in table]
    width = grids.usual_length(table)
    entries = [cells for cells in table if len(cells) == width]
    if not 3 <= width <= 7 or 2 * len(entries) <= len(table):
        return
    columns = [{cell.lower() for cell in column} for column in zip(*entries, strict=True)]
    numeric = sum(all(map(str.isdecimal, column)) for column in columns)
    has_orientation = any(column <= _IS_LEVEL.keys() for column in columns)
    is_grid = is_packed or (len(entries), width) in (CLASSIC_SIZE, rush_hour.SIZE)
    if numeric >= 2 if has_orientation else numeric >= 3 and len(entries) > width and not is_grid:
        raise unnamed_list()


def unnamed_list() -> InputError:
    return InputError(
        "unnamed_list",
        "this looks like a list of pieces, but does not say what its columns mean; put their "
        "names on a first line, as in row,col,orientation,length or x,y,width,height, or as keys "
        "in JSON; if it is a grid, add a line such as 'goal: A 3 1'",
    )


def _field(name: object) -> str | None:
    plain = re.sub(r"^(is|start|pos)(?=.)|[\W_]", "", str(name).lower().strip())
    return _FIELD_OF.get(plain)


def _has_numbers(header: Sequence[str], cells: Sequence[str]) -> bool:
    places = [
        cell for name, cell in zip(header, cells, strict=False) if _field(name) in ("row", "col")
    ]
    return any(len(name) > 1 for name in header) or all(map(str.isdecimal, places))


def _flattened(item: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """An object's pairs, with those of the objects inside it, such as its `position`."""
    inner = [
        pair for value in item.values() if isinstance(value, Mapping) for pair in value.items()
    ]
    return [pair for pair in item.items() if not isinstance(pair[1], Mapping)] + inner


def _entry(pairs: Sequence[tuple[str, Any]]) -> _Entry:
    known_keys("field", [name for name, _ in pairs if not _field(name)], _FIELD_OF)
    fields: dict[str | None, Any] = {}
    for name, value in pairs:
        if value not in ("", None):
            field = _field(name)
            if field in fields and field not in ("label", "unused"):
                raise InputError("field_twice", "{field} is given twice", field=field)
            fields.setdefault(field, value)

    def number(field: str, least: int) -> int:
        value = fields.get(field, "")
        with suppress(ValueError):
            value = int(value) if isinstance(value, str) else value
        return whole_number(field, value, least, MAX_SIDE)

    def choice(field: str, meanings: Mapping[str, bool]) -> bool:
        return meanings[one_of(field, str(fields[field]), meanings)]

    ways = {choice("orientation", _IS_LEVEL)} if "orientation" in fields else set()
    ways |= {
        choice(f, _IS_TRUE) == (f == "horizontal")
        for f in ("horizontal", "vertical")
        if f in fields
    }
    if "width" in fields or "height" in fields:
        size = number("height", 1), number("width", 1)
    elif len(ways) == 1:
        size = (1, number("length", 1)) if True in ways else (number("length", 1), 1)
    else:
        raise InputError(
            "no_piece_size", "a piece needs a width and a height, or an orientation and a length"
        )
    label = str(fields.get("label", ""))
    is_red = "red" in (label.lower(), str(fields.get("colour")).lower())
    is_red = choice("red", _IS_TRUE) if "red" in fields else is_red
    return _Entry(label, (number("row", 0), number("col", 0)), size, bool(ways), is_red)


def _board(entries: Sequence[_Entry], size: Size | None, has_goal: bool) -> dict[str, Any]:
    if len(entries) > MAX_PIECES:
        raise LimitError(
            "too_many_blocks",
            "the board has {pieces} pieces, beyond the limit of {limit}",
            pieces=len(entries),
            limit=MAX_PIECES,
        )
    if not entries:
        raise InputError("no_blocks", "the board has no pieces")
    are_long = all(min(entry.size) == 1 < max(entry.size) for entry in entries)
    rails = are_long and (not has_goal or all(entry.is_car for entry in entries))
    size = size or (rush_hour.SIZE if rails else CLASSIC_SIZE)
    labels = [entry.label for entry in entries]
    if not all(map(_LABEL.fullmatch, labels)):
        spare = (
            *string.ascii_uppercase.translate(str.maketrans("", "", "ARX")),
            *map(str, range(1, MAX_PIECES)),
        )
        labels = list(spare[: len(entries)])
    placings = [p for first in (0, 1) if (p := _placed(entries, labels, first, size))]
    if not placings:
        raise InputError(
            "pieces_off_board",
            "counted from 0 or from 1, the pieces do not fit {rows} rows and {cols} columns; see "
            "that x is the column, or give the size, as in "
            '{{"rows": 7, "cols": 7, "pieces": [...]}}',
            rows=size[0],
            cols=size[1],
        )
    goals: list[dict[str, Any]] = [{}] * len(placings)
    if rails and not has_goal:
        placings, goals = _with_exit(entries, placings, size)
    if len(placings) > 1:
        raise InputError(
            "unknown_origin",
            "the pieces fit whether they are counted from 0 or from 1; draw the board as a grid",
        )
    ground = Ground(*size, frozenset(), frozenset(), rails)
    rows = write_grid(ground, sorted(placings[0], key=lambda piece: piece.cells))
    return {"rows": rows, **({"rails": True} if rails else {}), **goals[0]}


def _placed(
    entries: Sequence[_Entry], labels: Sequence[str], first: int, size: Size
) -> list[Piece] | None:
    """The pieces, if they lie on the board when its `first` row and column have that number."""
    pieces = []
    owners: dict[Cell, int] = {}
    for number, (entry, label) in enumerate(zip(entries, labels, strict=True), 1):
        spans = zip(entry.corner, entry.size, strict=True)
        rows, cols = (range(start - first, start - first + extent) for start, extent in spans)
        if min(rows.start, cols.start) < 0 or rows.stop > size[0] or cols.stop > size[1]:
            return None
        pieces.append(Piece(label, tuple(product(rows, cols))))
        for cell in pieces[-1].cells:
            if owners.setdefault(cell, number) != number:
                raise InputError(
                    "pieces_overlap",
                    "pieces {first} and {second} of the list overlap",
                    first=owners[cell],
                    second=number,
                )
    return pieces


def _with_exit(
    entries: Sequence[_Entry], placings: list[list[Piece]], size: Size
) -> tuple[list[list[Piece]], list[dict[str, Any]]]:
    """The placings that Rush Hour allows, and their goals. The red car tells the middle row."""
    lane = (size[0] - 1) // 2
    marked = [index for index, entry in enumerate(entries) if entry.is_red]
    found, fault = [], None
    for pieces in placings:
        try:
            if len(marked) == 1 and pieces[marked[0]].size[0] == 1:
                red = pieces[marked[0]]
            else:
                red = rush_hour.red_car([pieces[i] for i in marked] or pieces, lane=lane)
        except InputError as error:
            fault = error
        else:
            found.append((pieces, red))
    if fault and not found:
        raise fault
    found = [(pieces, red) for pieces, red in found if red.corner[0] == lane] or found
    return [p for p, _ in found], [{"goal": rush_hour.goal_of(red, size)} for _, red in found]

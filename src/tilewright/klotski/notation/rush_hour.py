"""Rush Hour: cars on a 6x6 board, of which the red one must leave by the right of the third row.

Michael Fogleman calls that car A, an empty cell `o` and a wall `x`. ThinkFun's cards call it X.
A drawn exit may be on any side, and a first line such as `7 7` may then give another size.
"""

import re
from collections import Counter
from collections.abc import Sequence

from tilewright.core import grids
from tilewright.core.errors import InputError, quoted
from tilewright.klotski.notation import grid_forms
from tilewright.klotski.notation.cells import EMPTY, WALL, as_rows, read_grid
from tilewright.klotski.notation.exits import Exit, take_exit
from tilewright.klotski.notation.grid_forms import Size
from tilewright.klotski.notation.source import Read, Source
from tilewright.klotski.rules import Piece

SIDE = 6
SIZE = (SIDE, SIDE)
USUAL_EXIT = Exit("R", 2)

_CAR_SIZES = {(1, 2), (1, 3), (2, 1), (3, 1)}
_RED_LABELS = ("A", "X", "R")
# The numbers are the length of the solution, and the count of positions.
_LINE = re.compile(r"(?:\d+[ \t,]+)?([^\s/,;]{36})(?:[ \t,/]+\d+)*")
_SIZE_LINE = re.compile(r"\s*+([3-9]|[12][0-9]) +([3-9]|[12][0-9])\s*")


def read(source: Source) -> Read | None:
    if found := source.only_word(_LINE.fullmatch):
        cells = _with_plain_marks(grid_forms.with_plain_empties(found[0][1]))
        return Read(_form(cells, SIZE, None, source), found[1])
    if source.has_goal and not source.format:
        return None
    first = grids.filled(source.lines)[0]
    stated = _SIZE_LINE.fullmatch(first.text)
    size = (int(stated[1]), int(stated[2])) if stated else SIZE
    lines, way_out = take_exit(source.lines, *size) or (source.lines, None)
    header = []
    if stated and (way_out or size == SIZE):  # The count of the cars may follow the size.
        header = [
            first,
            *(line for line in grids.filled(lines)[1:2] if re.fullmatch(r"\s*\d\d?\s*", line.text)),
        ]
    elif stated:
        return None
    try:
        table = grid_forms.read([line for line in lines if line not in header], None, size)
    except InputError:
        return None
    cells = [cell for row in table.rows for cell in row]
    dots_mark_gnome_goal = "*" in cells and 0 < cells.count(EMPTY) <= cells.count("*")
    if (len(table.rows), len(table.rows[0])) != size or dots_mark_gnome_goal:
        return None
    cells = _with_plain_marks(cells, size[1])
    cars = read_grid(as_rows(cells, size[1]), ()).pieces
    if source.format or (cars and all(is_car(car) or (way_out and _is_long(car)) for car in cars)):
        return Read(_form(cells, size, way_out, source), [*header[1:], *table.titles])
    return None


def is_car(piece: Piece) -> bool:
    return piece.size in _CAR_SIZES and _is_long(piece)


def goal_of(red: Piece, size: Size, direction: str = "R") -> dict[str, list[int]]:
    (row, col), (height, width) = red.corner, red.size
    ends = {"U": [0, col], "D": [size[0] - height, col], "L": [row, 0], "R": [row, size[1] - width]}
    return {red.label: ends[direction]}


def red_car(
    cars: Sequence[Piece], way_out: Exit | None = None, lane: int = USUAL_EXIT.lane
) -> Piece:
    """The one car that can be meant. Where no exit is drawn, its name may tell its row."""
    direction, lane = way_out or ("R", lane)
    across = int(direction in "UD")
    aligned = [car for car in cars if car.size[across] == 1]
    in_lane = [car for car in aligned if car.corner[across] == lane]

    def named(among: Sequence[Piece], *labels: str) -> list[Piece]:
        return [car for car in among if car.label.upper() in labels]

    if way_out:
        likely = named(in_lane, "P") or named(in_lane, *_RED_LABELS) or in_lane
        rivals = named(cars, "P") or named(cars, "X")
    else:
        likely = named(in_lane, *_RED_LABELS) or in_lane or named(aligned, "A")
        rivals = named(aligned, "X")
    likely = list(dict.fromkeys(likely + rivals))
    if len(likely) > 1:
        raise InputError(
            "several_red_cars",
            "any of {labels} may be the red car; call the one that must get out X, and no other "
            "car on its row A or R",
            labels=", ".join(quoted(car.label) for car in likely),
        )
    if not likely or (way_out and likely[0] not in in_lane):
        raise InputError(
            "no_red_car",
            "a Rush Hour board needs a car in line with its exit, which is right of the third "
            "row unless it is drawn; or a level car A",
        )
    return likely[0]


def _form(cells: list[str], size: Size, way_out: Exit | None, source: Source) -> dict[str, object]:
    form: dict[str, object] = {"rows": as_rows(cells, size[1]), "rails": True}
    if not source.has_goal:
        red = red_car(read_grid(form["rows"], ()).pieces, way_out)
        form["goal"] = goal_of(red, size, (way_out or USUAL_EXIT).direction)
    return form


def _with_plain_marks(cells: list[str], width: int = SIDE) -> list[str]:
    """`o` is empty only where nothing else is, and `x` a wall only where it is no likely car."""

    def is_one_car(label: str) -> bool:
        pieces = read_grid(as_rows([c if c == label else EMPTY for c in cells], width), ()).pieces
        return len(pieces) == 1 and is_car(pieces[0])

    has_dots = EMPTY in cells
    if has_dots and "o" in cells and not is_one_car("o"):
        raise grid_forms.two_empty_signs(EMPTY, "o")
    is_lower_case = "".join(cells).islower()
    exit_row = "".join(cells[USUAL_EXIT.lane * width :][:width])
    is_red = "xx" in exit_row and "aa" not in exit_row.lower()
    if not (is_one_car("x") and ((is_lower_case and has_dots) or is_red)):
        cells = [WALL if cell == "x" else cell for cell in cells]
    if has_dots:
        return cells
    commonest, times = Counter(cells).most_common(1)[0]
    empty = commonest if times > 3 and commonest != WALL else "o"
    return [EMPTY if cell == empty else cell for cell in cells]


def _is_long(piece: Piece) -> bool:
    return min(piece.size) == 1 < max(piece.size) == len(piece.cells)

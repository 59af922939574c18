"""The exit of a Rush Hour board, where it is drawn as one sign just outside the grid."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tilewright.core import grids
from tilewright.core.grids import Line

_SIGNS = "K=<>^v←↑→↓"
_NO_CELL = " \t|"


class Exit(NamedTuple):
    """The way out, as U, D, L or R, and the row or column that leads there."""

    direction: str
    lane: int


def take_exit(lines: Sequence[Line], rows: int, cols: int) -> tuple[list[Line], Exit] | None:
    """The lines without the exit's sign, if they have one, and that exit."""
    lines = grids.filled([line for line in lines if grids.without_frame([line])])
    grid = [line for line in lines if len(_places(line)) in (cols, cols + 1)][-rows:]
    if len(grid) < rows:
        return None
    first, last = lines.index(grid[0]), lines.index(grid[-1])
    for direction, index, row in (("U", first - 1, grid[0]), ("D", last + 1, grid[-1])):
        sign = (
            re.fullmatch(rf"\s*+([{_SIGNS}])\s*", lines[index].text)
            if 0 <= index < len(lines)
            else None
        )
        if sign and sign.start(1) in _places(row):
            lane = _places(row).index(sign.start(1))
            return lines[:index] + lines[index + 1 :], Exit(direction, lane)
    longer = [line for line in grid if len(_places(line)) > cols]
    for line in longer if len(longer) == 1 else ():
        for direction, at in (("L", _places(line)[0]), ("R", _places(line)[-1])):
            mark = line.text[at]
            if mark in _SIGNS and sum(row.text.count(mark) for row in grid) == 1:
                wall = "|" if line.text.count("|") == 1 else " "
                mended = Line(line.number, line.text[:at] + wall + line.text[at + 1 :])
                lines[lines.index(line)] = mended
                return lines, Exit(direction, grid.index(line))
    return None


def _places(line: Line) -> list[int]:
    return [at for at, sign in enumerate(line.text) if sign not in _NO_CELL]

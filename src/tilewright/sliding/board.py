"""A board: its tiles and its goal, checked, from any of the forms in which they are given."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from tilewright.core.checks import format_version, known_keys, whole_number
from tilewright.core.errors import InputError, located, quoted
from tilewright.core.files import StrPath, read_bytes
from tilewright.core.grids import Line
from tilewright.core.messages import Message
from tilewright.core.text import MAX_TEXT_BYTES, parse_bytes
from tilewright.sliding.moves import BLANK, Moves, movable_cells, tiles_after
from tilewright.sliding.notation import parsing

if TYPE_CHECKING:
    from PIL.Image import Image

    from tilewright.core.pictures import PictureSource

MIN_SIDE = 2
MAX_SIDE = 100
BOARD_VERSION = 1
GOALS = ("last", "first", "snail")

_KEYS = ("rows", "cols", "tiles", "goal", "version", "name", "meta")


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """Tiles in rows and columns, and the arrangement that they should reach.

    `passed_over` has the number and text of each title or comment in the text that it came from.
    """

    rows: int
    cols: int
    tiles: tuple[int, ...]
    goal: tuple[int, ...]
    passed_over: tuple[Line, ...] = field(default=(), compare=False)

    def __init__(self, rows: int, cols: int, tiles: Iterable[int], goal: "Goal" = "last") -> None:
        """`goal` is "last", "first", "snail", or another board in any form."""
        rows, cols = checked_size(rows, cols)
        tiles = _checked_tiles(tiles, rows, cols)
        with located("the goal"):
            goal = _goal_tiles(goal, rows, cols)
        vars(self).update(rows=rows, cols=cols, tiles=tiles, goal=goal)

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        format: str | None = None,
        rows: int | None = None,
        cols: int | None = None,
        goal: "Goal | None" = None,
    ) -> "Board":
        """The board in a text. A `goal` given here replaces any that the text names."""
        record, passed_over = parsing.parse(text, format=format, rows=rows, cols=cols)
        board = cls.from_dict(record if goal is None else {**record, "goal": goal})
        vars(board).update(passed_over=passed_over)
        return board

    @classmethod
    def read(
        cls,
        path: StrPath,
        *,
        format: str | None = None,
        encoding: str | None = None,
        rows: int | None = None,
        cols: int | None = None,
        goal: "Goal | None" = None,
    ) -> "Board":
        data = read_bytes(path, MAX_TEXT_BYTES)
        with located(path):
            parse = partial(cls.parse, format=format, rows=rows, cols=cols, goal=goal)
            return parse_bytes(data, parse, encoding)

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> "Board":
        if not isinstance(record, Mapping):
            raise InputError(
                "not_tile_record",
                "a board is an object with rows, cols and tiles: {value}",
                value=quoted(record),
            )
        format_version("the board", record.get("version", 1), BOARD_VERSION)
        known_keys("board key", record, _KEYS)
        for key in ("rows", "cols", "tiles"):
            if key not in record:
                raise InputError("missing_board_key", "the board has no {key!r}", key=key)
        return cls(record["rows"], record["cols"], record["tiles"], record.get("goal", "last"))

    def to_dict(self) -> dict[str, Any]:
        size = {"rows": self.rows, "cols": self.cols}
        return {**size, "tiles": list(self.tiles), "goal": list(self.goal)}

    def __str__(self) -> str:
        goal = self._goal_name() or list(self.goal)
        return parsing.write(self.rows, self.cols, self.tiles, None if goal == "last" else goal)

    def __repr__(self) -> str:
        goal = self._goal_name() or self.goal
        ending = "" if goal == "last" else f", goal={goal!r}"
        return f"Board({self.rows}, {self.cols}, {self.tiles}{ending})"

    @property
    def is_solved(self) -> bool:
        return self.tiles == self.goal

    def legal_moves(self) -> tuple[str, ...]:
        """The directions in which some tile can slide."""
        return tuple(movable_cells(self.rows, self.cols)[self.tiles.index(BLANK)])

    def apply(self, moves: Moves) -> "Board":
        """The board after a path such as "R2D3", or after a list of directions or of tiles."""
        tiles = tiles_after(self.rows, self.cols, self.tiles, moves)
        return Board(self.rows, self.cols, tiles, self.goal)

    def draw(self, picture: "PictureSource | None" = None, *, numbers: bool = False) -> "Image":
        """The board with numbered tiles, or cut from a picture; `numbers` writes them on it."""
        from tilewright.sliding import drawing

        return drawing.draw(self, picture, numbers)

    def _repr_png_(self) -> bytes:
        from tilewright.core.pictures import encode_picture

        return encode_picture(self.draw())

    def _goal_name(self) -> str | None:
        return next((g for g in GOALS if named_goal(g, self.rows, self.cols) == self.goal), None)


Goal = str | Sequence[int] | Sequence[Sequence[int]] | os.PathLike[str] | Board
Puzzle = Board | str | os.PathLike[str] | Mapping[str, Any] | Sequence[Any]


def as_board(
    puzzle: Puzzle,
    *,
    goal: "Goal | None" = None,
    rows: int | None = None,
    cols: int | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> Board:
    """A board from a `Board`, a text, a path object, the JSON form, or a list or array of tiles."""
    if isinstance(puzzle, os.PathLike):
        return Board.read(puzzle, format=format, encoding=encoding, rows=rows, cols=cols, goal=goal)
    if isinstance(puzzle, list | tuple | np.ndarray):
        puzzle = _list_as_text(puzzle)
    if isinstance(puzzle, str):
        return Board.parse(puzzle, format=format, rows=rows, cols=cols, goal=goal)
    if not isinstance(puzzle, Board | Mapping):
        raise InputError(
            "not_tile_board",
            "a board is a text, a path, a list or a Board, not {value}",
            value=quoted(puzzle),
        )
    board = puzzle if isinstance(puzzle, Board) else Board.from_dict(puzzle)
    for name, given, real in (("rows", rows, board.rows), ("cols", cols, board.cols)):
        if given not in (None, real):
            raise InputError(
                "other_board_size",
                "the board has {real} {side}, but {side:option} is {given}",
                real=real,
                side=name,
                given=quoted(given),
            )
    return board if goal is None else Board(board.rows, board.cols, board.tiles, goal)


def checked_size(rows: object, cols: object) -> tuple[int, int]:
    return (
        whole_number("rows", rows, MIN_SIDE, MAX_SIDE),
        whole_number("cols", cols, MIN_SIDE, MAX_SIDE),
    )


def named_goal(name: str, rows: int, cols: int) -> tuple[int, ...]:
    count = rows * cols
    if name == "first":
        return tuple(range(count))
    in_order = (*range(1, count), BLANK)
    if name == "last":
        return in_order
    spiral: list[int] = []
    cells = np.arange(count).reshape(rows, cols)
    while cells.size:
        spiral += cells[0].tolist()
        cells = np.rot90(cells[1:])
    return tuple(tile for _, tile in sorted(zip(spiral, in_order, strict=True)))


def _list_as_text(tiles: object) -> str:
    """A flat or nested list, in a form from which the notation settles its shape and its blank."""
    try:
        return json.dumps(tiles, default=lambda item: item.tolist())
    except (AttributeError, TypeError, ValueError, RecursionError) as error:
        raise InputError(
            "not_tile_list", "a board's list must hold its tiles' numbers, or rows of them"
        ) from error


def _goal_tiles(goal: Goal, rows: int, cols: int) -> tuple[int, ...]:
    if isinstance(goal, str) and goal.isalpha():
        if goal not in GOALS:
            raise InputError(
                "unknown_goal_name",
                "it must be {names} or a board, not {value}",
                names=", ".join(GOALS),
                value=quoted(goal),
            )
        return named_goal(goal, rows, cols)
    if isinstance(goal, list | tuple) and all(type(tile) is int for tile in goal):
        return _checked_tiles(goal, rows, cols)
    return as_board(goal, rows=rows, cols=cols).tiles


def _checked_tiles(given: Iterable[int], rows: int, cols: int) -> tuple[int, ...]:
    count = rows * cols
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | Mapping):
        raise InputError(
            "tiles_not_numbers", "tiles must be a list of numbers, not {value}", value=quoted(given)
        )
    tiles = tuple(tile if type(tile) is int else whole_number("a tile", tile) for tile in given)
    if len(tiles) != count:
        raise InputError(
            "wrong_tile_count",
            "{rows} rows of {cols} need {needed} tiles, not {given}",
            rows=rows,
            cols=cols,
            needed=count,
            given=len(tiles),
        )
    if missing := set(range(count)).difference(tiles):
        raise _wrong_tile(tiles, cols, min(missing))
    return tiles


def _wrong_tile(tiles: tuple[int, ...], cols: int, missing: int) -> InputError:
    """Name the tile that stands in the place of a missing one."""
    times = Counter(tiles)
    wrong = next(tile for tile in tiles if times[tile] > 1 or not 0 <= tile < len(tiles))
    places = [
        Message("tile_place", "row {row}, column {col}", row=cell // cols + 1, col=cell % cols + 1)
        for cell, tile in enumerate(tiles)
        if tile == wrong
    ]
    named = {"tile": _tile_name(wrong), "missing": _tile_name(missing), "first": places[0]}
    if len(places) > 1:
        return InputError(
            "repeated_tile",
            "{tile} appears more than once ({first} and {second}), and {missing} is missing",
            **named,
            second=places[1],
        )
    return InputError(
        "tile_out_of_range",
        "{tile} is outside 1 to {last} ({first}), and {missing} is missing",
        **named,
        last=len(tiles) - 1,
    )


def _tile_name(tile: int) -> Message:
    if tile == BLANK:
        return Message("the_blank", "the blank")
    return Message("tile_number", "tile {number}", number=quoted(tile))

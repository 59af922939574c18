"""A Klotski board: pieces, walls, gates and goals, as an immutable value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from tilewright.core.checks import flag, format_version, known_keys, one_of, whole_number
from tilewright.core.errors import InputError, LimitError, located, quoted
from tilewright.core.files import StrPath, read_bytes
from tilewright.core.grids import Line
from tilewright.core.text import MAX_TEXT_BYTES, parse_bytes
from tilewright.klotski.names import piece_names
from tilewright.klotski.notation import parsing as notation
from tilewright.klotski.notation.cells import (
    MAX_PIECES,
    MAX_SIDE,
    joined_labels,
    read_grid,
    write_grid,
)
from tilewright.klotski.notation.goals import with_goals, write_goal
from tilewright.klotski.notation.parsing import Goal
from tilewright.klotski.rules import (
    METRICS,
    Cell,
    Ground,
    Metric,
    Move,
    MoveLike,
    Piece,
    Referee,
    are_solved,
    as_move,
    at_goals,
)

if TYPE_CHECKING:
    from PIL.Image import Image

BOARD_VERSION = 2

_KEYS = ("rows", "goal", "rails", "joined", "name", "version", "meta")


@dataclass(frozen=True, repr=False)
class Board:
    """A position and its goal. Make one with `parse`, `read` or `from_dict`.

    `pieces` are in the reading order of their first cells. Only a piece with a goal may enter
    a gate. On `rails`, each piece keeps to its long axis. `format` is the notation that it was
    read in, or "level", and `passed_over` the number and text of each title or comment there.
    """

    rows: int
    cols: int
    pieces: tuple[Piece, ...]
    walls: frozenset[Cell] = frozenset()
    gates: frozenset[Cell] = frozenset()
    rails: bool = False
    name: str | None = field(default=None, compare=False)
    format: str = field(default="json", compare=False)
    passed_over: tuple[Line, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        whole_number("rows", self.rows, 1, MAX_SIDE)
        whole_number("cols", self.cols, 1, MAX_SIDE)
        if len(self.pieces) > MAX_PIECES:
            raise LimitError(
                "too_many_blocks",
                "the board has {pieces} pieces, beyond the limit of {limit}",
                pieces=len(self.pieces),
                limit=MAX_PIECES,
            )
        object.__setattr__(self, "pieces", tuple(sorted(self.pieces, key=lambda p: p.cells)))
        _check_pieces(self)
        _check_goals(self)

    @classmethod
    def parse(cls, text: str, *, format: str | None = None, goal: Goal | None = None) -> Self:
        """The board in a text of any known notation, or of the one that `format` names.

        A `goal` replaces any that the text states: a grid, or the corner of each label.
        """
        form, found, passed_over = notation.parse(text, format=format, goal=goal)
        board = cls._from_form(form, found, passed_over)
        _check_has_room(board, gates_count="goal" in form)
        return board

    @classmethod
    def read(
        cls,
        path: StrPath,
        *,
        format: str | None = None,
        encoding: str | None = None,
        goal: Goal | None = None,
    ) -> Self:
        data = read_bytes(path, MAX_TEXT_BYTES)
        with located(path):
            return parse_bytes(data, partial(cls.parse, format=format, goal=goal), encoding)

    @classmethod
    def from_dict(cls, form: Mapping[str, Any]) -> Self:
        """The board in its JSON form."""
        return cls._from_form(form, "json")

    @classmethod
    def _from_form(
        cls, form: Mapping[str, Any], format: str, passed_over: tuple[Line, ...] = ()
    ) -> Self:
        if not isinstance(form, Mapping):
            raise InputError(
                "not_board_object",
                "a board must be an object with 'rows', not {value}",
                value=quoted(form),
            )
        format_version("the board", form.get("version", 1), BOARD_VERSION)
        known_keys("key", form, _KEYS)
        name = form.get("name")
        if name is not None and not isinstance(name, str):
            raise InputError(
                "name_not_text", "'name' must be text, not {value}", value=quoted(name)
            )
        joined = _as_labels(form.get("joined", ""))
        grid = read_grid(form.get("rows"), joined)
        for label in sorted(joined - {piece.label for piece in grid.pieces}):
            raise InputError(
                "joined_label_unknown",
                "'joined' names {label}, which is not on the board",
                label=quoted(label),
            )
        pieces = with_goals(grid, form.get("goal"), joined)
        rails = flag("'rails'", form.get("rails", False))
        return cls(
            grid.rows, grid.cols, pieces, grid.walls, grid.gates, rails, name, format, passed_over
        )

    def to_dict(self) -> dict[str, Any]:
        joined, goal = joined_labels(self.pieces), write_goal(ground_of(self), self.pieces)
        form = {
            "version": BOARD_VERSION,
            "rows": write_grid(ground_of(self), self.pieces),
            "goal": goal,
            "rails": self.rails,
            "joined": "".join(joined) if all(len(label) == 1 for label in joined) else joined,
            "name": self.name,
        }
        return {key: value for key, value in form.items() if value}

    @property
    def is_solved(self) -> bool:
        return are_solved(self.pieces)

    def legal_moves(self, metric: Metric = "moves") -> tuple[Move, ...]:
        """One move, by a shortest path, to each place that each piece can reach."""
        return tuple(referee_of(self).legal_moves(one_of("metric", metric, METRICS)))

    def apply(self, moves: Iterable[MoveLike]) -> Self:
        """The board after the moves, which are `Move` values or their JSON forms."""
        if isinstance(moves, Move | Mapping | str) or not isinstance(moves, Iterable):
            raise InputError(
                "not_block_moves", "moves must be a list of moves, not {value}", value=quoted(moves)
            )
        checked = []
        for number, move in enumerate(moves, 1):
            with located(f"move {number}"):
                checked.append(as_move(move))
        referee = referee_of(self)
        referee.play(checked)
        return replace(self, pieces=referee.pieces())

    def piece_names(self, language: str = "en") -> tuple[str | None, ...]:
        """The traditional name of each of `pieces`, or None where it has none."""
        return piece_names(self.pieces, self.rails, language)

    def draw(self, language: str = "zh-Hans") -> "Image":
        """A picture of the board. Names are in English where no font can show Chinese."""
        from tilewright.klotski.display.drawing import draw  # Pillow is slow to import.

        return draw(ground_of(self), self.pieces, language)

    def _repr_png_(self) -> bytes:
        from tilewright.core.pictures import encode_picture

        return encode_picture(self.draw())

    def __str__(self) -> str:
        return notation.write(self.to_dict())

    def __repr__(self) -> str:
        return f"Board.from_dict({self.to_dict()!r})"


def ground_of(board: Board) -> Ground:
    return Ground(board.rows, board.cols, board.walls, board.gates, board.rails)


def referee_of(board: Board) -> Referee:
    return Referee(ground_of(board), board.pieces)


def _as_labels(joined: object) -> set[str]:
    if not isinstance(joined, str | list | tuple) or not all(isinstance(j, str) for j in joined):
        raise InputError(
            "not_labels",
            "'joined' must be labels, such as \"AB\", not {value}",
            value=quoted(joined),
        )
    return set(joined)


def _floor(board: Board) -> set[Cell]:
    return {(row, col) for row in range(board.rows) for col in range(board.cols)} - board.walls


def _check_pieces(board: Board) -> None:
    if not board.pieces:
        raise InputError("no_blocks", "the board has no pieces")
    if any(not (0 <= r < board.rows and 0 <= c < board.cols) for r, c in board.walls | board.gates):
        raise InputError("wall_outside", "a wall or a gate lies outside the board")
    free = _floor(board)
    for piece in board.pieces:
        label = quoted(piece.label)
        if not piece.cells or piece.cells != tuple(sorted(free.intersection(piece.cells))):
            raise InputError(
                "cells_not_free",
                "piece {label} must stand on free cells, listed in reading order",
                label=label,
            )
        free.difference_update(piece.cells)
        if not piece.goals and not board.gates.isdisjoint(piece.cells):
            raise InputError(
                "on_gate", "piece {label} stands on a gate, but has no goal", label=label
            )
        if board.rails and piece.size[0] == piece.size[1]:
            row, col = piece.cells[0]
            raise InputError(
                "no_long_axis",
                "row {row}, column {col}: piece {label} has no long axis, which rails need",
                row=row + 1,
                col=col + 1,
                label=label,
            )


def _check_has_room(board: Board, gates_count: bool) -> None:
    """Typed with no empty cell, a board more likely has a sign for empty that we do not know."""
    covered = {cell for piece in board.pieces for cell in piece.cells}
    if not board.is_solved and _floor(board) <= covered | (set() if gates_count else board.gates):
        raise InputError(
            "no_empty_cell",
            "the board has no empty cell, so nothing could move; write each empty cell as a dot",
        )


def _check_goals(board: Board) -> None:
    if not any(piece.goals for piece in board.pieces):
        raise InputError(
            "no_goal",
            "this board of {rows} rows and {cols} columns has no goal (only 5 rows of 4 with one "
            "2x2 piece, and Rush Hour, imply one); add a line such as 'goal: A 3 1', with a label "
            "and the row and column, from 0, where its top left corner must end; or, if labels "
            "stand for kinds of piece, give `format=shapes` or `format=corners`",
            rows=board.rows,
            cols=board.cols,
        )
    floor = _floor(board)
    claimed: dict[Cell, str] = {}
    for piece in at_goals(board.pieces):
        goal = {"label": quoted(piece.label), "corner": quoted(list(piece.corner))}
        for cell in piece.cells:
            if cell in board.walls:
                raise InputError(
                    "goal_on_wall", "the goal of {label}, {corner}, puts it on a wall", **goal
                )
            if cell not in floor:
                raise InputError(
                    "goal_outside",
                    "the goal of {label}, {corner}, puts it outside the board",
                    **goal,
                )
            if cell in claimed:
                raise InputError(
                    "goals_overlap",
                    "the goal of {label} overlaps the goal of {other}",
                    label=goal["label"],
                    other=claimed[cell],
                )
            claimed[cell] = goal["label"]

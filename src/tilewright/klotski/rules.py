"""Pieces, moves, and the referee that says whether a move is legal.

A cell is (row, column), from 0. A piece is a set of cells that moves as one, and its corner is
the top left of its bounding box. A move takes one piece along a path of `UDLR` letters. The
metric says which paths count as one move: any, a straight line, or a single cell.

The referee is plain Python and shares nothing with the solvers, whose answers it checks.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from tilewright.core.checks import known_keys, whole_number
from tilewright.core.errors import IllegalMoveError, InputError, quoted

Cell = tuple[int, int]
Shape = tuple[Cell, ...]
Metric = Literal["moves", "slides", "steps"]

METRICS: tuple[Metric, ...] = ("moves", "slides", "steps")
DIRECTIONS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}

SQUARE: Shape = ((0, 0), (0, 1), (1, 0), (1, 1))
FLAT: Shape = ((0, 0), (0, 1))
UPRIGHT: Shape = ((0, 0), (1, 0))
SINGLE: Shape = ((0, 0),)
TRADITIONAL_SHAPES = (SQUARE, FLAT, UPRIGHT, SINGLE)


@dataclass(frozen=True)
class Piece:
    """`cells` are in reading order. `goal` is where the piece's corner must end, if anywhere.

    Look-alikes that may change places have `shared_goals` instead: the corners that they must fill
    between them, of which there may be fewer than pieces.
    """

    label: str
    cells: tuple[Cell, ...]
    goal: Cell | None = None
    shared_goals: tuple[Cell, ...] = ()

    @property
    def goals(self) -> tuple[Cell, ...]:
        return self.shared_goals if self.goal is None else (self.goal,)

    @cached_property
    def corner(self) -> Cell:
        return self.cells[0][0], min([col for _, col in self.cells])

    @cached_property
    def shape(self) -> Shape:
        """The cells, counted from the corner."""
        top, left = self.corner
        return tuple([(row - top, col - left) for row, col in self.cells])

    @property
    def size(self) -> tuple[int, int]:
        """The rows and columns of the bounding box."""
        rows, cols = zip(*self.shape, strict=True)
        return rows[-1] + 1, max(cols) + 1


class Move(NamedTuple):
    """`start` is the piece's first cell before the move; `path` has a letter for each cell."""

    piece: str
    start: Cell
    path: str

    @property
    def end(self) -> Cell:
        """The piece's first cell after the move."""
        steps = self.path.count
        return self.start[0] + steps("D") - steps("U"), self.start[1] + steps("R") - steps("L")

    def to_dict(self) -> dict[str, Any]:
        return {"piece": self.piece, "from": list(self.start), "path": self.path}


MoveLike = Move | Mapping[str, Any]


def as_cell(name: str, value: object) -> Cell:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise InputError(
            "not_cell", "{name} must be [row, column], not {value}", name=name, value=quoted(value)
        )
    row, col = value
    return whole_number(f"the row of {name}", row), whole_number(f"the column of {name}", col)


def as_move(value: object) -> Move:
    """A checked move, from a `Move` or its JSON form."""
    if isinstance(value, Mapping):
        known_keys("key of a move", value, ("piece", "from", "path"))
        value = (value.get("piece"), value.get("from"), value.get("path"))
    if not isinstance(value, tuple) or len(value) != 3 or not isinstance(value[0], str):
        raise InputError(
            "not_move",
            "a move has a piece, a cell to start from and a path: {value}",
            value=quoted(value),
        )
    label, start, path = value
    if not isinstance(path, str) or not path or not set(path) <= DIRECTIONS.keys():
        raise InputError(
            "not_path",
            "a path is made of the letters U, D, L and R, not {value}",
            value=quoted(path),
        )
    return Move(label, as_cell("'from'", start), path)


def moved(piece: Piece, down: int, right: int) -> Piece:
    cells = tuple((row + down, col + right) for row, col in piece.cells)
    return Piece(piece.label, cells, piece.goal, piece.shared_goals)


def at_goals(pieces: Iterable[Piece]) -> list[Piece]:
    """A piece at each goal: what the goal looks like."""
    drawn = {
        moved(piece, row - piece.corner[0], col - piece.corner[1])
        for piece in pieces
        for row, col in piece.goals
    }
    return sorted(drawn, key=lambda piece: piece.cells)


def are_solved(pieces: Sequence[Piece]) -> bool:
    """Whether a piece that may fill it stands on every goal."""
    seekers = [piece for piece in pieces if piece.goals]
    filled = {(piece.label, piece.shape, piece.corner) for piece in seekers}
    return all(
        (piece.label, piece.shape, goal) in filled for piece in seekers for goal in piece.goals
    )


def directions_of(piece: Piece, rails: bool) -> str:
    """The letters that a piece may follow."""
    if not rails:
        return "UDLR"
    height, width = piece.size
    return "UD" if height > width else "LR"


class Ground(NamedTuple):
    """What never changes in a puzzle."""

    rows: int
    cols: int
    walls: frozenset[Cell]
    gates: frozenset[Cell]
    rails: bool


class Referee:
    """A game in progress. Each set of cells is the bits of one integer, with a wall all round."""

    def __init__(self, ground: Ground, pieces: Sequence[Piece]) -> None:
        self._stride = stride = ground.cols + 1
        self._shifts = {"U": -stride, "D": stride, "L": -1, "R": 1}
        floor = sum(((1 << ground.cols) - 1) << self._bit((row, 0)) for row in range(ground.rows))
        walls, gates = ~floor | self._bits(ground.walls), self._bits(ground.gates)
        self._barriers = [walls if piece.goals else walls | gates for piece in pieces]
        self._pieces = pieces
        self._letters = [directions_of(piece, ground.rails) for piece in pieces]
        self._covers = [self._bits(piece.cells) for piece in pieces]
        self._occupied = sum(self._covers)
        self._piece_at = {piece.cells[0]: index for index, piece in enumerate(pieces)}

    def play(self, moves: Iterable[Move], metric: Metric = "moves") -> None:
        for number, (label, (row, col), path) in enumerate(moves, 1):
            index = self._piece_at.pop((row, col), None)
            if index is None or self._pieces[index].label != label:
                raise IllegalMoveError(
                    "piece_not_there",
                    "move {move}: piece {piece} does not begin at [{row}, {col}]",
                    move=number,
                    piece=quoted(label),
                    row=row,
                    col=col,
                )
            if metric != "moves" and path != path[0] * (len(path) if metric == "slides" else 1):
                raise IllegalMoveError(
                    "path_not_in_metric",
                    "move {move}: piece {piece} cannot take the path {path} as one of the {metric}",
                    move=number,
                    piece=quoted(label),
                    path=path,
                    metric=metric,
                )
            cover, obstacles = self._covers[index], self._obstacles(index)
            for letter in path:
                shift = self._shifts[letter]
                cover = cover << shift if shift > 0 else cover >> -shift
                if cover & obstacles or letter not in self._letters[index]:
                    raise IllegalMoveError(
                        "piece_blocked",
                        "move {move}: piece {piece} cannot go {way} from [{row}, {col}]",
                        move=number,
                        piece=quoted(label),
                        way=letter,
                        row=row,
                        col=col,
                    )
                down, right = DIRECTIONS[letter]
                row, col = row + down, col + right
            self._occupied ^= self._covers[index] ^ cover
            self._covers[index] = cover
            self._piece_at[row, col] = index

    def legal_moves(self, metric: Metric) -> Iterator[Move]:
        """One move, by a shortest path, to each place that each piece can reach."""
        for start, index in sorted(self._piece_at.items()):
            obstacles = self._obstacles(index)
            reached, seen = [(self._covers[index], "")], {self._covers[index]}
            for cover, path in reached:
                onward = {"moves": self._letters[index], "slides": path[-1:], "steps": ""}[metric]
                for letter in onward if path else self._letters[index]:
                    shift = self._shifts[letter]
                    ahead = cover << shift if shift > 0 else cover >> -shift
                    if not ahead & obstacles and ahead not in seen:
                        seen.add(ahead)
                        reached.append((ahead, path + letter))
                        yield Move(self._pieces[index].label, start, path + letter)

    def pieces(self) -> tuple[Piece, ...]:
        """The pieces where they stand now, in their first order."""
        return tuple(map(self._piece_now, sorted(self._piece_at, key=self._piece_at.__getitem__)))

    def is_solved(self) -> bool:
        starts = [start for start, index in self._piece_at.items() if self._pieces[index].goals]
        return are_solved(list(map(self._piece_now, starts)))

    def _piece_now(self, start: Cell) -> Piece:
        piece = self._pieces[self._piece_at[start]]
        return moved(piece, start[0] - piece.cells[0][0], start[1] - piece.cells[0][1])

    def _obstacles(self, index: int) -> int:
        return self._barriers[index] | self._occupied ^ self._covers[index]

    def _bit(self, cell: Cell) -> int:
        return (cell[0] + 1) * self._stride + cell[1]

    def _bits(self, cells: Iterable[Cell]) -> int:
        return sum([1 << (row + 1) * self._stride + col for row, col in cells])

"""What a solve and a hint give back."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from tilewright.core.errors import quoted
from tilewright.core.files import StrPath
from tilewright.core.history import Bound, Plotted
from tilewright.core.messages import Explained, Message
from tilewright.core.results import Status, result_header
from tilewright.klotski.board import Board
from tilewright.klotski.display.wording import describe_moves
from tilewright.klotski.rules import TRADITIONAL_SHAPES, Metric, Move

if TYPE_CHECKING:
    from tilewright.core.pictures import PictureSource


class Generation(NamedTuple):
    """One generation of the genetic search. `length` is that of the best solution so far."""

    generation: int
    best_fitness: float
    mean_fitness: float
    diversity: float
    length: int | None


class Outcome(NamedTuple):
    """What a method found, before it is replayed."""

    status: Status
    moves: tuple[Move, ...] = ()
    reason: Message | None = None
    history: tuple[Generation, ...] = ()
    lower_bound: int | None = None
    expanded: Mapping[int, int] = {}  # By the exact search, at each bound


@dataclass(frozen=True, repr=False)
class Result(Explained, Plotted):
    """Unless `status` is "solved", `moves` is empty, `length` is None and `message` says why.

    No solution is shorter than `lower_bound`. It is None from the genetic search, which proves
    nothing, and where there is no solution. `expanded` counts the positions whose moves the exact
    search tried. `history` has the generations where the genetic search ran, and else the bounds.
    """

    status: Status
    board: Board
    method: str
    metric: Metric
    moves: tuple[Move, ...]
    optimal: bool
    seconds: float
    seed: int | None = None
    reason: Message | None = None
    history: tuple[Generation, ...] | tuple[Bound, ...] = ()
    lower_bound: int | None = None
    expanded: int | None = None

    @property
    def format(self) -> str:
        """The notation that the board was read in, or "level"."""
        return self.board.format

    @property
    def length(self) -> int | None:
        return len(self.moves) if self.status == "solved" else None

    def boards(self) -> Iterator[Board]:
        """The start, and the board after each move."""
        board = self.board
        yield board
        for move in self.moves:
            board = board.apply([move])
            yield board

    def describe(self, language: str = "en") -> tuple[str, ...]:
        """Each move in words, in "en", "zh-Hans" or "zh-Hant"."""
        return describe_moves(self.board, self.moves, language)

    def save_animation(
        self, path: StrPath, language: str = "zh-Hans", *, picture: "PictureSource | None" = None
    ) -> None:
        """Write the solution as a GIF, WebP or PNG animation.

        The pieces are cut from `picture`, if there is one of just the board's cells at the start.
        """
        from tilewright.klotski.display.animation import save_animation  # Pillow is slow to import.

        save_animation(path, self.board, self.moves, language, picture)

    def to_dict(self) -> dict[str, Any]:
        record = result_header("klotski", self.status, self.seconds, self.seed, self.reason) | {
            **board_fields(self.board),
            "method": self.method,
            "metric": self.metric,
            "length": self.length,
            "optimal": self.optimal,
            "lower_bound": self.lower_bound,
            "expanded": self.expanded,
            "moves": [move.to_dict() for move in self.moves],
        }
        if self.method == "genetic":
            record["history"] = {
                name: [value and round(value, 4) for value in values]
                for name, *values in zip(Generation._fields, *self.history, strict=True)
            }
        return record

    def __repr__(self) -> str:
        if self.status != "solved":
            return f"<klotski.Result {self.status}: {self.reason}>"
        return f"<klotski.Result solved in {self.length} {self.metric}{', optimal' * self.optimal}>"


@dataclass(frozen=True)
class Hint(Explained):
    """The first move of a shortest solution, and that solution's length, this move included.

    `move` is None on a solved board. Both are None unless `status` is "solved".
    """

    status: Status
    metric: Metric
    move: Move | None
    moves_left: int | None
    reason: Message | None = None
    format: str = field(default="json", compare=False)

    def to_dict(self) -> dict[str, Any]:
        return result_header("klotski", self.status, reason=self.reason) | {
            "format": self.format,
            "metric": self.metric,
            "move": self.move.to_dict() if self.move else None,
            "moves_left": self.moves_left,
        }


def board_fields(board: Board) -> dict[str, Any]:
    return {"board": board.to_dict(), "format": board.format}


def why_unsolvable(board: Board, reason: Message | None) -> Message | None:
    """The search's reason, and a warning where pieces may have merged by sharing a label."""
    odd = sorted({piece.label for piece in board.pieces if piece.shape not in TRADITIONAL_SHAPES})
    if board.rails or not odd:
        return reason
    return Message(
        "odd_pieces",
        "{reason}; but no traditional set has pieces shaped like {labels}: if touching pieces "
        "share a label, give each its own, or use `format=shapes`",
        reason=reason,
        labels=", ".join(map(quoted, odd[:5])),
    )

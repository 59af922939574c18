"""What a solve returns."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tilewright.core.errors import InputError
from tilewright.core.files import StrPath
from tilewright.core.history import Bound, Plotted
from tilewright.core.messages import Explained, Message, advice_fields
from tilewright.core.results import Status, result_header
from tilewright.sliding.board import Board
from tilewright.sliding.metrics import Metric, slides
from tilewright.sliding.position import Round
from tilewright.sliding.solvability import other_goals

if TYPE_CHECKING:
    from tilewright.core.pictures import PictureSource


@dataclass(frozen=True, repr=False)
class Result(Explained, Plotted):
    """A solution, as the tiles `moved` and as the `path` of their directions, or why there is none.

    No solution is shorter than `lower_bound`, which is None for an unsolvable board. That and
    `length` count by the `metric`, while `moved` and `path` list every tile's step.
    `expanded` counts the positions whose moves the optimal search tried. `history` has the rounds
    where the fast search ran, and else the bounds.
    """

    status: Status
    board: Board
    seconds: float
    seed: int
    lower_bound: int | None = None
    path: str = ""
    moved: tuple[int, ...] = ()
    reason: Message | None = None
    metric: Metric = "single"
    expanded: int | None = None
    history: tuple[Bound, ...] | tuple[Round, ...] = ()

    @property
    def length(self) -> int | None:
        if self.status != "solved":
            return None
        return len(self.path if self.metric == "single" else slides(self.path))

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no solution is shorter."""
        return self.status == "solved" and self.length == self.lower_bound

    @property
    def advice(self) -> tuple[Message, ...]:
        return tuple(other_goals(self.board)) if self.status == "unsolvable" else ()

    def __repr__(self) -> str:
        if self.status != "solved":
            return f"<sliding.Result {self.status}: {self.reason}>"
        quality = "optimal" if self.optimal else f"at least {self.lower_bound} needed"
        return f"<sliding.Result solved: {self.length} moves, {quality}>"

    def to_dict(self) -> dict[str, Any]:
        return {
            **result_header("sliding", self.status, self.seconds, self.seed, self.reason),
            **advice_fields(self.advice),
            "board": self.board.to_dict(),
            "metric": self.metric,
            "length": self.length,
            "optimal": self.optimal,
            "lower_bound": self.lower_bound,
            "expanded": self.expanded,
            "moved": list(self.moved),
            "path": self.path,
        }

    def save_animation(
        self, path: StrPath, picture: "PictureSource | None" = None, *, numbers: bool = False
    ) -> None:
        """Save the solution as a GIF, WebP or PNG animation, drawn as `Board.draw` does."""
        from tilewright.core.animations import write_animation
        from tilewright.sliding import drawing

        if self.status != "solved":
            raise InputError(
                "no_path_to_animate",
                "there is no solution to animate: {reason}",
                reason=self.reason,
            )
        write_animation(path, drawing.animation(self.board, self.moved, picture, numbers))

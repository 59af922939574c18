"""Hints that finish the puzzle when followed, though each is made from the board alone.

The first move of a short solution will not do: the next solution may begin by taking it back.
So a hint comes from the first of these that applies, and none ever hands back to a later one:

1. a shortest solution, if a fixed budget finds it (it then does so for the rest of the way);
2. the same for the last corner of at most 16 cells, once all the lines outside it are solved;
3. the line-by-line method.
"""

import threading
from dataclasses import dataclass
from typing import Any

from tilewright.core.control import ProgressListener, Run
from tilewright.core.messages import Explained, Message
from tilewright.core.options import RunOptions, documented
from tilewright.core.results import Status, result_header
from tilewright.sliding.board import Goal, Puzzle
from tilewright.sliding.fast.line_by_line import solve_next_line, unsolved_region
from tilewright.sliding.notation.parsing import Format
from tilewright.sliding.optimal.ida_star import shortest_within_budget
from tilewright.sliding.options import PUZZLE_HELP, BoardOptions
from tilewright.sliding.patterns.partitions import SMALL_BOARD_CELLS
from tilewright.sliding.position import Position, Trail
from tilewright.sliding.solvability import check


@dataclass(frozen=True)
class Hint(Explained):
    """A move, or none on a solved board. Unless `status` is "solved", `message` says why not.

    `moves_left` counts this move too, and is None unless the optimum was proved.
    """

    status: Status
    tile: int | None = None
    direction: str | None = None
    moves_left: int | None = None
    reason: Message | None = None

    def to_dict(self) -> dict[str, Any]:
        move = {"tile": self.tile, "direction": self.direction, "moves_left": self.moves_left}
        return result_header("sliding", self.status, reason=self.reason) | move


@documented(BoardOptions, RunOptions, puzzle=PUZZLE_HELP)
def hint(
    puzzle: Puzzle,
    *,
    goal: Goal | None = None,
    rows: int | None = None,
    cols: int | None = None,
    format: Format | None = None,
    encoding: str | None = None,
    progress: ProgressListener | None = None,
    stop: threading.Event | None = None,
) -> Hint:
    """A good next move from a position."""
    verdict = check(puzzle, goal=goal, rows=rows, cols=cols, format=format, encoding=encoding)
    if not verdict:
        return Hint("unsolvable", reason=verdict.reason)
    if verdict.board.is_solved:
        return Hint("solved", moves_left=0)
    position = Position.of(verdict.board)
    with Run(progress=progress, stop=stop) as run:
        shortest = shortest_within_budget(position, run).trail
        trail = _in_stages(position, run) if shortest is None else shortest
        if shortest is None and run.should_stop():
            return Hint("gave_up", reason=run.stop_reason)
    moves_left = None if shortest is None else len(shortest)
    return Hint("solved", verdict.board.tiles[trail[0]], position.path(trail[:1]), moves_left)


def _in_stages(position: Position, run: Run) -> Trail:
    corner = unsolved_region(position, position.cells, least=SMALL_BOARD_CELLS)
    if corner.size <= SMALL_BOARD_CELLS < position.size:
        trail = shortest_within_budget(position.part(corner), run).trail
        if trail is not None:
            return corner.take(trail)
    return solve_next_line(position, unsolved_region(position, corner))

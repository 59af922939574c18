"""Whether a board can be solved.

A move swaps the blank with one tile, and takes the blank one step. So the number of swaps that
would sort the board, and the blank's distance from its goal cell, are both even or both odd on
every board that the goal can reach; and on 2x2 and up, every such board is reachable.
"""

from dataclasses import dataclass
from typing import Any

from tilewright.core.messages import Explained, Message, advice_fields
from tilewright.core.options import documented
from tilewright.core.results import result_header
from tilewright.sliding.board import Board, Goal, Puzzle, as_board, named_goal
from tilewright.sliding.moves import BLANK
from tilewright.sliding.notation.parsing import Format
from tilewright.sliding.options import PUZZLE_HELP, BoardOptions


@dataclass(frozen=True)
class Check(Explained):
    """True if the board can be solved. If not, `message` says why and `swap` mends it."""

    board: Board
    solvable: bool
    reason: Message | None = None
    swap: tuple[int, int] | None = None

    @property
    def advice(self) -> tuple[Message, ...]:
        return () if self.solvable else tuple(other_goals(self.board))

    def __bool__(self) -> bool:
        return self.solvable

    def to_dict(self) -> dict[str, Any]:
        status = "solvable" if self.solvable else "unsolvable"
        header = result_header("sliding", status, reason=self.reason)
        mending = {"swap": list(self.swap)} if self.swap else {}
        header |= advice_fields(self.advice)
        return {**header, "solvable": self.solvable, **mending, "board": self.board.to_dict()}


@documented(BoardOptions, puzzle=PUZZLE_HELP)
def check(
    puzzle: Puzzle,
    *,
    goal: Goal | None = None,
    rows: int | None = None,
    cols: int | None = None,
    format: Format | None = None,
    encoding: str | None = None,
) -> Check:
    """Say whether a board can reach its goal, without searching."""
    board = as_board(puzzle, goal=goal, rows=rows, cols=cols, format=format, encoding=encoding)
    home_of = {tile: cell for cell, tile in enumerate(board.goal)}
    homes = [home_of[tile] for tile in board.tiles]
    swaps = _swaps_to_sort(homes)
    row, col = divmod(board.tiles.index(BLANK), board.cols)
    home_row, home_col = divmod(home_of[BLANK], board.cols)
    steps = abs(row - home_row) + abs(col - home_col)
    if swaps % 2 == steps % 2:
        return Check(board, True)
    first, second = _mending_swap(board, homes)
    parity = ("even", "odd")
    message = Message(
        "wrong_parity",
        "the parity is wrong: sorting the board takes an {swaps_parity} number of swaps "
        "({swaps}), but the blank is an {steps_parity} number of steps ({steps}) from its "
        "goal cell, and each move is one swap and one step; swap tiles {first} and {second} "
        "to mend it",
        swaps=swaps,
        swaps_parity=parity[swaps % 2],
        steps=steps,
        steps_parity=parity[steps % 2],
        first=first,
        second=second,
    )
    return Check(board, False, message, (first, second))


def other_goals(board: Board) -> list[Message]:
    """A note for an unsolvable board with the usual goal, if it can reach another common one."""
    if board.goal != named_goal("last", board.rows, board.cols):
        return []
    first, snail = (bool(check(board, goal=goal)) for goal in ("first", "snail"))
    if first and snail:
        return [
            Message(
                "try_goal_first_or_snail",
                "if you meant the blank to come first, give `goal=first`; "
                "if a spiral, `goal=snail`",
            )
        ]
    if first:
        return [
            Message("try_goal_first", "if you meant the blank to come first, give `goal=first`")
        ]
    if snail:
        return [
            Message("try_goal_snail", "if you meant the tiles to make a spiral, give `goal=snail`")
        ]
    return []


def _swaps_to_sort(homes: list[int]) -> int:
    homes, swaps = homes.copy(), 0
    for cell in range(len(homes)):
        while (home := homes[cell]) != cell:
            homes[cell], homes[home] = homes[home], home
            swaps += 1
    return swaps


def _mending_swap(board: Board, homes: list[int]) -> list[int]:
    """Any two tiles would do. This prefers a swap that brings both home, or at least one."""
    tiles = board.tiles
    swaps = [
        (homes[home] == cell, sorted([tiles[cell], tiles[home]]))
        for cell, home in enumerate(homes)
        if cell != home and BLANK not in (tiles[cell], tiles[home])
    ]
    return max(swaps)[1] if swaps else [len(tiles) - 2, len(tiles) - 1]

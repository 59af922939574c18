"""Hints."""

from dataclasses import dataclass

from tilewright.core.errors import InputError
from tilewright.sliding.board import Puzzle, as_board
from tilewright.sliding.solver import solve


@dataclass(frozen=True)
class Hint:
    tile: int
    direction: str
    moves_left: int | None

    def to_dict(self) -> dict[str, object]:
        return dict(vars(self))


def hint(puzzle: Puzzle) -> Hint | None:
    result = solve(as_board(puzzle))
    if result.status != "solved":
        raise InputError(result.message)
    return Hint(result.moved[0], result.path[0], None) if result.path else None

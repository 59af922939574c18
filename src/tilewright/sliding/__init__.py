"""Sliding tile puzzles, from 2x2 to 100x100: shuffle, check, solve and draw them."""

from tilewright.sliding.board import Board
from tilewright.sliding.hints import Hint, hint
from tilewright.sliding.preparing import prepare
from tilewright.sliding.result import Result
from tilewright.sliding.shuffles import shuffle
from tilewright.sliding.solvability import Check, check
from tilewright.sliding.solver import solve
from tilewright.sliding.worksheet import save_worksheet

__all__ = [
    "Board",
    "Check",
    "Hint",
    "Result",
    "check",
    "hint",
    "prepare",
    "save_worksheet",
    "shuffle",
    "solve",
]

"""Klotski (华容道) and other sliding block puzzles: boards, levels, solvers and analysis."""

from tilewright.klotski.board import Board
from tilewright.klotski.catalogue import Level, level, levels
from tilewright.klotski.exact.analysis import Analysis, analyse
from tilewright.klotski.making.generator import generate
from tilewright.klotski.making.worksheet import save_worksheet
from tilewright.klotski.result import Generation, Hint, Result
from tilewright.klotski.rules import Move, Piece
from tilewright.klotski.solver import hint, solve

__all__ = [
    "Analysis",
    "Board",
    "Generation",
    "Hint",
    "Level",
    "Move",
    "Piece",
    "Result",
    "analyse",
    "generate",
    "hint",
    "level",
    "levels",
    "save_worksheet",
    "solve",
]

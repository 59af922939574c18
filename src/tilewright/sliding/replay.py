"""The last word on a solution: its path, replayed by the rules with no code of the solvers."""

import numpy as np

from tilewright.core.arrays import Int16s, UInt8s
from tilewright.core.jit.kernels import kernel
from tilewright.sliding.board import Board
from tilewright.sliding.moves import BLANK

_UP, _DOWN, _LEFT, _RIGHT = b"UDLR"


def replay(board: Board, path: str) -> tuple[int, ...]:
    """The tile of each move. It is compiled, unlike `Board.apply`, for paths of millions."""
    grid = np.array(board.tiles, np.int16).reshape(board.rows, board.cols)
    row, col = divmod(board.tiles.index(BLANK), board.cols)
    moved = np.empty(len(path), np.int16)
    is_legal = not path or _slide(grid, row, col, np.frombuffer(path.encode(), np.uint8), moved)
    if not is_legal or tuple(grid.ravel().tolist()) != board.goal:
        raise RuntimeError(f"the solver's moves do not solve {board!r}")
    numbers = np.arange(grid.size).astype(object)  # One object for each tile, not for each move.
    return tuple(numbers.take(moved).tolist())


@kernel
def _slide(grid: Int16s, row: int, col: int, path: UInt8s, moved: Int16s) -> bool:
    for number, letter in enumerate(path):
        tile_row = row + (letter == _UP) - (letter == _DOWN)
        tile_col = col + (letter == _LEFT) - (letter == _RIGHT)
        is_inside = 0 <= tile_row < grid.shape[0] and 0 <= tile_col < grid.shape[1]
        if not is_inside or (tile_row, tile_col) == (row, col):
            return False
        moved[number] = grid[row, col] = grid[tile_row, tile_col]
        row, col = tile_row, tile_col
        grid[row, col] = BLANK
    return True

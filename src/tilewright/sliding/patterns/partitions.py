"""Which tiles share a pattern table.

A *pattern* is a set of tiles, named by their homes. A *view* of a board is a split of all its
tiles into patterns, seen directly or in a mirror. The patterns' distances within one view add up
to a lower bound, and the search takes the higher of two views.
"""

import functools
from dataclasses import dataclass

import numpy as np

from tilewright.core.arrays import Int16s, Int64s
from tilewright.sliding.position import Position

MAX_TABLE_CELLS = 25
SMALL_BOARD_CELLS = 16
_TINY_BOARD_CELLS = 12

Pattern = tuple[int, ...]

# Korf and Felner's blocks, which are sharper on the 24-puzzle than bands.
_BLOCKS_OF_24 = (
    (1, 2, 5, 6, 7, 12),
    (3, 4, 8, 9, 13, 14),
    (10, 11, 15, 16, 20, 21),
    (17, 18, 19, 22, 23, 24),
)


@dataclass(frozen=True)
class View:
    patterns: tuple[Pattern, ...]
    mirror: tuple[int, ...]


@dataclass(frozen=True)
class Partition:
    rows: int
    cols: int
    blank_home: int
    views: tuple[View, View]

    @property
    def patterns(self) -> list[Pattern]:
        return list(dict.fromkeys(pattern for view in self.views for pattern in view.patterns))

    @functools.cached_property
    def name(self) -> str:
        sizes = "-".join(str(len(pattern)) for pattern in self.views[0].patterns)
        return f"{self.rows}x{self.cols}-blank{self.blank_home}-{sizes}"


def standard_pose(position: Position) -> Int16s:
    """The cells, turned to be upright with the blank's home towards the top left.

    Goals that differ only by a turn or a flip then share their tables.
    """
    cells = position.cells
    row, col = divmod(position.blank_home, position.cols)
    if 2 * row >= position.rows:
        cells, row = cells[::-1], position.rows - 1 - row
    if 2 * col >= position.cols:
        cells, col = cells[:, ::-1], position.cols - 1 - col
    return cells.T if (position.cols, row) > (position.rows, col) else cells


def partition(rows: int, cols: int, blank_home: int, most_tiles: int) -> Partition:
    """Patterns of `most_tiles` that are bands of rows. The one left over is nearest the blank."""
    cells = np.arange(rows * cols).reshape(rows, cols)

    def split(order: Int64s) -> tuple[Pattern, ...]:
        tiles = [cell for cell in order.ravel().tolist() if cell != blank_home]
        starts = range(0, len(tiles), most_tiles)
        return tuple(tuple(sorted(tiles[start : start + most_tiles])) for start in starts)

    bands = _BLOCKS_OF_24 if (rows, cols, blank_home) == (5, 5, 0) else split(cells[::-1, ::-1])
    direct = View(bands, tuple(range(cells.size)))
    if rows == cols and cells.T.flat[blank_home] == blank_home:
        second = View(bands, tuple(cells.T.ravel().tolist()))
    else:
        second = View(split(cells.T[::-1, ::-1]), direct.mirror)
    return Partition(rows, cols, blank_home, (direct, second))


@functools.cache
def usual_partition(rows: int, cols: int, blank_home: int) -> Partition:
    """The sharpest tables that are built in seconds."""
    return partition(rows, cols, blank_home, 7 if rows * cols <= SMALL_BOARD_CELLS else 6)


@functools.cache
def quick_partition(rows: int, cols: int, blank_home: int) -> Partition:
    """Tables that are built in a moment, and are enough for most boards of up to 16 cells."""
    task = (rows, cols, blank_home)
    is_dear = _TINY_BOARD_CELLS < rows * cols <= SMALL_BOARD_CELLS
    return partition(*task, 6) if is_dear else usual_partition(*task)


def prepared_partition(rows: int, cols: int, blank_home: int) -> Partition:
    """The sharpest of all."""
    task = (rows, cols, blank_home)
    return LARGE_TABLES if task == (4, 4, 0) else usual_partition(*task)


LARGE_TABLES = partition(4, 4, 0, 8)

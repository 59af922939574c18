"""A `Screenshot` of a board whose pieces tell where they belong: numbers, or blocks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image

from tilewright import sliding
from tilewright.core.messages import Message
from tilewright.screenshots.blocks import Blocks
from tilewright.screenshots.numbers import Numbers
from tilewright.screenshots.screenshot import Screenshot, placed
from tilewright.vision.corners import Grid
from tilewright.vision.views import Pyramid, side_lengths

if TYPE_CHECKING:
    from tilewright import klotski

_SIDE = 720
_MOST_OVERHANG = 0.25  # Of a cell.


def as_screenshot(picture: Pyramid, reading: Numbers | Blocks) -> Screenshot[Any]:
    if isinstance(reading, Numbers):
        return _numbered(picture, reading)
    return _of_blocks(picture, reading)


def runs_off() -> Message:
    return Message(
        "board_runs_off",
        "The board may run off the picture. One of the whole board would settle it.",
    )


def cells_in_doubt() -> Message:
    return Message(
        "cells_in_doubt",
        "Some cells were hard to read, so compare the board with the picture. "
        "The right `corners`, or a clearer picture, may settle it.",
    )


def _numbered(picture: Pyramid, reading: Numbers) -> Screenshot[sliding.Board]:
    grid, doubtful = reading.grid, reading.doubtful()
    board = sliding.Board(grid.rows, grid.cols, reading.tiles.tolist())
    squared = _squared(picture, grid)
    cells = (divmod(board.tiles.index(tile), grid.cols) for tile in range(len(board.tiles)))
    tiles = tuple(_cut(squared, grid, *cell) for cell in cells)
    doubts = tuple(_doubts(picture, grid, bool(doubtful) or not reading.is_framed))
    raised = Message("counted_from_zero", "The tiles count from 0, so each is raised by 1 here.")
    return Screenshot(
        board,
        tiles,
        sure=not doubts,
        doubtful=tuple(doubtful),
        advice=(raised,) * reading.counts_from_zero + doubts,
        kind="numbers",
        **placed(grid.corners, picture.size),
    )


def _of_blocks(picture: Pyramid, reading: Blocks) -> "Screenshot[klotski.Board]":
    from tilewright.screenshots.exits import block_board, goal_of  # It loads Klotski's solver.

    squared = _squared(picture, reading.grid)
    goal = goal_of(picture, reading, np.asarray(squared))
    board = block_board(reading, goal)
    doubts = list(_doubts(picture, reading.grid, bool(reading.doubtful) or not reading.is_framed))
    if not goal.is_sure:
        doubts.append(
            Message(
                "exit_in_doubt",
                "The piece that must get out, or its exit, is a guess. `goal` would settle it.",
            )
        )
    return Screenshot(
        board,
        (squared,),
        sure=not doubts,
        doubtful=tuple(reading.doubtful),
        advice=tuple(doubts),
        kind=reading.kind,
        **placed(reading.grid.corners, picture.size),
    )


def _doubts(picture: Pyramid, grid: Grid, has_doubtful: bool) -> Iterator[Message]:
    if grid.overhang(picture.size) > _MOST_OVERHANG:
        yield runs_off()
    if has_doubtful:
        yield cells_in_doubt()


def _squared(picture: Pyramid, grid: Grid) -> Image.Image:
    """Return the board's cells, each a whole number of pixels each way."""
    size = side_lengths(grid.corners)
    width, height = (
        max(int(side), 1) for side in size * _SIDE / size.max() / (grid.cols, grid.rows)
    )
    view = picture.view(grid.corners, (width * grid.cols, height * grid.rows), extend=True)
    return Image.fromarray(view).convert("RGB")


def _cut(squared: Image.Image, grid: Grid, row: int, col: int) -> Image.Image:
    width, height = squared.width // grid.cols, squared.height // grid.rows
    return squared.crop((col * width, row * height, (col + 1) * width, (row + 1) * height))

"""Which block must get out, and where. The exit is not seen: the games' customs place it."""

from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import UInt8s
from tilewright.klotski import Board, Piece
from tilewright.screenshots.blocks import Block, Blocks

_LANE = 2  # The red car's row, when the exit is on the right.
_RED, _AS_RED = 0.35, 0.12
_IN_LANE, _IN_TURNED_LANE = 0.5, 0.25


class Goal(NamedTuple):
    block: Block
    corner: tuple[int, int]
    is_sure: bool


def goal_of(reading: Blocks, squared: UInt8s) -> Goal:
    """`squared` is the picture of the board's cells."""
    return _way_out(reading) if reading.kind == "klotski" else _red_car(reading, squared)


def block_board(reading: Blocks, goal: Goal) -> Board:
    """Return the board with A for the block that must get out."""
    others = (block for block in reading.blocks if block != goal.block)
    pieces = [
        Piece(label, block.cells) for label, block in zip(ascii_uppercase[1:], others, strict=False)
    ]
    pieces.append(Piece("A", goal.block.cells, goal.corner))
    rows, cols, rails = reading.grid.rows, reading.grid.cols, reading.kind == "rush"
    return Board(rows, cols, tuple(pieces), rails=rails, format="picture")


def _way_out(reading: Blocks) -> Goal:
    """The middle of the bottom, or else of the short side that is further from the 2x2."""
    square = next(block for block in reading.blocks if block[2:] == (2, 2))
    if reading.grid.cols > reading.grid.rows:
        return Goal(square, (1, 3 if square.col < 2 else 0), False)
    return Goal(square, (3, 1), square[:2] != (3, 1))


def _red_car(reading: Blocks, squared: UInt8s) -> Goal:
    """The reddest car, and likelier one in the third row, however the board is turned."""
    side = reading.grid.rows
    cars = {
        block: _redness(block, squared, side) for block in reading.blocks if len(block.cells) == 2
    }

    def likelihood(car: Block) -> float:
        lane = car.row if car.height == 1 else car.col
        if lane == _LANE and car.height == 1:
            return cars[car] + _IN_LANE
        return cars[car] + _IN_TURNED_LANE * (lane in (_LANE, side - 1 - _LANE))

    red = max(cars, key=likelihood)
    axis = int(red.height == 1)
    is_forward = red.row != side - 1 - _LANE if axis else red.col != _LANE
    in_lane = [b[axis] for b in reading.blocks if b[3 - axis] == 1 and b[1 - axis] == red[1 - axis]]
    before, beyond = min(in_lane) < red[axis], max(in_lane) > red[axis]
    # No car can pass another in its own lane.
    is_forward = is_forward if before == beyond else before
    end = (side - 2) * is_forward
    is_usual = axis == 1 and red.row == _LANE and is_forward and red.col != end
    is_clear = cars[red] > max(_RED, max(cars.values()) - _AS_RED)
    return Goal(red, (red.row, end) if axis else (end, red.col), is_usual and is_clear)


def _redness(block: Block, squared: UInt8s, side: int) -> float:
    """Return about 0.9 for red, 0.4 for orange or pink, and 0 for grey. Windows are passed over."""
    cell = np.divide(squared.shape[:2], side)
    top, left = (np.add(block[:2], 0.2) * cell).astype(int)
    bottom, right = ((np.add(block[:2], block[2:]) - 0.2) * cell).astype(int)
    pixels = squared[top:bottom, left:right].astype(np.float32)
    shares = (pixels[..., 0] - pixels[..., 1:3].max(axis=2)) / (pixels[..., 0] + 25)
    return float(np.quantile(shares, 0.7))

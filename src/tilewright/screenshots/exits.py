"""Which block must get out, and where: by its colour, the board's rim, and the games' customs."""

import math
from collections.abc import Iterator
from functools import cache, partial
from itertools import product, starmap
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import UInt8s
from tilewright.klotski import Board, Piece
from tilewright.screenshots.blocks import Block, Blocks
from tilewright.vision.rims import rim_marks
from tilewright.vision.views import Pyramid


class Way(NamedTuple):
    """A way out: along the rows if `axis` is 1, from row or column `lane`, at one of its ends."""

    axis: int
    lane: int
    is_far: bool


# All of these are log odds. The customs are the usual exit, and that of a turned or mirrored board.
_CUSTOMS = {
    "klotski": {Way(0, 1, True): 3.5}
    | dict.fromkeys(starmap(Way, product((0, 1), (0, 2), (True, False))), -1.5),
    "rush": {Way(1, 2, True): 3.5}
    | dict.fromkeys([Way(0, 2, False), Way(1, 3, False), Way(0, 3, True)], 1.5)
    | dict.fromkeys([Way(1, 2, False), Way(0, 2, True), Way(1, 3, True), Way(0, 3, False)], 1.0),
}
_RED, _SEEN = 6.0, 7.0
_NOTHING_IN_THE_WAY, _ALREADY_OUT, _NEVER_OUT, _FOR_EACH_STEP = -2.0, -3.5, -9.0, 0.05
_SURE_LEAD = 4.75

_FAINT_MARK, _PLAIN_MARK = 2, 15


class Goal(NamedTuple):
    block: Block
    corner: tuple[int, int]
    is_sure: bool


def goal_of(picture: Pyramid, reading: Blocks, squared: UInt8s) -> Goal:
    """Return the likeliest block and exit. `squared` is the picture of the board's cells."""
    shape, is_rush = reading.grid[1:3], reading.kind == "rush"
    marks = cache(partial(rim_marks, picture, reading.grid, width=1 if is_rush else 2))
    odds = {}
    for block, way in _ways_out(reading):
        end = (shape[way.axis] - 2) * way.is_far
        corner = (way.lane, end) if way.axis else (end, way.lane)
        steps = abs(block[way.axis] - end)
        seen = _odds_of_mark(marks(way.axis, way.is_far)[way.lane])
        # A block may show beyond the wall that it touches, and a title is as wide as two cells.
        odds[block, corner] = (
            _CUSTOMS[reading.kind].get(way, 0)
            + (seen if is_rush and steps else seen / 2)
            + _ALREADY_OUT * (corner == block[:2])
            + _FOR_EACH_STEP * steps
        )
        if is_rush:
            odds[block, corner] += _RED * _redness(block, squared, shape[0])
            odds[block, corner] += _odds_of_lane(reading, block, way)
    best, second, *_ = sorted(odds, key=lambda goal: -odds[goal])
    return Goal(*best, odds[best] - odds[second] > _SURE_LEAD)


def block_board(reading: Blocks, goal: Goal) -> Board:
    """Return the board with A for the block that must get out."""
    others = (block for block in reading.blocks if block != goal.block)
    pieces = [
        Piece(label, block.cells) for label, block in zip(ascii_uppercase[1:], others, strict=False)
    ]
    pieces.append(Piece("A", goal.block.cells, goal.corner))
    rows, cols, rails = reading.grid.rows, reading.grid.cols, reading.kind == "rush"
    return Board(rows, cols, tuple(pieces), rails=rails, format="picture")


def _ways_out(reading: Blocks) -> Iterator[tuple[Block, Way]]:
    """A car leaves at either end of its lane, and the 2x2 anywhere along either short side."""
    for block in reading.blocks:
        if reading.kind == "rush" and len(block.cells) == 2:
            axis = int(block.height == 1)
            yield from ((block, Way(axis, block[1 - axis], end)) for end in (True, False))
        elif block[2:] == (2, 2):
            axis = int(reading.grid.cols > reading.grid.rows)
            yield from ((block, Way(axis, *way)) for way in product((1, 0, 2), (True, False)))


def _odds_of_mark(mark: float) -> float:
    clipped = min(max(mark, _FAINT_MARK), _PLAIN_MARK)
    return _SEEN * math.log(clipped / _FAINT_MARK, _PLAIN_MARK / _FAINT_MARK)


def _odds_of_lane(reading: Blocks, car: Block, way: Way) -> float:
    """A puzzle has something in the way, but no car can pass another in its own lane."""
    axis, sign = way.axis, 1 if way.is_far else -1
    ahead = [
        other
        for other in reading.blocks
        if sign * (other[axis] - car[axis]) > 0
        and any(cell[1 - axis] == way.lane for cell in other.cells)
    ]
    if any(other[2 + axis] > 1 for other in ahead):
        return _NEVER_OUT
    return 0 if ahead else _NOTHING_IN_THE_WAY


def _redness(block: Block, squared: UInt8s, side: int) -> float:
    """Return about 0.9 for red, 0.4 for orange or pink, and 0 for grey. Windows are passed over."""
    cell = np.divide(squared.shape[:2], side)
    top, left = (np.add(block[:2], 0.2) * cell).astype(int)
    bottom, right = ((np.add(block[:2], block[2:]) - 0.2) * cell).astype(int)
    pixels = squared[top:bottom:4, left:right:4].astype(np.float32)
    shares = (pixels[..., 0] - pixels[..., 1:3].max(axis=2)) / (pixels[..., 0] + 25)
    return max(float(np.quantile(shares, 0.7)), 0)

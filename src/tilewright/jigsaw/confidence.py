"""How likely each seam of a layout is to be right."""

import numpy as np

from tilewright.core.arrays import Float64s, Int64s
from tilewright.jigsaw.board import DOWN, RIGHT, framed_board, inside, measure
from tilewright.jigsaw.costs import UNIT, Costs


def seam_confidence(costs: Costs, poses: Int64s) -> tuple[Float64s, Float64s]:
    board = framed_board(poses)
    measure(costs, board)
    chance = 1 / (1 + np.exp(np.clip(20 * inside(board, board.seams) / UNIT, -30, 30)))
    return chance[:, :-1, RIGHT], chance[:-1, :, DOWN]

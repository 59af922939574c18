"""The same call for a picture of a Klotski board. Sliding commands need not load its solver."""

from dataclasses import dataclass

from tilewright import klotski
from tilewright.core.options import takes
from tilewright.core.pictures import PictureSource
from tilewright.klotski.frontend import Options
from tilewright.screenshots.options import BLOCK_KINDS, PlaceOptions
from tilewright.screenshots.solving import Solution, read_as


@dataclass(frozen=True, kw_only=True)
class BlockOptions(PlaceOptions, Options):
    """How a picture of blocks is read and solved."""


@takes(BlockOptions)
def solve(puzzle: PictureSource, options: BlockOptions) -> Solution:
    shot, steering = read_as(puzzle, BLOCK_KINDS, options)
    return Solution(shot, klotski.solve(shot.board, **steering))

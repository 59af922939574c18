"""Finding the rows and columns of loose pieces.

Every frame with room for the pieces, and less than a row or column to spare, is a possibility.
In case pieces are missing, so are the roomier ones about the size of a freely grown patch. Those
that enclose the most of the patch are assembled in full, and the cheapest wins, unless
it is cheaper still with a line less.
"""

import math
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int64s, UInt64s
from tilewright.core.control import Run
from tilewright.jigsaw.costs.table import UNIT, Costs
from tilewright.jigsaw.poses import renumbered, table_moved
from tilewright.jigsaw.search.growth import completed
from tilewright.jigsaw.search.patches import Patch, best_window, cropped, grow_patch
from tilewright.jigsaw.search.placement import OPEN, Frame, piece_count

PAPER = (0.74, 1.36), 12.0  # The usual shapes of a page, and how much they weigh.

_PATCHES, _PATCHES_WITH_HOLES = 4, 10
_FINALISTS = 3
_PRICE_OF_FIRST_HOLE, _PRICE_OF_HOLE = 2 * UNIT, UNIT // 2
_PRICE_OF_NARROWNESS = UNIT // 20
_PRICE_OF_SHORT_SEAM, _STRIP_LENGTH = UNIT // 5, 3
_LEAD_THAT_DOUBLES_ODDS = UNIT // 4
_LINES_EITHER_WAY = 3
# For each piece in a side, beyond so many.
_LEAD_TO_RESHAPE, _LEAD_FOR_HOLES, _FREE_SIDE = 2 * UNIT, UNIT, 10


class Prior(NamedTuple):
    """The pieces' width and height, the picture's usual `aspects`, and how much those weigh.

    `of_sheet` is the frame in which the pieces came, if they came in one.
    """

    piece: tuple[int, int]
    aspects: tuple[float, ...] = (1.0,)
    weight: float = 1.0
    of_sheet: Frame | None = None


def find_frame(costs: Costs, prior: Prior, rng: UInt64s, run: Run) -> tuple[Frame, float]:
    """The likeliest frame, and the chance that it is the right one."""
    trials, count = _Trials(costs, prior, rng), piece_count(costs)
    for grown in range(_PATCHES_WITH_HOLES):
        if grown >= _PATCHES and math.prod(trials.best()) == count:
            break
        run.report("finding rows and columns")
        patch = grow_patch(costs, rng)
        for frame in _finalists(patch, count, prior, costs.turns):
            trials.complete(cropped(patch, frame, costs.turns))
            if run.should_stop():
                return trials.best(), 0.0
    tried = None
    while (best := trials.best()) != tried and math.prod(best) > count:
        tried, table = best, trials.tables[best]
        for smaller in (table[1:], table[:-1], table[:, 1:], table[:, :-1]):
            if smaller.size >= count and np.any(smaller != OPEN):
                trials.complete(smaller)
    behind = np.array([*trials.energies.values()]) - trials.energies[best]
    return best, float(1 / np.sum(0.5 ** (behind / _LEAD_THAT_DOUBLES_ODDS)))


@dataclass
class _Trials:
    """For each frame that was tried, its cheapest table, with OPEN for the holes."""

    costs: Costs
    prior: Prior
    rng: UInt64s
    energies: dict[Frame, float] = field(default_factory=dict)
    tables: dict[Frame, Int64s] = field(default_factory=dict)

    def complete(self, poses: Int64s) -> None:
        if self.costs.turns == 4 and len(poses) > poses.shape[1]:
            poses = table_moved(poses, 1)
        frame, count = (len(poses), poses.shape[1]), piece_count(self.costs)
        seams, poses = completed(self.costs, poses, self.rng)
        energy = seams + _shape_penalty(count, self.prior, frame)
        if energy < self.energies.get(frame, math.inf):
            self.energies[frame] = energy
            self.tables[frame] = renumbered(poses, np.arange(count), self.costs.faces)

    def best(self) -> Frame:
        return min(self.energies, key=self.energies.__getitem__)


def _finalists(patch: Patch, count: int, prior: Prior, turns: int) -> list[Frame]:
    frames = {*_possible_frames(count), *_roomy_frames(patch, count)}
    if turns == 4:
        frames = {(min(frame), max(frame)) for frame in frames}
    penalties = {frame: _shape_penalty(count, prior, frame) for frame in sorted(frames)}
    ranked = sorted(penalties, key=lambda f: penalties[f] - best_window(patch, f, turns).worth)
    whole = [frame for frame in ranked if math.prod(frame) == count]
    plainest = min(penalties, key=penalties.__getitem__)
    finalists = *ranked[:_FINALISTS], *whole[:_FINALISTS], plainest, prior.of_sheet
    return list(dict.fromkeys(filter(None, finalists)))


def _roomy_frames(patch: Patch, count: int) -> list[Frame]:
    """Those near the size of the patch's well filled lines, that are at least half full."""
    sides = []
    for axis in (1, 0):
        filled = np.sum(patch.poses >= 0, axis=axis)
        side = int(np.sum(filled > 0.4 * filled.max()))
        sides.append(range(max(2, side - _LINES_EITHER_WAY), side + _LINES_EITHER_WAY + 1))
    return [(rows, cols) for rows, cols in product(*sides) if count < rows * cols <= 2 * count]


def plainest_frame(count: int, prior: Prior) -> Frame:
    """The frame to assume when there is no evidence."""
    return min(_possible_frames(count), key=lambda frame: _shape_penalty(count, prior, frame))


def _possible_frames(count: int) -> list[Frame]:
    sides = np.arange(1, math.isqrt(count) + 2)
    frames = {(int(side), -(-count // int(side))) for side in sides[sides <= count]}
    return sorted(frames | {(cols, rows) for rows, cols in frames})


def _shape_penalty(count: int, prior: Prior, frame: Frame) -> float:
    """What speaks against a frame before any seam is seen.

    That is holes, a picture of an unusual shape, and seams between the ends of strips, since
    among so many short edges some always fit by chance. Greedy layouts of a large jigsaw differ
    by chance too, so a frame with holes, or of another shape than its sheet, must lead clearly.
    """
    (rows, cols), (width, height) = frame, prior.piece
    holes = rows * cols - count
    unusual = min(math.log(cols * width / (rows * height) / usual) ** 2 for usual in prior.aspects)
    narrowness = prior.weight * unusual * math.sqrt(count)
    short_seams = (rows - 1) * cols if width < height else rows * (cols - 1)
    length = max(width, height) / min(width, height)
    shortness = 1 - length**-0.5 if length > _STRIP_LENGTH else 0
    is_reshaped = prior.of_sheet not in (None, frame)
    lead = _LEAD_TO_RESHAPE * is_reshaped + _LEAD_FOR_HOLES * min(holes, 1)
    return (
        lead * max(math.sqrt(count) - _FREE_SIDE, 0)
        + _PRICE_OF_FIRST_HOLE * min(holes, 1)
        + _PRICE_OF_HOLE * holes
        + _PRICE_OF_NARROWNESS * narrowness
        + _PRICE_OF_SHORT_SEAM * short_seams * shortness
    )

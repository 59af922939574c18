"""What the costs and the pixels say of each seam of a layout.

A layout is closed into a *ring* each way, so that its opposite borders meet in one more line of
seams. Tables have a row for each *line* of seams, of which that one is the last. They are kept for
the seams *down* and, transposed, for the seams *across*.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tilewright.core.arrays import Bools, Float32s, Int64s
from tilewright.core.pictures import Pixels, in_plain_depth
from tilewright.jigsaw.costs.table import UNIT, Costs
from tilewright.jigsaw.poses import DOWN, RIGHT, edges_facing
from tilewright.jigsaw.search.placement import frame_costs, seam_costs, seam_probabilities
from tilewright.vision.crossings import REACH, join_odds
from tilewright.vision.levels import luma

_FAINT = 4.0  # In levels. JPEG noise is about as large.
_OF_OUTLINES = 3.0  # The detail of a seam that has a shape.

Joins = Callable[[Int64s], Float32s]


@dataclass(frozen=True)
class Ring:
    """Tables of (line, piece along it).

    `is_seam` is false beside a hole. `join` is the log odds, by the pixels alone, that the two
    sides were neighbours, and `detail` how much there is to see along them. `cost` and `chance`
    are the measure's, and `frame` is what the dearer of its two edges would cost on the frame.
    """

    is_seam: Bools
    join: Float32s
    detail: Float32s
    cost: Float32s
    chance: Float32s
    frame: Float32s

    @classmethod
    def of(
        cls,
        picture: Pixels,
        poses: Int64s,
        filled: Bools,
        costs: Costs | None,
        axis: int,
        joins: Joins | None = None,
        interlock: bool = False,
    ) -> Self:
        """For a table of poses and its picture. Axis 0 gives the seams down.

        A measure's own `joins` take the place of the pixels.
        """
        filled = filled.swapaxes(0, axis)
        before, after = rims(picture.swapaxes(0, axis), filled.shape)
        is_seam = filled & np.roll(filled, -1, axis=0) & (len(filled) > 1)
        join = np.zeros(filled.shape, np.float32)
        way = (DOWN, RIGHT)[axis]
        if joins:
            own = poses.swapaxes(0, axis)
            met = edges_facing(own, way), edges_facing(np.roll(own, -1, axis=0), way ^ 2)
            join[is_seam] = joins(np.stack(met, axis=2)[is_seam])
        else:
            join[is_seam] = join_odds(before[is_seam], after[is_seam])
        edges = luma(np.stack([before[:, :, -1], after[:, :, 0]]))
        detail = np.log1p(np.ptp(edges, axis=3).max(axis=0) / _FAINT)
        detail = np.full_like(join, _OF_OUTLINES) if interlock else detail
        if costs is None:
            return cls(is_seam, join, detail, *np.zeros((3, *filled.shape), np.float32))
        ours, theirs = (
            frame_costs(costs, poses, each).swapaxes(0, axis) for each in (way, way ^ 2)
        )
        frame = np.asarray(np.maximum(ours, np.roll(theirs, -1, axis=0)) / UNIT, np.float32)
        cost = _round_ring(seam_costs, costs, poses, axis) / np.float32(UNIT)
        chance = _round_ring(seam_probabilities, costs, poses, axis)
        return cls(is_seam, join, detail, cost.clip(-1.5, 1), chance, frame)

    def inner(self, table: NDArray[Any]) -> NDArray[Any]:
        """Return a table's values at the picture's own seams."""
        return np.asarray(table[:-1][self.is_seam[:-1]])

    def line_means(self, table: Float32s) -> Float32s:
        means: Float32s = (table * self.is_seam).sum(axis=-1) / np.maximum(
            self.is_seam.sum(axis=1), 1
        )
        return means


def _round_ring(
    of_seams: Callable[[Costs, Int64s], Sequence[NDArray[Any]]],
    costs: Costs,
    poses: Int64s,
    axis: int,
) -> Float32s:
    """Return a function of the seams across and down, for each line of one ring."""
    if poses.shape[axis] == 1:
        return np.zeros(poses.swapaxes(0, axis).shape, np.float32)
    inner, wrapped = (
        of_seams(costs, np.roll(poses, n, axis))[1 - axis].swapaxes(0, axis) for n in (0, 1)
    )
    return np.vstack([inner, wrapped[:1]], dtype=np.float32, casting="unsafe")


def rims(
    picture: Pixels, shape: tuple[int, ...], rows_read: Sequence[int] = range(REACH)
) -> tuple[Pixels, Pixels]:
    """Return the rows before and after each seam down, as (line, piece, row, pixel, channel)."""
    rows, cols = shape
    cells = picture.reshape(rows, len(picture) // rows, cols, -1, picture.shape[2]).swapaxes(1, 2)
    depths = np.minimum(rows_read, cells.shape[2] - 1)
    return cells[:, :, -1 - depths[::-1]], np.roll(cells[:, :, depths], -1, axis=0)


def margin_joins(
    picture: Pixels, surround: Pixels | None, shape: tuple[int, ...]
) -> Float32s | None:
    """Return how each piece would join the margin below the picture, if there is one there."""
    if surround is None or len(surround) <= len(picture) or surround.shape[1] < picture.shape[1]:
        return None
    before = rims(picture, shape)[0]
    margin = in_plain_depth(surround[len(picture) :, : picture.shape[1]][:REACH])
    after = np.broadcast_to(rims(margin, (1, shape[1]))[1], before.shape)
    return join_odds(*(each.reshape(-1, *each.shape[2:]) for each in (before, after))).reshape(
        shape
    )

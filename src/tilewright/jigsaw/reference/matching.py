"""What a reference says by itself: the frame, and the pieces that clearly match one cell."""

from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, Int64s
from tilewright.core.control import Run
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.costs.table import Costs
from tilewright.jigsaw.poses import EMPTY, first_poses, motions, overruled
from tilewright.jigsaw.reference.alignment import FLOOR, Alignment, mean_squares

_DISTANCES_AT_ONCE = 2_000_000
_CLEAR_LEAD = 2.0
_MOST_UNEXPLAINED = 0.2  # Of the reference's variance, in a clear match.
_FEWEST_CLEAR = 0.1  # Of the pieces. With another picture there are next to none.


class Match(NamedTuple):
    """The `poses` of each piece with their `thumbnails`, the thumbnails of the `cells`, and
    tables of the `pinned` poses and of the `anchors`: the pins and the clear matches."""

    poses: Int64s
    thumbnails: Float32s
    cells: Float32s
    pinned: Int64s
    anchors: Int64s


def match_reference(
    reference: Pixels, pieces: Pixels, costs: Costs, pinned: Int64s | None, run: Run
) -> Match | None:
    """None if the reference is another picture. Without a table of pins, the frame is found too."""
    run.report("matching the reference")
    ways = motions(costs.turns, costs.faces)
    alignment = Alignment(reference, pieces, ways)
    frames = alignment.likely_frames() if pinned is None else [pinned.shape]
    fit = alignment.best_fit(frames, run)
    thumbnails, cells = alignment.thumbnails(fit)
    poses = first_poses(np.arange(len(pieces)), costs.faces)[:, np.newaxis] + ways
    clear = _clear_matches(thumbnails, cells, poses).reshape(fit.frame)
    if np.sum(clear >= 0) < _FEWEST_CLEAR * len(pieces):
        return None
    pinned = np.full(fit.frame, EMPTY) if pinned is None else pinned
    anchors = overruled(_without_lone(clear), pinned, costs.faces)
    return Match(poses, thumbnails, cells, pinned, anchors)


def _without_lone(table: Int64s) -> Int64s:
    """Among a sky's many pieces, one here and there matches a wrong cell clearly."""
    filled = np.pad(table >= 0, 1)
    has_neighbour = filled[:-2, 1:-1] | filled[2:, 1:-1] | filled[1:-1, :-2] | filled[1:-1, 2:]
    return np.where(has_neighbour, table, EMPTY)


def _clear_matches(thumbnails: Float32s, cells: Float32s, poses: Int64s) -> Int64s:
    """For each cell, the one pose that is much more like it than like any other cell."""
    chosen, clear, variance = [], [], cells.var()
    for some in np.array_split(thumbnails, 1 + poses.size * len(cells) // _DISTANCES_AT_ONCE):
        distances = mean_squares(some, cells).reshape(len(some), -1)
        rows, nearest = np.arange(len(some)), distances.argmin(axis=1)
        least = distances[rows, nearest] + FLOOR
        distances[rows, nearest] = np.inf
        chosen.append(nearest)
        leads = distances.min(axis=1) + FLOOR > _CLEAR_LEAD * least
        clear.append(leads & (least < _MOST_UNEXPLAINED * variance))
    way, cell = np.divmod(np.concatenate(chosen), len(cells))
    sure = np.concatenate(clear)
    sure &= np.bincount(cell[sure], minlength=len(cells))[cell] == 1
    table = np.full(len(cells), EMPTY)
    table[cell[sure]] = poses[sure, way[sure]]
    return table

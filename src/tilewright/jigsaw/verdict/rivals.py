"""How far a layout leads its *rivals*: the other layouts of its pieces that look different.

Seams that all fit prove little if the pieces would fit as well another way, as the blocks of a
web page may. Pieces that look the same can change places, and make no rival.
"""

import numpy as np

from tilewright.core.arrays import Bools, Float32s, Int64s
from tilewright.core.pictures import Pixels, to_image, to_rgb
from tilewright.jigsaw.costs.odds import LOG_ODDS_IN_UNIT, Joins
from tilewright.jigsaw.costs.table import UNIT, Costs, pair_costs
from tilewright.jigsaw.poses import DOWN, RIGHT, edges_facing
from tilewright.jigsaw.search.beam import Likelihoods, likely_layouts
from tilewright.jigsaw.search.placement import frame_costs
from tilewright.vision.levels import reduced
from tilewright.vision.likeness import alike_groups, alike_pairs

MOST_CELLS = 120

_CLEAR = 30.0  # A lead, in log odds.
_BEAM = 48
_BLOCKS = 6  # Each way, in which pieces are compared by eye.
_PIXELS_SAMPLED, _PICTURE_SAMPLED = 96, 600
_VISIBLE = 5.0  # In levels.


def lead_over_rivals(costs: Costs, poses: Int64s, look_alike: Bools) -> float:
    """Return the log odds of a table of poses against its likeliest rivals together."""
    rows, cols = poses.shape
    likelihoods = Likelihoods.of_joins((rows, cols), _joins(costs, poses.ravel()))
    cells = np.arange(poses.size)
    layouts = likely_layouts(likelihoods, _BEAM, alike_groups(look_alike), known=cells)
    rivals = layouts[~look_alike[cells, layouts].all(axis=1)]
    behind = likelihoods.scores(cells[np.newaxis]) - likelihoods.scores(rivals)
    return float(-np.logaddexp.reduce(np.append(-behind, -_CLEAR)))


def looking_alike(picture: Pixels, shape: tuple[int, ...]) -> Bools:
    """Return, for each pair of a picture's cells, whether no part of them differs visibly."""
    rows, cols = shape
    cells = picture.reshape(rows, len(picture) // rows, cols, -1, picture.shape[2]).swapaxes(1, 2)
    down, across = (1 + side // _PIXELS_SAMPLED for side in cells.shape[2:4])
    cells = to_rgb(cells[:, :, ::down, ::across])
    return alike_pairs(reduced(cells.reshape(-1, *cells.shape[2:]), _BLOCKS), _VISIBLE)


def look_the_same(picture: Pixels, other: Pixels) -> bool:
    """Return whether no part of two pictures differs visibly."""
    if picture.shape != other.shape:
        return False
    step = 1 + min(picture.shape[:2]) // _PICTURE_SAMPLED
    ours, theirs = (to_rgb(each[::step, ::step]) for each in (picture, other))
    apart = to_image(np.maximum(ours, theirs) - np.minimum(ours, theirs)).reduce(_BLOCKS)
    return bool(np.asarray(apart).max() <= 2 * _VISIBLE)


def _joins(costs: Costs, poses: Int64s) -> Joins:
    """Return the log odds of each seam, against both of its edges lying on the frame."""

    def towards(way: int) -> Float32s:
        framed = np.add.outer(frame_costs(costs, poses, way), frame_costs(costs, poses, way ^ 2))
        gains = framed - pair_costs(costs, edges_facing(poses, way), edges_facing(poses, way ^ 2))
        return np.asarray(gains * (LOG_ODDS_IN_UNIT / UNIT), np.float32)

    return Joins(towards(RIGHT), towards(DOWN))

"""What only a finished layout tells of its sheet: which pixels belong to the picture."""

from dataclasses import replace

import numpy as np

from tilewright.core.pictures import Pixels
from tilewright.jigsaw.grid import Grid, Hints, extent, moved, unclipped
from tilewright.jigsaw.inputs.pieces import from_grid
from tilewright.jigsaw.poses import placing_of
from tilewright.jigsaw.verdict.score import Attempt
from tilewright.jigsaw.verdict.seams import margin_joins

_JOINED = 3.0  # In log odds, over the sides that have a margin.


def finished(made: Attempt, hints: Hints) -> Attempt:
    """Return an attempt with narrow pieces at their own size, and any margin that joins it."""
    reading, solved, sheet = made.reading, made.pictures[0], made.reading.sheet
    if not (sheet and (grid := solved.pieces.grid)) or grid.gap or solved.kind == "tiles":
        return made
    layout, turns, mirrored = placing_of(solved.poses, solved.faces)
    if layout.shape != (grid.rows, grid.cols) or len(made.pictures) > 1 or np.any(layout < 0):
        return made
    given = moved(grid, *np.negative(sheet.corner).tolist())
    own = given if turns.any() or mirrored.any() else unclipped(given, sheet.pixels, layout)
    is_joined = solved.pieces.surround is None and _joins(solved.picture, sheet.pixels, given)
    if own == given and not is_joined:
        return made
    pieces = from_grid(sheet, own, hints, keeps_margin=is_joined)
    pictures = (replace(solved, pieces=pieces),)
    return replace(made, reading=replace(reading, pieces=pieces), pictures=pictures)


def _joins(picture: Pixels, sheet: Pixels, grid: Grid) -> bool:
    """Return whether a picture runs on into what lay round its pieces, as into no border."""
    x, y, width, height = extent(grid)
    if picture.shape[:2] != (height, width) or min(x, y) < 0:
        return False
    upright, level = sheet[:, x:], sheet[y:].swapaxes(0, 1)
    sides = [
        margin_joins(inside[::way], outside[start::way], (1, 1))
        for inside, outside, first in ((picture, upright, y), (picture.swapaxes(0, 1), level, x))
        for start, way in ((first, 1), (first + len(inside) - 1, -1))
    ]
    return bool(np.sum([each for each in sides if each is not None]) > _JOINED)

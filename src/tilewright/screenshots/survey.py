"""The boards that the network sees in a picture, and their readings as numbers or blocks."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float64s
from tilewright.screenshots.blocks import SHAPES, Blocks, read_blocks
from tilewright.screenshots.numbers import Numbers, read_numbers
from tilewright.screenshots.parts import KINDS
from tilewright.vision.corners import (
    OPPOSITES,
    SYMMETRIES,
    Grid,
    close_up,
    find_grids,
    grid_within,
    look,
    refined,
)
from tilewright.vision.onnx import OnnxNetwork, log_shares
from tilewright.vision.views import Pyramid

NETWORK = OnnxNetwork("tilewright.screenshots", "boards")

Shape = tuple[int | None, int | None]

_LEAST_CLARITY = 0.3
_POSSIBLE, _UNLIKELY, _LIKELY = 0.1, 0.2, 0.55  # The chance of a kind.
_MOST_LINES_OUT = 2


class Sighting(NamedTuple):
    """A grid, and the chance of each kind of board. If it `is_exact`, its corners were given."""

    grid: Grid
    kinds: dict[str, float]
    is_exact: bool

    @property
    def may_be_tiles(self) -> bool:
        return self.kinds["picture"] > _UNLIKELY


def survey(picture: Pyramid, near: Float64s | None, is_exact: bool) -> Iterator[Sighting]:
    """Yield what may be boards, likeliest first. `near` has corners that were given."""
    if near is not None and is_exact:
        grids = iter([grid_within(NETWORK, picture, near)])
    else:
        grids = find_grids(NETWORK, picture, near)
    for grid in grids:
        if grid.clarity > _LEAST_CLARITY:
            seen = look(NETWORK, picture, close_up(grid.corners), OPPOSITES)
            shares = np.exp(log_shares(seen.labels[..., : len(KINDS)])).mean(axis=0)
            chances = seen.chances @ shares / (seen.chances.sum() + 1e-9)
            yield Sighting(grid, dict(zip(KINDS, chances.tolist(), strict=True)), is_exact)


def readings(
    picture: Pyramid, sighting: Sighting, kinds: Collection[str], shape: Shape
) -> Iterator[Numbers | Blocks]:
    """Yield the readings of one board as each of these kinds that it may be, likeliest first."""
    grid = sighting.grid
    grid = grid._replace(rows=shape[0] or grid.rows, cols=shape[1] or grid.cols)
    chances = sighting.kinds | {"numbers": sighting.kinds["numbers"] + sighting.kinds["picture"]}
    for kind in sorted(sorted(set(kinds) - {"picture"}), key=lambda kind: -chances[kind]):
        if chances[kind] < _POSSIBLE and len(set(kinds)) > 1:
            break
        found: Numbers | Blocks | None = None
        if kind == "numbers":
            found = read_numbers(picture, grid, shape, sighting.is_exact)
        elif not (sighting.is_exact or min(chances[kind], grid.clarity) > _LIKELY):
            continue  # Almost any cells can be covered by blocks, whereas numbers prove themselves.
        elif whole := _of_legal_shape(picture, grid, kind, sighting.is_exact):
            seen = look(NETWORK, picture, close_up(whole.corners), SYMMETRIES)
            blocks = read_blocks(picture, seen, whole, kind)
            if blocks and (blocks.is_plausible or sighting.is_exact):
                found = blocks._replace(is_as_seen=whole[1:3] == grid[1:3])
        if found:
            yield found


def _of_legal_shape(picture: Pyramid, grid: Grid, kind: str, is_exact: bool) -> Grid | None:
    """Return the grid with as many cells as its game has. Buttons can pass for one more row."""
    if (grid.rows, grid.cols) in SHAPES[kind]:
        return grid
    if is_exact:
        return Grid(grid.corners, *SHAPES[kind][0])
    parts = [
        grid.part(top, left, rows, cols)
        for rows, cols in SHAPES[kind]
        if abs(rows - grid.rows) + abs(cols - grid.cols) <= _MOST_LINES_OUT
        for top, left in product(_shifts(grid.rows - rows), _shifts(grid.cols - cols))
    ]
    if not parts:
        return None
    best = min(parts, key=lambda g: look(NETWORK, picture, close_up(g.corners), OPPOSITES).misfit)
    better = refined(NETWORK, picture, best.corners, rough_looks=0)
    return better if better and better[1:3] == best[1:3] else best


def _shifts(spare: int) -> range:
    return range(min(spare, 0), max(spare, 0) + 1)

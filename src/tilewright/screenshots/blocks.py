"""Read a board of blocks: the likeliest exact cover of its cells by pieces that its game has."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float64s, Int64s
from tilewright.screenshots.floors import Floor, floors, unlike_the_floor
from tilewright.screenshots.parts import EMPTY, KINDS, MIRRORED, PARTS, TRANSPOSED
from tilewright.vision.corners import CLOSE_UP_PLACES, SYMMETRIES, Grid, Look, Symmetry
from tilewright.vision.onnx import log_shares
from tilewright.vision.views import Pyramid

SHAPES = {"klotski": [(5, 4), (4, 5)], "rush": [(6, 6)]}

_SIZES = {"klotski": [(1, 1), (1, 2), (2, 1), (2, 2)], "rush": [(1, 2), (2, 1), (1, 3), (3, 1)]}
_USUAL_GAPS, _ODD_GAPS = 2, -3.0  # Huarong Dao's empty cells, and the log odds of any other number.
_SURE_LEAD, _MOST_RIVALS = 4.5, 50
_FRAMED, _MOST_MISFIT, _MISFIT_COST = 0.06, 0.15, 10
_WEAK, _LEAST_FIT = -0.5, -0.7  # Log chances: of one cell's part, and their mean.


class Block(NamedTuple):
    row: int
    col: int
    height: int
    width: int

    @property
    def cells(self) -> tuple[tuple[int, int], ...]:
        shape = np.ndindex(self.height, self.width)
        return tuple((self.row + down, self.col + across) for down, across in shape)


class Blocks(NamedTuple):
    """`fit` is the mean log chance of the cells' parts, and `misfit` that of the close-up.

    Unless it `is_as_seen`, lines were added to the grid or taken off, to give it its game's shape.
    """

    kind: str
    grid: Grid
    blocks: tuple[Block, ...]
    fit: float
    misfit: float
    doubtful: list[tuple[int, int]]
    is_as_seen: bool = True

    @property
    def is_framed(self) -> bool:
        """Whether the network agrees that the board ends where the grid does."""
        return self.is_as_seen and self.misfit < _FRAMED

    @property
    def quality(self) -> float:
        return self.fit - _MISFIT_COST * self.misfit

    @property
    def is_plausible(self) -> bool:
        """Whether it is better than what a scrambled picture gives, taken for portraits."""
        return self.quality > _LEAST_FIT


def read_blocks(picture: Pyramid, seen: Look, grid: Grid, kind: str) -> Blocks | None:
    """Return the blocks in a close-up that was seen in all symmetries, if it shows that game."""
    fits = _part_fits(seen, grid)
    if seen.misfit > _MOST_MISFIT or fits.max(axis=2).mean() < _LEAST_FIT:
        return None
    cover, *rivals = _likeliest(fits, floors(picture, grid), kind)
    own = _own_fits(fits, cover)
    if own.mean() < _LEAST_FIT:
        return None
    if not any(block[2:] in ((1, 2), (2, 1), (2, 2)) for block in cover):
        return None
    best = _parts(cover, own.shape)
    if kind == "klotski" and rivals and np.sum(best == PARTS.index(EMPTY)) > 2 * _USUAL_GAPS:
        return None  # A gallery and its margin look like that.
    in_doubt = np.any([own < _WEAK, *(_parts(each, own.shape) != best for each in rivals)], axis=0)
    in_doubt |= unlike_the_floor(picture, grid, best == PARTS.index(EMPTY))
    doubtful = [(row, col) for row, col in np.argwhere(in_doubt).tolist()]
    return Blocks(kind, grid, cover, float(own.mean()), seen.misfit, doubtful)


def _likeliest(fits: Float64s, choices: Iterable[Floor], kind: str) -> list[tuple[Block, ...]]:
    """Return the best cover on any floor, and then those that are nearly as good."""
    scores: dict[tuple[Block, ...], float] = {}
    for floor in choices:
        adjusted = fits + floor.fits
        least = max(scores.values(), default=-np.inf) - _SURE_LEAD
        if floor.odds + adjusted.max(axis=2).sum() > least:
            for score, cover in islice(_covers(adjusted, kind), _MOST_RIVALS):
                scores[cover] = max(floor.odds + score, scores.get(cover, -np.inf))
    ranked = sorted(scores, key=lambda cover: -scores[cover])
    return [cover for cover in ranked if scores[cover] > scores[ranked[0]] - _SURE_LEAD]


def _own_fits(fits: Float64s, cover: tuple[Block, ...]) -> Float64s:
    return np.take_along_axis(fits, _parts(cover, fits.shape[:2])[..., None], axis=2)[..., 0]


def _part_fits(seen: Look, grid: Grid) -> Float64s:
    """Return the log chance of each part in each cell. A cell's middle counts for most."""
    odds = seen.labels[..., len(KINDS) :]
    turned = [each[:, _as_seen(way)] for each, way in zip(odds, SYMMETRIES, strict=True)]
    chances = np.exp(log_shares(np.array(turned))).mean(axis=0)
    places = CLOSE_UP_PLACES * (grid.cols, grid.rows)
    middles = np.indices((grid.rows, grid.cols))[::-1].transpose(1, 2, 0) + 0.5
    weights = np.cos(np.pi * (places - middles[:, :, None]).clip(-0.5, 0.5)).prod(axis=3) ** 2
    return np.asarray(np.log(weights @ chances / weights.sum(axis=2, keepdims=True) + 1e-4))


def _as_seen(symmetry: Symmetry) -> list[int]:
    """Return what each part becomes."""
    parts = list(range(len(PARTS)))
    steps = [MIRRORED] * symmetry.mirrors + [TRANSPOSED, MIRRORED, TRANSPOSED] * symmetry.flips
    for step in steps + [TRANSPOSED] * symmetry.transposes:
        parts = [step[part] for part in parts]
    return parts


def _parts(cover: tuple[Block, ...], shape: tuple[int, ...]) -> Int64s:
    parts = np.full(shape, PARTS.index(EMPTY))
    for block in cover:
        for row, col in block.cells:
            parts[row, col] = PARTS.index((*block[2:], row - block.row, col - block.col))
    return parts


# A bit for each cell that is decided, and the numbers of gaps and of 2x2s, where those matter.
_Filled = tuple[int, int, int]


def _covers(fits: Float64s, kind: str) -> Iterator[tuple[float, tuple[Block, ...]]]:
    """Yield the best cover with its log odds, and then those that are nearly as good."""
    rows, cols = fits.shape[:2]
    everything, is_huarong = 2 ** (rows * cols) - 1, kind == "klotski"
    options: list[list[tuple[Block | None, float, _Filled]]] = []
    for row, col in np.ndindex(rows, cols):
        as_gap = float(fits[row, col, PARTS.index(EMPTY)])
        options.append([(None, as_gap, (1 << row * cols + col, is_huarong, 0))])
        for size in _SIZES[kind]:
            if row + size[0] <= rows and col + size[1] <= cols:
                cells = (block := Block(row, col, *size)).cells
                fit = sum(fits[r, c, PARTS.index((*size, r - row, c - col))] for r, c in cells)
                bits = sum(1 << r * cols + c for r, c in cells)
                options[-1].append((block, float(fit), (bits, 0, size == (2, 2))))

    def steps(state: _Filled) -> list[tuple[Block | None, float, _Filled]]:
        taken, gaps, squares = state
        first_free = (~taken & taken + 1).bit_length() - 1
        return [
            (block, fit, (taken | bits, gaps + gap * (gaps <= _USUAL_GAPS), squares + square))
            for block, fit, (bits, gap, square) in options[first_free]
            if not bits & taken and squares + square < 2
        ]

    @cache
    def most_to_come(state: _Filled) -> float:
        taken, gaps, squares = state
        if taken != everything:
            return max([fit + most_to_come(after) for _, fit, after in steps(state)])
        if is_huarong and not (squares and gaps):
            return -np.inf
        return _ODD_GAPS * (is_huarong and gaps != _USUAL_GAPS)

    def within(state: _Filled, slack: float) -> Iterator[tuple[float, tuple[Block, ...]]]:
        if state[0] == everything:
            yield most_to_come(state), ()
            return
        for block, fit, after in sorted(steps(state), key=lambda s: -s[1] - most_to_come(s[2])):
            if (lost := most_to_come(state) - fit - most_to_come(after)) < slack:
                for score, rest in within(after, slack - lost):
                    yield fit + score, (block, *rest) if block else rest

    return within((0, 0, 0), _SURE_LEAD)

"""A sheet and the ways to divide it, also where its shape is not the picture's.

ImageMagick's `montage`, for one, lays pieces out in any shape, and leaves the last cells blank.
"""

from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from tilewright.core.errors import InputError, LimitError, located
from tilewright.core.pictures import Pixels, to_rgb
from tilewright.jigsaw.grid import (
    Grid,
    Hints,
    checked_box,
    clipping_allowed,
    extent,
    plain_grid,
    split,
)
from tilewright.jigsaw.inputs.grids.pixel_lines import of_pixel_lines
from tilewright.jigsaw.inputs.grids.proposals import proposals
from tilewright.jigsaw.inputs.grids.ranking import Ranked, ranked
from tilewright.jigsaw.inputs.grids.views import BLOCK, View
from tilewright.vision.boxes import Box
from tilewright.vision.networks import probability

CERTAIN = 8.0  # The log odds of pieces that leave nothing to find.

PLAIN, _SURE, _LIKELY = 4.0, 1.4, -1.0  # In log odds: 98%, 80% and 27%.
_DETECTED_LENGTHS = range(4, 2**20 + 1)
_LIKELY_SIZES = 3
_SAME_LEVEL = 3  # JPEG leaves ripples in a blank cell.


@dataclass(frozen=True, eq=False)
class Sheet:
    """The part of a picture within `box`, or all of it. `place` names the file."""

    picture: Pixels
    profile: bytes | None = None
    box: Box | None = None
    place: object = None
    _rankings: dict[Hints, list[Ranked]] = field(default_factory=dict, init=False)

    @property
    def corner(self) -> tuple[int, int]:
        return (0, 0) if self.box is None else self.box[:2]

    @property
    def pixels(self) -> Pixels:
        x, y, width, height = checked_box(self.box, self.picture)
        return self.picture[y : y + height, x : x + width]

    @cached_property
    def views(self) -> tuple[View, View]:
        return View.both(self.pixels)

    @cached_property
    def quick_views(self) -> tuple[View, View]:
        return View.both(self.pixels, is_quick=True)

    def box_of(self, grid: Grid) -> Box:
        """Return where the pieces of a grid lie in the picture, less what is clipped off."""
        x, y, width, height = extent(grid)
        left, top, across, down = checked_box(self.box, self.picture)
        right, bottom = min(x + width, left + across), min(y + height, top + down)
        return max(x, left), max(y, top), right - max(x, left), bottom - max(y, top)

    def ranked(self, hints: Hints) -> list[Ranked]:
        """Return every proposed grid, best first."""
        if hints not in self._rankings:
            can_detect = all(length in _DETECTED_LENGTHS for length in self.pixels.shape[:2])
            self._rankings[hints] = self._ranked(hints) if can_detect else []
        return self._rankings[hints]

    def odds_of_cuts(self, hints: Hints) -> float:
        """Return the log odds of the likeliest grid that has no gutters."""
        return max(
            (each.odds for each in self.ranked(hints) if not each.grid.gap), default=-CERTAIN
        )

    def _ranked(self, hints: Hints) -> list[Ranked]:
        """A quick look settles a plain sheet. The blocks of a poor JPEG may drown its cuts."""
        for is_quick in (True, False):
            views = self.quick_views if is_quick else self.views
            found = ranked(proposals(*views, hints), *views)
            may_be_blocks = found and {*found[0].grid.piece} & {BLOCK, 2 * BLOCK}
            if found and found[0].odds > PLAIN and not may_be_blocks:
                break
        if may_be_blocks and min(self.pixels.shape[:2]) > BLOCK:
            across, down = (view.deblocked() for view in self.views)
            others = ranked(proposals(across, down, hints), across, down)
            return others if others and others[0].odds > _LIKELY else found
        return found

    def grids(self, hints: Hints) -> list[Ranked]:
        """Return the likely grids, best first. What is given is kept to, and the rest is detected.

        Rows and columns that do not suit the sheet may be the picture's: see `reshaped`.
        """
        with located(self.place) if self.place else nullcontext():
            plain, refusal = None, None
            try:
                plain = plain_grid(self._with_room_for_clipping(hints), *hints[:3])
            except InputError as error:
                refusal = error
            if sole := self._sole_grid(plain, hints):
                return [Ranked(sole, CERTAIN)]
            every = self.ranked(hints)
            kept = [each for each in every if hints.allow(each.grid) and not refusal]
            if other := self._of_another_shape(every, hints, is_needed=not kept):
                kept = [other]
            if not kept:
                raise refusal or _no_grid(self.pixels, hints)
            return _with_doubts(kept, every[0], hints)

    def _sole_grid(self, plain: Grid | None, hints: Hints) -> Grid | None:
        """Return single lines of pixels, or given pieces on a sheet that cannot be searched."""
        if plain and min(plain.piece) == 1:
            return plain
        if all(length in _DETECTED_LENGTHS for length in self.pixels.shape[:2]):
            return of_pixel_lines(*self.quick_views) if hints == Hints() else None
        return plain if hints.settle_the_size and not hints.gap else None

    def _of_another_shape(
        self, every: list[Ranked], hints: Hints, is_needed: bool
    ) -> Ranked | None:
        """Return the sheet's own grid, if the given rows and columns are plainly the picture's."""
        unshaped = hints._replace(rows=None, cols=None)
        own = next((each for each in every if unshaped.allow(each.grid)), None)
        if own is None or hints.allow(own.grid) or not (is_needed or (hints.rows and hints.cols)):
            return None
        is_plain = own.odds > _SURE or hints.piece
        return own if is_plain and self.reshaped(own.grid, hints) else None

    def reshaped(self, grid: Grid, hints: Hints) -> tuple[int, int] | None:
        """Return the hints' rows and columns, if they take a grid's cells less blank ones."""
        cells = grid.rows * grid.cols
        for count in range(cells, cells - self.blank_cells(grid) - 1, -1):
            rows = hints.rows or count // (hints.cols or 1)
            cols = hints.cols or count // rows
            if rows * cols == count:
                return rows, cols
        return None

    def blank_cells(self, grid: Grid) -> int:
        """Return how many cells at the end of the last row are of one plain colour."""
        if grid.rows == 1 or not grid.is_even:
            return 0
        last_row = np.stack(split(self.pixels, replace(grid, tops=grid.tops[-1:], heights=())))
        ys, xs = (
            np.linspace(side // 6, side - 1 - side // 6, 12).astype(int)
            for side in grid.piece[::-1]
        )
        samples = to_rgb(last_row[:, ys[:, np.newaxis], xs])
        shade = np.median(samples[-1], axis=(0, 1))
        is_blank = abs(samples - shade).mean(axis=(1, 2, 3)) <= _SAME_LEVEL
        return int(np.argmin(is_blank[::-1]))

    def _with_room_for_clipping(self, hints: Hints) -> Pixels:
        """Return a stand-in as large as the given pieces, if the sheet lacks only a little."""
        shape = list(self.pixels.shape[:2])
        if hints.piece and not hints.gap and all(length in _DETECTED_LENGTHS for length in shape):
            for axis, count in enumerate((hints.rows, hints.cols)):
                side = hints.piece[1 - axis]
                if count and count > 1 and 0 < side * count - shape[axis] <= clipping_allowed(side):
                    shape[axis] = side * count
        return np.broadcast_to(0, shape)


def _with_doubts(kept: list[Ranked], best: Ranked, hints: Hints) -> list[Ranked]:
    """Return the grids with `sure` and `likely` set.

    A given size is doubted only if another plainly fits, and is no multiple of it.
    """
    if hints.settle_the_size:
        differs = any(np.mod(best.grid.piece, kept[0].grid.piece)) and not hints.allow(best.grid)
        likely = (best.grid.piece,) if best.odds > _SURE and differs and best is not kept[0] else ()
        return [
            each._replace(grid=replace(each.grid, sure=not likely, likely=likely)) for each in kept
        ]
    sizes = list(dict.fromkeys(each.grid.piece for each in kept))

    def doubted(each: Ranked) -> Ranked:
        others = [size for size in sizes if size != each.grid.piece][:_LIKELY_SIZES]
        return each._replace(grid=replace(each.grid, sure=False, likely=tuple(others)))

    def is_sure(grid: Grid) -> bool:
        """Grids that differ only in where the last piece ends are one division of the sheet."""
        alike = [e.odds for e in kept if (e.grid.lefts, e.grid.tops) == (grid.lefts, grid.tops)]
        return bool(probability(alike).sum() > probability(_SURE))

    return [each if is_sure(each.grid) else doubted(each) for each in kept]


def _no_grid(sheet: Pixels, hints: Hints) -> InputError:
    if max(sheet.shape[:2]) > _DETECTED_LENGTHS[-1]:
        return LimitError(
            "sheet_too_long",
            "the grid is detected only on a sheet of up to {limit:,} pixels each way; give `piece`",
            limit=_DETECTED_LENGTHS[-1],
        )
    if hints.gap:
        return InputError(
            "no_grid_with_gap",
            "no grid with gaps of {gap} pixels fits; check `gap` and `piece`",
            gap=hints.gap,
        )
    return InputError(
        "no_grid", "no pieces were found in this picture; give their size with `piece`"
    )

"""One picture as it was laid out, with all the evidence on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewright.core.arrays import Bools, Float32s, Float64s, Int64s
from tilewright.core.history import Step
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.costs.table import Costs
from tilewright.jigsaw.inputs.pieces import Pieces
from tilewright.jigsaw.output.drawing import picture_of
from tilewright.jigsaw.poses import pieces_of, renumbered
from tilewright.jigsaw.search.placement import segments
from tilewright.jigsaw.verdict import confidence
from tilewright.jigsaw.verdict.borders import NETWORK as BORDERS
from tilewright.jigsaw.verdict.borders import line_features
from tilewright.jigsaw.verdict.rivals import MOST_CELLS, lead_over_rivals, looking_alike
from tilewright.jigsaw.verdict.seams import Joins, Ring, margin_joins
from tilewright.vision.networks import probability

SOME_DETAIL = 1.0

_NO_EVIDENCE = 0.5
_BROKEN, _STEPPED = -1.5, -1.0  # A seam's join.


@dataclass(frozen=True, eq=False)
class Solved:
    """A table of poses among the pieces with these `numbers`, which it and `costs` count from 0.

    `kind` is the measure's, and `blank` has the pieces of which it could say nothing.
    `frame_chance` is the chance of the table's shape, and a reference settles its border. A
    search that knows its seams better than the model does has `stated` their confidence.
    `states` holds earlier tables, for the animation.
    """

    pieces: Pieces
    numbers: Int64s
    own_poses: Int64s
    faces: int = 1
    costs: Costs | None = None
    kind: str = "photograph"
    energy: float = 0.0
    frame_chance: float = 1.0
    has_reference: bool = False
    blank: Sequence[int] = ()
    drops: tuple[int, ...] | None = None
    stated: tuple[Float64s, Float64s] | None = None
    states: Sequence[Int64s] = ()
    history: Sequence[Step] = ()
    joins: Joins | None = None

    @cached_property
    def poses(self) -> Int64s:
        """The table among all of the pieces, with its holes EMPTY."""
        return renumbered(self.own_poses, self.numbers, self.faces)

    @cached_property
    def picture(self) -> Pixels:
        return picture_of(self.pieces, self.poses, self.faces, self.drops)

    @cached_property
    def rings(self) -> tuple[Ring, Ring]:
        """The seams down, and the seams across."""
        laid = self.picture, self.own_poses, self.poses >= 0, self.costs
        down, across = (Ring.of(*laid, axis, self.joins, self.pieces.interlock) for axis in (0, 1))
        return down, across

    @cached_property
    def margins(self) -> list[Float32s | None]:
        """For each ring, how each piece would join the sheet's margin."""
        surround, grid = self.pieces.surround, self.pieces.grid
        if (
            surround is None
            or grid is None
            or not grid.is_even
            or self.poses.shape != (grid.rows, grid.cols)
        ):
            return [None, None]
        surround = surround[self.pieces.inset[1] :, self.pieces.inset[0] :]
        return [
            margin_joins(
                self.picture.swapaxes(0, axis), surround.swapaxes(0, axis), ring.join.shape
            )
            for axis, ring in enumerate(self.rings)
        ]

    def line_features(self, axis: int) -> Float32s:
        is_upright = self.costs is None or self.costs.turns == 1
        picture, direction = self.picture.swapaxes(0, axis), is_upright * (1 - 2 * axis)
        return line_features(picture, self.rings[axis], self.margins[axis], direction)

    @cached_property
    def border_chances(self) -> list[Float32s]:
        """For each ring, the chance that each line is the border."""
        return [self._border_chances(axis) for axis in (0, 1)]

    def _border_chances(self, axis: int) -> Float32s:
        lines = self.poses.shape[axis]
        if lines == 1 or self.costs is None or self.has_reference or self.kind == "cardboard":
            return np.ones(1, np.float32)
        odds = BORDERS(self.line_features(axis))
        return np.asarray(np.exp(odds - np.logaddexp.reduce(odds)))

    @property
    def is_open(self) -> bool:
        """Whether interlocking pieces lack a border, or lie in groups that do not meet."""
        if not self.pieces.interlock:
            return False
        filled = self.poses >= 0
        groups = segments(filled[:, 1:] & filled[:, :-1], filled[1:] & filled[:-1])[filled]
        return bool(np.ptp(groups)) or any(ring.frame[-1].max() > 0 for ring in self.rings)

    @property
    def frame_confidence(self) -> float:
        """The chance that the picture has the right shape, and is not rolled round its frame."""
        down, across = self.border_chances
        if self.is_open:
            return self.frame_chance * _NO_EVIDENCE
        return self.frame_chance * float(down[-1] * across[-1])

    @cached_property
    def lead(self) -> float | None:
        """The log odds against other layouts of these pieces, if they are few enough to try."""
        if self.costs is None or self.has_reference or self.poses.size > MOST_CELLS:
            return None
        alike = looking_alike(self.picture, self.poses.shape)
        if self.pieces.interlock:  # Each has a shape of its own.
            alike &= np.eye(len(alike), dtype=bool) | (self.poses.ravel() < 0)
        return lead_over_rivals(self.costs, self.own_poses, alike)

    @cached_property
    def seam_features(self) -> tuple[Float32s, Float32s]:
        return confidence.seam_features(*self.rings, self.kind)

    @cached_property
    def confidence(self) -> tuple[Float64s, Float64s]:
        """The chance that the seam right of each cell is right, and the one below each cell."""
        if self.stated is not None:
            return self.stated
        down, across = (
            probability(confidence.NETWORK(each)).astype(float) for each in self.seam_features
        )
        blank: Bools = np.isin(pieces_of(self.own_poses, self.faces), self.blank)
        across = np.where(blank[:, :-1] | blank[:, 1:], _NO_EVIDENCE, across.T)
        return across, np.where(blank[:-1] | blank[1:], _NO_EVIDENCE, down)

    @cached_property
    def seams(self) -> "Seams":
        (down, across), cells = self.rings, np.arange(self.poses.size).reshape(self.poses.shape)

        def both(of_down: NDArray[Any], of_across: NDArray[Any]) -> NDArray[Any]:
            return np.append(down.inner(of_down), across.inner(of_across))

        sure_across, sure_down = (
            np.pad(table, ((0, 1), (0, 0))) for table in (self.confidence[0].T, self.confidence[1])
        )
        ends = [both(*(np.roll(table, -n, axis=0) for table in (cells, cells.T))) for n in (0, 1)]
        height, width = np.divide(self.picture.shape[:2], cells.shape)
        return Seams(
            np.stack(ends, axis=1).astype(np.int64),
            both(np.full(cells.shape, width), np.full(cells.T.shape, height)),
            both(sure_down, sure_across),
            *(
                both(getattr(down, name), getattr(across, name))
                for name in ("join", "detail", "cost")
            ),
        )


@dataclass(frozen=True)
class Seams:
    """The seams between a picture's pieces, in one list. `cells` has each one's two indexes."""

    cells: Int64s
    length: Float32s
    confidence: Float32s
    join: Float32s
    detail: Float32s
    cost: Float32s

    @property
    def broken(self) -> int:
        """How many of them look wrong."""
        return int(np.sum(self.join < _BROKEN))

    @property
    def shows(self) -> Bools:
        """Which would show if they were wrong, as there is detail along them or a step across."""
        return (self.detail > SOME_DETAIL) | (self.join < _STEPPED)

    @property
    def doubt(self) -> float:
        """The share of them that is expected to be wrong, and to show it."""
        return float((1 - self.confidence) @ self.shows) / max(len(self.join), 1)

"""A finished cardboard puzzle, drawn from its pieces' own pixels with the seams closed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse.linalg import spsolve

from tilewright.core.arrays import Int8s, Int64s, Points, UInt8s
from tilewright.jigsaw.outlines.sides import INNER, fitted
from tilewright.jigsaw.outlines.table import Table
from tilewright.jigsaw.output.drawing import DOUBTFUL, Drawing
from tilewright.jigsaw.poses import DOWN, RIGHT, meeting_edges, poses_of
from tilewright.vision import curves
from tilewright.vision.backgrounds import lab, shadow_likeness

_PULL_OF_GRID, _PULL_OF_DOUBT = 0.002, 0.01  # Against that of a point on a sure seam.
_MOST_PIXELS = 40_000_000
_FRINGE, _WIDEST_SHADOW, _WIDEST_SEAM = 0.02, 0.06, 0.05  # In pieces' widths.
_GREY = 15  # In Lab's chroma.
_BEHIND = (40, 42, 48)


@dataclass(frozen=True, eq=False)
class Assembly:
    """Each piece's four sides in the finished picture, in pixels, and its cell's lines."""

    table: Table
    numbers: Int64s
    points: Points
    xs: Int64s
    ys: Int64s
    size: tuple[int, int]
    width: float

    @classmethod
    def of(
        cls, table: Table, layout: ArrayLike, turns: ArrayLike, across: ArrayLike, down: ArrayLike
    ) -> Self:
        """Pieces are moved by least squares, to meet their neighbours and lie on a grid."""
        assert table.sides is not None
        poses = poses_of(layout, turns, False, 1)
        own = table.sides.points.reshape(len(table.things), 4, -1).astype(complex)
        own -= (middles := own[:, :, 0].mean(axis=1))[:, np.newaxis, np.newaxis]
        (row, col), numbers = np.nonzero(poses >= 0), poses[poses >= 0] >> 2
        corners = own[numbers[:, np.newaxis], (np.arange(4) - poses[row, col, np.newaxis]) % 4, 0]
        chords = abs(np.roll(corners, -1, axis=1) - corners)
        cell = np.median(chords[:, ::2]), np.median(chords[:, 1::2])
        targets = cell[0] * np.add.outer(col, [0, 1, 1, 0]) + 1j * cell[1] * np.add.outer(
            row, [0, 0, 1, 1]
        )
        on_grid = _PULL_OF_GRID * _moving(numbers, corners, len(own))
        meeting = _meeting(table, poses, np.append(across, down), middles)
        normal = (on_grid.conj().T @ on_grid + meeting.conj().T @ meeting) + 1e-12 * sparse.eye(
            2 * len(own)
        )
        turn, shift = (
            spsolve(normal.tocsc(), _PULL_OF_GRID * (on_grid.conj().T @ targets.ravel()))
            .reshape(-1, 2)
            .T
        )
        points = (own * turn[:, np.newaxis, np.newaxis] + shift[:, np.newaxis, np.newaxis])[numbers]
        widths = [
            abs(curves.area(table.points[n, :, 0])) ** 0.5 / table.things[n].scale for n in numbers
        ]
        low, high = (each(curves.as_pairs(points.ravel()), axis=0) for each in (np.min, np.max))
        width = min(float(np.median(widths)), float(_MOST_PIXELS / np.prod(high - low)) ** 0.5)
        size = np.ceil((high - low) * width).astype(int)
        xs, ys = (
            np.rint((np.arange(count + 1) * side - start) * width).astype(np.int64).clip(0, length)
            for count, side, start, length in zip(poses.shape[::-1], cell, low, size, strict=True)
        )
        return cls(
            table, numbers, (points - complex(*low)) * width, xs, ys, tuple(size.tolist()), width
        )

    @property
    def turns(self) -> Points:
        """For each of `numbers`, the turn from its photograph into the picture."""
        ours, seen = (
            each.reshape(len(each), -1) for each in (self.points, self.table.points[self.numbers])
        )
        turns = (ours * (seen - seen.mean(axis=1, keepdims=True)).conj()).sum(axis=1)
        return np.asarray(turns / abs(turns))

    @cached_property
    def drawn(self) -> Drawing:
        picture = np.zeros((*self.size[::-1], 3), np.uint8)
        reach = round(_WIDEST_SEAM * self.width) + 1
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1,) * 2)
        parts = (self._part(*each, reach) for each in zip(self.numbers, self.points, strict=True))
        depths = np.full(picture.shape[:2], -128, np.int8)
        for place, pixels, depth in parts:  # Each pixel goes to the piece it is deepest within.
            cv2.copyTo(pixels, (depth > depths[place]).view(np.uint8), picture[place])
            np.maximum(depths[place], depth, out=depths[place])
        known = np.asarray(
            cv2.morphologyEx((depths > 0).view(np.uint8), cv2.MORPH_CLOSE, disc), np.uint8
        )
        picture.reshape(-1, 3)[np.flatnonzero(known == 0)] = _BEHIND
        return Drawing(picture, self.xs, self.ys)

    def _part(
        self, number: int, points: Points, reach: int
    ) -> tuple[tuple[slice, slice], UInt8s, Int8s]:
        """Return where a piece lies, its pixels spread beyond its rim, and their depths in it."""
        thing, outline = self.table.things[number], points.ravel()
        pairs = curves.as_pairs(outline)
        low = (pairs.min(axis=0) - reach).clip(0).astype(int)
        high = np.minimum(pairs.max(axis=0) + reach, self.size).astype(int)
        seen = curves.as_pairs(thing.within(self.table.points[number].ravel()))
        warp = np.linalg.lstsq(np.column_stack([seen, np.ones(len(seen))]), pairs - low)[0].T
        pixels = np.asarray(cv2.warpAffine(thing.pixels, warp, (high - low).tolist()), np.uint8)
        own = curves.filled(outline - complex(*low), pixels.shape)
        inside, outside = (cv2.distanceTransform(each, cv2.DIST_L2, 3) for each in (own, 1 - own))
        is_clean = inside > _FRINGE * self.width + 1
        rim = np.flatnonzero(is_clean & (inside <= _WIDEST_SHADOW * self.width + 1))
        # On grey, any grey would pass for a shadow.
        if len(rim) and np.hypot(*thing.behind[1:]) > _GREY:
            colours = lab(pixels.reshape(1, -1, 3).take(rim, axis=1))[0]
            is_clean.flat[rim] = shadow_likeness(colours, thing.behind) <= 0.5
        pixels = curves.spread(pixels, is_clean)
        return (
            np.s_[low[1] : high[1], low[0] : high[0]],
            pixels,
            (inside - outside).clip(-127, 127).astype(np.int8),
        )


def _moving(numbers: Int64s, points: Points, count: int) -> sparse.csr_array:
    """Return the matrix that takes all pieces' turns and shifts to the places of rows of points."""
    rows, cols = (
        np.arange(points.size).repeat(2),
        2 * numbers.repeat(points.shape[1])[:, np.newaxis] + [0, 1],
    )
    values = np.column_stack([points.ravel(), np.ones(points.size)])
    return sparse.csr_array((values.ravel(), (rows, cols.ravel())), (points.size, 2 * count))


def _meeting(
    table: Table, poses: Int64s, confidence: ArrayLike, middles: Points
) -> sparse.csr_array:
    """Return the matrix that gives how far apart the points of each seam are, by its weight."""
    assert table.sides is not None
    edges = np.hstack([np.reshape(meeting_edges(poses, way), (2, -1)) for way in (RIGHT, DOWN)])
    is_seam = (edges >= 0).all(axis=0)
    ours, theirs = table.sides.points[edges[:, is_seam]]
    fit, numbers = fitted(ours, theirs), edges[:, is_seam] >> 2
    theirs = theirs[:, ::-1][:, INNER][:, ::6]
    met = theirs * fit.turn + fit.shift
    weights = np.where(
        np.asarray(confidence)[is_seam] < DOUBTFUL, _PULL_OF_DOUBT * _PULL_OF_GRID, 0.1
    )
    first, second = (
        _moving(n, points - middles[n, np.newaxis], len(middles))
        for n, points in zip(numbers, (met, theirs), strict=True)
    )
    return sparse.diags_array(weights.repeat(met.shape[1])) @ (first - second)

"""The outlines of things of about one size that lie on a plain background.

No one threshold suits every thing: a low one takes in shadows, and a high one loses pale parts. So
a small copy of the picture is thresholded at many levels, and each thing keeps its sharpest
outline. That outline is then drawn to the nearest edge in the picture itself.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from tilewright.core.arrays import Float32s, Int64s, Points, UInt8s
from tilewright.core.jit.kernels import kernel
from tilewright.vision import curves
from tilewright.vision.backgrounds import backgrounds, distances, lab, shadow_likeness

POINTS = 360  # On an outline.

_SMALL = 1000  # Pixels along the longer side of the copy.
_LEAST_AREA, _LEAST_LENGTH = 300, 40  # In the copy.
_SHADES = (0.5, 0.15)
_LEVELS = (3.0, 4.5, 7.0, 10.0, 14.0, 20.0)
_SMALLEST, _SMALL_THING, _LARGEST = 0.4, 0.5, 1.6  # As shares of the usual area.
_GRAZING = 0.2  # How much of a whole thing may lie along the picture's rim, in sides.
_NECKS = (0.02, 0.04, 0.065)  # Half the widths of contacts, in sides.
_REACH, _STEPS = 0.045, 19  # Of the search for an edge, in sides to either hand.
_STIFFNESS = 0.09
_LIGHT_AT_EDGES = (0.5, 0.15)  # A shadow's edge is one of light, and a thing's one of hue too.
_SHARPNESSES = (0.65, 0.75)  # Of outlines that have shadows, and of those that have none.
_AGAINST_SHADOW = 0.6


class Blob(NamedTuple):
    """An outline in the small copy, and the threshold that gave it."""

    contour: NDArray[Any]
    area: float
    sharpness: float
    shade: float
    level: float


class Thing(NamedTuple):
    """An outline, and the `pixels` round it, which start at `origin` and are `scale` wide."""

    outline: Points
    pixels: UInt8s
    origin: complex
    scale: float
    behind: Float32s  # The background's colour there.

    def within(self, points: Points) -> Points:
        return (points - self.origin) / self.scale


@dataclass(frozen=True, eq=False)
class Scene:
    picture: UInt8s
    small: Float32s
    background: Float32s

    @property
    def scale(self) -> float:
        return float(self.picture.shape[1] / self.small.shape[1])

    @cached_property
    def _distances(self) -> dict[float, Float32s]:
        background = cv2.resize(self.background, self.small.shape[1::-1])
        return {
            shade: distances(self.small, np.asarray(background, np.float32), shade)
            for shade in _SHADES
        }

    @cached_property
    def _sharpness(self) -> Float32s:
        """For each pixel, from 0 to 1: how nearly the background ends there."""
        away = self._distances[_SHADES[0]]
        most, least = (each(away, np.ones((3, 3))) for each in (cv2.dilate, cv2.erode))
        outside = cv2.erode(self._distances[_SHADES[1]], np.ones((5, 5)))
        return np.asarray((most - least) / (most + 6) / (1 + (outside / 12) ** 2), np.float32)

    def _mask(self, shade: float, level: float) -> UInt8s:
        return (self._distances[shade] > level).view(np.uint8)

    def _blobs(self, mask: UInt8s, shade: float, level: float) -> Iterator[Blob]:
        contours, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
        for index in np.flatnonzero(np.array([*map(len, contours)]) > _LEAST_LENGTH).tolist():
            contour = contours[index]
            if tree[0, index, 3] < 0 and (area := cv2.contourArea(contour)) > _LEAST_AREA:
                x, y = contour[:, 0].T
                if _on_rim(contour, mask.shape) < _GRAZING * area**0.5:
                    yield Blob(contour, area, float(self._sharpness[y, x].mean()), shade, level)

    @cached_property
    def _at_each_level(self) -> list[list[Blob]]:
        return [
            [*self._blobs(self._mask(s, level), s, level)] for s in _SHADES for level in _LEVELS
        ]

    @cached_property
    def best(self) -> tuple[float, Blob | None]:
        """The merit of the threshold that gives the most things of one size, and a usual one."""
        found: list[tuple[float, Blob | None]] = [(0.0, None)]
        for blobs in filter(None, self._at_each_level):
            areas, sharpness = np.array([blob[1:3] for blob in blobs]).T
            alike = abs(np.log(areas / areas[:, np.newaxis])) < 0.35
            # A sheet that the things lie on must not outweigh them.
            merits = alike @ (areas.clip(max=self.small[..., 0].size / 10) ** 0.75 * sharpness**2)
            members = np.flatnonzero(alike[merits.argmax()])
            found.append(
                (merits.max(), blobs[members[np.argsort(areas[members])[len(members) // 2]]])
            )
        return max(found, key=lambda each: each[0])

    @cached_property
    def parted(self) -> tuple[list[Blob], list[Points]]:
        """The things of the usual size, and the outlines of what is left that may hide others."""
        usual, taken = self.best[1], np.zeros(self.small.shape[:2], np.uint8)
        if usual is None:
            return [], []
        chosen: list[Blob] = []

        def take(blobs: Iterable[Blob], least: float = _SMALL_THING) -> None:
            for blob in sorted(blobs, key=lambda blob: -blob.sharpness * blob.area**0.7):
                x, y = blob.contour[:, 0].T
                if least < blob.area / usual.area < _LARGEST and taken[y, x].mean() < 0.1:
                    left, top, width, height = cv2.boundingRect(blob.contour)
                    own = curves.filled(x - left + 1j * (y - top), (height, width))
                    place = taken[top : top + height, left : left + width]
                    if np.count_nonzero(own & place) < 0.1 * blob.area:
                        place |= own
                        chosen.append(blob)

        def left_over() -> UInt8s:
            return np.asarray(self._mask(*usual[3:]) * (cv2.dilate(taken, np.ones((3, 3))) == 0))

        take([blob for blobs in self._at_each_level for blob in blobs])
        for neck in _NECKS:
            if any(blob.area > usual.area for blob in self._blobs(left_over(), *usual[3:])):
                take(self._blobs(_parted(left_over(), max(neck * usual.area**0.5, 1)), *usual[3:]))
        take(self._blobs(left_over(), *usual[3:]), _SMALLEST)  # Sooner, it might be half of one.
        rest = cv2.morphologyEx(left_over(), cv2.MORPH_OPEN, _disc(0.1 * usual.area**0.5))
        contours = cv2.findContours(rest, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
        unread = [each for each in contours if _may_hide_things(each, usual.area, rest.shape)]
        return chosen, [self.in_picture(each) for each in unread]

    @cached_property
    def _shadiness(self) -> float:
        """From 0 to 1. Without shadows, a dark part of a thing must not be taken for one."""
        sharpness = np.median([blob.sharpness for blob in self.some(100)])
        return float(np.interp(sharpness, _SHARPNESSES, (1, 0)))

    def some(self, count: int) -> list[Blob]:
        """Return a few things of the usual size, without the work of parting them all."""
        if (usual := self.best[1]) is None:
            return []
        level = next(blobs for blobs in self._at_each_level if any(b is usual for b in blobs))
        alike = [blob for blob in level if _SMALL_THING < blob.area / usual.area < _LARGEST]
        return alike[:: len(alike) // count + 1]

    def in_picture(self, contour: NDArray[Any]) -> Points:
        return (curves.from_contour(contour) + 0.5 + 0.5j) * self.scale - 0.5 - 0.5j

    def thing(self, blob: Blob, most_side: float, width: float | None = None) -> Thing:
        """Return a blob's exact outline, and its pixels, scaled down to `most_side` across.

        A thin one has its `width` in the small copy given.
        """
        rough, side = self.in_picture(blob.contour), (width or blob.area**0.5) * self.scale
        room, scale = 2 * _REACH * side + 2 * self.scale, max(side / most_side, 1.0)
        places = curves.as_pairs(rough)
        left, top = (places.min(axis=0) - room).clip(0).astype(int)
        right, bottom = (places.max(axis=0) + room).astype(int)
        pixels = self.picture[top:bottom, left:right].copy()
        if scale > 1:
            pixels = np.asarray(
                cv2.resize(pixels, None, fx=1 / scale, fy=1 / scale, interpolation=cv2.INTER_AREA),
                np.uint8,
            )
        middle = (rough.mean() + 0.5 + 0.5j) * self.background.shape[1] / self.picture.shape[1]
        behind = curves.sampled(self.background, np.array([middle - 0.5 - 0.5j]))[0, 0]
        thing = Thing(rough, pixels, complex(left, top) + (scale - 1) * (0.5 + 0.5j), scale, behind)
        colours = np.asarray(
            cv2.GaussianBlur(lab(pixels), (0, 0), 0.6 + side / scale / 400), np.float32
        )
        outline = thing.within(rough)
        for reach in (_REACH, _REACH / 3):
            outline = curves.smoothed(curves.resampled(outline, POINTS), 2 + 4 * (reach == _REACH))
            outline = _snapped(
                outline, colours, behind, max(reach * side / scale, 1.5), self._shadiness
            )
        outline = curves.resampled(curves.smoothed(outline), POINTS)
        return thing._replace(outline=outline * scale + thing.origin)


def scene_of(picture: UInt8s) -> Scene:
    """Return a picture with the background that shows the most things."""
    shrink = min(_SMALL / max(picture.shape), 1)
    size = [max(round(length * shrink), 1) for length in picture.shape[1::-1]]
    small = np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)
    colours = np.asarray(cv2.GaussianBlur(lab(small), (0, 0), 0.6), np.float32)
    scenes = [Scene(picture, colours, each) for each in backgrounds(colours)]
    return max(scenes, key=lambda scene: scene.best[0])


def _disc(radius: float) -> UInt8s:
    return np.asarray(
        cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(radius) + 1,) * 2), np.uint8
    )


def _parted(mask: UInt8s, radius: float) -> UInt8s:
    """Return a mask that is cut where things touch at a place under twice the radius wide."""
    cores = cv2.connectedComponents(cv2.erode(mask, _disc(radius)))[1].astype(np.float32)
    owners = curves.spread(cores, cores > 0)
    are_alone = cv2.dilate(owners, np.ones((3, 3))) == cv2.erode(owners, np.ones((3, 3)))
    are_near = cv2.dilate(cores, _disc(2 * radius + 1)) > 0
    return np.asarray(mask * (are_alone & are_near))


def _may_hide_things(contour: NDArray[Any], usual: float, shape: tuple[int, ...]) -> bool:
    """A table's edge runs far along the picture's rim, and a hole runs the other way round."""
    area = -cv2.contourArea(contour, oriented=True)
    return area > 0.4 * usual and _on_rim(contour, shape) < 1.5 * usual**0.5


def _on_rim(contour: NDArray[Any], shape: tuple[int, ...]) -> int:
    x, y = contour[:, 0].T
    return int(np.count_nonzero((x * y == 0) | (x == shape[1] - 1) | (y == shape[0] - 1)))


def _snapped(
    outline: Points, colours: Float32s, behind: Float32s, reach: float, shadiness: float
) -> Points:
    """Return an outline moved to the sharpest edge with background or shadow only beyond it."""
    offsets, outwards = np.linspace(-reach, reach, _STEPS), curves.normals(outline)
    steps = np.add.outer([-0.7, 0.7, -2.5, 2.5], offsets)[:, np.newaxis].astype(np.float32)
    points, ways = (each[:, np.newaxis].astype(np.complex64) for each in (outline, outwards))
    seen = curves.sampled(colours, (points + ways * steps).reshape(-1, _STEPS))
    seen = seen.reshape(len(steps), -1, _STEPS, 3)
    light = np.interp(shadiness, (0, 1), _LIGHT_AT_EDGES)
    change = np.sqrt(np.square(seen[1] - seen[0]) @ np.array([light**2, 1, 1], np.float32))
    within, beyond = shadow_likeness(seen[2:], behind)
    merits = change * beyond * (1 - _AGAINST_SHADOW * shadiness * within)
    best = merits.max(axis=1, keepdims=True)
    merits /= best / 2 + np.median(best) / 2 + 1e-3
    merits = (merits - 0.25 * np.square(offsets / reach)).astype(np.float32)
    path = np.zeros(len(outline), np.int64)
    _best_path(merits.copy(), path)
    path, rows = path.clip(1, _STEPS - 2), np.arange(len(path))
    before, peak, after = (merits[rows, path + step] for step in (-1, 0, 1))
    between = np.clip((after - before) / 2 / np.maximum(2 * peak - before - after, 1e-3), -0.5, 0.5)
    return np.asarray(outline + outwards * (offsets[path] + between * (offsets[1] - offsets[0])))


@kernel
def _best_path(totals: Float32s, path: Int64s) -> None:
    """Viterbi's algorithm: the column in each row that gains most, less a price for swerving."""
    rows, cols = totals.shape
    for row in range(1, rows):
        for col in range(cols):
            best = -1e9
            for last in range(max(col - 3, 0), min(col + 4, cols)):
                best = max(best, totals[row - 1, last] - _STIFFNESS * (col - last) ** 2)
            totals[row, col] += best
    for row in range(rows - 1, -1, -1):
        best = -1e9
        for col in range(cols):
            swerve = col - path[row + 1] if row + 1 < rows else 0
            if totals[row, col] - _STIFFNESS * swerve**2 > best:
                best, path[row] = totals[row, col] - _STIFFNESS * swerve**2, col

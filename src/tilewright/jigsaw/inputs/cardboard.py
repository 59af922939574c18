"""Reading photographs of loose pieces: interlocking ones, or the strips of a shredded page."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import compress, pairwise
from typing import NamedTuple

import cv2
import numpy as np

from tilewright.core.arrays import Float32s, Points, UInt8s
from tilewright.core.control import current_run
from tilewright.core.errors import LimitError
from tilewright.core.pictures import PictureSource
from tilewright.jigsaw.outlines.corners import likely_corners
from tilewright.jigsaw.outlines.sides import POINTS, Sides, usual_gap
from tilewright.jigsaw.outlines.table import Photograph, Table
from tilewright.vision import curves
from tilewright.vision.backgrounds import WEIGHTS, lab
from tilewright.vision.outlines import Blob, Scene, Thing, scene_of

MAX_PIECES = 2000

_MOST_SIDE = 240  # Pixels across a piece.
_SQUARE = 64
_INSET, _BLUR = 0.045, 0.02  # How far within a side its colours are read, and how widely.
_NO_PIECE, _USUAL_PIECE = 16.0, 9.5  # How badly the best four corners may fit.
_STRIP_LENGTH, _STRIP_FILL = 6.0, 0.8  # In widths, and as a share of its rectangle.
_WIDEST_GAP = 0.018  # Between sides that choose each other, in widths.
_LARGE = 1.45  # In usual areas.
_PICTURES_TRIED, _GLANCED_AT = 3, 9
_LEAST_WIDTH = 32  # In pixels.


class _Piece(NamedTuple):
    photograph: int
    thing: Thing
    points: Points
    misfit: float
    is_strip: bool


def read_table(
    pictures: Iterable[tuple[str | None, PictureSource, UInt8s]], is_known: bool
) -> tuple[Table, list[UInt8s]] | None:
    """Return the pieces in some named pictures, and an upright rectangle of each.

    Unless it `is_known` that they show loose pieces, the first few must look so.
    """
    photographs: list[Photograph] = []
    pieces: list[_Piece] = []
    for number, (name, source, pixels) in enumerate(pictures):
        current_run().report("finding the pieces")
        scene = scene_of(pixels)
        is_wanted = is_known or pieces or _have_corners(scene)
        blobs, unread = scene.parted if is_wanted else ([], [])
        if len(pieces) + len(blobs) > MAX_PIECES:
            raise LimitError(
                "too_many_loose",
                "the photographs are beyond the limit of {limit:,} loose pieces",
                limit=MAX_PIECES,
            )
        found, odd = _without_odd([_piece(scene, blob, number) for blob in blobs])
        unread = [*unread, *odd]
        pieces += _in_reading_order(found)
        photographs.append(Photograph(name, source, (pixels.shape[1], len(pixels)), tuple(unread)))
        if number + 1 == _PICTURES_TRIED and not (is_known or _look_like_pieces(pieces)):
            return None
    are_strips = _are_strips(pieces)
    pieces = [each for each in pieces if each.is_strip == are_strips]
    unread_count = sum(len(each.unread) for each in photographs)
    if len(pieces) < 2 or not (
        is_known or (_look_like_pieces(pieces) and len(pieces) > max(unread_count, 3))
    ):
        return None
    shot_in, things, points, *_ = zip(*pieces, strict=True)
    table = Table(tuple(photographs), things, np.array(shot_in), np.array(points))
    if are_strips:
        return table, [*_straightened(pieces)]
    sides = _sides(table)
    if not is_known and usual_gap(sides) > _WIDEST_GAP:  # Large letters have tabs too.
        return None
    return replace(table, sides=sides), [*map(_squared, pieces)]


def _have_corners(scene: Scene) -> bool:
    """Return whether a glance at a few things leaves it open that they are pieces."""
    few = [_piece(scene, blob, 0) for blob in scene.some(_GLANCED_AT)]
    sizes = [(abs(curves.area(each.points[:, 0])) ** 0.5, each.misfit) for each in few]
    width, misfit = np.median(sizes or [(0, 0)], axis=0)
    return bool(width > _LEAST_WIDTH and misfit < _USUAL_PIECE + 2)


def _piece(scene: Scene, blob: Blob, photograph: int) -> _Piece:
    _, size, _ = cv2.minAreaRect(blob.contour)
    if max(size) > _STRIP_LENGTH * min(size) and blob.area > _STRIP_FILL * size[0] * size[1]:
        return _strip(scene.thing(blob, np.inf, width=min(size)), photograph)
    thing = scene.thing(blob, _MOST_SIDE)
    corners, misfit = likely_corners(thing.outline)
    first = corners[_top_left(thing.outline[corners])]
    outline = np.roll(thing.outline, -first)
    outline, ends = np.append(outline, outline[0]), np.sort((corners - first) % len(outline))
    sides = [outline[start : stop + 1] for start, stop in pairwise([*ends, len(outline)])]
    points = np.array([curves.resampled(side, POINTS, closed=False) for side in sides])
    return _Piece(photograph, thing, points, misfit, False)


def _strip(thing: Thing, photograph: int) -> _Piece:
    """Its long sides are fitted as lines, since print takes bites out of them."""
    outline = thing.outline - (middle := curves.centre(thing.outline))
    along = np.exp(0.5j * np.angle(np.sum(outline**2)))
    for _ in range(2):
        own = outline / along
        is_long = abs(own.real) < 0.9 * own.real.max()
        sides = [own[is_long & (sign * own.imag > 0)] for sign in (-1, 1)]
        slopes = [
            np.median(np.angle(np.square(np.subtract(*np.array_split(s[: len(s) // 2 * 2], 2)))))
            / 2
            for s in map(np.sort, sides)
        ]
        along *= np.exp(1j * np.mean(slopes))
    (top, bottom), (left, right) = (
        (np.median(s.imag) for s in sides),
        (own.real.min(), own.real.max()),
    )
    corners = middle + along * np.array(
        [left + 1j * top, right + 1j * top, right + 1j * bottom, left + 1j * bottom]
    )
    corners = np.roll(corners, -_top_left(corners))
    return _Piece(
        photograph, thing, np.linspace(corners, np.roll(corners, -1), POINTS, axis=1), 0, True
    )


def _top_left(corners: Points) -> int:
    """Return which corner starts the side that is nearest to being the top."""
    chords = np.roll(corners, -1) - corners
    return int(np.argmax(chords.real / abs(chords)))


def _are_strips(pieces: list[_Piece]) -> bool:
    return 2 * sum(each.is_strip for each in pieces) > len(pieces)


def _without_odd(pieces: list[_Piece]) -> tuple[list[_Piece], list[Points]]:
    """Return those that have four corners, and the outlines of the rest, as of two in one."""
    if not pieces:
        return [], []
    areas, misfits = np.array([(curves.area(p.thing.outline), p.misfit) for p in pieces]).T
    is_large = areas > _LARGE * np.median(areas)
    is_odd = misfits > np.where(is_large, 2 * np.median(misfits) + 2, _NO_PIECE)
    odd = [each.thing.outline for each in compress(pieces, is_odd)]
    return [*compress(pieces, ~is_odd)], odd


def _in_reading_order(pieces: list[_Piece]) -> list[_Piece]:
    rows: list[list[_Piece]] = []
    for piece in sorted(pieces, key=lambda each: each.points.mean().imag):
        if not rows or piece.points.mean().imag > rows[-1][0].points.imag.max():
            rows.append([])
        rows[-1].append(piece)
    return [each for row in rows for each in sorted(row, key=lambda each: each.points.mean().real)]


def _look_like_pieces(pieces: list[_Piece]) -> bool:
    """Return whether they have corners, and both tabs and sockets; or are strips that lie askew."""
    if not pieces:
        return False
    points = np.concatenate([each.points for each in pieces])
    chords = points[:, -1:] - points[:, :1]
    if _are_strips(pieces):
        return bool(np.median(abs(np.angle(chords**4)) / 4) > 0.001)
    astray = ((points - points[:, :1]) / chords).imag
    tabs, sockets = np.mean(astray.min(axis=1) < -0.12), np.mean(astray.max(axis=1) > 0.12)
    least = 0.12 * (len(pieces) > _PICTURES_TRIED)
    is_cut = min(tabs, sockets) >= least and tabs + sockets > 0.4
    return bool(is_cut and np.median([each.misfit for each in pieces]) < _USUAL_PIECE)


def _sides(table: Table) -> Sides:
    from tilewright.jigsaw.outlines.cameras import Cameras  # It loads SciPy.

    colours = np.concatenate([*map(_colours_within, table.things, table.points)])
    sizes = np.array([each.size for each in table.photographs], float)
    cameras = Cameras.guessed(
        sizes, table.shot_in, np.sqrt(abs(curves.area(table.points[:, :, 0])))
    )
    seen = table.points.reshape(-1, POINTS), colours, table.shot_in.repeat(4)
    current_run().report("fitting the cameras")
    return cameras.refined(*seen).sides(*seen)


def _colours_within(thing: Thing, points: Points) -> Float32s:
    points = thing.within(points)
    width = abs(curves.area(points.ravel())) ** 0.5
    places, pixels = points - curves.normals(points) * width * _INSET, thing.pixels
    blur = width * _BLUR
    while blur > 2:  # Halving blurs too, by one pixel, and leaves less to do.
        places, pixels, blur = places / 2, np.asarray(cv2.pyrDown(pixels)), (blur**2 - 1) ** 0.5 / 2
    return np.asarray(curves.sampled(cv2.GaussianBlur(lab(pixels), (0, 0), blur), places) * WEIGHTS)


def _warp(piece: _Piece, size: tuple[int, int]) -> Float32s:
    """Return the homography from a piece's pixels to a rectangle that its corners fill."""
    box = np.array([0, size[0], complex(*size), 1j * size[1]]) - 0.5 - 0.5j
    corners = piece.thing.within(piece.points[:, 0])
    return np.asarray(
        cv2.getPerspectiveTransform(curves.as_pairs(corners), curves.as_pairs(box)), np.float32
    )


def _squared(piece: _Piece) -> UInt8s:
    """Return a piece as a small square, without its tabs, and with its sockets painted over."""
    size = (2 * _SQUARE,) * 2
    warp, thing = _warp(piece, size), piece.thing
    pixels, own = (
        cv2.resize(
            cv2.warpPerspective(each, warp, size), (_SQUARE,) * 2, interpolation=cv2.INTER_AREA
        )
        for each in (thing.pixels, curves.filled(thing.within(thing.outline), thing.pixels.shape))
    )
    return curves.spread(np.asarray(pixels, np.uint8), cv2.erode(own, np.ones((3, 3))) > 0)


def _straightened(strips: list[_Piece]) -> Iterator[UInt8s]:
    """Yield the strips at one size, each about its own middle, and not scaled."""
    corners = np.array([each.points[:, 0] for each in strips])
    across, down = corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0]
    width, height = (max(int(np.median(abs(each))) - 1, 2) for each in (across, down))
    places = np.add.outer(
        1j * (np.arange(height) - (height - 1) / 2), np.arange(width) - (width - 1) / 2
    )
    for strip, own, way in zip(strips, corners, across / abs(across), strict=True):
        offsets = np.clip(places.real, *np.array([-0.5, 0.5]) * (abs(own[1] - own[0]) - 2))
        offsets = offsets + 1j * np.clip(
            places.imag, *np.array([-0.5, 0.5]) * (abs(own[3] - own[0]) - 2)
        )
        yield curves.sampled(strip.thing.pixels, strip.thing.within(own.mean() + offsets * way))

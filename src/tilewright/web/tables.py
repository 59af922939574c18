"""A cardboard jigsaw for the page: the photographs, and each piece cut out. It loads OpenCV."""

import math

import cv2
import numpy as np
from PIL import Image

from tilewright.core.arrays import Points, UInt8s
from tilewright.jigsaw import Pieces
from tilewright.jigsaw.frontend import photograph_of
from tilewright.vision import curves
from tilewright.vision.outlines import Thing
from tilewright.web.messages import Fields
from tilewright.web.pictures import PREVIEW_SIDE, as_address, as_clear_address, scaled

_PIXELS_IN_PREVIEWS = 16_000_000
_PUZZLE_SIDE, _LONGEST_SIDE = 1100, 200  # Of the finished puzzle, and of a piece in it.
_ROOM_FOR_TABS = 0.45  # In sides.
_EVERY = 2  # Of the points of an outline.


def describe_table(pieces: Pieces, name: str) -> Fields:
    """Where the pieces lie, and what could not be read. `name` is for a photograph with none."""
    table = pieces.table
    assert table is not None
    share = _PIXELS_IN_PREVIEWS / len(table.photographs)
    photographs = [
        {
            "name": own_name or name,
            "size": size,
            "preview": as_address(photograph_of(source), _preview_size(size, share), None),
            "unread": [*map(_pairs, unread)],
        }
        for own_name, source, size, unread in table.photographs
    ]
    return {
        "photographs": photographs,
        "shot_in": table.shot_in.tolist(),
        "sides": [[*map(_pairs, sides)] for sides in table.points],
        "cutouts": _cutouts(table.things, table.points),
    }


def _preview_size(size: tuple[int, int], pixels: float) -> tuple[int, int]:
    return scaled(size, min(PREVIEW_SIDE / max(size), math.sqrt(pixels / math.prod(size))))


def _pairs(points: Points) -> list[list[int]]:
    return [[round(point.real), round(point.imag)] for point in points[::_EVERY].tolist()]


def _cutouts(things: tuple[Thing, ...], points: Points) -> Fields:
    """An atlas in which each piece's corners are those of a square, with its tabs in a margin."""
    cols = math.ceil(math.sqrt(len(things)))
    side = min(_PUZZLE_SIDE // cols, _LONGEST_SIDE)
    margin = round(side * _ROOM_FOR_TABS)
    pitch = side + 2 * margin
    atlas = Image.new("RGBA", (cols * pitch, math.ceil(len(things) / cols) * pitch))
    for number, (thing, sides) in enumerate(zip(things, points, strict=True)):
        cutout = Image.fromarray(_cutout(thing, sides, 2 * side, 2 * margin)).reduce(2)
        atlas.paste(cutout, (number % cols * pitch, number // cols * pitch))
    return {"image": as_clear_address(atlas), "cols": cols, "side": side, "margin": margin}


def _cutout(thing: Thing, sides: Points, side: int, margin: int) -> UInt8s:
    square = side * np.array([0, 1, 1 + 1j, 1j]) + (margin - 0.5) * (1 + 1j)
    corners = thing.within(sides[:, 0])
    warp = cv2.getPerspectiveTransform(curves.as_pairs(corners), curves.as_pairs(square))
    own = 255 * curves.filled(thing.within(thing.outline), thing.pixels.shape)
    size = (side + 2 * margin,) * 2
    return np.asarray(cv2.warpPerspective(np.dstack([thing.pixels, own]), warp, size), np.uint8)

"""Telling photographs of loose pieces from sheets and from files of one piece each.

A glance at the colours comes first, so that other inputs do not wait for OpenCV.
"""

import math
import os
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tilewright.core.arrays import UInt8s
from tilewright.core.decoding import MAX_PIXELS
from tilewright.core.errors import InputError, LimitError
from tilewright.core.messages import Message
from tilewright.core.pictures import (
    PictureSource,
    Pixels,
    as_displayed,
    picture_size,
    read_in_full,
    to_rgb,
)
from tilewright.jigsaw.grid import Hints
from tilewright.jigsaw.inputs.files import Loose, listed, naming
from tilewright.jigsaw.inputs.sheets import Sheet

if TYPE_CHECKING:
    from tilewright.jigsaw.outlines.table import Table

MAX_MEGAPIXELS = 1000

_LEAST_SIDE = 64  # Of a photograph, in pixels.
_MOST_PACKED = 180  # Pixels to a byte.
_THIN = 3  # In pixels, as the strokes of print are.
_SAMPLES = 48  # Each way.
_ALIKE, _SOME_BACKGROUND = 28, 0.17
_PLAIN_SHEET = 3.0  # The log odds of a grid beyond which no loose pieces are looked for.
_BEHIND_CLEAR = np.array([255, 0, 255], np.uint8)  # Few pieces have this colour.


class OnTable(NamedTuple):
    """Loose pieces, an upright rectangle of each, and what a person should know."""

    table: "Table"
    parts: list[UInt8s]
    advice: tuple[Message, ...]


def on_table(found: Sheet | Loose, hints: Hints, loose: bool | None) -> OnTable | None:
    """Return the loose pieces that pictures show. `loose` may insist on some, or on none."""
    if loose is False or not (loose or _may_show_a_table(found, hints)):
        return None
    from tilewright.jigsaw.inputs.cardboard import read_table

    if read := read_table(_photographs(found), bool(loose)):
        return OnTable(*read, (*_advice(read[0]),))
    if loose:
        raise InputError(
            "no_loose_pieces",
            "no pieces could be told from the background; lay them apart on a plain cloth whose "
            "colour is not in the puzzle",
        )
    return None


def photograph_of(source: PictureSource) -> UInt8s:
    return _opaque(*read_in_full(source))


def _may_show_a_table(found: Sheet | Loose, hints: Hints) -> bool:
    if hints.piece or hints.gap is not None:
        return False
    if isinstance(found, Loose):
        try:
            glanced = () if _is_packed_blank(found) else islice(_photographs(found), 2)
            return any(_has_background(pixels) for *_, pixels in glanced)
        except InputError:  # Reading them as pieces will say so, unless they are passed over.
            return False
    if min(found.pixels.shape[:2]) < _LEAST_SIDE or not _has_background(found.pixels):
        return False
    return found.odds_of_cuts(hints) <= _PLAIN_SHEET


def _is_packed_blank(found: Loose) -> bool:
    """Return whether files are too many pixels for pieces, in too few bytes for photographs."""
    first = next(iter(found.pictures.values()), None)
    if not isinstance(first, bytes):
        return False
    pixels = math.prod(picture_size(first))
    return pixels * len(found.pictures) > MAX_PIXELS and pixels > _MOST_PACKED * len(first)


def _has_background(pixels: Pixels) -> bool:
    """Return whether one colour is found all over a picture, and what lies on it is not thin."""
    if not _LEAST_SIDE <= min(pixels.shape[:2]) > max(pixels.shape[:2]) / 6:
        return False
    ys, xs = (np.linspace(_THIN, n - 1 - _THIN, _SAMPLES).astype(int) for n in pixels.shape[:2])
    steps = _THIN * np.array([(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)])
    samples = to_rgb(np.stack([pixels[np.ix_(ys + y, xs + x)] for y, x in steps])).astype(
        np.float32
    )
    samples -= samples.mean(axis=3, keepdims=True) / 2  # Light varies more than hue does.
    tried = samples[0, ::7, ::7].reshape(-1, 1, 1, 3)
    near = abs(samples[0] - tried).sum(axis=3) < _ALIKE
    shares = near.reshape(-1, 2, _SAMPLES // 2, 2, _SAMPLES // 2).mean(axis=(2, 4)).min(axis=(1, 2))
    is_thing = abs(samples - tried[shares.argmax()]).sum(axis=3) >= _ALIKE
    return bool(
        shares.max() > _SOME_BACKGROUND and 3 * is_thing.all(axis=0).sum() > is_thing[0].sum()
    )


def _photographs(found: Sheet | Loose) -> Iterator[tuple[str | None, PictureSource, UInt8s]]:
    """Yield each picture's name, its source and its pixels, reading one at a time."""
    if isinstance(found, Sheet):
        (x, y), whole, part = found.corner, found.picture, found.pixels
        # Places count from the picture's corner, whatever the box.
        beyond = (y, len(whole) - y - len(part)), (x, whole.shape[1] - x - part.shape[1]), (0, 0)
        yield _name_of(found.place), whole, _opaque(np.pad(part, beyond, "edge"), found.profile)
        return
    total = 0
    for name in (name for name in found.pictures if name not in found.extras):
        with found.located():
            source = found.pictures[name]
            with naming(name, source):
                pixels = photograph_of(source)
        if (total := total + pixels[..., 0].size) > MAX_MEGAPIXELS * 10**6:
            raise LimitError(
                "photographs_too_large",
                "the photographs are beyond the limit of {limit:,} megapixels in all",
                limit=MAX_MEGAPIXELS,
            )
        yield _name_of(name if found.has_names else source), source, pixels


def _name_of(place: object) -> str | None:
    return PurePath(place).name if isinstance(place, str | os.PathLike) else None


def _opaque(pixels: Pixels, profile: bytes | None) -> UInt8s:
    shown = as_displayed(pixels, profile)
    if pixels.shape[2] in (2, 4):
        shown = np.where(pixels[..., -1:] > np.iinfo(pixels.dtype).max // 2, shown, _BEHIND_CLEAR)
    return np.ascontiguousarray(shown)


def _advice(table: "Table") -> Iterator[Message]:
    names = [each.name or str(number) for number, each in enumerate(table.photographs, 1)]
    if unread := [
        name for name, each in zip(names, table.photographs, strict=True) for _ in each.unread
    ]:
        yield Message(
            "pieces_touch",
            "In {names}, {count:#shape} could not be read as pieces; `guide` outlines them. Move "
            "pieces apart, and away from the picture's edge, and take it again.",
            names=listed([*dict.fromkeys(unread)]),
            count=len(unread),
        )
    if empty := [name for number, name in enumerate(names) if number not in table.shot_in]:
        yield Message(
            "photographs_empty",
            "No pieces could be told from the background in {names}.",
            names=listed(empty),
        )

"""What a person may know about a picture of a board."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tilewright.core.arrays import Float64s, UInt8s
from tilewright.core.checks import one_of, option_name, whole_number
from tilewright.core.errors import InputError, quoted
from tilewright.core.files import StrPath
from tilewright.core.options import option
from tilewright.core.pictures import PICTURE_SUFFIXES, PictureSource
from tilewright.core.signatures import holds_picture
from tilewright.screenshots.parts import KINDS
from tilewright.sliding.frontend import BoardOptions, Options
from tilewright.vision.boxes import Box

Corners = str | Sequence[float] | Sequence[Sequence[float]]

MOST_A_SIDE = 10
SLIDING_KINDS, BLOCK_KINDS = KINDS[:2], KINDS[2:]

_FOR_READING = ("reference", "box", "corners", "rows", "cols", "blank")
_ONLY_FOR_TEXT = ("format", "encoding")
_SMALLEST_TURN = 64  # The product of two sides, in pixels.


@dataclass(frozen=True, kw_only=True)
class PlaceOptions:
    """Where a board lies in a picture."""

    box: str | Sequence[int] | None = option(
        None, "X,Y,W,H", "Where the board lies in a screenshot.  [default: found]"
    )
    corners: Corners | None = option(
        None, "X,Y,X,Y,X,Y,X,Y", "Its corners, clockwise from the top left.  [default: found]"
    )


@dataclass(frozen=True, kw_only=True)
class PictureOptions(PlaceOptions):
    """The options that only a picture of a sliding puzzle has."""

    reference: PictureSource | None = option(
        None, "IMAGE", "For a screenshot: the finished picture.", names_a_file=True
    )
    blank: str | Sequence[int] | None = option(
        None, "ROW,COL", "A screenshot's empty cell, counted from 0.  [default: found]"
    )


@dataclass(frozen=True, kw_only=True)
class ReadOptions(PictureOptions, BoardOptions):
    """How a board is read, from text or from a screenshot."""


@dataclass(frozen=True, kw_only=True)
class SolveOptions(PictureOptions, Options):
    """How it is read and solved."""


class Known(NamedTuple):
    """The keywords of `read`, checked as far as they can be before a board is found."""

    kinds: tuple[str, ...]
    box: Box | None
    corners: Float64s | None
    rows: int | None
    cols: int | None
    blank: object
    reference: UInt8s | None


def for_reading(chosen: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords of `read`. An option that only a typed board has is refused."""
    for name in _ONLY_FOR_TEXT:
        if chosen.get(name) is not None:
            raise InputError("not_for_screenshot", "{name:option} is for a typed board", name=name)
    return {name: chosen[name] for name in _FOR_READING if name in chosen}


def for_solving(chosen: Mapping[str, Any]) -> dict[str, Any]:
    return {name: chosen[name] for name in chosen.keys() - {*_FOR_READING, *_ONLY_FOR_TEXT, "goal"}}


def is_picture_file(path: StrPath) -> bool:
    """Whether a board's file is a screenshot, by its name or its first bytes."""
    return Path(path).suffix.lower() in PICTURE_SUFFIXES or holds_picture(path)


def checked_kinds(kind: object) -> tuple[str, ...]:
    kinds = kind if isinstance(kind, tuple | list) and kind else KINDS if kind is None else [kind]
    return tuple(one_of(option_name("kind"), each, KINDS) for each in kinds)


def checked_place(box: object, corners: Any, pixels: UInt8s) -> tuple[Box | None, Float64s | None]:
    if box is not None and corners is not None:
        raise InputError("box_and_corners", "give `box` or `corners`, and not both")
    if box is not None:
        from tilewright.jigsaw._boards import checked_box

        return checked_box(box, pixels), None
    return None, None if corners is None else _checked_corners(corners, max(pixels.shape))


def _checked_corners(corners: Any, side: int) -> Float64s:
    """They may lie a little outside the picture, as those of a cropped board do."""
    try:
        numbers = corners.split(",") if isinstance(corners, str) else corners
        points = np.array(numbers, np.float64).reshape(4, 2)
    except (TypeError, ValueError, OverflowError):
        points = np.full((4, 2), np.nan)
    if (np.abs(points - side / 2) < side).all():
        across, down = (points[[1, 2, 3, 0]] - points).T
        if (across * down[[1, 2, 3, 0]] - down * across[[1, 2, 3, 0]] >= _SMALLEST_TURN).all():
            return points
    raise InputError(
        "not_corners",
        "`corners` must be four X,Y points of the picture, clockwise from the top left, "
        "such as 10,10,90,12,92,88,8,90, not {value}",
        value=quoted(corners),
    )


def checked_count(name: str, count: object) -> int | None:
    return None if count is None else whole_number(option_name(name), count, 2, MOST_A_SIDE)


def checked_cell(blank: object, rows: int, cols: int) -> int:
    parts = blank
    if isinstance(blank, str) and (found := re.fullmatch(r" *(\d{1,9}) *, *(\d{1,9}) *", blank)):
        parts = int(found[1]), int(found[2])
    if not isinstance(parts, tuple | list) or len(parts) != 2:
        raise InputError(
            "not_blank", "`blank` must be ROW,COL, such as 3,0, not {value}", value=quoted(blank)
        )
    row, col = (whole_number(option_name("blank"), part) for part in parts)
    if row >= rows or col >= cols:
        raise InputError(
            "blank_outside",
            "`blank` {row},{col} is outside the {rows} rows and {cols} columns, which count from 0",
            row=row,
            col=col,
            rows=rows,
            cols=cols,
        )
    return row * cols + col

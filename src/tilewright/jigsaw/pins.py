"""Pins, which hold pieces in their cells."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int64s
from tilewright.core.checks import flag, known_keys, whole_number
from tilewright.core.errors import InputError, located, quoted
from tilewright.jigsaw.inputs.pieces import Pieces
from tilewright.jigsaw.poses import EMPTY, Placing, pieces_of, poses_of

_AREA = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?,(\d{1,9})(?:-(\d{1,9}))?")


class Pin(NamedTuple):
    """A piece that must stay in a cell, with so many clockwise quarter turns."""

    piece: int
    row: int
    col: int
    turn: int = 0


class PinnedPose(NamedTuple):
    pose: int
    row: int
    col: int


def listed_pins(pins: object) -> tuple[object, ...]:
    """Return the pins as they were given. Each is checked once the pieces are known."""
    if pins is not None and (
        isinstance(pins, str | bytes | Mapping) or not isinstance(pins, Iterable)
    ):
        raise InputError(
            "pins_not_list",
            "pins must be a list of (piece, row, col, turn), not {value}",
            value=quoted(pins),
        )
    return () if pins is None else tuple(pins)


def kept_pins(earlier: Placing, areas: object) -> list[list[int]]:
    """Return pins for the pieces in some areas of an earlier layout, or for all of them."""
    is_kept = np.full(earlier.layout.shape, areas is None)
    for area in areas if isinstance(areas, list | tuple) else [areas] * (areas is not None):
        is_kept[_cells(area, *earlier.layout.shape)] = True
    cells = map(tuple, np.argwhere(is_kept & (earlier.layout >= 0)))
    return [
        [earlier.layout[cell], *cell, earlier.turns[cell], earlier.mirrored[cell]] for cell in cells
    ]


def _cells(area: object, rows: int, cols: int) -> tuple[slice, slice]:
    if isinstance(area, str) and (found := _AREA.fullmatch(area.replace(" ", ""))):
        top, bottom = int(found[1]), int(found[2] or found[1])
        left, right = int(found[3]), int(found[4] or found[3])
        if top <= bottom < rows and left <= right < cols:
            return slice(top, bottom + 1), slice(left, right + 1)
    raise InputError(
        "bad_area",
        "`area` is ROWS,COLS within 0-{bottom},0-{right}, not {value}",
        bottom=rows - 1,
        right=cols - 1,
        value=quoted(area),
    )


def checked_pins(
    pins: Iterable[object], pieces: Pieces, turns: int, faces: int
) -> list[PinnedPose]:
    """The pins, with their turns counted from how the pieces lie in `pieces.pixels`."""
    checked: dict[int, PinnedPose] = {}
    for number, given in enumerate(pins, 1):
        with located(f"pin {number}"):
            pin = _checked_pin(given, pieces, turns, faces)
            piece = pieces_of(pin.pose, faces)
            if checked.setdefault(piece, pin) != pin:
                raise InputError("pinned_twice", "piece {piece} is pinned twice", piece=piece)
    return list(checked.values())


def pinned_poses(pins: list[PinnedPose], frame: tuple[int, int], faces: int) -> Int64s:
    """A table that holds the pinned poses, and is EMPTY elsewhere."""
    poses = np.full(frame, EMPTY, np.int64)
    for pose, row, col in pins:
        place = {"piece": pieces_of(pose, faces), "row": row, "col": col}
        if row >= frame[0] or col >= frame[1]:
            raise InputError(
                "pin_outside",
                "piece {piece} is pinned at row {row}, column {col}, outside the {rows} rows and "
                "{cols} columns, which count from 0",
                **place,
                rows=frame[0],
                cols=frame[1],
            )
        if poses[row, col] != EMPTY:
            raise InputError(
                "pins_share_cell",
                "pieces {other} and {piece} are both pinned at row {row}, column {col}",
                **place,
                other=pieces_of(poses[row, col], faces),
            )
        poses[row, col] = pose
    return poses


def _checked_pin(given: object, pieces: Pieces, turns: int, faces: int) -> PinnedPose:
    """A fifth entry, or the key `mirrored`, says that the piece is flipped."""
    if isinstance(given, Mapping):
        known_keys("key", given, (*Pin._fields, "mirrored"))
        given = [*map(given.get, Pin._fields[:3]), given.get("turn", 0), given.get("mirrored", 0)]
    given = given.tolist() if isinstance(given, np.ndarray) else given
    if not isinstance(given, list | tuple) or len(given) not in (3, 4, 5):
        raise InputError(
            "bad_pin", "a pin is (piece, row, col, turn), not {value}", value=quoted(given)
        )
    most = len(pieces) - 1, None, None, 3
    pin = Pin(*map(whole_number, Pin._fields, given, (0, 0, 0, 0), most))
    flipped = len(given) == 5 and flag("mirrored", given[4])
    if flipped and faces == 1:
        raise InputError(
            "pin_needs_mirror", "piece {piece} can be flipped only with `mirror`", piece=pin.piece
        )
    turn = (pin.turn - pieces.turned[pin.piece] * (-1 if flipped else 1)) % 4
    if turn and turns == 1:
        raise InputError(
            "pin_needs_rotate",
            "piece {piece} cannot have turn {turn}: pieces turn only with `rotate`",
            piece=pin.piece,
            turn=pin.turn,
        )
    if turn % (4 // turns):
        raise InputError(
            "pin_sideways",
            "piece {piece} cannot have turn {turn}: it would not fit its cell",
            piece=pin.piece,
            turn=pin.turn,
        )
    return PinnedPose(int(poses_of(pin.piece, turn, flipped, faces)), pin.row, pin.col)

"""The arithmetic of how a piece lies, and of its edges.

A *face* is a piece as it came or, where pieces may be flipped, its mirror image from left to
right. With `faces` faces to a piece, 1 or 2:

    face = faces * piece + flipped
    pose = 4 * face + turn      in clockwise quarters, after the flip
    edge = 4 * face + side      top, right, bottom or left

So flipped pieces are compared like any others, and only a layout must know that two faces are one
piece. *Directions* count clockwise from up, like sides. A *motion* is one of the square's eight
symmetries: `FLIP` or not, plus the quarter turns that follow. A *table* holds a pose for each cell
of a picture, or a negative number where there is none.

A formula that kernels need too has a second name, at the foot of the file.
"""

from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilewright.core.arrays import Bools, Int64s
from tilewright.core.jit.kernels import inner
from tilewright.core.pictures import Pixels

UP, RIGHT, DOWN, LEFT = range(4)
STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # In rows and columns, for each direction.
FLIP = 4
EMPTY = -1

Table = tuple[tuple[int, ...], ...]
Flags = tuple[tuple[bool, ...], ...]
Numbers = TypeVar("Numbers", int, Int64s)


class Placing(NamedTuple):
    """A table as callers see it: each cell's piece or EMPTY, its turns, and its flip."""

    layout: Int64s
    turns: Int64s
    mirrored: Bools


def as_rows(table: NDArray[Any]) -> tuple[tuple[Any, ...], ...]:
    return tuple(map(tuple, table.tolist()))


def poses_of(pieces: ArrayLike, turns: ArrayLike, flipped: ArrayLike, faces: int) -> Int64s:
    pieces = np.asarray(pieces, np.int64)
    poses = first_poses(pieces, faces) + FLIP * np.asarray(flipped) + np.asarray(turns) % 4
    return np.where(pieces < 0, pieces, poses)


def first_poses(pieces: Numbers, faces: int) -> Numbers:
    """Pieces as they came. Each one's other poses follow this one."""
    return 4 * faces * pieces


def pieces_of(poses: Numbers, faces: int) -> Numbers:
    """Also of edges. What is negative stays so."""
    return poses >> faces + 1


def placing_of(table: Int64s, faces: int) -> Placing:
    filled = table >= 0
    layout = np.where(filled, pieces_of(table, faces), EMPTY)
    return Placing(layout, filled * (table & 3), filled & (table >> 2 & faces - 1 > 0))


def renumbered(table: Int64s, numbers: Int64s, faces: int) -> Int64s:
    """A table in which piece `i` has become `numbers[i]`. Pieces beyond those become EMPTY."""
    pieces = pieces_of(table, faces)
    known = (pieces >= 0) & (pieces < len(numbers))
    return np.where(known, table + first_poses(numbers[pieces * known] - pieces, faces), EMPTY)


def overruled(table: Int64s, pinned: Int64s, faces: int) -> Int64s:
    """A table that gives way to the poses in another, wherever it has their cells or pieces."""
    pinned_elsewhere = np.isin(pieces_of(table, faces), pieces_of(pinned, faces))
    return np.where((pinned >= 0) | pinned_elsewhere, pinned, table)


def edges_facing(poses: Numbers, direction: int | Numbers) -> Numbers:
    """The edge that a pose shows in a direction; likewise, the pose that shows an edge there."""
    return poses & ~3 | (direction - poses) & 3


def edges_round(edges: Numbers, steps: int) -> Numbers:
    """The edge so many sides further clockwise on the same face."""
    return edges & ~3 | (edges + steps) & 3


def mirror_edge(edges: Numbers) -> Numbers:
    """The same edge on the piece's other face."""
    return edges & ~3 ^ FLIP | -edges & 3


def poses_moved(poses: Numbers, motion: int) -> Numbers:
    """A flip reverses the sense of the turns that came before it."""
    return poses & ~3 ^ motion & FLIP | (motion + (-poses if motion & FLIP else poses)) & 3


def table_moved(table: Int64s, motion: int) -> Int64s:
    """A table flipped and turned as a whole."""
    table = np.rot90(np.fliplr(table) if motion & FLIP else table, -(motion & 3))
    return np.where(table < 0, table, poses_moved(table, motion))


def motions(turns: int, faces: int) -> list[int]:
    """All that can happen to a piece that has so many faces, and may lie `turns` ways round."""
    return [FLIP * flipped + turn for flipped in range(faces) for turn in range(0, 4, 4 // turns)]


def meeting_edges(table: Int64s, direction: int) -> tuple[Int64s, Int64s]:
    """The two edges of each seam RIGHT of a cell, or DOWN from it; negative where none lies."""
    ours, theirs = (table[:, :-1], table[:, 1:]) if direction == RIGHT else (table[:-1], table[1:])
    return edges_facing(ours, direction), edges_facing(theirs, direction ^ 2)


def after_turns(placing: Placing, first_turns: ArrayLike) -> Placing:
    """The placing that draws the same picture, if the pieces are first to get other turns."""
    layout, turns, mirrored = placing
    first = np.asarray(first_turns)[layout] * np.where(mirrored, -1, 1)
    return Placing(layout, np.where(layout < 0, 0, (turns + first) % 4), mirrored)


def pixels_moved(pixels: Pixels, motion: int) -> Pixels:
    """A view of a picture, or of a stack of them, flipped and turned."""
    return np.rot90(pixels[..., ::-1, :] if motion & FLIP else pixels, -(motion & 3), (-3, -2))


def with_flipped(pixels: Pixels) -> Pixels:
    """Both faces of each piece, in the order of their numbers."""
    return np.stack([pixels, pixels_moved(pixels, FLIP)], axis=1).reshape(-1, *pixels.shape[1:])


def motion_undoing(motion: int) -> int:
    return motion if motion & FLIP else -motion & 3


@inner
def motion_between(pose: int, other: int) -> int:
    """What takes one pose of a piece to another."""
    flip = (pose ^ other) & FLIP
    return flip | (other + (pose if flip else -pose)) & 3


@inner
def direction_moved(direction: int, motion: int) -> int:
    return (motion + (-direction if motion & FLIP else direction)) & 3


@inner
def direction_of(edge: int, pose: int) -> int:
    """Where an edge points when its face has a pose."""
    return (edge + pose) & 3


first_pose = inner(first_poses)
piece_of = inner(pieces_of)
facing = inner(edges_facing)
edge_round = inner(edges_round)
moved = inner(poses_moved)
undoing = inner(motion_undoing)

"""What the network sees of an edge: its outer rows in full, and the rest of its piece roughly.

An edge is read in *patches* of four pixels along it. Everything here is for the seams that run
across a picture, between a piece's bottom and another's top. Pieces are transposed for the others.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.core.arrays import Float32s, Int64s, UInt8s
from tilewright.vision.levels import LUMA_CHROMA, arcsinh, averaging, luma

PATCH = 4
# The pixels that a seam's is forecast from, as (row, step along the edge).
_NEAR = (1, 0), (2, 0), (0, -1), (1, -1), (0, 1), (1, 1), (0, -2), (0, 2), (0, -3), (0, 3), (4, 0)
CLUES, COLOUR_CLUES = len(_NEAR), 4

_BANDS = np.array([4, 8, 16, 32, 64, 1 << 30])  # Their depths, in rows.
_COLOUR_ROWS = np.array([0, 1, 2, 3, 5, 12, 40])
_PROFILE_ROWS, _PROFILE_BANDS = 48, 12
_HALF = np.float32(0.5)
_MARK = 16  # A step of so many levels ends a blank margin.


class Edges(NamedTuple):
    """The pieces' bottom edges and then their top ones, as (edge, patch, ...).

    `signals` are the network's inputs, and `profiles` sum up each edge's piece, and all of the
    pieces. The seam is forecast from the outermost `levels` and `colours`, and some `clues`.
    """

    signals: Float32s
    profiles: Float32s
    levels: Float32s
    clues: Float32s
    colours: Float32s
    colour_clues: Float32s


def read_edges(pieces: UInt8s, are_transposed: bool) -> Edges:
    """Return the bottom and top edges of a stack of RGB pieces."""
    count, height, width = pieces.shape[:3]
    spare = -width % PATCH
    pieces = np.pad(pieces, ((0, 0), (0, 0), (0, spare), (0, 0)), "edge") if spare else pieces
    grey = luma(pieces)
    downward = abs(np.diff(grey, axis=1, append=grey[:, -1:]))
    sideways = abs(np.diff(grey, axis=2, append=grey[..., -1:]))
    planes = np.stack([_in_patches(plane) for plane in (grey, downward, sideways)])
    upward = np.stack([planes[0], np.roll(planes[1], 1, axis=1), planes[2]])[:, :, ::-1]
    planes = np.concatenate([upward, planes], axis=1)
    rows = _outer(grey, np.arange(6)) - 128
    colours = _outer(pieces, _COLOUR_ROWS).astype(np.float32) @ LUMA_CHROMA[1:].T
    colours = _in_patches(colours.swapaxes(2, 3)).transpose(0, 3, 1, 2)
    clues = _clues(rows)
    colour_clues = colours[:, :, 1:] - colours[:, :, :1]
    levels = rows[:, 0].reshape(2 * count, -1, PATCH)
    steps = np.stack([rows[:, 2] - rows[:, 3], rows[:, 3] - rows[:, 5]], axis=2)
    fine = [clues[..., :4], steps, colour_clues]
    side = np.eye(4)[np.repeat([0, 1], count) + 2 * are_transposed]
    setting = np.hstack([side, np.tile(np.log([width / 64, height / 64]), (2 * count, 1))])
    signals = [
        *(_compressed(each).reshape(*levels.shape[:2], -1) for each in fine),
        levels.mean(axis=2, keepdims=True) / 64,
        colours[:, :, 0] / 32,
        _bands(planes),
        np.broadcast_to(setting[:, np.newaxis], (*levels.shape[:2], setting.shape[1])),
    ]
    inputs = np.concatenate(signals, axis=2, dtype=np.float32)
    usual = np.append(abs(inputs).mean(axis=(0, 1)), np.median(levels) / 64)
    return Edges(
        inputs,
        np.hstack(
            [_profiles(planes.mean(axis=3)), np.tile(usual, (2 * count, 1))], dtype=np.float32
        ),
        levels,
        clues.reshape(*levels.shape, CLUES),
        colours[:, :, 0],
        colour_clues[:, :, :COLOUR_CLUES].swapaxes(2, 3),
    )


def _outer(pieces: NDArray[Any], depths: Int64s) -> NDArray[Any]:
    """Return the rows at some depths from each bottom, and then from each top."""
    depths = np.minimum(depths, pieces.shape[1] - 1)
    return np.concatenate([pieces[:, -1 - depths], pieces[:, depths]])


def _in_patches(values: Float32s) -> Float32s:
    means = values.reshape(-1, PATCH) @ np.full(PATCH, 1 / PATCH, np.float32)
    return np.asarray(means.reshape(*values.shape[:-1], -1))


def _compressed(differences: Float32s) -> Float32s:
    return arcsinh(differences * _HALF) * _HALF


def _clues(rows: Float32s) -> Float32s:
    """Return how each outermost pixel differs from those near it, as (edge, pixel, clue)."""
    padded, length = np.pad(rows, ((0, 0), (0, 0), (3, 3)), "edge"), rows.shape[2]
    near = np.stack([padded[:, row, 3 + step : 3 + step + length] for row, step in _NEAR], axis=2)
    return np.asarray(near - rows[:, 0, :, np.newaxis])


def _bands(planes: Float32s) -> Float32s:
    """Return each patch's shade and detail in ever deeper bands, and how deep it is blank."""
    height = planes.shape[2]
    ends = np.minimum(_BANDS, height)
    starts = np.minimum(ends[:-1], ends[1:] - 1)[:, np.newaxis]
    within = (starts <= np.arange(height)) & (np.arange(height) < ends[1:, np.newaxis])
    means = (within / within.sum(axis=1, keepdims=True)).astype(np.float32) @ planes
    means[0] -= planes[0, :, :1]
    is_marked = planes[1] > _MARK / PATCH
    is_blank = ~is_marked.any(axis=1)
    depth = np.where(is_blank, height, is_marked.argmax(axis=1))
    return np.dstack([*_compressed(means).swapaxes(2, 3), np.log1p(depth) / 2 - 1, is_blank])


def _profiles(lines: Float32s) -> Float32s:
    """Return the detail in each outer row, which shows lines of text, and in the whole piece."""
    height = lines.shape[2]
    outer = lines[2][:, np.minimum(np.arange(_PROFILE_ROWS), height - 1)]
    whole = lines @ averaging(height, np.linspace(0, 1, _PROFILE_BANDS + 1)).T
    whole[0] -= lines[0, :, :1]
    return _compressed(np.hstack([outer, *whole]))

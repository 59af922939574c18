"""Cutting a picture into interlocking pieces, and scattering them on a table."""

from typing import NamedTuple

import cv2
import numpy as np

from tilewright.core.arrays import Float64s, Int64s, Points, UInt8s
from tilewright.vision import curves
from tilewright.vision.backgrounds import WEIGHTS, lab

_LEAST_WIDTH = 110  # In pixels. Smaller pieces are enlarged to it.
_CLOTHS = (
    (38, 120, 78),
    (226, 96, 168),
    (60, 150, 215),
    (28, 28, 32),
    (214, 214, 210),
    (150, 90, 220),
)
# The control points of a side with a tab, which runs from 0 to 1.
_TAB = np.array([0, 0.15, 0.33, 0.43 + 0.02j, 0.41 - 0.08j, 0.31 - 0.19j, 0.42 - 0.27j])
_TAB = np.concatenate([_TAB, 1 - _TAB[::-1].conj()])


class Scattered(NamedTuple):
    """A table's picture, and for each piece its middle there and its clockwise angle in degrees."""

    pixels: UInt8s
    middles: Points
    angles: Float64s


def outlines(
    shape: tuple[int, int], piece: tuple[float, float], rng: np.random.Generator
) -> list[list[Points]]:
    """Return the four sides of each cell's piece."""
    (rows, cols), unit = shape, min(piece)
    row, col = np.indices((rows + 1, cols + 1))
    x, y = rng.normal(0, 0.025 * unit, (2, rows + 1, cols + 1))
    corners = col * piece[0] + x * (col % cols > 0) + 1j * (row * piece[1] + y * (row % rows > 0))

    def cut(ends: Points, is_border: bool) -> Points:
        start, end = ends
        if is_border:
            return np.linspace(start, end, 8)
        length, jitter = abs(end - start), rng.normal(size=(len(_TAB) + 2, 2)) @ [1, 1j]
        side = (
            (_TAB - 0.5) * unit / length * (1 + 0.06 * jitter[-1])
            + 0.5
            + 0.025 * jitter[-2]
            + 0.008 * jitter[:-2]
        )
        side[[0, -1]] = 0, 1
        for _ in range(4):  # Chaikin's corner cutting.
            cuts = np.column_stack([3 * side[:-1] + side[1:], side[:-1] + 3 * side[1:]]) / 4
            side = np.concatenate([[0], cuts.ravel(), [1]])
        return np.asarray(start + (end - start) * (side if rng.random() < 0.5 else side.conj()))

    across = [
        [cut(corners[r, c : c + 2], r % rows == 0) for c in range(cols)] for r in range(rows + 1)
    ]
    down = [
        [cut(corners[r : r + 2, c], c % cols == 0) for c in range(cols + 1)] for r in range(rows)
    ]
    return [
        [across[r][c], down[r][c + 1], across[r + 1][c][::-1], down[r][c][::-1]]
        for r, c in np.ndindex(rows, cols)
    ]


def scattered(
    picture: UInt8s, shape: tuple[int, int], cells: Int64s, rng: np.random.Generator
) -> Scattered:
    """Return the pieces of some cells at all angles on a cloth, as a phone would see them."""
    scale = max(_LEAST_WIDTH / min(np.divide(picture.shape[:2], shape)), 1)
    picture = np.asarray(
        cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC), np.uint8
    )
    height, width = np.divide(picture.shape[:2], shape)
    cut = outlines(shape, (width, height), rng)
    pitch = int(max(np.hypot(width, height), max(width, height) + 0.62 * min(width, height)) * 1.16)
    across = int(np.ceil(np.sqrt(len(cells) * 4 / 3)))
    table = np.full(
        ((-(-len(cells) // across) + 1) * pitch, (across + 1) * pitch, 3), _cloth(picture), np.uint8
    )
    angles, middles = rng.uniform(0, 360, len(cells)), np.zeros(len(cells), complex)
    for index, cell in enumerate(cells):
        left, top = (np.divmod(index, across)[::-1] + rng.uniform(0.47, 0.53, 2)) * pitch
        place = table[int(top) : int(top) + pitch, int(left) : int(left) + pitch]
        _lay(
            picture,
            np.concatenate(cut[cell]) - 0.5 - 0.5j,
            np.exp(1j * np.radians(angles[index])),
            place,
        )
        middles[index] = complex(int(left), int(top)) + (pitch - 1) * (0.5 + 0.5j)
    return _photographed(Scattered(table, middles, angles), rng)


def _cloth(picture: UInt8s) -> tuple[int, int, int]:
    """Return the colour that is least found in a picture."""
    colours = lab(np.asarray(cv2.resize(picture, (64, 64)), np.uint8)).reshape(-1, 1, 3)
    apart = np.linalg.norm((colours - lab(np.array([_CLOTHS], np.uint8))) * WEIGHTS, axis=2)
    return _CLOTHS[int(np.quantile(apart, 0.005, axis=0).argmax())]


def _lay(picture: UInt8s, outline: Points, turn: complex, place: UInt8s) -> None:
    """Draw a piece, with a soft shadow, in the middle of a square of the table."""
    side = len(place)
    shift = (side - 1) * (0.5 + 0.5j) - curves.centre(outline) * turn
    warp = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
    fine = curves.filled(
        (outline * turn + shift + 0.5 + 0.5j) * 4 - 0.5 - 0.5j, (4 * side, 4 * side)
    )
    own = cv2.resize(fine.astype(np.float32), (side, side), interpolation=cv2.INTER_AREA)
    shadow = cv2.GaussianBlur(np.roll(own, side // 90 + 1, (0, 1)), (0, 0), side / 80)
    pixels = cv2.warpAffine(picture, warp, (side, side), borderMode=cv2.BORDER_REPLICATE)
    place[:] = (
        place * ((1 - 0.45 * shadow) * (1 - own))[..., np.newaxis] + pixels * own[..., np.newaxis]
    )


def _photographed(table: Scattered, rng: np.random.Generator) -> Scattered:
    """Return a table seen a little askew, under uneven light, and with a camera's noise."""
    height, width = table.pixels.shape[:2]
    box = np.array([0, width, complex(width, height), 1j * height])
    seen = box + (box.mean() - box) * rng.uniform(0, 0.06, 4)
    warp = cv2.getPerspectiveTransform(curves.as_pairs(box), curves.as_pairs(seen))
    pixels = cv2.warpPerspective(
        table.pixels, warp, (width, height), borderMode=cv2.BORDER_REPLICATE
    )
    light = cv2.resize(
        rng.uniform(0.82, 1, (2, 3)).astype(np.float32),
        (width, height),
        interpolation=cv2.INTER_CUBIC,
    )
    noise = 2.5 * rng.standard_normal((height, width, 1), np.float32)
    middles = cv2.perspectiveTransform(curves.as_pairs(table.middles[np.newaxis]), warp)[0] @ [
        1,
        1j,
    ]
    return Scattered(
        (pixels * light[..., np.newaxis] + noise).clip(0, 255).astype(np.uint8),
        middles,
        table.angles,
    )

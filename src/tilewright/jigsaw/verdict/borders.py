"""Which lines of seams are the picture's border.

Rolled round its frame, a picture keeps all its seams but one line of them, and gains a line where
two borders meet. Between blank margins that line fits better than any true one, so the energy
prefers the rolled picture. But blank against blank is no evidence: what proves a line true is
detail that crosses it. Nor is it evidence that the two sides of a symmetrical picture meet, which
stay alike however far from the line. So a network picks the line at which to open each ring.
"""

import numpy as np

from tilewright.core.arrays import Float32s
from tilewright.core.pictures import Pixels, to_rgb
from tilewright.jigsaw.verdict.seams import Ring, rims
from tilewright.vision.levels import luma
from tilewright.vision.networks import Network

NETWORK = Network("tilewright.jigsaw.verdict", "borders")

_FAINT_STEP, _FAINT_SLOPE = 1.5, 6.0  # In 8-bit levels. JPEG noise is about as large.
_DEPTHS = 0, 1, 6  # The rows that are read, counted from a line.
_PIXELS_ALONG = 256
_MARKED = 24  # In levels.


def line_features(picture: Pixels, ring: Ring, margin: Float32s | None, direction: int) -> Float32s:
    """Return a row for each line of a ring, whose lines run between the picture's rows.

    `margin` is how each piece would join a margin, and `direction` is 1 for the seams down, -1 for
    those across, and 0 if the picture may lie any way up.
    """
    before, after = (
        to_rgb(rim).astype(np.float32) for rim in rims(picture, ring.join.shape, _DEPTHS)
    )
    before = before[:, :, ::-1]
    pixels = [ring.line_means(each.mean(axis=-1)) for each in _pixel_features(before, after)]
    joins = np.where(ring.is_seam, ring.join, 0)
    compared = np.array(
        [
            ring.line_means(ring.cost),
            ring.line_means(ring.cost.clip(0)),
            ring.line_means(ring.frame),
            ring.frame.max(axis=1),
            ring.line_means(np.arcsinh(joins)),
            np.arcsinh(joins.max(axis=1)),
            np.arcsinh(joins.min(axis=1)),
            np.arcsinh(0 * joins if margin is None else margin).mean(axis=1) * 3,
            *pixels[:2],
        ]
    )
    blanks = _blank_depths(picture, len(joins))
    shades = [
        luma(rim[:, :, 0].astype(np.uint8)).mean(axis=(1, 2)) / 255 for rim in (before, after)
    ]
    own = [*compared, *(compared - np.median(compared, axis=1, keepdims=True)), *pixels[2:]]
    own += [*np.log1p(blanks) / 3, blanks.min(axis=0) / (blanks.sum(axis=0) + 4), *shades]
    own += [direction * np.subtract(*shades), direction * np.subtract(*np.log1p(blanks)) / 3]
    shared = (
        np.log(picture.shape[1]) / 3,
        np.log(len(joins)) / 2,
        np.log(joins.shape[1]) / 2,
        direction,
    )
    return np.stack(np.broadcast_arrays(*own, *shared), axis=1, dtype=np.float32)


def _blank_depths(picture: Pixels, lines: int) -> Float32s:
    """Return for how many rows nothing changes before each line, and after it."""
    levels = luma(picture[:, :: picture.shape[1] // _PIXELS_ALONG + 1])
    changes = np.flatnonzero(np.abs(np.diff(levels, axis=0)).max(axis=1, initial=0) > _MARKED) + 1
    changes = changes[changes % (len(levels) // lines) > 0]
    if not len(changes):
        return np.zeros((2, lines), np.float32)
    changes = np.concatenate([changes - len(levels), changes, changes + len(levels)])
    places = np.arange(1, lines + 1) * (len(levels) // lines)
    following = np.searchsorted(changes, places)
    return np.array([places - changes[following - 1], changes[following] - places], np.float32)


def _pixel_features(before: Float32s, after: Float32s) -> list[Float32s]:
    """For each pixel of each seam, from the rows on either side of it, nearest first."""
    ours, theirs = (_slope_along(rim[:, :, :2].mean(axis=2)) for rim in (before, after))
    shared, detail = 2 * _product(ours, theirs), _product(ours, ours) + _product(theirs, theirs)
    return [
        np.divide(shared, detail + _FAINT_SLOPE**2),
        np.divide(shared, detail + (5 * _FAINT_SLOPE) ** 2),
        detail / (detail + (2 * _FAINT_SLOPE) ** 2),
        *(_step(before[:, :, depth], after[:, :, depth]) for depth in (0, -1)),
        *(
            (
                _step(before[:, :, 0], before[:, :, depth])
                + _step(after[:, :, 0], after[:, :, depth])
            )
            / 2
            for depth in (1, -1)
        ),
    ]


def _step(rows: Float32s, others: Float32s) -> Float32s:
    step: Float32s = np.log(np.sqrt(_product(rows - others, rows - others)) + _FAINT_STEP)
    return step


def _slope_along(rows: Float32s) -> Float32s:
    places = np.arange(rows.shape[2])
    return np.asarray(rows.take(places + 2, 2, mode="clip") - rows.take(places - 2, 2, mode="clip"))


def _product(colours: Float32s, others: Float32s) -> Float32s:
    product: Float32s = np.einsum("...c,...c", colours, others) / 3
    return product

"""Whether a picture runs on across a line.

A *line* here is a row of pixels, and a *boundary* lies between two lines. One small network reads
the `REACH` lines on each side of a boundary, sums what it sees along them, and answers two
questions in log odds:

- Was the picture *cut* exactly here? A box's edge, the foot of a row of letters and the edge of a
  JPEG block were not.
- Do the two sides *join*: were they neighbours in the picture, even if they are now stained or
  worn? Blank sides say little either way.

`training/jigsaw/crossings.py` fits it.
"""

import numpy as np

from tilewright.core.arrays import Float32s
from tilewright.core.pictures import Pixels
from tilewright.vision.levels import arcsinh, luma
from tilewright.vision.networks import Network

REACH = 4
NETWORK = Network("tilewright.vision", "crossings")

_CUT, _JOIN = range(2)
_RUN = 32  # Of a long line, evenly spaced runs of so many pixels are read.
_LONGEST, _SHORTEST = 1024, 128
_PIXELS_READ = 400_000
_PIXELS_IN_BAND, _PIXELS_AT_ONCE = 32_768, 4_096  # So that the values stay in the cache.


def cut_odds(picture: Pixels, is_quick: bool = False) -> Float32s:
    """Return, for each row of a picture, the log odds that it was cut just above that row.

    A quick look reads as little of each row as the network can go by.
    """
    lines = _sampled(picture, 0 if is_quick else _PIXELS_READ // len(picture))
    lines = np.pad(lines, ((REACH, REACH - 1), (0, 0)), "reflect")[:, np.newaxis]
    step = _PIXELS_IN_BAND // lines.shape[2]
    bands = (lines[first:][: step + 2 * REACH - 1] for first in range(0, len(picture), step))
    return np.concatenate([_odds(band)[:, 0, _CUT] for band in bands])


def join_odds(before: Pixels, after: Pixels) -> Float32s:
    """Return the log odds that each of some pictures joins the one that follows it below."""
    if not len(before):
        return np.zeros(0, np.float32)
    return _odds(seam_lines(before, after))[0, :, _JOIN]


def seam_lines(before: Pixels, after: Pixels) -> Float32s:
    """Return the brightness round each seam, as (line, seam, pixel)."""
    depths = np.minimum(np.arange(REACH), min(before.shape[1], after.shape[1]) - 1)
    rims = np.concatenate([before[:, -1 - depths[::-1]], after[:, depths]], axis=1)
    return _sampled(rims.swapaxes(0, 1), _PIXELS_READ // len(before))


def signals(lines: Float32s) -> list[Float32s]:
    """Return the network's inputs at each boundary that has `REACH` lines on both sides.

    They are differences across the lines, along them, and both ways at once.
    """
    along = np.zeros_like(lines)
    along[..., 1:-1] = lines[..., 2:] - lines[..., :-2]
    planes = (
        lines[1:] - lines[:-1],
        along[1:-1],
        along[2:-1] - along[1:-2],
        lines[4:-1] - lines[1:-4],
    )
    count = len(lines) - 2 * REACH + 1
    return [
        plane[first : first + count]
        for plane in (arcsinh(np.asarray(plane / 3)) for plane in planes)
        for first in range(len(plane) - count + 1)
    ]


def _sampled(pixels: Pixels, wanted: int) -> Float32s:
    """Return the brightness of lines, or of parts of them if they are many and long."""
    length, most = pixels.shape[-2], min(max(wanted, _SHORTEST), _LONGEST)
    if length > most:
        starts = np.linspace(0, length - _RUN, most // _RUN).astype(np.int64)
        pixels = np.concatenate([pixels[..., x : x + _RUN, :] for x in starts], axis=-2)
    lines = luma(pixels)
    if (
        pixels.dtype == np.uint16 and pixels.shape[-1] == 1
    ):  # Cameras fill only some of the 16 bits.
        lines *= 255 / max(float(lines.max()), 1)
    return lines


def _odds(lines: Float32s) -> Float32s:
    """Return both answers as (boundary, seam, answer), for lines as (line, seam, pixel)."""
    filters, mixing, bias = NETWORK.layers[:3]
    _, seams, length = lines.shape
    inputs = [signal.reshape(-1, length) for signal in signals(lines)]
    count, step = len(inputs), _PIXELS_AT_ONCE // length + 1
    mixing = np.column_stack([mixing, bias]) / np.float32(2)
    sums, ones = np.empty((len(inputs[0]), len(bias)), np.float32), np.ones(length, np.float32)
    for first in range(0, len(sums), step):
        some = [signal[first : first + step].ravel() for signal in inputs]
        values = np.empty((mixing.shape[1], len(some[0])), np.float32)
        np.concatenate(some, out=values[:count].ravel())
        np.matmul(filters, values[:count], out=values[count:-1])
        values[-1] = 1
        # Only sizes go on, so that dark on light and light on dark are read alike.
        seen = mixing @ np.abs(values, out=values)
        seen += abs(seen)  # Twice its positive part, which is quicker so than by `maximum`.
        sums[first : first + step] = (seen.reshape(len(bias), -1, length) @ ones).T
    return NETWORK(np.hstack([np.log1p(sums), np.log(sums / length + 0.01)])).reshape(-1, seams, 2)

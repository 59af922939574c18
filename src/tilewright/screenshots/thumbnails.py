"""Find the finished picture, beside the board or in a reference, and match the tiles to it."""

from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from tilewright.core.arrays import Float32s, Float64s, Int64s, UInt8s
from tilewright.core.pictures import to_image
from tilewright.jigsaw._boards import Candidate, sketch
from tilewright.vision.lines import Lines
from tilewright.vision.networks import Network

NETWORK = Network("tilewright.screenshots", "places")

_WORKING_SIDE = 1000
_PEAKS = 44
_LEAST_SIDE = 30
_MOST_STRETCH = 1.6
_RECTANGLES_RATED, _RECTANGLES_FITTED = 1200, 3
_LARGER = 0.05  # Of a side's support.
_SKETCH = 6
_MOST_MISFIT, _WORTH_NUDGING = 0.45, 0.6  # Of a tile's usual misfit with a cell.
_LEAST_SPREAD = 0.5  # The share of cells that are some tile's best.


class Match(NamedTuple):
    """Sketches of the picture's cells and of the tiles, and how badly the best pairs fit."""

    misfit: float
    parts: Float32s
    tiles: Float32s

    @property
    def relative_misfit(self) -> float:
        """Return how badly a tile fits its best cell, as a share of how badly it fits most."""
        apart = _distances(self.parts, self.tiles)
        return float(np.median(apart.min(axis=0) / (np.median(apart, axis=0) + 0.05)))

    def features(self) -> Float32s:
        """What the network sees, as (cell, tile, feature)."""
        plain = [each - each.mean(axis=1, keepdims=True) for each in (self.parts, self.tiles)]
        apart = _distances(self.parts, self.tiles)
        details = [np.log1p(np.abs(each).mean(axis=(1, 2))) for each in plain]
        first, second = (np.arcsinh(each / 4).reshape(len(each), -1) for each in plain)
        lengths = [np.linalg.norm(each, axis=1) + 0.5 for each in (first, second)]
        features = np.broadcast_arrays(
            apart,
            _distances(*plain),
            first @ second.T / np.outer(*lengths),
            details[0][:, None],
            details[1],
            apart.min(axis=0),
            np.median(apart.min(axis=0)),
        )
        return np.stack(features, axis=-1, dtype=np.float32)


def thumbnail_places(board: Candidate) -> Float32s | None:
    """The log odds of each tile in each cell, if the board's own screenshot shows the picture."""
    x, y, width, height = board.cells.box
    rest = to_image(board.pixels).copy()
    rest.paste((128, 128, 128), (x, y, x + width, y + height))
    return _places(best_match(board, rest, whole=False))


def reference_places(board: Candidate, reference: UInt8s) -> Float32s | None:
    """The same from a reference, or None if that does not show these tiles."""
    return _places(best_match(board, to_image(reference), whole=True))


def _places(match: Match | None) -> Float32s | None:
    if match is None:
        return None
    apart = _distances(match.parts, match.tiles)
    is_clear = match.relative_misfit < _MOST_MISFIT
    is_spread = len(set(apart.argmin(axis=0).tolist())) > _LEAST_SPREAD * len(apart)
    return NETWORK(match.features()) if is_clear and is_spread else None


def best_match(board: Candidate, image: Image.Image, whole: bool) -> Match | None:
    """The part of an image that is most like the tiles. It may be the `whole`, or its middle."""
    image = image.reduce(-(-max(image.size) // _WORKING_SIDE))
    rows, cols = board.cells.shape
    aspect = board.cells.across.length * cols / (board.cells.down.length * rows)
    boxes = list(_likeliest(np.asarray(image), _rectangles(np.asarray(image), aspect), board))
    if whole:
        size = np.array(image.size, np.float64)
        spare = (size - np.minimum(size, size[::-1] * [aspect, 1 / aspect])) / 2
        boxes += [np.array([0, 0, *size]), np.array([*spare, *(size - spare)])]
    tiles = sketch(board.faces, _SKETCH).reshape(board.count, -1, 3)
    hidden = np.array([board.cells.across.hidden_share, board.cells.down.hidden_share])
    matches = [_fitted(image, box, (rows, cols), hidden, tiles) for box in boxes]
    return min(matches, key=lambda match: match.misfit, default=None)


def _rectangles(pixels: UInt8s, aspect: float) -> Float64s:
    """The best outlined rectangles of about this shape, as (left, top, right, bottom)."""
    lines = Lines.of(pixels), Lines.of(pixels.swapaxes(0, 1))
    peaks = [each.strongest(_PEAKS) for each in lines]
    pairs = [np.nonzero(each[:, None] - each >= _LEAST_SIDE)[::-1] for each in peaks]
    xs, ys = (each[np.array(pair)] for each, pair in zip(peaks, pairs, strict=True))

    def support(axis: int, stretches: Int64s) -> Float32s:
        """As (pair of sides, stretch)."""
        roots = np.sqrt(lines[axis].support(peaks[axis][:, None], *stretches).clip(0))
        return np.asarray(roots[pairs[axis][0]] + roots[pairs[axis][1]])

    widths, heights = xs[1, :, None] - xs[0, :, None], aspect * (ys[1] - ys[0])
    fitting = np.flatnonzero(
        (widths < _MOST_STRETCH * heights) & (heights < _MOST_STRETCH * widths)
    )
    if len(fitting) > _RECTANGLES_RATED:
        # A picture may be full of rectangles that are as well outlined as it is, but smaller.
        larger = _LARGER * (widths / pixels.shape[1]).astype(np.float32)
        scores = (support(0, ys) + support(1, xs).T + larger).ravel()[fitting]
        fitting = fitting[np.argpartition(-scores, _RECTANGLES_RATED)[:_RECTANGLES_RATED]]
    across, down = np.unravel_index(fitting, (len(widths), len(heights)))
    return np.column_stack([xs[0, across], ys[0, down], xs[1, across], ys[1, down]]).astype(float)


def _likeliest(pixels: UInt8s, boxes: Float64s, board: Candidate) -> Float64s:
    """The few boxes whose cells' quarters have most nearly the tiles' colours."""
    rows, cols = board.cells.shape
    sums = cv2.integral(pixels)
    xs, ys = (
        np.linspace(boxes[:, axis], boxes[:, axis + 2], 2 * count + 1, axis=1).round().astype(int)
        for axis, count in enumerate((cols, rows))
    )
    areas = np.maximum(np.diff(ys)[:, :, None] * np.diff(xs)[:, None], 1)[..., None]
    means = np.diff(np.diff(sums[ys[:, :, None], xs[:, None]], axis=1), axis=2) / areas
    parts = (
        means.astype(np.float32)
        .reshape(-1, rows, 2, cols, 6)
        .swapaxes(2, 3)
        .reshape(-1, rows * cols, 12)
    )
    tiles = sketch(board.faces, 2).reshape(rows * cols, 12)
    squares = np.square(parts).sum(axis=2)[..., None] + np.square(tiles).sum(axis=1)
    apart = np.sqrt(np.abs(squares - 2 * parts @ tiles.T))
    misfits = apart.min(axis=1).mean(axis=1) + apart.min(axis=2).mean(axis=1)
    return boxes[np.argsort(misfits, kind="stable")[:_RECTANGLES_FITTED]]


def _fitted(
    image: Image.Image, box: Float64s, shape: tuple[int, int], hidden: Float64s, tiles: Float32s
) -> Match:
    """Nudge the box's sides, and the share of each cell that the gutters hide, while that helps."""
    rows, cols = shape
    size = np.tile(box[2:] - box[:2], 2)
    # Reduced once, so that each nudge is cheap.
    scale = max(int(min(size[:2] / (cols, rows)) / (4 * _SKETCH)), 1)
    image, bounds = image.reduce(scale), np.tile(image.size, 2) / scale

    def match(guess: Float64s) -> Match:
        left, top, right, bottom = (guess[:4] / scale).clip(0, bounds)
        side, margins = 4 * _SKETCH, np.rint(2 * _SKETCH * guess[4] * hidden).astype(int).clip(0, 6)
        view = image.resize(
            (side * cols, side * rows), Image.Resampling.BILINEAR, (left, top, right, bottom)
        )
        parts = np.asarray(view).reshape(rows, side, cols, side, 3).swapaxes(1, 2)
        parts = parts[:, :, margins[1] : side - margins[1], margins[0] : side - margins[0]]
        small = sketch(parts.reshape(-1, *parts.shape[2:]), _SKETCH).reshape(tiles.shape)
        return Match(float(_distances(small, tiles).min(axis=0).mean()), small, tiles)

    guess = np.append(box, 0.5)
    if (best := match(guess)).relative_misfit > _WORTH_NUDGING:
        return best
    for step in (0.02, 0.01, 0.005):
        for nudge in np.diag(np.append(step * size, 0.5)):
            for signed in (nudge, -nudge):
                if (trial := match(guess + signed)).misfit < best.misfit:
                    guess, best = guess + signed, trial
                    break
    return best


def _distances(parts: Float32s, tiles: Float32s) -> Float32s:
    """As (cell, tile). The logarithm forgives a number that is drawn on a tile."""
    squares = np.square(parts[:, None] - tiles) @ np.full(3, 1 / 48, np.float32)
    distances: Float32s = np.log1p(squares).mean(axis=2)
    return distances

"""Telling print from pictures, and ink from paper.

Print is thin strokes, close together, in lines with bare paper between them. That holds for any
script, and for enough of a page that has pictures and tables on it.
"""

import numpy as np

from tilewright.core.arrays import Bools, Float32s, Int64s
from tilewright.core.pictures import Pixels, to_rgb
from tilewright.vision.levels import luma

_PIXELS_SAMPLED = 4096
_BLACK_ON_WHITE = 255, 0
_GRAIN = 12  # Paper varies by so many levels of 255.
_LEAST_PAPER, _LEAST_CONTRAST = 0.4, 60
_TILE, _TILES_SAMPLED = 192, 160
_LEAST_SIDE, _FRAY = 12, 4
_LEAST_TEXT, _TEXT_BY_CHANCE = 0.15, 2  # A share of the marked tiles, after so many.
_COVERED, _PICTURE = 0.6, 0.3  # A tile with so little paper counts for less against print.
_SIDEWAYS = 0.5  # Such text counts for less, since stems and trunks look like it.
_HAZE, _FAINT, _INKED = 0.12, 0.25, 0.4
_WIDEST_STROKE = 5.0  # In pixels. The network has not seen larger type.


def is_on_paper(pixels: Pixels) -> bool:
    """Return whether one colour covers much of some pieces, and another stands out from it."""
    levels = _paper_and_ink(pixels) if min(pixels.shape[1:3]) >= _LEAST_SIDE else None
    return levels is not None and _has_one_tint(pixels, levels[0])


def is_print(pixels: Pixels, may_be_turned: bool = False) -> bool:
    """Return whether a stack of pieces is print, whose lines run one way unless it is turned."""
    if not is_on_paper(pixels):
        return False
    tiles = _ink(_tiles(pixels), *(_paper_and_ink(pixels) or _BLACK_ON_WHITE))
    tiles = tiles[(tiles > _INKED).mean(axis=(1, 2)) > 0.005]
    level, sideways = _is_text(tiles), _is_text(tiles.swapaxes(1, 2))
    fewer, more = sorted([np.sum(level & ~sideways), np.sum(sideways & ~level)])
    turned = pixels.shape[1] == pixels.shape[2] and fewer > max(_TEXT_BY_CHANCE, 0.6 * more)
    text = max(level.sum(), _SIDEWAYS * sideways.sum()) - _TEXT_BY_CHANCE
    matter = np.where((tiles > _HAZE).mean(axis=(1, 2)) > _COVERED, _PICTURE, 1).sum()
    return bool(text > _LEAST_TEXT * matter and (may_be_turned or not turned))


def read_ink(pixels: Pixels) -> tuple[Float32s, int]:
    """Pieces of print as 0 for paper to 1 for ink, and how many times they were reduced."""
    levels = _paper_and_ink(pixels) or _BLACK_ON_WHITE
    tiles = _ink(_tiles(pixels), *levels)
    widths = _stroke_widths(tiles[_is_text(tiles) | _is_text(tiles.swapaxes(1, 2))] > _INKED)
    scale = int(np.ceil(np.median(widths) / _WIDEST_STROKE)) if len(widths) else 1
    return np.stack([_reduced(_ink(piece, *levels), scale) for piece in pixels]), scale


def inked(ink: Float32s) -> Bools:
    """Which pieces have more on them than a speck."""
    marks: Bools = np.count_nonzero(ink > _FAINT, axis=(1, 2)) > ink[0].size // 5000
    return marks


def margins(ink: Float32s) -> Int64s:
    """For each side and each inked piece, how many lines of pixels are bare."""
    rows, cols = (ink.max(axis=axis) > _FAINT for axis in (2, 1))
    return np.array([lines.argmax(axis=1) for lines in (rows, cols[:, ::-1], rows[:, ::-1], cols)])


def _paper_and_ink(pixels: Pixels) -> tuple[float, float] | None:
    """Their grey levels, if one level covers much of the page and another stands out from it."""
    grey = luma(_sampled(pixels))[0]
    counts = np.convolve(np.bincount(grey.astype(int), minlength=256), np.ones(2 * _GRAIN), "same")
    if counts.max() < _LEAST_PAPER * len(grey):
        return None
    paper = np.median(grey[np.abs(grey - counts.argmax()) <= _GRAIN])
    marks = grey[np.abs(grey - paper) > _LEAST_CONTRAST]
    if not len(marks):
        return None
    return float(paper), float(np.quantile(marks, 0.1 if np.median(marks) < paper else 0.9))


def _sampled(pixels: Pixels) -> Pixels:
    """Some of the pixels, as one row."""
    sides = pixels.shape[:-1]
    places = np.random.default_rng(0).integers(sides, size=(_PIXELS_SAMPLED, len(sides)))
    return pixels[(np.newaxis, *places.T)]


def _has_one_tint(pixels: Pixels, level: float) -> bool:
    """Whether what has this grey level is of one colour, as paper is and the sky is not."""
    some = to_rgb(_sampled(pixels))[0]
    tints = np.diff(some[np.abs(luma(some) - level) <= _GRAIN].astype(int))
    return bool(np.abs(tints - np.median(tints, axis=0)).mean() < _GRAIN / 3)


def _ink(pixels: Pixels, paper: float, ink: float) -> Float32s:
    paper += _GRAIN / 2 if ink > paper else -_GRAIN / 2
    return np.clip((luma(pixels) - paper) / (ink - paper), 0, 1)


def _tiles(pixels: Pixels) -> Pixels:
    """Some parts of the pieces, small enough to hold only one kind of matter."""
    count, *sides, _ = pixels.shape
    (rows, height), (cols, width) = ((-(-s // _TILE), s // -(-s // _TILE)) for s in sides)
    chosen = np.random.default_rng(0).permutation(count * rows * cols)[:_TILES_SAMPLED]
    places = zip(*np.unravel_index(chosen, (count, rows, cols)), strict=True)
    return np.stack([pixels[i, r * height :, c * width :][:height, :width] for i, r, c in places])


def _stroke_widths(strokes: Bools) -> Float32s:
    """For each tile: a long stroke's area is its width times half its outline."""
    outline = sum(np.diff(strokes, axis=axis).sum(axis=(1, 2)) for axis in (1, 2))
    widths: Float32s = 2 * strokes.sum(axis=(1, 2)) / np.maximum(outline, 1)
    return widths


def _is_text(tiles: Float32s) -> Bools:
    """Which tiles hold level lines of text. Ruled lines and shaded edges are passed over."""
    import cv2

    fray = min(_FRAY, tiles.shape[2] // 10)
    tiles = tiles[..., fray : tiles.shape[2] - fray]
    strokes = tiles > _INKED
    near = np.zeros_like(strokes)
    for place, tile in zip(near, strokes.astype(np.uint8), strict=True):
        place[:] = cv2.dilate(tile, np.ones((5, 5)))
    haze = np.sum((tiles > _HAZE) & ~near, axis=(1, 2)) / strokes.sum(axis=(1, 2)).clip(1)
    strokes = strokes & (strokes.mean(axis=1, keepdims=True) < 0.9)
    rows = strokes.any(axis=2).sum(axis=1).clip(1)
    density = strokes.sum(axis=(1, 2)) / (rows * strokes.shape[2])
    flanks, caps = (np.diff(strokes, axis=axis).sum(axis=(1, 2)) for axis in (2, 1))
    crisp, spaced = haze < 0.04, rows < 0.95 * tiles.shape[1]
    close = (density > 0.1) & (density < 0.55) & (flanks > 3 * rows)
    curly = (flanks > caps / 2) & (flanks < 4 * caps)
    thin = _stroke_widths(strokes) < np.minimum(rows / 5, 14)
    text: Bools = crisp & spaced & close & curly & thin
    return text


def _reduced(ink: Float32s, scale: int) -> Float32s:
    """Lines that are left over go from the middle, which keeps the edges."""
    if scale == 1:
        return ink
    for axis, side in enumerate(ink.shape):
        ink = np.delete(ink, side // 2 + np.arange(side % scale), axis)
    reduced: Float32s = ink.reshape(len(ink) // scale, scale, -1, scale).mean(axis=(1, 3))
    return reduced

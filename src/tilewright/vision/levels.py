"""Pixels as numbers to calculate with: brightness, colour, and smaller copies."""

import numpy as np

from tilewright.core.arrays import Float32s, Float64s
from tilewright.core.pictures import Pixels, to_rgb

# As in JPEG. Each row weighs red, green and blue.
LUMA_CHROMA = np.array(
    [[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]], np.float32
)
LUMA = LUMA_CHROMA[0]


def luma(pixels: Pixels) -> Float32s:
    """Return the brightness, from 0 to 255, of pixels with any leading axes."""
    if pixels.dtype == np.uint16 and pixels.shape[-1] == 1:
        return np.asarray(pixels[..., 0] / np.float32(257), np.float32)
    colours = to_rgb(pixels)
    # In the order of memory, as a transposed picture is slow to copy.
    axes = np.argsort(np.negative(colours.strides[:-1]), kind="stable")
    stored = colours.transpose(*axes, -1)
    brightness = (stored.reshape(-1, 3).astype(np.float32) @ LUMA).reshape(stored.shape[:-1])
    return np.asarray(brightness.transpose(np.argsort(axes)), np.float32, order="C")


def averaging(length: int, bounds: Float64s) -> Float32s:
    """Return the matrix that averages a line's pixels between bounds, given as fractions of it."""
    covered = np.clip(length * bounds[:, np.newaxis] - np.arange(length), 0, 1)
    shares = np.diff(covered, axis=0)
    return np.asarray(shares / shares.sum(axis=1, keepdims=True), np.float32)


def resampled(pictures: Pixels, down: Float32s, across: Float32s) -> Float32s:
    """Return a picture, or a stack of them, under an `averaging` matrix for each axis."""
    planes = np.moveaxis(pictures, -1, -3).astype(np.float32)
    return np.moveaxis(down @ planes @ across.T, -3, -1)


def reduced(pictures: Pixels, side: int) -> Float32s:
    """Return a stack of pictures with so many pixels each way."""
    bounds = np.linspace(0, 1, side + 1)
    return resampled(pictures, *(averaging(length, bounds) for length in pictures.shape[1:3]))


def squared_distances(ours: Float32s, theirs: Float32s) -> Float32s:
    """Return the squared distance of each of our vectors from each of theirs.

    This is one matrix product, which is many times as fast as SciPy's `cdist` on long vectors.
    """
    distances: Float32s = ours.reshape(-1, ours.shape[-1]) @ (-2 * theirs.T)
    distances += np.einsum("...i,...i", ours, ours).reshape(-1, 1)
    distances += np.einsum("...i,...i", theirs, theirs)
    return distances.clip(0, out=distances).reshape(*ours.shape[:-1], -1)


def arcsinh(values: Float32s) -> Float32s:
    """Return what `np.arcsinh` does, from a logarithm, which NumPy computes faster."""
    sizes = np.abs(values)
    sizes += np.sqrt(sizes * sizes + 1)
    return np.asarray(np.copysign(np.log(sizes, out=sizes), values, out=sizes))

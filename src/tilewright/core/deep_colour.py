"""Colour in 16 bits, which Pillow reads as 8 and cannot write. OpenCV does both."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_SUFFIXES = {"PNG": ".png", "TIFF": ".tiff", "PPM": ".ppm"}
FORMATS = tuple(_SUFFIXES)

_BLUE_FIRST = {2: [0, 0, 0, 1], 3: [2, 1, 0], 4: [2, 1, 0, 3]}  # OpenCV's order of channels.


def is_deep(data: bytes) -> bool:
    """Return whether a file that Pillow has opened holds more than 8 bits in each channel."""
    if not data.startswith((b"\x89PNG", b"II", b"MM", b"P6")):
        return False
    with Image.open(io.BytesIO(data)) as image:
        return any(mark in str(tile.args) for tile in image.tile[:1] for mark in (";16", "65535"))


def decode(data: bytes, shown: NDArray[np.uint8]) -> NDArray[Any]:
    """Return the 16-bit levels of a file whose upright picture Pillow has `shown` in 8 bits.

    Where the two disagree, as on a TIFF with premultiplied alpha, Pillow's picture stands.
    """
    import cv2

    levels: NDArray[Any] | None = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if levels is None or levels.dtype != np.uint16 or levels.ndim < 3:
        return shown
    channels = [0, -1] if shown.shape[2] == 2 else [2, 1, 0, -1][: shown.shape[2]]
    levels = levels[..., channels]
    for way in (np.rot90(face, turn) for face in (levels, levels[::-1]) for turn in range(4)):
        if way.shape == shown.shape and np.abs((way >> 8).astype(np.int16) - shown).max() <= 1:
            return way
    return shown


def encode(pixels: NDArray[Any], format_name: str, profile: bytes | None) -> bytes:
    """Return a file's bytes. Only a PNG gets the profile."""
    import cv2

    profiles = [np.frombuffer(profile, np.uint8)] if profile and format_name == "PNG" else []
    kinds, levels = (
        [cv2.IMAGE_METADATA_ICCP] * len(profiles),
        pixels[..., _BLUE_FIRST[pixels.shape[2]]],
    )
    return bytes(cv2.imencodeWithMetadata(_SUFFIXES[format_name], levels, kinds, profiles)[1])

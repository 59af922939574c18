"""Pictures for the page: the built-in ones, photos that browsers cannot read, and previews."""

import base64
import functools
import io

from PIL import Image

from tilewright.artwork import paint
from tilewright.core.colours import to_srgb
from tilewright.core.pictures import PictureSource, Pixels, read_with_profile, to_image, to_rgb

ARTWORK_SIDE = 1152
PREVIEW_SIDE = 1600

_JPEG_QUALITY = 90
_LONGEST_BOARD = 5  # Times its width: 2 cells by 10.


@functools.cache
def artwork(name: str) -> bytes:
    return as_jpeg(paint(name, ARTWORK_SIDE, ARTWORK_SIDE), (ARTWORK_SIDE, ARTWORK_SIDE))


def for_playing(photo: PictureSource) -> bytes:
    """A small JPEG. A panorama first loses its ends, which no board would show."""
    pixels, profile = read_with_profile(photo)
    longest = _LONGEST_BOARD * min(pixels.shape[:2])
    top, left = (max(0, (side - longest) // 2) for side in pixels.shape[:2])
    middle = pixels[top : top + longest, left : left + longest]
    height, width = middle.shape[:2]
    return as_jpeg(middle, scaled((width, height), PREVIEW_SIDE / max(width, height)), profile)


def scaled(size: tuple[int, int], factor: float) -> tuple[int, int]:
    """A width and height made smaller by a factor, but never larger and never nothing."""
    width, height = (max(1, round(side * min(1, factor))) for side in size)
    return width, height


def as_address(pixels: Pixels, size: tuple[int, int], profile: bytes | None = None) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(as_jpeg(pixels, size, profile)).decode()


def as_clear_address(image: Image.Image) -> str:
    """The same for a picture with clear parts."""
    buffer = io.BytesIO()
    image.save(buffer, "WEBP", quality=_JPEG_QUALITY, method=0)
    return "data:image/webp;base64," + base64.b64encode(buffer.getvalue()).decode()


def as_jpeg(pixels: Pixels, size: tuple[int, int], profile: bytes | None = None) -> bytes:
    """A JPEG in sRGB, which is what a browser takes a picture with no profile to be."""
    # A box filter and full-size colour keep neighbouring pieces from bleeding into each other.
    image = to_image(to_rgb(pixels)).resize(size, Image.Resampling.BOX)
    buffer = io.BytesIO()
    to_srgb(image, profile).save(buffer, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    return buffer.getvalue()

"""Pictures in and out.

`Pixels` is an array of (height, width, channels): grey, grey and alpha, RGB or RGBA in 8 bits,
or grey in 16 bits. Every picture is brought to that form, upright, as it is read. Colour keeps 16
bits only where it is read `in_full`.
A *profile* is the bytes of an ICC colour profile, which says what colours the levels stand for.
"""

import io
import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tilewright.core import deep_colour
from tilewright.core.arrays import UInt8s
from tilewright.core.colours import to_srgb
from tilewright.core.decoding import MAX_PIXELS as MAX_PIXELS
from tilewright.core.decoding import check_pixel_count as check_pixel_count
from tilewright.core.decoding import declared_size, decoded, enable_heif, upright
from tilewright.core.errors import InputError, OutputError, located
from tilewright.core.files import MEGABYTE, StrPath, read_bytes, write_bytes

MAX_PICTURE_BYTES = 400 * MEGABYTE

Pixels = NDArray[Any]
PictureSource = StrPath | bytes | Image.Image | NDArray[Any]

_FORMAT_OF_SUFFIX = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".jfif": "JPEG",
    ".webp": "WEBP",
    ".gif": "GIF",
    ".bmp": "BMP",
    ".tif": "TIFF",
    ".tiff": "TIFF",
    ".ppm": "PPM",
    ".pgm": "PPM",
    ".pbm": "PPM",
    ".pnm": "PPM",
    ".avif": "AVIF",
    ".heic": "HEIF",
    ".heif": "HEIF",
}
PICTURE_SUFFIXES = frozenset(_FORMAT_OF_SUFFIX)
_SAVE_OPTIONS: dict[str, dict[str, Any]] = {
    "PNG": {"compress_level": 3},
    "JPEG": {"quality": 95, "subsampling": 0},
    "WEBP": {"lossless": True, "exact": True},
    "TIFF": {"compression": "tiff_adobe_deflate"},
    "AVIF": {"quality": 95, "subsampling": "4:4:4", "speed": 8},
    "HEIF": {"quality": 95},
}
_COLOUR_SPACE = slice(16, 20)  # Of a profile's header.


def read_picture(source: PictureSource) -> Pixels:
    """The pixels of a picture file, of a file's bytes, of a Pillow image or of an array."""
    return read_with_profile(source)[0]


def read_for_display(source: PictureSource) -> UInt8s:
    """A picture as 8-bit sRGB, to draw from. It loses the colours that sRGB lacks."""
    return as_displayed(*read_with_profile(source))


def read_with_profile(source: PictureSource) -> tuple[Pixels, bytes | None]:
    """A picture's pixels, and its profile if it has one that describes them."""
    if isinstance(source, np.ndarray):
        return _from_array(source), None
    if isinstance(source, Image.Image):
        return _from_image(upright(source))
    if isinstance(source, bytes):
        return _from_image(decoded(source))
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            "not_picture_source",
            "a picture is a path, an image or an array, not {kind}",
            kind=type(source).__name__,
        )
    data = read_bytes(source, MAX_PICTURE_BYTES)
    with located(source):
        return _from_image(decoded(data))


def read_in_full(source: PictureSource) -> tuple[Pixels, bytes | None]:
    """Return the same as `read_with_profile`, but with 16 bits of colour where it has them."""
    if isinstance(source, str | os.PathLike):
        data = read_bytes(source, MAX_PICTURE_BYTES)
        with located(source):
            return read_in_full(data)
    pixels, profile = read_with_profile(source)
    if pixels.shape[2] > 1 and isinstance(source, np.ndarray) and source.dtype == np.uint16:
        return source, None
    if pixels.shape[2] > 1 and isinstance(source, bytes) and deep_colour.is_deep(source):
        return deep_colour.decode(source, pixels), profile
    return pixels, profile


def in_plain_depth(pixels: Pixels) -> Pixels:
    """Return pixels whose colour, if they have any, is in 8 bits."""
    return pixels if pixels.shape[-1] == 1 else _to_8_bits(pixels)


def picture_size(source: PictureSource) -> tuple[int, int]:
    """Return a picture's width and height. Of a file, only the header is decoded."""
    if isinstance(source, bytes):
        return declared_size(source)
    if isinstance(source, str | os.PathLike):
        data = read_bytes(source, MAX_PICTURE_BYTES)
        with located(source):
            return declared_size(data)
    height, width = read_picture(source).shape[:2]
    return width, height


def to_image(pixels: Pixels, profile: bytes | None = None) -> Image.Image:
    image = Image.fromarray(pixels[..., 0] if pixels.shape[-1] == 1 else _to_8_bits(pixels))
    if _describes(profile, pixels):
        image.info["icc_profile"] = profile
    return image


def to_rgb(pixels: Pixels) -> UInt8s:
    """8-bit RGB, as the pixels look on white paper. Works on any leading axes."""
    pixels = _to_8_bits(pixels)
    if pixels.shape[-1] in (2, 4):
        ink, alpha = 255 - pixels[..., :-1], pixels[..., -1:].astype(np.uint16)
        pixels = (255 - (ink * alpha + 127) // 255).astype(np.uint8)
    return pixels if pixels.shape[-1] == 3 else np.repeat(pixels, 3, axis=-1)


def as_displayed(pixels: Pixels, profile: bytes | None) -> UInt8s:
    """`to_rgb` in sRGB, for a picture that goes where its profile cannot."""
    return np.asarray(to_srgb(to_image(to_rgb(pixels)), profile)) if profile else to_rgb(pixels)


def picture_format(path: StrPath) -> str:
    """The format that a file name asks for. Call it before long work, to fail early."""
    name = _FORMAT_OF_SUFFIX.get(Path(path).suffix.lower())
    if name is None:
        raise OutputError(
            "picture_suffix",
            "cannot write {path}: end its name with .png, .jpg, .webp, .avif, .gif, .bmp, .tiff "
            "or .ppm",
            path=str(path),
        )
    if name == "HEIF":
        enable_heif()
    return name


def encode_picture(
    picture: Pixels | Image.Image, format_name: str = "PNG", profile: bytes | None = None
) -> bytes:
    """A picture file's bytes, with alpha, 16 bits and the profile where the format has them."""
    pixels, own = (
        read_with_profile(picture) if isinstance(picture, Image.Image) else (picture, None)
    )
    if format_name not in deep_colour.FORMATS:
        pixels = _to_8_bits(pixels)
    if pixels.shape[-1] in (2, 4) and format_name in ("JPEG", "BMP", "PPM"):
        pixels = to_rgb(pixels)
    if pixels.dtype == np.uint16 and pixels.shape[-1] > 1:
        return deep_colour.encode(
            pixels, format_name, profile if _describes(profile, pixels) else None
        )
    if format_name == "GIF":  # It has no profile, and its pixels are clear or opaque.
        if pixels.shape[-1] in (2, 4):
            opacity = (pixels[..., -1] > 0) * np.uint8(255)
            pixels = np.dstack([as_displayed(pixels, profile or own), opacity])
        elif profile or own:
            pixels = as_displayed(pixels, profile or own)
    if pixels.shape[-1] < 3 and format_name == "WEBP":  # It has no grey, so no grey profile fits.
        profile = own = None
    image = to_image(pixels, profile or own)
    options = _SAVE_OPTIONS.get(format_name, {}) | {"icc_profile": image.info.get("icc_profile")}
    return _encode(image, format_name, **options)


def write_picture(
    path: StrPath, picture: Pixels | Image.Image, profile: bytes | None = None
) -> None:
    format_name = picture_format(path)
    with located(f"cannot write {path}"):
        data = encode_picture(picture, format_name, profile)
    write_bytes(path, data)


def _encode(image: Image.Image, format_name: str, **options: Any) -> bytes:
    buffer = io.BytesIO()
    try:
        image.save(buffer, format_name, **options)
    except Exception as error:  # Each encoder has size limits, and error types, of its own.
        raise OutputError(
            "cannot_encode",
            "{format} cannot hold this {width}x{height} picture",
            format=format_name,
            width=image.width,
            height=image.height,
        ) from error
    return buffer.getvalue()


def _to_8_bits(pixels: Pixels) -> UInt8s:
    return pixels if pixels.dtype == np.uint8 else (pixels >> 8).astype(np.uint8)


def _describes(profile: object, pixels: Pixels) -> bool:
    """A printer's profile, for one, says nothing of the RGB that its picture has become."""
    space = b"GRAY" if pixels.shape[-1] < 3 else b"RGB "
    return isinstance(profile, bytes) and profile[_COLOUR_SPACE] == space


def _from_image(image: Image.Image) -> tuple[Pixels, bytes | None]:
    pixels, profile = _from_array(np.asarray(image)), image.info.get("icc_profile")
    return pixels, profile if _describes(profile, pixels) else None


def _from_array(array: NDArray[Any]) -> Pixels:
    pixels = array[..., np.newaxis] if array.ndim == 2 else array
    if pixels.ndim != 3 or not 1 <= pixels.shape[2] <= 4 or pixels.dtype.kind not in "buif":
        raise InputError(
            "not_picture_array",
            "a picture array holds numbers, as (height, width) or (height, width, 1 to 4), "
            "not {kind} as {shape}",
            kind=str(array.dtype),
            shape=str(array.shape),
        )
    check_pixel_count(pixels.shape[1], pixels.shape[0])
    if pixels.dtype != np.uint8:
        pixels = _to_whole_levels(pixels)
    return in_plain_depth(pixels)


def _to_whole_levels(pixels: NDArray[Any]) -> Pixels:
    """Fractions from 0 to 1, or levels up to 255 or 65,535, as 8-bit or 16-bit levels."""
    if pixels.dtype.kind == "u" and pixels.dtype.itemsize == 2:
        return pixels.astype(np.uint16, copy=False)
    darkest, brightest = float(pixels.min()), float(pixels.max())
    if not (darkest > -0.01 and brightest <= 65535):
        raise InputError(
            "pixel_range",
            "pixel values must lie from 0 to 65,535, not {darkest} to {brightest}",
            darkest=str(darkest),
            brightest=str(brightest),
        )
    if pixels.dtype.kind in "bf" and brightest < 1.01:
        pixels = np.clip(pixels.astype(np.float32), 0, 1) * 255
    levels: Pixels = np.rint(pixels).astype(np.uint8 if brightest <= 255 else np.uint16)
    return levels

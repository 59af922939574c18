"""Pictures in and out.

`Pixels` is an array of (height, width, channels): grey, grey and alpha, RGB or RGBA in 8 bits,
or grey in 16 bits. Every picture is brought to that form, upright, as it is read.
"""

import io
import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from tilewright.core.arrays import UInt8s
from tilewright.core.errors import InputError, LimitError, OutputError, TilewrightError, located
from tilewright.core.files import MEGABYTE, StrPath, describe_failure, read_bytes, write_bytes

MAX_PIXELS = 80_000_000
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
    ".heic": "HEIF",
    ".heif": "HEIF",
}
PICTURE_SUFFIXES = frozenset(_FORMAT_OF_SUFFIX)
_ANIMATION_SUFFIXES = (".gif", ".webp", ".png")
_HEIF_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")
_TURN_OF_ORIENTATION: dict[object, str] = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}
_SAVE_OPTIONS: dict[str, dict[str, Any]] = {
    "PNG": {"compress_level": 3},
    "JPEG": {"quality": 95, "subsampling": 0},
    "WEBP": {"lossless": True, "exact": True},
    "TIFF": {"compression": "tiff_adobe_deflate"},
    "HEIF": {"quality": 95},
}


def read_picture(source: PictureSource) -> Pixels:
    """The pixels of a picture file, of a file's bytes, of a Pillow image or of an array."""
    if isinstance(source, np.ndarray):
        return _from_array(source)
    if isinstance(source, Image.Image):
        with _decoding():
            return _from_image(source)
    if isinstance(source, bytes):
        return _from_bytes(source)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a picture is a path, an image or an array, not {type(source).__name__}")
    data = read_bytes(source, MAX_PICTURE_BYTES)
    with located(source):
        return _from_bytes(data)


def to_image(pixels: Pixels) -> Image.Image:
    return Image.fromarray(pixels[..., 0] if pixels.shape[-1] == 1 else pixels)


def to_rgb(pixels: Pixels) -> UInt8s:
    """8-bit RGB, as the pixels look on white paper. Works on any leading axes."""
    pixels = _to_8_bits(pixels)
    if pixels.shape[-1] in (2, 4):
        ink, alpha = 255 - pixels[..., :-1], pixels[..., -1:].astype(np.uint16)
        pixels = (255 - (ink * alpha + 127) // 255).astype(np.uint8)
    return pixels if pixels.shape[-1] == 3 else np.repeat(pixels, 3, axis=-1)


def check_pixel_count(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise LimitError(
            f"the picture is {width}x{height} pixels, "
            f"beyond the limit of {MAX_PIXELS // 10**6} megapixels"
        )
    if width * height == 0:
        raise InputError("the picture has no pixels")


def picture_format(path: StrPath) -> str:
    """The format that a file name asks for. Call it before long work, to fail early."""
    name = _FORMAT_OF_SUFFIX.get(Path(path).suffix.lower())
    if name is None:
        raise OutputError(
            f"cannot write {path}: end its name with .png, .jpg, .webp, .gif, .bmp or .tiff"
        )
    if name == "HEIF":
        _enable_heif()
    return name


def animation_format(path: StrPath) -> str:
    if Path(path).suffix.lower() not in _ANIMATION_SUFFIXES:
        raise OutputError(f"cannot write {path}: end an animation's name with .gif, .webp or .png")
    return picture_format(path)


def encode_picture(picture: Pixels | Image.Image, format_name: str = "PNG") -> bytes:
    """A picture file's bytes, with alpha and 16-bit grey kept where the format has them."""
    pixels = _from_image(picture) if isinstance(picture, Image.Image) else picture
    if format_name not in ("PNG", "TIFF"):
        pixels = _to_8_bits(pixels)
    if pixels.shape[-1] in (2, 4) and format_name in ("JPEG", "BMP"):
        pixels = to_rgb(pixels)
    if pixels.shape[-1] in (2, 4) and format_name == "GIF":  # Its pixels are clear or opaque.
        pixels = np.dstack([to_rgb(pixels), (pixels[..., -1] > 0) * np.uint8(255)])
    return _encode(to_image(pixels), format_name, **_SAVE_OPTIONS.get(format_name, {}))


def write_picture(path: StrPath, picture: Pixels | Image.Image) -> None:
    format_name = picture_format(path)
    with located(f"cannot write {path}"):
        data = encode_picture(picture, format_name)
    write_bytes(path, data)


def encode_animation(
    frames: Sequence[Image.Image], milliseconds: Sequence[int], format_name: str = "GIF"
) -> bytes:
    """A looping animation of RGB frames, each shown for its own time."""
    if format_name == "GIF":
        palette = _shared_palette(frames)
        frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    options = {"append_images": frames[1:], "duration": list(milliseconds), "optimize": False}
    return _encode(frames[0], format_name, save_all=True, loop=0, **options)


def write_animation(
    path: StrPath, frames: Sequence[Image.Image], milliseconds: Sequence[int]
) -> None:
    write_bytes(path, encode_animation(frames, milliseconds, animation_format(path)))


def _shared_palette(frames: Sequence[Image.Image]) -> Image.Image:
    """One palette for all frames, so that still parts neither flicker nor take up space."""
    ends = np.concatenate([np.asarray(frames[0]), np.asarray(frames[-1])])
    return Image.fromarray(ends).quantize(256)


def _encode(image: Image.Image, format_name: str, **options: Any) -> bytes:
    buffer = io.BytesIO()
    try:
        image.save(buffer, format_name, **options)
    except Exception as error:  # Each encoder has size limits, and error types, of its own.
        size = f"{image.width}x{image.height}"
        raise OutputError(f"{format_name} cannot hold this {size} picture ({error})") from error
    return buffer.getvalue()


def _to_8_bits(pixels: Pixels) -> UInt8s:
    return pixels if pixels.dtype == np.uint8 else (pixels >> 8).astype(np.uint8)


def _from_bytes(data: bytes) -> Pixels:
    if not data:
        raise InputError("the file is empty")
    formats = ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF"]
    if data[4:12] in _HEIF_BRANDS:
        _enable_heif()
        formats = ["HEIF"]
    with _decoding(), Image.open(io.BytesIO(data), formats=formats) as image:
        return _from_image(image)


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # We hold a tighter size limit ourselves.
            yield
    except TilewrightError:
        raise
    except UnidentifiedImageError as error:
        raise InputError("not a PNG, JPEG, WebP, GIF, BMP, TIFF or HEIC picture") from error
    except Image.DecompressionBombError as error:
        raise LimitError(
            f"the picture is beyond the limit of {MAX_PIXELS // 10**6} megapixels"
        ) from error
    except MemoryError as error:
        raise LimitError("this machine has too little memory for the picture") from error
    except Exception as error:  # Decoders report damage with many types of error.
        raise InputError(
            f"the picture is damaged or cut short ({describe_failure(error)})"
        ) from error


def _from_image(image: Image.Image) -> Pixels:
    check_pixel_count(*image.size)
    image.load()
    if turn := _TURN_OF_ORIENTATION.get(_orientation(image)):
        image = image.transpose(Image.Transpose[turn])
    if image.mode in ("I", "F") or image.mode.startswith("I;16"):
        return _from_array(np.asarray(image))
    mode = "L" if image.mode in ("1", "L", "LA", "La") else "RGB"
    mode += "A" if image.has_transparency_data else ""
    return _from_array(np.asarray(image if image.mode == mode else image.convert(mode)))


def _orientation(image: Image.Image) -> object:
    try:
        return image.getexif().get(ExifTags.Base.Orientation)
    except Exception:  # Damaged EXIF data raises many types of error, but the pixels are good.
        return None


def _from_array(array: NDArray[Any]) -> Pixels:
    pixels = array[..., np.newaxis] if array.ndim == 2 else array
    if pixels.ndim != 3 or not 1 <= pixels.shape[2] <= 4 or pixels.dtype.kind not in "buif":
        raise InputError(
            "a picture array holds numbers, as (height, width) or (height, width, 1 to 4), "
            f"not {array.dtype} as {array.shape}"
        )
    check_pixel_count(pixels.shape[1], pixels.shape[0])
    if pixels.dtype != np.uint8:
        pixels = _to_whole_levels(pixels)
    return pixels if pixels.shape[2] == 1 else _to_8_bits(pixels)


def _to_whole_levels(pixels: NDArray[Any]) -> Pixels:
    """Fractions from 0 to 1, or levels up to 255 or 65,535, as 8-bit or 16-bit levels."""
    if pixels.dtype.kind == "u" and pixels.dtype.itemsize == 2:
        return pixels.astype(np.uint16, copy=False)
    darkest, brightest = float(pixels.min()), float(pixels.max())
    if not (darkest > -0.01 and brightest <= 65535):
        raise InputError(f"pixel values must lie from 0 to 65,535, not {darkest} to {brightest}")
    if pixels.dtype.kind in "bf" and brightest < 1.01:
        pixels = np.clip(pixels.astype(np.float32), 0, 1) * 255
    levels: Pixels = np.rint(pixels).astype(np.uint8 if brightest <= 255 else np.uint16)
    return levels


def _enable_heif() -> None:
    try:
        import pillow_heif
    except ImportError as error:
        raise InputError("HEIC pictures need the extra: install tilewright[heic]") from error
    pillow_heif.register_heif_opener()

"""From a picture file's bytes to an upright image in a plain mode, or to the reason why not."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from PIL import ExifTags, Image, ImageOps, ImageSequence, PngImagePlugin, UnidentifiedImageError

from tilewright.core.colours import to_srgb
from tilewright.core.errors import InputError, LimitError, TilewrightError

MAX_PIXELS = 80_000_000

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "PPM", "WEBP", "TIFF", "AVIF")
_TIFF_MARKS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_PICTURE_MARKS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", *_TIFF_MARKS)
_WHITE_IS_ZERO, _REDUCED = 0, 1
_SIDEWAYS = (5, 6, 7, 8)  # EXIF orientations.
_MOST_PAGES = 50_000

# Pillow refuses a profile or an XMP block of over 1 MB. Its limit for all of them still holds.
PngImagePlugin.MAX_TEXT_CHUNK = max(PngImagePlugin.MAX_TEXT_CHUNK, PngImagePlugin.MAX_TEXT_MEMORY)


def decoded(data: bytes) -> Image.Image:
    """The first frame of a picture file, as `upright` gives it."""
    with _opened(data) as image:
        return _normalised(image)


def declared_size(data: bytes) -> tuple[int, int]:
    """Return the width and height of a picture file as it is shown, without decoding it."""
    with _opened(data) as image:
        check_pixel_count(*image.size)
        # A PNG looks for EXIF data behind its pixels too, and a TIFF's size is turned already.
        is_sideways = "exif" in image.info and _orientation(image) in _SIDEWAYS
        return image.size[::-1] if is_sideways else image.size


def decoded_pages(data: bytes) -> list[Image.Image]:
    """Return the pages of a TIFF that has several, less its thumbnails. Other files have none."""
    if not data.startswith(_TIFF_MARKS):
        return []
    with _opened(data) as image:
        sizes = {
            page.tell(): page.width * page.height
            for page in islice(ImageSequence.Iterator(image), _MOST_PAGES)
            if not page.getexif().get(ExifTags.Base.NewSubfileType, 0) & _REDUCED
        }
        if sum(sizes.values()) > MAX_PIXELS:
            raise _refusal(Image.DecompressionBombError(), data)
        pages = []
        for number in sizes if len(sizes) > 1 else ():
            image.seek(number)
            pages.append(_normalised(image).copy())
        return pages


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    if not data:
        raise InputError("empty_picture_file", "the file is empty")
    formats = list(_FORMATS)
    if data[4:8] == b"ftyp" and b"avi" not in data[8:32]:  # Pillow reads AVIF by itself.
        enable_heif()
        formats = ["HEIF"]
    with _explained(data):
        yield Image.open(io.BytesIO(data), formats=formats)


def _orientation(image: Image.Image) -> object:
    with suppress(Exception):  # Damaged EXIF data raises many types of error, but harms no pixel.
        return image.getexif().get(ExifTags.Base.Orientation, 1)
    return 1


def upright(image: Image.Image) -> Image.Image:
    """The image turned as its EXIF data says: grey or RGB, with or without alpha, or deep grey."""
    with _explained(b""):
        return _normalised(image)


def check_pixel_count(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise LimitError(
            "picture_too_large",
            "the picture is {width}x{height} pixels, beyond the limit of {limit} megapixels",
            width=width,
            height=height,
            limit=MAX_PIXELS // 10**6,
        )
    if width * height == 0:
        raise InputError("no_pixels", "the picture has no pixels")


def enable_heif() -> None:
    try:
        import pillow_heif
    except ImportError as error:
        raise InputError(
            "needs_heic", "HEIC pictures need the extra: install tilewright[heic]"
        ) from error
    pillow_heif.register_heif_opener()


def _normalised(source: Image.Image) -> Image.Image:
    check_pixel_count(*source.size)
    source.load()
    image = source
    with suppress(Exception):  # Damaged EXIF data raises many types of error, but harms no pixel.
        if (orientation := source.getexif().get(ExifTags.Base.Orientation, 1)) != 1:
            image = source.copy()
            image.getexif()[ExifTags.Base.Orientation] = orientation
            ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I" and source.format == "PPM":
        return image.convert("I;16")
    if image.mode == "I;16" and _is_negative(source):
        return image.point(lambda level: 65535 - level)
    if image.mode in ("I", "F") or image.mode.startswith("I;16"):
        return image
    if image.mode == "CMYK":  # Its profile says nothing of the RGB that it must become.
        return to_srgb(image, source.info.get("icc_profile"))
    mode = "L" if image.mode in ("1", "L", "LA", "La") else "RGB"
    mode += "A" if image.has_transparency_data else ""
    return image if image.mode == mode else image.convert(mode)


def _is_negative(image: Image.Image) -> bool:
    """Pillow turns a TIFF with white at zero the right way round only up to 8 bits."""
    tags = getattr(image, "tag_v2", {})
    return bool(tags.get(ExifTags.Base.PhotometricInterpretation) == _WHITE_IS_ZERO)


@contextmanager
def _explained(data: bytes) -> Iterator[None]:
    """Turn whatever a decoder raises into an error that a person can act on."""
    with _without_warnings():
        try:
            yield
        except TilewrightError:
            raise
        except Exception as error:  # Decoders report damage with many types of error.
            raise _refusal(error, data) from error


def _refusal(error: Exception, data: bytes) -> InputError:
    if isinstance(error, Image.DecompressionBombError):
        return LimitError(
            "picture_far_too_large",
            "the picture is beyond the limit of {limit} megapixels",
            limit=MAX_PIXELS // 10**6,
        )
    if isinstance(error, MemoryError):
        return LimitError("picture_memory", "this machine has too little memory for the picture")
    if "MAX_TEXT" in str(error):
        return LimitError(
            "picture_metadata",
            "the picture's profile and text are beyond the limit of {limit} MB",
            limit=PngImagePlugin.MAX_TEXT_MEMORY >> 20,
        )
    if name := _rare_variant(error, data):
        return InputError(
            "rare_variant",
            "this variant of {format} is not supported; save the picture as PNG",
            format=name,
        )
    unknown = isinstance(error, UnidentifiedImageError)
    if unknown and not (data.startswith(_PICTURE_MARKS) or data[4:11] == b"ftypavi"):
        return InputError(
            "not_picture", "not a PNG, JPEG, WebP, AVIF, GIF, BMP, TIFF, PPM or HEIC picture"
        )
    return InputError("damaged_picture", "the picture is damaged or cut short")


def _rare_variant(error: Exception, data: bytes) -> str | None:
    """The format's name, if the file is whole and of a kind that Pillow has no decoder for."""
    if data.startswith(b"BM") and int.from_bytes(data[2:6], "little") == len(data):
        return "BMP"
    if data.startswith(_TIFF_MARKS) and isinstance(error, UnidentifiedImageError):
        with suppress(Exception):
            tags = Image.Exif()
            tags.load_from_fp(io.BytesIO(data))
            if ExifTags.Base.StripOffsets in tags or ExifTags.Base.TileOffsets in tags:
                return "TIFF"
    return None


class _MatchesWhileDecoding(type):
    """Makes a category that takes in every warning, but only those of a thread that is decoding.

    `warnings.catch_warnings` swaps the filters of the whole process, so threads cannot use it.
    """

    thread = threading.local()

    def __subclasscheck__(cls, subclass: type) -> bool:
        return bool(getattr(cls.thread, "is_decoding", False))


class _DecoderWarning(Warning, metaclass=_MatchesWhileDecoding):
    """About odd metadata, which we do not use, or about size, where our own limit is tighter."""


@contextmanager
def _without_warnings() -> Iterator[None]:
    if not warnings.filters or warnings.filters[0][2] is not _DecoderWarning:
        warnings.simplefilter("ignore", _DecoderWarning)
    _DecoderWarning.thread.is_decoding = True
    try:
        yield
    finally:
        _DecoderWarning.thread.is_decoding = False

"""Pieces that come one to a file, as people have them: among other files, and not quite alike."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tilewright.core.decoding import MAX_PIXELS
from tilewright.core.errors import InputError, LimitError, located
from tilewright.core.files import describe_failure
from tilewright.core.messages import Message
from tilewright.core.pictures import (
    PICTURE_SUFFIXES,
    PictureSource,
    Pixels,
    picture_size,
    read_in_full,
)
from tilewright.jigsaw.grid import MIN_SIDE, Size, check_piece_count, size_text
from tilewright.jigsaw.inputs.sizes import sideways, usual_size, whole_pictures

_NAMES_TO_LIST = 3
_MOST_PROFILES = 4


class Loose(NamedTuple):
    """Each piece's picture, still unread. A list's pieces have names only for messages.

    The `extras` lie apart from the rest, and need not be pieces.
    """

    pictures: Mapping[str, PictureSource]
    has_names: bool = True
    place: object = None
    extras: frozenset[str] = frozenset()

    def located(self) -> AbstractContextManager[None]:
        return located(self.place) if self.place else nullcontext()


class Files(NamedTuple):
    """Loose pieces in one pixel format, and their usual size. Those `turned` lay sideways."""

    parts: list[Pixels]
    size: Size
    names: tuple[str, ...]
    turned: tuple[int, ...]
    advice: tuple[Message, ...]
    profile: bytes | None


def picture_files(folder: Path) -> dict[str, Path]:
    """A folder's pictures by name, in natural order: 2.png comes before 10.png."""
    try:
        with os.scandir(folder) as entries:
            names = [
                entry.name for entry in entries if names_a_picture(entry.name) and entry.is_file()
            ]
    except OSError as error:
        raise InputError(
            "unreadable_folder",
            "cannot read {folder}: {reason}",
            folder=str(folder),
            reason=describe_failure(error),
        ) from error
    if not names:
        raise no_pictures(str(folder))
    return {name: folder / name for name in sorted(names, key=natural_order)}


def names_a_picture(name: str) -> bool:
    return not name.startswith(".") and Path(name).suffix.lower() in PICTURE_SUFFIXES


def no_pictures(holder: str) -> InputError:
    return InputError(
        "no_picture_files",
        "{holder} holds no PNG, JPEG, WebP, AVIF, GIF, BMP, TIFF, PPM or HEIC files",
        holder=holder,
    )


def read_loose(loose: Loose, piece: Size | None) -> Files:
    """Return the pieces among some pictures. None is decoded until all their sizes are known."""
    sizes = _sizes(loose)
    usual = piece or usual_size([size for name, size in sizes.items() if name not in loose.extras])
    if max(usual) < MIN_SIDE:
        raise InputError(
            "piece_too_small",
            "a piece needs {least} pixels each way, not {size}",
            least=MIN_SIDE,
            size=size_text(usual),
        )
    whole = whole_pictures(sizes, usual, loose.extras)
    names = [name for name in sizes if name not in whole]
    if len(names) * usual[0] * usual[1] > MAX_PIXELS:
        raise LimitError(
            "pieces_too_large",
            "the pieces are beyond the limit of {limit} megapixels in all",
            limit=MAX_PIXELS // 10**6,
        )
    pictures, profile = _read_all(loose.pictures, names)
    turned = sideways([(picture.shape[1], picture.shape[0]) for picture in pictures], usual)
    parts = _in_one_format([np.rot90(p, -turn) for p, turn in zip(pictures, turned, strict=True)])
    left_out = [name for name in loose.pictures if name in whole or name not in sizes]
    is_even = all(part.shape[:2] == usual[::-1] for part in parts)
    return Files(
        parts,
        usual,
        tuple(names),
        turned,
        (*_advice(left_out, sum(turned), None if is_even else usual),),
        profile,
    )


def _advice(left_out: list[str], turned: int, uneven: Size | None) -> Iterator[Message]:
    if left_out:
        yield Message(
            "files_left_out", "Left out, as unlike the pieces: {names}.", names=listed(left_out)
        )
    if turned:
        yield Message(
            "pieces_sideways",
            "{count} of the pieces lie sideways, so all pieces may be turned.",
            count=turned,
        )
    if uneven:
        yield Message(
            "pieces_resized",
            "The pieces differ a little in size. They were compared at {size}, and each is drawn "
            "at its own.",
            size=size_text(uneven),
        )


def natural_order(name: str) -> tuple[list[str | int], str]:
    parts = re.split(r"(\d{1,300})", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def _sizes(loose: Loose) -> dict[str, Size]:
    if not loose.pictures:
        raise InputError("no_pieces", "there are no pieces")
    check_piece_count(len(loose.pictures))
    sizes = {}
    for name in loose.pictures:
        with suppress(InputError) if name in loose.extras else nullcontext():
            source = loose.pictures[name]
            with naming(name, source):
                sizes[name] = picture_size(source)
    return sizes


def _read_all(
    sources: Mapping[str, PictureSource], names: list[str]
) -> tuple[list[Pixels], bytes | None]:
    """Return the named pictures, and the commonest profile."""
    pictures, profiles = [], Counter[bytes | None]()
    for name in names:
        source = sources[name]
        with naming(name, source):
            pixels, profile = read_in_full(source)
        pictures.append(pixels)
        if profile in profiles or len(profiles) < _MOST_PROFILES:  # One can outweigh its piece.
            profiles[profile] += 1
    return pictures, profiles.most_common(1)[0][0]


def naming(name: str, source: PictureSource) -> AbstractContextManager[None]:
    return nullcontext() if isinstance(source, str | os.PathLike) else located(name)


def _in_one_format(pictures: list[Pixels]) -> list[Pixels]:
    """Return the pictures with colour, alpha or 16 bits if any of them has that."""
    channels = {picture.shape[2] for picture in pictures}
    colours, alpha = 3 if channels & {3, 4} else 1, bool(channels & {2, 4})
    depth = np.result_type(*{picture.dtype for picture in pictures})

    def converted(picture: Pixels) -> Pixels:
        picture = picture if picture.dtype == depth else picture * np.uint16(257)
        if picture.shape[2] == colours + alpha:
            return picture
        whole = np.full((*picture.shape[:2], colours + alpha), np.iinfo(depth).max, depth)
        if picture.shape[2] in (2, 4):
            picture, whole[..., -1] = picture[..., :-1], picture[..., -1]
        whole[..., :colours] = picture
        return whole

    return [converted(picture) for picture in pictures]


def listed(names: list[str]) -> str:
    return ", ".join(names[:_NAMES_TO_LIST] + ["…"] * (len(names) > _NAMES_TO_LIST))

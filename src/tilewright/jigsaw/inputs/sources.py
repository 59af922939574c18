"""Telling inputs apart: a sheet, or loose pieces in a folder, a ZIP, a TIFF or memory."""

import os
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path

import numpy as np

from tilewright.core.decoding import decoded_pages
from tilewright.core.errors import InputError, located
from tilewright.core.files import read_bytes
from tilewright.core.pictures import (
    MAX_PICTURE_BYTES,
    PictureSource,
    read_in_full,
)
from tilewright.jigsaw.grid import checked_box
from tilewright.jigsaw.inputs.archives import Archive, is_archive
from tilewright.jigsaw.inputs.files import Loose, picture_files
from tilewright.jigsaw.inputs.sheets import Sheet

Source = PictureSource | Sequence[PictureSource] | Mapping[str, PictureSource]


def opened(source: Source, box: object = None) -> Sheet | Loose:
    found = _loose(source) or _file_or_picture(source, box)  # type: ignore[arg-type]
    if box is not None and isinstance(found, Loose):
        raise InputError("box_without_sheet", "`box` is for a sheet, and these pieces are loose")
    return found


def _loose(source: Source) -> Loose | None:
    if isinstance(source, Mapping):
        return Loose({str(name): picture for name, picture in source.items()})
    if isinstance(source, np.ndarray) and source.ndim == 4:
        # As one picture, so that a dark piece's levels are not taken for fractions.
        count, height, width, channels = source.shape
        source = np.split(read_in_full(source.reshape(count * height, width, channels))[0], count)
    if isinstance(source, list | tuple):
        return Loose({f"piece {index}": each for index, each in enumerate(source)}, has_names=False)
    if isinstance(source, str | os.PathLike) and os.path.isdir(source):  # noqa: PTH112
        return Loose(picture_files(Path(source)))
    return None


def _file_or_picture(source: PictureSource, box: object) -> Sheet | Loose:
    place = None
    if isinstance(source, str | os.PathLike):
        place, source = source, read_bytes(source, MAX_PICTURE_BYTES)
    with located(place) if place else nullcontext():
        if isinstance(source, bytes) and is_archive(source):
            archive = Archive(source)
            return Loose(archive, place=place, extras=archive.extras)
        if isinstance(source, bytes) and len(pages := decoded_pages(source)) > 1:
            return Loose({f"page {n}": page for n, page in enumerate(pages, 1)}, place=place)
        pixels, profile = read_in_full(source)
        return Sheet(pixels, profile, None if box is None else checked_box(box, pixels), place)

"""Telling a picture from text by its first bytes, without waiting for Pillow to load."""

import os
import re
from pathlib import Path

from tilewright.core.files import StrPath

_PICTURE_START = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0{4}|II\*\0|MM\0\*|....ftyp", re.DOTALL
)


def is_picture(data: bytes) -> bool:
    return bool(_PICTURE_START.match(data))


def holds_picture(path: StrPath) -> bool:
    # A pipe's bytes could not be read twice.
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113
        return False
    with Path(path).open("rb") as file:
        return is_picture(file.read(12))

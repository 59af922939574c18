"""`read`: find the board, read it, and say what is in doubt."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from tilewright.core.errors import located
from tilewright.core.options import documented
from tilewright.core.pictures import PictureSource, read_for_display
from tilewright.screenshots.options import (
    Corners,
    Known,
    PictureOptions,
    checked_count,
    checked_kinds,
    checked_place,
)
from tilewright.screenshots.screenshot import Screenshot


@documented(
    PictureOptions,
    picture="A screenshot or photograph: a path, a file's bytes, a Pillow image or a NumPy array.",
    kind='"numbers", "picture", "klotski" or "rush", or several of them.  [default: any]',
    rows="The board's rows.",
    cols="The board's columns.",
)
def read(
    picture: PictureSource,
    *,
    kind: str | Sequence[str] | None = None,
    reference: PictureSource | None = None,
    box: str | Sequence[int] | None = None,
    corners: Corners | None = None,
    rows: int | None = None,
    cols: int | None = None,
    blank: str | Sequence[int] | None = None,
) -> Screenshot[Any]:
    """The sliding puzzle or Klotski board in a picture. Whatever is not given is found.

    A picture that shows no such puzzle is an `InputError`.
    """
    # A command that is given a typed board should not wait for OpenCV.
    from tilewright.screenshots.deciding import read_any

    kinds = checked_kinds(kind)
    rows, cols = checked_count("rows", rows), checked_count("cols", cols)
    pixels = read_for_display(picture)
    finished = None if reference is None else read_for_display(reference)
    with located(picture) if isinstance(picture, str | os.PathLike) else nullcontext():
        place = checked_place(box, corners, pixels)
        return read_any(pixels, Known(kinds, *place, rows, cols, blank, finished))

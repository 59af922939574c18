"""Pictures for someone at a table: each piece marked with its row, its column, and which way is up.

The marks count from 1, as people do.
"""

from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from tilewright.core.arrays import UInt8s
from tilewright.core.pictures import to_rgb
from tilewright.jigsaw.inputs.tables import photograph_of
from tilewright.jigsaw.outlines.table import Table
from tilewright.jigsaw.output.assembled import Assembly
from tilewright.jigsaw.output.drawing import Drawing
from tilewright.jigsaw.places import Found
from tilewright.vision import curves

_ARROW, _UNREAD = (255, 214, 0), (235, 20, 50)
_LEAST_WIDTH, _LONGEST = 110, 6000  # Of a piece and of a picture, in pixels.


class _Mark(NamedTuple):
    """A piece's cell, its middle in some picture, and the direction of its top there."""

    row: int
    col: int
    middle: complex
    up: complex


def guide_pictures(
    table: Table,
    found: Sequence[Found],
    layout: ArrayLike,
    finished: Drawing,
    assembly: Assembly | None,
) -> Iterator[tuple[str, Image.Image]]:
    """Yield a file name and a picture for the finished puzzle, and for each photograph."""
    layout, (pixels, xs, ys) = np.asarray(layout), finished
    (rows, cols), numbers = np.nonzero(layout >= 0), layout[layout >= 0]
    middles = (xs[cols] + xs[cols + 1] + 1j * (ys[rows] + ys[rows + 1])) / 2
    middles = assembly.points[:, :, 0].mean(axis=1) if assembly else middles
    width = min(np.diff(xs).mean(), np.diff(ys).mean())
    marks = [*map(_Mark, rows.tolist(), cols.tolist(), middles, [-1j] * len(rows))]
    yield "finished.png", _marked(to_rgb(pixels), marks, width)
    ups = [-1j * np.exp(-1j * np.radians(each.angle)) for each in found]
    on_table = {
        number: mark._replace(middle=complex(*found[number].centre), up=ups[number])
        for number, mark in zip(numbers, marks, strict=True)
    }
    yield from _photographs(table, on_table)


def _photographs(table: Table, marks: dict[int, _Mark]) -> Iterator[tuple[str, Image.Image]]:
    """What was not read is outlined in red."""
    widths = abs(table.points[:, :2, -1] - table.points[:, :2, 0]).min(axis=1)
    for number, photograph in enumerate(table.photographs):
        own = [mark for piece, mark in marks.items() if table.shot_in[piece] == number]
        width = np.median(widths[table.shot_in == number] if own else widths)
        image = _marked(photograph_of(photograph.source), own, float(width))
        scale = image.width / photograph.size[0]
        for outline in photograph.unread:
            places = curves.as_pairs(np.asarray(np.append(outline, outline[0]) * scale))
            ImageDraw.Draw(image).line(
                places.ravel().tolist(), _UNREAD, int(width * scale / 20) + 2
            )
        yield f"{number + 1}-{PurePath(photograph.name or 'table').stem[:100]}.jpg", image


def _marked(pixels: UInt8s, marks: Sequence[_Mark], width: float) -> Image.Image:
    """Return a picture with marks, enlarged if its pieces are too small to hold them."""
    scale = max(min(_LEAST_WIDTH / width, _LONGEST / max(pixels.shape)), 1)
    image = Image.fromarray(pixels).resize(
        (round(pixels.shape[1] * scale), round(len(pixels) * scale))
    )
    pen, size = ImageDraw.Draw(image), width * scale
    font, thin = ImageFont.load_default(size / 4.5), max(round(size / 50), 1)
    for row, col, middle, up in marks:
        middle *= scale
        arrow = middle + up * size * np.array([0.52, 0.3 + 0.11j, 0.3 - 0.11j])
        pen.polygon(curves.as_pairs(arrow).ravel().tolist(), _ARROW, "black", thin)
        pen.text(
            (middle.real, middle.imag),
            f"{row + 1},{col + 1}",
            "white",
            font,
            "mm",
            stroke_width=thin + 1,
            stroke_fill="black",
        )
    return image

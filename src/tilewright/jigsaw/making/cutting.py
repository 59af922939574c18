"""Cutting a picture into shuffled pieces."""

import hashlib
import math
import os
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tilewright.core.arrays import Int64s, UInt8s
from tilewright.core.checks import flag, option_name
from tilewright.core.control import choose_seed
from tilewright.core.errors import InputError
from tilewright.core.files import StrPath, atomic_folder
from tilewright.core.options import documented
from tilewright.core.pictures import (
    PictureSource,
    Pixels,
    as_displayed,
    encode_picture,
    read_in_full,
    write_picture,
)
from tilewright.jigsaw.grid import (
    Grid,
    SizeOption,
    checked_count,
    checked_size,
    margin_advice,
    plain_grid,
    size_text,
    split,
)
from tilewright.jigsaw.inputs.pieces import Pieces
from tilewright.jigsaw.making.keys import Key, Pose
from tilewright.jigsaw.output.drawing import compose, restored
from tilewright.jigsaw.places import Found
from tilewright.jigsaw.poses import FLIP, as_rows, motion_undoing, motions, pixels_moved

_USUAL_PIECES, _USUAL_TABBED = 200, 54
_MOST_TABBED, _MOST_OBLONG = 1000, 1.6
_USUAL_SIDES = (8, 256)


@dataclass(frozen=True, eq=False)
class Cut:
    """A new jigsaw: its shuffled pieces, and the key that restores the picture."""

    pieces: Pieces
    key: Key
    _table: Pixels | None = None

    @property
    def sheet(self) -> Pixels:
        """The pieces side by side in one picture or, if they have tabs, scattered on a table."""
        return compose(self.pieces, *self._in_order) if self._table is None else self._table

    @property
    def _in_order(self) -> tuple[Int64s, Int64s]:
        order = np.arange(len(self.pieces)).reshape(self.key.rows, self.key.cols)
        return order, np.zeros_like(order)

    def save(self, path: StrPath) -> None:
        """Write the sheet or, if the name has no suffix, a new folder with a PNG for each piece."""
        if self._table is not None:
            write_picture(path, self._table)
            return
        if not names_a_folder(path):
            write_picture(path, restored(self.pieces, *self._in_order).pixels, self.pieces.profile)
            return
        # Names, and the order of writing, follow the shuffled order, so they give nothing away.
        parts = self.pieces.originals or list(self.pieces.pixels)
        with atomic_folder(path) as folder:
            for name, piece in zip(_file_names(len(parts)), parts, strict=True):
                (folder / name).write_bytes(encode_picture(piece, "PNG", self.pieces.profile))


@documented(
    picture="A path, a file's bytes, a Pillow image or a NumPy array.",
    piece='The piece size in pixels: 50, "50x40" or (50, 40).',
    rows="The number of rows.",
    cols="The number of columns.",
    rotate="Turn the pieces at random.",
    mirror="Flip about half of the pieces.",
    tabs="Cut interlocking pieces, and scatter them on a table.",
    seed="The same seed gives the same shuffle.",
)
def cut(
    picture: PictureSource,
    *,
    piece: SizeOption | None = None,
    rows: int | None = None,
    cols: int | None = None,
    rotate: bool = False,
    mirror: bool = False,
    tabs: bool = False,
    seed: int | None = None,
) -> Cut:
    """Cut a picture by piece size, or by rows and columns, and shuffle the pieces.

    Rows alone, or columns alone, make strips. With no size at all there are about 200 square
    pieces, or 50 with tabs. What is left over at the right and the bottom is dropped.
    """
    seed, rotate = choose_seed(seed), flag(option_name("rotate"), rotate)
    faces = 1 + flag(option_name("mirror"), mirror)
    pixels, profile = read_in_full(picture)
    if flag(option_name("tabs"), tabs):
        return _with_tabs(
            as_displayed(pixels, profile),
            _grid(pixels, piece, rows, cols, _USUAL_TABBED),
            faces,
            seed,
        )
    grid = _grid(pixels, piece, rows, cols, _USUAL_PIECES)
    count, shape = grid.rows * grid.cols, (grid.rows, grid.cols)
    random = np.random.default_rng(seed)
    home = _shuffled(count, random)
    stack = np.stack(split(pixels, grid))[home]
    twists = np.zeros(count, np.int64)
    if rotate or mirror:
        twists = random.choice(
            motions(len(Pieces(stack).quarter_turns) if rotate else 1, faces), count
        )
        for index in np.flatnonzero(twists):
            stack[index] = pixels_moved(stack[index], twists[index])
    advice = margin_advice(pixels, grid, is_kept=False)
    pieces = Pieces.of(
        list(stack),
        grid.piece,
        rows=grid.rows,
        cols=grid.cols,
        grid=grid,
        advice=advice,
        profile=profile,
    )
    layout = np.argsort(home).reshape(shape)
    undoing = np.vectorize(motion_undoing)(twists[layout])
    key = Key(
        layout=as_rows(layout),
        turns=as_rows(undoing % FLIP),
        piece=grid.piece,
        files=_file_names(count),
        identical=_identical(pieces, faces),
        seed=seed,
        mirrored=as_rows(undoing >= FLIP) if mirror else None,
    )
    return Cut(pieces, key)


def _with_tabs(pixels: UInt8s, grid: Grid, faces: int, seed: int) -> Cut:
    from tilewright.jigsaw.making.tabs import scattered  # It loads OpenCV.

    shape, (width, height) = (grid.rows, grid.cols), grid.piece
    is_oblong = max(grid.piece) > _MOST_OBLONG * min(grid.piece)
    if faces > 1 or is_oblong or min(shape) < 2 or math.prod(shape) > _MOST_TABBED:
        raise InputError(
            "bad_tabs",
            "`tabs` cuts up to {limit:,} nearly square pieces, in two or more rows and columns, "
            "and without `mirror`",
            limit=_MOST_TABBED,
        )
    random = np.random.default_rng(seed)
    home = _shuffled(math.prod(shape), random)
    table = scattered(pixels[: height * grid.rows, : width * grid.cols], shape, home, random)
    found = tuple(map(Found.at, [None] * len(home), table.middles, -table.angles))
    advice = margin_advice(pixels, grid, is_kept=False)
    pieces = Pieces(np.stack(split(pixels, grid))[home], *shape, advice=advice)
    layout = np.argsort(home).reshape(shape)
    key = Key(as_rows(layout), as_rows(0 * layout), grid.piece, seed=seed, found=found)
    return Cut(pieces, key, table.pixels)


def names_a_folder(path: StrPath) -> bool:
    text = os.fspath(path)
    return text.endswith(("/", os.sep)) or not Path(text).suffix or os.path.isdir(text)  # noqa: PTH112


def _grid(
    picture: Pixels, piece: SizeOption | None, rows: int | None, cols: int | None, usual: int
) -> Grid:
    size = checked_size(piece)
    rows, cols = checked_count("rows", rows), checked_count("cols", cols)
    height, width = picture.shape[:2]
    if size is None and rows is None and cols is None:
        side = int(np.clip(math.isqrt(width * height // usual), *_USUAL_SIDES))
        size = min(side, width), min(side, height)
    grid = plain_grid(picture, size, rows, cols)
    if grid.rows * grid.cols < 2:
        raise InputError(
            "one_piece",
            "a {width}x{height} picture makes only one piece of {size} pixels",
            width=width,
            height=height,
            size=size_text(grid.piece),
        )
    return grid


def _shuffled(count: int, random: np.random.Generator) -> Int64s:
    """A random order other than the solved one."""
    while np.array_equal(order := random.permutation(count), np.arange(count)):
        pass
    return order


def _file_names(count: int) -> tuple[str, ...]:
    return tuple(f"{index:0{len(str(count - 1))}}.png" for index in range(count))


def _identical(pieces: Pieces, faces: int) -> tuple[tuple[Pose, ...], ...]:
    groups: defaultdict[bytes, list[Pose]] = defaultdict(list)
    for index, piece in enumerate(pieces.pixels):
        for motion in motions(len(pieces.quarter_turns), faces):
            digest = hashlib.sha256(pixels_moved(piece, motion).tobytes()).digest()
            groups[digest].append((index, motion))
    return tuple(tuple(group) for group in groups.values() if len(group) > 1)

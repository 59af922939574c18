"""Cutting a picture into shuffled pieces."""

import hashlib
import math
import os
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tilewright.core.arrays import Int64s
from tilewright.core.checks import flag, option_name
from tilewright.core.control import choose_seed
from tilewright.core.errors import InputError
from tilewright.core.files import StrPath, atomic_folder
from tilewright.core.pictures import (
    PictureSource,
    Pixels,
    encode_picture,
    read_with_profile,
    write_picture,
)
from tilewright.jigsaw.drawing import compose
from tilewright.jigsaw.keys import Key, Pose, as_rows
from tilewright.jigsaw.poses import FLIP, motion_undoing, motions, pixels_moved
from tilewright.jigsaw.reading.grid import (
    Grid,
    SizeOption,
    checked_count,
    checked_size,
    grid_notes,
    plain_grid,
    size_text,
    split,
)
from tilewright.jigsaw.reading.pieces import Pieces

_USUAL_PIECES = 200
_USUAL_SIDES = (8, 256)


@dataclass(frozen=True, eq=False)
class Cut:
    """A new jigsaw: its shuffled pieces, and the key that restores the picture."""

    pieces: Pieces
    key: Key

    @property
    def sheet(self) -> Pixels:
        """The pieces side by side in one picture."""
        order = np.arange(len(self.pieces)).reshape(self.key.rows, self.key.cols)
        return compose(self.pieces, order, np.zeros_like(order))

    def save(self, path: StrPath) -> None:
        """Write the sheet or, if the name has no suffix, a new folder with a PNG for each piece."""
        if not names_a_folder(path):
            write_picture(path, self.sheet, self.pieces.profile)
            return
        # Names, and the order of writing, follow the shuffled order, so they give nothing away.
        with atomic_folder(path) as folder:
            for name, piece in zip(_file_names(len(self.pieces)), self.pieces.pixels, strict=True):
                (folder / name).write_bytes(encode_picture(piece, "PNG", self.pieces.profile))


def cut(
    picture: PictureSource,
    *,
    piece: SizeOption | None = None,
    rows: int | None = None,
    cols: int | None = None,
    rotate: bool = False,
    mirror: bool = False,
    seed: int | None = None,
) -> Cut:
    """Cut a picture by piece size, or by rows and columns, and shuffle the pieces.

    Rows alone, or columns alone, make strips. With no size at all there are about 200 square
    pieces. What is left over at the right and the bottom is dropped. `rotate` turns the pieces at
    random, and `mirror` flips about half of them.
    """
    seed, rotate = choose_seed(seed), flag(option_name("rotate"), rotate)
    faces = 1 + flag(option_name("mirror"), mirror)
    pixels, profile = read_with_profile(picture)
    grid = _grid(pixels, piece, rows, cols)
    count, shape = grid.rows * grid.cols, (grid.rows, grid.cols)
    random = np.random.default_rng(seed)
    home = _shuffled(count, random)
    stack = split(pixels, grid)[home]
    twists = np.zeros(count, np.int64)
    if rotate or mirror:
        twists = random.choice(
            motions(len(Pieces(stack).quarter_turns) if rotate else 1, faces), count
        )
        for index in np.flatnonzero(twists):
            stack[index] = pixels_moved(stack[index], twists[index])
    pieces = Pieces(
        stack, grid.rows, grid.cols, grid=grid, advice=grid_notes(pixels, grid), profile=profile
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


def names_a_folder(path: StrPath) -> bool:
    text = os.fspath(path)
    return text.endswith(("/", os.sep)) or not Path(text).suffix or os.path.isdir(text)  # noqa: PTH112


def _grid(picture: Pixels, piece: SizeOption | None, rows: int | None, cols: int | None) -> Grid:
    size = checked_size(piece)
    rows, cols = checked_count("rows", rows), checked_count("cols", cols)
    height, width = picture.shape[:2]
    if size is None and rows is None and cols is None:
        side = int(np.clip(math.isqrt(width * height // _USUAL_PIECES), *_USUAL_SIDES))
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

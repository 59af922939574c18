"""The pieces of an upload, as its `grid` field says to read them.

The server keeps nothing, so `grid` must give the same pieces every time. Beside the hints that the
library takes, it may hold the exact `cuts` that a solve settled on, and `only` some of the pieces.
"""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from itertools import pairwise
from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveInt

from tilewright.core.checks import whole_number
from tilewright.core.errors import InputError, LimitError, located
from tilewright.core.pictures import MAX_PIXELS, PictureSource, read_with_profile, to_image
from tilewright.jigsaw import Grid, Pieces
from tilewright.jigsaw.frontend import MOST_CLIPPED, split
from tilewright.web.messages import Fields, Model, Upload

Numbers = Annotated[list[int], Field(min_length=1)]

_ZIP_MARK = b"PK"


class Cuts(Model):
    piece: tuple[PositiveInt, PositiveInt]
    gap: NonNegativeInt
    count: int
    lefts: Numbers
    tops: Numbers


class GridRequest(Model):
    piece: int | str | list[int] | None = None
    rows: int | None = None
    cols: int | None = None
    gap: int | None = None
    box: str | list[int] | None = None
    cuts: Cuts | None = None
    only: Numbers | None = None

    @property
    def hints(self) -> Fields:
        return self.model_dump(exclude={"cuts", "only"}, exclude_none=True)


class JigsawUpload(Upload):
    """One file is a sheet or a ZIP. Several are pieces, or ZIPs of them."""

    grid: GridRequest = GridRequest()

    @property
    def only_file(self) -> bytes | None:
        return next(iter(self.files.values())) if len(self.files) == 1 else None

    def located(self) -> AbstractContextManager[None]:
        return nullcontext() if len(self.files) > 1 else located(next(iter(self.files)))

    def pieces(self) -> Pieces:
        grid, file = self.grid, self.only_file
        with self.located():
            if file is None:
                pieces = Pieces.read(_unzipped(self.files), **grid.hints)
            elif grid.cuts:
                pieces = Pieces.read(_cut(file, grid.cuts), rows=grid.rows, cols=grid.cols)
            else:
                pieces = Pieces.read(file, **grid.hints)
        if grid.only is None:
            return pieces
        chosen = sorted({whole_number("'only'", n, most=len(pieces) - 1) for n in grid.only})
        return Pieces(pieces.pixels[chosen], profile=pieces.profile)


def cuts_of(pieces: Pieces) -> Fields | None:
    """The `cuts` that give these pieces of a sheet again."""
    if (grid := pieces.grid) is None:
        return None
    places = {"lefts": list(grid.lefts), "tops": list(grid.tops)}
    return {"piece": list(grid.piece), "gap": grid.gap, "count": len(pieces), **places}


def _unzipped(files: dict[str, bytes]) -> dict[str, PictureSource]:
    """The files, with each ZIP's pieces in its place."""
    pictures: dict[str, PictureSource] = {}
    pixels = 0
    for name, data in files.items():
        if not data.startswith(_ZIP_MARK):
            pictures[name] = data
            continue
        with located(name):
            pieces = Pieces.read(data)
        if (pixels := pixels + pieces.pixels[..., 0].size) > MAX_PIXELS:
            raise LimitError(
                "pieces_too_large",
                "the pieces are beyond the limit of {limit} megapixels in all",
                limit=MAX_PIXELS // 10**6,
            )
        for member, piece in zip(pieces.files or (), pieces.pixels, strict=True):
            pictures[f"{name}/{member}"] = to_image(piece, pieces.profile)
    return pictures


def _cut(sheet: bytes, cuts: Cuts) -> Pieces:
    pixels, profile = read_with_profile(sheet)
    (width, height), (down, across) = cuts.piece, pixels.shape[:2]
    lefts = _starts("'lefts'", cuts.lefts, width, across)
    tops = _starts("'tops'", cuts.tops, height, down)
    grid = Grid(cuts.piece, lefts, tops, cuts.gap)
    count = whole_number("'count'", cuts.count, 1, grid.rows * grid.cols)
    pieces = Pieces(split(pixels, grid)[:count], grid=grid, profile=profile)
    is_whole = count == grid.rows * grid.cols
    return replace(pieces, rows=grid.rows, cols=grid.cols) if is_whole else pieces


def _starts(name: str, values: list[int], length: int, room: int) -> tuple[int, ...]:
    starts = [whole_number(name, n, -MOST_CLIPPED, room - length + MOST_CLIPPED) for n in values]
    if any(2 * (after - before) < length for before, after in pairwise(starts)):
        raise InputError("cuts_overlap", "the pieces at {name} lie on each other", name=name)
    return tuple(starts)

"""The pieces of an upload, as its `grid` field says to read them.

The server keeps nothing, so `grid` must give the same pieces every time. Beside the hints that the
library takes, it may hold the exact `cuts` that a solve settled on, and `only` some of the pieces.
"""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveInt

from tilewright.core.checks import whole_number
from tilewright.core.errors import LimitError, located
from tilewright.core.pictures import MAX_PIXELS, PictureSource, read_in_full, to_image
from tilewright.jigsaw import Pieces
from tilewright.jigsaw.frontend import (
    Archive,
    Sheet,
    checked_grid,
    from_grid,
    photographed,
    without_blanks,
)
from tilewright.web.messages import Fields, Model, Upload

Numbers = Annotated[list[int], Field(min_length=1)]

_ZIP_MARK = b"PK"


class Cuts(Model):
    piece: tuple[PositiveInt, PositiveInt]
    gap: NonNegativeInt
    count: int
    lefts: Numbers
    tops: Numbers
    widths: Numbers | None = None
    heights: Numbers | None = None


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
    """One file is a sheet, a photograph or a ZIP. Several are pieces, photographs or ZIPs."""

    grid: GridRequest = GridRequest()

    @property
    def only_file(self) -> bytes | None:
        return next(iter(self.files.values())) if len(self.files) == 1 else None

    @property
    def source(self) -> bytes | dict[str, PictureSource]:
        return _unzipped(self.files) if self.only_file is None else self.only_file

    def located(self) -> AbstractContextManager[None]:
        return nullcontext() if len(self.files) > 1 else located(next(iter(self.files)))

    def pieces(self) -> Pieces:
        grid, file = self.grid, self.only_file
        with self.located():
            if file is not None and grid.cuts:
                pieces = Pieces.read(_cut(file, grid.cuts), rows=grid.rows, cols=grid.cols)
            else:
                pieces = self._photographed_in_zips() or Pieces.read(self.source, **grid.hints)
        if grid.only is None:
            return pieces
        chosen = sorted({whole_number("'only'", n, most=len(pieces) - 1) for n in grid.only})
        return pieces.subset(chosen)

    def _photographed_in_zips(self) -> Pieces | None:
        """ZIPs of pieces are read one by one, but photographs must be read together."""
        has_zip = any(data.startswith(_ZIP_MARK) for data in self.files.values())
        if len(self.files) == 1 or not has_zip or self.grid.hints.keys() - {"rows", "cols"}:
            return None
        return photographed(_Members(self.files), self.grid.rows, self.grid.cols)


class _Members(Mapping[str, bytes]):
    """The files, with each ZIP's pictures in its place. One is unpacked when it is asked for."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self._holders: dict[str, tuple[Mapping[str, bytes], str]] = {}
        for name, data in files.items():
            if not data.startswith(_ZIP_MARK):
                self._holders[name] = files, name
                continue
            with located(name):
                archive = Archive(data)
            members = (member for member in archive if member not in archive.extras)
            self._holders |= {f"{name}/{member}": (archive, member) for member in members}

    def __getitem__(self, name: str) -> bytes:
        holder, member = self._holders[name]
        return holder[member]

    def __iter__(self) -> Iterator[str]:
        return iter(self._holders)

    def __len__(self) -> int:
        return len(self._holders)


def cuts_of(pieces: Pieces) -> Fields | None:
    """The `cuts` that give these pieces of a sheet again."""
    if (grid := pieces.grid) is None:
        return None
    cuts = {name: value for name, value in grid.to_dict().items() if name in Cuts.model_fields}
    return cuts | {"count": len(pieces)}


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
        for member, piece in zip(
            pieces.files or (), pieces.originals or list(pieces.pixels), strict=True
        ):
            pictures[f"{name}/{member}"] = to_image(piece, pieces.profile)
    return pictures


def _cut(file: bytes, cuts: Cuts) -> Pieces:
    sheet = Sheet(*read_in_full(file))
    pieces = from_grid(sheet, checked_grid(cuts.model_dump(), sheet.pixels))
    count = whole_number("'count'", cuts.count, 1, len(pieces))
    return (
        pieces
        if count == len(pieces)
        else replace(without_blanks(pieces, count), rows=None, cols=None)
    )

"""Restoring a jigsaw for the page.

Each request brings the files again, so the server keeps nothing and may restart at any time.
The page draws from an *atlas*: one small picture of all the pieces, in reading order.
"""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field, StrictBytes

from tilewright import jigsaw
from tilewright.core.arrays import Bools, Int64s
from tilewright.core.checks import whole_number
from tilewright.core.control import current_run
from tilewright.core.errors import InputError, quoted
from tilewright.core.messages import advice_fields
from tilewright.core.pictures import Pixels, check_pixel_count, encode_picture, read_with_profile
from tilewright.jigsaw import Pieces
from tilewright.jigsaw.frontend import (
    DOUBTFUL,
    Options,
    assembled,
    compose,
    drops_of,
    extent,
    restored,
)
from tilewright.web.messages import Fields
from tilewright.web.pictures import PREVIEW_SIDE, as_address, scaled
from tilewright.web.pieces import JigsawUpload, cuts_of
from tilewright.web.workers import SolveRequest

_EMPTY = -1
_SOURCE_SIDE = 720
_BEYOND_DOUBT = 0.99
_WEAKEST_SEAMS = 6

Table = Annotated[list[list[int]], Field(min_length=1)]


class Solve(JigsawUpload, SolveRequest):
    reference: StrictBytes | None = None
    keep: StrictBytes | None = None
    recut: bool | None = None


class Drawing(JigsawUpload):
    layout: Table
    turns: Table
    mirrored: Table | None = None
    drops: list[int] | None = None
    doubts: list[tuple[int, int]] = Field(default_factory=list)
    turn: Annotated[int, Field(ge=0, le=3)] = 0


def describe_pieces(upload: JigsawUpload) -> Fields:
    pieces = upload.pieces()
    width, height = pieces.size
    cols = pieces.cols or _even_columns(len(pieces), height / width)
    rows = pieces.rows or math.ceil(len(pieces) / cols)
    # `sheet` tells of a weak grid.
    notes = [note for note in pieces.advice if note.code != "weak_grid"]
    return {
        "count": len(pieces),
        "rows": rows,
        "cols": cols,
        "piece": pieces.size,
        "sideways": any(pieces.turned),
        "sheet": _describe_sheet(upload, pieces),
        "table": _describe_table(upload, pieces),
        "notes": [],
        "advice": [],
        **advice_fields(notes),
        "atlas": _atlas(_as_shown(pieces), rows, cols),
    }


def solve(request: Solve) -> Fields:
    options = request.keywords(Options, "pins", "area")
    options |= {"reference": request.reference, "keep": request.keep}
    with current_run().untimed():  # Reading many photographs would use up the time to solve.
        grid, pieces = request.grid, request.pieces()
    is_held = grid.cuts or grid.only or any(map(options.get, ("pins", "rows", "cols")))
    is_as_given = request.recut is None and not (grid.cuts or grid.only)
    if pieces.grid and (is_as_given or (request.recut and not is_held)):
        with request.located():  # Given the sheet itself, the solver tries other grids too.
            result = jigsaw.solve(request.source, **grid.hints | options)
    else:
        result = jigsaw.solve(_as_shown(pieces), **options)
    return describe_result(result, pieces)


def describe_result(result: jigsaw.Result, pieces: Pieces) -> Fields:
    """A result for a page that shows these pieces. It has `cuts` if the solver cut others."""
    if result.status != "solved":
        return result.to_dict()
    cuts = cuts_of(result.pieces)
    return result.to_dict() | {
        "doubts": _doubts(result),
        "drops": drops_of(result),
        "cuts": None if cuts == cuts_of(pieces) else cuts,
    }


def full_picture(request: Drawing) -> bytes:
    """A PNG of the pieces' own pixels, in the given layout."""
    pieces = _as_shown(request.pieces())
    layout = _table("layout", request.layout, range(_EMPTY, len(pieces)))
    turns = _table("turns", request.turns, pieces.quarter_turns)
    faces = (0,) if pieces.interlock else (0, 1)
    mirrored = _table("mirrored", request.mirrored or (0 * turns).tolist(), faces)
    width, height = pieces.size
    drops = [whole_number("'drops'", n, -height, height) for n in request.drops or ()] or None
    if sorted(layout[layout != _EMPTY]) != list(range(len(pieces))):
        raise InputError("layout_lacks_pieces", "'layout' must hold each piece once")
    if not layout.shape == turns.shape == mirrored.shape:
        raise InputError("tables_differ", "'layout' and 'turns' must have one shape")
    if drops and len(drops) != len(pieces):
        raise InputError("drops_miscounted", "'drops' must hold a number for each piece")
    if layout.size > 2 * len(pieces):  # A fuller layout is kept small by the limit on its pieces.
        check_pixel_count(width * layout.shape[1], height * layout.shape[0])
    if pieces.interlock:
        picture: Pixels = assembled(pieces, layout, turns, *_joins(layout, request.doubts))
    else:
        picture = restored(pieces, layout, turns, mirrored, drops).pixels
    return encode_picture(np.rot90(picture, -request.turn), profile=pieces.profile)


def _joins(layout: Int64s, doubts: list[tuple[int, int]]) -> tuple[Bools, Bools]:
    """Whether the seam right of each cell is beyond doubt, and whether the one below it is."""
    loose = {*map(frozenset, doubts)}
    holds = np.vectorize(lambda *pair: frozenset(pair) not in loose, [bool])
    return holds(layout[:, :-1], layout[:, 1:]), holds(layout[:-1], layout[1:])


def _describe_table(upload: JigsawUpload, pieces: Pieces) -> Fields | None:
    if not pieces.interlock:
        return None
    from tilewright.web.tables import describe_table  # It loads OpenCV.

    return describe_table(pieces, next(iter(upload.files)))


def _describe_sheet(upload: JigsawUpload, pieces: Pieces) -> Fields | None:
    """Its grid, and where that lies in the picture that was sent."""
    if (grid := pieces.grid) is None or upload.only_file is None:
        return None
    picture, profile = read_with_profile(upload.only_file)
    size = picture.shape[1], picture.shape[0]
    preview = as_address(picture, scaled(size, _SOURCE_SIDE / max(size)), profile)
    where = {"box": extent(grid), "size": size, "preview": preview}
    return {"gap": grid.gap, "sure": grid.sure, "likely": grid.likely, **where}


def _as_shown(pieces: Pieces) -> Pieces:
    """The same pieces, with turns counted from how the atlas shows them, not from their files."""
    return replace(pieces, turned=())


def _even_columns(count: int, tallness: float) -> int:
    """Columns for loose pieces, to lie about square until the solver has found their shape."""
    square = min(count, math.ceil(math.sqrt(count * tallness)))
    return next((cols for cols in range(square, 2 * square) if count % cols == 0), square)


def _atlas(pieces: Pieces, rows: int, cols: int) -> Fields:
    width, height = pieces.size
    width, height = scaled(pieces.size, PREVIEW_SIDE / max(cols * width, rows * height))
    layout = np.arange(rows * cols).reshape(rows, cols)
    layout[layout >= len(pieces)] = _EMPTY
    sheet = compose(pieces, layout, np.zeros_like(layout))
    image = as_address(sheet, (cols * width, rows * height), pieces.profile)
    return {"image": image, "cols": cols, "cell": [width, height]}


def _doubts(result: jigsaw.Result) -> list[list[int]]:
    """The pairs of pieces that meet in a doubtful seam; if unsure without any, in the weakest."""
    seams = sorted(seam for picture in result.pictures or [result] for seam in _seams(picture))
    doubts = [pair for confidence, pair in seams if confidence < DOUBTFUL]
    if doubts or result.sure:
        return doubts
    return [pair for confidence, pair in seams[:_WEAKEST_SEAMS] if confidence < _BEYOND_DOUBT]


def _seams(result: jigsaw.Result) -> list[tuple[float, list[int]]]:
    """Each seam's confidence, and the two pieces that meet in it."""
    layout = np.array(result.layout)
    across = np.stack([layout[:, :-1], layout[:, 1:]], axis=-1).reshape(-1, 2)
    down = np.stack([layout[:-1], layout[1:]], axis=-1).reshape(-1, 2)
    confidence = np.append(result.confidence_across, result.confidence_down).tolist()
    seams = zip(confidence, np.concatenate([across, down]).tolist(), strict=True)
    return [seam for seam in seams if _EMPTY not in seam[1]]


def _table(name: str, rows: list[list[int]], allowed: Collection[int]) -> Int64s:
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]) or not all(n in allowed for n in row):
            raise InputError(
                "row_misfits",
                "row {row} of {name!r} does not fit the pieces: {value}",
                row=number,
                name=name,
                value=quoted(row),
            )
    return np.array(rows, np.int64)

"""Restoring a jigsaw for the page.

Each request brings the files again, so the server keeps nothing and may restart at any time.
The page draws from an *atlas*: one small picture of all the pieces, in reading order.
"""

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from tilewright import jigsaw
from tilewright.core.arrays import Int64s
from tilewright.core.checks import flag, whole_number
from tilewright.core.errors import InputError, quoted
from tilewright.core.messages import advice_fields
from tilewright.core.pictures import encode_picture, read_picture
from tilewright.jigsaw import Pieces
from tilewright.jigsaw.frontend import DOUBTFUL, Options, compose, drops_of, extent
from tilewright.web.messages import Fields, parse_upload
from tilewright.web.pictures import PREVIEW_SIDE, as_address, scaled
from tilewright.web.pieces import Upload, cuts_of, numbers
from tilewright.web.workers import solver_options

_EMPTY = -1
_SOURCE_SIDE = 720


def describe_pieces(body: bytes) -> Fields:
    fields, files = parse_upload(body, ["grid"])
    upload = Upload.checked(files, fields.get("grid", {}))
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
        "notes": [],
        "advice": [],
        **advice_fields(notes),
        "atlas": _atlas(_as_shown(pieces), rows, cols),
    }


def solve(body: bytes) -> Fields:
    fields, files = parse_upload(body, ("grid", "options", "reference", "recut", "slow_motion"))
    options = solver_options(fields, Options, "pins")
    if flag("'reference'", fields.get("reference", False)):
        if len(files) < 2:
            raise InputError("no_reference", "the reference must follow the pieces, as a last file")
        _, options["reference"] = files.popitem()
    upload = Upload.checked(files, fields.get("grid", {}))
    pieces = upload.pieces()
    is_held = upload.is_settled or any(map(options.get, ("pins", "rows", "cols")))
    if flag("'recut'", fields.get("recut", False)) and pieces.grid and not is_held:
        with upload.located():  # Given the sheet itself, the solver tries other grids too.
            result = jigsaw.solve(upload.source, **options | upload.hints)
    else:
        result = jigsaw.solve(_as_shown(pieces), **options)
    cuts = cuts_of(result.pieces)
    return result.to_dict() | {
        "doubts": [pair for picture in result.pictures or [result] for pair in _doubts(picture)],
        "drops": drops_of(result),
        "cuts": None if cuts == cuts_of(pieces) else cuts,
    }


def full_picture(body: bytes) -> bytes:
    """A PNG of the pieces' own pixels, in the given layout."""
    fields, files = parse_upload(body, ("grid", "layout", "turns", "mirrored", "drops", "turn"))
    pieces = _as_shown(Upload.checked(files, fields.get("grid", {})).pieces())
    layout = _table("layout", fields.get("layout"), range(_EMPTY, len(pieces)))
    turns = _table("turns", fields.get("turns"), pieces.quarter_turns)
    mirrored = _table("mirrored", fields.get("mirrored", (0 * turns).tolist()), (0, 1))
    quarters = whole_number("turn", fields.get("turn", 0), most=3)
    height = pieces.size[1]
    drops = numbers("'drops'", fields["drops"], -height, height) if fields.get("drops") else None
    if sorted(layout[layout != _EMPTY]) != list(range(len(pieces))):
        raise InputError("layout_lacks_pieces", "'layout' must hold each piece once")
    if not layout.shape == turns.shape == mirrored.shape or layout.size > 2 * len(pieces):
        raise InputError(
            "tables_differ", "'layout' and 'turns' must have one shape, with most cells filled"
        )
    if drops and len(drops) != len(pieces):
        raise InputError("drops_miscounted", "'drops' must hold a number for each piece")
    picture = np.rot90(compose(pieces, layout, turns, mirrored, drops), -quarters)
    return encode_picture(picture, profile=pieces.profile)


def _describe_sheet(upload: Upload, pieces: Pieces) -> Fields | None:
    """Its grid, and where that lies in the picture that was sent."""
    if (grid := pieces.grid) is None or not isinstance(upload.source, bytes):
        return None
    picture = read_picture(upload.source)
    size = picture.shape[1], picture.shape[0]
    preview = as_address(picture, scaled(size, _SOURCE_SIDE / max(size)))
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
    image = as_address(
        compose(pieces, layout, np.zeros_like(layout)), (cols * width, rows * height)
    )
    return {"image": image, "cols": cols, "cell": [width, height]}


def _doubts(result: jigsaw.Result) -> list[list[int]]:
    """The pairs of pieces that meet in a doubtful seam."""
    layout = np.array(result.layout)
    across = np.stack([layout[:, :-1], layout[:, 1:]], axis=-1).reshape(-1, 2)
    down = np.stack([layout[:-1], layout[1:]], axis=-1).reshape(-1, 2)
    confidence = np.append(result.confidence_across, result.confidence_down)
    seams = np.concatenate([across, down])
    pairs: list[list[int]] = seams[(confidence < DOUBTFUL) & (seams != _EMPTY).all(axis=1)].tolist()
    return pairs


def _table(name: str, rows: object, allowed: Collection[int]) -> Int64s:
    if not isinstance(rows, list) or not rows or not all(isinstance(row, list) for row in rows):
        raise InputError(
            "not_table",
            "{name!r} must be a list of rows, not {value}",
            name=name,
            value=quoted(rows),
        )
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]) or not all(isinstance(n, int) and n in allowed for n in row):
            raise InputError(
                "row_misfits",
                "row {row} of {name!r} does not fit the pieces: {value}",
                row=number,
                name=name,
                value=quoted(row),
            )
    return np.array(rows, np.int64)

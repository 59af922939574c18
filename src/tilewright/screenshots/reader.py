"""`read`: find the board, read it, and say what is in doubt."""

import os
from collections.abc import Sequence
from contextlib import nullcontext

from tilewright.core.errors import InputError, located
from tilewright.core.options import documented
from tilewright.core.pictures import PictureSource, read_picture, to_image, to_rgb
from tilewright.screenshots.options import PictureOptions, checked_cell, checked_count
from tilewright.screenshots.screenshot import Screenshot

_LEAST_GAP_CHANCE = 0.02


@documented(
    PictureOptions,
    picture="A screenshot: a path, a file's bytes, a Pillow image or a NumPy array.",
    rows="The board's rows.",
    cols="The board's columns.",
)
def read(
    picture: PictureSource,
    *,
    reference: PictureSource | None = None,
    box: str | Sequence[int] | None = None,
    rows: int | None = None,
    cols: int | None = None,
    blank: str | Sequence[int] | None = None,
) -> Screenshot:
    """The sliding puzzle in a screenshot. Whatever is not given is found.

    A picture that shows no sliding picture puzzle is an `InputError`.
    """
    # A command that is given a typed board should not wait for these.
    from tilewright.jigsaw._boards import checked_box, find_board
    from tilewright.screenshots.choosing import as_board, choose, doubts_of
    from tilewright.screenshots.readings import NO_GAP, look_alikes, read_board

    rows, cols = checked_count("rows", rows), checked_count("cols", cols)
    pixels = to_rgb(read_picture(picture))
    finished = None if reference is None else to_rgb(read_picture(reference))
    with located(picture) if isinstance(picture, str | os.PathLike) else nullcontext():
        place = None if box is None else checked_box(box, pixels)
        detection = find_board(pixels, rows, cols, place)
        if finished is None and detection.shows_numbers:
            raise InputError(
                "numbers_only",
                "these tiles show numbers or letters, and no picture; type their numbers instead, "
                'row by row with 0 for the gap, as in "1 2 3/4 0 6/7 5 8"',
            )
        if (found := detection.board) is None:
            raise _no_puzzle()
        shape = found.cells.shape
        gap = None if blank is None else checked_cell(blank, *shape)
        readings = read_board(found, finished, gap)
        is_puzzle = detection.is_puzzle(float(readings.chances.max()))
        if not (is_puzzle or readings.is_matched or (place and rows and cols)):
            raise _no_puzzle()
        choice = choose(readings, shape, detection.is_sure, look_alikes(found))
        if readings.chances[readings.gaps != NO_GAP].sum() < _LEAST_GAP_CHANCE:
            raise InputError(
                "no_gap",
                "no cell of this {rows}x{cols} board is empty, so its tiles do not slide; solve it "
                "as a jigsaw, or name the empty cell with `blank`",
                rows=shape[0],
                cols=shape[1],
                box=detection.box,
            )
    board = as_board(choice.layout, choice.gap, shape)
    doubtful = sorted(board.tiles[cell] for cell in choice.doubted)
    doubts = list(doubts_of(detection, choice, doubtful))
    faces = dict(zip(board.tiles, map(to_image, found.faces), strict=True))
    tiles = tuple(faces[tile] for tile in sorted(faces))
    notes = (*readings.notes, *doubts)
    return Screenshot(board, tiles, detection.box, not doubts, tuple(doubtful), notes)


def _no_puzzle() -> InputError:
    return InputError(
        "no_puzzle",
        "found no picture puzzle here; if there is one, say where with `box`, `rows` and `cols`, "
        "and if its tiles are numbered, type their numbers instead",
    )

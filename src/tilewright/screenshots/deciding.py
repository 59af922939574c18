"""Which puzzle a picture shows, where its numbers, its blocks and its tiles may each be read."""

from dataclasses import replace
from typing import Any

import numpy as np

from tilewright.core.arrays import Float64s, UInt8s
from tilewright.core.control import current_run
from tilewright.core.errors import InputError
from tilewright.screenshots.comparing import best_marked, is_legible
from tilewright.screenshots.marked import cells_in_doubt, runs_off
from tilewright.screenshots.options import BLOCK_KINDS, Known
from tilewright.screenshots.refusals import NOT_FOUND, no_puzzle, numbers_only
from tilewright.screenshots.screenshot import Screenshot
from tilewright.screenshots.survey import Sighting
from tilewright.vision.views import Pyramid, side_lengths

Shot = Screenshot[Any]

_EVIDENT = 0.9  # The network's chance of a kind.
_PROMINENT = 0.15
_NEAR_EDGE, _LOPSIDED = 0.5, 0.05  # Of a cell.


def read_any(pixels: UInt8s, known: Known) -> Shot:
    current_run().report("finding the board")
    picture = Pyramid(pixels)
    shot = _likeliest(pixels, picture, known)
    if _may_go_on(shot, picture.size, known) and runs_off() not in shot.advice:
        return replace(shot, sure=False, advice=(*shot.advice, runs_off()))
    return shot


def _likeliest(pixels: UInt8s, picture: Pyramid, known: Known) -> Shot:
    # Numbers are read even if they are not wanted, so that they do not pass for a picture.
    also = ("numbers",) * ("picture" in known.kinds)
    sighting, marked = best_marked(picture, known._replace(kinds=known.kinds + also))
    may_be_tiles = sighting is not None and sighting.may_be_tiles
    if marked and marked.kind not in known.kinds:
        if marked.sure and not may_be_tiles and known.reference is None:
            raise numbers_only()
        marked = None
    if marked and ("picture" not in known.kinds or (_is_settled(marked) and not may_be_tiles)):
        return marked
    shows_numbers = sighting is not None and _is_of_numbers(sighting, picture)
    if "picture" not in known.kinds:
        raise numbers_only() if shows_numbers and "numbers" in known.kinds else no_puzzle()
    from tilewright.screenshots.pictured import read_tiles  # Most boards can do without it.

    try:
        tiles = read_tiles(pixels, picture, sighting, known)
    except InputError as error:
        if error.code not in NOT_FOUND:
            raise
        if marked and (marked.sure or error.code != "no_gap" or not may_be_tiles):
            return marked
        if shows_numbers and error.code != "no_gap":
            raise numbers_only() from error
        raise
    if marked:
        return _reconciled(marked, tiles, may_be_tiles)
    if shows_numbers and not tiles.sure and known.reference is None and known.box is None:
        raise numbers_only()
    return tiles


def _may_go_on(shot: Shot, size: Float64s, known: Known) -> bool:
    """Whether oblong tiles are short towards an edge of the picture, which may have cut them."""
    rows, cols = shot.board.rows, shot.board.cols
    axis = int(rows < cols)
    if rows == cols or shot.kind in BLOCK_KINDS or (known.cols, known.rows)[axis]:
        return False
    start, length = shot.box[axis], shot.box[axis + 2]
    margins = np.array([start, size[axis] - start - length]) * min(rows, cols) / length
    return bool(margins.min() < _NEAR_EDGE and np.ptp(margins) > _LOPSIDED)


def _is_settled(marked: Shot) -> bool:
    """Whether picture tiles could add nothing. Numbers that are hard to read may lie on some."""
    return marked.kind in BLOCK_KINDS or is_legible(marked)


def _is_of_numbers(sighting: Sighting, picture: Pyramid) -> bool:
    """Whether the picture is about a grid of numbers, and does not merely have a keypad in it."""
    share = side_lengths(sighting.grid.corners).prod() / picture.size.prod()
    return bool(sighting.kinds["numbers"] > _EVIDENT and share > _PROMINENT)


def _reconciled(marked: Shot, tiles: Shot, may_be_tiles: bool) -> Shot:
    """Return one reading of two. Numbers that are written on picture tiles settle their doubts."""
    if marked.kind == "numbers" and marked.board.tiles == tiles.board.tiles:
        is_settled = marked.sure and not tiles.sure
        return replace(marked, board=tiles.board) if is_settled else tiles
    if marked.sure and tiles.sure:
        return replace(marked, sure=False, advice=(*marked.advice, cells_in_doubt()))
    return tiles if tiles.sure or (may_be_tiles and not marked.sure) else marked

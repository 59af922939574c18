"""Which puzzle a picture shows, where its numbers, its blocks and its tiles may each be read."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from tilewright.core.arrays import Float64s, UInt8s
from tilewright.core.control import current_run
from tilewright.core.errors import InputError
from tilewright.screenshots.marked import as_screenshot, cells_in_doubt, runs_off
from tilewright.screenshots.options import BLOCK_KINDS, Known, checked_cell
from tilewright.screenshots.refusals import NOT_FOUND, no_puzzle, numbers_only
from tilewright.screenshots.screenshot import Screenshot
from tilewright.screenshots.survey import Sighting, readings, survey
from tilewright.vision.boxes import box_corners
from tilewright.vision.views import Pyramid, side_lengths

Shot = Screenshot[Any]

_UNLIKELY, _EVIDENT = 0.2, 0.9  # The network's chance of a kind.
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
    sighting, marked = _best_marked(picture, known._replace(kinds=known.kinds + also))
    may_be_tiles = sighting is not None and sighting.kinds["picture"] > _UNLIKELY
    if marked and marked.kind not in known.kinds:
        if marked.sure and not may_be_tiles and known.reference is None:
            raise numbers_only()
        marked = None
    if marked and ("picture" not in known.kinds or (_is_settled(marked) and not may_be_tiles)):
        return marked
    shows_numbers = sighting is not None and _is_of_numbers(sighting, picture)
    if "picture" not in known.kinds:
        raise numbers_only() if shows_numbers and "numbers" in known.kinds else no_puzzle()
    from tilewright.screenshots.pictured import read_tiles  # It loads the jigsaw's solver.

    is_placed = (may_be_tiles and known.box is None) or known.corners is not None
    try:
        tiles = read_tiles(
            pixels, picture, sighting.grid if sighting and is_placed else None, known
        )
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
    return marked.kind in BLOCK_KINDS or not _has_doubtful_cells(marked)


def _has_doubtful_cells(marked: Shot) -> bool:
    return any(each.code != "exit_in_doubt" for each in marked.advice) and not marked.sure


def _is_of_numbers(sighting: Sighting, picture: Pyramid) -> bool:
    """Whether the picture is about a grid of numbers, and does not merely have a keypad in it."""
    share = side_lengths(sighting.grid.corners).prod() / picture.size.prod()
    return bool(sighting.kinds["numbers"] > _EVIDENT and share > _PROMINENT)


def _best_marked(picture: Pyramid, known: Known) -> tuple[Sighting | None, Shot | None]:
    """Return the first sure reading of numbers or blocks, or else the best, with its board.

    Without a reading, the board is the clearest that was seen.
    """
    seen, found = [], []
    for sighting in _sightings(picture, known):
        seen.append(sighting)
        for reading in readings(picture, sighting, known.kinds, (known.rows, known.cols)):
            if _agrees(shot := as_screenshot(picture, reading), known):
                if not _has_doubtful_cells(shot):
                    return sighting, shot
                found.append((reading.quality, sighting, shot))
        if sighting.kinds["picture"] > _EVIDENT and sighting.grid.clarity > _EVIDENT:
            break
    if found:
        return max(found, key=lambda each: each[0])[1:]
    return max(seen, key=lambda each: (each.is_exact, each.grid.clarity), default=None), None


def _sightings(picture: Pyramid, known: Known) -> Iterator[Sighting]:
    """Corners are first taken as exact, and a box as rough."""
    near, ways = known.corners, [True, False]
    if near is None:
        near = None if known.box is None else np.array(box_corners(known.box), np.float64)
        ways = [False] if near is None else [False, True]
    for is_exact in ways:
        yield from survey(picture, near, is_exact)


def _agrees(shot: Shot, known: Known) -> bool:
    board = shot.board
    if (known.rows or board.rows, known.cols or board.cols) != (board.rows, board.cols):
        return False
    if known.blank is None:
        return True
    return (
        shot.kind == "numbers"
        and not board.tiles[checked_cell(known.blank, board.rows, board.cols)]
    )


def _reconciled(marked: Shot, tiles: Shot, may_be_tiles: bool) -> Shot:
    """Return one reading of two. Numbers that are written on picture tiles settle their doubts."""
    if marked.kind == "numbers" and marked.board.tiles == tiles.board.tiles:
        is_settled = marked.sure and not tiles.sure
        return replace(marked, board=tiles.board) if is_settled else tiles
    if marked.sure and tiles.sure:
        return replace(marked, sure=False, advice=(*marked.advice, cells_in_doubt()))
    return tiles if tiles.sure or (may_be_tiles and not marked.sure) else marked

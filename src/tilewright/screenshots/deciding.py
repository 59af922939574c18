"""Which puzzle a picture shows, where its numbers, its blocks and its tiles may each be read."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from tilewright.core.arrays import UInt8s
from tilewright.core.control import current_run
from tilewright.core.errors import InputError
from tilewright.screenshots.marked import as_screenshot, cells_in_doubt
from tilewright.screenshots.options import Known, checked_cell
from tilewright.screenshots.refusals import NOT_FOUND, no_puzzle, numbers_only
from tilewright.screenshots.screenshot import Screenshot
from tilewright.screenshots.survey import Sighting, readings, survey
from tilewright.vision.boxes import box_corners
from tilewright.vision.views import Pyramid, side_lengths

Shot = Screenshot[Any]

_UNLIKELY, _EVIDENT = 0.2, 0.9  # The network's chance of a kind.
_PROMINENT = 0.15


def read_any(pixels: UInt8s, known: Known) -> Shot:
    current_run().report("finding the board")
    picture = Pyramid(pixels)
    sighting, marked = _best_marked(picture, known)
    may_be_tiles = sighting is not None and sighting.kinds["picture"] > _UNLIKELY
    if marked and ("picture" not in known.kinds or (marked.sure and not may_be_tiles)):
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
                if shot.sure:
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

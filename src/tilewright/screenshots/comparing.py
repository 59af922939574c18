"""Which of the boards of numbers or blocks in a picture is the one that is being played."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from tilewright.core.messages import Message
from tilewright.screenshots.marked import as_screenshot
from tilewright.screenshots.options import Known, checked_cell
from tilewright.screenshots.screenshot import Screenshot, placed
from tilewright.screenshots.survey import Sighting, readings, survey
from tilewright.vision.boxes import Box, box_corners, shared_area
from tilewright.vision.views import Pyramid

_EVIDENT = 0.9
_SAME_PLACE, _THUMBNAIL, _APART = 0.93, 0.5, 0.15  # Shares of a board's area.


class _Found(NamedTuple):
    quality: float
    sighting: Sighting
    shot: Screenshot[Any]


def best_marked(picture: Pyramid, known: Known) -> tuple[Sighting | None, Screenshot[Any] | None]:
    """Return the best reading of numbers or blocks, with its board, or else the clearest board."""
    seen: list[Sighting] = []
    found: list[_Found] = []
    for sighting in _sightings(picture, known):
        box = placed(sighting.grid.corners, picture.size)["box"]
        if any(_is_taken(box, sighting, each) for each in found):
            continue
        seen.append(sighting)
        for reading in readings(picture, sighting, known.kinds, (known.rows, known.cols)):
            if _agrees(shot := as_screenshot(picture, reading), known):
                found.append(_Found(reading.quality, sighting, shot))
                if is_legible(shot):
                    break
        if sighting.kinds["picture"] > _EVIDENT and sighting.grid.clarity > _EVIDENT:
            break
    if found:
        return _in_play(found)[1:]
    return max(seen, key=lambda each: (each.is_exact, each.grid.clarity), default=None), None


def is_legible(shot: Screenshot[Any]) -> bool:
    """Return whether nothing is in doubt but the exit."""
    return shot.sure or all(each.code == "exit_in_doubt" for each in shot.advice)


def _in_play(found: list[_Found]) -> _Found:
    """A board beside it may be a thumbnail, or show the goal. Any other leaves the choice open."""
    boards: list[_Found] = []
    for each in sorted(found, key=lambda each: (not is_legible(each.shot), -each.quality)):
        if all(_are_apart(each.shot.box, other.shot.box) for other in boards):
            boards.append(each)
    boards = [each for each in boards if not each.shot.board.is_solved] or boards[:1]
    largest = max(_area(each.shot.box) for each in boards)
    best, *others = (each for each in boards if _area(each.shot.box) > _THUMBNAIL * largest)
    if all(each.shot.board == best.shot.board for each in others):
        return best
    doubt = Message("other_boards", "The picture shows more than one board. `box` would settle it.")
    return best._replace(shot=replace(best.shot, sure=False, advice=(*best.shot.advice, doubt)))


def _is_taken(box: Box, sighting: Sighting, found: _Found) -> bool:
    """Whether a reading leaves no need to read this board. A second try could be sure by luck."""
    board = found.shot.box
    if is_legible(found.shot):
        return not _are_apart(box, board) or _area(box) < _THUMBNAIL * _area(board)
    is_here = shared_area(box, board) > _SAME_PLACE * max(_area(box), _area(board))
    return is_here and sighting.is_exact == found.sighting.is_exact and found.shot.kind != "numbers"


def _are_apart(first: Box, second: Box) -> bool:
    return shared_area(first, second) < _APART * min(_area(first), _area(second))


def _area(box: Box) -> int:
    return box[2] * box[3]


def _sightings(picture: Pyramid, known: Known) -> Iterator[Sighting]:
    """Corners are first taken as exact, and a box as rough."""
    near, ways = known.corners, [True, False]
    if near is None:
        near = None if known.box is None else np.array(box_corners(known.box), np.float64)
        ways = [False] if near is None else [False, True]
    for is_exact in ways:
        yield from survey(picture, near, is_exact)


def _agrees(shot: Screenshot[Any], known: Known) -> bool:
    board = shot.board
    if (known.rows or board.rows, known.cols or board.cols) != (board.rows, board.cols):
        return False
    if known.blank is None:
        return True
    return (
        shot.kind == "numbers"
        and not board.tiles[checked_cell(known.blank, board.rows, board.cols)]
    )

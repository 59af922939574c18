"""Judging an attempt: whether it is an answer, whether it is sure, and what to do if not."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tilewright.core.messages import Message
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.verdict.score import Attempt
from tilewright.jigsaw.verdict.solved import SOME_DETAIL
from tilewright.jigsaw.verdict.sure import SURE, chance_of
from tilewright.vision.levels import luma

_WELL_JOINED, _HARDLY_JOINED, _SOME_CONFIDENCE = 0.9, 0.8, 0.45  # In confidence.
_LIKELY_READING, _JOINED, _PLAIN_CUT = 0.5, 1.5, 3.0  # In log odds.
_FIRM_FRAME = 0.98
_ROUGH = 1.2  # Noise has the square root of 2.

_RECTANGLES_ONLY = Message(
    "rectangles_only",
    "The solver takes a picture that was cut into rectangles and shuffled, or photographs of "
    "interlocking pieces that lie apart on a plain background of another colour.",
)
_NOTHING_JOINS = Message("nothing_joins", "No piece edges match.")


class Verdict(NamedTuple):
    """Whether each picture is `sure`. With a `reason`, there is no picture to offer."""

    sure: tuple[bool, ...]
    advice: tuple[Message, ...] = ()
    reason: Message | None = None
    is_unscrambled: bool = False


def judge(attempt: Attempt, odds: float, *, goes_by_seams: bool, fits_turned: bool) -> Verdict:
    """Return the verdict, given the log odds of the attempt's reading against all others.

    `goes_by_seams` is false if something else placed the pieces, such as pins or a reference.
    """
    unsure = (False,) * len(attempt.pictures)
    if attempt.reason or len(attempt.reading.pieces) == 1:
        return Verdict(unsure, reason=attempt.reason)
    if fits_turned:
        advice = Message(
            "try_rotate", "Many pieces fit better when turned. Try again with `rotate`."
        )
        return Verdict(unsure, (advice,))
    if goes_by_seams and nothing_joins(attempt):
        return Verdict(unsure, (_NOTHING_JOINS, _RECTANGLES_ONLY), _NOTHING_JOINS)
    if goes_by_seams and attempt.is_unchanged:
        advice = Message("not_scrambled", "This picture does not look scrambled, and is unchanged.")
        return Verdict(unsure, (advice, _RECTANGLES_ONLY), is_unscrambled=True)
    if _have_sockets(attempt):
        return Verdict(unsure, (_RECTANGLES_ONLY,))
    sure = tuple(chance_of(picture, attempt, odds) >= SURE for picture in attempt.pictures)
    return Verdict(sure, () if all(sure) or not goes_by_seams else tuple(_doubts(attempt, odds)))


def nothing_joins(attempt: Attempt) -> bool:
    """Return whether the seams are all broken, or say nothing."""
    if attempt.pictures[0].stated or attempt.reading.pieces.interlock:
        return False
    if attempt.is_unchanged and attempt.reading.has_faint_cuts:
        return _is_noise(attempt.pictures[0].picture)
    seams = attempt.pictures[0].seams
    if not seams.join.size or (attempt.is_unchanged and np.median(seams.detail) < SOME_DETAIL):
        return False
    beyond_guessing = seams.confidence.mean() - 1 / len(attempt.reading.pieces)
    is_believed = attempt.comparison is not None and beyond_guessing > _SOME_CONFIDENCE
    return bool(np.quantile(seams.join, 0.9) < _JOINED and not is_believed)


def _is_noise(picture: Pixels) -> bool:
    """Return whether neighbouring pixels are hardly more alike than any two."""
    levels = luma(picture).ravel()
    return bool(np.abs(np.diff(levels)).mean() > _ROUGH * np.abs(levels - levels.mean()).mean())


def _have_sockets(attempt: Attempt) -> bool:
    """Return whether clear parts of the pieces mostly meet opaque ones."""
    solved = attempt.pictures[0]
    picture, rows = solved.picture, len(solved.poses)
    if picture.shape[2] not in (2, 4) or rows == 1 or np.any(solved.poses < 0):
        return False
    lines = np.arange(1, rows) * len(picture) // rows
    above, below = (picture[lines + shift, :, -1] > 0 for shift in (-1, 0))
    return bool(np.sum(above != below) > 0.5 * np.sum(~above | ~below) > 0.02 * above.size)


def _doubts(attempt: Attempt, odds: float) -> Iterator[Message]:
    solved = attempt.pictures[0]
    seams, grid = solved.seams, attempt.reading.pieces.grid
    if solved.stated or not (seams.join.size or solved.is_open):
        return
    detailed = seams.confidence[seams.detail > SOME_DETAIL]
    if attempt.reading.pieces.interlock:
        if solved.is_open:
            yield Message(
                "in_groups",
                "The pieces do not make one whole puzzle, and any separate groups are shown "
                "apart. If none is missing: the puzzle must be cut in rows and columns, and "
                "photographed from above, in soft light, on a colour that is not in it.",
            )
    elif attempt.reading.uncut > _PLAIN_CUT and grid and not grid.likely:
        yield Message(
            "stray_cuts", "Straight edges cross the pieces, and may be cuts. If so, give `piece`."
        )
    elif odds < _LIKELY_READING or (detailed.size and detailed.mean() < _HARDLY_JOINED):
        yield _RECTANGLES_ONLY
    elif seams.confidence.mean() > _WELL_JOINED and solved.frame_confidence < _FIRM_FRAME:
        yield Message(
            "frame_in_doubt",
            "The pieces join, but the picture may be shifted round its frame. "
            "If it is, put that right with `roll`.",
        )

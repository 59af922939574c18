"""The last word on a result: whether it is sure and, if not, what a person can do about it."""

from dataclasses import replace

import numpy as np

from tilewright.core.messages import Message
from tilewright.core.pictures import Pixels, to_rgb
from tilewright.jigsaw.reading.grid import size_text
from tilewright.jigsaw.result import Result
from tilewright.jigsaw.verdict.attempt import Attempt
from tilewright.jigsaw.verdict.layout import confidence_of

_WELL_JOINED, _HARDLY_JOINED = 0.9, 0.7  # In confidence.
_CLEAR_FRAME = 0.9
_SAME_COLOUR = 14
_FEWEST_SOCKETS = 6
_ALONG_AN_EDGE = np.array([0.5, 0.46, 0.54, 0.1, 0.25, 0.75, 0.9])  # The middle, then beside it.

TRY_ROTATE = Message("try_rotate", "Many pieces fit better when turned. Try again with `rotate`.")
_FRAME_IN_DOUBT = Message(
    "frame_in_doubt",
    "The pieces join, but the picture may be shifted round its frame. "
    "If it is, put that right with `roll`.",
)
_RECTANGLES_ONLY = Message(
    "rectangles_only",
    "The solver takes a picture that was cut into rectangles of one size and shuffled. "
    "It cannot solve pieces with tabs, or a photograph of a real puzzle.",
)


def judged(attempt: Attempt, *, grid_was_tested: bool = False) -> Result:
    """`grid_was_tested` says that any finer grid has been solved too, and was no better."""
    result = attempt.result
    if result.status != "solved" or len(result.pieces) == 1 or min(result.piece) == 1:
        return replace(result, sure=False)
    faults = _faults(attempt, grid_was_tested)
    sure = attempt.layout_is_sure and not faults
    if not (sure or faults) and _may_be_rolled(attempt):
        faults = [_FRAME_IN_DOUBT]
    settled = ("try_rotate", "weak_grid") if sure else ()
    notes = [note for note in result.advice if note.code not in settled]
    pictures = tuple(replace(each, sure=Attempt(each).layout_is_sure) for each in result.pictures)
    return replace(result, sure=sure, advice=(*notes, *faults), pictures=pictures)


def _faults(attempt: Attempt, grid_was_tested: bool) -> list[Message]:
    """What speaks against the input or the grid, however well the pieces may seem to join."""
    result = attempt.result
    if (size := attempt.finer_size) and not grid_was_tested:
        return [
            Message(
                "cuts_remain",
                "Cuts remain within the pieces, which may really be {size} pixels. "
                "Try that with `piece`.",
                size=size_text(size),
                likely=[size],
            )
        ]
    if attempt.nothing_joins:
        return [
            Message("nothing_joins", "No picture runs on from one piece to another."),
            _RECTANGLES_ONLY,
        ]
    if not attempt.is_judged and _have_sockets(result.pieces.pixels):
        return [_RECTANGLES_ONLY]
    if not attempt.was_scrambled:
        return [Message("not_scrambled", "This picture does not look scrambled."), _RECTANGLES_ONLY]
    if attempt.has_stray_cuts and grid_was_tested:
        return [
            Message(
                "stray_cuts",
                "Straight edges cross the pieces, and may be cuts. If so, give `piece`.",
            )
        ]
    has_detail = ~attempt.seams.is_blank
    if attempt.is_judged or not has_detail.any():
        return []
    confidence = confidence_of(result, attempt.seams)[has_detail].mean()
    return [_RECTANGLES_ONLY] if confidence < _HARDLY_JOINED else []


def _have_sockets(pieces: Pixels) -> bool:
    """Whether one colour, the table's, fills the middle of many edges and hardly shows beside."""
    some = pieces[:: len(pieces) // 32 + 1]
    rims = []
    for face in (some, some.swapaxes(1, 2)):
        depth, length = face.shape[1] // 16, face.shape[2]
        rims.append(face[:, [depth, -1 - depth]][:, :, (length * _ALONG_AN_EDGE).astype(int)])
    spots = to_rgb(np.concatenate(rims)).reshape(-1, len(_ALONG_AN_EDGE), 3)
    levels = np.ascontiguousarray(spots.T, np.int16)[:, :, np.newaxis]  # Channel, spot, 1, edge.
    are_alike = abs(levels - levels[:, :1].swapaxes(2, 3)).max(axis=0) <= _SAME_COLOUR
    sockets, shoulders = are_alike[:3].all(axis=0), are_alike[3:]
    is_table = sockets.mean(axis=1) > np.maximum(0.2, 5 * shoulders.mean(axis=(0, 2)))
    return bool((is_table & (sockets.sum(axis=1) >= _FEWEST_SOCKETS)).any())


def _may_be_rolled(attempt: Attempt) -> bool:
    result = attempt.result
    is_joined = result.confidence > _WELL_JOINED and not attempt.is_judged
    return is_joined and result.frame_confidence < _CLEAR_FRAME

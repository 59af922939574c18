"""Which way up a finished cardboard puzzle belongs."""

import cv2
import numpy as np

from tilewright.core.arrays import UInt8s
from tilewright.core.pictures import Pixels, to_rgb
from tilewright.jigsaw.output.assembled import Assembly
from tilewright.jigsaw.poses import placing_of
from tilewright.jigsaw.verdict.solved import Solved

_SIDE, _FEATURES = 700, 1500
_CLEAR_MATCH, _LEAST_LEAD = 0.75, 5
_LAID_ALIKE = 0.7  # The share of pieces.


def turns_to_upright(solved: Solved, reference: Pixels | None) -> tuple[int, bool]:
    """Return the clockwise quarter turns to give a picture, and whether the reference told them."""
    layout, turns, _ = placing_of(solved.poses, 1)
    if reference is not None and solved.pieces.table:
        picture = Assembly.of(solved.pieces.table, layout, turns, *solved.confidence).drawn.pixels
        if (turn := _turns_between(to_rgb(picture), to_rgb(reference))) is not None:
            return turn, True
    counts = np.bincount(-turns[layout >= 0] % 4, minlength=4)
    if counts.max() > _LAID_ALIKE * counts.sum():
        return int(counts.argmax()), False
    return int(len(layout) > layout.shape[1]), False


def _turns_between(picture: UInt8s, other: UInt8s) -> int | None:
    """SIFT's matches vote, so a box's lettering and borders do no harm."""
    sift, found = cv2.SIFT.create(_FEATURES), []
    for each in (picture, other):
        size = [max(length * _SIDE // max(each.shape), 1) for length in each.shape[1::-1]]
        found.append(
            sift.detectAndCompute(cv2.resize(each, size, interpolation=cv2.INTER_AREA), None)
        )
    (ours, our_looks), (theirs, their_looks) = found
    if min(len(ours), len(theirs)) < 2:
        return None
    pairs = cv2.BFMatcher().knnMatch(our_looks, their_looks, k=2)
    matches = [best for best, second in pairs if best.distance < _CLEAR_MATCH * second.distance]
    angles = np.array([theirs[each.trainIdx].angle - ours[each.queryIdx].angle for each in matches])
    votes = np.bincount(np.rint(angles / 90).astype(int) % 4, minlength=4)
    return int(votes.argmax()) if votes.max() > _LEAST_LEAD + 2 * np.sort(votes)[-2] else None

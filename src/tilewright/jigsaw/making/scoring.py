"""How close a layout comes to the key.

Each cell is reduced to a *look*: a number for its piece and motion. Strictly, every pose has a
look of its own; where identical pieces are interchangeable, they share one.
"""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Protocol

import numpy as np

from tilewright.core.arrays import Int64s
from tilewright.core.errors import InputError, quoted
from tilewright.core.files import StrPath
from tilewright.core.options import documented
from tilewright.jigsaw.making.keys import Arrangement, Key, read_result
from tilewright.jigsaw.poses import EMPTY, first_poses, motions, pieces_of, poses_of, table_moved

SCORE_VERSION = 1

_FACES = 2
_ABSENT = -2  # In the truth, where it must match no cell of a result.


class _Record(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Accuracy:
    """The shares, from 0 to 1, of pieces in their own cell and of true neighbours kept together."""

    direct: float
    neighbour: float
    perfect: bool


@dataclass(frozen=True)
class Score(Accuracy):
    """The strict accuracy, and the same with identical pieces counted as interchangeable."""

    interchangeable: Accuracy

    def to_dict(self) -> dict[str, Any]:
        return {"version": SCORE_VERSION, "puzzle": "jigsaw", **asdict(self)}


@documented(
    result="A `Result`, its JSON form or a file of that.",
    key="A `Key`, its JSON form or a file of that.",
)
def score(
    result: _Record | Mapping[str, Any] | StrPath, key: Key | Mapping[str, Any] | StrPath
) -> Score:
    """Return how much of a result agrees with a key.

    The picture may be turned as a whole, or flipped if its pieces were: the best way counts.
    Where both name their files, pieces that the solver was never given do not count, and of
    several pictures the one most like the key's is scored.
    """
    if not isinstance(key, Key):
        key = Key.read(key) if isinstance(key, str | os.PathLike) else Key.from_dict(key)
    offered = read_result(result)
    numbers = _numbers_in_key(offered, key)
    truth = poses_of(key.layout, key.turns, key.mirrored or False, _FACES)
    truth[~np.isin(pieces_of(truth, _FACES), numbers)] = _ABSENT
    views = []
    for layout, turns, mirrored in offered.pictures:
        if offered.found and key.found:  # No side of a loose piece is its top, so angles tell.
            angles = [
                ours.angle - key.found[n].angle
                for ours, n in zip(offered.found, numbers, strict=True)
            ]
            turns = np.rint(np.divide(angles, 90)).astype(np.int64)[layout]
        table = poses_of(np.append(numbers, EMPTY)[layout], turns, mirrored, _FACES)
        faces = 2 if key.mirrored or mirrored.any() else 1
        views += [table_moved(table, motion) for motion in motions(4, faces)]
    looks = np.arange(first_poses(truth.size, _FACES))
    strict = _accuracy(looks, views, truth)
    for group in key.identical:
        poses = [first_poses(piece, _FACES) + motion for piece, motion in group]
        looks[poses] = min(poses, default=0)
    return Score(**asdict(strict), interchangeable=_accuracy(looks, views, truth))


def _numbers_in_key(offered: Arrangement, key: Key) -> Int64s:
    """The key's number for each offered piece, by places or file names if both have them."""
    if offered.found and key.found:
        ours, theirs = (
            np.array([f.centre for f in each.found or ()]) @ [1, 1j] for each in (offered, key)
        )
        return np.asarray(abs(ours[:, np.newaxis] - theirs).argmin(axis=1))
    if offered.files is None or key.files is None:
        if offered.piece_count != key.rows * key.cols:
            raise InputError(
                "counts_differ",
                "the result has {count} pieces, but the key has {expected}",
                count=offered.piece_count,
                expected=key.rows * key.cols,
            )
        return np.arange(offered.piece_count)
    # Without the suffix, so that pieces may have been converted to another format.
    number_of = {name.rsplit(".", 1)[0]: number for number, name in enumerate(key.files)}
    numbers = [number_of.pop(name.rsplit(".", 1)[0], EMPTY) for name in offered.files]
    if EMPTY in numbers and not (offered.is_mixed and max(numbers) > EMPTY):
        name = quoted(offered.files[numbers.index(EMPTY)])
        raise InputError("piece_not_in_key", "the key has no piece named {name}", name=name)
    return np.array(numbers, np.int64)


def _accuracy(looks: Int64s, views: list[Int64s], truth: Int64s) -> Accuracy:
    truth, *views = (np.where(table < 0, table, looks[table]) for table in (truth, *views))
    true_pairs, pieces = _pairs(truth), max(1, int(np.sum(truth >= 0)))
    direct, neighbour = 0.0, 0.0
    for seen in views:
        overlap = tuple(map(slice, map(min, seen.shape, truth.shape)))
        direct = max(direct, int(np.sum(seen[overlap] == truth[overlap])) / pieces)
        kept = (_pairs(seen) & true_pairs).total()
        neighbour = max(neighbour, kept / true_pairs.total() if true_pairs else direct)
    return Accuracy(direct, neighbour, direct == 1)


def _pairs(cells: Int64s) -> Counter[tuple[str, int, int]]:
    """How often each look lies left of, or above, each other look."""
    sides = {"left of": (cells[:, :-1], cells[:, 1:]), "above": (cells[:-1], cells[1:])}
    return Counter(
        (side, first, second)
        for side, (firsts, seconds) in sides.items()
        for first, second in zip(firsts.ravel().tolist(), seconds.ravel().tolist(), strict=True)
        if first >= 0 and second >= 0
    )

"""How close a layout comes to the key.

Each cell is reduced to a *look*: a number for its piece and turn. Strictly, every pose has a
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
from tilewright.jigsaw.keys import Arrangement, Key, read_result

SCORE_VERSION = 1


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


def score(
    result: _Record | Mapping[str, Any] | StrPath, key: Key | Mapping[str, Any] | StrPath
) -> Score:
    """Compare a result with a key. Each may be the object, its JSON form or a file of that.

    The picture may be turned as a whole: the best of the four turns counts.
    """
    if not isinstance(key, Key):
        key = Key.read(key) if isinstance(key, str | os.PathLike) else Key.from_dict(key)
    offered = read_result(result)
    layout, turns = _in_numbers_of(key, offered), np.array(offered.turns)
    looks = np.arange(4 * key.rows * key.cols).reshape(-1, 4)
    strict = _accuracy(looks, layout, turns, key)
    for group in key.identical:
        for piece, turn in group:
            looks[piece, turn] = looks[group[0]]
    return Score(**asdict(strict), interchangeable=_accuracy(looks, layout, turns, key))


def _in_numbers_of(key: Key, offered: Arrangement) -> Int64s:
    """The offered layout in the key's piece numbers, which file names settle if both have them."""
    layout = np.array(offered.layout)
    count = int(layout.max()) + 1
    if count != key.rows * key.cols:
        raise InputError(f"the result has {count} pieces, but the key has {key.rows * key.cols}")
    if offered.files is None or key.files is None:
        return layout
    # Without the suffix, so that pieces may have been converted to another format.
    number_of = {name.rsplit(".", 1)[0]: number for number, name in enumerate(key.files)}
    numbers = [number_of.pop(name.rsplit(".", 1)[0], -1) for name in offered.files]
    if -1 in numbers:
        raise InputError(f"the key has no piece named {quoted(offered.files[numbers.index(-1)])}")
    return np.where(layout < 0, -1, np.array(numbers)[layout])


def _accuracy(looks: Int64s, layout: Int64s, turns: Int64s, key: Key) -> Accuracy:
    truth = looks[np.array(key.layout), np.array(key.turns)]
    true_pairs = _pairs(truth)
    direct, neighbour = 0.0, 0.0
    for turn in range(4):
        seen = np.rot90(np.where(layout < 0, -1, looks[layout, (turns + turn) % 4]), -turn)
        overlap = np.s_[: min(len(seen), key.rows), : min(seen.shape[1], key.cols)]
        direct = max(direct, int((seen[overlap] == truth[overlap]).sum()) / truth.size)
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
    )

"""Setting apart the groups of a table that join within themselves, but not with one another."""

import numpy as np

from tilewright.core.arrays import Bools, Int64s
from tilewright.jigsaw.poses import EMPTY
from tilewright.jigsaw.search.placement import segments


def groups_of(poses: Int64s, across: Bools, down: Bools) -> list[Int64s]:
    """Return a table for each group that these seams hold together, the largest first."""
    filled = poses >= 0
    numbers = segments(across & filled[:, 1:] & filled[:, :-1], down & filled[1:] & filled[:-1])
    groups = []
    for number in np.unique(numbers[filled]):
        own = numbers == number
        groups.append(np.where(own, poses, EMPTY)[np.ix_(own.any(axis=1), own.any(axis=0))])
    return sorted(groups, key=lambda group: -int(np.sum(group >= 0)))


def set_apart(groups: list[Int64s]) -> Int64s:
    """Return one table in which no two groups touch. Each takes the first place that has room."""
    rooms = [np.add(group.shape, 1) for group in groups]
    width = max(max(cols for _, cols in rooms), int(np.sqrt(1.2 * np.prod(rooms, axis=1).sum())))
    table = np.full((sum(rows for rows, _ in rooms), width), EMPTY)
    taken = np.zeros(table.shape, bool)
    for group, room in zip(groups, rooms, strict=True):
        is_free = ~np.lib.stride_tricks.sliding_window_view(taken, tuple(room)).any(axis=(2, 3))
        top, left = np.unravel_index(is_free.argmax(), is_free.shape)
        table[top : top + len(group), left : left + group.shape[1]] = group
        taken[top : top + room[0], left : left + room[1]] = True
    rows, cols = np.nonzero(table >= 0)
    return table[: rows.max() + 1, : cols.max() + 1]

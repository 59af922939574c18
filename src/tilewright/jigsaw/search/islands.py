"""Sorting a bag of pieces into its pictures.

An *island* is a rectangle of pieces that belong together. Its heart is the largest group, in a
freely grown patch, that is joined by loops of sound seams. It then gains a line of pieces at a
time: at first alone, while the lines are clearly right, and at last in competition with the other
islands, for the skies and other plain pieces that are left.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Bools, Int64s, UInt64s
from tilewright.core.control import Run
from tilewright.jigsaw.costs.table import Costs
from tilewright.jigsaw.poses import (
    motion_undoing,
    motions,
    pieces_of,
    table_moved,
)
from tilewright.jigsaw.search.belonging import line_doubt, loops_in, without_misfits
from tilewright.jigsaw.search.growth import completed
from tilewright.jigsaw.search.patches import grow_patch
from tilewright.jigsaw.search.placement import OPEN, piece_count

_PATCHES = 3
_FEWEST_PIECES, _LEAST_SHARE = 4, 0.015  # Of the largest island, for another to count as a picture.

_CLEARLY_RIGHT, _PLAUSIBLE = -0.05, 0.2  # The doubt about a line.
_LINES_HEEDED = 6


class Island(NamedTuple):
    """A table of poses, and the pieces that are beyond doubt its own."""

    poses: Int64s
    own: Int64s


class _Line(NamedTuple):
    doubt: float
    grown: Int64s


def find_islands(costs: Costs, wanted: int | None, rng: UInt64s, run: Run) -> list[Island]:
    """The `wanted` largest islands, or all that are large enough to be pictures."""
    tables: list[Int64s] = []
    while not (tables and run.should_stop()) and (table := _next_island(costs, tables, rng)).size:
        run.report("sorting into pictures")
        tables += _widened(costs, [table], _pieces_in(costs, tables), _CLEARLY_RIGHT, rng, run)
        if len(tables) > (wanted or 0) and not _is_picture(costs, tables[-1], tables):
            break
    tables = _with_fragments_joined(costs, tables)
    tables = tables[:wanted] if wanted else [t for t in tables if _is_picture(costs, t, tables)]
    owns = [pieces_of(table[_corners(loops_in(costs, table))], costs.faces) for table in tables]
    tables = _widened(costs, tables, _pieces_in(costs, []), _PLAUSIBLE, rng, run)
    return [Island(*island) for island in zip(tables, owns, strict=True)]


def _is_picture(costs: Costs, table: Int64s, tables: list[Int64s]) -> bool:
    """A few strays may close a loop by chance."""
    return bool(loops_in(costs, table).sum() >= _LEAST_SHARE * max(map(np.size, tables)))


def _with_fragments_joined(costs: Costs, tables: list[Int64s]) -> list[Int64s]:
    """The tables, largest first. A small one that fits a side of another as a block joins it."""
    whole: list[Int64s] = []
    for table in sorted(tables, key=np.size, reverse=True):
        offers = [
            (line, number)
            for number, large in enumerate(whole)
            if 2 * table.size <= large.size
            for line in _joinings(costs, large, table)
        ]
        line, number = min(offers, key=lambda offer: offer[0].doubt, default=(None, 0))
        if line and line.doubt < _PLAUSIBLE:
            whole[number] = line.grown
        else:
            whole.append(table)
    return whole


def _joinings(costs: Costs, large: Int64s, small: Int64s) -> Iterator[_Line]:
    """Each way to lay the small table along most of a side of the large one."""
    for turn, motion in product(range(4), motions(costs.turns, costs.faces)):
        below, above = table_moved(large, turn), table_moved(table_moved(small, motion), turn)
        spare = below.shape[1] - above.shape[1]
        for left in range(spare + 1 if spare < above.shape[1] else 0):
            both = np.vstack(
                [np.pad(above, ((0, 0), (left, spare - left)), constant_values=OPEN), below]
            )
            lines = both[len(above) - 1 : len(above) + _LINES_HEEDED]
            meet = np.all(lines[:2] >= 0, axis=0)
            if 2 * meet.sum() > above.shape[1]:
                doubt = line_doubt(costs, np.where(meet, lines, OPEN))
                yield _Line(doubt, table_moved(both, motion_undoing(turn)))


def _next_island(costs: Costs, found: list[Int64s], rng: UInt64s) -> Int64s:
    """The heart of another island, with its gaps filled. It has no cells if there is none."""
    taken = _pieces_in(costs, found)
    if np.sum(~taken) < _FEWEST_PIECES:
        return np.zeros((0, 0), np.int64)
    hearts = [_heart(costs, grow_patch(costs, rng, taken).poses) for _ in range(_PATCHES)]
    heart = max(hearts, key=lambda table: int(np.sum(table >= 0)))
    return without_misfits(costs, completed(costs, heart, rng, taken)[1]) if heart.size else heart


def _heart(costs: Costs, patch: Int64s) -> Int64s:
    from scipy import ndimage

    loops = loops_in(costs, patch)
    if not loops.any():
        return patch[:0, :0]
    # Two pictures may be joined by a loop or two by chance, so narrow necks are cut.
    opened = (ndimage.binary_opening(loops, np.ones((side, side))) for side in (3, 2, 1))
    groups = ndimage.label(next(wide for wide in opened if wide.any()))[0]
    largest = 1 + np.bincount(groups.ravel())[1:].argmax()
    table = np.where(_corners(groups == largest), patch, OPEN)
    while True:  # Its outermost lines go, the emptiest first, until all are half full.
        views = [table_moved(table, turn) for turn in range(4)]
        fullness = [np.mean(view[0] >= 0) for view in views]
        turn = int(np.argmin(fullness))
        if fullness[turn] >= 0.5:
            return table
        table = table_moved(views[turn][1:], motion_undoing(turn))


def _corners(loops: Bools) -> Bools:
    padded = np.pad(loops, 1)
    return padded[:-1, :-1] | padded[1:, :-1] | padded[:-1, 1:] | padded[1:, 1:]


def _widened(
    costs: Costs, tables: list[Int64s], taken: Bools, most_doubt: float, rng: UInt64s, run: Run
) -> list[Int64s]:
    """Add the least doubtful line to any side of any table, again and again."""
    tables = list(tables)
    while tables and not run.should_stop():
        used = taken | _pieces_in(costs, tables)
        offers = [
            (_with_line(costs, table, turn, used, rng), number)
            for number, table in enumerate(tables)
            for turn in range(4)
        ]
        line, number = min(offers, key=lambda offer: offer[0].doubt)
        if line.doubt > most_doubt:
            break
        tables[number] = line.grown
    return tables


def _with_line(costs: Costs, table: Int64s, turn: int, taken: Bools, rng: UInt64s) -> _Line:
    """A table with one more line, on the side that so many turns bring to the top."""
    view = table_moved(table, turn)
    if np.all(view[0] == OPEN):
        return _Line(np.inf, table)
    strip = np.vstack([np.full_like(view[0], OPEN), view[:2]])
    strip = completed(costs, table_moved(strip, motion_undoing(turn)), rng, taken)[1]
    strip = table_moved(without_misfits(costs, strip), turn)
    grown = table_moved(np.vstack([strip[0], view]), motion_undoing(turn))
    return _Line(line_doubt(costs, np.vstack([strip[0], view[:_LINES_HEEDED]])), grown)


def _pieces_in(costs: Costs, tables: list[Int64s]) -> Bools:
    present = np.zeros(piece_count(costs), bool)
    for table in tables:
        present[pieces_of(table[table >= 0], costs.faces)] = True
    return present

"""The seam measures. Each takes pieces and the ways that they may lie, and gives their costs."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, Int64s, UInt8s
from tilewright.core.control import Run
from tilewright.core.errors import InputError
from tilewright.core.pictures import Pixels, to_rgb
from tilewright.jigsaw.costs.odds import Joins
from tilewright.jigsaw.costs.table import Costs
from tilewright.jigsaw.inputs.pieces import Pieces, thinned
from tilewright.jigsaw.options import Misfits
from tilewright.jigsaw.poses import pixels_moved
from tilewright.jigsaw.seams.all_pairs import (
    MOST_POSES,
    costs_of_joins,
    costs_of_misfits,
    in_all_poses,
    join_lookup,
)
from tilewright.jigsaw.seams.general.comparing import general_joins
from tilewright.jigsaw.seams.photographs.comparing import compare_pieces

_STROKES_AND_GENERAL = np.array([0.45, 0.8], np.float32)  # Their weights, when they are summed.


class Comparison(NamedTuple):
    """The costs, and the `blank` pieces, of whose seams the measure can say nothing.

    For a table of poses, `drops` gives how much lower to draw each piece, if strips have slipped.
    Pixels side by side say little of a seam between tabs, frayed strips or framed tiles. There,
    `joins` gives the log odds for pairs of edges.
    """

    costs: Costs
    blank: Int64s = np.zeros(0, np.int64)
    drops: Callable[[Int64s], tuple[int, ...] | None] = lambda _: None
    joins: Callable[[Int64s], Float32s] | None = None


class Measure(NamedTuple):
    """`compare` takes pieces, their turns and their faces. It gives None if it is interrupted."""

    kind: Literal["photograph", "general", "print", "tiles", "cardboard"]
    compare: Callable[[Pieces, int, int, Run], Comparison | None]


def for_photographs(name: str = "auto") -> Measure:
    def compare(pieces: Pieces, turns: int, faces: int, run: Run) -> Comparison | None:
        costs = compare_pieces(thinned(pieces), name, turns, faces, run)
        return costs and Comparison(costs)

    return Measure("photograph", compare)


def for_any_picture(is_stained: bool = False) -> Measure:
    def compare(pieces: Pieces, turns: int, faces: int, run: Run) -> Comparison:
        run.report("comparing edges", 0.0)
        joins = general_joins(in_all_poses(pieces.pixels, turns, faces), is_stained)
        return Comparison(costs_of_joins(joins, turns, faces, run))

    return Measure("general", compare)


def for_print() -> Measure:
    return Measure("print", partial(_by_strokes, with_general=False))


def for_paper(is_print: bool) -> Measure:
    """Return the general measure and that for print together, which seldom err alike."""
    return Measure("print" if is_print else "general", partial(_by_strokes, with_general=True))


def _by_strokes(
    pieces: Pieces, turns: int, faces: int, run: Run, with_general: bool
) -> Comparison | None:
    # A photograph does not wait for these.
    from tilewright.jigsaw.seams.pages.comparing import Page

    poses = in_all_poses(pieces.pixels, turns, faces)
    if (page := Page.read(poses, run)) is None:
        return None
    joins, blank = page.joins(), np.setdiff1d(range(len(pieces)), page.marked // (turns * faces))
    if with_general:  # It sees more on a piece than ink.
        both = np.array([joins, general_joins(poses)])
        joins, blank = Joins(*np.tensordot(_STROKES_AND_GENERAL, both, 1)), blank[:0]
    costs = costs_of_joins(joins, turns, faces, run)
    may_slip = not with_general and page.strokes and page.strokes.slips is not None
    lookup = join_lookup(joins, turns, faces) if may_slip else None
    return Comparison(costs, blank, partial(page.drops, turns=turns, faces=faces), lookup)


def for_cardboard() -> Measure:
    def compare(pieces: Pieces, _: int, faces: int, run: Run) -> Comparison:
        from tilewright.jigsaw.seams.cardboard import compare_sides

        if faces > 1:
            raise InputError(
                "mirror_with_tabs",
                "`mirror` is not for interlocking pieces; lay them all one face up",
            )
        assert pieces.table is not None
        assert pieces.table.sides is not None
        costs, joins = compare_sides(pieces.table.sides, run)
        return Comparison(costs, joins=joins)

    return Measure("cardboard", compare)


def for_tiles(join: Callable[[UInt8s], Joins]) -> Measure:
    """Return the measure for a game's tiles, given the joins of a stack of them."""

    def compare(pieces: Pieces, turns: int, faces: int, run: Run) -> Comparison:
        joins = join(to_rgb(in_all_poses(pieces.pixels, turns, faces)))
        costs = costs_of_joins(joins, turns, faces, run)
        return Comparison(costs, joins=join_lookup(joins, turns, faces))

    return Measure("tiles", compare)


def of_function(misfits: Misfits) -> Measure:
    """Return the measure for a caller's own function, which rates pieces side by side."""

    def rated(poses: Pixels) -> Float32s:
        table = np.asarray(misfits(poses, poses), np.float32)
        if (
            table.shape != (len(poses),) * 2
            or not np.isfinite(table[~np.eye(len(poses), dtype=bool)]).all()
        ):
            raise InputError(
                "bad_measure",
                "`measure` must return {count} by {count} finite numbers, and gave {shape}",
                count=len(poses),
                shape=str(table.shape),
            )
        return table

    def compare(pieces: Pieces, turns: int, faces: int, run: Run) -> Comparison:
        if len(pieces) * turns * faces > MOST_POSES:
            raise InputError(
                "too_many_for_measure",
                "a function as `measure` compares all pairs, of up to {limit:,} pieces times the "
                "ways that each may lie",
                limit=MOST_POSES,
            )
        poses = in_all_poses(pieces.pixels, turns, faces)
        # After a quarter turn to the left, what lay below a piece lies to its right.
        across, down = rated(poses), rated(np.ascontiguousarray(pixels_moved(poses, 3)))
        return Comparison(costs_of_misfits(across, down, turns, faces, run))

    return Measure("photograph", compare)

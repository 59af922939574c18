"""Proposing readings of the input, the likeliest first. Those that cost time to find come last."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from tilewright.core.control import Run
from tilewright.core.errors import located
from tilewright.core.pictures import to_rgb
from tilewright.jigsaw.grid import Hints, checked_grid
from tilewright.jigsaw.inputs.grids.ranking import Ranked
from tilewright.jigsaw.inputs.pieces import (
    Pieces,
    PiecesSource,
    from_grid,
    pieces_or_sheet,
    without_blanks,
)
from tilewright.jigsaw.inputs.sheets import CERTAIN, PLAIN, Sheet
from tilewright.jigsaw.measuring import FEW_PIECES, measures_for
from tilewright.jigsaw.request import Request
from tilewright.jigsaw.seams.measures import Measure, for_photographs, for_tiles
from tilewright.jigsaw.verdict.score import Reading
from tilewright.vision.networks import probability

_MOST_GRIDS = 4
_LEAST_CHANCE, _CHANCE_FOR_EACH_PIECE = 0.012, 1 / 4000  # For a grid to be worth a solve.
_LONGEST_ROW = 12  # In pieces.
_STRIP_LENGTH = 4  # In widths.


def propose(
    puzzle: PiecesSource, request: Request, run: Run, boards: bool = True
) -> Iterator[Reading]:
    """Yield readings. Without `boards`, none is looked for within a screenshot."""
    # With several pictures, the rows and columns are those of each.
    hints = request.hints._replace(rows=None, cols=None) if request.is_mixed else request.hints
    with run.untimed():
        findings = pieces_or_sheet(puzzle, hints, request.box, request.loose)
    for found in findings:
        if isinstance(found, Sheet):
            yield from _of_sheet(found, hints, request, run, boards)
        else:
            is_certain = len(findings) == 1 and (found.grid is None or found.grid.sure)
            measure, other = measures_for(found, request)
            yield Reading(found, measure, CERTAIN * is_certain, other_measure=other)


def _of_sheet(
    sheet: Sheet, hints: Hints, request: Request, run: Run, boards: bool
) -> Iterator[Reading]:
    with run.untimed():
        grids = _grids(sheet, hints, request)
    worth = [each for each in grids[:_MOST_GRIDS] if _is_worth_solving(each)] or [_cheapest(grids)]
    readings = (_readings_on(sheet, each, hints, request) for each in worth)
    first = next(likeliest := next(readings))
    yield first
    if min(first.pieces.size) == 1 or request.kept_grid:
        return
    if worth[0].grid.sure or not hints.settle_the_size:  # Else it plainly has other cuts.
        whole = from_grid(sheet, worth[0].grid)
        yield replace(first, measure=None, other_measure=None, pieces=whole)
    if worth[0].odds > 0:
        yield from likeliest
    yield from (next(each) for each in readings)
    yield from likeliest
    is_plain = len(first.pieces) > FEW_PIECES and worth[0].odds > 2
    is_plain |= worth[0].odds > CERTAIN and not worth[0].grid.gap
    if boards and not (
        is_plain or hints.piece or hints.gap is not None or 1 in (hints.rows, hints.cols)
    ):
        yield from _of_boards(sheet, hints, request, worth)


def _grids(sheet: Sheet, hints: Hints, request: Request) -> list[Ranked]:
    if request.kept_grid is None:
        return sheet.grids(hints)
    with located("the grid of the result to keep"):
        return [Ranked(checked_grid(request.kept_grid, sheet.pixels), CERTAIN)]


def _is_worth_solving(ranked: Ranked) -> bool:
    count = ranked.grid.rows * ranked.grid.cols
    return bool(
        probability(ranked.odds) > min(max(_LEAST_CHANCE, count * _CHANCE_FOR_EACH_PIECE), 0.5)
    )


def _cheapest(grids: list[Ranked]) -> Ranked:
    return max(grids, key=lambda each: each.odds - np.log(each.grid.rows * each.grid.cols))


def _readings_on(sheet: Sheet, ranked: Ranked, hints: Hints, request: Request) -> Iterator[Reading]:
    """Yield a grid's pieces in the sheet's shape, and in any other."""
    pieces = from_grid(sheet, ranked.grid, hints)
    measure, other = measures_for(pieces, request)
    reading = _reading(sheet, pieces, measure, ranked.odds, ranked.uncut)
    reading = replace(reading, other_measure=other)
    shapes, grid = [reading], ranked.grid
    is_strip = max(pieces.size) > _STRIP_LENGTH * min(pieces.size)
    if not (hints.rows or hints.cols or is_strip or request.is_mixed) and grid.is_even:
        kept = without_blanks(pieces, len(pieces) - sheet.blank_cells(grid))
        shapes.append(
            replace(reading, pieces=replace(kept, rows=None, cols=None), with_blanks=pieces)
        )
        if (
            1 in (grid.rows, grid.cols)
            and len(pieces) > _LONGEST_ROW
            and max(pieces.size) <= 2 * min(pieces.size)
        ):
            shapes.reverse()  # A long row of squarish pieces is hardly a picture's shape.
    yield from shapes


def _reading(
    sheet: Sheet, pieces: Pieces, measure: Measure, odds: float, uncut: float = -5.0
) -> Reading:
    assert pieces.grid is not None
    box = sheet.box_of(pieces.grid)
    left_out = 1 - box[2] * box[3] / sheet.pixels[..., 0].size
    return Reading(pieces, measure, odds, uncut, left_out, box, sheet)


def _of_boards(
    sheet: Sheet, hints: Hints, request: Request, tried: list[Ranked]
) -> Iterator[Reading]:
    """Yield the tiles of a game within a screenshot, and the plainest lattice of a sheet."""
    from tilewright.jigsaw.boards.finding import find_board  # It loads OpenCV.

    found = find_board(to_rgb(sheet.picture), hints.rows, hints.cols, sheet.box)
    if (board := found.board) and found.is_likely:
        odds = float(np.log((found.chance + 1e-3) / (1.001 - found.chance)))
        measure = for_tiles(partial(board.join, depth=board.clearest_depth))
        reading = _reading(
            sheet, board.pieces(sheet), measure, odds if found.is_sure else min(odds, 0)
        )
        # Tiles with no rim, gutter or screen round them are a sheet, which may have been tried.
        # Worn edges look like a rim, so that counts only where the sheet's cuts are not plain.
        grid, has_rim = reading.pieces.grid, board.clearest_depth and tried[0].odds < PLAIN
        is_sheet = grid and not (grid.gap or has_rim or reading.left_out > 0)
        shapes = [(each.grid.rows, each.grid.cols) for each in tried]
        if not (is_sheet and board.cells.shape in shapes):
            yield replace(reading, box=found.box)
    for clear in found.clear[:1]:
        if clear.count > FEW_PIECES or request.rotate or request.mirror:
            reading = _reading(sheet, clear.pieces(sheet), for_photographs(), 2.0)
            yield replace(reading, box=clear.cells.box)

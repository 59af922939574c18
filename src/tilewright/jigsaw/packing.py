"""From an attempt and its verdict to the result that a caller sees."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tilewright.core.arrays import Float64s, Int64s
from tilewright.core.control import Run
from tilewright.core.messages import Message
from tilewright.jigsaw.grid import Grid, checked_box, margin_advice
from tilewright.jigsaw.inputs.pieces import Pieces
from tilewright.jigsaw.inputs.sheets import Sheet
from tilewright.jigsaw.output.drawing import has_room_within_margin
from tilewright.jigsaw.output.result import Result
from tilewright.jigsaw.poses import Placing, after_turns, as_rows, placing_of, table_moved
from tilewright.jigsaw.request import Request
from tilewright.jigsaw.verdict.advice import Verdict
from tilewright.jigsaw.verdict.score import Attempt, as_it_lies
from tilewright.jigsaw.verdict.solved import Solved


def as_result(attempt: Attempt, verdict: Verdict, request: Request, run: Run) -> Result:
    """Return the result for one picture or, under the option `pictures`, for several."""
    reading, pictures, box = attempt.reading, attempt.pictures, attempt.reading.box
    advice = [
        *_of_pieces(pictures[0], all(verdict.sure)),
        *attempt.advice,
        *_of_shape(pictures, request),
    ]
    if verdict.is_unscrambled and reading.sheet and not request.hints.settle_the_size:
        pictures = (as_it_lies(_in_one_piece(reading.sheet)),)
        box = checked_box(reading.sheet.box, reading.sheet.picture)
        advice = [each for each in advice if each.code == "weak_grid"]
    results = [
        replace(_one_result(solved, request, run), sure=sure)
        for solved, sure in zip(pictures, verdict.sure, strict=False)
    ]
    placed = np.concatenate([np.ravel(result.layout) for result in results])
    result = replace(
        results[0],
        status="gave_up" if verdict.reason else "solved",
        reason=verdict.reason,
        advice=(*advice, *verdict.advice),
        left_out=tuple(np.setdiff1d(np.arange(len(results[0].pieces)), placed).tolist()),
        sure=all(verdict.sure),
        box=box,
        pictures=tuple(results) if request.is_mixed else (),
    )
    return _rolled(result, request.roll)


def _in_one_piece(sheet: Sheet) -> Pieces:
    (x, y), pixels = sheet.corner, sheet.pixels
    grid = Grid((pixels.shape[1], len(pixels)), (x,), (y,))
    return Pieces.of([pixels], grid.piece, rows=1, cols=1, grid=grid, profile=sheet.profile)


def _rolled(result: Result, roll: tuple[int, int]) -> Result:
    """The picture shifted down and right. Where its borders now meet there is no confidence."""
    pictures = tuple(_rolled(picture, roll) for picture in result.pictures)
    if roll[0] % result.rows == roll[1] % result.cols == 0:
        return replace(result, pictures=pictures)

    def shifted(table: ArrayLike) -> Any:
        return np.roll(table, roll, (0, 1))

    states = tuple(Placing(*map(shifted, placing)) for placing in result._states)
    across = np.reshape(result.confidence_across, (result.rows, result.cols - 1))
    down = np.reshape(result.confidence_down, (result.rows - 1, result.cols))
    across = shifted(np.pad(across, ((0, 0), (0, 1))))[:, :-1]
    down = shifted(np.pad(down, ((0, 1), (0, 0))))[:-1]
    return replace(
        result,
        **_tables(states[-1], across, down, result.mirrored is not None),
        sure=False,
        pictures=pictures,
        _states=states,
    )


def as_shown(poses: Int64s, faces: int, pieces: Pieces, turn: int) -> Placing:
    """A table, turned as asked, with its turns counted from the input's."""
    return after_turns(placing_of(table_moved(poses, turn), faces), pieces.turned)


def seams_between_pieces(layout: Int64s, across: ArrayLike, down: ArrayLike) -> Float64s:
    """The confidences of all seams but those beside an empty cell."""
    filled = layout >= 0
    joined = np.append(filled[:, :-1] & filled[:, 1:], filled[:-1] & filled[1:])
    seams: Float64s = np.append(across, down)[joined]
    return seams


def _one_result(solved: Solved, request: Request, run: Run) -> Result:
    pieces, turn = solved.pieces, request.turn
    states = [
        as_shown(poses, solved.faces, pieces, turn) for poses in (*solved.states, solved.poses)
    ]
    across, down = (np.rot90(seams, -turn) for seams in solved.confidence[:: -1 if turn % 2 else 1])
    return Result(
        status="solved",
        piece=pieces.size,
        **_tables(states[-1], across, down, request.mirror),
        energy=round(solved.energy, 3),
        files=pieces.files,
        advice=(),
        seconds=run.seconds,
        seed=run.seed,
        reason=None,
        pieces=pieces,
        frame_confidence=round(solved.frame_confidence, 4),
        history=tuple(solved.history),
        _records_history=request.history,
        _states=tuple(states),
        _drops=solved.drops,
        _turn=turn,
    )


def _tables(placing: Placing, across: Float64s, down: Float64s, mirror: bool) -> dict[str, Any]:
    """A result's fields for the layout and its seams."""
    rows, cols = placing.layout.shape
    seams = seams_between_pieces(placing.layout, across, down)
    return {
        "rows": rows,
        "cols": cols,
        "layout": as_rows(placing.layout),
        "turns": as_rows(placing.turns),
        "mirrored": as_rows(placing.mirrored) if mirror else None,
        "confidence": round(float(seams.mean()), 4) if seams.size else float(rows * cols == 1),
        "confidence_across": as_rows(across.round(3)),
        "confidence_down": as_rows(down.round(3)),
    }


def _of_pieces(solved: Solved, is_sure: bool) -> Iterator[Message]:
    """Yield how the input was understood, as far as that still holds after the solve."""
    pieces = solved.pieces
    for advice in pieces.advice:
        if advice.code == "margin_kept" and not has_room_within_margin(
            pieces, *placing_of(solved.poses, solved.faces)[:2]
        ):
            assert pieces.surround is not None
            assert pieces.grid is not None
            yield from margin_advice(pieces.surround, pieces.grid, is_kept=False)
        elif not (is_sure and advice.code == "weak_grid"):
            yield advice
    if solved.drops:
        yield Message(
            "strips_lined_up",
            "The strips were moved up or down into line, by up to {pixels:#pixel}.",
            pixels=max(map(abs, solved.drops)),
        )


def _of_shape(pictures: tuple[Solved, ...], request: Request) -> Iterator[Message]:
    count, wanted = len(pictures[0].pieces), request.picture_count
    rows, cols = pictures[0].poses.shape[:: -1 if request.turn % 2 else 1]
    if not (request.is_mixed or pictures[0].is_open) and rows * cols > count:
        yield Message(
            "empty_cells",
            "{count} pieces do not fill {rows} rows and {cols} columns, which leaves "
            "{missing:#cell} empty. If the picture has another shape, give `rows` and `cols`.",
            count=count,
            rows=rows,
            cols=cols,
            missing=rows * cols - count,
        )
    if wanted and len(pictures) < wanted:
        yield Message(
            "fewer_pictures",
            "Only {found} of {wanted} pictures could be found.",
            found=len(pictures),
            wanted=wanted,
        )

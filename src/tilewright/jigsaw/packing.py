"""From a solved table of poses to the result that a caller sees."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tilewright.core.arrays import Float64s, Int64s
from tilewright.core.control import Run
from tilewright.core.messages import Message
from tilewright.jigsaw.keys import as_rows
from tilewright.jigsaw.options import Options
from tilewright.jigsaw.poses import Placing, after_turns, placing_of, table_moved
from tilewright.jigsaw.reading.pieces import Pieces
from tilewright.jigsaw.result import Result


class Solved(NamedTuple):
    """One picture. Its poses count their turns from `pieces.pixels`.

    `across` holds the confidence of the seam right of each cell, and `down` of the one below.
    `drops` says by how many pixels each piece is to be drawn lower than its cell. `history` holds
    earlier tables, for the animation.
    """

    poses: Int64s
    across: Float64s
    down: Float64s
    energy: float = 0.0
    frame_confidence: float = 1.0
    drops: Sequence[int] | None = None
    history: Sequence[Int64s] = ()
    faces: int = 1
    sure: bool = False


def as_result(
    pictures: Sequence[Solved],
    pieces: Pieces,
    options: Options,
    run: Run,
    notes: Iterable[Message] = (),
) -> Result:
    """The result for one picture or, under the option `pictures`, for several, largest first."""
    results = [_one_result(solved, pieces, options, run) for solved in pictures]
    results.sort(key=lambda result: np.sum(np.array(result.layout) >= 0), reverse=True)
    placed = np.concatenate([np.ravel(result.layout) for result in results])
    return replace(
        results[0],
        advice=(*pieces.advice, *notes, *_shape_notes(results, options)),
        left_out=tuple(np.setdiff1d(np.arange(len(pieces)), placed).tolist()),
        sure=all(result.sure for result in results),
        pictures=() if options.pictures is None else tuple(results),
    )


def rolled(result: Result, roll: tuple[int, int]) -> Result:
    """The picture shifted down and right. Where its borders now meet there is no confidence."""
    pictures = tuple(rolled(picture, roll) for picture in result.pictures)
    if roll[0] % result.rows == roll[1] % result.cols == 0:
        return replace(result, pictures=pictures)

    def shifted(table: ArrayLike) -> Any:
        return np.roll(table, roll, (0, 1))

    history = tuple(Placing(*map(shifted, placing)) for placing in result._history)
    across = np.reshape(result.confidence_across, (result.rows, result.cols - 1))
    down = np.reshape(result.confidence_down, (result.rows - 1, result.cols))
    across = shifted(np.pad(across, ((0, 0), (0, 1))))[:, :-1]
    down = shifted(np.pad(down, ((0, 1), (0, 0))))[:-1]
    return replace(
        result,
        **_tables(history[-1], across, down, result.mirrored is not None),
        sure=False,
        pictures=pictures,
        _history=history,
    )


def as_shown(poses: Int64s, faces: int, pieces: Pieces, options: Options) -> Placing:
    """A table, turned as asked, with its turns counted from the input's."""
    return after_turns(placing_of(table_moved(poses, options.final_turn()), faces), pieces.turned)


def seams_between_pieces(layout: Int64s, across: ArrayLike, down: ArrayLike) -> Float64s:
    """The confidences of all seams but those beside an empty cell."""
    filled = layout >= 0
    joined = np.append(filled[:, :-1] & filled[:, 1:], filled[:-1] & filled[1:])
    seams: Float64s = np.append(across, down)[joined]
    return seams


def _one_result(solved: Solved, pieces: Pieces, options: Options, run: Run) -> Result:
    history = [as_shown(p, solved.faces, pieces, options) for p in (*solved.history, solved.poses)]
    quarters = options.final_turn()
    across, down = np.rot90(solved.across, -quarters), np.rot90(solved.down, -quarters)
    if quarters % 2:
        across, down = down, across
    return Result(
        status="solved",
        piece=pieces.size,
        **_tables(history[-1], across, down, options.mirror),
        energy=round(solved.energy, 3),
        files=pieces.files,
        advice=(),
        seconds=run.seconds,
        seed=run.seed,
        reason=None,
        pieces=pieces,
        sure=solved.sure,
        frame_confidence=round(solved.frame_confidence, 4),
        _history=tuple(history),
        _drops=None if solved.drops is None else tuple(map(int, solved.drops)),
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


def _shape_notes(results: list[Result], options: Options) -> list[Message]:
    count, rows, cols = len(results[0].pieces), results[0].rows, results[0].cols
    wanted, found = options.picture_count(), len(results)
    if options.pictures is None and rows * cols > count:
        return [
            Message(
                "empty_cells",
                "{count} pieces do not fill {rows} rows and {cols} columns, which leaves "
                "{missing:#cell} empty. If the picture has another shape, give `rows` and `cols`.",
                count=count,
                rows=rows,
                cols=cols,
                missing=rows * cols - count,
            )
        ]
    if wanted and found < wanted:
        return [
            Message(
                "fewer_pictures",
                "Only {found} of {wanted} pictures could be found.",
                found=found,
                wanted=wanted,
            )
        ]
    return []

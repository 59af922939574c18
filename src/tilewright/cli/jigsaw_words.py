"""A jigsaw result in words."""

from pathlib import Path

import numpy as np

from tilewright.cli.output import note, show, worded
from tilewright.core.messages import counted, one_line
from tilewright.jigsaw import Pieces, Result
from tilewright.jigsaw.frontend import (
    DOUBTFUL,
    seams_between_pieces,
    size_text,
)

_MOSTLY_RIGHT = 0.8


def described(pieces: Pieces, count: int, rows: int, cols: int) -> str:
    gaps = f" with gaps of {pieces.grid.gap}" if pieces.grid and pieces.grid.gap else ""
    return (
        f"{counted(count, 'piece')} of {size_text(pieces.size)} pixels{gaps}, "
        f"in {counted(rows, 'row')} and {counted(cols, 'column')}"
    )


def _verdict(result: Result) -> str:
    if result.status != "solved":
        return f"Gave up: {worded(result.reason)}"
    if any(each.code == "not_scrambled" for each in result.advice):
        return "Unchanged: this picture does not look scrambled."
    if result.sure:
        return f"Solved in {result.seconds:.2f} s, and sure of it."
    if min(picture.confidence for picture in result.pictures or [result]) >= _MOSTLY_RIGHT:
        return "Not sure: most seams fit, but look at the picture before you use it."
    return "Not sure: much of the picture is likely to be wrong."


def _seam_summary(picture: Result) -> str:
    layout = np.array(picture.layout)
    seams = seams_between_pieces(layout, picture.confidence_across, picture.confidence_down)
    doubtful = np.sum(seams < DOUBTFUL)
    in_doubt = f"{doubtful:,} of {counted(len(seams), 'seam')} in doubt"
    return f"Confidence {picture.confidence:.1%}; {in_doubt}"


def show_result(result: Result, written: list[Path]) -> None:
    show(_verdict(result))
    for number, picture in enumerate(result.pictures or [result], 1):
        label = f"Picture {number}: " if result.pictures else ""
        count = sum(piece >= 0 for row in picture.layout for piece in row)
        show(label + described(result.pieces, count, picture.rows, picture.cols))
        if result.status != "solved":
            return
        show(" " * len(label) + _seam_summary(picture))
    if result.left_out:
        show(f"Left out: {counted(len(result.left_out), 'piece')}")
    show(f"Wrote {', '.join(map(one_line, written))}")
    if any(map(any, result.turns)):
        note("If the whole picture lies on its side or its head, add --turn 1, 2 or 3.")
    if any(map(any, result.mirrored or ())):
        note("The pieces cannot tell a picture from its mirror image; --reference can.")

"""A jigsaw result in words."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tilewright.cli.output import note, padded, show, term, worded
from tilewright.cli.words import wrote
from tilewright.core.messages import Message
from tilewright.core.text import text_width
from tilewright.jigsaw import Cut, Pieces, Result, Score
from tilewright.jigsaw.frontend import (
    DOUBTFUL,
    seams_between_pieces,
    size_text,
)

_MOSTLY_RIGHT = 0.8


def show_cut(made: Cut, output: str, key: Path | None) -> None:
    pieces = _described(made.pieces, len(made.pieces), made.key.rows, made.key.cols)
    show(Message("pieces_cut", "{pieces}, seed {seed}", pieces=pieces, seed=made.key.seed))
    both = Message("wrote_both", "Wrote {path} and {other}", path=output, other=key)
    show(both if key else wrote(output))


def show_score(score: Score) -> None:
    rows = [["", term("direct"), term("neighbour"), term("perfect")]]
    for name, each in ((term("strict"), score), (term("interchangeable"), score.interchangeable)):
        perfect = term("yes") if each.perfect else term("no")
        rows.append([name, f"{each.direct:.1%}", f"{each.neighbour:.1%}", perfect])
    for row in rows:
        show("".join(map(padded, row, (16, -7, -11, -9))))


def show_result(result: Result, written: list[Path], has_reference: bool = False) -> None:
    show(_verdict(result))
    for number, picture in enumerate(result.pictures or [result], 1):
        numbered = Message("picture_number", "Picture {number}: ", number=number)
        label = worded(numbered) if result.pictures else ""
        count = sum(piece >= 0 for row in picture.layout for piece in row)
        show(label + worded(_described(result.pieces, count, picture.rows, picture.cols)))
        if result.status != "solved":
            return
        show(" " * text_width(label) + worded(_seam_summary(picture)))
    if result.left_out:
        show(Message("pieces_left_out", "Left out: {count:#piece}", count=len(result.left_out)))
    show(wrote(", ".join(map(str, written))))
    if has_reference and all(each.code != "reference_differs" for each in result.advice):
        return  # It has settled which way round the picture lies.
    for advice in advice_on_orientation(result):
        note(advice)


def advice_on_orientation(result: Result) -> Iterator[Message]:
    if any(map(any, result.turns)):
        yield Message(
            "try_turn", "If the whole picture lies on its side or its head, add `turn` 1, 2 or 3."
        )
    if any(map(any, result.mirrored or ())):
        yield Message(
            "try_reference",
            "The pieces cannot tell a picture from its mirror image; `reference` can.",
        )


def _described(pieces: Pieces, count: int, rows: int, cols: int) -> Message:
    if pieces.interlock:
        return Message(
            "loose_described",
            "{count:#piece} from {photographs:#photograph}, in {rows:#row} and {cols:#column}",
            count=count,
            photographs=len(pieces.table.photographs if pieces.table else ()),
            rows=rows,
            cols=cols,
        )
    gap = pieces.grid and pieces.grid.gap
    return Message(
        "pieces_described",
        "{count:#piece} of {size} pixels{gaps}, in {rows:#row} and {cols:#column}",
        count=count,
        size=size_text(pieces.size),
        gaps=Message("with_gaps", " with gaps of {gap}", gap=gap) if gap else "",
        rows=rows,
        cols=cols,
    )


def _verdict(result: Result) -> Message:
    if result.status != "solved":
        return Message("jigsaw_gave_up", "Gave up: {reason}", reason=result.reason)
    if any(each.code == "not_scrambled" for each in result.advice):
        return Message("unchanged", "Unchanged: this picture does not look scrambled.")
    if result.sure:
        return Message(
            "jigsaw_sure", "Solved in {seconds:.2f} s, and sure of it.", seconds=result.seconds
        )
    if min(picture.confidence for picture in result.pictures or [result]) >= _MOSTLY_RIGHT:
        return Message(
            "mostly_right", "Not sure: most seams fit, but look at the picture before you use it."
        )
    return Message("mostly_wrong", "Not sure: much of the picture is likely to be wrong.")


def _seam_summary(picture: Result) -> Message:
    layout = np.array(picture.layout)
    seams = seams_between_pieces(layout, picture.confidence_across, picture.confidence_down)
    return Message(
        "seam_summary",
        "Confidence {confidence:.1%}; {doubtful:,} of {seams:#seam} in doubt",
        confidence=picture.confidence,
        doubtful=np.sum(seams < DOUBTFUL),
        seams=len(seams),
    )

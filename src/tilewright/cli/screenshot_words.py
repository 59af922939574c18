"""A screenshot's board and its solution, in words for someone who has the game in hand."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tilewright import sliding
from tilewright.cli.output import padded, term
from tilewright.cli.sliding_words import describe_check, moves_left, no_moves, quality
from tilewright.cli.words import already_solved, unsolved
from tilewright.core.messages import Message
from tilewright.core.text import text_width
from tilewright.screenshots import Screenshot
from tilewright.sliding.frontend import DIRECTIONS, slides

Outcome = sliding.Result | sliding.Check | sliding.Hint

_PUZZLES = {
    "numbers": Message("saw_numbers", "This is a sliding puzzle of numbers."),
    "picture": Message("saw_picture", "This is a sliding picture puzzle."),
    "klotski": Message("saw_klotski", "This is Huarong Dao."),
    "rush": Message("saw_rush", "This is Rush Hour."),
    "jigsaw": Message("saw_jigsaw", "This is taken for a jigsaw."),
}
_SLIDES_A_LINE = 4
_SIDE_OF_GAP = {"U": "below", "D": "above", "L": "to the right of", "R": "to the left of"}
_BAD_DEAL = Message(
    "bad_deal", "The game dealt a board that cannot be finished. Ask it for a new one."
)


def puzzle_seen(kind: str) -> Message:
    return _PUZZLES[kind]


def reading(shot: Screenshot[Any]) -> Message:
    found = {"rows": shot.board.rows, "cols": shot.board.cols, "box": ",".join(map(str, shot.box))}
    if shot.sure:
        return Message(
            "read_sure", "Read {rows} rows and {cols} columns at {box}, and sure of it.", **found
        )
    return Message(
        "read_unsure", "Read {rows} rows and {cols} columns at {box}, and NOT sure of it.", **found
    )


def side_by_side(board: sliding.Board) -> Iterator[str]:
    digits = len(str(len(board.tiles) - 1))
    grids = [
        [
            " ".join(f"{tile or '.':>{digits}}" for tile in row)
            for row in np.reshape(tiles, (board.rows, -1))
        ]
        for tiles in (board.tiles, board.goal)
    ]
    width = max(len(grids[0][0]), text_width(term("Now"))) + 6
    for now, finished in [(term("Now"), term("Finished")), *zip(*grids, strict=True)]:
        yield f"  {padded(now, width)}{finished}"


def answer(outcome: Outcome, shot: Screenshot[Any]) -> Iterator[Message | str]:
    # Numbers may have been misread, or have another goal.
    blame = [_BAD_DEAL] * (shot.kind == "picture")
    if isinstance(outcome, sliding.Check):
        yield from [describe_check(outcome), *blame * (not outcome)]
    elif outcome.status != "solved":
        yield unsolved(outcome.status, outcome.reason)
        yield from blame * (outcome.status == "unsolvable")
    elif isinstance(outcome, sliding.Hint):
        yield from [_next_move(outcome), *(moves_left(outcome) if outcome.direction else ())]
    else:
        yield from _directions(outcome) if outcome.path else [no_moves()]


def _next_move(hint: sliding.Hint) -> Message:
    if hint.direction is None:
        return already_solved()
    return Message(
        "slide_placed_tile",
        "Slide tile {tile}, which is {side} the gap, {way}.",
        tile=hint.tile,
        side=_SIDE_OF_GAP[hint.direction],
        way=DIRECTIONS[hint.direction],
    )


def _directions(result: sliding.Result) -> Iterator[Message | str]:
    figures = {"count": result.length, "quality": quality(result)}
    yield Message("screenshot_solved", "Solved in {count:#move}, {quality}.", **figures)
    yield Message(
        "how_to_slide", 'Slide tiles into the gap. "left 2" slides two tiles to the left.'
    )
    words = [
        term(DIRECTIONS[way]) + f" {tiles}" * (tiles > 1) for way, tiles in slides(result.path)
    ]
    for number, start in enumerate(range(0, len(words), _SLIDES_A_LINE), 1):
        yield f"{number:>4}. {', '.join(words[start : start + _SLIDES_A_LINE])}"

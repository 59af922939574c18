"""The results of `tilewright sliding`, in words."""

import textwrap

from tilewright import sliding
from tilewright.cli.output import sentences, worded
from tilewright.cli.words import already_solved, unsolved
from tilewright.core.messages import Message
from tilewright.sliding.frontend import DIRECTIONS, slides

_MOST_MOVES_LISTED_AS_TILES = 1000
_WHAT_MOVES = Message(
    "tile_moves",
    "Each letter is the way that a tile slides into the gap, not the way that the gap moves.",
)


def describe_check(verdict: sliding.Check) -> Message:
    return Message("solvable", "Solvable.") if verdict else unsolved("unsolvable", verdict.reason)


def describe_hint(hint: sliding.Hint) -> str:
    if hint.status != "solved":
        return worded(unsolved(hint.status, hint.reason))
    if hint.direction is None:
        return worded(already_solved())
    way = DIRECTIONS[hint.direction]
    advice = Message("slide_tile", "Slide {tile} {way}.", tile=hint.tile, way=way)
    return sentences([advice, *moves_left(hint)])


def moves_left(hint: sliding.Hint) -> list[Message]:
    if hint.moves_left is None:
        return []
    return [
        Message("shortest_has", "The shortest solution has {count:#move}.", count=hint.moves_left)
    ]


def describe_result(result: sliding.Result) -> str:
    if result.status != "solved":
        return worded(unsolved(result.status, result.reason))
    if not result.path:
        return worded(no_moves())
    path, moves = result.path, Message("tile_length", "{count:#move}", count=result.length)
    if result.metric == "multi":
        path = " ".join(way + str(tiles) * (tiles > 1) for way, tiles in slides(path))
        moves = Message("slide_length", "{count:#move} of one or more tiles", count=result.length)
    figures = {"moves": moves, "quality": quality(result), "seconds": result.seconds}
    lines: list[object] = [
        Message("tiles_solved", "Solved in {moves}, {quality} ({seconds:.3f} s).", **figures),
        Message("path", "Path:  {path}", path=path),
    ]
    if len(result.moved) <= _MOST_MOVES_LISTED_AS_TILES:
        first, *others = textwrap.wrap(" ".join(map(str, result.moved)), 93)
        lines.append(Message("tiles", "Tiles: {tiles}", tiles=first))
        lines += [" " * 7 + line for line in others]
    return "\n".join(map(worded, [*lines, _WHAT_MOVES]))


def no_moves() -> Message:
    return Message("no_moves", "Already solved: 0 moves.")


def quality(result: sliding.Result) -> Message:
    if result.optimal:
        return Message("the_fewest", "the fewest")
    return Message("no_fewer", "and no fewer than {bound} will do", bound=result.lower_bound)

"""The results of `tilewright sliding`, in words."""

import textwrap

from tilewright import sliding
from tilewright.cli.output import worded
from tilewright.core.messages import counted
from tilewright.sliding.frontend import DIRECTIONS, slides

_MOST_MOVES_LISTED_AS_TILES = 1000


def _describe_failure(outcome: sliding.Result | sliding.Hint) -> str:
    verdict = "Gave up" if outcome.status == "gave_up" else "No solution"
    return f"{verdict}: {worded(outcome.reason)}."


def describe_hint(hint: sliding.Hint) -> str:
    if hint.status != "solved":
        return _describe_failure(hint)
    if hint.direction is None:
        return "Already solved."
    advice = f"Slide {hint.tile} {DIRECTIONS[hint.direction]}."
    if hint.moves_left is None:
        return advice
    return f"{advice} The shortest solution has {counted(hint.moves_left, 'move')}."


def describe_result(result: sliding.Result) -> str:
    if result.status != "solved":
        return _describe_failure(result)
    if not result.path:
        return "Already solved: 0 moves."
    quality = "the fewest" if result.optimal else f"and no fewer than {result.lower_bound} will do"
    path, moves = result.path, counted(result.length or 0, "move")
    if result.metric == "multi":
        path = " ".join(way + str(tiles) * (tiles > 1) for way, tiles in slides(path))
        moves += " of one or more tiles"
    lines = [f"Solved in {moves}, {quality} ({result.seconds:.3f} s).", f"Path:  {path}"]
    if len(result.moved) <= _MOST_MOVES_LISTED_AS_TILES:
        tiles = " ".join(map(str, result.moved))
        lines += textwrap.wrap(tiles, 100, initial_indent="Tiles: ", subsequent_indent=" " * 7)
    return "\n".join(lines)

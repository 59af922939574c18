"""Finding a sheet's grid: from its gutters if it has them, and otherwise from its cuts.

The two directions, *across* and *down*, are searched apart and then paired.
"""

from itertools import product
from typing import NamedTuple

from tilewright.core.arrays import Float32s
from tilewright.core.checks import whole_number
from tilewright.core.errors import InputError
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.combs import Axis, Comb, best_combs
from tilewright.jigsaw.grid import Grid, SizeOption, checked_count, checked_size, plain_grid
from tilewright.jigsaw.gutters import Gutters, find_gutters
from tilewright.jigsaw.lines import (
    brightness,
    broken_strokes,
    content_span,
    paper_shade,
    sudden_steps,
)

MAX_GAP = 256
MAX_DETECTED_LENGTH = 65_535

_COMBS_TO_PAIR = 12
_LIKELY_SIZES = 4
_SAME_SHADE = 16

# In the combs' votes.
_SQUARE_BONUS = 1.5
_SURE_VOTES = 3.0
_SURE_LEAD = 1.0


class _View(NamedTuple):
    """A sheet in grey, turned so that one direction's cuts run between its columns."""

    grey: Float32s
    axis: Axis
    paper: float | None


def find_grid(
    sheet: Pixels,
    *,
    piece: SizeOption | None = None,
    rows: int | None = None,
    cols: int | None = None,
    gap: int | None = None,
) -> Grid:
    """The grid on a sheet. What is given is kept to, and the rest is detected."""
    size = checked_size(piece)
    rows, cols = checked_count("rows", rows), checked_count("cols", cols)
    gap = None if gap is None else whole_number("gap", gap, most=MAX_GAP)
    given = size is not None or (rows is not None and cols is not None)
    plain = plain_grid(sheet, size, rows, cols)  # This also refuses what cannot fit.
    if max(sheet.shape[:2]) > MAX_DETECTED_LENGTH or min(sheet.shape[:2]) < 4:
        grid = plain if given and not gap else None
    else:
        width, height = size or (None, None)
        views = _views(sheet, gap or 0, (width, cols), (height, rows))
        grid = (_from_gutters(views) if gap != 0 else None) or _from_cuts(views, given)
    if grid is None and gap:
        raise InputError(f"no grid with gaps of {gap} pixels fits; check --gap and --piece")
    if grid is None:
        raise InputError("no pieces were found in this picture; give their size with --piece")
    return grid


def _views(sheet: Pixels, gap: int, *known: tuple[int | None, int | None]) -> list[_View]:
    """The view across and the view down, each without the border that would run through it."""
    faces = sheet, sheet.swapaxes(0, 1)
    spans = [content_span(brightness(face, 128)) for face in faces]
    greys = [brightness(face[s.start : s.stop]) for face, s in zip(faces, spans[::-1], strict=True)]
    paper = paper_shade(greys[0])
    if paper is not None:  # The margins of a page are part of its pieces.
        spans = [range(grey.shape[1]) for grey in greys]
    return [
        _View(grey, Axis(grey.shape[1], span, gap, side, count), paper)
        for grey, span, (side, count) in zip(greys, spans, known, strict=True)
    ]


def _from_gutters(views: list[_View]) -> Grid | None:
    across, down = (find_gutters(view.grey) for view in views)
    if not (across and down and abs(across.gap - down.gap) <= 1):
        across, down = (_unless_paper(found, views[0].paper) for found in (across, down))
        if across and not down:
            down = _along_strips(views[1], across)
        elif down and not across:
            across = _along_strips(views[0], down)
    if not (across and down):
        return None
    gap = max(across.gap, down.gap)
    for (_, axis, _), found in zip(views, (across, down), strict=True):
        if not axis.allows(found.side, len(found.starts)) or axis.gap not in (0, gap):
            return None
    return Grid((across.side, down.side), across.starts, down.starts, gap)


def _unless_paper(gutters: Gutters | None, paper: float | None) -> Gutters | None:
    """The space between lines of text looks like gutters."""
    is_paper = gutters and paper is not None and abs(gutters.shade - paper) < _SAME_SHADE
    return None if is_paper else gutters


def _along_strips(view: _View, gutters: Gutters) -> Gutters | None:
    """The length of the strips between gutters. If there are cuts this way, they are no strips."""
    length = view.axis.length
    combs = _combs(view._replace(axis=view.axis._replace(gap=0, side=None, pieces=None)))
    if combs[0].votes > _SURE_VOTES:
        return None
    span = content_span(view.grey)
    border = min(span.start, length - span.stop, gutters.starts[0])
    return gutters._replace(side=length - 2 * border, starts=(border,))


def _from_cuts(views: list[_View], given: bool) -> Grid | None:
    widths, heights = (_combs(view) for view in views)
    with_side = {comb.side: comb for comb in heights}
    squares = [(comb, with_side[comb.side]) for comb in widths if comb.side in with_side]
    candidates = [*product(widths[:_COMBS_TO_PAIR], heights[:_COMBS_TO_PAIR]), *squares]
    pairs = [(a, d) for a, d in dict.fromkeys(candidates) if given or a.starts[1:] or d.starts[1:]]
    if not pairs:
        return None
    best, *others = sorted(pairs, key=_votes, reverse=True)
    across, down = best
    lead = _votes(best) - (_votes(others[0]) if others else 0)
    sure = given or (across.votes + down.votes >= _SURE_VOTES and lead >= _SURE_LEAD)
    likely = () if sure else tuple((a.side, d.side) for a, d in others[: _LIKELY_SIZES - 1])
    return Grid(
        (across.side, down.side), across.starts, down.starts, views[0].axis.gap, sure, likely
    )


def _combs(view: _View) -> list[Comb]:
    """One direction's combs, best first, with that of no cuts at all among them."""
    grey, axis, paper = view
    if paper is None or axis.gap:
        combs = best_combs(sudden_steps(grey, axis.span, axis.gap), axis)
    else:
        combs = best_combs(broken_strokes(grey, paper), axis)
    if axis.side is None and axis.pieces in (None, 1):
        combs = [Comb(axis.length, (0,))] + ([] if axis.pieces else combs)
    return sorted(combs, key=lambda comb: -comb.votes)


def _votes(pair: tuple[Comb, Comb]) -> float:
    weaker, stronger = sorted(pair, key=lambda comb: comb.strength)
    if weaker.side == stronger.side and weaker.strength > 0:
        return weaker.votes + stronger.votes + _SQUARE_BONUS
    # Along strips the picture is whole, and its own edges are much fainter than the cuts.
    if len(weaker.starts) > 1 and weaker.strength < stronger.strength / 6:
        return min(weaker.votes, 0) + stronger.votes - _SURE_LEAD
    return weaker.votes + stronger.votes

"""Choosing the seam measures that suit some pieces."""

from tilewright.core.control import current_run
from tilewright.jigsaw.inputs.pieces import Pieces, thinned
from tilewright.jigsaw.request import Request
from tilewright.jigsaw.seams.general.comparing import can_read
from tilewright.jigsaw.seams.measures import (
    Measure,
    for_any_picture,
    for_cardboard,
    for_paper,
    for_photographs,
    for_print,
)
from tilewright.jigsaw.seams.pages.ink import is_on_paper, is_print
from tilewright.jigsaw.seams.photographs.bleed import find_bleed
from tilewright.jigsaw.seams.photographs.edges import CLEAN

FEW_PIECES = 100  # So few may be the tiles of a game, and are quick to solve by a second measure.

_MOST_POSES_IN_PAIRS = 1500  # Every pair is weighed, and smaller pieces than that hold too little.
_SECONDS_FOR_A_PIECE = 0.005  # Under the general measure.
_SHRED_LENGTH = 16  # In widths. Only the measure for print lets shreds slip.


def measures_for(pieces: Pieces, request: Request) -> tuple[Measure, Measure | None]:
    """Return the measure that suits some pieces best, and any other that is worth a try."""
    if pieces.interlock:
        return for_cardboard(), None
    pixels, turns = pieces.pixels, pieces.ways_round(request.rotate)
    if not 1 < len(pieces) * turns * (1 + request.mirror) <= _MOST_POSES_IN_PAIRS:
        return for_photographs(), None
    are_few = len(pieces) <= FEW_PIECES
    # The general measure cannot be hurried.
    has_time = are_few or current_run().seconds_left > _SECONDS_FOR_A_PIECE * len(pieces)
    suits_general = can_read(pixels) and has_time and not request.is_mixed
    may_slip = max(pieces.size) > _SHRED_LENGTH * min(pieces.size)
    if is_print(pixels, may_be_turned=turns > 1):
        both = for_paper(is_print=True) if suits_general and not may_slip else None
        return (both, None) if both and are_few else (for_print(), both)
    if not suits_general:
        return for_photographs(), None
    is_flat = is_on_paper(pixels)
    if are_few and is_flat:
        return for_paper(is_print=False) if may_slip else for_any_picture(), for_photographs()
    if not are_few and turns == 1 and _is_stained_sheet(pieces):
        return for_any_picture(is_stained=True), None
    return for_photographs(), for_any_picture() if are_few or is_flat else None


def _is_stained_sheet(pieces: Pieces) -> bool:
    return bool(pieces.grid) and find_bleed(thinned(pieces), 1, current_run()) != CLEAN

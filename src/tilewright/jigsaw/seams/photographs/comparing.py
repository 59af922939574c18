"""From pieces to costs: shortlist each edge's partners, and look again if the seams are damaged."""

import numpy as np

from tilewright.core.arrays import Int64s
from tilewright.core.control import Run
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.costs.links import Shortlists
from tilewright.jigsaw.costs.table import (
    SHORTLISTED,
    Corrections,
    Costs,
    cheapest,
    costs_from,
    log_dissimilarities,
)
from tilewright.jigsaw.inputs.pieces import Pieces
from tilewright.jigsaw.poses import mirror_edge, with_flipped
from tilewright.jigsaw.seams.photographs.bleed import find_bleed, with_surroundings
from tilewright.jigsaw.seams.photographs.edges import CLEAN, read_edges
from tilewright.jigsaw.seams.photographs.network import BEYOND, DEPTH, Damage, corrections_of
from tilewright.jigsaw.seams.photographs.shortlists import PartnerSearch
from tilewright.jigsaw.seams.photographs.wear import find_wear

_CORRECTED = 32
# Damage hides true partners far down a list, where loops find them.
_LONG_LIST, _MOST_POSES_FOR_LONG_LISTS = 128, 4096
_MOST_PIXELS_FOR_NETWORK = 2_000_000  # Along all edges. Their descriptions take 280 MB.


def compare_pieces(pieces: Pieces, measure: str, turns: int, faces: int, run: Run) -> Costs | None:
    """The costs of a puzzle's seams: rougher if time runs out, and None if it is interrupted."""
    run.report("comparing edges", 0.0)
    bleed = find_bleed(pieces, turns, run) if measure == "auto" else CLEAN
    pixels = _faces(pieces.pixels, faces)
    edges = read_edges(pixels, measure, bleed, run)
    if edges is None:
        return None
    search = PartnerSearch(edges, turns, faces, run)
    lists, corrections = search.all_shortlists(SHORTLISTED[turns]), None
    if measure == "auto" and (damage := _damage(pixels, lists, bleed != CLEAN, run)):
        if len(pixels) * turns <= _MOST_POSES_FOR_LONG_LISTS:
            lists = search.all_shortlists(_LONG_LIST)
        surrounded = with_surroundings(pieces if damage.stained else Pieces(pieces.pixels), BEYOND)
        best = cheapest(lists, _CORRECTED)
        corrections = _corrections(_faces(surrounded, faces), best, faces, damage, run)
    return None if run.interrupted else costs_from(edges, lists, turns, faces, run, corrections)


def _damage(pixels: Pixels, lists: Shortlists, stained: bool, run: Run) -> Damage | None:
    """What the network is told, or None where it is not to run."""
    count, height, width = pixels.shape[:3]
    too_many = 2 * count * (height + width) > _MOST_PIXELS_FOR_NETWORK
    if min(height, width) < DEPTH or too_many or run.should_stop():
        return None
    wear = find_wear(pixels, lists, stained)
    return Damage(wear, stained) if wear or stained else None


def _faces(pixels: Pixels, faces: int) -> Pixels:
    return with_flipped(pixels) if faces == 2 else pixels


def _corrections(
    surrounded: Pixels, lists: Shortlists, faces: int, damage: Damage, run: Run
) -> Corrections | None:
    """The network sees each seam once, though it is in two lists, or four with its mirror image."""
    count = len(lists.partners)
    ends = np.stack(np.broadcast_arrays(np.arange(count)[:, np.newaxis], lists.partners))

    def numbered(ends: Int64s) -> Int64s:
        numbers: Int64s = ends.min(axis=0) * count + ends.max(axis=0)
        return numbers

    seams = numbered(ends)
    if faces == 2:
        seams = np.minimum(seams, numbered(mirror_edge(ends)))
    seams, places, copies = np.unique(seams, return_index=True, return_inverse=True)
    logs = log_dissimilarities(lists.dissimilarities.take(places))
    amounts = corrections_of(
        surrounded, np.column_stack(np.divmod(seams, count)), logs, damage, run
    )
    return None if amounts is None else Corrections(lists.partners, amounts[copies])

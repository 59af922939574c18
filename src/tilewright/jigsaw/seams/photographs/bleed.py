"""How far colour has bled across the cuts.

A sheet that was saved as JPEG or resized after shuffling has each piece's rim stained by its
neighbours on the sheet, above all in chroma. Taken as it is, it would be solved as it lies.
"""

import numpy as np

from tilewright.core.arrays import Int64s
from tilewright.core.control import Run
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.inputs.pieces import Pieces
from tilewright.jigsaw.poses import DOWN, LEFT, RIGHT, UP
from tilewright.jigsaw.seams.photographs.edges import CLEAN, Bleed, read_edges
from tilewright.jigsaw.seams.photographs.rims import luma_chroma, sample_rims
from tilewright.jigsaw.seams.photographs.shortlists import PartnerSearch, sample_edges

IN_CHROMA = [Bleed(0, 1, 2), Bleed(0, 1, 20), Bleed(0, 1, 200)]
IN_ALL = Bleed(1, 1, 2)

_SUSPECT, _STAINED = 1.15, 2.0
_CLEAR_GAIN = 1.15  # The blocks of a JPEG that was cut up afterwards make rough rims too.


def find_bleed(pieces: Pieces, turns: int, run: Run) -> Bleed:
    """The allowance for bleeding under which the most edges are each other's first choice."""
    luma, chroma = _outer_roughness(pieces.pixels)
    if max(luma, chroma) < _SUSPECT:
        return CLEAN
    choices = IN_CHROMA + [IN_ALL] * (luma > _SUSPECT)
    buddies = {bleed: _best_buddies(pieces, bleed, turns, run) for bleed in choices}
    best = max(choices, key=buddies.__getitem__)
    if chroma < _STAINED and buddies[best] <= _CLEAR_GAIN * _best_buddies(
        pieces, CLEAN, turns, run
    ):
        return CLEAN
    return best


def with_surroundings(pieces: Pieces, margin: int) -> Pixels:
    """Each piece with a margin of what touched it on its sheet, or else of its own outer pixels."""
    widths = (0, 0), (margin, margin), (margin, margin), (0, 0)
    padded = np.pad(pieces.pixels, widths, "edge")
    if pieces.grid and not pieces.grid.gap and min(pieces.size) >= margin:
        for side in (UP, RIGHT, DOWN, LEFT):
            beside = _beside_on_sheet(pieces, np.arange(len(pieces)), side)
            ours = np.rot90(padded, side, (1, 2))[:, :margin, margin:-margin]
            ours[beside >= 0] = np.rot90(pieces.pixels, side, (1, 2))[beside[beside >= 0], -margin:]
    return padded


def _outer_roughness(pixels: Pixels) -> tuple[float, float]:
    """How much rougher luma and chroma are in the outer rows than further in: 1 for clean cuts."""
    steps = [
        np.abs(np.diff(luma_chroma(rims), axis=0)).mean(axis=2) for rims in sample_rims(pixels)
    ]
    typical = np.exp(np.log(np.concatenate(steps, axis=2) + 0.1).mean(axis=2))
    outer = typical[:2] / typical[2:].mean(axis=0)
    return float(outer[0, 0]), float(outer[:, 1:].max())


def _best_buddies(pieces: Pieces, bleed: Bleed, turns: int, run: Run) -> int:
    """How many edges of a sample are their first choice's first choice."""
    edges = None if run.should_stop() else read_edges(pieces.pixels, "auto", bleed, run)
    if edges is None:
        return 0
    search, asking = PartnerSearch(edges, turns, 1, run), sample_edges(edges)
    chosen = search.first_choices(asking)
    mutual = search.first_choices(chosen) == asking
    # Neighbours on the sheet prove nothing: they are what a stain points to.
    piece, side = np.divmod(asking, 4)
    mutual &= chosen != 4 * _beside_on_sheet(pieces, piece, side) + (side ^ 2)
    return int(mutual.sum())


def _beside_on_sheet(pieces: Pieces, piece: Int64s, side: Int64s | int) -> Int64s:
    """The piece that lay on a side of each of these, or -1."""
    if not pieces.grid:
        return np.full_like(piece, -1)
    cols = pieces.grid.cols
    row = piece // cols + np.array([-1, 0, 1, 0])[side]
    col = piece % cols + np.array([0, 1, 0, -1])[side]
    beside = row * cols + col
    return np.where((row >= 0) & (col >= 0) & (col < cols) & (beside < len(pieces)), beside, -1)

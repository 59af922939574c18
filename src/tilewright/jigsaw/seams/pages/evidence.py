"""The log odds of each piece of a page before another, from its strokes, lines and margins."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Bools, Float32s, Float64s, Int64s
from tilewright.core.control import Run
from tilewright.jigsaw.costs.odds import Joins, balanced
from tilewright.jigsaw.poses import DOWN, LEFT, RIGHT, UP
from tilewright.jigsaw.seams.pages.ink import margins
from tilewright.jigsaw.seams.pages.lines import line_evidence
from tilewright.jigsaw.seams.pages.slips import are_strips, strip_evidence
from tilewright.jigsaw.seams.pages.strokes import edge_vectors, from_edge
from tilewright.jigsaw.seams.pages.tones import tone_evidence

_LINES_BESIDE, _LINES_ABOVE = 0.4, 0.7
_TRUSTED_LENGTH = 300
_FLUSH, _RAGGEDNESS = 8.0, 3
_MARGIN, _WIDE_MARGIN = 2.0, 12  # The evidence for the frame, of so many pixels of bare paper.


class Strokes(NamedTuple):
    """What the strokes say. `worn` is how the edges were read, and strips have `slips`."""

    across: Float32s
    down: Float32s
    margins: Int64s
    worn: bool
    slips: Int64s | None = None


def stroke_evidence(ink: Float32s, run: Run) -> Strokes | None:
    """None if the run was stopped first.

    Edges are read both as clean and as worn, and the reading that pairs more of them off is kept.
    """
    if are_strips(ink):
        across, slips = strip_evidence(ink)
        down = _facing(ink, DOWN, worn=True)
        evidence = Strokes(_tempered(across, ink.shape[1]), down, margins(ink), True, slips)
        return None if run.interrupted else evidence
    tables = []
    for worn, side in product((False, True), (RIGHT, DOWN)):
        tables.append(_facing(ink, side, worn))
        if run.interrupted:
            return None
    buddies = [_best_buddies(table).sum() for table in tables]
    worn = bool(sum(buddies[2:]) > sum(buddies[:2]))
    across, down = tables[2:] if worn else tables[:2]
    return Strokes(across, down, margins(ink), worn)


def page_joins(ink: Float32s, strokes: Strokes) -> Joins:
    across, down = strokes.across.astype(float), strokes.down.astype(float)
    across += _tempered(tone_evidence(ink, RIGHT, strokes.worn, strokes.slips), ink.shape[1])
    down += _tempered(tone_evidence(ink, DOWN, strokes.worn), ink.shape[2])
    if strokes.slips is None:
        beside, above = _lines(ink, strokes.across, strokes.down)
        stacked, following = _lines(ink.swapaxes(1, 2), strokes.down, strokes.across)
        across += beside + following
        down += above + stacked
    framed = _MARGIN * np.clip(strokes.margins / _WIDE_MARGIN, 0, 1)
    across -= framed[RIGHT][:, np.newaxis] + framed[LEFT]
    down -= framed[DOWN][:, np.newaxis] + framed[UP]
    chances = balanced(across)
    down += _flush(chances[-1, :-1], strokes.margins[LEFT])
    down += _flush(chances[:-1, -1], strokes.margins[RIGHT])
    return Joins(across.astype(np.float32), down.astype(np.float32))


def _facing(ink: Float32s, side: int, worn: bool) -> Float32s:
    ours, theirs = (edge_vectors(ink, s, worn).reshape(len(ink), -1) for s in (side, side ^ 2))
    return _tempered(ours @ theirs.T, from_edge(ink, side).shape[1])


def _tempered(evidence: Float32s, length: int) -> Float32s:
    """Along an edge much longer than those that the network learnt on, its errors add up too."""
    return evidence * min(1.0, math.sqrt(_TRUSTED_LENGTH / length))


def _best_buddies(evidence: Float32s) -> Bools:
    """The pairs in which each edge is the other's first choice."""
    evidence = np.where(np.eye(len(evidence), dtype=bool), -np.inf, evidence)
    firsts = np.maximum(evidence.max(axis=0), evidence.max(axis=1, keepdims=True))
    buddies: Bools = (evidence == firsts) & (evidence > 1)
    return buddies


def _lines(ink: Float32s, along: Float32s, athwart: Float32s) -> tuple[Float64s, Float64s]:
    """A pitch may be false. It counts only if the pairs that the strokes suggest bear it out."""
    stacks = _best_buddies(athwart)
    beside, above = line_evidence(ink, np.argwhere(stacks))
    is_true = max(beside[_best_buddies(along)].sum(), above[stacks].sum()) > 0
    return is_true * _LINES_BESIDE * beside, is_true * _LINES_ABOVE * above


def _flush(ends: Float64s, widths: Int64s) -> Float64s:
    """Lines end one above another. `ends` is the chance that each piece is the end of its row."""
    misfits = np.subtract.outer(widths, widths) / _RAGGEDNESS
    return _FLUSH * np.sqrt(np.outer(ends, ends)) * (0.3 + 0.7 / (1 + misfits**2))

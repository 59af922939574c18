"""Whether a whole picture is right: its pieces, every one in its place, and the frame too.

One misplaced piece spoils a picture and hardly moves the mean confidence, so the features here are
the weakest links. One network weighs them, for every kind of input and measure.
"""

import numpy as np

from tilewright.core.arrays import Bools, Float32s, Int64s
from tilewright.core.jit.kernels import kernel
from tilewright.core.pictures import to_rgb
from tilewright.jigsaw.output.drawing import tile_evenly
from tilewright.jigsaw.verdict.confidence import KINDS
from tilewright.jigsaw.verdict.score import Attempt
from tilewright.jigsaw.verdict.solved import Seams, Solved
from tilewright.vision.levels import luma
from tilewright.vision.networks import Network, probability

NETWORK = Network("tilewright.jigsaw.verdict", "sure")

SURE = 0.95  # The chance of being right from which a picture is believed.

# A rival layout seldom differs enough to matter, so the network would overlook one that does.
_RIVAL_IS_RIGHT = 0.15
_PLAIN = 12  # In levels. Pieces that vary less may change places unseen.
_STEP = 40  # In levels, as at the edge of a stroke.
_BROKEN_LINE = -3.0
_PIXELS_SAMPLED = 24


def chance_of(solved: Solved, attempt: Attempt, odds: float) -> float:
    """Return the chance that a picture is right: that its reading is, and then its layout."""
    if not solved.seams.join.size or solved.frame_confidence <= 0.5 or _is_cut_through(solved):
        return 0.0
    unrivalled = 1 - _RIVAL_IS_RIGHT * _chance_of_rivals(solved)
    return float(probability(odds) * probability(NETWORK(features(solved, attempt))) * unrivalled)


def _chance_of_rivals(solved: Solved) -> float:
    return 0.0 if solved.lead is None else float(probability(-solved.lead))


def features(solved: Solved, attempt: Attempt) -> Float32s:
    seams, pieces, reading = solved.seams, solved.pieces, attempt.reading
    joins, sureness = np.arcsinh(seams.join), _log_odds(seams.confidence)
    has_marks = _have_marks(solved)
    shows = seams.shows if seams.shows.any() else ~seams.shows
    doubt, usual = 1 - seams.confidence, np.median(joins[shows])
    lines = _line_joins(solved)
    margins = [np.arcsinh(each[-1]) for each in solved.margins if each is not None]
    borders = np.concatenate([ring.frame[-1] for ring in solved.rings])
    return np.array(
        [
            np.log(0.01 + doubt @ shows),
            np.log(0.01 + doubt @ np.maximum(1 - joins, 0)),
            np.log(0.01 + doubt @ has_marks[seams.cells].all(axis=1)),
            sureness[shows].min(),
            joins.min(),
            joins[shows].min() - usual,
            usual,
            seams.cost[shows].max(),
            seams.cost.mean(),
            _worst_piece(seams, joins - usual * shows),
            _worst_piece(seams, sureness, has_marks),
            -_worst_piece(seams, -seams.cost, has_marks),
            lines.min(),
            _weakest_link(seams, joins, has_marks),
            _weakest_link(seams, sureness, has_marks),
            _weakest_link(seams, seams.detail, has_marks),
            _log_odds(np.float32(solved.frame_confidence)),
            borders.max(),
            borders.mean(),
            min((each.min() for each in margins), default=0),
            np.arcsinh(reading.odds),
            np.arcsinh(reading.uncut),
            np.sqrt(reading.left_out),
            1 - has_marks.mean(),
            np.log(solved.poses.size) / 2,
            np.log(seams.length.mean()) / 2,
            min(solved.poses.shape) == 1,
            np.any(solved.poses < 0),
            pieces.grid is None and not pieces.interlock,  # Files may lack a whole line, unseen.
            not (solved.drops or tile_evenly(pieces, solved.poses, solved.faces)),
            *(solved.kind == each for each in KINDS),
            solved.lead is None,
            np.arcsinh((solved.lead or 0) / 3),
            np.arcsinh((solved.lead or 0) / 3) * (solved.kind == "general"),
            _overrun(solved),
            attempt.agreement > 0,
            attempt.agreement < 0,
            # Cardboard is not among the examples. It counts as a photograph, which has no `joins`.
            solved.joins is not None and not pieces.interlock,
            _chance_of_rivals(solved),
            1 - solved.frame_confidence,
        ],
        np.float32,
    )


def _overrun(solved: Solved) -> float:
    """Return how much runs off one side of a picture alone, as print does that has lost a strip."""
    picture = solved.picture
    if solved.pieces.interlock or min(picture.shape[:2]) < 3:
        return 0.0
    sides = map(luma, (picture[1], picture[-2], picture[:, 1], picture[:, -2]))
    *_, second, most = sorted(100 * np.mean(abs(side[2:] - side[:-2]) > _STEP) for side in sides)
    return float(np.log1p(most) / (1 + second))


def _line_joins(solved: Solved) -> Float32s:
    """Return what the seams of each whole line say together."""
    sums = [(ring.join * ring.is_seam).sum(axis=1)[:-1] for ring in solved.rings]
    return np.asarray(np.arcsinh(np.concatenate(sums)))


def _is_cut_through(solved: Solved) -> bool:
    """Return whether a picture that joins well is broken right across, as two side by side are."""
    return bool(_line_joins(solved).min() < _BROKEN_LINE and np.median(solved.seams.join) > 0.5)


def _log_odds(chances: Float32s | np.float32) -> Float32s:
    return np.asarray(np.log((chances + 0.002) / (1.002 - chances)) / 2)


def _have_marks(solved: Solved) -> Bools:
    """Return, for each cell, whether there is anything to see on its piece."""
    (rows, cols), picture = solved.poses.shape, solved.picture
    cells = picture.reshape(rows, len(picture) // rows, cols, -1, picture.shape[2])
    step = max(min(cells.shape[1], cells.shape[3]) // _PIXELS_SAMPLED, 1)
    levels = to_rgb(cells[:, ::step, :, ::step])
    spread = (levels.max(axis=1).max(axis=2) - levels.min(axis=1).min(axis=2)).max(axis=2)
    marked: Bools = (spread > _PLAIN).ravel() | (
        solved.pieces.interlock & (solved.poses.ravel() >= 0)
    )
    return marked


def _worst_piece(seams: Seams, values: Float32s, among: Bools | None = None) -> float:
    """Return the least of the pieces' means over their seams."""
    cells = seams.cells.ravel()
    size = cells.max() + 1 if among is None else len(among)
    counts = np.bincount(cells, minlength=size)
    means = np.bincount(cells, values.repeat(2), size) / np.maximum(counts, 1)
    chosen = (counts > 0) & (True if among is None else among)
    return float(means[chosen if chosen.any() else counts > 0].min())


def _weakest_link(seams: Seams, strengths: Float32s, has_marks: Bools) -> float:
    """Return the strength of the weakest seam that is needed to hold all marked pieces together."""
    order = np.argsort(-strengths, kind="stable")
    roots = np.arange(len(has_marks))
    return float(strengths[order[_last_needed(seams.cells[order], roots, has_marks.copy())]])


@kernel
def _last_needed(pairs: Int64s, roots: Int64s, has_marks: Bools) -> int:
    """Kruskal's algorithm: return the last of the pairs to join two groups with marks."""
    last = 0
    for index in range(len(pairs)):
        ours, theirs = pairs[index, 0], pairs[index, 1]
        while roots[ours] != ours:
            roots[ours] = roots[roots[ours]]
            ours = roots[ours]
        while roots[theirs] != theirs:
            roots[theirs] = roots[roots[theirs]]
            theirs = roots[theirs]
        if ours != theirs:
            last = index if has_marks[ours] and has_marks[theirs] else last
            roots[ours], has_marks[theirs] = theirs, has_marks[ours] or has_marks[theirs]
    return last

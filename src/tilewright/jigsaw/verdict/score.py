"""The one score by which readings are compared, once each is solved.

It counts the cuts of the sheet that the layout mends and those that it leaves, the pixels that
the reading leaves out, and how likely the reading was beforehand. The score is the log odds that
this is the reading to keep, against none of them.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tilewright.core.arrays import Float32s
from tilewright.core.messages import Message
from tilewright.jigsaw.inputs.pieces import Pieces
from tilewright.jigsaw.inputs.sheets import Sheet
from tilewright.jigsaw.output.drawing import tile_evenly
from tilewright.jigsaw.poses import EMPTY, first_poses, pieces_of
from tilewright.jigsaw.seams.measures import Comparison, Measure
from tilewright.jigsaw.verdict.rivals import look_the_same
from tilewright.jigsaw.verdict.solved import Seams, Solved
from tilewright.vision.boxes import Box
from tilewright.vision.networks import Network

NETWORK = Network("tilewright.jigsaw.verdict", "readings")

SETTLED = 3.5  # The score at which no further reading is worth a solve.
_UNLIKELY = -0.5  # Below this, rearranging spoils more whole pictures than it restores sheets.
_PIECES_SAMPLED = 120
_BLANK = 2.0  # In levels.


@dataclass(frozen=True, eq=False)
class Reading:
    """A set of pieces, the measure for their seams, and where they came from.

    With no measure, the sheet is taken as it lies. `odds` are the log odds that these are the right
    pieces, before any solve, and `uncut` those of the plainest cut within them. `left_out` is the
    share of the input's pixels that are in no piece. `with_blanks` has the pieces and the sheet's
    blank last cells, some of which may be pieces too. `other_measure` is tried if this reading is
    chosen, and its picture is in doubt.
    """

    pieces: Pieces
    measure: Measure | None
    odds: float
    uncut: float = -5.0
    left_out: float = 0.0
    box: Box | None = None
    sheet: Sheet | None = None
    with_blanks: Pieces | None = None
    other_measure: Measure | None = None

    @property
    def has_faint_cuts(self) -> bool:
        """Whether its cuts are more likely than not the picture's own straight edges."""
        return self.odds < 0


@dataclass(frozen=True, eq=False)
class Attempt:
    """A reading, solved. It has no `comparison` if it was stopped early, or needed none.

    Its `agreement` is 1 if another measure gave the same picture, and -1 if it gave another.
    """

    reading: Reading
    pictures: tuple[Solved, ...]
    comparison: Comparison | None = None
    advice: tuple[Message, ...] = ()
    reason: Message | None = None
    agreement: int = 0

    @cached_property
    def score(self) -> float:
        if self.reason or self._takes_strips_for_a_game:
            return -np.inf
        return float(NETWORK(self.features))

    def agrees_with(self, other: "Attempt") -> bool:
        """Return whether two attempts give the same picture, but for pieces that look the same."""
        return self is other or look_the_same(self.pictures[0].picture, other.pictures[0].picture)

    @cached_property
    def features(self) -> Float32s:
        reading, solved = self.reading, self.pictures[0]
        pieces, seams = reading.pieces, solved.seams
        before, share = _seams_on_sheet(solved) if pieces.grid and reading.measure else (seams, 1)
        joins, old = (
            np.append(each.join, each.join[:0] if each.join.size else 0) for each in (seams, before)
        )
        mended = _weight(seams.join, seams.length) - _weight(before.join, before.length) / share
        lines = [ring.line_means(np.arcsinh(ring.join))[:-1] for ring in solved.rings]
        kind, shape = reading.measure and reading.measure.kind, solved.poses.shape
        margins = [np.arcsinh(each[-1]).mean() for each in solved.margins if each is not None]
        return np.array(
            [
                np.arcsinh(reading.odds),
                np.arcsinh(reading.uncut),
                np.sqrt(reading.left_out),
                np.arcsinh(mended / 3),
                np.arcsinh(mended / len(joins)),
                *np.arcsinh(
                    [joins.mean(), np.quantile(joins, 0.2), joins.min(), old.mean(), old.min()]
                ),
                seams.broken / len(joins),
                np.arcsinh(_weight(seams.join.clip(max=0), seams.length) / 3),
                min(np.concatenate(lines), default=0),
                min(margins, default=0),
                seams.confidence.mean() if reading.measure and seams.join.size else 0,
                seams.detail.mean() / 2 if seams.join.size else 0,
                np.log(len(pieces)) / 2,
                abs(np.log(solved.picture.shape[0] / solved.picture.shape[1])),
                min(shape) == 1,
                np.any(solved.poses == EMPTY),
                self.is_unchanged,
                pieces.grid is None,
                pieces.grid is not None and pieces.rows is None,
                pieces.grid is not None and shape != (pieces.grid.rows, pieces.grid.cols),
                pieces.grid is not None and pieces.grid.gap > 0,
                pieces.grid is not None and not pieces.grid.is_even,
                pieces.grid is not None and pieces.pixels[-1].std() < _BLANK,  # It may be no piece.
                *(kind == each for each in (None, "print", "tiles", "general")),
                *(_shares_unmoved(solved) if reading.measure else (0, 0)),
                not (solved.drops or tile_evenly(pieces, solved.poses, solved.faces)),
            ],
            np.float32,
        )

    @property
    def _takes_strips_for_a_game(self) -> bool:
        """A game's tiles are shuffled both ways, so not all of its rows or columns stay whole."""
        solved = self.pictures[0]
        if solved.kind != "tiles" or solved.poses.size <= 4 or self.is_unchanged:
            return False
        return max(_shares_unmoved(solved)) == 1

    @property
    def is_unchanged(self) -> bool:
        """Whether every piece is where it lay on the sheet."""
        pieces, solved = self.reading.pieces, self.pictures[0]
        return pieces.grid is not None and np.array_equal(
            solved.poses, as_it_lies(pieces, solved.faces).poses
        )


def likeliest(attempts: list[Attempt], may_be_whole: bool) -> Attempt:
    """Return the best attempt. If all are unlikely, a sheet with faint cuts stays as it lies."""
    best = max(attempts, key=lambda each: each.score)
    untouched = [a for a in attempts if not a.reading.measure and a.reading.has_faint_cuts]
    return untouched[0] if may_be_whole and untouched and best.score < _UNLIKELY else best


def odds_of(best: Attempt, attempts: list[Attempt]) -> float:
    """Return the log odds of one attempt's picture, against other pictures and none at all."""
    agree = np.array([best.agrees_with(each) for each in attempts])
    scores = np.array([each.score for each in attempts])
    return float(np.logaddexp.reduce(scores[agree]) - np.logaddexp.reduce([0, *scores[~agree]]))


def as_it_lies(pieces: Pieces, faces: int = 1) -> Solved:
    """Return the pieces of a sheet in their places on it."""
    assert pieces.grid is not None
    cells = np.arange(pieces.grid.rows * pieces.grid.cols).reshape(-1, pieces.grid.cols)
    return Solved(pieces, np.arange(len(pieces)), first_poses(cells, faces), faces)


def _shares_unmoved(solved: Solved) -> list[float]:
    """Return for the two directions, the lesser first, what share of seams the sheet had too.

    Where that is all of them, the sheet was not cut that way.
    """
    order, grid = pieces_of(solved.poses, solved.faces), solved.pieces.grid
    steps = np.diff(order, axis=0) == (grid.cols if grid else 0), np.diff(order, axis=1) == 1
    return sorted(float(each.mean()) if each.size and grid else 0.0 for each in steps)


def _seams_on_sheet(solved: Solved) -> tuple[Seams, float]:
    """Return those of a sheet as it lies, or of a large one's middle rows, and their share."""
    joins = solved.joins if len(solved.numbers) == len(solved.pieces) else None
    whole = replace(as_it_lies(solved.pieces, solved.faces), joins=joins)
    rows, cols = whole.own_poses.shape
    kept = min(max(_PIECES_SAMPLED // cols, 3), rows)
    part = replace(whole, own_poses=whole.own_poses[(rows - kept) // 2 :][:kept])
    return part.seams, max(2 * kept * cols - kept - cols, 1) / max(2 * rows * cols - rows - cols, 1)


def _weight(joins: Float32s, lengths: Float32s) -> float:
    """Return what some seams say in all. Cutting a seam in two must not make it say more."""
    return float(np.arcsinh(joins) @ lengths / 64)

"""Choose the lattice whose tiles join."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from tilewright.core.arrays import UInt8s
from tilewright.core.control import current_run
from tilewright.jigsaw.boards.candidates import MOST_TILES, Candidate, candidates
from tilewright.jigsaw.boards.features import (
    SAME_PLACE,
    compared,
    distinctness,
    marks,
    own_features,
)
from tilewright.vision.boxes import Box, shared_area
from tilewright.vision.networks import Network

NETWORK = Network("tilewright.jigsaw.boards", "boards")

_POSSIBLE, _LIKELY, _SURE = 0.05, 0.15, 0.8
_ONE_PICTURE = 0.6
_CLEAR_LINE = 0.4
_FEWEST_NUMBERS = 6
_MARKED = 12  # In levels.
_PLAIN_RIM, _FAINT_RIM = 0.07, 0.25  # Of the mark.
_INDISTINCT = 1.8
_CONTINUED, _OVERRUN = 2.5, 0.55


@dataclass(frozen=True)
class BoardDetection:
    """The likeliest board, and the chance that it is a scrambled picture, whole and rightly cut.

    `clear` has the lattices whose inner lines are all plain to see, whatever their cells show.
    """

    board: Candidate | None
    chance: float
    clear: list[Candidate]
    given: Box | None

    @property
    def is_likely(self) -> bool:
        return self.chance > _LIKELY

    @property
    def is_possible(self) -> bool:
        return self.chance > _POSSIBLE

    def is_puzzle(self, layout_chance: float) -> bool:
        """Return whether the tiles make just one picture, or plainly join as no gallery's do."""
        if self.board is None or layout_chance > _ONE_PICTURE:
            return self.is_possible
        return self.chance > _SURE and distinctness(self.board) > _INDISTINCT

    @property
    def is_sure(self) -> bool:
        """Never where the picture or the lines run on beyond the board."""
        if self.board is None or self.chance <= _SURE:
            return False
        return max(self.board.continuations) < _CONTINUED and self.board.overrun < _OVERRUN

    @property
    def box(self) -> Box:
        """Where the board is. A box that was given stands, unless it was a loose one."""
        found = self.board.cells.box if self.board else (0, 0, 0, 0)
        return self.given if self.given and _same_place(self.given, found) else found

    @property
    def shows_numbers(self) -> bool:
        """A keypad elsewhere on the screen does not count."""
        board = self.board if self.is_likely else next(iter(self.clear if self.given else ()), None)
        return board is not None and _has_only_marks(board, self.given is not None)


def find_board(
    pixels: UInt8s, rows: int | None, cols: int | None, box: Box | None
) -> BoardDetection:
    run = current_run()
    run.report("finding the board")
    clear, judged = [], {}
    for board in candidates(pixels, rows, cols, box):
        if board.weakest_line > _CLEAR_LINE:
            clear.append(board)
        if board.count <= MOST_TILES:
            judged[board] = own_features(board)
        if run.should_stop():
            break
    if not judged:
        return BoardDetection(None, 0, clear, box)
    features = compared(list(judged), list(judged.values()))
    odds = dict(zip(judged, NETWORK(features).tolist(), strict=True))
    for board, whole in permutations(judged, 2):
        if judged[whole][0] > judged[board][0] and _is_part(board, whole):
            odds.pop(board, None)
    best = max(odds, key=odds.__getitem__)
    rivals = [
        each
        for board, each in odds.items()
        if board.cells.shape != best.cells.shape or not _same_place(board.cells.box, best.cells.box)
    ]
    chance = np.exp(odds[best] - np.logaddexp.reduce([0, odds[best], *rivals]))
    return BoardDetection(best, float(chance), clear, box)


def _same_place(first: Box, second: Box) -> bool:
    larger = max(first[2] * first[3], second[2] * second[3])
    return shared_area(first, second) > SAME_PLACE * larger


def _is_part(board: Candidate, whole: Candidate) -> bool:
    """Whether another lattice has these cells and more, and clear lines between them all."""
    box = board.cells.box
    is_inside = shared_area(box, whole.cells.box) > SAME_PLACE * box[2] * box[3]
    has_its_cells = np.allclose(board.cells.pitch, whole.cells.pitch, rtol=0.03)
    is_larger = whole.count > board.count and whole.weakest_line > _CLEAR_LINE
    return is_inside and has_its_cells and is_larger


def _has_only_marks(board: Candidate, is_vouched_for: bool) -> bool:
    """Whether the tiles differ in their middles, and hardly round their rims."""
    rims, most = marks(board)
    if board.count < _FEWEST_NUMBERS or most < _MARKED:
        return False
    joins_alike = not is_vouched_for and distinctness(board) < _INDISTINCT
    return rims < most * (_FAINT_RIM if joins_alike else _PLAIN_RIM)

"""What tells a scrambled picture from a keypad, a gallery, or a part of the board."""

import math

import numpy as np

from tilewright.core.arrays import Float32s, Float64s
from tilewright.jigsaw.boards.candidates import Candidate, weakest_band
from tilewright.jigsaw.seams.tiles import JOIN_RANGE
from tilewright.jigsaw.search.beam import Likelihoods
from tilewright.vision.boxes import shared_area

SAME_PLACE = 0.85  # The share of a box that lies in another.
_OVERLAPPING = 0.3


def own_features(board: Candidate) -> list[float]:
    """The first is the log odds that the tiles join better than in some other order."""
    return [*_of_joins(board), *_of_lines(board), *_of_faces(board), *_of_shape(board)]


def compared(boards: list[Candidate], features: list[list[float]]) -> Float32s:
    """Each candidate's own features, and how it stands among the others, as a row."""
    own = np.array(features, np.float32)
    boxes = [board.cells.box for board in boards]
    areas = np.array([width * height for _, _, width, height in boxes])
    inside = np.array([[shared_area(a, b) for b in boxes] for a in boxes]) / areas[:, None]
    np.fill_diagonal(inside, 0)
    lines = np.array([board.weakest_line for board in boards])
    joined = own[:, 0].copy()
    own[:, 0] = np.arcsinh(joined / 5)
    best_rival = np.where(inside > _OVERLAPPING, joined, -20).max(axis=1)
    is_part = (inside > SAME_PLACE) & (areas > 1.1 * areas[:, None])
    standing = [
        np.arcsinh((joined - best_rival) / 5),
        np.where(is_part, lines, 0).max(axis=1),
        np.where(inside > _OVERLAPPING, lines, 0).max(axis=1) - lines,
    ]
    return np.column_stack([own, *standing]).astype(np.float32)


def marks(board: Candidate) -> tuple[float, float]:
    """By how many levels the tiles differ round their rims and at most, apart from their colour."""
    shading = board.sketches - board.sketches[:, :1].mean(axis=2, keepdims=True)
    own = np.abs(shading - np.median(shading, axis=0)).max(axis=3)
    rims = np.hstack([own[:, 0], own[:, -1], own[:, :, 0], own[:, :, -1]]).mean(axis=1)
    return float(np.quantile(rims, 0.7)), float(np.median(own.max(axis=(1, 2))))


def distinctness(board: Candidate) -> float:
    """By how much the laid-out tiles join better than any two. Numbered ones all join alike."""
    seams = Likelihoods.of_joins(board.cells.shape, board.joins).seams(board.layout)
    chosen = np.concatenate([each.ravel() for each in seams])
    return float(chosen.clip(*JOIN_RANGE).mean() - np.clip(board.joins, *JOIN_RANGE).mean())


def _of_joins(board: Candidate) -> list[float]:
    rows, cols = board.cells.shape
    table = board.layout.reshape(rows, cols)
    first = np.concatenate([table[:, :-1].ravel(), table[:-1].ravel()])
    second = np.concatenate([table[:, 1:].ravel(), table[1:].ravel()])
    is_across = np.arange(len(first)) < rows * (cols - 1)
    joins = np.where(is_across, board.joins.across[first, second], board.joins.down[first, second])
    joins = joins.clip(*JOIN_RANGE)
    unmoved = second - first == np.where(is_across, 1, cols)
    sides = board.support.reshape(4, -1)
    line = sides[np.where(is_across, 1, 3), first]
    # Tiles that were moved are parted from their neighbours on the screen by a line.
    _, right, _, bottom = board.support
    parted = right[:, :-1].sum() + bottom[:-1].sum() - line[unmoved].sum()
    # Any picture joins itself where no line parts it.
    joins = joins * np.where(unmoved & (joins > 0), line.clip(0, 0.8), 1)
    ends = np.concatenate([first, second])
    of_tile: Float64s = np.bincount(ends, np.tile(joins, 2)) / np.bincount(ends)
    worst = of_tile.argmin()  # It may be the gap.
    joins = joins[(first != worst) & (second != worst)]
    of_tile[worst] = of_tile.mean()
    return [
        float(joins.sum()) - math.lgamma(board.count + 1) / 2,
        float(joins.mean()),
        float(np.quantile(joins, 0.25)),
        weakest_band(of_tile.reshape(rows, cols)),
        distinctness(board),
        float(unmoved.mean()),
        float(parted / (np.count_nonzero(~unmoved) + 1)),
        max(board.continuations),
    ]


def _of_lines(board: Candidate) -> list[float]:
    left, right, top, bottom = board.support
    rim = [left[:, 0].mean(), right[:, -1].mean(), top[0].mean(), bottom[-1].mean()]
    return [board.support.mean(), board.weakest_line, board.overrun, min(rim), board.is_grown]


def _of_faces(board: Candidate) -> list[float]:
    detail = np.log1p(board.sketches.std(axis=(1, 2)).max(axis=1)).reshape(board.cells.shape)
    return [detail.mean(), weakest_band(detail), *np.log1p(marks(board))]


def _of_shape(board: Candidate) -> list[float]:
    (rows, cols), (_, _, width, height) = board.cells.shape, board.cells.box
    across, down = board.cells.across, board.cells.down
    return [
        math.log(board.count),
        math.log(width * height / board.pixels[..., 0].size),
        abs(math.log(width * rows / (height * cols))),
        rows == cols,
        max(across.hidden_share, down.hidden_share),
        abs(across.hidden_share - down.hidden_share),
        min(across.shown / across.length, down.shown / down.length),
    ]

"""Which cell of a sliding game is empty, and which cell's tile the game took out."""

import numpy as np

from tilewright.core.arrays import Float32s
from tilewright.jigsaw._boards import Candidate
from tilewright.vision.networks import Network

NETWORK = Network("tilewright.screenshots", "gaps")

_RIM = 4


def gap_features(board: Candidate) -> Float32s:
    """For each cell: how plain it is, and whether its colour is the tray's or the picture's."""
    sketches, faces = board.sketches, board.faces
    middle = faces[:, faces.shape[1] // 3 :, faces.shape[2] // 3 :][:, :32, :32].astype(np.float32)
    inside = sketches[:, 1:-1, 1:-1]
    colours = np.median(inside, axis=(1, 2))
    off_colour = np.abs(inside - colours[:, None, None]).max(axis=3)
    details = [
        off_colour.mean(axis=(1, 2)),
        np.median(off_colour, axis=(1, 2)),
        np.minimum(*(inside.std(axis=axis).mean(axis=(1, 2)) for axis in (1, 2))),
        np.abs(inside - inside[:, :, ::-1]).mean(axis=(1, 2, 3)),
        np.abs(np.diff(middle, axis=1)).mean(axis=(1, 2, 3)),
    ]
    logs = np.log(np.array(details) + 0.1)
    others = np.where(np.eye(len(faces), dtype=bool), np.inf, 0)
    in_others = np.abs(colours[:, None, None, None] - inside).max(axis=4).min(axis=(2, 3)) + others
    in_tray = np.abs(colours[:, None] - _tray_colours(board)).max(axis=2).min(axis=1)
    features = [
        *logs,
        *(logs[[0, 2, 4], None] + others).min(axis=2),
        np.log1p(in_others.min(axis=1)),
        np.log1p(in_tray),
        np.full(len(faces), np.log(len(faces))),
    ]
    return np.stack(features, axis=1).astype(np.float32)


def missing_odds(shape: tuple[int, int], gap: int) -> Float32s:
    """For each cell, the log of the share of games that take out its tile."""
    rows, cols = shape
    shares = np.full(rows * cols, 0.08 / (rows * cols), np.float32)
    shares[[cols - 1, (rows - 1) * cols]] += 0.03
    shares[[0, -1]] += 0.08, 0.7
    shares[gap] += 0.08  # A new game often has the gap at home.
    return np.log(shares)


def _tray_colours(board: Candidate) -> Float32s:
    """The usual colour just outside each side of the board, and in its first gutter."""
    x, y, width, height = board.cells.box
    across = board.cells.across
    gutter = (across.starts[0] + across.length + across.starts[1]) // 2
    columns = [x - 1, x - _RIM, gutter, x + width, x + width + _RIM]
    rows = [y - 1, y - _RIM, y + height, y + height + _RIM]
    upright = board.pixels[y : y + height].take(columns, axis=1, mode="clip")
    level = board.pixels[:, x : x + width].take(rows, axis=0, mode="clip")
    return np.vstack([np.median(upright, axis=0), np.median(level, axis=1)]).astype(np.float32)

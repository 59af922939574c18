"""Fit the four small networks that read screenshots.

    python -m training.screenshots PHOTOGRAPHS [joins] [places] [boards] [gaps]

They learn from generated screenshots of flat drawings and of the photographs in a folder. The
stored weights are from the 209 training pictures of CID22 (Cloudinary, CC BY-SA 4.0), as in
github.com/imazen/codec-corpus. No real screenshot is used. `boards` reads the stored `joins`.
"""

import sys
from pathlib import Path

import numpy as np
from PIL import ImageEnhance, ImageOps

from benchmarks.screenshots.decoys import no_puzzle
from benchmarks.screenshots.generator import HALF_FINISHED, screenshot
from tilewright.core.pictures import read_picture, to_image, to_rgb
from tilewright.jigsaw.boards import finding
from tilewright.jigsaw.boards.candidates import MOST_TILES, Candidate, candidates
from tilewright.jigsaw.boards.features import compared, own_features
from tilewright.jigsaw.seams import tiles
from tilewright.screenshots import gaps, thumbnails
from tilewright.screenshots.gaps import gap_features
from tilewright.screenshots.thumbnails import best_match
from tilewright.vision.cells import Cells
from tilewright.vision.lattices import Lattice, Spacing
from training.fitting import fit_odds, store

FIRST_SEED = 100_000  # Tests and benchmarks use the seeds below it.
RIVALS = 6


def true_board(seed, pictures):
    """A screenshot, and its cells as they are cut from the true lattice."""
    shot = screenshot(seed, pictures, clipped=0, thumbnail=0)
    axes = zip(shot.box[:2], shot.box[2:], shot.pitch, (shot.cols, shot.rows), strict=True)
    lattice = Lattice(*(Spacing(x, step, size - step * (n - 1), n) for x, size, step, n in axes))
    pixels = np.asarray(shot.image)
    return shot, Candidate(pixels, Cells.of(pixels, lattice, 2), np.zeros((4, *lattice.shape)))


def balanced(true, false, rng):
    """Examples whose two kinds weigh the same, so that the odds are a likelihood ratio."""
    false = rng.permutation(false)[: RIVALS * len(true)]
    counts = [len(true), len(false)]
    weights = np.repeat([1, len(true) / len(false)], counts)
    return np.vstack([true, false]), np.repeat([1, 0], counts), weights


def join_examples(seed, pictures, rng):
    shot, board = true_board(seed, pictures)
    homes, cells = np.array(shot.homes), board.cells.trimmed(rng.integers(2))
    faces, shown = cells.faces(board.pixels), np.arange(len(homes)) != shot.gap
    pairs = np.outer(shown, shown) & ~np.eye(len(homes), dtype=bool)
    for turned, spans, meet in [
        (faces, cells.across, (homes[:, None] + 1 == homes) & (homes % shot.cols > 0)),
        (faces.swapaxes(1, 2), cells.down, homes[:, None] + shot.cols == homes),
    ]:
        features = tiles.features(turned, spans.hidden_share)
        yield balanced(features[pairs & meet], features[pairs & ~meet], rng)


def place_examples(seed, pictures, rng):
    shot, board = true_board(seed, pictures)
    size = np.array(shot.picture.size) * rng.uniform(50, 250) / min(shot.picture.size)
    small = ImageOps.crop(shot.picture.resize(size.astype(int)), int(rng.choice([0, 0, 1, 2])))
    small = ImageEnhance.Brightness(small).enhance(rng.choice([1, 1, 1, 0.9, 1.05]))
    features = best_match(board, small, whole=True).features()
    cells = np.arange(board.count)
    at_home, shown = cells[:, None] == shot.homes, cells != shot.gap
    yield balanced(features[at_home & shown], features[~at_home & shown], rng)


def board_examples(seed, pictures, _):
    """Half-finished games without gutters come more often, being easily taken in part."""
    style = HALF_FINISHED if seed % 7 == 0 else {}
    shot = screenshot(seed, pictures, **style) if seed % 4 else None
    image = shot.image if shot else no_puzzle(seed, pictures)
    found = candidates(np.asarray(image), None, None, None)
    own = {board: own_features(board) for board in found if board.count <= MOST_TILES}
    false = [each for each in own if not (shot and shot.is_at(each.cells.shape, each.cells.box))]
    # Without the true board, the network learns not to settle for the best of the rest.
    for boards, weight in (list(own), 1), (false if len(false) < len(own) else [], 0.2):
        if boards:
            is_true = [board not in false for board in boards]
            features = compared(boards, [own[board] for board in boards])
            yield features, is_true, np.full(len(boards), weight)


def gap_examples(seed, pictures, _):
    shot, board = true_board(seed, pictures)
    yield gap_features(board), np.arange(board.count) == shot.gap, np.ones(board.count)


# Each network, its examples, how many screenshots give them, its width, and its steps.
NETWORKS = {
    "joins": (tiles.NETWORK, join_examples, 1400, 32, 20_000),
    "places": (thumbnails.NETWORK, place_examples, 200, 6, 3000),
    "boards": (finding.NETWORK, board_examples, 1000, 16, 5000),
    "gaps": (gaps.NETWORK, gap_examples, 1400, 12, 6000),
}


def main(folder, *names):
    pictures = [to_image(to_rgb(read_picture(path))) for path in sorted(Path(folder).iterdir())]
    for name in names or NETWORKS:
        network, examples, count, width, steps = NETWORKS[name]
        rng = np.random.default_rng(0)
        seeds = range(FIRST_SEED, FIRST_SEED + count)
        found = [example for seed in seeds for example in examples(seed, pictures, rng)]
        store(network, fit_odds(*map(np.concatenate, zip(*found, strict=True)), width, steps, rng))


if __name__ == "__main__":
    main(*sys.argv[1:])

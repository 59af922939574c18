"""Small damaged puzzles, made at random from photographs, for `seam_network` to learn from.

A puzzle comes from one crop of one photograph, so that a true partner's rivals look like it.
"""

import io
from typing import NamedTuple

import numpy as np
from PIL import Image

from tilewright.core.control import Run
from tilewright.jigsaw.costs.dissimilarity import dissimilarities
from tilewright.jigsaw.costs.table import log_dissimilarities
from tilewright.jigsaw.grid import Grid, split
from tilewright.jigsaw.inputs.pieces import Pieces
from tilewright.jigsaw.poses import DOWN, RIGHT, meeting_edges
from tilewright.jigsaw.seams.photographs.bleed import IN_ALL, IN_CHROMA, with_surroundings
from tilewright.jigsaw.seams.photographs.edges import CLEAN, read_edges
from tilewright.jigsaw.seams.photographs.network import (
    BEYOND,
    MOST_WEAR,
    Damage,
    Inputs,
    encoder_inputs,
)

PIECES_ACROSS = 11
RIVALS = 5
# A seam that costs less than this teaches little. Few of them are kept, and those count for more.
EASY, EASY_KEPT = -0.15, 0.2
SHORT_SIDES = (360, 450, 560, 720, 1000)
FILTERS = (Image.Resampling.LANCZOS, Image.Resampling.BICUBIC, Image.Resampling.BOX)


class Lesson(NamedTuple):
    """The seams of one direction. `inputs` has one side of each seam, then the other sides.
    `logs` and `costs` are for all pairs of those, with the true seams on the diagonal, and `pairs`
    are the rows and columns of the shortlisted ones. `shares` weigh the seams in the loss."""

    inputs: Inputs
    logs: np.ndarray
    costs: np.ndarray
    pairs: np.ndarray
    shares: np.ndarray
    damage: Damage


def read_photographs(folders):
    """Each photograph at several sizes."""
    photographs = []
    paths = [path for folder in folders for path in sorted(folder.rglob("*.png"))]
    for number, path in enumerate(paths):
        picture = Image.open(path).convert("RGB")
        short = min(picture.size)
        sides = sorted({min(short, side) for side in SHORT_SIDES})
        sizes = [(picture.width * side // short, picture.height * side // short) for side in sides]
        photographs += [picture.resize(s, FILTERS[(number + i) % 3]) for i, s in enumerate(sizes)]
    return photographs


def lessons(photographs, random):
    """A new puzzle's seams across, and its seams down."""
    wear = int(random.choice(4, p=[0.4, 0.21, 0.35, 0.04]))
    stained = random.random() < (0.1 if wear else 0.95)
    damage = _as_diagnosed(wear, stained, random)
    size = int(random.choice([24, 26, 27, 28, 28, 28, 30, 32]))
    picture = _retouched(_crop(photographs, size * PIECES_ACROSS, random), random)
    homes = random.permutation(PIECES_ACROSS**2)
    layout = np.argsort(homes).reshape(PIECES_ACROSS, -1)
    worn = _pieces_of(picture).pixels[homes, wear : size - wear, wear : size - wear]
    sheet = Image.fromarray(np.vstack([np.hstack(row) for row in np.split(worn, PIECES_ACROSS)]))
    sheet, bleed = _stained(sheet, random) if stained else (sheet, CLEAN)
    pieces = _pieces_of(sheet)
    edges = read_edges(pieces.pixels, "auto", bleed, Run())
    on_sheet = damage.stained and random.random() < 0.9
    surrounded = with_surroundings(pieces if on_sheet else Pieces(pieces.pixels), BEYOND)
    for way in (RIGHT, DOWN):
        ours, theirs = (ends.ravel() for ends in meeting_edges(4 * layout, way))
        apart = np.empty((len(ours), len(theirs)), np.float32)
        dissimilarities(edges, ours, np.tile(theirs, (len(ours), 1)), apart)
        logs = log_dissimilarities(apart)
        costs = _less_par(logs) + random.random(logs.shape, np.float32) / 10_000  # No ties.
        kept, shares = _worth_learning(costs.diagonal(), random)
        logs, costs = logs[np.ix_(kept, kept)], costs[np.ix_(kept, kept)]
        listed = (costs <= _ranked(costs, RIVALS, 0)) | (costs <= _ranked(costs, RIVALS, 1))
        sides = [
            encoder_inputs(surrounded[edge[kept] // 4], edge[0] % 4, damage)
            for edge in (ours, theirs)
        ]
        inputs = Inputs(*map(np.concatenate, zip(*sides, strict=True)))
        yield Lesson(inputs, logs, costs, np.stack(np.nonzero(listed)), shares, damage)


def _pieces_of(sheet):
    size = sheet.width // PIECES_ACROSS
    corners = tuple(range(0, sheet.width, size))
    grid = Grid((size, size), corners, corners)
    return Pieces(np.stack(split(np.asarray(sheet), grid)), grid=grid)


def _as_diagnosed(wear, stained, random):
    """What the solver takes the damage to be, which is sometimes a little wrong."""
    wear += random.choice([-1, 0, 1], p=[0.07, 0.86, 0.07])
    return Damage(int(np.clip(wear, 0, MOST_WEAR)), bool(stained or random.random() < 0.06))


def _worth_learning(true_costs, random):
    """The seams to keep, and their shares of the loss."""
    chances = np.where(true_costs < EASY, EASY_KEPT, 1).astype(np.float32)
    chances[: RIVALS + 1] = 1
    kept = np.flatnonzero(random.random(len(chances)) < chances)
    return kept, 1 / (chances[kept] * len(chances))


def _crop(photographs, size, random):
    picture = photographs[random.integers(len(photographs))]
    left, top = (random.integers(side - size + 1) for side in picture.size)
    crop, way = picture.crop((left, top, left + size, top + size)), int(random.integers(8))
    return crop.transpose(way) if way < len(Image.Transpose) else crop


def _retouched(picture, random):
    """What may have happened to a photograph before it was cut."""
    if random.random() < 0.25:
        picture = Image.merge("RGB", [picture.getchannel(int(c)) for c in random.permutation(3)])
    if random.random() < 0.5:
        curve = 255 * np.linspace(0, 1, 256) ** np.exp(random.normal(0, 0.25))
        gains = random.uniform(0.7, 1.15) * random.uniform(0.92, 1.08, 3)
        picture = picture.point(_as_bytes(np.outer(gains, curve)).ravel().tolist())
    if random.random() < 0.1:
        noise = random.standard_normal((*picture.size, random.choice([1, 3])), np.float32)
        picture = Image.fromarray(_as_bytes(np.asarray(picture) + random.uniform(0.5, 4) * noise))
    if random.random() < 0.05:
        picture = picture.convert("L").convert("RGB")
    if random.random() < 0.3:
        picture = _saved(picture, "JPEG", quality=int(random.integers(70, 97)))
    return picture


def _stained(sheet, random):
    """The sheet resized or compressed, and the allowance that the solver might make for that."""
    kind, bleed = random.random(), IN_CHROMA[random.choice(3, p=[0.4, 0.4, 0.2])]
    if kind < 0.1:
        side = int(sheet.width * random.uniform(0.6, 1.4))
        return sheet.resize((side, side)).resize(sheet.size), IN_ALL
    if kind < 0.16:
        return _saved(sheet, "WEBP", quality=int(random.integers(65, 95)), method=0), bleed
    quality, chroma = int(random.triangular(55, 85, 96)), random.random() < 0.08
    return _saved(sheet, "JPEG", quality=quality, subsampling="4:4:4" if chroma else "4:2:0"), bleed


def _saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return Image.open(file).convert("RGB")


def _as_bytes(levels):
    return levels.round().clip(0, 255).astype(np.uint8)


def _less_par(logs):
    for axis in (1, 0, 1, 0):
        logs = logs - _ranked(logs, 1, axis) / 2
    return logs


def _ranked(values, rank, axis):
    return np.partition(values, rank, axis).take([rank], axis)

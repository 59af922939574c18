"""What the network of `jigsaw/seams/general/` learns from: blocks of pieces, with their layout."""

import io
from typing import NamedTuple

import numpy as np
from PIL import Image

from tilewright.jigsaw.seams.general.edges import PATCH, Edges, read_edges
from tilewright.jigsaw.seams.general.network import MOST_WEAR
from training.jigsaw import cases
from training.jigsaw.pictures import KINDS

FRAME, UNSEEN = -1, -2

_SHARES = {name: share for name, (_, share, _) in KINDS.items() if name != "noise"}
_SHARES |= {"photograph": 18, "plot": 9, "document": 20, "damaged photograph": 52}
_CUTS_OF_EACH = 3
_SMALL_SIDES = 18, 80  # Of the pieces of one more cut.
_MOST_PIECES, _MOST_PATCHES = 64, 1400


class Lesson(NamedTuple):
    """The edges of a block of pieces for one direction, and each piece's neighbour both ways."""

    edges: Edges
    below: np.ndarray
    above: np.ndarray
    cols: int
    wear: int


def lessons_of(stock, seed):
    """The lessons that one picture gives."""
    rng, lessons = np.random.default_rng(seed), []
    kind = cases.weighted(rng, _SHARES)
    if kind == "damaged photograph":
        cuts = (_damaged(stock, rng) for _ in range(_CUTS_OF_EACH))
    else:
        size = tuple(map(int, cases.size_of(kind, rng)))
        picture = np.asarray(KINDS[kind][0](stock, rng, size))
        are_small = [False] * _CUTS_OF_EACH + [True]
        cuts = (_cut(_varied(picture, kind, rng), rng, each) for each in are_small)
    for table, wear in cuts:
        for are_transposed in (False, True):
            if len(table) > 1 or rng.random() < 0.15:
                lessons.append(_lesson(table, are_transposed, wear, rng))
            table = table.transpose(1, 0, 3, 2, 4)
    return lessons


def _varied(picture, kind, rng):
    """What may have happened to a picture before it was cut."""
    if kind in ("photograph", "cartoon", "drawing", "comic", "gradient") and rng.random() < 0.5:
        picture = picture[:, ::-1]
    if kind != "photograph" or rng.random() < 0.2:
        picture = picture[..., rng.permutation(3)]
    if kind == "photograph":
        picture = _retouched(np.rot90(picture, rng.choice(4, p=[0.7, 0.1, 0.1, 0.1])), rng)
    if rng.random() < (0.35 if kind in ("photograph", "cartoon") else 0.08):
        picture = cases.as_jpeg(np.ascontiguousarray(picture), int(rng.integers(70, 97)))
    return picture


def _retouched(picture, rng):
    curve = 255 * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2))
    curves = np.outer(rng.uniform(0.75, 1.15) * rng.uniform(0.92, 1.08, 3), curve)
    image = Image.fromarray(np.ascontiguousarray(picture))
    if rng.random() < 0.6:
        image = image.point(curves.round().clip(0, 255).astype(int).ravel().tolist())
    if rng.random() < 0.05:
        image = image.convert("L").convert("RGB")
    if rng.random() < 0.1:
        noise = rng.standard_normal((*picture.shape[:2], rng.choice([1, 3])), np.float32)
        return (np.asarray(image) + rng.uniform(0.5, 4) * noise).round().clip(0, 255).astype("B")
    return np.asarray(image)


def _cut(picture, rng, are_small):
    rows, cols = cases.frame_of(rng, "sheet", *picture.shape[1::-1], strips=False)
    if are_small:
        side = rng.integers(*_SMALL_SIDES)
        rows, cols = np.floor_divide(picture.shape[:2], side).clip(2).tolist()
    widths, heights, _ = cases.sides_of(rng, "sheet", (rows, cols), picture.shape[1::-1])
    most = min(1 + min(widths + heights) // 24, 4)
    wear = int(rng.integers(1, most + 1)) * (rng.random() < 0.12 and min(widths + heights) > 9)
    return _shuffled(cases.split(picture, widths, heights), rows, wear, cases.saved, rng), wear


def _damaged(stock, rng):
    """A photograph in small pieces, which are worn, or stained on their sheet."""
    side = int(rng.choice([rng.integers(14, 40), 28, 32, rng.integers(40, 80)]))
    picture = _varied(np.asarray(stock.sharp_part(rng, 10 * side)), "photograph", rng)
    wear = int(rng.choice(6, p=[0.45, 0.17, 0.23, 0.05, 0.08, 0.02]))
    wear = min(wear, side // 9) + 2 * (wear > 1 and side > 50 and rng.random() < 0.4)
    rows, cols = np.floor_divide(picture.shape[:2], side)
    pieces = cases.split(picture, [side] * cols, [side] * rows)
    save = _stained if rng.random() < (0.15 if wear else 0.9) else lambda sheet, _: sheet
    return _shuffled(pieces, rows, wear, save, rng), wear


def _stained(sheet, rng):
    image, file, kind = Image.fromarray(sheet), io.BytesIO(), rng.random()
    if kind < 0.1:
        size = np.multiply(image.size, rng.uniform(0.6, 1.4)).astype(int)
        return np.asarray(image.resize(tuple(size)).resize(image.size))
    if kind < 0.16:
        image.save(file, "WEBP", quality=int(rng.integers(65, 95)), method=0)
    else:
        quality, chroma = int(rng.triangular(40, 85, 96)), 2 * (rng.random() < 0.92)
        image.save(file, "JPEG", quality=quality, subsampling=chroma)
    return np.asarray(Image.open(file).convert("RGB"))


def _shuffled(pieces, rows, wear, save, rng):
    """The pieces as (row, column, y, x, channel), once they were shuffled on a sheet and saved."""
    pieces = np.stack(pieces)[:, wear : -wear or None, wear : -wear or None]
    order, (height, width) = rng.permutation(len(pieces)), pieces.shape[1:3]
    sheet = pieces[order].reshape(rows, -1, height, width, 3).swapaxes(1, 2)
    sheet = save(sheet.reshape(rows * height, -1, 3), rng)
    pieces = sheet.reshape(rows, height, -1, width, 3).swapaxes(1, 2).reshape(pieces.shape)
    return pieces[np.argsort(order)].reshape(rows, -1, *pieces.shape[1:])


def _lesson(table, are_transposed, wear, rng):
    """Of a large jigsaw only a block is kept, which is often at its border."""
    shape = np.array(table.shape[:2])
    most = min(_MOST_PIECES, max(_MOST_PATCHES * PATCH // (2 * table.shape[3]), 4))
    size = shape.copy()
    while size.prod() > most:
        size[size.argmax()] -= 1
    top, left = rng.integers(-1, shape - size + 2).clip(0, shape - size)
    block = table[top : top + size[0], left : left + size[1]]
    cells = np.arange(size.prod())
    below, above = cells + size[1], cells - size[1]
    below[-size[1] :] = FRAME if top + size[0] == shape[0] else UNSEEN
    above[: size[1]] = FRAME if top == 0 else UNSEEN
    edges = read_edges(block.reshape(-1, *block.shape[2:]), are_transposed)
    edges = Edges(*(np.ascontiguousarray(each, np.float16) for each in edges))
    return Lesson(edges, below, above, int(size[1]), min(wear, MOST_WEAR))

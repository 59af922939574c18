"""What the networks learn from: views of scenes, and windows on single tiles, with the answers."""

import cv2
import numpy as np
from PIL import Image

from tilewright.screenshots.digits import BLANK, OTHER, WINDOW
from tilewright.screenshots.parts import KINDS, MIRRORED, TRANSPOSED
from tilewright.vision.corners import CLOSE_UP, PATCH_CENTRES, SIDE
from tilewright.vision.views import (
    UNIT_SQUARE,
    halved,
    homography,
    mapped,
    side_lengths,
    standardised,
    warped,
)
from training.boards import scenes
from training.boards.tiles import draw_tiles

SPARE = 4  # Windows are stored this much larger, so that they can be shifted.


def stored_scene(rng, draw):
    """Return a scene at half its size. One in twenty has no board."""
    if rng.chance(0.05):
        image, _ = scenes.backdrop(rng, rng.chance(0.3))
        scene = scenes.Scene(np.asarray(image), None, (96, 96, 352, 352), np.zeros((1, 1), int), 0)
    else:
        scene = draw(rng)
    pixels = scenes.captured(rng, halved(scene.pixels), scene.is_toy)
    return scene._replace(pixels=pixels, box=np.divide(scene.box, 2))


def view_of(rng, scene, backdrops):
    """Return the network's input, and for each patch the fields that `losses` names."""
    cells = scene.cells if scene.kind in ("klotski", "rush") else 0 * scene.cells
    box, pixels = scene.box, scene.pixels
    corners, size = box[:2] + UNIT_SQUARE * (box[2:] - box[:2]), box[2:] - box[:2]
    for _ in range(rng.randrange(4)):
        if rng.chance(0.5):
            cells, corners = np.take(MIRRORED, cells[:, ::-1]), corners[[1, 0, 3, 2]]
        cells, corners, size = np.take(TRANSPOSED, cells.T), corners[[0, 3, 2, 1]], size[::-1]
    is_close = rng.chance(0.56)
    shown = _close_up(rng, scene.is_toy) if is_close else _from_afar(rng, size, scene.is_toy)
    left, top, right, bottom = _crop(rng, box, len(pixels), scene.is_tight)
    pixels, corners = pixels[top:bottom, left:right], corners - (left, top)
    while (side_lengths(shown) / side_lengths(corners)).max() < 0.62:
        pixels, corners = halved(pixels), corners / 2
    is_whole = not left and not top and right == bottom == len(scene.pixels)
    extends = is_whole and rng.chance(0.6)
    border = cv2.BORDER_REPLICATE if extends else cv2.BORDER_CONSTANT
    pixels = cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA)
    view = warped(pixels, homography(corners, shown), (SIDE, SIDE), border)
    if not is_close:
        _surround(rng, view, shown, is_whole, backdrops)
    place = mapped(homography(shown, UNIT_SQUARE), PATCH_CENTRES)
    counts = cells.shape[::-1]
    col, row = (place * counts).astype(int).clip(0, np.subtract(counts, 1)).T
    answers = np.empty((len(place), 8), np.float32)
    answers[:, :2], answers[:, 2:4], answers[:, 4] = place.clip(-1, 2), counts, cells[row, col]
    answers[:, 5] = KINDS.index(scene.kind) if scene.kind else -1
    answers[:, 6] = (side_lengths(shown) / counts).min()
    answers[:, 7] = view[4::8, 4::8, 3].ravel() > 250
    return standardised(cv2.transform(view, _recolouring(rng))), answers


def _close_up(rng, is_toy):
    """Corners as they lie once a board has been found, well or badly."""
    noise = rng.arrays.normal(0, rng.spread(0.7, 7), (6, 2))
    sides = noise[4] * (1 - UNIT_SQUARE) + noise[5] * UNIT_SQUARE
    shown = CLOSE_UP + sides + noise[:4] * (0.7 if is_toy else 0.35)
    if rng.chance(0.15):
        shown += (
            rng.uniform(-22, 22) * (rng.randrange(2) == UNIT_SQUARE) * np.eye(2)[rng.randrange(2)]
        )
    return shown


def _from_afar(rng, size, is_toy):
    size = size / size.max() * SIDE * rng.uniform(0.2, 1)
    shown = (UNIT_SQUARE - 0.5) * size
    if is_toy or rng.chance(0.1):
        tilt = np.eye(3)
        tilt[2, :2] = rng.arrays.normal(0, (0.08, 0.14)) / size
        tilt[:2] = cv2.getRotationMatrix2D((0, 0), rng.gauss(0, rng.choice([2, 6, 13])), 1)
        tilt[:2, :2] *= rng.arrays.uniform(0.8, 1.05, (2, 1))
        shown = mapped(tilt, shown)
    room = (SIDE - size) / 2 + 3 + 0.25 * size * rng.chance(0.12)
    return shown + SIDE / 2 + room * rng.arrays.uniform(-1, 1, 2)


def _crop(rng, box, side, is_tight):
    """Return where the picture ends: often close to the board, and now and then within it."""
    share = rng.choice([0, 0, 0, 0.5, 0.5, 1])
    margins = [rng.spread(1, 25) - 1.5 if rng.chance(share) else side for _ in range(4)]
    if is_tight:
        margins = [rng.uniform(-0.5, 1.5)] * 4
        margins[1] += rng.uniform(5, 25) * rng.chance(0.4)  # A title bar.
    if rng.chance(0.05):
        margins[rng.randrange(4)] = -rng.uniform(0, 0.3) * min(box[2:] - box[:2])
    return (box + np.multiply(margins, (-1, -1, 1, 1))).round().clip(0, side).astype(int).tolist()


def _surround(rng, view, shown, is_whole, backdrops):
    """Put other things round a small scene, and end the picture on two sides."""
    if is_whole:
        other = cv2.cvtColor(halved(rng.choice(backdrops)), cv2.COLOR_RGB2RGBA)
        other = cv2.resize(other, (SIDE, SIDE))
        cv2.copyTo(other, cv2.compare(cv2.extractChannel(view, 3), 250, cv2.CMP_LE), view)
    if rng.chance(0.6):
        axis = rng.randrange(2)
        first, last = shown[:, axis].min(), shown[:, axis].max()
        lines = view.swapaxes(0, 1 - axis)
        lines[: max(int(rng.uniform(0, min(first, 40))), 0)] = 0
        lines[int(rng.uniform(max(last, 88), SIDE)) + 1 :] = 0


def _recolouring(rng):
    matrix = np.eye(4, 5, dtype=np.float32)
    if rng.chance(0.5):
        matrix[:3] = matrix[rng.sample(range(3), 3)]
    if rng.chance(0.4):
        matrix[:3, :3] += rng.uniform(-0.2, 0.7) * (1 / 3 - matrix[:3, :3])
    if rng.chance(0.25):
        matrix[:3] *= rng.uniform(0.35, 1)
    if rng.chance(0.06):
        matrix[:3] *= -1
        matrix[:3, 4] = 255
    return matrix


def tile_windows(rng):
    """Return windows on the tiles of one small board, and the tens and units that each shows."""
    is_toy, is_picture = rng.chance(0.2), rng.chance(0.13)
    cell = np.array([rng.spread(0.75, 1.6) if rng.chance(0.25) else 1, 1]) * rng.spread(30, 84)
    texts, answers = zip(*(_text(rng) for _ in range(12)), strict=True)
    margin, page = 0.3 * cell, rng.colour()
    size = (cell * (3, 4) + 2 * margin).astype(int)
    image = Image.new("RGB", tuple(size.tolist()), page)
    rows = [texts[start : start + 3] for start in range(0, 12, 3)]
    numerals = draw_tiles(rng, image, (*margin, *size - margin), rows, page, is_toy, is_picture)
    pixels = scenes.captured(rng, np.asarray(image), is_toy)
    side, windows = WINDOW + SPARE, []
    for row, col in np.ndindex(4, 3):
        reach = min(numerals.height / rng.uniform(0.2, 0.55), cell.min() * rng.uniform(0.95, 1.3))
        room = np.maximum(reach / 2 - numerals.height * np.array([1.1, 0.7]), 0.07 * reach)
        centre = margin + cell * np.add((col, row), numerals.place)
        centre += room * rng.arrays.triangular(-1, 0, 1, 2)
        wobble = rng.arrays.normal(0, 0.035 if is_toy else 0.012, (4, 2))
        corners = centre + reach * (UNIT_SQUARE - 0.5 + wobble) * (rng.spread(0.95, 1.25), 1)
        scale = 2 if reach > 1.3 * side else 1
        matrix = homography(corners, UNIT_SQUARE * side * scale)
        window = warped(pixels, matrix, (side * scale,) * 2, cv2.BORDER_REPLICATE)
        windows.append(halved(window) if scale == 2 else window)
    return windows, answers


def _text(rng):
    match rng.pick(units=30, teens=22, tens=34, gap=7, blank=2, other=5):
        case "units":
            number = rng.randrange(10)
        case "teens":
            number = rng.randrange(10, 20)
        case "tens":
            number = rng.randrange(20, 100)
        case "gap":
            return None, (0, BLANK)
        case "blank":
            return "", (0, BLANK)
        case _:
            letters = "".join(rng.choices("ACEFHKMNPRUVWXYadefhkmnrwxy+=%", k=rng.randint(1, 3)))
            return rng.choice([letters, letters, str(rng.randrange(100, 2049))]), (0, OTHER)
    return str(number), divmod(number, 10)

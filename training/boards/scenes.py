"""Whole scenes: a board on a screen or a table, among other things."""

from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw

from tilewright.screenshots.parts import KINDS, PARTS
from training.boards.blocks import draw_huarong, draw_rush, huarong_pieces, rush_pieces
from training.boards.looks import GRAINS, fill, grown
from training.boards.materials import NAMES, lettering, shade, stamp
from training.boards.programs import draw_program
from training.boards.reliefs import draw_relief
from training.boards.tiles import draw_tiles

SIDE, BOARD = 448, 256


class Scene(NamedTuple):
    """`cells` has each cell's number, or its index in `PARTS`. `box` has the four sides.

    One that `is_tight` is to be cropped to its board.
    """

    pixels: np.ndarray
    kind: str
    box: tuple[float, float, float, float]
    cells: np.ndarray
    is_toy: bool
    is_tight: bool = False


def scene(rng, kind=None):
    kind = kind or rng.pick(**dict(zip(KINDS, (22, 9, 35, 34), strict=True)))
    is_toy = rng.chance(0.27 if kind in ("klotski", "rush") else 0.17)
    shape = _shape(rng, kind)
    stretch = (
        1 if is_toy or rng.chance(0.7 if kind == "numbers" else 0.88) else rng.spread(0.6, 1.7)
    )
    box = _box(rng, shape, stretch)
    image, page = backdrop(rng, is_toy, box)
    if kind in ("numbers", "picture"):
        cells = rng.arrays.permutation(shape[0] * shape[1]).reshape(shape)
        is_numbered = kind == "numbers" or rng.chance(0.25)
        gap = "" if kind == "picture" and rng.chance(0.3) else None
        texts = [[str(each) * is_numbered if each else gap for each in row] for row in cells]
        draw_tiles(rng, image, box, texts, page, is_toy, kind == "picture")
    else:
        pieces = (huarong_pieces if kind == "klotski" else rush_pieces)(rng, shape)
        draw = draw_huarong if kind == "klotski" else draw_rush
        draw(rng, image, box, shape, pieces, page, is_toy)
        cells = _parts(pieces, shape)
    return Scene(np.asarray(image), kind, box, cells, is_toy)


def wider_scene(rng):
    """Return a scene for the second round, which adds plain programs and plastic cars."""
    style = rng.pick(first=46, klotski=23, rush=17, relief=14)
    if style == "first":
        return scene(rng)._replace(is_tight=rng.chance(0.08))
    kind, is_toy = (
        "klotski" if style == "klotski" else "rush",
        style == "relief" and rng.chance(0.65),
    )
    shape = _shape(rng, kind)
    stretch = 1 if style == "relief" or rng.chance(0.88) else rng.spread(0.7, 1.45)
    box = _box(rng, shape, stretch)
    image, page = backdrop(rng, is_toy, box)
    pieces = (huarong_pieces if kind == "klotski" else rush_pieces)(rng, shape)
    if style == "relief":
        draw_relief(rng, image, box, shape, pieces, is_toy)
    else:
        draw_program(rng, image, box, shape, pieces, page, kind == "rush")
    is_tight = style != "relief" and rng.chance(0.25)
    return Scene(np.asarray(image), kind, box, _parts(pieces, shape), is_toy, is_tight)


def _parts(pieces, shape):
    cells = np.zeros(shape, int)
    for row, col, height, width in pieces:
        for down, across in np.ndindex(height, width):
            cells[row + down, col + across] = PARTS.index((height, width, down, across))
    return cells


def _box(rng, shape, stretch):
    size = np.array([shape[1] * stretch, shape[0]])
    size = size * BOARD * rng.uniform(0.94, 1.06) / size.max()
    return tuple(np.concatenate([SIDE - size, SIDE + size]) / 2)


def _shape(rng, kind):
    if kind == "klotski":
        return (5, 4) if rng.chance(0.95) else rng.choice([(4, 4), (5, 5), (6, 5), (6, 4), (6, 6)])
    if kind == "rush":
        return (6, 6) if rng.chance(0.95) else rng.choice([(5, 5), (7, 7), (8, 8)])
    rows = rng.choices(range(3, 11), (22, 30, 16, 9, 6, 6, 4, 5))[0]
    return rows, rows if rng.chance(0.78) else min(max(rows + rng.choice([-2, -1, 1, 2]), 3), 10)


def backdrop(rng, is_toy, box=None):
    """Return a page or a table with things round the box, and its colour."""
    page = rng.colour(
        "white" if rng.chance(0.2) else "wood" if is_toy and rng.chance(0.4) else None
    )
    image = Image.new("RGB", (SIDE, SIDE), page)
    match rng.pick(plain=2 if is_toy else 12, grain=4 if is_toy else 1.5, photograph=2, shaded=1):
        case "grain":
            fill(rng, image, (0, 0, SIDE, SIDE), page, rng.randrange(GRAINS))
        case "photograph":
            image = Image.fromarray(rng.photograph(image.size))
        case "shaded":
            ends = np.array([[page], [shade(page, rng.uniform(-0.5, 0.5))]], np.uint8)
            image = Image.fromarray(cv2.resize(ends, image.size))
    if box and not is_toy and rng.chance(0.35):
        margins = [rng.spread(3, 90), rng.spread(10, 200)]
        page = rng.colour()
        fill(rng, image, grown(box, *margins), page)
    font = rng.font()
    for _ in range(rng.randint(0, 2 if is_toy else 7) if box else rng.randint(2, 14)):
        _clutter(rng, image, _beside(rng, box), page, font)
    return image, page


def _beside(rng, box):
    """Return a place for a button or a label, which is often in line with the board."""
    width, height = rng.spread(30, 300), rng.spread(12, 90)
    x, y = rng.uniform(-20, SIDE - 30), rng.uniform(0, SIDE - 20)
    if box:
        away = rng.spread(4, 70)
        if rng.chance(0.7):
            y = rng.choice([box[1] - away - height, box[3] + away])
            if rng.chance(0.5):
                x, width = rng.choice([(box[0], box[2] - box[0]), (0, SIDE)])
        else:
            x, height = rng.choice([box[0] - away - width, box[2] + away]), rng.spread(12, 250)
    return x, y, x + width, y + height


def _clutter(rng, image, box, page, font):
    (left, top, right, bottom), pen = box, ImageDraw.Draw(image)
    width, height, colour = right - left, bottom - top, rng.colour()
    middle = (left + right) / 2, (top + bottom) / 2
    match rng.pick(buttons=5, label=4, lines=1.5, photograph=1, title=1):
        case "buttons":
            count, radius = rng.choice([1, 1, 2, 3, 4, 5]), rng.choice([0, 3, 8, 30])
            step, ink, rim = width / count, rng.ink(colour), rng.choice([None, rng.colour()])
            for x in left + step * np.arange(count):
                pen.rounded_rectangle(
                    (x, top, x + step - 5 * (count > 1), bottom), radius, colour, rim
                )
                tall = min(height, 60) * 0.35
                mask = lettering(font, rng.words(1, 7), tall, widest=0.75 * step)
                stamp(image, mask, (x + step / 2, middle[1]), ink)
        case "label":
            mask = lettering(font, rng.words(), min(0.6 * height, 40), widest=width)
            stamp(image, mask, middle, rng.ink(page))
        case "lines":
            ink = rng.ink(page)
            for y in np.arange(top + 5, min(bottom, top + 90), 14):
                stamp(
                    image, lettering(font, rng.words(8, 20), 7, widest=width), (middle[0], y), ink
                )
        case "photograph":
            picture = rng.photograph((round(width), round(height)))
            image.paste(Image.fromarray(picture), (round(left), round(top)))
        case "title":
            mask = lettering(rng.font("chinese"), rng.choice(NAMES), min(0.7 * height, 45))
            stamp(image, mask, middle, rng.ink(page))


def captured(rng, pixels, is_toy):
    """Return the picture as a camera, or a program that saves it, might leave it."""
    size = pixels.shape[1::-1]
    if is_toy or rng.chance(0.08):
        light = rng.arrays.normal(1, rng.uniform(0.03, 0.2), (rng.randint(2, 5), 3, 1))
        light = light * rng.arrays.normal(1, 0.07, 3) * rng.uniform(0.6, 1.1)
        light = cv2.resize((128 * light).clip(20, 255).astype(np.uint8), size)
        pixels = cv2.multiply(pixels, light, scale=1 / 128)
        noise = rng.textured(size, (128, 128, 128), 1, rng.spread(0.005, 0.04))
        pixels = cv2.addWeighted(pixels, rng.uniform(0.8, 1), noise, 1, rng.uniform(-128, -105))
    if rng.chance(0.4 if is_toy else 0.15):
        pixels = cv2.GaussianBlur(pixels, (5, 5), rng.uniform(0.4, 1.1))
    if rng.chance(0.25):
        quality = [cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 92)]
        pixels = cv2.imdecode(cv2.imencode(".jpg", pixels, quality)[1], cv2.IMREAD_COLOR)
    return pixels

"""Plastic Rush Hour sets, modelled as heights, and then lit and seen from one side."""

from itertools import pairwise

import cv2
import numpy as np
from PIL import Image, ImageDraw

from training.boards.looks import cell_box, grown
from training.boards.materials import lettering, shade, stamp

_LEVELS = 200  # To a height of one cell.
_SLICES = 9


def draw_relief(rng, image, box, shape, pieces, is_toy):
    """On a card or a screen the set is seen from straight above."""
    cell, heights = (box[2] - box[0]) / shape[1], Image.new("L", image.size)
    _model_tray(rng, image, heights, box, shape, cell)
    margins = cell * rng.uniform(0.01, 0.07), cell * rng.uniform(0.02, 0.13)
    tallness, glass = rng.uniform(0.7, 1.25), rng.choice([0, 0, 0.15, 0.3, 0.7])
    palette = [rng.colour(rng.pick(vivid=4, any=5, pale=1, grey=0.4)) for _ in range(9)]
    for index, piece in enumerate(pieces):
        left, top, right, bottom = map(round, cell_box(box, shape, *piece))
        size = sorted((right - left, bottom - top), reverse=True)
        colour = rng.choice(palette) if index else shade(rng.colour("red"), rng.uniform(-0.3, 0))
        turn = 90 * (piece[2] > piece[3]) + rng.choice([0, 180])
        paint, model = _vehicle(rng, size, margins, colour, glass, tallness, max(piece[2:]) == 3)
        paint, model = (each.rotate(turn, expand=True) for each in (paint, model))
        corner = tuple(round(at + is_toy * rng.gauss(0, 0.02 * cell)) for at in (left, top))
        image.paste(paint, corner, paint)
        heights.paste(model, corner, paint)
    levels = cv2.GaussianBlur(np.asarray(heights, np.float32), (0, 0), rng.uniform(0.6, 1.4))
    lit = _lit(rng, np.asarray(image), levels * cell / _LEVELS, cell)
    image.paste(Image.fromarray(_seen_aslant(rng, lit, levels, cell) if is_toy else lit))


def _model_tray(rng, image, heights, box, shape, cell):
    colour = rng.colour(rng.pick(black=3, dark=3, grey=3, any=0.5))
    colour = shade(colour, 0.08)
    pen, chisel = ImageDraw.Draw(image), ImageDraw.Draw(heights)
    width, inner = cell * rng.uniform(0.2, 0.55), grown(box, cell * rng.uniform(0, 0.15))
    outer = grown(inner, width, *(width + cell * rng.uniform(0, 0.6) * k for k in (1, 0, 1)))
    pen.rounded_rectangle(outer, 0.2 * cell, colour)
    chisel.rounded_rectangle(outer, 0.2 * cell, rng.randint(20, 55))
    chisel.rectangle(inner, 0)
    chisel.rectangle(cell_box(box, shape, 2, shape[1] - 1, 1, 3), 0)
    mask = lettering(rng.font(), rng.words(), 0.3 * cell)
    stamp(image, mask, ((box[0] + box[2]) / 2, (inner[3] + outer[3]) / 2), rng.ink(colour))
    inset, height = cell * rng.uniform(0.05, 0.16), rng.randint(5, 22)
    face, radius = shade(colour, rng.uniform(0, 0.12)), rng.choice([0, 2, 5])
    for at in np.ndindex(shape):
        square = grown(cell_box(box, shape, *at), -inset)
        pen.rounded_rectangle(square, radius, face)
        chisel.rounded_rectangle(square, radius, height)


def _vehicle(rng, size, margins, colour, glass, tallness, is_lorry):
    """Return the colours and the heights of a car or a lorry that points to the right."""
    paint, model = Image.new("RGBA", size), Image.new("L", size)
    length, width = np.subtract(size, 2 * np.array(margins) + 1)

    def part(start, end, inset, height, darkness=0.0, radius=0.08):
        box = (
            margins[0] + start * length,
            margins[1] + inset * width,
            margins[0] + end * length,
            margins[1] + (1 - inset) * width,
        )
        ImageDraw.Draw(paint).rounded_rectangle(box, radius * width, shade(colour, -darkness))
        ImageDraw.Draw(model).rounded_rectangle(box, radius * width, round(height * tallness))

    if is_lorry:
        part(0, 1, 0.04, 50, 0.15)
        cab = rng.choice([rng.uniform(0.62, 0.74), rng.uniform(0.62, 0.74), 0.99])
        part(0, cab, 0, 130)
        for start in np.arange(0.03, cab - 0.08, step := rng.uniform(0.07, 0.2)):
            part(start, min(start + 0.7 * step, cab), rng.choice([0.15, 0.17]), 138, radius=0)
        if cab < 0.9:
            part(cab + 0.04, 1, 0.05, 75, radius=0.2)
            part(cab + 0.05, cab + 0.2, 0.08, 100, glass)
            part(cab + 0.05, cab + 0.15, 0.16, 120)
        return paint, model
    back, front = rng.uniform(0.1, 0.28), rng.uniform(0.62, 0.75)
    part(0, 1, 0, 52, radius=rng.uniform(0.12, 0.35))
    part(0.04, 0.97, rng.uniform(0.12, 0.25), 64, radius=0.15)
    part(back, front, 0.09, 80, glass, 0.25)
    part(back + 0.08, front - 0.11, 0.2, 104, radius=0.15)
    if rng.chance(0.3):
        part(back + 0.2, back + 0.26, 0.25, 116)
    return paint, model


def _lit(rng, pixels, heights, cell):
    """Shade slopes by the way that they face, and darken hollows."""
    across, down = (cv2.Sobel(heights, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    steepness = np.sqrt(1 + across**2 + down**2)
    light = rng.arrays.normal(0, 0.45, 2).tolist()
    facing = (1 + light[0] * across + light[1] * down) / steepness
    hollow = (cv2.blur(heights, (int(cell / 3),) * 2) - heights).clip(0) / cell
    strength = rng.uniform(0.3, 0.75)
    shading = (1 + strength * (facing - 1)) * (1 - rng.uniform(0.5, 3) * hollow).clip(0.3)
    gleam = rng.spread(60, 700) * (facing - 1).clip(0)
    return cv2.convertScaleAbs(pixels * shading.clip(0.1)[..., None] + gleam[..., None])


def _seen_aslant(rng, pixels, levels, cell):
    """Move each slice of the heights aside, further the higher it is."""
    lean = rng.arrays.normal(0, rng.choice([0.15, 0.4, 0.55]), 2).clip(-0.85, 0.85) * cell
    spread, size = rng.uniform(0, 0.13), levels.shape[::-1]
    seen, walls = pixels.copy(), cv2.convertScaleAbs(pixels, alpha=rng.uniform(0.6, 1))
    bounds = np.linspace(25, levels.max(), _SLICES + 1)
    for low, high in pairwise(bounds):
        layer = cv2.copyTo(pixels, np.uint8(levels <= high), walls.copy())
        scale = 1 + spread * low / _LEVELS
        shift = lean * low / _LEVELS + (1 - scale) * np.divide(size, 2)
        matrix = np.column_stack([scale * np.eye(2), shift])
        mask = cv2.warpAffine(np.uint8(levels > low), matrix, size, flags=cv2.INTER_NEAREST)
        cv2.copyTo(cv2.warpAffine(layer, matrix, size, flags=cv2.INTER_NEAREST), mask, seen)
    return seen

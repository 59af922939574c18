"""How one game draws its pieces and the tray under them."""

from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw

from training.boards.materials import lettering, shade, stamp

GRAINS = 24


class Look:
    """The shape and finish that all of a board's pieces share. Lengths are in pixels."""

    def __init__(self, rng, cell, is_toy, wooden=None):
        self.rng, self.cell, self.is_toy = rng, cell, is_toy
        self.is_wooden = rng.chance(0.6 if is_toy else 0.17) if wooden is None else wooden
        self.gap = 0 if rng.chance(0.28) else cell * rng.spread(0.02, 0.1 if is_toy else 0.22)
        self.radius = 0 if rng.chance(0.45) else cell * rng.spread(0.03, 0.3)
        self.rim = max(round(cell * rng.spread(0.015, 0.08)), 1) if rng.chance(0.45) else 0
        self.rim_colour = rng.choice([(0, 0, 0), (0, 0, 0), rng.colour(), None, None])
        self.rim_shade = rng.choice([-1, -1, 1]) * rng.uniform(0.15, 0.7)
        self.bevel = max(round(cell * rng.spread(0.02, 0.12)), 1) if rng.chance(0.3) else 0
        self.relief = rng.uniform(0.15, 0.6)
        self.gloss = rng.uniform(-0.2, 0.5) if rng.chance(0.2) else 0
        self.grain = 2 * rng.randrange(GRAINS // 2) + (not self.is_wooden)
        self.roughness = rng.spread(0.02, 0.13) if self.is_wooden or rng.chance(0.12) else 0
        self.shadow = rng.uniform(0.25, 0.85) if is_toy or rng.chance(0.25) else 0
        self.light = [cell * rng.uniform(-0.1, 0.1) * (1 + is_toy) for _ in range(2)]
        self.slack = cell * rng.uniform(0, 0.04) if is_toy else 0

    @property
    def is_seamless(self):
        return self.gap < 1 and not (self.rim or self.bevel)

    def face(self, size, colour):
        rng = self.rng
        if self.is_wooden:
            colour = shade(colour, rng.gauss(0, 0.07))
        if self.roughness:
            upright = size[1] > size[0] or (size[0] == size[1] and rng.chance(0.5))
            return Image.fromarray(rng.textured(size, colour, self.grain, self.roughness, upright))
        if self.gloss:
            ends = np.array([[shade(colour, self.gloss)], [shade(colour, -self.gloss)]], np.uint8)
            return Image.fromarray(cv2.resize(ends, size))
        return Image.new("RGB", size, colour)

    def place(self, box):
        """Return the corner and the size of the piece that fills these cells."""
        left, top, right, bottom = (
            round(side + inward * self.gap / 2)
            for side, inward in zip(box, (1, 1, -1, -1), strict=True)
        )
        x, y = (round(side + self.rng.gauss(0, self.slack)) for side in (left, top))
        return (x, y), (max(right - left, 3), max(bottom - top, 3))

    def cast_shadows(self, image, places):
        if not self.shadow:
            return
        mask = np.zeros(image.size[::-1], np.uint8)
        for (x, y), (width, height) in places:
            for share in (0, 1):
                corner = round(x + share * self.light[0]), round(y + share * self.light[1])
                cv2.rectangle(mask, (*corner, width + 1, height + 1), round(255 * self.shadow), -1)
        reach = 2 * round(self.cell * self.rng.uniform(0, 0.08)) + 1
        image.paste((0, 0, 0), mask=Image.fromarray(cv2.blur(mask, (reach, reach))))

    def lay(self, image, face, corner, colour):
        """Finish a piece's edge, and put it on the picture."""
        (width, height), pen = face.size, ImageDraw.Draw(face)
        if depth := self.bevel:
            pen.rectangle((0, 0, width, height), None, shade(colour, self.relief), depth)
            dark = shade(colour, -self.relief)
            pen.rectangle((width - depth, depth // 2, width, height), dark)
            pen.rectangle((depth // 2, height - depth, width, height), dark)
        radius = round(min(self.radius, width / 2 - 1, height / 2 - 1))
        if self.rim:
            ink = self.rim_colour or shade(colour, self.rim_shade)
            # Neighbours that touch share a thin line.
            beyond = self.gap < 1 and self.rim == 1 and not radius
            box = 0, 0, width - 1 + beyond, height - 1 + beyond
            pen.rounded_rectangle(box, radius, None, ink, self.rim)
        image.paste(face, corner, rounded(face.size, radius) if radius else None)


@lru_cache(256)
def rounded(size, radius):
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), radius, 255)
    return mask


def fill(rng, image, box, colour, grain=None):
    left, top, right, bottom = map(round, box)
    left, top, right, bottom = max(left, 0), max(top, 0), *map(min, (right, bottom), image.size)
    if grain is None:
        image.paste(colour, (left, top, right, bottom))
    else:
        size, strength = (right - left, bottom - top), rng.spread(0.02, 0.12)
        levels = rng.textured(size, colour, grain, strength, rng.chance(0.5))
        image.paste(Image.fromarray(levels), (left, top))


def grown(box, *margins):
    signed = np.resize(margins, 4) * (-1, -1, 1, 1)
    return tuple((box + signed).tolist())


def tray(look, image, box, floor):
    """Draw the floor under a board, and perhaps a frame round it, with a way out."""
    rng, cell, pen = look.rng, look.cell, ImageDraw.Draw(image)
    grain = look.grain if look.roughness and rng.chance(0.7) else None
    inner = grown(box, rng.choice([0, look.gap / 2, look.gap / 2, cell * rng.uniform(0, 0.18)]))
    if not look.is_toy and rng.chance(0.22):
        _panels(look, image, inner, floor, grain)
    elif look.is_toy or rng.chance(0.45):
        width = cell * (rng.uniform(0.15, 0.7) if look.is_toy else rng.spread(0.02, 0.9))
        ends = [width + cell * rng.uniform(0, 1) * rng.chance(0.35) for _ in range(2)]
        outer = grown(inner, width, ends[0], width, ends[1])
        colour = rng.colour("wood" if look.is_wooden else None)
        if rng.chance(0.5 if look.is_toy else 0.2):
            colour = shade(floor, rng.uniform(-0.3, 0.3))
        if look.is_toy:
            fill(rng, image, np.add(outer, 2 * look.light), shade(colour, -rng.uniform(0.3, 0.8)))
        fill(rng, image, outer, colour, grain)
        if look.is_toy or rng.chance(0.4):
            pen.rectangle(outer, None, shade(colour, rng.uniform(-0.6, 0.4)), rng.randint(1, 3))
            fill(rng, image, grown(inner, rng.randint(1, 4)), shade(colour, -rng.uniform(0.2, 0.8)))
        if rng.chance(0.35):
            x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
            ways = (x - cell, y, x + cell, outer[3] + 1), (x, y - cell, outer[2] + 1, y)
            fill(rng, image, rng.choice(ways), floor if rng.chance(0.6) else rng.colour())
    fill(rng, image, inner, floor, grain)


def _panels(look, image, box, floor, grain):
    """Draw a screen in the board's own colours, with buttons that could pass for its pieces."""
    rng, pen, font = look.rng, ImageDraw.Draw(image), look.rng.font()
    ground = rng.apart([floor], 15, look.is_wooden and "wood")
    side, away = look.cell * rng.uniform(0.05, 0.4), look.cell * rng.uniform(0.08, 0.5)
    fill(rng, image, grown(box, side, image.height), ground, grain)
    heights = [look.cell * rng.uniform(0.6, 2) for _ in range(2)]
    for top, height in zip((box[1] - away - heights[0], box[3] + away), heights, strict=True):
        count, colour = (
            rng.choice([0, 1, 1, 2, 3, 4, 4, 5]),
            rng.choice([floor, floor, rng.colour()]),
        )
        step, gap = (
            (box[2] - box[0]) / max(count, 1),
            look.cell * rng.uniform(0, 0.25) * (count > 1),
        )
        for left in box[0] + step * np.arange(count):
            button = left + gap, top, left + step - gap, top + height
            pen.rounded_rectangle(button, rng.choice([0, 5]), colour, shade(colour, -0.5))
            mask = lettering(font, rng.words(1, 6), min(0.35 * height, 24), widest=0.6 * step)
            stamp(image, mask, (left + step / 2, top + height / 2), rng.ink(colour))


def cell_box(box, shape, row, col, height=1, width=1):
    across, down = (box[2] - box[0]) / shape[1], (box[3] - box[1]) / shape[0]
    x, y = box[0] + col * across, box[1] + row * down
    return x, y, x + width * across, y + height * down


def rule(image, box, shape, ink, width=1):
    """Draw the lines between the cells."""
    pen = ImageDraw.Draw(image)
    for x in np.linspace(box[0], box[2], shape[1] + 1):
        pen.line((x, box[1], x, box[3]), ink, width)
    for y in np.linspace(box[1], box[3], shape[0] + 1):
        pen.line((box[0], y, box[2], y), ink, width)

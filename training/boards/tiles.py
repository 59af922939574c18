"""Boards of tiles that all have one size: numbered ones, and parts of a picture."""

import cv2
import numpy as np
from PIL import Image, ImageDraw

from training.boards.looks import Look, cell_box, fill, grown, rule, tray
from training.boards.materials import difference, lettering, shade, stamp

_TURNED_PIXELS = 6


class Numerals:
    """How one game writes its numbers. `place` is their centre, in shares of a tile."""

    def __init__(self, rng, cell, is_toy, is_over_picture):
        self.rng, self.font, self.is_toy = rng, rng.font(), is_toy
        self.height = max(cell * rng.uniform(0.13, 0.66), 6)
        self.stretch, self.spacing = rng.spread(0.8, 1.25), rng.spread(0.02, 0.2)
        if rng.chance(0.06):
            self.spacing = min(rng.uniform(0.25, 0.6), 0.08 * cell / self.height)
        self.place = rng.gauss(0.5, 0.02), rng.gauss(0.5, 0.03)
        if rng.chance(0.6 if is_over_picture else 0.06):
            self.height = max(cell * rng.uniform(0.1, 0.25), 6)
            inset = self.height / cell + rng.uniform(0.02, 0.08)
            self.place = rng.choice([inset, 1 - inset]), rng.choice([inset, inset, 1 - inset])
        self.weight = rng.chance(0.15) and self.height > 16
        self.finish = rng.pick(
            plain=2 if is_over_picture else 14,
            shadow=2,
            outline=2,
            disc=3 if is_over_picture else 0.6,
            pixels=1,
            hollow=0.3,
        )
        self.behind = rng.colour(rng.pick(black=2, white=1, any=1))
        self.shift = rng.uniform(-0.04, 0.1) * self.height, rng.uniform(0.03, 0.1) * self.height
        self.pads = rng.chance(0.03)

    def write(self, face, text, ink):
        rng, (width, height) = self.rng, face.size
        text = text.zfill(2) if self.pads and text.isdigit() else text
        x, y = self.place[0] * width, self.place[1] * height
        widest = 1.8 * min(x, width - x)
        tall = min(self.height, 0.8 * height)
        mask = lettering(self.font, text, tall, self.stretch, self.spacing, widest)
        mask = cv2.copyMakeBorder(mask, 3, 3, 3, 3, cv2.BORDER_CONSTANT)
        size = mask.shape[::-1]
        if self.weight:
            mask = cv2.dilate(mask, np.ones((2, 2), np.uint8))
        if self.is_toy:
            turn = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), rng.gauss(0, 3), 1)
            mask = cv2.warpAffine(mask, turn, size)
        behind = self.behind if difference(self.behind, ink) > 80 else rng.ink(ink, 90)
        match self.finish:
            case "shadow":
                stamp(face, mask, (x + self.shift[0], y + self.shift[1]), behind)
            case "outline":
                reach = 3 if tall < 25 else 5
                stamp(face, cv2.dilate(mask, np.ones((reach, reach), np.uint8)), (x, y), behind)
            case "disc":
                ImageDraw.Draw(face).circle((x, y), max(tall, 0.55 * size[0]), behind)
            case "pixels" if tall > 2 * _TURNED_PIXELS:
                scale = rng.uniform(8, 12) / tall
                small = cv2.resize(mask, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
                small = np.uint8(255) * (small > 0.4 * small.max())
                mask = cv2.resize(small, size, interpolation=cv2.INTER_NEAREST)
            case "hollow" if tall > 20:
                mask = cv2.subtract(cv2.dilate(mask, np.ones((3, 3), np.uint8)), mask)
        stamp(face, mask, (x, y), ink)


def draw_tiles(rng, image, box, texts, page, is_toy, is_picture=False):
    """Draw rows of tiles, and return their `Numerals`. A text of None is a gap."""
    shape = len(texts), len(texts[0])
    cell = min((box[2] - box[0]) / shape[1], (box[3] - box[1]) / shape[0])
    look = Look(rng, cell, is_toy, False if is_picture else None)
    numerals = Numerals(rng, cell, is_toy, is_picture)
    if not (is_picture or is_toy) and rng.chance(0.12):
        _draw_terminal(rng, image, box, texts, page, numerals)
        return numerals
    floor = page if rng.chance(0.4) else rng.colour("wood" if look.is_wooden else None)
    colours = _colours(look, floor, shape[0] * shape[1])
    least = 22 if rng.chance(0.12) else 70
    inks = {colour: rng.ink(colour, least) for colour in set(colours)}
    if least < 70:
        inks = {colour: shade(colour, -0.45 if sum(colour) > 130 else 0.15) for colour in inks}
    tray(look, image, box, floor)
    if is_picture:
        look.gap *= rng.choice([0, 0.4, 1])
        parts = _shuffled_parts(rng, box, shape)
    places = {at: look.place(cell_box(box, shape, *at)) for at in np.ndindex(shape)}
    look.cast_shadows(image, [places[at] for at in places if texts[at[0]][at[1]] is not None])
    for index, ((row, col), (corner, size)) in enumerate(places.items()):
        text, colour = texts[row][col], colours[index]
        if text is None:
            if rng.chance(0.35):
                colour = colour if rng.chance(0.4) else rng.colour()
                look.lay(image, look.face(size, colour), corner, colour)
            continue
        if is_picture:
            part = cv2.resize(parts[index], size)
            face, ink = Image.fromarray(part), inks[colours[0]]
            if numerals.finish == "plain":
                ink = rng.ink(cv2.mean(part)[:3], 100)
        else:
            face, ink = look.face(size, colour), inks[colour]
        if text:
            numerals.write(face, text, ink)
        look.lay(image, face, corner, colour)
    return numerals


def _colours(look, floor, count):
    rng = look.rng
    kind = "wood" if look.is_wooden else None
    if look.rim and not look.is_wooden and rng.chance(0.25):
        look.rim_colour = rng.ink(floor, 35)
        return count * [floor]
    choices = rng.choice([1, 1, 1, 1, 2, 2, 3, 6])
    palette = [rng.apart([floor], rng.choice([12, 40, 40]), kind) for _ in range(choices)]
    colours = rng.choices(palette, k=count)
    if rng.chance(0.15):
        colours[rng.randrange(count)] = rng.colour()
    return colours


def _shuffled_parts(rng, box, shape):
    (rows, cols), side = shape, round((box[2] - box[0]) / shape[1])
    whole = rng.photograph((side * cols, side * rows), 0.5)
    parts = list(whole.reshape(rows, side, cols, side, 3).swapaxes(1, 2).reshape(-1, side, side, 3))
    rng.shuffle(parts)
    return parts


def _draw_terminal(rng, image, box, texts, page, numerals):
    """Numbers straight on the page, with lines or dashes between them, or nothing."""
    shape, ink = (len(texts), len(texts[0])), rng.ink(page)
    left, top, right, bottom = cell_box(box, shape, 0, 0)
    size = round(right - left), round(bottom - top)
    numerals.height, numerals.finish = size[1] * rng.uniform(0.25, 0.65), "plain"
    numerals.place = 0.5, 0.5
    fill(rng, image, grown(box, 8), page)
    lines, flush = rng.pick(none=3, solid=2, dashes=2), rng.chance(0.6)
    if lines != "none":
        rule(image, box, shape, ink if rng.chance(0.6) else rng.ink(page, 40), rng.choice([1, 2]))
    if lines == "dashes":
        rule(image, box, (2 * shape[0] + 1, rng.randint(3, 5) * shape[1]), page, 2)
    for row, col in np.ndindex(shape):
        text = texts[row][col]
        if text := rng.choice(["", "", "_", ".", "*", "-", "X", "#"]) if text is None else text:
            face = Image.new("RGB", (size[0] - 4, size[1] - 4), page)
            shift = min(0.35 * numerals.height / size[0], 0.15) * (flush and len(text) == 1)
            numerals.place = 0.5 + shift, 0.5
            numerals.write(face, text, ink)
            image.paste(face, tuple(round(at) + 2 for at in cell_box(box, shape, row, col)[:2]))
    numerals.place = 0.5, 0.5

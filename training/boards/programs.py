"""Blocks as most programs draw them: a few flat colours, thin lines, and a window close round."""

import cv2
import numpy as np
from PIL import Image, ImageDraw

from training.boards.looks import Look, cell_box, fill, grown, rule, tray
from training.boards.materials import NAMES, lettering, shade, stamp


def draw_program(rng, image, box, shape, pieces, page, is_rush):
    look = Look(rng, (box[2] - box[0]) / shape[1], is_toy=False, wooden=False)
    edges = rng.pick(gutters=5, hairlines=3, outlines=2, none=3.5 if is_rush else 1.5, wires=0.5)
    art = rng.pick(none=10, label=3, name=0 if is_rush else 3, texture=2, facets=0.6)
    if not is_rush and rng.chance(0.75 if edges == "none" else 0.3):
        art = rng.pick(portrait=4, card=0 if edges == "none" else 3)
    floor = (
        page if rng.chance(0.4) else rng.colour(rng.pick(white=4, grey=2, pale=1, dark=2, wood=1))
    )
    if edges == "none" and rng.chance(0.7):
        floor = rng.colour("white")
    colours = _colours(rng, pieces, floor, edges == "none", is_rush)
    line = _set_edges(look, edges, floor)
    if edges == "wires":
        colours = [floor] * len(pieces)
    _draw_surround(look, image, box, shape, page, floor)
    _draw_empty_cells(look, image, box, shape, floor, line if edges != "wires" else None)
    places = [look.place(cell_box(box, shape, *piece)) for piece in pieces]
    look.cast_shadows(image, places)
    faces, faintness = _Faces(look, art), rng.spread(0.2, 0.9)
    for colour, (corner, size) in zip(colours, places, strict=True):
        if edges == "hairlines":  # One pixel of a large screen.
            look.rim_colour = _mixed(colour, line, faintness)
        look.lay(image, faces.draw(size, colour), corner, colour)
    if edges == "none" and art in ("none", "label") and rng.chance(0.4):
        rule(image, box, shape, rng.choice([(0, 0, 0), (170, 170, 170), floor]))


def _mixed(first, second, share):
    return tuple(round(a + share * (b - a)) for a, b in zip(first, second, strict=True))


def _colours(rng, pieces, floor, all_differ, is_rush):
    """The first piece is the one that must get out."""
    scheme = "each" if all_differ else rng.pick(one=4, size=2, shape=4, each=2)
    kind = rng.choice(["vivid", "vivid", "vivid", "any", "any", "pale", None])
    first = rng.colour("red") if rng.chance(0.85 if is_rush else 0.5) else rng.apart([floor], 40)
    keys = [
        {"one": 0, "size": height * width, "shape": (height, width), "each": index}[scheme]
        for index, (_, _, height, width) in enumerate(pieces[1:])
    ]
    chosen = {}
    for key in dict.fromkeys(keys):
        others = [floor, first, *list(chosen.values())[-6:]]
        chosen[key] = rng.apart(others, 22 if all_differ else 35, kind)
    return [first, *(chosen[key] for key in keys)]


def _set_edges(look, edges, floor):
    """Return the colour of the lines round the pieces."""
    rng, cell = look.rng, look.cell
    line = rng.choice([(0, 0, 0), (0, 0, 0), (255, 255, 255), rng.colour("grey")])
    look.roughness = 0
    if edges == "gutters":
        look.gap = cell * rng.spread(0.025, 0.25)
    elif edges == "wires":
        look.gap, look.rim, look.bevel = cell * rng.uniform(0.1, 0.35), rng.randint(1, 2), 0
        look.rim_colour, look.gloss = rng.ink(floor), 0
    else:
        look.gap = look.bevel = look.shadow = 0
        look.radius *= edges == "outlines" and rng.chance(0.5)
        look.rim = {"none": 0, "hairlines": 1, "outlines": rng.randint(1, 3)}[edges]
        look.rim_colour = line
    return line


def _draw_surround(look, image, box, shape, page, floor):
    rng, cell, pen, font = look.rng, look.cell, ImageDraw.Draw(image), look.rng.font()
    match rng.pick(nothing=3, tray=3, bar=3, axes=2, walls=0.7):
        case "tray":
            tray(look, image, box, floor)
        case "bar":
            left, edge, right, _ = grown(box, rng.choice([0, look.gap / 2, 4]))
            for _ in range(rng.randint(1, 2)):
                colour, top = (
                    rng.colour(rng.pick(grey=2, white=2, dark=2)),
                    edge - rng.uniform(9, 30),
                )
                pen.rectangle((left, top, right, edge), colour)
                for x in np.linspace(left + 25, right - 25, rng.randint(1, 6)):
                    mask = lettering(font, rng.words(2, 7), 0.4 * (edge - top), widest=45)
                    stamp(image, mask, (x, (top + edge) / 2), rng.ink(colour))
                edge = top
        case "axes":
            ink, outer = rng.ink(page), grown(box, rng.choice([1, 1, 0.3 * cell]))
            pen.rectangle(outer, None, ink)
            for step in range(shape[1] + 1) if rng.chance(0.5) else ():
                mask = lettering(font, str(step), 8)
                stamp(image, mask, (box[0] + step * cell, outer[3] + 12), ink)
                stamp(image, mask, (outer[0] - 12, box[1] + step * cell), ink)
        case "walls":
            colour = rng.apart([floor])
            fill(rng, image, grown(box, cell), colour)
            if rng.chance(0.5):
                rule(image, grown(box, cell), np.add(shape, 2), shade(colour, -0.5), 2)
    fill(rng, image, box, floor)
    if rng.chance(0.3):  # The exit, which may look like one more piece.
        place = (shape[0], 1, 1, 2) if shape[0] != shape[1] else (2, shape[1], 1, 1)
        left, top, right, bottom = grown(cell_box(box, shape, *place), -2)
        depth = cell * rng.spread(0.08, 1)
        ends = (right, top + depth) if shape[0] != shape[1] else (left + depth, bottom)
        pen.rectangle((left, top, *ends), rng.colour("vivid"))


def _draw_empty_cells(look, image, box, shape, floor, line):
    """Draw every cell as empty. The pieces cover most of that."""
    rng = look.rng
    match line and rng.pick(plain=11, grid=3, faint=2, buttons=2):
        case "grid":
            rule(image, box, shape, line, max(look.rim, 1))
        case "faint":
            rule(image, box, shape, _mixed(floor, line, rng.uniform(0.08, 0.3)))
        case "buttons":
            fill(rng, image, box, shade(floor, rng.choice([-1, 1]) * rng.uniform(0.05, 0.4)))
            for at in np.ndindex(shape):
                corner, size = look.place(cell_box(box, shape, *at))
                ImageDraw.Draw(image).rounded_rectangle(
                    (*corner, *np.add(corner, size) - 2), look.radius, floor
                )


class _Faces:
    """Draws the faces of one board's pieces. Those of one size often share a picture."""

    def __init__(self, look, art):
        rng = self.rng = look.rng
        self.look, self.art, self.cell = look, art, look.cell
        self.font, self.chinese = rng.font(), rng.font("chinese")
        self.height = look.cell * rng.spread(0.12, 0.55)
        self.in_corner, self.is_named = rng.chance(0.15), rng.chance(0.6)
        self.inset = round(look.cell * rng.spread(0.02, 0.16))
        self.caption = round(look.cell * rng.uniform(0.2, 0.45)) * rng.chance(0.65)
        self.texture, self.depth = self._texture(), rng.uniform(0.15, 0.6)
        self.drawn = {}

    def draw(self, size, colour):
        rng, (width, height) = self.rng, size
        is_small = max(size) < 1.4 * self.cell
        if is_small and self.art in ("portrait", "card") and "soldier" in self.drawn:
            return self.drawn["soldier"].resize(size)
        face, ink = self.look.face(size, colour), self.drawn.setdefault(colour, rng.ink(colour))
        name, is_upright = rng.choice("卒兵" if is_small else NAMES[:9]), height > 1.3 * width
        middle = width / 2, height / 2
        match self.art:
            case "label":
                mask = lettering(self.font, rng.words(1, 2), self.height, widest=0.7 * width)
                stamp(face, mask, (self.height + 2,) * 2 if self.in_corner else middle, ink)
            case "name":
                is_upright = is_upright and not self.in_corner
                widest = 0.85 * (height if is_upright else width)
                mask = lettering(self.chinese, name, self.height, 1, 0.2, widest, is_upright)
                stamp(face, mask, middle, ink)
            case "texture":
                levels = cv2.resize(self.texture, size) if self.is_named else self.texture
                shades = 1 + self.depth * levels[:height, :width, None] / 2
                face = Image.fromarray((np.add(colour, 15) * shades).clip(0, 255).astype(np.uint8))
            case "facets":
                corners = [(0, 0), (width, 0), (width, height), (0, height)]
                for side, light in enumerate((0.5, -0.3, -0.7, 0.1)):
                    triangle = corners[side - 1], corners[side], middle
                    ImageDraw.Draw(face).polygon(triangle, shade(colour, light * self.depth))
            case "portrait":
                face = self._portrait(size)
                if self.is_named:
                    mask = lettering(self.chinese, name, 0.18 * self.cell, upright=True)
                    stamp(face, mask, (width - 0.15 * self.cell, 0.3 * self.cell), rng.colour())
            case "card":
                inner = width - 2 * self.inset, height - 2 * self.inset - self.caption
                face.paste(self._portrait(np.maximum(inner, 4).tolist()), (self.inset,) * 2)
                if self.caption:
                    mask = lettering(self.chinese, name, 0.5 * self.caption, widest=0.9 * width)
                    stamp(face, mask, (width / 2, height - self.caption / 2 - 2), ink)
        if is_small and rng.chance(0.8):
            self.drawn["soldier"] = face.copy()
        return face

    def _texture(self):
        """Return levels with a deviation of 1: some photograph's, repeated or not."""
        side = round(self.cell * self.rng.spread(0.3, 3.2)) + 1
        levels = self.rng.photograph((side, side))[..., 1].astype(np.float32)
        levels -= cv2.blur(levels, (side // 3 + 1,) * 2)
        count = int(3.6 * self.cell / side) + 2
        return np.tile(levels / (levels.std() + 1), (count, count))

    def _portrait(self, size):
        """A head and shoulders, each cut from a photograph."""
        rng, (width, height) = self.rng, size
        face = Image.fromarray(rng.photograph(tuple(size), 0.08))
        if rng.chance(0.15):
            return face
        if rng.chance(0.6):
            face = Image.blend(face, Image.new("RGB", face.size, rng.colour()), rng.uniform(0.4, 1))
        radius = min(width, height) * rng.uniform(0.17, 0.33)
        x, y = width * rng.gauss(0.5, 0.09), height * rng.gauss(0.42, 0.07)
        skin = shade((235, 180, 145), rng.uniform(-0.4, 0.4))
        for down, axes, tint in [
            (1.2 * radius + 0.4 * height, (rng.uniform(3.5, 6) * radius, height), rng.colour()),
            (-0.4 * radius, (2.5 * radius, rng.uniform(2, 3.5) * radius), rng.colour("dark")),
            (0.15 * radius, (1.7 * radius, 2.1 * radius), skin),
        ]:
            mask = np.zeros((height, width), np.uint8)
            cv2.ellipse(mask, ((x, y + down), axes, rng.gauss(0, 10)), 255, -1)
            part = Image.fromarray(rng.photograph(face.size, 0.3))
            plain = Image.new("RGB", face.size, tint)
            share = rng.uniform(0.7, 0.9) if tint is skin else rng.uniform(0, 0.6)
            face.paste(Image.blend(part, plain, share), mask=Image.fromarray(mask))
        for across, down in (-0.38, -0.05), (0.38, -0.05), (0, 0.7):
            left, top = x + (across - 0.2) * radius, y + down * radius
            ImageDraw.Draw(face).ellipse((left, top, left + 0.4 * radius, top + 0.16 * radius), 0)
        return face

"""Boards of Huarong Dao and Rush Hour. A piece is its (row, column, height, width)."""

import cv2
import numpy as np
from PIL import Image, ImageDraw

from training.boards.looks import Look, cell_box, grown, rule, tray
from training.boards.materials import NAMES, lettering, shade, stamp


def huarong_pieces(rng, shape):
    """One 2x2 and, nearly always, two empty cells."""
    free = np.ones(shape, bool)
    pieces = _scatter(rng, free, [(2, 2)])
    empties = 2 if rng.chance(0.93) else rng.choice([3, 4, 6])
    upright = rng.choice([0.2, 0.5, 0.8])
    longs = rng.choice([1, 2, 3, 4, 4, 5, 5, 5, 5, 5, 6, 6])
    pieces += _scatter(rng, free, [(2, 1) if rng.chance(upright) else (1, 2) for _ in range(longs)])
    return pieces + _scatter(rng, free, [(1, 1)] * (free.sum() - empties))


def rush_pieces(rng, shape):
    """The red car comes first."""
    free, red = np.ones(shape, bool), ((shape[0] - 1) // 2, rng.randrange(shape[1] - 2), 1, 2)
    free[red[0], red[1] : red[1] + 2] = False
    lengths = rng.choices([2, 3], [7, 3], k=round(rng.triangular(2, 15, 12) * free.size / 36))
    sizes = [(1, length) if rng.chance(0.5) else (length, 1) for length in lengths]
    return [red, *_scatter(rng, free, sizes, lane=red[0])]


def _scatter(rng, free, sizes, lane=None):
    pieces = []
    for height, width in sizes:
        for _ in range(60):
            row, col = rng.randint(0, len(free) - height), rng.randint(0, free.shape[1] - width)
            cells = free[row : row + height, col : col + width]
            if (row, height) != (lane, 1) and cells.all():
                cells[:] = False
                pieces.append((row, col, height, width))
                break
    return pieces


def draw_huarong(rng, image, box, shape, pieces, page, is_toy):
    cell = (box[2] - box[0]) / shape[1]
    look = Look(rng, cell, is_toy, rng.chance(0.85 if is_toy else 0.22))
    if look.is_wooden:
        art = rng.pick(none=2, names=3, engraving=5, figure=2, stud=1.5)
    else:
        art = rng.pick(none=6, names=4, labels=2, portrait=5, figure=2, engraving=1, stud=0.5)
    floor = page if rng.chance(0.35) and not is_toy else rng.colour(look.is_wooden and "wood")
    scheme = rng.pick(one=6 if look.is_wooden else 2, big=3, size=3, shape=2, each=1.5)
    if look.is_seamless and art != "portrait":
        scheme, look.rim = ("each", 0) if rng.chance(0.5) else (scheme, 1)
    if art == "portrait" and rng.chance(0.35):
        look.gap = look.rim = look.bevel = look.radius = 0
    colours = _colours(look, floor, pieces, scheme)
    is_diagram = art in ("names", "labels") and not is_toy and rng.chance(0.2)
    if is_diagram:
        colours, look.rim, look.rim_colour = [floor] * len(pieces), look.rim or 1, rng.ink(floor)
    elif look.is_wooden and rng.chance(0.5):
        floor, look.shadow = shade(colours[-1], rng.uniform(-0.35, 0.1)), rng.uniform(0.4, 0.9)
        look.gap = rng.uniform(1, 2) if rng.chance(0.5) else max(look.gap, 1.5)
    tray(look, image, box, floor)
    _draw_floor(look, image, box, shape, pieces, floor, 0.6 if is_diagram else 0.15, 0.1)
    places = [look.place(cell_box(box, shape, *piece)) for piece in pieces]
    look.cast_shadows(image, places)
    artist = _Artist(look, art)
    for colour, (corner, size) in zip(colours, places, strict=True):
        look.lay(image, artist.decorated(look.face(size, colour), colour), corner, colour)


def draw_rush(rng, image, box, shape, pieces, page, is_toy):
    cell = (box[2] - box[0]) / shape[1]
    are_cars = rng.chance(0.85 if is_toy else 0.4)
    look = Look(rng, cell, is_toy, not are_cars and rng.chance(0.8 if is_toy else 0.3))
    floor = page if rng.chance(0.3) and not is_toy else rng.colour(look.is_wooden and "wood")
    if are_cars and rng.chance(0.75):
        floor = rng.colour(rng.pick(grey=3, dark=1, black=3 * is_toy + 0.2))
    scheme = "each" if are_cars else rng.pick(one=3 + 9 * look.is_wooden, size=1, shape=1.5, each=3)
    if is_chart := not (are_cars or is_toy or look.is_wooden) and rng.chance(0.3):
        look.gap = look.rim = look.bevel = look.radius = look.shadow = 0
    if look.is_seamless and scheme != "each" and rng.chance(0.6):
        look.rim, look.rim_colour = 1, None
    colours = _colours(look, floor, pieces, scheme, "vivid" if are_cars else None)
    colours[0] = rng.colour("red")
    tray(look, image, box, floor)
    _draw_floor(look, image, box, shape, pieces, floor, 0.1, 0.9 if is_toy and are_cars else 0.55)
    places = [look.place(cell_box(box, shape, *piece)) for piece in pieces]
    if are_cars:
        _Garage(look, box).park(image, places, colours)
        return
    look.cast_shadows(image, places)
    artist = _Artist(look, rng.pick(none=7, labels=2, stud=0.5))
    for colour, (corner, size) in zip(colours, places, strict=True):
        look.lay(image, artist.decorated(look.face(size, colour), colour), corner, colour)
    if scheme in ("each", "shape") and not is_toy and rng.chance(0.6 if is_chart else 0.15):
        rule(image, box, shape, rng.ink(floor, 30))


def _colours(look, floor, pieces, scheme, kind=None):
    rng, chosen = look.rng, {}
    keys = [
        {
            "one": 0,
            "big": height * width == 4,
            "size": height * width,
            "shape": (height, width),
        }.get(scheme, index)
        for index, (_, _, height, width) in enumerate(pieces)
    ]
    kind = "wood" if look.is_wooden else kind or rng.choice([None, None, "vivid", "any", "pale"])
    least = 15 if look.rim or look.bevel else 30
    for key in dict.fromkeys(reversed(keys)):
        others = [floor, *chosen.values()] if look.is_seamless else [floor]
        is_odd = key is True or (kind == "vivid" and rng.chance(0.2))
        chosen[key] = rng.apart(others, least, None if is_odd else kind)
    return [chosen[key] for key in keys]


def _draw_floor(look, image, box, shape, pieces, floor, outlined, marked):
    """Lines or squares, or empty cells that are drawn like pieces, in these shares of boards."""
    rng, pen = look.rng, ImageDraw.Draw(image)
    free = np.ones(shape, bool)
    for row, col, height, width in pieces:
        free[row : row + height, col : col + width] = False
    if rng.chance(outlined):
        colour = (
            floor if rng.chance(0.7) or outlined > 0.5 else shade(floor, rng.uniform(-0.3, 0.3))
        )
        for at in np.argwhere(free):
            corner, size = look.place(cell_box(box, shape, *at))
            look.lay(image, Image.new("RGB", size, colour), corner, colour)
    elif rng.chance(marked):
        ink = shade(floor, rng.choice([-1, 1]) * rng.spread(0.08, 0.6))
        inset, radius = look.cell * rng.uniform(0.03, 0.16), rng.choice([0, 2, 5])
        style = rng.pick(lines=0.5 if look.is_toy else 5, squares=4, chequer=0.4)
        if style == "lines":
            rule(image, box, shape, ink if rng.chance(0.7) else rng.ink(floor), rng.randint(1, 3))
        face, dark = shade(floor, rng.uniform(-0.1, 0.15)), shade(floor, -rng.uniform(0.1, 0.7))
        for row, col in np.ndindex(shape):
            cell = cell_box(box, shape, row, col)
            if style == "squares":
                pen.rounded_rectangle(np.add(grown(cell, -inset), 2).tolist(), radius, dark)
                pen.rounded_rectangle(grown(cell, -inset), radius, face, ink)
            elif style == "chequer" and (row + col) % 2:
                pen.rectangle(cell, shade(floor, -0.08))
    if outlined < 0.5 and rng.chance(0.12):
        ink = shade(floor, rng.choice([-1, 1]) * rng.uniform(0.15, 0.8))
        for at in np.argwhere(free)[:: rng.randint(1, 3)]:
            left, top, right, bottom = cell_box(box, shape, *at)
            mark = lettering(None, rng.choice("+-|.<>^"), look.cell * rng.uniform(0.3, 0.7))
            stamp(image, mark, ((left + right) / 2, (top + bottom) / 2), ink)


class _Artist:
    """Decorates every piece of a board in one manner."""

    def __init__(self, look, art):
        rng = self.rng = look.rng
        self.art, self.cell = art, look.cell
        self.font = rng.font("latin" if art == "labels" else "chinese")
        self.height = look.cell * rng.uniform(0.2, 0.6)
        self.border = rng.chance(0.6 if art == "engraving" else 0.15) * rng.uniform(0.05, 0.13)
        self.is_named, self.spacing = rng.chance(0.6), rng.spread(0.05, 0.8)
        self.depth = rng.uniform(0.25, 0.9) if look.is_wooden or rng.chance(0.2) else 0
        self.is_coloured, self.repeats = rng.chance(0.25), rng.chance(0.7)
        self.drawn, self.inks = {}, {}

    def decorated(self, face, colour):
        rng, (width, height) = self.rng, face.size
        is_small = max(face.size) < 1.4 * self.cell
        if is_small and self.repeats and self.art in ("portrait", "figure") and self.drawn:
            return self.drawn["soldier"].resize(face.size)
        ink = self.inks.setdefault(colour, rng.ink(colour))
        if self.depth:
            ink = rng.apart([colour], 60) if self.is_coloured else shade(colour, -self.depth)
        middle, pen = (width / 2, height / 2), ImageDraw.Draw(face)
        name = rng.choice("卒兵") if is_small else rng.choice(NAMES[:9])
        upright = height > 1.3 * width
        match self.art:
            case "names":
                widest = 0.85 * max(face.size)
                mask = lettering(self.font, name, self.height, 1, self.spacing, widest, upright)
                stamp(face, mask, middle, ink)
            case "labels":
                text = rng.choice([str(rng.randrange(12)), rng.words(1, 1), rng.words(1, 4)])
                mask = lettering(self.font, text, 0.8 * self.height, widest=0.8 * width)
                stamp(face, mask, middle, ink)
            case "stud":
                stud = rng.colour() if self.is_coloured or not is_small else ink
                pen.circle(middle, 0.55 * self.height, stud, shade(stud, -0.5))
                pen.circle((middle[0] - 2, middle[1] - 2), 0.1 * self.height, shade(stud, 0.7))
            case "portrait" | "figure" | "engraving":
                self._portray(face, ink)
                if self.is_named:
                    tall, upright = self.cell * rng.uniform(0.15, 0.27), rng.chance(0.4)
                    x = rng.choice([tall, width - tall]) if upright else width / 2
                    centre = x, 1.6 * tall if upright else height - tall
                    stamp(face, lettering(self.font, name, tall, upright=upright), centre, ink)
        if inset := self.border * self.cell:
            pen.rectangle((inset, inset, width - 1 - inset, height - 1 - inset), None, ink)
        if is_small:
            self.drawn["soldier"] = face.copy()
        return face

    def _portray(self, face, ink):
        rng, (width, height) = self.rng, face.size
        picture = rng.photograph(face.size, 0.2)
        if self.art == "portrait":
            face.paste(Image.fromarray(picture))
            if rng.chance(0.5):
                return
            picture = rng.photograph(face.size, 0.2)
        figure, reach = np.zeros((height, width), np.uint8), min(width, height)
        x = width * rng.gauss(0.5, 0.05)
        head = (x, 0.4 * height), (reach * rng.uniform(0.35, 0.7), height * rng.uniform(0.4, 0.65))
        body = (x, 0.68 * height), (width * rng.uniform(0.5, 0.85), height * rng.uniform(0.3, 0.5))
        for centre, axes in (head, body):
            cv2.ellipse(figure, (centre, axes, rng.gauss(0, 8)), 255, -1)
        if self.art != "engraving":
            face.paste(Image.fromarray(picture), mask=Image.fromarray(figure))
            return
        grey = cv2.normalize(picture[..., 1].copy(), None, 0, 255, cv2.NORM_MINMAX)
        lines = cv2.adaptiveThreshold(grey, 255, 0, cv2.THRESH_BINARY_INV, 5, rng.randint(2, 9))
        face.paste(ink, mask=Image.fromarray(lines & figure | cv2.Canny(figure, 50, 100)))


class _Garage:
    """Draws cars and lorries from above. Toys are tall, so their roofs lie to one side."""

    def __init__(self, look, box):
        rng = self.rng = look.rng
        self.look, self.cell = look, look.cell
        self.narrow = look.cell * rng.uniform(0, 0.07 if look.is_toy else 0.17)
        self.short = look.cell * rng.uniform(0, 0.06 if look.is_toy else 0.15)
        self.radius = look.cell * rng.uniform(0.08, 0.36)
        self.glass = None if rng.chance(0.9 if look.is_toy else 0.3) else rng.colour("dark")
        self.depth, self.has_wheels = rng.uniform(0.15, 0.6), rng.chance(0.3)
        self.middle = np.reshape(box, (2, 2)).mean(axis=0)
        self.lean = rng.arrays.normal(0, 0.22, 2) * look.cell * (look.is_toy or rng.chance(0.15))
        self.spread = rng.uniform(0, 0.08) * look.is_toy
        look.gap = min(look.gap, 0.08 * look.cell)

    def park(self, image, places, colours):
        if self.look.is_toy:
            self.look.cast_shadows(image, places)
        order = sorted(zip(places, colours, strict=True), key=lambda car: -self.lean @ car[0][0])
        for (corner, size), colour in order:
            is_lorry = max(size) > 2.4 * self.cell
            car = self._car(sorted(size)[::-1], colour, is_lorry)
            car = car.rotate(90 * (size[1] > size[0]) + self.rng.choice([0, 180]), expand=True)
            lean = self.lean + self.spread * (np.add(corner, np.divide(size, 2)) - self.middle)
            lean = lean * (1.3 if is_lorry else 0.8)
            side = shade(colour, -self.depth)
            for share in np.linspace(0, 1, int(np.abs(lean).max() / 2) + 1, endpoint=False):
                image.paste(side, tuple(np.rint(corner + share * lean).astype(int).tolist()), car)
            image.paste(car, tuple(np.rint(corner + lean).astype(int).tolist()), car)

    def _car(self, size, colour, is_lorry):
        rng, car = self.rng, Image.new("RGBA", size)
        pen, dark, light = ImageDraw.Draw(car), shade(colour, -self.depth), shade(colour, 0.25)
        length, width = size[0] - 2 * self.short - 1, size[1] - 2 * self.narrow - 1

        def part(start, end, inset, fill, outline=None, radius=2):
            left, right = self.short + start * length, self.short + end * length
            box = left, self.narrow + inset * width, right, self.narrow + (1 - inset) * width
            pen.rounded_rectangle(box, radius, fill, outline)

        glass = self.glass or dark
        for axle in (0.13, 0.7) if self.has_wheels else ():
            part(axle, axle + 0.15, -0.07, (15, 15, 15))
        part(0, 1, 0, colour, dark, self.radius * (0.4 if is_lorry else 1))
        if is_lorry and rng.chance(0.85):
            cab = rng.uniform(0.66, 0.78)
            load = rng.colour("white") if self.glass and rng.chance(0.3) else colour
            part(0, cab, 0, load, dark)
            part(cab, cab + 0.03, 0.05, shade(colour, -0.6))
            part(cab + 0.12, cab + 0.18, 0.12, glass)
            ribs = rng.choice([0, 1, 4, 6, 9])
            for start in np.linspace(0.03, cab - 0.02, ribs, endpoint=False):
                part(start, start + 0.8 * (cab - 0.05) / ribs, 0.16, shade(load, 0.15), dark, 0)
            return car
        if rng.chance(0.25):
            ends = rng.colour()
            part(0.03, 0.97, rng.choice([0.08, 0.33, 0.4]), ends)
        back, front = rng.uniform(0.1, 0.27), rng.uniform(0.62, 0.78)
        part(back, front, rng.uniform(0.07, 0.16), glass, None, 0.6 * self.radius)
        roof = rng.choice([colour, colour, light, rng.colour("white") if self.glass else light])
        part(back + rng.uniform(0.04, 0.12), front - rng.uniform(0.1, 0.17), 0.19, roof)
        if rng.chance(0.5):
            part(front + 0.05, 0.94, rng.uniform(0.2, 0.4), light, rng.choice([None, dark]))
        return car

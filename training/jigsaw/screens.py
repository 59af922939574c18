"""Pictures that are full of straight edges of their own: web pages, tables and charts."""

from itertools import pairwise

import numpy as np
from PIL import Image

from training.jigsaw.canvas import Canvas


def web_page(stock, rng, size):
    """A header, perhaps a side bar and a footer, and blocks of text, photographs and cards."""
    is_dark = rng.random() < 0.15
    level = int(rng.integers(10, 50) if is_dark else rng.choice([255, 255, 248, 240]))
    canvas = Canvas(stock, rng, size, (level, level, min(level + int(rng.integers(6)), 255)))
    ink = canvas.colour(200, 240) if is_dark else canvas.colour(0, 60)
    type_size, (right, bottom), left, top = canvas.between(11, 20), size, 0, 0
    if canvas.chance(0.85):
        top = canvas.between(30, 100)
        canvas.pen.rectangle((0, 0, right, top), canvas.colour(20, 190))
        canvas.line(20, top // 4, right * rng.uniform(0.3, 0.9), max(top // 3, 12), "white")
    if canvas.chance(0.3):
        bottom -= canvas.between(24, 70)
        canvas.pen.rectangle((0, bottom, *size), canvas.colour(20, 230))
        canvas.line(20, bottom + 6, right / 2, type_size, "white")
    if canvas.chance(0.6):
        width = int(right * rng.uniform(0.13, 0.28))
        bar, left, right = (
            (0, width, right) if canvas.chance(0.8) else (right - width, 0, right - width)
        )
        shade = canvas.colour(40, 70) if is_dark else canvas.colour(195, 240)
        canvas.pen.rectangle((bar, top, bar + width, bottom), shade)
        for y in range(top + 20, canvas.between(bottom / 2, bottom), canvas.between(24, 56)):
            canvas.line(bar + 14, y, width - 20, type_size, ink)
    margin = canvas.between(10, 50)
    left, right, y = left + margin, right - margin, top + margin
    while y < bottom - 40:
        end = min(y + canvas.between(60, 320), bottom - 8)
        _block(canvas, (left, y, right, end), type_size, ink)
        y = end + canvas.between(8, 50)
    return canvas.image


def _block(canvas, box, size, ink):
    left, top, right, bottom = box
    match canvas.rng.choice(["text", "text", "heading", "figure", "figure", "cards", "list"]):
        case "text":
            canvas.paragraph(box, size, ink)
        case "heading":
            canvas.line(left, top, right - left, 2 * size, ink)
            canvas.paragraph((left, top + 3 * size, right, bottom), size, ink)
        case "figure":
            middle = left + (right - left) * canvas.rng.uniform(0.35, 0.65)
            halves = canvas.rng.permutation(
                [(left, top, middle - 8, bottom), (middle + 8, *box[1:])]
            )
            canvas.photograph(halves[0])
            if canvas.chance(0.6):
                canvas.paragraph(halves[1], size, ink)
        case "cards":
            fill, has_photographs = canvas.colour(120, 256), canvas.chance(0.6)
            for start, end in pairwise(np.linspace(left, right + 12, canvas.between(3, 6))):
                canvas.pen.rounded_rectangle((start, top, end - 12, bottom), 6, fill, "gray")
                text = top + (0.6 * (bottom - top) if has_photographs else 0)
                if has_photographs:
                    canvas.photograph((start, top, end - 12, text))
                canvas.paragraph((start + 6, text + 6, end - 18, bottom), size, "black")
        case "list":
            for y in range(top, bottom - 2 * size, canvas.between(2 * size, 4 * size)):
                canvas.pen.ellipse((left, y, left + size, y + size), canvas.colour())
                canvas.line(left + 2 * size, y, canvas.between(0, right - left), size, ink)
                canvas.pen.line((left, y + 1.7 * size, right, y + 1.7 * size), "silver")


def spreadsheet(stock, rng, size):
    canvas, (width, height) = Canvas(stock, rng, size, "white"), size
    pitch, rule, band = canvas.between(18, 44), canvas.colour(90, 220), canvas.colour(225, 256)
    walls = np.cumsum([0, *rng.integers(60, 190, 20 if canvas.chance(0.6) else 1).repeat(20)[::7]])
    for row, y in enumerate(range(canvas.between(0, 30), height, pitch)):
        fill = canvas.colour(120, 220) if row == 0 else band if row % 2 else "white"
        for left, right in pairwise(walls[: np.searchsorted(walls, width) + 1]):
            canvas.pen.rectangle((left, y, right, y + pitch), fill, rule)
            number = f"{rng.uniform(0, 5000):.1f}" if left % 3 else None
            canvas.label(left + 5, y + pitch // 5, pitch // 2, "black", number)
    return canvas.image


def chart(stock, rng, size):
    """Bars, lines, dots or slices, drawn at twice the size where they are to be smooth."""
    scale = int(rng.choice([1, 2]))
    width, height = scale * size[0], scale * size[1]
    canvas = Canvas(stock, rng, (width, height), "white")
    type_size, pen = scale * canvas.between(10, 17), canvas.pen
    left, top, right, bottom = rng.uniform((0.07, 0.08, 0.88, 0.84), (0.14, 0.15, 0.98, 0.92)) * (
        (width, height) * 2
    )
    canvas.line(width * rng.uniform(0.1, 0.35), top / 4, width / 2, type_size * 4 // 3, "black")
    kind = rng.choice(["bars", "bars", "lines", "lines", "dots", "slices"])
    if kind != "slices":
        ground = canvas.colour(225, 245) if canvas.chance(0.25) else None
        pen.rectangle((left, top, right, bottom), ground, "black" if canvas.chance(0.5) else None)
        pen.line((left, top, left, bottom, right, bottom), "black", scale)
        has_rules = canvas.chance(0.6)
        for number, y in enumerate(np.linspace(bottom, top, canvas.between(5, 11))):
            pen.line((left - 5, y, right if has_rules else left, y), "silver", scale)
            canvas.label(left - 8, y, type_size, "black", str(20 * number), "rm")
    xs = np.linspace(left, right, canvas.between(5, 16))
    colours = [canvas.colour(0, 230) for _ in range(canvas.between(1, 5))]
    for x in xs[:-1] if kind != "slices" else ():
        canvas.label(x + (xs[1] - xs[0]) / 2, bottom + 6, type_size, "black", anchor="ma")
    for series, colour in enumerate(colours):
        if kind == "bars":
            step = 0.75 * (xs[1] - xs[0]) / len(colours)
            for x in xs[:-1] + (series + 0.2) * step:
                pen.rectangle((x, rng.uniform(top, bottom - 9), x + step, bottom), colour)
        elif kind == "lines":
            walk = rng.normal(size=rng.choice([12, 40, 200])).cumsum()
            ys = np.interp(walk, (walk.min(), walk.max()), np.sort(rng.uniform(top, bottom, 2)))
            points = np.column_stack([np.linspace(left, right, len(ys)), ys])
            pen.line(points.ravel().tolist(), colour, scale * canvas.between(1, 4))
        elif kind == "dots":
            middle = rng.uniform((left, top), (right, bottom))
            for x, y in rng.normal(middle, (width / 7, height / 7), (canvas.between(20, 200), 2)):
                if left < x < right and top < y < bottom:
                    pen.circle((x, y), 4 * scale, colour)
        y = top + 1.6 * type_size * (series + 0.5)
        pen.rectangle((0.8 * right, y, 0.8 * right + type_size, y + type_size), colour)
        canvas.label(0.8 * right + 1.5 * type_size, y, type_size, "black")
    if kind == "slices":
        radius, middle = min(width, height) * rng.uniform(0.3, 0.4), np.array([width, height]) / 2
        for start, end in pairwise([0, *np.sort(rng.uniform(0, 360, 6)), 360]):
            pen.pieslice((*middle - radius, *middle + radius), start, end, canvas.colour(), "white")
    return canvas.image.resize(size, Image.Resampling.BOX)

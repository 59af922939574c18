"""The kinds of picture that jigsaws are cut from. Each takes a stock, random numbers and a size."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from training.jigsaw.canvas import Canvas
from training.jigsaw.documents import document
from training.jigsaw.plots import plot
from training.jigsaw.screens import chart, spreadsheet, web_page
from training.pages.rendering import Style, render
from training.pages.shredding import scanned


def photograph(stock, rng, size):
    image = stock.photograph(rng, size)
    return image.convert("L").convert("RGB") if rng.random() < 0.1 else image


def cartoon(stock, rng, size):
    """A photograph in a few flat colours, perhaps outlined, cut out on a plain or soft ground."""
    image = stock.photograph(rng, size)
    if rng.random() < 0.6:
        small = image.reduce(3).filter(ImageFilter.MedianFilter(3))
        palette = small.quantize(int(rng.integers(6, 24)))
        image = (
            small.resize(size).quantize(palette=palette, dither=Image.Dither.NONE).convert("RGB")
        )
        if rng.random() < 0.5:
            outlines = (
                image.convert("L").filter(ImageFilter.FIND_EDGES).point(lambda v: 255 * (v > 60))
            )
            image.paste((20, 15, 15), mask=outlines)
        image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0, 1)))
    if rng.random() < 0.3:
        return image
    margins = rng.uniform(0.01, 0.2, 4) * (size * 2) * (rng.random(4) < 0.85)
    mask = Image.new("L", size)
    draw = ImageDraw.Draw(mask)
    (draw.ellipse if rng.random() < 0.6 else draw.rectangle)(
        (*margins[:2], *size - margins[2:]), 255
    )
    return Image.composite(image, _backdrop(stock, rng, size), mask)


def _backdrop(stock, rng, size):
    match rng.choice(["plain", "plain", "shaded", "shaded", "soft", "symmetrical"]):
        case "plain":
            return Image.new("RGB", size, rng.choice(["white", "white", "black", "tan"]))
        case "shaded":
            return gradient(stock, rng, size)
        case "soft":
            return stock.photograph(rng, (12, 12)).resize(size, Image.Resampling.BICUBIC)
    quarter = np.asarray(stock.photograph(rng, (120, 120)))
    return Image.fromarray(np.pad(quarter, ((0, 120), (0, 120), (0, 0)), "symmetric")).resize(size)


def gradient(_, rng, size):
    shape = [(2, 1, 3), (1, 2, 3), (2, 2, 3), (3, 3, 3)][rng.integers(4)]
    return Image.fromarray(rng.integers(0, 256, shape, np.uint8)).resize(size)


def drawing(stock, rng, size):
    """Outlined shapes in flat colours, or boxes alone."""
    picture, side = _backdrop(stock, rng, (640, 640)), 640
    pen, spread = ImageDraw.Draw(picture), rng.uniform(0.12, 0.5) * side
    palette = [tuple(colour) for colour in rng.integers(0, 256, (8, 3)).tolist()]
    ovals, boxes = (0, 1) if rng.random() < 0.2 else (0.5, 0.6)
    outline = (20, 15, 15) if rng.random() < 0.7 else None
    for reach in np.sort(rng.exponential(spread / 3, rng.integers(15, 150)))[::-1] + 6:
        centre, radii = rng.normal(side / 2, spread, 2), reach * rng.uniform(0.3, 1, 2)
        style = {"fill": palette[rng.integers(8)], "outline": outline, "width": 3}
        if (kind := rng.random()) < boxes:
            shape = pen.ellipse if kind < ovals else pen.rectangle
            shape([*centre - radii, *centre + radii], **style)
        else:
            style["width"] = 1
            pen.polygon(rng.normal(centre, radii, (4, 2)).ravel().tolist(), **style)
    return picture.resize(size, rng.choice([Image.Resampling.NEAREST, Image.Resampling.BICUBIC]))


def comic(stock, rng, size):
    """Framed panels with white between them, and speech balloons."""
    canvas, (width, height) = Canvas(stock, rng, size, "white"), size
    margin, gutter, rule = canvas.between(8, 45), canvas.between(6, 24), canvas.between(2, 6)
    type_size = canvas.between(11, 20)

    def parts(length, count):
        bounds = np.cumsum([0, *rng.uniform(1, 2, count)])
        ends = margin + bounds / bounds[-1] * (length - 2 * margin + gutter)
        return [(int(start), int(max(end - gutter, start + 8))) for start, end in pairwise(ends)]

    for top, bottom in parts(height, canvas.between(2, 5)):
        for left, right in parts(width, canvas.between(1, 4)):
            art = rng.choice([photograph, photograph, cartoon, drawing])
            canvas.image.paste(art(stock, rng, (right - left, bottom - top)), (left, top))
            canvas.pen.rectangle((left, top, right, bottom), None, "black", rule)
            for _ in range(rng.choice([0, 1, 1, 2])):
                x, y = (left, top) + rng.uniform(0.15, 0.85, 2) * (right - left, bottom - top)
                across, down = type_size * rng.uniform((3.5, 2.5), (6, 4))
                canvas.pen.ellipse(
                    (x - across, y - down, x + across, y + down), "white", "black", 2
                )
                box = x - 0.7 * across, y - 0.6 * down, x + 0.7 * across, y + 0.7 * down
                canvas.paragraph(box, type_size, "black")
    return canvas.image.convert("L").convert("RGB") if canvas.chance(0.65) else canvas.image


def page(stock, rng, size):
    type_size = int(np.clip(min(size[0], 1.5 * size[1]) / rng.uniform(22, 55), 11, 40))
    style = Style.random(*stock.font(rng), type_size, rng)
    image = render(
        replace(style, margin=min(style.margin, min(size) // 5)), size, rng, stock.photographs
    )
    match rng.choice(["plain"] * 5 + ["scanned", "two levels", "tinted", "negative"]):
        case "scanned":
            image = scanned(image, rng)
        case "two levels":
            image = image.point(lambda level: 255 * (level > 140))
        case "tinted":
            return ImageOps.colorize(image, (30, 30, 60), (245, 238, 215))
        case "negative":
            image = ImageOps.invert(image)
    return image.convert("RGB")


def blocks(stock, rng, size):
    """A code of black and white modules, or pixel art."""
    cells = tuple(int(side / module) for module in [rng.uniform(5, 16)] for side in size)
    small = stock.photograph(rng, cells)
    if rng.random() < 0.6:
        modules = rng.integers(0, 2, cells[::-1], np.uint8)[2:-2, 2:-2]
        small = Image.fromarray(255 * np.pad(modules, 2, constant_values=1)).convert("RGB")
    return small.resize(size, Image.Resampling.NEAREST)


def noise(_, rng, size):
    levels = rng.normal(rng.uniform(60, 200), rng.uniform(10, 120), (*size[::-1], 3))
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


# Each kind, with its share of the jigsaws and the range of its widths. Those with no share
# are used only where they are asked for.
KINDS = {
    "photograph": (photograph, 27, (200, 680)),
    "cartoon": (cartoon, 11, (200, 480)),
    "drawing": (drawing, 6, (200, 640)),
    "web page": (web_page, 15, (520, 1100)),
    "chart": (chart, 10, (480, 900)),
    "comic": (comic, 11, (520, 900)),
    "page": (page, 13, (480, 900)),
    "spreadsheet": (spreadsheet, 2, (480, 900)),
    "blocks": (blocks, 3, (220, 520)),
    "gradient": (gradient, 1, (200, 500)),
    "noise": (noise, 1, (100, 400)),
    "plot": (plot, 0, (480, 900)),
    "document": (document, 0, (640, 1300)),
}

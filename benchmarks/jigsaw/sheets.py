"""Pictures to cut, and what happens to a sheet before it reaches a solver."""

import io
from importlib.resources import files

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tilewright.core.pictures import read_picture, to_image, to_rgb

# These come with scikit-image, and need no download.
PHOTOGRAPHS = (
    "astronaut.png",
    "camera.png",
    "chelsea.png",
    "coffee.png",
    "coins.png",
    "gravel.png",
    "hubble_deep_field.jpg",
    "ihc.png",
    "motorcycle_left.png",
    "rocket.jpg",
)


def photograph(name):
    return read_picture((files("skimage") / "data" / name).read_bytes())


def text_page(seed, font_size=16):
    """A black and white page of 800x1000 pixels, with words of random letters."""
    random = np.random.default_rng(seed)
    page = Image.new("1", (800, 1000), 1)
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(font_size)
    letters = list("eeettaaooiinnsshrdlcumwfgypbvk      ")
    for top in range(40, 940, font_size * 3 // 2):
        pen.text((40, top), "".join(random.choice(letters, 1550 // font_size)), 0, font)
    return read_picture(page)


def as_jpeg(pixels, quality):
    buffer = io.BytesIO()
    to_image(pixels).save(buffer, "JPEG", quality=quality)
    return read_picture(buffer.getvalue())


def with_gutters(cut, gap, colour=(255, 255, 255), border=0):
    """The sheet of a cut, with gutters between its pieces and a border round them."""
    rows, cols, (width, height) = cut.key.rows, cut.key.cols, cut.pieces.size
    size = cols * (width + gap) - gap + 2 * border, rows * (height + gap) - gap + 2 * border
    sheet = Image.new("RGB", size, colour)
    for index, piece in enumerate(to_rgb(cut.pieces.pixels)):
        row, col = divmod(index, cols)
        corner = border + col * (width + gap), border + row * (height + gap)
        sheet.paste(Image.fromarray(piece), corner)
    return np.asarray(sheet)

"""Pictures to cut, and what happens to a sheet before it reaches a solver."""

import io
from importlib.resources import files

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tilewright.core.pictures import read_picture, to_image, to_rgb
from tilewright.jigsaw.output.drawing import compose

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


def module_code(seed):
    """Random modules of 10 pixels within a quiet zone, as a QR code has them."""
    modules = np.random.default_rng(seed).integers(0, 2, (21 + 4 * (seed % 3),) * 2, np.uint8)
    return read_picture(255 * np.pad(modules, 2, constant_values=1).repeat(10, 0).repeat(10, 1))


def as_jpeg(pixels, quality):
    buffer = io.BytesIO()
    to_image(pixels).save(buffer, "JPEG", quality=quality)
    return read_picture(buffer.getvalue())


def montage(cut, cols, gap=0):
    """A cut's pieces in so many columns, on white, as ImageMagick's `montage` lays them out."""
    return with_gutters(cut, gap, border=gap // 2, cols=cols)


def with_gutters(cut, gap, colour=(255, 255, 255), border=0, cols=None):
    """The sheet of a cut, with gutters between its pieces and a border round them."""
    cols, (width, height) = cols or cut.key.cols, cut.pieces.size
    rows = -(-len(cut.pieces) // cols)
    size = cols * (width + gap) - gap + 2 * border, rows * (height + gap) - gap + 2 * border
    sheet = Image.new("RGB", size, colour)
    for index, piece in enumerate(to_rgb(cut.pieces.pixels)):
        row, col = divmod(index, cols)
        corner = border + col * (width + gap), border + row * (height + gap)
        sheet.paste(Image.fromarray(piece), corner)
    return np.asarray(sheet)


def looks_like(picture, truth, piece):
    """Whether no piece-sized part of a picture differs visibly from the true picture's."""
    if picture.shape != truth.shape:
        return False
    width, height = piece
    apart = abs(to_rgb(picture).astype(np.int16) - to_rgb(truth))
    cells = apart.reshape(len(apart) // height, height, -1, width, 3)
    return bool(cells.mean(axis=(1, 3, 4)).max() < 8)


def is_right(result, key):
    """Whether a result looks like the key's picture, either way up if its pieces were turned."""
    truth = compose(result.pieces, key.layout, key.turns)
    picture = read_picture(result.picture())
    turns = range(4 if np.any(key.turns) else 1)
    return any(looks_like(np.rot90(picture, turn), truth, result.piece) for turn in turns)

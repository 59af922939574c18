"""A picture that is being drawn, with the random text, colours and photographs to draw on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from tilewright.core.pictures import read_picture, to_image, to_rgb
from training.pages.fonts import choose_font
from training.pages.rendering import words_of


@dataclass(frozen=True)
class Stock:
    """What pictures are made of. Without `fonts`, all text is in Pillow's own."""

    photographs: Sequence[Path]
    fonts: dict[str, list[str]] | None = None

    def photograph(self, rng, size):
        """Some part of a photograph, which is seldom enlarged much."""
        image = _opened(self.photographs[rng.integers(len(self.photographs))])
        zoom = rng.uniform(0.55, 1) if rng.random() < 0.4 and max(size) < max(image.size) else 1
        corner = rng.random(2) * (1 - zoom) * image.size
        part = image.crop((*corner, *corner + zoom * np.array(image.size)))
        return ImageOps.fit(part, tuple(map(int, size)), Image.Resampling.BICUBIC)

    def sharp_part(self, rng, most):
        """Some part of a photograph that is never enlarged, of up to so many pixels each way."""
        image = _opened(self.photographs[rng.integers(len(self.photographs))])
        scale = min(rng.uniform(330, 900) / min(image.size), 1)
        size = np.minimum(np.multiply(image.size, scale), most).astype(int)
        corner = np.floor(rng.random(2) * np.maximum(image.size - size / scale, 0))
        box = (*corner, *np.minimum(corner + size / scale, image.size))
        return image.resize(tuple(size), int(rng.choice([1, 3, 4])), box)

    def font(self, rng):
        """A script, and a file for it."""
        return (
            choose_font(self.fonts, rng) if self.fonts and rng.random() < 0.8 else ("latin", None)
        )


class Canvas:
    def __init__(self, stock, rng, size, ground):
        self.stock, self.rng = stock, rng
        self.image = Image.new("RGB", size, ground)
        self.pen = ImageDraw.Draw(self.image)
        self._script, self._file = stock.font(rng)
        self._words = words_of(self._script, rng)

    def between(self, least, most):
        return int(self.rng.uniform(least, most))

    def chance(self, share):
        return self.rng.random() < share

    def colour(self, least=0, most=256):
        return tuple(self.rng.integers(least, most, 3).tolist())

    def label(self, x, y, size, ink, text=None, anchor="la"):
        self.pen.text((x, y), text or next(self._words), ink, _font(self._file, size), anchor)

    def line(self, x, y, width, size, ink, is_bold=False):
        """As many words as fit."""
        font, text = _font(self._file, size), ""
        space = "" if self._script in ("chinese", "japanese") else " "
        while (width := width - font.getlength((word := next(self._words)) + space)) > 0:
            text += word + space
        self.pen.text((x, y), text, ink, font, stroke_width=is_bold * size / 40)

    def paragraph(self, box, size, ink):
        left, top, right, bottom = box
        for y in np.arange(top, bottom - size, size * self.rng.uniform(1.2, 1.8)):
            self.line(left, int(y), right - left, size, ink)

    def photograph(self, box):
        size = max(int(box[2] - box[0]), 2), max(int(box[3] - box[1]), 2)
        self.image.paste(self.stock.photograph(self.rng, size), (int(box[0]), int(box[1])))


@lru_cache(256)
def _opened(path):
    return to_image(to_rgb(read_picture(path)))


@lru_cache(64)
def _font(file, size):
    return ImageFont.truetype(file, size) if file else ImageFont.load_default(size)

"""What scenes are made of: colours, grain, photographs and lettering.

Beside those of `training/pages/fonts.py`, the fonts are in these Debian packages, each named with
`fonts-` before it: 3270, agave, amiga, anonymous-pro, averia-sans-gwf, b612, bebas-neue, breip,
cabin, cantarell, cherrybomb, clear-sans, comfortaa, comic-neue, courier-prime, dkg-handwriting,
dosis, dustin, fantasque-sans, go, hack, humor-sans, inconsolata, jura, karla, kaushanscript,
league-spartan, leckerli-one, lemonada, lobster, manrope, mononoki, ocr-a, ocr-b, oldstandard,
open-sans, pc, play, proggy, quicksand, roboto-slab, roboto-unhinted, rufscript, sjfonts, staypuft,
tomsontalks, tuffy, vollkorn and yanone-kaffeesatz.
"""

import colorsys
import math
import random
from functools import cache, lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tilewright.core.pictures import read_picture, to_rgb
from training.pages.fonts import choose_font

_COMMON = "Roboto-* NimbusSans-* NimbusRoman-* OpenSans-* Carlito-* NotoSans-* NotoSerif-* Px_*"
_RARE = """3270-* agave-* Amiga-* Anonymous* AveriaSans* B612* BebasNeue-B* Breip.* Cabin-*
Cantarell-* CherryBomb-* ClearSans-* Comfortaa-* ComicNeue-* Courier* dkg* Dosis-* Domestic*
Dustismo* FantasqueSans* Go-* Hack-* Humor-* Inconsolata* Jura-* Karla-* Kaushan* LeagueSpartan-*
Leckerli* Lemonada-* lobster* Manrope-* mononoki-* OCRA.* OCRB.* OldStandard-* Play-* Proggy*
Quicksand-* RobotoSlab-* Rufscript* Delphine* SteveHand* StayPuft* TomsonTalks* Tuffy* Vollkorn-*
Yanone* C059* URW* lm*10-r* Free[SM]* NimbusMono* P052* Z003* ukai.* wqy-zenhei.*"""
FONTS = {
    "latin": 3 * _COMMON.split() + _RARE.split(),
    "chinese": ["NotoSansCJK-*", "wqy-zenhei.*", "ukai.*"],
}
NAMES = ["曹操", "关羽", "张飞", "赵云", "马超", "黄忠", "關羽", "張飛", "小兵", "华容道", "步数"]
_LETTER = 40
_GRAIN = 512


class Materials(random.Random):
    """Random choices, of numbers and of things to draw. Without `fonts`, Pillow's own is used."""

    def __init__(self, seed, photographs=(), fonts=None):
        super().__init__(seed)
        self.photographs, self.fonts = photographs, fonts
        self.arrays = np.random.default_rng(seed)

    def chance(self, share):
        return self.random() < share

    def spread(self, least, most):
        """Return a number whose logarithm is uniform."""
        return least * (most / least) ** self.random()

    def pick(self, **shares):
        return self.choices(list(shares), shares.values())[0]

    def colour(self, kind=None):
        between = self.uniform
        match kind or self.pick(vivid=3, any=3, pale=2, dark=2, grey=2, white=1.5, black=1, wood=2):
            case "vivid":
                hue = self.random() if self.chance(0.7) else self.randrange(6) / 6
                hsv = hue, min(between(0.6, 1.2), 1), min(between(0.6, 1.2), 1)
            case "any":
                hsv = self.random(), between(0.2, 0.8), between(0.35, 1)
            case "pale":
                hsv = self.random(), between(0.03, 0.35), between(0.8, 1)
            case "dark":
                hsv = self.random(), between(0, 0.7), between(0.1, 0.35)
            case "grey":
                hsv = self.random(), between(0, 0.06), between(0.25, 0.95)
            case "white":
                hsv = 0, 0, min(between(0.92, 1.08), 1)
            case "black":
                hsv = 0, 0, max(between(-0.1, 0.15), 0)
            case "red":
                hsv = between(-0.02, 0.02) % 1, between(0.75, 1), between(0.7, 1)
            case _:
                hsv = between(0.05, 0.12), between(0.25, 0.85), between(0.4, 0.95)
        return tuple(round(255 * level) for level in colorsys.hsv_to_rgb(*hsv))

    def apart(self, others, least=45, kind=None):
        """Return a colour that can be told from each of the others."""
        for attempt in range(40):
            colour = self.colour(kind if attempt < 15 else None)
            if all(difference(colour, other) >= least for other in others):
                break
        return colour

    def ink(self, ground, least=70):
        plain = (255, 255, 255) if sum(ground) < self.uniform(330, 600) else (0, 0, 0)
        is_plain = self.chance(0.55) and difference(plain, ground) >= least
        return plain if is_plain else self.apart([ground], least)

    def font(self, script="latin"):
        return self.fonts and choose_font({script: self.fonts[script]}, self.arrays)[1]

    def photograph(self, size, least=0.25):
        """Return some part of a photograph, as an array."""
        if not self.photographs:
            return cv2.resize(self.arrays.integers(0, 256, (5, 5, 3), np.uint8), size)
        whole = _photograph(self.choice(self.photographs))
        scale = self.uniform(least, 1) * len(whole) / max(size)
        width, height = (max(int(side * scale), 1) for side in size)
        x, y = self.randint(0, len(whole) - width), self.randint(0, len(whole) - height)
        part = cv2.resize(whole[y : y + height, x : x + width], size)
        return cv2.flip(part, 1) if self.chance(0.5) else part

    def textured(self, size, colour, grain, strength, upright=False):
        """Return an array in one colour, with the grain of wood or stone."""
        width, height = size[::-1] if upright else size
        x, y = self.randint(0, _GRAIN - width), self.randint(0, _GRAIN - height)
        levels = _grain(grain)[y : y + height, x : x + width]
        shades = 1 + strength * np.linspace(-4, 4, 256)[:, None, None]
        table = (shades * np.add(colour, 10) - 10).clip(0, 255).astype(np.uint8)
        return cv2.applyColorMap(cv2.transpose(levels) if upright else levels, table)

    def words(self, least=3, most=10):
        letters = self.choice(["etaoinshrdlumvpzg", "ETAOINSHRDLMVPZ", "0123456789:"])
        return "".join(self.choices(letters, k=self.randint(least, most)))


def difference(first, second):
    """Return how unlike two colours look, in levels. Brightness counts for most."""
    red, green, blue = (one - other for one, other in zip(first, second, strict=True))
    light = 0.3 * red + 0.55 * green + 0.15 * blue
    return math.hypot(light, 0.35 * (red - light), 0.25 * (blue - light))


def shade(colour, amount):
    """Return a colour moved towards white, or towards black if the amount is negative."""
    return tuple(round(level + abs(amount) * (255 * (amount > 0) - level)) for level in colour)


def lettering(font, text, height, stretch=1.0, spacing=0.1, widest=math.inf, upright=False):
    """Return the mask of a text whose digits are `height` tall, or less if it would be too wide."""
    masks = [_letter(font, letter) for letter in text]
    if upright:
        masks = [mask.T for mask in masks]
        masks = [cv2.resize(mask, (mask.shape[1], len(masks[0]))) for mask in masks]
    space = np.zeros((len(masks[0]), max(round(spacing * _LETTER), 0)), np.uint8)
    mask = np.hstack([part for each in masks for part in (space, each)][1:])
    scale = 1.5 * height / len(mask)
    width = mask.shape[1] * scale * stretch
    squeeze = min(widest / width, 1)
    size = max(round(width * squeeze), 1), max(round(1.5 * height * squeeze**0.5), 1)
    mask = cv2.resize(mask, size, interpolation=cv2.INTER_AREA)
    return cv2.transpose(mask) if upright else mask


def stamp(image, mask, centre, ink):
    corner = round(centre[0] - mask.shape[1] / 2), round(centre[1] - len(mask) / 2)
    image.paste(ink, corner, Image.fromarray(mask))


@cache
def _letter(file, letter):
    """Return a letter's mask, with a quarter of a digit's height above and below the digits."""
    font = _font(file)
    _, top, _, bottom = font.getbbox("8" if letter.isascii() else "国")
    margin = (bottom - top) / 4
    image = Image.new("L", (2 * _LETTER, round(6 * margin)))
    ImageDraw.Draw(image).text((_LETTER // 3, margin - top), letter, 255, font)
    left, _, right, _ = image.getbbox() or (0, 0, _LETTER // 3, 0)
    mask = np.asarray(image)[:, left:right]
    return cv2.resize(mask, (max(round(mask.shape[1] * _LETTER / len(mask)), 1), _LETTER))


@cache
def _font(file):
    return ImageFont.truetype(file, _LETTER) if file else ImageFont.load_default(_LETTER)


@lru_cache(512)
def _photograph(path):
    return cv2.resize(to_rgb(read_picture(path)), (256, 256), interpolation=cv2.INTER_AREA)


@cache
def _grain(number):
    """Return levels about 128, with a deviation of 32. Even numbers are wood, and odd stone."""
    rng, size = np.random.default_rng(number), (_GRAIN, _GRAIN)
    along = 1 if number % 2 else rng.uniform(8, 40)
    levels = sum(
        rng.uniform(0.2, 1)
        * cv2.resize(rng.normal(size=(count, max(int(count / along), 2))), size, interpolation=2)
        for count in (12, 40, 110, 300)
    )
    return (128 + 32 * (levels - levels.mean()) / levels.std()).clip(0, 255).astype(np.uint8)

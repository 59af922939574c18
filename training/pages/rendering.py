"""Made-up pages of print, in several scripts, with headings, tables, drawings and photographs.

English is drawn from Python's reference manual, which comes with Python. The words of the other
scripts are random letters.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps


def _span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


def _commonest(encoding: str, leads: range) -> str:
    pairs = (bytes([lead, trail]) for lead in leads for trail in range(0xA1, 0xFF))
    return b"".join(pairs).decode(encoding)


LETTERS = {
    "cyrillic": _span("а", "я") + "оеаинт" * 3,
    "greek": _span("α", "ω") + "αοιετάέ" * 2,
    "hebrew": _span("א", "ת"),
    "arabic": _span("ا", "غ") + _span("ف", "ي") + "الم" * 3,
    "devanagari": [c + v for c in _span("क", "न") + "पबमयरलवसह" for v in ("", "", *"ािीुेों")],
    "thai": [c + v for c in _span("ก", "ฮ") for v in ("", "", *"าิีุ่้")],
    "korean": _commonest("euc_kr", range(0xB0, 0xC9)),
    "chinese": _commonest("gb2312", range(0xB0, 0xD7)),
    "japanese": _commonest("euc_jp", range(0xB0, 0xC0)) + _span("ぁ", "ん") * 30,
}
_UNSPACED = ("chinese", "japanese")
_RIGHT_TO_LEFT = ("hebrew", "arabic")


@dataclass(frozen=True)
class Style:
    """`font` is a file, or None for Pillow's own. `size` and `margin` are pixels, `leading` is the
    line pitch in sizes, and `variety` the share of blocks that are not plain paragraphs."""

    script: str = "latin"
    font: Path | None = None
    size: int = 28
    leading: float = 1.5
    margin: int = 30
    justified: bool = True
    paragraph_gap: float = 0.0
    columns: int = 1
    variety: float = 0.0

    @classmethod
    def random(cls, script: str, font: Path | None, size: int, rng: np.random.Generator) -> "Style":
        plain = rng.random() < 0.5
        return cls(
            script,
            font,
            size,
            leading=rng.uniform(1.15, 1.9) + 0.15 * (script in LETTERS),
            margin=int(size * rng.choice([0.4, 1, 2, 4]) * rng.uniform(0.7, 1.3)),
            justified=rng.random() < 0.6,
            paragraph_gap=0 if plain else rng.choice([0, 0.5, 1]),
            columns=1 if plain or size > 26 else rng.choice([1, 1, 2]),
            variety=0 if plain else 0.35,
        )


def render(
    style: Style, size: tuple[int, int], rng: np.random.Generator, photographs: Sequence[Path] = ()
) -> Image.Image:
    """A grey page of this width and height."""
    page = Image.new("L", size, 255)
    gutter = 2 * style.size
    width = (size[0] - 2 * style.margin + gutter) // style.columns - gutter
    for column in range(style.columns):
        galley = _Galley(style, (width, size[1] - 2 * style.margin), rng, photographs)
        page.paste(galley.filled(), (style.margin + column * (width + gutter), style.margin))
    return page


class _Galley:
    """One column, filled from the top."""

    def __init__(self, style, size, rng, photographs) -> None:
        self.style, self.rng, self.photographs = style, rng, photographs
        self.image = Image.new("L", size, 255)
        self.pen = ImageDraw.Draw(self.image)
        self.words = words_of(style.script, rng)
        self.font = self._font(style.size)
        self.pitch, self.y = style.size * style.leading, 0.0

    def filled(self) -> Image.Image:
        others = self._heading, self._table, self._drawing, self._photograph
        while self._has_room():
            varied = self.rng.random() < self.style.variety
            (others[self.rng.integers(len(others))] if varied else self._paragraph)()
            self.y += self.style.paragraph_gap * self.pitch
        return self.image

    def _has_room(self) -> bool:
        return self.y + 1.3 * self.style.size <= self.image.height

    def _font(self, size: float) -> ImageFont.FreeTypeFont:
        file = self.style.font
        return ImageFont.truetype(file, size) if file else ImageFont.load_default(size)

    def _line(self, font, left: float, right: float, justified: bool = False) -> None:
        space = 0 if self.style.script in _UNSPACED else font.getlength(" ")
        words, spare = [], right - left + space
        for word in self.words:
            length = font.getlength(word)
            if length + space > spare:
                break
            words.append((word, length))
            spare -= length + space
        if justified and len(words) > 3:
            space += spare / (len(words) - 1)
        for word, length in words:
            x = self.image.width - left - length if self.style.script in _RIGHT_TO_LEFT else left
            self.pen.text((x, round(self.y + font.size)), word, 0, font, anchor="ls")
            left += length + space

    def _paragraph(self) -> None:
        lines, width = self.rng.integers(2, 11), self.image.width
        for line in range(lines):
            if self._has_room():
                last, indent = line == lines - 1, 2 * self.style.size * (line == 0)
                right = width * self.rng.uniform(0.2, 1) if last else width
                self._line(self.font, indent, right, self.style.justified and not last)
                self.y += self.pitch

    def _heading(self) -> None:
        scale, width = self.rng.uniform(1.1, 1.8), self.image.width
        left = width * self.rng.choice([0, 0.2])
        self.y += self.pitch / 2
        self._line(self._font(scale * self.style.size), left, width * self.rng.uniform(0.5, 0.9))
        self.y += self.pitch * (scale + 0.5)

    def _table(self) -> None:
        walls = np.linspace(0, self.image.width - 3, self.rng.integers(3, 7))
        weight, boxed = int(self.rng.integers(1, 4)), self.rng.random() < 0.7
        for _ in range(self.rng.integers(2, 8)):
            top, bottom = self.y, self.y + 1.2 * self.pitch
            for left, right in pairwise(walls):
                self.pen.rectangle((left, top if boxed else bottom, right, bottom), None, 0, weight)
                self._line(self.font, left + 8, right - 8)
            self.y = bottom
        self.y += self.pitch / 2

    def _figure_box(self) -> tuple[int, int, int, int]:
        width, height = (self.image.width * self.rng.uniform((0.4, 0.2), (1, 0.5))).astype(int)
        left, top = (self.image.width - width) // 2, round(self.y)
        self.y += height + self.pitch / 2
        return left, top, width, height

    def _drawing(self) -> None:
        left, top, *size = self._figure_box()
        for _ in range(self.rng.integers(4, 14)):
            corners = (left, top) + self.rng.random((3, 2)) * size
            fill = int(self.rng.integers(230)) if self.rng.random() < 0.25 else None
            weight = int(self.rng.integers(1, 5))
            if self.rng.random() < 0.5:
                self.pen.polygon(corners.ravel().tolist(), fill, 0, weight)
            else:
                shape = self.pen.ellipse if self.rng.random() < 0.5 else self.pen.rectangle
                shape(np.sort(corners[:2], axis=0).ravel().tolist(), fill, 0, weight)

    def _photograph(self) -> None:
        if not self.photographs:
            return self._drawing()
        left, top, *size = self._figure_box()
        with Image.open(self.photographs[self.rng.integers(len(self.photographs))]) as photograph:
            return self.image.paste(ImageOps.fit(photograph.convert("L"), size), (left, top))


@cache
def _english() -> list[str]:
    return re.findall(r"\b[A-Za-z]{1,12}\b[,.;]?|\b\d{1,4}\b", " ".join(topics.values()))


def words_of(script: str, rng: np.random.Generator) -> Iterator[str]:
    while True:
        if script == "latin":
            start = rng.integers(len(_english()))
            yield from _english()[start : start + 12]
        elif script in _UNSPACED:
            yield from _letters(script, rng.integers(3, 14), rng)
            yield "，。"[rng.integers(2)]
        else:
            longest = 5 if script in ("korean", "devanagari") else 9
            yield "".join(_letters(script, rng.integers(1, longest), rng))


def _letters(script: str, count: int, rng: np.random.Generator) -> list[str]:
    return [LETTERS[script][index] for index in rng.integers(len(LETTERS[script]), size=count)]

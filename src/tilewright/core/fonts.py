"""Fonts: Pillow's own for Latin letters, and the system's, if it has one, for Chinese."""

import functools
from collections.abc import Iterator
from contextlib import suppress

from PIL import ImageFont

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

# Pillow looks for a file of each name in the system's font folders.
_CHINESE_FONTS = (
    "NotoSerifCJK-Bold.ttc",
    "NotoSansCJK-Bold.ttc",
    "NotoSansCJK-Regular.ttc",
    "NotoSansCJK-VF.ttc",
    "SourceHanSans-Regular.ttc",
    "wqy-microhei.ttc",
    "wqy-zenhei.ttc",
    "Songti.ttc",
    "PingFang.ttc",
    "Hiragino Sans GB.ttc",
    "msyhbd.ttc",
    "msyh.ttc",
    "msjh.ttc",
    "simhei.ttf",
    "simsun.ttc",
)
_NEVER_A_CHARACTER = "\uffff"
_SAMPLE_SIZE = 24


def latin_font(size: float) -> Font:
    return ImageFont.load_default(max(size, 1))


def chinese_font(size: float) -> Font | None:
    path = _chinese_font_path()
    return ImageFont.truetype(path, max(size, 1)) if path else None


def can_show(text: str) -> bool:
    """Whether a text can be drawn without the box that stands for a missing character."""
    if text.isascii():
        return True
    font = chinese_font(_SAMPLE_SIZE)
    if font is None:
        return False
    box = bytes(font.getmask(_NEVER_A_CHARACTER))
    return all(bytes(font.getmask(letter)) != box for letter in text)


def chinese_font_paths() -> Iterator[str]:
    for name in _CHINESE_FONTS:
        with suppress(OSError):
            yield str(ImageFont.truetype(name).path)


@functools.cache
def _chinese_font_path() -> str | None:
    return next(chinese_font_paths(), None)

"""Pieces that are not all of one size: the usual size, and bringing them to it for comparing."""

from collections import Counter
from collections.abc import Collection
from statistics import median_low

import numpy as np

from tilewright.core.errors import InputError
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.grid import Size, size_text

_PIXELS_APART, _SHARE_APART = 2, 0.1  # How far a piece's size may be from the usual one.
_STRIP_LENGTH = 5  # In widths.
_PIECES_IN_A_PICTURE = 6


def usual_size(sizes: list[Size]) -> Size:
    """Return the commonest size. Squares that vary by a pixel stay square, so as to turn."""
    counts = Counter(sizes)
    if _have_narrow_edges(counts):
        return max(counts)
    width, height = max(counts, key=lambda size: (counts[size], -size[0] * size[1]))
    if 2 * (counts[width, height] + counts[height, width] * (width != height)) <= len(sizes):
        # No size stands out, so the middle one is within reach of the most.
        alike = [size for size in sizes if _near(size, (width, height), reach=2)]
        width, height = (median_low(sides) for sides in zip(*alike, strict=True))
    if abs(width - height) == 1 and (height, width) in counts and len(counts) > 2:
        return min(width, height), min(width, height)
    return width, height


def _have_narrow_edges(counts: Counter[Size]) -> bool:
    """Return whether these are the sizes of a grid whose last column, row or both are narrower."""
    widths, heights = ({size[axis] for size in counts} for axis in (0, 1))
    if not 1 < len(counts) == len(widths) * len(heights) <= 4 or max(len(widths), len(heights)) > 2:
        return False
    whole, corner = counts[max(counts)], counts[min(counts)]
    if len(counts) == 2:
        return whole % corner == 0
    right, bottom = counts[min(widths), max(heights)], counts[max(widths), min(heights)]
    return corner == 1 and whole == right * bottom


def whole_pictures(sizes: dict[str, Size], usual: Size, extras: Collection[str]) -> list[str]:
    """Return the names of earlier results and the like. Any other odd size is an error."""
    odd = [n for n, size in sizes.items() if not (_near(size, usual) or _near(size[::-1], usual))]
    rest = Counter(size for name, size in sizes.items() if name not in extras)
    if usual == max(rest) and _have_narrow_edges(rest):
        odd = [name for name in odd if sizes[name] not in rest]
    pieces = len(sizes) - len(odd)
    least = min(pieces, _PIECES_IN_A_PICTURE) * max(usual[0] - 1, 1) * max(usual[1] - 1, 1)
    for name in odd:
        if name not in extras and (pieces < 2 or sizes[name][0] * sizes[name][1] < least):
            raise InputError(
                "odd_piece",
                "{name} is {size} pixels, but the pieces are {usual}; they must be rectangles "
                "of about one size, without tabs",
                name=name,
                size=size_text(sizes[name]),
                usual=size_text(usual),
            )
    return odd


def sideways(sizes: list[Size], usual: Size) -> tuple[int, ...]:
    """Pieces that are nearly square lie sideways only if there are just the two sizes."""
    exact = set(sizes) <= {usual, usual[::-1]}
    if _have_narrow_edges(Counter(sizes)):
        return (0,) * len(sizes)
    return tuple(int(size != usual if exact else not _near(size, usual)) for size in sizes)


def _near(size: Size, usual: Size, reach: int = 1) -> bool:
    return all(
        abs(side - wanted) <= reach * max(_PIXELS_APART, _SHARE_APART * max(side, wanted))
        for side, wanted in zip(size, usual, strict=True)
    )


def stacked(parts: list[Pixels], size: Size) -> Pixels:
    """Return the pieces as one array, at one size."""
    return np.stack([_resized(part, size) for part in parts])


def _resized(picture: Pixels, size: Size) -> Pixels:
    """Drop or repeat lines in the middle, which keeps the edges that the solver compares.

    A strip is lengthened at its end instead, so that it stays in line with its neighbours.
    """
    for axis, wanted in ((1, size[0]), (0, size[1])):
        length = picture.shape[axis]
        if length != wanted:
            lines = np.arange(wanted)
            if wanted < _STRIP_LENGTH * min(size):
                middle = min(length, wanted) // 2
                lines[middle:] = np.maximum(lines[middle:] + length - wanted, middle)
            picture = picture.take(lines, axis, mode="clip")
    return picture

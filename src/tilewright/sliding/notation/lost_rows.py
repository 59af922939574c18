"""Whether what was taken for a title or a comment could be a row of the board.

The rows that are left must hold every tile up to some number, or the board is refused anyway.
So a lost row holds the next tiles after those, and is known by them however it was mistyped.
"""

import re
from collections.abc import Sequence

from tilewright.core import grids
from tilewright.core.errors import InputError, quoted
from tilewright.core.grids import Line

_WORD = re.compile(r"[^\W\d_]{2,}")
_DATE = re.compile(r"[12]\d{3}[-/.]\d\d?[-/.]\d\d?|(?<=[a-z]\s)\d\d?:\d\d\s*$|第\s?\d+")
_SIZE = re.compile(r"\s*+([2-9])\s?[x×]\s?([2-9])\s*")
_MOST_WORDS = 3


def check_none_lost(
    lines: Sequence[Line], used: Sequence[Line], tiles: Sequence[int], rows: int, cols: int
) -> None:
    """`lines` still have their comments, and `tiles` are as they were written."""
    has_blank = min(tiles) <= 0
    if sorted(tiles) != list(range(min(tiles), min(tiles) + rows * cols)):
        return
    next_tiles = set(range(max(tiles) + 1, max(tiles) + cols + 1))
    is_packed = len(tiles) < 10 and any(re.search("[1-9][0-9]", line.text) for line in used)
    # One cell may be the slip, and one the blank if the rest lack it.
    fewest = max(1, cols - 1 - (not has_blank))
    for line in lines:
        words = _WORD.findall(line.text)
        numbers = re.findall("[0-9]" if is_packed else "[0-9]{1,9}", _DATE.sub("", line.text))
        is_numbered_title = len(numbers) == 1 and any(len(word) > 3 for word in words)
        is_prose = is_numbered_title or len(words) > _MOST_WORDS
        if not is_prose and len(next_tiles.intersection(map(int, numbers))) >= fewest:
            raise grids.may_be_row(line)
    read = {line.number for line in used}
    for line in grids.without_frame([line for line in lines if line.number not in read]):
        if (size := _SIZE.fullmatch(line.text)) and {*map(int, size.groups())} != {rows, cols}:
            raise InputError(
                "size_line_differs",
                "line {line} says {text}, but the board has {rows} rows of {cols}",
                line=line.number,
                text=quoted(line.text.strip()),
                rows=rows,
                cols=cols,
            )
        # With a row of two, or a board that is not square, one slip hides all other signs.
        if not has_blank and not rows == cols > 2 and line.text.strip(" \t,;-"):
            raise InputError(
                "blank_may_be_lost",
                "the board has no blank, unless that is {tile} or is on line {line}, {text}; "
                "write the blank as 0",
                tile=max(tiles),
                line=line.number,
                text=quoted(line.text.strip()),
            )

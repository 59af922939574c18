"""Finding the boards in a text that holds many: one a line, or with blank lines between.

Its first lines choose the *layout* under which most of them are boards. The rest is then cut up
as it arrives, so a file of any length starts at once and takes no memory.
"""

import functools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from tilewright.core.text import MAX_TEXT_BYTES

Lines = Iterable[tuple[int, str]]

_SAMPLE = 8
_LONGEST_SAMPLE = 200_000
_SHORTEST_TELLING = 7  # A row such as 1001 is also a whole board, as a common code.
_FEWEST_BEFORE_FIGURES = 9

_NUMBER = re.compile(r"\s*+(?:#\s?)?(\d{1,9})(?:[.):,;]|\s)\s*+")
# Comments and rules, and a spreadsheet's empty rows and separator line.
_COMMENT = re.compile(
    r"\s*+(?:#+\s++[^#\s][^#]*|(?://|%|```).*|#|[-=*]{3,}|[,;]++|\"?sep=.\"?)\s*", re.DOTALL
)
_BOARD_AFTER_HASH = re.compile(r"\s*+#(?:[\s,;/|]++\d++){3,}\s*")
_HEADING = re.compile(r"\s*+(?:[A-Za-z]++[ #]*+)?\d{1,3}[.:)]?\s*|.*:\s*")


class Record(NamedTuple):
    line: int
    text: str


class Layout(NamedTuple):
    """`figures` counts the columns after each board, such as the length of its solution."""

    in_blocks: bool = False
    numbered: bool = False
    figures: int = 0

    def records(self, lines: Lines, pass_over: Callable[[Record], object] = id) -> Iterator[Record]:
        """Each board's text, still with its number and figures."""
        if self.in_blocks:
            groups = groupby(lines, key=lambda line: bool(line[1].strip()))
            parts = (_joined(group) for is_filled, group in groups if is_filled)
        else:
            parts = (Record(*line) for line in lines if line[1].strip())
        for part in parts:
            if (_is_only_words_about if self.in_blocks else _is_aside)(part):
                pass_over(part)
            else:
                yield part

    def board_in(self, record: Record) -> str:
        text = record.text.strip("\n")
        if self.numbered and (number := _NUMBER.match(text)):
            text = text[number.end() :]
        if self.figures and len(words := text.split()) >= _FEWEST_BEFORE_FIGURES + self.figures:
            text = " ".join(words[: -self.figures])
        return text


_LAYOUTS = [
    *(Layout(in_blocks, numbered) for numbered in (False, True) for in_blocks in (False, True)),
    *(Layout(numbered=True, figures=count) for count in range(1, 5)),
]


def find_layout(
    lines: Sequence[tuple[int, str]], is_board: Callable[[str], bool], fewest: int
) -> Layout | None:
    """The layout that makes boards of most of the sample, and at least the `fewest` of them."""

    is_board = functools.cache(is_board)

    def score(layout: Layout) -> float:
        sample = list(islice(layout.records(lines), _SAMPLE))
        if layout.numbered and not _are_numbered(sample):
            return 0
        texts = [layout.board_in(record) for record in sample]
        good = [
            t
            for t in texts
            if _SHORTEST_TELLING <= len(t.strip()) <= _LONGEST_SAMPLE and is_board(t)
        ]
        is_enough = len(good) >= max(fewest, len(texts) / 2 if layout.numbered else 1)
        if not is_enough or (len(good) == 1 and not _has_a_likeness(good[0], texts)):
            return 0
        return len(good) / len(texts)

    best, best_score = None, 0.0
    for layout in _LAYOUTS:
        if best_score < 1 and (share := score(layout)) > best_score:
            best, best_score = layout, share
    return best


def _are_numbered(sample: Sequence[Record]) -> bool:
    numbers = {found[1] for record in sample if (found := _NUMBER.match(record.text))}
    return len(numbers) >= max(2, len(sample) - 2)


def _has_a_likeness(board: str, texts: Sequence[str]) -> bool:
    """Whether a lone good board is among spoilt ones, and is not one row of a spoilt grid.

    Boards of a set are made of much the same symbols, and the rows of one board are not.
    """
    own, *others = (
        set(re.findall(r"\d+|[^\s,;/|]", text[:_LONGEST_SAMPLE])) for text in [board, *texts]
    )
    return sum(2 * len(own & other) > len(own | other) for other in others) > 1


def _joined(lines: Iterator[tuple[int, str]]) -> Record:
    """A block, cut off just beyond the limit."""
    first, block = next(lines)
    for _, line in lines:
        if len(block) <= MAX_TEXT_BYTES:
            block += line
    return Record(first, block)


def _is_comment(line: str) -> bool:
    """A line of nothing but numbers after its # may be a board whose blank comes first."""
    return bool(_COMMENT.fullmatch(line)) and not _BOARD_AFTER_HASH.fullmatch(line)


def _is_aside(row: Record) -> bool:
    """A comment, or a heading or a count of the boards at the top."""
    return bool(_is_comment(row.text) or (row.line == 1 and _HEADING.fullmatch(row.text)))


def _is_only_words_about(block: Record) -> bool:
    lines = block.text.splitlines()
    return all(map(_is_comment, lines)) or bool(_HEADING.fullmatch(block.text))

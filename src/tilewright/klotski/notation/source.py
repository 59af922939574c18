"""What each notation's reader is given, and what it gives back."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from tilewright.core import grids
from tilewright.core.grids import Line
from tilewright.klotski.notation.titles import is_prose

Found = TypeVar("Found")

_MOST_TITLES = 3


class Read(NamedTuple):
    """A board's JSON form, and every line of its source that had no part in it."""

    form: dict[str, Any]
    titles: Sequence[Line] = ()


class Source(NamedTuple):
    """A board's lines without its rules, and the format that was asked for, if any."""

    lines: list[Line]
    format: str | None
    has_goal: bool

    def only_word(self, read: Callable[[str], Found | None]) -> tuple[Found, list[Line]] | None:
        """What `read` makes of a board that is one word, and the titles above it."""
        lines = grids.filled(self.lines)
        texts = [grids.unquoted(line.text.strip()) for line in lines]
        if len(lines) > 1 and texts[-1].isdecimal() and lines[-1].number == lines[-2].number:
            texts[-2:] = ["/".join(texts[-2:])]  # A count after a slash is not a row.
        *titles, word = texts
        if self.format not in (None, "code") and (found := read("".join("".join(texts).split()))):
            return found, []
        if not self.format and (len(titles) > _MOST_TITLES or not all(map(is_prose, titles))):
            return None
        if (found := read(word)) and any(len(title) > 4 and read(title) for title in titles):
            raise grids.several_boards()
        return (found, lines[: len(titles)]) if found else None

"""Levels of a stated optimum: the lengths that were asked for, and sharing levels among them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from tilewright.core.checks import whole_number
from tilewright.core.control import Run, current_run
from tilewright.core.errors import InputError, LimitError, TilewrightError, quoted
from tilewright.core.options import option

if TYPE_CHECKING:
    from numpy.random import Generator

MAX_LEVELS = 100_000
_MOST_MISSES = 1000
_MISSES_A_FIND = 20  # The last of n boards takes about n draws.

Lengths = int | str | range | tuple[int, int]
Item = TypeVar("Item", bound=Hashable)

_RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?:(?:[-–—~]|\.\.)\s*([0-9]{1,9})\s*)?")


@dataclass(frozen=True, kw_only=True)
class MakingOptions:
    """The options of all that makes boards."""

    count: int | None = option(None, "N", "Make so many distinct boards.  [default: one]")
    seed: int | None = option(None, "N", "Repeat an earlier draw.  [default: a fresh one]")

    def checked_count(self, most: int = MAX_LEVELS) -> int:
        return 1 if self.count is None else whole_number("count", self.count, 1, most)

    def one_or_all(self, made: Iterable[Item]) -> Item | tuple[Item, ...]:
        """What a public function returns: a tuple only where a `count` was given."""
        boards = tuple(made)
        if current_run().should_stop():
            raise TilewrightError(current_run().stop_reason)
        return boards[0] if self.count is None else boards


def as_lengths(moves: object) -> range:
    """The lengths that 20, "20-30", (20, 30) or range(20, 31) stands for."""
    given = [moves]
    if isinstance(moves, str):
        found = _RANGE.fullmatch(unicodedata.normalize("NFKC", moves))
        given = [int(end) for end in found.groups() if end] if found else []
    elif isinstance(moves, range):
        given = [moves.start, moves.stop - 1] if moves.step == 1 else []
    elif isinstance(moves, list | tuple):
        given = list(moves)
    ends = [whole_number("moves", end, least=1) for end in given]
    if len(ends) not in (1, 2) or ends[0] > ends[-1]:
        raise InputError(
            "not_lengths",
            "`moves` must be a number, or a rising range such as 20-30, not {value}",
            value=quoted(moves),
        )
    return range(ends[0], ends[-1] + 1)


def written(lengths: Sequence[int]) -> str:
    return str(lengths[0]) if lengths[0] == lengths[-1] else f"{lengths[0]}-{lengths[-1]}"


def share_out(count: int, available: Mapping[int, int], random: "Generator") -> dict[int, int]:
    """How many levels to make of each length, shortest first, spread as evenly as can be."""
    if count > (total := sum(available.values())):
        lengths = range(min(available), max(available) + 1)
        raise LimitError(
            "too_few_levels",
            "{count:,} distinct boards were asked for, but with a length of {lengths} there are "
            "only {total:,}; lower `count`, or widen `moves`",
            count=count,
            lengths=written(lengths),
            total=total,
        )
    shares: Counter[int] = Counter()
    while left := count - shares.total():
        unfilled = [length for length, most in available.items() if shares[length] < most]
        stride, taken = len(unfilled), min(left, len(unfilled))
        # Evenly spaced from a random start, so that a few levels still span the range.
        start = int(random.integers(stride))
        shares.update(unfilled[(start + index * stride) // taken] for index in range(taken))
    return dict(sorted(shares.items()))


def take_distinct(draw: Callable[[], Item | None], count: int, run: Run) -> Iterator[Item]:
    """So many different draws, or fewer if the run stops. A draw that fails gives None."""
    seen: set[int] = set()  # Hashes, since a million large boards would not fit in memory.
    misses = 0
    while len(seen) < count and not run.should_stop():
        item = draw()
        if item is not None and hash(item) not in seen:
            seen.add(hash(item))
            misses = 0
            yield item
        elif (misses := misses + 1) > _MOST_MISSES + _MISSES_A_FIND * len(seen):
            raise LimitError(
                "too_few_found",
                "{count:,} distinct boards were needed, but only {found:,} could be found; "
                "lower `count`",
                count=count,
                found=len(seen),
            )

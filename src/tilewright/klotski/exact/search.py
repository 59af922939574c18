"""Breadth-first search over positions, within a memory limit.

Positions are stored as *keys*, in the order found, each with the index of its *parent*, so the
store is also the queue. Every move can be undone, so whatever is next to the position in hand was
found no earlier than that position's parent. Only this *window* of the store has to be in the hash
table, which therefore stays a fraction of the store's size.

`Search` owns the memory and the clock. An engine says what a key is, and expands positions.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from tilewright.core.arrays import Bools, Int64s, UInt32s, UInt64s
from tilewright.core.control import Run
from tilewright.core.errors import TilewrightError
from tilewright.core.files import MEGABYTE
from tilewright.core.messages import Message

NOT_FOUND = -1
NO_SOLUTION = Message("no_solution", "no position that can be reached is solved")

# The entries of `Store.cursor`.
HEAD = 0  # The next position to expand.
TAIL = 1  # The number of positions.
INDEXED = 2  # The next position to enter into the hash table.
ROOM = 3  # Expanding must pause when the tail passes this.
WORK = 4  # The effort so far, in units that are the same on every machine.

_MAX_POSITIONS = 2**32 - 2
# Only the part in use is touched. With less, malloc hands pages back after every small solve.
_FIRST_BYTES = 3 * MEGABYTE
_MOST_BYTES_TO_ADD = 32 * MEGABYTE
_FEWEST_SLOTS = 2**16  # A collision costs more than clearing many slots.
_MOST_SLOTS = 2**32 - 1
_KEYS_IN_BATCH = 2**14


class Store(NamedTuple):
    keys: UInt64s  # [position, word]
    parents: UInt32s
    slots: NDArray[Any]  # The hash table; 0 is an empty slot.
    cursor: Int64s


class Engine(Protocol):
    slot_type: type[np.unsignedinteger[Any]]
    most_moves: int  # A bound on the moves from one position.

    def start(self) -> UInt64s:
        """The key of the first position, as one row."""

    def advance(self, store: Store, stop_at_goal: bool) -> int:
        """Do a slice of the search. Returns the index of a solved position, or NOT_FOUND."""

    def moves_along(self, keys: UInt64s) -> UInt32s:
        """The (from, to) places of the moves that join consecutive keys."""


class GaveUpError(TilewrightError):
    """A search ended early. The message says why."""


def stopped(run: Run, positions: int) -> GaveUpError:
    reason = run.stop_reason
    template = reason.template + " after {positions:,} positions"
    return GaveUpError(reason.code, template, **reason.values, positions=positions)


def out_of_memory(megabytes: float, positions: int) -> GaveUpError:
    return GaveUpError(
        "memory_limit",
        "reached the memory limit of {megabytes:g} MB after {positions:,} positions",
        megabytes=megabytes,
        positions=positions,
    )


@contextmanager
def giving_up_without_memory() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise GaveUpError("out_of_memory", "the machine ran out of memory") from None


class Search:
    def __init__(self, engine: Engine, roots: UInt64s, memory: float, run: Run) -> None:
        """`roots` are the keys to start from, and `memory` is in megabytes."""
        self._engine, self._memory, self._run = engine, memory, run
        self._keys = np.empty((0, roots.shape[1]), np.uint64)
        self._parents = np.empty(0, np.uint32)
        self._slots = np.empty(0, engine.slot_type)
        self._cursor = np.zeros(WORK + 1, np.int64)
        self._cursor[TAIL] = len(roots)
        self._grow_store()
        self._keys[: len(roots)] = roots
        self._begin(len(roots))

    def __len__(self) -> int:
        return int(self._cursor[TAIL])

    @property
    def keys(self) -> UInt64s:
        return self._keys[: len(self)]

    @property
    def parents(self) -> UInt32s:
        return self._parents[: len(self)]

    @property
    def expanded(self) -> int:
        return int(self._cursor[HEAD])

    @property
    def megabytes(self) -> float:
        return self._bytes() / MEGABYTE

    @property
    def work(self) -> int:
        return int(self._cursor[WORK])

    @property
    def is_exhausted(self) -> bool:
        return self.expanded == len(self)

    @property
    def depth(self) -> int:
        """Every position within this many moves of the roots has been found."""
        return len(self.line_to(min(self.expanded, len(self) - 1))) - 1

    def advance(self, stop_at_goal: bool) -> int:
        """Do a slice of the search. Returns the index of a solved position, or NOT_FOUND."""
        self._make_room()
        return self._engine.advance(self._store(), stop_at_goal)

    def explore(self) -> None:
        """Find every position."""
        while not self.is_exhausted:
            if self._run.should_stop():
                raise stopped(self._run, len(self))
            self.advance(stop_at_goal=False)
            if self._run.report_is_due("searching"):
                size, megabytes = len(self), int(self.megabytes)
                self._run.report("searching", positions=size, depth=self.depth, megabytes=megabytes)

    def start_again_from(self, chosen: Callable[[UInt64s], Bools]) -> bool:
        """Make the positions that pass a test the roots of a new search, if any does."""
        count = 0
        for first in range(0, len(self), _KEYS_IN_BATCH):
            batch = self.keys[first : first + _KEYS_IN_BATCH]
            kept = batch[chosen(batch)]
            self._keys[count : count + len(kept)] = kept
            count += len(kept)
        if count:
            self._begin(count)
        return count > 0

    def moves_to(self, index: int) -> UInt32s:
        return self._engine.moves_along(self._keys[self.line_to(index)])

    def layer_sizes(self) -> tuple[int, ...]:
        """The number of positions at each distance from the roots."""
        return tuple([end - start for start, end in pairwise(self._layer_ends(len(self)))])

    def expanded_by_bound(self) -> dict[int, int]:
        """For each length of solution that was tried, the positions expanded to try it."""
        layers = enumerate(pairwise(self._layer_ends(self.expanded)), 1)
        return {bound: end - start for bound, (start, end) in layers}

    def _layer_ends(self, size: int) -> list[int]:
        """A 0, and then where each layer ends among the first so many positions."""
        parents, ends = self._parents.data, [0, min(self._roots, size)]
        while (end := ends[-1]) < size:
            ends.append(bisect_left(parents, end, end, size))
        return ends

    def line_to(self, index: int) -> list[int]:
        """The positions on a shortest way from a root."""
        line, parents = [index], self._parents.data
        while index >= self._roots:
            index = parents[index]
            line.append(index)
        return line[::-1]

    def _begin(self, roots: int) -> None:
        self._roots, self._table_room = roots, 0
        self._cursor[HEAD], self._cursor[TAIL] = 0, roots
        self._parents[:roots] = 0

    def _store(self) -> Store:
        return Store(self._keys, self._parents, self._slots, self._cursor)

    def _make_room(self) -> None:
        margin = self._engine.most_moves
        if len(self) + margin > len(self._parents):
            self._grow_store()
        if len(self) > self._table_room:
            self._renew_table()
        self._cursor[ROOM] = min(len(self._parents) - margin, self._table_room)

    def _grow_store(self) -> None:
        each = 8 * self._keys.shape[1] + 4
        needed = len(self) + self._engine.most_moves
        first = min(_FIRST_BYTES, self._spare_bytes() // 2)  # The table needs room too.
        extra = min(max(self._keys.nbytes, first), _MOST_BYTES_TO_ADD) // each
        affordable = len(self._parents) + self._spare_bytes() // each
        size = min(needed + extra, affordable, _MAX_POSITIONS)
        if size < needed:
            raise out_of_memory(self._memory, len(self))
        if not len(self._parents):  # A resize would clear, and so touch, all of it.
            self._keys = np.empty((size, self._keys.shape[1]), np.uint64)
            self._parents = np.empty(size, np.uint32)
        # Resizing in place lets the system move pages instead of holding two copies.
        self._keys.resize((size, self._keys.shape[1]), refcheck=False)
        self._parents.resize(size, refcheck=False)

    def _renew_table(self) -> None:
        """Start an empty hash table, which the engine will fill with the window."""
        oldest = int(self._parents[self._cursor[HEAD]])
        window, margin = len(self) - oldest, self._engine.most_moves
        self._slots = np.empty(0, self._engine.slot_type)
        affordable = self._spare_bytes() // self._slots.itemsize
        size = min(max(4 * (window + margin), _FEWEST_SLOTS), affordable, _MOST_SLOTS)
        if size < 2.5 * (window + margin):
            raise out_of_memory(self._memory, len(self))
        self._slots = np.zeros(size, self._engine.slot_type)
        self._cursor[INDEXED] = oldest
        self._table_room = oldest + size // 2 - margin

    def _bytes(self) -> int:
        return self._keys.nbytes + self._parents.nbytes + self._slots.nbytes

    def _spare_bytes(self) -> int:
        return int(self._memory * MEGABYTE) - self._bytes()

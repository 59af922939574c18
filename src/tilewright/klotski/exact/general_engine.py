"""The breadth-first search's engine for any board."""

from collections.abc import Iterator

import numpy as np

from tilewright.core.arrays import Bools, Int64s, UInt64s
from tilewright.core.jit.kernels import inner, kernel
from tilewright.klotski.compiled.bitboard import plain_int
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.exact.keys import (
    Mover,
    Packing,
    copy_key,
    empty_goals,
    find_slot,
    index_keys,
    write_successors,
)
from tilewright.klotski.exact.search import HEAD, INDEXED, NOT_FOUND, ROOM, TAIL, WORK, Store

_WORK_IN_SLICE = 400_000
_EDGES_IN_BATCH = 20_000


class GeneralEngine(Packing):
    slot_type = np.uint32

    def __init__(self, model: Model) -> None:
        super().__init__(model.graph)
        self._graph = graph = model.graph
        self._mover = Mover(graph, self.fields, model.new_bitboard(), graph.start.copy())

    def start(self) -> UInt64s:
        return self.keys_of(self._graph.start[np.newaxis])

    def advance(self, store: Store, stop_at_goal: bool) -> int:
        return _advance(self._mover, store, stop_at_goal)

    def are_solved(self, keys: UInt64s) -> Bools:
        return self.are_filled(keys, self._graph.goal)

    def index_of_start(self, keys: UInt64s) -> int:
        start = self.start()
        for first in range(0, len(keys), _WORK_IN_SLICE):
            matches = (keys[first : first + _WORK_IN_SLICE] == start).all(axis=1)
            if matches.any():
                return first + int(matches.argmax())
        return NOT_FOUND

    def edges(self, keys: UInt64s) -> Iterator[Int64s]:
        """Batches of (position, later position one move away), for keys that are a whole graph."""
        room = np.empty((self.most_moves, self.words), np.uint64)
        slots, cursor = np.zeros(3 * len(keys), np.uint32), np.zeros(WORK + 1, np.int64)
        cursor[TAIL] = len(keys)
        store = Store(np.concatenate([keys, room]), np.empty(0, np.uint32), slots, cursor)
        pairs = np.empty((self.most_moves + _EDGES_IN_BATCH, 2), np.int64)
        while cursor[HEAD] < len(keys):
            yield pairs[: _list_edges(self._mover, store, pairs)]


@kernel
def _advance(mover: Mover, store: Store, stop_at_goal: bool) -> int:
    keys, parents, slots, cursor = store
    if not _index_window(store):
        return NOT_FOUND
    head, tail, work = cursor[HEAD], cursor[TAIL], 0
    goals = mover.graph.goal
    while head < tail <= cursor[ROOM] and work < _WORK_IN_SLICE:
        end = write_successors(mover, keys[head], keys, tail, slots)
        work += len(mover.at) // 4 + (end - tail) * keys.shape[1] + 1
        for candidate in range(tail, end):
            key = keys[candidate]
            slot = find_slot(keys, slots, key)
            if slots[slot] == 0:
                copy_key(key, keys[tail])
                parents[tail], slots[slot] = head, tail + 1
                tail += 1
                if stop_at_goal and empty_goals(mover.fields, key, goals, plain_int(0)) == 0:
                    cursor[HEAD], cursor[TAIL] = head + 1, tail
                    return int(tail - 1)
        head += 1
    cursor[HEAD], cursor[TAIL], cursor[INDEXED] = head, tail, tail
    cursor[WORK] += work
    return NOT_FOUND


@kernel
def _list_edges(mover: Mover, store: Store, pairs: Int64s) -> int:
    (keys, _, slots, cursor), count = store, 0
    if not _index_window(store):
        return 0
    while cursor[HEAD] < cursor[TAIL] and count < _EDGES_IN_BATCH:
        head, tail = cursor[HEAD], cursor[TAIL]
        for candidate in range(tail, write_successors(mover, keys[head], keys, tail, slots)):
            neighbour = np.int64(slots[find_slot(keys, slots, keys[candidate])]) - 1
            if neighbour > head:
                pairs[count, 0], pairs[count, 1] = head, neighbour
                count += 1
        cursor[HEAD] += 1
    return count


@inner
def _index_window(store: Store) -> bool:
    """Enter a slice of the waiting positions into the hash table. Says whether that was all."""
    keys, _, slots, cursor = store
    end = min(cursor[TAIL], cursor[INDEXED] + _WORK_IN_SLICE // keys.shape[1])
    index_keys(keys, slots, cursor[INDEXED], end)
    cursor[INDEXED] = end
    return bool(end == cursor[TAIL])

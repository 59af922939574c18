"""A* on all cores, within a memory limit.

A position's *total* is its depth plus its estimate, and a *layer* is the open positions with the
least total. A move changes an estimate by one at most, so a layer's depths are final, and it may be
expanded in any order: in large batches, and the newest first, which meets a solution soonest.

Long jobs are generators that yield after each slice, so that the caller keeps the clock.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from tilewright.core.arrays import UInt32s
from tilewright.core.control import Run
from tilewright.core.files import MEGABYTE
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.exact import expansion
from tilewright.klotski.exact.expansion import CLOSED, Lane, Nodes, PatternDatabase, new_nodes
from tilewright.klotski.exact.keys import Mover, Packing
from tilewright.klotski.exact.search import NOT_FOUND, Search

UNBOUNDED = 2**31

_MOST_LANES = 16
_ROWS_IN_LANE = 1024
_WORDS_IN_LANE = 8192
_ROWS_IN_SLICE = 2**18
_MOST_NODES = 2**31
_SLOTS_FOR_NODE = 1.5
_BYTES_BESIDE_KEY = 17  # Parent, depth, estimate, slots, and a share of the layer


class NoRoomError(Exception):
    """The search has filled its share of the memory."""


class AStar:
    """A search of the board with only its first `pieces`. `memory` is in megabytes."""

    def __init__(self, model: Model, pieces: int, memory: float, run: Run) -> None:
        graph, self._run = model.graph, run
        self.packing = packing = Packing(graph)
        each, room = 8 * packing.words + _BYTES_BESIDE_KEY, _WORDS_IN_LANE // packing.words
        self._most_nodes = min(int(memory * MEGABYTE) // each, _MOST_NODES)
        lane_size = room + packing.most_moves
        lanes = min(_MOST_LANES, self._most_nodes // (8 * lane_size) + 1)
        self._most_nodes -= lanes * lane_size
        if self._most_nodes < 1:
            raise NoRoomError
        self._lanes = [
            Lane(
                Mover(graph, packing.fields, model.new_bitboard(), graph.start[:pieces].copy()),
                new_nodes(lane_size, packing.words),
                np.zeros(packing.words + 8, np.uint64)[: packing.words],  # Off others' cache lines
                room,
            )
            for _ in range(lanes)
        ]
        self.nodes, self.slots, self.size = new_nodes(1, packing.words), np.zeros(2, np.uint32), 1
        self.nodes.keys[:] = packing.keys_of(graph.start[np.newaxis, :pieces])
        expansion.index(self.nodes.keys, self.slots, 0, 1)
        self._layer: list[UInt32s] = []
        self.total = self.work = 0
        self.expanded: Counter[int] = Counter()  # By their total
        self.solution = NOT_FOUND  # The row of a position whose estimate is 0
        self.is_exhausted = False

    def take_over(self, search: Search) -> Iterator[None]:
        """Begin where a breadth-first search from the start has got to."""
        yield from self._grow(len(search))
        self.size, layers = len(search), search.layer_sizes()
        keys, parents, depths, estimates = (column[: self.size] for column in self.nodes)
        keys[:], parents[:] = search.keys, search.parents
        depths[:], estimates[: search.expanded] = np.repeat(range(len(layers)), layers), CLOSED
        yield from self._index()

    def advance(self, database: PatternDatabase, bound: int = UNBOUNDED) -> Iterator[None]:
        """Open the next layer, or expand a batch. Totals from the bound up are of no interest."""
        if not self._layer:
            yield from self._open_layer()
            return

        def expand(job: tuple[Lane, UInt32s]) -> tuple[int, int, int]:
            return expansion.expand(job[0], self.nodes, self.slots, job[1], database, bound)

        jobs = list(zip(self._lanes, self._next_batch(), strict=False))
        for (lane, rows), (done, count, work) in zip(
            jobs, self._run.map(expand, jobs), strict=True
        ):
            self.nodes.estimates[rows[:done]] = CLOSED
            self._add_to_layer(rows[done:])
            self.work += work
            self.expanded[self.total] += done
            if self.size + count > len(self.nodes.keys):
                yield from self._grow(self.size + count)
            self._merge(lane.found, count)
        yield

    def estimate_again(self, database: PatternDatabase) -> Iterator[None]:
        """Go on under a better heuristic. What is closed stays so, as its depth is final."""
        self._layer = []
        for rows in self.slices():
            expansion.estimate_again(self._lanes[0], self.nodes, database, rows.start, rows.stop)
            yield

    def slices(self) -> list[slice]:
        step = _ROWS_IN_SLICE // self.packing.words
        return [slice(row, min(row + step, self.size)) for row in range(0, self.size, step)]

    def moves_to(self, row: int) -> UInt32s:
        line = [row]
        while line[-1]:
            line.append(int(self.nodes.parents[line[-1]]))
        return self.packing.moves_along(self.nodes.keys[line[::-1]])

    def _open_layer(self) -> Iterator[None]:
        least = UNBOUNDED
        for rows in self.slices():
            estimates = self.nodes.estimates[rows]
            totals = np.where(estimates == CLOSED, UNBOUNDED, self.nodes.depths[rows] + estimates)
            if totals.min() < least:
                least, self._layer = int(totals.min()), []
            if least < UNBOUNDED:
                self._add_to_layer((np.flatnonzero(totals == least) + rows.start).astype(np.uint32))
            yield
        self.total, self.is_exhausted = least, least == UNBOUNDED

    def _add_to_layer(self, rows: UInt32s) -> None:
        self._layer += [rows[n : n + _ROWS_IN_LANE] for n in range(0, len(rows), _ROWS_IN_LANE)]

    def _next_batch(self) -> list[UInt32s]:
        """The newest of the layer, shared out. A few are not worth waking threads for."""
        parts, count = [], 0
        while self._layer and count < _ROWS_IN_LANE * len(self._lanes):
            parts.append(self._layer.pop())
            count += len(parts[-1])
        shares = min(len(self._lanes), 1 + 4 * count // _ROWS_IN_LANE)
        return np.array_split(np.concatenate(parts[::-1]), shares)

    def _merge(self, found: Nodes, count: int) -> None:
        rows = np.empty(count, np.uint32)
        self.size, changes = expansion.merge(found, count, self.nodes, self.slots, self.size, rows)
        rows = rows[:changes]
        estimates = self.nodes.estimates[rows]
        self._add_to_layer(rows[self.nodes.depths[rows] + estimates == self.total])
        if self.solution == NOT_FOUND and not estimates.all():
            self.solution = int(rows[estimates.argmin()])

    def _grow(self, needed: int) -> Iterator[None]:
        size = min(2 * needed, self._most_nodes)
        if size < needed:
            raise NoRoomError
        self.slots = np.empty(0, np.uint32)
        for column in self.nodes:
            # In place, so that the system moves pages instead of holding two copies. Resizing
            # fills what it adds with zeros, so it too is done in slices.
            while len(column) < size:
                rows = min(size, len(column) + 8 * _ROWS_IN_SLICE)
                column.resize((rows, *column.shape[1:]), refcheck=False)
                yield
        yield from self._index()

    def _index(self) -> Iterator[None]:
        self.slots = np.zeros(int(_SLOTS_FOR_NODE * len(self.nodes.keys)), np.uint32)
        for part in self.slices():
            expansion.index(self.nodes.keys, self.slots, part.start, part.stop)
            yield

"""One iteration of IDA* with pattern tables: is there a solution of exactly `bound` moves?

A lookup usually misses the CPU's caches, and a plain depth-first search would wait for each. This
one goes down with a *batch* of nodes at a time: each pass over their children asks the memory for
what the next pass will read. At each depth the nodes still come in depth-first order, so the
solution found is the one that a plain search would find.

A node holds no board, only a *state* for each part of each view: a key, an order and a distance.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.core.arrays import Int16s, Int32s, Int64s, UInt8s, UInt32s
from tilewright.core.control import Run
from tilewright.core.jit.intrinsics import popcount, prefetch
from tilewright.core.jit.kernels import inner, kernel
from tilewright.sliding.patterns import store
from tilewright.sliding.patterns.duplicates import BARRED, Machine, without_reversals
from tilewright.sliding.patterns.partitions import MAX_PARTS, usual_partition
from tilewright.sliding.patterns.tables import (
    PATTERN_SHIFT,
    Tables,
    distance,
    passing,
    row_index,
    step_at,
)
from tilewright.sliding.position import (
    NO_CELL,
    NO_MOVES,
    Finding,
    Position,
    Trail,
    neighbours,
    signed,
)

_BATCH = 32
_ROOM = 3 * _BATCH + 1
_VIEWS = 2
_STATES = _VIEWS * MAX_PARTS
_NODES_A_SLICE = 200_000
_MOST_RAISE = 16  # Of the bound, in one walk

# The fields of a state, with gaps so that a view's states can be added up whole.
_ORDER_SHIFT, _DISTANCE_SHIFT = 32, 52
_KEY_BITS, _ORDER_BITS = 2**32 - 1, 2**16 - 1

# `row` is first an index into `Tables.rows`, and then what stands there.
_LOOKUP = np.dtype([("state", np.uint32), ("passing", np.uint32), ("row", np.uint32)], align=True)


class _Stack(NamedTuple):
    """Each depth has _ROOM nodes, for the children of the current batch of the depth above."""

    states: Int64s  # [node * _STATES + view * MAX_PARTS + part]
    blank: UInt8s  # [node]
    parent: UInt32s  # [node]
    sequence: Int32s  # [node]: the state of the machine that bars duplicates
    alive: UInt32s  # [depth * _ROOM + i]: the nodes that are within the bound
    next: UInt32s  # [depth]: where in `alive` the next batch starts,
    end: UInt32s  # and where the depth's nodes end
    lookups: NDArray[Any]  # [child * _VIEWS + view]
    expanded: Int64s  # [bound]
    trail: Trail  # The solution, once there is one


class _Rules(NamedTuple):
    sides: Int16s
    follow: Int32s  # The machine's.


class TableSearch:
    def __init__(self, position: Position, tables: Tables, machine: Machine | None = None) -> None:
        self._tables, self._blank = tables, position.blank
        sides = neighbours(position.rows, position.cols)
        machine = machine or without_reversals(position.rows, position.cols)
        self._rules = _Rules(sides, machine.follow)
        self._root = np.zeros((_VIEWS, MAX_PARTS), np.int64)
        _describe(tables, sides, position.homes, self._blank, position.cols, self._root)
        self.lower_bound = int(self._root.sum(axis=1).max()) >> _DISTANCE_SHIFT

    def begin(self, bound: int, opening: Trail, small: int = 0) -> "TableWalk":
        """The search for a solution of `bound` moves that starts with these.

        After an iteration of at most `small` nodes, it raises the bound by itself.
        """
        depths = bound + _MOST_RAISE + 1
        nodes = depths * _ROOM
        stack = _Stack(
            states=np.empty(nodes * _STATES, np.int64),
            blank=np.empty(nodes, np.uint8),
            parent=np.empty(nodes, np.uint32),
            sequence=np.empty(nodes, np.int32),
            alive=np.empty(nodes, np.uint32),
            next=np.empty(depths, np.uint32),
            end=np.empty(depths, np.uint32),
            lookups=np.empty(_VIEWS * _ROOM, _LOOKUP),
            expanded=np.zeros(depths, np.int64),
            trail=np.empty(depths, np.int16),
        )
        stack.states[:_STATES] = self._root.ravel()
        stack.blank[0] = stack.sequence[0] = self._blank
        stack.parent[0] = stack.alive[0] = stack.next[0] = 0
        stack.end[0] = 1
        return TableWalk(self._tables, self._rules, stack, opening, bound, small)

    def small_iterations(self, small: int, run: Run) -> Finding:
        """The first iterations, up to one of more than `small` nodes.

        They are done in one walk, since setting up each would take longer than searching it.
        """
        walk = self.begin(self.lower_bound, NO_MOVES, small)
        while not walk.finished and not run.should_stop():
            walk.advance()
        is_ruled_out = walk.finished and walk.solution is None
        return Finding(walk.solution, walk.bound + 2 * is_ruled_out, walk.expanded)


def pruned_search(posed: Position, run: Run) -> TableSearch | None:
    """A search that bars duplicate sequences, or None if stopped while its tables are built."""
    tables = store.tables_for(usual_partition(posed.rows, posed.cols, posed.blank_home), run)
    machine = store.machine_for(posed.rows, posed.cols, run)
    return TableSearch(posed, tables, machine) if tables and machine else None


class TableWalk:
    def __init__(
        self, tables: Tables, rules: _Rules, stack: _Stack, opening: Trail, bound: int, small: int
    ) -> None:
        self._task, self._stack = (tables, rules, stack, opening, small), stack
        self.bound, self._depth = bound, 0
        self.finished = False
        self.solution: Trail | None = None

    @property
    def expanded(self) -> dict[int, int]:
        """The nodes at each bound."""
        return {bound: nodes for bound, nodes in enumerate(self._stack.expanded.tolist()) if nodes}

    def advance(self) -> int:
        """Search for some milliseconds, and return the number of nodes expanded."""
        self.bound, self._depth, nodes = _search(*self._task, self.bound, self._depth)
        if self._depth == self.bound:
            self.solution = self._stack.trail[: self.bound]
        self.finished = self._depth < 0 or self.solution is not None
        return nodes


@kernel
def _describe(
    tables: Tables, sides: Int16s, homes: Int16s, blank: int, cols: int, states: Int64s
) -> None:
    """Fill in the states of a board."""
    for state in range(_STATES):
        view, part = state // MAX_PARTS, state % MAX_PARTS
        mirror, goal_key = tables.mirrors[view], signed(tables.goal_keys[view, part])
        key, order, orders, met, parity = goal_key >> PATTERN_SHIFT << PATTERN_SHIFT, 0, 1, 0, 0
        for cell in range(len(homes)):
            home = signed(mirror[homes[mirror[cell]]])
            if goal_key >> home & 1:
                order += popcount(met >> home) * orders
                key, met = key | 1 << cell, met | 1 << home
                orders *= popcount(met)
                parity ^= (cell // cols + cell % cols + home // cols + home % cols) & 1
        if goal_key:
            moves = distance(tables, sides, key, order, signed(mirror[blank]), parity)
            states[view, part] = key | order << _ORDER_SHIFT | moves << _DISTANCE_SHIFT


@kernel
def _search(
    tables: Tables, rules: _Rules, stack: _Stack, opening: Trail, small: int, bound: int, depth: int
) -> tuple[int, int, int]:
    """Go on for one slice. The depth returned is the bound on success, and -1 on failure."""
    nodes = 0
    while 0 <= depth < bound and nodes < _NODES_A_SLICE:
        first = signed(stack.next[depth])
        last = min(first + _BATCH, signed(stack.end[depth]))
        if first == last:
            if depth == 0 and stack.expanded[bound] <= small and bound + 2 < len(stack.end):
                bound, stack.next[0] = bound + 2, 0
            else:
                depth -= 1
            continue
        stack.next[depth] = last
        nodes += last - first
        stack.expanded[bound] += last - first
        forced = opening[depth] if depth < len(opening) else NO_CELL
        depth += 1
        start = depth * _ROOM
        count = _list_children(rules, stack, first, last, forced, start)
        for child in range(count):
            _move_keys(tables, stack, start + child, child * _VIEWS)
            prefetch(rules.follow, 4 * signed(stack.sequence[np.uint32(start + child)]))
        for lookup in range(count * _VIEWS):
            _move_order(tables, stack, stack.lookups[lookup])
        end = start
        for child in range(count):
            stack.alive[np.uint32(end)] = start + child
            end += _estimate(tables, stack, start + child, child * _VIEWS) <= bound - depth
        stack.next[depth], stack.end[depth] = start, end
        depth -= start == end
    if depth == bound:
        node = stack.alive[depth * _ROOM]
        for move in range(depth - 1, -1, -1):
            stack.trail[move], node = stack.blank[node], stack.parent[node]
    return bound, depth, nodes


@inner
def _list_children(
    rules: _Rules, stack: _Stack, first: int, last: int, forced: int, start: int
) -> int:
    end = start
    for node in stack.alive[first:last]:
        blank, sequence = stack.blank[node], np.uint32(stack.sequence[node])
        for side in range(4):
            child = np.uint32(end)
            cell, longer = rules.sides[blank, side], rules.follow[sequence, side]
            stack.blank[child], stack.parent[child], stack.sequence[child] = cell, node, longer
            end += (longer != BARRED) & ((forced == NO_CELL) | (cell == forced))
    return end - start


@inner
def _move_keys(tables: Tables, stack: _Stack, node: int, first_lookup: int) -> None:
    """Give a child its keys, and note the one state in each view that must be looked up."""
    parent = stack.parent[np.uint32(node)]
    for state in range(_STATES):
        stack.states[np.uint32(node * _STATES + state)] = stack.states[parent * _STATES + state]
    for view in range(_VIEWS):
        start = signed(tables.mirrors[view, stack.blank[np.uint32(node)]])
        end = signed(tables.mirrors[view, stack.blank[parent]])
        first, part = parent * _STATES + view * MAX_PARTS, 0
        for other in range(1, MAX_PARTS):
            part += other * (stack.states[first + other] >> start & 1)
        state, move = stack.states[first + part], 1 << start | 1 << end
        lookup = stack.lookups[np.uint32(first_lookup + view)]
        lookup.state = node * _STATES + view * MAX_PARTS + part
        lookup.passing = passing(state & _KEY_BITS, start, end)
        lookup.row = row_index(tables, state & _KEY_BITS ^ move, start)
        stack.states[lookup.state] = state ^ move
        prefetch(tables.rows, signed(lookup.row))
        prefetch(tables.reorder, lookup.passing * tables.reorder.shape[1] + _order(state))


@inner
def _move_order(tables: Tables, stack: _Stack, lookup: Any) -> None:
    """Bring a state's order up to date, and find its entry."""
    state = stack.states[lookup.state]
    order = signed(tables.reorder[lookup.passing, _order(state)])
    stack.states[lookup.state] = state ^ (order ^ _order(state)) << _ORDER_SHIFT
    lookup.row = tables.rows[lookup.row]
    prefetch(tables.bits, lookup.row + (order >> 6))


@inner
def _estimate(tables: Tables, stack: _Stack, node: int, first_lookup: int) -> int:
    """Bring a child's distances up to date, and return the higher of the views' sums."""
    highest = 0
    for view in range(_VIEWS):
        lookup = stack.lookups[np.uint32(first_lookup + view)]
        state = stack.states[lookup.state]
        step = step_at(tables, lookup.row, _order(state), state >> _DISTANCE_SHIFT)
        total = step << _DISTANCE_SHIFT
        for part in range(MAX_PARTS):
            total += stack.states[np.uint32(node * _STATES + view * MAX_PARTS + part)]
        stack.states[lookup.state] = state + (step << _DISTANCE_SHIFT)
        highest = max(highest, total >> _DISTANCE_SHIFT)
    return highest


@inner
def _order(state: int) -> int:
    return state >> _ORDER_SHIFT & _ORDER_BITS

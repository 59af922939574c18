"""One iteration of IDA* with pattern tables: is there a solution of exactly `bound` moves?

A lookup usually misses the CPU's caches, and a plain depth-first search would wait for each. This
one goes down with a *batch* of nodes at a time: each pass over their children asks the memory for
what the next pass will read. At each depth the nodes still come in depth-first order, so the
solution found is the one that a plain search would find.

A node holds no board, only a *state* for each part of each view: a key, an order and a distance.
"""

import functools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.core.arrays import Int16s, Int32s, Int64s, UInt32s
from tilewright.core.control import Run
from tilewright.core.jit.intrinsics import popcount, prefetch
from tilewright.core.jit.kernels import inner, kernel
from tilewright.sliding.patterns import store
from tilewright.sliding.patterns.duplicates import BARRED, Machine, without_reversals
from tilewright.sliding.patterns.partitions import usual_partition
from tilewright.sliding.patterns.tables import (
    PATTERN_SHIFT,
    Tables,
    distance,
    entry_of,
    passing,
    step_at,
    zone_index,
)
from tilewright.sliding.position import (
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
_NODES_A_SLICE = 200_000
_MOST_RAISE = 16  # Of the bound, in one walk

# The fields of a state, with gaps so that a view's states can be added up whole.
_ORDER_SHIFT, _DISTANCE_SHIFT = 32, 52
_KEY_BITS, _ORDER_BITS = 2**32 - 1, 2**16 - 1

# The one state of a view that a move changes.
_LOOKUP = np.dtype(
    [
        ("state", np.int64),
        ("entry", np.int64),
        ("zone_index", np.uint32),
        ("part", np.uint8),
        ("passing", np.uint8),
    ],
    align=True,
)


@functools.cache
def _node_type(parts: int) -> np.dtype[Any]:
    """The number of parts is in the type so that the compiler knows it."""
    fields = [
        ("states", np.int64, (_VIEWS, parts)),
        ("parent", np.uint32),
        ("sequence", np.uint32),  # The state of the machine that bars duplicates
        ("blank", np.uint8),
    ]
    return np.dtype(fields, align=True)


class _Stack(NamedTuple):
    """Each depth has _ROOM nodes, for those children of the batch above that fit the bound."""

    nodes: NDArray[Any]
    moves: UInt32s  # [child]: 4 * its parent + the side from which the tile slides
    lookups: NDArray[Any]  # [child * _VIEWS + view]
    next: UInt32s  # [depth]: where the next batch starts,
    end: UInt32s  # and where the depth's nodes end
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
        self._root = root = np.empty_like(tables.goal_keys)
        self.lower_bound = _describe(
            tables, sides, position.homes, self._blank, position.cols, root
        )

    def begin(self, bound: int, opening: Trail, small: int = 0) -> "TableWalk":
        """The search for a solution of `bound` moves that starts with these.

        After an iteration of at most `small` nodes, it raises the bound by itself.
        """
        depths = bound + _MOST_RAISE + 1
        stack = _Stack(
            nodes=np.empty(depths * _ROOM, _node_type(self._root.shape[1])),
            moves=np.empty(_ROOM + 1, np.uint32),
            lookups=np.empty(_ROOM * _VIEWS, _LOOKUP),
            next=np.empty(depths, np.uint32),
            end=np.empty(depths, np.uint32),
            expanded=np.zeros(depths, np.int64),
            trail=np.empty(depths, np.int16),
        )
        stack.nodes[0] = (self._root, 0, self._blank, self._blank)
        stack.next[0], stack.end[0] = 0, 1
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
) -> int:
    """Fill in the states of a board, and return its estimate."""
    for view, part in np.ndindex(states.shape):
        mirror, goal_key = tables.mirrors[view], signed(tables.goal_keys[view, part])
        key, order, orders, met, parity = goal_key >> PATTERN_SHIFT << PATTERN_SHIFT, 0, 1, 0, 0
        for cell in range(len(homes)):
            home = signed(mirror[homes[mirror[cell]]])
            if goal_key >> home & 1:
                order += popcount(met >> home) * orders
                key, met = key | 1 << cell, met | 1 << home
                orders *= popcount(met)
                parity ^= (cell // cols + cell % cols + home // cols + home % cols) & 1
        moves = distance(tables, sides, key, order, signed(mirror[blank]), parity)
        states[view, part] = key | order << _ORDER_SHIFT | moves << _DISTANCE_SHIFT
    return max(_estimate(states, 0), _estimate(states, 1))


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
        count = _list_moves(rules, stack, first, last)
        if depth < len(opening):
            count = _keep_forced(rules, stack, count, opening[depth])
        depth += 1
        end = start = depth * _ROOM
        for child in range(count):
            _begin_lookups(tables, rules, stack, np.uint64(child))
        for lookup in range(count * _VIEWS):
            _find_entry(tables, stack.lookups[lookup])
        for child in range(count):
            estimate = _make_child(tables, rules, stack, np.uint64(child), np.uint64(end))
            end += estimate <= bound - depth
        stack.next[depth], stack.end[depth] = start, end
        depth -= start == end
    if depth == bound:
        node = depth * _ROOM
        for move in range(depth - 1, -1, -1):
            stack.trail[move], node = stack.nodes[node].blank, stack.nodes[node].parent
    return bound, depth, nodes


@inner
def _list_moves(rules: _Rules, stack: _Stack, first: int, last: int) -> int:
    count = 0
    for parent in range(first, last):
        follow = rules.follow[stack.nodes[np.uint64(parent)].sequence]
        for side in range(4):
            stack.moves[np.uint64(count)] = 4 * parent + side
            count += follow[side] != BARRED
    return count


@inner
def _keep_forced(rules: _Rules, stack: _Stack, count: int, cell: int) -> int:
    """Keep only the move to this cell. Within an opening, a batch is one node."""
    for move in stack.moves[:count]:
        if rules.sides[stack.nodes[move >> 2].blank, move & 3] == cell:
            stack.moves[0] = move
            return 1
    return 0


@inner
def _begin_lookups(tables: Tables, rules: _Rules, stack: _Stack, child: np.uint64) -> None:
    """In each view, find the state that a child's move changes, and give it its new key."""
    move = stack.moves[child]
    parent = stack.nodes[np.uint64(move >> 2)]
    cell = np.uint8(rules.sides[parent.blank, move & 3])
    for view in range(_VIEWS):
        start, end = _as_seen(tables, view, cell), _as_seen(tables, view, parent.blank)
        part = 0
        for other in range(1, parent.states.shape[1]):
            part += other * (parent.states[view, other] >> start & 1)
        state = parent.states[view, part]
        moved = state ^ (1 << start | 1 << end)
        index, passed = zone_index(tables, _key(moved), start), passing(_key(state), start, end)
        lookup = stack.lookups[np.uint64(signed(child) * _VIEWS + view)]
        lookup.state, lookup.zone_index, lookup.part, lookup.passing = moved, index, part, passed
        prefetch(tables.zones, signed(index))
        prefetch(tables.reorder, _order(state) * tables.reorder.shape[1] + passed)


@inner
def _as_seen(tables: Tables, view: int, cell: np.uint8) -> int:
    """A cell as a view sees it. The first view is always the direct one."""
    return signed(tables.mirrors[view, cell] if view else cell)


@inner
def _find_entry(tables: Tables, lookup: Any) -> None:
    """Give a changed state its new order, and find its entry."""
    state = lookup.state
    order = signed(tables.reorder[_order(state), lookup.passing])
    entry = entry_of(tables, _key(state), order, signed(tables.zones[lookup.zone_index]))
    lookup.state, lookup.entry = state ^ (order ^ _order(state)) << _ORDER_SHIFT, entry
    prefetch(tables.bits, entry >> 6)


@inner
def _make_child(
    tables: Tables, rules: _Rules, stack: _Stack, child: np.uint64, place: np.uint64
) -> int:
    """Write a child at this place among the nodes, and return its estimate."""
    above, side = np.uint64(stack.moves[child] >> 2), np.uint64(stack.moves[child] & 3)
    stack.nodes[place] = parent = stack.nodes[above]
    node, sequence = stack.nodes[place], rules.follow[parent.sequence, side]
    node.parent, node.blank, node.sequence = above, rules.sides[parent.blank, side], sequence
    prefetch(rules.follow, 4 * signed(sequence))
    highest = 0
    for view in range(_VIEWS):
        lookup = stack.lookups[np.uint64(signed(child) * _VIEWS + view)]
        step = step_at(tables, lookup.entry, lookup.state >> _DISTANCE_SHIFT)
        highest = max(highest, _estimate(parent.states, view) + step)
        node.states[view, lookup.part] = lookup.state + (step << _DISTANCE_SHIFT)
    return highest


@inner
def _estimate(states: Int64s, view: int) -> int:
    """The sum of a view's distances."""
    total = 0
    for part in range(states.shape[1]):
        total += states[view, part]
    return total >> _DISTANCE_SHIFT


@inner
def _key(state: int) -> int:
    return state & _KEY_BITS


@inner
def _order(state: int) -> int:
    return state >> _ORDER_SHIFT & _ORDER_BITS

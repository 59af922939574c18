"""How far each position of a Rush Hour board is from a solution, fast enough to anneal with.

A *car* keeps to a lane, so its place is one number, its *offset* along it. A position is a word
with three bits for each car's offset. The red car is the first. A set of cells is a word too.
"""

import functools
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int16s, Int32s, Int64s
from tilewright.core.jit.kernels import inner, kernel
from tilewright.core.jit.rng import scramble
from tilewright.klotski.notation.rush_hour import SIDE

MOST_CARS = SIDE * SIDE // 2
EXIT_OFFSET = SIDE - 2

_MOST_POSITIONS = 4000  # Roomier boards are seldom hard, and would take most of the time.
_MOST_MOVES = 4 * MOST_CARS
_SLOT_BITS = 14
_NONE = -1


class Car(NamedTuple):
    is_upright: bool
    lane: int
    size: int
    offset: int

    @property
    def cells(self) -> list[int]:
        along = range(self.offset, self.offset + self.size)
        return [n * SIDE + self.lane if self.is_upright else self.lane * SIDE + n for n in along]


@functools.cache
def bits_of(car: Car) -> int:
    return sum(1 << cell for cell in car.cells)


class _Graph(NamedTuple):
    positions: Int64s
    distances: Int16s  # [position]: 0 until it is known
    slots: Int16s  # A hash table of indexes into `positions`
    last_arrival: Int32s  # [position]: the latest move that leads to it
    earlier_arrival: Int32s  # [move]: another move to the same position
    origin: Int16s  # [move]
    queue: Int16s


class Traffic:
    """Room to measure one board at a time."""

    def __init__(self, most_cells_a_move: int) -> None:
        self._most_cells_a_move = most_cells_a_move
        positions = _MOST_POSITIONS + _MOST_MOVES
        self._graph = _Graph(
            np.empty(positions, np.int64),
            np.empty(positions, np.int16),
            np.empty(2**_SLOT_BITS, np.int16),
            np.empty(positions, np.int32),
            np.empty(positions * _MOST_MOVES, np.int32),
            np.empty(positions * _MOST_MOVES, np.int16),
            np.empty(positions, np.int16),
        )

    def measure(self, cars: list[Car]) -> tuple[Int64s, Int16s]:
        """Unsolved positions that the cars can reach, and their distances from a solution.

        Both are empty where there is no solution, or there are too many positions.
        """
        graph = self._graph
        lanes = np.array([_lane(car.is_upright, car.lane, car.size) for car in cars])
        start = sum(car.offset << 3 * index for index, car in enumerate(cars))
        count = _explore(graph, lanes, start, self._most_cells_a_move)
        count = _spread_distances(graph, count)
        known = graph.queue[:count]
        return graph.positions[known], graph.distances[known]


def cars_at(cars: list[Car], position: int) -> list[Car]:
    return [Car(*car[:3], position >> 3 * index & 7) for index, car in enumerate(cars)]


@functools.cache
def _lane(is_upright: bool, lane: int, size: int) -> Int64s:
    """A car's cells at the offsets from -1. Off the board it covers them all, and so is blocked."""
    cells = np.full(SIDE + 1, -1, np.int64)
    for offset in range(SIDE - size + 1):
        cells[offset + 1] = bits_of(Car(is_upright, lane, size, offset))
    return cells


@kernel
def _explore(graph: _Graph, lanes: Int64s, start: int, most_cells: int) -> int:
    """List the positions and moves, and return how many positions, or 0 for too many.

    No shortest solution goes on from a position that one move solves, so nor does this.
    """
    graph.slots[:] = _NONE
    _index_of(graph, start, 0)
    count, moves, head = 1, 0, 0
    while head < count:
        if count > _MOST_POSITIONS:
            return 0
        position, occupied = graph.positions[head], 1 << SIDE * SIDE
        for car in range(len(lanes)):
            occupied |= lanes[car, (position >> 3 * car & 7) + 1]
        for car in range(len(lanes)):
            offset = position >> 3 * car & 7
            others = occupied ^ lanes[car, offset + 1]
            for way in (1, -1):
                shift = way
                while abs(shift) <= most_cells and not lanes[car, offset + shift + 1] & others:
                    if car == 0 and offset + shift == EXIT_OFFSET:
                        graph.distances[head] = 1
                        break
                    index = _index_of(graph, position + shift * (1 << 3 * car), count)
                    count += index == count
                    graph.origin[moves] = head
                    graph.earlier_arrival[moves] = graph.last_arrival[index]
                    graph.last_arrival[index] = moves
                    moves, shift = moves + 1, shift + way
            if graph.distances[head]:
                break
        head += 1
    return count


@inner
def _index_of(graph: _Graph, position: int, count: int) -> int:
    """A position's index. A new one is entered, after the `count` that there are."""
    slot = np.int64(scramble(np.uint64(position)) >> np.uint64(64 - _SLOT_BITS))
    while graph.slots[slot] != _NONE:
        if graph.positions[graph.slots[slot]] == position:
            return int(np.int64(graph.slots[slot]))
        slot = (slot + 1) & (len(graph.slots) - 1)
    graph.slots[slot], graph.positions[count] = count, position
    graph.distances[count], graph.last_arrival[count] = 0, _NONE
    return count


@kernel
def _spread_distances(graph: _Graph, count: int) -> int:
    """Search backwards from the positions that one move solves. Returns how many were queued."""
    head = tail = 0
    for index in range(count):
        graph.queue[tail] = index
        tail += graph.distances[index] == 1
    while head < tail:
        index = graph.queue[head]
        move, head = graph.last_arrival[index], head + 1
        while move != _NONE:
            origin = graph.origin[move]
            if graph.distances[origin] == 0:
                graph.distances[origin] = graph.distances[index] + 1
                graph.queue[tail] = origin
                tail += 1
            move = graph.earlier_arrival[move]
    return tail

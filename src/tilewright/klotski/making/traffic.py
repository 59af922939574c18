"""How far each position of a Rush Hour board is from a solution, fast enough to anneal with.

A *car* keeps to a lane, so its place is one number, its *offset* along it. A position is a word
with three bits for each car's offset. The red car is the first. A set of cells is a word too.
A *step* takes one car one cell. Its number is twice the car's, and one more if it goes forwards.
"""

import functools
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int16s, Int64s
from tilewright.core.jit.intrinsics import trailing_zeros
from tilewright.core.jit.kernels import inner, kernel
from tilewright.core.jit.rng import scramble
from tilewright.klotski.notation.rush_hour import SIDE

MOST_CARS = SIDE * SIDE // 2
EXIT_OFFSET = SIDE - 2

_MOST_POSITIONS = 4000  # Roomier boards are seldom hard, and would take most of the time.
_MOST_STEPS = 2 * MOST_CARS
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
    steps: Int64s  # [position]: a bit for each step that is known,
    links: Int16s  # [position, step]: and where it leads
    queue: Int16s


class Traffic:
    """Room to measure one board at a time."""

    def __init__(self, most_cells_a_move: int) -> None:
        self._most_cells_a_move = most_cells_a_move
        positions = _MOST_POSITIONS + _MOST_STEPS
        self._graph = _Graph(
            np.empty(positions, np.int64),
            np.empty(positions, np.int16),
            np.empty(2**_SLOT_BITS, np.int16),
            np.empty(positions, np.int64),
            np.empty((positions, _MOST_STEPS), np.int16),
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
        count = _spread_distances(graph, count, self._most_cells_a_move)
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
    """List the positions and steps, and return how many positions, or 0 for too many.

    No shortest solution goes on from a position that one move solves, so nor does this.
    """
    graph.slots[:] = _NONE
    _index_of(graph, start, 0)
    count, head = 1, 0
    while head < count <= _MOST_POSITIONS:
        position, occupied = graph.positions[head], 1 << SIDE * SIDE
        for car in range(len(lanes)):
            occupied |= lanes[car, (position >> 3 * car & 7) + 1]
        graph.distances[head] = _can_leave(lanes[0], position & 7, occupied, most_cells)
        steps = 0 if graph.distances[head] else _open_steps(lanes, position, occupied)
        steps &= ~graph.steps[head]
        graph.steps[head] |= steps
        while steps:
            step, steps = trailing_zeros(steps), steps & steps - 1
            index = _index_of(graph, position + (2 * (step & 1) - 1 << 3 * (step >> 1)), count)
            count += index == count
            graph.links[head, step], graph.links[index, step ^ 1] = index, head
            graph.steps[index] |= 1 << (step ^ 1)
        head += 1
    return count if head == count else 0


@inner
def _can_leave(lane: Int64s, offset: int, occupied: int, most_cells: int) -> bool:
    """Whether one move takes the red car to the exit."""
    ahead = 0
    for later in range(EXIT_OFFSET + 1):
        ahead |= lane[later + 1] * (later > offset)
    return EXIT_OFFSET - offset <= most_cells and not ahead & (occupied ^ lane[offset + 1])


@inner
def _open_steps(lanes: Int64s, position: int, occupied: int) -> int:
    steps = 0
    for car in range(len(lanes)):
        offset = position >> 3 * car & 7
        others = occupied ^ lanes[car, offset + 1]
        back, forth = lanes[car, offset] & others == 0, lanes[car, offset + 2] & others == 0
        steps |= (back + 2 * forth) << 2 * car
    return steps


@inner
def _index_of(graph: _Graph, position: int, count: int) -> int:
    """A position's index. A new one is entered, after the `count` that there are."""
    slot = np.int64(scramble(np.uint64(position)) >> np.uint64(64 - _SLOT_BITS))
    while graph.slots[slot] != _NONE:
        if graph.positions[graph.slots[slot]] == position:
            return int(np.int64(graph.slots[slot]))
        slot = (slot + 1) & (len(graph.slots) - 1)
    graph.slots[slot], graph.positions[count] = count, position
    graph.steps[count] = 0
    return count


@kernel
def _spread_distances(graph: _Graph, count: int, most_cells: int) -> int:
    """Search backwards from the positions that one move solves. Returns how many were queued."""
    head = tail = 0
    for index in range(count):
        graph.queue[tail] = index
        tail += graph.distances[index] == 1
    while head < tail:
        index, head = graph.queue[head], head + 1
        steps = graph.steps[index]
        while steps:
            step, steps, other = trailing_zeros(steps), steps & steps - 1, index
            for _ in range(most_cells):
                other = graph.links[other, step]
                if graph.distances[other] == 0:
                    graph.distances[other] = graph.distances[index] + 1
                    graph.queue[tail] = other
                    tail += 1
                if not graph.steps[other] >> step & 1:
                    break
    return tail

"""Rush Hour levels, found by a Metropolis walk over sets of cars.

A set's *hardness* is the longest optimum among the positions that its cars can reach. A step takes
cars out and puts others in, and is kept if the set is not much easier. A set that is hard enough
gives one level, so no level can be played into another, and the walk then starts afresh. Where many
hard levels are wanted that would take too long, so some are a step away from an earlier one.
"""

from collections import Counter, deque
from collections.abc import Iterator
from itertools import product
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int16s, Int64s
from tilewright.core.control import Run
from tilewright.core.errors import LimitError
from tilewright.core.lengths import share_out, written
from tilewright.klotski.board import Board
from tilewright.klotski.making.traffic import EXIT_OFFSET, Car, Traffic, bits_of, cars_at
from tilewright.klotski.notation.rush_hour import SIDE
from tilewright.klotski.rules import Metric, Piece

# What the walk reaches in seconds. Harder boards exist, but are a few among millions.
LONGEST: dict[Metric, int] = {"moves": 40, "slides": 40, "steps": 70}

_MOST_COMMON, _MOST_RARE = 5000, 200  # Levels of one length
_RED = Car(False, 2, 2, 0)
_OTHERS = [
    Car(is_upright, lane, size, offset)
    for is_upright, lane, size in product((False, True), range(SIDE), (2, 3))
    for offset in range(SIDE - size + 1)
    if is_upright or lane != _RED.lane
]
_FIRST_CARS = 11
_CHANGES = ((0, 1), (1, 0), (1, 1), (1, 1), (2, 2))  # Cars out, and cars in
_TEMPERATURE = 0.06  # As a share of the hardness
_STEPS_BEFORE_RESTART = 400
_STEPS_FOR_VARIETY = 25_000  # Shared among the levels
_TURNS_WHEN_LATE = 8  # The walk gets one of them, and earlier levels' neighbours get the rest.
_PARENTS = 50

Lanes = frozenset[tuple[tuple[bool, int, int], int]]


class _Jam(NamedTuple):
    """A set of cars, and its positions in the order of their distances from a solution."""

    cars: list[Car]
    positions: Int64s
    distances: Int16s

    @property
    def hardness(self) -> int:
        return int(self.distances[-1]) if len(self.distances) else 0

    @property
    def lanes(self) -> Lanes:
        """What no move changes: each car's lane and size, numbered where two are alike."""
        counts = Counter(car[:3] for car in self.cars)
        return frozenset((kind, n) for kind, count in counts.items() for n in range(count))


def levels(lengths: range, count: int, metric: Metric, run: Run) -> Iterator[tuple[Board, int]]:
    """Boards with their optima, which must be within `LONGEST`. A stopped run gives fewer."""
    available = {n: _MOST_RARE if n > 0.75 * LONGEST[metric] else _MOST_COMMON for n in lengths}
    if count > (most := sum(available.values())):
        raise LimitError(
            "too_many_rush_levels",
            "at most {most:,} Rush Hour levels with a length of {lengths} can be made at once, "
            "not {count:,}; lower `count`, or widen `moves`",
            most=most,
            lengths=written(lengths),
            count=count,
        )
    wanted = Counter(share_out(count, available, np.random.default_rng(run.seed)))
    random, traffic = Random(run.seed), Traffic(1 if metric == "steps" else SIDE)
    used: set[Lanes] = set()
    parents: deque[_Jam] = deque(maxlen=_PARENTS)
    walk, waited = _walk(traffic, random), 0
    while wanted and not run.should_stop():
        run.report("making levels", len(used) / count, levels=len(used))
        waited, least = waited + 1, min(wanted)
        is_late = waited * count > _STEPS_FOR_VARIETY and waited % _TURNS_WHEN_LATE
        able = [jam for jam in parents if jam.hardness >= least] if is_late else []
        jam = _neighbour(random.choice(able), traffic, random) if able else next(walk)
        if jam.hardness >= least and jam.lanes not in used:
            length = max(length for length in wanted if length <= jam.hardness)
            position = random.choice(jam.positions[jam.distances == length].tolist())
            yield _board(cars_at(jam.cars, position)), length
            wanted -= Counter([length])
            used.add(jam.lanes)
            parents.append(jam)
            walk, waited = walk if able else _walk(traffic, random), 0


def _walk(traffic: Traffic, random: Random) -> Iterator[_Jam]:
    """The set after each step. The walk starts again when it has long set no record."""
    while True:
        cars = _changed([_RED], 0, _FIRST_CARS, random)
        jam, record, idle = _Jam(cars, *traffic.measure(cars)), 0, 0
        while idle < _STEPS_BEFORE_RESTART:
            other = _neighbour(jam, traffic, random)
            if other.hardness >= jam.hardness * (1 - _TEMPERATURE * random.expovariate(1)):
                jam = other
            record, idle = max(record, jam.hardness), 0 if jam.hardness > record else idle + 1
            yield jam


def _neighbour(jam: _Jam, traffic: Traffic, random: Random) -> _Jam:
    """Cars are changed at one of the harder positions, where a new one is likelier to matter."""
    cars, count = jam.cars, len(jam.positions)
    if count:
        cars = cars_at(cars, int(jam.positions[random.randrange(count // 2, count)]))
    cars = _changed(cars, *random.choice(_CHANGES), random)
    return _Jam(cars, *traffic.measure(cars))


def _changed(cars: list[Car], out: int, added: int, random: Random) -> list[Car]:
    cars = [cars[0], *random.sample(cars[1:], max(len(cars) - 1 - out, 0))]
    for _ in range(added):
        occupied = sum(map(bits_of, cars))
        if fitting := [car for car in _OTHERS if not bits_of(car) & occupied]:
            cars.append(random.choice(fitting))
    return cars


def _board(cars: list[Car]) -> Board:
    """The red car as A, and the others in reading order."""
    red, *others = (tuple(divmod(cell, SIDE) for cell in car.cells) for car in cars)
    pieces = map(Piece, ascii_uppercase[1:], sorted(others))
    return Board(SIDE, SIDE, (Piece("A", red, (_RED.lane, EXIT_OFFSET)), *pieces), rails=True)

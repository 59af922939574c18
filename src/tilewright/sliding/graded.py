"""Distinct boards whose shortest solution has a stated length.

A breadth-first search from the goal lists every board of each length, for as far as it is cheap or
boards are scarce. A longer one is found by *climbing*: walk on from the best board so far, solve
the board where the walk ends, and keep it if it is no nearer the goal. One that is too far is
brought back along its shortest solution.
"""

import math
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tilewright.core.control import Run
from tilewright.core.errors import LimitError
from tilewright.core.lengths import share_out, take_distinct
from tilewright.sliding.board import Board, named_goal
from tilewright.sliding.optimal import ida_star
from tilewright.sliding.optimal.breadth_first import Layer, LayerRules, count_boards
from tilewright.sliding.patterns.partitions import SMALL_BOARD_CELLS
from tilewright.sliding.position import NO_CELL, NO_MOVES, Position, Trail, neighbours

if TYPE_CHECKING:
    from numpy.random import Generator

MAX_CELLS = 100

_MOST_CELLS_LISTED = 10
_SPARE_BOARDS = 4  # Climbing begins where there are so many for each one wanted.
# By the sides, the lengths that climbing reaches in seconds. The very hardest boards are too rare.
_LONGEST = {(2, 6): 74, (2, 7): 90, (2, 8): 90, (3, 4): 50, (3, 5): 70, (4, 4): 70}
_WALKS_A_CLIMB = 40

Homes = tuple[int, ...]


class GradedBoard(NamedTuple):
    board: Board
    length: int


def graded_boards(rows: int, cols: int, lengths: range, count: int, run: Run) -> list[GradedBoard]:
    """Boards spread evenly over the lengths, shortest first. A stopped run gives fewer."""
    if rows * cols > MAX_CELLS:
        raise LimitError(
            "too_large_to_grade",
            "`moves` is for boards of up to {most} cells, and {rows}x{cols} has {cells}",
            most=MAX_CELLS,
            rows=rows,
            cols=cols,
            cells=rows * cols,
        )
    tiles = np.array(named_goal("last", rows, cols))
    goal = Position.of(Board(rows, cols, tiles))
    rules, random = LayerRules(goal, "single"), np.random.default_rng(run.seed)
    layers = _layers(goal, rules, lengths[-1], count)
    longest = len(layers) - 1 if goal.size <= _MOST_CELLS_LISTED else _longest_climb(rows, cols)
    if lengths[0] > longest:
        raise LimitError(
            "beyond_longest_shuffle",
            "{rows}x{cols} boards can be made with a shortest solution of 1 to {most} moves, "
            "not {moves:,}",
            rows=rows,
            cols=cols,
            most=longest,
            moves=lengths[0],
        )
    available = {
        length: count_boards(layers[length]) if length < len(layers) else count
        for length in range(lengths[0], min(lengths[-1], longest) + 1)
    }
    made: list[GradedBoard] = []
    found: Iterable[Homes]
    for length, share in share_out(count, available, random).items():
        if length < len(layers):
            codes = random.choice(np.concatenate([*layers[length].values()]), share, replace=False)
            found = map(rules.homes_of, codes.tolist())
        else:
            found = take_distinct(partial(_climb, goal, length, random, run), share, run)
        for homes in found:
            made.append(GradedBoard(Board(rows, cols, tiles.take(homes).tolist()), length))
            run.report("shuffling", len(made) / count, boards=len(made))
    return made


def _longest_climb(rows: int, cols: int) -> int:
    """Beyond the sizes that have tables, it grows with the room that the tiles have to spread."""
    sides = min(rows, cols), max(rows, cols)
    return _LONGEST.get(sides, min(max(15 * sides[0] - 15, 50), 100))


def _layers(goal: Position, rules: LayerRules, longest: int, count: int) -> list[Layer]:
    """The boards at 0, 1, 2... moves from the goal."""
    enough = math.inf if goal.size <= _MOST_CELLS_LISTED else _SPARE_BOARDS * count
    layers = [rules.layer_of(goal.homes.tolist())]
    while len(layers) <= longest and count_boards(layers[-1]) < enough:
        if not (layer := rules.next_layer(layers[-1], layers[-2:-1])):
            break
        layers.append(layer)
    return layers


def _climb(goal: Position, length: int, random: "Generator", run: Run) -> Homes | None:
    """A board at this distance from the goal, or None if the climb gets stuck."""
    # Either gives the same solution whichever tables are at hand, so a seed gives one board.
    is_small = goal.size <= SMALL_BOARD_CELLS
    prove = ida_star.shortest if is_small else ida_star.shortest_within_budget
    best, solution = goal, NO_MOVES
    for attempt in range(_WALKS_A_CLIMB):
        steps = length - len(solution) + int(random.integers(attempt + 1))
        # Without tables, a long optimum can be proved only where few moves are wasted.
        bias = 1 + attempt / 2 if is_small else 1.1**length + attempt
        position = best.after(_walk(best, steps, bias, random))
        trail = prove(position, run).trail
        if trail is not None and len(trail) >= len(solution):
            best, solution = position, trail
        if len(solution) >= length:
            return tuple(best.after(solution[: len(solution) - length]).homes.tolist())
        if run.should_stop():
            break
    return None


def _walk(start: Position, steps: int, bias: float, random: "Generator") -> Trail:
    """Random moves that never turn back, and `bias` times more often take a tile from its home."""
    homes, sides = start.homes.tolist(), neighbours(start.rows, start.cols).tolist()

    def distance(cell: int, home: int) -> int:
        cols = start.cols
        return abs(cell // cols - home // cols) + abs(cell % cols - home % cols)

    trail = [NO_CELL, start.blank]
    for draws in random.exponential(size=(steps, 4)).tolist():
        previous, blank = trail[-2:]
        waits = {
            cell: draw / bias ** (distance(blank, homes[cell]) > distance(cell, homes[cell]))
            for cell, draw in zip(sides[blank], draws, strict=True)
            if cell not in (NO_CELL, previous)
        }
        cell = min(waits, key=waits.__getitem__)
        homes[blank], homes[cell] = homes[cell], homes[blank]
        trail.append(cell)
    return np.array(trail[2:], np.int16)

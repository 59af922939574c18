"""A plain solver over sets of cells, and random boards to compare it on."""

import functools
import math
import random

from tilewright import InputError
from tilewright.klotski import Board

WAYS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def board_of(record):
    keys = ("rows", "goal", "rails", "joined")
    return Board.from_dict({key: record[key] for key in keys if key in record})


def position_of(board):
    return frozenset((piece.goal, frozenset(piece.cells)) for piece in board.pieces)


def is_solved(position):
    return all(
        goal in (None, tuple(map(min, zip(*cells, strict=True)))) for goal, cells in position
    )


def neighbours(board, position, metric):
    floor = {(r, c) for r in range(board.rows) for c in range(board.cols)} - board.walls
    for piece in position:
        goal, cells = piece
        others = position - {piece}
        free = floor.difference(*(taken for _, taken in others), () if goal else board.gates)
        height, width = (max(axis) - min(axis) for axis in zip(*cells, strict=True))
        ways = WAYS if not board.rails else WAYS[:2] if height > width else WAYS[2:]
        seen, stack = {cells}, [(cells, ways)]
        while stack:
            here, onward = stack.pop()
            for way in onward:
                there = frozenset((r + way[0], c + way[1]) for r, c in here)
                if there <= free and there not in seen:
                    seen.add(there)
                    stack.append((there, {"moves": ways, "slides": [way], "steps": []}[metric]))
                    yield others | {(goal, there)}


def distances(board, roots, metric, most=math.inf):
    found, queue = dict.fromkeys(roots, 0), list(roots)
    for position in queue:
        if len(found) > most:
            break
        for neighbour in neighbours(board, position, metric):
            if neighbour not in found:
                found[neighbour] = found[position] + 1
                queue.append(neighbour)
    return found


def shortest(board, metric):
    reached = distances(board, [position_of(board)], metric)
    return min((n for position, n in reached.items() if is_solved(position)), default=None)


@functools.cache
def random_board(seed):
    """A small, crowded board that may have walls, gates, rails, joined pieces and two goals."""
    rng = random.Random(seed)
    while True:
        rows, cols, rails = rng.randint(2, 4), rng.randint(3, 4), rng.random() < 0.2
        cells = [(r, c) for r in range(rows) for c in range(cols)]
        grid = dict(
            zip(rng.sample(cells, 5), rng.choice(["....", "...#", "..-", "..."]), strict=False)
        )
        labels = iter("ABCDEFGHIJKLMNOP")
        for row, col in cells:
            if (row, col) not in grid:
                grid[row, col] = label = next(labels)
                for down, right in rng.sample([(0, 1), (1, 0), (0, 2)], rng.choice([0, 1, 1, 2])):
                    if (row + down, col + right) in cells:
                        grid.setdefault((row + down, col + right), label)
        used = sorted(set(grid.values()) - set(".#-"))
        form = {
            "rows": ["".join(grid[r, c] for c in range(cols)) for r in range(rows)],
            "goal": {label: rng.choice(cells) for label in rng.sample(used, 1)}
            | {used[0]: rng.choice(cells)},
            "joined": used,
            "rails": rails,
        }
        try:
            board = Board.from_dict(form)
        except InputError:
            continue
        if 2 < len(distances(board, [position_of(board)], "steps", most=150)) <= 150:
            return board


def widened(board, left=27, top=6):
    """The same puzzle amid unreachable floor, so that its cells lie across several words."""
    form = board.to_dict()
    width = left + 1 + board.cols
    rows = ["." * width] * top + ["#" * width] + ["." * left + "#" + row for row in form["rows"]]
    goal = {label: [r + top + 1, c + left + 1] for label, (r, c) in form["goal"].items()}
    return Board.from_dict(form | {"rows": rows, "goal": goal})


def largest_board():
    """32x32 cells and 128 pieces, one of which must cross the board."""
    rows = [["."] * 32 for _ in range(32)]
    for number in range(128):
        row, col = 4 * (number // 16), 2 * (number % 16)
        for down, right in [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1)][: 3 + number % 4]:
            rows[row + down][col + right] = f"p{number}"
    return Board.from_dict({"rows": rows, "goal": {"p0": [12, 12]}})

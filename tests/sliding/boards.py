"""Boards for the tests to solve."""

import json
import random

from tilewright.sliding import Board, check


def with_random_goal(rows, cols, seed):
    """A solvable board with the blank anywhere, both at the start and in the goal."""
    generator = random.Random(seed)
    while True:
        tiles, goal = (generator.sample(range(rows * cols), rows * cols) for _ in range(2))
        if check(board := Board(rows, cols, tiles, goal)):
            return board


def published(shared, name):
    """Each board of a public set, with its record."""
    data = json.loads((shared / "data" / "sliding" / f"{name}.json").read_text())
    return [(Board(data["rows"], data["cols"], case["tiles"]), case) for case in data["boards"]]

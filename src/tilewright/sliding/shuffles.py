"""Shuffles: distinct boards that are solvable and not solved.

Those that are mixed by a method have the blank last. Those of a stated length come from `graded`.
"""

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, get_args, overload

import numpy as np

from tilewright.core.checks import one_of, whole_number
from tilewright.core.control import Run, choose_seed, current_run
from tilewright.core.errors import InputError, LimitError
from tilewright.core.lengths import Lengths, MakingOptions, as_lengths, take_distinct
from tilewright.core.options import documented, option
from tilewright.sliding.board import Board, checked_size, named_goal
from tilewright.sliding.graded import graded_boards
from tilewright.sliding.moves import BLANK
from tilewright.sliding.solvability import check

if TYPE_CHECKING:
    from numpy.random import Generator

Shuffle = Literal["uniform", "walk", "cycles"]
SHUFFLES: tuple[Shuffle, ...] = get_args(Shuffle)

MIN_WALK = 4  # The shortest round trip of the blank that changes a board.
MAX_WALK = 1_000_000
MAX_SHUFFLES = 10**9
_TRIES_AT_ONE_LENGTH = 20
_MOST_LANES = 256


@dataclass(frozen=True, kw_only=True)
class ShuffleOptions(MakingOptions):
    """The keywords of `shuffle`, as they were given."""

    moves: Lengths | None = option(
        None, "A[-B]", "The length of the shortest solution, or a range of lengths such as 20-30."
    )
    method: Shuffle = option("uniform", "|".join(SHUFFLES), "How to mix, if no moves are stated.")
    length: int | None = option(
        None, "N", "The moves in a walk. The shortest solution may be less."
    )


@overload
def shuffle(rows: int, cols: int, *, count: None = None, **options: Any) -> Board: ...
@overload
def shuffle(rows: int, cols: int, *, count: int, **options: Any) -> tuple[Board, ...]: ...
@documented(ShuffleOptions, rows="The number of rows.", cols="The number of columns.")
def shuffle(rows: int, cols: int, **options: Any) -> Board | tuple[Board, ...]:
    """A shuffled board, or a tuple of `count` distinct ones."""
    chosen = ShuffleOptions(**options)
    return chosen.one_or_all(board for board, _ in shuffled_boards(rows, cols, chosen))


def shuffled_boards(
    rows: int, cols: int, options: ShuffleOptions
) -> Iterable[tuple[Board, int | None]]:
    """Each board, with its optimum if `moves` were stated. Any refusal comes before the first."""
    rows, cols = checked_size(rows, cols)
    method, seed = one_of("method", options.method, SHUFFLES), choose_seed(options.seed)
    if options.moves is not None:
        if method != "uniform" or options.length is not None:
            raise InputError(
                "moves_with_method",
                "`moves` chooses the boards, so leave out `method` and `length`",
            )
        with Run(seed=seed) as run:
            lengths = as_lengths(options.moves)
            return graded_boards(rows, cols, lengths, options.checked_count(), run)
    count = options.checked_count(MAX_SHUFFLES)
    # Half of the tiles' orders are solvable, and one of those is solved.
    if count > (total := math.factorial(min(rows * cols - 1, 20)) // 2 - 1):
        raise LimitError(
            "too_few_shuffles",
            "{count:,} distinct boards were asked for, but {rows}x{cols} has only {total:,} "
            "shuffles with the blank last; lower `count`",
            count=count,
            rows=rows,
            cols=cols,
            total=total,
        )
    mixes = mixed_boards(rows, cols, method, options.length, seed)
    boards = ((board, None) for board in take_distinct(mixes.__next__, count, current_run()))
    return list(boards) if method == "walk" else boards  # Short walks may run out of boards.


def mixed_boards(
    rows: int, cols: int, method: Shuffle, length: int | None, seed: int
) -> Iterator[Board]:
    """An endless series of independent shuffles."""
    if length is not None and method != "walk":
        raise InputError(
            "length_needs_walk", "a length is for the method walk, not for {method}", method=method
        )
    if length is None:
        length = min(max(100, 2 * (rows * cols) ** 2), MAX_WALK)
    length = whole_number("length", length, MIN_WALK, MAX_WALK)
    random = np.random.default_rng(seed)
    while True:
        for attempt in itertools.count():
            if method == "walk":
                # On 2x2 the blank can only circle, and some lengths always end at the goal.
                steps = max(MIN_WALK, length - attempt // _TRIES_AT_ONE_LENGTH * 2)
                tiles = _walk(rows, cols, steps, random)
            elif method == "cycles":
                tiles = _cycles(rows * cols, random)
            else:
                tiles = _uniform(rows, cols, random)
            if not (board := Board(rows, cols, tiles)).is_solved:
                break
        yield board


def _uniform(rows: int, cols: int, random: "Generator") -> list[int]:
    """Swapping two fixed cells pairs each unsolvable board with one solvable board."""
    tiles: list[int] = [*(random.permutation(rows * cols - 1) + 1).tolist(), BLANK]
    if not check(Board(rows, cols, tiles)):
        tiles[0], tiles[1] = tiles[1], tiles[0]
    return tiles


def _walk(rows: int, cols: int, length: int, random: "Generator") -> list[int]:
    """Random moves that turn back only if they must, and bring the blank home in time."""
    tiles = list(named_goal("last", rows, cols))
    places = [divmod(cell, cols) for cell in range(rows * cols)]
    way_home = [rows - 1 - row + cols - 1 - col for row, col in places]
    neighbours = [
        [
            r * cols + c
            for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1))
            if 0 <= r < rows and 0 <= c < cols
        ]
        for row, col in places
    ]
    previous = blank = rows * cols - 1
    draws = random.random(length - length % 2).tolist()
    for left, draw in zip(reversed(range(len(draws))), draws, strict=True):
        ways = [c for c in neighbours[blank] if c != previous and way_home[c] <= left] or [previous]
        previous, blank = blank, ways[int(draw * len(ways))]
        tiles[previous], tiles[blank] = tiles[blank], BLANK
    return tiles


def _cycles(cells: int, random: "Generator") -> list[int]:
    """Random 3-cycles, which never change the parity.

    A large board takes millions. They are dealt out to lanes that NumPy advances side by side,
    and the lanes' permutations are then applied one after another.
    """
    tiles = cells - 1
    total = max((cells // 3) ** 2, math.ceil(2 * cells * math.log(cells)))
    lanes = np.tile(np.arange(tiles, dtype=np.int16), (min(total, _MOST_LANES), 1))
    for left in range(total, 0, -len(lanes)):
        lane = np.arange(min(left, len(lanes)))
        a, b, c = (random.integers(tiles - taken, size=len(lane)) for taken in range(3))
        b += b >= a
        c += c >= np.minimum(a, b)
        c += c >= np.maximum(a, b)
        lanes[lane, [a, b, c]] = lanes[lane, [b, c, a]]
    order = np.arange(1, cells)
    for permutation in lanes:
        order = order[permutation]
    return [*order.tolist(), BLANK]

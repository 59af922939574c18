"""Choose among a board's readings by what is known of sliding games: most deal solvable boards."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Bools, Int64s
from tilewright.core.messages import Message
from tilewright.jigsaw._boards import BoardDetection
from tilewright.screenshots.assignment import assigned
from tilewright.screenshots.readings import NO_GAP, SURE, Readings, without_gap
from tilewright.sliding import Board

_SOLVABLE_ODDS = math.log(8)
_SHORT_ODDS = 0.01  # For each step that a tile is from home. It only settles near ties.
_DOUBTED = 0.9


class Choice(NamedTuple):
    """`doubted` has the cells on the screen whose tiles may belong elsewhere.

    `forced` says that the likeliest reading was passed over, as it could not be solved.
    """

    layout: Int64s
    gap: int
    chance: float
    gap_chance: float
    doubted: list[int]
    forced: bool


def choose(
    readings: Readings, shape: tuple[int, int], board_is_sure: bool, alike: list[list[int]]
) -> Choice:
    """The likeliest reading that has a gap. It is an unsolvable one only if that is certain."""
    layouts, gaps = readings.layouts, readings.gaps
    solvable = _solvable(layouts, gaps, shape) & (gaps != NO_GAP)
    for gap in set(gaps.tolist()) - {NO_GAP}:
        solvable[gaps == gap] |= bool(without_gap(alike, gap))
    odds = readings.odds + _SOLVABLE_ODDS * solvable
    chances = Readings(layouts, odds, gaps).chances
    ranks = np.where(gaps == NO_GAP, -np.inf, odds - _SHORT_ODDS * _distances(layouts, shape))
    best = likeliest = int(ranks.argmax())
    # Here the odds on solvable boards have already had their say.
    if not solvable[best] and not (board_is_sure and chances[best] > SURE):
        best = int(np.where(solvable, ranks, ranks - 1e9).argmax())
    gap, groups = int(gaps[best]), without_gap(alike, int(gaps[best]))
    layout = _shortest(layouts[best], gap, groups, shape) if groups else layouts[best]
    doubted = layouts[best][chances @ (layouts == layouts[best]) < _DOUBTED].tolist()
    doubted = sorted(set(doubted).union(*groups) - {gap})
    gap_chance = float(chances[gaps == gap].sum())
    return Choice(layout, gap, float(chances[best]), gap_chance, doubted, best != likeliest)


def doubts_of(detection: BoardDetection, choice: Choice, doubtful: list[int]) -> Iterator[Message]:
    if not detection.is_sure:
        yield Message(
            "board_in_doubt",
            "The tiles join poorly, so the board may be wrongly cut. "
            "The right `box`, `rows` and `cols` may settle it.",
        )
    if choice.gap_chance <= SURE:
        yield Message("gap_in_doubt", "Another cell may be the empty one. `blank` would settle it.")
    if choice.forced:
        yield Message(
            "read_as_solvable",
            "The likeliest reading has no solution, so the likeliest that has one was taken.",
        )
    if doubtful or (choice.chance <= SURE < choice.gap_chance):
        yield Message(
            "tiles_in_doubt",
            "Some tiles look alike or fit in more than one place{tiles}. "
            "The finished picture, as `reference`, may settle it.",
            tiles=f" ({', '.join(map(str, doubtful))})" if doubtful else "",
        )


def as_board(layout: Int64s, gap: int, shape: tuple[int, int]) -> Board:
    homes = np.argsort(layout)
    goal = [
        0 if cell == homes[gap] else cell + int(cell < homes[gap]) for cell in range(len(homes))
    ]
    return Board(*shape, [goal[home] for home in homes], goal)


def _steps(layouts: Int64s, shape: tuple[int, int]) -> Int64s:
    """For each cell, how far away its tile now is."""
    now, home = np.divmod(layouts, shape[1]), np.divmod(np.arange(layouts.shape[-1]), shape[1])
    steps: Int64s = np.abs(now[0] - home[0]) + np.abs(now[1] - home[1])
    return steps


def _distances(layouts: Int64s, shape: tuple[int, int]) -> Int64s:
    distances: Int64s = _steps(layouts, shape).sum(axis=-1)
    return distances


def _solvable(layouts: Int64s, gaps: Int64s, shape: tuple[int, int]) -> Bools:
    """The parity rule of `sliding.check`, for thousands of layouts at once."""
    inversions = sum(
        (layouts[:, cell, None] > layouts[:, cell:]).sum(axis=1) for cell in range(layouts.shape[1])
    )
    gap_steps = (_steps(layouts, shape) * (layouts == gaps[:, None])).sum(axis=1)
    solvable: Bools = (inversions + gap_steps) % 2 == 0
    return solvable


def _shortest(
    layout: Int64s, gap: int, groups: Sequence[Sequence[int]], shape: tuple[int, int]
) -> Int64s:
    """Exchange look-alikes so that the board is solvable, and the tiles are nearest to home."""
    layout = layout.copy()
    swaps = []
    for group in groups:
        cells = np.flatnonzero(np.isin(layout, group))
        steps = _steps(np.repeat(group, len(layout)).reshape(len(group), -1), shape)[:, cells]
        layout[cells[assigned(steps)]] = group
        swaps += [list(pair) for pair in combinations(cells, 2)]
    if _solvable(layout[None], np.array([gap]), shape)[0]:
        return layout
    swapped = np.tile(layout, (len(swaps), 1))
    for each, pair in zip(swapped, swaps, strict=True):
        each[pair] = each[pair[::-1]]
    nearest: Int64s = swapped[_distances(swapped, shape).argmin()]
    return nearest

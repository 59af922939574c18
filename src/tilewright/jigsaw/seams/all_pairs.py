"""Costs from a measure that rates every pose of every piece beside every other, and above it."""

from collections.abc import Callable
from functools import partial

import numpy as np

from tilewright.core.arrays import Float32s, Int64s
from tilewright.core.control import Run
from tilewright.core.pictures import Pixels
from tilewright.jigsaw.costs.odds import LOG_ODDS_IN_UNIT, Joins, balanced
from tilewright.jigsaw.costs.table import Costs, listed_costs, listed_partners, pars
from tilewright.jigsaw.poses import (
    DOWN,
    RIGHT,
    edges_facing,
    first_poses,
    motions,
    pieces_of,
    pixels_moved,
)

MOST_POSES = 4000

_GUESS = 3.0  # Minus the logarithm of its chance.
_SUREST = 7.0  # In log odds, about as far as the pixels of a seam ever go.
_LEAST_MISFIT = 0.01  # As a share of the usual one, or blank edges would fit infinitely well.


def in_all_poses(pixels: Pixels, turns: int, faces: int) -> Pixels:
    """Return each piece in each way that it may lie, one piece after another."""
    ways = [pixels_moved(pixels, motion) for motion in motions(turns, faces)]
    return np.stack(ways, axis=1).reshape(-1, *pixels.shape[1:]) if len(ways) > 1 else pixels


def costs_of_joins(joins: Joins, turns: int, faces: int, run: Run) -> Costs:
    """Return costs that are minus the logarithm of each seam's chance, and of each edge's of lying
    on the frame. An edge's chances add up to one."""
    odds = _by_edges(joins.across, joins.down, turns, faces)
    count = len(odds)
    partners, period = listed_partners(count, turns), 4 // turns
    seams, frame = np.zeros_like(odds), np.zeros(count, np.float32)
    for side in range(period):
        edges = np.arange(side, count, period)
        order = np.argsort(partners[edges], axis=1)
        chances = balanced(np.take_along_axis(odds[edges], order, axis=1))
        costs = -np.log(chances + 1e-30)
        seams[edges[:, np.newaxis], order] = (costs[:-1, :-1] - _GUESS) / LOG_ODDS_IN_UNIT
        frame[edges] = (costs[:-1, -1] - _GUESS / 2) / LOG_ODDS_IN_UNIT
    return listed_costs(np.where(np.isinf(odds), np.inf, seams), frame, turns, faces, run)


def join_lookup(joins: Joins, turns: int, faces: int) -> Callable[[Int64s], Float32s]:
    """Return a function that gives the log odds for rows of two edges."""
    return partial(_looked_up, _by_edges(*joins, turns, faces).clip(-_SUREST, _SUREST), turns)


def _looked_up(odds: Float32s, turns: int, pairs: Int64s) -> Float32s:
    edges, others = pairs.T
    return np.asarray(odds[edges, _columns(edges, others, turns)])


def costs_of_misfits(across: Float32s, down: Float32s, turns: int, faces: int, run: Run) -> Costs:
    """Return costs as a photograph has them, from numbers that are low where two poses fit."""
    misfits = -_by_edges(-across, -down, turns, faces)
    known = misfits[np.isfinite(misfits)]
    misfits -= min(known.min(), 0)
    logs = np.log(misfits + _LEAST_MISFIT * np.median(known - min(known.min(), 0)) + 1e-9) / 2
    partners, rivals = listed_partners(len(logs), turns), logs.shape[1] - turns * faces
    nearest = np.argsort(logs, axis=1)[:, :rivals]
    par = pars(np.take_along_axis(partners, nearest, 1), np.take_along_axis(logs, nearest, 1))
    seams = logs - par[:, np.newaxis] - par[partners]
    return listed_costs(seams, np.zeros(len(logs), np.float32), turns, faces, run)


def _by_edges(across: Float32s, down: Float32s, turns: int, faces: int) -> Float32s:
    """Return each edge's merit with each of its `listed_partners`; minus infinity with its own.

    Where pieces may turn, a seam is seen in several ways, and gets the mean of them.
    """
    count = len(across) // (turns * faces)
    poses = (first_poses(np.arange(count), faces)[:, np.newaxis] + motions(turns, faces)).ravel()
    merits = np.zeros((4 * faces * count, len(poses)), np.float32)
    for table, direction in ((across, RIGHT), (down, DOWN)):
        ours, theirs = edges_facing(poses, direction), edges_facing(poses, direction ^ 2)
        for edges, others, seen in ((ours, theirs, table), (theirs, ours, table.T)):
            rows = edges[:, np.newaxis]
            merits[rows, _columns(rows, others, turns)] += seen / turns
    owners: Int64s = pieces_of(np.arange(len(merits)), faces)
    is_own = owners[:, np.newaxis] == np.arange(len(poses)) // (turns * faces)
    return np.where(is_own, -np.inf, merits)


def _columns(edges: Int64s, others: Int64s, turns: int) -> Int64s:
    """Return where some edges stand among the `listed_partners` of others."""
    columns: Int64s = (others >> 2) * turns + (others - edges - 2 & 3) * turns // 4
    return columns

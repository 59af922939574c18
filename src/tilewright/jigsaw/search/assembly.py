"""A first layout: greedy, or random.

Greedy attempts each grow a patch, crop it to the frame, and grow the rest into the open cells.
They tend to go wrong in different places, so later attempts also favour the seams that the best
attempts so far have in common. In a large jigsaw they soon keep the body of the best one, on
which all agree, and grow only the rest again.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Bools, Float32s, Int64s, UInt64s
from tilewright.core.control import Run
from tilewright.core.jit.rng import stream
from tilewright.jigsaw.costs.table import UNIT, Costs, with_probabilities
from tilewright.jigsaw.poses import first_poses, motions, overruled, pieces_of, table_moved
from tilewright.jigsaw.search.growth import completed
from tilewright.jigsaw.search.patches import cropped, grow_patch
from tilewright.jigsaw.search.placement import (
    OPEN,
    candidates_met,
    impatience,
    piece_count,
    seam_probabilities,
)

_ATTEMPTS_IN_ROUND = 4
_ATTEMPTS_KEPT = 6
_MOST_ATTEMPTS = 96
_MOST_PIECES_GROWN = 150_000  # In whole attempts.
_PATIENCE = 4  # Idle rounds, for each way that a piece may lie.


class _Attempt(NamedTuple):
    energy: int
    poses: Int64s
    met: Bools


class Start(NamedTuple):
    """A first layout, and whether several attempts `agreed` on it."""

    poses: Int64s
    agreed: bool


def assemble(costs: Costs, pinned: Int64s, purpose: tuple[int, ...], run: Run) -> Start:
    """The cheapest greedy layout that keeps the pinned poses, once more attempts stop helping."""
    kept: list[_Attempt] = []
    guided, idle_rounds, body = costs, 0, None
    worthwhile = UNIT // 4 * impatience(pinned.size)

    def attempt(guided: Costs, body: Int64s | None, number: int) -> _Attempt | None:
        if number and run.should_stop():
            return None
        rng = stream(run.seed, *purpose, number)
        core = _core(guided, pinned, number % 2 == 1, rng) if body is None else body
        energy, poses = completed(guided, core, rng)
        return _Attempt(energy, poses, candidates_met(costs, poses))

    for first in range(0, _MOST_ATTEMPTS, _ATTEMPTS_IN_ROUND):
        run.report("assembling")
        numbers = range(first, first + _ATTEMPTS_IN_ROUND)
        attempts = run.map(partial(attempt, guided, body), numbers)
        record = kept[0].energy if kept else np.inf
        kept = sorted([*kept, *filter(None, attempts)], key=lambda a: a.energy)[:_ATTEMPTS_KEPT]
        idle_rounds = 0 if kept[0].energy < record - worthwhile else idle_rounds + 1
        agreed = len(kept) > 2 and kept[2].energy == kept[0].energy
        if agreed or idle_rounds == _PATIENCE * costs.turns * costs.faces or run.should_stop():
            break
        share = np.array([a.met for a in kept]).mean(axis=0, dtype=np.float32)
        guided = with_probabilities(costs, np.float32(0.5) * (costs.probabilities + share * share))
        if body is None and numbers.stop * pinned.size > _MOST_PIECES_GROWN:
            body = np.where(pinned == OPEN, _agreed_body(costs, kept[0].poses, share), pinned)
    return Start(kept[0].poses, agreed)


def _agreed_body(costs: Costs, poses: Int64s, share: Float32s) -> Int64s:
    """The largest part of a table that is held together by seams that every attempt has."""
    from scipy import ndimage

    across, down = (
        agreed > 0.99 for agreed in seam_probabilities(costs._replace(probabilities=share), poses)
    )
    across = np.pad(across, ((0, 0), (1, 1)), constant_values=True)
    down = np.pad(down, ((1, 1), (0, 0)), constant_values=True)
    parts = ndimage.label(across[:, 1:] & across[:, :-1] & down[1:] & down[:-1])[0]
    if not parts.any():
        return poses
    return np.where(parts == 1 + np.bincount(parts.ravel())[1:].argmax(), poses, OPEN)


def scatter(costs: Costs, pinned: Int64s, rng: UInt64s) -> Int64s:
    """A random layout that keeps the pinned poses."""
    random = np.random.default_rng(rng)
    every = np.arange(max(pinned.size, piece_count(costs)))
    loose = random.permutation(np.setdiff1d(every, pieces_of(pinned, costs.faces)))
    loose = loose[: np.count_nonzero(pinned == OPEN)]
    poses = pinned.copy()
    ways = random.choice(motions(costs.turns, costs.faces), len(loose))
    poses[pinned == OPEN] = first_poses(loose, costs.faces) + ways
    return poses


def _core(costs: Costs, pinned: Int64s, from_pins: bool, rng: UInt64s) -> Int64s:
    """What an attempt grows from: the pins alone, or a patch that the pins overrule."""
    held = pinned != OPEN
    if from_pins and held.any():
        return pinned
    poses = cropped(grow_patch(costs, rng), (len(pinned), pinned.shape[1]), costs.turns)
    if not held.any():
        return poses
    ways = [table_moved(poses, motion) for motion in motions(costs.turns, costs.faces)]
    ways = [way for way in ways if way.shape == pinned.shape]
    poses = max(ways, key=lambda way: int(np.sum(way[held] == pinned[held])))
    return overruled(poses, pinned, costs.faces)

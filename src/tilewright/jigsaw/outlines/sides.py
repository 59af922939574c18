"""How well the sides of interlocking pieces fit one another.

A side runs clockwise from one corner to the next, so its partner runs the other way. Lengths are
in units of a usual piece's width.
"""

from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Bools, Float32s, Int64s, Points
from tilewright.core.jit.kernels import kernel
from tilewright.vision import curves

POINTS = 48  # On a side.
INNER = slice(2, -2)  # Corners are worn, and hard to place.

_FLAT = 0.07  # How far a side on the picture's border may stray, as a share of its length.
_LEAST_SHAPE, _LEAST_COLOUR, _COLOUR_WEIGHT = 0.0008, 3.0, 0.8
_ROUGH_SHAPE, _ROUGH_COLOUR = 0.015, 6.0  # Differences that a rough fit cannot tell from none.
_END_WEIGHT = 0.07
_OF_THE_LIGHT = np.array([0.6, 0.2, 0.2], np.float32)  # How much of a steady difference in Lab is.
_BORDER_ENDS = 0.7  # The price of a seam across which the picture's border does not go on.
_PAIRS_AT_ONCE = 1024
_ROUNDS = 3
_LEAST_STRETCH = 0.007
_POWER = 0.7  # Of the mean gap, which a few wide ones must not rule.


class Sides(NamedTuple):
    """Each piece's top, right, bottom and left, and the colours just within them."""

    points: Points
    colours: Float32s

    @property
    def bulges(self) -> Float32s:
        """How far each strays from a straight line, as a multiple of what a flat one may."""
        middle = self.points[:, POINTS // 8 : -POINTS // 8]
        chords = middle[:, -1:] - middle[:, :1]
        lengths = abs(self.points[:, -1] - self.points[:, 0])
        astray = abs(((middle - middle[:, :1]) * chords.conj()).imag / abs(chords)).max(axis=1)
        return np.asarray(astray / lengths / _FLAT, np.float32)

    @property
    def are_flat(self) -> Bools:
        return self.bulges < 1


class Fit(NamedTuple):
    """Pairs of sides, laid together. The second is turned by `turn` and then moved by `shift`.

    For each of its inner points, from the last, `met` is the first side's nearest point, `nearest`
    that one's number, and `normal` its direction. `shape` is how far apart they stay.
    """

    turn: Points
    shift: Points
    met: Points
    nearest: Int64s
    normal: Points
    shape: Float32s


def fitted(ours: Points, theirs: Points, stretch: float = 0.0) -> Fit:
    """Return the best fits, by Procrustes' method and then point-to-line ICP.

    The second may be scaled by about `stretch` too.
    """
    theirs, normals = theirs[:, ::-1], curves.normals(ours)
    middle, their_middle = (each.mean(axis=1, keepdims=True) for each in (ours, theirs))
    turn = ((ours - middle) * (theirs - their_middle).conj()).sum(axis=1, keepdims=True)
    turn /= abs(turn)
    arms, shift = theirs[:, INNER] - their_middle, middle
    index = np.tile(np.arange(POINTS)[INNER], (len(ours), 1))
    stiffness = np.diag([0.02, 0.02, 0.02, 0.0002 / (stretch**2 + _LEAST_STRETCH**2)]).astype(
        np.float32
    )
    weights, starts = np.float32(1), np.arange(0, ours.size, POINTS)[:, np.newaxis]
    for _ in range(_ROUNDS):
        turned = arms * turn
        _find_nearest(ours, turned + shift, index)
        met, normal = ours.take(index + starts), normals.take(index + starts)
        gap, lever = ((turned + shift - met) * normal.conj()).real, turned.conj() * normal
        slopes = np.stack([normal.real, normal.imag, lever.imag, lever.real], axis=1)
        weighted = slopes * weights
        step = np.linalg.solve(
            weighted @ slopes.swapaxes(1, 2) + stiffness, weighted @ -gap[..., np.newaxis]
        )
        shift = shift + step[:, 0] + 1j * step[:, 1]
        turn = turn * np.exp(step[:, 3] + 1j * step[:, 2])
        gap = gap + (step.swapaxes(1, 2) @ slopes)[:, 0]
        # A bite out of an outline must not pull the rest askew.
        usual = 1.5 * abs(gap).mean(axis=1, keepdims=True) + 1e-4
        weights = (1 / (1 + np.square(gap / usual)))[:, np.newaxis]
    shift = shift - their_middle * turn
    ends = abs(theirs[:, [0, -1]] * turn + shift - ours[:, [0, -1]]).mean(axis=1)
    shape = (abs(gap) ** _POWER).mean(axis=1) ** (1 / _POWER) + _END_WEIGHT * ends
    return Fit(turn, shift, met, index, normal, shape + _LEAST_SHAPE)


def misfits(sides: Sides, pairs: Int64s, stretch: float = 0.0) -> Float32s:
    """Return, on a log scale, how badly each pair of sides fits by its shape and its colours."""
    found = [np.zeros(0)]
    for ours, theirs in (
        pairs[n : n + _PAIRS_AT_ONCE].T for n in range(0, len(pairs), _PAIRS_AT_ONCE)
    ):
        fit = fitted(sides.points[ours], sides.points[theirs], stretch)
        met = sides.colours.reshape(-1, 3).take(fit.nearest + POINTS * ours[:, np.newaxis], axis=0)
        apart = met - sides.colours[theirs, ::-1][:, INNER]
        apart -= apart.mean(axis=1, keepdims=True) * _OF_THE_LIGHT
        colour = np.sqrt(np.einsum("ijk,ijk->ij", apart, apart)).mean(axis=1)
        found.append(np.log(fit.shape) + _COLOUR_WEIGHT * np.log(colour + _LEAST_COLOUR))
    flat = sides.are_flat.reshape(-1, 4)
    before, after = (np.roll(flat, n, axis=1).ravel()[pairs] for n in (1, -1))
    return np.asarray(
        np.concatenate(found) + _BORDER_ENDS * (before != after[:, ::-1]).sum(axis=1), np.float32
    )


def likely_pairs(sides: Sides, count: int) -> Int64s:
    """Return the pairs in which one side is among the other's best few by a rough fit.

    For all pairs, Procrustes' distance is one complex matrix product.
    """
    shaped = np.flatnonzero(sides.bulges > 0.6)
    if len(shaped) < 2:
        return np.zeros((0, 2), np.int64)
    points = sides.points[shaped] - sides.points[shaped].mean(axis=1, keepdims=True)
    colours = sides.colours[shaped, 1::3]
    colours = colours - colours.mean(axis=1, keepdims=True) / 2
    ours, theirs = (each.reshape(len(shaped), -1) for each in (colours, colours[:, ::-1]))
    sizes = np.square(abs(points)).sum(axis=1) / 2 + POINTS * _ROUGH_SHAPE**2 / 4
    strengths = np.square(ours).sum(axis=1) / 2 + colours.shape[1] * _ROUGH_COLOUR**2 / 4
    found, count, backwards = [], min(count, len(shaped) - 1), points[:, ::-1].conj().T.copy()
    step = 1 + 256 * _PAIRS_AT_ONCE // len(shaped)
    for some in (slice(start, start + step) for start in range(0, len(shaped), step)):
        shape = sizes[some, np.newaxis] + sizes - abs(points[some] @ backwards)
        rough = shape * shape * (strengths[some, np.newaxis] + strengths - ours[some] @ theirs.T)
        best = shaped[np.argpartition(rough, count, axis=1)[:, :count]]
        found.append(np.stack(np.broadcast_arrays(shaped[some, np.newaxis], best), axis=2))
    pairs = np.sort(np.concatenate(found).reshape(-1, 2), axis=1)
    pairs = pairs[pairs[:, 0] // 4 != pairs[:, 1] // 4]
    return np.stack(np.divmod(np.unique(pairs @ [len(sides.points), 1]), len(sides.points)), axis=1)


def mutual_best(pairs: Int64s, misfits: Float32s) -> Bools:
    """Return which pairs are the best that both of their sides have."""
    best = np.full(pairs.max(initial=0) + 1, np.inf, np.float32)
    np.minimum.at(best, pairs, misfits[:, np.newaxis])
    return np.asarray((best[pairs] == misfits[:, np.newaxis]).all(axis=1))


def usual_gap(sides: Sides) -> float:
    """Return how far apart the sides stay that choose each other."""
    pairs = likely_pairs(sides, 3)
    pairs = pairs[mutual_best(pairs, misfits(sides, pairs))]
    return float(np.median(fitted(*sides.points[pairs.T]).shape)) if len(pairs) else np.inf


@kernel
def _find_nearest(ours: Points, theirs: Points, index: Int64s) -> None:
    for pair in range(len(index)):
        for point in range(index.shape[1]):
            least, guess = 1e9, index[pair, point]
            for other in range(max(guess - 3, 0), min(guess + 4, POINTS)):
                apart = ours[pair, other] - theirs[pair, point]
                if apart.real**2 + apart.imag**2 < least:
                    least, index[pair, point] = apart.real**2 + apart.imag**2, other

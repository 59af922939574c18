"""Each photograph's scale and perspective, fitted to the seams that join.

A piece's own edge and its shadow widen its outline, and more towards one side of the photograph.
That *swell* is fitted too. A camera is a row of eight numbers: the log of its scale, its swell, and
as complex pairs its foreshortening, its perspective and the swell's direction.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

from tilewright.core.arrays import Float32s, Float64s, Int64s, Points
from tilewright.jigsaw.outlines.sides import Sides, fitted, likely_pairs, misfits, mutual_best
from tilewright.vision import curves

_USUAL = np.array(
    [0.1, 0.01, 0.03, 0.03, 0.05, 0.05, 0.005, 0.005]
)  # How large each number may be.
_POINTS_ALIKE = 6  # Neighbouring points of a side err together.
_PIECES_VARY = 0.04  # In the log of their width.
_STRETCHES = (0.05, 0.01, 0.0)
_PARTNERS = 5


@dataclass(frozen=True, eq=False)
class Cameras:
    """For each photograph: its `middle` in pixels, its `reach` in pieces, and its `numbers`."""

    middle: Points
    reach: Float64s
    numbers: Float64s

    @classmethod
    def guessed(cls, sizes: Float64s, photographs: Int64s, widths: Float64s) -> "Cameras":
        """For pieces of these `widths`: the more in a photograph, the surer its scale."""
        counts = np.bincount(photographs, minlength=len(sizes)).clip(1)
        logs = np.log(widths / np.median(widths))
        own = np.bincount(photographs, logs, len(sizes)) / counts
        own *= np.clip(1 - _PIECES_VARY**2 / counts / (np.square(own).mean() + 1e-9), 0, 1)
        middle: Points = sizes @ np.array([0.5, 0.5j])
        return cls(middle, abs(middle) / np.median(widths) / np.exp(own), np.zeros((len(sizes), 8)))

    def flattened(self, points: Points, photographs: Int64s) -> Points:
        """Return rows of points as they lie on the table, each row being from one photograph."""
        numbers, middle = (
            self.numbers[photographs, :, np.newaxis],
            self.middle[photographs, np.newaxis],
        )
        squash, tilt = (numbers[:, n] + 1j * numbers[:, n + 1] for n in (2, 4))
        places = (points - middle) / abs(middle)
        places = (places + squash * places.conj()) / (1 + (tilt.conj() * places).real)
        return np.asarray(places * np.exp(numbers[:, 0]) * self.reach[photographs, np.newaxis])

    def without_swell(self, flat: Points, photographs: Int64s) -> Points:
        numbers, normals = self.numbers[photographs, :, np.newaxis], curves.normals(flat)
        swell = (
            numbers[:, 1] + numbers[:, 6] * (normals**2).real + numbers[:, 7] * (normals**2).imag
        )
        return np.asarray(flat - swell * normals)

    def sides(self, points: Points, colours: Float32s, photographs: Int64s) -> Sides:
        flat = self.without_swell(self.flattened(points, photographs), photographs)
        return Sides(flat.astype(np.complex64), colours)

    def refined(self, points: Points, colours: Float32s, photographs: Int64s) -> "Cameras":
        """Return cameras under which the sides that choose each other fit best."""
        cameras = self
        for stretch in _STRETCHES:
            sides = cameras.sides(points, colours, photographs)
            if len(pairs := likely_pairs(sides, _PARTNERS)):
                pairs = pairs[mutual_best(pairs, misfits(sides, pairs, stretch))]
                cameras = cameras._stepped(sides.points[pairs], photographs[pairs])
        return cameras

    def _stepped(self, seams: Points, photographs: Int64s) -> "Cameras":
        """One Gauss-Newton step, in which each seam may also turn and shift freely."""
        fit = fitted(seams[:, 0], seams[:, 1])
        moved = seams[:, 1, ::-1][:, 2:-2] * fit.turn + fit.shift
        gaps = ((moved - fit.met) * fit.normal.conj()).real
        ours = self._slopes(fit.met, fit.normal, photographs[:, 0])
        theirs = self._slopes(
            (fit.met - fit.shift) / fit.turn, -fit.normal / fit.turn, photographs[:, 1]
        )
        arms = fit.met - fit.met.mean(axis=1, keepdims=True)
        free = np.linalg.qr(
            np.stack([fit.normal.real, fit.normal.imag, (arms.conj() * fit.normal).imag], 2)
        )[0]
        both = np.dstack([ours, theirs, gaps])
        both -= free @ (free.swapaxes(1, 2) @ both)
        noise = np.hypot(np.median(fit.shape), fit.shape) * _POINTS_ALIKE**0.5
        both /= noise[:, np.newaxis, np.newaxis]
        products = both.swapaxes(1, 2) @ both
        places = (8 * photographs[..., np.newaxis] + np.arange(8)).reshape(-1, 16)
        rows, cols = np.broadcast_arrays(places[..., np.newaxis], places[:, np.newaxis])
        size, stiffness = self.numbers.size, np.tile(_USUAL**-2, len(self.numbers))
        normal = sparse.coo_array(
            (products[:, :16, :16].ravel(), (rows.ravel(), cols.ravel())), (size, size)
        )
        pull = np.bincount(places.ravel(), products[:, :16, 16].ravel(), size)
        step = spsolve(
            (normal + sparse.diags(stiffness)).tocsc(), pull - stiffness * self.numbers.ravel()
        )
        return replace(self, numbers=self.numbers + step.reshape(-1, 8))

    def _slopes(self, flat: Points, normals: Points, photographs: Int64s) -> Float64s:
        """Return how far each of a camera's numbers moves points outwards."""
        places = flat / self.reach[photographs, np.newaxis]
        moves = (
            flat,
            -normals,
            flat.conj(),
            1j * flat.conj(),
            -flat * places.real,
            -flat * places.imag,
        )
        swells = -normals * (normals**2).real, -normals * (normals**2).imag
        return np.asarray(
            (np.stack([*moves, *swells], axis=2) * normals.conj()[..., np.newaxis]).real
        )

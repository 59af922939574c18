"""Find the four corners of a board of equal cells, and its rows and columns.

A network looks at a small *view* of the picture. For each *patch* of the view it says whether that
lies on a board, its *place* there (0 to 1 each way), and its *phase*: where it lies in its own
cell, as a complex number that turns once in each cell. Places say roughly where the board ends, and
phases exactly where its lines are. The view is squared up by both, and the network looks again.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from tilewright.core.arrays import Float32s, Float64s
from tilewright.vision.networks import probability
from tilewright.vision.onnx import OnnxNetwork
from tilewright.vision.views import UNIT_SQUARE, Pyramid, homography, mapped, standardised

SIDE, PATCH = 128, 8
CLOSE_UP = 12 + 104 * UNIT_SQUARE
PATCH_CENTRES = PATCH * (np.indices((SIDE // PATCH,) * 2)[::-1].reshape(2, -1).T + 0.5)
CLOSE_UP_PLACES = mapped(homography(CLOSE_UP, UNIT_SQUARE), PATCH_CENTRES)
# Two for the place, the phases' cosines and sines, and the log odds of a board. Labels follow.
OWN_OUTPUTS = 7

_FREQUENCIES = np.arange(1.6, 11, 0.1, dtype=np.float32)
_FEWEST_PATCHES = 5
_MOST_FOLLOWED, _ROUGH_LOOKS, _FINE_LOOKS = 3, 2, 3
_SAME_PLACE, _SETTLED = 0.7, 0.985  # Shares of an area.
_CLEAR = 0.8
_SMALLEST = 24  # In pixels.


class Symmetry(NamedTuple):
    """What is done to a view, in this order, before the network sees it."""

    mirrors: bool
    flips: bool
    transposes: bool


SYMMETRIES = [Symmetry(*each) for each in product([False, True], repeat=3)]
OPPOSITES = [SYMMETRIES[0], SYMMETRIES[-1]]


class Grid(NamedTuple):
    """`corners` are clockwise from the top left. `clarity` is 1 where the phases fit perfectly."""

    corners: Float64s
    rows: int
    cols: int
    clarity: float = 1

    def at(self, places: Float64s) -> Float64s:
        """Return the picture's points that lie so many columns across and rows down."""
        return mapped(homography(UNIT_SQUARE * (self.cols, self.rows), self.corners), places)

    def part(self, top: int, left: int, rows: int, cols: int) -> "Grid":
        """Return some of the cells, which may lie beyond the present ones."""
        return Grid(self.at((left, top) + UNIT_SQUARE * (cols, rows)), rows, cols, self.clarity)

    def overhang(self, size: Float64s) -> float:
        """Return by how many cells the middle of a side lies outside a picture, at most."""
        middles = (self.corners + self.corners[[1, 2, 3, 0]]) / 2
        back = homography(self.corners, UNIT_SQUARE * (self.cols, self.rows))
        return float(np.abs(mapped(back, middles) - mapped(back, middles.clip(0, size))).max())


class Look(NamedTuple):
    """What the network says of each patch. `labels` are as (symmetry, patch, label)."""

    to_picture: Float64s
    chances: Float64s
    places: Float64s
    phases: Float64s
    labels: Float32s

    @property
    def misfit(self) -> float:
        """Return how far the network's board is from filling a close-up exactly."""
        inside = (np.abs(CLOSE_UP_PLACES - 0.5) < 0.48).all(axis=1)
        outside = (np.abs(CLOSE_UP_PLACES - 0.5) > 0.52).any(axis=1)
        astray = np.abs(self.places - CLOSE_UP_PLACES)[inside].mean(axis=0).max()
        return float(
            astray + 0.1 * (1 - self.chances[inside].mean() + self.chances[outside].mean())
        )


def look(
    network: OnnxNetwork, picture: Pyramid, to_picture: Float64s, symmetries: Sequence[Symmetry]
) -> Look:
    """Return the mean of the network's answers for one view, seen in several ways."""
    view = picture.view(mapped(to_picture, SIDE * UNIT_SQUARE), (SIDE, SIDE))
    seen = []
    for mirrors, flips, transposes in symmetries:
        turned = view[:: -1 if flips else 1, :: -1 if mirrors else 1].swapaxes(0, int(transposes))
        seen.append(standardised(np.ascontiguousarray(turned)))
    answers = []
    for each, (mirrors, flips, transposes) in zip(network(np.stack(seen)), symmetries, strict=True):
        if transposes:
            each = each.swapaxes(0, 1)
            each[..., :6] = each[..., [1, 0, 3, 2, 5, 4]]
        across, down = -1 if mirrors else 1, -1 if flips else 1
        each[..., [0, 1, 4, 5]] *= (across, down, across, down)
        answers.append(each[::down, ::across].reshape(len(PATCH_CENTRES), -1))
    own = np.array(answers, np.float64).mean(axis=0)
    is_shown = view[PATCH // 2 :: PATCH, PATCH // 2 :: PATCH, 3].ravel() == 255
    chances = probability(own[:, 6]) * is_shown.astype(np.float64)
    labels = np.array(answers)[..., OWN_OUTPUTS:]
    return Look(to_picture, chances, own[:, :2] / 4 + 0.5, own[:, 2:4] + 1j * own[:, 4:6], labels)


def close_up(corners: Float64s) -> Float64s:
    """Return the matrix from a view to the picture, where a board nearly fills the view."""
    return homography(CLOSE_UP, corners)


def find_grids(
    network: OnnxNetwork, picture: Pyramid, near: Float64s | None = None
) -> Iterator[Grid]:
    """Yield the few likeliest boards, or the one that is `near` some corners."""
    grids: list[Grid] = []
    for start in _sightings(network, picture) if near is None else [near]:
        if any(g.clarity > _CLEAR and _share_within(start, g.corners) > 0.8 for g in grids):
            continue
        grid = refined(network, picture, start)
        if grid and not any(_is_same_grid(grid, other) for other in grids):
            grids.append(grid)
            yield grid


def refined(
    network: OnnxNetwork, picture: Pyramid, corners: Float64s, rough_looks: int = _ROUGH_LOOKS
) -> Grid | None:
    """Return the board that is about at these corners, going by places first and then by phases."""
    for number in range(rough_looks + _FINE_LOOKS):
        seen = look(network, picture, close_up(corners), OPPOSITES)
        if not (regions := _regions(seen.chances)):
            return None
        weights = regions[0][:, None]
        matrix = _fitted(seen.places, weights, stiffness=0.3)
        if number >= rough_looks:
            places, counts, clarity = _on_lines(seen.phases, mapped(matrix, PATCH_CENTRES), weights)
            matrix = _fitted(places, weights * np.abs(seen.phases) ** 2, stiffness=0.01)
        if (moved := _corners(seen, matrix)) is None:
            return None
        corners, before = moved, corners
        if number >= rough_looks and _overlap(before, corners) > _SETTLED:
            break
    return Grid(corners, counts[1], counts[0], clarity)


def grid_within(network: OnnxNetwork, picture: Pyramid, corners: Float64s) -> Grid:
    """Return the board with just these corners, and as many cells as best fit between them."""
    seen = look(network, picture, close_up(corners), SYMMETRIES)
    inside, counts = (np.abs(CLOSE_UP_PLACES - 0.5) < 0.5).all(axis=1), np.arange(2, 11)
    turns = np.exp(-2j * np.pi * counts[:, None, None] * CLOSE_UP_PLACES[inside])
    cols, rows = counts[(seen.phases[inside] * turns).real.mean(axis=1).argmax(axis=0)].tolist()
    return Grid(corners, rows, cols)


def _sightings(network: OnnxNetwork, picture: Pyramid) -> list[Float64s]:
    """Return rough corners, from views of the whole picture and of its parts."""
    found = []
    for window in _windows(picture.size):
        seen = look(network, picture, homography(SIDE * UNIT_SQUARE, window), SYMMETRIES[:1])
        for weights in _regions(seen.chances)[:2]:
            corners = _corners(seen, _fitted(seen.places, weights[:, None], stiffness=30))
            if corners is not None:
                sureness = float(weights @ weights / (weights.sum() + _FEWEST_PATCHES))
                found.append((sureness * _area(corners) ** 0.1, corners))
    distinct: list[Float64s] = []
    for _, corners in sorted(found, key=lambda each: -each[0]):
        if all(_overlap(corners, other) < _SAME_PLACE for other in distinct):
            distinct.append(corners)
    # A board that fills the picture has no surround to be seen against.
    return [*distinct[:_MOST_FOLLOWED], picture.size * UNIT_SQUARE]


def _windows(size: Float64s) -> Iterator[Float64s]:
    """Yield the whole picture, and squares that overlap, for boards that are small in it."""
    for side in 1.1 * size.max(), 0.7 * size.max(), 0.45 * size.max():
        counts = np.ceil((size - side) / (0.65 * side) + 0.8).clip(1).astype(int)
        steps = [
            np.linspace(0, spare, count) if count > 1 else [spare / 2]
            for spare, count in zip(size - side, counts, strict=True)
        ]
        for corner in product(*steps):
            yield corner + side * UNIT_SQUARE


def _regions(chances: Float64s) -> list[Float64s]:
    """Return the patches' weights for each region that looks like a board, largest first."""
    is_board = (chances > 0.4).astype(np.uint8).reshape(SIDE // PATCH, -1)
    count, labels = cv2.connectedComponents(is_board, connectivity=4)
    regions = [chances * (labels.ravel() == label) for label in range(1, count)]
    return sorted((each for each in regions if each.sum() > _FEWEST_PATCHES), key=np.sum)[::-1]


def _on_lines(
    phases: Float64s, places: Float64s, weights: Float64s
) -> tuple[Float64s, list[int], float]:
    """Return the places once the board's sides are moved to the nearest lines between cells.

    With them come the numbers of columns and rows, and how well the phases agree with those.
    """
    angles = 2 * np.pi * _FREQUENCIES[:, None, None] * places.astype(np.float32)
    waves = np.cos(angles) - 1j * np.sin(angles)
    sums = np.einsum("fpa,pa->fa", waves, phases * weights) / weights.sum()
    best = np.abs(sums).argmax(axis=0)
    frequencies, peaks = _FREQUENCIES[best], sums[best, [0, 1]]
    offsets = np.angle(peaks) / (2 * np.pi)
    counts = np.maximum(np.rint(frequencies + offsets), 1)
    cells = frequencies * places + offsets
    cells += np.angle(phases * np.exp(-2j * np.pi * cells)) / (2 * np.pi)
    return cells / counts, counts.astype(int).tolist(), float(np.abs(peaks).mean())


def _fitted(places: Float64s, weights: Float64s, stiffness: float) -> Float64s:
    """Return the homography from a view to these places, by robust least squares.

    `stiffness` holds back its perspective, which a few patches cannot tell.
    """
    to_middle = homography(SIDE * UNIT_SQUARE, UNIT_SQUARE - 0.5)
    points = np.column_stack([mapped(to_middle, PATCH_CENTRES), np.ones(len(places))])
    equations = np.zeros((len(places), 2, 8))
    equations[:, 0, :3] = equations[:, 1, 3:6] = points
    equations[:, :, 6:] = -(places[:, :, None] - 0.5) * points[:, None, :2]
    rows, targets = equations.reshape(-1, 8), places.ravel() - 0.5
    trust = given = np.broadcast_to(weights, places.shape).ravel()
    for _ in range(3):
        ridge = np.diag([1e-6] * 6 + [0.01 * stiffness * trust.sum() + 1e-6] * 2)
        terms = np.linalg.solve(rows.T * trust @ rows + ridge, rows.T * trust @ targets)
        errors = np.abs(rows @ terms - targets)
        trust = given / (1 + (errors / (2 * (errors @ trust) / (trust.sum() + 1e-9) + 1e-4)) ** 2)
    from_middle = homography(UNIT_SQUARE - 0.5, UNIT_SQUARE)
    return np.asarray(from_middle @ np.append(terms, 1).reshape(3, 3) @ to_middle, np.float64)


def _corners(seen: Look, to_places: Float64s) -> Float64s | None:
    """Return the corners in the picture, unless they make no likely board."""
    in_view = mapped(np.linalg.pinv(to_places).astype(np.float64), UNIT_SQUARE)
    corners = mapped(seen.to_picture, in_view)
    is_near = np.abs(in_view - SIDE / 2).max() < 1.5 * SIDE
    is_board = is_near and cv2.isContourConvex(corners.astype(np.float32))
    return corners if is_board and _area(corners) > _SMALLEST**2 else None


def _area(corners: Float64s) -> float:
    """Return an area that is negative if the corners run anticlockwise."""
    return cv2.contourArea(corners.astype(np.float32), oriented=True)


def _share_within(part: Float64s, whole: Float64s) -> float:
    shared, _ = cv2.intersectConvexConvex(part.astype(np.float32), whole.astype(np.float32))
    return shared / _area(part)


def _overlap(first: Float64s, second: Float64s) -> float:
    return min(_share_within(first, second), _share_within(second, first))


def _is_same_grid(first: Grid, second: Grid) -> bool:
    return first[1:3] == second[1:3] and _overlap(first.corners, second.corners) > 0.9

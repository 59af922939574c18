"""Fit the weights by which the beam search ranks sliding boards of up to 8x8.

    python -m training.sliding_weights single|multi [STEPS]

It learns from its own searches of random boards, and reads no data. A node is good if it has many
descendants some layers later, or leads to the goal. So each step runs a few narrow beams, and
moves the softmax of each layer's ranks towards the nodes' shares of the descendants, by Adam.
"""

import argparse
import time
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy import sparse, special

from tilewright.core.jit.kernels import inner, kernel
from tilewright.sliding import Board, check
from tilewright.sliding.fast import learned, squares
from tilewright.sliding.fast.beam import Beam
from tilewright.sliding.fast.evaluation import by_weights
from tilewright.sliding.fast.geometry import offset_of
from tilewright.sliding.fast.learned import BESIDE, BLANK, CENTRE, HOME, MATE, PAIR, SPAN, VECTORS
from tilewright.sliding.fast.squares import BELONGING, FRAME, GAP, ON, UNUSED
from tilewright.sliding.metrics import METRICS
from tilewright.sliding.position import NO_CELL, Position

UNIT = 100  # The energy that makes a node e times less likely.
WIDTH = {"single": 256, "multi": 160}
HORIZON = {"single": 45, "multi": 16}  # The mean number of layers after which descendants count.
STEPS = {"single": 10_000, "multi": 500}
BEAMS_A_STEP = 8
SAMPLES_A_LAYER = 12
RATE = {"single": 0.0015, "multi": 0.002}
SIDES = [3, 4, 5, 5, 6, 6, 7, 7, 7, 8]


def random_position(random):
    """Searches run backwards too, so the blank's home is as often anywhere as in a corner."""
    rows = random.choice(SIDES)
    cols = rows if random.random() < 0.8 else random.choice(SIDES)
    while True:
        tiles = random.permutation(rows * cols)
        goal = "last" if random.random() < 0.5 else random.permutation(rows * cols).tolist()
        board = Board(rows, cols, tiles.tolist(), goal)
        if check(board) and not board.is_solved:
            return Position.of(board)


def basis():
    """The weights as sums of parameters, most of them coarse, so that rare weights learn too.

    Returns the matrix, and parameters that give pulls, springs and conflicts to begin with.
    """
    pairs, one_plane = pair_basis(), square_basis()
    matrix = sparse.block_diag([pairs, one_plane, one_plane, [[4.0]]], format="csr")
    start = np.zeros(matrix.shape[1])
    start[[pairs.shape[1] - 2, pairs.shape[1] - 1, -1]] = 0.8, 0.16, 0.3
    return matrix, start


def membership(*groupings):
    """A matrix with a row for each entry, and a 1 for its group in each of the groupings."""
    groups = np.unique(np.concatenate(groupings), return_inverse=True)[1]
    entries = np.tile(np.arange(len(groupings[0])), len(groupings))
    return sparse.csr_array((np.ones(len(groups)), (entries, groups)))


def mean_by_class(classes, by_entry):
    members = membership(classes.ravel()).T
    return (members / members.sum(axis=1)[:, None]) @ by_entry


def square_basis():
    """A square goes by the signs of its offsets, by which tiles are home, and by its parts."""
    classes = squares.symmetry_classes()
    headings = np.indices(squares.SHAPE).reshape(4, -1)
    by_sign = [squares.OFFSETS.index(tuple(np.sign(offset))) for offset in squares.OFFSETS]
    signs = np.array([*by_sign, GAP, UNUSED, FRAME])[headings]

    def class_of(four, *ignored):
        four = [UNUSED if corner in ignored else own for corner, own in enumerate(four)]
        return classes[np.ravel_multi_index(four, squares.SHAPE)]

    kinds = np.where(headings < GAP, headings > 0, headings)
    diagonals = np.sort(np.sort(kinds[[[0, 1], [3, 2]]], axis=0).T @ [16, 1])
    wholes = [membership(class_of(signs)), membership(diagonals @ [256, 1])]
    parts = [
        membership(*(class_of(four, *ignored) for ignored in combinations(range(4), count)))
        for four, count in [(headings, 1), (signs, 1), (headings, 2)]
    ]
    return mean_by_class(classes, sparse.hstack([2 * own for own in wholes] + parts))


def pair_basis():
    """The last two parameters are the strengths of a smooth pull and of a spring."""
    classes = learned.symmetry_classes()
    plane, *axes = np.indices((learned.PLANES, *[SPAN] * 4)).reshape(5, -1)
    most = SPAN // 2
    first, second = np.array(axes[:2]) - most, np.array(axes[2:]) - most
    between = second - first
    kind = np.where(plane < BESIDE, plane, np.where(plane < MATE, BESIDE, MATE))

    def class_of(planes, one, other):
        vectors = np.concatenate([one, other]).clip(-most, most) + most
        return classes[planes, np.ravel_multi_index(vectors, [SPAN] * 4)]

    def coarse(vector):
        return np.sign(vector) * np.digitize(abs(vector), [1, 2, 3, 5])

    def length(vector):
        return np.array([abs(vector).sum(axis=0), 0 * vector[0]])

    groupings = [class_of(plane, 0 * between, between), class_of(plane, first.clip(-2, 2), between)]
    for one, other in [(first, second), (first, between), (second, between)]:
        groupings += [class_of(plane, blur(one), blur(other)) for blur in (coarse, np.sign)]
        groupings.append(class_of(kind, length(one), length(other)))
    squared = (between**2).sum(axis=0)
    smooth = [(kind == HOME) * squared / 4, (kind == MATE) * np.sqrt(squared)]
    by_entry = sparse.hstack([*map(membership, groupings), sparse.csr_array(np.transpose(smooth))])
    return mean_by_class(classes, by_entry)


def add_features(evaluation, boards, amounts, totals):
    """Add each board's amount to the total of every weight in its rank."""
    geometry, unturned = evaluation.geometry, evaluation.windows.headings[-1]
    add_pairs(geometry, learned.symmetry_classes(), boards, amounts, totals)
    add_squares(geometry, unturned, learned.square_classes(), boards, amounts, totals)


@kernel
def add_pairs(geometry, classes, boards, amounts, totals):
    size = len(geometry.sides)
    for number in range(len(boards)):
        board, amount = boards[number], amounts[number]
        keys, blank = board[size:], 0
        while board[blank] != geometry.blank_home:
            blank += 1
        for tile in range(size):
            key = CENTRE + keys[tile]
            for other in keys[:tile]:
                totals[classes[PAIR, key - other]] += amount
            totals[classes[BLANK, key - geometry.at_home[blank]]] += amount
            totals[classes[HOME, key - keys[geometry.blank_home]]] += amount
        for cell in range(size):
            tile = board[cell]
            if cell == blank:
                continue
            own = CENTRE + offset_of(geometry, board, tile) * VECTORS
            for side in range(4):
                mate, beside = geometry.mates[tile, side], geometry.sides[cell, side]
                if side & 1 or mate == geometry.blank_home:
                    totals[classes[MATE + side, own + offset_of(geometry, board, mate)]] += amount
                if side & 1 and beside != NO_CELL and beside != blank:
                    other = offset_of(geometry, board, board[beside])
                    totals[classes[BESIDE + side, own + other]] += amount
            totals[-1] += amount * later_conflicts(geometry, board, cell)


@kernel
def add_squares(geometry, headings, classes, boards, amounts, totals):
    rows, cols = geometry.shape
    for number in range(len(boards)):
        board = boards[number]
        for square in range((rows + 1) * (cols + 1)):
            top, left = square // (cols + 1) - 1, square % (cols + 1) - 1
            on = belonging = 0
            for corner in range(4):
                row, col = top + (corner >> 1), left + (corner & 1)
                here = owner = FRAME
                if 0 <= row < rows and 0 <= col < cols:
                    cell = row * cols + col
                    here = heading(geometry, headings, board, board[cell])
                    owner = heading(geometry, headings, board, cell)
                on, belonging = on << 4 | here, belonging << 4 | owner
            totals[classes[ON, on]] += amounts[number]
            totals[classes[BELONGING, belonging]] += amounts[number]


@inner
def heading(geometry, headings, board, tile):
    offset = offset_of(geometry, board, tile)
    return GAP if tile == geometry.blank_home else headings[VECTORS // 2 + offset]


@inner
def later_conflicts(geometry, board, cell):
    count = 0
    for axis in range(2):
        line, other = geometry.place[axis], geometry.sides[cell, 3 - 2 * axis]
        while other != NO_CELL and line[board[cell]] == line[cell]:
            is_in_line = line[board[other]] == line[cell] and board[other] != geometry.blank_home
            count += is_in_line and board[other] < board[cell]
            other = geometry.sides[other, 3 - 2 * axis]
    return count


def add_gradient(position, metric, weights, random, gradient):
    """Run one beam and add its gradient. Returns its depth, or None if it stalled."""
    evaluation, width = by_weights(position, weights), WIDTH[metric]
    beam, layers = Beam(position, metric, evaluation, width, random), {}
    while not beam.finished:
        beam.advance()
        layers[beam.depth] = beam.layer()
    last_ranks = layers.pop(beam.depth)[1]
    if len(last_ranks) == 0:
        return None
    shares = np.zeros((beam.depth + 1, width))
    shares[-1, last_ranks.argmin()] = 1
    pass_shares_back(beam.offspring(), shares, HORIZON[metric], beam.solved)
    if depths := [depth for depth, (boards, _) in layers.items() if len(boards) == width]:
        boards, ranks = map(np.array, zip(*map(layers.get, depths), strict=True))
        errors = shares[depths] - special.softmax(-ranks / UNIT, axis=1)
        chosen, amounts = sample(errors.ravel(), SAMPLES_A_LAYER * len(depths), random)
        add_features(evaluation, boards.reshape(errors.size, -1)[chosen], amounts, gradient)
    return beam.depth if beam.solved else None


@kernel
def pass_shares_back(offspring, shares, horizon, is_solved):
    """Give each node its children's shares. Short of the goal, merely to live earns a little."""
    for depth in range(len(offspring) - 1, 0, -1):
        is_near_goal = is_solved and len(offspring) - depth <= horizon / 2
        for_living, child = 0.0 if is_near_goal else 1 / horizon, 0
        children = offspring[depth].sum()
        for node in range(shares.shape[1]):
            for _ in range(offspring[depth, node]):
                share = shares[depth + 1, child]
                shares[depth, node] += share + for_living * (1 / children - share)
                child += 1


def sample(errors, count, random):
    """As many nodes that were underrated as overrated, so that what they share cancels out."""
    points = (np.arange(count) + random.random()) / count
    sums = [np.maximum(sign * errors, 0).cumsum() for sign in (1, -1)]
    chosen = np.concatenate([np.searchsorted(own, points * own[-1]) for own in sums])
    chosen, first, times = np.unique(chosen, return_index=True, return_counts=True)
    return chosen, np.where(first < count, times, -times) * sums[0][-1] / count


def fit(metric, steps):
    matrix, parameters = basis()
    random = np.random.default_rng(0)
    mean, square, excess = 0, 0, []

    def values():
        return np.rint(UNIT * (matrix @ parameters)).astype(np.int16)

    for step in range(1, steps + 1):
        weights, by_weight = learned.unfold(values()), np.zeros(matrix.shape[0])
        for _ in range(BEAMS_A_STEP):
            position = random_position(random)
            depth = add_gradient(position, metric, weights, random, by_weight)
            excess.append(depth / position.lower_bound() if depth else np.nan)
        gradient = by_weight @ matrix
        mean = 0.8 * mean + 0.2 * gradient
        square = 0.99 * square + 0.01 * gradient**2
        rate = RATE[metric] * min(step / 20, 1 - step / steps)
        parameters -= rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 0.1)
        if step % 100 == 0:
            print(
                f"step {step}, {time.process_time():.0f} s: {np.nanmean(excess):.3f} times the "
                f"Manhattan bound, {np.isnan(excess).mean():.0%} stalled",
                flush=True,
            )
            excess.clear()
    return values()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("metric", choices=METRICS)
    parser.add_argument("steps", type=int, nargs="?")
    chosen = parser.parse_args()
    path = Path(learned.__file__).with_name(f"weights-{chosen.metric}.npz")
    np.savez_compressed(path, values=fit(chosen.metric, chosen.steps or STEPS[chosen.metric]))


if __name__ == "__main__":
    main()

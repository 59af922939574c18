"""A board as arrays for the kernels.

Pieces of one shape that have no goal, or that share their goals, are interchangeable and form a
*kind*. A *place* is one kind at one corner, and the *graph* joins each place to those one
step away on the empty board. A position is then a set of places, and a move is a pair of them,
whatever the shapes, walls, gates or rails.

Floor cells are numbered, and a set of them is a row of 64-bit words. The cells of a place are a
chain of *patches*, one for each word that it touches; the first has the place's own number, and on
a board of under 64 cells is the only one. Cell 0 stands for every wall and is always occupied.
Place 0, NOWHERE, covers it, so a step into a wall is simply blocked.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Int32s, UInt32s, UInt64s
from tilewright.core.jit.kernels import inner, kernel
from tilewright.klotski.board import Board
from tilewright.klotski.rules import METRICS, Cell, Metric, Piece, directions_of

NOWHERE = 0
MOVES, SLIDES, STEPS = range(3)
LETTERS = tuple(b"UDLR")  # The directions, or *ways*, by number

_DOWN, _RIGHT = (-1, 1, 0, 0), (0, 0, -1, 1)


class PlaceGraph(NamedTuple):
    metric: int
    step: UInt32s  # [4 * place + direction]: the next place
    bits: UInt64s  # [patch]: its cells
    word: UInt32s  # [patch]: the word that they lie in
    more: UInt32s  # [patch]: the next patch of the same place, or 0
    front_bits: UInt64s  # [4 * place + direction]: one patch of the cells that a step would enter
    front_word: UInt32s
    kind: UInt32s  # [place]
    corner: UInt32s  # [place]: row * columns + column
    first_place: UInt32s  # [kind], and one more entry for the end of the last kind
    start: UInt32s  # [piece]: its place. The pieces of a kind are together, goal pieces first
    # [goal piece]: the places that its kind must fill, rising; NOWHERE for one that is out of
    # reach. They repeat where a kind has more pieces than goals.
    goal: UInt32s


def place_graph(board: Board, kinds: Sequence[Sequence[Piece]], metric: Metric) -> PlaceGraph:
    """`kinds` are the pieces of each kind, those with goals first."""
    graph, floor = _empty_graph(board, kinds, metric), floor_plan(board)
    cells: list[Cell] = []
    corners: list[Cell] = []
    specs = []
    for pieces in kinds:
        piece, letters = pieces[0], directions_of(pieces[0], board.rails)
        cells += piece.shape
        corners += [twin.corner for twin in pieces]
        specs.append([len(cells), len(corners), bool(piece.goals), *[x in letters for x in "UDLR"]])
    place_at = np.zeros((len(kinds), floor.size), np.uint32)
    cell_array, corner_array = np.array(cells, np.int32), np.array(corners, np.int32)
    _number_kinds(graph, floor, np.array(specs, np.int32), cell_array, corner_array, place_at)
    goals: list[int] = []
    for own, pieces in zip(place_at, kinds, strict=True):
        if wanted := [own[row * board.cols + col] for row, col in pieces[0].goals]:
            goals += sorted(wanted + wanted[:1] * (len(pieces) - len(wanted)))
    graph.goal[:] = goals
    return graph


def _empty_graph(board: Board, kinds: Sequence[Sequence[Piece]], metric: Metric) -> PlaceGraph:
    cells = board.rows * board.cols - len(board.walls)
    tallest = max([piece.cells[-1][0] - piece.cells[0][0] + 1 for piece, *_ in kinds])
    places = len(kinds) * cells + 1
    patches = places * (1 if cells < 64 else tallest * board.cols // 64 + 2)
    return PlaceGraph(
        metric=METRICS.index(metric),
        step=np.zeros(4 * places, np.uint32),
        bits=np.zeros(patches, np.uint64),
        word=np.zeros(patches, np.uint32),
        more=np.zeros(patches, np.uint32),
        front_bits=np.zeros(4 * places, np.uint64),
        front_word=np.zeros(4 * places, np.uint32),
        kind=np.zeros(places, np.uint32),
        corner=np.zeros(places, np.uint32),
        first_place=np.ones(len(kinds) + 1, np.uint32),
        start=np.zeros(len(board.pieces), np.uint32),
        goal=np.zeros(sum([len(pieces) for pieces in kinds if pieces[0].goals]), np.uint32),
    )


def floor_plan(board: Board) -> Int32s:
    """[row, column]: the cell's number, negative for a gate and 0 for a wall."""
    floor = np.ones((board.rows, board.cols), np.int32)
    for cell in board.walls:
        floor[cell] = 0
    floor *= floor.cumsum(dtype=np.int32).reshape(floor.shape)
    for cell in board.gates:
        floor[cell] *= -1
    return floor


@kernel
def _number_kinds(
    graph: PlaceGraph,
    floor: Int32s,
    specs: Int32s,
    cells: Int32s,
    corners: Int32s,
    place_at: UInt32s,
) -> None:
    """A kind's *spec* is where its cells and its corners end, whether it may pass gates, and
    whether it may go each way."""
    cell = piece = 0
    for kind, spec in enumerate(specs):
        shape, own = cells[cell : spec[0]], corners[piece : spec[1]]
        starts = graph.start[piece : spec[1]]
        _number_places(
            graph, floor, kind, shape, own, starts, spec[3:], spec[2] > 0, place_at[kind]
        )
        cell, piece = spec[0], spec[1]


@inner
def _number_places(
    graph: PlaceGraph,
    floor: Int32s,
    kind: int,
    shape: Int32s,
    corners: Int32s,
    starts: UInt32s,
    may_go: Int32s,
    may_pass_gates: bool,
    place_at: UInt32s,
) -> None:
    """Number one kind's places, spreading from the corners where its pieces stand."""
    graph.bits[NOWHERE] = 1
    cols, first = floor.shape[1], int(np.int64(graph.first_place[kind]))
    place, end = first, first + len(corners)
    for piece in range(len(corners)):
        corner = corners[piece, 0] * cols + corners[piece, 1]
        place_at[corner] = starts[piece] = first + piece
        graph.corner[first + piece] = corner
    while place < end:
        row, col = divmod(int(np.int64(graph.corner[place])), cols)
        graph.kind[place] = kind
        _fill_patches(graph, floor, shape, place, row, col)
        for way in range(4):
            top, left = row + _DOWN[way], col + _RIGHT[way]
            if may_go[way] and _lies_on_floor(floor, shape, top, left, may_pass_gates):
                corner = top * cols + left
                if place_at[corner] == NOWHERE:
                    place_at[corner], graph.corner[end] = end, corner
                    end += 1
                graph.step[4 * place + way] = place_at[corner]
        place += 1
    for side in range(4 * first, 4 * end):
        _fill_front(graph, side // 4, side % 4)
    graph.first_place[kind + 1] = end


@inner
def _lies_on_floor(floor: Int32s, shape: Int32s, top: int, left: int, may_pass_gates: bool) -> bool:
    for index in range(len(shape)):
        row, col = top + shape[index, 0], left + shape[index, 1]
        if not (0 <= row < floor.shape[0] and 0 <= col < floor.shape[1]):
            return False
        if floor[row, col] == 0 or (floor[row, col] < 0 and not may_pass_gates):
            return False
    return True


@inner
def _fill_patches(
    graph: PlaceGraph, floor: Int32s, shape: Int32s, place: int, top: int, left: int
) -> None:
    patch = place
    for index in range(len(shape)):
        word, bit = divmod(abs(floor[top + shape[index, 0], left + shape[index, 1]]), 64)
        if index and word != graph.word[patch]:
            graph.more[patch] = patch + len(graph.kind)
            patch += len(graph.kind)
        graph.word[patch] = word
        graph.bits[patch] |= np.uint64(1) << np.uint64(bit)


@inner
def _fill_front(graph: PlaceGraph, place: int, way: int) -> None:
    entered, ahead = np.uint64(0), graph.step[4 * place + way]
    while not entered:
        entered, own = graph.bits[ahead], np.uint32(place)
        while own:
            if graph.word[own] == graph.word[ahead]:
                entered &= ~graph.bits[own]
            own = graph.more[own]
        graph.front_bits[4 * place + way] = entered
        graph.front_word[4 * place + way] = graph.word[ahead]
        ahead = graph.more[ahead]


@inner
def step_from(graph: PlaceGraph, place: int, way: int) -> int:
    return int(graph.step[np.uint64(4 * place + way)])

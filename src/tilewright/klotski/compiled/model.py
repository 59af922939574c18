"""A *model* is a board with its graph of places. It turns places back into moves and boards."""

from dataclasses import replace

import numpy as np

from tilewright.core.arrays import Int64s, UInt8s, UInt32s
from tilewright.core.errors import quoted
from tilewright.core.jit.kernels import inner, kernel
from tilewright.core.messages import Message
from tilewright.klotski.board import Board
from tilewright.klotski.compiled.bitboard import Bitboard, reach, set_up, toggle
from tilewright.klotski.compiled.places import LETTERS, NOWHERE, PlaceGraph, place_graph, step_from
from tilewright.klotski.rules import Cell, Metric, Move, Piece, Shape, moved


class Model:
    """`kinds` and `pieces` are in the order of the graph: goal pieces, then by falling size."""

    def __init__(self, board: Board, metric: Metric) -> None:
        self.board = board
        kinds: dict[tuple[tuple[Cell, ...], Shape], list[Piece]] = {}
        for piece in board.pieces:
            kinds.setdefault((piece.goals, piece.shape), []).append(piece)
        order = sorted(kinds, key=lambda kind: (not kind[0], -len(kind[1])))
        self.shapes = [shape for _, shape in order]
        self.kinds = [kinds[kind] for kind in order]
        self.pieces = [piece for kind in self.kinds for piece in kind]
        self.cells = board.rows * board.cols - len(board.walls)
        self.graph = place_graph(board, self.kinds, metric)
        self.places = int(self.graph.first_place[-1])

    def new_bitboard(self) -> Bitboard:
        words = self.cells // 64 + 1
        found = np.empty(self.board.rows * self.board.cols + 1, np.uint32)
        seen, work = np.zeros(self.places, np.int64), np.ones(1, np.int64)
        return Bitboard(np.empty(words, np.uint64), found, seen, work)

    def stranded_piece(self) -> Message | None:
        """Words for a piece that cannot reach its goal on the empty board, if there is one."""
        for piece, goal in zip(self.pieces, self.graph.goal.tolist(), strict=False):
            if goal == NOWHERE:
                return Message(
                    "stranded_piece",
                    "piece {label} has no way to its goal, even by itself",
                    label=quoted(piece.label),
                )
        return None

    def spell(self, pairs: UInt32s) -> tuple[Move, ...]:
        """The moves for rows of (from, to) places, played from the start."""
        movers = np.empty((len(pairs), 2), np.int64)
        letters = np.empty(len(pairs) * (self.cells + 1), np.uint8)
        at = self.graph.start.copy()
        length = _spell(self.graph, self.new_bitboard(), at, pairs, movers, letters)
        paths = letters[:length].tobytes().decode().split()
        labels = [piece.label for piece in self.pieces]
        indents = [self.shapes[k][0][1] for k, kind in enumerate(self.kinds) for _ in kind]
        return tuple(
            Move(labels[piece], divmod(corner + indents[piece], self.board.cols), path)
            for (piece, corner), path in zip(movers.tolist(), paths, strict=True)
        )

    def board_at(self, places: UInt32s) -> Board:
        """The board with its pieces at these places."""
        pieces = []
        for piece, corner in zip(self.pieces, self.graph.corner[places].tolist(), strict=True):
            row, col = divmod(corner, self.board.cols)
            pieces.append(moved(piece, row - piece.corner[0], col - piece.corner[1]))
        return replace(self.board, pieces=tuple(pieces), name=None)


@kernel
def _spell(
    graph: PlaceGraph,
    bitboard: Bitboard,
    at: UInt32s,
    pairs: UInt32s,
    movers: Int64s,
    letters: UInt8s,
) -> int:
    """Write each move's piece and corner, and its path followed by a space."""
    set_up(graph, bitboard, at)
    length = 0
    for move in range(len(pairs)):
        origin, target = pairs[move, 0], pairs[move, 1]
        piece = 0
        while piece < len(at) - 1 and at[piece] != origin:
            piece += 1
        movers[move, 0], movers[move, 1] = piece, graph.corner[origin]
        toggle(graph, bitboard, origin)
        toggle(graph, bitboard, target)
        at[piece] = target
        # Seen from the target, the earliest neighbour found is always a step nearer to it.
        count, here = reach(graph, bitboard, target), origin
        for rank in range(count):
            bitboard.seen[bitboard.found[rank]] = rank - count
        while here != target and bitboard.seen[here] < 0:
            way = _way_back(graph, bitboard, here)
            letters[length] = LETTERS[way]
            length += 1
            here = step_from(graph, here, way)
        for rank in range(count):
            bitboard.seen[bitboard.found[rank]] = 0
        letters[length] = ord(" ")
        length += 1
    return length


@inner
def _way_back(graph: PlaceGraph, bitboard: Bitboard, here: int) -> int:
    best = 0
    for way in range(1, 4):
        if bitboard.seen[step_from(graph, here, way)] < bitboard.seen[step_from(graph, here, best)]:
            best = way
    return best

"""A board as arrays for the kernels, and the moves that a position allows.

Pieces of one shape with no goal are interchangeable, and form a *kind*; a piece with a goal is a
kind by itself. A *place* is one kind at one corner, and a kind's *track* is all the places that
it could slide to on the empty board. A position is then a set of places, and a move is a pair of
them, whatever the shapes, walls, gates or rails.

Floor cells are numbered, and a set of them is a row of 64-bit words. The cells of a place are a
chain of *patches*, one for each word that it touches; the first has the place's own number, and on
a board of under 64 cells is the only one. Cell 0 stands for every wall and is always occupied.
Place 0, NOWHERE, covers it, so a step off the track is simply blocked.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from tilewright.core.arrays import Int32s, Int64s, UInt8s, UInt32s, UInt64s
from tilewright.core.errors import quoted
from tilewright.core.intrinsics import popcount, trailing_zeros
from tilewright.core.kernels import inner, kernel
from tilewright.klotski.board import Board
from tilewright.klotski.rules import METRICS, Cell, Metric, Move, directions_of, moved

NOWHERE = 0
MOVES, SLIDES, STEPS = range(3)

# A number that starts as a literal would compile each callee twice. This makes it a plain one.
plain_int: Callable[[Any], int] = np.int64  # type: ignore[assignment]

_LETTERS = tuple(b"UDLR")
_DOWN, _RIGHT = (-1, 1, 0, 0), (0, 0, -1, 1)


class Tracks(NamedTuple):
    metric: int
    step: UInt32s  # [4 * place + direction]: the next place
    bits: UInt64s  # [patch]: its cells
    word: UInt32s  # [patch]: the word that they lie in
    more: UInt32s  # [patch]: the next patch of the same place, or 0
    front_bits: UInt64s  # [4 * place + direction]: one patch of the cells that a step would enter
    front_word: UInt32s
    kind: UInt32s  # [place]
    corner: UInt32s  # [place]: row * columns + column
    first_place: UInt32s  # [kind], and one more entry for the end of the last track
    start: UInt32s  # [piece]: its place. The pieces of a kind are together, goal pieces first
    goal: UInt32s  # [goal piece]: its place, or NOWHERE if that is off its track


class Table(NamedTuple):
    """The working state of one thread: the occupied cells, and the last result of `reach`."""

    occupied: UInt64s
    found: UInt32s
    seen: Int64s  # [place]: the count of work when `reach` last met it
    work: Int64s  # One number: the places looked at so far, a clock that is the same everywhere


class Course:
    """A board's tracks, with what is needed to turn places back into the user's own moves."""

    def __init__(self, board: Board, metric: Metric) -> None:
        self.board = board
        kinds: dict[tuple[Cell | None, tuple[Cell, ...]], list[int]] = {}
        for index, piece in enumerate(board.pieces):
            kinds.setdefault((piece.goal, piece.shape), []).append(index)
        order = sorted(kinds, key=lambda kind: (kind[0] is None, -len(kind[1])))
        self.shapes = [shape for _, shape in order]
        self.kinds = [[board.pieces[index] for index in kinds[kind]] for kind in order]
        self.pieces = [piece for kind in self.kinds for piece in kind]
        self.cells = board.rows * board.cols - len(board.walls)
        self.tracks = self._lay_tracks(metric)
        self.places = int(self.tracks.first_place[-1])

    def new_table(self) -> Table:
        words = self.cells // 64 + 1
        found = np.empty(self.board.rows * self.board.cols + 1, np.uint32)
        seen, work = np.zeros(self.places, np.int64), np.ones(1, np.int64)
        return Table(np.empty(words, np.uint64), found, seen, work)

    def stranded_piece(self) -> str | None:
        """Words for a piece whose goal is off its track, if there is one."""
        for piece, goal in zip(self.pieces, self.tracks.goal.tolist(), strict=False):
            if goal == NOWHERE:
                return f"piece {quoted(piece.label)} has no way to its goal, even by itself"
        return None

    def spell(self, pairs: UInt32s) -> tuple[Move, ...]:
        """The moves for rows of (from, to) places, played from the start."""
        movers = np.empty((len(pairs), 2), np.int64)
        letters = np.empty(len(pairs) * (self.cells + 1), np.uint8)
        at = self.tracks.start.copy()
        length = _spell(self.tracks, self.new_table(), at, pairs, movers, letters)
        paths = letters[:length].tobytes().decode().split()
        cols = self.board.cols
        labels = [piece.label for piece in self.pieces]
        indents = [self.shapes[k][0][1] for k, kind in enumerate(self.kinds) for _ in kind]
        return tuple(
            [
                Move(labels[piece], divmod(corner + indents[piece], cols), path)
                for (piece, corner), path in zip(movers.tolist(), paths, strict=True)
            ]
        )

    def board_at(self, places: UInt32s) -> Board:
        """The board with its pieces at these places."""
        pieces = []
        for piece, corner in zip(self.pieces, self.tracks.corner[places].tolist(), strict=True):
            row, col = divmod(corner, self.board.cols)
            pieces.append(moved(piece, row - piece.corner[0], col - piece.corner[1]))
        return replace(self.board, pieces=tuple(pieces), name=None)

    def _lay_tracks(self, metric: Metric) -> Tracks:
        board = self.board
        floor = _floor_plan(board)
        tallest = max(shape[-1][0] for shape in self.shapes) + 1
        span = 1 if self.cells < 64 else tallest * board.cols // 64 + 2
        most = len(self.kinds) * self.cells + 1
        step, front_word = np.zeros((2, 4 * most), np.uint32)
        bits, front_bits = np.zeros(span * most, np.uint64), np.empty(4 * most, np.uint64)
        word, more = np.zeros((2, span * most), np.uint32)
        kind, corner = np.zeros((2, most), np.uint32)
        first_place = np.ones(len(self.kinds) + 1, np.uint32)
        start = np.empty(len(self.pieces), np.uint32)
        goal = np.empty(sum(piece.goal is not None for piece in self.pieces), np.uint32)
        by_place = (step, bits, word, more, front_bits, front_word, kind, corner)
        tracks = Tracks(METRICS.index(metric), *by_place, first_place, start, goal)
        _lay(tracks, floor, self._describe_kinds(), np.empty(board.rows * board.cols, np.uint32))
        return tracks

    def _describe_kinds(self) -> Int32s:
        """One list of numbers for `_lay`, since each further array costs microseconds."""
        cols, numbers = self.board.cols, []
        for shape, pieces in zip(self.shapes, self.kinds, strict=True):
            letters, goal = directions_of(pieces[0], self.board.rails), pieces[0].goal
            numbers += [0 if "U" in letters else 2, 4 if "L" in letters else 2]
            numbers += [goal[0] * cols + goal[1] if goal else -1, len(shape), len(pieces)]
            numbers += [number for cell in shape for number in cell]
            numbers += [p.cells[0][0] * cols + p.cells[0][1] - shape[0][1] for p in pieces]
        return np.array(numbers, np.int32)


def _floor_plan(board: Board) -> Int32s:
    """[row, column]: the cell's number, negative for a gate and 0 for a wall."""
    floor = np.ones((board.rows, board.cols), np.int32)
    for cell in board.walls:
        floor[cell] = 0
    floor *= floor.cumsum(dtype=np.int32).reshape(floor.shape)
    for cell in board.gates:
        floor[cell] *= -1
    return floor


@kernel
def _lay(tracks: Tracks, floor: Int32s, kinds: Int32s, place_at: UInt32s) -> None:
    """Number each kind's places, spreading from where its pieces stand."""
    cols = floor.shape[1]
    tracks.bits[NOWHERE] = 1
    read, piece, count = 0, 0, 1
    for kind in range(len(tracks.first_place) - 1):
        first_way, last_way, goal = kinds[read], kinds[read + 1], kinds[read + 2]
        shape = kinds[read + 5 : read + 5 + 2 * kinds[read + 3]]
        corners = kinds[read + 5 + len(shape) : read + 5 + len(shape) + kinds[read + 4]]
        read += 5 + len(shape) + len(corners)
        for corner in range(len(place_at)):
            place_at[corner] = NOWHERE
        place = count
        for corner in corners:
            place_at[corner] = tracks.start[piece] = count
            tracks.corner[count] = corner
            piece, count = piece + 1, count + 1
        while place < count:
            row, col = divmod(np.int64(tracks.corner[place]), cols)
            tracks.kind[place] = kind
            _fill_patches(tracks, floor, shape, place, row, col)
            for way in range(first_way, last_way):
                next_row, next_col = row + _DOWN[way], col + _RIGHT[way]
                if _lies_on_floor(floor, shape, next_row, next_col, goal >= 0):
                    corner = next_row * cols + next_col
                    if place_at[corner] == NOWHERE:
                        place_at[corner], tracks.corner[count] = count, corner
                        count += 1
                    tracks.step[4 * place + way] = place_at[corner]
            place += 1
        tracks.first_place[kind + 1] = count
        if goal >= 0:
            tracks.goal[kind] = place_at[goal]
    for place in range(count):
        for way in range(4):
            _fill_front(tracks, place, way)


@inner
def _lies_on_floor(floor: Int32s, shape: Int32s, top: int, left: int, may_pass_gates: bool) -> bool:
    for index in range(0, len(shape), 2):
        row, col = top + shape[index], left + shape[index + 1]
        if not (0 <= row < floor.shape[0] and 0 <= col < floor.shape[1]):
            return False
        if floor[row, col] == 0 or (floor[row, col] < 0 and not may_pass_gates):
            return False
    return True


@inner
def _fill_patches(
    tracks: Tracks, floor: Int32s, shape: Int32s, place: int, top: int, left: int
) -> None:
    patch = place
    for index in range(0, len(shape), 2):
        word, bit = divmod(abs(floor[top + shape[index], left + shape[index + 1]]), 64)
        if index and word != tracks.word[patch]:
            tracks.more[patch] = patch + len(tracks.kind)
            patch += len(tracks.kind)
        tracks.word[patch] = word
        tracks.bits[patch] |= np.uint64(1) << np.uint64(bit)


@inner
def _fill_front(tracks: Tracks, place: int, way: int) -> None:
    entered, ahead = np.uint64(0), tracks.step[4 * place + way]
    while not entered:
        entered, own = tracks.bits[ahead], np.uint32(place)
        while own:
            if tracks.word[own] == tracks.word[ahead]:
                entered &= ~tracks.bits[own]
            own = tracks.more[own]
        tracks.front_bits[4 * place + way] = entered
        tracks.front_word[4 * place + way] = tracks.word[ahead]
        ahead = tracks.more[ahead]


@inner
def step_from(tracks: Tracks, place: int, way: int) -> int:
    return int(tracks.step[np.uint64(4 * place + way)])


@inner
def toggle(tracks: Tracks, table: Table, place: int) -> None:
    """Put a piece on the table, or take it off."""
    patch = np.uint32(place)
    while patch:
        table.occupied[tracks.word[patch]] ^= tracks.bits[patch]
        patch = tracks.more[patch]


@inner
def set_up(tracks: Tracks, table: Table, places: UInt32s) -> None:
    for word in range(len(table.occupied)):
        table.occupied[word] = word == 0
    for place in places:
        toggle(tracks, table, place)


@inner
def overlap(tracks: Tracks, table: Table, place: int) -> int:
    """How many of a place's cells are occupied."""
    patch, cells = np.uint32(place), 0
    while True:
        cells += popcount(tracks.bits[patch] & table.occupied[tracks.word[patch]])
        patch = tracks.more[patch]
        if not patch:
            return int(cells)


@inner
def may_move(tracks: Tracks, table: Table, place: int) -> bool:
    """A quick test that spares `reach` most pieces. It errs only by saying yes."""
    open_sides = 0
    for way in range(4):
        side = np.uint64(4 * place + way)
        open_sides += _is_zero(tracks.front_bits[side] & table.occupied[tracks.front_word[side]])
    return open_sides > 0


@inner
def _is_zero(word: np.uint64) -> int:
    """1 or 0. As a comparison, the compiler would make it a branch that is often guessed wrong."""
    return int(trailing_zeros(word) >> 6)


@inner
def reach(tracks: Tracks, table: Table, origin: int) -> int:
    """List in `table.found` the origin, then the places one move from it, nearest first.

    Returns the length of the list. The piece at the origin must be on the table.
    """
    found, seen = table.found, table.seen
    found[0], count = origin, 1
    toggle(tracks, table, origin)
    if tracks.metric == MOVES:
        seen[origin] = now = table.work[0]
        done = 0
        while done < count:
            here = found[np.uint64(done)]
            for way in range(4):
                # Writing first and counting afterwards leaves the processor nothing to guess.
                found[np.uint64(count)] = place = step_from(tracks, here, way)
                count += _is_zero(np.uint64(overlap(tracks, table, place) + (seen[place] == now)))
                seen[place] = now
            done += 1
    else:
        for way in range(4):
            place = step_from(tracks, origin, way)
            while not overlap(tracks, table, place):
                found[count] = place
                count += 1
                if tracks.metric == STEPS:
                    break
                place = step_from(tracks, place, way)
    toggle(tracks, table, origin)
    table.work[0] += count
    return count


@kernel
def _spell(
    tracks: Tracks, table: Table, at: UInt32s, pairs: UInt32s, movers: Int64s, letters: UInt8s
) -> int:
    """Write each move's piece and corner, and its path followed by a space."""
    set_up(tracks, table, at)
    length = 0
    for move in range(len(pairs)):
        origin, target = pairs[move, 0], pairs[move, 1]
        piece = 0
        while piece < len(at) - 1 and at[piece] != origin:
            piece += 1
        movers[move, 0], movers[move, 1] = piece, tracks.corner[origin]
        toggle(tracks, table, origin)
        toggle(tracks, table, target)
        at[piece] = target
        # Seen from the target, the earliest neighbour found is always a step nearer to it.
        count, here = reach(tracks, table, target), origin
        for rank in range(count):
            table.seen[table.found[rank]] = rank - count
        while here != target and table.seen[here] < 0:
            way = _way_back(tracks, table, here)
            letters[length] = _LETTERS[way]
            length += 1
            here = step_from(tracks, here, way)
        for rank in range(count):
            table.seen[table.found[rank]] = 0
        letters[length] = ord(" ")
        length += 1
    return length


@inner
def _way_back(tracks: Tracks, table: Table, here: int) -> int:
    best = 0
    for way in range(1, 4):
        if table.seen[step_from(tracks, here, way)] < table.seen[step_from(tracks, here, best)]:
            best = way
    return best

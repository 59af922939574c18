"""The search engine for small, crowded boards, such as all the classic ones of 4x5 cells.

With at most 64 places, a position is one word with a bit for each place. What a piece can do
depends only on its place and on where the *gaps* are, and a crowded board has few patterns of
gaps. So each answer is worked out once, by the general rules, and then looked up.

A key is three words: the position, its mirror image and its gaps. A slot of the hash table holds
the lesser of the first two, so on a symmetric board only one of each mirrored pair is searched.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.core.arrays import Bools, UInt32s, UInt64s
from tilewright.core.jit.intrinsics import trailing_zeros
from tilewright.core.jit.kernels import inner, kernel
from tilewright.klotski.compiled.bitboard import Bitboard, reach
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.compiled.places import MOVES, PlaceGraph
from tilewright.klotski.exact.search import HEAD, INDEXED, NOT_FOUND, ROOM, TAIL, WORK, Store

_MOST_PATTERNS = 1200
_POSITIONS_IN_SLICE = 200_000
_KEY = np.dtype([("position", np.uint64), ("image", np.uint64), ("gaps", np.uint64)])
_ZERO, _ONE, _HALF_WORD = np.uint64(0), np.uint64(1), np.uint64(32)
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_BINOMIALS = np.array(
    [[math.comb(n, k + 1) % 2**32 for n in range(63)] for k in range(64)], np.uint32
)


class Memo(NamedTuple):
    """What is known about each pattern of gaps. Sets of places are bits."""

    is_known: Bools  # [pattern]
    movable: UInt64s  # [pattern]: the places that have a move
    targets: UInt64s  # [pattern, place]: where it can go
    image: UInt64s  # [place]: the bit of its mirror image
    binomials: UInt32s


def suits(model: Model) -> bool:
    return model.places <= 64 and model.cells < 64 and _patterns(model) <= _MOST_PATTERNS


class SmallEngine:
    slot_type = np.uint64

    def __init__(self, model: Model) -> None:
        self._model = model
        self._bitboard = model.new_bitboard()
        self._images = _mirror_images(model)
        self._goal = np.uint64(sum({1 << place for place in model.graph.goal.tolist()}))
        self.most_moves = len(model.pieces) * model.places
        patterns = _patterns(model)
        self._memo = Memo(
            is_known=np.zeros(patterns, bool),
            movable=np.empty(patterns, np.uint64),
            targets=np.empty((patterns, 64), np.uint64),
            image=_ONE << np.array(self._images, np.uint64),
            binomials=_BINOMIALS,
        )

    def start(self) -> UInt64s:
        graph = self._model.graph
        position = image = 0
        gaps, covers = (2 << self._model.cells) - 2, graph.bits.data
        for place in graph.start.tolist():
            position |= 1 << place
            image |= 1 << self._images[place]
            gaps ^= covers[place]
        return np.array([[position, image, gaps]], np.uint64)

    def advance(self, store: Store, stop_at_goal: bool) -> int:
        goal = self._goal if stop_at_goal else _ONE  # No piece is ever NOWHERE.
        store = store._replace(keys=_by_name(store.keys))
        return _advance(self._model.graph, self._bitboard, self._memo, store, goal)

    def moves_along(self, keys: UInt64s) -> UInt32s:
        positions = _by_name(keys)["position"]
        pairs = np.empty((len(keys) - 1, 2), np.uint32)
        changed = positions[:-1] ^ positions[1:]
        pairs[:, 0] = np.bitwise_count((changed & positions[:-1]) - _ONE)
        pairs[:, 1] = np.bitwise_count((changed & positions[1:]) - _ONE)
        return pairs


def _by_name(keys: UInt64s) -> NDArray[Any]:
    """The same memory, with a record for each key."""
    return keys.view(_KEY).ravel()


def _patterns(model: Model) -> int:
    return math.comb(model.cells, sum([len(piece.cells) for piece in model.pieces]))


def _mirror_images(model: Model) -> list[int]:
    """Each place's mirror image, or the place itself unless the whole puzzle is symmetric."""
    graph, cols = model.graph, model.board.cols
    corners, firsts = graph.corner[: model.places].tolist(), graph.first_place.tolist()
    images, unfolded = [0], list(range(model.places))
    for kind, shape in enumerate(model.shapes):
        last_col = max([col for _, col in shape])
        if any((row, last_col - col) not in shape for row, col in shape):
            return unfolded
        places = range(firsts[kind], firsts[kind + 1])
        place_at = {corners[place]: place for place in places}
        images += [place_at.get(c + cols - 1 - last_col - 2 * (c % cols), 0) for c in place_at]
    symmetric = all(images[1:]) and all(images[place] == place for place in graph.goal.tolist())
    return images if symmetric else unfolded


@kernel
def _advance(
    graph: PlaceGraph, bitboard: Bitboard, memo: Memo, store: Store, goal: np.uint64
) -> int:
    keys, parents, slots, cursor = store
    head, tail, room = cursor[HEAD], cursor[TAIL], cursor[ROOM]
    for waiting in range(cursor[INDEXED], tail):
        _insert(slots, min(keys[waiting].position, keys[waiting].image))
    room = min(room, tail + _POSITIONS_IN_SLICE)
    while head < tail <= room:
        key = keys[np.uint64(head)]
        pattern = _pattern_of(memo, key.gaps)
        if not memo.is_known[pattern]:
            _work_out(graph, bitboard, memo, pattern, key.gaps)
        movers = key.position & memo.movable[pattern]
        if graph.metric == MOVES and head > 0:
            movers &= keys[parents[head]].position  # Never the same piece twice in a row.
        while movers:
            origin = np.uint64(trailing_zeros(movers))
            movers &= movers - _ONE
            targets = memo.targets[pattern, origin]
            while targets:
                target = np.uint64(trailing_zeros(targets))
                targets &= targets - _ONE
                position = key.position ^ _ONE << origin ^ _ONE << target
                image = key.image ^ memo.image[origin] ^ memo.image[target]
                gaps = key.gaps ^ graph.bits[origin] ^ graph.bits[target]
                child, parents[np.uint64(tail)] = keys[np.uint64(tail)], head
                child.position, child.image, child.gaps = position, image, gaps
                if position & goal == goal:
                    cursor[HEAD], cursor[TAIL] = head + 1, tail + 1
                    return int(tail)
                tail += _insert(slots, min(position, image))
        head += 1
    cursor[WORK] += head - cursor[HEAD]
    cursor[HEAD], cursor[TAIL], cursor[INDEXED] = head, tail, tail
    return NOT_FOUND


@inner
def _pattern_of(memo: Memo, gaps: np.uint64) -> np.uint64:
    """The rank of a set of gaps among all sets of as many cells."""
    pattern, counted = _ZERO, _ZERO
    while gaps:
        pattern += memo.binomials[counted, np.uint64(trailing_zeros(gaps >> _ONE))]
        gaps &= gaps - _ONE
        counted += _ONE
    return pattern


@inner
def _work_out(
    graph: PlaceGraph, bitboard: Bitboard, memo: Memo, pattern: np.uint64, gaps: np.uint64
) -> None:
    bitboard.occupied[0], movable = ~gaps, _ZERO
    # As `may_move`, but for one word and with no branch, which is quicker.
    for place in range(1, len(memo.image)):
        in_the_way = ~gaps
        for way in range(4):
            in_the_way = min(in_the_way, graph.front_bits[np.uint64(4 * place + way)] & ~gaps)
        in_the_way |= graph.bits[np.uint64(place)] & gaps
        movable |= np.uint64(in_the_way == 0) << np.uint64(place)
    memo.is_known[pattern], memo.movable[pattern] = True, movable
    while movable:
        origin, targets = trailing_zeros(movable), _ZERO
        movable &= movable - _ONE
        for rank in range(1, reach(graph, bitboard, origin)):
            targets |= _ONE << np.uint64(bitboard.found[rank])
        memo.targets[pattern, origin] = targets


@inner
def _insert(slots: UInt64s, word: np.uint64) -> bool:
    """Put a word into the hash table, and say whether it was new."""
    slot = (word * _GOLDEN >> _HALF_WORD) * np.uint64(len(slots)) >> _HALF_WORD
    # One test for both ways to stop, as the processor cannot foresee which it will be.
    while min(slots[slot], slots[slot] ^ word) != 0:
        slot = slot + _ONE if slot + _ONE < np.uint64(len(slots)) else _ZERO
    is_new = slots[slot] == 0
    slots[slot] = word
    return bool(is_new)

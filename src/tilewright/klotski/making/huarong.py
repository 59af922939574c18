"""Huarong Dao levels, drawn from all that there are.

A level has the traditional set: the 2x2 piece, five of two cells and four of one. For one choice
of how many lie flat, a search from every solved position gives the optimum of all the others.
"""

import functools
from collections.abc import Iterator
from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Bools, Int64s, UInt32s
from tilewright.core.control import Run
from tilewright.core.lengths import share_out
from tilewright.klotski import catalogue
from tilewright.klotski.board import Board
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.exact.general_engine import GeneralEngine
from tilewright.klotski.exact.search import Search
from tilewright.klotski.options import DEFAULT_MEMORY
from tilewright.klotski.rules import Metric

LONGEST: dict[Metric, int] = {"moves": 138, "slides": 150, "steps": 179}

_COLS = 4
# A solved board for each number of flat pieces, from none to five.
_SETS = (
    "BCDG/BCDH/I..J/EAAF/EAAF",
    "BBGH/CDIJ/CD../EAAF/EAAF",
    "BBCC/DGHI/DJ../EAAF/EAAF",
    "BBCC/DDGH/IJ../EAAF/EAAF",
    "BBCC/DDEE/GH../FAAI/FAAJ",
    "BBCC/DDEE/FF../GAAH/IAAJ",
)


class _Stock(NamedTuple):
    """Every board of one set of pieces, without mirror images."""

    model: Model
    places: UInt32s  # [board, piece]
    lengths: Int64s
    is_new: Bools


def levels(lengths: range, count: int, metric: Metric, run: Run) -> Iterator[tuple[Board, int]]:
    """Boards with their optima. A built-in level is among them only if there is no other."""
    stocks = [_stock(Model(Board.parse(text), metric), run) for text in _SETS]
    stock_of = np.concatenate([np.full(len(s.lengths), n) for n, s in enumerate(stocks)])
    places = np.concatenate([stock.places for stock in stocks])
    optima = np.concatenate([stock.lengths for stock in stocks])
    is_new = np.concatenate([stock.is_new for stock in stocks])
    random = np.random.default_rng(run.seed)
    are_enough_new = np.isin(optima[is_new], lengths).sum() >= count
    counts = np.bincount(optima[is_new] if are_enough_new else optima, minlength=lengths.stop)
    for length, share in share_out(count, {n: int(counts[n]) for n in lengths}, random).items():
        order = random.permutation(np.flatnonzero(optima == length))
        for index in order[np.argsort(~is_new[order], kind="stable")][:share]:
            yield _relabelled(stocks[stock_of[index]].model.board_at(places[index])), length


def _stock(model: Model, run: Run) -> _Stock:
    engine = GeneralEngine(model)
    search = Search(engine, engine.keys_of(_solved_positions(model)), DEFAULT_MEMORY, run)
    search.explore()
    places, sizes = engine.places_of(search.keys), search.layer_sizes()
    kinds, corners = model.graph.kind[places], model.graph.corner[places].astype(np.int64)
    sizes_of_kinds = np.array([kind[0].size for kind in model.kinds])
    layouts, firsts = np.unique(_layouts(corners, sizes_of_kinds[kinds]), return_index=True)
    lengths = np.repeat(np.arange(len(sizes)), sizes)
    return _Stock(model, places[firsts], lengths[firsts], ~np.isin(layouts, _built_in_layouts()))


def _layouts(corners: Int64s, sizes: Int64s) -> Int64s:
    """A number for each board, which is also its mirror image's: 3 bits of size at each corner."""
    heights, widths = np.moveaxis(sizes, -1, 0)
    mirrored = corners + _COLS - widths - 2 * (corners % _COLS)
    own, other = (((2 * heights + widths) << 3 * at).sum(axis=-1) for at in (corners, mirrored))
    return np.asarray(np.minimum(own, other))


@functools.cache
def _built_in_layouts() -> Int64s:
    boards = [level.board for level in catalogue.levels()]
    sets = [b.pieces for b in boards if (b.rows, b.cols, len(b.pieces)) == (5, _COLS, 10)]
    corners = np.array([[p.corner for p in pieces] for pieces in sets]) @ [_COLS, 1]
    return _layouts(corners, np.array([[piece.size for piece in pieces] for pieces in sets]))


def _solved_positions(model: Model) -> UInt32s:
    """Every way to set the other pieces round the goal piece, as rows of places."""
    graph = model.graph
    positions = graph.goal[np.newaxis]
    for kind in graph.kind[graph.start[1:]]:
        places = np.arange(*graph.first_place[kind : kind + 2], dtype=np.uint32)
        occupied = np.bitwise_or.reduce(graph.bits[positions], axis=1)
        is_free = occupied[:, np.newaxis] & graph.bits[places] == 0
        rows, choices = np.nonzero(is_free & (places > positions[:, -1:]))
        positions = np.column_stack([positions[rows], places[choices]])
    return positions


def _relabelled(board: Board) -> Board:
    """The goal piece as A, and the others in reading order."""
    pieces = sorted(board.pieces, key=lambda piece: piece.goal is None)
    named = (replace(p, label=label) for p, label in zip(pieces, ascii_uppercase, strict=False))
    return replace(board, pieces=tuple(named))

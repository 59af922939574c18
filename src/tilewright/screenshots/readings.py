"""The ways to read a board: which cell is the gap, if any, and where each tile belongs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tilewright.core.arrays import Float32s, Float64s, Int64s, UInt8s
from tilewright.core.messages import Message
from tilewright.jigsaw._boards import (
    Candidate,
    Joins,
    Likelihoods,
    best_layout,
    best_score,
    likely_layouts,
)
from tilewright.screenshots.gaps import NETWORK, gap_features, missing_odds
from tilewright.screenshots.thumbnails import reference_places, thumbnail_places
from tilewright.vision.likeness import alike_groups, alike_pairs

NO_GAP = -1
SURE = 0.97

_TEMPER = 0.7  # A tile's joins are not independent, so their plain sum claims too much.
_GAPS_TRIED, _GAP_ODDS_TRIED = 4, 9
_BEAM_WORK = 20_000  # The beam's width times the number of tiles.
_QUICK_BEAM = 200
_ODDS_KEPT = 14
_FEWEST_KEPT = 200  # So that some are an odd number of swaps from the best.
_DISCORD = 2
_AT_HOME = 1.5  # Too little to make a reading sure: a stuck player may have swapped look-alikes.
_FEWEST_AT_HOME = 5
_ALIKE = 3.5  # In levels, at every pixel of the sketches.


@dataclass(frozen=True)
class Readings:
    """Layouts with their log odds and their gaps. A tile is named by its cell on the screen."""

    layouts: Int64s
    odds: Float64s
    gaps: Int64s

    @property
    def chances(self) -> Float64s:
        weights = np.exp(self.odds - self.odds.max())
        chances: Float64s = weights / weights.sum()
        return chances


class _Guess(NamedTuple):
    gap: int
    odds: float
    likelihoods: Likelihoods


def read_board(board: Candidate, matches: Float32s | None, gap: int | None = None) -> Readings:
    """`matches` are the `matched_places`, and `gap` is a cell that is known to be empty."""
    joins, alike = board.clearest_joins, look_alikes(board)
    places = np.zeros_like(joins.across) if matches is None else matches
    at_home = _home_odds(board, joins, places)
    odds = np.append(NETWORK(gap_features(board)), 0)  # The last is that of NO_GAP.
    likeliest = np.argsort(-odds[:-1], kind="stable")[:_GAPS_TRIED].tolist()
    tried = [cell for cell in likeliest if odds[cell] > odds[likeliest[0]] - _GAP_ODDS_TRIED]
    guesses = [
        _Guess(cell, float(odds[cell]), _likelihoods(board, joins, places + at_home, cell))
        for cell in ([*tried, NO_GAP] if gap is None else [gap])
    ]
    rough = [guess.odds + best_score(guess.likelihoods, _QUICK_BEAM) for guess in guesses]
    found = []
    for guess, score in zip(guesses, rough, strict=True):
        width = _BEAM_WORK // board.count if score > max(rough) - _ODDS_KEPT else 1
        layouts = likely_layouts(guess.likelihoods, width, without_gap(alike, guess.gap))
        scores = guess.likelihoods.scores(layouts).astype(np.float64) + guess.odds
        if matches is None:
            for rolled in _rolled_at_plain_lines(board, layouts[0], guess.gap):
                undone = np.trace(at_home[:, layouts[0]] - at_home[:, rolled])
                layouts = np.vstack([layouts, rolled])
                scores = np.append(scores, scores[0] - 1 - _TEMPER * max(undone, 0))
        kept = (scores > scores[0] - _ODDS_KEPT) | (np.arange(len(scores)) < _FEWEST_KEPT)
        found.append((layouts[kept], scores[kept], np.full(kept.sum(), guess.gap)))
    layouts, scores, gaps = map(np.concatenate, zip(*found, strict=True))
    return Readings(layouts, scores, gaps)


def matched_places(
    board: Candidate, reference: UInt8s | None
) -> tuple[Float32s | None, tuple[Message, ...]]:
    """Return what the finished picture, or else a thumbnail, says of each tile in each cell."""
    if reference is not None and (places := reference_places(board, reference)) is not None:
        return places, ()
    unused = Message("reference_unused", "`reference` does not show these tiles, and was not used.")
    notes = () if reference is None else (unused,)
    if (places := thumbnail_places(board)) is not None:
        # It may be a small copy of the board as it is now.
        alone = Likelihoods.of_joins(board.cells.shape, board.clearest_joins)
        layout = best_layout(Likelihoods(alone.shape, alone.joins, 3 * places), _QUICK_BEAM)
        if alone.scores(layout[None])[0] > best_score(alone, _QUICK_BEAM) - _DISCORD * board.count:
            return places, notes
    return None, notes


def look_alikes(board: Candidate) -> list[list[int]]:
    """Return the groups of tiles that nothing on the screen tells apart."""
    return alike_groups(alike_pairs(board.sketches, _ALIKE))


def without_gap(groups: list[list[int]], gap: int) -> list[list[int]]:
    groups = [[tile for tile in group if tile != gap] for group in groups]
    return [group for group in groups if len(group) > 1]


def _rolled_at_plain_lines(board: Candidate, layout: Int64s, gap: int) -> Iterator[Int64s]:
    """A band of one plain colour right across the picture may as well be its two margins."""
    table = layout.reshape(board.cells.shape)
    for axis in (0, 1):
        bands, sketches = table.swapaxes(0, axis), board.sketches.swapaxes(1, axis + 1)
        for line in range(1, len(bands)):
            before, after = (band[band != gap] for band in bands[line - 1 : line + 1])
            colours = np.vstack([sketches[before, -1, 1:-1], sketches[after, 0, 1:-1]])
            off_colour = np.abs(colours - np.median(colours, axis=(0, 1))).max(axis=2)
            if np.quantile(off_colour, 0.85) < _ALIKE:
                yield np.roll(table, -line, axis).ravel()


def _home_odds(board: Candidate, joins: Joins, places: Float32s) -> Float32s:
    """On a board that is partly finished, a tile is likelier to belong where it is."""
    at_home = _AT_HOME * np.eye(board.count, dtype=np.float32)
    layout = best_layout(Likelihoods(board.cells.shape, joins, places + at_home), _QUICK_BEAM)
    stay = np.count_nonzero(layout == np.arange(board.count))
    return at_home if stay >= max(board.count / 3, _FEWEST_AT_HOME) else np.zeros_like(at_home)


def _likelihoods(board: Candidate, joins: Joins, places: Float32s, gap: int) -> Likelihoods:
    places = _TEMPER * places
    if gap != NO_GAP:
        joins = joins.without(gap)
        places[:, gap] = missing_odds(board.cells.shape, gap) + np.log(board.count)
    tempered = Joins(*(_TEMPER * _beyond_rivals(each) for each in joins))
    return Likelihoods(board.cells.shape, tempered, places)


def _beyond_rivals(joins: Float32s) -> Float32s:
    """A side that joins many others well, as plain sky does, says little about any of them."""
    odds = np.exp(joins, dtype=np.float64)
    np.fill_diagonal(odds, 0)
    rivals = [(odds.sum(axis, keepdims=True) - odds) / (len(odds) - 2) for axis in (0, 1)]
    return np.asarray(joins - np.log(np.maximum(rivals, 1)).mean(axis=0), np.float32)

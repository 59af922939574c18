"""Solving one reading: compare the edges, find the frame, search, and choose the border."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tilewright.core.arrays import Int64s
from tilewright.core.control import Run
from tilewright.core.errors import InputError
from tilewright.core.jit.rng import stream
from tilewright.core.messages import Message
from tilewright.core.pictures import to_rgb
from tilewright.jigsaw.costs.table import UNIT
from tilewright.jigsaw.grid import check_piece_count
from tilewright.jigsaw.inputs.pieces import Pieces, in_frame, without_blanks
from tilewright.jigsaw.packing import as_shown
from tilewright.jigsaw.pins import checked_pins, pinned_poses
from tilewright.jigsaw.poses import EMPTY, first_poses, pieces_of, renumbered, table_moved
from tilewright.jigsaw.reference.assignment import reassigned
from tilewright.jigsaw.reference.matching import match_reference
from tilewright.jigsaw.request import Request
from tilewright.jigsaw.seams.measures import Comparison, Measure, for_photographs, of_function
from tilewright.jigsaw.search.annealing import Chain
from tilewright.jigsaw.search.belonging import without_misfits
from tilewright.jigsaw.search.chains import FRAME_STREAM, best_chain
from tilewright.jigsaw.search.frames import PAPER, Prior, find_frame, plainest_frame
from tilewright.jigsaw.search.groups import groups_of, set_apart
from tilewright.jigsaw.search.islands import find_islands
from tilewright.jigsaw.search.lines import order_lines
from tilewright.jigsaw.search.placement import Frame, energy_of
from tilewright.jigsaw.verdict.score import Attempt, Reading, as_it_lies
from tilewright.jigsaw.verdict.solved import Solved

_CLEAR_LEAD = 1.8  # How much likelier another border must be, to overrule the lowest energy.
_MOSTLY_JOINED = 0.9  # In confidence.
_FIRM_JOIN, _FIRM_COST = 1.5, -0.45
_ROOM_TO_SPREAD = 3  # Cells for each piece.
_MOST_LEVELS = 2**25  # Of single lines of pixels, in all.


def attempt_beside(
    earlier: Sequence[Attempt], reading: Reading, request: Request, run: Run
) -> Attempt | None:
    """Return a reading, solved, or None if it would only repeat one in the sheet's own shape."""
    for each in earlier:
        has_its_grid = each.reading.pieces is reading.with_blanks
        if each.comparison and has_its_grid and len(reading.pieces) > 1:
            search = _Search.of(reading, request, run)
            are_all = len(reading.pieces) == len(each.reading.pieces)
            comparison = each.comparison if are_all else search.compare()
            if comparison and search.frame(comparison)[0] == each.pictures[0].poses.shape:
                return None
            return attempt(reading, request, run, comparison)
    return attempt(reading, request, run)


def attempt(
    reading: Reading, request: Request, run: Run, known: Comparison | None = None
) -> Attempt:
    """Return a reading, solved. `known` is its comparison from an earlier attempt, if any."""
    pieces, asked = reading.pieces, request.method.measure
    if reading.measure is None:
        return Attempt(reading, (as_it_lies(pieces),))
    if _are_lines(pieces) and request.is_usual:
        return _of_lines(reading, run)
    if asked != "auto":
        measure = for_photographs(asked) if isinstance(asked, str) else of_function(asked)
        reading, known = replace(reading, measure=measure), None
    search = _Search.of(reading, request, run)
    pinned = search.pinned()
    comparison = known or (search.compare() if len(pieces) > 1 else None)
    if comparison is None:
        reason = Message(
            "stopped_comparing", "{reason} while comparing the edges", reason=run.stop_reason
        )
        return Attempt(
            reading, (search.unsolved(pinned),), reason=reason if len(pieces) > 1 else None
        )
    pictures, advice = search.mixed_pictures(comparison) if request.is_mixed else [], []
    if pieces.interlock:
        pictures = pictures or [search.picture(comparison, pinned)]
        if not request.pins:
            pictures = [search.as_on_the_table(each, comparison) for each in pictures]
    elif request.reference is not None:
        pictures = search.like_reference(comparison, pinned)
    is_held = pieces.interlock and request.pins
    if request.reference is not None and not (is_held or any(p.has_reference for p in pictures)):
        advice.append(
            Message(
                "reference_differs",
                "The pieces are not like the `reference`, so it was not used. It must show "
                "the whole picture, and little else.",
            )
        )
    pictures = pictures or [search.picture(comparison, pinned)]
    pictures.sort(key=lambda solved: np.sum(solved.poses >= 0), reverse=True)
    frame = pictures[0].poses.shape
    if reading.with_blanks and len(pieces) < math.prod(frame) <= len(reading.with_blanks):
        filled = in_frame(without_blanks(reading.with_blanks, math.prod(frame)), *frame)
        return attempt(replace(reading, pieces=filled), request, run)
    return Attempt(reading, tuple(pictures), comparison, tuple(advice))


@dataclass
class _Search:
    """A search among some of the pieces, whose `numbers` it lists. Within it they count from 0."""

    pieces: Pieces
    numbers: Int64s
    measure: Measure
    request: Request
    run: Run

    @classmethod
    def of(cls, reading: Reading, request: Request, run: Run) -> "_Search":
        assert reading.measure is not None
        return cls(reading.pieces, np.arange(len(reading.pieces)), reading.measure, request, run)

    @property
    def turns(self) -> int:
        return self.pieces.ways_round(self.request.rotate)

    @property
    def faces(self) -> int:
        return 2 if self.request.mirror else 1

    @property
    def prior(self) -> Prior:
        return _prior(self.pieces, self.measure.kind)

    def pinned(self) -> Int64s | None:
        """Return a table of the pinned poses, or None while the frame is unknown."""
        pieces = self.pieces
        pins = checked_pins(self.request.pins, pieces, self.turns, self.faces)
        if pieces.rows and pieces.cols:
            return pinned_poses(pins, (pieces.rows, pieces.cols), self.faces)
        if pins:
            raise InputError(
                "pins_need_frame", "pins name cells, so the rows and columns must be given too"
            )
        return None

    def compare(self) -> Comparison | None:
        are_all = len(self.numbers) == len(self.pieces)
        pieces = self.pieces if are_all else self.pieces.subset(self.numbers)
        return self.measure.compare(pieces, self.turns, self.faces, self.run)

    def frame(self, comparison: Comparison) -> tuple[Frame, float]:
        """Return the likeliest rows and columns, and their chance."""
        rng = stream(self.run.seed, FRAME_STREAM)
        return find_frame(comparison.costs, self.prior, rng, self.run)

    def picture(self, comparison: Comparison, pinned: Int64s | None) -> Solved:
        costs, method, frame_chance = comparison.costs, self.request.method, 1.0
        if pinned is None:
            frame, frame_chance = self.frame(comparison)
            pinned = np.full(frame, EMPTY)
        chain, states = best_chain(costs, pinned, method, self.run, self._report)
        self._check(chain.best, pinned)
        poses = without_misfits(costs, chain.best) if self.request.is_mixed else chain.best
        solved = replace(self._solved(comparison, poses), energy=chain.best_energy / UNIT)
        states = [renumbered(state, self.numbers, self.faces) for state in states]
        solved = replace(solved, frame_chance=frame_chance, states=states, history=chain.history)
        # The published measures keep their lowest energy.
        if np.all(pinned == EMPTY) and method.measure == "auto":
            for _ in range(2):  # A margin tells one border only once the other is right.
                solved = self._opened_at_border(solved, comparison)
        return solved

    def _opened_at_border(self, solved: Solved, comparison: Comparison) -> Solved:
        shift = [
            (len(chances) - 1 - int(chances.argmax()))
            * bool(chances.max() > _CLEAR_LEAD * chances[-1])
            for chances in solved.border_chances
        ]
        if not any(shift):
            return solved
        rolled = self._solved(comparison, np.roll(solved.own_poses, shift, (0, 1)))
        return replace(solved, own_poses=rolled.own_poses, energy=rolled.energy, drops=rolled.drops)

    def as_on_the_table(self, solved: Solved, comparison: Comparison) -> Solved:
        """Return a cardboard puzzle the right way up or, if much of it is missing, its groups."""
        from tilewright.jigsaw.reference.upright import turns_to_upright

        turn, has_reference = turns_to_upright(solved, self.request.reference)
        if self.pieces.rows and turn % 2 and not has_reference:
            turn = 0
        is_partial = solved.is_open and solved.seams.confidence.mean() < _MOSTLY_JOINED
        if is_partial and not self.pieces.rows and len(groups := _firm_groups(solved)) > 1:
            if not self.request.is_mixed and not self.run.should_stop():
                # In a tight frame, one group may lie where another should grow.
                side = math.ceil(math.sqrt(_ROOM_TO_SPREAD * len(self.numbers)))
                solved = self.picture(comparison, np.full((side, side), EMPTY))
                groups = _firm_groups(solved)
            solved = replace(solved, own_poses=set_apart(groups), states=())
        states = [table_moved(state, turn) for state in solved.states]
        poses = table_moved(solved.own_poses, turn)
        return replace(solved, own_poses=poses, states=states, has_reference=has_reference)

    def like_reference(self, comparison: Comparison, pinned: Int64s | None) -> list[Solved]:
        """The search fills in round the clear matches, and what it leaves in doubt is assigned."""
        assert self.request.reference is not None
        costs = comparison.costs
        match = match_reference(self.request.reference, self.pieces.pixels, costs, pinned, self.run)
        if match is None:
            return []
        searched = self.picture(comparison, match.anchors)
        poses = reassigned(match, searched, costs, self.run)
        self._check(poses, match.pinned)
        solved = self._solved(comparison, poses)
        return [
            replace(solved, has_reference=True, states=searched.states, history=searched.history)
        ]

    def mixed_pictures(self, comparison: Comparison) -> list[Solved]:
        """Each island is solved again in its own frame, with its pick of the unclaimed pieces."""
        rng = stream(self.run.seed, FRAME_STREAM)
        islands = find_islands(comparison.costs, self.request.picture_count, rng, self.run)
        claimed = np.zeros(len(self.numbers), bool)
        for island in islands:
            claimed[island.own] = True
        if self.run.should_stop() and claimed.mean() < 0.5:
            return []  # One quick layout of them all shows more.
        pictures: list[Solved] = []
        for island in islands:
            claimed[island.own] = False
            search = replace(self, numbers=np.flatnonzero(~claimed))
            own = None
            if not self.run.should_stop():
                own = search.compare() if claimed.any() else comparison
            if own is None:
                poses = np.where(claimed[pieces_of(island.poses, self.faces)], EMPTY, island.poses)
                solved = replace(self._solved(comparison, poses), frame_chance=0)
            else:
                frame = self._given_frame() or island.poses.shape
                solved = self._reframed(search.picture(own, np.full(frame, EMPTY)))
            claimed[pieces_of(solved.poses[solved.poses >= 0], self.faces)] = True
            pictures.append(solved)
        return [solved for solved in pictures if np.any(solved.poses >= 0)]

    def _reframed(self, solved: Solved) -> Solved:
        """Missing pieces can mislead an island's growth, so its own pieces choose a frame too."""
        placed = np.sort(pieces_of(solved.poses[solved.poses >= 0], self.faces))
        if not 1 < len(placed) < solved.poses.size or self._given_frame() or self.run.should_stop():
            return solved
        search = replace(self, numbers=placed)
        comparison = search.compare()
        again = solved if comparison is None else search.picture(comparison, None)
        # The seams that are likely to be right, less half a seam for each cell of the frame.
        return max(
            solved, again, key=lambda each: each.seams.confidence.sum() - each.poses.size / 2
        )

    def _given_frame(self) -> Frame | None:
        """Return that of each of several pictures. On a sheet, rows and columns are the sheet's."""
        _, rows, cols, _ = self.request.hints
        if rows is None or cols is None or self.pieces.grid:
            return None
        check_piece_count(rows * cols)
        return rows, cols

    def unsolved(self, pinned: Int64s | None) -> Solved:
        """Return the pieces in their input order: for a single one, or when stopped early."""
        frame = plainest_frame(len(self.pieces), self.prior)
        poses = np.full(frame, EMPTY) if pinned is None else pinned.copy()
        loose = np.setdiff1d(self.numbers, pieces_of(poses, self.faces))
        poses.flat[np.flatnonzero(poses == EMPTY)[: len(loose)]] = first_poses(loose, self.faces)
        nothing = np.zeros(poses[:, 1:].shape), np.zeros(poses[1:].shape)
        return Solved(self.pieces, self.numbers, poses, self.faces, stated=nothing)

    def _solved(self, comparison: Comparison, poses: Int64s) -> Solved:
        costs, drops = comparison.costs, None
        if (own := comparison.drops(poses)) is not None:
            every = np.zeros(len(self.pieces), int)
            every[self.numbers] = own
            drops = tuple(every.tolist())
        energy, blank = energy_of(costs, poses) / UNIT, comparison.blank.tolist()
        return Solved(
            self.pieces,
            self.numbers,
            poses,
            self.faces,
            costs,
            self.measure.kind,
            energy,
            blank=blank,
            drops=drops,
            joins=comparison.joins,
        )

    def _check(self, poses: Int64s, pinned: Int64s) -> None:
        """The rules: each piece once if there is room, turned only as it may be, and pins kept."""
        table = renumbered(poses, self.numbers, self.faces)
        table = table[table >= 0]
        each_once = (
            len(np.unique(pieces_of(table, self.faces)))
            == len(table)
            == min(poses.size, len(self.numbers))
        )
        pins_kept = np.all((pinned == EMPTY) | (pinned == poses))
        if not (each_once and pins_kept) or np.any(table % (4 // self.turns)):
            raise RuntimeError("the solver's layout breaks the rules; please report this")

    def _report(self, chain: Chain) -> None:
        if self.run.report_is_due("annealing"):
            poses = renumbered(chain.poses, self.numbers, self.faces)
            layout, turns, mirrored = as_shown(poses, self.faces, self.pieces, self.request.turn)
            self.run.report(
                "annealing",
                chain.fraction,
                energy=chain.energy / UNIT,
                temperature=chain.temperature / UNIT,
                layout=layout.tolist(),
                turns=turns.tolist(),
                **({"mirrored": mirrored.tolist()} if self.request.mirror else {}),
            )


def _prior(pieces: Pieces, kind: str) -> Prior:
    prior, grid = Prior(pieces.size, *(PAPER if kind == "print" else ())), pieces.grid
    is_full = grid and grid.rows * grid.cols == len(pieces) and min(grid.rows, grid.cols) > 1
    return prior._replace(of_sheet=(grid.rows, grid.cols)) if grid and is_full else prior


def _firm_groups(solved: Solved) -> list[Int64s]:
    """Where pieces are missing, strangers choose each other too, but neither fit well nor lead."""
    down, across = (((r.join > _FIRM_JOIN) & (r.cost < _FIRM_COST))[:-1] for r in solved.rings)
    return groups_of(np.where(solved.poses >= 0, solved.own_poses, EMPTY), across.T, down)


def _are_lines(pieces: Pieces) -> bool:
    """Return whether the pieces are one pixel thick, and each spans the picture."""
    width, height = pieces.size
    spans = (height == 1 and pieces.cols in (None, 1)) or (width == 1 and pieces.rows in (None, 1))
    return spans and len(pieces) > 2


def _of_lines(reading: Reading, run: Run) -> Attempt:
    pieces = reading.pieces
    lines = pieces.pixels.reshape(len(pieces), -1, pieces.pixels.shape[3])
    lines = to_rgb(lines[:, :: 3 * lines[..., 0].size // _MOST_LEVELS + 1])
    levels = lines.reshape(len(lines), -1).astype(np.float32)
    order, seams = order_lines(levels, run)
    are_rows, third = pieces.size[1] == 1, len(order) // 3
    if are_rows and levels[order[:third]].mean() < levels[order[-third:]].mean():
        order, seams = order[::-1], seams[::-1]  # Light mostly comes from above.
    poses, across, down = (
        first_poses(order, 1)[np.newaxis],
        seams[np.newaxis],
        np.zeros((0, len(order))),
    )
    poses, stated = (poses.T, (down.T, across.T)) if are_rows else (poses, (across, down))
    solved = Solved(pieces, np.arange(len(pieces)), poses, frame_chance=0.5, stated=stated)
    advice = Message(
        "may_be_reversed",
        "Single lines of pixels fit as well in reverse order, so this may be the mirror image.",
    )
    return Attempt(reading, (solved,), advice=(advice,))

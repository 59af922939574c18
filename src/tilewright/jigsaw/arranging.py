"""From pieces to a result: compare the edges, find the frames, search each, and judge the seams."""

from dataclasses import dataclass, field, replace

import numpy as np

from tilewright.core.arrays import Int64s
from tilewright.core.control import Run
from tilewright.core.errors import InputError
from tilewright.core.jit.rng import stream
from tilewright.core.messages import Message
from tilewright.core.pictures import Pixels, read_picture
from tilewright.jigsaw.drawing import picture_of
from tilewright.jigsaw.options import Options
from tilewright.jigsaw.packing import Solved, as_result, as_shown, seams_between_pieces
from tilewright.jigsaw.pins import checked_pins, pinned_poses
from tilewright.jigsaw.poses import EMPTY, first_poses, pieces_of, renumbered
from tilewright.jigsaw.reading.grid import check_piece_count, checked_count
from tilewright.jigsaw.reading.pieces import Pieces
from tilewright.jigsaw.reference.assignment import reassigned
from tilewright.jigsaw.reference.matching import match_reference
from tilewright.jigsaw.result import Result
from tilewright.jigsaw.seams.comparing import compare_pieces
from tilewright.jigsaw.seams.costs import UNIT, Costs
from tilewright.jigsaw.seams.turning import turning_would_help
from tilewright.jigsaw.search.annealing import Chain
from tilewright.jigsaw.search.belonging import without_misfits
from tilewright.jigsaw.search.borders import best_roll
from tilewright.jigsaw.search.chains import FRAME_STREAM, best_chain
from tilewright.jigsaw.search.frames import find_frame, squarest_frame
from tilewright.jigsaw.search.islands import find_islands
from tilewright.jigsaw.search.placement import Frame, energy_of
from tilewright.jigsaw.verdict.advice import TRY_ROTATE
from tilewright.jigsaw.verdict.confidence import seam_confidence

_POOR_CONFIDENCE = 0.9


def arrange(pieces: Pieces, options: Options, run: Run) -> Result:
    """Solve for pieces that have been read. It may be called several times in one run."""
    solve = _Solve(pieces, np.arange(len(pieces)), options, run)
    pinned, reference = solve.pinned(), _reference(options, run)
    costs = solve.costs() if len(pieces) > 1 else None
    if costs is None:
        return _unsolved(solve, pinned)
    pictures = solve.bag(costs) if options.pictures is not None else []
    if reference is not None:
        pictures = solve.like_reference(reference, costs, pinned)
    pictures = pictures or [solve.picture(costs, pinned)]
    result = as_result(pictures, pieces, options, run)
    poor = result.confidence < _POOR_CONFIDENCE
    if poor and solve.turns == 1 and turning_would_help(costs, pieces, run):
        solve.notes.append(TRY_ROTATE)
    return replace(result, advice=(*result.advice, *solve.notes))


@dataclass
class _Solve:
    """A search among some of the pieces, whose `numbers` it lists. Within it they count from 0."""

    all_pieces: Pieces
    numbers: Int64s
    options: Options
    run: Run
    notes: list[Message] = field(default_factory=list)

    @property
    def turns(self) -> int:
        pieces = self.all_pieces
        return len(pieces.quarter_turns) if self.options.rotate or any(pieces.turned) else 1

    @property
    def faces(self) -> int:
        return 2 if self.options.mirror else 1

    def pinned(self) -> Int64s | None:
        """A table of the pinned poses, or None while the frame is unknown."""
        pieces = self.all_pieces
        pins = checked_pins(self.options.pins, pieces, self.turns, self.faces)
        if pins and self.options.pictures is not None:
            raise InputError(
                "pins_with_pictures", "pins name the cells of one picture, so leave out `pictures`"
            )
        if pieces.rows and pieces.cols:
            return pinned_poses(pins, (pieces.rows, pieces.cols), self.faces)
        if pins:
            raise InputError(
                "pins_need_frame", "pins name cells, so the rows and columns must be given too"
            )
        return None

    def costs(self) -> Costs | None:
        pieces, measure = self.all_pieces, self.options.method().measure
        if len(self.numbers) < len(pieces):
            pieces = Pieces(pieces.pixels[self.numbers])
        return compare_pieces(pieces, measure, self.turns, self.faces, self.run)

    def picture(self, costs: Costs, pinned: Int64s | None) -> Solved:
        method, frame_confidence = self.options.method(), 1.0
        if pinned is None:
            rng = stream(self.run.seed, FRAME_STREAM)
            frame, frame_confidence = find_frame(costs, self.all_pieces, rng, self.run)
            pinned = np.full(frame, EMPTY)
        chain, history = best_chain(costs, pinned, method, self.run, self._report)
        poses, energy = chain.best, chain.best_energy
        self._check(poses, pinned)
        if self.options.pictures is not None:
            poses = without_misfits(costs, poses)
        if np.all(pinned == EMPTY):
            table = self._in_all_pieces(poses)
            roll = best_roll(
                costs, poses, picture_of(self.all_pieces, table, self.faces), table >= 0
            )
            if method.measure == "auto":  # The published measures keep their lowest energy.
                poses = np.roll(poses, roll.shift, (0, 1))
                energy = energy_of(costs, poses)
            frame_confidence *= (
                roll.confidence if method.measure == "auto" or roll.shift == (0, 0) else 0
            )
        return self._solved(costs, poses, energy)._replace(
            frame_confidence=frame_confidence, history=[*map(self._in_all_pieces, history)]
        )

    def like_reference(
        self, reference: Pixels, costs: Costs, pinned: Int64s | None
    ) -> list[Solved]:
        """The search fills in round the clear matches, and what it leaves in doubt is assigned."""
        match = match_reference(reference, self.all_pieces.pixels, costs, pinned, self.run)
        if match is None:
            self.notes.append(
                Message(
                    "reference_differs",
                    "The pieces are not like the `reference`, so it was not used. It must show "
                    "the whole picture, and little else.",
                )
            )
            return []
        searched = self.picture(costs, match.anchors)
        poses = reassigned(match, searched, costs, self.run)
        self._check(poses, match.pinned)
        solved = self._solved(costs, poses, energy_of(costs, poses))
        return [solved._replace(history=searched.history)]

    def bag(self, costs: Costs) -> list[Solved]:
        """Each island is solved again in its own frame, with its pick of the unclaimed pieces."""
        rng = stream(self.run.seed, FRAME_STREAM)
        islands = find_islands(costs, self.options.picture_count(), rng, self.run)
        claimed = np.zeros(len(self.numbers), bool)
        for island in islands:
            claimed[island.own] = True
        pictures: list[Solved] = []
        for island in islands:
            claimed[island.own] = False
            solve = replace(self, numbers=np.flatnonzero(~claimed))
            if self.run.should_stop() or (own_costs := solve.costs()) is None:
                poses = np.where(claimed[pieces_of(island.poses, self.faces)], EMPTY, island.poses)
                solved = self._solved(costs, poses, energy_of(costs, poses))._replace(
                    frame_confidence=0
                )
            else:
                frame = self._given_frame() or island.poses.shape
                solved = self._reframed(solve.picture(own_costs, np.full(frame, EMPTY)))
            claimed[pieces_of(solved.poses[solved.poses >= 0], self.faces)] = True
            pictures.append(solved)
        return [solved for solved in pictures if np.any(solved.poses >= 0)]

    def _reframed(self, solved: Solved) -> Solved:
        """Missing pieces can mislead an island's growth, so its own pieces choose a frame too."""
        placed = np.sort(pieces_of(solved.poses[solved.poses >= 0], self.faces))
        if not 1 < len(placed) < solved.poses.size or self._given_frame() or self.run.should_stop():
            return solved
        solve = replace(self, numbers=placed)
        costs = solve.costs()
        again = solved if costs is None else solve.picture(costs, None)
        return max(solved, again, key=_merit)

    def _given_frame(self) -> Frame | None:
        """Of each picture in a bag. On a sheet, rows and columns are the sheet's."""
        rows, cols = self.options.rows, self.options.cols
        if rows is None or cols is None or self.all_pieces.grid:
            return None
        frame = checked_count("rows", rows) or 1, checked_count("cols", cols) or 1
        check_piece_count(frame[0] * frame[1])
        return frame

    def _solved(self, costs: Costs, poses: Int64s, energy: int) -> Solved:
        across, down = seam_confidence(costs, poses)
        return Solved(self._in_all_pieces(poses), across, down, energy / UNIT, faces=self.faces)

    def _in_all_pieces(self, poses: Int64s) -> Int64s:
        return renumbered(poses, self.numbers, self.faces)

    def _check(self, poses: Int64s, pinned: Int64s) -> None:
        """The rules: each piece once if there is room, turned only as it may be, and pins kept."""
        table = self._in_all_pieces(poses)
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
            poses = self._in_all_pieces(chain.poses)
            layout, turns, mirrored = as_shown(poses, self.faces, self.all_pieces, self.options)
            self.run.report(
                "annealing",
                chain.fraction,
                energy=chain.energy / UNIT,
                temperature=chain.temperature / UNIT,
                layout=layout.tolist(),
                turns=turns.tolist(),
                **({"mirrored": mirrored.tolist()} if self.options.mirror else {}),
            )


def _merit(solved: Solved) -> float:
    """The seams that are likely to be right, less half a seam for each cell of the frame."""
    right = seams_between_pieces(solved.poses, solved.across, solved.down).sum()
    return float(right - solved.poses.size / 2)


def _reference(options: Options, run: Run) -> Pixels | None:
    if options.reference is None:
        return None
    with run.untimed():
        return read_picture(options.reference)


def _unsolved(solve: _Solve, pinned: Int64s | None) -> Result:
    """The pieces in their input order: all there is to do for one, or when stopped early."""
    pieces, faces, run = solve.all_pieces, solve.faces, solve.run
    poses = np.full(squarest_frame(pieces), EMPTY) if pinned is None else pinned.copy()
    loose = np.setdiff1d(solve.numbers, pieces_of(poses, faces))
    poses.flat[np.flatnonzero(poses == EMPTY)[: len(loose)]] = first_poses(loose, faces)
    across, down = np.zeros(poses[:, 1:].shape), np.zeros(poses[1:].shape)
    result = as_result([Solved(poses, across, down, faces=faces)], pieces, solve.options, run)
    if len(pieces) == 1:
        return result
    reason = Message(
        "stopped_comparing", "{reason} while comparing the edges", reason=run.stop_reason
    )
    return replace(result, status="gave_up", reason=reason)

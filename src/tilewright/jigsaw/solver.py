"""`solve`: propose readings of the input, solve the best few, choose one, and judge it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from tilewright.core.control import Run
from tilewright.core.options import takes
from tilewright.jigsaw.attempts import attempt, attempt_beside
from tilewright.jigsaw.finishing import finished
from tilewright.jigsaw.inputs.pieces import PiecesSource
from tilewright.jigsaw.measuring import FEW_PIECES
from tilewright.jigsaw.options import Options
from tilewright.jigsaw.output.result import Result
from tilewright.jigsaw.packing import as_result
from tilewright.jigsaw.readings import propose
from tilewright.jigsaw.request import Request
from tilewright.jigsaw.seams.photographs.turning import turning_would_help
from tilewright.jigsaw.verdict.advice import judge, nothing_joins
from tilewright.jigsaw.verdict.score import SETTLED, Attempt, Reading, likeliest, odds_of
from tilewright.jigsaw.verdict.sure import SURE, chance_of

_POOR_CONFIDENCE = 0.9
_SECONDS_TO_JUDGE = 1.2e-4  # For each piece.
_SOME_DOUBT = 0.01  # Less is not worth a second solve of many pieces.
# The most pieces that are solved again with turns: on the chance, and to check a suspicion.
_MOST_ON_CHANCE, _MOST_PIECES_TO_CHECK = 64, 2000


@takes(Options, puzzle="A sheet, a folder, a ZIP, a list or mapping of pictures, or `Pieces`.")
def solve(puzzle: PiecesSource, options: Options) -> Result:
    """Return a picture, put back together from its pieces, with a verdict on it."""
    request = Request.checked(options)
    with options.new_run() as run:
        readings = propose(puzzle, request, run)
        attempts, asked = _solve_best(readings, request, run)
        best = likeliest(attempts, may_be_whole=not any(request.hints))
        odds = odds_of(best, attempts)
        fits_turned = _fits_turned(best, request, run)
        if request.method.measure == "auto" and not (asked or fits_turned or best.reason):
            best = _under_better_measure(best, odds, request, run)
        best = finished(best if asked else _solve_as_requested(best, request, run), request.hints)
        goes_by_seams = not (
            request.pins or best.pictures[0].has_reference or request.method.start == "random"
        )
        verdict = judge(best, odds, goes_by_seams=goes_by_seams, fits_turned=fits_turned)
        return as_result(best, verdict, request, run)


def _solve_best(
    readings: Iterator[Reading], request: Request, run: Run
) -> tuple[list[Attempt], bool]:
    """Return attempts on readings until one is settled, and whether they were made as requested.

    Readings are compared by the usual method and effort, so that options do not change the choice.
    """
    is_usual = request.is_usual and run.time_limit is None
    first = list(islice(readings, 1 if is_usual else 2))
    run.spare(_SECONDS_TO_JUDGE * len(first[0].pieces))
    has_other_measure = first[0].other_measure and request.method.measure == "auto"
    if not is_usual and len(first) == 1 and not has_other_measure:
        return [attempt(first[0], request, run)], True
    attempts: list[Attempt] = []
    for reading in chain(first, readings):
        if reading.measure or not request.pins:
            with _inner(run, is_shown=request.is_usual and not attempts) as inner:
                made = attempt_beside(attempts, reading, request.usual(), inner)
            attempts += [made] if made else []
        if run.should_stop() or attempts[-1].score > SETTLED:
            break
    return attempts, False


def _trial(reading: Reading, request: Request, run: Run) -> Attempt:
    with _inner(run, is_shown=False) as inner:
        return attempt(reading, request.usual(), inner)


def _inner(run: Run, is_shown: bool) -> Run:
    return Run(seed=run.seed, threads=run.threads, progress=None if is_shown else lambda _: None)


def _under_better_measure(first: Attempt, odds: float, request: Request, run: Run) -> Attempt:
    """Return an attempt or, if it is in doubt and the other measure does better, that one's."""

    def merit(made: Attempt) -> tuple[bool, float]:
        return chance_of(made.pictures[0], made, odds) >= SURE, -made.pictures[0].seams.doubt

    if first.reading.other_measure is None or merit(first)[0]:
        return first
    return max(under_both_measures(first, request, run), key=merit, default=first)


def under_both_measures(first: Attempt, request: Request, run: Run) -> list[Attempt]:
    """Return an attempt and that of its other measure, if that has a picture to offer."""
    other = first.reading.other_measure
    # If nothing joins, another measure would only find other accidental likenesses.
    if other is None or run.should_stop() or first.is_unchanged or nothing_joins(first):
        return []
    if len(first.reading.pieces) > FEW_PIECES and first.pictures[0].seams.doubt < _SOME_DOUBT:
        return []
    second = _trial(replace(first.reading, measure=other), request, run)
    # Holes take the place of doubtful seams, so a roomier frame would only seem the better.
    has_more_holes = second.pictures[0].poses.size > first.pictures[0].poses.size
    if second.reason or second.is_unchanged or has_more_holes:
        return []
    agreement = 1 if first.agrees_with(second) else -1
    return [replace(each, agreement=agreement) for each in (first, second)]


def _solve_as_requested(trial: Attempt, request: Request, run: Run) -> Attempt:
    """Return the chosen reading under the requested pins, method and time."""
    reading = trial.reading
    has_time = run.time_limit is not None and not run.should_stop()
    if trial.reason or reading.measure is None or (request.is_usual and not has_time):
        return trial
    if request.pins and reading.sheet:  # They name cells of the frame that was found.
        rows, cols = trial.pictures[0].poses.shape
        reading = replace(reading, pieces=replace(reading.pieces, rows=rows, cols=cols))
    again = attempt(reading, request, run, trial.comparison)
    is_worse = request.is_usual and again.pictures[0].energy >= trial.pictures[0].energy
    return trial if is_worse else again


def _fits_turned(upright: Attempt, request: Request, run: Run) -> bool:
    """Return whether pieces that were solved upright would fit clearly better if they might turn.

    A sample of the edges raises the suspicion. Where a solve is quick, it settles the matter.
    """
    pieces, seams = upright.reading.pieces, upright.pictures[0].seams
    if (
        upright.comparison is None
        or (costs := upright.comparison.costs).turns > 1
        or not seams.join.size
    ):
        return False
    is_poor = seams.confidence.mean() < _POOR_CONFIDENCE
    is_picture = upright.pictures[0].kind in ("photograph", "general")
    suspected = is_poor and is_picture and turning_would_help(costs, pieces, run)
    most = _MOST_PIECES_TO_CHECK if suspected else _MOST_ON_CHANCE * bool(seams.broken)
    if len(pieces) > most or run.should_stop() or not request.is_usual or request.is_mixed:
        return suspected
    turned = _trial(upright.reading, replace(request, rotate=True), run).pictures[0]
    if len(np.unique(turned.poses[turned.poses >= 0] % 4)) == 1:  # The same picture, on its side.
        return False
    # Among four times as many partners some always fit better, but the broken seams stay.
    doubt = 1 - turned.seams.confidence.mean()
    return bool(2 * turned.seams.broken < seams.broken and 2 * doubt < 1 - seams.confidence.mean())

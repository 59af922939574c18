"""Handing pieces to the solver that suits them, in earnest or as a trial."""

from dataclasses import replace

import numpy as np

from tilewright.core.control import Run
from tilewright.jigsaw.arranging import arrange
from tilewright.jigsaw.lines import are_lines, order_lines
from tilewright.jigsaw.options import Options
from tilewright.jigsaw.pages import restore_page
from tilewright.jigsaw.reading.pieces import Pieces, thinned
from tilewright.jigsaw.result import Result
from tilewright.jigsaw.verdict.advice import TRY_ROTATE, judged
from tilewright.jigsaw.verdict.attempt import Attempt

# The most pieces that are solved again with turns: on the chance, and to check a suspicion.
_FEW_PIECES, _MOST_PIECES_TO_CHECK = 64, 2000
_CLEAR_GAIN = 0.1  # In fit for each pixel of seam.


def attempt(pieces: Pieces, options: Options, run: Run) -> Attempt:
    if are_lines(pieces) and not has_pins(options) and has_usual_method(options):
        return Attempt(order_lines(pieces, options, run), is_judged=True)
    if page := restore_page(pieces, options, run):
        return Attempt(page, is_judged=True)
    return Attempt(_drawn_with(pieces, arrange(thinned(pieces), options, run)))


def trial(pieces: Pieces, options: Options, run: Run, *, is_shown: bool = False) -> Attempt:
    """An attempt by the usual method and with the usual effort, whatever the options ask for."""
    kept = ("rotate", "mirror", "reference", "pictures", "turn", "rows", "cols")
    usual = Options(**{name: getattr(options, name) for name in kept})
    listener = None if is_shown else lambda _: None
    with Run(seed=run.seed, threads=run.threads, progress=listener) as inner:
        return attempt(pieces, usual, inner)


def concluded(
    best: Attempt, options: Options, run: Run, *, grid_was_tested: bool = False
) -> Result:
    """The result with its verdict and its advice."""
    result = judged(best, grid_was_tested=grid_was_tested)
    if _turning_helps(best, options, run):  # Then no other fault is to blame.
        return replace(result, advice=(*best.result.pieces.advice, TRY_ROTATE))
    codes = [note.code for note in result.advice]
    needless = {"try_rotate"}
    if options.reference is not None and "reference_differs" not in codes:
        needless |= {"nothing_joins", "rectangles_only"}  # They were placed without their seams.
    notes = (note for note, code in zip(result.advice, codes, strict=True) if code not in needless)
    return replace(result, advice=tuple(notes))


def has_usual_method(options: Options) -> bool:
    return options.method() == Options().method()


def has_pins(options: Options) -> bool:
    pins = options.pins
    return not (pins is None or (isinstance(pins, list | tuple) and not pins))


def _turning_helps(upright: Attempt, options: Options, run: Run) -> bool:
    """A sample of the edges raises the suspicion. Where a solve is quick, it settles the matter."""
    result = upright.result
    suspected = TRY_ROTATE in result.advice
    may_turn = options.rotate or any(result.pieces.turned)
    if may_turn or result.status != "solved" or min(result.piece) == 1 or upright.layout_is_sure:
        return False
    most = _MOST_PIECES_TO_CHECK if suspected else _FEW_PIECES * bool(upright.broken_seams)
    is_comparable = has_usual_method(options) and not has_pins(options) and not options.pictures
    if len(result.pieces) > most or run.should_stop() or not is_comparable:
        return suspected
    turned = trial(result.pieces, replace(options, rotate=True), run)
    if len(np.unique(turned.result.turns)) == 1:  # The same pieces in a picture that lies askew.
        return False
    gain = (turned.fit - upright.fit) / upright.seams.length.sum()
    # Among four times as many partners some always fit better, but the broken seams stay.
    is_mended = gain > _CLEAR_GAIN and 2 * turned.broken_seams <= upright.broken_seams
    return bool(is_mended and 2 * (1 - turned.result.confidence) < 1 - result.confidence)


def _drawn_with(pieces: Pieces, result: Result) -> Result:
    pictures = tuple(_drawn_with(pieces, picture) for picture in result.pictures)
    return replace(result, pieces=pieces, piece=pieces.size, pictures=pictures)

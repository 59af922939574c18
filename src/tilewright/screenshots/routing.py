"""Which of all our puzzles some files show: a board each, one jigsaw, or none."""

from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tilewright.core.errors import InputError, located
from tilewright.screenshots.options import is_picture_file
from tilewright.screenshots.reader import read
from tilewright.screenshots.refusals import NOT_FOUND
from tilewright.screenshots.screenshot import Screenshot

if TYPE_CHECKING:
    from tilewright import jigsaw

_MAY_BE_JIGSAW = {"board_in_doubt", "gap_in_doubt"}
_JOINED, _WELL_JOINED = 0.75, 0.9  # In confidence.
_FEW_FILES = 20


def recognised(
    source: Path | bytes, kind: str | None, **steering: Any
) -> "Screenshot[Any] | jigsaw.Result":
    """Return the board in a picture, or else the jigsaw, since only solving one shows it to be one.

    A picture that shows neither is an `InputError`. A folder or a ZIP is always a jigsaw.
    """
    if kind and kind != "jigsaw":
        return read(source, kind=kind)
    is_open = not kind and (isinstance(source, bytes) or is_picture_file(source))
    seen = _board(source) if is_open else None
    if isinstance(seen, Screenshot) and not _may_be_jigsaw(seen):
        return seen
    from tilewright import jigsaw

    result = jigsaw.solve(source, **steering)
    if seen is None or result.sure or result.found:
        return result
    if isinstance(seen, Screenshot):
        return seen
    if _is_jigsaw(result):
        return result
    if seen.code == "numbers_only":
        raise seen
    with nullcontext() if isinstance(source, bytes) else located(source):
        raise InputError(
            "unknown_picture",
            "found no sliding puzzle, Huarong Dao, Rush Hour or jigsaw here; "
            "if there is one, say which with `kind`",
        )


def one_jigsaw(
    files: Mapping[str, Path], kind: str | None, **steering: Any
) -> "jigsaw.Result | None":
    """Return the jigsaw whose pieces are in these files, or None if each is a puzzle of its own."""
    if kind not in (None, "jigsaw") or not all(map(is_picture_file, files.values())):
        return None
    from tilewright import jigsaw

    if kind:
        return jigsaw.solve(files, **steering)
    first = next(iter(files.values()))
    try:
        if isinstance(seen := _board(first), Screenshot) and seen.sure:
            return None
        result = jigsaw.solve(files, **steering)
    except InputError:  # Each file then gets a refusal of its own, if it deserves one.
        return None
    is_many = len(files) > _FEW_FILES  # So many are pieces, however poorly they join.
    return result if _is_jigsaw(result) or (is_many and not _is_puzzle(first, steering)) else None


def _is_puzzle(source: Path, steering: dict[str, Any]) -> bool:
    try:
        recognised(source, None, **steering)
    except InputError:
        return False
    return True


def _board(source: Path | bytes) -> Screenshot[Any] | InputError:
    """Return the board in a picture, or the reason why none was found."""
    try:
        return read(source)
    except InputError as error:
        if error.code not in NOT_FOUND:
            raise
        return error


def _may_be_jigsaw(shot: Screenshot[Any]) -> bool:
    is_guess = shot.kind == "klotski" and 2 * len(shot.doubtful) > shot.board.rows * shot.board.cols
    return is_guess or any(each.code in _MAY_BE_JIGSAW for each in shot.advice)


def _is_jigsaw(result: "jigsaw.Result") -> bool:
    """Return whether the pieces are plainly cut, or else join well. Any screen can be cut up."""
    codes, grid = {each.code for each in result.advice}, result.pieces.grid
    if codes & {"nothing_joins", "not_scrambled"}:
        return False
    if result.sure or result.found or result.reason or "try_rotate" in codes:
        return True
    if grid is None or grid.sure:
        return result.confidence > _JOINED or bool(grid and not grid.gap)
    return min(result.confidence, result.frame_confidence) > _WELL_JOINED

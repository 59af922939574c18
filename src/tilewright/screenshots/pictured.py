"""A `Screenshot` of picture tiles, which are placed by how they join."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from tilewright.core.arrays import UInt8s
from tilewright.core.control import current_run
from tilewright.core.errors import InputError
from tilewright.core.pictures import to_image
from tilewright.jigsaw._boards import BoardDetection, Candidate, find_board
from tilewright.screenshots.choosing import as_board, choose, doubts_of
from tilewright.screenshots.options import Known, checked_cell
from tilewright.screenshots.readings import NO_GAP, look_alikes, matched_places, read_board
from tilewright.screenshots.refusals import no_puzzle, numbers_only
from tilewright.screenshots.screenshot import Screenshot, placed
from tilewright.screenshots.survey import Sighting
from tilewright.sliding import Board
from tilewright.vision.boxes import box_corners
from tilewright.vision.corners import Grid
from tilewright.vision.straightening import straightened, tilt
from tilewright.vision.views import UNIT_SQUARE, Pyramid, homography, mapped, side_lengths

_LEAST_GAP_CHANCE = 0.02
_CLEAR, _WHOLE = 0.9, 0.99
_LEVEL = 0.3  # In degrees.
_AT_THE_EDGE = 0.25  # Of a cell.
_LONGEST_SIDE, _SURROUND = 900, 0.08


def read_tiles(
    pixels: UInt8s, picture: Pyramid, sighting: Sighting | None, known: Known
) -> Screenshot[Board]:
    """Return the reading of the tiles. A board that was seen at a tilt is squared up."""
    attempts = [partial(_read_upright, pixels, known)]
    if sighting and known.box is None and _may_be_cropped(sighting.grid):
        attempts.append(partial(_read_cropped, pixels, known))
    if sighting and (known.corners is not None or (sighting.may_be_tiles and known.box is None)):
        grid = straightened(picture, sighting.grid)
        squared = partial(_read_squared, picture, grid, known)
        if known.corners is not None:
            attempts = [squared]
        elif tilt(grid.corners) > _LEVEL:
            attempts.insert(0, squared)
        elif grid.clarity > _CLEAR:
            attempts.insert(0, partial(_read_where_seen, pixels, grid, known))
    return _surest(attempts)


def _may_be_cropped(grid: Grid) -> bool:
    """Return whether the board reaches the top or the left of the picture."""
    cell = side_lengths(grid.corners) / (grid.cols, grid.rows)
    return bool((grid.corners < _AT_THE_EDGE * cell).any())


def _surest(attempts: Sequence[Callable[[], Screenshot[Board]]]) -> Screenshot[Board]:
    """Return the first sure reading, or else the largest. With none, raise a refusal."""
    shots, refusals = [], []
    for attempt in attempts:
        try:
            shots.append(attempt())
        except InputError as refusal:
            refusals.append(refusal)
        if shots and shots[-1].sure:
            return shots[-1]
    if not shots:
        raise min(refusals, key=lambda refusal: refusal.code == "no_puzzle")
    return max(shots, key=lambda shot: len(shot.board.tiles))


def _read_where_seen(pixels: UInt8s, grid: Grid, known: Known) -> Screenshot[Board]:
    """Return a sure reading of just this grid, which spares the search of the whole picture."""
    box = placed(grid.corners, np.array(pixels.shape[1::-1]))["box"]
    detection = find_board(pixels, known.rows or grid.rows, known.cols or grid.cols, box)
    if detection.is_sure and (shot := _read_found(replace(detection, given=None), known)).sure:
        return shot
    raise no_puzzle()


def _read_squared(picture: Pyramid, grid: Grid, known: Known) -> Screenshot[Board]:
    size = side_lengths(grid.corners)
    size = (size * min(_LONGEST_SIDE / size.max(), 1)).round()
    margin = round(_SURROUND * size.max())
    width, height = (size + 2 * margin).astype(int).tolist()
    to_picture = homography(margin + size * UNIT_SQUARE, grid.corners)
    view = picture.view(mapped(to_picture, UNIT_SQUARE * (width, height)), (width, height), True)
    box = margin, margin, width - 2 * margin, height - 2 * margin
    shot = _read_upright(np.ascontiguousarray(view[..., :3]), known._replace(box=box))
    return replace(shot, **placed(mapped(to_picture, shot.corners), picture.size))


def _read_cropped(pixels: UInt8s, known: Known) -> Screenshot[Board]:
    """Read a board that has lost part of its first row or column, by repeating the edge pixels.

    The lattice search allows for that only in the last ones, so it sees the picture upside down.
    """
    detection = find_board(np.ascontiguousarray(pixels[::-1, ::-1]), known.rows, known.cols, None)
    if detection.board is None or not detection.is_sure:
        raise no_puzzle()
    cells, size = detection.board.cells, np.array(pixels.shape[1::-1])
    extent = np.array(cells.box[2:])
    corner = size - cells.box[:2] - extent
    lack = np.array([each.length - each.shown for each in (cells.across, cells.down)]) * (
        corner < 2
    )
    if not lack.any():
        raise no_puzzle()
    padded = np.pad(pixels, ((lack[1], 0), (lack[0], 0), (0, 0)), "edge")
    box, (rows, cols) = (*corner.tolist(), *(extent + lack).tolist()), cells.shape
    shot = _read_upright(padded, known._replace(box=box, rows=rows, cols=cols))
    return replace(shot, **placed(np.subtract(shot.corners, lack), size))


def _read_upright(pixels: UInt8s, known: Known) -> Screenshot[Board]:
    return _read_found(find_board(pixels, known.rows, known.cols, known.box), known)


def _read_found(detection: BoardDetection, known: Known) -> Screenshot[Board]:
    if known.reference is None and detection.shows_numbers:
        raise numbers_only()
    if (found := detection.board) is None:
        raise no_puzzle()
    shape = found.cells.shape
    gap = None if known.blank is None else checked_cell(known.blank, *shape)
    current_run().report("reading the tiles")
    matches, notes = matched_places(found, known.reference)
    is_vouched_for = matches is not None or (known.box and known.rows and known.cols)
    if not (detection.is_possible or is_vouched_for):
        raise no_puzzle()
    readings = read_board(found, matches, gap)
    if not (detection.is_puzzle(float(readings.chances.max())) or is_vouched_for):
        raise no_puzzle()
    choice = choose(readings, shape, detection.is_sure, look_alikes(found))
    if readings.chances[readings.gaps != NO_GAP].sum() < _LEAST_GAP_CHANCE:
        raise InputError(
            "no_gap",
            "no cell of this {rows}x{cols} board is empty, so its tiles do not slide; solve it "
            "as a jigsaw, or name the empty cell with `blank`",
            rows=shape[0],
            cols=shape[1],
            box=detection.box,
        )
    if gap is None and _may_be_stray(found, choice.gap):
        choice = choice._replace(gap_chance=0)
    board = as_board(choice.layout, choice.gap, shape)
    doubtful = sorted(board.tiles[cell] for cell in choice.doubted)
    doubts = list(doubts_of(detection, choice, doubtful))
    faces = dict(zip(board.tiles, map(to_image, found.faces), strict=True))
    tiles = tuple(faces[tile] for tile in sorted(faces))
    notes, corners = (*notes, *doubts), box_corners(detection.box)
    return Screenshot(
        board, tiles, detection.box, not doubts, tuple(doubtful), notes, "picture", corners
    )


def _may_be_stray(board: Candidate, gap: int) -> bool:
    """Whether this may be a jigsaw's sheet, and its gap a piece of another picture."""
    _, _, width, height = board.cells.box
    detail = board.sketches[:, 1:-1, 1:-1].std(axis=(1, 2)).max(axis=1)
    return bool(width * height > _WHOLE * board.pixels[..., 0].size and detail[gap] > detail.min())

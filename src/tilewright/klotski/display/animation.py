"""A solution as an animation."""

import math
from collections.abc import Iterator, Sequence

from PIL.Image import Image

from tilewright.core.animations import animation_format, write_animation
from tilewright.core.files import StrPath
from tilewright.core.pictures import PictureSource, read_for_display, to_image
from tilewright.klotski.board import Board, ground_of
from tilewright.klotski.display.drawing import Corner, Scene
from tilewright.klotski.rules import DIRECTIONS, Move

_MOST_FRAMES = 1000
_MOST_FRAMES_IN_MOVE = 4
_MILLISECONDS_GLIDING, _MILLISECONDS_RESTING, _MILLISECONDS_AT_ENDS = 40, 200, 1500


def save_animation(
    path: StrPath, board: Board, moves: Sequence[Move], language: str, picture: PictureSource | None
) -> None:
    """Pieces glide where there is room for the frames. A very long solution skips moves."""
    animation_format(path)
    write_animation(path, _frames(board, moves, language, picture))


def _frames(
    board: Board, moves: Sequence[Move], language: str, picture: PictureSource | None
) -> Iterator[tuple[Image, int]]:
    scene = Scene(ground_of(board), board.pieces, language)
    if picture is not None:
        scene.cut_pieces(board.pieces, to_image(read_for_display(picture)))
    start = [piece.corner for piece in board.pieces]
    yield scene.picture(start, f"0 / {len(moves)}"), _MILLISECONDS_AT_ENDS
    glide = max(1, min(_MOST_FRAMES_IN_MOVE, _MOST_FRAMES // max(len(moves), 1)))
    stride = math.ceil(len(moves) / _MOST_FRAMES)
    for number, is_resting, corners in _poses(board, moves, glide):
        if number % stride == 0 or number == len(moves):
            rest = _MILLISECONDS_AT_ENDS if number == len(moves) else _MILLISECONDS_RESTING
            frame = scene.picture(corners, f"{number} / {len(moves)}")
            yield frame, rest if is_resting else _MILLISECONDS_GLIDING


def _poses(
    board: Board, moves: Sequence[Move], glide: int
) -> Iterator[tuple[int, bool, list[Corner]]]:
    """`glide` moments of each move: its number, whether it is over, and all pieces' corners."""
    corners: list[Corner] = [piece.corner for piece in board.pieces]
    piece_at = {piece.cells[0]: index for index, piece in enumerate(board.pieces)}
    for number, move in enumerate(moves, 1):
        piece_at[move.end] = index = piece_at.pop(move.start)
        first = corners[index]
        for frame in range(1, glide + 1):
            corners[index] = _along(first, move.path, len(move.path) * frame / glide)
            yield number, frame == glide, corners


def _along(corner: Corner, path: str, cells: float) -> Corner:
    row, col = corner
    for done, letter in enumerate(path[: math.ceil(cells)]):
        share = min(1, cells - done)
        row, col = row + share * DIRECTIONS[letter][0], col + share * DIRECTIONS[letter][1]
    return row, col

"""What reading a screenshot or a photograph gives back."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from tilewright import sliding
from tilewright.core.arrays import Float64s
from tilewright.core.errors import InputError
from tilewright.core.messages import Advised, Message, advice_fields

if TYPE_CHECKING:
    from tilewright import klotski

Board = TypeVar("Board", "sliding.Board", "klotski.Board")

_PANEL_SIDE, _MARGIN = 480, 16
_DOUBTFUL = (255, 0, 200)
_UPRIGHT = 0.025  # Of a board's size.


@dataclass(frozen=True, repr=False)
class Screenshot(Advised, Generic[Board]):
    """A board as it was read, and how far to trust that.

    `kind` is "numbers" or "picture" for a sliding board, and "klotski" or "rush" for a Klotski one.
    Picture tiles are numbered from 1 in the finished picture's reading order, skipping the cell
    whose tile the game took out. `tiles[number]` is a tile's picture, and `tiles[0]` the gap's.
    Blocks have one, of the whole board. `corners` are the (x, y) of the board's corners, clockwise
    from the top left, and `box` its (x, y, width, height). Unless the reading is `sure`, `doubtful`
    lists the tiles, or for blocks the (row, col), that may be wrong, and `advice` says what would
    settle it.
    """

    board: Board
    tiles: tuple[Image.Image, ...] = field(compare=False)
    box: tuple[int, int, int, int]
    sure: bool
    doubtful: tuple[Any, ...] = ()
    advice: tuple[Message, ...] = ()
    kind: str = "picture"
    corners: tuple[tuple[int, int], ...] = ()

    def picture(self) -> Image.Image:
        """Return the game's own pieces, for `Result.save_animation`.

        Tiles are as they will be when the puzzle is finished, and blocks as they are now.
        """
        if isinstance(self.board, sliding.Board):
            return self._laid_out(self.board.goal)
        return self.tiles[0]

    def draw(self) -> Image.Image:
        """Return the picture's board beside the board as it was read.

        For picture tiles, that is the finished picture, and both are numbered.
        """
        board = self.board
        if not isinstance(board, sliding.Board):
            return _beside(self._with_doubts(self.tiles[0], self.doubtful), board.draw())
        if self.kind == "numbers":
            cells = tuple(divmod(board.tiles.index(tile), board.cols) for tile in self.doubtful)
            return _beside(self._with_doubts(self._laid_out(board.tiles), cells), board.draw())
        picture = self.picture()
        scale = _PANEL_SIDE / max(picture.size)
        width, height = (round(side * scale) for side in self.tiles[0].size)
        picture = picture.resize((width * board.cols, height * board.rows))
        finished = sliding.Board(board.rows, board.cols, board.goal, board.goal)
        return _beside(board.draw(picture, numbers=True), finished.draw(picture, numbers=True))

    def to_dict(self) -> dict[str, Any]:
        """Return the fields that a picture adds to a result."""
        found: dict[str, Any] = {
            "kind": self.kind,
            "board": self.board.to_dict(),
            "box": list(self.box),
        }
        found |= {"corners": [*map(list, self.corners)], "sure": self.sure}
        doubts = {"doubtful": np.array(self.doubtful).tolist()} if self.doubtful else {}
        return found | doubts | advice_fields(self.advice)

    def __repr__(self) -> str:
        size = f"{self.board.rows} rows and {self.board.cols} columns"
        return f"<Screenshot of {size} at {self.box}, {'sure' if self.sure else 'not sure'}>"

    def _laid_out(self, order: tuple[int, ...]) -> Image.Image:
        (width, height), cols = self.tiles[0].size, self.board.cols
        whole = Image.new("RGB", (width * cols, height * self.board.rows))
        for cell, tile in enumerate(order):
            whole.paste(self.tiles[tile], (cell % cols * width, cell // cols * height))
        return whole

    def _with_doubts(self, picture: Image.Image, cells: tuple[tuple[int, int], ...]) -> Image.Image:
        picture = ImageOps.contain(picture, (_PANEL_SIDE, _PANEL_SIDE))
        width, height = picture.width / self.board.cols, picture.height / self.board.rows
        for row, col in cells:
            box = col * width, row * height, (col + 1) * width, (row + 1) * height
            ImageDraw.Draw(picture).rectangle(box, None, _DOUBTFUL, 4)
        return picture


def placed(corners: Float64s, size: Float64s) -> dict[str, Any]:
    """Return the `corners` and the `box` of a `Screenshot`, in a picture of this size."""
    ends = np.sort(corners, axis=0).reshape(2, 2, 2)
    is_upright = np.ptp(ends, axis=1).max() < _UPRIGHT * np.ptp(corners, axis=0).max()
    first, last = (ends.mean(axis=1) if is_upright else ends[[0, 1], [0, 1]]).clip(0, size).round()
    box = np.concatenate([first, last - first]).astype(int).tolist()
    return {"corners": tuple(map(tuple, corners.round().astype(int).tolist())), "box": tuple(box)}


def with_goal(shot: Screenshot[Any], goal: Any) -> Screenshot[Any]:
    """Return the reading with a goal that was given, since a picture does not show one."""
    if goal is None:
        return shot
    if shot.kind == "picture":
        raise InputError("goal_of_picture", "`goal` is not for picture tiles, which show their own")
    if shot.kind == "numbers":
        board = shot.board
        return replace(shot, board=sliding.Board(board.rows, board.cols, board.tiles, goal))
    from tilewright.klotski.frontend import as_board

    advice = tuple(each for each in shot.advice if each.code != "exit_in_doubt")
    return replace(shot, board=as_board(shot.board, goal=goal), advice=advice, sure=not advice)


def with_reading(record: dict[str, Any], shot: Screenshot[Any]) -> dict[str, Any]:
    """Return a result's record with a picture's fields. Only numbers keep its advice on goals."""
    reading = shot.to_dict()
    for name in ("notes", "advice"):
        reading[name] = reading.get(name, []) + record.get(name, []) * (shot.kind == "numbers")
    return {k: v for k, v in (record | reading).items() if v or k not in ("notes", "advice")}


def _beside(left: Image.Image, right: Image.Image) -> Image.Image:
    right = right.resize((round(right.width * left.height / right.height), left.height))
    both = Image.new("RGB", (left.width + _MARGIN + right.width, left.height), "white")
    both.paste(left)
    both.paste(right, (left.width + _MARGIN, 0))
    return both

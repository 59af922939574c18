"""What reading a screenshot gives back."""

from dataclasses import dataclass, field
from typing import Any

from PIL import Image

from tilewright.core.messages import Advised, Message, advice_fields
from tilewright.sliding import Board

_PANEL_SIDE, _MARGIN = 480, 16


@dataclass(frozen=True, repr=False)
class Screenshot(Advised):
    """A board as it was read, and how far to trust that.

    Tiles are numbered from 1 in the finished picture's reading order, skipping the cell whose tile
    the game took out. `tiles[number]` is a tile's picture, and `tiles[0]` the gap's. `box` is the
    board's (x, y, width, height). Unless the reading is `sure`, `doubtful` lists the tiles that
    may belong elsewhere, and `advice` says what would settle it.
    """

    board: Board
    tiles: tuple[Image.Image, ...] = field(compare=False)
    box: tuple[int, int, int, int]
    sure: bool
    doubtful: tuple[int, ...] = ()
    advice: tuple[Message, ...] = ()

    def picture(self) -> Image.Image:
        """The picture as it will be, for `Board.draw` and `Result.save_animation`."""
        (width, height), cols = self.tiles[0].size, self.board.cols
        whole = Image.new("RGB", (width * cols, height * self.board.rows))
        for cell, tile in enumerate(self.board.goal):
            whole.paste(self.tiles[tile], (cell % cols * width, cell // cols * height))
        return whole

    def draw(self) -> Image.Image:
        """The board as it was read, beside the picture as it will be, both numbered."""
        picture, board = self.picture(), self.board
        scale = _PANEL_SIDE / max(picture.size)
        width, height = (round(side * scale) for side in self.tiles[0].size)
        picture = picture.resize((width * board.cols, height * board.rows))
        both = Image.new("RGB", (2 * picture.width + _MARGIN, picture.height), "white")
        finished = Board(board.rows, board.cols, board.goal, board.goal)
        both.paste(board.draw(picture, numbers=True))
        both.paste(finished.draw(picture, numbers=True), (picture.width + _MARGIN, 0))
        return both

    def to_dict(self) -> dict[str, Any]:
        """The fields that a screenshot adds to a sliding result."""
        doubts = {"doubtful": list(self.doubtful)} if self.doubtful else {}
        found = {"board": self.board.to_dict(), "box": list(self.box), "sure": self.sure}
        return found | doubts | advice_fields(self.advice)

    def __repr__(self) -> str:
        size = f"{self.board.rows} rows and {self.board.cols} columns"
        return f"<Screenshot of {size} at {self.box}, {'sure' if self.sure else 'not sure'}>"


def with_reading(record: dict[str, Any], shot: Screenshot) -> dict[str, Any]:
    """A sliding record with a screenshot's fields. Its own advice is on goals, which are typed."""
    own = {name: value for name, value in record.items() if name not in ("notes", "advice")}
    return own | shot.to_dict()

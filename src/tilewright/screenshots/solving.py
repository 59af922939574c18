"""Read a screenshot and solve its board in one call, as a batch job does."""

from dataclasses import dataclass, fields
from typing import Any

from tilewright import sliding
from tilewright.core.files import StrPath
from tilewright.core.options import takes
from tilewright.core.pictures import PictureSource
from tilewright.core.results import Status
from tilewright.screenshots.options import SolveOptions, for_reading, for_solving
from tilewright.screenshots.reader import read
from tilewright.screenshots.screenshot import Screenshot, with_reading


@dataclass(frozen=True)
class Solution:
    screenshot: Screenshot
    result: sliding.Result

    @property
    def status(self) -> Status:
        return self.result.status

    def to_dict(self) -> dict[str, Any]:
        return with_reading(self.result.to_dict(), self.screenshot)

    def save_plot(self, path: StrPath) -> None:
        self.result.save_plot(path)

    def save_animation(
        self, path: StrPath, picture: PictureSource | None = None, *, numbers: bool = False
    ) -> None:
        """On the game's own tiles, unless another picture is given."""
        tiles = self.screenshot.picture() if picture is None else picture
        self.result.save_animation(path, tiles, numbers=numbers)


@takes(SolveOptions)
def solve(puzzle: PictureSource, options: SolveOptions) -> Solution:
    chosen = {field.name: getattr(options, field.name) for field in fields(options)}
    shot = read(puzzle, **for_reading(chosen))
    return Solution(shot, sliding.solve(shot.board, **for_solving(chosen)))

"""Read a picture and solve its board in one call, as a batch job does."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

from tilewright import sliding
from tilewright.core.files import StrPath
from tilewright.core.options import takes
from tilewright.core.pictures import PictureSource
from tilewright.core.results import Status
from tilewright.screenshots.options import SLIDING_KINDS, SolveOptions, for_reading, for_solving
from tilewright.screenshots.reader import read
from tilewright.screenshots.screenshot import Screenshot, with_goal, with_reading

if TYPE_CHECKING:
    from tilewright import klotski


@dataclass(frozen=True)
class Solution:
    screenshot: Screenshot[Any]
    result: "sliding.Result | klotski.Result"

    @property
    def status(self) -> Status:
        return self.result.status

    def to_dict(self) -> dict[str, Any]:
        return with_reading(self.result.to_dict(), self.screenshot)

    def save_plot(self, path: StrPath) -> None:
        self.result.save_plot(path)

    def save_animation(
        self, path: StrPath, picture: PictureSource | None = None, **drawing: Any
    ) -> None:
        """On the game's own pieces, unless another picture is given."""
        pieces = self.screenshot.picture() if picture is None else picture
        self.result.save_animation(path, picture=pieces, **drawing)


def read_as(
    puzzle: PictureSource, kinds: Sequence[str], options: Any
) -> tuple[Screenshot[Any], dict[str, Any]]:
    """Return the reading that a solver's options ask for, and the options that are left."""
    chosen = {field.name: getattr(options, field.name) for field in fields(options)}
    shot = with_goal(read(puzzle, kind=kinds, **for_reading(chosen)), options.goal)
    return shot, for_solving(chosen)


@takes(SolveOptions)
def solve(puzzle: PictureSource, options: SolveOptions) -> Solution:
    shot, steering = read_as(puzzle, SLIDING_KINDS, options)
    return Solution(shot, sliding.solve(shot.board, **steering))

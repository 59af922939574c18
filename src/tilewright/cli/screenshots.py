"""The commands whose boards are screenshots or photographs, and how they show them."""

import dataclasses
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import numpy as np
from PIL import Image
from typer import Option

from tilewright import screenshots, sliding
from tilewright.cli import screenshot_words as words
from tilewright.cli.boards import read_argument
from tilewright.cli.output import note, show, show_json
from tilewright.cli.running import Session
from tilewright.cli.words import wrote
from tilewright.core.animations import animation_format
from tilewright.core.errors import InputError
from tilewright.core.files import StrPath, check_outputs
from tilewright.core.history import plot_format
from tilewright.core.messages import Message, one_line
from tilewright.core.pictures import picture_format, write_picture
from tilewright.screenshots import Screenshot
from tilewright.screenshots.frontend import (
    BLOCK_KINDS,
    SLIDING_KINDS,
    PictureOptions,
    Solution,
    for_reading,
    for_solving,
    is_picture_file,
    with_goal,
    with_reading,
)
from tilewright.screenshots.frontend import ReadOptions as ReadOptions
from tilewright.screenshots.frontend import SolveOptions as SolveOptions
from tilewright.sliding.frontend import GOALS

if TYPE_CHECKING:
    from tilewright import klotski

_PREVIEW_COLUMNS = 76
_PICTURE_OPTIONS = [field.name for field in dataclasses.fields(PictureOptions)]

Output = Annotated[
    Path | None,
    Option(
        "--output", "-o", metavar="OUT", help="Draw a screenshot's board, as read and finished."
    ),
]


def are_given(arguments: list[str], chosen: dict[str, Any], **own_flags: object) -> bool:
    """Whether the boards are screenshots. If not, their options are taken out of `chosen`."""
    pictures = [is_picture_file(argument) for argument in arguments]
    if all(pictures):
        return True
    if any(pictures):
        raise InputError("mixed_boards", "give screenshots and typed boards in separate commands")
    for name, value in ({name: chosen.pop(name) for name in _PICTURE_OPTIONS} | own_flags).items():
        if value is not None:
            raise InputError("only_for_screenshot", "{name:option} is for a screenshot", name=name)
    return False


def check(paths: list[str], chosen: dict[str, Any], as_json: bool) -> NoReturn:
    def handle(session: Session, shot: Screenshot[Any]) -> str:
        verdict = sliding.check(shot.board)
        show_answer(session, shot, verdict)
        return "solved" if verdict else "unsolvable"

    _for_each(paths, chosen, as_json, handle)


def hint(paths: list[str], chosen: dict[str, Any], as_json: bool) -> NoReturn:
    def handle(session: Session, shot: Screenshot[Any]) -> str:
        found = session.wait_for(partial(sliding.hint, shot.board))
        show_answer(session, shot, found)
        return found.status

    _for_each(paths, chosen, as_json, handle)


def solve(
    paths: list[str],
    chosen: dict[str, Any],
    as_json: bool,
    output: Path | None,
    animate: Path | None,
    plot: Path | None,
    *,
    numbers: bool,
) -> NoReturn:
    check_drawings(paths, output, animate, plot, [chosen["reference"], chosen["picture"]])
    picture = chosen.pop("picture")
    steering = for_solving(chosen)

    def handle(session: Session, shot: Screenshot[Any]) -> str:
        result = session.wait_for(partial(sliding.solve, shot.board, **steering))
        show_answer(session, shot, result)
        if plot:
            result.save_plot(plot)
            note(wrote(plot))
        solution = Solution(shot, result)
        write_drawings(session, solution, output, animate, picture=picture, numbers=numbers)
        return result.status

    _for_each(paths, chosen, as_json, handle)


def check_drawings(
    paths: Sequence[StrPath],
    output: Path | None,
    animate: Path | None,
    plot: Path | None = None,
    other_inputs: Sequence[Path | None] = (),
) -> None:
    if (output or animate or plot) and len(paths) > 1:
        raise InputError("output_of_screenshots", "-o and `animate` take one screenshot")
    if output:
        picture_format(output)
    if animate:
        animation_format(animate)
    if plot:
        plot_format(plot)
    check_outputs([output, animate, plot], [Path(paths[0]), *other_inputs])


def write_drawings(
    session: Session, solution: Solution, output: Path | None, animate: Path | None, **style: Any
) -> None:
    if output:
        write_picture(output, solution.screenshot.draw())
        note(wrote(output))
    if animate and solution.status == "solved" and not session.stop.is_set():
        session.wait_for(partial(solution.save_animation, animate, **style))
        note(wrote(animate))


def _for_each(
    paths: list[str],
    chosen: dict[str, Any],
    as_json: bool,
    handle: Callable[[Session, Screenshot[Any]], str],
) -> NoReturn:
    known, goal = for_reading(chosen), chosen["goal"]
    if goal is not None and goal not in GOALS:
        goal = read_argument(goal, str).get()
    session = Session(as_json)

    def read_and_handle(numbered: tuple[int, str]) -> str:
        number, path = numbered
        shot = session.wait_for(partial(screenshots.read, path, kind=SLIDING_KINDS, **known))
        if len(paths) > 1 and not as_json:
            show("\n" * bool(number) + one_line(path))
        return handle(session, with_goal(shot, goal))

    session.for_each(enumerate(paths), read_and_handle)


def read_blocks(
    session: Session, path: str, goal: str | None, chosen: dict[str, Any]
) -> Screenshot[Any]:
    read = partial(screenshots.read, path, kind=BLOCK_KINDS, **for_reading(chosen))
    return with_goal(session.wait_for(read), goal)


def show_answer(
    session: Session, shot: Screenshot[Any], outcome: "words.Outcome | klotski.Result"
) -> None:
    on_goals = advice_on_goals(shot, outcome)
    if session.as_json:
        show_record(shot, outcome.to_dict(), outcome.reason, *on_goals)
        return
    show_reading(shot)
    if isinstance(outcome, words.Outcome):
        for line in words.answer(outcome, shot):
            show(line)
    else:
        from tilewright.cli.klotski_words import show_result

        show_result(outcome, boards=False, history=False)
    for advice in on_goals:
        note(advice)


def advice_on_goals(shot: Screenshot[Any], outcome: object) -> tuple[Message, ...]:
    """The other goals that a board could reach. Only numbers can have another."""
    return getattr(outcome, "advice", ()) if shot.kind == "numbers" else ()


def show_record(shot: Screenshot[Any], record: dict[str, Any], *said: Message | None) -> None:
    show_json(with_reading(record, shot), *said, *shot.advice)


def show_reading(shot: Screenshot[Any]) -> None:
    show(words.puzzle_seen(shot.kind))
    show(words.reading(shot))
    if sys.stdout.isatty():
        _preview(shot.draw())
    if shot.kind in SLIDING_KINDS:
        show("\n".join(words.side_by_side(shot.board)))
    else:
        from tilewright.klotski.frontend import outlined_with_rules

        show(outlined_with_rules(shot.board) + "\n")
    for said in shot.advice:
        note(said)


def _preview(picture: Image.Image) -> None:
    """Draw a picture in the terminal, two pixels to a character."""
    from rich.console import Console
    from rich.text import Text

    terminal = Console()
    if (
        terminal.no_color
        or terminal.color_system not in ("256", "truecolor")
        or terminal.options.ascii_only
    ):
        return
    side = min(_PREVIEW_COLUMNS, terminal.width)
    scale = min(side / picture.width, side / 2 / picture.height)
    size = max(round(picture.width * scale), 1), 2 * max(round(picture.height * scale / 2), 1)
    small = np.asarray(picture.resize(size, Image.Resampling.BOX))
    colours = [[f"#{pixel.tobytes().hex()}" for pixel in row] for row in small]
    for upper, lower in zip(colours[::2], colours[1::2], strict=True):
        halves = (("▀", f"{top} on {bottom}") for top, bottom in zip(upper, lower, strict=True))
        terminal.print(Text.assemble(*halves))

"""`tilewright sliding solve`, `check` and `hint`, when their boards are screenshots."""

import dataclasses
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NoReturn

import numpy as np
from PIL import Image
from typer import Option

from tilewright import screenshots, sliding
from tilewright.cli import screenshot_words as words
from tilewright.cli.output import note, show, show_json
from tilewright.cli.running import Session
from tilewright.cli.words import wrote
from tilewright.core.animations import animation_format
from tilewright.core.errors import InputError
from tilewright.core.files import check_outputs
from tilewright.core.history import plot_format
from tilewright.core.messages import one_line
from tilewright.core.pictures import picture_format, write_picture
from tilewright.screenshots import Screenshot
from tilewright.screenshots.frontend import (
    PictureOptions,
    for_reading,
    for_solving,
    is_picture_file,
    with_reading,
)
from tilewright.screenshots.frontend import ReadOptions as ReadOptions
from tilewright.screenshots.frontend import SolveOptions as SolveOptions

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
    def handle(session: Session, shot: Screenshot) -> str:
        verdict = sliding.check(shot.board)
        _answer(session, shot, verdict)
        return "solved" if verdict else "unsolvable"

    _for_each(paths, chosen, as_json, handle)


def hint(paths: list[str], chosen: dict[str, Any], as_json: bool) -> NoReturn:
    def handle(session: Session, shot: Screenshot) -> str:
        found = session.wait_for(partial(sliding.hint, shot.board))
        _answer(session, shot, found)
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
    if (output or animate or plot) and len(paths) > 1:
        raise InputError("output_of_screenshots", "-o and `animate` take one screenshot")
    if output:
        picture_format(output)
    if animate:
        animation_format(animate)
    if plot:
        plot_format(plot)
    check_outputs([output, animate, plot], [Path(paths[0]), chosen["reference"], chosen["picture"]])
    picture = chosen.pop("picture")
    steering = for_solving(chosen)

    def handle(session: Session, shot: Screenshot) -> str:
        result = session.wait_for(partial(sliding.solve, shot.board, **steering))
        _answer(session, shot, result)
        if output:
            write_picture(output, shot.draw())
            note(wrote(output))
        if plot:
            result.save_plot(plot)
            note(f"Wrote {one_line(plot)}")
        if animate and result.status == "solved" and not session.stop.is_set():
            tiles = picture or shot.picture()
            session.wait_for(partial(result.save_animation, animate, tiles, numbers=numbers))
            note(wrote(animate))
        return result.status

    _for_each(paths, chosen, as_json, handle)


def _for_each(
    paths: list[str],
    chosen: dict[str, Any],
    as_json: bool,
    handle: Callable[[Session, Screenshot], str],
) -> NoReturn:
    known = for_reading(chosen)
    session = Session(as_json)

    def read_and_handle(numbered: tuple[int, str]) -> str:
        number, path = numbered
        shot = session.wait_for(partial(screenshots.read, path, **known))
        if len(paths) > 1 and not as_json:
            show("\n" * bool(number) + one_line(path))
        return handle(session, shot)

    session.for_each(enumerate(paths), read_and_handle)


def _answer(session: Session, shot: Screenshot, outcome: words.Outcome) -> None:
    if session.as_json:
        show_json(with_reading(outcome.to_dict(), shot), outcome.reason, *shot.advice)
        return
    show(words.reading(shot))
    if sys.stdout.isatty():
        _preview(shot.draw())
    for line in [*words.side_by_side(shot.board), *words.answer(outcome)]:
        show(line)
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

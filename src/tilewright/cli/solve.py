"""`tilewright solve`: work out which puzzle a picture shows, and solve it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from tilewright import sliding
from tilewright.cli import options
from tilewright.cli import screenshot_words as words
from tilewright.cli.main import COMMANDS, new_app
from tilewright.cli.output import complain, note, show, show_json
from tilewright.cli.running import Session
from tilewright.cli.screenshots import advice_on_goals, check_drawings, show_answer, write_drawings
from tilewright.core.checks import one_of, option_name
from tilewright.core.errors import TilewrightError, message_of
from tilewright.core.files import check_outputs
from tilewright.core.messages import Message, one_line
from tilewright.core.options import RunOptions, helps
from tilewright.screenshots import Screenshot
from tilewright.screenshots.frontend import (
    BLOCK_KINDS,
    SLIDING_KINDS,
    Solution,
    one_jigsaw,
    recognised,
)

if TYPE_CHECKING:
    from tilewright import jigsaw

_PUZZLE_OF_KIND = dict.fromkeys(SLIDING_KINDS, "sliding") | dict.fromkeys(BLOCK_KINDS, "klotski")
_PUZZLE_OF_KIND["jigsaw"] = "jigsaw"
_KINDS = tuple(_PUZZLE_OF_KIND)
_OWN_OPTIONS = {"kind", "output", "animate", *helps(RunOptions)}

app = new_app()


@app.command(help=COMMANDS["solve"])
@options.with_flags(RunOptions)
def solve(
    sources: Annotated[
        list[Path],
        Argument(
            metavar="PICTURE...",
            help="Screenshots, photographs or sheets of pieces; or a folder or ZIP of pieces.",
        ),
    ],
    chosen: dict[str, Any],
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="OUT", help="Draw the board as read, or a jigsaw solved."),
    ] = None,
    animate: options.Animate = None,
    kind: Annotated[
        str | None, Option(metavar="|".join(_KINDS), help="Which puzzle it is.  [default: found]")
    ] = None,
    as_json: options.Json = False,
) -> None:
    session = Session(as_json)
    kind = None if kind is None else one_of(option_name("kind"), kind, _KINDS)
    check_drawings(sources[:1], output, animate, other_inputs=sources)
    if len(sources) > 1:
        from tilewright.cli.jigsaw_files import by_name

        try:
            result = session.wait_for(partial(one_jigsaw, by_name(sources), kind, **chosen))
        except TilewrightError as error:
            session.finish(_refuse(session, error, kind))
        if result:
            session.finish(_present_jigsaw(session, result, sources, output, animate))
        check_drawings(sources, output, animate)

    def handle(numbered: tuple[int, Path]) -> str:
        number, source = numbered
        try:
            found = session.wait_for(partial(recognised, source, kind, **chosen))
        except TilewrightError as error:
            return _refuse(session, error, kind)
        if len(sources) > 1 and not as_json:
            show("\n" * bool(number) + one_line(source))
        if not isinstance(found, Screenshot):
            return _present_jigsaw(session, found, [source], output, animate)
        solution = session.wait_for(partial(_solved_board, found, chosen))
        show_answer(session, found, solution.result)
        if not as_json:
            on_goals = advice_on_goals(found, solution.result)
            _name_command(found.kind, *found.advice, solution.result.reason, *on_goals)
        write_drawings(session, solution, output, animate)
        return solution.status

    session.for_each(enumerate(sources), handle)


def _refuse(session: Session, error: TilewrightError, kind: str | None) -> str:
    complain(error, session.as_json)
    # Without a kind, a picture that has no board is tried as a jigsaw, which has the last word.
    _name_command(kind or "jigsaw", message_of(error))
    return "error"


def _name_command(kind: str, *said: Message | None) -> None:
    """Say which command takes the options in these messages, unless this one does."""
    if any(each.options - _OWN_OPTIONS for each in said if each):
        note(
            Message(
                "options_elsewhere",
                "Give such options to: tilewright {puzzle} solve",
                puzzle=_PUZZLE_OF_KIND[kind],
            )
        )


def _solved_board(shot: Screenshot[Any], chosen: dict[str, Any]) -> Solution:
    if shot.kind in SLIDING_KINDS:
        return Solution(shot, sliding.solve(shot.board, **chosen))
    from tilewright import klotski

    return Solution(shot, klotski.solve(shot.board, **chosen))


def _present_jigsaw(
    session: Session,
    result: "jigsaw.Result",
    sources: list[Path],
    output: Path | None,
    animate: Path | None,
) -> str:
    from tilewright.cli.jigsaw_files import checked_outputs, fresh_name, piece_files, writings_of
    from tilewright.cli.jigsaw_words import advice_on_orientation, show_result

    picture = output or (None if session.as_json else fresh_name(sources[0], None))
    inputs: list[Path | None] = [*sources, *piece_files(sources[0], None, [picture, animate])]
    writings = writings_of(result, checked_outputs(picture, None, animate, None, None, inputs))
    check_outputs(writings, inputs)
    for path, write in writings.items():
        write(path)
    for text in result.advice:
        note(text)
    if session.as_json:
        show_json(result.to_dict() | {"kind": "jigsaw"}, result.reason, *result.advice)
    else:
        show(words.puzzle_seen("jigsaw"))
        show_result(result, list(writings))
        _name_command("jigsaw", *result.advice, result.reason, *advice_on_orientation(result))
    return result.status

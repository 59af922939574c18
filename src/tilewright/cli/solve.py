"""`tilewright solve`: work out which puzzle a picture shows, and solve it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from tilewright import sliding
from tilewright.cli import options
from tilewright.cli import screenshot_words as words
from tilewright.cli.main import COMMANDS, new_app
from tilewright.cli.output import note, show, show_json
from tilewright.cli.running import Session
from tilewright.cli.screenshots import check_drawings, show_answer, write_drawings
from tilewright.core.checks import one_of, option_name
from tilewright.core.files import check_outputs
from tilewright.core.messages import Message, one_line
from tilewright.core.options import RunOptions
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

_KINDS = (*SLIDING_KINDS, *BLOCK_KINDS, "jigsaw")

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

        if result := session.wait_for(partial(one_jigsaw, by_name(sources), kind, **chosen)):
            session.finish(_present_jigsaw(session, result, sources, output, animate))
        check_drawings(sources, output, animate)

    def handle(numbered: tuple[int, Path]) -> str:
        number, source = numbered
        found = session.wait_for(partial(recognised, source, kind, **chosen))
        if len(sources) > 1 and not as_json:
            show("\n" * bool(number) + one_line(source))
        if not isinstance(found, Screenshot):
            return _present_jigsaw(session, found, [source], output, animate)
        solution = session.wait_for(partial(_solved_board, found, chosen))
        show_answer(session, found, solution.result)
        if not as_json and any(each.names_an_option for each in found.advice):
            note(_whose_options("sliding" if found.kind in SLIDING_KINDS else "klotski"))
        write_drawings(session, solution, output, animate)
        return solution.status

    session.for_each(enumerate(sources), handle)


def _whose_options(puzzle: str) -> Message:
    return Message(
        "options_elsewhere",
        "Give such options to: tilewright {puzzle} solve",
        puzzle=puzzle,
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
    from tilewright.cli.jigsaw_words import show_result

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
        if any(map(any, result.turns)) or any(each.names_an_option for each in result.advice):
            note(_whose_options("jigsaw"))
    return result.status

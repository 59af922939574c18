"""`tilewright solve`: work out which puzzle a picture shows, and solve it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from tilewright import screenshots, sliding
from tilewright.cli import options
from tilewright.cli import screenshot_words as words
from tilewright.cli.main import COMMANDS, new_app
from tilewright.cli.output import note, show, show_json
from tilewright.cli.running import Session
from tilewright.cli.screenshots import check_drawings, show_answer, write_drawings
from tilewright.core.checks import one_of, option_name
from tilewright.core.errors import InputError
from tilewright.core.files import check_outputs
from tilewright.core.messages import one_line
from tilewright.core.options import RunOptions
from tilewright.screenshots import Screenshot
from tilewright.screenshots.frontend import BLOCK_KINDS, SLIDING_KINDS, Solution, is_picture_file

if TYPE_CHECKING:
    from tilewright import jigsaw

_KINDS = (*SLIDING_KINDS, *BLOCK_KINDS, "jigsaw")
_MAY_BE_JIGSAW = {"no_puzzle", "no_gap", "board_in_doubt", "gap_in_doubt"}

app = new_app()


@app.command(help=COMMANDS["solve"])
@options.with_flags(RunOptions)
def solve(
    sources: Annotated[
        list[Path],
        Argument(
            metavar="PICTURE...",
            help="A screenshot, a photograph or a sheet of pieces; or a folder or ZIP of pieces.",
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
    check_drawings(sources, output, animate)

    def handle(numbered: tuple[int, Path]) -> str:
        number, source = numbered
        found = session.wait_for(partial(_solved, source, kind, chosen))
        if len(sources) > 1 and not as_json:
            show("\n" * bool(number) + one_line(source))
        if not isinstance(found, Solution):
            return _present_jigsaw(session, found, source, output, animate)
        show_answer(session, found.screenshot, found.result)
        write_drawings(session, found, output, animate)
        return found.status

    session.for_each(enumerate(sources), handle)


def _solved(source: Path, kind: str | None, chosen: dict[str, Any]) -> "Solution | jigsaw.Result":
    """A picture is a jigsaw if it shows no board with a gap, or shows one less clearly."""
    shot = None
    if kind != "jigsaw" and (kind or is_picture_file(source)):
        try:
            shot = screenshots.read(source, kind=kind)
        except InputError as error:
            if kind or error.code not in _MAY_BE_JIGSAW:
                raise
    if shot and (kind or _MAY_BE_JIGSAW.isdisjoint(each.code for each in shot.advice)):
        return _solved_board(shot, chosen)
    from tilewright import jigsaw

    result = jigsaw.solve(source, **chosen)
    return _solved_board(shot, chosen) if shot and not result.sure else result


def _solved_board(shot: Screenshot[Any], chosen: dict[str, Any]) -> Solution:
    if shot.kind in SLIDING_KINDS:
        return Solution(shot, sliding.solve(shot.board, **chosen))
    from tilewright import klotski

    return Solution(shot, klotski.solve(shot.board, **chosen))


def _present_jigsaw(
    session: Session,
    result: "jigsaw.Result",
    source: Path,
    output: Path | None,
    animate: Path | None,
) -> str:
    from tilewright.cli.jigsaw_files import checked_outputs, fresh_name, piece_files, writings_of
    from tilewright.cli.jigsaw_words import show_result

    picture = output or (None if session.as_json else fresh_name(source, None))
    inputs: list[Path | None] = [source, *piece_files(source, None, [picture, animate])]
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
    return result.status

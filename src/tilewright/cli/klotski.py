"""`tilewright klotski`: solve, hint, levels, analyse and generate."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from tilewright import klotski
from tilewright.cli import klotski_words as words
from tilewright.cli import options
from tilewright.cli.boards import Given, check_output_of, read_argument, read_boards
from tilewright.cli.main import COMMANDS, new_app
from tilewright.cli.output import note, show_json, spoken
from tilewright.cli.running import Session
from tilewright.cli.words import seed_used, wrote
from tilewright.core.control import choose_seed
from tilewright.core.errors import InputError, TilewrightError
from tilewright.core.files import check_outputs
from tilewright.core.history import plot_format
from tilewright.core.signatures import holds_picture
from tilewright.klotski.frontend import (
    LevelOptions,
    Options,
    SearchOptions,
    as_board,
    new_levels,
)

app = new_app(COMMANDS["klotski"])

_BOARD_HELP = (
    "A level's name, a file, - for standard input, the board's own text, or a picture of it."
)

Boards = Annotated[list[str], Argument(metavar="BOARD...", help=_BOARD_HELP)]
Box = Annotated[
    str | None,
    Option(metavar="X,Y,W,H", help="Where the board lies in a picture.  [default: found]"),
]
Corners = Annotated[
    str | None,
    Option(
        metavar="X,Y,X,Y,X,Y,X,Y",
        help="Its corners, clockwise from the top left.  [default: found]",
    ),
]


@app.command()
@options.with_flags(Options)
def solve(
    boards: Boards,
    chosen: dict[str, Any],
    show_boards: Annotated[
        bool, Option("--boards", help="Show the board after every move.")
    ] = False,
    history: Annotated[
        bool, Option("--history", help="Show each generation's or bound's figures.")
    ] = False,
    animate: options.Animate = None,
    plot: options.Plot = None,
    box: Box = None,
    corners: Corners = None,
    as_json: options.Json = False,
) -> None:
    """Find a solution, or prove that there is none."""
    session = Session(as_json)
    inputs = _Inputs(session, chosen | {"box": box, "corners": corners})

    def handle(given: Given[klotski.Board]) -> str:
        board = given.get()
        if animate is not None:
            from tilewright.core.animations import animation_format  # Pillow is slow to import.

            animation_format(animate)
            check_output_of(given, "animate", animate, inputs.goal_path)
        if plot is not None:
            plot_format(plot)
            check_output_of(given, "plot", plot, inputs.goal_path)
            check_outputs([animate, plot])
        result = session.wait_for(lambda: klotski.solve(board, **inputs.others))
        if as_json:
            words.show_record(given, result.to_dict(), result.reason)
        else:
            words.show_board(given)
            words.show_result(result, show_boards, history)
        if animate is not None and result.status == "solved" and not session.stop.is_set():
            pieces = given.screenshot.picture() if given.screenshot else None
            session.wait_for(lambda: result.save_animation(animate, spoken(), picture=pieces))
            note(wrote(animate))
        if plot is not None:
            result.save_plot(plot)
            note(wrote(plot))
        return result.status

    session.for_each(inputs.read(boards), handle)


@app.command()
@options.with_flags(SearchOptions, leave_out=["seed"])
def hint(
    boards: Boards,
    chosen: dict[str, Any],
    box: Box = None,
    corners: Corners = None,
    as_json: options.Json = False,
) -> None:
    """Give the best next move, and the number of moves left."""
    session = Session(as_json)
    inputs = _Inputs(session, chosen | {"box": box, "corners": corners})

    def handle(given: Given[klotski.Board]) -> str:
        board = given.get()
        found = session.wait_for(lambda: klotski.hint(board, **inputs.others))
        if as_json:
            words.show_record(given, found.to_dict(), found.reason)
        else:
            words.show_board(given)
            words.show_hint(board, found)
        return found.status

    session.for_each(inputs.read(boards), handle)


@app.command()
def levels(as_json: options.Json = False) -> None:
    """List the built-in levels, easiest first."""
    if as_json:
        for level in klotski.levels():
            show_json(level.to_dict())
    else:
        words.show_levels(klotski.levels())


@app.command()
@options.with_flags(SearchOptions, leave_out=["seed", "threads"])
def analyse(
    board: Annotated[str, Argument(metavar="BOARD", help=_BOARD_HELP)],
    chosen: dict[str, Any],
    graph: Annotated[
        Path | None, Option(metavar="OUT.graphml", help="Save the graph of positions.")
    ] = None,
    box: Box = None,
    corners: Corners = None,
    as_json: options.Json = False,
) -> None:
    """Count the reachable positions, and find the hardest."""
    session = Session(as_json)
    inputs = _Inputs(session, chosen | {"box": box, "corners": corners})

    def handle(given: Given[klotski.Board]) -> str:
        start = given.get()
        if graph is not None:
            check_output_of(given, "graph", graph, inputs.goal_path)
        analysis = session.wait_for(lambda: klotski.analyse(start, **inputs.others))
        if as_json:
            words.show_record(given, analysis.to_dict(), analysis.reason)
        else:
            words.show_board(given)
            words.show_analysis(analysis)
        if graph is not None and analysis.status != "gave_up":
            session.wait_for(lambda: analysis.save_graph(graph))
            note(wrote(graph))
        return analysis.status

    session.for_each(inputs.read([board]), handle)


@app.command()
@options.with_flags(LevelOptions)
def generate(
    chosen: dict[str, Any],
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="SHEET.pdf", help="Write a worksheet, with its answers."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Make distinct new levels of a chosen difficulty."""
    session, seed = Session(as_json), choose_seed(chosen["seed"])
    if output is not None and output.suffix.lower() != ".pdf":
        raise InputError("worksheet_suffix", "-o writes a worksheet, so its name must end in .pdf")
    check_outputs([output])
    made = session.wait_for(lambda: new_levels(LevelOptions(**{**chosen, "seed": seed})))
    for level in made:
        if as_json:
            form = level.board.to_dict()
            meta = {"metric": level.metric, "length": level.length, "seed": seed}
            show_json(form | level._asdict() | {"board": form, "meta": meta})
        else:
            words.show_new_level(level, is_one_of_many=len(made) > 1)
    note(seed_used(seed))
    if output is not None and not session.stop.is_set():
        boards = [level.board for level in made]
        save = partial(klotski.save_worksheet, metric=made[0].metric, language=spoken())
        session.wait_for(lambda: save(output, boards))
        note(wrote(output))
    session.finish()


class _Inputs:
    """Reads boards as the options say. The `others` among them are for the search."""

    def __init__(self, session: Session, chosen: dict[str, Any]) -> None:
        self.others, self._session = dict(chosen), session
        self._reading = {n: self.others.pop(n) for n in ("format", "encoding", "box", "corners")}
        goal, self._encoding = self.others.pop("goal"), self._reading["encoding"]
        self._goal = None if goal is None else read_argument(goal, str, self._encoding)
        self.goal_path = self._goal.path if self._goal else None

    def read(self, arguments: Sequence[str]) -> Iterator[Given[klotski.Board]]:
        pictures = [*map(holds_picture, arguments)]
        if all(pictures):
            return (self._pictured(path, n, len(arguments)) for n, path in enumerate(arguments))
        if any(pictures):
            raise InputError(
                "mixed_boards", "give screenshots and typed boards in separate commands"
            )
        for name in ("box", "corners"):
            if self._reading[name] is not None:
                raise InputError(
                    "only_for_screenshot", "{name:option} is for a screenshot", name=name
                )
        return read_boards(arguments, self._parse, self._encoding)

    def _goal_text(self) -> str | None:
        return self._goal.get() if self._goal else None

    def _parse(self, text: str) -> klotski.Board:
        return as_board(text, self._reading["format"], goal=self._goal_text())

    def _pictured(self, path: str, number: int, count: int) -> Given[klotski.Board]:
        from tilewright.cli.screenshots import read_blocks  # Pillow is slow to import.

        try:
            shot = read_blocks(self._session, path, self._goal_text(), self._reading)
        except TilewrightError as error:
            return Given(error)
        return Given(shot.board, Path(path), number == 0, count == 1, screenshot=shot)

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
from tilewright.core.errors import InputError
from tilewright.core.files import check_outputs
from tilewright.core.history import plot_format
from tilewright.klotski.frontend import (
    LevelOptions,
    Options,
    SearchOptions,
    as_board,
    new_levels,
)

app = new_app(COMMANDS["klotski"])

_BOARD_HELP = "A level's name, a file, - for standard input, or the board's own text."

Boards = Annotated[list[str], Argument(metavar="BOARD...", help=_BOARD_HELP)]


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
    as_json: options.Json = False,
) -> None:
    """Find a solution, or prove that there is none."""
    session, inputs = Session(as_json), _Inputs(chosen)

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
            show_json(result.to_dict(), result.reason)
        else:
            words.show_board(given)
            words.show_result(result, show_boards, history)
        if animate is not None and result.status == "solved" and not session.stop.is_set():
            session.wait_for(lambda: result.save_animation(animate, spoken()))
            note(wrote(animate))
        if plot is not None:
            result.save_plot(plot)
            note(wrote(plot))
        return result.status

    session.for_each(inputs.read(boards), handle)


@app.command()
@options.with_flags(SearchOptions, leave_out=["seed"])
def hint(boards: Boards, chosen: dict[str, Any], as_json: options.Json = False) -> None:
    """Give the best next move, and the number of moves left."""
    session, inputs = Session(as_json), _Inputs(chosen)

    def handle(given: Given[klotski.Board]) -> str:
        board = given.get()
        found = session.wait_for(lambda: klotski.hint(board, **inputs.others))
        if as_json:
            show_json(found.to_dict(), found.reason)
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
    as_json: options.Json = False,
) -> None:
    """Count the reachable positions, and find the hardest."""
    session, inputs = Session(as_json), _Inputs(chosen)

    def handle(given: Given[klotski.Board]) -> str:
        start = given.get()
        if graph is not None:
            check_output_of(given, "graph", graph, inputs.goal_path)
        analysis = session.wait_for(lambda: klotski.analyse(start, **inputs.others))
        if as_json:
            show_json(analysis.to_dict(), analysis.reason)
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

    def __init__(self, chosen: dict[str, Any]) -> None:
        self.others = dict(chosen)
        goal, self._format, self._encoding = map(self.others.pop, ("goal", "format", "encoding"))
        self._goal = None if goal is None else read_argument(goal, str, self._encoding)
        self.goal_path = self._goal.path if self._goal else None

    def read(self, arguments: Sequence[str]) -> Iterator[Given[klotski.Board]]:
        return read_boards(arguments, self._parse, self._encoding)

    def _parse(self, text: str) -> klotski.Board:
        return as_board(text, self._format, goal=self._goal.get() if self._goal else None)

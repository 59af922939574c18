"""`tilewright sliding`: shuffle, check, solve, hint, apply and prepare."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

from typer import Argument, Option

from tilewright import sliding
from tilewright.cli import options, screenshots
from tilewright.cli.boards import Given, check_output_of, read_argument, read_boards
from tilewright.cli.main import COMMANDS, new_app
from tilewright.cli.output import note, show, show_json, spoken, term
from tilewright.cli.running import Session
from tilewright.cli.sliding_words import describe_check, describe_hint, describe_result
from tilewright.cli.words import seed_used, wrote
from tilewright.core.control import Progress, choose_seed, current_run
from tilewright.core.errors import InputError, located
from tilewright.core.files import MEGABYTE, check_outputs
from tilewright.core.history import plot_format
from tilewright.core.messages import Message
from tilewright.sliding import Board
from tilewright.sliding.frontend import (
    GOALS,
    BoardOptions,
    Method,
    Options,
    ShuffleOptions,
    cost_of_preparing,
    other_goals,
    shuffled_boards,
    solve_on_cluster,
)

if TYPE_CHECKING:
    from tilewright.core.pictures import Pixels

app = new_app(COMMANDS["sliding"])

Boards = Annotated[
    list[str],
    Argument(
        metavar="BOARD...",
        help="A file, - for standard input, the board's own text, or a screenshot of a game.",
    ),
]
OneBoard = Annotated[
    str, Argument(metavar="BOARD", help="A file, - for standard input, or the board's own text.")
]
Picture = Annotated[Path | None, Option(metavar="IMAGE", help="Cut the tiles from this picture.")]
Numbers = Annotated[bool, Option("--numbers", help="Write the tiles' numbers on the picture.")]


@app.command()
@options.with_flags(ShuffleOptions)
def shuffle(
    *,
    rows: Annotated[int, Option(metavar="R", help="The number of rows.")] = 4,
    cols: Annotated[int, Option(metavar="C", help="The number of columns.")] = 4,
    chosen: dict[str, Any],
    picture: Picture = None,
    numbers: Numbers = False,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="OUT",
            help="Draw the board here. A .pdf is a worksheet of all.",
        ),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Make distinct solvable boards, as text, a picture or a worksheet."""
    from tilewright.core.pictures import picture_format, write_picture

    session = Session(as_json)
    wanted = replace(ShuffleOptions(**chosen), seed=choose_seed(chosen["seed"]))
    are_many = wanted.count not in (None, 1)
    sheet = output if output and output.suffix.lower() == ".pdf" else None
    drawing = None if sheet else output
    if picture and not drawing:
        raise InputError(
            "picture_needs_output", "`picture` needs -o, the picture file to draw the board in"
        )
    if drawing:
        if are_many:
            raise InputError(
                "output_of_many_shuffles",
                "a picture holds one board; leave out `count`, or give -o a worksheet, SHEET.pdf",
            )
        picture_format(drawing)
    check_outputs([output], [picture])
    made = session.wait_for(partial(shuffled_boards, rows, cols, wanted))
    if sheet and not session.stop.is_set():
        made, boards = tee(made)
        method: Method = "auto" if wanted.moves is None else "optimal"
        save = partial(sliding.save_worksheet, sheet, (board for board, _ in boards), method=method)
        session.wait_for(partial(save, language=spoken()))
        note(wrote(sheet))
    for board, length in made:
        if drawing:
            write_picture(drawing, board.draw(picture, numbers=numbers))
        if as_json:
            graded = {"board": board.to_dict(), "length": length} if length else {}
            show_json({"rows": rows, "cols": cols, "tiles": board.tiles} | graded)
        else:
            show(f"{board}\n" if are_many else board)
    if chosen["seed"] is None:
        note(seed_used(wanted.seed))
    session.finish()


@app.command()
@options.with_flags(screenshots.ReadOptions)
def check(
    boards: Boards,
    chosen: dict[str, Any],
    as_json: options.Json = False,
) -> None:
    """Say whether boards can be solved, and how to mend those that cannot."""
    if screenshots.are_given(boards, chosen):
        screenshots.check(boards, chosen, as_json)
    given = _Input(boards, chosen)
    given.for_each(Session(as_json), lambda board: _report(sliding.check(board), as_json))


@app.command()
@options.with_flags(screenshots.SolveOptions)
def solve(
    boards: Boards,
    chosen: dict[str, Any],
    animate: options.Animate = None,
    plot: options.Plot = None,
    picture: Picture = None,
    numbers: Numbers = False,
    scheduler: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="Share a long optimal search among Dask workers."),
    ] = None,
    output: screenshots.Output = None,
    as_json: options.Json = False,
) -> None:
    """Solve boards in the fewest moves, or in few."""
    if screenshots.are_given(boards, chosen, output=output):
        if scheduler is not None:
            raise InputError(
                "not_for_screenshot", "{name:option} is for a typed board", name="scheduler"
            )
        screenshots.solve(
            boards, chosen | {"picture": picture}, as_json, output, animate, plot, numbers=numbers
        )
    session = Session(as_json)
    given = _Input(boards, chosen)

    def handle(board: Board) -> str:
        if picture and not animate:
            raise InputError(
                "picture_needs_animate", "`picture` is for an animation; add `animate=OUT.gif`"
            )
        pixels = _ready_to_animate(animate, picture, given) if animate else None
        if plot:
            plot_format(plot)
            check_output_of(given.current, "plot", plot, given.goal_path, picture)
            check_outputs([animate, plot])
        result = session.wait_for(partial(_solve, board, scheduler, given.other_options))
        if as_json:
            show_json(result.to_dict(), result.reason, *result.advice)
        else:
            show(board)
            show(describe_result(result))
        if animate and result.status == "solved" and not session.stop.is_set():
            session.wait_for(partial(result.save_animation, animate, pixels, numbers=numbers))
            note(wrote(animate))
        if plot:
            result.save_plot(plot)
            note(wrote(plot))
        return result.status

    given.for_each(session, handle)


@app.command()
@options.with_flags(screenshots.ReadOptions)
def hint(
    boards: Boards,
    chosen: dict[str, Any],
    as_json: options.Json = False,
) -> None:
    """Give a next move. Following hints always finishes the puzzle."""
    if screenshots.are_given(boards, chosen):
        screenshots.hint(boards, chosen, as_json)
    session = Session(as_json)

    def handle(board: Board) -> str:
        found = session.wait_for(partial(sliding.hint, board))
        if as_json:
            show_json(found.to_dict(), found.reason)
        else:
            show(board)
            show(describe_hint(found))
        return found.status

    _Input(boards, chosen).for_each(session, handle)


@app.command()
@options.with_flags(BoardOptions)
def apply(
    board: OneBoard,
    moves: Annotated[
        str,
        Argument(
            metavar="MOVES",
            help="Directions of the tiles, as in R2D3, or the tiles' numbers; or a file, or -.",
        ),
    ],
    chosen: dict[str, Any],
    as_json: options.Json = False,
) -> None:
    """Make moves on a board, and print the board that results."""
    given = _Input([board], chosen)
    moves_text = read_argument(moves, str, chosen["encoding"])

    def handle(start: Board) -> str:
        path = moves_text.get()
        with located(moves_text.path) if moves_text.path else nullcontext():
            end = start.apply(path)
        if as_json:
            show_json(end.to_dict())
        else:
            show(f"{end}\n# {term('solved')}" if end.is_solved else end)
        return "solved"

    given.for_each(Session(as_json), handle, tell=note)  # Its output is a board, to be piped on.


@app.command()
def prepare(
    rows: Annotated[int, Option(metavar="R", help="The number of rows.")] = 4,
    cols: Annotated[int, Option(metavar="C", help="The number of columns.")] = 4,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Build the tables for a faster optimal search, once."""
    session = Session(as_json)
    if cost := cost_of_preparing(rows, cols):
        note(cost)
    path = session.wait_for(partial(sliding.prepare, rows=rows, cols=cols, threads=threads))
    if path is None:
        session.finish("gave_up")
    size = path.stat().st_size
    if as_json:
        show_json({"path": str(path), "bytes": size})
    else:
        show(
            Message(
                "tables_ready",
                "The large tables are ready: {path} ({megabytes:.0f} MB)",
                path=path,
                megabytes=size / MEGABYTE,
            )
        )


class _Input:
    """The boards and the goal that a command line names."""

    def __init__(self, arguments: list[str], chosen: dict[str, Any]) -> None:
        self.other_options = dict(chosen)
        goal, encoding = self.other_options.pop("goal"), self.other_options.pop("encoding")
        notation = {name: self.other_options.pop(name) for name in ("format", "rows", "cols")}
        self._goal: Given[str] | None = None
        if goal is not None:
            self._goal = Given(goal) if goal in GOALS else read_argument(goal, str, encoding)
        self.goal_path = self._goal.path if self._goal else None

        def parse(text: str) -> Board:
            return Board.parse(text, goal=self._goal.get() if self._goal else None, **notation)

        self._boards = read_boards(arguments, parse, encoding)

    def for_each(
        self,
        session: Session,
        handle: Callable[[Board], str],
        tell: Callable[[object], None] = show,
    ) -> NoReturn:
        def with_advice(given: Given[Board]) -> str:
            self.current = given
            if not given.is_first and not session.as_json:
                show()
            for told in () if session.as_json else given.passed_over():
                tell(told)
            status = handle(given.get())
            if status == "unsolvable" and self._goal is None:
                for advice in other_goals(given.get()):
                    note(advice)
            return status

        session.for_each(self._boards, with_advice)


def _ready_to_animate(path: Path, picture: Path | None, given: _Input) -> "Pixels | None":
    """Meet any fault before the search, and read the picture. Only this needs Pillow loaded."""
    from tilewright.core.animations import animation_format
    from tilewright.core.pictures import read_for_display

    animation_format(path)
    check_output_of(given.current, "animate", path, given.goal_path, picture)
    return read_for_display(picture) if picture else None


def _solve(board: Board, scheduler: str | None, chosen: dict[str, Any]) -> sliding.Result:
    """Solve, and note each bound that a long search proves, for a log that has no progress bar."""
    session_run, noted = current_run(), set()

    def hear(report: Progress) -> None:
        if report.stage == "proving" and (bound := report.details["lower_bound"]) not in noted:
            noted.add(bound)
            note(
                Message(
                    "proved",
                    "Proved: at least {bound} moves. Found so far: {length}.",
                    bound=bound,
                    length=report.details["length"],
                )
            )
        session_run.report(report.stage, report.fraction, **report.details)

    if scheduler is None:
        return sliding.solve(board, **chosen, progress=hear)
    return solve_on_cluster(board, scheduler, Options(**chosen, progress=hear))


def _report(verdict: sliding.Check, as_json: bool) -> str:
    if as_json:
        show_json(verdict.to_dict(), verdict.reason, *verdict.advice)
    else:
        show(verdict.board)
        show(describe_check(verdict))
    return "solved" if verdict else "unsolvable"

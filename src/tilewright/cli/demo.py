"""`tilewright demo`."""

import functools
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import closing
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, NamedTuple

from PIL import Image
from typer import Option

from tilewright import jigsaw, klotski, screenshots, sliding
from tilewright.artwork import paint
from tilewright.cli import options
from tilewright.cli.main import COMMANDS, new_app
from tilewright.cli.output import show, show_json, worded
from tilewright.cli.running import Session
from tilewright.core.control import Run, available_cores, current_run
from tilewright.core.errors import TilewrightError
from tilewright.core.files import check_outputs, write_bytes
from tilewright.core.messages import Message, one_line
from tilewright.core.pictures import write_picture
from tilewright.jobs.workers import LocalWorkers
from tilewright.screenshots.frontend import with_reading

app = new_app()


class Showing(NamedTuple):
    summary: Message
    record: dict[str, Any]


def _jigsaw(seed: int, shuffled: Path, solved: Path, animation: Path) -> Showing:
    puzzle = jigsaw.cut(paint("lake", 960, 720), piece=40, seed=seed)
    write_picture(shuffled, puzzle.sheet)
    result = jigsaw.solve(puzzle.sheet, seed=seed)
    result.save(solved)
    result.save_animation(animation)
    right = jigsaw.score(result, puzzle.key).neighbour
    summary = Message(
        "demo_jigsaw",
        "Jigsaw: {count} pieces, {right:.0%} of the seams right",
        count=result.rows * result.cols,
        right=right,
    )
    return Showing(summary, result.to_dict())


def _klotski(seed: int, start: Path, animation: Path) -> Showing:
    result = klotski.solve("横刀立马", seed=seed)
    write_picture(start, result.board.draw())
    if result.status != "solved":
        summary = Message("demo_klotski_unsolved", "Klotski: {reason}", reason=result.reason)
        return Showing(summary, result.to_dict())
    result.save_animation(animation)
    summary = Message(
        "demo_klotski", "Klotski: 横刀立马 in {length} moves, the fewest", length=result.length
    )
    return Showing(summary, result.to_dict())


def _sliding(seed: int, start: Path, animation: Path) -> Showing:
    picture = paint("balloons", 480, 480)
    board = sliding.shuffle(4, 4, seed=seed)
    write_picture(start, board.draw(picture, numbers=True))
    result = sliding.solve(board, method="optimal")
    if result.status != "solved":
        summary = Message("demo_sliding_unsolved", "Sliding: {reason}", reason=result.reason)
        return Showing(summary, result.to_dict())
    result.save_animation(animation, picture, numbers=True)
    summary = Message(
        "demo_sliding", "Sliding: a 4x4 board in {length} moves, the fewest", length=result.length
    )
    return Showing(summary, result.to_dict())


def _cardboard(seed: int, table: Path, solved: Path, guide: Path) -> Showing:
    puzzle = jigsaw.cut(paint("koi", 720, 480), rows=4, cols=6, tabs=True, seed=seed)
    puzzle.save(table)
    result = jigsaw.solve(table, seed=seed)
    result.save(solved)
    with TemporaryDirectory() as folder:  # A guide needs an empty one, and a demo may run again.
        result.save_guide(folder)
        write_bytes(guide, next(Path(folder).glob("*.jpg")).read_bytes())
    summary = Message(
        "demo_cardboard",
        "Cardboard: {count} pieces found on a table, {right:.0%} of the seams right",
        count=len(result.pieces),
        right=jigsaw.score(result, puzzle.key).neighbour,
    )
    return Showing(summary, result.to_dict())


def _photograph(seed: int, photograph: Path, reading: Path, animation: Path) -> Showing:
    write_picture(photograph, _on_a_table(klotski.level("身先士卒").board.draw()))
    shot = screenshots.read(photograph)
    write_picture(reading, shot.draw())
    result = klotski.solve(shot.board, seed=seed)
    record = with_reading(result.to_dict(), shot)
    if result.status != "solved":
        summary = Message("demo_klotski_unsolved", "Klotski: {reason}", reason=result.reason)
        return Showing(summary, record)
    result.save_animation(animation, picture=shot.picture())
    summary = Message(
        "demo_photograph",
        "Photograph: Huarong Dao read, and solved in {length} moves, the fewest",
        length=result.length,
    )
    return Showing(summary, record)


def _on_a_table(board: Image.Image) -> Image.Image:
    """Return a board's picture as a camera would see it from one side."""
    width, height = board.size
    perspective = (1.3, 0.32, -0.45 * width, -0.16, 1.5, -0.09 * height, 0, 0.22 / height)
    return board.convert("RGB").transform(
        (width * 6 // 5, height),
        Image.Transform.PERSPECTIVE,
        perspective,
        Image.Resampling.BICUBIC,
        fillcolor=(176, 188, 182),
    )


_ACTS: dict[Callable[..., Showing], tuple[str, ...]] = {
    _jigsaw: ("jigsaw-shuffled.png", "jigsaw-solved.png", "jigsaw.gif"),
    _klotski: ("klotski.png", "klotski.gif"),
    _sliding: ("sliding.png", "sliding.gif"),
    _cardboard: ("cardboard.jpg", "cardboard-solved.png", "cardboard-guide.jpg"),
    _photograph: ("photograph.jpg", "photograph-read.png", "photograph.gif"),
}


@app.command(help=COMMANDS["demo"])
def demo(
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="The folder for the pictures.")
    ] = Path("tilewright-demo"),
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    check_outputs(output / name for names in _ACTS.values() for name in names)
    session = Session(as_json)
    heard, told = Pipe(duplex=False)
    # Processes, since most of a first run is compiling, which holds the GIL.
    with closing(LocalWorkers(min(len(_ACTS), available_cores()))) as workers:
        paths = {act: [output / name for name in names] for act, names in _ACTS.items()}
        futures = {act: workers.call(_perform, act, seed, paths[act], told) for act in _ACTS}

        def present(act: Callable[..., Showing]) -> str:
            showing = session.wait_for(lambda: _awaited(futures[act], heard))
            if showing is None:
                return "gave_up"
            summary, record = showing
            if as_json:
                show_json(record)
            else:
                show(f"{worded(summary)} ({record['seconds'] * 1000:,.0f} ms)")
                show("\n".join(f"  {one_line(path)}" for path in paths[act] if path.exists()))
            return str(record["status"])

        session.for_each(_ACTS, present)


def _perform(
    act: Callable[..., Showing], seed: int, paths: list[Path], told: Connection
) -> Showing:
    """On a worker. It tells each new stage, so that the command can say what it waits for."""
    tell = functools.cache(told.send)
    with Run(progress=lambda report: tell(report.stage)):
        return act(seed, *paths)


def _awaited(future: Future[Showing], heard: Connection) -> Showing | None:
    """What a worker gives, unless the command is interrupted first."""
    run = current_run()
    while not future.done() and not run.interrupted:
        if heard.poll(0.02):
            run.report(heard.recv())
    try:
        return future.result() if future.done() else None
    except BrokenExecutor as error:
        raise TilewrightError("demo_killed", "a solve was killed; memory may be short") from error

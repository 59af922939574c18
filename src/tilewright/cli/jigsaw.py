"""`tilewright jigsaw`: cut, solve and score."""

import os
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from tilewright import jigsaw
from tilewright.cli import options
from tilewright.cli.jigsaw_files import (
    Writing,
    by_name,
    checked_outputs,
    fresh_name,
    piece_files,
    writings_of,
)
from tilewright.cli.jigsaw_words import show_cut, show_result, show_score
from tilewright.cli.main import COMMANDS, new_app
from tilewright.cli.output import note, show_json
from tilewright.cli.running import Session
from tilewright.core.errors import InputError, located, quoted
from tilewright.core.files import check_outputs, read_stream
from tilewright.core.text import MAX_TEXT_BYTES, decode, parse_json
from tilewright.jigsaw import Result
from tilewright.jigsaw.frontend import (
    Options,
    checked_object,
    names_a_folder,
)

app = new_app(COMMANDS["jigsaw"])


def _option(metavar: str, summary: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=summary)


@app.command()
def cut(
    image: Annotated[Path, Argument(metavar="IMAGE", help="The picture to cut.")],
    output: Annotated[
        str,
        _option("SHEET_OR_DIR", "A picture file, or a folder for the pieces.", "--output", "-o"),
    ],
    piece: Annotated[
        str | None, _option("W[xH]", "The piece size in pixels.  [default: about 200 squares]")
    ] = None,
    rows: options.Rows = None,
    cols: options.Cols = None,
    rotate: Annotated[bool, Option("--rotate", help="Turn the pieces at random.")] = False,
    mirror: Annotated[bool, Option("--mirror", help="Flip about half of the pieces.")] = False,
    tabs: Annotated[
        bool, Option("--tabs", help="Cut interlocking pieces, and scatter them on a table.")
    ] = False,
    key: Annotated[Path | None, _option("KEY.json", "Save the answer, for score.")] = None,
    seed: options.FreshSeed = None,
    as_json: options.Json = False,
) -> None:
    """Cut a picture into shuffled pieces."""
    check_outputs([key] if names_a_folder(output) else [output, key], [image])
    if key and os.path.realpath(key) == os.path.realpath(output):
        raise InputError("key_is_output", "`key` and `output` name the same place")
    made = jigsaw.cut(
        image, piece=piece, rows=rows, cols=cols, rotate=rotate, mirror=mirror, tabs=tabs, seed=seed
    )
    made.save(output)
    if key:
        (made.key if names_a_folder(output) else replace(made.key, files=None)).save(key)
    for text in made.pieces.advice:
        note(text)
    if as_json:
        record = made.key.to_dict()
        shown = ("version", "puzzle", "seed", "rows", "cols", "piece")
        show_json({name: record[name] for name in shown})
    else:
        show_cut(made, output, key)


@app.command()
@options.with_flags(Options)
def solve(
    sources: Annotated[
        list[Path],
        Argument(
            metavar="INPUT...",
            help="A sheet, photographs of loose pieces, or a folder or ZIP of either kind of file.",
        ),
    ],
    chosen: dict[str, Any],
    output: Annotated[
        Path | None,
        _option(
            "IMAGE",
            "Save the picture here.  [default: NAME-solved.png; with --json, nowhere]",
            "--output",
            "-o",
        ),
    ] = None,
    doubts: Annotated[
        Path | None, _option("IMAGE", "Save the picture with its doubtful seams marked.")
    ] = None,
    guide: Annotated[
        Path | None, _option("DIR", "Save the photographs with each loose piece's place marked.")
    ] = None,
    animate: options.Animate = None,
    plot: options.Plot = None,
    pin: Annotated[
        list[str] | None,
        _option("PIECE,ROW,COL[,TURN[,FLIP]]", "Hold a piece in a cell. Repeatable."),
    ] = None,
    area: Annotated[
        list[str] | None,
        _option("ROWS,COLS", "Cells to --keep, such as 0-3,5-9. Repeatable.  [default: all]"),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Put a picture back together."""
    session = Session(as_json)

    def work() -> tuple[Result, dict[Path, Writing]]:
        picture = output or (None if as_json else fresh_name(sources[0], chosen["pictures"]))
        inputs = [*sources, chosen["keep"], chosen["reference"]]
        inputs += piece_files(sources[0], chosen["piece"], [picture, doubts, animate, plot])
        savers = checked_outputs(picture, doubts, animate, plot, guide, inputs)
        source = sources[0] if len(sources) == 1 else by_name(sources)
        result = jigsaw.solve(source, pins=[*map(_parsed_pin, pin or ())], area=area, **chosen)
        writings = writings_of(result, savers)
        check_outputs(writings.keys() - {guide}, inputs)
        return result, writings

    result, writings = session.wait_for(work)
    for path, write in writings.items():
        write(path)
    for text in result.advice:
        note(text)
    if as_json:
        show_json(result.to_dict(), result.reason, *result.advice)
    else:
        show_result(result, list(writings), chosen["reference"] is not None)
    session.finish(result.status)


@app.command()
def score(
    result: Annotated[
        str, Argument(metavar="RESULT.json", help="What solve --json printed, or - to read it.")
    ],
    key: Annotated[Path, Argument(metavar="KEY.json", help="What cut --key saved.")],
    as_json: options.Json = False,
) -> None:
    """Compare a solve with the answer."""
    scored = jigsaw.score(_piped_record() if result == "-" else result, key)
    if as_json:
        show_json(scored.to_dict())
    else:
        show_score(scored)


def _parsed_pin(text: str) -> list[int]:
    if not re.fullmatch(r"\d{1,9}(,\d{1,9}){2,4}", text.replace(" ", "")):
        raise InputError(
            "bad_pin_text",
            "`pin` is PIECE,ROW,COL or PIECE,ROW,COL,TURN, not {value}",
            value=quoted(text),
        )
    return [int(number) for number in text.replace(" ", "").split(",")]


def _piped_record() -> Any:
    data = read_stream(sys.stdin.buffer, MAX_TEXT_BYTES, "standard input")
    with located("standard input"):
        # Checked here, since `score` would take text for a file's name.
        return checked_object(parse_json(decode(data)), "a jigsaw result")

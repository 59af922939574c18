"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Seed = Annotated[int, Option(metavar="N", help="The same seed and options give the same result.")]
FreshSeed = Annotated[
    int | None, Option(metavar="N", help="Repeat an earlier draw.  [default: a fresh one]")
]
TimeLimit = Annotated[
    float | None, Option(metavar="SECONDS", help="The time to use at most, for each puzzle.")
]
Threads = Annotated[int | None, Option(metavar="N", help="Threads to use.  [default: all cores]")]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
Rows = Annotated[int | None, Option(metavar="R", help="The number of rows.")]
Cols = Annotated[int | None, Option(metavar="C", help="The number of columns.")]
Animate = Annotated[
    Path | None, Option(metavar="OUT.gif", help="Save the solve as a GIF, WebP or PNG animation.")
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The files' text encoding.  [default: detected]")
]
Boards = Annotated[
    list[str],
    Argument(metavar="BOARD...", help="A file, - for standard input, or the board's own text."),
]

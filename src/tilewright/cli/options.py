"""The options that several commands share, and flags made from a solver's own options."""

import functools
import inspect
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Argument, Option

from tilewright.cli.output import as_flag
from tilewright.core.options import Help, helps

Command = Callable[..., None]

Seed = Annotated[int, Option(metavar="N", help="The same seed and options give the same result.")]
FreshSeed = Annotated[
    int | None, Option(metavar="N", help="Repeat an earlier draw.  [default: a fresh one]")
]
Threads = Annotated[int | None, Option(metavar="N", help="Threads to use.  [default: all cores]")]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
Rows = Annotated[int | None, Option(metavar="R", help="The number of rows.")]
Cols = Annotated[int | None, Option(metavar="C", help="The number of columns.")]
Animate = Annotated[
    Path | None, Option(metavar="OUT.gif", help="Save the solve as a GIF, WebP or PNG animation.")
]
Plot = Annotated[
    Path | None, Option(metavar="OUT.png", help="Draw the run's history. Needs tilewright[plot].")
]
Boards = Annotated[
    list[str],
    Argument(metavar="BOARD...", help="A file, - for standard input, or the board's own text."),
]


def with_flags(options: type, leave_out: Collection[str] = ()) -> Callable[[Command], Command]:
    """Give a command a flag for each option, in the place of its parameter `chosen`.

    That parameter then receives their values as a dict, to pass on as keywords.
    """
    keywords = inspect.signature(options).parameters
    flags = {
        name: _flag(keywords[name], help)
        for name, help in helps(options).items()
        if name not in leave_out
    }

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_chosen(**given: Any) -> None:
            chosen = {name: given.pop(name) for name in flags}
            command(chosen=chosen, **given)

        parameters: list[inspect.Parameter] = []
        for name, own in inspect.signature(command).parameters.items():
            parameters += (
                flags.values() if name == "chosen" else [own.replace(kind=own.KEYWORD_ONLY)]
            )
        vars(with_chosen)["__signature__"] = inspect.Signature(parameters)
        with_chosen.__annotations__ = {own.name: own.annotation for own in parameters}
        return with_chosen

    return decorate


def _flag(keyword: inspect.Parameter, help: Help) -> inspect.Parameter:
    """Numbers and switches keep their types. All else arrives as text, for the library to read."""
    kinds = set(get_args(keyword.annotation) or [keyword.annotation]) - {type(None)}
    kind: Any = kinds.pop() if kinds in ({int}, {float}, {bool}) else str
    # A switch whose default is None can be set either way, so Typer gives it a --no- form too.
    names = [as_flag(keyword.name)] if keyword.default is False else []
    flag = Option(*names, metavar=help.value, help=help.text)
    return keyword.replace(annotation=Annotated[(Path if help.names_a_file else kind) | None, flag])

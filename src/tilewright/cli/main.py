"""The `tilewright` command. It imports only the group that was asked for, to start quickly."""

import gc
import importlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise, takewhile
from typing import Annotated, Any, NoReturn, TypeVar

import typer
from typer.core import TyperCommand, TyperOption

import tilewright
from tilewright.cli.output import complain, prepare_streams, show, showing, speak, spoken
from tilewright.core.checks import as_language, option_name
from tilewright.core.errors import OutputError, TilewrightError
from tilewright.core.languages import system_language
from tilewright.core.messages import Message
from tilewright.core.results import EXIT_BAD_INPUT, EXIT_INTERRUPTED

Function = TypeVar("Function", bound=Callable[..., Any])

_UsageError: Any = typer.BadParameter.__base__  # Typer has no public name for it.

COMMANDS = {
    "demo": "Solve one puzzle of each kind and write their pictures.",
    "solve": "Solve the puzzle in a screenshot or a photograph, whichever it is.",
    "play": "Play all three puzzles in the browser.",
    "jigsaw": "Cut a picture into pieces, or put one back together.",
    "klotski": "Solve, analyse and generate Klotski (华容道) boards.",
    "sliding": "Shuffle, check and solve sliding tile puzzles.",
    "batch": "Solve a file of jobs, on this machine or a cluster.",
    "site": "Write the three games as a static site.",
}


class _Command(TyperCommand):
    """A command that takes --lang."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        summary = "The language of results and messages.  [default: the locale's]"
        self.params.append(
            TyperOption(
                param_decls=["--lang"], metavar="en|zh|zh-Hant", help=summary, expose_value=False
            )
        )

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Read --lang before the rest, so that a mistake in the rest is told in that language."""
        flags = takewhile(lambda argument: argument != "--", args)
        words = [word for flag in flags for word in flag.split("=", 1)]
        for flag, tag in pairwise(words):
            if flag == "--lang":
                speak(as_language(tag, option_name("lang")))
        try:
            return super().parse_args(ctx, args)
        except _UsageError as error:
            if spoken() == "en" or not words:
                raise
            said = {"fault": error.format_message(), "command": ctx.command_path}
            complain(Message("bad_usage", "{fault}; see {command} --help", **said), as_json=False)
            raise typer.Exit(EXIT_BAD_INPUT) from error


class _App(typer.Typer):
    def command(self, *arguments: Any, **settings: Any) -> Callable[[Function], Function]:
        return super().command(*arguments, cls=_Command, **settings)


def new_app(summary: str | None = None) -> typer.Typer:
    return _App(
        help=summary,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


def main() -> NoReturn:
    # Our own threads do the parallel work; a second pool inside NumPy would only compete.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.pop("NUMBA_DISABLE_JIT", None)  # It is meant for some other program's code.
    gc.set_threshold(50_000)  # Imports make many objects, and little garbage.
    _occupy_closed_streams()
    prepare_streams()
    status = run(sys.argv[1:])
    gc.freeze()  # Or exit would spend a tenth of a second collecting Numba's objects.
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Carry out a command line and return its exit status."""
    speak(system_language())
    try:
        _dispatch(arguments)
    except SystemExit as ending:
        return int(ending.code or 0)
    except TilewrightError as error:
        return _refuse(error, arguments)
    except MemoryError:
        return _refuse(
            Message("too_little_memory", "this machine has too little memory for that input"),
            arguments,
        )
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    return 0


def _dispatch(arguments: list[str]) -> None:
    try:
        if arguments and arguments[0] in COMMANDS:
            group = importlib.import_module(f"tilewright.cli.{arguments[0]}")
            group.app(arguments[1:], prog_name=f"tilewright {arguments[0]}")
        else:
            _overview()(arguments, prog_name="tilewright")
    except OSError as error:
        if error.filename is not None:
            raise
        with showing():  # Typer writes the help itself, and that is what failed.
            raise


def _occupy_closed_streams() -> None:
    """Or the next file opened would take a closed one's number, and get what was meant for it."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


def _refuse(problem: object, arguments: list[str]) -> int:
    with suppress(OutputError):  # Standard error has the message, even if its JSON is lost.
        complain(problem, "--json" in arguments)
    return EXIT_BAD_INPUT


def _overview() -> typer.Typer:
    app = new_app("Make, play and solve jigsaws, Klotski and sliding picture puzzles.")
    for name, summary in COMMANDS.items():
        app.command(name, help=summary, short_help=summary)(lambda: None)

    @app.callback(invoke_without_command=True)
    def options(
        version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    ) -> None:
        if version:
            show(f"tilewright {tilewright.__version__}")

    return app

"""Results go to standard output; messages go to standard error."""

import os
import re
import sys
from typing import Any

from tilewright.core.errors import OutputError
from tilewright.core.files import describe_failure
from tilewright.core.results import error_record
from tilewright.core.text import json_line

# Users' labels and file names must not reach the terminal as commands.
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")
_EXIT_PIPE_CLOSED = 141


def show(text: object = "") -> None:
    try:
        sys.stdout.write(_printable(text) + "\n")
        sys.stdout.flush()
    except OSError as error:
        # Python would try the failed write again at exit, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(_EXIT_PIPE_CLOSED)
        raise OutputError(f"cannot write the output: {describe_failure(error)}") from error


def show_json(record: Any) -> None:
    show(json_line(record))


def note(text: object) -> None:
    sys.stderr.write(_printable(text) + "\n")
    sys.stderr.flush()


def complain(problem: object, as_json: bool) -> None:
    note(f"error: {problem}")
    if as_json:
        show_json(error_record(problem))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _printable(text: object) -> str:
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], str(text))

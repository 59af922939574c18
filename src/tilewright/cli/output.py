"""Results go to standard output, and messages to standard error. Both name options as flags.

All is said in the language that `speak` chose, except JSON, which is always English.
"""

import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from tilewright.core.catalogue import translated
from tilewright.core.errors import OutputError, message_of
from tilewright.core.files import describe_failure
from tilewright.core.languages import Language
from tilewright.core.messages import Message, one_line
from tilewright.core.results import error_record
from tilewright.core.text import json_line, text_width

_EXIT_PIPE_CLOSED = 141

# What the library tells a programmer, where someone at a terminal needs other words.
_OWN_WORDS = {
    "workers_not_started": Message(
        "workers_killed", "the workers were killed as they started; memory may be short"
    )
}

_language: Language = "en"


def speak(language: Language) -> None:
    global _language
    _language = language


def spoken() -> Language:
    return _language


def prepare_streams() -> None:
    """Let every text be written: a pipe on Windows often has a code page without Chinese."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # ASCII is no system's default, so someone asked for it.
            will_do = stream.encoding == "ascii" or "华".encode(stream.encoding, "ignore")
            encoding = stream.encoding if will_do or stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def show(text: object = "") -> None:
    with showing() as output:
        _write_line(output, text)


@contextmanager
def showing() -> Iterator[TextIO]:
    """Standard output. If it fails the command ends: in silence, where its reader has left."""
    if sys.stdout is None:
        raise OutputError("output_closed", "cannot write the output: standard output is closed")
    try:
        yield sys.stdout
    except OSError as error:
        _discard(sys.stdout)
        if error.errno == errno.EPIPE or (error.errno == errno.EINVAL and sys.platform == "win32"):
            sys.exit(_EXIT_PIPE_CLOSED)
        reason = describe_failure(error)
        raise OutputError(
            "output_failed", "cannot write the output: {reason}", reason=reason
        ) from error


def show_json(record: dict[str, Any], *messages: Message | None) -> None:
    """Show a record, in which the sentences of these messages then name options as flags."""
    words = {str(message): worded(message, "en") for message in messages}
    record = dict(record)
    if "message" in record:
        record["message"] = words.get(record["message"], record["message"])
    if "notes" in record:
        record["notes"] = [words.get(sentence, sentence) for sentence in record["notes"]]
    show(json_line(record))


def note(text: object) -> None:
    """A message that cannot be given never costs a result."""
    try:
        if sys.stderr is not None:
            _write_line(sys.stderr, text)
    except OSError:
        _discard(sys.stderr)


def complain(problem: object, as_json: bool) -> None:
    note(Message("error", "error: {problem}", problem=_own(message_of(problem))))
    if as_json:
        show_json(error_record(problem), message_of(problem))


def worded(said: object, language: Language | None = None) -> str:
    """A message as the command line puts it, or anything else as text."""
    if isinstance(said, Message):
        return _own(said).worded(as_flag, language or _language)
    return str(said)


def sentences(messages: Iterable[Message]) -> str:
    """On one line. Chinese has no spaces between them."""
    return (" " if _language == "en" else "").join(map(worded, messages))


def padded(text: str, width: int) -> str:
    """With spaces after it, or before it for a negative width. A Chinese character is two wide."""
    spaces = " " * (abs(width) - text_width(text))
    return spaces + text if width < 0 else text + spaces


def term(english: str) -> str:
    """A word or two, such as a column's title."""
    return translated(english, "words", _language)


def as_flag(option: str, value: str | None = None) -> str:
    flag = "--" + option.replace("_", "-")
    return flag if value is None else f"{flag} {value}"


def _own(message: Message) -> Message:
    return _OWN_WORDS.get(message.code, message)


def _write_line(stream: TextIO, text: object) -> None:
    stream.write(_printable(text) + "\n")
    stream.flush()


def _discard(stream: TextIO) -> None:
    """Python would try a failed write again at exit, and print a traceback."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _printable(text: object) -> str:
    return "\n".join(map(one_line, worded(text).split("\n")))

"""The errors that a caller can cause. Each message names the cause and the place."""

from collections.abc import Iterator
from contextlib import contextmanager


class TilewrightError(Exception):
    """Base of every error that bad input, options or surroundings can cause."""


class InputError(TilewrightError, ValueError):
    """A board, picture, file or option is malformed."""


class IllegalMoveError(InputError):
    """A well-formed move is against the rules in this position."""


class LimitError(InputError):
    """The input is beyond a stated limit."""


class OutputError(TilewrightError):
    """A file could not be written. Whatever was there before is unharmed."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a place, such as a file name, before the message of any error raised inside."""
    try:
        yield
    except TilewrightError as error:
        raise type(error)(f"{place}: {error}") from error.__cause__


def quoted(value: object, width: int = 40) -> str:
    """A user's value as it appears in a message: short, and with no control characters."""
    text = repr(value)
    return text if len(text) <= width else text[: width - 1] + "…"

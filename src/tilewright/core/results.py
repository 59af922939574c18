"""What every solve result has in common, and the exit statuses that follow from it."""

from collections.abc import Iterable
from typing import Any, Literal

from tilewright.core.errors import message_of
from tilewright.core.messages import Message, message_fields

RESULT_VERSION = 2

Status = Literal["solved", "unsolvable", "gave_up"]

EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
_EXIT_STATUS = {"solved": 0, "error": EXIT_BAD_INPUT, "unsolvable": 3, "gave_up": 4}
STATUSES = tuple(_EXIT_STATUS)


def result_header(
    puzzle: str,
    status: str,
    seconds: float | None = None,
    seed: int | None = None,
    reason: Message | None = None,
) -> dict[str, Any]:
    """The JSON fields that open every result. The last three appear only when they are set."""
    header = {"version": RESULT_VERSION, "puzzle": puzzle, "status": status}
    optional = {"seconds": seconds and round(seconds, 6), "seed": seed}
    header |= {name: value for name, value in optional.items() if value is not None}
    return header | message_fields(reason)


def error_record(problem: object) -> dict[str, Any]:
    return {"status": "error", **message_fields(message_of(problem))}


def exit_status(statuses: Iterable[str]) -> int:
    """Bad input outranks everything; otherwise the highest status counts."""
    codes = {_EXIT_STATUS[status] for status in statuses}
    return EXIT_BAD_INPUT if EXIT_BAD_INPUT in codes else max(codes, default=0)

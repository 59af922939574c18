"""The results file: one line for each job, added as it finishes, and mended after a kill."""

import hashlib
import json
import os
import tempfile
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from tilewright.core.checks import format_version
from tilewright.core.errors import OutputError, located
from tilewright.core.files import atomic_file, writing
from tilewright.core.results import RESULT_VERSION, STATUSES
from tilewright.core.text import json_line
from tilewright.jobs.reading import JobId

_SECONDS_BETWEEN_SYNCS = 2.0


class Entry(NamedTuple):
    """What a resumed batch needs to know of a result line."""

    line: int
    id: JobId | None
    hash: str
    input_hash: str | None
    status: str


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keep a second batch from writing to the same file."""
    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:24]
    lock = FileLock(Path(tempfile.gettempdir(), f"tilewright-{name}.lock"), blocking=False)
    with writing(path):
        try:
            lock.acquire()
        except Timeout:
            raise OutputError(f"cannot write {path}: another batch is writing to it") from None
    try:
        yield
    finally:
        lock.release()


def read_entries(path: Path) -> list[Entry]:
    """The whole lines of an earlier run. A file that holds anything else is refused."""
    entries: list[Entry] = []
    torn = None
    for number, line in _numbered_lines(path):
        if torn is not None:
            raise _not_results(path, torn)
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            # Only the last line can be torn, and a file of one torn line must still look like ours.
            if not (line.startswith(b"{") and (entries or not line.endswith(b"\n"))):
                raise _not_results(path, number) from None
            torn = number
            continue
        if not _is_result(record):
            raise _not_results(path, number)
        with located(f"{path}, line {number}"):
            format_version("the result", record.get("version", 1), RESULT_VERSION)
        fields = (record["id"], record["hash"], record.get("input_hash"), record["status"])
        entries.append(Entry(number, *fields))
    return entries


def keep_only(path: Path, lines: Collection[int]) -> None:
    """Drop the other lines, atomically, and leave the file ready to be added to."""
    if all(number in lines and line.endswith(b"\n") for number, line in _numbered_lines(path)):
        return
    with atomic_file(path) as file:
        for number, line in _numbered_lines(path):
            if number in lines:
                file.write(line.rstrip() + b"\n")


@contextmanager
def appending(path: Path) -> Iterator[Callable[[dict[str, Any]], None]]:
    """A function that adds one whole line to the file, or raises and adds nothing."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("ab", buffering=0)
    synced_at = time.monotonic()

    def append(record: dict[str, Any]) -> None:
        nonlocal synced_at
        data = (json_line(record) + "\n").encode()
        with writing(path):
            size = os.fstat(file.fileno()).st_size
            try:
                while data:
                    data = data[file.write(data) :]
            except OSError:
                if path.is_file():
                    file.truncate(size)
                raise
            if time.monotonic() - synced_at > _SECONDS_BETWEEN_SYNCS and path.is_file():
                os.fsync(file.fileno())
                synced_at = time.monotonic()

    with file:
        yield append


def _numbered_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    if path.is_file():
        with writing(path), path.open("rb") as file:
            yield from ((n, line) for n, line in enumerate(file, 1) if not line.isspace())


def _is_result(record: object) -> bool:
    return (
        isinstance(record, dict)
        and isinstance(record.get("id", ()), str | int | None)
        and isinstance(record.get("hash"), str)
        and record.get("status") in STATUSES
    )


def _not_results(path: Path, number: int) -> OutputError:
    return OutputError(
        f"cannot add to {path}: line {number} is not a batch result; "
        "remove that line, or choose another file"
    )

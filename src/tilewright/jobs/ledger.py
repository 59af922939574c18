"""The results file: one line for each job, added as it finishes, and mended after a kill."""

import hashlib
import json
import os
import re
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.core.checks import format_version
from tilewright.core.errors import OutputError, located
from tilewright.core.files import atomic_file, file_identity, is_stream, writing
from tilewright.core.locks import locked
from tilewright.core.results import RESULT_VERSION, STATUSES
from tilewright.core.text import json_line
from tilewright.jobs.reading import JobId

_SECONDS_BETWEEN_SYNCS = 2.0
_ID_FIELD = re.compile(rb'\{"id": (null|-?\d+|"(\\.|[^"\\])*+")')
_TORN_ID = re.compile(rb'\{"id": (n|nu|nul|-|"(\\.|[^"\\])*+\\?)')


class Entry(NamedTuple):
    """What a resumed batch needs to know of a result line."""

    line: int
    id: JobId | None
    hash: str
    input_hash: str | None
    status: str
    code: str | None
    not_sure: bool


def is_not_sure(record: dict[str, Any]) -> bool:
    return record.get("sure") is False


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keep a second batch from writing to the same file. The lock lies beside that file."""
    if is_stream(path):
        yield
        return
    real = Path(os.path.realpath(path))
    name = hashlib.sha256(os.fsencode(os.path.normcase(real.name))).hexdigest()[:12]
    with ExitStack() as held:
        with writing(path):
            is_ours = held.enter_context(locked(real.with_name(f".tilewright-{name}.lock")))
        if not is_ours:
            raise OutputError(
                "results_in_use", "cannot write {path}: another batch is writing to it", path=path
            )
        yield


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
            # Only the last line can be torn. An editor may since have given it a line end.
            if not (_opens_like_a_result(line) and (entries or not line.endswith(b"\n"))):
                raise _not_results(path, number) from None
            torn = number
            continue
        if not _is_result(record):
            raise _not_results(path, number)
        with located(f"{path}, line {number}"):
            format_version("the result", record.get("version", 1), RESULT_VERSION)
        fields = (record["id"], record["hash"], record.get("input_hash"), record["status"])
        entries.append(Entry(number, *fields, record.get("code"), is_not_sure(record)))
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
def appending(path: Path) -> Iterator[Callable[[list[dict[str, Any]]], None]]:
    """A function that adds whole lines to the file, or raises and leaves no part of one."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("ab", buffering=0)
    is_file = not is_stream(path)
    size, synced_at = os.fstat(file.fileno()).st_size, time.monotonic()

    def append(records: list[dict[str, Any]]) -> None:
        nonlocal size, synced_at
        data, written = "".join(json_line(record) + "\n" for record in records).encode(), 0
        with writing(path):
            try:
                while written < len(data):
                    written += file.write(data[written:])
            except OSError:
                if is_file:
                    file.truncate(size + data.rfind(b"\n", 0, written) + 1)
                raise
            size += written
            if is_file:
                _check_untouched(path, os.fstat(file.fileno()), size)
            if is_file and time.monotonic() - synced_at > _SECONDS_BETWEEN_SYNCS:
                os.fsync(file.fileno())
                synced_at = time.monotonic()

    with file:
        yield append


def _check_untouched(path: Path, held: os.stat_result, size: int) -> None:
    """Editors save by replacing a file, and the lines that followed would go nowhere."""
    if file_identity(path) != (held.st_dev, held.st_ino) or held.st_size != size:
        raise OutputError(
            "results_changed",
            "{path} was changed or replaced while the batch wrote to it; run again to resume",
            path=path,
        )


def _opens_like_a_result(line: bytes) -> bool:
    """Whether some ending would make this the start of one of our lines."""
    line = line.rstrip(b"\r\n")
    found = _ID_FIELD.match(line)
    opening = (found[0] if found else b'{"id": ') + b', "hash": "'
    return line.startswith(opening) or opening.startswith(line) or bool(_TORN_ID.fullmatch(line))


def _numbered_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    if os.path.isfile(path):  # noqa: PTH113 (It never raises.)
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
        "not_results",
        "cannot add to {path}: line {line} is not a batch result; "
        "remove that line, or choose another file",
        path=path,
        line=number,
    )

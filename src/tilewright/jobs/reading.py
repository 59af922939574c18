"""The jobs file, read one line at a time so that its size does not matter."""

import hashlib
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tilewright.core.checks import format_version, known_keys, one_of
from tilewright.core.errors import InputError, LimitError, TilewrightError, located, quoted
from tilewright.core.files import MEGABYTE, describe_failure
from tilewright.core.text import MAX_TEXT_BYTES, decode, detect_encoding, parse_json

JOB_VERSION = 1
PUZZLES = ("jigsaw", "klotski", "sliding")
MAX_ID_LENGTH = 500

JobId = str | int

_KEYS = ("id", "puzzle", "text", "path", "options", "version", "meta")
# Comments, and what is left of an array when its items stand one to a line.
_NOT_A_JOB = re.compile(r"[\s\ufeff\x1a]*+(#.*|//.*|```.*|\[|\])?\s*", re.DOTALL)


@dataclass(frozen=True)
class Job:
    """One line of the jobs file. A line that is no valid job has a `fault`, and perhaps no id."""

    line: int
    hash: str
    id: JobId | None = None
    fault: str | None = None
    puzzle: str = ""
    text: str | None = None
    path: str | None = None
    options: dict[str, Any] = field(default_factory=dict)


def read_jobs(path: Path) -> Iterator[Job]:
    first_lines: dict[JobId, int] = {}
    for number, line in _lines(path):
        job_id, digest = None, _digest([number, line.strip().decode("latin-1")])
        try:
            with located(f"line {number}"):
                if len(line) > MAX_TEXT_BYTES:
                    raise LimitError(f"it is beyond the limit of {MAX_TEXT_BYTES // MEGABYTE} MB")
                if _NOT_A_JOB.fullmatch(text := decode(line)):
                    continue
                record = parse_json(text.strip().removesuffix(","))
                job_id, digest = _new_id(record, number, first_lines), _digest(record)
                job = _job(record, number, digest)
        except TilewrightError as error:
            job = Job(number, digest, job_id, fault=str(error))
        yield job


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """Each line's bytes, cut off just beyond the limit. Every line may have its own encoding."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"cannot read {path}: the jobs must be in a regular file")
        with path.open("rb") as file:
            encoding = detect_encoding(file.read(4096))
            file.seek(0)
            is_wide = encoding.startswith(("utf-16", "utf-32"))
            text = io.TextIOWrapper(file, encoding if is_wide else "latin-1", errors="replace")
            for number, line in enumerate(iter(lambda: text.readline(MAX_TEXT_BYTES + 1), ""), 1):
                rest = line
                while rest and not rest.endswith("\n"):
                    rest = text.readline(MAX_TEXT_BYTES)
                yield number, line.encode("utf-8" if is_wide else "latin-1")
    except OSError as error:
        raise InputError(f"cannot read {path}: {describe_failure(error)}") from error


def _new_id(record: object, number: int, first_lines: dict[JobId, int]) -> JobId:
    if not isinstance(record, dict):
        raise InputError('a job is one JSON object on one line, like {"id": "a1", ...}')
    job_id = record.get("id")
    if isinstance(job_id, bool) or not isinstance(job_id, str | int):
        raise InputError('a job needs an "id" that is a string or a whole number')
    if len(str(job_id)) > MAX_ID_LENGTH:
        raise LimitError(f"the id is beyond the limit of {MAX_ID_LENGTH} characters")
    if first_lines.setdefault(job_id, number) != number:
        raise InputError(f"the id {quoted(job_id)} is already used on line {first_lines[job_id]}")
    return job_id


def _job(record: dict[str, Any], number: int, digest: str) -> Job:
    format_version("the job", record.get("version", JOB_VERSION), JOB_VERSION)
    known_keys("job key", record, _KEYS)
    puzzle = one_of('"puzzle"', record.get("puzzle"), PUZZLES)
    text, path, options = record.get("text"), record.get("path"), record.get("options")
    if not isinstance(path if text is None else text, str) or None not in (text, path):
        raise InputError('a job has either "text" or "path", as a string')
    if puzzle == "jigsaw" and path is None:
        raise InputError('a jigsaw job needs the "path" of a sheet or a folder')
    if not isinstance(options, dict | None):
        raise InputError(f'"options" must be an object, not {quoted(options)}')
    return Job(number, digest, record["id"], None, puzzle, text, path, options or {})


def _digest(data: object) -> str:
    """Stored in results, so it must never change. Spacing and key order do not affect it."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]

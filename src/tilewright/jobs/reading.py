"""The jobs file: one job a line, read as it is needed so that its size does not matter."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tilewright.core.checks import format_version, known_keys, one_of
from tilewright.core.errors import InputError, LimitError, TilewrightError, message_of, quoted
from tilewright.core.files import MEGABYTE, is_stream, unreadable
from tilewright.core.messages import Message
from tilewright.core.text import (
    DETECTED_BYTES,
    MAX_TEXT_BYTES,
    open_text,
    parse_json,
    parse_text,
    read_text,
)

JOB_VERSION = 1
MAX_ID_LENGTH = 500
MAX_ARRAY_BYTES = 64 * MEGABYTE
# For each puzzle: the options that name an output, and the result's method that writes it.
SAVERS = {
    "jigsaw": {
        "guide": "save_guide",  # It goes first, since the other files may be meant to lie in it.
        "output": "save",
        "animate": "save_animation",
        "doubts": "save_doubts",
        "plot": "save_plot",
    },
    "klotski": {"animate": "save_animation", "plot": "save_plot"},
    "sliding": {"animate": "save_animation", "plot": "save_plot"},
}

JobId = str | int

_KEYS = ("id", "puzzle", "text", "path", "options", "version", "meta")
_INPUT_OPTIONS = ("picture", "reference", "keep")
# Comments, and what is left of an array when its items stand one to a line.
_NOT_A_JOB = re.compile(r"[\s\ufeff\x1a]*+(#.*|//.*|```.*|\[|\])?\s*", re.DOTALL)


@dataclass(frozen=True)
class Job:
    """`number` is its line, or its place in an array. What is no valid job has a `fault`."""

    number: int
    hash: str
    id: JobId | None = None
    fault: Message | None = None
    puzzle: str = ""
    text: str | None = None
    path: str | None = None
    options: dict[str, Any] = field(default_factory=dict)

    def file_name(self, option: str) -> str | None:
        return self.options.get(option)

    @property
    def inputs(self) -> list[str]:
        return [name for name in (self.path, *map(self.file_name, _INPUT_OPTIONS)) if name]

    @property
    def outputs(self) -> dict[str, str]:
        names = {option: self.file_name(option) for option in SAVERS.get(self.puzzle, ())}
        return {option: name for option, name in names.items() if name is not None}


def read_jobs(path: Path) -> Iterator[Job]:
    if is_stream(path):  # It is read twice.
        raise InputError(
            "jobs_not_in_file", "cannot read {path}: the jobs must be in a regular file", path=path
        )
    array = _array(path)
    unit = "item" if array else "line"
    first_uses: dict[JobId, str] = {}
    for number, record, digest in array or _lines(path):
        job_id, place = None, f"{unit} {number}"
        try:
            if isinstance(record, TilewrightError):
                raise record
            job_id = _new_id(record, place, first_uses)
            digest = _digest(record)
            job = _job(record, number, digest)
        except TilewrightError as error:
            job = Job(
                number, digest or _digest([number, record]), job_id, message_of(error).at(place)
            )
        yield job


def _array(path: Path) -> list[tuple[int, Any, str | None]]:
    """The items of a file that is one JSON array. A larger one must have them one to a line."""
    first = next((record for _, record, _ in _lines(path)), None)
    if not isinstance(first, dict):
        with suppress(TilewrightError):
            items = parse_json(read_text(path, limit=MAX_ARRAY_BYTES))
            if isinstance(items, list):
                return [(number, item, None) for number, item in enumerate(items, 1)]
    return []


def _lines(path: Path) -> Iterator[tuple[int, Any, str | None]]:
    """Each line's number, its JSON or its error, and for an error a digest of its text."""
    try:
        with path.open("rb", DETECTED_BYTES) as file:
            lines, _ = open_text(file)
            for number, line in enumerate(lines, 1):
                try:
                    if not _NOT_A_JOB.fullmatch(text := parse_text(_within_limit(line), str)):
                        yield number, parse_json(text.strip().removesuffix(",")), None
                except TilewrightError as error:
                    yield number, error, _digest([number, line.strip()])
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from error


def _within_limit(line: str) -> str:
    if len(line) > MAX_TEXT_BYTES:
        raise LimitError(
            "large_job",
            "it is beyond the limit of {megabytes} MB",
            megabytes=MAX_TEXT_BYTES // MEGABYTE,
        )
    return line


def _new_id(record: object, place: str, first_uses: dict[JobId, str]) -> JobId:
    if not isinstance(record, dict):
        raise InputError("not_a_job", 'a job is one JSON object, like {{"id": "a1", ...}}')
    job_id = record.get("id")
    if isinstance(job_id, bool) or not isinstance(job_id, str | int):
        raise InputError("no_job_id", 'a job needs an "id" that is a string or a whole number')
    if len(str(job_id)) > MAX_ID_LENGTH:
        raise LimitError(
            "long_job_id", "the id is beyond the limit of {limit} characters", limit=MAX_ID_LENGTH
        )
    if first_uses.setdefault(job_id, place) != place:
        raise InputError(
            "job_id_twice",
            "the id {id} is already used on {first}",
            id=quoted(job_id),
            first=first_uses[job_id],
        )
    return job_id


def _job(record: dict[str, Any], number: int, digest: str) -> Job:
    format_version("the job", record.get("version", JOB_VERSION), JOB_VERSION)
    known_keys("job key", record, _KEYS)
    puzzle = one_of('"puzzle"', record.get("puzzle"), SAVERS)
    text, path, options = record.get("text"), record.get("path"), record.get("options")
    if not isinstance(path if text is None else text, str) or None not in (text, path):
        raise InputError("text_or_path", 'a job has either "text" or "path", as a string')
    if puzzle == "jigsaw" and path is None:
        raise InputError(
            "jigsaw_path", 'a jigsaw job needs the "path" of a sheet, a folder or a ZIP'
        )
    if not isinstance(options, dict | None):
        raise InputError(
            "job_options", '"options" must be an object, not {value}', value=quoted(options)
        )
    for option in (*_INPUT_OPTIONS, *SAVERS[puzzle]):
        if not isinstance(value := (options or {}).get(option), str | None):
            raise InputError(
                "not_file_name",
                "{name:option} must be a file name, not {value}",
                name=option,
                value=quoted(value),
            )
    return Job(number, digest, record["id"], None, puzzle, text, path, options or {})


def _digest(data: object) -> str:
    """Stored in results, so it must never change. Spacing and key order do not affect it."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]

"""A *task* is a job with its files read in. A worker turns it into an *answer*."""

import functools
import importlib
import inspect
import json
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, get_args

from tilewright.core.checks import known_keys, whole_number
from tilewright.core.errors import TilewrightError
from tilewright.core.files import check_new_folder, check_outputs
from tilewright.core.messages import Message
from tilewright.core.results import error_record
from tilewright.core.signatures import is_picture
from tilewright.core.text import parse_bytes
from tilewright.jobs.reading import SAVERS, Job
from tilewright.jobs.sources import Source, Sources, read_picture_file

SECONDS_FOR_A_GROUP = 0.03

Output = bytes | dict[str, bytes]  # A file, or a folder's files by name.

_DRAWING_OPTIONS: dict[str, dict[str, type]] = {
    "jigsaw": {},
    "klotski": {"language": str},
    "sliding": {"picture": str, "numbers": bool},
}
_PICTURE_SOLVERS = {
    "jigsaw": "jigsaw",
    "klotski": "screenshots.solving_blocks",
    "sliding": "screenshots.solving",
}
_PYTHON_ONLY = ("puzzle", "progress", "stop")


@dataclass(frozen=True, repr=False)
class Task:
    puzzle: str
    source: Source
    options: dict[str, Any]
    most_threads: int
    name: str = ""  # Of the file that a `source` of bytes came from.

    @property
    def size(self) -> int:
        """The bytes of its files."""
        files = self.source.values() if isinstance(self.source, dict) else [self.source]
        return sum(
            len(each) for each in (*files, *self.options.values()) if isinstance(each, bytes)
        )


@dataclass(frozen=True)
class Answer:
    """A result as JSON data, and each output by the name that the job gave it."""

    record: dict[str, Any]
    files: dict[str, Output] = field(default_factory=dict)
    seconds: float = 0


def make_task(job: Job, sources: Sources, folder: Path, most_threads: int) -> Task:
    options = {name: value for name, value in job.options.items() if value is not None}
    options |= sources.options
    if job.puzzle == "sliding" and (picture := job.file_name("picture")):
        options["picture"] = read_picture_file(folder / picture)
    if job.outputs:
        from tilewright.core.animations import animation_format
        from tilewright.core.history import plot_format
        from tilewright.core.pictures import picture_format

        files = dict(job.outputs)
        if guide := files.pop("guide", None):
            check_new_folder(folder / guide)
        for option, name in files.items():
            {"animate": animation_format, "plot": plot_format}.get(option, picture_format)(name)
        pieces = sources.puzzle if isinstance(sources.puzzle, dict) else ()
        inputs = [folder / str(job.path) / name for name in pieces]
        check_outputs([folder / name for name in files.values()], inputs)
    return Task(job.puzzle, sources.puzzle, options, most_threads, Path(job.path or "").name)


def carry_out(tasks: list[Task]) -> list[Answer]:
    """Runs on a worker. If the tasks prove slow it stops early, and leaves the rest to others."""
    answers: list[Answer] = []
    for task in tasks:
        started = time.perf_counter()
        try:
            answer = _solve(task)
        except Exception as error:
            answer = failure(error)
        answers.append(replace(answer, seconds=time.perf_counter() - started))
        if sum(answer.seconds for answer in answers) > 3 * SECONDS_FOR_A_GROUP:
            break
    return answers


def failure(error: Exception) -> Answer:
    """No failure of one job, of any kind, may stop the others."""
    if isinstance(error, TilewrightError):
        return Answer(error_record(error))
    if isinstance(error, MemoryError):
        return Answer(error_record(Message("job_memory", "the job ran out of memory")))
    fault = Message("internal_error", "internal error: {reason}", reason=repr(error))
    return Answer(error_record(fault))


def _solve(task: Task) -> Answer:
    is_text = task.puzzle != "jigsaw" and not _is_screenshot(task)
    solve, keywords = _solver_of(task.puzzle if is_text else _PICTURE_SOLVERS[task.puzzle])
    savers, for_drawing = SAVERS[task.puzzle], _DRAWING_OPTIONS[task.puzzle]
    known_keys("option", task.options, [*keywords, *savers, *for_drawing])
    source, options = task.source, _typed(task.options, keywords)
    threads = whole_number("threads", options.get("threads", task.most_threads), 1)
    options["threads"] = min(threads, task.most_threads)
    if is_text and isinstance(source, bytes):
        result = parse_bytes(source, functools.partial(solve, **options), options.get("encoding"))
    else:
        result = solve(source, **options)
    files: dict[str, Output] = {}
    for option, saver in savers.items():
        if option in task.options and result.status == "solved":
            drawing = {} if option == "plot" else _typed(task.options, for_drawing)
            files |= _outputs(result, saver, task.options[option], drawing)
    record = result.to_dict()
    for piece in record.get("found", ()):
        piece["file"] = piece["file"] or task.name
    return Answer(record, files)


def _is_screenshot(task: Task) -> bool:
    return isinstance(task.source, bytes) and is_picture(task.source)


@functools.cache
def _solver_of(module: str) -> tuple[Any, dict[str, Any]]:
    """A module's `solve`, and the type of each keyword that a job may give it."""
    solve = importlib.import_module(f"tilewright.{module}").solve
    keywords = inspect.signature(solve).parameters.items()
    return solve, {name: own.annotation for name, own in keywords if name not in _PYTHON_ONLY}


def _typed(options: Mapping[str, Any], types: Mapping[str, Any]) -> dict[str, Any]:
    """The options that have these names. Spreadsheets write numbers and switches as text."""
    chosen = {name: value for name, value in options.items() if name in types}
    for name, value in chosen.items():
        if isinstance(value, str) and {types[name], *get_args(types[name])} & {int, float, bool}:
            with suppress(ValueError, RecursionError):
                chosen[name] = json.loads(value.lower())
    return chosen


def _outputs(result: Any, saver: str, name: str, drawing: dict[str, Any]) -> dict[str, Output]:
    """The files that a result's method writes for a name. Several pictures are numbered."""
    with tempfile.TemporaryDirectory(prefix="tilewright-") as scratch:
        path, pictures = Path(name), getattr(result, "pictures", None)
        parts = {name: result}
        if pictures:
            parts = {str(path.with_stem(f"{path.stem}-{n}")): p for n, p in enumerate(pictures, 1)}
        files: dict[str, Output] = {}
        for number, (part_name, part) in enumerate(parts.items()):
            draft = Path(scratch, str(number)).with_suffix(path.suffix)
            getattr(part, saver)(draft, **drawing)
            if draft.is_dir():
                files[part_name] = {file.name: file.read_bytes() for file in draft.iterdir()}
            else:
                files[part_name] = draft.read_bytes()
        return files

"""What a job reads from disk, as plain data that a worker with no shared disk can be sent."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

from tilewright.core.errors import InputError, LimitError
from tilewright.core.files import MEGABYTE, is_stream, read_bytes
from tilewright.core.signatures import holds_picture
from tilewright.core.text import MAX_TEXT_BYTES
from tilewright.jobs.reading import Job

Source = str | bytes | dict[str, bytes]


class Sources(NamedTuple):
    """`puzzle` is a board's text, a file's bytes, or a folder's files by name.

    `options` has the bytes of the files that options name.
    """

    puzzle: Source
    options: dict[str, bytes]

    def digest(self) -> str | None:
        """So that a resumed batch notices edited files. It is stored, and must never change."""
        files = [*self.puzzle.items()] if isinstance(self.puzzle, dict) else [("", self.puzzle)]
        files = [(name, data) for name, data in files if isinstance(data, bytes)]
        files += [(f"/{option}", data) for option, data in self.options.items()]
        digest = hashlib.sha256()
        for name, data in files:
            digest.update(ascii((name, len(data))).encode())
            digest.update(data)
        return digest.hexdigest()[:16] if files else None


def read_sources(job: Job, folder: Path) -> Sources:
    names = {option: job.file_name(option) for option in ("reference", "keep")}
    files = {
        option: read_picture_file(folder / name)
        for option, name in names.items()
        if name is not None
    }
    return Sources(_puzzle(job, folder), files)


def read_picture_file(path: Path) -> bytes:
    # Imported here and below, so that a worker can limit NumPy's threads before it loads.
    from tilewright.core.pictures import MAX_PICTURE_BYTES

    return _read_file(path, MAX_PICTURE_BYTES)


def _puzzle(job: Job, folder: Path) -> Source:
    if job.path is None:
        return job.text or ""
    path = folder / job.path
    if job.puzzle == "klotski" and not holds_picture(path):
        return _read_file(path, MAX_TEXT_BYTES)
    if job.puzzle == "jigsaw" and os.path.isdir(path):  # noqa: PTH112 (It never raises.)
        return _read_folder(path)
    return read_picture_file(path)


def _read_folder(folder: Path) -> dict[str, bytes]:
    from tilewright.core.pictures import MAX_PICTURE_BYTES
    from tilewright.jigsaw.frontend import picture_files

    files = picture_files(folder)
    if sum(path.stat().st_size for path in files.values()) > MAX_PICTURE_BYTES:
        raise LimitError(
            "large_job_folder",
            "{path} is beyond the limit of {megabytes} MB",
            path=folder,
            megabytes=MAX_PICTURE_BYTES // MEGABYTE,
        )
    return {name: read_picture_file(path) for name, path in files.items()}


def _read_file(path: Path, limit: int) -> bytes:
    if is_stream(path):  # It might never end, and would hold up every other job.
        raise InputError("not_regular_file", "cannot read {path}: it is no regular file", path=path)
    return read_bytes(path, limit)

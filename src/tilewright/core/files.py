"""Reading files within a size limit, and writing them so that no failure leaves half of one."""

import errno
import os
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tilewright.core.errors import InputError, LimitError, OutputError

StrPath = str | os.PathLike[str]

MEGABYTE = 2**20


def describe_failure(error: Exception) -> str:
    """The system's reason, without its error number or a repeat of the path."""
    reason = getattr(error, "strerror", None) or str(error)
    return reason[:1].lower() + reason[1:]


def unreadable(path: object, error: Exception) -> InputError:
    reason = describe_failure(error)
    return InputError("cannot_read", "cannot read {path}: {reason}", path=path, reason=reason)


def read_bytes(path: StrPath, limit: int) -> bytes:
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from error
    with file:
        if os.fstat(file.fileno()).st_size > limit:
            raise _too_large(path, limit)
        return read_stream(file, limit, path)


def read_stream(stream: BinaryIO, limit: int, name: object) -> bytes:
    chunks, size = [], 0
    try:
        while size <= limit and (chunk := stream.read(4 * MEGABYTE)):
            chunks.append(chunk)
            size += len(chunk)
    except OSError as error:
        raise unreadable(name, error) from error
    if size > limit:
        raise _too_large(name, limit)
    return b"".join(chunks)


def check_outputs(outputs: Iterable[StrPath | None], inputs: Iterable[StrPath | None] = ()) -> None:
    """Refuse, before any work is done, files that cannot be written or that are also inputs."""
    taken = {file_identity(path): f"the input {path}" for path in inputs if path is not None}
    for output in outputs:
        if output is None or is_stream(output):
            continue
        with writing(output):
            if file_identity(output) in taken:
                raise OutputError(
                    "would_replace",
                    "cannot write {path}: it would replace {other}",
                    path=output,
                    other=taken[file_identity(output)],
                )
            taken[file_identity(output)] = f"the other output {output}"
            target = _writable_target(output)
            probe = _sibling(next(p for p in [target, *target.parents] if p.parent.exists()))
            probe.touch(exist_ok=False)
            probe.unlink()


def write_bytes(path: StrPath, data: bytes) -> None:
    with atomic_file(path) as file:
        file.write(data)


@contextmanager
def atomic_file(path: StrPath) -> Iterator[BinaryIO]:
    """A file that appears under its name, whole, only when the block ends without an error."""
    with writing(path):
        if is_stream(path):
            with Path(path).open("wb") as stream:
                yield stream
            return
        target = _writable_target(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = _sibling(target)
        try:
            with _draft_file(draft) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def check_new_folder(path: StrPath) -> None:
    with writing(path):
        if Path(path).exists() and any(Path(path).iterdir()):
            raise OutputError(
                "folder_not_empty", "cannot write {path}: the folder is not empty", path=path
            )


@contextmanager
def atomic_folder(path: StrPath) -> Iterator[Path]:
    """A folder to fill, whose files appear in a missing or empty one when the block ends.

    A folder that exists is never replaced: it may be someone's current one, or a mount point.
    """
    with writing(path):
        target = Path(os.path.realpath(path))
        exists = target.exists()
        check_new_folder(path)
        draft = _sibling(target / "file" if exists else target)
        draft.mkdir(parents=True)
        try:
            yield draft
            if exists:
                for entry in list(draft.iterdir()):
                    entry.rename(target / entry.name)
            else:
                draft.rename(target)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def _draft_file(draft: Path) -> Iterator[BinaryIO]:
    """On Linux the draft has no name until it is whole, so even a kill leaves nothing behind."""
    nameless = None
    if hasattr(os, "O_TMPFILE") and Path("/proc/self/fd").is_dir():
        with suppress(OSError):
            nameless = os.open(draft.parent, os.O_TMPFILE | os.O_RDWR, 0o666)
    with draft.open("x+b") if nameless is None else os.fdopen(nameless, "w+b") as file:
        yield file
        if nameless is not None:
            # Passing a descriptor makes Python call linkat, which can follow the /proc link.
            os.link(f"/proc/self/fd/{nameless}", draft, src_dir_fd=nameless)


@contextmanager
def writing(path: StrPath) -> Iterator[None]:
    """Turn the system's errors into an `OutputError` that names the file."""
    if "\0" in os.fspath(path):
        raise OutputError(
            "null_in_name",
            "cannot write {path!r}: the name holds a null character",
            path=os.fspath(path),
        )
    try:
        yield
    except OSError as error:
        raise OutputError(
            "cannot_write",
            "cannot write {path}: {reason}",
            path=path,
            reason=describe_failure(error),
        ) from error


def _writable_target(path: StrPath) -> Path:
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise OSError(errno.EISDIR, "it is a folder")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")
    return target


def _sibling(target: Path) -> Path:
    return target.with_name(f".tilewright-{os.urandom(6).hex()}.part")


def is_stream(path: StrPath) -> bool:
    """Devices and pipes, such as /dev/null, are written to and never replaced."""
    try:
        mode = Path(path).stat().st_mode
    except (OSError, ValueError):
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


def file_identity(path: StrPath) -> object:
    """Equal for two names of one file, whether through links or letter case."""
    try:
        status = Path(path).stat()
    except OSError:
        return os.path.normcase(os.path.realpath(path))
    except ValueError:
        return path
    return status.st_dev, status.st_ino


def _too_large(name: object, limit: int) -> LimitError:
    return LimitError(
        "large_file",
        "{path} is larger than the limit of {megabytes} MB",
        path=name,
        megabytes=limit // MEGABYTE,
    )

"""Tables and machines in the cache folder: built once under a lock, and again if unfit to use."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from tilewright.core.cache import cache_folder
from tilewright.core.control import Run
from tilewright.core.errors import OutputError
from tilewright.core.locks import making
from tilewright.sliding.patterns import building
from tilewright.sliding.patterns.array_files import VERSION, load_arrays, save_arrays
from tilewright.sliding.patterns.duplicates import LONGEST_DUPLICATE, Machine, without_duplicates
from tilewright.sliding.patterns.partitions import Partition
from tilewright.sliding.patterns.tables import LAYOUT, Tables

Arrays = Sequence[NDArray[Any]]

# What this process has checked or built, with the state of its file at the time.
_in_use: dict[Path, tuple[object, Arrays]] = {}


def table_path(partition: Partition) -> Path:
    return _file(cache_folder(), partition.name)


def machine_path(rows: int, cols: int) -> Path:
    return _file(cache_folder(), f"{rows}x{cols}-duplicates{LONGEST_DUPLICATE}")


@functools.lru_cache(maxsize=64)
def _file(folder: Path, name: str) -> Path:
    """Making a path, and then its text, takes as long as searching a few hundred nodes."""
    return folder / f"tables/{name}.v{VERSION}.bin"


def tables_for(partition: Partition, run: Run, must_save: bool = False) -> Tables | None:
    """The partition's tables, or None if the run is interrupted before they are built."""
    path, purpose = table_path(partition), (LAYOUT, partition)
    arrays = _stored(path, purpose, lambda: building.build(partition, run), run, must_save)
    return Tables(*arrays) if arrays else None


def machine_for(rows: int, cols: int, run: Run, must_save: bool = False) -> Machine | None:
    path, task = machine_path(rows, cols), (rows, cols, LONGEST_DUPLICATE)
    arrays = _stored(path, task, lambda: without_duplicates(*task), run, must_save)
    return Machine(*arrays) if arrays else None


def _stored(
    path: Path, purpose: object, build: Callable[[], Arrays | None], run: Run, must_save: bool
) -> Arrays | None:
    state = _file_state(path)
    known_state, arrays = _in_use.get(path, (None, None))
    if arrays and known_state == state and (state or not must_save):
        return arrays
    with run.untimed():
        if not (arrays := load_arrays(path, purpose)):
            run.report("building tables", 0)
            with making(path, lambda: not run.interrupted):
                arrays = load_arrays(path, purpose)
                if not arrays and not run.interrupted and (arrays := build()):
                    arrays = _saved(path, purpose, arrays, must_save)
                state = _file_state(path)
    if arrays:
        _in_use[path] = (state, arrays)
    return arrays


def _saved(path: Path, purpose: object, arrays: Arrays, must_save: bool) -> Arrays:
    try:
        save_arrays(path, purpose, arrays)
    except OutputError:
        if must_save:
            raise
    for array in arrays:  # As in a mapped file, so that the kernels are compiled only once.
        array.flags.writeable = False
    return load_arrays(path, purpose) or arrays


def _file_state(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

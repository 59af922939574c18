"""Building ahead of time the tables that take too long to build unasked."""

import threading
from pathlib import Path

from tilewright.core.control import ProgressListener, Run
from tilewright.core.errors import LimitError
from tilewright.core.files import check_outputs
from tilewright.core.messages import Message
from tilewright.core.options import RunOptions, documented
from tilewright.sliding.board import checked_size
from tilewright.sliding.options import BoardOptions
from tilewright.sliding.patterns import store
from tilewright.sliding.patterns.partitions import (
    MAX_TABLE_CELLS,
    SMALL_BOARD_CELLS,
    Partition,
    prepared_partition,
)


@documented(BoardOptions, RunOptions)
def prepare(
    *,
    rows: int = 4,
    cols: int = 4,
    threads: int | None = None,
    progress: ProgressListener | None = None,
    stop: threading.Event | None = None,
) -> Path | None:
    """Build the best tables for a size, once. Returns their file, or None if stopped."""
    partition = _partition(rows, cols)
    path = store.table_path(partition)
    if not path.exists():
        check_outputs([path])
    with Run(threads=threads, progress=progress, stop=stop) as run:
        if not store.tables_for(partition, run, must_save=True):
            return None
        shape = partition.rows, partition.cols
        if rows * cols > SMALL_BOARD_CELLS and not store.machine_for(*shape, run, must_save=True):
            return None
    return path


def is_prepared(rows: int, cols: int) -> bool:
    """Whether `prepare` was run for this size of over 16 cells: it saves the machine last."""
    return store.machine_path(max(rows, cols), min(rows, cols)).exists()


def cost_of_preparing(rows: int, cols: int) -> Message | None:
    """What to tell a user first, unless the tables are there."""
    if store.table_path(_partition(rows, cols)).exists():
        return None
    return Message(
        "cost_of_preparing",
        "This takes up to about a minute, 1 GB of memory and 500 MB of disk.",
    )


def _partition(rows: int, cols: int) -> Partition:
    rows, cols = checked_size(rows, cols)
    if rows * cols > MAX_TABLE_CELLS:
        raise LimitError(
            "too_large_for_tables",
            "tables are for boards of up to {most} cells, and {rows}x{cols} has {cells}",
            most=MAX_TABLE_CELLS,
            rows=rows,
            cols=cols,
            cells=rows * cols,
        )
    return prepared_partition(max(rows, cols), min(rows, cols), 0)

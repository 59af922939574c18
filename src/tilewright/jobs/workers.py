"""Where tasks run: local processes, a Dask cluster, or an executor that the caller owns."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import TypeVar

from tilewright.core.cluster import Cluster
from tilewright.core.control import available_cores
from tilewright.core.errors import TilewrightError
from tilewright.jobs.tasks import Answer, Task, carry_out

Value = TypeVar("Value")

_TRIES_TO_START = 3
_LARGE_BYTES = 1_000_000
_MOST_PROCESSES_ON_WINDOWS = 61


class Workers:
    """An executor that someone else starts and stops."""

    threads_each = 1

    def __init__(self, executor: Executor, count: int) -> None:
        self._executor = executor
        self._count = count

    def count(self) -> int:
        return self._count

    def submit(self, tasks: list[Task]) -> Future[list[Answer]]:
        return self._executor.submit(carry_out, tasks)

    def check(self) -> None:
        """Raise if a worker is not fit for our tasks."""

    def is_death(self, error: BaseException) -> bool:
        """Whether a task failed with this error because a worker died under it."""
        return isinstance(error, BrokenExecutor)

    def recover(self) -> None:
        raise TilewrightError(
            "executor_broken", "a worker died and broke the executor; resume with a new one"
        )

    def close(self) -> None:
        pass


class LocalWorkers(Workers):
    """Processes on this machine, which are replaced when one dies and never outlive the batch."""

    def __init__(self, count: int) -> None:
        self._count = min(count, _MOST_PROCESSES_ON_WINDOWS) if sys.platform == "win32" else count
        self.threads_each = max(1, available_cores() // self._count)
        self._start()

    def submit(self, tasks: list[Task]) -> Future[list[Answer]]:
        return self.call(carry_out, tasks)

    def call(self, function: Callable[..., Value], *arguments: object) -> Future[Value]:
        with _deaf_to_ctrl_c():
            return self._executor.submit(function, *arguments)

    def recover(self) -> None:
        self.close()
        self._start()

    def close(self) -> None:
        self._lifeline.close()
        self._executor.shutdown(cancel_futures=True)

    def _start(self) -> None:
        """A process may be killed as it starts, like any other, so that gets a few tries."""
        context = multiprocessing.get_context("spawn")
        for _ in range(_TRIES_TO_START):
            far_end, self._lifeline = context.Pipe(duplex=False)
            self._executor = ProcessPoolExecutor(self._count, context, _prepare_worker, (far_end,))
            with suppress(BrokenExecutor):
                with _deaf_to_ctrl_c():
                    trial = self._executor.submit(int)
                trial.result()
                return
            self.close()
        raise TilewrightError(
            "workers_not_started",
            "the workers could not start; in a script, "
            'call run_batch under `if __name__ == "__main__":`',
        )


class DaskWorkers(Workers):
    """The workers of a running Dask scheduler, which may come and go."""

    def __init__(self, address: str) -> None:
        self._cluster = Cluster(address)
        super().__init__(self._cluster.client.get_executor(pure=False), 0)

    def count(self) -> int:
        return self._cluster.threads()

    def submit(self, tasks: list[Task]) -> Future[list[Answer]]:
        """Large inputs go to a worker as data: in a task, the scheduler would have to keep them."""
        if sum(task.size for task in tasks) < _LARGE_BYTES:
            return super().submit(tasks)
        (scattered,) = self._cluster.client.scatter([tasks], hash=False)
        return super().submit(scattered)

    def check(self) -> None:
        self._cluster.threads(afresh=True)

    def is_death(self, error: BaseException) -> bool:
        """Scattered data dies with its worker, which cancels its task or cuts its sending short."""
        return isinstance(error, self._cluster.killed_worker | CancelledError | OSError)

    def recover(self) -> None:
        """Dask restarts its own workers."""
        self.check()

    def close(self) -> None:
        self._cluster.close()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process started in here inherits the deafness, so only the batch itself hears Ctrl-C."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker(lifeline: Connection) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_the_batch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    threading.Thread(target=end_with_the_batch, daemon=True).start()

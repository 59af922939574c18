"""Where tasks run: local processes, a Dask cluster, or an executor that the caller owns."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

from tilewright.core.control import available_cores
from tilewright.core.errors import InputError, TilewrightError
from tilewright.jobs.tasks import Answer, Task, carry_out

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_HEADCOUNTS = 2.0


class Workers:
    """An executor that someone else starts and stops."""

    threads_each = 1

    def __init__(self, executor: Executor, count: int) -> None:
        self._executor = executor
        self._count = count

    def count(self) -> int:
        return self._count

    def submit(self, task: Task) -> Future[Answer]:
        return self._executor.submit(carry_out, task)

    def is_death(self, error: BaseException) -> bool:
        """Whether a task failed with this error because a worker died under it."""
        return isinstance(error, BrokenExecutor)

    def recover(self) -> None:
        raise TilewrightError("a worker died and broke the executor; resume with a new one")

    def close(self) -> None:
        pass


class LocalWorkers(Workers):
    """Processes on this machine, which are replaced when one dies and never outlive the batch."""

    def __init__(self, count: int) -> None:
        self._count = count
        self.threads_each = max(1, available_cores() // count)
        self._start()

    def submit(self, task: Task) -> Future[Answer]:
        with _deaf_to_ctrl_c():
            return super().submit(task)

    def recover(self) -> None:
        self.close()
        self._start()

    def close(self) -> None:
        self._lifeline.close()
        self._executor.shutdown(cancel_futures=True)

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        far_end, self._lifeline = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(self._count, context, _prepare_worker, (far_end,))
        try:
            with _deaf_to_ctrl_c():
                trial = self._executor.submit(int)
            trial.result()
        except BrokenExecutor as error:
            raise TilewrightError(
                "the workers could not start; in a script, "
                'call run_batch under `if __name__ == "__main__":`'
            ) from error


class DaskWorkers(Workers):
    """The workers of a running Dask scheduler, which may come and go."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError as error:
            raise InputError("--scheduler needs the extra: install tilewright[cluster]") from error
        try:
            distributed.comm.get_address_host(address)  # A client that fails on this hangs at exit.
            self._client: Any = distributed.Client(
                address, timeout=_SECONDS_TO_CONNECT, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        super().__init__(self._client.get_executor(pure=False), 0)
        self._killed_worker: type[Exception] = distributed.KilledWorker
        self._counted_at = -_SECONDS_BETWEEN_HEADCOUNTS

    def count(self) -> int:
        if time.monotonic() - self._counted_at > _SECONDS_BETWEEN_HEADCOUNTS:
            try:
                self._count = sum(self._client.nthreads().values())
            except (OSError, AttributeError) as error:
                raise TilewrightError("the Dask scheduler is gone; run again to resume") from error
            self._counted_at = time.monotonic()
        return self._count

    def is_death(self, error: BaseException) -> bool:
        return isinstance(error, self._killed_worker)

    def recover(self) -> None:
        """Dask restarts its own workers."""

    def close(self) -> None:
        self._client.close()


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

"""Run control: the seed, clock, stop signal, threads and progress of one piece of work.

A solver opens a `Run`, calls its kernels in slices of some milliseconds, and between slices
asks `should_stop` and calls `report`. Work is divided by the options alone, never by the number
of threads, so that a seed gives one result on any machine.
"""

import math
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from tilewright.core.checks import real_number, whole_number
from tilewright.core.errors import InputError
from tilewright.core.messages import Message

MAX_THREADS = 1024
MAX_SEED = 2**64 - 1
_SECONDS_BETWEEN_REPORTS = 0.05

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Progress:
    """A report from running work. `fraction` is None where the end cannot be foreseen."""

    stage: str
    fraction: float | None = None
    details: Mapping[str, Any] = field(default_factory=dict)


ProgressListener = Callable[[Progress], object]

_current_run: ContextVar["Run | None"] = ContextVar("run", default=None)


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def choose_seed(seed: int | None) -> int:
    """The given seed, checked, or a fresh one that is short enough to type again."""
    if seed is None:
        return int.from_bytes(os.urandom(4)) >> 1
    return whole_number("seed", seed, most=MAX_SEED)


def current_run() -> "Run":
    """The run that this thread works for, or an idle one."""
    return _current_run.get() or Run()


class Run:
    """One piece of work. Use it as a context manager; its clock starts on creation.

    A run inside another one also stops when that does, and reports to that one's listener.
    A `time_limit` is there to be used; a `cutoff` only ends work that would take longer.
    """

    def __init__(
        self,
        *,
        seed: int | None = 0,
        time_limit: float | None = None,
        threads: int | None = None,
        progress: ProgressListener | None = None,
        stop: threading.Event | None = None,
        cutoff: float | None = None,
    ) -> None:
        self._cutoff = cutoff
        self.seed = choose_seed(seed)
        self.time_limit = None if time_limit is None else real_number("time limit", time_limit)
        if self.time_limit == 0:
            raise InputError("no_time", "time limit must be more than 0 seconds")
        threads = available_cores() if threads is None else threads
        self.threads = whole_number("threads", threads, 1, MAX_THREADS)
        self._outer = _current_run.get()
        self._listener: ProgressListener | None = progress or (
            self._outer._listener if self._outer else None
        )
        self._stop = stop or threading.Event()
        self._abandoned = False
        self._pool: ThreadPoolExecutor | None = None
        self._last_report = ("", 0.0)
        self._clock_lock = threading.Lock()
        self._pauses, self._spared = 0, 0.0
        self._paused_at = self._started_at = time.perf_counter()

    def __enter__(self) -> Self:
        self._token = _current_run.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current_run.reset(self._token)
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)

    @property
    def seconds(self) -> float:
        """Wall time so far, less the time spent in `untimed`."""
        with self._clock_lock:
            return (self._paused_at if self._pauses else time.perf_counter()) - self._started_at

    @property
    def seconds_left(self) -> float:
        own = math.inf if self.time_limit is None else self.time_limit - self._spared - self.seconds
        return min(own, self._outer.seconds_left) if self._outer else own

    @property
    def interrupted(self) -> bool:
        """Whether someone asked the work to stop, or cut it off, while it had time left."""
        from_outside = self._outer is not None and self._outer.interrupted
        return self._abandoned or self._stop.is_set() or self._is_cut_off() or from_outside

    def spare(self, seconds: float) -> None:
        """Keep some of the time limit, but at most half, for work that must follow a stop."""
        self._spared = min(seconds, (self.time_limit or 0) / 2)

    def should_stop(self) -> bool:
        return self.interrupted or self.seconds_left <= 0

    @property
    def stop_reason(self) -> Message:
        """Why `should_stop` is true, in words for a result's message."""
        if self._outer is not None and self._outer.should_stop():
            return self._outer.stop_reason
        seconds = self._cutoff if self._is_cut_off() else self.time_limit
        if (self.interrupted and not self._is_cut_off()) or seconds is None:
            return Message("stopped", "stopped on request")
        return Message("time_limit", "reached the time limit of {seconds:g} s", seconds=seconds)

    def _is_cut_off(self) -> bool:
        return self._cutoff is not None and self.seconds >= self._cutoff

    @contextmanager
    def untimed(self) -> Iterator[None]:
        """Hold the clock for what is not the solve: compiling, and loading files or tables."""
        with self._clock_lock:
            if not self._pauses:
                self._paused_at = time.perf_counter()
            self._pauses += 1
        try:
            with self._outer.untimed() if self._outer else nullcontext():
                yield
        finally:
            with self._clock_lock:
                self._pauses -= 1
                if not self._pauses:
                    self._started_at += time.perf_counter() - self._paused_at

    def report_is_due(self, stage: str) -> bool:
        """Whether `report` would be heard now. Ask first when the details cost time to make."""
        last_stage, last_time = self._last_report
        rested = time.perf_counter() - last_time >= _SECONDS_BETWEEN_REPORTS
        return self._listener is not None and (stage != last_stage or rested)

    def report(self, stage: str, fraction: float | None = None, **details: Any) -> None:
        """Tell the listener, at most 20 times a second. The details must be plain JSON data."""
        if self._listener is not None and self.report_is_due(stage):
            self._last_report = (stage, time.perf_counter())
            self._listener(Progress(stage, fraction, details))

    def map(self, work: Callable[[Item], Outcome], items: Iterable[Item]) -> list[Outcome]:
        """`work` for each item, in order, on this run's threads. Calls must not be nested."""
        items = list(items)
        if self.threads == 1 or len(items) <= 1:
            return [work(item) for item in items]
        if self._pool is None:
            self._pool = ThreadPoolExecutor(self.threads, thread_name_prefix="tilewright")
        futures = [self._pool.submit(copy_context().run, work, item) for item in items]
        try:
            for finished in wait(futures, return_when=FIRST_EXCEPTION).done:
                finished.result()
        except BaseException:
            self._abandoned = True  # The other threads see this, and end at their next slice.
            raise
        return [future.result() for future in futures]

"""Long work on threads, in a queue of limited length.

A *job* lasts only as long as someone waits for it: when its connection closes, it is stopped.
"""

import asyncio
import threading
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Generic, TypeVar

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from tilewright.core.checks import known_keys, real_number
from tilewright.core.control import Progress, ProgressListener, Run, current_run
from tilewright.core.errors import TilewrightError
from tilewright.core.messages import Message
from tilewright.core.options import RunOptions, helps
from tilewright.core.results import error_record
from tilewright.core.text import json_line
from tilewright.web.messages import BusyError, Fields, Model, read_body

MAX_SECONDS = 60

_SERVERS_OWN_OPTIONS = ("threads", "memory")
_SECONDS_BETWEEN_LOOKS = 0.05
_MOST_UNSENT_REPORTS = 8
_SLOW_MOTION_PAUSES = [0.4 * 0.95**report for report in range(40)]  # 7 seconds in all

Outcome = TypeVar("Outcome")


class Job(Generic[Outcome]):
    def __init__(self, pool: Executor, work: Callable[[], Outcome]) -> None:
        self._stop = threading.Event()
        # A slow connection misses reports, and does not make them pile up.
        self._reports: deque[Progress] = deque(maxlen=_MOST_UNSENT_REPORTS)
        self.future = pool.submit(self._carry_out, work)

    def cancel(self) -> None:
        self._stop.set()
        self.future.cancel()

    async def follow(self, request: Request) -> AsyncIterator[Progress]:
        """The job's reports, until it ends."""
        told_to_wait = False
        ended = asyncio.Event()
        loop = asyncio.get_running_loop()

        def wake(_: object) -> None:
            with suppress(RuntimeError):  # The server may have stopped before the job did.
                loop.call_soon_threadsafe(ended.set)

        self.future.add_done_callback(wake)
        while not self.future.done():
            try:
                await asyncio.wait_for(ended.wait(), _SECONDS_BETWEEN_LOOKS)
            except TimeoutError:
                if await request.is_disconnected():
                    raise ClientDisconnect from None
            if not (self.future.running() or self.future.done() or told_to_wait):
                told_to_wait = True
                yield Progress("waiting")
            while self._reports:
                yield self._reports.popleft()

    def _carry_out(self, work: Callable[[], Outcome]) -> Outcome:
        with Run(cutoff=MAX_SECONDS, progress=self._reports.append, stop=self._stop):
            return work()


class Workers:
    """So many jobs run at once, so many more wait their turn, and the rest are refused."""

    def __init__(self, what: str, running: int, waiting: int) -> None:
        self._pool = ThreadPoolExecutor(running, thread_name_prefix=what)
        self._places = threading.BoundedSemaphore(running + waiting)
        self._when_full = Message(
            "busy",
            "the limit of {running} running and {waiting} waiting {what} is reached; "
            "try again soon",
            running=running,
            waiting=waiting,
            what=what,
        )

    async def finish(
        self, request: Request, limit: int, work: Callable[[bytes], Outcome]
    ) -> Outcome:
        """What `work` makes of the request's body."""
        job = await self._start(request, limit, work)
        try:
            async for _ in job.follow(request):
                pass
            return job.future.result()
        finally:
            job.cancel()

    async def stream(self, request: Request, limit: int, work: Callable[[bytes], Any]) -> Response:
        """An answer of JSON lines: the progress of `work`, and last its result or its error."""
        return _JobStream(await self._start(request, limit, work), request)

    async def _start(
        self, request: Request, limit: int, work: Callable[[bytes], Outcome]
    ) -> Job[Outcome]:
        body = await read_body(request, limit)  # First, so that a stalled request holds no place.
        if not self._places.acquire(blocking=False):
            raise BusyError(self._when_full)
        job = Job(self._pool, lambda: work(body))
        job.future.add_done_callback(lambda _: self._places.release())
        return job


class SolveRequest(Model):
    options: Fields = Field(default_factory=dict)
    slow_motion: bool = False

    def keywords(self, definition: type[RunOptions], *others: str) -> Fields:
        """The keywords for a solver.

        A request may set what a command line could, but for files and its share of the machine.
        """
        known = [
            name
            for name, about in helps(definition).items()
            if not about.names_a_file and name not in _SERVERS_OWN_OPTIONS
        ]
        known_keys("option", self.options, [*known, *others])
        options = self.options | {"progress": _slow_motion() if self.slow_motion else None}
        if (seconds := options.get("time_limit")) is not None:
            options["time_limit"] = min(real_number("time limit", seconds), MAX_SECONDS)
        return options


def _slow_motion() -> ProgressListener:
    """A listener for a solve inside a job. It lingers on the first reports, off the clock.

    Most of a search's progress comes in its first instant, which nobody could otherwise watch.
    """
    job = current_run()
    pauses = iter(_SLOW_MOTION_PAUSES)

    def linger(report: Progress) -> None:
        job.report(report.stage, report.fraction, **report.details)
        if report.details:
            with current_run().untimed():
                time.sleep(next(pauses, 0))

    return linger


class _JobStream(StreamingResponse):
    def __init__(self, job: Job[Any], request: Request) -> None:
        super().__init__(_json_lines(job, request), media_type="application/x-ndjson")
        self._job = job

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self.stream_response(send)
        except (ClientDisconnect, OSError):
            pass  # Nobody is left to tell.
        finally:
            self._job.cancel()


async def _json_lines(job: Job[Any], request: Request) -> AsyncIterator[str]:
    async for report in job.follow(request):
        yield json_line(vars(report)) + "\n"
    try:
        record = job.future.result()
    except TilewrightError as error:
        record = error_record(error)
    yield json_line(record) + "\n"

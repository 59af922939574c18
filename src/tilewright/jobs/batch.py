"""Run a batch: find the jobs that have no result yet, feed them to workers, write what returns.

A few tasks for each worker are in flight at a time. When a worker dies, every task that failed
with it is a *suspect* and runs again alone; only one that then kills its worker gets an error.
"""

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.core.checks import whole_number
from tilewright.core.control import MAX_THREADS, ProgressListener, Run, available_cores
from tilewright.core.errors import InputError, TilewrightError
from tilewright.core.files import StrPath, check_outputs, write_bytes
from tilewright.core.results import RESULT_VERSION, STATUSES, error_record
from tilewright.jobs import ledger
from tilewright.jobs.reading import Job, read_jobs
from tilewright.jobs.tasks import Answer, Task, make_task, read_source, source_hash
from tilewright.jobs.workers import DaskWorkers, LocalWorkers, Workers

_TASKS_FOR_EACH_WORKER = 3
_LINES_TO_SHOW_A_JOB = 1000


@dataclass(frozen=True)
class Summary:
    """How many of the `jobs` have each status. `resumed` of them were done by an earlier run."""

    jobs: int
    solved: int
    unsolvable: int
    gave_up: int
    error: int
    resumed: int
    seconds: float

    @property
    def unfinished(self) -> int:
        """The jobs that have no result because the batch was stopped."""
        return self.jobs - self.solved - self.unsolvable - self.gave_up - self.error

    def to_dict(self) -> dict[str, Any]:
        return {"version": RESULT_VERSION, **asdict(self), "unfinished": self.unfinished}


def run_batch(
    jobs: StrPath,
    results: StrPath,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    executor: Executor | None = None,
    progress: ProgressListener | None = None,
    stop: threading.Event | None = None,
) -> Summary:
    """Solve the jobs that `results` has no line for, and add their lines as they finish.

    They run on `workers` local processes (one for each core), on the Dask `scheduler` at an
    address, or on your own `executor`, whose size `workers` then states.
    """
    jobs, results = Path(jobs), Path(results)
    count = (
        available_cores() if workers is None else whole_number("workers", workers, 1, MAX_THREADS)
    )
    if scheduler is not None and (executor is not None or workers is not None):
        raise InputError("a scheduler has its own workers; leave out --workers and any executor")
    check_outputs([results], [jobs])
    with Run(progress=progress, stop=stop) as run, ledger.claimed(results):
        total, earlier = _resume(jobs, results)
        tally = Counter(earlier.values())
        if len(earlier) < total:
            pool = _start_workers(min(count, total - len(earlier)), scheduler, executor)
            with closing(pool), ledger.appending(results) as append:
                waiting = (job for job in read_jobs(jobs) if job.line not in earlier)
                dispatch = _Dispatch(pool, run, jobs, results, append, tally, total)
                dispatch.run_all(waiting)
        counts = {status: tally[status] for status in STATUSES}
        return Summary(total, **counts, resumed=len(earlier), seconds=round(run.seconds, 3))


def _start_workers(count: int, scheduler: str | None, executor: Executor | None) -> Workers:
    if scheduler is not None:
        return DaskWorkers(scheduler)
    return LocalWorkers(count) if executor is None else Workers(executor, count)


def _resume(jobs: Path, results: Path) -> tuple[int, dict[int, str]]:
    """The number of jobs, and the status of each finished one by its line in the jobs file.

    Results of edited jobs are dropped. Those of jobs that have left the file are kept.
    """
    entries = {(e.id, e.hash if e.id is None else ""): e for e in ledger.read_entries(results)}
    total, finished, kept = 0, {}, set()
    for job in _checked(read_jobs(jobs), jobs):
        total += 1
        entry = entries.pop((job.id, job.hash if job.id is None else ""), None)
        if entry and entry.hash == job.hash and not _input_changed(job, entry, jobs.parent):
            finished[job.line] = entry.status
            kept.add(entry.line)
    ledger.keep_only(results, kept | {e.line for e in entries.values() if e.id is not None})
    return total, finished


def _checked(jobs: Iterable[Job], path: Path) -> Iterator[Job]:
    """The jobs, unless the file shows no sign of holding any."""
    first, has_job = None, False
    for job in jobs:
        first, has_job = first or job, has_job or job.id is not None
        if not has_job and job.line > first.line + _LINES_TO_SHOW_A_JOB:
            break
        yield job
    if not has_job:
        raise InputError(
            f"{path} holds no jobs, each as JSON on one line"
            + (f"; {first.fault}" if first else "")
        )


def _input_changed(job: Job, entry: ledger.Entry, folder: Path) -> bool:
    try:
        return source_hash(read_source(job, folder)) != entry.input_hash
    except TilewrightError:
        return False  # A result outlives its input file.


class _Ticket(NamedTuple):
    job: Job
    task: Task
    input_hash: str | None


@dataclass
class _Dispatch:
    workers: Workers
    run: Run
    jobs: Path
    results: Path
    append: Callable[[dict[str, Any]], None]
    tally: Counter[str]
    total: int

    def __post_init__(self) -> None:
        self._in_flight: dict[Future[Answer], _Ticket] = {}
        self._suspects: list[_Ticket] = []

    def run_all(self, jobs: Iterable[Job]) -> None:
        try:
            for job in jobs:
                self._wait_until_at_most(_TASKS_FOR_EACH_WORKER * max(1, self.workers.count()) - 1)
                self._try_suspects()
                if self.run.interrupted:
                    return
                if ticket := self._ticket(job):
                    self._submit(ticket)
            self._wait_until_at_most(0)
            self._try_suspects()
        finally:
            for future in self._in_flight:
                future.cancel()

    def _ticket(self, job: Job) -> _Ticket | None:
        """The job made ready for a worker; or None, with its error written."""
        input_hash = None
        try:
            if job.fault:
                raise InputError(job.fault)
            source = read_source(job, self.jobs.parent)
            input_hash = source_hash(source)
            protected, threads = [self.jobs, self.results], self.workers.threads_each
            task = make_task(job, source, self.jobs.parent, protected, threads)
        except TilewrightError as error:
            self._write(job, input_hash, Answer(error_record(error)))
            return None
        return _Ticket(job, task, input_hash)

    def _submit(self, ticket: _Ticket) -> None:
        try:
            future = self.workers.submit(ticket.task)
        except Exception as error:
            future = Future()
            future.set_exception(error)
        self._in_flight[future] = ticket

    def _wait_until_at_most(self, count: int) -> None:
        while len(self._in_flight) > count and not self.run.interrupted:
            done = self.tally.total()
            stage = "solving" if self.workers.count() else "waiting for workers"
            self.run.report(stage, done / self.total, done=done, errors=self.tally["error"])
            for future in wait(self._in_flight, 0.1, FIRST_COMPLETED).done:
                self._collect(future, self._in_flight.pop(future))

    def _collect(self, future: Future[Answer], ticket: _Ticket) -> None:
        try:
            answer = future.result()
        except Exception as error:
            if not self.workers.is_death(error):
                raise TilewrightError(
                    f"the workers failed ({error!r}); run again to resume"
                ) from error
            self._suspects.append(ticket)
        else:
            self._write(ticket.job, ticket.input_hash, answer)

    def _try_suspects(self) -> None:
        if not self._suspects:
            return
        self._wait_until_at_most(0)
        suspects, self._suspects = self._suspects, []
        self.workers.recover()
        for ticket in suspects:
            if self.run.interrupted:
                return
            self._submit(ticket)
            self._wait_until_at_most(0)
            if self._suspects:
                self._suspects.clear()
                fault = "the job killed its worker twice; it may need more memory than there is"
                self._write(ticket.job, ticket.input_hash, Answer(error_record(fault)))
                self.workers.recover()

    def _write(self, job: Job, input_hash: str | None, answer: Answer) -> None:
        # Files go first, so that a line is the proof that its job is wholly done.
        for name, data in answer.files.items():
            write_bytes(self.jobs.parent / name, data)
        identity = {"id": job.id, "hash": job.hash, "version": RESULT_VERSION}
        if input_hash:
            identity["input_hash"] = input_hash
        self.append(identity | answer.record)
        self.tally[answer.record["status"]] += 1

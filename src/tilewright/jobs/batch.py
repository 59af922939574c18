"""Run a batch: find the jobs that have no result yet, and have workers solve them."""

import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tilewright.core.checks import option_name, whole_number
from tilewright.core.control import MAX_THREADS, ProgressListener, Run, available_cores
from tilewright.core.errors import InputError, OutputError
from tilewright.core.files import StrPath, check_outputs
from tilewright.core.options import RunOptions, documented
from tilewright.core.results import RESULT_VERSION, STATUSES
from tilewright.jobs import ledger
from tilewright.jobs.dispatch import Dispatch
from tilewright.jobs.paths import Paths
from tilewright.jobs.reading import Job, read_jobs
from tilewright.jobs.sources import read_sources
from tilewright.jobs.workers import DaskWorkers, LocalWorkers, Workers

_LINES_TO_SHOW_A_JOB = 1000
# These errors come from a job's surroundings, which may have been mended since.
_TRIED_AGAIN = (
    "cannot_write",
    "folder_not_empty",
    "output_is_input",
    "output_among_pieces",
    "output_twice",
)


@dataclass(frozen=True)
class Summary:
    """How many of the `jobs` have each status. `resumed` of them were done by an earlier run.

    `not_sure` counts the results, of any status, whose `sure` is false.
    """

    jobs: int
    solved: int
    unsolvable: int
    gave_up: int
    error: int
    resumed: int
    seconds: float
    not_sure: int = 0

    @property
    def unfinished(self) -> int:
        """The jobs that have no result because the batch was stopped."""
        return self.jobs - self.solved - self.unsolvable - self.gave_up - self.error

    def to_dict(self) -> dict[str, Any]:
        return {"version": RESULT_VERSION, **asdict(self), "unfinished": self.unfinished}


@documented(
    RunOptions,
    jobs="The file of jobs.",
    results="The file of results, which is added to.",
    workers="The number of local processes, or the size of the `executor`.",
    scheduler="The address of a Dask scheduler to run the jobs on.",
    executor="An executor of your own to run the jobs on.",
)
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
        available_cores()
        if workers is None
        else whole_number(option_name("workers"), workers, 1, MAX_THREADS)
    )
    if scheduler is not None and (executor is not None or workers is not None):
        raise InputError(
            "scheduler_and_workers",
            "a scheduler has its own workers; leave out `workers` and any executor",
        )
    check_outputs([results], [jobs])
    with Run(progress=progress, stop=stop) as run, ledger.claimed(results):
        paths = Paths(jobs, results)
        total, earlier = _resume(jobs, results, paths)
        tally = Counter(entry.status for entry in earlier.values())
        not_sure = sum(entry.not_sure for entry in earlier.values())
        if len(earlier) < total:
            pool = _start_workers(min(count, total - len(earlier)), scheduler, executor)
            with closing(pool), ledger.appending(results) as append:
                waiting = (job for job in read_jobs(jobs) if job.number not in earlier)
                dispatch = Dispatch(pool, run, paths, append, tally, total, not_sure)
                dispatch.run_all(waiting)
            not_sure = dispatch.not_sure
        counts = {status: tally[status] for status in STATUSES}
        return Summary(
            total, **counts, resumed=len(earlier), seconds=round(run.seconds, 3), not_sure=not_sure
        )


def _start_workers(count: int, scheduler: str | None, executor: Executor | None) -> Workers:
    if scheduler is not None:
        return DaskWorkers(scheduler)
    return LocalWorkers(count) if executor is None else Workers(executor, count)


def _resume(jobs: Path, results: Path, paths: Paths) -> tuple[int, dict[int, ledger.Entry]]:
    """The number of jobs, and the entry of each finished one by its number in the jobs file.

    Results of edited jobs are dropped. Those of jobs that have left the file are kept.
    """
    entries = {(e.id, e.hash if e.id is None else ""): e for e in ledger.read_entries(results)}
    total, finished, kept = 0, {}, set()
    for job in _checked(read_jobs(jobs), jobs):
        total += 1
        entry = entries.pop((job.id, job.hash if job.id is None else ""), None)
        paths.add_inputs(job)
        if entry and _still_holds(entry, job, paths.folder):
            finished[job.number] = entry
            kept.add(entry.line)
            for name in job.outputs.values() if entry.status == "solved" else ():
                with suppress(OutputError):
                    paths.claim(job, name)
    ledger.keep_only(results, kept | {e.line for e in entries.values() if e.id is not None})
    return total, finished


def _checked(jobs: Iterable[Job], path: Path) -> Iterator[Job]:
    """The jobs, unless the file shows no sign of holding any."""
    first, has_job = None, False
    for job in jobs:
        first, has_job = first or job, has_job or job.id is not None
        if not has_job and job.number > first.number + _LINES_TO_SHOW_A_JOB:
            break
        yield job
    if not has_job:
        raise InputError(
            "no_jobs",
            "{path} holds no jobs, as JSON lines or as one array; {fault}",
            path=path,
            fault=first.fault if first else "it is empty",
        )


def _still_holds(entry: ledger.Entry, job: Job, folder: Path) -> bool:
    if entry.hash != job.hash or entry.code in _TRIED_AGAIN:
        return False
    try:
        return not job.inputs or read_sources(job, folder).digest() == entry.input_hash
    except Exception:
        return True  # A result outlives its input file.

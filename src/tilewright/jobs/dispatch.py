"""Feed jobs to workers, and write what returns.

Jobs travel in *groups*: one job, or as many quick ones as fill a few hundredths of a second.
When a worker dies, every job that failed with it is a *suspect* and runs again alone; only one
that then kills its worker gets an error.
"""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.core.control import Run
from tilewright.core.errors import InputError, OutputError, TilewrightError
from tilewright.core.files import atomic_folder, write_bytes
from tilewright.core.results import RESULT_VERSION
from tilewright.jobs.ledger import is_not_sure
from tilewright.jobs.paths import Paths
from tilewright.jobs.reading import Job
from tilewright.jobs.sources import read_sources
from tilewright.jobs.tasks import SECONDS_FOR_A_GROUP, Answer, Output, Task, failure, make_task
from tilewright.jobs.workers import Workers

GROUPS_FOR_EACH_WORKER = 3
MOST_JOBS_IN_GROUP = 32


class _Ticket(NamedTuple):
    job: Job
    task: Task
    input_hash: str | None


@dataclass
class Dispatch:
    workers: Workers
    run: Run
    paths: Paths
    append: Callable[[list[dict[str, Any]]], None]
    tally: Counter[str]
    total: int
    not_sure: int

    def __post_init__(self) -> None:
        self._in_flight: dict[Future[list[Answer]], list[_Ticket]] = {}
        self._handed_back: deque[_Ticket] = deque()
        self._suspects: list[_Ticket] = []
        self._usual_seconds: dict[object, float] = {}

    def run_all(self, jobs: Iterable[Job]) -> None:
        tickets = self._tickets(jobs)
        try:
            while True:
                self._wait_until_at_most(GROUPS_FOR_EACH_WORKER * max(1, self.workers.count()) - 1)
                self._try_suspects()
                if self.run.interrupted:
                    return
                if group := self._next_group(tickets):
                    self._submit(group)
                elif self._in_flight:
                    self._wait_until_at_most(len(self._in_flight) - 1)
                else:
                    return
        finally:
            for future in self._in_flight:
                future.cancel()

    def _tickets(self, jobs: Iterable[Job]) -> Iterator[_Ticket]:
        """The jobs, made ready for a worker. One that cannot be gets its error line here."""
        for job in jobs:
            if self.run.interrupted:
                return
            input_hash = None
            try:
                if job.fault:
                    raise InputError(job.fault)
                sources = read_sources(job, self.paths.folder)
                input_hash = sources.digest()
                task = make_task(job, sources, self.paths.folder, self.workers.threads_each)
                for name in job.outputs.values():
                    self.paths.claim(job, name)
            except Exception as error:
                self._write([(job, input_hash, failure(error))])
            else:
                yield _Ticket(job, task, input_hash)

    def _next_group(self, tickets: Iterator[_Ticket]) -> list[_Ticket]:
        """A job of a kind that is slow, or that has not been timed yet, goes alone."""
        group: list[_Ticket] = []
        seconds = 0.0
        while len(group) < MOST_JOBS_IN_GROUP:
            ticket = self._handed_back.popleft() if self._handed_back else next(tickets, None)
            if ticket is None:
                break
            seconds += self._usual_seconds.get(_kind(ticket.task), SECONDS_FOR_A_GROUP)
            if group and seconds > SECONDS_FOR_A_GROUP:
                self._handed_back.appendleft(ticket)
                break
            group.append(ticket)
        return group

    def _submit(self, group: list[_Ticket]) -> None:
        while not self.workers.count():  # A large input can only be sent to a worker that is there.
            if self.run.interrupted:
                return
            self.run.report("waiting for workers", self.tally.total() / self.total)
            time.sleep(0.1)
        try:
            future = self.workers.submit([ticket.task for ticket in group])
        except Exception as error:
            future = Future()
            future.set_exception(error)
        self._in_flight[future] = group

    def _wait_until_at_most(self, count: int) -> None:
        while len(self._in_flight) > count and not self.run.interrupted:
            done = self.tally.total()
            stage = "solving" if self.workers.count() else "waiting for workers"
            self.run.report(stage, done / self.total, done=done, errors=self.tally["error"])
            for future in wait(self._in_flight, 0.1, FIRST_COMPLETED).done:
                self._collect(future, self._in_flight.pop(future))

    def _collect(self, future: Future[list[Answer]], group: list[_Ticket]) -> None:
        try:
            answers = future.result()
        except Exception as error:
            if not self.workers.is_death(error):
                self.workers.check()
                raise TilewrightError(
                    "workers_failed",
                    "the workers failed ({reason}); run again to resume",
                    reason=repr(error),
                ) from error
            self._suspects += group
            return
        answered = list(zip(group, answers, strict=False))
        self._handed_back += group[len(answers) :]
        for ticket, answer in answered:
            usual = self._usual_seconds.get(_kind(ticket.task), answer.seconds)
            self._usual_seconds[_kind(ticket.task)] = 0.8 * usual + 0.2 * answer.seconds
        self._write([(ticket.job, ticket.input_hash, answer) for ticket, answer in answered])

    def _try_suspects(self) -> None:
        if not self._suspects:
            return
        self._wait_until_at_most(0)
        suspects, self._suspects = self._suspects, []
        self.workers.recover()
        for ticket in suspects:
            if self.run.interrupted:
                return
            self._submit([ticket])
            self._wait_until_at_most(0)
            if self._suspects:
                self._suspects.clear()
                error = TilewrightError(
                    "killed_worker",
                    "the job killed its worker twice; it may need more memory than there is",
                )
                self._write([(ticket.job, ticket.input_hash, failure(error))])
                self.workers.recover()

    def _write(self, finished: list[tuple[Job, str | None, Answer]]) -> None:
        lines: list[dict[str, Any]] = []
        for job, input_hash, answer in finished:
            identity = {"id": job.id, "hash": job.hash, "version": RESULT_VERSION}
            if input_hash:
                identity["input_hash"] = input_hash
            lines.append(identity | self._with_files_written(job, answer).record)
        self.append(lines)
        self.tally.update(line["status"] for line in lines)
        self.not_sure += sum(map(is_not_sure, lines))

    def _with_files_written(self, job: Job, answer: Answer) -> Answer:
        """Files go first, so that a line is the proof that its job is wholly done."""
        try:
            for name, data in answer.files.items():
                self.paths.claim(job, name)
                _write_output(self.paths.folder / name, data)
        except OutputError as error:
            return failure(error)
        return answer


def _write_output(path: Path, output: Output) -> None:
    if isinstance(output, bytes):
        write_bytes(path, output)
        return
    with atomic_folder(path) as draft:
        for name, data in output.items():
            write_bytes(draft / name, data)


def _kind(task: Task) -> object:
    """Tasks of one kind tend to take about as long."""
    return (
        task.puzzle,
        type(task.source),
        "time_limit" in task.options,
        str(task.options.get("method")),
    )

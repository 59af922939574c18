"""How a command does long work: progress on a terminal, Ctrl-C, and one line for each puzzle."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, NoReturn, TypeVar

import typer

from tilewright.cli.output import complain, note, term
from tilewright.core.control import Progress, ProgressListener, Run
from tilewright.core.errors import TilewrightError
from tilewright.core.messages import Message
from tilewright.core.results import EXIT_INTERRUPTED, exit_status

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_SECONDS_BEFORE_PROGRESS = 0.4
_SECONDS_TO_WIND_DOWN = 0.7
_FIRST_USE_NOTES = {
    "compiling": Message(
        "compiling", "Compiling the solver for this machine. This happens once, and takes a while."
    ),
    "building tables": Message("building_tables", "Building pattern tables. This happens once."),
}


class Session:
    """One command's work. Whatever runs inside `wait_for` shows progress and hears Ctrl-C."""

    def __init__(self, as_json: bool = False) -> None:
        self.as_json = as_json
        self.stop = threading.Event()
        self._latest = Progress("working")
        self._notes_due = dict(_FIRST_USE_NOTES)

    def wait_for(self, work: Callable[[], Outcome]) -> Outcome:
        """Do the work on a thread, so that Ctrl-C is heard even while the compiler runs."""
        outcome: Future[Outcome] = Future()
        # A bare lock: Ctrl-C within a wait on a future or an event can leave that locked for good.
        busy = threading.Lock()
        busy.acquire()

        def carry_out() -> None:
            try:
                with Run(progress=self._hear, stop=self.stop):
                    outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)
            busy.release()

        self._latest = Progress("working")
        try:
            threading.Thread(target=carry_out, daemon=True).start()
            self._watch(busy)
        except KeyboardInterrupt:
            self._wind_down(busy, outcome)
        return outcome.result()

    def for_each(self, items: Iterable[Item], handle: Callable[[Item], str]) -> NoReturn:
        """Handle every item, though some be bad, and exit by the statuses that they return."""
        statuses = set()
        for item in items:
            try:
                statuses.add(handle(item))
            except TilewrightError as error:
                complain(error, self.as_json)
                statuses.add("error")
            if self.stop.is_set():
                break
        self.finish(*statuses)

    def finish(self, *statuses: str) -> NoReturn:
        raise typer.Exit(EXIT_INTERRUPTED if self.stop.is_set() else exit_status(statuses))

    def _hear(self, report: Progress) -> None:
        self._latest = report
        if text := self._notes_due.pop(report.stage, None):
            note(text)

    def _watch(self, busy: threading.Lock) -> None:
        if busy.acquire(timeout=_SECONDS_BEFORE_PROGRESS):
            return
        with _progress_bar() as update:
            while not busy.acquire(timeout=0.1):
                update(self._latest)

    def _wind_down(self, busy: threading.Lock, outcome: Future[Any]) -> None:
        self.stop.set()
        try:
            if outcome.done() or busy.acquire(timeout=_SECONDS_TO_WIND_DOWN):
                note(Message("interrupted", "Interrupted."))
                return
        except KeyboardInterrupt:
            pass
        note(Message("interrupted_early", "Interrupted before there was a result."))
        os._exit(EXIT_INTERRUPTED)  # The compiler cannot be stopped, and exit would wait for it.


@contextmanager
def _progress_bar() -> Iterator[ProgressListener]:
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import console, progress

    started = time.monotonic() - _SECONDS_BEFORE_PROGRESS
    columns = [
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=20),
        progress.TextColumn("{task.fields[figures]}", markup=False),
    ]
    terminal = console.Console(stderr=True)
    with progress.Progress(*columns, console=terminal, transient=True) as bar:
        row = bar.add_task("", total=None, figures="")

        def update(report: Progress) -> None:
            figures = "  ".join([f"{time.monotonic() - started:.0f} s", *_figures(report)])
            bar.tasks[0].total = None if report.fraction is None else 1
            bar.update(
                row, description=term(report.stage), completed=report.fraction, figures=figures
            )

        yield update


def _figures(report: Progress) -> list[str]:
    """The first few numbers among a report's details."""
    numbers = [(k, v) for k, v in report.details.items() if type(v) in (int, float)]
    return [
        f"{term(name.replace('_', ' '))} {value:{',' if isinstance(value, int) else '.4g'}}"
        for name, value in numbers[:3]
    ]

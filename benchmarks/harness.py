"""What the benchmarks share: their settings, their tables, and measuring in a fresh process."""

import json
import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock


@dataclass(frozen=True)
class Setup:
    data: Path
    peers: dict[str, Path] = field(default_factory=dict)
    quick: bool = False

    def read(self, name):
        return json.loads((self.data / name).read_text(encoding="utf-8"))

    def sample(self, cases, few=2):
        """All of the cases, or under --quick only a few."""
        return list(cases)[: few if self.quick else None]


@dataclass
class Table:
    columns: list[str]
    rows: list[list[str]] = field(default_factory=list)

    def add(self, *cells):
        self.rows.append([str(cell) for cell in cells])
        print("  " + " | ".join(self.rows[-1]), file=sys.stderr, flush=True)

    def __str__(self):
        lines = [self.columns, ["---"] * len(self.columns), *self.rows]
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def cpu_clock():
    """Time limits and `seconds` go by CPU time, so that other work on the machine counts less."""
    return mock.patch("time.perf_counter", time.process_time)


def in_fresh_process(function, *args):
    """A module-level function's value, and the peak megabytes of a process that ran only it."""
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_with_peak_memory, function, *args).result()


def peak_megabytes():
    status = Path("/proc/self/status")
    if status.exists():  # On Linux, getrusage starts from the parent's peak.
        return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def _with_peak_memory(function, *args):
    return function(*args), peak_megabytes()

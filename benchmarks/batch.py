"""Batches: time and memory as the jobs grow tenfold, and the gain from a second worker."""

import json
import tempfile
from pathlib import Path

from benchmarks.harness import Table, in_fresh_process
from tilewright import klotski, sliding
from tilewright.jobs import run_batch


def write_jobs(path, count):
    """Nine uniform 4x4 boards to each Klotski level."""
    levels = [level for level in klotski.levels() if level.moves]
    with path.open("w") as file:
        for number in range(count):
            if number % 10:
                job = {"puzzle": "sliding", "text": str(sliding.shuffle(4, 4, seed=number % 200))}
            else:
                job = {"puzzle": "klotski", "text": levels[number // 10 % 20].simplified}
            print(json.dumps({"id": number, **job, "options": {"threads": 1}}), file=file)


def timed_batch(jobs, results, workers):
    summary = run_batch(jobs, results, workers=workers)
    assert summary.solved == summary.jobs
    return summary.seconds


def measure(folder, count, workers):
    jobs, results = folder / "jobs.jsonl", folder / f"results-{count}-{workers}.jsonl"
    write_jobs(jobs, count)
    seconds, megabytes = in_fresh_process(timed_batch, jobs, results, workers)
    return seconds, megabytes, results.stat().st_size / 2**20


def growth(setup):
    table = Table(["Jobs", "Workers", "Seconds", "Speed-up", "Peak MB", "Results, MB"])
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), 20, 1)  # Compiles, and builds the small tables.
        for count in (40, 400) if setup.quick else (1_000, 10_000):
            runs = {workers: measure(Path(scratch), count, workers) for workers in (1, 2)}
            for workers, (seconds, megabytes, written) in runs.items():
                gain = f"{runs[1][0] / seconds:.2f}"
                table.add(
                    f"{count:,}",
                    workers,
                    f"{seconds:.1f}",
                    gain,
                    f"{megabytes:.0f}",
                    f"{written:.1f}",
                )
    return table


SECTIONS = {"growth": growth}

"""Batches: a file of jobs in, a file of results out, on any number of workers."""

from tilewright.jobs.batch import Summary, run_batch

__all__ = ["Summary", "run_batch"]

import gc
import json
import os
import signal
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tilewright import sliding
from tilewright.cli.main import run
from tilewright.core.cache import cache_folder

SHARED = Path(__file__).parents[2] / "shared"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Commands speak the locale's language, and the tests read English.
os.environ["LANGUAGE"] = "en"
os.environ.pop("LC_ALL", None)

# Each core has a test process of its own, and idle helper threads would spin on the others.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")

# A background job ignores SIGINT, and so would its children. A handler is not inherited.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Spare the garbage collector from going through every module and test, time after time."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def shared():
    """The folder with the public benchmark sets, which are not ours to ship."""
    if not (SHARED / "data").is_dir():
        reason = "the public benchmark sets are not in ../shared/data"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return SHARED


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """An empty folder for tables. The compiled kernels stay shared."""
    sliding.solve("1 2 3 4 5/6 7 0 8 9")
    (tmp_path / "kernels").symlink_to(cache_folder() / "kernels")
    monkeypatch.setenv("TILEWRIGHT_CACHE", str(tmp_path))
    return tmp_path


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    """Run a command line in this process."""

    def call(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call

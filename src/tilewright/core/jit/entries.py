"""The cache's *entries*: one for each kernel and kind of arguments, named by all that shaped it."""

import functools
import hashlib
import importlib.util
import os
import platform
import shutil
import sys
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from tilewright.core.cache import cache_folder
from tilewright.core.jit.fingerprints import fingerprint

TESTED_NUMBA = "0.68"

_SECONDS_KEPT_UNUSED = 30 * 24 * 3600


def entry_for(function: Callable[..., Any], kind: Hashable, target: object) -> Path:
    """A path whose name differs whenever the machine code could."""
    identity = fingerprint(function), kind, target, _toolchain()
    key = hashlib.sha256(repr(identity).encode()).hexdigest()[:24]
    return cache_folder() / "kernels" / f"{function.__name__.strip('<_>')}_{key}"


def mark_as_used(entry: Path) -> None:
    with suppress(OSError):
        os.utime(entry)


def remove_unused(folder: Path) -> None:
    """Age decides, and not the version, since two installations may share one cache."""
    for entry in folder.glob("*"):
        with suppress(OSError):
            if time.time() - entry.lstat().st_mtime > _SECONDS_KEPT_UNUSED:
                (shutil.rmtree if entry.is_dir() else os.unlink)(entry)


def loader_is_tested_here() -> bool:
    """Whether this is the platform, NumPy and Numba whose private parts the loader knows."""
    system = sys.platform, platform.machine(), sys.implementation.name
    return (
        system == ("linux", "x86_64", "cpython")
        and np.__version__.startswith("2.")
        and f'"version": "{TESTED_NUMBA}.'.encode() in _numba_version_file()
    )


def _numba_version_file() -> bytes:
    """Importing Numba to ask its version would cost the time that the loader saves."""
    numba: Any = importlib.util.find_spec("numba")
    with suppress(OSError):
        return Path(numba.origin).with_name("_version.py").read_bytes()
    return b""


@functools.cache
def _toolchain() -> object:
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    digest = hashlib.sha256(b"".join([*sources, _numba_version_file()])).hexdigest()
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    return digest, sys.version, np.__version__, settings

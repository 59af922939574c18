"""Where compiled kernels and pattern tables are kept. All of it can be deleted at any time."""

import functools
import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return _folder(os.environ.get("TILEWRIGHT_CACHE") or platformdirs.user_cache_dir("tilewright"))


@functools.lru_cache(maxsize=8)
def _folder(name: str) -> Path:
    """Making a path and hashing it is a fair share of a small search."""
    return Path(name).expanduser()

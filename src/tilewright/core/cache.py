"""Where compiled kernels and pattern tables are kept. All of it can be deleted at any time."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    chosen = os.environ.get("TILEWRIGHT_CACHE")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("tilewright")

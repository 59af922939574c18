"""The back end that uses Numba's public `njit`, and its cache in a folder that we name."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba import extending

from tilewright.core.jit.entries import TESTED_NUMBA
from tilewright.core.jit.kernels import Deferred

_OPTIONS = {"nogil": True, "error_model": "numpy", "forceinline": True}
# Counting references makes the genetic search eight times slower, but this switch is unofficial.
if numba.__version__.startswith(f"{TESTED_NUMBA}."):
    _OPTIONS["_nrt"] = False


def target() -> object:
    """Numba's cache tells processors apart by itself."""
    return "njit", numba.__version__


def cached(entry: Path, kernel: Deferred, arguments: tuple[Any, ...]) -> Callable[..., Any] | None:
    return compiled(entry, kernel, arguments) if any(entry.glob("*/*.nbc")) else None


def compiled(entry: Path, kernel: Deferred, arguments: tuple[Any, ...]) -> Callable[..., Any]:
    dispatcher = numba.njit(**_OPTIONS)(kernel.function)
    usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(entry)
    try:
        with suppress(OSError, RuntimeError):  # There is no folder to write to, or no source file.
            entry.mkdir(parents=True, exist_ok=True)
            dispatcher = numba.njit(cache=True, **_OPTIONS)(kernel.function)
    finally:
        numba.config.CACHE_DIR = usual_folder
    dispatcher.compile(tuple(map(numba.typeof, arguments)))
    return lambda arguments, _: dispatcher(*arguments)


@extending.typeof_impl.register(Deferred)
def _type_of(deferred: Deferred, _: object) -> Any:
    if deferred.translated is None:
        function = deferred.function
        function = _calling(extending.intrinsic(function)) if deferred.is_intrinsic else function
        deferred.translated = numba.njit(**_OPTIONS)(function)
    return numba.typeof(deferred.translated)


def _calling(intrinsic: Any) -> Callable[..., Any]:
    """`typeof` knows compiled functions, but not intrinsics."""
    return lambda *arguments: intrinsic(*arguments)

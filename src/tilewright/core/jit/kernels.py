"""Decorators that turn plain functions into compiled ones, each when it is first called.

A *back end* makes the machine code. `with_loader` loads it again without importing Numba, and is
used where it has been tested. `with_njit` is used everywhere else, and with TILEWRIGHT_JIT=njit.

Compiled code releases the GIL and owns no memory: every buffer belongs to the Python caller.
That removes reference counting from the hot loops, so passing a NamedTuple of arrays costs
nothing. It also rules out `np.empty`, array expressions, `a[:] = b` and returning arrays.
A kernel takes arrays, numbers, None and tuples of them, and returns numbers.
"""

import functools
import importlib
import inspect
import os
import threading
from collections.abc import Callable, Hashable
from types import ModuleType
from typing import Any, TypeVar, cast

from tilewright.core.control import current_run
from tilewright.core.errors import TilewrightError
from tilewright.core.jit import entries
from tilewright.core.jit.arguments import flatten
from tilewright.core.locks import making

Function = TypeVar("Function", bound=Callable[..., Any])
Call = Callable[[tuple[Any, ...], list[Any]], Any]  # Of the arguments, and their leaves.

# A fork waits for this, or the child would inherit Numba's and LLVM's locks, held by no one.
_preparing = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_preparing.acquire,
        after_in_parent=_preparing.release,
        after_in_child=_preparing.release,
    )


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code on disk."""
    return cast(Function, Kernel(function))


def inner(function: Function) -> Function:
    """Compile a function that only kernels call, into each of them."""
    return cast(Function, Deferred(function))


def intrinsic(function: Callable[..., Any]) -> Callable[..., Any]:
    """Define a machine instruction, as `numba.extending.intrinsic` does."""
    return Deferred(function, is_intrinsic=True)


class Deferred:
    """Stands for a Numba function, which the back end makes when Numba asks for its type."""

    def __init__(self, function: Callable[..., Any], is_intrinsic: bool = False) -> None:
        functools.update_wrapper(self, function)
        self.function, self.is_intrinsic = function, is_intrinsic
        self.translated: Any = None

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        raise TypeError("an inner function can only be called from a kernel")


class Kernel(Deferred):
    """Has machine code for each kind of arguments that it has been called with."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._calls: dict[Hashable, Call] = {}

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if named or len(arguments) != self.function.__code__.co_argcount:
            bound = inspect.signature(self.function).bind(*arguments, **named)
            bound.apply_defaults()
            arguments = bound.args
        leaves: list[Any] = []
        kind = flatten(arguments, leaves)
        if (call := self._calls.get(kind)) is None:
            with current_run().untimed():
                call = self._calls[kind] = self._prepared(kind, arguments)
        return call(arguments, leaves)

    def _prepared(self, kind: Hashable, arguments: tuple[Any, ...]) -> Call:
        with _preparing:
            back_end = _back_end()
            entry = entries.entry_for(self.function, kind, back_end.target())
            call: Call | None = self._calls.get(kind) or back_end.cached(entry, self, arguments)
            if call:
                entries.mark_as_used(entry)
                return call
            importlib.import_module("filelock")  # No fork may find it half imported.
        if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
            raise TilewrightError(
                "jit_disabled", "the solvers must be compiled; unset NUMBA_DISABLE_JIT"
            )
        run = current_run()
        run.report("compiling")
        entries.remove_unused(entry.parent)
        with making(entry, lambda: not run.interrupted), _preparing:
            call = self._calls.get(kind) or back_end.cached(entry, self, arguments)
            self._calls[kind] = call or back_end.compiled(entry, self, arguments)
        return self._calls[kind]


@functools.cache
def _back_end() -> ModuleType:
    uses_loader = os.environ.get("TILEWRIGHT_JIT") != "njit" and entries.loader_is_tested_here()
    return importlib.import_module(f"{__package__}.with_{'loader' if uses_loader else 'njit'}")

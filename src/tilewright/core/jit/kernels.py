"""Decorators that turn plain functions into compiled ones. Numba is imported only to compile.

Compiled code releases the GIL and owns no memory: every buffer belongs to the Python caller.
That removes reference counting from the hot loops, so passing a NamedTuple of arrays costs
nothing. It also rules out `np.empty`, array expressions, `a[:] = b` and returning arrays.
A kernel takes arrays, numbers, None and tuples of them, and returns numbers.
"""

import functools
import importlib
import inspect
import threading
from collections.abc import Callable, Hashable
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar, cast

from tilewright.core.control import current_run
from tilewright.core.jit.arguments import flatten
from tilewright.core.locks import making

if TYPE_CHECKING:  # It loads LLVM, which a command that solves nothing does without.
    from tilewright.core.jit.machine_code import MachineCode

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code on disk."""
    return cast(Function, Kernel(function))


def inner(function: Function) -> Function:
    """Compile a function that only kernels call, into each of them."""
    return cast(Function, _Deferred(function))


def intrinsic(function: Callable[..., Any]) -> Callable[..., Any]:
    """Define a machine instruction, as `numba.extending.intrinsic` does."""
    return _Deferred(function, is_intrinsic=True)


class _Deferred:
    """Stands for a Numba function until the compiler asks for its type."""

    def __init__(self, function: Callable[..., Any], is_intrinsic: bool = False) -> None:
        functools.update_wrapper(self, function)
        self._function, self._is_intrinsic = function, is_intrinsic
        self._made: Any = None

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        raise TypeError("an inner function can only be called from a kernel")

    @property
    def _numba_type_(self) -> Any:
        return _compiler().type_of(self._translator())

    def _translator(self) -> Any:
        if self._made is None:
            make = _compiler().intrinsic if self._is_intrinsic else _compiler().translator
            self._made = make(self._function)
        return self._made


class Kernel(_Deferred):
    """Has machine code for each kind of arguments that it has been called with."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._loaded: dict[Hashable, Callable[[list[Any]], Any]] = {}
        self._first_use = threading.Lock()

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if named or len(arguments) != self._function.__code__.co_argcount:
            bound = inspect.signature(self._function).bind(*arguments, **named)
            bound.apply_defaults()
            arguments = bound.args
        leaves: list[Any] = []
        kind = flatten(arguments, leaves)
        return (self._loaded.get(kind) or self.load(kind, arguments))(leaves)

    def load(self, kind: Hashable, arguments: tuple[Any, ...]) -> Callable[[list[Any]], Any]:
        run = current_run()
        with run.untimed(), self._first_use:
            if kind not in self._loaded:
                from tilewright.core.jit.machine_code import MachineCode, entry_path, symbol_for

                symbol = symbol_for(self._function, kind)
                code = MachineCode.cached(symbol)
                if code is None:
                    run.report("compiling")
                    with making(entry_path(symbol), lambda: not run.interrupted):
                        code = MachineCode.cached(symbol) or self._compile(arguments, symbol)
                if code.needs_numba():
                    _compiler().supply_routines()
                self._loaded[kind] = code.load()
        return self._loaded[kind]

    def _compile(self, arguments: tuple[Any, ...], symbol: str) -> "MachineCode":
        code: MachineCode = _compiler().compile_kernel(self._translator(), arguments, symbol)
        code.store()
        return code


def _compiler() -> ModuleType:
    return importlib.import_module("tilewright.core.jit.compiler")

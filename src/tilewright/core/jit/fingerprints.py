"""A digest of all that goes into a kernel's machine code, as the key to its place on disk.

The compiler freezes the functions and constants that a kernel names, and those that they name in
turn. The digest follows the same names to the same objects, so it does not matter in which file
they stand or by what way they were imported. Comments and line numbers do not count.
"""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from enum import Enum
from numbers import Number
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

# The compiler takes no other object, so one that is met only shares its name with an attribute.
_CONSTANTS = (
    *(Number, str, bytes, frozenset, slice, range, Enum, BuiltinFunctionType),
    *(np.generic, np.dtype, np.ufunc),
)


def fingerprint(function: Callable[..., Any]) -> str:
    digest = hashlib.sha256()
    for part in _parts(function, (), set()):
        digest.update(repr(part).encode())
    return digest.hexdigest()


def _parts(value: Any, names: tuple[str, ...], seen: set[object]) -> Iterator[object]:
    """What a value is made of. Of a module, only the attributes in `names` can matter."""
    value = inspect.unwrap(value) if callable(value) else value
    if isinstance(value, FunctionType):
        yield value.__module__, value.__qualname__
        if value not in seen and not _is_numpy(value.__module__):
            seen.add(value)
            names = tuple(_names(value.__code__))
            captured = tuple(cell.cell_contents for cell in value.__closure__ or ())
            named = tuple(value.__globals__.get(name) for name in names)
            yield from _parts((value.__code__, value.__defaults__, captured, named), names, seen)
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names, value.co_varnames, value.co_argcount
        yield from _parts(value.co_consts, names, seen)
    elif isinstance(value, ModuleType):
        yield value.__name__
        if (value, names) not in seen and not _is_numpy(value.__name__):
            seen.add((value, names))
            attributes = tuple(vars(value).get(name) for name in names)
            yield from _parts(attributes, names, seen)
    elif isinstance(value, tuple):
        yield len(value), getattr(value, "_fields", None)
        for item in value:
            yield from _parts(item, names, seen)
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, value.tobytes()
    elif isinstance(value, type):
        members = getattr(value, "_fields", None), getattr(value, "__members__", None)
        yield value, members, getattr(value, "_field_defaults", None)
    else:
        yield value if isinstance(value, _CONSTANTS) else type(value)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _is_numpy(module: str) -> bool:
    """The compiler has its own versions of NumPy's functions, and never reads their code."""
    return module.partition(".")[0] == "numpy"

"""The back end that keeps object files, and loads and calls them without importing Numba.

An entry carries a digest. One that is damaged or cannot be read is a miss, and one that cannot be
written only makes the next start slower.
"""

import ctypes
import functools
import hashlib
import importlib
import json
import os
import pickle
import struct
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import llvmlite
from llvmlite import binding as llvm

from tilewright.core.errors import OutputError
from tilewright.core.files import write_bytes
from tilewright.core.jit.kernels import Call, Deferred

_DIGEST_SIZE = hashlib.sha256().digest_size
_ENTRY_POINT = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p)


class MachineCode(NamedTuple):
    """An object file that defines `raised = symbol(arguments, results)`, and calls `imports`.

    `takes` and `gives` are the `struct` formats of the two blocks of bytes.
    """

    symbol: str
    takes: str
    gives: str
    gives_tuple: bool
    imports: list[str]
    object_file: bytes


class _Raised(ctypes.Structure):
    """How Numba's record of an exception opens."""

    _fields_ = (("pickled", ctypes.c_void_p), ("size", ctypes.c_int32))


@functools.cache
def target() -> object:
    return llvmlite.__version__, _processor()


def cached(entry: Path, *_: object) -> Call | None:
    with suppress(OSError, ValueError, TypeError):
        stored = entry.read_bytes()
        digest, content = stored[:_DIGEST_SIZE], stored[_DIGEST_SIZE:]
        if hashlib.sha256(content).digest() == digest:
            header, object_file = content.split(b"\n", 1)
            return _loaded(MachineCode(entry.name, object_file=object_file, **json.loads(header)))
    return None


def compiled(entry: Path, kernel: Deferred, arguments: tuple[Any, ...]) -> Call:
    code: MachineCode = _compiler().compile_kernel(kernel, arguments, entry.name)
    header = {name: getattr(code, name) for name in code._fields[1:-1]}
    content = json.dumps(header).encode() + b"\n" + code.object_file
    with suppress(OSError, OutputError):
        write_bytes(entry, hashlib.sha256(content).digest() + content)
    return _loaded(code)


def target_machine() -> Any:
    """This processor, as Numba sets it up for its own engine."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    native = llvm.Target.from_triple(llvm.get_process_triple())
    return native.create_target_machine(*_processor(), opt=3, reloc="static", jit=True)


def _loaded(code: MachineCode) -> Call:
    """The call releases the GIL while it runs."""
    engine = _engine()
    if not all(map(llvm.address_of_symbol, code.imports)):
        _compiler().supply_routines()
    if not engine.get_function_address(code.symbol):
        engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
        engine.finalize_object()
    entry_point = _ENTRY_POINT(engine.get_function_address(code.symbol))
    pack, results = struct.Struct(code.takes).pack, struct.Struct(code.gives)
    results_block = ctypes.c_char * results.size

    def call(_: object, leaves: list[Any]) -> Any:
        block = results_block()
        if address := entry_point(pack(*leaves), block):
            raise _exception_at(address, code.symbol)
        values = results.unpack(block)
        return values if code.gives_tuple else next(iter(values), None)

    return call


def _exception_at(address: int, symbol: str) -> Any:
    if address == 1:  # One of Numba's own routines failed, and left no record.
        return RuntimeError(f"{symbol} failed")
    raised = _Raised.from_address(address)
    kind, arguments, _ = pickle.loads(ctypes.string_at(raised.pickled, raised.size))
    return kind(*arguments or ())


@functools.cache
def _engine() -> Any:
    empty = llvm.parse_assembly("")
    empty.triple = llvm.get_process_triple()
    return llvm.create_mcjit_compiler(empty, target_machine())


def _processor() -> tuple[str, str]:
    """Its name and features. A name that is asked for brings its own features."""
    name = os.environ.get("NUMBA_CPU_NAME")
    features = "" if name else llvm.get_host_cpu_features().flatten()
    return name or llvm.get_host_cpu_name(), os.environ.get("NUMBA_CPU_FEATURES", features)


def _compiler() -> ModuleType:
    return importlib.import_module("tilewright.core.jit.compiler")

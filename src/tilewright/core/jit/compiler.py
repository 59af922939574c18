"""Turns a kernel into an object file that stands alone.

Left to itself, Numba optimises each function and makes machine code of it, and does so again
inside each caller. Here it only translates them to LLVM's IR, which is linked and optimised once.
That leans on Numba's code library and calling convention, so it serves tested versions only.
"""

import gc
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba import types
from numba.core import cgutils, codegen, compiler, registry
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic, typeof_impl

from tilewright.core.jit.arguments import ADDRESS_CODE, struct_code
from tilewright.core.jit.kernels import Deferred
from tilewright.core.jit.records import Record, type_of_argument
from tilewright.core.jit.with_loader import MachineCode, target_machine

_OPTIONS = {"nopython": True, "error_model": "numpy", "forceinline": True, "_nrt": False}
_NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_BYTES, _WORD, _INT = ir.IntType(8).as_pointer(), ir.IntType(64), ir.IntType(32)
# How a NumPy array's object goes on after Python's header: its data, ndim, shape and strides.
_ARRAY_OBJECT = ir.LiteralStructType([_BYTES, _INT, _WORD.as_pointer(), _WORD.as_pointer()])


def supply_routines() -> None:
    """Make Numba's own C routines known to LLVM's linker."""
    with global_compiler_lock:
        registry.cpu_target.target_context.refresh()


def compile_kernel(deferred: Deferred, arguments: Sequence[Any], symbol: str) -> MachineCode:
    with global_compiler_lock, _collector_paused():
        translated = _translated(deferred)
        signature = tuple(map(type_of_argument, arguments))
        translated.compile(signature)
        kernel = translated.overloads[signature]
        entry = _EntryPoint(kernel, symbol)
        module = _linked(entry.module, kernel.library)
        machine = target_machine()
        _optimise(module, symbol, machine)
        called = [function.name for function in module.functions if function.is_declaration]
        imports = [name for name in called if not name.startswith("llvm.")]
        gives_tuple = isinstance(kernel.signature.return_type, types.BaseTuple)
        object_file = machine.emit_object(module)
    return MachineCode(symbol, entry.takes, entry.gives, gives_tuple, imports, object_file)


def _translated(deferred: Deferred) -> Any:
    """What translates a function for each list of argument types that it is called with."""
    if deferred.translated is None:
        options = {"targetoptions": _OPTIONS | _NO_WRAPPERS, "pipeline_class": _Translation}
        function = deferred.function
        deferred.translated = (
            intrinsic(function) if deferred.is_intrinsic else _Translator(function, **options)
        )
    return deferred.translated


@typeof_impl.register(Deferred)
def _type_of(deferred: Deferred, _: object) -> Any:
    translated, typing = _translated(deferred), registry.cpu_target.typing_context
    typing.refresh()  # An intrinsic made during this compilation is not registered yet.
    return typing.resolve_value_type(translated)


class _Translator(registry.CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, arguments: Any, named: Any) -> Any:
        """Numba would translate a function again for each constant that it is called with."""
        named = {name: types.unliteral(kind) for name, kind in named.items()}
        return super().get_call_template(tuple(map(types.unliteral, arguments)), named)


class _Translation(compiler.Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        self.state.library = _Library(self.state.targetctx.codegen(), self.state.func_id.func_name)
        return super().define_pipelines()


class _Library(codegen.CPUCodeLibrary):  # type: ignore[misc]
    """Keeps a function's IR, and the libraries that it calls, and makes no machine code."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.modules: list[str] = []
        self.callees: list[Any] = []

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(cgutils.normalize_ir_text(str(module)))

    def add_linking_library(self, library: Any) -> None:
        self.callees.append(library)

    def finalize(self) -> None:
        pass

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        return self

    def set_env(self, *_: object) -> None:
        """Numba would tell the machine code where its Python objects are. Kernels have none."""


class _EntryPoint:
    """The IR of `raised = symbol(arguments, results)`, which unpacks and packs for a kernel."""

    def __init__(self, kernel: Any, symbol: str) -> None:
        self._context = context = kernel.target_context
        self.takes = self.gives = "="
        self.module = context.create_module(symbol)
        function = ir.Function(self.module, ir.FunctionType(_BYTES, [_BYTES, _BYTES]), symbol)
        self._arguments, self._results = function.args
        self._builder = builder = ir.IRBuilder(function.append_basic_block())
        signature = kernel.signature
        values = [self._unpack(kind) for kind in signature.args]
        status, value = context.call_internal_no_propagate(
            builder, kernel.fndesc, signature, values
        )
        with builder.if_then(status.is_ok):
            self._pack(types.unliteral(signature.return_type), value)
        with builder.if_then(status.is_user_exc):
            builder.ret(builder.bitcast(status.excinfoptr, _BYTES))
        builder.ret(builder.inttoptr(builder.zext(status.is_error, _WORD), _BYTES))

    def _unpack(self, kind: Any) -> Any:
        context, builder = self._context, self._builder
        if isinstance(kind, types.BaseTuple):
            members = [self._unpack(member) for member in kind]
            whole = context.make_tuple(builder, types.Tuple(kind.types), members)
            return cgutils.alloca_once_value(builder, whole) if isinstance(kind, Record) else whole
        if isinstance(kind, types.NoneType):
            return context.get_dummy_value()
        is_array = isinstance(kind, types.Array)
        number = types.uint64 if is_array else getattr(kind, "dtype", kind)
        place = self._place(self._arguments, self.takes, number)
        self.takes += ADDRESS_CODE if is_array else struct_code(number.name)
        value = context.unpack_value(builder, number, place, align=1)
        return self._array(kind, value) if is_array else value

    def _array(self, kind: Any, address: Any) -> Any:
        context, builder = self._context, self._builder
        body = builder.add(address, _WORD(object.__basicsize__))
        fields = builder.load(builder.inttoptr(body, _ARRAY_OBJECT.as_pointer()))
        data, _, shape, strides = cgutils.unpack_tuple(builder, fields)

        def each_axis(numbers: Any) -> list[Any]:
            return [builder.load(builder.gep(numbers, [_WORD(axis)])) for axis in range(kind.ndim)]

        array = context.make_array(kind)(context, builder)
        size = _WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
        data = builder.bitcast(data, array.data.type)
        context.populate_array(
            array,
            data=data,
            shape=each_axis(shape),
            strides=each_axis(strides),
            itemsize=size,
            meminfo=None,
        )
        return array._getvalue()

    def _pack(self, kind: Any, value: Any) -> None:
        if isinstance(kind, types.BaseTuple):
            for member, part in zip(kind, cgutils.unpack_tuple(self._builder, value), strict=True):
                self._pack(types.unliteral(member), part)
        elif not isinstance(kind, types.NoneType):
            place = self._place(self._results, self.gives, kind)
            self.gives += struct_code(kind.name)
            self._context.pack_value(self._builder, kind, value, place, align=1)

    def _place(self, block: Any, before: str, number: Any) -> Any:
        place = self._builder.gep(block, [_WORD(struct.calcsize(before))])
        return self._builder.bitcast(place, self._context.get_data_type(number).as_pointer())


def _linked(entry_point: Any, library: Any) -> Any:
    """One module with all that the entry point calls, directly or not."""
    libraries = [library]
    for each in libraries:
        libraries += [c for c in dict.fromkeys(getattr(each, "callees", ())) if c not in libraries]
    whole = llvm.parse_assembly(str(entry_point))
    for each in libraries:
        for text in each.modules if isinstance(each, _Library) else [each.get_llvm_str()]:
            part = llvm.parse_assembly(text)
            for function in part.functions:
                if not function.is_declaration and function.linkage == llvm.Linkage.external:
                    function.linkage = "weak_odr"  # Numba's own libraries may share functions.
            whole.link_in(part)
    return whole


def _optimise(module: Any, symbol: str, machine: Any) -> None:
    for value in [*module.functions, *module.global_variables]:
        if not value.is_declaration and value.name != symbol:
            value.linkage = "internal"
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization, tuning.slp_vectorization = True, False
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    if any(value.name.startswith("numba.dynamic.globals") for value in module.global_variables):
        raise TypeError(f"{symbol} reads a large global array; pass it in")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Numba makes millions of objects, which the garbage collector would scan over and over."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()

"""A *record* is a NamedTuple that a kernel was given. Compiled code passes it by its address.

Numba would copy every word of every field at each call and assignment. The optimiser removes
those copies again, but making and removing them was most of the time that compiling took.
"""

from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import lower_builtin, lower_getattr_generic, models, register_model


class Record(types.NamedTuple):  # type: ignore[misc]
    def __init__(self, members: list[Any], cls: type) -> None:
        super().__init__(members, cls)
        self.name = f"&{cls.__name__}({', '.join(map(str, members))})"


def type_of_argument(value: Any) -> Any:
    if isinstance(value, np.ndarray) and not value.flags.aligned:
        array = numba.typeof(value)
        return types.Array(array.dtype, array.ndim, array.layout, not array.mutable, aligned=False)
    if not isinstance(value, tuple):
        return numba.typeof(value)
    members = [type_of_argument(member) for member in value]
    return Record(members, type(value)) if hasattr(value, "_fields") else types.Tuple(members)


@register_model(Record)
class _RecordModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, record: Record) -> None:
        fields = manager.lookup(types.Tuple(record.types)).get_value_type()
        super().__init__(manager, record, fields.as_pointer())


@lower_getattr_generic(Record)
def _field_by_name(context: Any, builder: Any, record: Record, address: Any, name: str) -> Any:
    return _field(context, builder, address, record.fields.index(name))


@lower_builtin("static_getitem", Record, types.IntegerLiteral)
def _field_by_index(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address, index = values
    return _field(context, builder, address, index % len(signature.args[0]))


def _field(context: Any, builder: Any, address: Any, index: int) -> Any:
    steps = [context.get_constant(types.int32, step) for step in (0, index)]
    return builder.load(builder.gep(address, steps, inbounds=True))

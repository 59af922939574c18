"""How values travel between Python and a kernel: side by side, in one block of bytes.

Tuples are flattened to their *leaves*. A number travels as itself, and an array as the address of
its Python object. The arguments' *kind* is all that the machine code assumes about them.
"""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

_STRUCT_CODES = {"b1": "?", "f4": "f", "f8": "d"}
_STRUCT_CODES |= {"i1": "b", "i2": "h", "i4": "i", "i8": "q"}
_STRUCT_CODES |= {"u1": "B", "u2": "H", "u4": "I", "u8": "Q"}
ADDRESS_CODE = "Q"


def flatten(values: Iterable[Any], leaves: list[Any]) -> tuple[Hashable, ...]:
    """The kind of each value. Their leaves are added to the list."""
    kinds: list[Any] = []
    for value in values:
        if isinstance(value, np.ndarray):
            leaves.append(id(value))
            flags = value.flags
            order = "C" if flags.c_contiguous else "F" if flags.f_contiguous else "any"
            kinds.append((value.dtype, value.ndim, order, flags.writeable, flags.aligned))
        elif isinstance(value, tuple):
            kinds.append((type(value), getattr(value, "_fields", ()), flatten(value, leaves)))
        elif value is None:
            kinds.append(None)
        else:
            leaves.append(value)
            kinds.append(np.uint64 if type(value) is int and value >= 2**63 else type(value))
    return tuple(kinds)


def struct_code(number_type: str) -> str:
    """The `struct` module's code for a type of number, such as "int32"."""
    return _STRUCT_CODES[np.dtype(number_type).str[1:]]

"""Where loose pieces lie in their photographs, as results and keys record it."""

import math
from typing import Any, NamedTuple

from tilewright.core.errors import InputError


class Found(NamedTuple):
    """A piece's `centre` in its `file`, and by what `angle` it is turned clockwise into place."""

    file: str | None
    centre: tuple[float, float]
    angle: float

    @classmethod
    def at(cls, file: str | None, centre: complex, angle: float) -> "Found":
        x, y = (round(float(each), 1) for each in (centre.real, centre.imag))
        return cls(file, (x, y), round(float(angle), 1) % 360)

    def to_dict(self) -> dict[str, Any]:
        return {"file": self.file, "centre": list(self.centre), "angle": self.angle}


def checked_found(records: Any, count: int) -> tuple[Found, ...]:
    try:
        found = [Found.at(r.get("file"), complex(*r["centre"]), r["angle"]) for r in records]
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
        found = []
    if len(found) != count or not all(math.isfinite(sum(f.centre) + f.angle) for f in found):
        raise InputError(
            "bad_found",
            "found must hold a centre and an angle for each of the {count} pieces",
            count=count,
        )
    return tuple(found)

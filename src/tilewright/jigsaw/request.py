"""The options of a solve, checked and brought to one form, whichever front end gave them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from tilewright.core.checks import flag, option_name, whole_number
from tilewright.core.errors import InputError, quoted
from tilewright.core.pictures import Pixels, read_picture
from tilewright.jigsaw.grid import BoxOption, Hints, checked_hints
from tilewright.jigsaw.making.keys import read_result
from tilewright.jigsaw.options import MAX_PICTURES, Cooling, Method, Options
from tilewright.jigsaw.pins import kept_pins, listed_pins

USUAL_METHOD = Method.checked(None, None, None, None, Cooling(), None, False)

_FARTHEST = 10**9
_ROLL = re.compile(r"([-+]?\d{1,9}),([-+]?\d{1,9})")
_COUNT = re.compile(r"auto|\d{1,9}")


@dataclass(frozen=True, eq=False)
class Request:
    """With `is_mixed` there may be several pictures: `picture_count` of them, if that is known.

    `kept_grid` is the grid of an earlier result, as it was saved.
    """

    hints: Hints = Hints()  # noqa: RUF009 (It is a tuple.)
    box: BoxOption | None = None
    loose: bool | None = None
    kept_grid: Mapping[str, Any] | None = None
    rotate: bool = False
    mirror: bool = False
    reference: Pixels | None = None
    is_mixed: bool = False
    picture_count: int | None = 1
    pins: tuple[object, ...] = ()
    method: Method = USUAL_METHOD
    turn: int = 0
    roll: tuple[int, int] = (0, 0)
    history: bool = False

    @classmethod
    def checked(cls, options: Options) -> Self:
        temperatures = options.start_temperature, options.end_temperature
        cooling = Cooling.checked(*temperatures, options.cooling, options.moves_per_temperature)
        searching = options.start, options.measure, options.moves, options.schedule
        request = cls(
            hints=checked_hints(options.piece, options.rows, options.cols, options.gap),
            box=options.box,
            loose=None if options.loose is None else flag(option_name("loose"), options.loose),
            rotate=flag(option_name("rotate"), options.rotate),
            mirror=flag(option_name("mirror"), options.mirror),
            is_mixed=options.pictures is not None,
            picture_count=_picture_count(options.pictures),
            pins=listed_pins(options.pins),
            method=Method.checked(*searching, cooling, options.chains, options.textbook),
            turn=whole_number(option_name("turn"), options.turn, -3, 3) % 4,
            roll=_roll(options.roll),
            history=flag(option_name("history"), options.history),
        )._keeping(options.keep, options.area or None)
        if request.is_mixed and request.pins:
            raise InputError(
                "pins_with_pictures", "pins name the cells of one picture, so leave out `pictures`"
            )
        if options.reference is None:
            return request
        if request.is_mixed:
            raise InputError(
                "reference_with_pictures", "`reference` shows one picture, so leave out `pictures`"
            )
        return replace(request, reference=read_picture(options.reference))

    @property
    def is_usual(self) -> bool:
        """Whether it asks for no more than the search by which readings are compared."""
        return self.method == USUAL_METHOD and not self.pins

    def usual(self) -> Self:
        return replace(self, method=USUAL_METHOD, pins=())

    def _keeping(self, result: object, areas: object) -> Self:
        """Return the request with a result's pieces pinned, on its grid unless one is given."""
        if result is None:
            if areas is not None:
                raise InputError("keep_without_area", "`area` names cells of the result in `keep`")
            return self
        earlier = read_result(result)
        placing, (piece, rows, cols, gap) = earlier.pictures[0], self.hints
        frame = rows or placing.layout.shape[0], cols or placing.layout.shape[1]
        has_own_grid = piece is not None or gap is not None or self.box is not None
        if has_own_grid or earlier.files or earlier.found:
            request = replace(self, hints=Hints(piece, *frame, gap))
        else:
            hints = Hints(earlier.piece, *frame)
            request = replace(self, hints=hints, kept_grid=earlier.grid)
        return replace(
            request,
            rotate=self.rotate or bool(np.any(placing.turns)),
            mirror=self.mirror or bool(np.any(placing.mirrored)),
            pins=(*self.pins, *kept_pins(placing, areas)),
        )


def _roll(given: object) -> tuple[int, int]:
    given = (0, 0) if given is None else given
    if isinstance(given, str) and (found := _ROLL.fullmatch(given.replace(" ", ""))):
        given = int(found[1]), int(found[2])
    if not isinstance(given, list | tuple) or len(given) != 2:
        raise InputError(
            "bad_roll", "`roll` is ROWS,COLS, such as 0,3, not {value}", value=quoted(given)
        )
    down, right = (whole_number(option_name("roll"), n, -_FARTHEST, _FARTHEST) for n in given)
    return down, right


def _picture_count(given: object) -> int | None:
    if isinstance(given, str):
        if not _COUNT.fullmatch(given):
            raise InputError(
                "bad_pictures", "`pictures` is a number or auto, not {value}", value=quoted(given)
            )
        if given == "auto":
            return None
        given = int(given)
    return whole_number(option_name("pictures"), 1 if given is None else given, 1, MAX_PICTURES)

"""Checks for option values, which may come from a caller, a JSON file or a web request."""

import difflib
import math
import unicodedata
from collections.abc import Collection, Iterable
from numbers import Integral, Real
from typing import TypeVar

from tilewright.core.errors import InputError, LimitError, quoted
from tilewright.core.languages import LANGUAGES, Language, language_of
from tilewright.core.messages import Message

Choice = TypeVar("Choice", bound=str)


def option_name(keyword: str) -> Message:
    """The `name` for a check of an option, which each front end then spells its own way."""
    return Message("option", "{option:option}", option=keyword)


def whole_number(
    name: str | Message, value: object, least: int = 0, most: int | None = None
) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # Some programs write every number in JSON as 3.0.
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise InputError(
            "not_whole",
            "{name} must be a whole number, not {value}",
            name=name,
            value=quoted(value),
        )
    _check_range(name, int(value), least, most)
    return int(value)


def real_number(
    name: str | Message, value: object, least: float = 0, most: float | None = None
) -> float:
    try:
        number = float(value) if isinstance(value, Real) else math.nan
    except OverflowError:
        number = math.inf
    if isinstance(value, bool) or not math.isfinite(number):
        raise InputError(
            "not_number", "{name} must be a number, not {value}", name=name, value=quoted(value)
        )
    _check_range(name, number, least, most)
    return number


def flag(name: str | Message, value: object) -> bool:
    if value not in (True, False):
        raise InputError(
            "not_flag", "{name} must be true or false, not {value}", name=name, value=quoted(value)
        )
    return bool(value)


def one_of(name: str | Message, value: object, choices: Collection[Choice]) -> Choice:
    """The choice that a value names, in any letter case. Use what this returns, not the value."""
    typed = unicodedata.normalize("NFKC", value).strip().lower() if isinstance(value, str) else None
    for choice in choices:
        if typed == choice.lower():
            return choice
    raise InputError(
        "not_choice",
        "{name} must be one of {choices}, not {value}",
        name=name,
        choices=", ".join(choices),
        value=quoted(value),
    )


def as_language(tag: object, name: str | Message = "language") -> Language:
    """One of `LANGUAGES`, from its own tag or a common one such as `zh` or `zh_TW`."""
    return one_of(name, (isinstance(tag, str) and language_of(tag)) or tag, LANGUAGES)


def known_keys(what: str, keys: Iterable[object], known: Collection[str]) -> None:
    """Refuse a key that is not known, since a mistyped one would silently change the task."""
    for key in keys:
        if key not in known:
            unknown = {"what": what, "key": quoted(key)}
            for nearest in difflib.get_close_matches(str(key), known, n=1):
                raise InputError(
                    "mistyped_key",
                    "unknown {what} {key}; did you mean {nearest!r}?",
                    **unknown,
                    nearest=nearest,
                )
            raise InputError(
                "unknown_key",
                "unknown {what} {key}; known: {known}",
                **unknown,
                known=", ".join(known),
            )


def format_version(what: str, version: object, newest: int) -> int:
    """The version of a stored format, if this release can read it."""
    number = whole_number(f"the version of {what}", version, least=1)
    if number > newest:
        raise InputError(
            "newer_version",
            "{what} has version {version}, and this Tilewright reads up to {newest}; upgrade it",
            what=what,
            version=number,
            newest=newest,
        )
    return number


def _check_range(name: str | Message, value: float, least: float, most: float | None) -> None:
    if value < least:
        raise InputError(
            "too_low",
            "{name} must be at least {least:,}, not {value}",
            name=name,
            least=least,
            value=quoted(value),
        )
    if most is not None and value > most:
        raise LimitError(
            "too_high",
            "{name} must be at most {most:,}, not {value}",
            name=name,
            most=most,
            value=quoted(value),
        )

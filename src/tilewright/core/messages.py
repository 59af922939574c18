"""What the library tells people: notes, reasons for giving up, and refusals.

A *message* has a *code* and *values*, so that each front end can word it for its own reader.
Its English comes from a template, in which

    {count:,}       is a value, as in `str.format`
    {count:#cell}   is "1 cell" or "2 cells"
    `time_limit`    is an option, and `method=fast` an option with its value
    {name:option}   is the option that a value names

Only the template is read for such marks, so users' text among the values stays text.
Its Chinese comes from the `catalogue`.
"""

import re
import string
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any

from tilewright.core import catalogue
from tilewright.core.languages import Language

Spelling = Callable[[str, str | None], str]

# Values that are added to a message after it is made, each with more words for its template.
ADDED_VALUES = ("positions", "generations", "detected", "place")

_OPTION = re.compile(r"`(\w+)(?:=([^`]+))?`")
_UNSAFE = re.compile("[\0-\x08\n-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def as_keyword(option: str, value: str | None = None) -> str:
    """An option as Python and batch jobs spell it."""
    return option if value is None else f"{option}={value}"


@dataclass(frozen=True, init=False)
class Message:
    """Its `str` names options by their keywords."""

    code: str
    template: str
    values: Mapping[str, Any] = field(hash=False)

    def __init__(self, code: str, template: str, /, **values: Any) -> None:
        vars(self).update(code=code, template=template, values=values)

    def __str__(self) -> str:
        return self.worded()

    def worded(self, spelling: Spelling = as_keyword, language: Language = "en") -> str:
        return _Wording(spelling, language).fill(self._template_in(language), self.values)

    def _template_in(self, language: Language) -> str:
        if language == "en" or self.code not in catalogue.entries():
            return self.template
        template: str = catalogue.entries()[self.code][language]
        for name in ADDED_VALUES:
            if name in self.values and "{" + name not in template:
                template = catalogue.entries()[f"with_{name}"][language].replace("{}", template)
        return template

    @property
    def options(self) -> set[str]:
        """The options that it names, with those of the messages among its values."""
        inner = [value.options for value in self.values.values() if isinstance(value, Message)]
        return {found[1] for found in _OPTION.finditer(self.template)}.union(*inner)

    def at(self, place: object) -> "Message":
        """The same, after a place such as a file's name."""
        values = dict(self.values)
        if "place" in values:
            values["place"] = f"{place}: {values['place']}"
            return Message(self.code, self.template, **values)
        return Message(self.code, "{place}: " + self.template, place=str(place), **values)

    def to_dict(self) -> dict[str, Any]:
        """An entry of a result's `advice`."""
        return {"code": self.code, **_plain(self.values)}


class Explained:
    """A result that may have a `reason` for holding no solution."""

    reason: Message | None

    @property
    def message(self) -> str | None:
        """The reason, as a sentence."""
        return None if self.reason is None else str(self.reason)


class Advised:
    """A result that may have `advice`."""

    advice: tuple[Message, ...]

    @property
    def notes(self) -> tuple[str, ...]:
        """The advice, as sentences."""
        return tuple(map(str, self.advice))


def message_fields(reason: Message | None) -> dict[str, Any]:
    """The JSON fields that say why work was refused or given up."""
    if reason is None:
        return {}
    values = {"values": _plain(reason.values)} if reason.values else {}
    return {"code": reason.code, "message": str(reason)} | values


def advice_fields(advice: Iterable[Message]) -> dict[str, Any]:
    """The JSON fields that hold a result's advice, as sentences and as data."""
    advice = list(advice)
    fields = {"notes": list(map(str, advice)), "advice": [each.to_dict() for each in advice]}
    return fields if advice else {}


def one_line(text: object) -> str:
    """A user's text, with escapes for whatever could break, reorder or command a line of output."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class _Wording(string.Formatter):
    def __init__(self, spelling: Spelling, language: Language) -> None:
        self._spelling = spelling
        self._language = language

    def fill(self, template: str, values: Mapping[str, Any]) -> str:
        spelled = _OPTION.sub(lambda found: self._spelling(found[1], found[2]), template)
        return self.vformat(spelled, (), values)

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Message):
            return value.worded(self._spelling, self._language)
        if format_spec == "option":
            return self._spelling(value, None)
        if format_spec.startswith("@"):
            return one_line(catalogue.translated(str(value), format_spec[1:], self._language))
        if format_spec.startswith("#"):
            return counted(value, format_spec[1:])
        return one_line(format(value, format_spec))


def _plain(value: Any) -> Any:
    match value:
        case Message():
            return value.to_dict()
        case None | bool() | str():
            return value
        case Integral():
            return int(value)
        case Real():
            return float(value)
        case Mapping():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
    return str(value)

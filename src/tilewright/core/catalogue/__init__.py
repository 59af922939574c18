"""The Chinese of every message, by its code, for the command line and the page alike.

A message's English stands where it is made. Here each package has a file, in which an entry has

    zh-Hans, zh-Hant    the template in each script, with the same blanks as the English
    page.*              other words for the page, which has controls where a command has options

Some values are English themselves, such as "line 3". A blank such as `{place:@places}` looks its
value up in a *glossary* of `glossaries.toml`, and leaves it as it is if it is not there.
"""

import functools
import re
from pathlib import Path
from typing import Any

from tilewright.core.languages import Language

_FOLDER = Path(__file__).parent
_GLOSSARIES = _FOLDER / "glossaries.toml"
_LONGEST_TERM = 500  # A user's text could otherwise take the patterns too deep.


@functools.cache
def entries() -> dict[str, dict[str, Any]]:
    paths = sorted(set(_FOLDER.glob("*.toml")) - {_GLOSSARIES})
    return {code: entry for path in paths for code, entry in _read(path).items()}


@functools.cache
def glossaries() -> dict[str, dict[str, list[str]]]:
    return _read(_GLOSSARIES)


def translated(term: str, glossary: str, language: Language) -> str:
    if language == "en" or len(term) > _LONGEST_TERM:
        return term
    for pattern, (simplified, traditional) in glossaries()[glossary].items():
        if found := re.fullmatch(pattern, term):
            parts = (translated(part, glossary, language) for part in found.groups())
            return (simplified if language == "zh-Hans" else traditional).format(*parts)
    return term


def _read(path: Path) -> dict[str, Any]:
    import tomllib  # English never needs it.

    return tomllib.loads(path.read_text("utf-8"))

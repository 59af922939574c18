"""The languages that Tilewright speaks, and which of them a user wants."""

import locale
import os
import re
import sys
from typing import Literal

Language = Literal["en", "zh-Hans", "zh-Hant"]

LANGUAGES: tuple[Language, ...] = ("en", "zh-Hans", "zh-Hant")

_LOCALE_VARIABLES = ("LC_ALL", "LANGUAGE", "LC_MESSAGES", "LANG")


def language_of(tag: str) -> Language | None:
    """The language that a tag such as `zh`, `zh-Hant` or `zh_TW.UTF-8` names, if it is ours."""
    match re.split("[-_.@:]", tag.lower()):
        case ["en", *_]:
            return "en"
        case ["zh", "hant" | "cht" | "tw" | "hk" | "mo", *_]:
            return "zh-Hant"
        case ["zh", *_]:
            return "zh-Hans"
    return None


def system_language() -> Language:
    """The locale's language, or else English."""
    tags = [os.environ.get(name) for name in _LOCALE_VARIABLES]
    if sys.platform == "win32":
        import ctypes

        tags.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage()))
    return language_of(next(filter(None, tags), "en")) or "en"

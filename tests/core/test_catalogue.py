"""Every message has its Chinese in both scripts, with the blanks and options of its English."""

import ast
import re
import string
from collections import defaultdict

import pytest

from tests.test_codes import SECTIONS, SOURCES, message_calls
from tilewright.core.catalogue import entries, glossaries, translated
from tilewright.core.messages import ADDED_VALUES, Message

SCRIPTS = ["zh-Hans", "zh-Hant"]
OPTION = re.compile(r"`\w+(?:=[^`]+)?`")
CALLS = defaultdict(list)
for code, call in (found for package in SECTIONS for found in message_calls(package)):
    CALLS[code].append(call)


def english(call):
    return ast.literal_eval(call.args[1])


def blanks(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


def first_arguments(*functions):
    """The texts that the library passes first to these functions, with 7 for each variable."""
    for path in SOURCES.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(func=ast.Name(name) | ast.Attribute(attr=name), args=[first, *_]):
                    if name in functions and isinstance(first, ast.Constant | ast.JoinedStr):
                        parts = getattr(first, "values", [first])
                        yield "".join(p.value if type(p) is ast.Constant else "7" for p in parts)


def test_every_code_has_an_entry_and_no_entry_is_stale():
    assert entries().keys() == CALLS.keys() | {f"with_{name}" for name in ADDED_VALUES}


def test_both_scripts_have_the_blanks_and_options_of_the_english():
    for code, calls in CALLS.items():
        templates = [english(call) for call in calls]
        for chinese in (entries()[code][script] for script in SCRIPTS):
            assert blanks(chinese) == set.intersection(*map(blanks, templates)), code
            assert set(OPTION.findall(chinese)) == set(OPTION.findall(templates[0])), code
            assert set(re.findall(r":@(\w+)}", chinese)) <= glossaries().keys(), code
            has_words = re.search("[a-z]", re.sub("{.*?}", "", templates[0]))
            assert not (has_words and chinese.isascii()), code


def test_the_scripts_differ_only_in_their_chinese():
    pairs = [[entry[script] for script in SCRIPTS] for entry in entries().values()]
    pairs += [pair for glossary in glossaries().values() for pair in glossary.values()]
    for simplified, traditional in pairs:
        assert simplified.encode("ascii", "ignore") == traditional.encode("ascii", "ignore")
        # Each script's own code page lacks the characters that only the other uses.
        assert simplified.encode("gb2312").decode("gb2312") == simplified
        assert traditional.encode("big5").decode("big5") == traditional


def test_the_pages_own_words_use_only_values_that_are_given():
    for code, entry in entries().items():
        if "page" in entry:
            own, *others = (blanks(entry["page"][language]) for language in ["en", *SCRIPTS])
            assert others == [own, own], code
            for call in CALLS[code]:
                given = {keyword.arg for keyword in call.keywords}
                assert own <= given or None in given, code


@pytest.mark.parametrize(
    ("glossary", "functions"),
    [
        ("places", ["located"]),
        ("names", ["whole_number", "real_number", "one_of", "known_keys", "format_version"]),
        ("words", ["report", "Progress", "term"]),
    ],
)
def test_the_english_among_the_values_is_in_a_glossary(glossary, functions):
    terms = set(first_arguments(*functions))
    if glossary != "words":  # One word is the name of an option or a key.
        terms = {term for term in terms if " " in term}
    assert terms
    assert {term for term in terms if translated(term, glossary, "zh-Hans") == term} == set()


def test_a_message_keeps_what_was_added_to_it_and_the_users_text():
    stopped = Message("stopped", "stopped on request after {positions:,}", positions=1200)
    placed = stopped.at("the goal").at("line {a} `b`.txt, line 3")
    assert placed.worded(language="zh-Hans") == (
        "line {a} `b`.txt，第 3 行：目标：已按要求停止（已搜索 1,200 个局面）"
    )
    assert stopped.at("a: " * 5000).worded(language="zh-Hant").startswith("a: a: ")

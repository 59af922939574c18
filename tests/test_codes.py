"""The manual lists every message's code. `python -m tests.test_codes` writes that list."""

import ast
import re
import textwrap
from pathlib import Path

import tilewright

SOURCES = Path(tilewright.__file__).parent
PAGE = Path(__file__).parents[1] / "docs" / "codes.md"
SECTIONS = {
    "core": "Files, text, pictures and options",
    "jigsaw": "Jigsaw",
    "klotski": "Klotski",
    "sliding": "Sliding tiles",
    "screenshots": "Screenshots",
    "jobs": "Batches",
    "cli": "The command line",
    "web": "The server",
}
# These put results in words. The codes of those words reach no record and no caller.
RESULTS_IN_WORDS = ("cli/*words.py", "cli/demo.py", "display/wording.py", "worksheet*.py")
# The messages that these make are refusals or parts of one, and never a result's notes or reason.
NO_NOTES = (
    *("cli/*", "web/*", "jobs/*", "notation/*", "catalogue.py", "board.py"),
    *("checks.py", "errors.py", "grids.py", "preparing.py"),
)


def message_calls(package, leave_out=()):
    """The code, and the call that makes it, of each message in a package."""
    for path in sorted((SOURCES / package).rglob("*.py")):
        if any(map(path.match, leave_out)):
            continue
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(func=ast.Name(name), args=[ast.Constant(str(code)), _]):
                    if name.endswith(("Message", "Error")):
                        yield code, node


def sentence(template):
    """Its words, with the names of its values in braces."""
    words = [node for node in ast.walk(template) if isinstance(node, ast.Constant)]
    words.sort(key=lambda node: (node.lineno, node.col_offset))
    text = "".join(node.value for node in words if isinstance(node.value, str))
    text = re.sub(r"{(\w+):#(\w+)}", r"{\1} \2s", text)
    text = re.sub(r"{(\w+)[:!][^}]*}", r"{\1}", text)
    return " ".join(text.replace("|", r"\|").replace("<", r"\<").split())


def sentences(package):
    """The English of each code that a caller can meet."""
    errors = [(code, call) for code, call in message_calls(package) if call.func.id != "Message"]
    calls = [*errors, *message_calls(package, RESULTS_IN_WORDS)]
    return {code: sentence(call.args[1]) for code, call in calls}


def with_values(code, words):
    names = ",".join(dict.fromkeys(re.findall(r"{(\w+)}", words)))
    return f"`{code}({names})`" if names else f"`{code}`"


def listing():
    notes, others, listed = (
        ["## Notes and reasons", "", "| Code | Message |", "|---|---|"],
        [],
        set(),
    )
    for package, title in SECTIONS.items():
        calls = message_calls(package, RESULTS_IN_WORDS + NO_NOTES)
        noted = {code for code, call in calls if call.func.id == "Message"}
        fresh = sorted(each for each in sentences(package).items() if each[0] not in listed)
        listed.update(code for code, _ in fresh)
        notes += [f"| `{code}` | {words} |" for code, words in fresh if code in noted]
        codes = ", ".join(with_values(code, words) for code, words in fresh if code not in noted)
        others += [textwrap.fill(f"**{title}:** {codes}.", 110, break_long_words=False), ""]
    return "\n".join([*notes, "", "## Refusals and other messages", "", *others])


def test_the_manual_lists_every_code():
    assert PAGE.read_text("utf-8").endswith(listing()), "run python -m tests.test_codes"


def test_only_the_command_line_names_its_flags():
    for package in SECTIONS.keys() - {"cli"}:
        for code, call in message_calls(package):
            assert not re.search(r"--[a-z]", ast.unparse(call.args[1])), code


if __name__ == "__main__":
    opening = PAGE.read_text("utf-8").partition("\n## ")[0]
    PAGE.write_text(f"{opening}\n{listing()}", "utf-8")

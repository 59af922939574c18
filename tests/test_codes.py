"""The manual lists every message's code. `python -m tests.test_codes` writes that list."""

import ast
import re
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
# These put results in words. Their codes reach no record and no caller.
RESULTS_IN_WORDS = ("cli/*words.py", "display/wording.py")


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


def listing():
    lines, listed = [], set()
    for package, title in SECTIONS.items():
        lines += [f"## {title}", "", "| Code | Message |", "|---|---|"]
        for code, call in sorted(
            message_calls(package, RESULTS_IN_WORDS), key=lambda found: found[0]
        ):
            if code not in listed:
                lines.append(f"| `{code}` | {sentence(call.args[1])} |")
                listed.add(code)
        lines.append("")
    return "\n".join(lines)


def test_the_manual_lists_every_code():
    assert PAGE.read_text("utf-8").endswith(listing()), "run python -m tests.test_codes"


def test_only_the_command_line_names_its_flags():
    for package in SECTIONS.keys() - {"cli"}:
        for code, call in message_calls(package):
            assert not re.search(r"--[a-z]", ast.unparse(call.args[1])), code


if __name__ == "__main__":
    opening = PAGE.read_text("utf-8").partition("\n## ")[0]
    PAGE.write_text(f"{opening}\n{listing()}", "utf-8")

"""The lines that state a board's rules: `goal: A 3 1`, `rails`, `joined: A B` and `name: ...`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tilewright.core import grids
from tilewright.core.checks import one_of
from tilewright.core.errors import InputError, quoted
from tilewright.core.grids import Line
from tilewright.core.messages import one_line

_RULE_LINE = re.compile(
    r"\s*+(?:(goal|joined|name|rails|目标|目標)\s*+[:=]|(goal|joined)\s|(rails)\s*$)(.*)", re.I
)
_CORNER = re.compile(
    r"[\s,;]*+([^\s,;:=@(\[]++)(?:\s+at\b)?[\s:=@(\[]++(\d{1,9})[\s,]++(\d{1,9})[)\]]?"
)
_ANSWERS = {"": True, "yes": True, "true": True, "no": False, "false": False}


@dataclass
class Rules:
    """`stated` are keys of the JSON form. `drawing` holds the lines of a goal that is a grid."""

    stated: dict[str, Any] = field(default_factory=dict)
    drawing: list[Line] = field(default_factory=list)


def take_rules(lines: list[Line]) -> tuple[list[Line], Rules]:
    """The lines that are left, one for each row if they were all on one, and the rules."""
    rules = Rules()
    rest = _take(on_separate_lines(_take(lines, rules)), rules)
    if len(rules.stated.get("joined", ())) == 1:
        cells = {cell for line in rest for cell in grids.split_cells(line.text)}
        if rules.stated["joined"][0] not in cells:
            rules.stated["joined"] = rules.stated["joined"][0]  # `joined: AB`, as in JSON
    return rest, rules


def read_goal(text: str) -> Rules:
    """A goal that is given apart from its board, with or without `goal:` before it."""
    rules, lines = Rules(), grids.read_lines(grids.check_board_text(text))
    first, *others = grids.filled(lines)
    if not _RULE_LINE.match(first.text):
        if not others and (corners := _corners(first.text, first.number, {})):
            return Rules({"goal": corners})
        return Rules(drawing=lines)
    _take(lines, rules)
    return rules


def write_rules(form: Mapping[str, Any]) -> list[str]:
    """The lines for every rule but a goal that is a grid."""
    lines = []
    if form.get("goal") and isinstance(form["goal"], Mapping):
        places = (f"{label} {row} {col}" for label, (row, col) in form["goal"].items())
        lines.append(f"goal: {', '.join(places)}")
    if form.get("rails"):
        lines.append("rails")
    if form.get("joined"):
        lines.append(f"joined: {' '.join(form['joined'])}")
    if form.get("name"):
        lines.append(f"name: {one_line(form['name'])}")
    return lines


def on_separate_lines(lines: list[Line]) -> list[Line]:
    """Split the line that holds a whole board, if there is one among titles."""
    others = len(grids.filled(lines)) - 1
    if others < 0:
        return lines
    splits = [grids.split_rows(line) for line in lines]
    index = max(range(len(lines)), key=lambda at: len(splits[at]))
    if others and ("/" not in lines[index].text or len(splits[index]) <= max(others, 2)):
        return lines
    return [*lines[:index], *splits[index], *lines[index + 1 :]]


def unreadable_goal(line: Line) -> InputError:
    return InputError(
        "unreadable_goal",
        "line {line}: cannot read the goal {text}; write a label, then its row and column from 0, "
        "as in goal: A 3 1, or draw it as a grid",
        line=line.number,
        text=quoted(line.text.strip()),
    )


def _take(lines: list[Line], rules: Rules) -> list[Line]:
    rest: list[Line] = []
    into, stated = rest, rules.stated
    for line in lines:
        if not (found := _RULE_LINE.fullmatch(line.text)):
            if not line.text and into is not rest and into[-1].text:
                into = rest  # An empty line ends a drawing.
            into.append(line)
            continue
        keyword, value, into = (found[1] or found[2] or found[3]).lower(), found[4].strip(), rest
        if keyword == "name":
            stated["name"] = value
        elif keyword == "joined":
            stated["joined"] = stated.get("joined", []) + value.replace(",", " ").split()
        elif keyword == "rails":
            answer = one_of(f"line {line.number}: rails", value.lower(), _ANSWERS)
            stated["rails"] = _ANSWERS[answer]
        elif rules.drawing:
            raise unreadable_goal(Line(line.number, value))
        elif corners := _corners(value, line.number, stated.get("goal", {})):
            stated["goal"] = corners
        elif "goal" in stated:
            raise unreadable_goal(Line(line.number, value))
        else:
            into = rules.drawing = [Line(line.number, value)]
    return rest


def _corners(text: str, number: int, earlier: dict[str, list[int]]) -> dict[str, list[int]] | None:
    """Each label's corner, if that is what the text lists."""
    found, position = [], 0
    while corner := _CORNER.match(text, position):
        found.append(corner)
        position = corner.end()
    if not found or text[position:].strip(" ,;") or (len(found) > 1 and " / " in text):
        return None
    corners = dict(earlier)
    for label, row, col in (corner.groups() for corner in found):
        if label in corners:
            raise InputError(
                "two_goals", "line {line}: {label} has two goals", line=number, label=quoted(label)
            )
        corners[label] = [int(row), int(col)]
    return corners

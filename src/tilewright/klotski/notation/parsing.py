"""A Klotski board as text, in every form that people write one, to and from its JSON form.

The rule lines are taken out first. The first notation in `_NOTATIONS` that knows the other lines
then gives their cells, and `legends` works out which of those make a piece.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple, get_args

from tilewright.core import grids
from tilewright.core.checks import one_of, option_name
from tilewright.core.errors import InputError, LimitError, located, quoted
from tilewright.core.grids import Line
from tilewright.core.messages import Message
from tilewright.core.text import parse_json
from tilewright.klotski.notation import (
    foreign_forms,
    grid_forms,
    legends,
    piece_lists,
    rule_lines,
    rush_hour,
)
from tilewright.klotski.notation.cells import CLASSIC_SIZE, EMPTY, WALL, Grid, read_grid, write_grid
from tilewright.klotski.notation.goals import check_same_ground, drawn_pieces
from tilewright.klotski.notation.rule_lines import Rules
from tilewright.klotski.notation.source import Read, Source
from tilewright.klotski.notation.titles import check_are_titles, check_is_no_title, is_exit
from tilewright.klotski.rules import Ground, Piece

Form = dict[str, Any]
Goal = str | Mapping[str, Sequence[int]] | Sequence[Sequence[str]]

_NOTATIONS: dict[str, Callable[[Source], Read | None]] = {
    "pieces": piece_lists.from_table,
    "code": foreign_forms.common_code,
    "rushhour": rush_hour.read,
    "word": foreign_forms.word,
    "gnome": foreign_forms.gnome,
}
_GRIDS, _LEGENDS = ("cells", "grid"), ("shapes", "corners")
Format = Literal[
    "json", "pieces", "code", "rushhour", "word", "gnome", "cells", "grid", "shapes", "corners"
]
FORMATS: tuple[str, ...] = get_args(Format)

_EXPECTED = {
    "pieces": Message(
        "expected_pieces", "a list of pieces opens with names, as in row,col,width,height"
    ),
    "code": Message(
        "expected_code",
        "a common code is up to 9 hex digits that describe a 4x5 board, like 1A9BF0C00",
    ),
    "rushhour": Message(
        "expected_rushhour",
        "a Rush Hour board is 36 characters, with o for empty cells and x for walls",
    ),
    "word": Message(
        "expected_word", "a board in one word has 20 characters, with @ for empty cells"
    ),
    "gnome": Message("expected_gnome", "a GNOME Klotski board has a piece made of *"),
    "shapes": Message(
        "expected_shapes", "each label must stand for one shape, as in 3443/3443/3223/3113/1001"
    ),
    "corners": Message(
        "expected_corners",
        "each shape needs a code in its top left cell, and one more code for all other cells, "
        "as in 3513/1111/3413/1221/2002",
    ),
}
# Room for the largest board and its goal with one cell a line. `Board` holds the exact limits.
_MOST_LINES, _LONGEST_LINE, _MOST_CHARACTERS = 2400, 8000, 100_000
_JSON_OBJECTS = re.compile(r"\s*+[\[［]\s*+[{｛]\s*+(?:[\"'“‘]?\w++[\"'”’]?\s*+[:：])")
_FOREIGN_MARKS = {"o": EMPTY, "@": EMPTY, "x": WALL}


class Parsed(NamedTuple):
    form: Form
    format: str
    passed_over: tuple[Line, ...] = ()


def parse(text: str, *, format: str | None = None, goal: Goal | None = None) -> Parsed:
    """The JSON form of a board's text, and its notation. `goal` replaces any that it states."""
    grids.check_board_text(text)
    format = None if format is None else one_of(option_name("format"), format, FORMATS)
    if format in (None, "pieces") and _JSON_OBJECTS.match(bare := grids.bare_json(text)):
        return _from_listed(parse_json(bare), goal)
    if format == "json" or (format in (None, "pieces") and grids.is_json_object(text)):
        record = grids.json_object(text)
        if record.keys() & set(piece_lists.LIST_KEYS):
            return _from_listed(record, goal)
        return Parsed(with_goal(record, goal), "json")
    written = _within_limit(grids.read_lines(text))
    lines, rules = rule_lines.take_rules(written)
    if not grids.filled(_within_limit(lines)):
        raise InputError("only_rules", "there are rules, but no rows for them to apply to")
    if goal is not None:
        given = _goal_rules(goal)
        rules.stated.pop("goal", None)
        rules = Rules(rules.stated | given.stated, given.drawing)
    source = Source(lines, format, "goal" in rules.stated or bool(rules.drawing))
    (form, titles), found = _cells(source, rules)
    form |= rules.stated
    if rules.drawing:
        form["goal"], beside_goal = _drawn_goal(rules.drawing, form)
        titles = [*titles, *(beside_goal if goal is None else ())]
    is_open = not (
        format or isinstance(form.get("goal"), Mapping) or form.keys() & {"rails", "joined"}
    )
    parsed = Parsed(form, found)
    if format in _LEGENDS or (is_open and found in ("word", *_GRIDS)):
        parsed = _with_pieces_worked_out(form, format) or parsed
    return parsed._replace(passed_over=grids.passed_over(text, written, titles))


def with_goal(form: Mapping[str, Any], goal: Goal | None) -> Form:
    """A board's JSON form with another goal, which may be in any form."""
    if goal is None:
        return dict(form)
    rules = _goal_rules(goal)
    return {
        **form,
        "goal": _drawn_goal(rules.drawing, form)[0] if rules.drawing else rules.stated.get("goal"),
    }


def write(form: Mapping[str, Any]) -> str:
    """A grid with its rule lines; or JSON, for labels that a grid would read differently."""
    lines = _row_lines(form["rows"]) + rule_lines.write_rules(form)
    if isinstance(form.get("goal"), list):
        lines += ["goal:", *_row_lines(form["goal"])]
    text = "\n".join(lines)
    with suppress(InputError):
        if _meaning(parse(text).form) == _meaning(form):
            return text
    return json.dumps(dict(form), ensure_ascii=False)


def _from_listed(data: Any, goal: Goal | None) -> Parsed:
    return Parsed(with_goal(piece_lists.from_json(data, goal is not None), goal), "pieces")


def _cells(source: Source, rules: Rules) -> tuple[Read, str]:
    """What the first notation that knows the lines makes of them, and its name."""
    asked = "word" if source.format in _LEGENDS else source.format
    for name, read in _NOTATIONS.items():
        if asked in (None, name) and (found := read(source)):
            _check_titles(found, source, is_whole=name != "gnome")
            return found, name
    if source.format in _NOTATIONS:
        raise _not_in(source.format)
    if not source.has_goal and not source.format:
        piece_lists.check_is_no_list(source.lines)
    layout = source.format if source.format in _GRIDS else None
    table = grid_forms.read(source.lines, layout, None if source.has_goal else CLASSIC_SIZE)
    is_classic = (len(table.rows), len(table.rows[0])) == CLASSIC_SIZE
    if rules.drawing and is_classic:
        table = grid_forms.read(source.lines, layout, CLASSIC_SIZE)
    for row in (table.lines[0], table.lines[-1]) if source.has_goal and not layout else ():
        check_is_no_title(row, [line for line in table.lines if line != row])
    found = Read({"rows": table.rows}, table.titles)
    _check_titles(found, source, is_whole=is_classic and not source.has_goal)
    return found, table.format


def _check_titles(found: Read, source: Source, is_whole: bool) -> None:
    """Refuse a title that may be a row, unless the board `is_whole` at a known size, or an exit.

    An exit below a classic board only repeats its goal.
    """
    rows = found.form["rows"]
    check_are_titles(() if is_whole else found.titles, rows)
    is_classic = (len(rows), len(rows[0])) == CLASSIC_SIZE
    for line in found.titles if not source.has_goal else ():
        is_below = line == grids.filled(source.lines)[-1] and len(line.text.split()) == 1
        if is_exit(line.text) and not (is_classic and is_below):
            raise InputError(
                "stray_exit",
                "line {line}, {text}, seems to mark an exit; remove it, and if the exit is not "
                "the usual one add a line such as 'goal: A 0 1'",
                line=line.number,
                text=quoted(line.text.strip()),
            )


def _with_pieces_worked_out(form: Form, format: str | None) -> Parsed | None:
    """The board with its pieces told apart, unless its labels are to be taken literally."""
    if any(re.search(r".#\d+$|.-$", cell) for row in form["rows"] for cell in row):
        return None  # Only we write these, and then the pieces are already told apart.
    grid = read_grid(form["rows"], ())
    reading = legends.work_out(grid, format)
    if reading is None:
        raise _not_in(str(format))
    if reading.format is None:
        return None
    rewritten = {"rows": _rows(grid, reading.pieces)}
    if isinstance(form.get("goal"), list | tuple):
        labels = legends.labels_of(grid.pieces)
        with located("the goal"):
            drawing = read_grid(form["goal"], ())
            check_same_ground(drawing, grid)
            gaps = {labels[cell] for cell in labels.keys() - legends.labels_of(reading.pieces)}
            drawing = drawing._replace(pieces=[p for p in drawing.pieces if p.label not in gaps])
            rewritten["goal"] = _rows(grid, drawn_pieces(drawing, reading.pieces, labels))
    return Parsed(form | rewritten, reading.format)


def _rows(grid: Grid, pieces: list[Piece]) -> list[Any]:
    ground = Ground(grid.rows, grid.cols, grid.walls, grid.gates, rails=False)
    return write_grid(ground, sorted(pieces, key=lambda piece: piece.cells))


def _goal_rules(goal: Goal) -> Rules:
    if not isinstance(goal, str):
        return Rules({"goal": goal})
    with located("the goal"):
        if grids.is_json_object(goal):
            record = grids.json_object(goal)
            return Rules({"goal": record.get("goal", record.get("rows", record))})
        return rule_lines.read_goal(goal)


def _drawn_goal(lines: list[Line], form: Mapping[str, Any]) -> tuple[list[Any], list[Line]]:
    """The rows and titles of a goal's drawing, which is laid out in any way that a board may be."""
    grid = read_grid(form.get("rows"), ())
    rows = _within_limit(rule_lines.on_separate_lines(_within_limit(lines)))
    try:
        with located("the goal"):
            table = grid_forms.read(rows, None, (grid.rows, grid.cols))
    except InputError as error:
        if len(grids.filled(rows)) > 1:
            raise
        raise rule_lines.unreadable_goal((grids.filled(lines) or lines)[0]) from error
    labels = {piece.label for piece in grid.pieces}
    marks = {mark: plain for mark, plain in _FOREIGN_MARKS.items() if mark not in labels}
    return [[marks.get(cell, cell) for cell in row] for row in table.rows], table.titles


def _within_limit(lines: list[Line]) -> list[Line]:
    lengths = [len(line.text) for line in lines]
    if (
        len(lines) > _MOST_LINES
        or max(lengths, default=0) > _LONGEST_LINE
        or sum(lengths) > _MOST_CHARACTERS
    ):
        raise LimitError(
            "board_text_too_long", "the text is far beyond the limit of 32 rows and 32 columns"
        )
    return lines


def _not_in(format: str) -> InputError:
    return InputError(
        "wrong_format",
        "the text is not in `format={format}`: {expected}",
        format=format,
        expected=_EXPECTED[format],
    )


def _row_lines(rows: Sequence[Sequence[str]]) -> list[str]:
    width = max(len(cell) for row in rows for cell in row)
    gap = " " * (width > 1)
    return [gap.join(cell.ljust(width) for cell in row).rstrip(gap) for row in rows]


def _meaning(form: Mapping[str, Any]) -> tuple[object, ...]:
    goal = form.get("goal") or {}
    return (
        [list(row) for row in form["rows"]],
        {k: list(at) for k, at in goal.items()}
        if isinstance(goal, Mapping)
        else list(map(list, goal)),
        bool(form.get("rails")),
        set(form.get("joined") or ()),
        form.get("name") or None,
    )

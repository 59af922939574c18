"""The answer to a jigsaw, and reading layouts from JSON."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np

from tilewright.core.checks import flag, format_version, whole_number
from tilewright.core.errors import InputError, located, quoted
from tilewright.core.files import StrPath
from tilewright.core.text import decode, parse_json, read_json, write_json
from tilewright.jigsaw.grid import Size, check_piece_count, checked_size
from tilewright.jigsaw.places import Found, checked_found
from tilewright.jigsaw.poses import EMPTY, FLIP, Flags, Placing, Table, as_rows

KEY_VERSION = 2

Pose = tuple[int, int]  # A piece, and its motion.


class Arrangement(NamedTuple):
    """What a result and a key have in common. It `is_mixed` if solved with `pictures`."""

    pictures: list[Placing]
    piece_count: int
    piece: Size | None
    files: tuple[str, ...] | None
    is_mixed: bool
    grid: Mapping[str, Any] | None
    found: tuple[Found, ...] | None


@dataclass(frozen=True, repr=False)
class Key:
    """The `layout`, `turns` and `mirrored` that restore a picture, in the same form as a result's.

    `identical` lists the groups of (piece, turns) that are the same, pixel for pixel, with 4 more
    turns standing for a flip. `files` names the pieces as they are saved in a folder, and `found`
    says where they lie on a table.
    """

    layout: Table
    turns: Table
    piece: Size | None = None
    files: tuple[str, ...] | None = None
    identical: tuple[tuple[Pose, ...], ...] = ()
    seed: int | None = None
    mirrored: Flags | None = None
    found: tuple[Found, ...] | None = None

    @property
    def rows(self) -> int:
        return len(self.layout)

    @property
    def cols(self) -> int:
        return len(self.layout[0])

    @classmethod
    def read(cls, path: StrPath) -> Self:
        record = read_json(path)
        with located(path):
            return cls.from_dict(record)

    @classmethod
    def from_dict(cls, record: Mapping[str, Any]) -> Self:
        pictures, count, piece, files, is_mixed, _, found = _arrangement(record, "a jigsaw key")
        if "status" in record or is_mixed:
            raise InputError(
                "result_as_key", "this is a result, not a key; give the result first, then the key"
            )
        layout, turns, mirrored = pictures[0]
        if np.any(layout == EMPTY):
            raise InputError("key_has_gap", "a key's layout cannot have an empty cell")
        may_flip = record.get("mirrored") is not None
        identical = tuple(
            tuple(_pose(pose, count, may_flip) for pose in _listed("identical", group))
            for group in _listed("identical", record.get("identical", []))
        )
        seed = None if record.get("seed") is None else whole_number("seed", record["seed"])
        flags = as_rows(mirrored) if may_flip else None
        return cls(as_rows(layout), as_rows(turns), piece, files, identical, seed, flags, found)

    def to_dict(self) -> dict[str, Any]:
        record = {
            "version": KEY_VERSION,
            "puzzle": "jigsaw",
            "seed": self.seed,
            "rows": self.rows,
            "cols": self.cols,
            "piece": self.piece and list(self.piece),
            "layout": [list(row) for row in self.layout],
            "turns": [list(row) for row in self.turns],
            "mirrored": self.mirrored and [list(row) for row in self.mirrored],
            "files": self.files and list(self.files),
            "found": self.found and [each.to_dict() for each in self.found],
            "identical": [[list(pose) for pose in group] for group in self.identical],
        }
        return {name: value for name, value in record.items() if value is not None}

    def save(self, path: StrPath) -> None:
        write_json(path, self.to_dict())

    def __repr__(self) -> str:
        return f"<Key of {self.rows} rows and {self.cols} columns>"


def read_result(result: object) -> Arrangement:
    """The arrangement in a result, in its JSON form, or in a file of that."""
    if isinstance(result, str | os.PathLike):
        record = read_json(result)
        with located(result):
            return _arrangement(record, "a jigsaw result")
    if isinstance(result, bytes):
        result = parse_json(decode(result))
    record = result.to_dict() if hasattr(result, "to_dict") else result
    return _arrangement(record, "a jigsaw result")


def checked_object(record: object, what: str) -> Mapping[str, Any]:
    if not isinstance(record, Mapping):
        raise InputError(
            "record_not_object",
            "{what} is a JSON object, not {value}",
            what=what,
            value=quoted(record),
        )
    return record


def _arrangement(given: object, what: str) -> Arrangement:
    """The checked layouts of a JSON record, in which each piece must appear exactly once."""
    record = checked_object(given, what)
    format_version(what, record.get("version", 1), KEY_VERSION)
    if (puzzle := record.get("puzzle", "jigsaw")) != "jigsaw":
        raise InputError(
            "not_jigsaw_record",
            "this is not {what}: its puzzle is {puzzle}, not 'jigsaw'",
            what=what,
            puzzle=quoted(puzzle),
        )
    listed = _listed("pictures", record.get("pictures", [])) or [record]
    tables = [_tables(checked_object(picture, "a picture"), what) for picture in listed]
    left_out = [
        whole_number("left_out", n) for n in _listed("left_out", record.get("left_out", []))
    ]
    used = [piece for layout, _, _ in tables for row in layout for piece in row if piece >= 0]
    count = len(used) + len(left_out)
    if missing := set(range(count)).difference(used, left_out):
        raise InputError(
            "layout_lacks_piece",
            "the layout must hold each piece once, but it lacks piece {piece}",
            piece=min(missing),
        )
    pictures = [Placing(*map(np.array, each)) for each in tables]
    files = None if record.get("files") is None else _names(record["files"], count)
    is_mixed = "pictures" in record or bool(left_out)
    grid = None if record.get("grid") is None else checked_object(record["grid"], "'grid'")
    piece = checked_size(record.get("piece"))
    found = None if record.get("found") is None else checked_found(record["found"], count)
    return Arrangement(pictures, count, piece, files, is_mixed, grid, found)


def _tables(record: Mapping[str, Any], what: str) -> tuple[Table, Table, Table]:
    if "layout" not in record and "message" in record:
        raise InputError(
            "record_is_error",
            "this is not {what}: it has no layout, but the error {error}",
            what=what,
            error=quoted(record["message"], 200),
        )
    if "layout" not in record:
        raise InputError("no_layout", "this is not {what}: it has no layout", what=what)
    layout = _table("layout", record["layout"], partial(whole_number, least=EMPTY))
    zeros = [[0] * len(row) for row in layout]
    turns = _table("turns", record.get("turns", zeros), partial(whole_number, most=3))
    flips = record.get("mirrored")
    mirrored = _table("mirrored", zeros if flips is None else flips, flag)
    for name, table in (("turns", turns), ("mirrored", mirrored)):
        if (len(table), len(table[0])) != (len(layout), len(layout[0])):
            raise InputError(
                "tables_differ", "{name} and layout must have the same rows and columns", name=name
            )
    return layout, turns, mirrored


def _names(value: object, count: int) -> tuple[str, ...]:
    names = _listed("files", value)
    if not len(names) == len({name for name in names if isinstance(name, str)}) == count:
        raise InputError(
            "bad_file_names",
            "files must hold {count} different names, one for each piece",
            count=count,
        )
    return tuple(names)


def _listed(name: str, value: Any) -> list[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(value, list | tuple):
        raise InputError(
            "table_not_lists",
            "{name} must be made of lists, not {value}",
            name=name,
            value=quoted(value),
        )
    return list(value)


def _table(name: str, value: object, checked: Callable[[str, object], int]) -> Table:
    rows = [_listed(name, row) for row in _listed(name, value)]
    if not rows or not rows[0]:
        raise InputError("table_empty", "{name} is empty", name=name)
    check_piece_count(len(rows) * len(rows[0]))
    table = []
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                "table_ragged",
                "{name}, row {row} has {entries} entries, but row 1 has {expected}",
                name=name,
                row=number,
                entries=len(row),
                expected=len(rows[0]),
            )
        table.append(tuple(checked(f"an entry of {name}, row {number},", entry) for entry in row))
    return tuple(table)


def _pose(value: object, count: int, may_flip: bool) -> Pose:
    pair = _listed("identical", value)
    if len(pair) != 2:
        raise InputError(
            "bad_identical",
            "identical holds [piece, turns] pairs, not {value}",
            value=quoted(value),
        )
    with located("identical"):
        piece = whole_number("a piece", pair[0], 0, count - 1)
        return piece, whole_number("turns", pair[1], 0, 3 + FLIP * may_flip)

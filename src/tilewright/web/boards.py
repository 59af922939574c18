"""The sliding puzzle and Klotski for the page. A board always arrives as text, never as a path."""

from collections.abc import Collection
from typing import Any

from tilewright import klotski, sliding
from tilewright.core.checks import whole_number
from tilewright.core.errors import InputError, quoted
from tilewright.core.text import decode
from tilewright.klotski.catalogue import as_board
from tilewright.klotski.names import LANGUAGES
from tilewright.web.messages import Fields, parse_fields
from tilewright.web.workers import solver_options

MAX_SIDE_TO_SHUFFLE = 10
MAX_WALK = 10_000
SEARCH_MEGABYTES = 512


def read_sliding(body: bytes) -> Fields:
    return _describe_sliding(sliding.Board.parse(decode(body)))


def shuffle_sliding(body: bytes) -> Fields:
    fields = parse_fields(body, ("rows", "cols", "method", "length", "seed"))
    for side in ("rows", "cols"):
        whole_number(side, fields.get(side), 2, MAX_SIDE_TO_SHUFFLE)
    if fields.get("length") is not None:
        whole_number("length", fields["length"], most=MAX_WALK)
    return _describe_sliding(sliding.shuffle(**fields))


def solve_sliding(body: bytes) -> Fields:
    text, options = _solve_request(body, ["method"])
    return sliding.solve(sliding.Board.parse(text), **options).to_dict()


def read_klotski(body: bytes) -> Fields:
    board = as_board(decode(body))
    # Two levels may share a board, and then the name tells which is meant.
    alike = [level for level in klotski.levels() if level.board == board]
    level = max(alike, key=lambda level: level.board.name == board.name, default=None)
    about = {"text": str(board), "name": board.name, "level": level and level.english}
    return _describe_klotski(board) | about


def solve_klotski(body: bytes) -> Fields:
    text, options = _solve_request(body, ["method", "preset"])
    return klotski.solve(as_board(text), memory=SEARCH_MEGABYTES, **options).to_dict()


def klotski_levels() -> list[Fields]:
    return [
        {
            "names": {
                "en": level.english,
                "zh-Hans": level.simplified,
                "zh-Hant": level.traditional,
            },
            "par": level.moves,
            "difficulty": level.difficulty,
            "board": _describe_klotski(level.board),
        }
        for level in klotski.levels()
    ]


def _solve_request(body: bytes, known_options: Collection[str]) -> tuple[str, Fields]:
    fields = parse_fields(body, ("board", "options", "slow_motion"))
    text = fields.get("board")
    if not isinstance(text, str):
        raise InputError(f"'board' must be a board's text, not {quoted(text)}")
    return text, solver_options(fields, known_options)


def _describe_sliding(board: sliding.Board) -> Fields:
    return board.to_dict() | {"text": str(board), "mend": sliding.check(board).swap}


def _describe_klotski(board: klotski.Board) -> Fields:
    names = {language: board.piece_names(language) for language in LANGUAGES}
    pieces: list[dict[str, Any]] = [
        {
            "label": piece.label,
            "names": names["en"][index] and {tag: names[tag][index] for tag in LANGUAGES},
            "corner": piece.corner,
            "shape": piece.shape,
            "goal": piece.goal,
        }
        for index, piece in enumerate(board.pieces)
    ]
    return {
        "rows": board.rows,
        "cols": board.cols,
        "pieces": pieces,
        "walls": sorted(board.walls),
        "gates": sorted(board.gates),
        "rails": board.rails,
        "joined": list(board.to_dict().get("joined", ())),
    }

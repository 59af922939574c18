"""The sliding puzzle and Klotski for the page. A board always arrives as text, never as a path."""

from typing import Annotated, Any

from pydantic import Field, NonNegativeFloat

from tilewright import klotski, sliding
from tilewright.core.control import Run
from tilewright.core.languages import LANGUAGES
from tilewright.core.messages import advice_fields
from tilewright.core.text import decode
from tilewright.klotski.frontend import FORMATS, as_board, wording
from tilewright.klotski.frontend import Options as KlotskiOptions
from tilewright.sliding.frontend import Options as SlidingOptions
from tilewright.sliding.frontend import other_goals
from tilewright.web.messages import Fields, Model
from tilewright.web.workers import SolveRequest

MAX_SIDE_TO_SHUFFLE = 10
MAX_WALK = 10_000
SECONDS_TO_SHUFFLE = 30
SEARCH_MEGABYTES = 512


class Shuffle(Model):
    rows: Annotated[int, Field(ge=2, le=MAX_SIDE_TO_SHUFFLE)]
    cols: Annotated[int, Field(ge=2, le=MAX_SIDE_TO_SHUFFLE)]
    method: str | None = None
    length: Annotated[int, Field(le=MAX_WALK)] | None = None
    moves: int | str | None = None
    seed: int | None = None


class BoardSolve(SolveRequest):
    board: str
    cutoff: NonNegativeFloat | None = None


def read_sliding(body: bytes) -> Fields:
    return _describe_sliding(sliding.Board.parse(decode(body)))


def shuffle_sliding(body: bytes) -> Fields:
    options = Shuffle.from_json(body).model_dump(exclude_none=True)
    with Run(cutoff=SECONDS_TO_SHUFFLE):
        return _describe_sliding(sliding.shuffle(**options))


def solve_sliding(body: bytes) -> Fields:
    request = BoardSolve.from_json(body)
    options = request.keywords(SlidingOptions)
    with Run(cutoff=request.cutoff):
        return sliding.solve(request.board, **options).to_dict()


def read_klotski(body: bytes) -> Fields:
    board = as_board(decode(body))
    # Two levels may share a board, and then the name tells which is meant.
    alike = [level for level in klotski.levels() if _unlabelled(level.board) == _unlabelled(board)]
    level = max(alike, key=lambda level: level.board.name == board.name, default=None)
    about = {"text": str(board), "name": board.name, "level": level and level.english}
    return describe_klotski(board) | about | {"format": board.format}


def solve_klotski(body: bytes) -> Fields:
    request = BoardSolve.from_json(body)
    options = request.keywords(KlotskiOptions)
    with Run(cutoff=request.cutoff):
        return klotski.solve(request.board, memory=SEARCH_MEGABYTES, **options).to_dict()


def klotski_formats() -> Fields:
    """How a board was read, for each notation and in each language."""
    told = {name: wording.how_read(name) for name in FORMATS}
    return {name: {tag: told[name].worded(language=tag) for tag in LANGUAGES} for name in told}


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
            "board": describe_klotski(level.board),
        }
        for level in klotski.levels()
    ]


def _unlabelled(board: klotski.Board) -> object:
    """Equal for boards that are one puzzle, whatever their pieces are called."""
    pieces = {(piece.cells, piece.goal, piece.shared_goals) for piece in board.pieces}
    return board.rows, board.cols, board.walls, board.gates, board.rails, pieces


def _describe_sliding(board: sliding.Board) -> Fields:
    swap = sliding.check(board).swap
    advice = advice_fields(other_goals(board) if swap else [])
    return board.to_dict() | {"text": str(board), "mend": swap} | advice


def describe_klotski(board: klotski.Board) -> Fields:
    names = {language: board.piece_names(language) for language in LANGUAGES}
    pieces: list[dict[str, Any]] = [
        {
            "label": piece.label,
            "names": names["en"][index] and {tag: names[tag][index] for tag in LANGUAGES},
            "corner": piece.corner,
            "shape": piece.shape,
            "goal": piece.goal,
            "shared_goals": piece.shared_goals,
        }
        for index, piece in enumerate(board.pieces)
    ]
    form = board.to_dict()
    return {
        "rows": board.rows,
        "cols": board.cols,
        "pieces": pieces,
        "walls": sorted(board.walls),
        "gates": sorted(board.gates),
        "rails": board.rails,
        "joined": list(form.get("joined", ())),
        "goal_rows": form["goal"] if isinstance(form["goal"], list) else None,
    }

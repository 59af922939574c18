"""The whole graph of the positions that a board can reach.

One search from the board finds the positions. A second, from all of the solved ones at once,
finds how far each is from a solution. Mirror images count separately, and pieces of one kind are
interchangeable.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tilewright.core.arrays import UInt64s
from tilewright.core.control import Run
from tilewright.core.errors import InputError, LimitError, OutputError, message_of
from tilewright.core.files import MEGABYTE, StrPath, atomic_file
from tilewright.core.messages import Explained, Message
from tilewright.core.options import takes
from tilewright.core.results import Status, result_header
from tilewright.klotski.board import Board
from tilewright.klotski.catalogue import Puzzle
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.exact.general_engine import GeneralEngine
from tilewright.klotski.exact.graphml import graphml
from tilewright.klotski.exact.search import (
    NO_SOLUTION,
    GaveUpError,
    Search,
    giving_up_without_memory,
)
from tilewright.klotski.options import PUZZLE_HELP, SearchOptions
from tilewright.klotski.result import board_fields, why_unsolvable
from tilewright.klotski.rules import Metric

MAX_GRAPH_POSITIONS = 2_000_000


class _Positions(NamedTuple):
    model: Model
    keys: UInt64s  # Nearest to a solution first, if there is one


@dataclass(frozen=True, repr=False)
class Analysis(Explained):
    """`distances[n]` is the number of positions that are n moves from a solution.

    `length` is the board's own distance, and `hardest` is a position with the greatest. On a board
    without a solution these are empty or None. After giving up, so are the other figures.
    """

    status: Status
    board: Board
    metric: Metric
    seconds: float
    reason: Message | None = None
    reachable_states: int | None = None
    distances_from_start: tuple[int, ...] = ()
    distances: tuple[int, ...] = ()
    length: int | None = None
    hardest: Board | None = None
    _positions: _Positions | None = field(default=None, compare=False)

    @property
    def solved_states(self) -> int | None:
        return None if self.status == "gave_up" else sum(self.distances[:1])

    @property
    def hardest_length(self) -> int | None:
        return len(self.distances) - 1 if self.distances else None

    def save_graph(self, path: StrPath) -> None:
        """Write the positions, and the moves between them, as GraphML."""
        if self._positions is None:
            raise InputError(
                "no_graph", "there is no graph to write: the analysis {reason}", reason=self.reason
            )
        model, keys = self._positions
        if len(keys) > MAX_GRAPH_POSITIONS:
            raise LimitError(
                "graph_too_large",
                "cannot write {path}: the graph has {positions:,} positions, "
                "beyond the limit of {limit:,}",
                path=path,
                positions=len(keys),
                limit=MAX_GRAPH_POSITIONS,
            )
        with Run() as run, atomic_file(path) as file:
            for text in graphml(model, keys, self.distances):
                if run.interrupted:
                    raise OutputError(
                        "graph_not_finished",
                        "cannot write {path}: {reason}",
                        path=path,
                        reason=run.stop_reason,
                    )
                run.report("writing the graph", megabytes=file.tell() // MEGABYTE)
                file.write(text.encode())

    def to_dict(self) -> dict[str, Any]:
        return result_header("klotski", self.status, self.seconds, None, self.reason) | {
            **board_fields(self.board),
            "metric": self.metric,
            "reachable_states": self.reachable_states,
            "solved_states": self.solved_states,
            "length": self.length,
            "hardest": self.hardest.to_dict() if self.hardest else None,
            "hardest_length": self.hardest_length,
            "distances": list(self.distances),
            "distances_from_start": list(self.distances_from_start),
        }

    def __repr__(self) -> str:
        if self.reachable_states is None:
            return f"<klotski.Analysis gave_up: {self.reason}>"
        return f"<klotski.Analysis of {self.reachable_states:,} positions>"


@takes(SearchOptions, puzzle=PUZZLE_HELP)
def analyse(puzzle: Puzzle, options: SearchOptions) -> Analysis:
    """Count the positions that a board can reach, and measure how hard each is."""
    board, metric, memory = options.read(puzzle)
    with options.new_run() as run:
        try:
            with giving_up_without_memory():
                status, figures = _measure(Model(board, metric), memory, run)
        except GaveUpError as error:
            status, figures = "gave_up", {"reason": message_of(error)}
        return Analysis(status, board, metric, run.seconds, **figures)


def _measure(model: Model, memory: float, run: Run) -> tuple[Status, dict[str, Any]]:
    engine = GeneralEngine(model)
    search = Search(engine, engine.start(), memory, run)
    search.explore()
    figures = {"reachable_states": len(search), "distances_from_start": search.layer_sizes()}
    if not search.start_again_from(engine.are_solved):
        return "unsolvable", figures | {
            "reason": why_unsolvable(model.board, NO_SOLUTION),
            "_positions": _Positions(model, search.keys),
        }
    search.explore()
    return "solved", figures | {
        "length": len(search.line_to(engine.index_of_start(search.keys))) - 1,
        "distances": search.layer_sizes(),
        "hardest": model.board_at(engine.places_of(search.keys[-1:])[0]),
        "_positions": _Positions(model, search.keys),
    }

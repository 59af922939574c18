"""Shortest solutions, or the proof that there is none.

Breadth-first search settles most boards at once. On the others A* takes over, and pattern
databases are built beside it, with a share of the work: it uses each as soon as it is ready.
"""

from collections import Counter
from collections.abc import Generator
from contextlib import closing

from tilewright.core.arrays import UInt32s
from tilewright.core.control import Run
from tilewright.core.errors import message_of
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.exact import small_engine
from tilewright.klotski.exact.astar import UNBOUNDED, AStar, NoRoomError
from tilewright.klotski.exact.general_engine import GeneralEngine
from tilewright.klotski.exact.patterns import Refinery
from tilewright.klotski.exact.search import (
    NO_SOLUTION,
    NOT_FOUND,
    Engine,
    GaveUpError,
    Search,
    giving_up_without_memory,
    out_of_memory,
    stopped,
)
from tilewright.klotski.exact.small_engine import SmallEngine
from tilewright.klotski.result import Outcome

BREADTH_FIRST_WORK = 12_000_000

_DATABASES_SHARE_OF_MEMORY = 1 / 6
_DATABASES_WORK_FOR_SEARCH = 0.5


def shortest_solution(model: Model, memory: float, run: Run) -> Outcome:
    prover = Prover(model, memory, run)
    with closing(prover):
        while (outcome := prover.advance()) is None:
            run.report("searching", positions=prover.positions, lower_bound=prover.lower_bound)
    return outcome._replace(expanded=prover.expanded)


class Prover:
    """An exact search that is done in slices. It has an `outcome` once it is over.

    A caller that knows a solution sets `upper_bound` to its length. Only shorter ones are then
    sought, and the caller stops when `lower_bound` meets it.
    """

    def __init__(
        self, model: Model, memory: float, run: Run, breadth_first_work: int = BREADTH_FIRST_WORK
    ) -> None:
        self._model, self._memory, self._run = model, memory, run
        self._breadth_first_work = breadth_first_work
        self.lower_bound, self.upper_bound = 1, UNBOUNDED
        self.positions, self.work = 1, 0
        self.outcome: Outcome | None = None
        self._slices = self._prove()
        self._by_breadth_first: Counter[int] = Counter()
        self._by_best_first: Counter[int] = Counter()

    @property
    def expanded(self) -> Counter[int]:
        """The positions expanded at each bound, once it is closed. Databases do not count."""
        if not self._by_best_first:
            return self._by_breadth_first
        return self._by_breadth_first + self._by_best_first

    def advance(self) -> Outcome | None:
        try:
            if self._run.should_stop():
                raise stopped(self._run, self.positions)
            with giving_up_without_memory():
                next(self._slices)
        except StopIteration as end:
            self.outcome = end.value
        except NoRoomError:
            self._give_up(out_of_memory(self._memory, self.positions))
        except GaveUpError as error:
            self._give_up(error)
        return self.outcome

    def close(self) -> None:
        """Free the memory now, without waiting for the garbage collector."""
        self._slices.close()

    def _give_up(self, error: GaveUpError) -> None:
        self.close()
        self.outcome = Outcome("gave_up", reason=message_of(error), lower_bound=self.lower_bound)

    def _prove(self) -> Generator[None, None, Outcome]:
        if stranded := self._model.stranded_piece():
            return Outcome("unsolvable", reason=stranded)
        begun = yield from self._breadth_first()
        return begun if isinstance(begun, Outcome) else (yield from self._best_first(begun))

    def _breadth_first(self) -> Generator[None, None, Outcome | AStar]:
        """The outcome, or an A* search that goes on from here."""
        model, is_small = self._model, small_engine.suits(self._model)
        engine: Engine = SmallEngine(model) if is_small else GeneralEngine(model)
        search = Search(engine, engine.start(), self._memory, self._run)
        try:
            while is_small or not self._should_hand_over(search):
                if (found := search.advance(stop_at_goal=True)) != NOT_FOUND:
                    return self._solved(search.moves_to(found))
                if search.is_exhausted:
                    return Outcome("unsolvable", reason=NO_SOLUTION)
                self.positions, self.work = len(search), search.work
                self.lower_bound = search.depth + 1
                yield
        finally:
            self._by_breadth_first = Counter(search.expanded_by_bound())
        memory = self._memory * (1 - _DATABASES_SHARE_OF_MEMORY)
        best_first = AStar(model, len(model.pieces), memory, self._run)
        yield from best_first.take_over(search)
        return best_first

    def _should_hand_over(self, search: Search) -> bool:
        """Both searches hold the positions for a moment, and A* needs more memory for each."""
        return search.work >= self._breadth_first_work and 5 * search.megabytes <= self._memory

    def _best_first(self, search: AStar) -> Generator[None, None, Outcome]:
        model, reserved, spent = self._model, self._memory * _DATABASES_SHARE_OF_MEMORY, self.work
        refinery, self._by_best_first = Refinery(model, reserved, self._run), search.expanded
        refining, database = refinery.slices(), None
        while search.solution == NOT_FOUND:
            if refinery.is_unsolvable or (search.is_exhausted and self.upper_bound == UNBOUNDED):
                return Outcome("unsolvable", reason=NO_SOLUTION)
            allowance = _DATABASES_WORK_FOR_SEARCH * search.work
            if database is not refinery.finest:
                database = refinery.finest
                yield from search.estimate_again(database)
            elif not refinery.is_finished and refinery.work < allowance:
                yield next(refining, None)
            else:
                yield from search.advance(database, self.upper_bound)
            if (bound := min(search.total, self.upper_bound)) < UNBOUNDED:
                self.lower_bound = max(self.lower_bound, bound)
            self.positions, self.work = search.size, spent + search.work + refinery.work
        return self._solved(search.moves_to(search.solution))

    def _solved(self, pairs: UInt32s) -> Outcome:
        return Outcome("solved", self._model.spell(pairs), lower_bound=len(pairs))

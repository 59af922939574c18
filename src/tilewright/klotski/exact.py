"""Shortest solutions, or the proof that there is none."""

from tilewright.core.control import Run
from tilewright.klotski import small_engine
from tilewright.klotski.general_engine import GeneralEngine
from tilewright.klotski.result import Outcome
from tilewright.klotski.search import NOT_FOUND, Engine, GaveUpError, OutOfMemoryError, Search
from tilewright.klotski.small_engine import SmallEngine
from tilewright.klotski.tracks import Course

_ADVICE = "try --method genetic, which needs little memory"


def shortest_solution(course: Course, memory: float, run: Run) -> Outcome:
    if stranded := course.stranded_piece():
        return Outcome("unsolvable", message=stranded)
    engine: Engine = SmallEngine(course) if small_engine.suits(course) else GeneralEngine(course)
    try:
        search = Search(engine, engine.start(), memory, run)
        found = search.explore(stop_at_goal=True)
    except OutOfMemoryError as error:
        return Outcome("gave_up", message=f"{error}; raise --memory, or {_ADVICE}")
    except MemoryError:
        return Outcome("gave_up", message=f"the machine ran out of memory; {_ADVICE}")
    except GaveUpError as error:
        return Outcome("gave_up", message=str(error))
    if found == NOT_FOUND:
        return Outcome("unsolvable", message="no position that can be reached is solved")
    return Outcome("solved", course.spell(search.moves_to(found)))

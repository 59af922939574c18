"""An iteration's pieces on a Dask cluster. A lost worker costs only the pieces that it held.

A worker needs no shared disk: it is sent the board, and builds its own tables if it has none.
"""

import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from heapq import heappop, heappush

from tilewright.core.cluster import Cluster
from tilewright.core.control import Run
from tilewright.core.errors import TilewrightError
from tilewright.sliding.optimal.iterations import Iteration
from tilewright.sliding.optimal.table_search import pruned_search
from tilewright.sliding.position import Position, Trail

_PIECES_A_THREAD = 3  # So that none waits for its next.
_SECONDS_BETWEEN_LOOKS = 0.1
_MOST_LOSSES = 10


def explore_on_cluster(
    cluster: Cluster,
    position: Position,
    iteration: Iteration,
    run: Run,
    report: Callable[[Iteration], object],
) -> None:
    waiting = [piece for piece in range(len(iteration.openings)) if iteration.needs(piece)]
    running: dict[Future[tuple[int, Trail | None]], int] = {}
    losses = [0] * len(iteration.openings)
    executor = cluster.client.get_executor(pure=False)
    try:
        while any(map(iteration.needs, [*running.values(), *waiting[:1]])):
            if run.should_stop():
                return
            room = _PIECES_A_THREAD * cluster.threads()
            while waiting and len(running) < room and iteration.needs(waiting[0]):
                piece = heappop(waiting)
                task = (position, iteration.bound, iteration.openings[piece])
                running[executor.submit(search_piece, *task)] = piece
            if not room:
                run.report("waiting for workers", lower_bound=iteration.bound)
                time.sleep(_SECONDS_BETWEEN_LOOKS)
            for future in wait(running, _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done:
                piece = running.pop(future)
                try:
                    iteration.nodes[piece], solution = future.result()
                    iteration.finish(piece, solution)
                except (cluster.killed_worker, CancelledError, ValueError) as error:
                    # Dask moves a lost worker's pieces by itself, but only a few times. If one
                    # is lost just as its result is fetched, Dask's executor raises ValueError.
                    losses[piece] += 1
                    if losses[piece] == _MOST_LOSSES:
                        raise TilewrightError(
                            "workers_keep_dying",
                            "the workers keep dying; see that each has 1 GB of memory, "
                            "and run again to resume",
                        ) from error
                    heappush(waiting, piece)
            if room:
                report(iteration)
    finally:
        for future in running:
            future.cancel()


def search_piece(position: Position, bound: int, opening: Trail) -> tuple[int, Trail | None]:
    """On a worker: the nodes expanded, and the piece's first solution."""
    with Run(threads=1) as run:
        search = pruned_search(position, run)
    assert search, "nothing can interrupt this run"
    walk, nodes = search.begin(bound, opening.copy()), 0
    while not walk.finished:
        nodes += walk.advance()
    return nodes, walk.solution

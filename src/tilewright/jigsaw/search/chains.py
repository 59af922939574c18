"""Starting several annealing chains, and running them side by side."""

from collections.abc import Callable

from tilewright.core.arrays import Int64s
from tilewright.core.control import Run
from tilewright.core.jit.rng import stream
from tilewright.jigsaw.costs.table import Costs, as_plain
from tilewright.jigsaw.options import Method
from tilewright.jigsaw.search.annealing import Chain
from tilewright.jigsaw.search.assembly import assemble, scatter
from tilewright.jigsaw.search.placement import OPEN
from tilewright.jigsaw.search.schedules import anneal

FRAME_STREAM, _START_STREAM, _ANNEALING_STREAM = range(3)  # Of random numbers.

_MOST_SNAPSHOTS = 64


def best_chain(
    costs: Costs, pinned: Int64s, method: Method, run: Run, watch: Callable[[Chain], None]
) -> tuple[Chain, list[Int64s]]:
    """The chain that ends lowest, and some of the tables that led on the way.

    All advance a slice at a time, so that they share a time limit fairly.
    """
    chains = _started(costs, pinned, method, run)
    running = [anneal(chain, method, run.time_limit is not None) for chain in chains]
    states: list[Int64s] = []
    rounds, stride = 0, 1
    while True:
        leader = min(chains, key=lambda chain: chain.best_energy)
        if rounds % stride == 0:
            states.append(leader.poses.copy())
        if len(states) > _MOST_SNAPSHOTS:
            states, stride = states[::2], 2 * stride
        if not running or run.should_stop():
            return leader, states
        ended = run.map(lambda steps: run.should_stop() or next(steps, True), running)
        running = [steps for steps, done in zip(running, ended, strict=True) if not done]
        rounds += 1
        watch(leader)


def _started(costs: Costs, pinned: Int64s, method: Method, run: Run) -> list[Chain]:
    priced = as_plain(costs) if method.measure == "mse" else costs
    chains: list[Chain] = []
    while len(chains) < method.chains and not (chains and run.should_stop()):
        if method.start == "greedy":
            poses, agreed = assemble(costs, pinned, (_START_STREAM, len(chains)), run)
        else:
            poses = scatter(costs, pinned, stream(run.seed, _START_STREAM, len(chains)))
            agreed = False
        rng = stream(run.seed, _ANNEALING_STREAM, len(chains))
        chains.append(Chain(priced, poses, pinned != OPEN, rng, agreed))
    return chains

"""Shortest solutions of 17 to 25 cells, which may take days: IDA* up, and beam search down.

The beam search often finds a shortest solution. IDA* then only has to rule out the shorter
lengths, and is spared its last iteration, which is several times all the others. So before each
iteration the beam search gets a share of the work. Shares and pieces go by counts of nodes, so a
seed gives one solution on any number of threads or machines.
"""

import math
from collections import Counter

from tilewright.core.cluster import Cluster
from tilewright.core.control import Run
from tilewright.sliding.fast.anytime import short_trail
from tilewright.sliding.fast.line_by_line import solve_by_lines
from tilewright.sliding.optimal.checkpoints import Checkpoint, Proof
from tilewright.sliding.optimal.ida_star import shortest_within_budget
from tilewright.sliding.optimal.iterations import Iteration, explore
from tilewright.sliding.optimal.on_cluster import explore_on_cluster
from tilewright.sliding.optimal.table_search import pruned_search
from tilewright.sliding.patterns.partitions import standard_pose
from tilewright.sliding.position import Finding, Position

# An iteration of millions of nodes is worth a cluster's delays, and a word to the user.
LONG_AFTER_NODES = 500_000
_BEAM_WORK_A_NODE = 1.0  # Of the last iteration. The next has about eight times as many.
_LEAST_BEAM_WORK, _MOST_BEAM_WORK = 20_000, 200_000_000
_MOST_PIECES = 50_000


def shortest(position: Position, run: Run, cluster: Cluster | None = None) -> Finding:
    """Search until the run stops, from where an earlier search of this board had got to."""
    if (easy := shortest_within_budget(position, run)).trail is not None:
        return easy
    cells = standard_pose(position)
    posed = position.part(cells)
    if not (search := pruned_search(posed, run)):
        return easy
    checkpoint = Checkpoint(posed)
    first_bound = max(search.lower_bound, position.lower_bound())
    proof = checkpoint.load() or Proof(Iteration.of(posed, first_bound, 1), solve_by_lines(posed))
    if not proof.iteration.is_done.any():  # It may have been stopped during its beam search.
        _shorten(posed, proof, run)

    def report(iteration: Iteration) -> None:
        stage = "proving" if proof.last_nodes >= LONG_AFTER_NODES else "searching"
        if run.report_is_due(stage):
            lengths = {"lower_bound": iteration.bound, "length": len(proof.best)}
            run.report(stage, iteration.fraction, **lengths, nodes=iteration.total_nodes)
        checkpoint.save_if_due(proof)

    expanded: Counter[int] = Counter()
    while len(proof.best) > (iteration := proof.iteration).bound:
        if run.should_stop():
            checkpoint.save(proof)
            return Finding(None, iteration.bound, expanded).after(easy)
        report(iteration)
        if cluster and proof.last_nodes >= LONG_AFTER_NODES:
            explore_on_cluster(cluster, posed, iteration, run, report)
        else:
            explore(search, iteration, run, report)
        expanded[iteration.bound] = iteration.expanded
        if iteration.solution is not None:
            proof.best = iteration.solution
        elif iteration.is_done.all():
            proof = _next(posed, proof)
            report(proof.iteration)
            _shorten(posed, proof, run)
    checkpoint.delete()
    return Finding(cells.take(proof.best), len(proof.best), expanded).after(easy)


def _next(position: Position, proof: Proof) -> Proof:
    """As the iterations grow, so do both the number of pieces and their size."""
    nodes = proof.iteration.total_nodes
    pieces = min(math.isqrt(nodes) // 8, _MOST_PIECES)
    return Proof(Iteration.of(position, proof.iteration.bound + 2, pieces), proof.best, nodes)


def _shorten(position: Position, proof: Proof, run: Run) -> None:
    work, bound = min(_BEAM_WORK_A_NODE * proof.last_nodes, _MOST_BEAM_WORK), proof.iteration.bound
    if work >= _LEAST_BEAM_WORK and len(proof.best) > bound:
        trail, _ = short_trail(position, "single", bound, run, work)
        proof.best = min(proof.best, trail, key=len)

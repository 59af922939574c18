"""Sliding tiles: the optimal search, the fast one, and their peers."""

from benchmarks.sliding import exact, fast, growth, peers

SECTIONS = {
    "optimal": exact.targets,
    "fast": fast.targets,
    "peers": peers.slidingpuzzle,
    "deepcubea": peers.deepcubea,
    "growth": growth.table,
    "plot": growth.plot,
}

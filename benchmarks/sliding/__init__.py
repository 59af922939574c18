"""Sliding tiles: the optimal search, the fast one, and their peers."""

from benchmarks.sliding import exact, fast, peers, plot, twenty_four

SECTIONS = {
    "optimal": exact.table,
    "kociemba": exact.race,
    "twentyfour": twenty_four.table,
    "fast": fast.table,
    "peers": peers.slidingpuzzle,
    "deepcubea": peers.deepcubea,
    "plot": plot.plot,
}

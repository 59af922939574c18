"""x"""
from tilewright.jigsaw.edges import Trust, read_edges


def best_edges(pieces, measure, turns, run):
    return read_edges(pieces.pixels, measure, Trust())


def turning_would_help(costs, pieces, run):
    return False

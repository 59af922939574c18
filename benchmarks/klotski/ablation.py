"""The genetic search without each of its parts, and a random walk for comparison.

Every row gets the same count of work, so the table is the same on any machine.
"""

import functools
import statistics
from dataclasses import replace

import numpy as np

from benchmarks.harness import Table
from benchmarks.klotski.cases import board_of, mean_excess, open_boards, traditional
from tilewright.core.control import Run
from tilewright.core.jit.kernels import kernel
from tilewright.core.jit.rng import random_below, stream
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.compiled.places import NOWHERE
from tilewright.klotski.genetic import fitness, walker
from tilewright.klotski.genetic.evolution import Evolution
from tilewright.klotski.genetic.fitness import WHOLE, distance_of
from tilewright.klotski.genetic.walker import (
    OFF_TRAIL,
    extend_trail,
    find_on_trail,
    go_to,
    list_moves,
    play,
)
from tilewright.klotski.options import DEFAULT_MEMORY
from tilewright.klotski.presets import PRESETS

WORK = 15_000_000
VARIANTS = {
    "Genetic search": {},
    "No novelty": {"novelty": False},
    "No transposition table": {"transpositions": False},
    "Blind walks, no look-ahead": {"look_ahead": 0},
    "No crossover": {"crossover": 0},
    "No mutation: no cuts or detours": {"mutation": 0, "adaptive": False},
    "No elites": {"elites": 0},
    "No seeded openings": {"seeded": 0},
    "Fixed mutation rate": {"adaptive": False},
    "One island": {"islands": 1},
    "Roulette selection": {"selection": "roulette"},
}


def evolved_length(settings, record):
    with Run() as run:
        evolution = Evolution(Model(board_of(record), "moves"), settings, DEFAULT_MEMORY, run)
        length = None
        while evolution.work < WORK and length != record.get("moves", 0):
            evolution.run_epoch()
            length = evolution.champion and len(evolution.champion.path)
    return length


@kernel
def walk_at_random(state, genes, length, shortest):
    """Some random legal moves with the loops cut out, starting again at each solution."""
    go_to(state, genes, length)
    extend_trail(state, state.views[WHOLE], length)
    choices = state.choices[0]
    for _ in range(20_000):
        choice = random_below(state.random, list_moves(state, choices, len(state.at), NOWHERE))
        genes[length, 0], genes[length, 1] = choices[choice, 0], choices[choice, 1]
        play(state, genes[length, 0], genes[length, 1])
        earlier = find_on_trail(state, state.views[WHOLE], length)
        length = length + 1 if earlier == OFF_TRAIL else earlier
        extend_trail(state, state.views[WHOLE], length)
        if distance_of(state.graph, state.landscape, state.at) == 0:
            return 0, min(shortest, length)
        if length == len(genes):
            return 0, shortest
    return length, shortest


def random_walk_length(record, seed=0, longest=1_000_000):
    model = Model(board_of(record), "moves")
    landscape = fitness.landscape_of(model, np.random.default_rng(seed), novelty=False)
    state = walker.new_walker(model, landscape, stream(seed), longest)
    genes = np.empty((longest, 2), np.uint32)
    length, shortest = walk_at_random(state, genes, 0, longest)
    while state.bitboard.work[0] < WORK:
        length, shortest = walk_at_random(state, genes, length, shortest)
    return shortest if shortest < longest else None


def ablation(setup):
    hardest = sorted(traditional(setup), key=lambda record: record["moves"])[-5:]
    smaller = [record for record in open_boards(setup) if len(record["rows"]) <= 8]
    layouts, others = setup.sample(hardest, 1), setup.sample(smaller, 1)
    variants = {name: replace(PRESETS["default"], **changes) for name, changes in VARIANTS.items()}
    variants["Textbook preset"] = PRESETS["textbook"]
    methods = {name: functools.partial(evolved_length, each) for name, each in variants.items()}
    methods["Random walk"] = random_walk_length
    columns = ["Hardest layouts solved", "Over the optimum", "Open boards solved", "Median moves"]
    table = Table(["Method", *columns])
    for name, method in methods.items():
        lengths = [method(record) for record in layouts]
        found = [n for record in others if (n := method(record))]
        excess = mean_excess(lengths, layouts)
        table.add(
            name,
            f"{sum(map(bool, lengths))} of {len(layouts)}",
            "" if excess is None else f"{excess:,.1f}%",
            f"{len(found)} of {len(others)}",
            f"{statistics.median(found):,.0f}" if found else "",
        )
    return table

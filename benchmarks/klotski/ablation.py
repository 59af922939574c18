"""The genetic search without each of its parts, and a random walk for comparison.

Every row gets the same count of work, so the table is the same on any machine.
"""

import functools
import statistics
from dataclasses import replace
from itertools import product

import numpy as np

from benchmarks.harness import Table
from benchmarks.klotski.cases import (
    board_of,
    evolved_length,
    mean_excess,
    open_boards,
    solved_layton_and_gnome,
    traditional,
)
from tilewright.core.jit.kernels import kernel
from tilewright.core.jit.rng import random_below, stream
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.compiled.places import NOWHERE
from tilewright.klotski.genetic import fitness, walker
from tilewright.klotski.genetic.fitness import WHOLE, distance_of
from tilewright.klotski.genetic.walker import (
    OFF_TRAIL,
    extend_trail,
    find_on_trail,
    go_to,
    list_moves,
    play,
)
from tilewright.klotski.presets import PRESETS

WORK, SEEDS = 15_000_000, 3
CROSSOVER_WORK, CROSSOVER_SEEDS = 30_000_000, 5
VARIANTS = {
    "Genetic search": {},
    "No novelty": {"novelty": False},
    "No transposition table": {"transpositions": False},
    "Blind walks, no look-ahead": {"look_ahead": 0},
    "No crossover": {"crossover": 0},
    "No mutation": {"mutation": 0, "adaptive": False},
    "No elites": {"elites": 0},
    "No seeded openings": {"seeded": 0},
    "Fixed mutation rate": {"adaptive": False},
    "One island": {"islands": 1},
    "Roulette selection": {"selection": "roulette"},
}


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


def random_walk_length(record, seed, longest=1_000_000):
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
    seeds = setup.sample(range(SEEDS), 1)
    layouts, others = (list(product(setup.sample(own, 1), seeds)) for own in (hardest, smaller))
    variants = {name: replace(PRESETS["default"], **changes) for name, changes in VARIANTS.items()}
    variants["Textbook preset"] = PRESETS["textbook"]
    methods = {
        name: functools.partial(evolved_length, each, work=WORK) for name, each in variants.items()
    }
    methods["Random walk"] = random_walk_length
    columns = ["Hardest layouts solved", "Over the optimum", "Open boards solved", "Median moves"]
    table = Table(["Method", *columns])
    for name, method in methods.items():
        lengths = [method(record, seed) for record, seed in layouts]
        found = [n for record, seed in others if (n := method(record, seed))]
        excess = mean_excess(lengths, [record for record, _ in layouts])
        table.add(
            name,
            f"{sum(map(bool, lengths))} of {len(layouts)}",
            "" if excess is None else f"{excess:,.1f}%",
            f"{len(found)} of {len(others)}",
            f"{statistics.median(found):,.0f}" if found else "",
        )
    return table


def crossover(setup):
    """A run with no solution counts as twice the optimum. The error is that of the seeds' means."""
    cases, seeds = setup.sample(solved_layton_and_gnome(setup)), range(CROSSOVER_SEEDS)
    least = np.array([record["moves"] for record in cases])
    runs = f"{len(cases)} boards, {len(seeds)} seeds"
    table = Table([runs, "Solved", "At the optimum", "Mean excess", "Standard error"])
    for name, changes in ("With crossover", {}), ("Without", {"crossover": 0}):
        settings = replace(PRESETS["default"], **changes)
        lengths = np.array(
            [
                [evolved_length(settings, r, seed, CROSSOVER_WORK) or 0 for r in cases]
                for seed in seeds
            ]
        )
        excess = np.where(lengths, lengths / least - 1, 1).mean(axis=1)
        error = excess.std(ddof=1) / len(seeds) ** 0.5
        counts = np.count_nonzero(lengths), np.count_nonzero(lengths == least)
        table.add(name, *counts, f"{excess.mean():.2%}", f"{error:.2%}")
    return table

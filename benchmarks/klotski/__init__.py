"""Klotski: exact counts and speed, the genetic search, and what each refinement adds to it."""

from benchmarks.klotski import ablation, exact, genetic, levels

SECTIONS = {
    "classic": exact.classic,
    "proofs": exact.proofs,
    "genetic": genetic.known_boards,
    "open": genetic.open_ones,
    "ablation": ablation.ablation,
    "crossover": ablation.crossover,
    "levels": levels.levels,
    "plot": genetic.plot,
}

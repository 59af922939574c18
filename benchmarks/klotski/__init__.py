"""Klotski: exact counts and speed, the genetic search, and what each refinement adds to it."""

from benchmarks.klotski import ablation, exact, genetic, growth, levels

SECTIONS = {
    "classic": exact.classic,
    "proofs": exact.proofs,
    "auto": exact.auto,
    "layouts": genetic.layouts,
    "genetic": genetic.others,
    "large": genetic.large,
    "ablation": ablation.ablation,
    "growth": growth.growth,
    "levels": levels.levels,
    "plot": genetic.plot,
}

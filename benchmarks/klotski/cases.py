"""The public boards, and a genetic solve that wastes no time on them."""

import statistics

from tilewright import klotski
from tilewright.core.control import Run
from tilewright.klotski.compiled.model import Model
from tilewright.klotski.genetic.evolution import Evolution
from tilewright.klotski.options import DEFAULT_MEMORY


def records(setup, name):
    return setup.read(f"klotski/{name}.json")["boards"]


def board_of(record):
    keys = ("rows", "goal", "rails", "joined")
    return klotski.Board.from_dict({key: record[key] for key in keys if key in record})


def traditional(setup):
    return [r for r in records(setup, "layouts") if r["traditional"] and "moves" in r]


def open_boards(setup):
    return [record for record in records(setup, "general") if record["status"] == "open"]


def solved_layton_and_gnome(setup):
    sources = ("lumi-a/sliding-blocks", "GNOME/gnome-klotski")
    return [r for r in records(setup, "general") if r["source"] in sources and "moves" in r]


def evolved_length(settings, record, seed, work):
    """Nothing beats the optimum, so reaching it ends the run without changing its result."""
    with Run(seed=seed) as run:
        evolution = Evolution(Model(board_of(record), "moves"), settings, DEFAULT_MEMORY, run)
        length = None
        while evolution.work < work and length != record.get("moves", 0):
            evolution.run_epoch()
            length = evolution.champion and len(evolution.champion.path)
    return length


def mean_excess(lengths, cases):
    pairs = [(n, record["moves"]) for n, record in zip(lengths, cases, strict=True) if n]
    return 100 * statistics.mean(n / least - 1 for n, least in pairs) if pairs else None

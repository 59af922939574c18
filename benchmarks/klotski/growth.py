"""How time and memory grow with the board, the population and the threads."""

from benchmarks.harness import Table, in_fresh_process
from benchmarks.klotski.cases import board_of, records
from tilewright import klotski


def timed_analysis(board):
    klotski.analyse("Pennant")
    analysis = klotski.analyse(board)
    return analysis.reachable_states, analysis.seconds


def timed_evolution(board, options):
    klotski.solve(board, method="genetic", generations=1)
    return klotski.solve(board, method="genetic", generations=40, **options).seconds


def growth(setup):
    table = Table(["Work", "Size", "Seconds", "Peak memory of the process"])
    general = {record["name"]: board_of(record) for record in records(setup, "general")}
    classic = klotski.level("横刀立马").board
    names = ["Trapped Treasure (Layton)", "AdelaaR"]
    for name, board in setup.sample([("横刀立马", classic), *((n, general[n]) for n in names)]):
        (positions, seconds), peak = in_fresh_process(timed_analysis, board)
        table.add(f"analyse {name}", f"{positions:,} positions", f"{seconds:.3f}", f"{peak:.0f} MB")
    for size, board, options in setup.sample(
        [
            ("横刀立马, one thread", classic, {"threads": 1}),
            ("横刀立马, two threads", classic, {"threads": 2}),
            ("ten times the population", classic, {"threads": 1, "population": 300}),
            ("Ithaca, 19x19, one thread", general["GNOME Ithaca"], {"threads": 1}),
            ("Ithaca, 19x19, two threads", general["GNOME Ithaca"], {"threads": 2}),
        ]
    ):
        seconds, peak = in_fresh_process(timed_evolution, board, options)
        table.add("genetic, 40 generations", size, f"{seconds:.2f}", f"{peak:.0f} MB")
    return table

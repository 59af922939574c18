"""The exact search beside its peer."""

import statistics
import subprocess
import sys
import time

from benchmarks.harness import Table, in_fresh_process
from benchmarks.klotski.cases import board_of, records
from tilewright import klotski
from tilewright.klotski.frontend import warm_up
from tilewright.klotski.rules import METRICS

COMMON_CODES = {"横刀立马": "1A9BF0C00", "峰回路转": "4FEA13400"}
RUSH_HOUR = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"
PROVABLE = ("The Time Machine (Layton)", "GNOME Pelopones", "GNOME Lodzianka")


def median_milliseconds(name, peer, rounds, repeats=20):
    """Ours and the peer's, in turns so that both meet the same machine."""
    board, ours, theirs = klotski.Board.parse(COMMON_CODES.get(name, name)), [], []
    length = klotski.solve(board).length
    for _ in range(rounds):
        for _ in range(repeats):
            started = time.process_time()
            klotski.solve(board, threads=1)
            ours.append(time.process_time() - started)
        if peer is not None:
            command = [peer.resolve(), COMMON_CODES[name], str(repeats)]
            output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
            for moves, seconds in map(str.split, output.splitlines()):
                if int(moves) != length:
                    raise RuntimeError(f"the peer needs {moves} moves for {name}, and we {length}")
                theirs.append(float(seconds))
    return 1000 * statistics.median(ours), 1000 * statistics.median(theirs) if theirs else None


def command_milliseconds(command):
    times = []
    for _ in range(9):
        started = time.perf_counter()
        subprocess.run(command, capture_output=True, check=True)
        times.append(time.perf_counter() - started)
    return f"{1000 * statistics.median(times):.0f} ms"


def classic(setup):
    table = Table(["Case", "Tilewright", "dnomd343/klotski"])
    files = [records(setup, name) for name in ("layouts", "rush", "general")]
    known = [r for cases in files for r in setup.sample(cases, 10) if r.get("status") != "open"]
    answers = [
        klotski.solve(board_of(record), metric=metric).length == record.get(metric)
        for record in known
        for metric in METRICS
    ]
    case = f"{len(known)} boards with known counts, three metrics"
    table.add(case, f"{sum(answers):,} of {len(answers):,} right", "")
    rounds = 2 if setup.quick else 10
    for name in COMMON_CODES:
        ours, theirs = median_milliseconds(name, setup.peers.get("dnomd343"), rounds)
        beside = f"{theirs:.2f} ms, {theirs / ours:.1f} times as long" if theirs else ""
        table.add(name, f"{ours:.2f} ms", beside)
    name, peer = "横刀立马", setup.peers.get("dnomd343")
    table.add(
        f"{name}, the whole command",
        command_milliseconds([sys.executable, "-m", "tilewright", "klotski", "solve", name]),
        command_milliseconds([peer.resolve(), COMMON_CODES[name], "1"]) if peer else "",
    )
    ours, _ = median_milliseconds(RUSH_HOUR, None, rounds)
    table.add("The 60-move Rush Hour board", f"{ours:.2f} ms", "")
    return table


def prove(record, time_limit):
    warm_up()
    result = klotski.solve(board_of(record), memory=2048, time_limit=time_limit, threads=1)
    return result.length, result.lower_bound, result.seconds


def proofs(setup):
    limit = 1 if setup.quick else 60
    table = Table(["Board", "Moves", "Time", "Peak memory"])
    for record in records(setup, "general"):
        if record["name"] in (*PROVABLE, "Four Balls (Layton)", "From Right to Left (Layton)"):
            (length, bound, seconds), peak = in_fresh_process(prove, record, limit)
            moves = length or f"at least {bound}"
            table.add(record["name"], moves, f"{seconds:.1f} s", f"{peak:.0f} MB")
    return table

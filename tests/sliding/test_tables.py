import hashlib
import os
import random
import subprocess
import sys
import threading

import numpy as np
import pytest

from tests.sliding.reference import pattern_distances
from tilewright import OutputError
from tilewright.core.control import Run
from tilewright.sliding import prepare, shuffle, solve
from tilewright.sliding.optimal import ida_star
from tilewright.sliding.optimal.table_search import TableSearch
from tilewright.sliding.patterns import building, partitions, store
from tilewright.sliding.patterns.array_files import save_arrays
from tilewright.sliding.patterns.partitions import partition, usual_partition
from tilewright.sliding.position import Position

HARDEST_EIGHT = "8 6 7/2 5 4/3 0 1"
TEN = "1 2 3 4 5/6 7 0 8 9"
EIGHT = usual_partition(3, 3, 0)


@pytest.fixture(autouse=True)
def tables_at_any_size(monkeypatch):
    monkeypatch.setattr(ida_star, "MOST_CELLS_WITHOUT_TABLES", 0)


def solve_and_say_if_built(board=HARDEST_EIGHT):
    stages = []
    assert solve(board, progress=lambda report: stages.append(report.stage)).optimal
    return "building tables" in stages


@pytest.mark.parametrize("task", [(3, 3, 0, 3), (3, 3, 4, 4), (4, 3, 1, 3), (4, 2, 2, 4)])
def test_estimates_match_plain_pattern_searches(task, own_cache):
    rows, cols, blank_home, _ = task
    split = partition(*task)
    with Run(threads=2) as run:
        tables = store.tables_for(split, run)
    known = {p: pattern_distances(p, blank_home, rows, cols) for p in split.patterns}
    generator = random.Random(0)
    for _ in range(200):
        homes = generator.sample(range(rows * cols), rows * cols)
        sums = []
        for view in split.views:
            seen = [view.mirror[homes[cell]] for cell in view.mirror]
            keys = {p: (tuple(map(seen.index, p)), seen.index(blank_home)) for p in view.patterns}
            sums.append(sum(known[pattern][key] for pattern, key in keys.items()))
        position = Position(rows, cols, np.array(homes, np.int16), blank_home)
        assert TableSearch(position, tables).lower_bound == max(sums)


def test_tables_are_built_once(own_cache):
    assert solve_and_say_if_built()
    store._in_use.clear()
    assert not solve_and_say_if_built()


def test_a_table_file_changes_only_with_the_number_of_its_layout(own_cache):
    solve_and_say_if_built()
    data = (own_cache / "tables" / "3x3-blank0-7-1.v1.bin").read_bytes()
    assert (store.LAYOUT, hashlib.sha256(data).hexdigest()[:16]) == (2, "ff4dd9fb803d3ae0")


def test_a_table_file_of_an_earlier_release_is_built_again(own_cache):
    """Those files have no number, and so name only their partition."""
    solve_and_say_if_built()
    path = store.table_path(EIGHT)
    whole = path.read_bytes()
    save_arrays(path, EIGHT, [np.zeros(64, np.int64)] * 7)
    assert solve_and_say_if_built()
    assert path.read_bytes() == whole


def flip(place):
    return lambda data: data[:place] + bytes([data[place] ^ 4]) + data[place:][1:]


def another_table(_):
    solve("1 2 3/4 5 6/7 8 0", goal="1 0 2/3 4 5/6 7 8")
    with Run() as run:
        store.tables_for(usual_partition(3, 3, 1), run)
    return store.table_path(usual_partition(3, 3, 1)).read_bytes()


@pytest.mark.parametrize(
    "harm",
    [
        *map(flip, [0, 30, 5000, 400_000, -1]),
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: bytes(len(data)),
        lambda data: bytes(4),
        lambda data: b"",
        another_table,
    ],
)
def test_damage_is_noticed_and_mended(own_cache, harm):
    solve_and_say_if_built()
    path = store.table_path(EIGHT)
    whole = path.read_bytes()
    path.write_bytes(harm(whole))
    assert solve_and_say_if_built()
    assert path.read_bytes() == whole


def test_an_unwritable_cache_does_not_stop_a_solve(own_cache):
    (own_cache / "tables").write_text("a file in the folder's place")
    assert solve_and_say_if_built()
    assert not solve_and_say_if_built()
    with pytest.raises(OutputError, match="cannot write"):
        prepare()


def test_a_full_disk_does_not_stop_a_solve(own_cache, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert solve_and_say_if_built()
    assert {path.suffix for path in (own_cache / "tables").iterdir()} <= {".lock"}


def test_a_stopped_build_leaves_no_table(own_cache):
    stop = threading.Event()
    result = solve(HARDEST_EIGHT, method="optimal", progress=lambda _: stop.set(), stop=stop)
    assert result.status == "gave_up"
    assert not store.table_path(EIGHT).exists()


def test_threads_wait_for_one_build(own_cache, monkeypatch):
    builds, build = [], building.build
    monkeypatch.setattr(building, "build", lambda *args: builds.append(args) or build(*args))
    with Run(threads=4) as run:
        assert run.map(lambda _: solve(HARDEST_EIGHT).length, range(4)) == [31] * 4
    assert len(builds) == 1


def test_two_processes_build_one_table(own_cache):
    command = [sys.executable, "-m", "tilewright", "sliding", "solve", TEN]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert all("the fewest" in process.communicate()[0] for process in processes)
    assert not solve_and_say_if_built(TEN)


def test_larger_tables_are_built_only_when_a_board_needs_them(own_cache, monkeypatch):
    monkeypatch.setattr(ida_star, "quick_partition", lambda *task: partition(*task, 4))
    monkeypatch.setattr(ida_star, "usual_partition", lambda *task: partition(*task, 5))
    easy, harder = (shuffle(4, 4, method="walk", length=length, seed=0) for length in (30, 200))
    larger = store.table_path(partition(4, 4, 0, 5))
    monkeypatch.setattr(ida_star, "_QUICK_SHARE", 0.001)
    before = solve(easy)
    assert before.optimal
    assert not larger.exists()
    assert solve(harder, method="optimal").optimal
    assert larger.exists()
    assert solve(easy).path == before.path


def test_prepared_tables_are_used_and_change_no_answer(own_cache, monkeypatch):
    """A quick stand-in takes the place of the large tables."""
    board = shuffle(4, 4, method="walk", length=60, seed=0)
    monkeypatch.setattr(partitions, "LARGE_TABLES", partition(4, 4, 0, 5))
    for name in ("quick_partition", "usual_partition"):
        monkeypatch.setattr(ida_star, name, lambda *task: partition(*task, 4))
    before = solve(board, method="optimal")
    path = prepare()
    store.table_path(partition(4, 4, 0, 4)).unlink()
    assert solve(board, method="optimal").path == before.path
    path.write_bytes(b"damaged")
    assert solve(board, method="optimal").path == before.path
    assert path.stat().st_size > 100_000
    assert not store.table_path(partition(4, 4, 0, 4)).exists()

"""What a person waits for: whole commands, with an empty cache and with a warm one."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import Table, verdict
from tilewright import jigsaw

TILEWRIGHT = Path(sys.executable).with_name("tilewright")


def wait_for(arguments, folder, cache):
    environment = os.environ | {"TILEWRIGHT_CACHE": str(cache)}
    started = time.perf_counter()
    subprocess.run(
        [TILEWRIGHT, *arguments], cwd=folder, env=environment, capture_output=True, check=True
    )
    return time.perf_counter() - started


def waits(setup):
    korf = " ".join(map(str, setup.read("sliding/korf100.json")["boards"][0]["tiles"]))
    # What is shown, the arguments, and the aims in seconds for the first run and for later ones.
    commands = [
        ("`--help`", ["--help"], None, 0.3),
        ("`klotski solve 横刀立马`", ["klotski", "solve", "横刀立马"], None, 1.5),
        (
            "`jigsaw solve`, 432 pieces",
            ["jigsaw", "solve", "sheet.png", "-o", "out.png"],
            None,
            1.5,
        ),
        ("`sliding solve`, Korf's first", ["sliding", "solve", korf], None, None),
        ("`demo`", ["demo"], 30, None),
    ]
    table = Table(["Command", "First run, s", "Later runs, s", "Aim, s", "Verdict"])
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        jigsaw.cut(setup.data / "jigsaw/mit432/7.png", piece=28, seed=0).save(folder / "sheet.png")
        for number, (shown, arguments, first_aim, later_aim) in enumerate(setup.sample(commands)):
            first, *others = (wait_for(arguments, folder, folder / str(number)) for _ in range(6))
            later = statistics.median(others)
            aim, outcome = "", ""
            if first_aim:
                aim, outcome = f"{first_aim} at first", verdict(first <= first_aim)
            elif later_aim:
                aim, outcome = f"{later_aim} later", verdict(later <= later_aim)
            table.add(shown, f"{first:.2f}", f"{later:.2f}", aim, outcome)
    return table


SECTIONS = {"waits": waits}

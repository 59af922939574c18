"""Whether `tilewright solve` takes each real input for the right kind, and how long it takes."""

import os
import statistics
import subprocess
import sys

from benchmarks.harness import Table
from benchmarks.screenshots.boards import FOLDER
from tilewright import InputError
from tilewright.cli.jigsaw_files import by_name
from tilewright.core.pictures import read_picture
from tilewright.screenshots.frontend import one_jigsaw, recognised

_MOST_PIECES = 110  # Larger jigsaws take long to solve, and are told apart in the same way.
_KINDS = {"sliding": "picture", "swap": "jigsaw"}
_TIMED = {
    "numbers/a06.png": "4x4 numbers",
    "numbers/a32.png": "4x4 numbers",
    "blocks/a24.png": "Huarong Dao",
    "blocks/b21.jpg": "Rush Hour",
    "screenshots/01.png": "4x4 picture",
    "screenshots/14.jpg": "4x4 picture",
}


def real(setup):
    table = Table(["Input", "Inputs", "Right kind", "Refused", "Another kind"])
    for name, cases in groups(setup).items():
        found = [(kind_of(files), true) for files, true in setup.sample(cases)]
        right = sum(kind == true != "none" for kind, true in found)
        refused = sum(kind == "none" for kind, _ in found)
        table.add(name, len(found), right, refused, len(found) - right - refused)
    return table


def groups(setup):
    """Return each group's cases, as the files that are given and their kind."""

    def cases(folder, is_wanted=lambda true: True):
        return [
            ([setup.data / folder / true["input"]], _KINDS.get(kind, kind))
            for true in filter(is_wanted, setup.read(f"{folder}/truth.json"))
            for kind in [true.get("kind", "jigsaw")]
        ]

    tables = cases("real/cardboard", lambda true: true["pieces"] <= _MOST_PIECES)
    return {
        "Numbers": cases("real/numbers", lambda true: true["kind"] != "none"),
        "Huarong Dao and Rush Hour": cases("real/blocks"),
        "Picture tiles, that slide or swap": cases(FOLDER),
        "Every third cartoon sheet": cases("real/cartoons")[::3],
        "Sheets, folders and ZIPs with faults": cases("faults"),
        "Folders of print": cases("real/text", lambda true: "strips" in true["input"]),
        "A cardboard jigsaw's photographs": [(sorted(f.iterdir()), kind) for (f,), kind in tables],
        "No puzzle": cases("real/numbers", lambda true: true["kind"] == "none"),
    }


def kind_of(files):
    try:
        found = one_jigsaw(by_name(files), None) if len(files) > 1 else recognised(files[0], None)
    except InputError:
        return "none"
    return "several" if found is None else getattr(found, "kind", "jigsaw")


def command(setup):
    table = Table(["Picture", "Board", "Pixels", "Processor time"])
    for name, board in setup.sample(list(_TIMED.items())):
        path = setup.data / "real" / name
        seconds = statistics.median(seconds_to_solve(path) for _ in range(3))
        height, width = read_picture(path).shape[:2]
        table.add(name, board, f"{width}x{height}", f"{seconds:.1f} s")
    return table


def seconds_to_solve(path):
    """Return the processor time, which is no less than the wait on an idle machine."""
    before = os.times()
    arguments = [sys.executable, "-m", "tilewright", "solve", path]
    subprocess.run(arguments, check=True, capture_output=True)
    after = os.times()
    return (
        after.children_user - before.children_user + after.children_system - before.children_system
    )

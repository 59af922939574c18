import os
import signal
import subprocess
import sys

import numpy as np
from PIL import Image

from tilewright.artwork import paint


def test_the_demo_solves_one_of_each_and_writes_their_pictures(cli, tmp_path):
    outcome = cli("demo", "-o", tmp_path / "new", "--json")
    assert outcome.status == 0
    *typed, table, photograph = outcome.records
    assert [record["puzzle"] for record in typed] == ["jigsaw", "klotski", "sliding"]
    assert (sorted([table["rows"], table["cols"]]), table["sure"]) == ([4, 6], True)
    assert Image.open(tmp_path / "new/cardboard-guide.jpg").width > 1000
    assert (photograph["kind"], photograph["length"], photograph["sure"]) == ("klotski", 21, True)
    assert np.array_equal(Image.open(tmp_path / "new/jigsaw-solved.png"), paint("lake", 960, 720))
    for puzzle in ("jigsaw", "klotski", "sliding", "photograph"):
        with Image.open(tmp_path / f"new/{puzzle}.gif") as animation:
            assert animation.n_frames > 10


def test_a_first_demo_says_that_it_compiles_and_can_be_interrupted(tmp_path):
    command = [sys.executable, "-m", "tilewright", "demo", "-o", tmp_path]
    environment = os.environ | {"TILEWRIGHT_CACHE": str(tmp_path / "cache")}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        assert "This happens once" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()  # It ends only when the workers have too.
    assert process.returncode == 130


def test_an_unwritable_folder_is_reported_before_any_solve(cli, tmp_path):
    (tmp_path / "file").touch()
    outcome = cli("demo", "-o", tmp_path / "file")
    assert (outcome.status, outcome.out, "cannot write" in outcome.err) == (2, "", True)

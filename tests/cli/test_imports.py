"""Once its kernels are compiled, a command loads no library that its work does not need."""

import subprocess
import sys

import pytest

from tilewright import jigsaw
from tilewright.artwork import paint


@pytest.mark.parametrize(
    "command",
    [
        "klotski solve 身先士卒",
        "jigsaw cut sheet.png --piece 28 -o again.png",
        "jigsaw solve sheet.png -o solved.png",
    ],
)
def test_a_warm_command_imports_no_opencv(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    jigsaw.cut(paint("lake", 224, 168), piece=28, seed=0).save("sheet.png")
    assert cli(*command.split()).status == 0
    traced = [sys.executable, "-X", "importtime", "-m", "tilewright", *command.split()]
    imports = subprocess.run(traced, capture_output=True, text=True, check=True).stderr
    assert "tilewright.cli.main" in imports
    assert "cv2" not in imports

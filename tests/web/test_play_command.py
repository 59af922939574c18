import signal
import subprocess
import sys
from urllib.parse import urlsplit

import httpx
import pytest

from tests.web.support import PATIENCE_SECONDS
from tilewright import jigsaw, klotski, sliding
from tilewright.web.server import warm_up


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_play_prints_a_link_that_works_and_stops_on_ctrl_c():
    command = [sys.executable, "-m", "tilewright", "play", "--port", "0", "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            link = process.stdout.readline().split()[-1]
            assert link.startswith("http://127.0.0.1:")
            assert "Tilewright" in httpx.get(link, timeout=PATIENCE_SECONDS, trust_env=False).text
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE_SECONDS) == 130
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()


def test_a_port_in_use_is_explained(cli, address):
    outcome = cli("play", "--no-open", "--port", urlsplit(address).port)
    assert outcome.status == 2
    assert "in use" in outcome.err


@pytest.mark.parametrize(("option", "value"), [("--port", 70000), ("--port", -1), ("--host", "")])
def test_a_bad_address_is_explained(cli, option, value):
    outcome = cli("play", "--no-open", option, value)
    assert outcome.status == 2
    assert option in outcome.err


def test_warming_up_runs_all_three_solvers(monkeypatch):
    statuses = {}
    for puzzle in (jigsaw, klotski, sliding):

        def solve(*args, real=puzzle.solve, name=puzzle.__name__, **options):
            statuses.setdefault(name, real(*args, **options).status)

        monkeypatch.setattr(puzzle, "solve", solve)
    warm_up()
    assert list(statuses.values()) == ["solved"] * 3

"""What all commands have in common."""

import io
import os
import pty
import signal
import subprocess
import sys

import pytest

import tilewright
from tilewright import sliding
from tilewright.cli.main import COMMANDS

COMMAND = [sys.executable, "-m", "tilewright"]
ONE_MOVE, UNSOLVABLE, MALFORMED = "1 2/0 3", "2 1/3 0", "1 1/3 0"


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        *([name, "--help"] for name in COMMANDS),
        ["klotski", "levels"],
        ["sliding", "check", ONE_MOVE],
    ],
    ids=" ".join,
)
def test_light_commands_do_not_import_numba(arguments):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tilewright.cli.main" in imports
    assert "numba" not in imports


def test_version_and_usage(cli):
    assert cli("--version").out == f"tilewright {tilewright.__version__}\n"
    assert cli("sudoku").status == cli("sliding", "solve").status == 2


@pytest.mark.parametrize(
    ("boards", "status", "statuses"),
    [
        ([ONE_MOVE, UNSOLVABLE], 3, ["solved", "unsolvable"]),
        ([UNSOLVABLE, MALFORMED, ONE_MOVE], 2, ["unsolvable", "error", "solved"]),
        (["missing.txt", ONE_MOVE], 2, ["error", "solved"]),
    ],
)
def test_every_board_gets_its_line_and_bad_input_outranks_the_rest(cli, boards, status, statuses):
    outcome = cli("sliding", "solve", *boards, "--json")
    assert (outcome.status, [record["status"] for record in outcome.records]) == (status, statuses)


def test_shuffles_can_be_piped_into_solve(cli, monkeypatch):
    shuffled = cli("sliding", "shuffle", "--rows", 2, "--cols", 3, "--count", 3, "--json")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(shuffled.out.encode("utf-16"))))
    solved = cli("sliding", "solve", "-", "--json").records
    assert [r["board"]["tiles"] for r in solved] == [r["tiles"] for r in shuffled.records]


def test_a_users_text_cannot_drive_the_terminal(cli, tmp_path):
    (tmp_path / "a\x1b[2J.txt").write_text(MALFORMED)
    errors = cli("sliding", "solve", tmp_path / "a\x1b[2J.txt").err
    assert "\x1b" not in errors
    assert r"a\x1b[2J.txt" in errors


def test_chinese_output_survives_an_ascii_terminal():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    listing = subprocess.check_output([*COMMAND, "klotski", "levels"], env=environment)
    assert "横刀立马".encode("ascii", "backslashreplace") in listing


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("klotski levels", "cannot write the output: no space left on device"),
        ("klotski levels --json", "cannot write the output: no space left on device"),
        ("klotski generate --moves 0 --json", "moves must be at least 1, not 0"),
    ],
)
def test_a_full_standard_output_is_a_clear_error(arguments, message):
    command = ["sh", "-c", '"$@" > /dev/full', "sh", *COMMAND, *arguments.split()]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert finished.returncode == 2
    assert finished.stderr == f"error: {message}\n"


def test_a_terminal_shows_progress_and_ctrl_c_gives_the_best_so_far():
    board = sliding.shuffle(8, 8, seed=1)
    for limit in (None, 0.3):  # Compiles what the command will need. A limit alone stops too soon.
        sliding.solve(board, time_limit=limit)
    screen, terminal = pty.openpty()
    command = [*COMMAND, "sliding", "solve", str(board), "--time-limit", "600", "--json"]
    environment = os.environ | {"TERM": "xterm"}
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment)
    os.close(terminal)
    shown = b""
    while b"length" not in shown:
        shown += os.read(screen, 999)
    process.send_signal(signal.SIGINT)
    output = process.communicate(timeout=60)[0]
    os.close(screen)
    assert (process.returncode, b'"status": "solved"' in output) == (130, True)


def test_the_first_run_says_that_it_compiles_and_can_be_interrupted(tmp_path):
    environment = os.environ | {"TILEWRIGHT_CACHE": str(tmp_path)}
    command = [*COMMAND, "klotski", "solve", "横刀立马"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        assert "Compiling" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130


@pytest.mark.parametrize(
    ("command", "status", "out", "err"),
    [
        ("sliding check 1,2/0,3 >&-", 2, "", "standard output is closed"),
        ("sliding check - <&-", 2, "", "standard input: it is closed"),
        ("--version >/dev/full", 2, "", "no space"),
        ("sliding --help >/dev/full", 2, "", "no space"),
        ("sliding solve 1,2/0,3 nonsense --json 2>&-", 2, '"length": 1', ""),
        ("sliding solve nonsense 1,2/0,3 --json 2>/dev/full", 2, '"length": 1', ""),
        ("klotski solve 横刀立马 --lang zh", 0, "曹操", ""),
    ],
)
def test_streams_that_are_closed_full_or_narrow(command, status, out, err):
    line = f'NUMBA_DISABLE_JIT=1 PYTHONIOENCODING=cp1252 "$0" -m tilewright {command}'
    done = subprocess.run(["sh", "-c", line, sys.executable], capture_output=True, encoding="utf-8")
    assert (done.returncode, out in done.stdout, err in done.stderr) == (status, True, True), done
    assert "Traceback" not in done.stderr

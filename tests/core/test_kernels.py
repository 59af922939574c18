import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from llvmlite import binding as llvm

import tilewright
from tilewright.core.jit import entries, rng, with_loader
from tilewright.core.jit.arguments import flatten
from tilewright.core.jit.fingerprints import fingerprint
from tilewright.core.jit.intrinsics import leading_zeros, popcount, prefetch, trailing_zeros
from tilewright.core.jit.kernels import inner, kernel


@kernel
def count_bits(words, index):
    prefetch(words, index)
    return popcount(words[index]), trailing_zeros(words[index]), leading_zeros(words[index])


@kernel
def draw(state, words, dice, fractions):
    for index in range(len(words)):
        words[index] = rng.random_word(state)
    for index in range(len(dice)):
        dice[index] = rng.random_below(state, 6)
        fractions[index] = rng.random_fraction(state)


def adder(amount):
    @kernel
    def add(value):
        return value + amount

    return add


def test_bit_counts():
    words = np.array([0, 1, 0b101000, 2**63, 2**64 - 1], np.uint64)
    expected = [(0, 64, 64), (1, 0, 63), (2, 3, 58), (1, 63, 0), (64, 0, 0)]
    assert [count_bits(words, index) for index in range(5)] == expected


def test_the_generator_is_splitmix64_and_its_draws_are_even():
    words, dice, fractions = np.zeros(2, np.uint64), np.zeros(60_000, int), np.zeros(60_000)
    draw(np.zeros(1, np.uint64), words, dice, fractions)
    assert words.tolist() == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]
    assert np.bincount(dice) == pytest.approx([10_000] * 6, rel=0.04)
    assert np.histogram(fractions, 6, (0, 1))[0] == pytest.approx([10_000] * 6, rel=0.04)


def test_streams_repeat_and_differ_by_purpose():
    assert rng.stream(1, 0)[0] == rng.stream(1, 0)[0] != rng.stream(1, 1)[0]


def test_kernels_from_one_factory_stay_apart():
    assert (adder(1)(10), adder(5)(10)) == (11, 15)


class Ruler(NamedTuple):
    marks: np.ndarray
    scale: float


@inner
def last_mark(ruler):
    marks, scale = ruler
    return marks[-1, -1] * scale * ruler[-1] / ruler.scale


@kernel
def read_off(rulers, offset=0, absent=None):
    return last_mark(rulers[0]) + last_mark(rulers[1]) + offset, absent is None


@kernel
def same(value):
    return value


@kernel
def total(start, stop, step):
    result = 0
    for number in range(start, stop, step):
        result += number
    return result


def test_arguments_of_every_kind_arrive_whole():
    marks = np.arange(12, dtype=np.int16).reshape(3, 4)
    rulers = Ruler(marks, 0.5), Ruler(marks.T[:2, ::-1], np.float32(2))
    assert read_off(rulers) == (11 * 0.5 + 1 * 2, True)
    assert read_off(rulers, offset=np.int8(-3), absent=1) == (4.5, False)
    for value in (None, True, -(2**63), 2**64 - 1, np.uint8(200), 0.1, (1, 2.5, False)):
        assert same(value) == value


@kernel
def checked(number):
    if number < 0:
        raise OverflowError("the number is negative")


def test_an_exception_keeps_its_type_and_message():
    assert total(0, 10, 3) == 18
    with pytest.raises(ValueError, match="must not be zero"):
        total(0, 10, 0)
    with pytest.raises(OverflowError, match="the number is negative"):
        checked(-1)


@kernel
def doubled_sum(numbers):
    result = 0
    for number in numbers:
        result += 2 * number
    return result


def test_an_unaligned_array_is_a_kind_of_its_own():
    aligned = np.arange(100)
    unaligned = np.frombuffer(bytearray(b"-" + aligned.tobytes()), aligned.dtype, offset=1)
    assert flatten([aligned], []) != flatten([unaligned], [])
    assert doubled_sum(aligned) == doubled_sum(unaligned) == 9900


def test_a_constant_slice_is_part_of_the_fingerprint():
    def function():
        return 1

    digests = set()
    for constant in (slice(1, 2), slice(1, 3)):  # Python 3.14 compiles `a[1:2]` so.
        function.__code__ = function.__code__.replace(co_consts=(None, constant))
        digests.add(fingerprint(function))
    assert len(digests) == 2


@pytest.fixture
def probe(tmp_path):
    """Runs a kernel, in a new process, that reaches a constant by way of a package's names."""
    package = tmp_path / "tilewright"
    shutil.copytree(Path(tilewright.__file__).parent / "core", package / "core")
    (package / "__init__.py").touch()
    (package / "parts").mkdir()
    (package / "parts/__init__.py").write_text("from .callee import value")
    (package / "parts/callee.py").write_text(
        "from tilewright.core.jit.kernels import inner\n"
        "from . import constant\n"
        "value = inner(lambda: constant.VALUE)"
    )
    (package / "probe.py").write_text(
        "import sys\n"
        "from tilewright.core.control import Run\n"
        "from tilewright.core.jit.kernels import kernel\n"
        "from tilewright.parts import value\n"
        "with Run(progress=lambda report: print(report.stage)):\n"
        "    print(kernel(lambda: value())(), *{'numba'} & set(sys.modules))\n"
    )

    def run(value, **variables):
        (package / "parts/constant.py").write_text(f"VALUE = {value}")
        usual = {"TILEWRIGHT_CACHE": "cache", "PYTHONDONTWRITEBYTECODE": "1"}
        command, environment = [sys.executable, "-m", "tilewright.probe"], os.environ | usual
        done = subprocess.run(
            command, cwd=tmp_path, env=environment | variables, text=True, capture_output=True
        )
        return done.stdout.strip().replace("\n", " ") if done.returncode == 0 else done.stderr

    return run


def test_the_cache_follows_what_a_kernel_reaches_and_survives_damage(probe, tmp_path):
    assert probe(1) == "compiling 1 numba"
    assert probe(1) == probe("1  # A comment changes nothing.") == "1"
    assert probe(2) == "compiling 2 numba"
    for entry in (tmp_path / "cache" / "kernels").iterdir():
        entry.write_bytes(entry.read_bytes()[:-9] + b"\xff" * 9)
    assert probe(2) == "compiling 2 numba"
    for entry in (tmp_path / "cache" / "kernels").iterdir():
        entry.write_bytes(hashlib.sha256(b"{}\n").digest() + b"{}\n")
    assert probe(2) == "compiling 2 numba"
    assert probe(2, TILEWRIGHT_CACHE="tilewright/probe.py/unwritable") == "compiling 2 numba"


def test_a_disabled_compiler_is_named(probe):
    assert "unset NUMBA_DISABLE_JIT" in probe(1, NUMBA_DISABLE_JIT="1")


def test_numbas_settings_are_obeyed_and_kept_apart(probe):
    for settings in ({}, {"NUMBA_DEBUGINFO": "1"}, {"NUMBA_CPU_NAME": "generic"}):
        assert probe(1, **settings) == "compiling 1 numba"


def test_the_processor_that_is_named_is_compiled_for(monkeypatch):
    module = llvm.parse_assembly(
        "define double @f(double %a) {\n %b = fadd double %a, %a\n ret double %b\n}"
    )
    for name, has_avx in (("generic", False), ("haswell", True)):
        monkeypatch.setenv("NUMBA_CPU_NAME", name)
        assert ("vaddsd" in with_loader.target_machine().emit_assembly(module)) == has_avx


def test_entries_go_when_they_have_long_been_unused(probe, tmp_path):
    folder = tmp_path / "cache" / "kernels"
    probe(1)
    (used,) = folder.iterdir()
    (folder / "old.bin").touch()
    (folder / "older" / "inner").mkdir(parents=True)
    for entry in folder.iterdir():
        os.utime(entry, (0, 0))
    assert (probe(1), probe(2)) == ("1", "compiling 2 numba")
    assert used.exists()
    assert len(list(folder.iterdir())) == 2


def test_njit_has_a_cache_that_follows_what_a_kernel_reaches(probe):
    outputs = [probe(value, TILEWRIGHT_JIT="njit") for value in (1, 1, 2)]
    assert outputs == ["compiling 1 numba", "1 numba", "compiling 2 numba"]


def test_an_untested_platform_or_numba_gets_njit(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("platform.machine", lambda: "arm64")
        assert not entries.loader_is_tested_here()
    monkeypatch.setattr(entries, "_numba_version_file", lambda: b'"version": "0.69.0"')
    assert not entries.loader_is_tested_here()


def test_njit_passes_these_tests_too():
    chosen = "bit_counts or splitmix64 or factory or arrive_whole or exception or unaligned"
    command = [sys.executable, "-m", "pytest", "-q", __file__, "-k", chosen]
    environment = os.environ | {"TILEWRIGHT_JIT": "njit"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert "6 passed" in done.stdout, done.stdout


def test_the_loader_solves_as_njit_does(cli):
    arguments = ["klotski", "solve", "横刀立马", "--json"]
    environment = os.environ | {"TILEWRIGHT_JIT": "njit"}
    by_njit = subprocess.check_output(
        [sys.executable, "-m", "tilewright", *arguments], env=environment
    )
    assert cli(*arguments).records[0]["moves"] == json.loads(by_njit)["moves"]


FORKING = """
import os, sys, threading, time
from tilewright.core.control import Run
from tilewright.core.jit.kernels import kernel

def compile_one():
    with Run(progress=lambda _: compiling.set()):
        kernel(lambda: 1)()

compiling = threading.Event()
threading.Thread(target=compile_one).start()
compiling.wait()
while "numba" not in sys.modules:
    time.sleep(0.001)
if os.fork() == 0:
    import signal
    signal.alarm(60)
    os._exit(kernel(lambda: 7)())
sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
"""


def test_a_child_forked_during_a_compile_can_compile(tmp_path):
    environment = os.environ | {"TILEWRIGHT_CACHE": str(tmp_path)}
    assert (
        subprocess.run([sys.executable, "-c", FORKING], env=environment, timeout=90).returncode == 7
    )

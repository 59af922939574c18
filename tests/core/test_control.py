import threading

import pytest

from tilewright import InputError, Progress
from tilewright.core import control
from tilewright.core.control import Run, current_run


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 100.0

        def perf_counter(self):
            return self.now

    monkeypatch.setattr(control, "time", Clock())
    return control.time


def test_untimed_work_counts_against_neither_this_run_nor_the_outer_one(clock):
    with Run(time_limit=10) as outer, Run(time_limit=3) as run:
        clock.now += 1
        with run.untimed(), run.untimed():
            clock.now += 50
            assert not run.should_stop()
        assert (run.seconds, outer.seconds, run.seconds_left) == (1, 1, 2)
        clock.now += 2
        assert (run.should_stop(), run.interrupted, outer.should_stop()) == (True, False, False)
        assert str(run.stop_reason) == "reached the time limit of 3 s"


def test_an_inner_run_hears_the_outer_stop_and_reports_to_its_listener():
    heard, stop = [], threading.Event()
    with Run(progress=heard.append, stop=stop), Run() as run:
        run.report("searching", 0.5, depth=3)
        stop.set()
        assert run.should_stop()
    assert heard == [Progress("searching", 0.5, {"depth": 3})]


def test_reports_are_thinned_but_a_new_stage_always_gets_through(clock):
    heard = []
    run = Run(progress=lambda report: heard.append(report.stage))
    for stage, seconds in [("a", 0), ("a", 0.01), ("b", 0), ("b", 0.1)]:
        clock.now += seconds
        run.report(stage)
    assert heard == ["a", "b", "b"]


@pytest.mark.parametrize("threads", [1, 3])
def test_map_keeps_the_order_and_the_run(threads):
    with Run(threads=threads) as run:
        assert run.map(lambda n: (n, current_run()), range(9)) == [(n, run) for n in range(9)]


def test_a_failure_on_one_thread_stops_the_others():
    def work(number):
        while number == 0 and not current_run().should_stop():
            pass
        return 1 / (number - 1)

    with pytest.raises(ZeroDivisionError), Run(threads=2) as run:
        run.map(work, range(2))


@pytest.mark.parametrize(
    ("option", "value"),
    [
        *(("seed", value) for value in (-1, 1.5, "1", True, 2**64)),
        *(("time_limit", value) for value in (0, -1, float("nan"), float("inf"), "1", 10**400)),
        *(("threads", value) for value in (0, 2.5, 10**6)),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_options_are_named(option, value):
    with pytest.raises(InputError, match=option.replace("_", " ")):
        Run(**{option: value})

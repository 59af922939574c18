import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import warnings
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from unittest.mock import Mock

import numpy as np
import pytest
from PIL import Image

from tests.screenshots.scenes import game
from tilewright import InputError, OutputError, TilewrightError, jigsaw, sliding
from tilewright.artwork import paint
from tilewright.jobs import dispatch, ledger, run_batch, tasks, workers

EASY = {"id": "easy", "puzzle": "sliding", "text": "1 2 3/4 5 6/7 0 8"}
HARD = {"id": "hard", "puzzle": "sliding", "text": "867254301", "options": {"method": "optimal"}}


@pytest.fixture
def jobs(tmp_path):
    return tmp_path / "jobs.jsonl"


@pytest.fixture
def results(tmp_path):
    return tmp_path / "results.jsonl"


def write(path, *lines, encoding="utf-8", newline="\n"):
    texts = (
        x if isinstance(x, str) else json.dumps(x, ensure_ascii=encoding == "utf-8") for x in lines
    )
    path.write_bytes("".join(text + newline for text in texts).encode(encoding))


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def by_id(path):
    lines = lines_of(path)
    named = {line["id"]: line for line in lines}
    assert len(named) == len(lines)
    return named


def on_threads(jobs, results, **options):
    with ThreadPoolExecutor(2) as executor:
        return run_batch(jobs, results, executor=executor, **options)


def shuffles(count):
    boards = (sliding.shuffle(3, 3, seed=seed) for seed in range(count))
    return [{"id": n, "puzzle": "sliding", "text": str(board)} for n, board in enumerate(boards)]


def wait_for_lines(path, count, process):
    while not path.exists() or path.read_bytes().count(b"\n") < count:
        assert process.poll() is None
        time.sleep(0.005)


def start_batch(jobs, results, *options):
    command = [sys.executable, "-m", "tilewright", "batch", jobs, "-o", results, *options]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_mixed_jobs_on_local_workers(cli, tmp_path, jobs, results):
    picture = paint("lake", 160, 120)
    puzzle = jigsaw.cut(picture, piece=40, seed=1)
    puzzle.save(tmp_path / "sheet.png")
    puzzle.save(tmp_path / "pieces")
    (tmp_path / "level.txt").write_bytes("张曹曹赵/张曹曹赵/马关关黄/马兵兵黄/兵..兵".encode("gbk"))
    write(
        jobs,
        HARD | {"options": {"animate": "out/hard.gif", "picture": "sheet.png"}},
        {"id": "file", "puzzle": "klotski", "path": "level.txt", "options": {"metric": "steps"}},
        {"id": "name", "puzzle": "klotski", "text": "横刀立马"},
        {"id": "never", "puzzle": "sliding", "text": "2 1/3 0"},
        {"id": "sheet", "puzzle": "jigsaw", "path": "sheet.png", "options": {"output": "a.png"}},
        {"id": "folder", "puzzle": "jigsaw", "path": "pieces", "options": {"output": "b.png"}},
    )
    outcome = cli("batch", jobs, "-o", results, "--workers", 2, "--json")
    assert outcome.status == 3
    assert outcome.records[0].items() >= {"jobs": 6, "solved": 5, "unsolvable": 1}.items()
    lines = by_id(results)
    assert [lines[name]["length"] for name in ("hard", "file", "name")] == [31, 116, 81]
    for name in ("a.png", "b.png"):
        assert np.array_equal(Image.open(tmp_path / name), picture)
    with Image.open(tmp_path / "out/hard.gif") as animation:
        assert animation.n_frames > 31


@pytest.mark.parametrize(
    ("job", "cause"),
    [
        ('{"id": "x", "puzzle"', "line 1: the JSON is malformed"),
        ("[1, 2]", "one JSON object"),
        ("[" * 100_000, "nested"),
        ('"' + "x" * 5_000_000 + '"', "limit of 4 MB"),
        ({"puzzle": "sliding", "text": "1 2/3 0"}, 'needs an "id"'),
        (HARD | {"puzzle": "chess"}, "jigsaw, klotski, sliding"),
        (HARD | {"path": "board.txt"}, 'either "text" or "path"'),
        (HARD | {"option": {}}, "did you mean 'options'"),
        (HARD | {"version": 2}, "upgrade"),
        (HARD | {"options": {"time-limit": 1}}, "did you mean 'time_limit'"),
        (HARD | {"options": {"seed": "one"}}, "seed must be a whole number"),
        (HARD | {"options": {"animate": "jobs.jsonl"}}, ".gif"),
        (HARD | {"text": "1 1/3 0"}, "tile 1"),
        (HARD | {"text": "jobs.jsonl"}, "no board"),
        ({"id": 1, "puzzle": "sliding", "path": "missing.txt"}, "no such file"),
        ({"id": 1, "puzzle": "jigsaw", "path": "a\0b"}, "null"),
        ({"id": 1, "puzzle": "jigsaw", "path": "a" * 300}, "too long"),
        ({"id": 1, "puzzle": "klotski", "path": "\ud800"}, "cannot read"),
        ({"id": 1, "puzzle": "sliding", "path": "/dev/zero"}, "no regular file"),
        (HARD | {"options": {"animate": 3}}, "must be a file name"),
        ({"id": 1, "puzzle": "jigsaw", "path": "jobs.jsonl"}, "not a PNG"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_job_gets_an_error_line_and_the_rest_go_on(jobs, results, job, cause):
    write(jobs, job, EASY)
    summary = on_threads(jobs, results)
    assert (summary.solved, summary.error) == (1, 1)
    assert [cause in line["message"] for line in lines_of(results) if "message" in line] == [True]
    before = results.read_bytes()
    assert on_threads(jobs, results).resumed == 2
    assert results.read_bytes() == before


def test_a_repeated_id_does_not_hide_the_first_result(jobs, results):
    write(jobs, EASY, HARD | {"id": "easy"})
    on_threads(jobs, results)
    lines = by_id(results)
    assert lines["easy"]["length"] == 1
    assert "already used on line 1" in lines[None]["message"]


def test_an_output_never_replaces_the_input(tmp_path, jobs, results):
    (tmp_path / "a.png").write_bytes(b"precious")
    write(jobs, {"id": 1, "puzzle": "jigsaw", "path": "a.png", "options": {"output": "./a.png"}})
    on_threads(jobs, results)
    assert "would replace the input" in by_id(results)[1]["message"]
    assert (tmp_path / "a.png").read_bytes() == b"precious"
    with pytest.raises(OutputError, match="would replace the input"):
        run_batch(jobs, jobs)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "gb18030"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_jobs_files_as_windows_saves_them(jobs, results, encoding, newline):
    level = {"id": "华容道", "puzzle": "klotski", "text": "横刀立马"}
    write(jobs, "# my jobs", EASY, "", level, encoding=encoding, newline=newline)
    on_threads(jobs, results)
    assert {name: line["length"] for name, line in by_id(results).items()} == {
        "easy": 1,
        "华容道": 81,
    }


@pytest.mark.parametrize("content", [b"", b"\n\n", b"\x89PNG\r\n\x1a\n\0\0", b"a,b\n1,2\n"])
def test_a_file_without_jobs_is_refused(jobs, results, content):
    jobs.write_bytes(content)
    with pytest.raises(InputError, match="holds no jobs"):
        run_batch(jobs, results)
    assert not results.exists()


def test_the_summary_counts_results_that_are_not_sure(cli, tmp_path, jobs, results):
    noise = np.random.default_rng(0).integers(0, 256, (80, 120, 3), np.uint8)
    Image.fromarray(noise).save(tmp_path / "noise.png")
    write(jobs, EASY, {"id": 2, "puzzle": "jigsaw", "path": "noise.png", "options": {"piece": 20}})
    assert on_threads(jobs, results).to_dict()["not_sure"] == 1
    assert by_id(results)[2]["sure"] is False
    assert "Not sure of 1 result. 2 were done before" in cli("batch", jobs, "-o", results).out


def test_resuming_mends_a_line_torn_at_any_byte(jobs, results):
    write(jobs, EASY, HARD)
    on_threads(jobs, results)
    whole = results.read_bytes()
    first_line = whole.index(b"\n") + 1
    for size in [
        *range(24),
        *range(24, len(whole), 37),
        first_line - 1,
        first_line,
        len(whole) - 1,
    ]:
        results.write_bytes(whole[:size])
        assert on_threads(jobs, results).resumed == whole[: size + 1].count(b"\n")
        assert {name: line["length"] for name, line in by_id(results).items()} == {
            "easy": 1,
            "hard": 31,
        }


def test_resuming_notices_edited_jobs_and_files_and_keeps_the_rest(tmp_path, jobs, results):
    from_file = {"id": "file", "puzzle": "sliding", "path": "board.txt"}
    write(jobs, EASY, HARD, from_file, "oops", HARD | {"id": "gone"})
    on_threads(jobs, results)
    before = by_id(results)
    (tmp_path / "board.txt").write_text("1 2/0 3")
    write(jobs, dict(reversed(HARD.items())), EASY | {"text": "1 2 3/4 5 6/0 7 8"}, from_file)
    assert on_threads(jobs, results).resumed == 1
    after = by_id(results)
    assert (after["hard"], after["gone"]) == (before["hard"], before["gone"])
    assert (after["easy"]["length"], after["file"]["length"], len(after)) == (2, 1, 4)
    (tmp_path / "board.txt").unlink()
    assert on_threads(jobs, results).resumed == 3


def test_results_of_version_1_are_resumed(jobs, results):
    write(jobs, EASY)
    write(results, {"id": "easy", "hash": "2f4027c5b4ea6d7d", "version": 1, "status": "solved"})
    assert on_threads(jobs, results).resumed == 1


@pytest.mark.parametrize(
    "content",
    ["my notes", '{"a": 1}\n', "{\n}\n", "{ buy milk", '{"id": 7, "note": "unfini', '{"idea'],
)
def test_someone_elses_file_is_left_alone(jobs, results, content):
    write(jobs, EASY)
    results.write_text(content)
    with pytest.raises(OutputError, match="line 1 is not a batch result"):
        run_batch(jobs, results)
    assert results.read_text() == content


def test_two_batches_cannot_share_a_results_file(monkeypatch, jobs, results):
    write(jobs, EASY)
    with ledger.claimed(results):
        monkeypatch.setenv("TMPDIR", str(jobs.parent))
        assert "another batch" in start_batch(jobs, results).communicate()[1]
    on_threads(jobs, results)
    assert sorted(jobs.parent.iterdir()) == [jobs, results]


def test_a_screenshot_and_its_reference_are_inputs_of_a_job(tmp_path, jobs, results):
    shot = game()
    shot.image.save(tmp_path / "shot.png")
    shot.picture.save(tmp_path / "whole.png")
    options = {"reference": "whole.png", "animate": "moves.gif", "metric": "multi"}
    write(jobs, {"id": 1, "puzzle": "sliding", "path": "shot.png", "options": options})
    assert on_threads(jobs, results).solved == 1
    line = by_id(results)[1]
    assert (line["board"]["tiles"], line["sure"]) == (list(shot.board.tiles), True)
    assert Image.open(tmp_path / "moves.gif").n_frames > line["length"]
    assert on_threads(jobs, results).resumed == 1
    shot.picture.resize((200, 200)).save(tmp_path / "whole.png")
    assert on_threads(jobs, results).resumed == 0


def test_a_job_writes_each_of_its_pictures(tmp_path, jobs, results):
    for name in ("lake", "koi"):
        jigsaw.cut(paint(name, 320, 240), piece=40, seed=1).save(tmp_path / name)
    for piece in (tmp_path / "koi").iterdir():
        piece.rename(tmp_path / "lake" / f"koi-{piece.name}")
    options = {"pictures": "2", "output": "out.png"}
    write(jobs, {"id": 1, "puzzle": "jigsaw", "path": "lake", "options": options})
    assert on_threads(jobs, results).solved == 1
    assert sorted(path.name for path in tmp_path.glob("out*")) == ["out-1.png", "out-2.png"]


def groups_sent(jobs, results):
    """The size of each group of jobs, and how many jobs were without a result as it was sent."""
    sizes, held = [], []

    class Watched(ThreadPoolExecutor):
        def submit(self, work, group):
            assert {task.most_threads for task in group} == {1}
            sizes.append(len(group))
            held.append(sum(sizes) - len(lines_of(results)))
            return super().submit(work, group)

    with Watched(2) as executor:
        summary = run_batch(jobs, results, executor=executor, workers=2)
    assert summary.solved == summary.jobs == len(by_id(results))
    return sizes, held


def with_seconds(monkeypatch, seconds_of):
    """Jobs take no real time, and the workers' clock goes by `seconds_of` a job's text."""
    clock = threading.local()

    def solve(task):
        clock.now = getattr(clock, "now", 0) + seconds_of(task.source)
        return tasks.Answer({"status": "solved"})

    monkeypatch.setattr(tasks, "_solve", solve)
    monkeypatch.setattr(tasks, "time", Mock(perf_counter=lambda: getattr(clock, "now", 0)))


@pytest.mark.parametrize(("seconds", "largest"), [(1, 1), (0.007, 4), (0, 32)])
def test_jobs_go_in_groups_by_their_speed_and_few_are_held(
    monkeypatch, jobs, results, seconds, largest
):
    with_seconds(monkeypatch, lambda _: seconds)
    write(jobs, *(EASY | {"id": number} for number in range(400)))
    sizes, held = groups_sent(jobs, results)
    assert max(sizes) == largest
    assert max(held) <= 6 * largest


def test_jobs_behind_a_slow_one_are_handed_back(monkeypatch, jobs, results):
    with_seconds(monkeypatch, lambda text: text == "slow")
    write(jobs, *(EASY | {"id": n, "text": "slow" if n == 50 else "quick"} for n in range(200)))
    assert sum(groups_sent(jobs, results)[0]) > 200


def test_outputs_are_checked_against_every_job(tmp_path, jobs, results):
    puzzle = jigsaw.cut(paint("lake", 80, 80), piece=40, seed=1)
    puzzle.save(tmp_path / "later.png")
    puzzle.save(tmp_path / "pieces")
    sheet = (tmp_path / "later.png").read_bytes()
    (tmp_path / "link").symlink_to(tmp_path)
    names = ["link/later.png", "pieces/new.png", "same.gif", "./same.gif"]
    writers = [EASY | {"id": n, "options": {"animate": name}} for n, name in enumerate(names)]
    readers = [{"id": name, "puzzle": "jigsaw", "path": name} for name in ("later.png", "pieces")]
    expected = ["output_is_input", "output_among_pieces", None, "output_twice"]
    for order in (writers, writers[::-1]):  # On resuming, a finished job keeps its output.
        write(jobs, *order, *readers)
        assert on_threads(jobs, results).solved == 3
        assert [by_id(results)[number].get("code") for number in range(4)] == expected
    assert (tmp_path / "later.png").read_bytes() == sheet


def test_an_output_that_cannot_be_written_stops_no_other_job_and_is_tried_again(
    tmp_path, jobs, results
):
    write(jobs, EASY | {"options": {"animate": "full.gif"}}, HARD)
    (tmp_path / "full.gif").symlink_to("/dev/full")
    assert on_threads(jobs, results).solved == 1
    assert "no space" in by_id(results)["easy"]["message"]
    (tmp_path / "full.gif").unlink()
    summary = on_threads(jobs, results)
    assert (summary.resumed, summary.solved) == (1, 2)


@pytest.mark.parametrize("in_place", [False, True])
def test_a_results_file_that_is_changed_under_the_batch_is_noticed(jobs, results, in_place):
    write(jobs, *shuffles(40))

    class Editing(ThreadPoolExecutor):
        def submit(self, work, group):
            if len(lines := results.read_text().splitlines(keepends=True)) > 1:
                if not in_place:
                    results.unlink()
                results.write_text(lines[0])
            return super().submit(work, group)

    with Editing(1) as executor, pytest.raises(OutputError, match="changed or replaced"):
        run_batch(jobs, results, executor=executor, workers=1)
    assert on_threads(jobs, results).solved == len(by_id(results)) == 40


@pytest.mark.parametrize("indent", [None, 2])
def test_jobs_as_one_array_and_as_spreadsheets_write_them(jobs, results, indent):
    options = {"seed": "1", "time_limit": "60.5", "method": " Ｏptimal"}
    loose = HARD | {"puzzle": "SLIDING", "options": options}
    jobs.write_text(json.dumps([EASY, loose, 3], indent=indent))
    assert on_threads(jobs, results).solved == 2
    assert by_id(results)["hard"]["length"] == 31
    assert by_id(results)[None]["message"].startswith("item 3: ")
    assert on_threads(jobs, results).resumed == 3


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(workers.LocalWorkers, "_start", lambda _: None)
    monkeypatch.setattr(workers, "sys", Mock(platform="win32"))
    assert workers.LocalWorkers(128).count() == 61


def test_a_worker_that_is_killed_as_it_starts_is_replaced(monkeypatch, jobs, results):
    starts = iter([(os._exit, (1,)), (int, ())])

    def pool(count, context, *_):
        return ProcessPoolExecutor(count, context, *next(starts))

    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool)
    write(jobs, EASY)
    assert run_batch(jobs, results).solved == 1


def test_a_stopped_batch_resumes(jobs, results):
    write(jobs, *shuffles(30))
    stop = threading.Event()
    assert on_threads(jobs, results, stop=stop, progress=lambda _: stop.set()).unfinished > 0
    assert on_threads(jobs, results).solved == len(by_id(results)) == 30


class Poison:
    """Ends the process that unpickles it, as a job that crashes would."""

    def __reduce__(self):
        return os._exit, (1,)


@pytest.fixture
def job_5_kills_its_worker(monkeypatch):
    def make_task(job, sources, *rest):
        poisoned = sources._replace(puzzle=Poison())
        return tasks.make_task(job, poisoned if job.id == 5 else sources, *rest)

    monkeypatch.setattr(dispatch, "make_task", make_task)


@pytest.mark.usefixtures("job_5_kills_its_worker")
def test_only_the_job_that_kills_its_worker_is_blamed(jobs, results):
    write(jobs, *shuffles(20))
    summary = run_batch(jobs, results, workers=2)
    assert (summary.solved, summary.error) == (19, 1)
    assert "killed its worker" in by_id(results)[5]["message"]


@pytest.mark.usefixtures("job_5_kills_its_worker")
def test_a_broken_executor_of_the_callers_ends_the_batch_cleanly(jobs, results):
    write(jobs, *shuffles(20))
    executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with executor, pytest.raises(TilewrightError, match="resume"):
        run_batch(jobs, results, executor=executor)
    assert {line["status"] for line in lines_of(results)} == {"solved"}


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_the_same_command_resumes_after_a_kill(jobs, results, ending):
    write(jobs, *shuffles(3000))
    process = start_batch(jobs, results, "--workers", "2")
    wait_for_lines(results, 20, process)
    process.send_signal(ending)
    _, errors = process.communicate()  # This returns only once the workers have ended too.
    assert process.returncode == (130 if ending == signal.SIGINT else -ending)
    assert "Traceback" not in errors
    summary = run_batch(jobs, results, workers=1)
    assert 20 <= summary.resumed < summary.solved == len(by_id(results)) == 3000


def test_a_full_disk_leaves_only_whole_lines(jobs, results):
    write(jobs, *shuffles(40))
    run_batch(jobs, results.with_name("warm"), workers=1)
    limited = 'ulimit -f 4; exec "$0" -m tilewright batch "$1" -o "$2" --workers 1'
    command = ["sh", "-c", limited, sys.executable, jobs, results]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert (finished.returncode, "cannot write" in finished.stderr) == (2, True)
    assert 0 < len(lines_of(results)) < 40


def test_a_malformed_scheduler_address_is_named(jobs, results):
    pytest.importorskip("distributed")
    write(jobs, EASY)
    with pytest.raises(InputError, match="cannot reach a Dask scheduler at nonsense://"):
        run_batch(jobs, results, scheduler="nonsense://")


def test_a_dask_cluster_finishes_though_a_worker_is_killed(tmp_path, jobs, results):
    distributed = pytest.importorskip("distributed")
    write(jobs, *shuffles(3000), {"id": "file", "puzzle": "klotski", "path": "level.txt"})
    (tmp_path / "level.txt").write_text("BAAC/BAAC/DEEF/DGHF/I..J")
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", "scheduler.json"]

    def dask(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *local]
        return subprocess.Popen(command, cwd=elsewhere, stderr=subprocess.DEVNULL)

    cluster = [dask("scheduler", "--port", "0")]
    cluster += [dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
    try:
        with distributed.Client(scheduler_file=elsewhere / "scheduler.json", timeout=90) as client:
            client.wait_for_workers(2, timeout=90)
            address = client.scheduler.address
        process = start_batch(jobs, results, "--scheduler", address)
        wait_for_lines(results, 30, process)
        cluster[1].kill()
        assert results.read_bytes().count(b"\n") < 3000
        summary, errors = process.communicate(timeout=180)
        assert (process.returncode, "3,001 solved" in summary) == (0, True), errors
        assert len(by_id(results)) == 3001

        (tmp_path / "large.png").write_bytes(bytes(11_000_000))
        write(tmp_path / "large.jsonl", {"id": 1, "puzzle": "jigsaw", "path": "large.png"})
        with warnings.catch_warnings():
            warnings.filterwarnings("error", "Sending large graph")
            run_batch(tmp_path / "large.jsonl", tmp_path / "large.out", scheduler=address)
        assert by_id(tmp_path / "large.out")[1]["code"] == "not_picture"

        for mischief, found in [
            ("__version__ = '0.0.1'", "Tilewright 0.0.1"),
            ("__dict__.clear()", "no Tilewright"),
        ]:
            with distributed.Client(address) as client:
                client.run(exec, f"import tilewright; tilewright.{mischief}", {})
            with pytest.raises(InputError, match=f"worker at .* has {found}; install"):
                run_batch(jobs, tmp_path / "again.jsonl", scheduler=address)
    finally:
        for member in cluster:
            member.kill()
            member.wait()

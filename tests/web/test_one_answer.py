"""The library, the command, a job and the server give one answer to a picture."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from benchmarks.jigsaw.sheets import montage, text_page
from tests.screenshots.drawn import RUSH, blocks, numbered
from tests.screenshots.scenes import game
from tests.web.support import last_line, scene, upload
from tilewright import jigsaw
from tilewright.core.pictures import read_picture, write_picture
from tilewright.jobs import run_batch

SHEETS = {
    "photograph": lambda: jigsaw.cut(scene(), piece=64, seed=1).sheet,
    "another shape": lambda: montage(jigsaw.cut(scene(), piece=64, seed=1), 5),
    "print": lambda: jigsaw.cut(text_page(0, 24), cols=10, seed=1).sheet,
    "screenshot": lambda: read_picture(game(2, gap=False).image),
    "never scrambled": scene,
}


def answer(record):
    return {name: record[name] for name in ("status", "layout", "turns", "piece", "box", "sure")}


def as_a_job(folder, **job):
    (folder / "jobs.jsonl").write_text(json.dumps({"id": 1, "puzzle": "jigsaw", **job}))
    with ThreadPoolExecutor(1) as executor:
        run_batch(folder / "jobs.jsonl", folder / "results.jsonl", executor=executor)
    return json.loads((folder / "results.jsonl").read_text("utf-8"))


@pytest.mark.parametrize("name", SHEETS)
def test_every_front_end_agrees(name, cli, client, tmp_path):
    write_picture(path := tmp_path / "sheet.png", SHEETS[name]())
    expected = answer(jigsaw.solve(path).to_dict())
    assert answer(cli("jigsaw", "solve", str(path), "--json").records[0]) == expected
    assert answer(as_a_job(tmp_path, path=path.name)) == expected
    served = client.post("/api/jigsaw/solve", **upload([(path.name, path.read_bytes())]))
    assert answer(last_line(served)) == expected


@pytest.mark.parametrize(
    "picture", [numbered("1 2 3/4 . 6/7 5 8"), blocks(RUSH)], ids=["8", "rush"]
)
def test_the_server_reads_a_board_as_the_command_does(picture, cli, client, tmp_path):
    picture.save(path := tmp_path / "game.png")
    [record] = cli("solve", path, "--json").records
    served = client.post("/api/screenshot", **upload([(path.name, path.read_bytes())]))
    for name in ("kind", "board", "corners", "sure"):
        assert served.json()["reading"][name] == record[name]


def test_a_job_keeps_the_grid_and_the_layout_of_another_sheet(tmp_path):
    first = jigsaw.solve(jigsaw.cut(scene(), piece=(48, 64), seed=3).sheet)
    (tmp_path / "first.json").write_text(json.dumps(first.to_dict()))
    page = text_page(0)[:256, :384]
    write_picture(tmp_path / "page.png", jigsaw.cut(page, piece=(48, 64), seed=3).sheet)
    as_a_job(tmp_path, path="page.png", options={"keep": "first.json", "output": "out.png"})
    assert np.array_equal(read_picture(tmp_path / "out.png"), page)


def test_a_job_solves_a_table_of_pieces(tmp_path):
    made = jigsaw.cut(scene(), rows=2, cols=3, tabs=True, seed=1)
    made.save(tmp_path / "table.png")
    assert jigsaw.score(as_a_job(tmp_path, path="table.png"), made.key).perfect

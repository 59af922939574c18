"""Interlocking pieces and strips of paper, from photographs of a table."""

import json

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from benchmarks.jigsaw.cardboard import seams, seams_right, solve_real, with_some_pieces
from benchmarks.jigsaw.sheets import module_code, photograph, text_page
from tilewright import InputError, jigsaw
from tilewright.core.pictures import read_picture, to_rgb, write_picture
from tilewright.jigsaw.making.tabs import scattered
from tilewright.vision import curves

PHOTO = photograph("coffee.png")
CUT = jigsaw.cut(PHOTO, rows=3, cols=4, tabs=True, seed=1)


@pytest.fixture(scope="module")
def solved():
    return jigsaw.solve(CUT.sheet)


def photographed(shape, cells):
    """One seed makes one cut."""
    return scattered(PHOTO, shape, cells, np.random.default_rng(0)).pixels


def codes(result):
    return [note.code for note in result.advice]


def apart(picture, truth):
    ours, theirs = (
        cv2.resize(to_rgb(read_picture(p)), (60, 40), interpolation=cv2.INTER_AREA)
        for p in (picture, truth)
    )
    return np.abs(ours.astype(int) - theirs).mean()


def test_a_table_needs_no_option(solved):
    assert (solved.rows, solved.cols, solved.sure, solved.notes) == (3, 4, True, ())
    assert jigsaw.score(solved, CUT.key).perfect
    assert jigsaw.score(solved.to_dict(), CUT.key.to_dict()).perfect


def test_a_piece_that_is_turned_wrongly_does_not_score(solved):
    record = solved.to_dict()
    record["found"][0]["angle"] += 90
    assert jigsaw.score(record, CUT.key).direct == 11 / 12


@pytest.mark.parametrize("turn", range(4))
def test_the_box_says_which_way_is_up(turn):
    box = np.pad(np.rot90(PHOTO, turn), ((90, 30), (40, 40), (0, 0)), constant_values=200)
    result = jigsaw.solve(CUT.sheet, reference=box)
    assert apart(result.picture(), np.rot90(PHOTO, turn)) < 14
    for ours, true in zip(result.found, CUT.key.found, strict=True):
        assert np.hypot(*np.subtract(ours.centre, true.centre)) < 3
        assert abs((ours.angle - true.angle + 90 * turn + 180) % 360 - 180) < 4


def test_the_finished_puzzle_shows_no_background(solved):
    inner = np.asarray(solved.picture())[12:-12, 12:-12].astype(int)
    assert np.mean(inner[..., 2] > inner[..., 0] + 30) < 0.0005  # The cloth is violet.


def test_photographs_from_other_heights_and_angles():
    rng, tables, homes = np.random.default_rng(0), [], []
    for cells, scale in zip(np.split(rng.permutation(24), 3), (1, 0.8, 1.35), strict=True):
        pixels = photographed((4, 6), cells)
        tables.append(cv2.resize(pixels, None, fx=scale, fy=scale * rng.uniform(0.92, 1)))
        homes += cells.tolist()
    result = jigsaw.solve(tables)
    assert seams(np.take(homes, result.layout)) == seams(np.arange(24).reshape(4, 6))
    assert result.sure


def test_missing_pieces_leave_holes():
    result, ours, true = with_some_pieces(PHOTO, (4, 6), 0.9, seed=1)
    assert (ours, np.sum(np.array(result.layout) < 0)) == (true, 2)
    assert codes(result) == ["empty_cells"]


def test_what_is_left_of_a_puzzle_comes_back_in_groups():
    result, ours, true = with_some_pieces(PHOTO, (6, 9), 0.4, seed=2)
    assert (result.sure, codes(result)) == (False, ["in_groups"])
    assert len(ours & true) >= 0.9 * len(true)
    assert len(ours & true) >= 0.8 * len(ours)


def moved_towards_its_neighbour(solved, overlap):
    """The table with its second piece slid left, until it lies so many pixels over the first."""
    first, second = (thing.outline for thing in solved.pieces.table.things[:2])
    shift = next(n for n in range(300) if abs(second[:, None] - n - first).min() < 1) + overlap
    table = CUT.sheet.copy()
    own = curves.filled(second, table.shape)
    around = cv2.dilate(own, np.ones((21, 21))) > 0
    table = curves.spread(table, ~around)
    table[np.roll(own, -shift, axis=1) > 0] = CUT.sheet[own > 0]
    return table


def test_pieces_that_touch_are_parted(solved):
    result = jigsaw.solve(moved_towards_its_neighbour(solved, 1))
    assert seams(result.layout) == seams(solved.layout)


def test_pieces_that_overlap_are_marked(solved, tmp_path):
    result = jigsaw.solve(moved_towards_its_neighbour(solved, 70))
    assert (len(result.pieces), codes(result)[0]) == (10, "pieces_touch")
    result.save_guide(tmp_path / "guide")
    marked = read_picture(tmp_path / "guide" / "1-table.jpg").astype(int)
    assert np.sum(np.abs(marked - (235, 20, 50)).max(axis=2) < 25) > 1000


def test_pins_and_keep_hold(solved):
    assert jigsaw.solve(CUT.sheet, keep=solved.to_dict()).layout == solved.layout
    pinned = jigsaw.solve(solved.pieces, rows=3, cols=4, pins=[(solved.layout[0][0], 1, 1)])
    assert (pinned.layout[1][1], pinned.sure) == (solved.layout[0][0], False)


def test_strips_on_a_scanner_are_straightened_and_read_as_print():
    page, rng = Image.fromarray(to_rgb(text_page(0, 26))), np.random.default_rng(0)
    bed, order = Image.new("RGB", (1300, 1100), (30, 30, 34)), rng.permutation(10)
    for place, strip in enumerate(order):
        paper = page.crop((80 * strip, 0, 80 * strip + 80, 1000)).convert("RGBA")
        paper = paper.rotate(rng.uniform(-1, 1), Image.Resampling.BICUBIC, expand=True)
        bed.paste(paper, (30 + 125 * place, 40 + int(rng.integers(20))), paper)
    result = jigsaw.solve(bed)
    assert order[list(result.layout[0])].tolist() == list(range(10))
    assert all(min(each.angle, 360 - each.angle) < 1.2 for each in result.found)


@pytest.mark.parametrize("picture", [PHOTO, text_page(0, 60), module_code(0)], ids=range(3))
def test_other_pictures_are_no_tables(picture):
    assert jigsaw.solve(picture).found is None


def test_shapes_with_tabs_that_fit_nothing_are_no_jigsaw():
    page, rng = Image.new("L", (900, 700), 255), np.random.default_rng(0)
    for row, col in np.ndindex(5, 7):
        letter, font = rng.choice([*"HKXtfEF+"]), ImageFont.load_default(100)
        ImageDraw.Draw(page).text((40 + 120 * col, 130 * row), letter, 0, font, stroke_width=7)
    assert jigsaw.solve(page).found is None


def test_loose_insists_and_says_what_to_do():
    with pytest.raises(InputError, match="lay them apart on a plain cloth"):
        jigsaw.solve(np.full((300, 400, 3), 200, np.uint8), loose=True)


def test_the_command(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    for name, cells in zip(("a.jpg", "b.jpg"), np.split(rng.permutation(12), 2), strict=True):
        write_picture(name, photographed((3, 4), cells))
    line = ["jigsaw", "solve", "a.jpg", "b.jpg", "--guide", "guide", "--json"]
    (record,) = cli(*line).records
    assert [each["file"] for each in record["found"]] == 6 * ["a.jpg"] + 6 * ["b.jpg"]
    assert sorted(p.name for p in (tmp_path / "guide").iterdir()) == [
        "1-a.jpg",
        "2-b.jpg",
        "finished.png",
    ]
    assert cli(*line).records[0]["code"] == "folder_not_empty"


def test_a_job_writes_the_guide_and_names_the_photograph(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_picture("table.png", CUT.sheet)
    job = {"id": 1, "puzzle": "jigsaw", "path": "table.png", "options": {"guide": "marks"}}
    (tmp_path / "jobs.jsonl").write_text(json.dumps(job))
    assert cli("batch", "jobs.jsonl", "-o", "results.jsonl", "--workers", 1).status == 0
    record = json.loads((tmp_path / "results.jsonl").read_text())
    assert {each["file"] for each in record["found"]} == {"table.png"}
    assert sorted(p.name for p in (tmp_path / "marks").iterdir()) == ["1-table.jpg", "finished.png"]
    assert cli("batch", "jobs.jsonl", "-o", "again.jsonl", "--workers", 1).status == 2
    (by_command,) = cli("jigsaw", "solve", "table.png", "--guide", "marks", "--json").records
    by_job = json.loads((tmp_path / "again.jsonl").read_text())
    assert by_job["code"] == by_command["code"] == "folder_not_empty"


@pytest.mark.parametrize(
    "name", ["chewbacca12", "eda12-back", "bluesclues24", "blue49", "oval15", "eda12-white"]
)
def test_other_peoples_puzzles_are_right_or_not_sure(shared, name):
    records = json.loads((shared / "data/real/cardboard/truth.json").read_text("utf-8"))
    record = next(each for each in records if each["input"] == name)
    result = solve_real(shared / "data", record)
    assert seams_right(result, record) == 1 if "layout" in record else not result.sure

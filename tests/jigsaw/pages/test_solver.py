import json
import shutil
import threading

import numpy as np
import pytest
from PIL import Image

from tilewright import jigsaw
from training.pages.puzzles import inked_accuracy, shuffled
from training.pages.rendering import Style, render
from training.pages.shredding import Wear


def cut(page, rows, cols, **wear):
    return shuffled(page, rows, cols, Wear(**wear), np.random.default_rng(0))


def solve(pieces, **options):
    return jigsaw.solve(list(pieces), **{"seed": 0, "threads": 1, **options})


@pytest.mark.parametrize("frame", [(1, 18), (6, 9)], ids=str)
def test_a_page_comes_back_pixel_for_pixel(page, frame):
    result = solve(cut(page, *frame).pieces)
    assert np.array_equal(result.picture(), page)
    assert result.confidence > 0.9
    assert not result.notes


def test_blank_strips_go_to_the_margins(page):
    wide = np.pad(page, ((0, 0), (80, 80)), constant_values=255)
    result = solve(cut(wide, 1, 22).pieces)
    assert np.array_equal(result.picture(), wide)
    # Nothing but custom says how the blank strips are shared between the two margins.
    assert 0.5 < result.frame_confidence < 0.95
    assert result.confidence_across[0][:2] == (0.5, 0.5)


def test_columns_with_nothing_between_them_could_change_places(page):
    two = np.hstack([page[:, :360], np.full((960, 80), 255, np.uint8), page[::-1, 360:]])
    assert not solve(cut(two, 1, 20).pieces).sure


def test_frayed_strips_are_ordered_and_drawn_in_line():
    page = render(Style(size=36), (960, 1600), np.random.default_rng(1))
    puzzle = cut(page, 1, 16, frayed=1.5, slip=6)
    result = solve(puzzle.pieces)
    assert np.array_equal(result.layout, puzzle.layout)
    assert [note.code for note in result.advice] == ["strips_lined_up"]
    middles = np.array([result.picture(), page], int).reshape(2, 1600, 16, 60)[:, 20:-20, :, 8:-8]
    misfits = [np.abs(np.roll(middles[0], y, 0) - middles[1]).sum((0, 2)) for y in range(-12, 13)]
    assert np.abs(np.diff(np.argmin(misfits, axis=0))).max() <= 1


def test_a_missing_piece_leaves_its_hole(page):
    puzzle = cut(page, 6, 9)
    lost = puzzle.layout[2, 4]
    result = solve(np.delete(puzzle.pieces, lost, axis=0))
    expected = np.where(puzzle.layout == lost, -1, puzzle.layout - (puzzle.layout > lost))
    assert np.array_equal(result.layout, expected)


def test_pieces_that_do_not_belong_together_are_doubted(page):
    rng = np.random.default_rng(0)
    corners = rng.integers(30, (750, 600), (30, 2))
    result = solve(page[y : y + 160, x : x + 80] for y, x in corners)
    assert not result.sure
    assert result.confidence < 0.6


def test_a_sheet_and_a_given_shape_are_kept_to(page):
    sheet = jigsaw.cut(page, rows=4, cols=6, seed=0).sheet
    assert np.array_equal(jigsaw.solve(sheet, rows=4, cols=6, seed=0).picture(), page)
    assert np.shape(solve(cut(page, 4, 6).pieces, rows=3).layout) == (3, 8)


@pytest.mark.parametrize("form", ["sheet.png", "sheet.jpg", "folder", "pieces.zip"])
def test_a_page_needs_no_option_in_any_form(page, form, tmp_path):
    puzzle, source = cut(page, 6, 9), tmp_path / form
    if source.stem == "sheet":
        Image.fromarray(np.block([[*row] for row in np.split(puzzle.pieces, 6)])).save(source)
    else:
        (folder := tmp_path / "folder").mkdir()
        for index, piece in enumerate(puzzle.pieces):
            Image.fromarray(piece).save(folder / f"{index:03}.bmp")
        shutil.make_archive(tmp_path / "pieces", "zip", folder)
    assert np.array_equal(jigsaw.solve(source, seed=0, threads=1).layout, puzzle.layout)


def test_rows_that_no_stroke_joins_are_doubted():
    """The pitch of the lines divides a piece's height, and every cut falls between two lines."""
    style = Style(size=24, leading=40 / 24, margin=45)
    puzzle = cut(render(style, (720, 960), np.random.default_rng(0)), 8, 9)
    result = solve(puzzle.pieces)
    assert not result.sure
    assert np.mean(result.confidence_down) < 0.7 < np.mean(result.confidence_across)


def test_turn_turns_the_page(page):
    assert np.array_equal(solve(cut(page, 1, 12).pieces, turn=1).picture(), np.rot90(page, -1))


def test_a_seed_gives_one_result_at_any_thread_count(page):
    pieces = cut(page[:300, :300], 5, 5).pieces
    assert solve(pieces, seed=3) == solve(pieces, seed=3, threads=2)


@pytest.fixture(scope="module")
def shreds():
    """So frayed that the measure for photographs makes nonsense of them."""
    page = render(Style(size=36), (960, 1600), np.random.default_rng(1))
    return cut(page, 1, 16, frayed=2.5, slip=6)


def test_pinned_strips_are_still_read_as_print(shreds):
    pins = [(piece, 0, col) for col, piece in enumerate(shreds.layout[0, :6])]
    assert np.array_equal(solve(shreds.pieces, rows=1, pins=pins).layout, shreds.layout)
    assert not np.array_equal(solve(shreds.pieces, rows=1, measure="mgc").layout, shreds.layout)


@pytest.mark.parametrize(
    "options", [{"start": "random"}, {"schedule": "geometric"}, {"chains": 2}], ids=str
)
def test_every_method_works_on_print(shreds, options):
    assert np.array_equal(solve(shreds.pieces, **options).layout, shreds.layout)


def test_strips_may_be_upside_down(shreds):
    pieces = [np.rot90(piece, 2 * (index % 3 == 0)) for index, piece in enumerate(shreds.pieces)]
    assert solve(pieces, rotate=True).layout[0] in (
        tuple(shreds.layout[0]),
        tuple(shreds.layout[0, ::-1]),
    )


def test_a_stopped_solve_gives_up(page):
    stop = threading.Event()
    stop.set()
    assert solve(cut(page, 1, 12).pieces, stop=stop).status == "gave_up"


@pytest.mark.parametrize(
    ("folder", "name", "least"),
    [
        ("text", "chinese-strips", 1),
        ("text", "english-strips", 1),
        ("text", "chinese-squares", 0.95),
        ("text", "english-squares", 0.95),
        ("shreds", "D044", 0.95),
        ("shreds", "D049", 0.95),
    ],
)
def test_real_pages(shared, folder, name, least):
    folder = shared / "data" / "real" / folder
    records = json.loads((folder / "truth.json").read_text("utf-8"))
    result = jigsaw.solve(folder / name, seed=0, threads=1)
    files = next(record["layout"] for record in records if record["input"] == name)
    truth, layout = np.vectorize(result.files.index)(files), np.array(result.layout)
    assert layout.shape == truth.shape
    assert inked_accuracy(layout, truth, result.pieces.pixels) >= least

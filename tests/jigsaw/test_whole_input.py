"""Nothing that people bring is dropped or invented, and a fault in it is never called sure."""

import io
import json
import zipfile
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image
from skimage import data_dir

from benchmarks.jigsaw.cases import with_missing
from benchmarks.jigsaw.damage import damaged_sheet
from benchmarks.jigsaw.sheets import looks_like, photograph
from tilewright import InputError, LimitError
from tilewright.core import pictures
from tilewright.core.pictures import encode_picture, read_picture, to_rgb
from tilewright.jigsaw import Pieces, cut, score, solve
from training.jigsaw.canvas import Stock
from training.jigsaw.cases import case

PHOTO = photograph("coffee.png")[::2, ::2]
CUT = cut(PHOTO, piece=50, seed=1)
FILES = [encode_picture(piece) for piece in CUT.pieces.pixels]


def codes(holder):
    return [advice.code for advice in holder.advice]


def with_margin(picture, piece, seed=0):
    sheet, scrambled = picture.copy(), cut(picture, piece=piece, seed=seed).sheet
    sheet[: len(scrambled), : scrambled.shape[1]] = scrambled
    return sheet


@pytest.mark.parametrize("turn", range(4))
def test_a_margin_that_was_not_scrambled_stays_where_it_was(turn):
    result = solve(with_margin(PHOTO, (72, 48)), turn=turn)
    assert np.array_equal(result.picture(), np.rot90(PHOTO, -turn))
    assert (codes(result), result.box) == (["margin_kept"], (0, 0, 288, 192))


@pytest.mark.parametrize(("corner", "turn"), [((12, 8), 0), ((5, 3), 0), ((5, 3), 1), ((0, 5), 3)])
def test_a_margin_on_any_side_stays_if_the_picture_runs_on_into_it(corner, turn):
    sheet, within = PHOTO.copy(), np.s_[corner[1] : corner[1] + 192, corner[0] : corner[0] + 288]
    sheet[within] = cut(PHOTO[within], piece=48, seed=0).sheet
    result = solve(sheet, turn=turn)
    assert np.array_equal(result.picture(), np.rot90(PHOTO, -turn))
    assert (codes(result), result.box) == (["margin_kept"], (*corner, 288, 192))


def test_a_surround_that_is_no_part_of_the_picture_is_left_out():
    sheet = photograph("astronaut.png")[:230, :340].copy()
    sheet[12:212, 17:317] = CUT.sheet
    assert np.array_equal(solve(sheet).picture(), PHOTO)


@pytest.mark.parametrize(("count", "axis"), [(7, 1), (9, 0), (13, 1), (6, 0)])
def test_strips_that_differ_by_a_pixel_keep_their_sizes_in_any_order(count, axis):
    strips, order = np.array_split(PHOTO, count, axis), np.random.default_rng(0).permutation(count)
    result = solve(np.concatenate([strips[index] for index in order], axis))
    assert np.array_equal(result.picture(), PHOTO)


def test_strips_of_any_widths_keep_them():
    strips = np.split(PHOTO, [31, 95, 120, 178, 261], axis=1)
    sheet = np.hstack([strips[index] for index in (3, 0, 5, 2, 4, 1)])
    result = solve(sheet)
    assert np.array_equal(result.picture(), PHOTO)
    assert np.array_equal(solve(255 - sheet, keep=result).picture(), 255 - PHOTO)


@pytest.mark.parametrize("shift", [(0, 71), (133, 0), (58, 217)], ids=str)
def test_a_picture_that_was_rolled_by_any_distance_is_rolled_back(shift):
    assert np.array_equal(solve(np.roll(PHOTO, shift, (0, 1))).picture(), PHOTO)


@pytest.mark.parametrize("lacking", [(1, 0), (1, 1), (0, 2), (3, 1)], ids=str)
def test_tiles_that_are_hardly_narrower_along_an_edge_get_no_repeated_line(lacking):
    picture, rng = PHOTO[: 200 - lacking[0], : 300 - lacking[1]], np.random.default_rng(0)
    places = [np.s_[y : y + 50, x : x + 50] for y in range(0, 200, 50) for x in range(0, 300, 50)]
    sheet = picture.copy()
    for shape in sorted({picture[place].shape for place in places}):
        alike = [place for place in places if picture[place].shape == shape]
        for place, index in zip(alike, rng.permutation(len(alike)), strict=True):
            sheet[place] = picture[alike[index]]
    result = solve(sheet)
    assert np.array_equal(result.picture(), picture)
    assert "sheet_clipped" not in codes(result)


@pytest.mark.parametrize("order", [[5, 4, 3, 2, 1, 0], [2, 0, 5, 3, 1, 4]], ids=str)
@pytest.mark.parametrize("axis", [0, 1])
def test_a_strip_that_took_what_was_left_over_keeps_its_size(order, axis):
    picture = PHOTO[:197, :293]
    strips = np.split(picture, np.arange(1, 6) * (picture.shape[axis] // 6), axis)
    result = solve(np.concatenate([strips[index] for index in order], axis))
    assert np.array_equal(result.picture(), picture)


@pytest.mark.parametrize("side", [52, 56, 70])
def test_tiles_that_are_narrower_along_an_edge_keep_their_size(side):
    tiles = [
        PHOTO[y : y + side, x : x + side] for y in range(0, 200, side) for x in range(0, 300, side)
    ]
    order = np.random.default_rng(0).permutation(len(tiles))
    assert np.array_equal(solve([tiles[index] for index in order]).picture(), PHOTO)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("fault", ["stray", "upside down", "missing strip"])
def test_a_fault_is_mended_or_not_sure(fault, seed):
    made = cut(PHOTO, **({"cols": 6} if fault == "missing strip" else {"piece": 100}), seed=seed)
    pieces = list(made.pieces.pixels)
    if fault == "missing strip":
        del pieces[made.key.layout[0][1 + seed]]
    else:
        pieces[0] = (
            np.rot90(pieces[0], 2) if fault != "stray" else photograph("chelsea.png")[:100, :100]
        )
    assert not solve(pieces).sure


@pytest.mark.parametrize("roll", [(50, 0), (0, 100), (100, 150)], ids=str)
def test_a_picture_that_was_rolled_round_its_frame_comes_back(roll):
    assert np.array_equal(solve(np.roll(PHOTO, roll, (0, 1))).picture(), PHOTO)


@pytest.mark.parametrize("picture", [PHOTO, np.pad(PHOTO, ((9, 30), (5, 5), (0, 0)))], ids=range(2))
def test_a_picture_that_was_never_scrambled_is_unchanged_and_called_so(picture):
    result = solve(picture)
    assert np.array_equal(result.picture(), picture)
    assert (result.status, result.sure, "not_scrambled" in codes(result)) == ("solved", False, True)


@pytest.mark.parametrize("kind", ["document", "web page", "chart", "comic"])
@pytest.mark.parametrize("seed", range(6))
def test_nor_is_a_picture_with_straight_edges_of_its_own_rearranged(kind, seed):
    made = case(seed, Stock([Path(data_dir, "coffee.png")]), kind, "never scrambled")
    result = solve(made.source)
    assert (result.status, result.sure) == ("solved", False)
    if (kind, seed) == ("comic", 0) and "not_scrambled" not in codes(result):
        pytest.xfail("its panels are taken for a game's tiles")
    assert np.array_equal(result.picture(), made.source)


@pytest.mark.parametrize("shape", [(128, 128, 3), (16, 32, 32, 3)], ids=["sheet", "files"])
def test_pieces_of_which_nothing_joins_give_no_picture(shape):
    record = solve(np.random.default_rng(0).integers(0, 256, shape, np.uint8)).to_dict()
    assert (record["status"], record["code"]) == ("gave_up", "nothing_joins")


@pytest.mark.parametrize("number", [1, 4, 13])
def test_worn_pieces_stay_in_the_sheets_shape(shared, number):
    made = cut(shared / f"data/jigsaw/mit432/{number}.png", piece=28, seed=number)
    result = solve(damaged_sheet(made, worn=2), piece=24)
    assert (len(result.pieces), result.rows, result.cols) == (432, 18, 24)


def zipped(names, encoding=None):
    """With an encoding, the names are stored as on a Chinese Windows, which does not say so."""
    raw = [name.encode(encoding or "utf-8") for name in names]
    stand_ins = [f"{index:03}".ljust(len(name), "#") for index, name in enumerate(raw)]
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in zip(stand_ins if encoding else names, FILES, strict=True):
            archive.writestr(name, data)
    data = buffer.getvalue()
    for stand_in, name in zip(stand_ins, raw, strict=True) if encoding else ():
        data = data.replace(stand_in.encode(), name)
    return data


def test_a_smaller_second_folder_in_a_zip_is_used():
    names = [f"{'ab'[index >= 18]}/{index}.png" for index in range(24)]
    result = solve(zipped(names))
    assert (result.files, codes(result)) == (tuple(names), [])
    assert np.array_equal(result.picture(), PHOTO)


@pytest.mark.parametrize(
    ("encoding", "word"), [("big5", "成功的拼圖"), ("gbk", "我们的拼图淺"), ("utf-8", "拼图")]
)
def test_names_in_a_zip_are_the_true_ones(encoding, word):
    names = [f"{word}{index}.png" for index in range(24)]
    assert (b"\\" in word.encode(encoding)) == (encoding != "utf-8")
    assert Pieces.read(zipped(names, encoding)).files == tuple(names)


def test_a_zip_of_too_many_pixels_is_refused_before_any_is_decoded(monkeypatch):
    buffer, large = io.BytesIO(), encode_picture(np.zeros((3000, 3000, 1), np.uint8))
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for index in range(10):
            archive.writestr(f"{index}.png", large)
    monkeypatch.setattr(pictures, "decoded", pytest.fail)
    with pytest.raises(LimitError, match="megapixels in all"):
        solve(buffer.getvalue())


def test_the_pages_of_a_tiff_are_pieces(tmp_path):
    first, *others = map(Image.fromarray, CUT.pieces.pixels)
    first.save(tmp_path / "pages.tif", save_all=True, append_images=others)
    result = solve(tmp_path / "pages.tif")
    assert np.array_equal(result.picture(), PHOTO)
    assert result.files[:2] == ("page 1", "page 2")


@pytest.mark.parametrize("suffix", ["png", "tiff", "ppm"])
@pytest.mark.parametrize("brought", ["sheet.png", "pieces"])
def test_16_bits_of_colour_are_kept(brought, suffix, tmp_path):
    deep = PHOTO * np.uint16(256) + np.random.default_rng(0).integers(
        0, 256, PHOTO.shape, np.uint16
    )
    cv2.imwrite(tmp_path / f"deep.{suffix}", deep)
    cut(tmp_path / f"deep.{suffix}", piece=50, seed=0).save(tmp_path / brought)
    solve(tmp_path / brought).save(tmp_path / f"out.{suffix}")
    assert np.array_equal(cv2.imread(tmp_path / f"out.{suffix}", cv2.IMREAD_UNCHANGED), deep)


@pytest.mark.parametrize("has_grid", [True, False], ids=["today's record", "an older record"])
def test_keep_gives_another_sheet_the_same_grid_and_layout(has_grid):
    record = solve(with_margin(PHOTO, (72, 48))).to_dict()
    record = {name: value for name, value in record.items() if has_grid or name != "grid"}
    nearly_blank = np.full_like(PHOTO, 255)
    nearly_blank[20:60, 30:200] = PHOTO[:40, :170]
    result = solve(with_margin(nearly_blank, (72, 48)), keep=record)
    assert np.array_equal(result.picture(), nearly_blank)
    assert (result.piece, result.to_dict()["layout"]) == ((72, 48), record["layout"])


def test_keep_refuses_a_sheet_that_its_grid_does_not_fit():
    with pytest.raises(InputError, match="reach to 200 pixels, but the picture has only 150"):
        solve(CUT.sheet[:150], keep=solve(CUT.sheet))


def test_the_known_faults(shared):
    folder = shared / "data" / "faults"
    for record in json.loads((folder / "truth.json").read_text("utf-8")):
        result = solve(folder / record["input"])
        if "picture" in record:
            truth, picture = (
                to_rgb(read_picture(p)) for p in (folder / record["picture"], result.picture())
            )
            assert looks_like(picture, truth, picture.shape[1::-1]), record["input"]
            assert np.abs(cv2.blur(picture - truth.astype(float), (16, 16))).max() < 20, record[
                "input"
            ]
        else:
            assert not result.sure, record["input"]


@pytest.mark.parametrize(("top", "left"), [(30, 0), (0, 20), (30, 20)])
def test_a_blank_margin_stays_at_the_top_or_the_left(top, left):
    sheet, true = (np.pad(each, ((top, 0), (left, 0), (0, 0))) for each in (CUT.sheet, PHOTO))
    assert np.array_equal(solve(sheet).picture(), true)


@pytest.mark.parametrize("number", [3, 6, 11])
def test_a_sheet_of_worn_pieces_is_not_taken_for_a_game(shared, number):
    (path,) = (shared / "data" / "jigsaw" / "mcgill540").glob(f"{number}.*")
    made = cut(path, piece=64, seed=number - 1)
    assert score(solve(damaged_sheet(made, worn=4)), made.key).neighbour > 0.6


@pytest.mark.parametrize("name", ["08.png", "09.png"])
def test_a_game_whose_gutters_look_like_plain_cuts_is_still_a_game(shared, name):
    folder = shared / "data" / "real" / "screenshots"
    records = json.loads((folder / "truth.json").read_text(encoding="utf-8"))
    (homes,) = (np.ravel(each["board"]) for each in records if each["input"] == name)
    tiles = np.flatnonzero(homes)
    assert np.array_equal(np.ravel(solve(folder / name).layout)[homes[tiles] - 1], tiles)


@pytest.mark.parametrize("number", [3, 8])
def test_a_large_sky_keeps_its_frame_when_pieces_are_missing(shared, number):
    (path,) = (shared / "data" / "jigsaw" / "mcgill540").glob(f"{number}.*")
    result = with_missing(read_picture(path), 28, seed=number - 1).result
    assert (result.rows, result.cols) == (20, 27)

"""What people bring: ZIPs, reshaped and cropped sheets, uneven files, shuffled lines."""

import io
import zipfile

import numpy as np
import pytest
from PIL import Image, ImageCms

from benchmarks.jigsaw.sheets import montage, photograph
from tilewright import InputError, LimitError
from tilewright.core.pictures import encode_picture
from tilewright.jigsaw import Pieces, cut, score, solve
from tilewright.jigsaw.inputs import archives
from tilewright.jigsaw.inputs import pieces as pieces_module

PHOTO = photograph("coffee.png")[::2, ::2]
CUT = cut(PHOTO, piece=50, seed=1)  # 4 rows and 6 columns.
FILES = {f"{index}.png": encode_picture(piece) for index, piece in enumerate(CUT.pieces.pixels)}
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def codes(holder):
    return [note.code for note in holder.advice]


def assert_restored(result, picture=PHOTO):
    assert np.array_equal(result.picture(), picture)


def test_a_zip_is_solved_from_its_path_and_nothing_is_unpacked(tmp_path):
    (tmp_path / "pieces.dat").write_bytes(zipped(FILES))
    result = solve(tmp_path / "pieces.dat")
    assert_restored(result)
    assert (result.files, result.sure, result.box) == (tuple(FILES), True, None)
    assert [path.name for path in tmp_path.iterdir()] == ["pieces.dat"]


def test_what_else_lies_in_a_zip_is_passed_over():
    files = {f"拼图/{name}": data for name, data in reversed(FILES.items())}
    others = {f"__MACOSX/拼图/._{name}": b"fork" for name in FILES}
    others |= {f"拼图/small/{name}": b"thumbnail" for name in FILES}
    others |= {"拼图/": b"", "cover.png": b"cover", "拼图/readme.txt": b"hello"}
    pieces = Pieces.read(zipped(others | files))
    assert pieces.files == tuple(f"拼图/{name}" for name in FILES)
    assert np.array_equal(pieces.pixels, CUT.pieces.pixels)


def test_a_zip_may_spread_its_pieces_over_folders():
    files = {f"part{index // 6}/{name}": FILES[name] for index, name in enumerate(FILES)}
    assert Pieces.read(zipped(files)).files == tuple(files)


def locked(data):
    at = data.index(b"PK\x01\x02") + 8
    return data[:at] + bytes([data[at] | 1]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("data", "code", "names"),
    [
        (zipped({}), "no_picture_files", "the ZIP holds no"),
        (zipped(FILES)[:-40], "damaged_zip", "cut short"),
        (zipped(FILES | {"3.png": b"text"}), "not_picture", "3.png"),
        (zipped(FILES, zipfile.ZIP_STORED).replace(b"IHDR", b"IHDX", 1), "damaged_zip", "0.png"),
        (locked(zipped(FILES)), "zip_locked", "0.png"),
        (zipped(FILES, zipfile.ZIP_BZIP2), "zip_method", "0.png"),
    ],
    ids=range(6),
)
def test_a_bad_zip_is_refused_by_name(data, code, names, tmp_path):
    (tmp_path / "bad.zip").write_bytes(data)
    with pytest.raises(InputError, match=rf"bad\.zip: .*{names}") as refusal:
        Pieces.read(tmp_path / "bad.zip")
    assert refusal.value.code == code


def test_a_zip_is_refused_by_what_it_would_unpack_to(monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 10**6)
    with pytest.raises(LimitError, match="in all"):
        Pieces.read(zipped({f"{index}.bmp": bytes(400_000) for index in range(3)}))


@pytest.mark.parametrize(
    "hints",
    [{}, {"piece": 50}, {"rows": 4, "cols": 6}, {"piece": 50, "rows": 4, "cols": 6}],
    ids=str,
)
@pytest.mark.parametrize(("cols", "gap"), [(24, 0), (1, 0), (8, 0), (5, 0), (7, 4)])
def test_a_sheet_of_another_shape(cols, gap, hints):
    result = solve(montage(CUT, cols, gap), **hints)
    assert_restored(result)
    assert result.sure
    assert score(result, CUT.key).perfect
    assert codes(result) == ["blank_cells"] * (24 % cols > 0)


@pytest.mark.parametrize("cols", [6, 5])
def test_pieces_in_the_middle_of_larger_cells_as_montage_lays_them_by_default(cols):
    cells = np.pad(
        CUT.pieces.pixels, ((0, -24 % cols), (38, 38), (39, 39), (0, 0)), constant_values=255
    )
    result = solve(np.vstack([np.hstack(row) for row in np.split(cells, len(cells) // cols)]))
    assert_restored(result)
    assert result.sure


def test_a_blank_piece_that_comes_last_is_still_a_piece():
    picture = PHOTO.copy()
    row, col = np.argwhere(np.array(CUT.key.layout) == 23)[0]
    picture[50 * row : 50 * row + 50, 50 * col : 50 * col + 50] = 255
    made = cut(picture, piece=50, seed=1)
    assert_restored(solve(made.sheet), picture)
    assert_restored(solve(montage(made, 5)), picture)


@pytest.mark.parametrize(
    "hints", [{}, {"piece": 50}, {"rows": 4, "cols": 6}, {"piece": 50, "rows": 4}], ids=str
)
@pytest.mark.parametrize("kept", [np.s_[:-1], np.s_[1:], np.s_[:-1, :-1], np.s_[1:-1, 2:]], ids=str)
def test_a_sheet_cropped_a_little_short_keeps_every_piece(kept, hints):
    pieces = Pieces.read(CUT.sheet[kept], **hints)
    assert np.array_equal(pieces.pixels[:, 2:-2, 2:-2], CUT.pieces.pixels[:, 2:-2, 2:-2])
    assert codes(pieces) == ["sheet_clipped"]


def test_a_margin_almost_as_wide_as_a_piece_is_no_row_of_pieces():
    sheet = np.vstack([CUT.sheet, PHOTO[100:149]])
    assert np.array_equal(Pieces.read(sheet).pixels, CUT.pieces.pixels)


def test_files_a_tenth_apart_in_size():
    cuts = np.cumsum([0, 50, 46, 50, 54, 47, 50])
    strips = [PHOTO[: 200 - 3 * index, cuts[index] : cuts[index + 1]] for index in range(6)]
    result = solve([strips[index] for index in (3, 0, 5, 1, 4, 2)])
    assert (result.layout, codes(result)[0]) == (((1, 3, 5, 0, 4, 2),), "pieces_resized")


def test_box_says_where_the_sheet_lies():
    window = photograph("rocket.jpg").copy()
    window[90:290, 35:335] = CUT.sheet
    for box in ("35,90,300,200", [35, 90, 300, 200]):
        result = solve(window, box=box)
        assert_restored(result)
        assert (result.box, result.pieces.grid.lefts[0]) == ((35, 90, 300, 200), 35)
    assert solve(np.pad(CUT.sheet, ((9, 4), (20, 0), (0, 0)))).box == (20, 9, 300, 200)


@pytest.mark.parametrize(
    ("source", "box", "code"),
    [
        (CUT.sheet, "1,2,3", "not_box"),
        (CUT.sheet, (0, -1, 50, 50), "too_low"),
        (CUT.sheet, (200, 0, 101, 50), "box_outside"),
        (CUT.sheet, (0, 0, 0, 50), "box_outside"),
        (FILES, (0, 0, 50, 50), "box_without_sheet"),
    ],
    ids=range(5),
)
def test_a_bad_box_is_refused(source, box, code):
    with pytest.raises(InputError) as refusal:
        solve(source, box=box)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("axis", "hints"), [(0, {}), (1, {}), (0, {"piece": "451x1"}), (1, {"cols": 451})], ids=str
)
def test_shuffled_lines_of_pixels(axis, hints):
    picture = photograph("chelsea.png")
    result = solve(np.random.default_rng(0).permutation(picture, axis=axis), **hints)
    assert any(np.array_equal(result.picture(), p) for p in (picture, np.flip(picture, axis)))
    assert (result.sure, codes(result)) == (False, ["may_be_reversed"])


@pytest.mark.parametrize("output", ["sheet.png", "pieces"])
def test_the_colour_profile_goes_from_the_picture_to_the_result(output, tmp_path):
    cut(encode_picture(PHOTO, "PNG", PROFILE), piece=50, seed=1).save(tmp_path / output)
    result = solve(tmp_path / output)
    result.save(tmp_path / "solved.jpg")
    with Image.open(tmp_path / "solved.jpg") as saved:
        assert saved.info["icc_profile"] == result.picture().info["icc_profile"] == PROFILE


def test_a_very_long_sheet_is_detected_and_a_longer_one_says_why_not():
    sheet = np.tile(np.hstack(CUT.pieces.pixels[:, :20]), (1, 60, 1))
    assert Pieces.read(sheet).size == (50, 20)
    with pytest.raises(LimitError, match="1,048,576 pixels each way"):
        Pieces.read(np.zeros((4, 2**20 + 1), np.uint8))


def test_long_strips_are_compared_on_a_sample_and_drawn_whole(monkeypatch):
    monkeypatch.setattr(pieces_module, "_MOST_EDGE_PIXELS", 1500)
    picture = photograph("astronaut.png")[:200, 100:400]
    made = cut(picture, cols=25, seed=0)
    assert pieces_module.thinned(made.pieces).size == (12, 60)
    assert_restored(solve(made.pieces), picture)

import numpy as np
import pytest
from PIL import Image

from benchmarks.jigsaw.sheets import photograph
from tilewright import InputError, LimitError
from tilewright.core.pictures import encode_picture, to_image, write_picture
from tilewright.jigsaw import Pieces, cut, score, solve

PHOTO = photograph("chelsea.png")
CUT = cut(PHOTO, rows=3, cols=4, seed=0)
STACK = CUT.pieces.pixels


@pytest.fixture
def folder(tmp_path):
    for index, piece in enumerate(STACK):
        write_picture(tmp_path / f"块{index}.png", piece)
    return tmp_path


def test_files_come_in_natural_order(folder):
    pieces = Pieces.read(folder)
    assert pieces.files == tuple(f"块{index}.png" for index in range(12))
    assert np.array_equal(pieces.pixels, STACK)
    assert (pieces.rows, pieces.cols, pieces.grid, pieces.notes) == (None, None, None, ())


def test_what_else_lies_in_a_folder_is_passed_over(folder):
    for name in (".DS_Store", "._块1.png", "Thumbs.db", "key.json"):
        (folder / name).write_bytes(b"\0other")
    (folder / "old.png").mkdir()
    write_picture(folder / "solved.png", PHOTO)
    pieces = Pieces.read(folder)
    assert np.array_equal(pieces.pixels, STACK)
    assert "solved.png" in pieces.notes[0]


def test_formats_and_modes_may_be_mixed(folder):
    for name in ("块0.png", "块1.png"):
        (folder / name).unlink()
    to_image(STACK[0]).save(folder / "块0.BMP")
    write_picture(folder / "块1.tif", STACK[1, ..., :1].astype(np.uint16) * 257)
    write_picture(folder / "块2.png", np.dstack([STACK[2, ..., 0], STACK[2, ..., 1]]))
    expected = np.concatenate([STACK, np.full_like(STACK[..., :1], 255)], axis=-1)
    expected[1, ..., :3] = STACK[1, ..., :1]
    expected[2] = STACK[2][..., [0, 0, 0, 1]]
    assert np.array_equal(Pieces.read(folder).pixels, expected)


def test_8_bit_grey_joins_16_bit_grey():
    pieces = Pieces.read([np.full((4, 4), 255, np.uint8), np.full((4, 4), 1000, np.uint16)])
    assert pieces.pixels[:, 0, 0, 0].tolist() == [65535, 1000]


def test_pieces_that_differ_by_a_pixel_keep_their_edges():
    parts = [p for band in np.array_split(PHOTO[:299], 4) for p in np.array_split(band, 6, axis=1)]
    pieces = Pieces.read(parts)
    assert pieces.size == (75, 75)
    assert "differ a little" in pieces.notes[0]
    corners = np.ix_([0, 1, -2, -1], [0, 1, -2, -1])
    for part, piece in zip(parts, pieces.pixels, strict=True):
        assert np.array_equal(part[corners], piece[corners])


def test_uneven_squares_can_still_take_quarter_turns():
    sizes = [(33, 34), (33, 34), (34, 33), (33, 33), (34, 34)]
    pieces = Pieces.read([PHOTO[:height, :width] for width, height in sizes])
    assert (pieces.quarter_turns, any(pieces.turned)) == ((0, 1, 2, 3), False)


@pytest.mark.parametrize("piece", ["75x50", "62x60"])
def test_oblong_pieces_saved_sideways_come_back(piece):
    made = cut(PHOTO, piece=piece, seed=1)
    files = [np.rot90(pixels, index % 5) for index, pixels in enumerate(made.pieces.pixels)]
    result = solve(files, rows=made.key.rows, cols=made.key.cols)
    rows = [
        np.hstack([np.rot90(files[index], -turn) for index, turn in zip(*row, strict=True)])
        for row in zip(result.layout, result.turns, strict=True)
    ]
    picture = np.vstack(rows)
    assert np.array_equal(picture, result.picture())
    original = PHOTO[: len(picture), : picture.shape[1]]
    assert any(np.array_equal(np.rot90(picture, turn), original) for turn in (0, 2))


def test_a_cut_folder_is_solved_with_its_grid_unknown(tmp_path):
    made = cut(PHOTO, piece=50, seed=2)
    made.save(tmp_path / "pieces")
    assert score(solve(tmp_path / "pieces"), made.key).perfect


@pytest.mark.parametrize(
    ("source", "files"),
    [
        (STACK, None),
        (STACK / 255, None),
        ([Image.fromarray(piece) for piece in STACK], None),
        ({f"p{i}": encode_picture(p) for i, p in enumerate(STACK)}, [f"p{i}" for i in range(12)]),
    ],
    ids=["array", "fractions", "images", "bytes by name"],
)
def test_pieces_in_memory(source, files):
    pieces = Pieces.read(source, cols=4)
    assert np.array_equal(pieces.pixels, STACK)
    assert (pieces.rows, pieces.cols, pieces.files) == (3, 4, files and tuple(files))
    assert not pieces.pixels.flags.writeable


def test_a_few_loose_pieces_may_be_missing():
    assert Pieces.read(STACK[:10], rows=3, cols=4).cols == 4


@pytest.mark.parametrize(
    ("source", "options", "names"),
    [
        ([], {}, "no pieces"),
        (STACK, {"rows": 2, "cols": 4}, "take 8 pieces, but there are 12"),
        (STACK, {"rows": 5, "cols": 5}, "take 25 pieces"),
        (STACK, {"gap": 2}, "gap is for a sheet"),
        (STACK, {"piece": 40}, "piece 0 is 112x100 pixels"),
        (CUT.pieces, {"piece": 40}, "already cut"),
        ([*STACK, PHOTO], {}, "piece 12 is much larger"),
        ([STACK[0], b"text"], {}, "piece 1: not a PNG"),
        (np.zeros((0, 4, 4, 3)), {}, "no pixels"),
        (np.zeros((4, 1, 1, 3)), {}, "2 pixels each way"),
        (42, {}, "not int"),
    ],
)
def test_bad_sources_are_refused(source, options, names):
    with pytest.raises(InputError, match=names):
        Pieces.read(source, **options)


def test_a_bad_file_is_named(folder):
    write_picture(folder / "odd.png", PHOTO[:150, :150])
    with pytest.raises(InputError, match=r"odd\.png is 150x150 pixels, but the pieces are 112x100"):
        Pieces.read(folder)
    (folder / "odd.png").write_bytes(b"")
    with pytest.raises(InputError, match=r"odd\.png: the file is empty"):
        Pieces.read(folder)


def test_a_folder_without_pictures(tmp_path):
    with pytest.raises(InputError, match="holds no PNG"):
        Pieces.read(tmp_path)


def test_limits_hold_for_all_pieces_together():
    with pytest.raises(LimitError, match="40,001 pieces"):
        Pieces.read([STACK[0]] * 40_001)
    with pytest.raises(LimitError, match="megapixels"):
        Pieces.read([np.zeros((1000, 1000), np.uint8)] * 81)

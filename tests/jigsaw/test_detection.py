import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from benchmarks.jigsaw.sheets import PHOTOGRAPHS, as_jpeg, photograph, text_page, with_gutters
from tilewright import InputError, LimitError
from tilewright.core.pictures import read_picture, to_image
from tilewright.jigsaw import Pieces, cut
from tilewright.jigsaw.grid import Hints, extent
from tilewright.jigsaw.inputs.sheets import Sheet

COFFEE = photograph("coffee.png")
CUT = cut(COFFEE, piece=40, seed=1)


def shape(pieces):
    return pieces.rows, pieces.cols, pieces.size


def assert_found(sheet, made, **hints):
    pieces = Pieces.read(sheet, **hints)
    assert shape(pieces) == shape(made.pieces)
    assert np.all(pieces.pixels == made.pieces.pixels)
    assert pieces.grid.sure
    return pieces


@pytest.mark.parametrize("name", PHOTOGRAPHS)
@pytest.mark.parametrize(
    "options",
    [{"piece": 8}, {"piece": 29, "rotate": True}, {"piece": "48x20"}, {"cols": 17}],
    ids=str,
)
def test_a_lossless_sheet_needs_no_hint(name, options):
    made = cut(photograph(name), **options, seed=2)
    assert assert_found(made.sheet, made).notes == ()


@pytest.mark.parametrize("options", [{"piece": 256}, {"rows": 3, "cols": 3}, {"rows": 12}], ids=str)
def test_few_large_pieces(options):
    made = cut(photograph("hubble_deep_field.jpg"), **options, seed=3)
    assert_found(made.sheet, made)


def test_a_smooth_gradient_in_nine_turned_pieces():
    along = np.add.outer(np.arange(300), np.arange(300))[..., np.newaxis] / 598
    made = cut(along * [1, 0, -1] + [0, 0.2, 1], rows=3, cols=3, rotate=True, seed=0)
    assert_found(made.sheet, made)


@pytest.mark.parametrize("quality", [40, 85])
@pytest.mark.parametrize("piece", [8, 16, 28, 40, 96, "24x56"])
@pytest.mark.parametrize("name", ["rocket.jpg", "hubble_deep_field.jpg"])
def test_jpeg_blocks_are_not_taken_for_pieces(name, piece, quality):
    made = cut(photograph(name), piece=piece, seed=4)
    assert shape(Pieces.read(as_jpeg(made.sheet, quality))) == shape(made.pieces)


def test_jpeg_blocks_do_not_divide_strips():
    made = cut(photograph("rocket.jpg"), cols=20, seed=4)
    assert shape(Pieces.read(as_jpeg(made.sheet, 50))) == (1, 20, (32, 427))


@pytest.mark.parametrize("options", [{"piece": 50}, {"cols": 25}, {"cols": 40}], ids=str)
@pytest.mark.parametrize("font_size", [12, 24])
def test_lines_of_text_are_neither_cuts_nor_gutters(options, font_size):
    made = cut(text_page(0, font_size), **options, seed=5)
    assert np.array_equal(Pieces.read(made.sheet).pixels, made.pieces.pixels)


def test_mostly_blank_pieces_are_all_kept():
    picture = np.full((400, 600, 3), 255, np.uint8)
    picture[110:290, 170:410] = COFFEE[110:290, 170:410]
    made = cut(picture, piece=50, seed=6)
    assert_found(made.sheet, made)
    assert_found(with_gutters(made, 5, border=5), made, piece=50, gap=5)


def test_white_gutters_beside_white_pieces():
    made = cut(COFFEE, piece=100, seed=0)
    sheet = with_gutters(made, 4).copy()
    sheet[:, 208:230] = 255
    grid = Pieces.read(sheet).grid
    assert (grid.piece, grid.gap, grid.lefts) == ((100, 100), 4, tuple(range(0, 600, 104)))


def test_a_blank_last_strip_is_kept_when_the_count_is_given():
    sheet = cut(COFFEE, cols=7, seed=0).sheet
    sheet[:, -85:] = 255
    sheet = np.pad(sheet, ((0, 0), (0, 5), (0, 0)), constant_values=255)
    assert Pieces.read(sheet, rows=1, cols=7).grid.lefts == tuple(range(0, 595, 85))


def test_a_plain_sheet_is_settled_by_a_quick_look():
    sheet = Sheet(CUT.sheet)
    assert sheet.grids(Hints())[0].grid.piece == (40, 40)
    assert "views" not in vars(sheet)


def test_dim_16_bit_grey():
    made = cut(photograph("camera.png").astype(np.uint16) * 4, piece=32, seed=0)
    assert assert_found(made.sheet, made).pixels.dtype == np.uint16


@pytest.mark.parametrize("hints", [{}, {"piece": 47}, {"rows": 8, "cols": 12}], ids=str)
def test_the_rest_of_the_picture_as_a_margin(hints):
    made = cut(COFFEE, piece=47, seed=7)
    sheet = COFFEE.copy()
    sheet[:376, :564] = made.sheet
    (note,) = assert_found(sheet, made, **hints).notes
    assert "36 pixels of the width and 24 of the height" in note


@pytest.mark.parametrize("hints", [{}, {"piece": 40}], ids=str)
@pytest.mark.parametrize("margins", [((7, 7), (7, 7)), ((55, 3), (90, 61))])
def test_a_plain_border(margins, hints):
    assert_found(np.pad(CUT.sheet, (*margins, (0, 0))), CUT, **hints)


@pytest.mark.parametrize("options", [{"piece": 40}, {"rows": 2, "cols": 3}, {"cols": 12}], ids=str)
@pytest.mark.parametrize(("gap", "border"), [(1, 0), (1, 1), (4, 2), (9, 0), (6, 45)])
@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), (150, 90, 50)])
def test_gutters_leave_the_same_pieces(options, gap, border, colour):
    made = cut(COFFEE, **options, seed=8)
    grid = assert_found(with_gutters(made, gap, colour, border), made).grid
    assert (grid.gap, grid.lefts[0], grid.tops[0]) == (gap, border, border)


@pytest.mark.parametrize("hints", [{"gap": 3}, {"piece": 40}, {"rows": 10, "cols": 15}], ids=str)
def test_a_hint_does_not_hide_gutters(hints):
    assert_found(with_gutters(CUT, 3, border=3), CUT, **hints)


@pytest.mark.parametrize("hints", [{}, {"piece": 40}], ids=str)
@pytest.mark.parametrize("border", [0, 4])
def test_patterned_gutters_need_the_gap(border, hints):
    sheet = with_gutters(CUT, 4, (1, 2, 3), border).copy()
    gutters = (sheet == (1, 2, 3)).all(axis=2)
    sheet[gutters] = np.random.default_rng(0).integers(0, 256, (gutters.sum(), 3))
    assert_found(sheet, CUT, gap=4, **hints)


@pytest.mark.parametrize("size", [(817, 546), (700, 468), (500, 334)], ids=str)
def test_gutters_in_a_scaled_jpeg_screenshot(size):
    screenshot = Image.fromarray(with_gutters(CUT, 4, border=4)).resize(size)
    pieces = Pieces.read(as_jpeg(read_picture(screenshot), 85))
    assert (pieces.rows, pieces.cols) == (10, 15)
    assert abs(np.array(pieces.grid.lefts) - (4 + 44 * np.arange(15)) * size[0] / 664).max() < 2


def test_grid_lines_drawn_over_the_pieces():
    sheet = CUT.sheet
    sheet[40::40] = sheet[:, 40::40] = 255
    assert np.array_equal(Pieces.read(sheet).pixels, CUT.pieces.pixels[:, 1:, 1:])


def test_a_resized_sheet_has_uneven_pieces():
    pieces = Pieces.read(to_image(CUT.sheet).resize((640, 427), Image.Resampling.NEAREST))
    assert shape(pieces) == (10, 15, (42, 42))
    assert pieces.grid.lefts[:4] == (0, 43, 85, 128)


def test_weak_evidence_is_said_with_the_likely_sizes():
    pieces = Pieces.read(COFFEE)
    assert not pieces.grid.sure
    assert len(pieces.grid.likely) == 3
    assert "weak" in pieces.notes[0]
    assert all(f"{width}x{height}" in pieces.notes[0] for width, height in pieces.grid.likely)


def test_a_given_size_is_kept_but_doubted_where_another_is_plain():
    pieces = Pieces.read(CUT.sheet, piece=33)
    assert (pieces.size, pieces.grid.lefts[0], pieces.grid.likely) == ((33, 33), 0, ((40, 40),))
    assert Pieces.read(COFFEE, piece=40).notes == ()


@pytest.mark.parametrize(
    ("hints", "names"),
    [
        ({"piece": 700}, "cannot hold"),
        ({"piece": 40, "rows": 11}, "cannot hold"),
        ({"piece": 40, "rows": 10, "gap": 5}, "gaps of 5"),
        ({"rows": 300}, "2 each way"),
        ({"piece": "big"}, "40x30"),
        ({"piece": 0}, "at least 2"),
        ({"piece": [1, 2, 3]}, "whole number"),
        ({"cols": 2.5}, "cols"),
        ({"gap": -1}, "gap"),
    ],
)
def test_hints_that_cannot_be_kept(hints, names):
    with pytest.raises(InputError, match=names):
        Pieces.read(CUT.sheet, **hints)


def test_too_many_pieces():
    with pytest.raises(LimitError, match="60,000 pieces"):
        Pieces.read(COFFEE, piece=2)


def hint(most):
    return st.none() | st.integers(0, most)


@pytest.mark.filterwarnings("error")
@given(
    size=st.tuples(st.integers(1, 70), st.integers(1, 70)),
    kind=st.sampled_from(["flat", "sheet", "text", "gutters"]),
    hints=st.fixed_dictionaries(
        {"piece": hint(30), "rows": hint(5), "cols": hint(5), "gap": hint(9)}
    ),
)
def test_any_sheet_gives_a_grid_within_it_or_a_refusal(size, kind, hints):
    sheet = SMALL_SHEETS[kind][: size[0], : size[1]]
    try:
        pieces = Pieces.read(sheet, **hints)
    except InputError:
        return
    grid = pieces.grid
    assert pieces.pixels.shape[:3] == (pieces.rows * pieces.cols, *grid.piece[::-1])
    assert (hints["rows"] or pieces.rows, hints["cols"] or pieces.cols) == shape(pieces)[:2]
    assert hints["piece"] is None or grid.piece == (hints["piece"],) * 2


SMALL_SHEETS = {
    "flat": np.zeros((70, 70), np.uint8),
    "sheet": cut(COFFEE, piece=10, seed=0).sheet,
    "text": text_page(0)[30:, 30:],
    "gutters": with_gutters(cut(COFFEE, piece=12, seed=0), 2),
}


@pytest.mark.parametrize("options", [{"rows": 2}, {"cols": 5}, {"rows": 2, "cols": 2}], ids=str)
@pytest.mark.parametrize("quality", [None, 75])
def test_few_pieces_within_an_uneven_border(options, quality):
    made = cut(COFFEE, **options, seed=3)
    sheet = np.pad(made.sheet, ((21, 37), (43, 10), (0, 0)), constant_values=128)
    grid = Pieces.read(as_jpeg(sheet, quality) if quality else sheet).grid
    assert extent(grid) == (43, 21, 600, 400)
    assert not np.mod(made.pieces.size, grid.piece).any()


def test_strips_that_end_before_the_sheet_does():
    made = cut(COFFEE[:360], cols=8, seed=1)
    assert_found(np.vstack([made.sheet, COFFEE[360:]]), made)


@pytest.mark.parametrize(("gap", "border"), [(4, 2), (12, 12), (7, 0)])
@pytest.mark.parametrize("quality", [None, 85])
def test_white_gutters_between_pieces_of_a_page(gap, border, quality):
    made = cut(text_page(1, 20), rows=4, cols=4, seed=0)
    sheet = with_gutters(made, gap, (255, 255, 255), border)
    grid = Pieces.read(as_jpeg(sheet, quality) if quality else sheet).grid
    assert (grid.piece, grid.gap, grid.lefts[0]) == (made.pieces.size, gap, border)


def test_a_faint_page_is_not_taken_for_single_lines_of_pixels():
    specks = np.random.default_rng(0).random(text_page(0, 12).shape[:2]) < 0.25
    page = np.where(specks[..., np.newaxis], text_page(0, 12), 255).astype(np.uint8)
    assert min(Pieces.read(cut(page, rows=3, cols=6, seed=0).sheet).size) > 1

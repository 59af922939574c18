"""The measure for any picture, and a layout's lead over its rivals."""

from itertools import permutations

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from benchmarks.jigsaw.sheets import as_jpeg, photograph, text_page
from tilewright.core.control import Run
from tilewright.core.pictures import to_rgb
from tilewright.jigsaw import Pieces, cut, solve
from tilewright.jigsaw.costs.odds import LOG_ODDS_IN_UNIT, Joins
from tilewright.jigsaw.costs.table import UNIT
from tilewright.jigsaw.measuring import measures_for
from tilewright.jigsaw.request import Request
from tilewright.jigsaw.seams.all_pairs import costs_of_joins
from tilewright.jigsaw.seams.general import comparing
from tilewright.jigsaw.search.placement import energy_of
from tilewright.jigsaw.verdict.rivals import lead_over_rivals, looking_alike

PHOTO = photograph("coffee.png")[::2, ::2]


def web_page():
    page = Image.new("RGB", (720, 480), "white")
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(17)
    pen.rectangle((0, 0, 720, 56), (30, 80, 150))
    pen.rectangle((0, 57, 130, 480), (225, 228, 235))
    pen.text((20, 12), "Recipes for every day of the week, and for holidays", "white", font_size=26)
    words = ["warm", "the", "milk", "while", "coffee", "is", "brewing", "and", "pour", "both"]
    rng = np.random.default_rng(0)
    for y in range(80, 450, 23):
        pen.text((14, y), rng.choice(words), "black", font)
        pen.text((160, y), " ".join(rng.choice(words, 12)), "black", font)
    pen.rectangle((690, 57, 720, 480), "white")
    page.paste(Image.fromarray(PHOTO), (390, 170))
    return np.asarray(page)


@pytest.mark.parametrize("shape", [(3, 3), (4, 5), (1, 8)], ids=str)
def test_a_web_page_comes_back(shape):
    page = web_page()
    made = cut(page, rows=shape[0], cols=shape[1], seed=0)
    assert np.array_equal(solve(made.sheet).picture(), page)


def test_each_kind_of_picture_gets_its_measures():
    def kinds(picture, side):
        pieces = cut(picture, piece=side, seed=0).pieces
        return [each and each.kind for each in measures_for(pieces, Request())]

    assert kinds(PHOTO, 50) == ["photograph", "general"]
    assert kinds(PHOTO, 10) == ["photograph", None]
    stained = Pieces.read(as_jpeg(cut(PHOTO, piece=20, seed=0).sheet, 75), piece=20)
    assert measures_for(stained, Request())[0].kind == "general"
    assert kinds(web_page(), 120) == ["print", None]
    assert kinds(text_page(0, 20), 200) == ["print", None]
    assert kinds(text_page(0, 20), 50) == ["print", "print"]
    assert kinds(np.pad(PHOTO, ((90, 90), (0, 0), (0, 0))), 50) == ["general", "photograph"]
    assert kinds(np.pad(PHOTO, ((90, 90), (0, 0), (0, 0))), 20) == ["photograph", "general"]


@pytest.mark.parametrize("size", [(8, 8), (9, 41), (50, 50)], ids=str)
def test_the_odds_do_not_depend_on_how_the_work_is_divided(size, monkeypatch):
    pixels = cut(PHOTO[:100, :150], piece=size, seed=0).pieces.pixels[:12]
    together = comparing.general_joins(pixels)
    monkeypatch.setattr(comparing, "_VALUES_AT_ONCE", 1)
    assert np.allclose(comparing.general_joins(pixels), together, atol=0.05)


@pytest.mark.parametrize("worn", [0, 3])
def test_wear_is_allowed_for_only_where_there_is_some(worn, monkeypatch):
    pixels = cut(PHOTO, piece=50, seed=0).pieces.pixels[:, worn : 50 - worn, worn : 50 - worn]
    found = comparing.general_joins(pixels)
    monkeypatch.setattr(comparing, "MOST_WEAR", 0)
    assert np.array_equal(comparing.general_joins(pixels), found) == (not worn)


def test_turning_is_advised_for_a_large_jpeg_too():
    turned = cut(photograph("coffee.png"), piece=32, rotate=True, seed=0).sheet
    assert [note.code for note in solve(as_jpeg(turned, 75)).advice] == ["try_rotate"]


def test_very_large_pieces_are_read_too():
    large = np.asarray(Image.fromarray(PHOTO).resize((3001, 2002)))
    made = cut(large, rows=2, cols=3, seed=0)
    across, _ = comparing.general_joins(made.pieces.pixels)
    np.fill_diagonal(across, -np.inf)
    layout = np.array(made.key.layout)
    assert np.array_equal(across[layout[:, :-1]].argmax(axis=2), layout[:, 1:])


@pytest.mark.parametrize("seed", range(5))
def test_the_lead_is_that_over_all_other_layouts(seed):
    joins = Joins(*np.random.default_rng(seed).normal(0, 2, (2, 4, 4)).astype(np.float32))
    costs = costs_of_joins(joins, 1, 1, Run(threads=1))
    tables = 4 * np.reshape([*permutations(range(4))], (-1, 2, 2))
    odds = np.array([-energy_of(costs, table) for table in tables]) * LOG_ODDS_IN_UNIT / UNIT
    expected = odds.max() - np.logaddexp.reduce(np.sort(odds)[:-1])
    lead = lead_over_rivals(costs, tables[odds.argmax()], np.eye(4, dtype=bool))
    assert lead == pytest.approx(expected, abs=0.01)


def test_pieces_that_look_the_same_make_no_rival():
    picture = np.pad(PHOTO[:100, :100], ((0, 0), (0, 100), (0, 0)), constant_values=255)
    alike = looking_alike(picture, (2, 4))
    blank = np.tile([False, False, True, True], 2)
    assert np.array_equal(alike, np.outer(blank, blank) | np.eye(8, dtype=bool))


def test_blocks_that_could_change_places_are_not_sure():
    page = to_rgb(np.full((400, 300, 1), 255, np.uint8))
    for block in range(4):
        page[100 * block + 20 :][:60, 20:280] = PHOTO[45 * block :][:60, :260]
    pieces = Pieces.read(cut(page, rows=4, cols=3, seed=0).sheet, rows=4, cols=3)
    assert not solve(pieces).sure

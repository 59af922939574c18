import numpy as np
import pytest

from tilewright import jigsaw
from tilewright.artwork import ARTWORKS, paint
from tilewright.core.pictures import read_picture
from tilewright.jigsaw.seams.pages.ink import inked, is_print, read_ink
from training.pages.rendering import Style, render
from training.pages.shredding import compressed


def pieces_of(picture, **grid):
    return jigsaw.cut(picture, seed=0, **(grid or {"piece": 60})).pieces.pixels


def on_cream(page):
    return np.uint8([30, 40, 110] + page[..., np.newaxis] / 255 * [215, 195, 90])


LOOKS = {
    "plain": lambda page: page,
    "JPEG": lambda page: compressed(page, 60),
    "white on black": np.invert,
    "blue on cream": on_cream,
    "sideways": np.rot90,
    "16 bits": lambda page: page * np.uint16(257),
    "transparent paper": lambda page: np.dstack([0 * page] * 3 + [~page]),
}


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("grid", [{"piece": 40}, {"cols": 20}, {"rows": 2, "cols": 2}], ids=str)
def test_print_is_recognised(page, look, grid):
    assert is_print(pieces_of(LOOKS[look](page), **grid))


@pytest.mark.parametrize("look", ["white on black", "blue on cream", "transparent paper"])
def test_ink_is_the_same_in_any_colours(page, look):
    ink, plain = (read_ink(pieces_of(LOOKS[name](page)))[0] for name in (look, "plain"))
    assert np.abs(ink - plain).max() < 0.05


def test_tables_and_drawings_do_not_hide_print():
    for seed in range(3):
        page = render(Style(size=20, variety=0.6), (600, 800), np.random.default_rng(seed))
        assert is_print(pieces_of(page, cols=15))


def test_a_few_lines_beside_a_large_picture_are_print(page):
    picture = paint(ARTWORKS[0], 720, 1500)[..., 1] // 2
    assert is_print(pieces_of(np.vstack([page[:240], picture, 0 * page + 255]), cols=12))


def test_artwork_noise_and_blank_paper_are_not_print():
    rng = np.random.default_rng(0)
    others = [paint(artwork, 240, 180) for artwork in ARTWORKS[:4]]
    others += [np.uint8(255 * (rng.random((240, 360)) > share)) for share in (0, 0.02, 0.3)]
    assert not any(is_print(pieces_of(picture)) for picture in others)


def test_strokes_against_a_sky_of_changing_tint_are_not_print(page):
    sky = np.linspace([235, 195, 190], [190, 205, 250], len(page))[:, np.newaxis]
    assert not is_print(pieces_of(np.uint8(sky * (page[..., np.newaxis] / 255))))


def test_cartoons_and_photographs_are_not_print(shared):
    data = shared / "data"
    paths = [*data.glob("real/cartoons/**/4x4*.jpg"), *data.glob("jigsaw/mit432/1[01].*")]
    assert len(paths) > 40
    for path in paths:
        picture = read_picture(path)
        assert not any(is_print(pieces_of(picture, piece=side)) for side in (28, 112)), path


def test_pieces_that_lie_both_ways_are_left_to_the_general_solver(page):
    assert not is_print(pieces_of(page, piece=80, rotate=True))


def test_large_type_is_reduced(page):
    ink, scale = read_ink(pieces_of(page[:240, :240].repeat(5, 0).repeat(5, 1), piece=301))
    assert scale > 1
    assert ink.shape == (9, 301 // scale, 301 // scale)


def test_a_large_picture_is_not_taken_for_large_type(page):
    pictured = page.copy()
    pictured[:550] = 40
    assert read_ink(pieces_of(pictured, cols=12))[1] == 1


def test_a_speck_is_not_ink():
    ink = np.zeros((2, 200, 100), np.float32)
    ink[0, 5, 5:7] = ink[1, 5:15, 0] = 1
    assert inked(ink).tolist() == [False, True]

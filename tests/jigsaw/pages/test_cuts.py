import numpy as np
import pytest

from tilewright.jigsaw import Pieces
from training.pages.puzzles import shuffled
from training.pages.shredding import Wear, compressed


def sheet_of(page, rows, cols, **wear):
    pieces = shuffled(page, rows, cols, Wear(**wear), np.random.default_rng(0)).pieces
    return np.block([[*row] for row in np.split(pieces, rows)])


def size_on(sheet):
    return Pieces.read(sheet).size


@pytest.mark.parametrize("quality", [100, 70])
@pytest.mark.parametrize(("rows", "cols"), [(1, 18), (6, 9), (15, 12)])
def test_clean_cuts_are_found(page, rows, cols, quality):
    assert size_on(compressed(sheet_of(page, rows, cols), quality)) == (720 // cols, 960 // rows)


def test_frayed_cuts_are_found(page):
    assert size_on(sheet_of(page, 1, 12, frayed=2, slip=5)) == (60, 960)


def test_a_margin_does_not_hide_the_cuts_and_an_uncut_page_has_none(page):
    assert size_on(np.pad(sheet_of(page, 6, 9), ((0, 37), (0, 0)), constant_values=255)) == (
        80,
        160,
    )
    assert not Pieces.read(page).grid.sure

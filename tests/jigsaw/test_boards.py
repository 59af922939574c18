from itertools import permutations

import numpy as np
import pytest
from PIL import Image

from tests.screenshots.scenes import artwork, game
from tilewright import jigsaw
from tilewright.core.pictures import to_image
from tilewright.jigsaw.boards import finding
from tilewright.jigsaw.boards.candidates import candidates
from tilewright.jigsaw.costs.odds import Joins
from tilewright.jigsaw.search.beam import Likelihoods, likely_layouts


@pytest.mark.parametrize("seed", range(5))
def test_the_beam_finds_the_best_layouts(seed):
    across, down, places = np.random.default_rng(seed).normal(0, 3, (3, 6, 6)).astype(np.float32)

    def score(layout):
        joins = [across[layout[cell], layout[cell + 1]] for cell in (0, 1, 3, 4)]
        joins += [down[layout[cell], layout[cell + 3]] for cell in range(3)]
        return sum(joins) + sum(places[cell, tile] for cell, tile in enumerate(layout))

    best = sorted(permutations(range(6)), key=score, reverse=True)[:3]
    found = likely_layouts(Likelihoods((2, 3), Joins(across, down), places), width=30)
    assert list(map(tuple, found[:3].tolist())) == best


@pytest.mark.parametrize("options", [{}, {"chains": 2}], ids=["as it is", "annealed"])
def test_a_jigsaw_is_found_in_a_screenshot(options):
    true = game(3, shape=(4, 5), gap=False, border=0.015)
    result = jigsaw.solve(true.image, threads=1, **options)
    assert np.ravel(result.layout).tolist() == np.argsort(true.homes).tolist()
    assert true.is_at((result.rows, result.cols), result.box)


def test_a_part_of_a_board_loses_to_the_whole_whatever_its_odds(monkeypatch):
    pixels = np.asarray(game(2, shape=(4, 4), deal="stuck", gutter=1).image)
    part, whole = (next(candidates(pixels, rows, 4, None)) for rows in (3, 4))
    monkeypatch.setattr(finding, "candidates", lambda *_: [part, whole])
    monkeypatch.setattr(finding, "NETWORK", lambda *_: np.array([9.0, 3.0]))
    assert finding.find_board(pixels, None, None, None).board is whole


def test_a_margin_is_told_from_a_sheet():
    sheet = jigsaw.cut(artwork(), piece=40, seed=0).sheet
    assert jigsaw.Pieces.read(sheet).grid.lefts == tuple(range(0, 600, 40))
    with_margin = np.pad(sheet[:, :520], ((0, 0), (80, 0), (0, 0)))
    assert jigsaw.Pieces.read(with_margin).grid.lefts == tuple(range(80, 600, 40))


def test_a_large_sheet_is_found_in_a_screenshot():
    sheet = jigsaw.cut(artwork(), piece=40, seed=0)
    screen = game(gap=False, screen=(1280, 720)).image
    screen.paste("white", (0, 70, 1280, 720))
    screen.paste(to_image(sheet.sheet), (310, 95))
    result = jigsaw.solve(screen, threads=1)
    assert (result.rows, result.cols, result.box) == (15, 15, (310, 95, 600, 600))


def test_a_screen_is_not_taken_for_strips_that_end_at_the_boards_rim():
    screen = Image.new("RGB", (1280, 720))
    screen.paste("pink", (0, 0, 1280, 43))
    shot = game(gap=False, shape=(4, 4))
    x, y, width, height = shot.box
    screen.paste(shot.image.crop((x, y, x + width, y + height)).resize((372, 372)), (351, 204))
    result = jigsaw.solve(screen, threads=1)
    assert (result.rows, result.cols) == (4, 4)

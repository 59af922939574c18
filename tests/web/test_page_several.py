"""Several pictures in Restore: whatever is done to them, the files are what the screen shows."""

import base64
import json
import re

import numpy as np
import pytest

from tests.web.support import same_picture, scene
from tests.web.test_page_keeping import fixture, import_game
from tests.web.test_page_restore import is_like, on_screen, shows, zipped
from tilewright import jigsaw
from tilewright.artwork import paint
from tilewright.core.pictures import read_picture

SIDE = 32
WIDE, NARROW = scene(6 * SIDE, 4 * SIDE), paint("lake", 320, 320)[96:224, 96:224]


def pieces_of(picture):
    rows = np.split(picture, len(picture) // SIDE)
    return [piece for row in rows for piece in np.split(row, row.shape[1] // SIDE, axis=1)]


def cell(picture, row, col):
    return picture[row * SIDE : (row + 1) * SIDE, col * SIDE : (col + 1) * SIDE]


def gives(player, *pictures):
    files = player.downloads("Download", len(pictures))
    assert sorted(files) == [f"restored-{n + 1}.png" for n in range(len(pictures))]
    return all(map(same_picture, (files[name] for name in sorted(files)), pictures))


@pytest.fixture
def sorter(player):
    """A player with two restored pictures: rows 0 to 3 are the wide one, and 5 to 8 the narrow."""
    layout = np.full((9, 6), -1)
    layout[:4], layout[5:, :4] = np.arange(24).reshape(4, 6), np.arange(24, 40).reshape(4, 4)
    layout[layout < 0] = range(40, 54)
    parts = [{"top": 0, "rows": 4, "cols": 6}, {"top": 5, "rows": 4, "cols": 4}]
    answer = {"rows": 9, "cols": 6, "layout": layout.ravel().tolist(), "turns": [0] * 54}
    move = "lay " + json.dumps(answer | {"doubts": [], "judged": True, "parts": parts})
    name, _, data = zipped(pieces_of(WIDE) + pieces_of(NARROW))
    files = [{"name": name, "data": base64.b64encode(data).decode()}]
    game = {"board": "{}", "moves": [move], "played": 1, "files": files}
    player.visit("")
    import_game(player, json.dumps(json.loads(fixture("exported-restore")) | game))
    player.sees("40 pieces")
    return player


def test_what_is_mended_in_one_picture_stays_in_all(sorter):
    mended = NARROW.copy()
    cell(mended, 0, 0)[:], cell(mended, 1, 1)[:] = cell(NARROW, 1, 1), cell(NARROW, 0, 0)
    mended = np.rot90(mended, -1)
    sorter.press("Open picture 2")
    sorter.drag((0, 0), (1, 1))
    sorter.press("Turn all")
    sorter.reload()
    assert shows(sorter, mended)
    sorter.press("All the pictures")
    assert is_like(on_screen(sorter)[5 * SIDE :, : 4 * SIDE], mended)
    assert gives(sorter, WIDE, mended)
    for _ in range(4):
        sorter.press("Undo")
    assert gives(sorter, WIDE, NARROW)
    assert len(sorter.shelf()) == 1


def test_mirror_keeps_each_picture_whole_whichever_way_up(sorter):
    sorter.press("Mirror")
    assert gives(sorter, WIDE[:, ::-1], NARROW[:, ::-1])
    sorter.press("Undo")
    sorter.press("Turn all")
    sorter.press("Mirror")
    assert gives(sorter, *(np.rot90(picture, -1)[:, ::-1] for picture in (WIDE, NARROW)))


def test_a_piece_that_is_put_beside_its_picture_widens_it(sorter):
    widened = np.pad(NARROW, [(0, 0), (0, 2 * SIDE), (0, 0)])
    cell(widened, 0, 5)[:], cell(widened, 0, 0)[:] = cell(NARROW, 0, 0), 0
    sorter.drag((5, 0), (5, 5))
    assert gives(sorter, WIDE, widened)


def test_pins_hold_while_their_picture_is_solved_alone(sorter, expect):
    sorter.drag((6, 1), (8, 3))
    sorter.drag((0, 0), (0, 1))  # No pin is in this picture, so it is left as it is.
    sorter.choose("Pin")
    sorter.drag((5, 0), (5, 3))
    with sorter.page.expect_request("**/jigsaw/solve"):
        sorter.press("Solve the rest")
    sorter.sees("Each picture with pins was solved by itself")
    expect(sorter.page.locator(".pins")).to_have_attribute("d", re.compile("^(M[^M]+){4}$"))
    swapped = WIDE.copy()
    cell(swapped, 0, 0)[:], cell(swapped, 0, 1)[:] = cell(WIDE, 0, 1), cell(WIDE, 0, 0)
    assert gives(sorter, swapped, NARROW)

    sorter.press("Restart")
    sorter.tap((0, 0))
    sorter.choose("Several pictures")
    sorter.press("Solve the rest")
    sorter.sees("Pins hold within one picture")


def test_two_zips_are_one_heap_and_several_pictures_are_suggested(player):
    pictures = [scene(), paint("lake", 224, 224)]
    cuts = [jigsaw.cut(picture, piece=SIDE, seed=1).pieces.pixels for picture in pictures]
    player.visit("restore")
    player.give("Choose files", zipped(cuts[0], "a.zip"), zipped(cuts[1], "b.zip"))
    player.sees("a.zip, b.zip")
    player.sees("145 pieces")
    player.press("Restore")
    player.press("Try “Several pictures”")
    player.button("Open picture 2").wait_for()
    assert gives(player, *pictures)
    player.press("Open picture 1")
    assert shows(player, pictures[0])


def test_pieces_in_no_picture_are_downloaded_too(sorter):
    game = json.loads(sorter.download("Export game"))
    game["moves"] = [re.sub(r', {"top": 5[^}]*}', "", game["moves"][0])]
    import_game(sorter, json.dumps(game))
    sorter.button("Open what is left over").wait_for()
    files = sorter.downloads("Download", 2)
    assert np.array_equal(read_picture(files["restored-left-over.png"]), NARROW)

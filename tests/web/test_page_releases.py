"""What release 0.1.0 kept and exported opens whole.

Its own page made the fixtures in Chromium, and showed the positions that are expected here.
"""

import base64
import json
import re
from pathlib import Path

import numpy as np
import pytest

from tests.web.support import same_picture
from tests.web.test_page_keeping import import_game
from tilewright.core.pictures import encode_picture, read_picture

RELEASE = Path(__file__).with_name("fixtures") / "release-0.1.0"
GAMES = {
    "sliding": ("Your photo", "1 2 .\n4 5 3\n7 8 6", 2),
    "klotski": ("Sword Drawn", "BAAC\nBAAC\n.EEF\nDGHF\nDI.J\ngoal: A 3 1", 2),
    "jigsaw": ("The Koi Pond", "1 2> 3\n6 5v 4", 1),
}
FILL_STORAGE = """async (stored) => {
    Object.assign(localStorage, stored.localStorage);
    const opening = indexedDB.open("tilewright", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction("files", "readwrite");
    const bytes = (data) => Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    for (const [puzzle, files] of Object.entries(stored.files)) {
        const own = files.map(({ name, type, data }) => new File([bytes(data)], name, { type }));
        transaction.objectStore("files").put(own, puzzle);
    }
    return new Promise((resolve) => {
        transaction.oncomplete = () => resolve(true);
        transaction.onerror = transaction.onabort = () => resolve(false);
    });
}"""


def made(name):
    return json.loads((RELEASE / f"{name}.json").read_bytes())


@pytest.fixture
def is_whole(player, expect):
    def check(puzzle, then=None):
        if puzzle == "restore":
            player.sees("24 pieces")
            pins = player.page.locator(".pins")
            expect(pins).to_have_attribute("d", re.compile("^(M[^M]+){2}$"))
            assert same_picture(player.download("Download"), read_picture(RELEASE / "restored.png"))
        else:
            title, text, count = GAMES[puzzle]
            expect(player.page.locator("h1")).to_contain_text(title)
            player.sees_figure("moves", str(count))
            player.press("Board as text")
            expect(player.page.locator("textarea")).to_have_value(text)
            player.press("Close")
        again, then = json.loads(player.download("Export game")), dict(then or made(puzzle))
        assert again.pop("seconds") >= then.pop("seconds")
        assert again | {"files": None} == then | {"files": None}
        return again["files"] == then["files"]

    return check


def test_its_saved_games_move_to_the_shelf(player, expect, is_whole):
    player.visit("")
    assert player.page.evaluate(FILL_STORAGE, made("storage"))
    player.reload()
    player.reload()
    expect(player.page.locator(".shelf li")).to_have_count(5)
    for puzzle, (title, *_) in (GAMES | {"restore": ["sheet.png"]}).items():
        player.resume(title)
        assert is_whole(puzzle)
    player.resume("Editor")
    expect(player.page.locator(".piece")).to_have_count(9)
    expect(player.page.locator(".field .walls")).to_have_attribute("d", re.compile("M"))
    player.visit("jigsaw?board=2 1/3 4")
    player.sees_figure("best", "1")


def test_its_exported_games_are_imported(player, is_whole):
    player.visit("")
    for puzzle in [*GAMES, "restore"]:
        import_game(player, json.dumps(made(puzzle)))
        assert is_whole(puzzle)


def test_a_sheet_that_is_now_cut_otherwise_keeps_its_grid(player, is_whole):
    game = made("restore")
    (file,) = game["files"]
    sheet = read_picture(base64.b64decode(file["data"]))
    with_a_short_row = np.concatenate([sheet, sheet[16:31]])
    file["data"] = base64.b64encode(encode_picture(with_a_short_row)).decode()
    player.visit("restore")
    player.hand_over("drop", encode_picture(with_a_short_row), "image/png")
    player.sees("30 pieces")
    import_game(player, json.dumps(game))
    assert is_whole("restore", game)

"""What release 0.2.0 left on the shelf and exported opens whole.

Its own page made the fixtures in Chromium, and showed what is expected here.
"""

import json
from pathlib import Path

from tests.web.test_page_keeping import import_game
from tests.web.test_page_restore import is_like, on_screen
from tilewright.core.pictures import read_picture

RELEASE = Path(__file__).with_name("fixtures") / "release-0.2.0"
GAMES = {
    "sliding": ("Your photo.*Sliding", "1 2 .\n4 5 3\n7 8 6"),
    "jigsaw": ("Your photo.*Jigsaw", "2 1 3<\n6 5 4"),
    "klotski": ("Sword Drawn", "BAAC\nBAAC\nDEEF\nDGHF\n.I.J\ngoal: A 3 1"),
    "rush": (
        "Your own board.*Klotski",
        "IBB#..\nI..LDD\nJAAL..\nJ.KEEM\nFFK..M\nGGHHHM\ngoal: A 2 4\nrails",
    ),
    "restore": ("sheet.png", None),
    "restore-several": ("pieces.zip.*11 × 8", None),
    "restore-opened": ("pieces.zip.*5 × 8", None),
}
FILL_SHELF = """async (stored) => {
    Object.assign(localStorage, stored.localStorage);
    const opening = indexedDB.open("tilewright-shelf");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction(["entries", "albums"], "readwrite");
    const bytes = (data) => Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)).buffer;
    for (const entry of stored.entries) transaction.objectStore("entries").put(entry, entry.key);
    for (const [album, files] of Object.entries(stored.albums)) {
        const packed = files.map(({ name, type, data }) => ({ name, type, bytes: bytes(data) }));
        transaction.objectStore("albums").put(packed, album);
    }
    await new Promise((resolve) => (transaction.oncomplete = resolve));
}"""


def made(name):
    return json.loads((RELEASE / f"{name}.json").read_bytes())


def check_whole(player, expect, name):
    if text := GAMES[name][1]:
        player.press("Board as text")
        expect(player.page.locator("textarea")).to_have_value(text)
        player.press("Close")
    else:
        assert is_like(on_screen(player), read_picture(RELEASE / f"{name}.png")[..., :3])
    again, then = json.loads(player.download("Export game")), made(name)
    assert again.pop("seconds") >= then.pop("seconds")
    assert again == then


def test_its_shelf_opens_whole_and_outlasts_new_games(player, expect):
    player.visit("")
    player.page.evaluate(FILL_SHELF, made("storage"))
    player.visit("klotski?board=Pennant")
    player.visit("jigsaw?board=2 1/3 4")
    player.sees_figure("best", "1")
    player.visit("")
    expect(player.page.locator(".shelf li")).to_have_count(9)
    for name, (title, _) in GAMES.items():
        player.resume(title)
        check_whole(player, expect, name)
    player.press("Undo")
    player.press("Undo")
    player.press("Undo")  # It goes back from the picture that was opened, to all of them.
    player.button("Open picture 2").wait_for()

    player.resume(GAMES["sliding"][0])
    for _ in range(2):  # Past a restart.
        player.press("Undo")
    expect(player.button("Tile 4, row 1, column 1")).to_be_visible()
    player.resume("Editor")
    expect(player.page.locator(".piece")).to_have_count(9)


def test_its_exported_games_are_imported(player, expect):
    for name in GAMES:
        player.visit("")
        import_game(player, json.dumps(made(name)))
        player.page.locator(".bench").wait_for()
        check_whole(player, expect, name)

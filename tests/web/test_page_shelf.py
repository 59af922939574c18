"""No action loses work: the shelf, undo and several tabs, in a real browser."""

import re

import pytest

from tests.web.support import plain, scene
from tests.web.test_page_keeping import fixture, import_game
from tilewright import jigsaw
from tilewright.core.pictures import encode_picture

PNG = "image/png"
SLIDING = "sliding?board=0 1 2/4 5 3/7 8 6"


def shade_of_picture(player):
    player.press("Peek")
    shade = player.pixels_of(".field")[100, 100, 0]
    player.press("Peek")
    return pytest.approx(int(shade), abs=3)


def give_photo(player, shade):
    player.page.evaluate("document.querySelector('h1').remove()")
    player.hand_over("drop", plain(shade), PNG)
    player.sees("Your photo")
    player.settle()


def test_a_sliding_game_outlasts_links_history_and_a_restart(player):
    player.visit(SLIDING)
    player.tap((0, 2))
    player.visit("sliding?board=1 2 3/0 4 5")
    player.tap((1, 1))
    for go, count in [(player.page.go_back, "2"), (player.page.go_forward, "1")]:
        go()
        player.sees_figure("moves", count)
    player.visit(SLIDING)
    player.press("Restart")
    player.tap((1, 0))
    player.reload()
    for button, count in [("Undo", "0"), ("Undo", "2"), ("Redo", "0"), ("Redo", "1")]:
        player.press(button)
        player.sees_figure("moves", count)


def test_two_tabs_never_overwrite_each_other(player):
    player.visit(SLIDING)
    player.tap((0, 1))
    other = player.in_another_tab()
    other.visit("sliding")
    other.tap((0, 2))
    other.shelf()
    player.reload()
    player.sees_figure("moves", "2")

    other.tap((1, 2))
    player.tap((0, 0))
    for tab, count in [(player, "4"), (other, "3")]:
        tab.reload()
        tab.sees_figure("moves", count)
    assert sorted(entry["saved"]["moves"][-1] for entry in player.shelf()) == ["RR", "U"]


def test_each_game_has_its_own_photo(player):
    player.visit(SLIDING)
    give_photo(player, 40)
    player.tap((0, 2))
    other = player.in_another_tab()
    other.visit("sliding")
    give_photo(other, 200)
    import_game(other, fixture("exported-sliding"))
    other.sees_figure("moves", "2")
    player.reload()
    assert shade_of_picture(player) == 40
    assert len({entry["album"] for entry in player.shelf()}) == 3


def test_a_level_is_resumed_whatever_was_played_since(player):
    player.visit("klotski?board=横刀立马")
    player.drag((4, 0), (4, 1))
    player.page.locator(".level").first.click()
    player.sees_figure("moves", "0")
    player.visit("klotski/editor")
    player.press("Play it")
    player.sees_figure("par", "81")
    player.visit("klotski/levels")
    player.page.locator(".level", has_text="Sword Drawn").click()
    player.sees_figure("moves", "1")


def test_the_home_page_lists_begun_games_to_resume_or_delete(player, expect):
    player.visit("klotski?board=Pennant")
    player.page.evaluate("() => { navigator.storage.persist = async () => (window.asked = true) }")
    for level in ["Quzzle", "横刀立马"]:
        player.visit(f"klotski?board={level}")
    player.drag((4, 0), (4, 1))
    player.visit(SLIDING)
    give_photo(player, 40)
    player.visit("")
    expect(player.page.locator(".shelf li")).to_have_count(2)
    assert player.page.evaluate("window.asked")
    player.press("Delete Sword Drawn, Horse Reined")
    player.press("Delete Your photo")
    player.press("Put back Your photo")
    player.button("Delete Your photo").wait_for()
    player.reload()
    expect(player.page.locator(".shelf li")).to_have_count(1)
    player.resume("Your photo")
    assert shade_of_picture(player) == 40


def test_every_edit_can_be_undone(player, expect):
    pieces = player.page.locator(".piece")
    player.visit("klotski/editor")
    for button, count in [
        ("Columns: less", 7),
        ("Columns: more", 10),
        ("Clear the board", 0),
        ("Undo", 10),
        ("Rows: less", 8),
    ]:
        player.press(button)
        expect(pieces).to_have_count(count)
    player.reload()
    player.press("Undo")
    expect(pieces).to_have_count(10)
    expect(player.page.get_by_role("spinbutton", name="Rows")).to_have_value("5")
    player.forgive_refusals()  # With a row less, the board had no empty cell.


def test_restoring_outlasts_new_files_a_new_grid_and_a_restart(player, expect):
    player.visit("restore")
    sheet = encode_picture(jigsaw.cut(scene(), piece=32, seed=1).sheet)
    player.give("Choose files", ("sheet.png", PNG, sheet))
    player.sees("96 pieces")
    player.choose("Pin")
    player.drag((0, 0), (0, 1))
    pins, two = player.page.locator(".pins"), re.compile("^(M[^M]+){2}$")
    for mishap in ["Apply", "Detect again", "Restart", "Try a sample"]:
        player.press(mishap)
        expect(pins).to_have_attribute("d", "")
        player.press("Undo")
        expect(pins).to_have_attribute("d", two)
    player.give("Choose files", ("a.png", PNG, plain(0)), ("b.png", PNG, plain(9)))
    player.sees("a.png, b.png")
    player.resume("sheet.png")
    expect(pins).to_have_attribute("d", two)


def test_restoring_outlasts_another_tab_and_pictures_that_are_no_puzzle(player, expect):
    def pinned(tab, count):
        marks = re.compile(f"^(M[^M]+){{{count}}}$")
        expect(tab.page.locator(".pins")).to_have_attribute("d", marks)

    player.visit("restore")
    player.hand_over("drop", encode_picture(jigsaw.cut(scene(), piece=64, seed=1).sheet), PNG)
    player.choose("Pin")
    player.page.keyboard.press("Enter")  # The keys are the board's again.
    pinned(player, 1)
    other = player.in_another_tab()
    other.visit("restore")
    other.choose("Pin")
    other.drag((1, 0), (1, 2))
    player.tap((3, 3))
    for tab, count in [(other, 4), (player, 2)]:
        pinned(tab, count)
        tab.shelf()
        tab.reload()
        pinned(tab, count)

    for picture in [plain(255), encode_picture(scene())]:
        player.page.evaluate("document.querySelector('h1').remove()")
        player.hand_over("drop", picture, PNG)
        player.settle()
        if not player.page.locator(".pins").get_attribute("d"):
            player.press("Undo")
        pinned(player, 2)
    player.forgive_refusals()


def test_a_game_goes_on_with_a_warning_when_the_browser_will_not_keep_it(player):
    player.visit(SLIDING)
    player.page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error() } }")
    player.tap((0, 2))
    player.sees("would not save this game")
    player.resume("Lanterns")
    player.sees_figure("moves", "2")


def test_closing_the_tab_keeps_the_clock(player):
    player.visit(SLIDING)
    player.tap((0, 2))
    player.sees_figure("time", re.compile("0:0[2-9]|0:[1-5]."))
    other = player.in_another_tab()
    player.page.close()
    other.visit("")
    assert other.saved("sliding")["seconds"] >= 2


def test_continue_and_try_again_open_the_game_that_was_meant(player):
    player.visit(SLIDING)
    player.tap((0, 2))
    player.visit("sliding?board=1 2/0 3")
    player.tap((1, 1))
    player.wins()
    player.visit("")
    player.page.get_by_role("link", name=re.compile("Continue")).click()
    player.sees_figure("moves", "2")

    player.visit("")
    player.page.route("**/sliding/board", lambda route: route.abort(), times=1)
    player.page.get_by_role("button", name=re.compile("Resume.*solved")).click()
    player.press("Try again")
    player.sees("2 rows, 2 columns")
    player.errors.remove("Failed to load resource: net::ERR_FAILED")


def test_boards_are_named_and_one_with_no_moves_gives_way_to_the_next(player, expect):
    def paste(text):
        player.page.evaluate("document.querySelector('h1').remove()")
        player.hand_over("drop", text, "text/plain")
        player.settle()

    player.visit("klotski")
    paste(b"A..\ngoal: A 0 2")
    player.type("Name on the shelf", "<b>Corridor")
    expect(player.page.locator("h1")).to_have_text("<b>Corridor")
    paste(b"A...\ngoal: A 0 3")
    paste(b"QZZC/QZZC/DEEF/DGHF/I..J")
    expect(player.page.locator("h1")).to_have_text("Sword Drawn, Horse Reined")
    player.visit(SLIDING)
    give_photo(player, 40)
    player.visit("sliding?board=1 2/0 3")
    player.visit("")
    names = player.page.locator(".shelf strong")
    expect(names).to_have_text(["Sword Drawn, Horse Reined", "<b>Corridor"])
    assert len(player.shelf()) == 3

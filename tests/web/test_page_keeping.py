"""Saved games, files, links, text, languages and small screens, in a real browser."""

import json
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest

from tests.web.support import plain, serving

FIXTURES = Path(__file__).with_name("fixtures")


def fixture(name):
    return (FIXTURES / f"{name}-v1.json").read_text(encoding="utf-8")


def import_game(player, text):
    player.give("Import game", ("game.json", "application/json", text.encode()))


def test_a_game_and_its_photo_survive_a_restart_of_the_server(new_player):
    with serving() as first:
        player = new_player(elsewhere=first.links[0])
        player.visit("sliding?board=0 1 2/4 5 3/7 8 6")
        player.hand_over("paste", plain(90), "image/png")
        player.sees("Your photo")
        player.tap((0, 2))
        player.tap((1, 2))
        player.press("Undo")
        player.page.goto("about:blank")
    with serving(port=urlsplit(player.address).port):
        player.visit("sliding")
        player.sees("Your photo")
        player.sees_figure("moves", "2")
        player.press("Redo")
        player.reload()
        player.sees_figure("moves", "3")
        player.page.goto("about:blank")


def test_an_exported_game_goes_on_in_another_browser(new_player):
    sender, receiver = new_player(), new_player()
    sender.visit("jigsaw?board=2 1/4 3")
    sender.hand_over("drop", plain(90), "image/png")
    sender.sees("Your photo")
    sender.drag((0, 0), (0, 1))
    exported = sender.download("Export game").decode()
    assert json.loads(exported).keys() == json.loads(fixture("exported-sliding")).keys()

    receiver.visit("klotski")
    import_game(receiver, exported)
    receiver.sees("Your photo")
    receiver.sees_figure("moves", "1")
    receiver.drag((1, 0), (1, 1))
    receiver.wins()


def test_version_1_files_still_open(player, expect):
    player.visit("")
    for puzzle, sign in [
        ("sliding", "Your photo"),
        ("jigsaw", "4 pieces"),
        ("restore", "tiny.png"),
    ]:
        import_game(player, fixture(f"exported-{puzzle}"))
        player.sees(sign)
        expect(player.button("Undo")).to_be_enabled()


def test_a_damaged_file_is_explained_and_harms_no_game(player):
    player.visit("sliding?board=1 2 3/0 4 5")
    player.tap((1, 1))
    sound = json.loads(fixture("exported-sliding"))
    for change, words in [
        ({"format": "other"}, "not an exported Tilewright game"),
        ({"version": 2}, "needs a newer Tilewright"),
        ({"puzzle": "chess"}, "“puzzle”"),
        ({"played": 99}, "“played”"),
        ({"moves": ["R", "R"]}, "“moves”"),
        ({"files": [{"name": "a", "data": "!"}]}, "“files”"),
        ({"files": [{"name": "a", "data": "AAAA"}]}, "not a PNG"),
        ({"board": "2 1/3 0"}, "no solution"),
    ]:
        import_game(player, json.dumps(sound | change))
        player.sees(words)
        player.settle()
        assert player.saved("sliding")["moves"] == ["L"]
    player.forgive_refusals()


def test_a_link_opens_the_same_board_elsewhere(new_player):
    sender = new_player(permissions=["clipboard-read", "clipboard-write"])
    sender.visit("sliding")
    sender.press("Copy link")
    sender.sees("Copied a link")
    receiver = new_player()
    receiver.page.goto(sender.page.evaluate("navigator.clipboard.readText()"))
    receiver.settle()
    assert receiver.saved("sliding") == sender.saved("sliding")


def test_boards_are_copied_and_pasted_as_text(player, expect):
    player.visit("klotski?board=横刀立马")
    player.drag((4, 0), (4, 1))
    player.press("Board as text")
    text = player.page.locator("textarea")
    expect(text).to_have_value("BAAC\nBAAC\nDEEF\nDGHF\n.I.J\ngoal: A 3 1")
    text.fill("BAAC\nBAAC\nDEF\nDGHF\nI..J")
    player.press("Play this board")
    player.sees("row 3")
    text.fill("60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332")
    player.press("Play this board")
    player.sees("6 rows, 6 columns")

    player.visit("sliding")
    player.hand_over("drop", "第一关\r\n４，５，０\r\n１，２，３".encode("gb18030"), "text/csv")
    player.sees_figure("left", "21")
    player.forgive_refusals()


def test_names_and_labels_are_shown_as_text(player, expect):
    board = {"rows": [["<i>A", "."]], "goal": {"<i>A": [0, 1]}, "name": "<img src=x>"}
    player.visit(f"klotski?board={quote(json.dumps(board))}")
    expect(player.page.locator("h1")).to_have_text("<img src=x>")
    expect(player.page.locator(".piece .name")).to_have_text("<i>A")


@pytest.mark.parametrize(("locale", "general"), [("zh-CN", "关羽"), ("zh-HK", "關羽")])
def test_the_language_follows_the_browser_until_it_is_switched(new_player, locale, general):
    player = new_player(locale=locale)
    player.visit("klotski?board=横刀立马")
    player.sees(general)
    player.page.locator(".language select").select_option(label="English")
    player.sees("Guan Yu")
    player.reload()
    player.sees("Guan Yu")


def test_the_theme_follows_the_system_until_it_is_switched(new_player, expect):
    player = new_player(color_scheme="dark")
    player.visit("restore")
    expect(player.page.locator("body")).to_have_css("background-color", "rgb(23, 20, 19)")
    player.press("Switch between light and dark")
    player.reload()
    expect(player.page.locator("body")).to_have_css("background-color", "rgb(243, 235, 220)")

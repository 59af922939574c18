"""From a screenshot of picture tiles to its moves, in a browser."""

import json

import pytest

from tests.screenshots.scenes import artwork, game
from tests.web.support import upload
from tilewright.core.pictures import encode_picture


@pytest.fixture(scope="module")
def shot():
    return game(1)


def numbers(player):
    return [int(text or 0) for text in player.page.locator(".cells button").all_inner_texts()]


def known(player):
    """What the library was last told."""
    return json.loads(player.saved("screenshot")["moves"][-1].removeprefix("say "))


def test_a_pasted_screenshot_is_read_and_followed_to_the_end(either_player, shot, expect):
    player = either_player
    player.visit("sliding" if player.touch else "")
    player.hand_over("paste", encode_picture(shot.image), "image/png")
    player.sees("Read, and sure of it")
    assert numbers(player) == list(shot.board.tiles)

    player.press("Show the moves")
    follow = player.page.locator(".follow")
    expect(follow).to_contain_text("moves left")
    player.reload()
    expect(follow).to_contain_text("moves left")
    expect(player.page.locator("[data-figure]")).to_have_count(0)
    count = int(follow.locator("small").inner_text().split()[0])
    for _ in range(count):
        follow.tap() if player.touch else player.page.keyboard.press("Space")
    player.wins()
    expect(player.page.locator(".win [data-figure=moves]")).to_have_text(str(count))


def test_a_reading_is_corrected(player, shot, expect):
    open_shot(player, shot)
    player.press("Tile 1")
    player.press("Tile 2")
    player.sees("Two more tiles may need swapping")
    expect(player.button("Show the moves")).to_be_disabled()
    assert numbers(player) == [{1: 2, 2: 1}.get(tile, tile) for tile in shot.board.tiles]

    player.page.locator(".cells button").nth(shot.gap - 1).click(force=True)
    expect(player.page.locator(".cells button").nth(shot.gap - 1)).to_be_empty()

    player.page.get_by_role("spinbutton", name="Rows").fill("4")
    player.page.keyboard.press("Enter")
    expect(player.page.locator(".cells button")).to_have_count(12)
    player.press("Find it again")
    player.sees("Read, and sure of it")
    assert numbers(player) == list(shot.board.tiles)

    corner = player.button("Bottom right corner").bounding_box()
    player.page.mouse.move(corner["x"] + 10, corner["y"] + 10)
    player.page.mouse.down()
    player.page.mouse.move(corner["x"] - 10, corner["y"] + 10)
    with player.page.expect_request("**/screenshot") as asking:
        player.page.mouse.up()
    top_right, bottom_right = known(player)["corners"][1:3]
    assert bottom_right[0] < top_right[0] - 10
    assert asking.value.response().ok


def open_shot(player, shot):
    player.visit("solve")
    player.give("Choose pictures", ("game.png", "image/png", encode_picture(shot.image)))
    player.sees("Read, and sure of it")


def test_swaps_outlast_other_screens_a_reload_and_a_tap_on_the_gap(player, shot, expect):
    swaps = {1: 2, 2: 1, 3: 4, 4: 3}
    swapped = [swaps.get(tile, tile) for tile in shot.board.tiles]

    def show_the_moves_and_go_back():
        player.press("Show the moves")
        player.sees("moves left")
        player.page.go_back()

    def visit_play():
        player.visit("sliding")
        player.visit("solve")

    def tap_the_gap():
        with player.page.expect_response("**/screenshot"):
            player.page.locator(".cells button").nth(shot.gap).click(force=True)

    open_shot(player, shot)
    for tile in swaps:
        player.press(f"Tile {tile}")
    for leave in (show_the_moves_and_go_back, visit_play, player.reload, tap_the_gap):
        leave()
        player.sees("As you corrected it")
        assert numbers(player) == swapped
    for _ in range(3):
        player.press("Undo")
    player.sees("Read, and sure of it")
    player.resume("game.png")
    expect(player.button("Redo")).to_be_enabled()


def test_a_swipe_over_the_screenshot_scrolls_and_changes_nothing(new_player, shot, expect):
    player = new_player(touch=True, viewport={"width": 360, "height": 480})
    open_shot(player, shot)
    player.choose("Corners")
    player.page.evaluate("scrollTo(0, 0)")
    area = player.page.locator(".shot").bounding_box()
    x, y = area["x"] + area["width"] / 2, area["y"] + area["height"] / 2
    for right, down in [(20, 10), (10, -20)]:
        player.swipe(*[(x + step * right, y + step * down) for step in range(6)])
    player.page.wait_for_function("scrollY > 0")
    expect(player.button("Undo")).to_be_disabled()
    assert numbers(player) == list(shot.board.tiles)

    player.page.evaluate("scrollTo(0, 0)")
    corner = player.button("Bottom right corner")
    corner.hover()  # This waits until the page has come to rest.
    x, y = (corner.bounding_box()[axis] + 10 for axis in "xy")
    player.swipe(*[(x, y - 8 * step) for step in range(4)])
    expect(player.button("Undo")).to_be_enabled()


def test_following_the_moves_by_the_tiles_earns_no_best(player):
    player.visit("sliding?board=1 2 3/4 5 6/0 7 8&follow=on")
    player.sees("1 move left")
    player.tap((2, 2))
    player.sees("does not count as a personal best")


def test_a_picture_with_no_puzzle_is_sent_back_to_be_marked(client):
    body = upload([("photo.png", encode_picture(artwork()))])
    answer = client.post("/api/sliding/screenshot", **body).json()
    assert (answer["refusal"]["code"], answer["size"]) == ("no_puzzle", [600, 600])

"""From a screenshot to its moves, in a browser."""

import pytest

from tests.screenshots.scenes import artwork, game
from tests.web.support import upload
from tilewright.core.pictures import encode_picture


@pytest.fixture(scope="module")
def shot():
    return game(1)


def numbers(player):
    return [int(text or 0) for text in player.page.locator(".cells button").all_inner_texts()]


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
    for _ in range(int(follow.locator("small").inner_text().split()[0])):
        follow.tap() if player.touch else player.page.keyboard.press("Space")
    player.wins()


def test_a_reading_is_corrected(player, shot, expect):
    player.visit("sliding/screenshot")
    player.give("Choose a screenshot", ("game.png", "image/png", encode_picture(shot.image)))
    player.sees("Read, and sure of it")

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
    assert asking.value.response().json()["reading"]["box"][2] < shot.box[2] - 10


def test_a_picture_with_no_puzzle_is_sent_back_to_be_marked(client):
    body = upload([("photo.png", encode_picture(artwork()))])
    answer = client.post("/api/sliding/screenshot", **body).json()
    assert (answer["refusal"]["code"], answer["size"]) == ("no_puzzle", [600, 600])

"""Numbers and blocks from a picture: mending what was read, and following the moves."""

import numpy as np
import pytest

from tests.screenshots.drawn import HUARONG, RUSH, blocks, from_an_angle, numbered
from tests.web.support import plain, scene
from tests.web.test_page_keeping import import_game
from tests.web.test_page_restore import zipped
from tests.web.test_page_screenshot import known
from tilewright import jigsaw, klotski, sliding
from tilewright.core.pictures import encode_picture
from tilewright.web import screenshots

PNG = "image/png"
EIGHT = "1 2 3/4 . 6/7 5 8"
RED, WOOD = (255, 0, 0), (222, 184, 135)


def paste(player, picture, verdict="Read, "):
    player.visit("")
    player.hand_over("paste", encode_picture(picture), PNG)
    player.sees(verdict)


def mend(player, cell, choice):
    player.tap(cell)
    player.press(choice)


def numbers(player):
    return " ".join(text or "." for text in player.page.locator(".field span").all_inner_texts())


def choose_kind(player, name):
    player.page.get_by_role("combobox", name="Which puzzle is it?").select_option(label=name)


def followed(player, puzzle):
    """The game that the reading on the screen becomes."""
    player.press("Show the moves")
    player.sees("left. Tap here")
    return player.saved(puzzle)["board"]


def colour_at(player, row, col, cols):
    pixels = player.pixels_of(".field")
    side = pixels.shape[1] / cols
    return pytest.approx(pixels[int((row + 0.3) * side), int((col + 0.3) * side), :3], abs=12)


def test_a_number_and_the_goal_are_mended_kept_and_played(either_player, expect):
    player = either_player
    paste(player, numbered(EIGHT), "Read, and sure of it")
    player.sees("Numbered tiles · 3 rows, 3 columns")
    mend(player, (0, 0), "2")
    player.sees("No solution")
    expect(player.button("Show the moves")).to_be_disabled()
    player.choose("In a spiral")
    player.reload()
    player.sees("As you corrected it")
    assert numbers(player) == "2 1 3 4 . 6 7 5 8"
    expected = sliding.Board(3, 3, [2, 1, 3, 4, 0, 6, 7, 5, 8], "snail")
    assert sliding.Board.parse(followed(player, "sliding")) == expected

    player.press("Undo")
    player.sees("As you corrected it")
    player.press("Undo")
    player.press("Undo")
    mend(player, (2, 1), "Gap")
    assert numbers(player) == "1 2 3 4 5 6 7 . 8"


def test_doubtful_cells_are_marked_until_they_are_settled(player, monkeypatch, expect):
    read = screenshots.read

    def doubt(request):
        answer = read(request)
        cells = [5, 8] if answer["reading"]["kind"] == "numbers" else [[2, 1], [4, 1]]
        return answer | {"reading": answer["reading"] | {"sure": False, "doubtful": cells}}

    monkeypatch.setattr(screenshots, "read", doubt)
    for picture, choice in [(numbered(EIGHT), "5"), (blocks(HUARONG), "No piece")]:
        paste(player, picture, "Read, but not sure")
        for view in (".shot", ".field"):
            expect(player.page.locator(f"{view} .doubtful")).to_have_count(2)
        mend(player, (2, 1), choice)
        for view in (".shot", ".field"):
            expect(player.page.locator(f"{view} .doubtful")).to_have_count(1)


def test_blocks_are_mended_and_followed_on_their_own_pictures(new_player, expect):
    player = new_player(touch=True)
    paste(player, blocks(HUARONG))
    player.sees("Huarong Dao · 5 rows, 4 columns")
    mend(player, (2, 1), "Wall")
    player.sees("No solution")
    expect(player.button("Show the moves")).to_be_disabled()
    mend(player, (2, 1), "No piece")
    for cell in [(2, 2), (4, 1), (3, 1), (3, 2)]:
        mend(player, cell, "No piece")
    mend(player, (1, 0), "A piece of 2 by 1, row 2, column 1")
    player.reload()
    player.sees("As you corrected it")
    board = klotski.Board.parse(followed(player, "klotski"))
    expected = klotski.Board.parse(".AAC/BAAC/B.../..../H..J")
    assert {p.cells: p.goal for p in board.pieces} == {p.cells: p.goal for p in expected.pieces}

    import_game(player, player.download("Export game").decode())
    player.reload()
    player.sees("1 move left")
    assert (colour_at(player, 0, 1, 4), colour_at(player, 4, 0, 4)) == (RED, WOOD)
    player.page.locator(".follow").tap()
    player.sees("does not count as a personal best")
    assert colour_at(player, 4, 1, 4) == RED


def test_the_red_car_and_its_exit_are_chosen_and_the_moves_are_followed(player, expect):
    paste(player, blocks(RUSH))
    player.sees("Rush Hour · 6 rows, 6 columns")
    mend(player, (2, 1), "No piece")
    player.sees("Tap the piece that must get out")
    player.press("Undo")
    player.page.locator(".field").focus()
    for key in [*["ArrowDown"] * 3, "ArrowRight", "Enter"]:
        player.page.keyboard.press(key)
    player.press("Exit on the left")
    expect(player.page.locator(".tray")).to_have_attribute("data-exit", "left")
    board = klotski.Board.parse(followed(player, "klotski"))
    assert [(p.corner, p.goal) for p in board.pieces if p.goal] == [((5, 2), (5, 0))]
    assert board.rails

    player.drag((0, 0), (0, 1))  # A move of one's own.
    start = board.apply([klotski.Move(board.pieces[0].label, (0, 0), "R")])
    player.sees(f"{(count := klotski.solve(start).length)} moves left")
    for _ in range(count):
        player.page.keyboard.press("Space")
    player.wins()


def test_each_corner_is_moved_alone_and_kept(either_player, expect):
    player = either_player
    pixels, corners = from_an_angle(numbered(EIGHT))
    paste(player, pixels)
    if player.touch:
        player.choose("Corners")
    handle, area = player.button("Top left corner"), player.page.locator(".shot").bounding_box()
    x, y = (handle.bounding_box()[axis] + 10 for axis in "xy")
    player.swipe((x, y), (x - 10, y), (x - 20, y))
    expect(player.button("Undo")).to_be_enabled()
    corners[0, 0] -= 20 * pixels.shape[1] / area["width"]
    dragged = known(player)["corners"]
    assert np.allclose(dragged, corners, atol=8)

    player.reload()
    expect(handle).to_be_visible()
    assert known(player)["corners"] == dragged
    player.press("Undo")
    player.button("Bottom right corner").press("ArrowDown")
    nudged = known(player)["corners"]
    assert (nudged[1::2], nudged[2]) == (dragged[1::2], [dragged[2][0], dragged[2][1] + 3])


def test_a_board_that_is_not_read_is_filled_in_by_hand(player, expect):
    player.visit("")
    player.hand_over("drop", plain(90), PNG)
    player.press("Mark the board myself")
    player.sees("Not read")
    choose_kind(player, "Rush Hour")
    player.sees("Rush Hour · 6 rows, 6 columns")
    mend(player, (2, 0), "A piece of 1 by 2, row 3, column 1")
    mend(player, (2, 0), "Exit on the right")
    expect(player.button("Show the moves")).to_be_enabled()
    choose_kind(player, "Numbered tiles")
    player.sees("Numbered tiles · 4 rows, 4 columns")
    expect(player.button("Show the moves")).to_be_disabled()
    player.press("Undo")
    player.reload()
    assert klotski.solve(followed(player, "klotski")).length == 1


def test_a_jigsaw_is_handed_on_and_can_be_called_back(player):
    cut = jigsaw.cut(scene(), piece=64, seed=1)
    player.visit("")
    player.give("Choose pictures", zipped(cut.pieces.pixels[:12]))
    player.sees("12 pieces")
    player.visit("solve")
    player.give("Choose pictures", ("sheet.png", PNG, encode_picture(cut.sheet)))
    player.sees("24 pieces")
    player.press("It is not a jigsaw")
    player.sees("Not read")
    choose_kind(player, "Jigsaw")
    player.sees("24 pieces")
    player.press("Undo")
    player.sees("Not read")


def test_a_phone_is_offered_its_camera(new_player, expect):
    player = new_player(touch=True)
    player.visit("")
    player.give("Take a photo", ("photo.png", PNG, encode_picture(blocks(RUSH))))
    expect(player.page.locator("#chooser")).to_have_attribute("capture", "environment")
    player.sees("Rush Hour · 6 rows, 6 columns")


def test_the_pages_goals_are_the_librarys(player):
    player.visit("solve")
    sizes = [{"rows": rows, "cols": cols} for rows, cols in [(2, 2), (3, 3), (3, 5), (6, 4)]]
    for name in ("last", "first", "snail"):
        goals = player.call(
            "screenshot/drafts", f"({{ GOALS }}, all) => all.map(GOALS.{name})", sizes
        )
        boards = [sliding.Board(r, c, range(r * c), name) for r, c in map(dict.values, sizes)]
        assert goals == [list(board.goal) for board in boards]

"""Restoring pictures, in a real browser."""

import base64
import io
import json
import re
import threading
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from tests.core.test_colours import P3_LEVELS, display_p3, is_red
from tests.web.support import same_picture, scene, wait_until
from tests.web.test_page_keeping import fixture, import_game
from tilewright import jigsaw
from tilewright.core.control import current_run
from tilewright.core.messages import Message
from tilewright.core.pictures import encode_picture, read_picture, read_with_profile

PNG = "image/png"
VERDICT = re.compile("Restored[,.]|Not sure of this picture")


def open_sheet(player, sheet):
    player.visit("restore")
    player.give("Choose files", ("sheet.png", PNG, encode_picture(sheet)))


def zipped(pieces, name="pieces.zip"):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        for number, piece in enumerate(pieces):
            members.writestr(f"{number:02}.png", encode_picture(piece))
    return name, "application/zip", archive.getvalue()


def on_screen(player):
    canvas = player.page.locator("canvas").evaluate("canvas => canvas.toDataURL()")
    return read_picture(base64.b64decode(canvas.partition(",")[2]))[..., :3]


def is_like(shown, picture):
    return shown.shape == picture.shape and abs(shown.astype(int) - picture).mean() < 4


def shows(player, picture):
    """Whether the download is this picture, and the screen is like it."""
    return is_like(on_screen(player), picture) and same_picture(
        player.download("Download"), picture
    )


def test_a_sheet_is_restored_mended_by_hand_and_downloaded(either_player, expect):
    player = either_player
    sheet = encode_picture(jigsaw.cut(scene(), piece=32, seed=1).sheet)
    player.visit("restore")
    player.give("Choose files", ("<b>sheet.png", PNG, sheet))
    player.sees("96 pieces of 32 × 32 pixels")
    player.sees("<b>sheet.png")
    player.press("Restore")
    player.sees("Restored, and sure of it")
    expect(player.page.get_by_text("Temperature").first).to_be_hidden()
    assert same_picture(player.download("Download"), scene())

    player.drag((6, 0), (7, 11))
    player.choose("Turn")
    player.tap((5, 5))
    assert not same_picture(player.download("Download"), scene())
    player.choose("Pin")
    player.drag((0, 0), (1, 2))
    player.press("Turn all")
    with player.page.expect_request("**/jigsaw/solve"):
        player.press("Solve the rest")
    player.sees(VERDICT)
    player.reload()
    expect(player.page.locator(".pins")).to_have_attribute("d", re.compile("^(M[^M]+){6}$"))
    assert same_picture(player.download("Download"), np.rot90(scene(), -1))


def test_a_grid_can_be_set_where_none_is_plain(player):
    noise = np.random.default_rng(0).integers(0, 256, (96, 96, 3), np.uint8)
    player.visit("restore")
    player.hand_over("drop", encode_picture(noise), PNG)
    for name, value in [("Gap", "0"), ("Rows", "4"), ("Columns", "4")]:
        player.page.get_by_role("spinbutton", name=name).fill(value)
    player.press("Apply")
    player.sees("16 pieces of 24 × 24 pixels")


def test_a_dropped_folder_of_pieces_is_restored_without_knowing_the_grid(player, tmp_path, expect):
    (tmp_path / "empty").mkdir()
    (tmp_path / "pieces").mkdir()
    jigsaw.cut(scene(), piece=64, seed=3).save(tmp_path / "pieces" / "inner")
    (tmp_path / "pieces" / "notes.txt").write_text("no picture")
    player.visit("restore")
    player.drop_path(tmp_path / "empty")
    player.sees("That folder has no files")
    player.drop_path(tmp_path / "pieces")
    expect(player.page.locator("h1")).to_have_text("pieces")
    player.sees("24 pieces")
    (tmp_path / "pieces").rename(tmp_path / "moved")
    player.press("Restore")
    player.sees(VERDICT)
    assert same_picture(player.download("Download"), scene())


def test_blocks_are_moved_and_the_picture_is_shifted_flipped_and_mirrored(player):
    picture = scene()
    sheet = np.roll(picture, 64, axis=1)
    sheet[:128] = np.roll(sheet[:128], 128, axis=1)
    sheet[192:, :64] = sheet[192:, 63::-1].copy()
    files = [{"name": "s.png", "data": base64.b64encode(encode_picture(sheet)).decode()}]
    game = {"board": '{"piece":[64,64],"gap":0}', "moves": [], "played": 0, "files": files}
    player.visit("")
    import_game(player, json.dumps(json.loads(fixture("exported-restore")) | game))
    player.sees("s.png")

    player.choose("Flip")
    player.tap((3, 0))
    player.press("Turn all")
    player.choose("Block")
    player.drag((2, 2), (5, 3))
    player.tap((3, 3))
    player.tap((0, 3))  # It stops at the border.
    player.choose("Shift")
    player.drag((1, 0), (0, 0))
    player.press("Mirror")
    player.reload()
    assert shows(player, np.rot90(picture, -1)[:, ::-1])


def test_a_zip_with_flipped_and_missing_pieces_is_restored_by_a_reference(player, expect):
    picture = scene()
    pieces = [picture[y : y + 64, x : x + 64] for y in range(0, 256, 64) for x in range(0, 384, 64)]
    player.visit("restore")
    given = [piece[:, ::-1] if n % 3 else piece for n, piece in enumerate(pieces)]
    player.give("Choose files", zipped(given[:8:-1] + given[:8]))
    player.sees("23 pieces")
    player.choose("Flipped pieces")
    player.give("Add the finished picture", ("box.png", PNG, encode_picture(scene(240, 160))))
    player.sees("follows this reference")
    player.press("Restore")
    player.sees("1 piece seems to be missing")
    expect(player.page.get_by_role("spinbutton", name="Columns")).to_have_value("6")
    picture[64:128, 128:192] = 0
    assert same_picture(player.download("Download"), picture)


def test_the_box_round_a_sheet_is_shown_and_can_be_redrawn(player, expect):
    window = np.full((400, 600, 3), 230, np.uint8)
    window[80:336, 100:484] = jigsaw.cut(scene(), piece=32, seed=1).sheet
    open_sheet(player, window)
    expect(player.page.locator(".outline")).to_be_visible()
    left = player.page.get_by_role("spinbutton", name="Left")
    expect(left).to_have_value("100")
    left.fill("228")
    player.press("Use this box")
    player.sees("64 pieces of 32 × 32 pixels")


def test_the_page_follows_the_solver_to_another_grid_and_lines_up_strips(player, monkeypatch):
    solve, picture = jigsaw.solve, scene()

    def settle_elsewhere(sheet, **_):
        return replace(solve(sheet, piece=32), _drops=(5,) * 96)

    monkeypatch.setattr(jigsaw, "solve", settle_elsewhere)
    open_sheet(player, jigsaw.cut(picture, piece=32, seed=1).sheet)
    player.page.get_by_role("spinbutton", name="Piece width").fill("64")
    player.press("Apply")
    player.sees("48 pieces")
    player.press("Restore")
    player.sees("96 pieces")
    lines = np.arange(256)
    assert shows(player, picture[np.maximum(lines - 5, lines // 32 * 32)])


def test_a_solve_that_is_unsure_stopped_or_given_up_says_so(player, monkeypatch, expect):
    solve = jigsaw.solve
    endings = iter([{"sure": False}, {"status": "gave_up"}])

    def end_badly(sheet, **options):
        result = solve(sheet, **options)
        return replace(result, **next(endings, {}))

    monkeypatch.setattr(jigsaw, "solve", end_badly)
    open_sheet(player, jigsaw.cut(scene(), piece=32, seed=1).sheet)
    player.press("Restore")
    player.sees("Not sure of this picture")
    player.reload()
    player.sees("Not sure of this picture")
    player.press("Restore")
    player.sees("Not restored")
    player.choose("From chaos")
    player.press("Restore")
    expect(player.page.locator("[data-figure=temperature]")).to_have_text(re.compile(r"\d"))
    player.press("Stop")
    player.sees("Stopped before the end")


@pytest.fixture
def lingering(monkeypatch):
    """Makes a solve report its final layout, and then wait for the event that this gives."""
    solve, may_end = jigsaw.solve, threading.Event()

    def linger(sheet, **options):
        result = solve(sheet, **options)
        tables = {"layout": result.layout, "turns": result.turns}
        current_run().report("annealing", energy=1, temperature=123, **tables)
        wait_until(lambda: may_end.is_set() or current_run().should_stop())
        return result

    monkeypatch.setattr(jigsaw, "solve", linger)
    return may_end


def test_what_shows_during_a_solve_is_downloaded_and_kept(player, lingering, expect):
    open_sheet(player, jigsaw.cut(scene(), piece=32, seed=1).sheet)
    player.press("Restore")
    expect(player.page.locator("[data-figure=temperature]")).to_have_text("123")
    assert shows(player, scene())
    player.hand_over("drop", encode_picture(scene())[:500], PNG)
    player.sees("the picture is damaged or cut short")
    expect(player.button("Stop")).to_be_visible()
    player.reload()
    assert shows(player, scene())

    lingering.set()
    player.press("Restore")
    player.sees(VERDICT)
    assert len(player.saved("restore")["moves"]) == 2  # One for each solve.
    player.forgive_refusals()


def test_the_grid_that_is_applied_is_the_one_on_the_card(player, expect):
    sheet = jigsaw.cut(scene(), piece=16, seed=1).sheet
    open_sheet(player, sheet)
    player.sees("384 pieces")
    player.type("Rows", "8")
    player.type("Columns", "12")
    expect(player.page.get_by_label("Piece width", exact=True)).to_have_value("32")
    expect(player.button("Restore")).to_be_disabled()
    player.press("Apply")
    player.sees("96 pieces of 32 × 32 pixels")
    assert same_picture(player.download("Download"), sheet)
    player.type("Rows", "17")
    player.press("Apply")
    player.sees("204 pieces of 32 × 15 pixels")


def test_choices_about_the_pieces_are_kept_with_the_game(player, expect):
    open_sheet(player, jigsaw.cut(scene(), piece=64, seed=1).sheet)
    player.choose("Turned pieces")
    player.shelf()
    other = player.in_another_tab()
    other.visit("restore")
    expect(other.page.get_by_role("radio", name="Turned pieces")).to_be_checked()


@pytest.mark.parametrize(("weakest", "words"), [(0.95, "Check the 1 seam"), (1, "its border")])
def test_a_result_that_is_not_sure_marks_something(player, monkeypatch, expect, weakest, words):
    solve = jigsaw.solve

    def doubt(sheet, **options):
        across, down = np.ones((4, 5)), np.ones((3, 6))
        across[1, 2] = weakest
        seams = {"confidence_across": across.tolist(), "confidence_down": down.tolist()}
        return replace(solve(sheet, **options), sure=False, **seams)

    monkeypatch.setattr(jigsaw, "solve", doubt)
    open_sheet(player, jigsaw.cut(scene(), piece=64, seed=1).sheet)
    player.press("Restore")
    player.sees(words)
    marks = "M3 1v1" if weakest < 1 else "M0 0H6V4H0z"
    expect(player.page.locator(".doubts")).to_have_attribute("d", marks)
    player.choose("Pin")
    player.drag((1, 2), (1, 3))  # That settles a seam, but not the verdict.
    expect(player.page.locator(".doubts")).to_have_attribute("d", "M0 0H6V4H0z")


def test_pieces_that_make_no_picture_are_left_as_they_came(player, monkeypatch):
    solve, sheet = jigsaw.solve, jigsaw.cut(scene(), piece=32, seed=1).sheet
    reason = Message("nothing_joins", "no piece edges match")

    def fail(pieces, **options):
        return replace(solve(pieces, **options), status="gave_up", reason=reason)

    monkeypatch.setattr(jigsaw, "solve", fail)
    open_sheet(player, sheet)
    player.press("Restore")
    player.sees("Not restored: no piece edges match")
    assert player.saved("restore")["moves"] == []
    assert same_picture(player.download("Download"), sheet)


def test_pieces_with_a_profile_are_shown_in_their_colours_and_downloaded_as_they_are(player):
    piece = encode_picture(np.full((32, 32, 3), P3_LEVELS, np.uint8), profile=display_p3())
    player.visit("restore")
    player.give("Choose files", *[(f"{n}.png", PNG, piece) for n in range(4)])
    player.sees("0.png and 3 more")
    assert is_red(on_screen(player))
    pixels, profile = read_with_profile(player.download("Download"))
    assert (tuple(pixels[0, 0]), profile) == (P3_LEVELS, display_p3())

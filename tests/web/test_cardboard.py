"""A cardboard jigsaw from photographs, through the routes and in a real browser."""

import io
import zipfile
from functools import cache

import numpy as np

from tests.web.support import last_line, same_picture, scene, upload
from tilewright import jigsaw
from tilewright.core.pictures import encode_picture, read_picture

PNG = "image/png"
PICTURE = scene(480, 360)
BORDER = [(1, 1), (1, 2), (1, 3), (1, 4), (2, 4), (3, 4), (3, 3), (3, 2), (3, 1), (2, 1)]


@cache
def table():
    return jigsaw.cut(PICTURE, rows=3, cols=4, tabs=True, seed=1)


@cache
def solved():
    return jigsaw.solve(photograph())


@cache
def photograph():
    return encode_picture(table().sheet)


def zipped(data):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("table.png", data)
    return buffer.getvalue()


def test_the_routes_draw_the_puzzle_as_the_library_does(client):
    files, box = [("all.zip", zipped(photograph()))], encode_picture(np.rot90(PICTURE))
    result = last_line(client.post("api/jigsaw/solve", **upload(files, reference=box)))
    assert (result["rows"], result["cols"], result["sure"]) == (4, 3, True)
    fields = {name: result[name] for name in ("layout", "turns", "doubts")}
    drawn = client.post("api/jigsaw/picture", **upload(files, **fields)).content
    assert same_picture(drawn, np.asarray(jigsaw.solve(photograph(), reference=box).picture()))


def test_photographs_in_several_zips_are_one_table(client):
    files = [(name, zipped(photograph())) for name in ("a.zip", "b.zip")]
    found = client.post("api/jigsaw/pieces", **upload(files)).json()["table"]
    assert (len(found["photographs"]), found["shot_in"]) == (2, [0] * 12 + [1] * 12)


def test_several_photographs_dropped_at_home_go_to_restore(player, tmp_path, expect):
    for name in ("a.png", "b.png"):
        (tmp_path / name).write_bytes(photograph())
    player.visit("")
    player.drop_path(tmp_path)
    expect(player.page.locator(".photographs .found").first).to_be_attached()
    player.sees("24 pieces")


def test_the_page_leads_from_the_puzzle_to_the_table_and_back(either_player, expect):
    player, page = either_player, either_player.page
    result = solved()
    place, outlines = page.locator(".walk .status"), page.locator(".photographs .found")
    player.visit("" if player.touch else "restore")
    player.give("Take a photo" if player.touch else "Choose files", ("t.png", PNG, photograph()))
    expect(outlines).to_have_count(12)
    if not player.touch:  # The home page has solved it, to know it for a jigsaw.
        player.press("Restore")
    player.sees("Restored, and sure of it.")

    player.tap((1, 2))
    lit = outlines.nth(result.layout[1][2]).get_attribute("d")
    expect(page.locator(".photographs .chosen-piece")).to_have_attribute("d", lit)
    matrix = page.locator(".photographs .up").get_attribute("transform")
    along_top = complex(*map(float, matrix.removeprefix("matrix(").split(",")[:2]))
    turn = np.exp(1j * np.radians(result.found[result.layout[1][2]].angle))
    assert abs(np.angle(along_top * turn, deg=True)) < 15
    outlines.nth(result.layout[2][0]).click()
    expect(place).to_have_text("Row 3, column 1")

    for step, (row, col) in enumerate([*BORDER, (2, 2)], 1):
        player.press("Next piece")
        expect(place).to_have_text(f"Row {row}, column {col} ({step} of 12)")
    drawn = read_picture(player.download("Download"))
    assert np.allclose(drawn.shape[1::-1], result.picture().size, atol=1)
    player.reload()
    expect(place).to_have_text("Row 2, column 2 (11 of 12)")

import base64
import json
import time

import numpy as np
import pytest

from tests.web.support import last_line, plain, same_picture, scene, upload
from tilewright import jigsaw, klotski, sliding
from tilewright.core.control import Run
from tilewright.core.options import RunOptions
from tilewright.core.pictures import encode_picture, read_picture
from tilewright.web.app import create_app
from tilewright.web.workers import SolveRequest

CLASSIC = "BAAC/BAAC/DEEF/DGHF/I..J"
SOLVES = ["sliding/solve", "klotski/solve", "jigsaw/solve"]
POSTS = [
    "picture",
    "screenshot",
    "sliding/board",
    "sliding/shuffle",
    "sliding/screenshot",
    "klotski/board",
    "jigsaw/pieces",
    "jigsaw/picture",
    *SOLVES,
]


def refusal_of(response):
    record = last_line(response)
    assert record["status"] == "error"
    assert response.status_code == (200 if response.url.path.endswith("solve") else 400)
    return record["message"]


def test_the_routes_are_the_documented_ones():
    routes = set(create_app().openapi()["paths"])
    gets = {"/", "/static/{name}", "/api/catalog", "/api/artworks/{name}"}
    assert routes == gets | {f"/api/{route}" for route in POSTS}


def test_page_files_have_their_types_and_are_never_stale(client):
    for path, kind in [("/", "text/html"), ("/static/js/main.js", "text/javascript")]:
        headers = client.get(path).headers
        assert headers["content-type"].startswith(kind)
        assert headers["cache-control"] == "no-cache"
        assert "default-src 'self'" in headers["content-security-policy"]


@pytest.mark.parametrize(
    "path", ["/docs", "/openapi.json", "/static/%2e%2e/app.py", "/api/artworks/none"]
)
def test_nothing_else_is_served(client, path):
    assert client.get(path).status_code == 404


def test_every_artwork_is_served(client):
    for name in client.get("/api/catalog").json()["artworks"]:
        assert read_picture(client.get(f"/api/artworks/{name}").content).shape == (1152, 1152, 3)


def test_every_level_is_found_again_by_its_name_and_by_its_text(client):
    for level in client.get("/api/catalog").json()["levels"]:
        name = level["names"]["en"]
        board = client.post("/api/klotski/board", content=name).json()
        assert board["pieces"] == level["board"]["pieces"]
        assert client.post("/api/klotski/board", content=board["text"]).json()["level"] == name


def test_board_text_is_read_in_any_encoding(client):
    text = "第一关\n８，６，７\n２，５，４\n３，０，１\n".encode("gb18030")
    board = client.post("/api/sliding/board", content=text).json()
    assert (board["tiles"], board["mend"]) == ([8, 6, 7, 2, 5, 4, 3, 0, 1], None)


def test_no_request_names_a_file(client, tmp_path):
    for puzzle, text in [("sliding", "1 2/0 3"), ("klotski", CLASSIC)]:
        path = tmp_path / "board.txt"
        path.write_text(text)
        assert refusal_of(client.post(f"/api/{puzzle}/board", content=str(path)))
        for request in [{"board": str(path)}, {"board": text, "options": {"goal": str(path)}}]:
            assert refusal_of(client.post(f"/api/{puzzle}/solve", json=request))
    (tmp_path / "sheet.png").write_bytes(encode_picture(scene()))
    body = upload([(str(tmp_path / "sheet.png"), b"")])
    assert "empty" in refusal_of(client.post("/api/jigsaw/pieces", **body))
    body = upload([("a", plain(0)), ("b", plain(9))], options={"reference": "sheet.png"})
    assert "'reference'" in refusal_of(client.post("/api/jigsaw/solve", **body))


def test_a_solve_takes_the_librarys_options(client):
    request = {"board": "1 0 2/3 4 5/6 7 8", "options": {"goal": "first", "metric": "multi"}}
    assert last_line(client.post("/api/sliding/solve", json=request))["length"] == 1
    request = {"board": CLASSIC, "options": {"metric": "steps"}}
    assert last_line(client.post("/api/klotski/solve", json=request))["length"] == 116


def test_a_shuffle_is_the_librarys(client):
    request = {"rows": 2, "cols": 5, "method": "cycles", "seed": 4}
    answer = client.post("/api/sliding/shuffle", json=request).json()
    assert sliding.Board.parse(answer["text"]) == sliding.shuffle(**request)


def test_solves_end_with_the_librarys_result(client):
    result = last_line(client.post("/api/sliding/solve", json={"board": "8 6 7/2 5 4/3 0 1"}))
    assert (result["length"], result["optimal"]) == (31, True)
    result = last_line(client.post("/api/klotski/solve", json={"board": CLASSIC}))
    assert result["length"] == 81
    assert klotski.Board.parse(CLASSIC).apply(result["moves"]).is_solved


@pytest.mark.parametrize("route", POSTS)
@pytest.mark.parametrize(
    "body", [b"", b"\xff\x00\xfe", b"[1]\n", b'{"x": 1}\n', b"[" * 500 + b"\n"]
)
def test_nonsense_is_refused_with_a_reason(client, route, body):
    assert refusal_of(client.post(f"/api/{route}", content=body))


@pytest.mark.parametrize(
    ("route", "request_", "cause"),
    [
        ("sliding/shuffle", {"rows": 11, "cols": 3}, "'rows' is wrong: Input should be less"),
        ("sliding/shuffle", {"rows": 3}, "cols"),
        ("sliding/shuffle", {"rows": 3, "cols": 3, "sead": 1}, "did you mean 'seed'"),
        ("sliding/solve", {"board": ["1 2/0 3"]}, "'board'"),
        ("sliding/solve", {"board": "1 2/0 3", "options": {"threads": 99}}, "'threads'"),
        ("klotski/solve", {"board": CLASSIC, "options": {"memory": 1e6}}, "'memory'"),
        ("klotski/solve", {"board": CLASSIC, "options": {"seed": "x"}}, "seed"),
    ],
)
def test_bad_fields_are_named(client, route, request_, cause):
    assert cause in refusal_of(client.post(f"/api/{route}", json=request_))


def test_a_photo_that_browsers_cannot_read_is_converted(client):
    photo = read_picture(client.post("/api/picture", content=plain(200, "TIFF")).content)
    assert photo.shape == (40, 60, 3)
    assert abs(photo.mean() - 200) < 2


def test_a_sheet_is_detected_restored_and_drawn_with_its_own_pixels(client):
    files = [("sheet.png", encode_picture(jigsaw.cut(scene(), piece=32, seed=1).sheet))]
    pieces = client.post("/api/jigsaw/pieces", **upload(files)).json()
    assert (pieces["rows"], pieces["cols"], pieces["piece"]) == (8, 12, [32, 32])
    atlas = base64.b64decode(pieces["atlas"]["image"].partition(",")[2])
    assert read_picture(atlas).shape == (256, 384, 3)

    response = client.post("/api/jigsaw/solve", **upload(files))
    *reports, result = map(json.loads, response.text.splitlines())
    assert any({"energy", "temperature", "layout"} <= set(r["details"]) for r in reports)
    body = upload(files, layout=result["layout"], turns=result["turns"], turn=1)
    picture = client.post("/api/jigsaw/picture", **body).content
    assert same_picture(picture, np.rot90(scene(), -1))


def test_loose_namesakes_that_lie_sideways_are_restored(client):
    pieces = jigsaw.cut(scene(), piece=(96, 64), seed=2).pieces.pixels
    files = [("a.png", encode_picture(np.rot90(p, n % 3 == 1))) for n, p in enumerate(pieces)]
    described = client.post("/api/jigsaw/pieces", **upload(files)).json()
    assert (described["count"], described["sideways"], described["sheet"]) == (16, True, None)
    result = last_line(client.post("/api/jigsaw/solve", **upload(files, options={"rotate": True})))
    body = upload(files, layout=result["layout"], turns=result["turns"])
    picture = client.post("/api/jigsaw/picture", **body).content
    assert any(same_picture(picture, np.rot90(scene(), turn)) for turn in range(4))


@pytest.mark.parametrize(
    ("layout", "turns", "cause"),
    [
        ([[0, 0]], [[0, 0]], "each piece once"),
        ([[0, 2]], [[0, 0]], "row 1 of 'layout'"),
        ([[0, 1]], [[0, 1]], "row 1 of 'turns'"),
        ([[0], [1]], [[0, 0]], "one shape"),
        ([[0, 1, *[-1] * 40_000]], [[0] * 40_002], "beyond the limit"),
        ("0 1", [[0, 0]], "'layout' is wrong"),
    ],
)
def test_a_layout_must_fit_the_pieces(client, layout, turns, cause):
    body = upload([("a", plain(0)), ("b", plain(9))], layout=layout, turns=turns)
    assert cause in refusal_of(client.post("/api/jigsaw/picture", **body))


def test_an_upload_is_an_ordinary_form(client):
    sheet = encode_picture(jigsaw.cut(scene(), piece=64, seed=1).sheet)
    files = {"any-name": ("碎片.png", sheet), "reference": ("box.png", encode_picture(scene()))}
    response = client.post("/api/jigsaw/solve", files=files, data={"grid": '{"piece": 64}'})
    assert (last_line(response)["rows"], last_line(response)["sure"]) == (4, True)

    for form, cause in [
        ({"files": {"file": ("碎片.png", b"text")}}, "碎片.png: not a PNG"),
        ({"files": {"file": sheet}, "data": {"grid": "4x6"}}, "'grid'"),
        ({"files": {"file": sheet}, "data": {"grid": '{"rows": "x"}'}}, "'grid.rows'"),
        ({"data": {"grid": "{}"}}, "multipart/form-data"),
        ({"content": sheet, "headers": {"Content-Type": "multipart/form-data"}}, "curl -F"),
    ]:
        assert cause in refusal_of(client.post("/api/jigsaw/pieces", **form))


def test_a_known_level_is_named_whatever_its_pieces_are_called(client):
    for text in ["张曹曹赵/张曹曹赵/马关关黄/马兵兵黄/兵..兵", "QZZC/QZZC/DEEF/DGHF/I..J"]:
        level = client.post("/api/klotski/board", content=text).json()["level"]
        assert level == "Sword Drawn, Horse Reined"
    assert client.post("/api/klotski/board", content=CLASSIC[:-1] + ".").json()["level"] is None


def test_slow_motion_lets_every_early_report_through_and_is_off_the_clock():
    heard = []
    started = time.perf_counter()
    with (
        Run(progress=heard.append),
        Run(**SolveRequest(slow_motion=True).keywords(RunOptions)) as solve,
    ):
        for generation in range(3):
            solve.report("evolving", generation=generation)
        assert solve.seconds < time.perf_counter() - started - 1
    assert [report.details["generation"] for report in heard] == [0, 1, 2]

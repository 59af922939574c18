"""The static site, served by a plain file server from a path of its own."""

import json
from unittest.mock import patch

import pytest

from tests.web.support import hosting, plain, scene, small_artwork
from tests.web.test_page_truths import deal_a_grade
from tilewright import InputError, OutputError, klotski, sliding
from tilewright.core.pictures import write_picture
from tilewright.web.boards import read_klotski
from tilewright.web.site import write_site

ASK = """({ post }, [route, bodies]) => Promise.all(bodies.map((body) =>
    post(route, typeof body === "string" ? new Blob([body]) : body)
        .then((answer) => answer.json(), () => null)))"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    write_picture(folder / "Our &holiday.png", scene())
    with patch("tilewright.web.pictures.artwork", small_artwork):
        write_site(folder / "some/where", [folder / "Our &holiday.png"])
    return folder


@pytest.fixture
def host(root):
    with hosting(root) as server:
        yield server


@pytest.fixture
def visitor(new_player, host):
    player = new_player(touch=True, elsewhere=f"http://127.0.0.1:{host.server_port}/some/where/")
    player.visit("")
    return player


def test_a_site_is_written_whole_or_not_at_all(root, tmp_path):
    with pytest.raises(OutputError, match="not empty"):
        write_site(root)
    (tmp_path / "notes.jpg").write_text("no picture")
    with pytest.raises(InputError, match=r"notes\.jpg"):
        write_site(tmp_path / "site", [tmp_path / "notes.jpg"])
    assert [path.name for path in tmp_path.iterdir()] == ["notes.jpg"]


def test_the_games_are_played_with_the_host_gone(visitor, host, expect):
    player = visitor
    player.page.wait_for_function("navigator.serviceWorker.controller")
    manifest = player.page.context.new_cdp_session(player.page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["parsed"]["scope"]) == ([], player.address)
    host.shutdown()
    host.server_close()
    player.reload()

    player.visit("sliding")
    expect(player.page.locator("h1")).to_have_text("Our &holiday")
    player.hand_over("drop", plain(90), "image/png")
    player.sees("Your photo")
    player.press("Solve")
    player.choose("20×")
    player.wins()

    player.visit("klotski?board=横刀立马")
    player.drag((4, 0), (4, 1))
    player.press("Hint")
    player.sees("80 moves to go")
    expect(player.page.locator(".tabs a")).to_have_text(["Play", "Levels", "Editor"])
    player.visit("klotski/editor")
    player.tap((4, 0))
    player.sees(f"Solvable in {klotski.solve('BAAC/BAAC/DEEF/DGHF/...J').length} moves")
    player.visit("restore")
    player.sees("Everything in its place")
    player.resume("Sword Drawn")
    player.sees_figure("moves", "1")


def test_klotski_is_read_as_the_library_does_and_every_level_is_solved_at_par(visitor):
    texts = [
        *(str(level.board) for level in klotski.levels()),
        "BAAC/BAAC/DEEF/DGHF/...J",
        "A.B.\n..#.\nC-..\n#-.D\ngoal: A 3 1",
        "AA.B\n...B\nCC..\ngoal: A 0 2\nrails",
        "QZZC/QZZC/DEEF/DGHF/I..J",
        "A.A.\nBB..\n....\ngoal: A 2 1\njoined: A",
    ]
    cars = [
        "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332",
        "BB...C/D..E.C/DXXE.C/D..E../F...GG/F.HHH.",
    ]
    known = ["rows", "cols", "walls", "gates", "rails", "level", "text"]
    for text, read in zip(
        texts + cars, visitor.call("server", ASK, ["klotski/board", texts + cars]), strict=True
    ):
        expected = json.loads(json.dumps(read_klotski(text.encode())))
        assert [read[key] for key in known] == [expected[key] for key in known]
        assert [{"shared_goals": []} | piece for piece in read["pieces"]] == expected["pieces"]
    foreign = ["张曹曹赵/张曹曹赵/马关关黄/马兵兵黄/兵..兵", "2442/2442/2332/2112/1..1", "AB/C", ""]
    assert visitor.call("server", ASK, ["klotski/board", foreign]) == [None] * 4

    solve_all = "({ solveKlotski }, boards) => boards.map((board) => solveKlotski(board, 1e-9))"
    boards = [read_klotski(text.encode()) for text in texts]
    results = visitor.call("standalone/klotski-search", solve_all, boards)
    for text, result in zip(texts, results, strict=True):
        expected = klotski.solve(text)
        assert (result["status"], len(result["moves"])) == (expected.status, expected.length or 0)
        assert result["optimal"]


def test_a_slow_device_still_gets_a_sliding_solution_and_gives_up_on_a_large_board(visitor):
    boards = [sliding.shuffle(*size, seed=1) for size in [(3, 3), (4, 4), (7, 6)]]
    hurry = "({ solveSliding }, boards) => boards.map((board) => solveSliding(board, 0))"
    results = visitor.call("standalone/sliding-search", hurry, [b.to_dict() for b in boards])
    assert [result["optimal"] for result in results] == [True, False, False]
    assert all(b.apply(r["path"]).is_solved for b, r in zip(boards, results, strict=True))
    rush = read_klotski(b"IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM")
    hurry = "({ solveKlotski }, board) => [1e-9, 0].map((s) => solveKlotski(board, s).status)"
    assert visitor.call("standalone/klotski-search", hurry, rush) == ["gave_up", "solved"]


def test_sliding_boards_are_shuffled_and_solved_as_the_library_would_have_them(visitor):
    deals = [
        {"rows": rows, "cols": cols, "method": method, "length": 18}
        for rows, cols in [(2, 2), (3, 3), (2, 7), (10, 10)]
        for method in ["walk", "cycles", "uniform"]
    ]
    for dealt in visitor.call("server", ASK, ["sliding/shuffle", deals]):
        board = sliding.Board.parse(dealt["text"])
        assert (bool(sliding.check(board)), board.is_solved, board.tiles[-1]) == (True, False, 0)

    sizes = [(3, 3), (3, 3), (2, 4), (4, 4), (2, 9), (6, 5)]
    boards = [sliding.shuffle(*size, seed=seed) for seed, size in enumerate(sizes)]
    boards += [sliding.Board.parse("8 6 7/2 5 4/3 0 1"), sliding.Board(5, 5, range(25), "snail")]
    boards += [sliding.Board(5, 5, [0, 2, 1, *range(3, 25)], "snail")]
    requests = [{"board": json.dumps(board.to_dict())} for board in boards]
    results = visitor.call("server", ASK, ["sliding/solve", requests])
    for board, result in zip(boards, results, strict=True):
        expected = sliding.solve(board)
        assert result["status"] == expected.status
        if expected.status == "solved":
            assert board.apply(result["path"]).is_solved
            assert result["optimal"] or len(board.tiles) > 9
            assert len(result["path"]) <= expected.length * (1 if result["optimal"] else 1.5)


def test_a_pasted_rush_hour_board_keeps_to_its_rails(visitor):
    board = b"BB...C\nD..E.C\nDAAE.C\nD..E..\nF...GG\nF.HHH."
    visitor.visit("klotski")
    visitor.hand_over("drop", board.lower(), "text/plain")
    visitor.sees("add a line “rails”")
    for text in (board, board + b"\ngoal: A 2 4\nrails"):
        visitor.visit("klotski?board=Pennant")
        visitor.hand_over("drop", text, "text/plain")
        visitor.sees_figure("par", "8")


def test_it_says_that_reading_a_picture_needs_the_full_app(visitor, expect):
    needs = "needs the full app, “tilewright play”"
    for path in ("solve", "", "solve"):
        visitor.visit(path)
        expect(visitor.page.locator(".invitation")).to_contain_text(needs)
        expect(visitor.page.locator(".invitation button")).to_have_count(0)
    visitor.hand_over("drop", plain(90), "image/png")
    expect(visitor.page.locator("#toasts")).to_contain_text(needs)


def test_graded_deals_are_proved_in_the_browser(visitor):
    visitor.visit("sliding")
    for grade in ("Easy", "Middling", "Hard"):
        deal_a_grade(visitor, grade)

import io
import json
from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw

from benchmarks.screenshots.boards import cropped, cut_off, read_or_none
from benchmarks.screenshots.decoys import gallery, numbers_only, whole_picture
from benchmarks.screenshots.generator import HALF_FINISHED, board_of
from tests.screenshots.scenes import artwork, game, plain
from tilewright import InputError, screenshots, sliding
from tilewright.screenshots.frontend import solve


def codes(shot):
    return [note.code for note in shot.advice]


@pytest.mark.parametrize(
    "style",
    [
        {"shape": (4, 4), "gutter": 0, "tray": 0},
        {"shape": (3, 4), "aspect": 1.33, "gap_look": "gradient"},
        {"gutter": 0.08, "rounded": 0.15, "shadow": True, "numbers": "disc"},
        {"border": 0.015},
        {"gutter": 1, "gap_look": "ghost"},
        {"bevel": 0.02, "gap_look": "mark"},
        {"clipped": 0.3, "missing": "first"},
        {"shape": (5, 5), "missing": "any", "scale": 0.9, "jpeg": 75},
    ],
    ids=lambda style: "-".join(style),
)
def test_a_game_is_read(style):
    true = game(2, **style)
    shot = screenshots.read(true.image)
    assert shot.board == true.board
    assert true.is_at((shot.board.rows, shot.board.cols), shot.box)


@pytest.mark.parametrize(("shape", "missing"), [((4, 4), "last"), ((5, 4), "first")])
def test_finished_rows_that_show_no_lines_belong_to_the_board(shape, missing):
    true = game(1, shape=shape, missing=missing, **HALF_FINISHED)
    shot = screenshots.read(true.image)
    assert (shot.board, shot.box) == (true.board, true.box)


def test_the_tiles_make_the_picture():
    true = game(3, gutter=0, missing="first")
    shot = screenshots.read(true.image)
    assert (shot.sure, shot.box, shot.notes) == (True, true.box, ())
    width, height = shot.tiles[0].size
    assert shot.tiles[1].tobytes() == true.picture.crop((width, 0, 2 * width, height)).tobytes()
    assert np.array_equal(np.asarray(shot.picture())[height:], np.asarray(true.picture)[height:])


def test_a_certain_picture_may_be_unsolvable():
    true = game(4, deal="unsolvable")
    shot = screenshots.read(true.image)
    assert shot.sure
    assert shot.board == true.board
    assert not sliding.check(shot.board)


@pytest.mark.parametrize("deal", ["solvable", "unsolvable"])
def test_look_alikes_are_dealt_so_that_the_board_can_be_solved(deal):
    picture = artwork().copy()
    ImageDraw.Draw(picture).rectangle((0, 0, 420, 220), "skyblue")
    true = game(5, picture, deal=deal)
    shot = screenshots.read(true.image)
    assert sliding.check(shot.board)
    assert [max(tile, 2) for tile in shot.board.tiles] == [max(t, 2) for t in true.board.tiles]
    assert (shot.sure, shot.doubtful, codes(shot)) == (False, (1, 2), ["tiles_in_doubt"])


def test_a_doubted_board_is_never_called_unsolvable(monkeypatch):
    monkeypatch.setattr("tilewright.jigsaw.boards.finding._SURE", 1)
    shot = screenshots.read(game(4, deal="unsolvable").image)
    assert sliding.check(shot.board)
    assert codes(shot) == ["board_in_doubt", "read_as_solvable", "tiles_in_doubt"]


def test_one_call_reads_and_solves():
    true = game(4, missing="first")
    record = solve(true.image, rows=3, metric="multi").to_dict()
    assert true.board.apply(record["path"]).is_solved
    assert (record["metric"], record["sure"]) == ("multi", True)
    assert "advice" not in solve(game(4, deal="unsolvable").image).to_dict()


def test_two_drawings_on_a_plain_ground_may_be_either_way_round():
    picture = Image.new("RGB", (600, 600), "white")
    for top in (30, 330):
        picture.paste(artwork().crop((0, top, 600, top + 240)), (0, top))
    assert not screenshots.read(game(6, picture, shape=(4, 4)).image).sure


@pytest.fixture(scope="module")
def patchwork():
    """A picture whose cells do not join, so that only the finished picture can place them."""
    blocks = np.random.default_rng(0).integers(256, size=(12, 12, 3), dtype=np.uint8)
    return Image.fromarray(blocks).resize((600, 600), Image.Resampling.NEAREST)


def test_a_reference_or_a_thumbnail_places_tiles_that_do_not_join(patchwork):
    true = game(7, patchwork, screen=(1280, 720))
    where = {"box": true.box, "rows": 3, "cols": 3}
    assert not screenshots.read(true.image, **where).sure
    small = io.BytesIO()
    patchwork.resize((90, 90)).save(small, "JPEG", quality=60)
    assert screenshots.read(true.image, reference=small.getvalue(), **where).board == true.board
    true = game(7, patchwork, screen=(1280, 720), thumbnail=True)
    assert screenshots.read(true.image, **where).board == true.board


def test_a_reference_of_something_else_is_not_used():
    true = game(8)
    shot = screenshots.read(true.image, reference=artwork("lake"))
    assert (shot.board, codes(shot)) == (true.board, ["reference_unused"])


def test_a_rough_box_and_a_named_gap_are_followed():
    true = game(9, gap=False)
    x, y, width, height = true.box
    shot = screenshots.read(true.image, box=(x + 6, y + 5, width - 9, height - 11), blank="1,2")
    assert shot.board.tiles[5] == 0
    assert shot.board.goal.index(0) == true.homes[5]


@pytest.mark.parametrize(
    ("picture", "options", "code"),
    [
        (artwork, {}, "no_puzzle"),
        (lambda: np.zeros((1, 1), np.uint8), {}, "no_puzzle"),
        (lambda: np.zeros((300, 40), np.uint8), {}, "no_puzzle"),
        (lambda: artwork(), {"box": "0,0,9,9", "rows": 9, "cols": 9}, "no_puzzle"),
        (lambda: sliding.shuffle(4, 4, seed=1).draw(), {"kind": "picture"}, "numbers_only"),
        (lambda: game(gap=False).image, {}, "no_gap"),
        (lambda: game().image, {"blank": (3, 0)}, "blank_outside"),
        (lambda: game().image, {"blank": "last"}, "not_blank"),
        (artwork, {"box": "0,0,700,10"}, "box_outside"),
        (artwork, {"rows": 11}, "too_high"),
    ],
)
def test_what_cannot_be_read_is_refused(picture, options, code):
    with pytest.raises(InputError) as refusal:
        screenshots.read(picture(), **options)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("decoy", "seed"),
    [*product([gallery, whole_picture], range(10)), (numbers_only, 0), (numbers_only, 1)],
)
def test_a_screen_with_no_picture_puzzle_is_refused(decoy, seed):
    image = decoy(seed, [artwork("koi"), artwork("lake")])
    with pytest.raises(InputError) as refusal:
        screenshots.read(image, kind="picture" if decoy is numbers_only else None)
    # A whole picture that matches its thumbnail is a board with no gap.
    codes = "no_puzzle", "no_gap" if decoy is whole_picture else "numbers_only"
    assert refusal.value.code in codes


@pytest.mark.parametrize("seed", range(2, 10))
def test_numbered_tiles_are_never_a_sure_picture(seed):
    with suppress(InputError):
        image = numbers_only(seed, [artwork("koi"), artwork("lake")])
        assert not screenshots.read(image, kind="picture").sure


def test_a_tilted_board_is_squared_up():
    true = game(2, shape=(4, 4))
    shot = screenshots.read(true.image.rotate(4, Image.Resampling.BICUBIC, expand=True))
    assert (shot.kind, shot.board) == ("picture", true.board)


def test_a_cropped_board_is_read_whole_or_is_not_sure():
    true = game(2, shape=(4, 4))
    assert screenshots.read(cropped(true)).board == true.board
    shot = read_or_none(cut_off(true))
    assert shot is None or not shot.sure


def test_plain_tiles_are_read_by_their_numbers():
    true = game(face=plain, numbers="middle", ink="black")
    shot = screenshots.read(true.image)
    assert (shot.kind, shot.board, shot.sure) == ("numbers", true.board, True)


def test_real_games_are_read_or_doubted(shared):
    folder = shared / "data" / "real" / "screenshots"
    right = 0
    for true in json.loads((folder / "truth.json").read_text("utf-8")):
        if true["kind"] == "sliding":
            shot = screenshots.read(folder / true["input"])
            homes = [(home or true["missing"]) - 1 for home in true["board"]]
            board = board_of(true["rows"], true["cols"], homes, true["board"].index(0))
            assert shot.board == board or not shot.sure, true["input"]
            right += shot.board == board
    assert right >= 12

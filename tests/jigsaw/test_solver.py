"""`solve`, as a user calls it."""

import json
import threading
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from benchmarks.jigsaw.sheets import as_jpeg, photograph, text_page
from tilewright import TilewrightError, jigsaw
from tilewright.core.pictures import read_picture

COFFEE = photograph("coffee.png")


def solved(picture, *, rotate=False, loose=False, cutting=None, **options):
    cut = jigsaw.cut(picture, rotate=rotate, seed=1, **(cutting or {"piece": 40}))
    pieces = list(cut.pieces.pixels) if loose else cut.pieces
    result = jigsaw.solve(pieces, rotate=rotate, **options)
    return result, jigsaw.score(result, cut.key)


@pytest.fixture(scope="module")
def cut():
    return jigsaw.cut(COFFEE, piece=50, seed=2)


@pytest.mark.parametrize("loose", [False, True])
@pytest.mark.parametrize("rotate", [False, True])
@pytest.mark.parametrize(
    "cutting",
    [
        {"piece": 25},
        {"piece": (50, 20)},
        {"cols": 40},
        {"rows": 25},
        {"rows": 1, "cols": 2},
        {"rows": 2, "cols": 2},
        {"rows": 3, "cols": 3},
        {"piece": 200},
    ],
    ids=str,
)
def test_a_photograph_comes_back_whole(cutting, rotate, loose):
    result, score = solved(COFFEE, cutting=cutting, rotate=rotate, loose=loose)
    assert result.status == "solved"
    assert score.perfect


def test_two_pieces_that_are_in_order_stay_so():
    assert jigsaw.solve(COFFEE, rows=1, cols=2).layout == ((0, 1),)


def test_one_piece_is_its_own_picture():
    result = jigsaw.solve([COFFEE])
    assert (result.status, result.layout, result.confidence) == ("solved", ((0,),), 1)


def test_a_turned_public_picture_comes_back_whole(shared):
    picture = shared / "data/jigsaw/mit432/7.png"
    assert solved(picture, cutting={"piece": 28}, rotate=True)[1].perfect


def test_a_sky_is_mostly_mended(shared):
    picture = shared / "data/jigsaw/mcgill540/3.jpg"
    assert solved(picture, cutting={"piece": 28})[1].neighbour > 0.9


@pytest.mark.parametrize(
    "options",
    [
        {"measure": "mgc"},
        {"measure": "mse"},
        {"start": "random"},
        {"schedule": "geometric"},
        {"start": "random", "cooling": 0.9, "moves_per_temperature": 2000, "chains": 3},
        {"moves": "none"},
    ],
    ids=str,
)
def test_every_method_solves(options):
    assert solved(COFFEE, cutting={"piece": 50}, **options)[1].perfect


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("options", [{}, {"textbook": True, "cooling": 0.99}], ids=str)
def test_a_turned_gradient_is_solved_from_a_random_start(seed, options):
    y, x = np.mgrid[:300, :300, :1][:2] / 299
    share = 0.6 * x + 0.4 * y
    picture = np.uint8((1 - share) * [255, 40, 0] + share * [0, 80, 255])
    options = options | {"measure": "mse", "start": "random", "seed": seed}
    assert solved(picture, cutting={"piece": 100}, rotate=True, **options)[1].perfect


@pytest.mark.parametrize(
    "picture",
    [
        COFFEE[..., 1],
        COFFEE[..., 1].astype(np.uint16) * 200,
        np.dstack([np.full_like(COFFEE, 255), COFFEE[..., 0]]),
        COFFEE[..., :2],
    ],
    ids=["grey", "16-bit", "only alpha", "grey and alpha"],
)
def test_the_picture_is_made_of_the_inputs_own_pixels(picture, tmp_path):
    solved(picture)[0].save(tmp_path / "out.png")
    assert np.array_equal(read_picture(tmp_path / "out.png"), read_picture(picture))


def test_a_sheet_saved_as_jpeg_is_not_solved_as_it_lies():
    cut = jigsaw.cut(COFFEE, piece=40, seed=0)
    sheet = as_jpeg(cut.sheet, 85)
    auto, mgc = (jigsaw.solve(sheet, piece=40, measure=name) for name in ("auto", "mgc"))
    assert jigsaw.score(auto, cut.key).neighbour > 0.95
    assert jigsaw.score(mgc, cut.key).neighbour < 0.8


def test_a_shredded_page_is_readable_again():
    result, score = solved(text_page(0), cutting={"cols": 25}, loose=True)
    assert (result.rows, result.cols) == (1, 25)
    assert score.neighbour >= 21 / 24  # Three seams lie in the blank margins.


def test_blank_pieces_do_not_disturb_the_rest():
    page = np.pad(COFFEE[:240, :320], ((120, 80), (80, 160), (0, 0)), constant_values=255)
    cut = jigsaw.cut(np.roll(page, (20, 20), (0, 1)), piece=40, seed=0)
    picture = np.asarray(jigsaw.solve(cut.pieces).picture())
    top, left = np.argwhere((picture < 255).any(axis=2))[0]
    assert np.array_equal(picture[top : top + 240, left : left + 320], COFFEE[:240, :320])


@pytest.mark.parametrize("shape", [(36, 8, 8, 3), (12, 2, 2, 1), (7, 2, 30, 3)])
@pytest.mark.parametrize("rotate", [False, True])
def test_pieces_with_nothing_on_them_get_a_layout_and_little_confidence(shape, rotate):
    result = jigsaw.solve(np.zeros(shape, np.uint8), rotate=rotate)
    assert sorted(np.ravel(result.layout)) == list(range(shape[0]))
    assert result.confidence < 0.5


def test_with_no_evidence_the_frame_is_the_squarest():
    result = jigsaw.solve(np.zeros((900, 8, 8, 3), np.uint8))
    assert (result.rows, result.cols) == (30, 30)


def test_missing_pieces_leave_their_cells_empty(cut):
    kept = [index for index in range(96) if index not in (5, 17)]
    result = jigsaw.solve(cut.pieces.pixels[kept])
    expected = [[kept.index(i) if i in kept else -1 for i in row] for row in cut.key.layout]
    assert result.to_dict()["layout"] == expected
    assert "leaves 2 cells empty" in result.notes[0]


def test_confidence_marks_the_seams_of_a_misplaced_piece(cut):
    assert jigsaw.solve(cut.pieces).confidence > 0.97
    result = jigsaw.solve(cut.pieces, pins=[(cut.key.layout[7][11], 3, 4)])
    across, down = np.array(result.confidence_across), np.array(result.confidence_down)
    assert np.mean([*across[3, 3:5], *down[2:4, 4]]) < 0.5
    assert np.median(across) > 0.9


@pytest.mark.parametrize("cutting", [{"piece": 40}, {"piece": (50, 25)}, {"cols": 30}], ids=str)
def test_rotate_is_suggested_for_turned_pieces(cutting):
    result = jigsaw.solve(jigsaw.cut(COFFEE, rotate=True, seed=0, **cutting).pieces)
    assert result.confidence < 0.9
    assert result.to_dict()["advice"][-1] == {"code": "try_rotate"}


def test_rotate_is_not_suggested_where_it_would_not_help():
    result, _ = solved(np.random.default_rng(0).integers(0, 256, (320, 320, 3)))
    assert result.confidence < 0.6
    assert "try_rotate" not in [note.code for note in result.advice]


@pytest.mark.parametrize("turn", [1, 2, 3])
def test_turn_turns_the_whole_result(turn):
    plain, turned = (solved(COFFEE, cutting={"piece": (50, 40)}, turn=k)[0] for k in (0, turn))
    assert np.array_equal(turned.picture(), np.rot90(plain.picture(), -turn))
    assert np.shape(turned.confidence_across) == (turned.rows, turned.cols - 1)
    assert turned.confidence == plain.confidence


@pytest.mark.parametrize("start", ["greedy", "random"])
def test_one_pin_settles_which_way_up_a_turned_picture_is(start):
    cut = jigsaw.cut(COFFEE[:, :400], piece=50, rotate=True, seed=3)
    pin = jigsaw.Pin(cut.key.layout[2][5], 2, 5, cut.key.turns[2][5])
    result = jigsaw.solve(cut.pieces, rotate=True, pins=[pin], start=start)
    assert (result.layout, result.turns) == (cut.key.layout, cut.key.turns)


def test_every_piece_may_be_pinned(cut):
    result = jigsaw.solve(cut.pieces, pins=[[i, *divmod(i, 12)] for i in range(96)])
    assert np.ravel(result.layout).tolist() == list(range(96))


def test_oblong_files_that_lie_sideways_are_turned():
    cut = jigsaw.cut(COFFEE, piece=(100, 50), seed=0)
    files = [np.rot90(piece, index % 4) for index, piece in enumerate(cut.pieces.pixels)]
    picture = np.asarray(jigsaw.solve(files).picture())
    assert any(np.array_equal(np.rot90(picture, turn), COFFEE) for turn in range(4))


def test_a_seed_gives_one_result_on_any_threads():
    pieces = jigsaw.cut(photograph("camera.png"), piece=20, seed=0).pieces
    one, three = (jigsaw.solve(pieces, chains=2, seed=5, threads=count) for count in (1, 3))
    assert one == three
    assert one.layout != jigsaw.solve(pieces, seed=6).layout


def test_progress_shows_the_layout_and_a_stop_keeps_the_best_so_far(cut):
    stop, heard = threading.Event(), []

    def listen(report):
        if report.stage == "annealing":
            heard.append(report.details)
            stop.set()

    result = jigsaw.solve(cut.pieces, textbook=True, cooling=1 - 1e-12, progress=listen, stop=stop)
    assert json.loads(json.dumps(heard))[0]["temperature"] == 10_000
    assert np.shape(heard[0]["layout"]) == np.shape(heard[0]["turns"]) == (8, 12)
    assert result.status == "solved"
    assert result.energy <= heard[0]["energy"] + 0.001


@pytest.mark.parametrize("moves", ["all", "single"])
def test_a_time_limit_ends_an_endless_schedule(cut, moves):
    result = jigsaw.solve(cut.pieces, moves=moves, cooling=1 - 1e-15, time_limit=0.5)
    assert result.seconds >= 0.5


def test_a_stop_before_the_edges_are_compared_gives_up(cut):
    stop = threading.Event()
    stop.set()
    record = jigsaw.solve(cut.pieces, stop=stop).to_dict()
    assert (record["status"], record["confidence"]) == ("gave_up", 0)
    assert record["message"] == "stopped on request while comparing the edges"


def test_a_result_saves_its_record_doubts_and_animation(cut, tmp_path):
    named = {f"{index}.png": piece for index, piece in enumerate(cut.pieces.pixels)}
    result = jigsaw.solve(named, start="random")
    record = json.loads(json.dumps(result.to_dict()))
    assert (record["puzzle"], record["piece"], record["seed"]) == ("jigsaw", [50, 50], 0)
    assert sorted(record["files"]) == sorted(named)
    result.save_doubts(tmp_path / "doubts.png")
    assert read_picture(tmp_path / "doubts.png").shape == COFFEE.shape
    result.save_animation(tmp_path / "solve.gif")
    with Image.open(tmp_path / "solve.gif") as animation:
        assert animation.n_frames > 16


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": "best"}, "start must be one of greedy, random"),
        ({"measure": 3}, "measure must be one of"),
        ({"moves": ["all"]}, "moves must be one of"),
        ({"rotate": "yes"}, "rotate must be true or false"),
        ({"turn": 90}, "turn must be at most 3"),
        ({"chains": 0}, "chains must be at least 1"),
        ({"chains": 1000}, "chains must be at most 64"),
        ({"cooling": 1}, "cooling must be less than 1"),
        ({"cooling": 0}, "cooling must be more than 0"),
        ({"start_temperature": float("nan")}, "start_temperature must be a number"),
        ({"start_temperature": 1, "end_temperature": 2}, "is above the start"),
        ({"moves_per_temperature": 1.5}, "must be a whole number"),
        ({"schedule": "adaptive", "cooling": 0.9}, "sets its own temperatures"),
        ({"pins": "0,0,0"}, "pins must be a list"),
        ({"pins": [0, 0, 0]}, "pin 1: a pin is"),
        ({"pins": [np.array(3)]}, "pin 1: a pin is"),
        ({"pins": [(96, 0, 0)]}, "pin 1: piece must be at most 95"),
        ({"pins": [(0, 8, 0)]}, "outside the 8 rows"),
        ({"pins": [(0, 0, 0, 1)]}, "pieces turn only with rotate"),
        ({"pins": [(0, 0, 0), (0, 1, 1)]}, "pin 2: piece 0 is pinned twice"),
        ({"pins": [(0, 0, 0), {"piece": 1, "row": 0, "col": 0}]}, "are both pinned at row 0"),
    ],
    ids=str,
)
def test_bad_options_are_named(cut, options, cause):
    with pytest.raises(TilewrightError, match=cause):
        jigsaw.solve(cut.pieces, **options)


def test_pins_need_a_frame(cut):
    with pytest.raises(TilewrightError, match="rows and columns must be given"):
        jigsaw.solve(replace(cut.pieces, rows=None, cols=None), pins=[(0, 0, 0)])

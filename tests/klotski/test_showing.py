"""Names, wording, pictures and animations."""

import numpy as np
import pytest
from PIL import Image

from tests.klotski import reference
from tilewright import InputError, OutputError, klotski
from tilewright.core import fonts
from tilewright.klotski import Board, Move
from tilewright.klotski.display import animation
from tilewright.klotski.display.wording import describe_moves

CLASSIC = klotski.level("横刀立马").board


def names_by_label(board, language):
    return dict(zip([p.label for p in board.pieces], board.piece_names(language), strict=True))


def test_pieces_keep_their_names_through_a_game():
    names = names_by_label(CLASSIC, "zh")
    assert [names[label] for label in "ABCDEFG"] == [
        "曹操",
        "张飞",
        "赵云",
        "马超",
        "关羽",
        "黄忠",
        "兵",
    ]
    assert all(names_by_label(board, "zh") == names for board in klotski.solve(CLASSIC).boards())


def test_chinese_labels_choose_their_own_names():
    board = Board.parse("黄曹曹马/黄曹曹马/关赵赵张/关卒卒张/兵..兵")
    names = names_by_label(board, "zh-TW")
    assert [names[label] for label in "黄关赵卒"] == ["黃忠", "關羽", "趙雲", "卒"]
    moves = [Move("卒", (3, 1), "DR"), Move("兵", (4, 0), "R"), Move("关", (2, 0), "D")]
    assert describe_moves(board, moves, "zh") == (
        "卒（4行2列） 下 右",
        "兵（5行1列） 右",
        "关羽 下",
    )


def test_other_puzzles_have_only_labels():
    assert set(klotski.level("Ma's").board.piece_names()) == {None}
    assert klotski.solve("A../.../goal: A 0 2").describe() == ("A right 2",)


def test_the_last_move_in_each_language():
    result = klotski.solve("BCDE/BCDE/FAAG/HAAI/J..K")
    lines = [result.describe(language) for language in ("en", "zh-Hans")]
    assert lines == [("A Cao Cao down",), ("A 曹操 下",)]
    with pytest.raises(InputError, match="language"):
        result.describe("fr")


def test_without_a_chinese_font_nothing_chinese_is_drawn(monkeypatch):
    monkeypatch.setattr(fonts, "_chinese_font_path", lambda: None)
    assert CLASSIC.draw("zh") == CLASSIC.draw("en")
    labelled, blank = (Board.from_dict({"rows": [f"A{x}."], "goal": {"A": [0, 2]}}) for x in "龙 ")
    assert labelled.draw() == blank.draw()


def test_a_chinese_font_is_used_for_what_it_has():
    if fonts.chinese_font(10) is None:
        pytest.skip("this system has no Chinese font")
    assert CLASSIC.draw("zh") != CLASSIC.draw("en")
    assert fonts.can_show("曹操")
    assert not fonts.can_show("\U00013000")


def test_any_board_draws_at_a_sensible_size():
    for board in [reference.largest_board(), *map(reference.random_board, range(4))]:
        assert 200 < max(board.draw().size) < 900
    assert CLASSIC._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(("most_frames", "frames"), [(1000, 1 + 4 * 21), (8, 1 + 7)])
def test_an_animation_runs_from_start_to_goal(tmp_path, monkeypatch, most_frames, frames):
    monkeypatch.setattr(animation, "_MOST_FRAMES", most_frames)
    result = klotski.solve("身先士卒")
    result.save_animation(tmp_path / "out.gif")
    with Image.open(tmp_path / "out.gif") as film:
        assert film.n_frames == frames
        for frame, board in [(0, result.board), (frames - 1, result.board.apply(result.moves))]:
            film.seek(frame)
            assert np.abs(np.asarray(film.convert("RGB"), int) - board.draw()).mean() < 2
    with pytest.raises(OutputError):
        result.save_animation(tmp_path / "out.txt")

import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewright import InputError, TilewrightError
from tilewright.klotski.notation import parsing

ROWS = ["BAAC", "BAAC", "DEEF", "DGHF", "I..J"]
GRID = "\n".join(ROWS)
CHINESE = ["张曹曹赵", "张曹曹赵", "马关关黄", "马兵兵黄", "兵..兵"]


def parse(text, **options):
    return parsing.parse(text, **options).form


def separated(separator, empty=".", before="", after=""):
    cells = ([empty if cell == "." else cell for cell in row] for row in ROWS)
    return "\n".join(before + separator.join(row) + after for row in cells)


SPELLINGS = [
    GRID,
    "/".join(ROWS),
    " / ".join(ROWS),
    "/".join(ROWS) + "/",
    "／".join(ROWS),
    " ".join(ROWS),
    ",".join(ROWS),
    ";".join(ROWS),
    "|".join(ROWS),
    "".join(ROWS),
    "".join(ROWS).replace(".", "@"),
    ",".join("".join(ROWS)),
    "\r".join(ROWS),
    "\n\n".join(ROWS),
    "1A9BF0C00",
    "1a9bf0c",
    "Classic\n1A9BF0C00\n",
    *(GRID.replace(".", empty) for empty in "0_ \u3000□。"),
    separated("", before="    ", after="  "),
    separated("", " ", before="\t", after=" "),
    separated(" "),
    separated(" ", " "),
    separated(", ", "0"),
    separated(",", ""),
    separated(",", "", after=","),
    separated("\t", ""),
    separated("，", "０"),
    ";;;;\n" + separated(";", "", before=";") + "\n;;;;",
    separated('","', "", '"', '"'),
    "+----+\n" + separated("", " ", "|", "|") + "\n+-  -+",
    "┌─┬─┬─┬─┐\n" + separated("│", " ", "│", "│") + "\n└─┴─┴─┴─┘",
    f"```\n{GRID}\n```",
    f"横刀立马\n{GRID}",
    f"Easy\n{GRID}",
    f"my level\n{GRID}",
    f"Level 1: the classic\n\n{GRID}\n\nBest: 81 moves",
    f"Week 3 puzzle\n{'/'.join(ROWS)}",
    f"Week 3 puzzle,,,\n{separated(',', '')}\n,,,",
    f"Week 3 my puzzle\n{separated(' ')}",
    f"# from a book\n{GRID}",
    GRID.replace("DEEF", "// generals\nDEEF  # Guan Yu"),
    json.dumps(ROWS),
    json.dumps(ROWS, indent=2),
    "board = " + repr([list(row) for row in ROWS]),
    separated(", ", "0", "[", "],"),
    json.dumps({"rows": ROWS}),
    repr({"rows": ROWS}),
    f"# mine\n```json\n{json.dumps({'rows': ROWS})}\n```\n",
    "ＢＡＡＣ\nＢＡＡＣ\nＤＥＥＦ\nＤＧＨＦ\nＩ．．Ｊ",
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_gives_the_same_board(text):
    assert parse(text) == {"rows": ROWS}


@pytest.mark.parametrize(
    "text",
    [
        "张曹曹赵\n张曹曹赵\n马关关黄\n马兵兵黄\n兵\u3000\u3000兵\n",
        "横刀立马\n张曹曹赵\n张曹曹赵\n马关关黄\n马兵兵黄\n兵空空兵\n",
        "张曹操赵\n飞曹操云\n马关羽黄\n超兵兵忠\n兵  兵",
        "张曹曹赵张曹曹赵马关关黄马兵兵黄兵\u3000\u3000兵",
    ],
)
def test_chinese_names(text):
    assert parse(text) == {"rows": CHINESE}


def test_long_labels_are_kept():
    rows = parse("2,1,1,3\n2,1,1,3\n4,5,5,6\n4,7,8,6\n9,0,0,10\n")["rows"]
    assert rows[4] == ["9", ".", ".", "10"]


@pytest.mark.parametrize(
    "text", ["BAAC\nBAAC\nDEEF\nDGHF\n    ", "B,A,A,C\nB,A,A,C\nD,E,E,F\nD,G,H,F\n,,,\n,,,"]
)
def test_a_row_of_nothing_is_kept_where_the_board_needs_it(text):
    assert parse(text)["rows"] == [*ROWS[:4], "...."]


@pytest.mark.parametrize(
    "text",
    [
        "A.B\n#..\nA.C\ngoal: A 0 1, C 1 1\nrails\njoined: A B\nname: Two/three",
        "name: Two/three\nGoal A=(0,1)\ngoal: C at [1, 1]\nrails: yes\njoined: A,B\nA.B/#../A.C",
    ],
)
def test_rule_lines(text):
    assert parse(text) == {
        "rows": ["A.B", "#..", "A.C"],
        "goal": {"A": [0, 1], "C": [1, 1]},
        "rails": True,
        "joined": ["A", "B"],
        "name": "Two/three",
    }


def test_a_sparse_row_is_no_title():
    rows = parse("  X    \nAABBCCD\nAABBCCD\ngoal: A 0 0")["rows"]
    assert rows == ["..X....", "AABBCCD", "AABBCCD"]


def test_rules_fit_on_one_line():
    assert parse("A./../goal: A 1 1") == {"rows": ["A.", ".."], "goal": {"A": [1, 1]}}


def test_rush_hour():
    word = "ooooooooxoooAAoBoooooBooooooooCCCooo"
    expected = {
        "rows": ["......", "..#...", "AA.B..", "...B..", "......", "CCC..."],
        "goal": {"A": [2, 4]},
        "rails": True,
    }
    assert parse(word) == parse(f"02 {word} 17\n") == expected
    assert parse("/".join(expected["rows"]), format="rushhour") == expected


def test_gnome_boards_match_their_translations(shared):
    boards = json.loads((shared / "data/klotski/general.json").read_text("utf-8"))["boards"]
    boards = [board for board in boards if "gnome_rows" in board]
    assert len(boards) > 20
    for board in boards:
        for rows in (board["gnome_rows"], ["A title", *map(str.rstrip, board["gnome_rows"])]):
            form = parse("\n".join(rows))
            assert form["goal"] == {"*": board["goal"]["A"]}, board["name"]
            assert form["rows"] == [row.replace(" ", ".") for row in board["gnome_rows"]]


def test_general_boards_are_written_as_grids(shared):
    boards = json.loads((shared / "data/klotski/general.json").read_text("utf-8"))["boards"]
    for board in boards:
        form = {key: board[key] for key in ("rows", "goal", "joined") if key in board}
        if "0" not in "".join(form["rows"]):
            assert parsing.write(form).startswith("\n".join(form["rows"])), board["name"]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", {}, "empty"),
        ("hello", {}, "'hello' is not a board"),
        ("BAAC\nBAAC\nDEF\nDGHF\nI..J\n", {}, "row 3 has 3 cells"),
        ("BAA\nBAAC\nDEEF\nDGHF\nI..J\n", {}, "row 1 has 3 cells"),
        ("BAAC/BAAC/DEEF/DGHF/I..JK", {}, "row 5 has 5 cells"),
        ("Title\nB A A C\nB A A C\nD E F\nD G H F\nI . . J", {}, r"row 3 \(line 4\) has 3"),
        ("B,A,A,C\nB,A,A\nD,E,E,F\nD,G,H,F\nI,,,J", {}, "row 2 has 3 cells"),
        ("XY\nAA.\nB..\nC..\ngoal: A 2 1", {}, "row 1 has 2 cells"),
        ("A.\n..\ngoal: A", {}, "line 3: cannot read the goal"),
        ("A.\n..\ngoal: A 1 1, A 0 1", {}, "two goals"),
        ("**.\n...\n...", {}, "format=grid"),
        ("FFFFFFFFF", {"format": "code"}, "common code"),
        ("o" * 36, {}, "car A"),
        ('{"rows": [], "rows": []}', {}, "twice"),
    ],
)
def test_errors_name_the_cause(text, options, cause):
    with pytest.raises(InputError, match=cause):
        parse(text, **options)


@given(st.integers(1, 6), st.data())
def test_writing_then_parsing_gives_the_same_board(width, data):
    cell = st.sampled_from([*"AAAb..#-0*/ ,|曹", "10"])
    rows = data.draw(
        st.lists(st.lists(cell, min_size=width, max_size=width), min_size=1, max_size=6)
    )
    form = parse(parsing.write({"rows": rows, "goal": {"A": [0, 1]}}))
    assert [list(row) for row in form["rows"]] == rows
    assert form["goal"] == {"A": [0, 1]}


@given(st.sampled_from(SPELLINGS), st.integers(0, 40), st.text("A. \n,;/|[]{}*:#", max_size=6))
def test_damaged_text_gives_a_board_or_a_clear_error(text, at, damage):
    with contextlib.suppress(TilewrightError):
        assert isinstance(parse(text[:at] + damage + text[at + 1 :]), dict)

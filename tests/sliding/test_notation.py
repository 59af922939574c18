import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewright import InputError, TilewrightError
from tilewright.sliding import Board
from tilewright.sliding.notation import parsing as notation

HARD = {"rows": 3, "cols": 3, "tiles": [8, 6, 7, 2, 5, 4, 3, 0, 1]}


def parse(text, **options):
    return notation.parse(text, **options).form


SPELLINGS = [
    "8 6 7/2 5 4/3 0 1",
    "8 6 7 / 2 5 4 / 3 0 1 /",
    "8,6,7;2,5,4;3,0,1",
    "8 6 7 | 2 5 4 | 3 0 1",
    "8 6 7\\n2 5 4\\n3 0 1",
    '"8 6 7/2 5 4/3 0 1"',
    "867254301",
    "8672543_1",
    "867/254/301",
    "867 254 301",
    "867\n254\n3 1",
    *(f"867\n254\n3{blank}1" for blank in "x口e○"),
    "https://example.org/fifteen.html#3x3%3A8,6,7,2,5,4,3,0,1",
    "# 2024-09-10\nWeek 9\n8 6 7\n2 5 4\n3 0 1\nBest: 10 moves",
    "8 6 7 2 5 4 3 0 1",
    "8;6;7;2;5;4;3;0;1",
    "8,6,7,2,5,4,3,0,1,",
    "8,6,7,2,5,4,3,,1",
    "8\n6\n7\n2\n5\n4\n3\n0\n1\n",
    *(f"8 6 7\n2 5 4\n3 {blank} 1" for blank in "_ . - * x X b 9 -1 □ 空 None 00 __".split()),  # noqa: SIM905
    "8 6 7\n2 5 4\n3   1",
    "\t8 6 7\n\t2 5 4\n\t3 0 1",
    "8 6 7;\n2 5 4;\n3 0 1;",
    "8\t6\t7\r\n2\t5\t4\r\n3\t\t1\r\n",
    "8 6 7\r2 5 4\r3 0 1\r",
    "8,6,7,\n2,5,4,\n3,,1",
    ",,,\n,8,6,7\n,2,5,4\n,3,,1\n,,,",
    'sep=;\n"8";"6";"7"\n"2";"5";"4"\n"3";"";"1"',
    "8.0,6.0,7.0\n2.0,5.0,4.0\n3.0,0.0,1.0",
    "8.00e+00 6E+00 7\n2 5 4\n3 0.000e+00 1",
    "Week 3;;\n8;6;7\n2;5;4\n3;;1",
    "8-6-7/2-5-4/3-0-1",
    "867/254/3-1",
    "2026/12/25\n8:6:7\n2:5:4\n3:0:1",
    ",867\n,254\n,301",
    "a,b,c\n8,6,7\n2,5,4\n3,0,1",
    "Week 3 puzzle\n\n8;6;7\n2;5;4\n3;0;1\n;;\n",
    "Week 3 puzzle\n8 6 7\n2 5 4\n3 0 1\nBest: 31 moves",
    "Puzzle (hard)\nDate: 2026-01-02\n8 6 7\n\n2 5 4\n\n3 0 1",
    "第3题\n８、６、７\n２、５、４\n３、０、１",
    "８\u3000６\u3000７\n２\u3000５\u3000４\n３\u3000０\u3000１",
    "8\xa06\xa07\n2\xa05\xa04\n3\xa00\xa01",
    "Start: 8 6 7/2 5 4/3 0 1",
    "3\n8 6 7\n2 5 4\n3 0 1",
    "3 3\n8 6 7\n2 5 4\n3 0 1",
    "3x3\n8 6 7\n2 5 4\n3 0 1",
    "3\n8 6 7 2 5 4 3 0 1",
    "# note\n8 6 7 # top\n2 5 4 // middle\n3 0 1",
    "```text\n8 6 7\n2 5 4\n3 0 1\n```",
    "[[8, 6, 7], [2, 5, 4], [3, 0, 1]]",
    "[[8 6 7]\n [2 5 4]\n [3 0 1]]",
    "[\n  [\n    8,\n 6,\n 7\n  ],\n  [2, 5, 4],\n  [3, null, 1]\n]",
    "board = np.array([[8, 6, 7],\n    [2, 5, 4],\n    [3, 0, 1]])",
    "((8, 6, 7), (2, 5, 4), (3, 0, 1))",
    "{{8,6,7},{2,5,4},{3,0,1}};",
    "[8 6 7; 2 5 4; 3 0 1]",
    "[8, 6, 7, 2, 5, 4, 3, 0, 1]",
    "[8,6,7]\n[2,5,4]\n[3,0,1]",
    "[8][6][7]\n[2][5][4]\n[3][ ][1]",
    "【【8，6，7】，【2，5，4】，【3，0，1】】",
    "+---+---+---+\n| 8 | 6 | 7 |\n+---+---+---+\n| 2 | 5 | 4 |\n| 3 |   | 1 |\n+---+---+---+",
    "┌─┬─┬─┐\n│8│6│7│\n├─┼─┼─┤\n│2│5│4│\n│3│ │1│\n└─┴─┴─┘",
    "-------\n|8 6 7|\n|2 5 4|\n|3   1|\n-------",
    "| | | |\n|---|---|---|\n|8|6|7|\n|2|5|4|\n|3| |1|",
    "| 8 | 6 | 7 |\n|:-:|:-:|:-:|\n| 2 | 5 | 4 |\n| 3 | 0 | 1 |",
    "\x1b[1m8\x1b[0m 6 7\n2 5 4\n3 0 1\x1a",
    "3x3:8,6,7,2,5,4,3,0,1",
    '{"rows": 3, "cols": 3, "tiles": [8, 6, 7, 2, 5, 4, 3, 0, 1]}',
    '{"tiles": [[8, 6, 7], [2, 5, 4], [3, 0, 1]]}',
    "// mine\n{'tiles': [8, 6, 7, 2, 5, 4, 3, 0, 1,],}",
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_gives_the_same_board(text):
    assert parse(text) == HARD


@pytest.mark.parametrize(
    ("text", "options", "shape", "tiles"),
    [
        ("3x2:4,5,0,1,2,3", {}, (2, 3), [4, 5, 0, 1, 2, 3]),
        ("4 5 0 1 2 3", {"rows": 3}, (3, 2), [4, 5, 0, 1, 2, 3]),
        ("450123", {"cols": 3}, (2, 3), [4, 5, 0, 1, 2, 3]),
        ("3 2\n4 5\n0 1\n2 3", {}, (3, 2), [4, 5, 0, 1, 2, 3]),
        ("Puzzle 1\n4 5\n0 1\n2 3", {}, (3, 2), [4, 5, 0, 1, 2, 3]),
        ("12/34/56/70", {}, (4, 2), [1, 2, 3, 4, 5, 6, 7, 0]),
        ("2 3\n1 4\n5 6\n7 0", {}, (4, 2), [2, 3, 1, 4, 5, 6, 7, 0]),
        ("1,2\n3,", {}, (2, 2), [1, 2, 3, 0]),
        ("1,2,3,", {}, (2, 2), [1, 2, 3, 0]),
        (",1\n2,3", {}, (2, 2), [0, 1, 2, 3]),
        ("\t1\n2\t3", {}, (2, 2), [0, 1, 2, 3]),
        ("1234/5678/9abc/def0", {}, (4, 4), [*range(1, 16), 0]),
    ],
)
def test_shapes(text, options, shape, tiles):
    form = parse(text, **options)
    assert ((form["rows"], form["cols"]), form["tiles"]) == (shape, tiles)


def test_a_goal_may_follow_the_board():
    assert parse("1 2/3 0\nGoal: Snail")["goal"] == "snail"
    assert parse("Start\n1 2\n3 0\nGoal state:\n0 1\n3 2")["goal"] == [0, 1, 3, 2]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (" \n", {}, "empty"),
        ("/", {}, "no board"),
        *((f"{bad},6,7\n2,5,4\n3,0,1", {}, "row 1, column 1") for bad in ("n/a", "#REF!", "ca 8")),
        ("hello", {}, "no board in 'hello'"),
        ("4 5 0 1 2 3", {}, "give rows and cols"),
        ("2 3\n4 5 0 1 2 3", {}, "give rows and cols"),
        ("4 5 0 1 2 3", {"rows": 4}, "do not fill"),
        ("1 2 3/4 5 0", {"rows": 3}, "rows says 3"),
        ("1 2 3/4 5/6 7 0", {}, "row 2 has 2 cells"),
        ("Title\n1 2 3\n4 5 6\n7 8", {}, r"row 3 \(line 4\).*blank as 0"),
        ("1 2 3\n4 5 0\n7 8 six", {}, "row 3, column 3: 'six'"),
        ("1 2 3/4 five 6/7 8 0", {}, "row 2, column 2: 'five'"),
        ("1 2 3\n4 5.5 6\n7 8 0", {}, "row 2, column 2"),
        ('{"tiles": [1, 2', {}, "malformed"),
        ("1 2 3\n4 5 6\n# 7 8", {}, "line 3, '# 7 8'"),
        ("1 2 3 4 # 5 6 7 8", {}, "line 1"),
        ("1 2 3\n4 5 6\nand so on", {}, "no blank.*line 3"),
        ("3x3\n1 2 3\n4 5 0", {}, "line 1 says '3x3'"),
        ("2 3 1\n4 6 5\n9 8 7\n11 10", {}, "blank as 0"),
        ("1 2/3 0", {"format": "tatham"}, "game ID"),
        ("1 2/3 0", {"format": "yaml"}, "format must be"),
    ],
)
def test_errors_name_the_cause(text, options, cause):
    with pytest.raises(InputError, match=cause):
        parse(text, **options)


@given(st.integers(2, 12), st.integers(2, 12), st.data())
def test_writing_then_parsing_gives_the_same_board(rows, cols, data):
    arrangements = st.permutations(range(rows * cols))
    tiles = data.draw(arrangements)
    goal = data.draw(st.none() | st.just("snail") | arrangements)
    form = parse(notation.write(rows, cols, tiles, goal))
    assert (form["rows"], form["cols"], form["tiles"], form.get("goal")) == (
        rows,
        cols,
        tiles,
        goal,
    )


@given(st.sampled_from(SPELLINGS), st.integers(0, 40), st.text("0123 \n,;/|[]{}x_:#²", max_size=6))
def test_damaged_text_gives_a_board_or_a_clear_error(text, at, damage):
    with contextlib.suppress(TilewrightError):
        assert isinstance(parse(text[:at] + damage + text[at + 1 :]), dict)


@pytest.mark.parametrize(
    "text", ["0 1 2/3 4 5/-1 6 7", '{"tiles": [0, 1, 2, 3, 4, 5, -1, 6, 7]}', "1 2 3/4 5 6/-1 7 8"]
)
def test_tiles_may_be_counted_from_zero(text):
    assert Board.parse(text).tiles == (1, 2, 3, 4, 5, 6, 0, 7, 8)


def test_a_seed_of_tathams_asks_for_the_game_id():
    with pytest.raises(InputError, match="game ID"):
        Board.parse("4x4#123456789012345\n")

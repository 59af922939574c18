"""Every command in Chinese, as its reader would run it."""

import json
import re

import pytest
from pypdf import PdfReader

from tilewright.artwork import paint
from tilewright.core.pictures import write_picture

TILES = "1,2,3/4,0,6/7,5,8"


@pytest.fixture(scope="module")
def picture():
    return paint("lake", 160, 120)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, cli, picture):
    monkeypatch.chdir(tmp_path)
    write_picture("1.png", picture)
    cli("jigsaw", "cut", "1.png", "--piece", 40, "-o", "2.png", "--key", "3.json", "--seed", 0)
    jobs = [{"id": 1, "puzzle": "sliding", "text": TILES}, {"id": 2}]
    (tmp_path / "4.json").write_text(json.dumps(jobs))


def english_in(said):
    """Its words, but for flags, keys and the names of files."""
    return set(re.findall(r"(?<![A-Za-z.'\"-])[A-Z]?[a-z]{2,}", said))


@pytest.mark.parametrize(("lang", "script"), [("zh", "gb2312"), ("zh-Hant", "big5")])
@pytest.mark.parametrize(
    ("command", "status", "typed"),
    [
        (f"sliding solve {TILES} 2,1/3,0 1,2,3/4,0", 2, "first"),
        (f"sliding solve {TILES} --metric multi", 0, ""),
        (f"sliding hint {TILES}", 0, ""),
        (f"sliding check {TILES} 5.txt", 2, ""),
        (f"sliding apply {TILES} UL", 0, ""),
        (f"sliding apply {TILES} LL", 2, ""),
        ("sliding shuffle --rows 2 --cols 2 --count 99", 2, ""),
        ("sliding prepare --rows 9 --cols 9", 2, ""),
        ("sliding solve 1.png", 2, ""),
        ("klotski solve 横刀立马 --history", 0, ""),
        ("klotski solve 横刀立马 --time-limit 0.00001", 4, "auto"),
        ("klotski solve 走投无路", 3, ""),
        ("klotski hint 横刀立马", 0, ""),
        ("klotski analyse 横刀立马", 0, ""),
        ("klotski generate --moves 5", 0, ""),
        ("klotski solve 横刀立马 --seed 1.5", 2, "tilewright klotski solve"),
        ("klotski solve 横刀立马 --sed 1", 2, "tilewright klotski solve"),
        ("klotski solve", 2, "tilewright klotski solve"),
        ("jigsaw cut 1.png --piece 40 -o 5.png --key 5.json", 0, ""),
        ("jigsaw solve 2.png --piece 40 -o 5.png", 0, ""),
        ("jigsaw solve 5.png", 2, ""),
        ("jigsaw score 3.json 3.json", 0, ""),
        ("batch 4.json -o 5.jsonl --workers 1", 2, ""),
        ("site .", 2, ""),
    ],
)
def test_no_english_is_left_but_what_is_typed(cli, command, status, typed, lang, script):
    outcome = cli(*command.split(), "--lang", lang)
    assert outcome.status == status, outcome
    said = re.sub("(?m)^(goal|name): .*", "", outcome.out + outcome.err)  # Parts of a board.
    assert english_in(said) <= set(typed.split()), said
    chinese = "".join(re.findall("[\u4e00-\u9fff]", said))
    assert chinese
    assert chinese.encode(script, "ignore").decode(script) == chinese


def test_json_is_the_same_in_every_language(cli):
    command = ["sliding", "check", "2,1/3,0", "1,2,3/4,0", "--json"]
    chinese = cli(*command, "--lang=zh")
    assert chinese.out == cli(*command).out
    assert "错误：第 2 个布局：第 2 行有 2 格，其他行却有 3 格" in chinese.err


@pytest.mark.parametrize(
    ("locale", "flags", "said"),
    [
        ("zh_CN.UTF-8", [], "已经解开"),
        ("zh_TW.UTF-8", [], "已經解開"),
        ("zh_HK", [], "已經解開"),
        ("zh_CN.UTF-8", ["--lang", "en"], "Already solved"),
        ("fr_FR.UTF-8", [], "Already solved"),
        ("C", [], "Already solved"),
    ],
)
def test_the_default_is_the_locales_language(cli, monkeypatch, locale, flags, said):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.delenv("LC_MESSAGES", raising=False)
    monkeypatch.setenv("LANG", locale)
    assert said in cli("sliding", "hint", "1,2/3,0", *flags).out


def test_another_language_is_refused(cli):
    outcome = cli("klotski", "levels", "--lang", "fr")
    assert (outcome.status, "--lang must be one of" in outcome.err) == (2, True)


def test_a_sliding_solution_says_that_the_tile_moves(cli):
    assert "Path:  UL\nTiles: 5 8\nEach letter is the way that a tile slides" in (
        cli("sliding", "solve", TILES).out
    )
    assert "方块滑入空格的方向" in cli("sliding", "solve", TILES, "--lang", "zh").out


def test_a_worksheet_is_in_the_language(cli):
    cli("klotski", "generate", "--moves", 5, "-o", "5.pdf", "--lang", "zh-Hant")
    puzzles, answers = (page.extract_text() for page in PdfReader("5.pdf").pages)
    assert ("華容道" in puzzles, "答案" in answers) == (True, True)

"""What the readable output says of a board's text, and what that text cannot make it say."""

import json

import pytest

CLASSIC = "BAAC/BAAC/DEEF/DGHF/I..J"


@pytest.mark.parametrize(
    ("command", "rows"), [(["sliding", "check"], "1 2/3 0"), (["klotski", "hint"], CLASSIC)]
)
def test_the_lines_that_were_passed_over_are_named(cli, command, rows):
    text = "Week three\n2026-01-02\n" + rows.replace("/", "\n") + "\n// the end\n"
    told = [line for line in cli(*command, text).out.splitlines() if "Passed over" in line]
    last = 4 + rows.count("/")
    assert told == [
        "Passed over line 1: 'Week three'",
        "Passed over line 2: '2026-01-02'",
        f"Passed over line {last}: '// the end'",
    ]
    assert "Passed over" not in cli(*command, rows).out + cli(*command, text, "--json").out


def test_in_a_set_the_lines_are_counted_from_the_top(cli):
    outcome = cli("sliding", "check", "// my set\n\n1 2\n3 0\n\nSecond board\n1 2\n0 3\n")
    assert "Passed over line 6: 'Second board'" in outcome.out
    assert "passed over 1 line between the boards: 1" in outcome.err


def test_a_board_that_opens_with_a_hash_is_no_comment(cli):
    outcome = cli("sliding", "check", "1 2 3 4 5 6 7 0 8\n# 1 2 3 4 5 6 7 8\n" * 2, "--json")
    assert [record["status"] for record in outcome.records] == ["solvable", "error"] * 2


@pytest.mark.parametrize("sign", ["\n", "\r", "\x85", "\u2028", "\u202e", "\u2066"], ids=ascii)
def test_a_name_cannot_forge_a_line(cli, tmp_path, sign):
    name = f"a{sign}Solved in 1 move"
    (tmp_path / name).write_text("no board")
    board = json.dumps({"rows": CLASSIC.split("/"), "name": name})
    for outcome in (
        cli("klotski", "hint", board),
        cli("klotski", "hint", tmp_path / name),
        cli("sliding", "solve", "1 2/0 3", "--animate", tmp_path / f"{name}.gif"),
    ):
        assert ascii(name)[1:-1] in outcome.out + outcome.err
        assert name not in outcome.out + outcome.err


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("８，６，７\n２，５，４\n３，０，１", "gb18030"),
        ("┌─┬─┐\n│1│2│\n│3│□│\n", "gbk"),
        ("1203", "utf-16-le"),
    ],
)
def test_a_file_too_short_to_tell_its_encoding_asks_for_it(cli, tmp_path, text, encoding):
    path = tmp_path / "board.txt"
    path.write_bytes(text.encode(encoding))
    outcome = cli("sliding", "check", path)
    assert (outcome.status, "--encoding" in outcome.err) == (2, True)
    named = cli("sliding", "check", path, "--encoding", encoding, "--json")
    assert named.records == cli("sliding", "check", text, "--json").records

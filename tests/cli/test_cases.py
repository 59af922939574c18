"""Boards as people type and save them, from the file to the exit status."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewright import TilewrightError, klotski, sliding
from tilewright.core.text import decode


@pytest.mark.parametrize("name", ["cases.json", "misread.json"])
def test_every_shared_case_gives_its_stated_result(cli, shared, tmp_path, name):
    cases = json.loads((shared / name).read_text("utf-8"))
    assert cases
    wrong = []
    for case in cases:
        path = tmp_path / "board.txt"
        path.write_bytes(case["text"].encode(case.get("encoding", "utf-8")))
        expected = case.get("exit", 0), case.get("lengths", [case.get("length")]), True
        for board in (path, case["text"]):
            outcome = cli(case["puzzle"], "solve", board, "--json", *case.get("options", []))
            lengths = [record.get("length") for record in outcome.records]
            cause = "--encoding" if "encoding" in case else "line |red car"
            if case.get("or_refused") and outcome.status == 2 and re.search(cause, outcome.err):
                continue
            if (outcome.status, lengths, case.get("names", "") in outcome.err) != expected:
                wrong.append((case["name"], outcome.status, lengths, outcome.err))
    assert not wrong


@pytest.mark.parametrize("board_type", [klotski.Board, sliding.Board])
@given(st.binary(max_size=60) | st.text(max_size=60).map(str.encode))
def test_any_bytes_give_a_board_or_a_clear_error(board_type, data):
    try:
        outcome = board_type.parse(decode(data))
    except TilewrightError as error:
        outcome = str(error)
    assert isinstance(outcome, board_type) or len(outcome) > 10

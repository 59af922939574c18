import inspect
import pickle
from dataclasses import dataclass

import numpy as np
import pytest

from tilewright import InputError
from tilewright.cli.output import as_flag
from tilewright.core.errors import located
from tilewright.core.messages import Message, advice_fields
from tilewright.core.options import RunOptions, helps, option, takes
from tilewright.core.results import error_record

SLOW = Message("slow", "{count:#cell} left; try `time_limit` or `method=fast`", count=np.int64(2))


def test_each_front_end_names_options_in_its_own_way():
    assert str(SLOW) == "2 cells left; try time_limit or method=fast"
    assert SLOW.worded(as_flag) == "2 cells left; try --time-limit or --method fast"
    assert advice_fields([SLOW]) == {"notes": [str(SLOW)], "advice": [{"code": "slow", "count": 2}]}


def test_users_text_stays_text():
    name = "`seed` {count} {0!r}"
    message = Message("odd", "no piece {name}", name=name).at(name)
    assert message.worded(as_flag) == f"{name}: no piece {name}"


def test_an_error_keeps_its_code_in_a_place_and_in_another_process():
    with pytest.raises(InputError) as caught, located("a.txt"), located("line 2"):
        raise InputError(SLOW)
    assert error_record(pickle.loads(pickle.dumps(caught.value))) == {
        "status": "error",
        "code": "slow",
        "message": f"a.txt: line 2: {SLOW}",
        "values": {"place": "a.txt: line 2", "count": 2},
    }


def test_options_become_a_solvers_keywords():
    @dataclass(frozen=True, kw_only=True)
    class Options(RunOptions):
        depth: int = option(3, "N", "How deep.")

    solve = takes(Options)(lambda puzzle, options: (puzzle, options.depth, options.seed))
    assert solve("board", seed=7) == ("board", 3, 7)
    assert inspect.signature(solve).parameters["depth"].default == 3
    assert list(helps(Options)) == ["depth", "seed", "time_limit", "threads"]
    with pytest.raises(TypeError, match="width"):
        solve("board", width=1)

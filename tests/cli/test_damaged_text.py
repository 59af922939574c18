"""A text with one cell or line damaged gives the board, the damaged board or a refusal.

It never gives a smaller board, nor one that has lost more than the damaged line.
"""

import random

import pytest

from tilewright import TilewrightError, klotski, sliding
from tilewright.cli.boards import read_boards

TRIES = 400
SLIPS = ["口", "e", "q", "K", "o", "#", "?", "-", "_", "+", "=", ":", "//", "%", "7", "0", "", " "]
SLIPS += ["Z", "n/a", "six", "兵", "_-_", "(", "[", "*"]
LINE_SLIPS = ["# {}", "#{}", "// {}", "{} <- this one", "Row: {}", "Last row {}", "{} ?", "({}"]
LINE_SLIPS += ["{}:", "{} 最后", "> {}"]
TITLES = [[], [], ["Week 3 puzzle"], ["# from a book"], ["第一关"]]
KLOTSKI_BOARDS = [
    ("BAAC/BAAC/DEEF/DGHF/I..J", []),
    ("张曹曹赵/张曹曹赵/马关关黄/马兵兵黄/兵空空兵", []),
    ("AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR.", []),
    ("AAB./AAB./C.../DDEE", ["goal: A 0 1"]),
    ("bcd/aa./.../efg", ["goal: a 1 1"]),
    ("#####/#A..#/#B.C#/#####", ["goal: A 1 2"]),
    ("######/#a**b#/#a**b#/#c  d#/##--##/  ..  /  ..  ", []),
]


def damaged(rng, rows, separator):
    """The lines of a grid, with a slip in one of them, mostly the first or the last."""
    rows, at = [list(row) for row in rows], rng.choice([0, -1, -1, rng.randrange(len(rows))])
    lines = [separator.join(row) for row in rows]
    kind, col = rng.randrange(5), rng.randrange(len(rows[0]))
    if kind < 3:
        rows[at][col] = rng.choice(SLIPS) + rows[at][col] * (kind == 2)
        lines[at] = separator.join(rows[at])
    elif kind == 3:
        lines[at] = rng.choice(LINE_SLIPS).format(lines[at])
    else:
        lines[at] = rng.choice("-:. ").join(rows[at])
    return lines


def boards_in(text, parse):
    """What the command line would solve without any error."""
    contents = [given.content for given in read_boards([text], parse)]
    return [] if any(isinstance(each, TilewrightError) for each in contents) else contents


@pytest.mark.parametrize(("rows", "cols"), [(3, 2), (2, 3), (3, 3), (4, 3), (4, 4)])
def test_a_sliding_board_never_shrinks(rows, cols):
    rng, accepted = random.Random(f"{rows}x{cols}"), 0
    for _ in range(TRIES):
        # The rest is a whole board only if the highest tiles share a row, so put them there.
        tiles, blank = [*map(str, range(1, rows * cols))], rng.choice("0_.")
        tiles.insert(rng.choice([0, len(tiles)]), blank)
        grid = [rng.sample(tiles[at : at + cols], cols) for at in range(0, len(tiles), cols)]
        grid = grid[:: rng.choice([1, 1, -1])]
        lines = damaged(rng, grid, rng.choice([" ", ",", "" if rows * cols < 10 else "\t"]))
        text = "\n".join([*rng.choice(TITLES), rng.choice("\n\n\n/").join(lines)]) + "\n"
        for board in boards_in(text, sliding.Board.parse):
            meant = tuple(0 if cell == blank else int(cell) for row in grid for cell in row)
            assert (board.rows, board.cols, board.tiles) == (rows, cols, meant), text
            accepted += 1
    assert accepted > 10


@pytest.mark.parametrize(("grid", "rules"), KLOTSKI_BOARDS)
def test_a_klotski_board_never_shrinks(grid, rules):
    rng, rows, accepted = random.Random(grid), grid.split("/"), 0
    for _ in range(TRIES // 2):
        lines = damaged(rng, rows, "" if "*" in grid else rng.choice(["", "", " ", ","]))
        text = "\n".join([*rng.choice(TITLES), *lines, *rules]) + "\n"
        for board in boards_in(text, klotski.Board.parse):
            assert board.rows >= len(rows), text
            assert board.cols >= len(rows[0]), text
            accepted += 1
    assert accepted > 10

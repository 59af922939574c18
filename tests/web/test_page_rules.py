"""The page's rules and phrases, run in the browser, against cases that the library generates."""

import random
import re

import numpy as np
import pytest

from tilewright import IllegalMoveError, klotski, sliding
from tilewright.web.boards import read_klotski

KLOTSKI_BOARDS = [
    "横刀立马",
    "Ma's Puzzle",
    "张曹曹赵/张曹曹赵/马关关黄/马兵兵黄/兵..兵",
    "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332",
    '{"rows": ["A.B.", "..#.", "B-..", "#-.B"], "goal": {"A": [3, 1]}}',
    '{"rows": ["A.A.", "BB..", "B.C.", "...."], "goal": {"A": [1, 1], "C": [0, 0]}, "joined": "A"}',
    '{"rows": ["A.A", ".B.", "..."], "goal": ["...", "AB.", "..."]}',
]


@pytest.fixture
def run(player):
    """Calls a JavaScript function with one of the page's modules and some data."""
    player.visit("restore")
    return player.call


def after(board, moves):
    try:
        return board.apply(moves)
    except IllegalMoveError:
        return None


def test_sliding_moves(run):
    cases, expected = [], []
    dice = random.Random(0)
    for rows, cols, goal in [(2, 2, "last"), (3, 3, "snail"), (2, 7, "first"), (10, 4, "last")]:
        start = sliding.Board(rows, cols, range(rows * cols), goal)
        board = sliding.Board(rows, cols, start.goal, goal)
        for _ in range(120):
            move = dice.choice("UDLR") * dice.choice([1, 1, 2, 3])
            moved = after(board, move)
            cases.append([board.to_dict(), move])
            expected.append(moved and [list(moved.tiles), moved.is_solved])
            board = moved or board
    replay = """({ rules }, cases) => cases.map(([position, move]) => {
        const moved = rules.apply(position, move);
        return moved && [moved.tiles, rules.isSolved(moved)];
    })"""
    assert {case and case[1] for case in expected} == {None, True, False}
    assert run("sliding/rules", replay, cases) == expected


def test_klotski_moves(run):
    cases, expected = [], []
    dice = random.Random(0)
    for text in KLOTSKI_BOARDS:
        board = klotski.Board.parse(read_klotski(text.encode())["text"])
        for _ in range(60):
            legal = board.legal_moves()
            piece = dice.choice(board.pieces)
            guess = klotski.Move(piece.label, piece.cells[0], "".join(dice.choices("UDLR", k=2)))
            move = dice.choice([dice.choice(legal), guess])
            moved = after(board, [move])
            cases.append([read_klotski(str(board).encode()), move.to_dict()])
            reach = sorted(f"{m.start[0]},{m.start[1]} {len(m.path)}" for m in legal)
            expected.append([reach, moved, moved and moved.is_solved])
            board = moved or board
    replay = """({ rules, reach, cellsOf, fromLibrary, toText }, cases) =>
        cases.map(([position, move]) => {
            const routes = position.pieces.flatMap((piece, index) =>
                [...reach(position, index).values()].slice(1)
                    .map(({ path }) => `${cellsOf(piece)[0]} ${path.length}`));
            const moved = rules.apply(position, fromLibrary([move])[0]);
            return [routes.sort(), moved && toText(moved), moved && rules.isSolved(moved)];
        })"""
    answers = run("klotski/rules", replay, cases)
    assert {solved for *_, solved in expected} == {None, True, False}
    assert [[a, text and klotski.Board.parse(text), b] for a, text, b in answers] == expected


def test_the_page_turns_a_picture_as_the_library_does(run):
    spin = """async ({ firstDraft }) => {
        const { spun } = await import("/static/js/restore/mending.js");
        const { toTables } = await import("/static/js/restore/answers.js");
        const draft = firstDraft({ rows: 2, cols: 3, count: 6, piece: [8, 8] });
        return [0, 1, 2, 3].map((spin) => toTables(spun({ ...draft, spin })));
    }"""
    for quarters, shown in enumerate(run("restore/rules", spin)):
        assert shown["layout"] == np.rot90(np.arange(6).reshape(2, 3), -quarters).tolist()
        assert np.all(np.array(shown["turns"]) == quarters)


def test_the_way_home_solves_any_jigsaw_and_its_text_reads_back(run):
    solve = """async ({ rules, shuffled, wayHome }) => {
        const { parse, write } = await import("/static/js/jigsaw/notation.js");
        return [2, 3, 10].flatMap((rows) => [false, true].map((turning) => {
            const start = parse(write(shuffled({ rows, cols: 5 }, turning)));
            return [start, wayHome(start).moves.reduce(rules.apply, start)].map(rules.isSolved);
        }));
    }"""
    assert run("jigsaw/rules", solve) == [[False, True]] * 6


def test_every_language_fills_the_same_blanks(run):
    phrases = run("i18n/index", "({ PHRASES }) => PHRASES")
    for name, wordings in phrases.items():
        english, *others = (set(re.findall(r"{\w+}", wording)) for wording in wordings)
        assert others == [english] * 2, name

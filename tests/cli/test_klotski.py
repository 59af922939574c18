import pytest
from PIL import Image

from tilewright import klotski

CLASSIC = "BAAC/BAAC/DEEF/DGHF/I..J"
ONE_MOVE = "BCDE/BCDE/FAAG/HAAI/J..K"


@pytest.mark.parametrize(("metric", "length"), [("moves", 81), ("slides", 90), ("steps", 116)])
def test_solve_in_each_metric(cli, metric, length):
    outcome = cli("klotski", "solve", CLASSIC, "--metric", metric)
    assert outcome.status == 0
    assert outcome.out.startswith("Read as a grid")
    assert outcome.out.endswith(f"Solved in {length} {metric}, the fewest possible.\n")


def test_boards_step_by_step_in_chinese(cli):
    out = cli("klotski", "solve", ONE_MOVE, "--lang", "zh", "--boards").out
    assert out.startswith("读作方格")
    assert "│ F │ .   . │ G │" in out.partition("1. A 曹操 下\n")[2]
    assert out.endswith("\n\n共 1 步，已是最少。\n")


def test_every_board_gets_its_line(cli):
    outcome = cli("klotski", "solve", "横刀立马", "走投无路", "nonsense", "--json")
    assert [record["status"] for record in outcome.records] == ["solved", "unsolvable", "error"]
    assert outcome.status == 2


def test_exit_statuses(cli):
    assert cli("klotski", "solve", "走投无路").status == 3
    assert cli("klotski", "solve", "走投无路", "--method=genetic", "--generations=3").status == 4
    assert cli("klotski", "solve", CLASSIC, "--elites", 3).status == 2


def test_genetic_options_reach_the_solver(cli):
    options = {
        "population": 40,
        "generations": 20,
        "crossover": 0.9,
        "mutation": 0.3,
        "elites": 5,
        "chromosome_length": 90,
        "selection": "roulette",
        "islands": 2,
        "seeded": 0.5,
        "look_ahead": 3,
        "seed": 7,
    }
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    command = ["klotski", "solve", "Ma's", "--method=genetic", "--no-adaptive", *flags]
    expected = klotski.solve("Ma's", method="genetic", adaptive=False, **options).to_dict()
    assert cli(*command, "--json").records[0] | {"seconds": 0} == expected | {"seconds": 0}
    assert "Generation  Best fitness" in cli(*command, "--history").out


def test_animate(cli, tmp_path):
    assert cli("klotski", "solve", ONE_MOVE, "--animate", tmp_path / "a.gif").status == 0
    with Image.open(tmp_path / "a.gif") as film:
        assert film.n_frames > 1


@pytest.mark.parametrize(("boards", "name"), [([CLASSIC], "a.txt"), ([CLASSIC] * 2, "a.gif")])
def test_a_bad_output_is_refused_before_the_solve(cli, tmp_path, boards, name):
    outcome = cli("klotski", "solve", *boards, "--animate", tmp_path / name)
    assert (outcome.status, outcome.out, list(tmp_path.iterdir())) == (2, "", [])


def test_hint(cli):
    assert cli("klotski", "hint", ONE_MOVE).out.endswith("down\n1 move left, this one included.\n")
    assert cli("klotski", "hint", CLASSIC, "--json").records[0]["moves_left"] == 81


def test_levels(cli):
    assert "橫刀立馬" in cli("klotski", "levels").out
    records = cli("klotski", "levels", "--json").records
    assert [record["moves"] for record in records] == [level.moves for level in klotski.levels()]


def test_analyse(cli, tmp_path):
    graph = tmp_path / "pennant.graphml"
    record = cli("klotski", "analyse", "Pennant", "--json", "--graph", graph).records[0]
    assert record["reachable_states"] == graph.read_text().count("<node") == 1398
    assert "Shortest solution: 59 moves" in cli("klotski", "analyse", "Pennant").out
    assert "No solution" in cli("klotski", "analyse", "走投无路").out


def test_a_graph_never_replaces_its_board(cli, tmp_path):
    file = tmp_path / "board.txt"
    file.write_text(CLASSIC)
    assert cli("klotski", "analyse", file, "--graph", file).status == 2
    assert file.read_text() == CLASSIC


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_what_is_generated_can_be_solved(cli, form):
    board = cli("klotski", "generate", "--moves", 37, *form).out
    assert cli("klotski", "solve", board, "--json").records[0]["length"] == 37

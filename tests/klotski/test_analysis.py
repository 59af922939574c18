import json
from collections import Counter
from xml.etree import ElementTree

import pytest

from tests.klotski import reference
from tilewright import InputError, klotski
from tilewright.klotski import Board
from tilewright.klotski.rules import METRICS


def counts(distances):
    return tuple(count for _, count in sorted(Counter(distances.values()).items()))


@pytest.mark.parametrize("metric", METRICS)
def test_analysis_agrees_with_the_reference(metric):
    for board in map(reference.random_board, range(40)):
        start = reference.position_of(board)
        from_start = reference.distances(board, [start], metric)
        to_goal = reference.distances(board, list(filter(reference.is_solved, from_start)), metric)
        analysis = klotski.analyse(board, metric=metric)
        assert analysis.reachable_states == len(from_start)
        assert analysis.distances_from_start == counts(from_start)
        assert analysis.distances == counts(to_goal)
        assert analysis.length == to_goal.get(start)
        assert analysis.status == ("solved" if to_goal else "unsolvable")
        if to_goal:
            assert to_goal[reference.position_of(analysis.hardest)] == max(to_goal.values())


def test_the_classic():
    analysis = klotski.analyse("横刀立马")
    assert (analysis.reachable_states, analysis.length) == (25_955, 81)
    assert klotski.solve(analysis.hardest).length == analysis.hardest_length


def test_published_state_counts(shared):
    for name in ("rush", "general"):
        records = json.loads((shared / f"data/klotski/{name}.json").read_text("utf-8"))["boards"]
        counted = [record for record in records if "reachable_states" in record]
        found = [klotski.analyse(reference.board_of(r)).reachable_states for r in counted]
        assert found == [record["reachable_states"] for record in counted] != []


@pytest.mark.parametrize("rows", [["<<.", "&&.", '"..'], ["<<.", "&&#", '"..']])
def test_the_graph_holds_every_position_and_move(tmp_path, rows):
    goal = {"<": [2, 1]}
    board = Board.from_dict({"rows": rows, "goal": goal})
    klotski.analyse(board).save_graph(tmp_path / "graph.graphml")
    graph = ElementTree.parse(tmp_path / "graph.graphml")
    boards = {}
    for node in graph.findall(".//{*}node"):
        data = {item.get("key"): item.text for item in node}
        boards[node.get("id")] = here = Board.from_dict(
            {"rows": data["board"].split("/"), "goal": goal}
        )
        length = klotski.solve(here).length
        assert int(data["distance"]) == (-1 if length is None else length)
        assert ("start" in data) == (here == board)
    edges = [
        frozenset([boards[edge.get("source")], boards[edge.get("target")]])
        for edge in graph.findall(".//{*}edge")
    ]
    moves = {frozenset([b, b.apply([move])]) for b in boards.values() for move in b.legal_moves()}
    assert len(edges) == len(moves) > 0
    assert set(edges) == moves


def test_analysis_gives_up_at_the_memory_limit(tmp_path):
    analysis = klotski.analyse("Ma's", memory=1)
    assert (analysis.status, analysis.reachable_states) == ("gave_up", None)
    with pytest.raises(InputError, match="memory limit"):
        analysis.save_graph(tmp_path / "graph.graphml")

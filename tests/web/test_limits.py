import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.web.support import last_line, plain, upload, wait_until
from tilewright import InputError, jigsaw, klotski, sliding
from tilewright.core.control import current_run
from tilewright.web import app, boards, messages, workers
from tilewright.web.messages import MAX_REQUEST_BYTES


def test_a_solve_stops_when_its_connection_closes(client, endless):
    with client.stream("POST", "/api/sliding/solve"):
        wait_until(lambda: endless)
        assert not endless[0].is_set()
    wait_until(endless[0].is_set)


def test_a_solve_stops_at_the_servers_time_limit(client, endless, monkeypatch):
    monkeypatch.setattr(workers, "MAX_SECONDS", 0.01)
    assert last_line(client.post("/api/sliding/solve")) == {"status": "gave_up"}


def test_a_real_search_keeps_to_the_servers_time_limit(client, monkeypatch):
    monkeypatch.setattr(workers, "MAX_SECONDS", 0.05)
    board = client.post("/api/sliding/shuffle", json={"rows": 6, "cols": 6, "seed": 0}).json()
    request = {"board": board["text"], "options": {"method": "optimal", "time_limit": 1e6}}
    assert not last_line(client.post("/api/sliding/solve", json=request))["optimal"]


def test_solves_queue_up_to_a_limit_and_block_nothing_else(client, endless, monkeypatch):
    monkeypatch.setattr(workers, "MAX_SECONDS", None)
    with ExitStack() as connections:

        def connect():
            return connections.enter_context(client.stream("POST", "/api/sliding/solve"))

        for _ in range(app.MAX_RUNNING_SOLVES):
            connect()
        wait_until(lambda: len(endless) == app.MAX_RUNNING_SOLVES)
        queued = [connect().iter_lines() for _ in range(app.MAX_WAITING_SOLVES)]
        assert {json.loads(next(lines))["stage"] for lines in queued} == {"waiting"}

        refused = client.post("/api/sliding/solve")
        assert refused.status_code == 429
        assert "2 running and 6 waiting solves" in refused.json()["message"]
        assert client.post("/api/sliding/shuffle", json={"rows": 3, "cols": 3}).status_code == 200
        assert len(endless) == app.MAX_RUNNING_SOLVES
    wait_until(lambda: client.post("/api/klotski/solve").status_code == 200)
    wait_until(lambda: all(ended.is_set() for ended in endless))


def test_a_large_request_is_refused_whether_or_not_it_says_its_size(client):
    body = b" " * (MAX_REQUEST_BYTES + 1)
    for content in (body, iter([body])):
        response = client.post("/api/klotski/board", content=content)
        assert response.status_code == 413
        assert "limit of 1 MB" in response.json()["message"]


def test_refused_uploads_give_their_places_back(client, monkeypatch):
    monkeypatch.setattr(app, "MAX_UPLOAD_BYTES", 10)
    for _ in range(app.MAX_RUNNING_UPLOADS + app.MAX_WAITING_UPLOADS + 1):
        assert client.post("/api/picture", content=b" " * 11).status_code == 413


def test_a_request_with_no_time_limit_gets_the_default_work(client):
    board = sliding.shuffle(5, 5, seed=0)
    answer = last_line(client.post("/api/sliding/solve", json={"board": str(board)}))
    assert answer["path"] == sliding.solve(board).path


@pytest.mark.parametrize("puzzle", [klotski, jigsaw])
def test_no_route_sets_a_time_limit_of_its_own(client, monkeypatch, puzzle):
    def tell_of_limits(_, **options):
        raise InputError(f"{options.get('time_limit')}, {current_run().seconds_left}")

    monkeypatch.setattr(puzzle, "solve", tell_of_limits)
    route = f"/api/{puzzle.__name__.removeprefix('tilewright.')}/solve"
    pieces = upload([("a", plain(0)), ("b", plain(9))])
    answer = client.post(route, **pieces if puzzle is jigsaw else {"json": {"board": "Pennant"}})
    assert last_line(answer)["message"] == "None, inf"


def test_stalled_requests_hold_no_places(client):
    address = client.base_url.host, client.base_url.port
    opening = b"POST /api/sliding/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"
    with ExitStack() as connections:
        for _ in range(app.MAX_RUNNING_SOLVES + app.MAX_WAITING_SOLVES):
            connections.enter_context(socket.create_connection(address)).sendall(opening)
        answer = client.post("/api/sliding/solve", json={"board": "1 2/0 3"})
        assert last_line(answer)["length"] == 1


def test_long_boards_that_are_being_read_block_nothing(client, monkeypatch):
    reading, done = [], threading.Event()
    monkeypatch.setattr(boards, "read_sliding", lambda body: reading.append(body) or done.wait())
    count = app.MAX_RUNNING_SOLVES + app.MAX_WAITING_SOLVES
    with ThreadPoolExecutor(count) as clients:
        try:
            for _ in range(count):
                clients.submit(client.post, "/api/sliding/board")
            wait_until(lambda: len(reading) == count)
            answer = client.post("/api/sliding/solve", json={"board": "1 2/0 3"})
            assert last_line(answer)["length"] == 1
        finally:
            done.set()


def test_long_posts_to_solve_are_refused_and_give_their_places_back(client):
    numbers = {"board": "\n".join(map(str, range(1, 24_001)))}
    for puzzle in ("sliding", "klotski") * app.MAX_RUNNING_SOLVES:
        assert last_line(client.post(f"/api/{puzzle}/solve", json=numbers))["status"] == "error"
    assert last_line(client.post("/api/sliding/solve", json={"board": "1 2/0 3"}))["length"] == 1


def test_uploads_on_their_way_share_a_limit(client, monkeypatch):
    monkeypatch.setattr(messages, "MAX_ARRIVING_BYTES", MAX_REQUEST_BYTES)
    refused = client.post("/api/picture", content=b" " * (MAX_REQUEST_BYTES + 1))
    assert (refused.status_code, refused.json()["code"]) == (429, "many_uploads")

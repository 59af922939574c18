import socket

import httpx
import pytest

from tests.web.support import PATIENCE_SECONDS, serving
from tilewright.web import server


@pytest.mark.parametrize(
    "host", ["other.example", "localhost.other.example", "a@localhost", "localhost/x", "[", ""]
)
def test_a_foreign_host_is_refused(client, host):
    response = client.get("/", headers={"Host": host})
    assert response.status_code == 403
    assert "Host" in response.json()["message"]


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_is_refused(client, origin):
    response = client.post("/api/sliding/board", content="1 2/0 3", headers={"Origin": origin})
    assert response.status_code == 403
    assert "Origin" in response.json()["message"]


@pytest.mark.parametrize("host", ["localhost:8415", "[::1]:8415"])
def test_loopback_may_go_by_any_of_its_names(client, host):
    assert client.get("/", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


def test_beyond_loopback_every_request_needs_the_token(monkeypatch):
    monkeypatch.setattr(server, "LOOPBACK_NAMES", ())  # So 127.0.0.1 stands for a network address.
    with serving() as running:
        [link] = running.links
        address = link.removesuffix(f"?token={running.token}")
        with httpx.Client(base_url=address, timeout=PATIENCE_SECONDS, trust_env=False) as phone:
            for path in ["/", "/?token=wrong", "/?token=口令", "/api/catalog", "/static/icon.svg"]:
                assert phone.get(path).status_code == 403
            assert phone.get(link, headers={"Host": "other.example"}).status_code == 403

            welcome = phone.get(link)
            assert welcome.headers["location"] == "/"
            assert "httponly" in welcome.headers["set-cookie"].lower()
            assert phone.get("/api/catalog").status_code == 200
            by_name = {"Host": f"{socket.gethostname()}.local"}
            assert phone.get("/", headers=by_name).status_code == 200
            assert phone.get("/", headers={"Origin": "http://other.example"}).status_code == 403

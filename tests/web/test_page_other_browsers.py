"""A short tour in the system's Firefox and WebKit, which Playwright cannot drive.

Set TILEWRIGHT_BROWSERS to run it. WebKit needs a display, such as `xvfb-run` gives.
"""

import json
import os
import socket
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from tests.web.support import PATIENCE_SECONDS, hosting, plain, wait_until
from tests.web.test_page_releases import FILL_STORAGE, made
from tilewright import jigsaw
from tilewright.artwork import paint
from tilewright.core.pictures import encode_picture
from tilewright.web.site import write_site

WANTED = os.environ.get("TILEWRIGHT_BROWSERS", "").split(",")


@contextmanager
def listening(command_for):
    """Run a program on a free port, and give that port once it answers."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def answers():
        with socket.socket() as caller:
            return caller.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command_for(port)) as program:
        try:
            wait_until(answers)
            yield port
        finally:
            program.terminate()


@contextmanager
def firefox(folder):
    """Marionette carries WebDriver's commands as JSON, each after its length and a colon."""

    def command_for(port):
        (folder / "user.js").write_text(f'user_pref("marionette.port", {port});')
        return ["firefox-esr", "--headless", "--marionette", "--profile", folder]

    with listening(command_for) as port, socket.create_connection(("127.0.0.1", port)) as line:
        stream = line.makefile("rb")

        def receive():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1), b":")))))

        def send(name, _path, **fields):
            message = json.dumps([0, 1, f"WebDriver:{name}", fields]).encode()
            line.sendall(b"%d:%s" % (len(message), message))
            *_, error, result = receive()
            assert error is None, error
            return (result or {}).get("value")

        with stream:
            receive()
            send("NewSession", "")
            yield send


@contextmanager
def webkit(_folder):
    with (
        listening(lambda port: ["WebKitWebDriver", f"--port={port}"]) as port,
        httpx.Client(timeout=PATIENCE_SECONDS, trust_env=False) as client,
    ):
        session = f"http://127.0.0.1:{port}/session"
        session += (
            "/" + client.post(session, json={"capabilities": {}}).json()["value"]["sessionId"]
        )

        def send(_name, path, **fields):
            response = client.post(f"{session}/{path}", json=fields)
            assert response.is_success, response.text
            return response.json()["value"]

        try:
            yield send
        finally:
            client.delete(session)


class Tourist:
    def __init__(self, send):
        self._send = send

    def visit(self, address):
        self._send("Navigate", "url", url=address)

    def reload(self):
        """Firefox's driver would reload past the service worker, so this leaves and returns."""
        address = self.run("return location.href")
        self.visit("about:blank")
        self.visit(address)

    def run(self, script, *args):
        return self._send("ExecuteScript", "execute/sync", script=script, args=args)

    def finds(self, selector, words=""):
        search = """const found = [...document.querySelectorAll(arguments[0])].find((element) =>
            element.textContent.includes(arguments[1]) && !element.closest("#screen[aria-busy]"));
            found?.scrollIntoView({ block: "center" });
            return found?.getBoundingClientRect().toJSON()"""
        wait_until(lambda: self.run(search, selector, words))
        return self.run(search, selector, words)

    def drag(self, selector, words="", right=0):
        area = self.finds(selector, words)
        x, y = area["x"] + area["width"] / 2, area["y"] + area["height"] / 2
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(y)},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "origin": "pointer", "x": right, "y": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self._send(
            "PerformActions", "actions", actions=[{"type": "pointer", "id": "m", "actions": steps}]
        )

    click = drag

    def paste(self, picture):
        script = """const clipboardData = new DataTransfer();
            const bytes = new Uint8Array(arguments[0]);
            clipboardData.items.add(new File([bytes], "p", { type: "image/png" }));
            document.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }))"""
        self.run(script, list(picture))


@pytest.fixture(params=[firefox, webkit])
def tourist(request, tmp_path_factory, steady_clock):
    if request.param.__name__ not in WANTED:
        pytest.skip(f"TILEWRIGHT_BROWSERS does not name {request.param.__name__}")
    with request.param(tmp_path_factory.mktemp("profile")) as send:
        yield Tourist(send)


def play_and_resume(tourist, address):
    tourist.visit(f"{address}#/sliding?board=0 1 2/4 5 3/7 8 6")
    tourist.finds("[data-figure=left]", "4")
    tourist.paste(plain(90))
    tourist.finds("h1", "Your photo")
    tourist.click("[data-tile='2']")
    tourist.reload()
    tourist.finds("[data-figure=moves]", "2")
    tourist.visit(f"{address}#/klotski?board=横刀立马")
    tourist.drag("[aria-label='Soldier, row 5, column 1']", right=80)
    tourist.click("button", "Hint")
    tourist.finds(".status", "80 moves to go")
    tourist.visit(f"{address}#/")
    tourist.click(".resume", "Your photo")
    tourist.finds(".gallery [alt='Your photo']")
    tourist.click("button", "Solve")
    tourist.finds("dialog.win")


def test_the_served_app(tourist, address):
    play_and_resume(tourist, address)
    tourist.visit(f"{address}#/restore")
    tourist.finds(".dropzone")
    tourist.paste(encode_picture(jigsaw.cut(paint("balloons", 192, 128), piece=32, seed=1).sheet))
    tourist.click(".runner button", "Restore")
    tourist.finds(".status", "Restored, and sure")


def test_the_first_releases_games_move_to_the_shelf(tourist, address):
    tourist.visit(address)
    has_files = tourist.run(f"return ({FILL_STORAGE})(arguments[0])", made("storage"))
    tourist.reload()
    games = [("Sword Drawn", "[data-figure=moves]", "2"), ("Editor", ".draft .walls[d^=M]")]
    if has_files:  # WebKit's driver opens a private window, where that release could keep none.
        games += [("Your photo", "[alt='Your photo']"), ("sheet.png", "hgroup", "24 pieces")]
    for name, *sign in games:
        tourist.visit(f"{address}#/")
        tourist.click(".resume", name)
        tourist.finds(*sign)


def test_the_static_site_with_its_host_gone(tourist, tmp_path):
    write_site(tmp_path / "games")
    with hosting(tmp_path) as host:
        address = f"http://127.0.0.1:{host.server_port}/games/"
        tourist.visit(address)
        wait_until(lambda: tourist.run("return Boolean(navigator.serviceWorker.controller)"))
    tourist.reload()
    play_and_resume(tourist, address)

import importlib.util
import os
import shutil
import ssl
import threading
import time
from types import SimpleNamespace

import httpx
import pytest

from tests.web.support import PATIENCE_SECONDS, remembering, serving, small_artwork, wait_until
from tilewright.core import control
from tilewright.core.control import current_run
from tilewright.web import boards, guard, pictures, screenshots
from tilewright.web.pieces import JigsawUpload

# The shell is the same engine with no window round it, and takes a fifth less time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# This replaces Playwright's own list. The address bar's pop-ups cost each test half a second.
UNWANTED_FEATURES = """
    AimEnabled DestroyProfileOnBrowserClose HttpsUpgrades MediaRouter NetworkTimeServiceQuerying
    OptimizationHints PaintHolding PreconnectToSearch SpareRendererForSitePerProcess
    WebUIOmniboxAimPopup WebUIOmniboxPopup"""
QUIET = [
    f"--disable-features={','.join(UNWANTED_FEATURES.split())}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--enable-features=NetworkServiceInProcess2",
]
# Loading the system's would take longer than most requests do, and plain HTTP needs none.
NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# A page asks for these again at every reload, and tests give the same few pictures.
READ_PIECES = remembering(JigsawUpload.pieces, lambda upload: (upload.files, upload.grid))
READ_SCREENSHOT = remembering(screenshots.read, lambda request: request)


@pytest.fixture(scope="session")
def address():
    with serving() as server:
        yield server.links[0]


@pytest.fixture
def client(address):
    with httpx.Client(
        base_url=address, timeout=PATIENCE_SECONDS, trust_env=False, verify=NO_CERTIFICATES
    ) as client:
        yield client


@pytest.fixture
def endless(monkeypatch):
    """Makes sliding solves run until they are stopped, and lists an event for each one's end."""
    ends = []

    def solve(_):
        ends.append(ended := threading.Event())
        current_run().report("searching")
        wait_until(current_run().should_stop)
        ended.set()
        return {"status": "gave_up"}

    monkeypatch.setattr(boards, "solve_sliding", solve)
    return ends


@pytest.fixture(scope="package")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None or importlib.util.find_spec("playwright") is None:
        reason = "the browser tests need Playwright, and Chromium on PATH"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=1000 * PATIENCE_SECONDS)
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        args = [*QUIET, *["--no-sandbox"] * is_root]
        chromium = playwright.chromium.launch(executable_path=program, args=args)
        yield chromium
        chromium.close()


@pytest.fixture
def steady_clock(monkeypatch):
    """Solves are timed by their work, so that a busy machine cuts no hint short."""
    monkeypatch.setattr(control, "time", SimpleNamespace(perf_counter=time.process_time))


@pytest.fixture(scope="package")
def regulars(browser):
    """The players that tests share, by their options. A new one costs as much as a short test."""
    return {}


@pytest.fixture
def new_player(browser, regulars, address, steady_clock, monkeypatch):
    """Makes players, each with an empty browser profile. None may meet a console error."""
    from tests.web.player import Player

    monkeypatch.setitem(guard._HEADERS, "Cache-Control", "max-age=3600")
    monkeypatch.setattr(pictures, "artwork", small_artwork)
    monkeypatch.setattr(JigsawUpload, "pieces", READ_PIECES)
    monkeypatch.setattr(screenshots, "read", READ_SCREENSHOT)
    players = []

    def newcomer(touch, address, options):
        context = browser.new_context(**options)
        context.set_default_timeout(1000 * PATIENCE_SECONDS)
        return Player(context.new_page(), address, touch)

    def make(touch=False, elsewhere=None, **options):
        usual = {"locale": "en-GB", "reduced_motion": "reduce"} | (PHONE if touch else DESKTOP)
        is_usual = elsewhere is None and options.keys() <= {"viewport"}
        if is_usual and touch not in regulars:
            regulars[touch] = newcomer(touch, address, usual)
        if is_usual and regulars[touch] not in players:
            players.append(regulars[touch])
            regulars[touch].page.set_viewport_size((usual | options)["viewport"])
        else:
            players.append(newcomer(touch, elsewhere or address, usual | options))
        if elsewhere:  # Our own server's content policy makes any such request a console error.
            players[-1].check_destinations()
        return players[-1]

    yield make
    errors = [error for player in players for tab in (player, *player.tabs) for error in tab.errors]
    for player in players:
        if player in regulars.values():
            player.forget_everything()
        else:
            player.page.context.close()
    assert errors == []


@pytest.fixture
def player(new_player):
    return new_player()


@pytest.fixture(params=["mouse", "touch"])
def either_player(request, new_player):
    return new_player(touch=request.param == "touch")


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    return expect

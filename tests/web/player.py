"""Someone at a browser, with a mouse or a finger."""

import base64
import json
import re
from types import SimpleNamespace

from playwright.sync_api import expect

from tilewright.core.pictures import read_picture

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
# A clear page is laid out and played as ever, but the browser need not fill in its pixels.
STAY_CLEAR = """addEventListener("DOMContentLoaded", () => {
    document.documentElement.style.opacity = 0;
})"""


class Player:
    def __init__(self, page, address, touch, window=None):
        self.address = address
        self.touch = touch
        self.errors = []
        self.tabs = []
        self._window = window or SimpleNamespace()
        self._sit_at(page)

    def _sit_at(self, page):
        self._page = self._window.front = page
        self._devtools = page.context.new_cdp_session(page)
        page.add_init_script(STAY_CLEAR)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._hear)

    @property
    def page(self):
        """This player's tab, brought to the front. Behind another, it draws a frame a second."""
        if self._window.front is not self._page and not self._page.is_closed():
            self._page.bring_to_front()
            self._window.front = self._page
        return self._page

    def check_destinations(self):
        """Make it an error to ask for anything that is not under the address."""
        self.page.context.on("request", self._check_destination)

    def forget_everything(self):
        """Be as new, but for the browser's cache of the page's files."""
        for tab in self.tabs:
            tab.page.close()
        if self.page.is_closed():
            self._sit_at(self.page.context.new_page())
        self.page.unroute_all()
        self.page.goto(f"{self.address}static/icon.svg")
        self.page.evaluate("sessionStorage.clear()")
        stores = {"origin": self.address.rstrip("/"), "storageTypes": "local_storage,indexeddb"}
        self._devtools.send("Storage.clearDataForOrigin", stores)
        self.errors, self.tabs = [], []

    def pixels_of(self, selector):
        self.page.evaluate("document.documentElement.style.opacity = 1")
        shown = self.page.locator(selector).screenshot()
        self.page.evaluate("document.documentElement.style.opacity = 0")
        return read_picture(shown)

    def visit(self, path):
        """Go to another address, without loading the page again if it is open."""
        self.page.evaluate("document.querySelector('h1')?.remove()")
        self.page.goto(f"{self.address}#/{path}")
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def settle(self):
        expect(self.page.locator("#screen:not([aria-busy]) h1")).to_be_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def reach(self, control):
        """On a phone, bring out the sheet or the menu that holds a control, or put them away."""
        control.first.wait_for(state="attached")
        control.first.evaluate(
            """control => {
                const holder = control.closest("[popover]");
                const out = document.querySelector(":popover-open");
                const toggle = ({ id }) => document.querySelector(`[popovertarget=${id}]`).click();
                if (out && out !== holder) toggle(out);
                if (!holder || control.checkVisibility()) return;
                if (out !== holder) toggle(holder);
                const card = [...holder.children].findIndex((child) => child.contains(control));
                if (holder.id === "sheet") holder.firstChild.children[card - 1].click();
            }"""
        )

    def press(self, name):
        if self.touch:
            self.reach(self.page.get_by_role("button", name=name, exact=True, include_hidden=True))
        self.button(name).tap() if self.touch else self.button(name).click()

    def choose(self, name):
        radio = self.page.get_by_role("radio", name=name, exact=True, include_hidden=True)
        self.reach(radio)
        radio.check()

    def type(self, name, text):
        field = self.page.get_by_label(name, exact=True)
        self.reach(field)
        field.fill(text)
        field.press("Tab")

    def give(self, button, *files):
        """Press a button that asks for files, and give it (name, type, bytes) triples."""
        with self.page.expect_file_chooser() as asking:
            self.press(button)
        keys = ("name", "mimeType", "buffer")
        asking.value.set_files([dict(zip(keys, file, strict=True)) for file in files])

    def call(self, module, function, data=None):
        """Call a JavaScript function with one of the page's modules and some data."""
        loaded = f"await import(new URL('static/js/{module}.js', location))"
        # Playwright's own encoding takes seconds over a few thousand values.
        answer = f"await ({function})({loaded}, JSON.parse(data))"
        script = f"async (data) => JSON.stringify({answer} ?? null)"
        return json.loads(self.page.evaluate(script, json.dumps(data)))

    def hand_over(self, how, data, kind):
        """Drop or paste a file."""
        self.page.evaluate(
            """([how, text, type]) => {
                const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
                const data = new DataTransfer();
                data.items.add(new File([bytes], "file", { type }));
                document.body.dispatchEvent(how === "drop"
                    ? new DragEvent(how, { dataTransfer: data, bubbles: true })
                    : new ClipboardEvent(how, { clipboardData: data, bubbles: true }));
            }""",
            [how, base64.b64encode(data).decode(), kind],
        )

    def drop_path(self, path):
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            event = {"type": kind, "x": 200, "y": 200, "data": data}
            self._devtools.send("Input.dispatchDragEvent", event)

    def download(self, button):
        with self.page.expect_download() as downloading:
            self.press(button)
        return downloading.value.path().read_bytes()

    def downloads(self, button, count):
        """The files that a button gives, by name."""
        given = []
        self.page.on("download", hear := lambda download: given.append(download))
        self.press(button)
        expect(self.button(button)).not_to_have_attribute("aria-busy", "true")
        while len(given) < count:
            self.page.wait_for_timeout(20)
        self.page.remove_listener("download", hear)
        return {file.suggested_filename: file.path().read_bytes() for file in given}

    def tap(self, cell):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.points(cell)[0])

    def drag(self, *cells):
        """Press on the first cell, pass through the others, and let go."""
        self.swipe(*self.points(*cells))

    def swipe(self, first, *rest):
        """The same, between points in pixels."""
        if self.touch:
            self._touch("touchStart", first)
            for point in rest:
                self._touch("touchMove", point)
            self._touch("touchEnd")
        else:
            self.page.mouse.move(*first)
            self.page.mouse.down()
            for point in rest:
                self.page.mouse.move(*point)
            self.page.mouse.up()

    def drag_along(self, cell, path):
        cells = [cell]
        for down, right in map(STEPS.get, path):
            cells.append((cells[-1][0] + down, cells[-1][1] + right))
        self.drag(*cells)

    def points(self, *cells):
        """The middles of cells, in pixels."""
        left, top, width, height = self.page.locator(".field").evaluate(
            """field => {
                field.scrollIntoView({ block: "nearest" });
                const { left, top, width, height } = field.getBoundingClientRect();
                const count = (side) => getComputedStyle(field).getPropertyValue(side);
                return [left, top, width / count("--cols"), height / count("--rows")];
            }"""
        )
        return [(left + (col + 0.5) * width, top + (row + 0.5) * height) for row, col in cells]

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def sees_figure(self, name, value):
        expect(self.page.locator(f".bench > header [data-figure={name}]")).to_have_text(value)

    def wins(self):
        expect(self.page.locator("dialog.win")).to_be_visible()

    def saved(self, puzzle):
        """The newest game of a kind on the shelf."""
        return self.shelf(puzzle)[0]["saved"]

    def shelf(self, puzzle=None):
        return self.call("shelf/shelf", "({ entries }, puzzle) => entries(puzzle)", puzzle)

    def resume(self, name):
        if not self.page.url.endswith("#/"):
            self.visit("")
        self.page.get_by_role("button", name=re.compile(f"Resume.*{name}")).click()
        expect(self.page.locator(".bench")).to_be_visible()

    def in_another_tab(self):
        other = Player(self.page.context.new_page(), self.address, self.touch, self._window)
        self.tabs.append(other)
        return other

    def forgive_refusals(self):
        """Browsers log every answer with an error status, even one that the page explains."""
        self.errors = [error for error in self.errors if "status of 400" not in error]

    def _touch(self, kind, *points):
        fingers = [{"x": x, "y": y} for x, y in points]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def _hear(self, message):
        # Only the bare picture that `forget_everything` visits names no icon of its own.
        if message.type == "error" and not message.location["url"].endswith("/favicon.ico"):
            self.errors.append(message.text)

    def _check_destination(self, request):
        if not request.url.startswith((self.address, "blob:", "data:")):
            self.errors.append(f"the page asked for {request.url}")

"""A static site that is written again, with visitors on it."""

import json
import shutil

import pytest

from tests.web.support import hosting, plain
from tests.web.test_page_shelf import shade_of_picture
from tilewright.web.site import write_site

HAS_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 20));
}"""
KEEP_EARLIER_SITE = """async (picture) => {
    const cache = await caches.open(`tilewright ${new URL(".", location.href)} earlier`);
    await cache.put("catalog.json", Response.json({ titles: { "0123456789": "Dog" } }));
    await cache.put("pictures/0123456789.jpg", new Response(new Uint8Array(picture)));
}"""


@pytest.fixture
def publish(tmp_path):
    def write(title, shade):
        (tmp_path / f"{title}.png").write_bytes(plain(shade))
        shutil.rmtree(tmp_path / "site", ignore_errors=True)
        write_site(tmp_path / "site", [tmp_path / f"{title}.png"])

    return write


@pytest.mark.parametrize("service_workers", ["allow", "block"])
def test_a_game_keeps_its_picture_and_an_open_page_goes_on(
    new_player, publish, tmp_path, expect, service_workers
):
    publish("Dog", 40)
    with hosting(tmp_path) as host:
        address = f"http://127.0.0.1:{host.server_port}/site/"
        player = new_player(elsewhere=address, service_workers=service_workers)
        player.visit("sliding")
        player.page.keyboard.press("ArrowRight")
        player.sees_figure("moves", "1")
        if service_workers == "allow":
            player.page.wait_for_function("navigator.serviceWorker.controller")
        publish("Beach", 200)
        if service_workers == "allow":
            player.page.evaluate(HAS_UPDATE)
            other = player.in_another_tab()
            other.visit("jigsaw")  # While two tabs are open, both keep the old site.
            expect(other.page.locator("h1")).to_have_text("Dog")
            other.page.close()
        player.press("Hint")
        player.sees("moves to go")

        player.visit("")
        player.sees("Everything in its place")
        player.resume("Dog.*Sliding")
        player.page.get_by_role("button", name="Beach").wait_for()
        expect(player.page.locator("h1")).to_have_text("Dog")
        assert shade_of_picture(player) == 40
        [file] = json.loads(player.download("Export game"))["files"]
        assert file["name"].endswith("/Dog")
        player.press("Shuffle")
        player.sees_figure("moves", "0")
        expect(player.page.locator("h1")).to_have_text("Dog")
        player.page.goto("about:blank")


def test_a_game_from_release_0_2_gets_its_picture_from_that_sites_files(
    new_player, publish, tmp_path, expect
):
    publish("Beach", 200)
    with hosting(tmp_path) as host:
        player = new_player(elsewhere=f"http://127.0.0.1:{host.server_port}/site/")
        player.visit("sliding?board=1 2 3/0 4 5&picture=0123456789")
        player.tap((1, 1))
        player.shelf()
        player.page.evaluate(KEEP_EARLIER_SITE, list(plain(40, "JPEG")))
        player.reload()
        expect(player.page.locator("h1")).to_have_text("Dog")
        player.sees_figure("moves", "1")
        assert shade_of_picture(player) == 40
        player.page.goto("about:blank")

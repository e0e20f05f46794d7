"""Real Chromium against a real server. Any error in a page's console fails its test."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screen import DESKTOP, Screen
from tests.support.server import PATIENCE, Server

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="session")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("Chromium is needed: install it (on Debian, `apt install chromium`) or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        # The name lets a test use a plain http address that is not loopback, as a guest on a home network does.
        browser = playwright.chromium.launch(
            executable_path=path, args=["--host-resolver-rules=MAP maze.test 127.0.0.1"]
        )
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--limit", "shortest_turn_seconds=1") as running:
        yield running


@pytest.fixture
def open_screen(chromium, server):
    """Makes a browser of its own, with nothing stored. Animations are off unless `speed` says otherwise."""
    screens = []

    def make(device=DESKTOP, at=server, options=None, **settings):
        context = chromium.new_context(**{"locale": "en-GB", "color_scheme": "dark", **device, **(options or {})})
        context.set_default_timeout(PATIENCE * 1000)
        stored = json.dumps(json.dumps({"speed": "instant", "sound": False} | settings))
        context.add_init_script(f"if (location.origin !== 'null') localStorage['spacemaze.settings'] ??= {stored}")
        screens.append(Screen(context.new_page(), at, touch=device.get("has_touch", False)))
        return screens[-1]

    yield make
    errors = [error for screen in screens for error in screen.errors]
    for screen in screens:
        screen.page.context.close()
    assert errors == []


@pytest.fixture
def screen(open_screen):
    return open_screen()

"""Firefox and WebKit as Debian ships them, which Playwright cannot launch."""

import itertools
import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest
from websockets.sync.client import connect

from spacemaze import View, bots
from tests.browser.screen import PAGE_MODULE, Screen
from tests.support.server import PATIENCE, wait_for

WIDTH, HEIGHT = 1366, 625
DRAWN = f"{PAGE_MODULE}('lib/dom.js').then((dom) => dom.redraw()).then(() => true)"
WEBKIT_SETTINGS = {
    # Its own sandbox cannot be made inside a container.
    "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1",
    # With no graphics card it would paint through Mesa's software OpenGL, and now and then crash in it.
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
}


@contextmanager
def _running(folder, *command, **settings):
    """Gives the port that stands for `{port}` in the command, once it is listened on."""
    if missing := [name for name in command if name in PROGRAMS and not shutil.which(name)]:
        pytest.skip(f"{missing[0]} is needed: on Debian, `apt install firefox-esr webkit2gtk-driver xvfb`.")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    env = os.environ | settings | {"HOME": str(folder)}
    with (folder / "browser.log").open("w") as log:
        words = [word.format(port=port) for word in command]
        process = subprocess.Popen(words, env=env, stdout=log, stderr=log, start_new_session=True)

    def listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    try:
        wait_for(listening, command[0])
        yield port
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        # A failed test shows this. It is the only place that tells of a crash.
        print((folder / "browser.log").read_text(errors="replace")[-2000:])


def _click(x, y):
    steps = [
        {"type": "pointerMove", "x": x, "y": y},
        *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")),
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


class Firefox:
    """By WebDriver BiDi."""

    def __init__(self, line):
        self._line, self._numbers = line, itertools.count()
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.setViewport", context=self._tab, viewport={"width": WIDTH, "height": HEIGHT})

    def _send(self, method, **params):
        number = next(self._numbers)
        self._line.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._line.recv(PATIENCE))).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, address):
        self._send("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        outcome = self._send("script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=True)
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def click(self, x, y):
        self._send("input.performActions", context=self._tab, actions=_click(x, y))


class WebKit:
    """By WebDriver."""

    def __init__(self, client):
        self._client, self._session = client, "/session"
        self._session += "/" + self._send("", capabilities={})["sessionId"]
        self._send("/window/rect", width=WIDTH, height=HEIGHT + 40)

    def _send(self, path, **body):
        answer = self._client.post(self._session + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def goto(self, address):
        self._send("/url", url=address)

    def back(self):
        self._send("/back")

    def evaluate(self, expression):
        return self._send("/execute/sync", script=f"return ({expression})", args=[])

    def click(self, x, y):
        self._send("/actions", actions=_click(x, y))


@contextmanager
def firefox(folder):
    (folder / "profile").mkdir()
    flags = ["--headless", "--no-remote", "--profile", str(folder / "profile"), "--remote-debugging-port={port}"]
    with _running(folder, "firefox-esr", *flags) as port, connect(f"ws://127.0.0.1:{port}/session", proxy=None) as line:
        yield Firefox(line)


@contextmanager
def webkit(folder):
    command = [
        "xvfb-run",
        "--auto-servernum",
        "--server-args=-screen 0 1400x800x24",
        "WebKitWebDriver",
        "--port={port}",
    ]
    with (
        _running(folder, *command, **WEBKIT_SETTINGS) as port,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE) as client,
    ):
        yield WebKit(client)


PROGRAMS = ("firefox-esr", "xvfb-run", "WebKitWebDriver")
BROWSERS = {"firefox": firefox, "webkit": webkit}


class _Found:
    """As much of a locator as `Screen.perform` uses."""

    def __init__(self, browser, selector):
        self._browser, self._all = browser, f"[...document.querySelectorAll({json.dumps(selector)})]"

    def count(self):
        return self.evaluate_all("all => all.length")

    def evaluate_all(self, function):
        return self._browser.evaluate(f"({function})({self._all})")


class OtherScreen(Screen):
    """In English, with animations off."""

    # Where the settings are stored before the game is opened.
    FIRST_PAGE = "/"

    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        browser.goto(server.url + self.FIRST_PAGE)
        browser.evaluate("""localStorage['spacemaze.settings'] = '{"speed": "instant", "language": "en"}'""")

    def open(self, address):
        """From here on the page's errors are kept."""
        self.browser.goto("about:blank")
        self.browser.goto(address)
        self.wait("h1")
        self.browser.evaluate(
            """void (window.errors = [],
                console.error = onerror = onunhandledrejection = (e) => { errors.push(`${e.reason ?? e}`); })"""
        )

    @property
    def errors(self):
        return self.browser.evaluate("errors")

    def __call__(self, selector):
        return _Found(self.browser, selector)

    def wait(self, selector):
        try:
            wait_for(self(selector).count, selector)
        except AssertionError as failure:
            failure.add_note(f"The page says: {self.browser.evaluate('document.body.innerText')}")
            raise

    def press(self, selector):
        middle = """all => all.filter((part) => part.getClientRects().length).slice(0, 1).map((part) => {
            part.scrollIntoView({ block: 'nearest' });
            const { x, y, width, height } = part.getBoundingClientRect();
            return [x + width / 2, y + height / 2].map(Math.round);
        })"""
        [spot] = wait_for(lambda: self(selector.removesuffix(":visible")).evaluate_all(middle), selector)
        # Two quick clicks on one spot would be a double click.
        self._nudge = (getattr(self, "_nudge", 0) + 7) % 21
        self.browser.click(spot[0] + self._nudge - 7, spot[1])
        # A busy WebKit may answer the next question before the page has drawn what the click did.
        self.browser.evaluate(DRAWN)

    def ready(self):
        self.wait('.table:is([data-acting="true"], [data-phase="over"])')
        return not self('[data-phase="over"]').count()

    @property
    def table_id(self):
        return self.browser.evaluate("location.hash").split("/")[-1]

    def stored(self, name):
        return self.browser.evaluate(f"JSON.parse(localStorage['spacemaze.{name}'] ?? 'null')")

    def play_one_action(self, seat, bot="easy"):
        before = self.state(seat)
        action = str(bots.create(bot, seed=1).choose(View.from_dict(before["view"])))
        self.perform(action, [player["aliens"] for player in before["view"]["players"]])
        wait_for(lambda: self.state()["version"] > before["version"], action)

"""A page, used as a person would use it. Only `prepare`, `ask`, `state` and `expect_action` go past it, to its host."""

import math
import re
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
from playwright.sync_api import expect

from spacemaze import View, bots
from tests.support.server import prepare_table

# What a browser leaves of each screen.
DESKTOP = {"viewport": {"width": 1366, "height": 625}}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
SIDEWAYS = PHONE | {"viewport": {"width": 750, "height": 340}}
TABLET = PHONE | {"viewport": {"width": 820, "height": 1180}}
ZOOMED = {"viewport": {"width": 683, "height": 384}, "device_scale_factor": 2}

DOUBLE_TAP_SECONDS = 0.45
IGNORED_WHILE_BUSY = {"undo", "hint", "analysis", "back", "next", "random", "again", "catch-up", "watch-again"}
ADA_AND_BOT = ({"name": "Ada"}, {"bot": "easy"})
ADA_AND_BORIS = ({"name": "Ada"}, {"name": "Boris"})
# Imports one of the page's own modules, by its path under js/.
PAGE_MODULE = r"((path) => import(document.querySelector('script[type=module]').src.replace(/(?<=\/js\/).*/, path)))"
ASK = f"""async ([name, body, to, isFile]) => {{
    const {{ ask }} = await {PAGE_MODULE}("net/host.js");
    return ask(name, isFile ? new Blob([JSON.stringify(body)]) : body, to);
}}"""


class Screen:
    def __init__(self, page, server, touch=False):
        self.page, self.server, self.touch = page, server, touch
        self.tapped = 0, (0, 0)
        self.errors = []
        self.received = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))

    def excuse(self, pattern):
        """Chromium logs each refused request and broken socket, however well the page takes it."""
        self.errors[:] = [error for error in self.errors if not re.search(pattern, error)]

    def record_traffic(self):
        """Keeps all that the server tells this page of games."""

        def keep(route):
            response = route.fetch()
            self.received.append(response.text())
            route.fulfill(response=response)

        self.page.route(re.compile(r"^(?!.*/static/).*/(api|ui)/"), keep)
        self.page.on("websocket", lambda socket: socket.on("framereceived", lambda text: self.received.append(text)))

    def visit(self, place=""):
        address = f"{self.server.url}/#/{place}"
        if self.page.url.startswith(f"{self.server.url}/#") and self.page.url != address:
            # The page changes its screen in a handler of its own, which this one follows.
            self.page.evaluate(
                "to => new Promise((done) => { onhashchange = done; location = to; }).then(() => {})", address
            )
        else:
            self.page.goto(address)
        expect(self.page.locator("#app h1")).to_be_visible()
        return self

    def sit(self, position, seats=ADA_AND_BOT, mine=None, **options):
        """Opens a new table at `position`, where this player has the seats `mine`, or every person's."""
        table = self.prepare(position, seats, **options)
        return self.join(table, [seat for seat, key in enumerate(table["keys"]) if key] if mine is None else mine)

    def prepare(self, position, seats, **options):
        return prepare_table(self.server.database, position, seats, **options)

    def join(self, table, mine):
        self.hold(table, mine)
        return self.visit_table(table)

    def hold(self, table, mine):
        """Gives this player those seats, and with the first one the host's powers."""
        keys = {"host_key": table["host_key"] if 0 in mine else None, "keys": [table["keys"][s] for s in mine]}
        self.ask("hand_over", is_file=True, tables={table["id"]: keys})

    def ask(self, request, to=None, is_file=False, **body):
        """Makes a request as the page would. `to` has its `table`, and perhaps its `seat`."""
        if not self.page.url.startswith(self.server.url):
            self.visit("rules")
        return self.page.evaluate(ASK, [request, body, to or {}, is_file])

    def visit_table(self, table):
        self.visit(f"t/{table['id']}")
        expect(self.page.locator(".table")).to_be_visible()
        return table

    def __call__(self, selector):
        return self.page.locator(selector)

    def press(self, selector):
        # A faded die or card can still be pressed, to learn why it is faded.
        target = self(selector).first
        expect(target).to_be_visible()
        options = {"force": target.get_attribute("aria-disabled") == "true"}
        if not self.touch:
            return target.click(**options)
        # Two quick taps on one spot are a double tap, whose second half the page may ignore.
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if math.dist(spot, self.tapped[1]) < 30:
            self.page.wait_for_timeout(max(0, 1000 * (self.tapped[0] + DOUBLE_TAP_SECONDS - time.monotonic())))
        target.tap(**options)
        self.tapped = time.monotonic(), spot
        return None

    def button(self, name):
        if name in IGNORED_WHILE_BUSY:
            expect(self('.table[data-busy="true"]')).to_have_count(0)
        # Within reach is the topmost dialog, or the page once there is none.
        self.press(f':is(dialog:last-of-type, #app:not(:has(dialog))) [data-id="{name}"]:visible')

    def cell(self, name):
        self.press(f'[data-cell="{name}"]')

    def die(self, name):
        self.press(f'[data-die="{name}"]')

    def card(self, name):
        self.press(f'[data-card="{name}"]')

    def ready(self):
        """Waits until this screen is to act, and says so, or until the game is over."""
        expect(self('.table:is([data-acting="true"], [data-phase="over"])')).to_be_visible()
        return self(".table").get_attribute("data-phase") != "over"

    def from_menu(self, item):
        self.button("menu")
        self.button(item)

    def stored(self, name):
        return self.page.evaluate("name => JSON.parse(localStorage['spacemaze.' + name] ?? 'null')", name)

    def store(self, name, value):
        self.page.evaluate(
            "([name, value]) => localStorage['spacemaze.' + name] = JSON.stringify(value)", [name, value]
        )

    def hold_timers(self):
        """Install the clock before the page loads: a timer that was set earlier could no longer be cleared."""
        # The moment must still lie ahead when it arrives, and be too near for the socket to seem dead.
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 3)

    def misfits(self):
        return self.page.evaluate((Path(__file__).parent / "fit.js").read_text().rstrip(";\n"))

    def says(self, words):
        expect(self("#headline")).to_contain_text(words)

    def complains(self, words):
        expect(self(".toast")).to_contain_text(words)

    @property
    def table_id(self):
        return self.page.url.split("/")[-1]

    def state(self, seat=None):
        """What the API says of the table, to one of this screen's seats or to a spectator."""
        state = httpx.get(f"{self.server.url}/api/tables/{self.table_id}", timeout=60).json()
        if seat is not None:
            address = f"{self.server.url}/ui/tables/{self.table_id}/own_view?seat={seat}"
            key = {"Authorization": f"Bearer {self.stored('key')}"}
            state["view"] = httpx.post(address, json={}, headers=key, timeout=60).raise_for_status().json()
        return state

    def perform(self, action, aliens=None):
        """Makes an action by the clicks that it takes. `aliens` says where a beamed alien stands."""
        self.ready()
        verb, *words = action.split()
        if verb == "move":
            self.die(words[0])
        elif verb == "skip":
            self.die(words[0])
            self.button("skip")
        elif verb == "end":
            self.button("end")
            if self('[data-id="end-anyway"]').count():
                self.button("end-anyway")
        elif verb == "discard":
            self.card(words[0])
            self.button("confirm")
        elif verb in ("g", "o", "p"):
            self._step(verb, *words)
        else:
            self.aim(verb, *words, aliens=aliens)
            self.button("confirm")

    def _step(self, colour, step, teammate=None):
        self.button(f"alien-{colour}")
        if step == "enter":
            lit = self(".cell[data-lit]").evaluate_all(
                "cells => cells.map(cell => [cell.dataset.cell, cell.ariaLabel])"
            )
            self.cell(next(cell for cell, label in lit if re.search(r"\b1 (step|шаг)", label)))
        elif step[1].isdigit():
            self.cell(step)
        else:
            self.button(f"give-{teammate}" if teammate else step)

    def aim(self, card, die, *target, aliens=None):
        self.card(card)
        self.die(die)
        if len(target) == 2 and target[0].isdigit() and len(target[1]) == 2:
            self.cell(aliens[int(target[0])][die[0]])
            if self(".options").count():
                self.button(f"aim-{target[0]}{die[0]}")
                self.die(die)
            self.cell(target[1])
        elif target and len(target[0]) == 1:
            self.cell(f"a{target[0]}" if target[0].isdigit() else f"{target[0]}1")
            self.button(f"way-{target[1]}")
        else:
            for word in target:
                self.cell(word) if word[1].isdigit() else self.button(f"way-{word}")

    def play_one_action(self, seat, bot="easy"):
        """Does what a bot would, and checks that the page sent just that."""
        view = View.from_dict(self.state(seat)["view"])
        action = str(bots.create(bot, seed=1).choose(view))
        with self.expect_action(action):
            self.perform(action, [player["aliens"] for player in view.to_dict()["players"]])

    @contextmanager
    def expect_action(self, action):
        with self.page.expect_response(re.compile(r"/play(\?|$)")) as sent:
            yield
        assert (sent.value.status, sent.value.request.post_data_json["actions"]) == (200, [action])

    def play_to_the_end(self, seat=0):
        while self.ready():
            self.play_one_action(seat)

"""The service worker, in the whole Chromium, which has a tray. The push service is a mock on loopback."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen
from tests.support.client import BEN, ME, RemotePlayer
from tests.support.push import PushService
from tests.support.server import PATIENCE, Server, wait_for

pytestmark = pytest.mark.server

# In place of the browser's own service, which is never asked. Unsubscribing moves on to the next of those `offered`.
SUBSCRIPTIONS = """
const offered = () => JSON.parse(localStorage.offered);
const first = () => offered()[0] && {
    toJSON: () => offered()[0],
    unsubscribe: async () => (localStorage.offered = JSON.stringify(offered().slice(1))),
};
PushManager.prototype.getSubscription = async () => first();
PushManager.prototype.subscribe = async () => first() ?? Promise.reject(new Error("No service"));
"""
TRAY = """navigator.locks.request("spacemaze-tray", () => registration.getNotifications())
    .then((all) => all.map(({ tag }) => tag))"""
# Only the browser's own events may be waited for, or move windows.
DISPATCH = """async ([type, tag, subscription]) => {
    const [work, opened] = [[], []];
    PushManager.prototype.subscribe = async () => ({ toJSON: () => subscription });
    WindowClient.prototype.focus = async () => {};
    clients.openWindow = async (url) => opened.push(url);
    const [notification] = await registration.getNotifications({ tag });
    const event = tag ? new NotificationEvent(type, { notification }) : new ExtendableEvent(type);
    dispatchEvent(Object.assign(event, { waitUntil: (promise) => work.push(promise) }));
    await Promise.all(work);
    return opened;
}"""


@pytest.fixture(scope="module")
def push(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as service:
        yield service


@pytest.fixture(scope="module")
def pushing_server(tmp_path_factory, push):
    with Server(tmp_path_factory.mktemp("server"), env=push.env) as server:
        yield server


@pytest.fixture(scope="module")
def whole_chromium(chromium, chromium_path):
    browser = chromium.browser_type.launch(executable_path=chromium_path, args=["--disable-gpu"])
    yield browser
    browser.close()


class Phone(Screen):
    """Its notices are on. `devices` are the subscriptions that its browser has, and would make next."""

    def __init__(self, context, server, devices):
        super().__init__(context.new_page(), server)
        self.devices = devices
        self.visit()
        self.offer(*devices)
        self.button("menu")
        with self.page.expect_response("**/subscribe"):
            self.press('[name="push"]')
        wait_for(lambda: (self.stored("settings") or {}).get("push"))
        self.button("close")
        self.player = RemotePlayer(server.url, key=self.stored("key"))
        [self.worker] = context.service_workers

    def offer(self, *devices):
        self.page.evaluate("all => { localStorage.offered = all }", json.dumps([each.to_json() for each in devices]))

    def receive(self, *notices):
        """Hands the worker what the service was sent, as real push events, and returns the last one's tag."""
        tools, found = self.page.context.new_cdp_session(self.page), []
        tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: found.extend(event["registrations"]))
        tools.send("ServiceWorker.enable")
        wait_for(lambda: self.page.evaluate("true") and found)
        message = {"origin": self.server.url, "registrationId": found[0]["registrationId"]}
        for notice in notices:
            tools.send("ServiceWorker.deliverPushMessage", message | {"data": json.dumps(notice.words)})
        wait_for(lambda: notice.words["tag"] in self.tray(), "the notice to be shown")
        return notice.words["tag"]

    def tray(self):
        return set(self.worker.evaluate(TRAY))

    def tap(self, tag):
        """Returns the addresses of the windows that the worker opened."""
        return self.worker.evaluate(DISPATCH, ["notificationclick", tag, None])


@pytest.fixture
def phone(whole_chromium, pushing_server, push):
    context = whole_chromium.new_context(locale="en-GB", permissions=["notifications"])
    context.set_default_timeout(PATIENCE * 1000)
    context.add_init_script(f"{{{SUBSCRIPTIONS}}}")
    made = Phone(context, pushing_server, [push.device() for _ in range(3)])
    yield made
    context.close()
    assert made.errors == []


def test_a_tap_opens_that_game_and_only_in_a_page_of_this_one(phone):
    device, tables, tags = phone.devices[0], [], []
    for number in (1, 2, 3):
        tables.append(phone.player.make(ME, BEN))
        tags.append(phone.receive(device.notice(number)))
    elsewhere = phone.page.context.new_page()
    elsewhere.goto(f"{phone.server.url}/healthz")
    for number in (0, 2):
        assert phone.tap(tags[number]) == []
        expect(phone.page).to_have_url(f"{phone.server.url}/#/t/{tables[number].id}")
    phone.page.close()
    [address] = phone.tap(tags[1])
    elsewhere.goto(address)
    expect(elsewhere).to_have_url(f"{phone.server.url}/#/t/{tables[1].id}")


def test_a_notice_leaves_the_tray_once_it_no_longer_holds(phone):
    device, tables, tags = phone.devices[0], [], []
    for number in (1, 2, 3):
        tables.append(phone.player.make(ME, BEN))
        tags.append(phone.receive(device.notice(number)))
    tables[0].pick(0)
    wait_for(lambda: phone.tray() == set(tags[1:]), "home to hear of a move on another device")
    phone.visit(f"t/{tables[1].id}")
    wait_for(lambda: phone.tray() == {tags[2]}, "the notice of the game in sight to go")
    phone.page.close()
    phone.page = phone.page.context.new_page()
    phone.page.goto(f"{phone.server.url}/healthz")
    tables[2].pick(0)
    phone.player.make(ME, BEN)
    latest = phone.receive(device.notice(4))
    wait_for(lambda: phone.tray() == {latest}, "the next notice to clear the tray of a closed page")


def test_notices_that_arrive_together_all_stay(phone):
    notices = []
    for number in range(1, 5):
        phone.player.make(ME, BEN)
        notices.append(phone.devices[0].notice(number))
    phone.receive(*notices)
    assert phone.tray() == {notice.words["tag"] for notice in notices}


def test_a_dropped_subscription_is_renewed_or_shown_as_off(phone):
    dropped, at_start, by_worker = phone.devices
    dropped.answers.append((410, {}))
    phone.player.make(ME, BEN)
    wait_for(lambda: not phone.player.ask("subscribe", **dropped.request()).is_success)
    with phone.page.expect_response(lambda answer: answer.url.endswith("/subscribe") and answer.ok):
        phone.page.reload()
    phone.player.make(ME, BEN)
    at_start.notice()

    phone.worker.evaluate(DISPATCH, ["pushsubscriptionchange", "", by_worker.to_json()])
    phone.player.make(ME, BEN)
    by_worker.notice()
    assert (len(dropped.notices), len(at_start.notices)) == (1, 1)

    phone.button("menu")
    expect(phone('[name="push"]')).to_be_checked()
    phone.offer()
    phone.page.reload()
    phone.button("menu")
    expect(phone('[name="push"]')).not_to_be_checked()
    phone.excuse("status of 409")

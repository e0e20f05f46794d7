"""The pocket edition, from a plain file server: offline, and through broken downloads and new builds."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from playwright.sync_api import expect

from spacemaze.table.bot_turn import bot_to_play, thought
from spacemaze.table.events import parse_log
from spacemaze.table.state import Table
from tests.browser.other_browsers import BROWSERS, OtherScreen
from tests.browser.pocket_screen import MODULE, PocketScreen, choices
from tests.browser.screen import PHONE
from tests.support.positions import drawn
from tests.support.server import wait_for
from tests.support.site import ROOT, compressed_size
from tools.site import build

pytestmark = pytest.mark.pocket_only

WEB = ROOT / "src/spacemaze/web"
STATIC = "new URL('../..', document.querySelector('script[type=module]').src).href"
NOTE_REGISTERING = """{
    const { register } = ServiceWorkerContainer.prototype;
    ServiceWorkerContainer.prototype.register = function (url) {
        window.registering = true;
        return register.call(this, url);
    };
}"""
EMPTY_CACHES = "async () => { for (const name of await caches.keys()) await caches.delete(name); }"
KEPT = """async () => {
    const urls = async (name) => (await (await caches.open(name)).keys()).map(({ url }) => url);
    return (await Promise.all((await caches.keys()).map(urls))).flat();
}"""
SOLVED = """'note_puzzle', { puzzle: Math.floor(Date.now() / 864e5), step: 'solved', token: '0'.repeat(32) }"""
SAVE_AND_RESTORE = f"""async () => {{
    const {{ file }} = await (await ({MODULE})('transport.js')).callPython('backUp', {{}});
    return (await ({MODULE})('backup.js')).restore(file);
}}"""
UPDATE = """async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    const worker = registration.installing;
    const ended = () => ['activated', 'redundant'].includes(worker.state);
    await new Promise((done) => (worker.onstatechange = () => ended() && done()));
    return worker.state;
}"""


def downloaded(screen, table_id):
    screen.visit()
    with screen.page.expect_download() as download:
        screen.press(f'[data-game="{table_id}"] [data-id="download"]')
    return download.value.path()


def test_after_one_visit_a_whole_game_is_played_offline_and_its_record_opens_on_a_server(open_screen, site, server):
    phone, asked = open_screen(PHONE), []
    phone.page.context.on("request", lambda request: asked.append(request.url))
    phone.visit().wait_until_installed()
    site.stop()
    phone.page.reload()
    phone.button("new-game")
    phone.press('[name="tokens"][value="1"]')
    phone.button("start")
    while phone.ready() and phone.state()["view"]["phase"] != "steps":
        phone.play_one_action(0, "medium")
    table_id, before = phone.table_id, phone.state(0)
    phone.page.reload()
    assert phone.ready()
    assert phone.state(0) == before
    while phone.ready():
        phone.play_one_action(0, "medium")
    phone.visit(f"replay/{table_id}")
    phone.button("review")
    expect(phone(".whole-review .graph")).to_be_visible()
    phone.visit("analysis")
    expect(phone(".best-turns button")).to_have_count(3)

    record, laptop = downloaded(phone, table_id), open_screen(at=server).visit()
    laptop("[name=record]").set_input_files(record)
    laptop.page.wait_for_url("**/#/replay/**")
    assert downloaded(laptop, laptop.page.url.split("/replay/")[1][:14]).read_bytes() == record.read_bytes()
    assert json.loads(record.read_bytes())["result"]["reason"] == "tokens"

    names = [name for name in build.files_in(WEB) if not name.startswith(("index.html", *build.AT_THE_TOP))]
    size = f"async (name) => (await (await fetch({STATIC} + name)).blob()).size"
    sizes = phone.page.evaluate(f"(names) => Promise.all(names.map({size}))", names)
    assert sizes == [(WEB / name).stat().st_size for name in names]
    assert [
        url for url in asked if not url.removeprefix("blob:").startswith(site.url.removesuffix("/games/maze"))
    ] == []


def test_home_and_the_rules_need_no_python_and_a_broken_download_is_tried_again(screen, site):
    """Over plain http there is no service worker, so each visit downloads Python."""
    site.cut = (".wasm.xz",)
    screen.page.goto(home := site.url.replace("127.0.0.1", "maze.test") + "/#/")
    expect(screen(".loading")).to_contain_text("did not load")
    expect(screen(".finished")).to_contain_text("Finished games")
    expect(screen(".device")).to_contain_text("needs an https address")
    assert sum(compressed_size(site.folder / (name or "index.html")) for name in first_page(site)) < 250_000
    screen.button("menu")
    screen.press('a[href="#/rules"]')
    expect(screen(".rulebook")).to_be_visible()
    screen.page.goto(home)
    screen.button("play-now")
    site.cut = ()
    screen.button("retry")
    assert screen.ready()
    table_id = screen.table_id
    screen.call(f"async () => (await ({MODULE})('transport.js')).pocket.send({SOLVED}, {{}})", None)
    wait_for(lambda: '"streak":1' in (screen.database("readOwn", "home")[1] or ""), "home to be stored")

    site.cut = (".wasm.xz",)
    screen.page.goto(home)
    screen.page.reload()
    expect(screen(".loading")).to_contain_text("did not load")
    expect(screen(f'.your-turn [data-game="{table_id}"]')).to_be_visible()
    expect(screen('a[href="#/daily"]')).to_contain_text("1 day")
    screen.excuse("ERR_CONTENT_LENGTH_MISMATCH")


def test_a_start_that_hangs_can_be_tried_again(screen, site):
    site.held = (script := "pyodide.mjs",)
    screen.page.clock.install()
    screen.visit()
    wait_for(lambda: any(name.endswith(script) for name in site.asked), script)
    expect(screen(".loading")).to_contain_text("Starting")
    screen.page.clock.fast_forward("01:00")
    site.held = ()
    with screen.page.expect_event("load"):
        screen.button("retry")
    screen.wait_until_installed()


def first_page(site):
    return set(site.asked[: next(at for at, name in enumerate(site.asked) if name.endswith("runtime.json"))])


def test_the_whole_site_is_under_7_5_mb(site_folder):
    assert sum(compressed_size(file) for file in site_folder.rglob("*") if file.is_file()) < 7_500_000


class OtherPocketScreen(OtherScreen, PocketScreen):
    # Not the game, which would begin to download and start Python.
    FIRST_PAGE = "/no-such-page"

    def call(self, function, argument):
        return self.browser.evaluate(f"({function})({json.dumps(argument)})")


@pytest.mark.parametrize("name", BROWSERS)
def test_a_whole_game_is_played_offline_in_another_browser(name, site, tmp_path):
    with BROWSERS[name](tmp_path) as browser:
        other = OtherPocketScreen(browser, site)
        other.open(f"{site.url}/")
        other.wait('[data-offline="ready"]')
        site.stop()
        other.open(f"{site.url}/")
        other.button("new-game")
        other.press('[name="tokens"][value="1"]')
        other.button("start")
        while other.ready():
            other.play_one_action(0, "medium")
        other.wait("dialog.ending")
        # A file reaches Python in a way of its own.
        assert other.call(SAVE_AND_RESTORE, None) == {"known": 1}
        assert (other.state()["result"]["reason"], other.errors) == ("tokens", [])


def test_a_page_that_webkit_freezes_can_be_gone_back_to_and_its_writing_blocks_no_other(site, tmp_path):
    keep_writing = f"""async () => {{
        const {{ checkStorage }} = await ({MODULE})('saving.js');
        await checkStorage();
        for (const _ of Array(1000)) checkStorage();
    }}"""
    with BROWSERS["webkit"](tmp_path) as browser:
        other = OtherPocketScreen(browser, site)
        other.open(f"{site.url}/")
        other.button("play-now")
        other.ready()
        browser.goto("about:blank")
        browser.back()
        wait_for(lambda: browser.evaluate("!window.errors"), "the frozen page to be loaded anew")
        other.ready()
        other.play_one_action(0)
        other.call(keep_writing, None)
        browser.goto("about:blank")
        browser.goto(f"{site.url}/")
        other.wait("[data-game]")


def test_each_rung_up_to_medium_chooses_as_on_a_server(screen):
    """Those above it have a deadline, so tests/test_wheel.py compares them."""
    rungs = screen.visit().ask("about")["ladder"]
    rungs = rungs[: rungs.index("medium") + 1]
    seen = set()
    for first in range(0, len(rungs), 3):
        table_id = screen.make(*({"bot": bot} for bot in (rungs * 3)[first : first + 3]))
        wait_for(partial(has_gone_far, screen, table_id), "the bots' turns")
        log = parse_log(screen.log(table_id))
        screen.database("remove", table_id, None)
        table = Table.from_log(table_id, log[:2])
        for change in log[2:]:
            seen.add(bot := bot_to_play(table))
            assert choices(change) == thought(table, bot, 1)(), (bot, table.position.to_dict())
            table = table.after(change)
    assert seen == set(rungs)


def has_gone_far(screen, table_id):
    """Asking keeps the bots playing."""
    return screen.ask("offers", {"table": table_id})["version"] > 40 or screen.game(table_id)["result"]


def next_build(folder, new_folder):
    """The same site, but for one message."""
    web = build.files_in(WEB)
    web["lang/en.json"] = json.dumps(json.loads(web["lang/en.json"]) | {"credit": "The next build."}).encode()
    [python], [static] = folder.glob("ui/python/*"), folder.glob("ui/static/*")
    with ThreadPoolExecutor() as thread:  # the build runs an event loop, and Playwright has this thread's
        build.write(
            new_folder, thread.submit(build.site_files, web, build.files_in(python), build.game_in(static)).result()
        )
    return new_folder


def kept_files(screen):
    """Apart from what the workers have decompressed."""
    kept = [url.removeprefix(f"{screen.server.url}/") for url in screen.page.evaluate(KEPT)]
    return sorted(name for name in kept if f"{name}.xz" not in kept)


def site_files(site):
    return sorted(set(build.files_in(site.folder)) - {"index.html", "sw.js"})


def test_a_cache_that_another_app_empties_fills_again_and_is_ready_only_when_whole(screen, site):
    screen.visit().wait_until_installed()
    screen.page.evaluate(EMPTY_CACHES)
    site.stop()
    screen.page.reload()
    expect(screen("body")).to_contain_text("Connect to the internet")

    site.start()
    site.cut, site.asked = ("daily/6.json",), []
    screen.page.reload()
    expect(screen('[data-offline="failed"]')).to_be_visible()
    assert sum(name.endswith(".wasm.xz") for name in site.asked) == 1
    site.cut = ()
    screen.page.evaluate("dispatchEvent(new Event('online'))")
    screen.wait_until_installed()
    assert kept_files(screen) == site_files(site)

    # While the page is open: first a file is missed, and then the player merely comes back to the tab.
    for event in (f"fetch({STATIC} + 'puzzles.json')", "document.dispatchEvent(new Event('visibilitychange'))"):
        screen.page.evaluate(EMPTY_CACHES)
        screen.page.evaluate(event)
        wait_for(lambda: kept_files(screen) == site_files(site), "the cache to fill again")
        screen.wait_until_installed()
    site.stop()
    screen.page.reload()
    screen.wait_until_installed().button("play-now")
    assert screen.ready()
    screen.excuse("net::ERR_")


def test_an_emptied_cache_whose_build_is_no_longer_published_takes_the_next_one(screen, site, tmp_path):
    screen.visit().wait_until_installed()
    screen.page.evaluate(EMPTY_CACHES)
    site.folder, site.late = next_build(site.folder, tmp_path), ("daily/6.json",)
    screen.page.add_init_script(NOTE_REGISTERING)
    screen.page.reload()
    expect(screen("footer")).to_have_text("The next build.")
    # The page comes to hand over its Python while the new worker is still fetching.
    screen.page.wait_for_function("() => window.registering")
    site.late = ()
    screen.wait_until_installed()
    assert set(kept_files(screen)) >= set(site_files(site))


def test_an_iphone_is_told_to_install_before_it_plays_and_helped_to_carry_its_games_over(open_screen):
    safari, app = open_screen(PHONE), open_screen(PHONE)
    safari.page.add_init_script("navigator.standalone = false")
    app.page.add_init_script("navigator.standalone = true")
    advice = safari.visit()(".install-advice")
    expect(advice).to_contain_text("Install it before you play")
    expect(advice).to_be_in_viewport(ratio=1)
    assert advice.bounding_box()["y"] < safari('[data-id="play-now"]').bounding_box()["y"]
    safari.button("dismiss-advice")
    safari.button("play-now")
    safari.ready()
    table_id = safari.table_id
    safari.visit().button("install")
    expect(advice).to_have_count(0)
    with safari.page.expect_download() as saved:
        safari.button("back-up")

    expect(app.visit()(".install-advice")).to_contain_text("Played in the browser before?")
    app(".install-advice input").set_input_files(saved.value.path())
    expect(app(f'[data-game="{table_id}"]')).to_be_attached()
    expect(app('.install-advice, [data-id="install"]')).to_have_count(0)


def test_advice_to_install_that_was_hidden_stays_hidden(screen, site):
    site.held = (".xz",)  # home needs no Python
    stored = (ROOT / "tests/fixtures/browser-3.json").read_text("utf-8")
    screen.page.add_init_script(f"navigator.standalone = false; Object.assign(localStorage, {stored})")
    expect(screen.visit()('.device [data-id="install"]')).to_be_visible()
    expect(screen(".install-advice")).to_have_count(0)


def test_a_new_build_is_taken_whole_and_only_once_the_player_has_gone_home(screen, site, tmp_path):
    def read(name):
        return screen.page.evaluate(f"async () => (await fetch({STATIC} + '{name}')).text()")

    screen.visit().wait_until_installed()
    screen.sit(drawn("0g:c2", (["right"], [])))
    screen.aim("right", "g2", "b2")
    old = read("lang/en.json")
    site.folder, site.asked = next_build(site.folder, tmp_path), []

    site.cut = ("pieces.svg",)
    assert screen.page.evaluate(UPDATE) == "redundant"
    assert "The next build" not in screen.page.evaluate("async () => (await fetch('.')).text()") + read("lang/en.json")
    site.cut = ()
    assert screen.page.evaluate(UPDATE) == "activated"
    assert [name for name in site.asked if name.startswith("ui/python/")] == []
    site.stop()

    assert read("lang/en.json") == old
    with screen.expect_action("right g2 b2"):
        screen.button("confirm")
    table_id = screen.table_id
    screen.page.evaluate("location.hash = '#/'")
    expect(screen("footer")).to_have_text("The next build.")
    screen.press(f'[data-game="{table_id}"] a')
    assert screen.ready()
    wait_for(lambda: len(screen.page.evaluate("caches.keys()")) == 1, "the old build to be deleted")

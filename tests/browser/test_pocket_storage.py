"""The pocket edition loses nothing: not to a second tab, a killed worker, a full disk or wiped storage."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.pocket_screen import PocketScreen
from tests.browser.screen import ADA_AND_BORIS, DESKTOP
from tests.support.positions import drawn
from tests.support.server import wait_for
from tests.support.site import ROOT

pytestmark = pytest.mark.pocket_only

BACKUP = ROOT / "tests/pocket/backup-format-1.json"


def kill(screen, name):
    """As a browser does that is short of memory: the page gets no event."""
    worker = screen.worker(name)
    with worker.expect_event("close"):
        worker.evaluate("setTimeout(close)")


def test_two_tabs_show_one_game_and_it_outlasts_either(screen, site):
    table = screen.sit(drawn(), ADA_AND_BORIS, hands="open")
    other = PocketScreen(screen.page.context.new_page(), site).visit(f"t/{table['id']}")
    other.ready()
    screen.perform("move ggop")
    other.says("move Green")

    # Both write the line after the same one, and the database takes one.
    [row], [*_, line] = screen.database("rows", [table["id"]]), screen.log()
    rival = {"row": row | {"id": "rival", "version": 1}, "lines": [line]}
    assert [tab.database("append", [rival]) for tab in (screen, other)] == [True, False]
    assert not other.database("append", [rival | {"row": rival["row"] | {"id": "sequel"}}, rival])
    assert other.database("read", "sequel", 0) == [0, []]

    screen.page.close()
    other.play_one_action(0)
    assert other.errors == []


def test_a_game_goes_on_after_either_worker_is_killed(screen):
    screen.sit(drawn(), [{"name": "Ada"}, {"bot": "medium"}], hints=(0,))
    screen.ready()
    screen.button("hint")
    expect(screen('[data-id="hint"]')).to_have_attribute("aria-pressed", "true")
    screen.button("hint")
    kill(screen, "thinker")
    screen.perform("skip p1")
    wait_for(lambda: len(screen.state()["view"]["pool"]) == 6, "the bot's pick")
    screen.ready()
    log = screen.log()
    kill(screen, "table")
    screen.worker("table")
    expect(screen(".banner.offline")).to_have_count(0)
    screen.play_one_action(0)
    assert screen.log()[: len(log)] == log


def test_full_storage_is_said_before_a_game_and_a_move_that_cannot_be_saved_is_not_made(screen, site):
    tools = screen.page.context.new_cdp_session(screen.page)
    origin = {"origin": site.url.removesuffix("/games/maze")}
    tools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    screen.visit()
    expect(screen(".caution")).to_contain_text("storage is full")
    screen.button("play-now")
    screen.complains("storage is full")
    expect(screen(".device")).to_contain_text("could not be stored")
    tools.send("Storage.overrideQuotaForOrigin", origin)
    screen.button("play-now")
    assert screen.ready()
    screen.visit()
    expect(screen(".caution")).to_have_count(0)


def test_blocked_storage_is_said_before_a_game_and_the_lessons_still_work(chromium, chromium_path, site, tmp_path):
    (tmp_path / "Default").mkdir()
    blocking = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(blocking))
    launch = chromium.browser_type.launch_persistent_context
    with launch(tmp_path, executable_path=chromium_path, locale="en-GB", **DESKTOP) as context:
        screen = PocketScreen(context.pages[0], site).visit()
        expect(screen(".caution")).to_contain_text("blocks storage")
        screen.button("play-now")
        screen.complains("blocks storage")
        screen.visit("learn/1")
        assert screen.ready()
        assert screen.errors == []


def test_everything_is_saved_as_one_file_and_restored_beside_newer_work(screen, tmp_path):
    def restore(file):
        screen("[name=backup]").set_input_files(file)
        return screen("dialog")

    saved = json.loads(BACKUP.read_bytes())["remembered"]
    own_rules = saved["editions"][0] | {"aliens_per_tile": 2}
    screen.page.add_init_script("navigator.storage.persist = async () => (window.askedToPersist = true)")
    screen.visit().button("play-now")
    screen.ready()
    assert screen.page.evaluate("askedToPersist")
    newer = {"settings": {"theme": "dark", "speed": "instant"}, "lessons": ["newer"], "editions": [own_rules]}
    for name, value in newer.items():
        screen.store(name, value)
    screen.visit()
    expect(restore(BACKUP)).to_contain_text("brought up to date: 2")
    screen.button("close")
    expect(screen("[data-game]")).to_have_count(3)
    expect(restore(BACKUP)).to_contain_text("already here: 2")
    screen.button("close")
    merged = {name: screen.stored(name) for name in saved}
    assert merged == {
        "settings": {"name": "Алёна", "theme": "dark", "speed": "instant"},
        "lessons": ["newer", "enter"],
        "editions": [saved["editions"][0] | {"name": "Quick 2"}, own_rules],
        "ladder": saved["ladder"],
    }

    logs = {table_id: screen.log(table_id) for table_id in screen.database("ids")}
    with screen.page.expect_download() as download:
        screen.button("back-up")
    wipe = {"origin": screen.page.evaluate("origin"), "storageTypes": "indexeddb,local_storage"}
    screen.page.context.new_cdp_session(screen.page).send("Storage.clearDataForOrigin", wipe)
    screen.page.reload()
    expect(screen(".finished")).to_contain_text("Finished games")
    assert screen.database("ids") == []
    (tmp_path / "cut.json").write_bytes(download.value.path().read_bytes()[:900])
    expect(restore(tmp_path / "cut.json")).to_contain_text("cut short at line")
    screen.button("close")
    expect(restore(download.value.path())).to_contain_text("brought up to date: 3")
    screen.button("close")
    assert {table_id: screen.log(table_id) for table_id in screen.database("ids")} == logs
    assert {name: screen.stored(name) for name in saved} == merged | {"settings": merged["settings"] | {"sound": False}}
    screen.press(".your-turn [data-game] a")
    assert screen.ready()

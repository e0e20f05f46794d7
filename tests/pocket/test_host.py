"""What only the pocket edition does. What both hosts do is tested in tests/page."""

import json
import math
from copy import deepcopy
from dataclasses import replace

import pytest

from spacemaze.bots import LADDER
from spacemaze.pocket import host, thinking
from tests.page.client import ME, NOVA, Refused
from tests.pocket import earlier
from tests.support.server import wait_for
from tests.support.tables import rolled

REMEMBERED = json.dumps({key.split(".")[1]: json.loads(text) for key, text in earlier.STORAGE.items()}).encode()


def of_version_1(device):
    stores = {store["name"]: store["records"] for store in deepcopy(earlier.DATABASE["stores"])}
    device.database.tables = dict(stores["tables"])
    for (table_id, _), line in stores["lines"]:
        device.database.logs.setdefault(table_id, []).append(line)
    return device


@pytest.mark.parametrize("writes_before_the_cut", [0, 1, 4, 8, 9, 10, 100])
def test_all_of_version_1_joins_the_player_however_early_that_is_cut_short(new_device, writes_before_the_cut):
    device, writes = of_version_1(new_device()), []
    call = device.database.call

    def until_the_cut(name, *arguments):
        writes.extend([name] * (name in ("append", "saveOwn")))
        return call(name, *arguments) if len(writes) <= writes_before_the_cut else {"trouble": "blocked"}

    device.database.call = until_the_cut
    tab = device.open()
    tab.send("hand_over", None, None, REMEMBERED)
    device.close(tab)
    del device.database.call
    tab, _ = device.open(), device.open()
    tab.ask("hand_over", file=REMEMBERED)
    earlier.check_all_is_there(tab.ask)
    tab.click(next(table for table, game in tab.games().items() if game["your_turn"]))


def test_the_results_of_version_1_count_though_no_page_asks_for_their_games(new_device):
    tab = of_version_1(new_device()).open()
    wait_for(lambda: tab.scores() == {"corvus": (0, 1), "lepus": (1, 0), "easy": (1, 0)})


def test_what_home_shows_before_python_runs_follows_what_is_earned(tab, monkeypatch):
    def stored():
        return json.loads(tab.database.read_own("home")[1] or "{}")

    monkeypatch.setattr(host, "HOME_SECONDS", 0)
    table = tab.win(NOVA)
    wait_for(lambda: stored() == {"me": tab.ask("me"), "progress": tab.earned()})
    assert stored()["progress"]["next_rival"] == LADDER[1]
    assert tab.database.row(table)["game"] == tab.games()[table]


def test_full_storage_is_named_and_finished_games_can_still_be_deleted(tab):
    table = tab.win(NOVA)
    tab.database.full = True
    for refused in (tab.make, lambda: tab.save_rules("Sunday")):
        with pytest.raises(Refused, match="storage_full"):
            refused()
    tab.delete(table)
    assert tab.games() == {}


def test_a_game_goes_on_when_the_thinker_cannot_be_had(tab):
    async def fail(job):
        raise MemoryError

    tab.think = fail
    listener = tab.follow(table := tab.make({"bot": "medium"}, ME))
    wait_for(lambda: "offers" in listener.next("state"))
    with pytest.raises(Refused, match="pocket_failed"):
        tab.ask("hint", table)


@pytest.mark.parametrize(
    ("bot", "seconds", "told"),
    [("master", 0, True), ("hard", 0, True), ("draco", math.inf, False), ("medium", 0, False)],
)
def test_the_page_hears_of_a_rival_that_its_deadline_cut_short_and_of_no_other(tab, monkeypatch, bot, seconds, told):
    monkeypatch.setattr(thinking, "BOT_SECONDS", seconds)
    listener = tab.follow(tab.prepare(rolled(), {"bot": bot}, ME))
    wait_for(lambda: "offers" in listener.next("state"))
    assert bool(tab.searches_cut_short) == told


def test_a_table_that_the_page_has_left_stops_its_bots_and_leaves_memory(tab, monkeypatch):
    monkeypatch.setattr(host, "IDLE_SECONDS", 0)
    tab.rooms.limits = replace(tab.rooms.limits, idle_table_seconds=0)
    listener = tab.follow(table := tab.make(*[{"bot": "random"}] * 2))
    listener.next("state", version=4)
    listener.close()
    wait_for(lambda: tab.loop.run(tab.rooms.tend()) or not tab.rooms.open)
    assert tab.games()[table]["status"] == "playing"


@pytest.mark.parametrize("damage", [lambda log: log.pop(), lambda log: log.__setitem__(1, "{"), list.reverse])
def test_a_damaged_log_is_refused_by_name_and_can_be_deleted(tab, damage):
    table, sound = tab.make(), tab.make()
    damage(tab.database.logs[table])
    tab = tab.another()
    assert tab.follow(table).next("refused")["reason"]["code"] == "table_damaged"
    listed = tab.ask("games")
    assert ([game["id"] for game in listed["games"]], listed["damaged"]) == ([sound], [table])
    tab.ask("remove_damaged", table=table)
    assert tab.database.ids() == [sound]


def test_a_big_screen_follows_as_a_spectator(new_device):
    tab = new_device().open()
    table = tab.make()
    assert tab.follow(table).next("state")["hands"]
    shown = tab.follow(table, spectator=True).next("state")
    assert (shown["hands"], shown["mine"], "offers" in shown) == ({}, [], False)

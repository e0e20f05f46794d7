import asyncio
import gc
import json
import weakref

import pytest

from spacemaze.coach.reviews import review
from spacemaze.pocket import room
from spacemaze.records.record import Record
from tests.pocket.device import Refused, Tab, in_a_loop, until

BOT_FIRST = [{"bot": "medium"}, {"name": "Ada"}]


async def finished(tab):
    table = await tab.make([{"bot": "easy"}, {"bot": "easy"}], edition="heist")
    await tab.follow(table, follower=9)
    await until(lambda: tab.told[-1]["status"] == "over")
    return table


@in_a_loop
async def test_a_game_with_a_hint_goes_on_to_its_review_its_record_and_a_rematch():
    tab = Tab()
    table = await tab.make([{"name": "Ada"}, {"bot": "easy"}], edition="heist")
    await tab.follow(table)
    assert (await tab.ask("hint", table, 0))["plan"]["actions"]
    while tab.told[-1]["status"] == "playing":
        await tab.click(table)
        await until(lambda: "offers" in tab.told[-1] or tab.told[-1]["status"] == "over")
    record = await tab.ask("record", table)
    while not (found := (await tab.ask("review", table))["review"]):
        pass
    assert found == json.loads(json.dumps(review(Record.from_dict(record))))

    assert await tab.ask("record", await tab.ask("open_record", file=json.dumps(record).encode())) == record
    again = (await tab.ask("rematch", table))["id"]
    assert {**table, "id": again, "keys": table["keys"][::-1]} in (await tab.ask("own_games"))["keys"]


@in_a_loop
async def test_of_two_tabs_that_move_at_once_one_is_refused_and_both_show_the_same():
    one = Tab()
    other, table = Tab(one.database), await one.make()
    await asyncio.gather(one.follow(table), other.follow(table))
    die, version = one.told[-1]["offers"]["dice"][-1], one.told[-1]["version"]
    moves = [tab.ask("play", table, 0, version=version, actions=[f"move {die}"]) for tab in (one, other)]
    made, refused = await asyncio.gather(*moves, return_exceptions=True)
    assert (made, str(refused)) == ({"version": version + 1}, "stale_version")
    assert one.told[-1] == other.told[-1]
    assert len(one.log(table)) == version + 1


@in_a_loop
async def test_another_tab_is_told_of_a_move_at_the_table_and_at_home_and_of_a_deletion():
    one = Tab()
    other, table = Tab(one.database), await one.make()
    await other.follow(table)
    await other.pocket.rooms.follow(2, "", "{}")
    version = (await one.click(table))["version"]
    await other.pocket.rooms.changed(table["id"])
    assert [message["type"] for message in other.told] == ["state", "beat", "state", "game"]
    assert other.told[2]["version"] == version
    await one.ask("delete_table", table)
    await other.pocket.rooms.changed(table["id"])
    assert other.told[4:] == [{"type": "gone"}]


@in_a_loop
async def test_with_storage_full_nothing_is_shown_as_made_and_the_bot_goes_on_once_there_is_room(monkeypatch):
    monkeypatch.setattr(room, "RETRY_SECONDS", 0)
    tab = Tab()
    people, with_bot = await tab.make(), await tab.make(BOT_FIRST)
    tab.database.full = ("append",)
    for refused in (tab.make(), tab.click(people)):
        with pytest.raises(Refused, match="storage_full"):
            await refused
    await tab.follow(with_bot)
    await until(lambda: len(tab.told) > 1)
    assert tab.told[1]["reason"]["code"] == "storage_full"
    tab.database.full = ()
    await until(lambda: "offers" in tab.told[-1])


@in_a_loop
async def test_a_game_goes_on_when_the_thinker_cannot_be_had():
    async def fail(job):
        raise MemoryError

    tab = Tab()
    tab.think = fail
    await tab.follow(table := await tab.make(BOT_FIRST))
    await until(lambda: "offers" in tab.told[-1])
    with pytest.raises(Refused, match="pocket_failed"):
        await tab.ask("hint", table, 1)


@in_a_loop
async def test_a_bot_waits_for_one_piece_of_a_review_at_most():
    tab = Tab()
    table = await finished(tab)
    tab.jobs.clear()
    async with tab.thinker:
        for _ in range(3):
            assert (await tab.ask("review", table))["done"] == 0
        await until(lambda: tab.jobs)
        assert len(tab.jobs) == 1


@in_a_loop
async def test_a_table_that_the_page_has_left_stops_its_bots_and_leaves_memory(monkeypatch):
    monkeypatch.setattr(room, "IDLE_SECONDS", 0)
    tab = Tab()
    table = await tab.make([{"bot": "random"}] * 2)
    await tab.follow(table)
    await tab.ask("offers", table)
    await until(lambda: len(tab.told) > 3)
    left = weakref.ref(await tab.pocket.rooms.room(table["id"]))
    tab.pocket.rooms.unfollow(1)
    await until(lambda: len(asyncio.all_tasks()) == 1)
    assert tab.database.tables[table["id"]]["game"]["status"] == "playing"
    await tab.follow(await tab.make())
    gc.collect()
    assert left() is None


@pytest.mark.parametrize("damage", [lambda log: log.pop(), lambda log: log.__setitem__(1, "{"), list.reverse])
@in_a_loop
async def test_a_damaged_log_is_refused_by_name_and_can_be_deleted(damage):
    tab = Tab()
    table, sound = await tab.make(), await tab.make()
    damage(tab.log(table))
    assert not await tab.follow(table)
    assert tab.told[-1]["reason"]["code"] == "pocket_damaged"
    listed = await tab.ask("own_games")
    assert ([game["id"] for game in listed["games"]], listed["damaged"]) == ([sound["id"]], [table["id"]])
    await tab.ask("discard_damaged", table=table["id"])
    assert tab.database.ids() == [sound["id"]]


@in_a_loop
async def test_a_table_that_is_not_there_and_a_file_that_is_too_large_are_refused():
    tab = Tab()
    await tab.follow({"id": "nothing", "keys": [], "host_key": None})
    assert tab.told == [{"type": "gone"}]
    with pytest.raises(Refused, match="too_large"):
        await tab.ask("open_record", file=bytes(room.LIMITS.file_bytes + 1))

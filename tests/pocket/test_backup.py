import json
from copy import deepcopy
from pathlib import Path

import pytest

from tests.pocket.device import Refused, Tab, in_a_loop

# Saved by the first release that had the pocket edition. It must always restore.
SAVED = (Path(__file__).parent / "backup-format-1.json").read_bytes()


async def saved(tab):
    return (await tab.ask("back_up", remembered={})).encode()


async def restore(tab, file):
    return (await tab.ask("restore", file=file))["games"]


@in_a_loop
async def test_a_file_of_format_1_restores_whole_and_its_game_can_be_played_on():
    tab, data = Tab(), json.loads(SAVED)
    assert await tab.ask("restore", file=SAVED) == {"games": {"added": 2}, "remembered": data["remembered"]}
    assert data["remembered"]["settings"]["name"] == "Алёна"
    listed = await tab.ask("own_games")
    assert [(game["status"], game["seats"][0]) for game in listed["games"]] == [
        ("playing", {"name": "Алёна"}),
        ("over", {"name": "Алёна"}),
    ]
    going, over = listed["keys"]
    assert (await tab.click(going))["version"] == len(data["games"][going["id"]]) + 1
    assert (await tab.ask("record", over))["result"]["reason"] == "tokens"


@in_a_loop
async def test_restoring_brings_an_older_game_up_to_date_and_leaves_a_newer_one():
    here, there = Tab(), Tab()
    table = await here.make()
    older = await saved(here)
    await here.click(table)
    newer, log = await saved(here), list(here.log(table))
    assert await restore(here, older) == {"known": 1}
    assert [await restore(there, file) for file in (older, newer, newer)] == [{"added": 1}, {"added": 1}, {"known": 1}]
    assert here.log(table) == there.log(table) == log


@in_a_loop
async def test_a_game_that_went_on_differently_is_kept_both_ways_and_copied_only_once():
    here, there = Tab(), Tab()
    table = await here.make()
    await restore(there, await saved(here))
    await here.click(table, 0)
    await there.click(table, -1)
    own = list(here.log(table))
    assert [await restore(here, await saved(there)) for _ in range(2)] == [{"copied": 1}, {"known": 1}]
    await there.click(table)
    await restore(here, await saved(there))
    [copy] = [keys for keys in (await here.ask("own_games"))["keys"] if keys["id"] != table["id"]]
    assert (here.log(table), here.log(copy)) == (own, there.log(table))
    await here.click(copy)


@in_a_loop
async def test_a_damaged_game_stops_neither_saving_nor_restoring_and_a_sound_one_comes_back_beside_it():
    tab = Tab()
    table, _ = await tab.make(), await tab.make()
    sound = await saved(tab)
    tab.log(table)[1] = "{"
    assert await restore(Tab(), await saved(tab)) == {"added": 1, "unreadable": 1}
    assert await restore(tab, sound) == {"known": 1, "copied": 1}


@pytest.mark.parametrize(
    "file",
    [
        b"\xef\xbb\xbf" + SAVED.replace(b"\n", b"\r\n"),
        SAVED.decode().encode("utf-16"),
        json.dumps(json.loads(SAVED), sort_keys=True, ensure_ascii=False).encode(),
    ],
    ids=["notepad", "utf-16", "laid out anew"],
)
@in_a_loop
async def test_a_file_that_another_program_saved_again_restores_the_same(file):
    assert await Tab().ask("restore", file=file) == await Tab().ask("restore", file=SAVED)


BAD = {
    "empty": (b"", "not_a_backup"),
    "a picture": (b"\x89PNG\r\n\x1a\n\x00\xff", "not_a_backup"),
    "one game's record": (b'{"format": 1, "actions": []}', "not_a_backup"),
    "cut short": (SAVED[:5000], "backup_not_json"),
    "newer": (SAVED.replace(b'"format": 1', b'"format": 2', 1), "backup_newer"),
    "a move changed": (SAVED.replace(b"move ", b"skip ", 1), "backup_changed"),
    "progress changed": (SAVED.replace(b'"lessons"', b'"puzzles"'), "backup_changed"),
    "no games": (SAVED.replace(b'"games"', b'"tables"'), "backup_changed"),
    "too deep": (b"[" * 10**5 + b'"spacemaze-backup"' + b"]" * 10**5, "backup_changed"),
}


@pytest.mark.parametrize(("file", "cause"), BAD.values(), ids=BAD)
@in_a_loop
async def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(file, cause):
    tab = Tab()
    await tab.make()
    before = deepcopy(vars(tab.database))
    with pytest.raises(Refused, match=cause):
        await restore(tab, file)
    assert vars(tab.database) == before

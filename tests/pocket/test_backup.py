import json
import tracemalloc
from hashlib import sha256
from pathlib import Path

import pytest

from spacemaze.bots import LADDER
from spacemaze.table.keys import table_id_from
from tests.page.client import ME, NOVA, TODAY, TOM, Refused, about_to_win, answer_in, token
from tests.pocket import earlier

# Each was saved by the first release that had its format. They must always restore.
FIRST, SECOND = ((Path(__file__).parent / f"backup-format-{number}.json").read_bytes() for number in (1, 2))
AN_ID = table_id_from("any")


def signed(file, **changes):
    """Changed, and with the right checksum."""
    data = json.loads(file) | changes
    content = {key: value for key, value in data.items() if key not in ("kind", "format", "checksum")}
    return json.dumps(data | {"checksum": sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()}).encode()


def fates(tab, file):
    return tab.restore(file)["games"]


def everything(tab):
    return tab.games(), tab.earned(), tab.ask("me")


def test_a_file_of_format_1_restores_whole_and_its_game_can_be_played_on(tab):
    assert tab.restore(FIRST) == {"games": {"added": 2}, "settings": {"theme": "light"}}
    going, over = tab.games()
    assert (tab.ask("me")["name"], tab.earned()["lessons"], tab.rules()[0][0]) == ("Алёна", ["enter"], "Quick")
    assert tab.click(going)
    assert tab.ask("record", over)["result"]["reason"] == "tokens"


def test_stars_and_a_mission_that_is_begun_go_to_another_device_and_add_to_its_own(tab, elsewhere):
    tab.delete(tab.complete("first", hint=True))
    begun = tab.ask("start_mission", mission="thief", token=token())["id"]
    elsewhere.complete("perch")
    for _ in range(2):
        elsewhere.restore(tab.back_up())
    assert elsewhere.stars() == {"first": [True, True, False], "perch": [True, True, True]}
    assert elsewhere.ask("start_mission", mission="thief", token=token())["id"] == begun


def test_all_that_version_1_showed_is_in_its_backup_which_adds_nothing_a_second_time(tab, elsewhere):
    file = (earlier.FOLDER / "backup.json").read_bytes()
    assert [fates(tab, file) for _ in range(2)] == [{"added": 7}, {"known": 7}]
    elsewhere.restore(tab.back_up())
    assert fates(elsewhere, file) == {"known": 7}
    for each in (tab, elsewhere):
        earlier.check_all_is_there(each.ask)


def test_a_game_of_format_1_that_has_joined_the_player_is_brought_up_to_date_by_a_later_file(tab, elsewhere):
    games = json.loads(FIRST)["games"]
    tab.restore(signed(FIRST, games={table: log[:3] for table, log in games.items()}))
    assert fates(tab, FIRST) == fates(elsewhere, FIRST) == {"added": 2}
    assert everything(tab) == everything(elsewhere)


def test_a_file_of_format_2_restores_whole(tab):
    assert tab.restore(SECOND) == {"games": {"added": 2}, "settings": {"theme": "light"}}
    earned = tab.earned()
    assert [(game["status"], game["own"]) for game in tab.games().values()] == [("playing", 0), ("over", 0)]
    assert (tab.ask("me")["name"], tab.scores()) == ("Алёна", {"Tom": (0, 1), "easy": (1, 0)})
    assert (earned["next_rival"], earned["lessons"], earned["streak"]) == (LADDER[1], ["enter"], 1)
    assert (earned["puzzles"]["a1"]["tries"], tab.rules()) == (2, [("Sunday", 5), ("Sunday night", 5)])


def test_everything_comes_back_in_an_empty_browser_and_its_open_pages_are_told(tab, elsewhere):
    tab.delete(tab.win(NOVA)), tab.ask("rematch", tab.lose(TOM)), tab.note(TODAY, "failed", "solved")
    tab.save_rules("Sunday night"), tab.save_rules("Sunday")
    home = elsewhere.follow()
    home.next("news")
    for _ in range(2):
        elsewhere.restore(tab.back_up())
    home.next("news")
    (games, earned, me), there = everything(tab), everything(elsewhere)
    assert (games, earned | {"rules": None}, me) == (there[0], there[1] | {"rules": None}, there[2])
    assert elsewhere.rules() == [("Sunday", 5), ("Sunday night", 5)]


def test_restoring_replaces_nothing_that_is_here(tab):
    tab.ask("rename_player", name="Boris"), tab.ask("finish_lesson", lesson="hub")
    tab.save_rules("Sunday", limit=9), tab.lose(TOM), tab.make()
    for _ in range(2):
        tab.restore(SECOND)
    assert (tab.ask("me")["name"], tab.earned()["lessons"], len(tab.games())) == ("Boris", ["hub", "enter"], 4)
    assert (tab.scores()["Tom"], tab.rules()) == ((0, 2), [("Sunday 2", 5), ("Sunday night", 5), ("Sunday", 9)])


def test_restoring_brings_an_older_game_up_to_date_at_its_table_and_leaves_a_newer_one(tab, elsewhere):
    table, older = tab.make(), tab.back_up()
    version, newer = tab.click(table)["version"], tab.back_up()
    assert (fates(tab, older), fates(elsewhere, older)) == ({"known": 1}, {"added": 1})
    listener = elsewhere.follow(table)
    assert [fates(elsewhere, newer) for _ in range(2)] == [{"added": 1}, {"known": 1}]
    listener.next("state", version=version)
    assert tab.database.logs == elsewhere.database.logs


def test_a_game_that_went_on_differently_is_kept_both_ways_and_copied_only_once(tab, elsewhere):
    table = tab.make()
    elsewhere.restore(tab.back_up())
    tab.click(table, 0), elsewhere.click(table, -1)
    own = list(tab.database.logs[table])
    assert [fates(tab, elsewhere.back_up()) for _ in range(2)] == [{"copied": 1}, {"known": 1}]
    elsewhere.ask("resign", table)
    tab.restore(elsewhere.back_up())
    [copy] = tab.games().keys() - {table}
    assert tab.database.logs == {table: own, copy: elsewhere.database.logs[table]}
    assert tab.scores() == {"Tom": (0, 1)}


def test_a_game_that_is_restored_from_before_its_end_can_end_again_and_both_results_stand(tab):
    table, before = tab.prepare(about_to_win(), ME, NOVA), tab.back_up()
    tab.play(table, "move ggop", "g board")
    tab.delete(table), tab.restore(before), tab.ask("resign", table)
    assert (tab.scores(), tab.earned()["beaten"]) == ({"easy": (1, 1)}, ["easy"])
    assert tab.ask("ending", table)["ladder"]["move"] == "shaky"


def test_a_record_that_was_opened_on_two_devices_is_one_game(tab, elsewhere):
    record = json.dumps(tab.ask("record", tab.win(TOM))).encode()
    for each in (tab, elsewhere):
        each.ask("open_record", file=record)
    assert fates(tab, elsewhere.back_up()) == {"known": 1}


def test_a_damaged_game_stops_neither_saving_nor_restoring_and_a_sound_one_comes_back_beside_it(tab, elsewhere):
    table, _ = tab.make(), tab.make()
    sound = tab.back_up()
    tab.database.logs[table][1] = "{"
    assert fates(elsewhere, tab.back_up()) == {"added": 1, "unreadable": 1}
    assert fates(tab, sound) == {"known": 1, "copied": 1}


def test_a_restore_that_runs_out_of_room_can_be_repeated(tab, elsewhere):
    append = tab.database.append
    tab.database.append = lambda writes: setattr(tab.database, "full", True) or append(writes)
    with pytest.raises(Refused, match="storage_full"):
        tab.restore(SECOND)
    tab.database.append, tab.database.full = append, False
    assert (fates(tab, SECOND), fates(elsewhere, SECOND)) == ({"known": 1, "added": 1}, {"added": 2})
    assert everything(tab) == everything(elsewhere)


def test_60_mb_are_saved_and_read_back_with_little_memory(tab, tmp_path):
    """The games are not real ones, which would take a minute to replay, so they are restored where they are known."""
    for number in range(300):
        table = table_id_from(str(number))
        tab.database.tables[table], tab.database.logs[table] = {"version": 20}, ["move ggop " * 1000] * 20
    tracemalloc.start()
    try:
        with (tmp_path / "file").open("w") as file:
            tab.loop.run(tab.pocket.back_up("{}", file.write))
        sent, (_, peak) = tab.loop.run(tab.pocket.restore(file.name)), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert answer_in(json.loads(sent))["games"] == {"known": 300}
    assert peak < 6e6 and (tmp_path / "file").stat().st_size > 60e6


RESAVED = {
    "notepad": lambda file: b"\xef\xbb\xbf" + file.replace(b"\n", b"\r\n"),
    "utf-16": lambda file: file.decode().encode("utf-16"),
    "laid out anew": lambda file: json.dumps(json.loads(file), sort_keys=True, ensure_ascii=False).encode(),
}


@pytest.mark.parametrize("file", [FIRST, SECOND], ids=["format 1", "format 2"])
@pytest.mark.parametrize("how", RESAVED)
def test_a_file_that_another_program_saved_again_restores_the_same(tab, elsewhere, file, how):
    assert tab.restore(RESAVED[how](file)) == elsewhere.restore(file)
    assert everything(tab) == everything(elsewhere)


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


def with_progress(**progress):
    return signed(SECOND, player=json.dumps({"name": "", "settings": {}, "progress": progress}))


BAD = {
    "empty": (lambda: b"", "not_a_backup"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n\x00\xff", "not_a_backup"),
    "one game's record": (lambda: b'{"format": 1, "actions": []}', "not_a_backup"),
    "cut short": (lambda: SECOND[:5000], "backup_not_json"),
    "twice over": (lambda: SECOND * 2, "backup_not_json"),
    "newer": (lambda: SECOND.replace(b'"format": 2', b'"format": 3', 1), "backup_newer"),
    "a move changed": (lambda: FIRST.replace(b"move ", b"skip ", 1), "backup_changed"),
    "progress changed": (lambda: SECOND.replace(b"enter", b"hub"), "backup_changed"),
    "no games": (lambda: FIRST.replace(b'"games"', b'"tables"'), "backup_changed"),
    "a null log": (lambda: signed(FIRST, games={AN_ID: None}), "backup_malformed"),
    "a log of numbers": (lambda: signed(SECOND, games={AN_ID: [1]}), "backup_malformed"),
    "a bad id": (lambda: signed(SECOND, games={"../x": []}), "backup_malformed"),
    "null games": (lambda: signed(SECOND, games=None), "backup_malformed"),
    "a bad result": (lambda: signed(SECOND, results={"key": "{}"}), "backup_malformed"),
    "bad rules": (lambda: with_progress(rules={"id": {"edition": {}}}), "backup_malformed"),
    "a null player": (lambda: signed(SECOND, player=None), "backup_malformed"),
    "a bad ladder": (lambda: signed(FIRST, remembered={"ladder": 7}), "backup_malformed"),
    "300 deep": (lambda: signed(FIRST, remembered={"other": nested(300)}), "backup_too_deep"),
    "endlessly deep": (lambda: FIRST.replace(b'"enter"', b"[" * 10**6), "backup_too_deep"),
    "49 MB of small values": (lambda: FIRST.replace(b'"enter"', b"[]," * 16_333_333 + b"0"), "backup_too_large"),
    "49 MB of empty games": (
        lambda: FIRST.replace(b'"games": {', b'"games": {' + b'"a":[],' * 7_000_000),
        "backup_malformed",
    ),
}


@pytest.mark.parametrize(("file", "cause"), BAD.values(), ids=BAD)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(tab, file, cause):
    tab.make()
    before = everything(tab)
    with pytest.raises(Refused, match=cause):
        tab.restore(file())
    assert everything(tab) == before

"""Players, their homes and the club, through a server."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import select
from websockets.exceptions import ConnectionClosed

from spacemaze.store import removal, schema
from spacemaze.store.migrate import open_database
from spacemaze.table.keys import digest
from tests.support.client import ADA, BEN, EASY, ME, OPEN, RemotePlayer, RemoteTable, ask, http, ok, refusal
from tests.support.tables import rolled, with_another_hand

LISTED = {"listed": True, "turn_seconds": 86_400, "start": "when_full"}


@pytest.fixture
def ada(server):
    return RemotePlayer(server.url, "Ada")


@pytest.fixture
def ben(server):
    return RemotePlayer(server.url, "Ben")


def club(server):
    return ok(http.get(f"{server.url}/api/club"))


def ids(games):
    return [game["id"] for game in games]


def test_a_players_key_serves_as_their_seats_and_the_hosts_and_elsewhere_as_a_spectators(ada, ben):
    table = ada.make(OPEN, ME, start="when_full")
    assert ok(ada.me()) == {
        "id": ada.id,
        "name": "Ada",
        "tables": [{"id": table.id, "status": "waiting", "seat": 1, "your_turn": False}],
    }
    assert (table.sit(ben), table.sit(ben), table.sit(ada)) == (0, 0, 1)
    assert ok(ben.me())["tables"] == [{"id": table.id, "status": "playing", "seat": 0, "your_turn": True}]
    assert table.pick(0)["seats"] == [BEN, ADA]
    stranger = RemotePlayer(table.url)
    assert [table.state(who)["view"]["seat"] for who in (ben, ada, stranger)] == [0, 1, None]
    assert refusal(table.act(stranger, "end")) == (403, "seat_key_needed")
    assert refusal(table.ask("sit", stranger)) == (409, "table_full")
    assert refusal(table.delete(ben)) == (403, "host_key_needed")
    ok(table.ask("resign", ben))
    assert (ok(ben.me())["tables"], ids(ok(ben.ask("my_games"))["games"])) == ([], [table.id])
    ok(table.delete(ada))


def test_a_players_key_is_needed_only_where_the_request_is_about_a_player(server, ada):
    def make(key, **body):
        return http.post(f"{server.url}/api/tables", json={"seats": [ADA, OPEN]} | body, headers=table.headers(key))

    table = ada.make(ADA, OPEN)
    assert ok(ada.me())["tables"][0]["seat"] is None
    for key, code in ((None, "no_key"), ("unknown", "no_player"), (table.keys[0], "no_player")):
        assert make(key).status_code == 201
        assert refusal(make(key, seats=[ME, OPEN])) == refusal(make(key, **LISTED)) == (401, code)
        assert refusal(http.get(f"{server.url}/api/me", headers=table.headers(key))) == (401, code)
        assert refusal(table.ask("sit", key)) == (401, code)
    assert refusal(make(ada, seats=[ME, ME])) == (422, "two_seats")
    assert refusal(make(ada, listed=True)) == (422, "listed_needs_limit")
    assert refusal(http.post(f"{server.url}/api/players", json={"name": "x" * 41})) == (422, "name_too_long")


def test_a_claimed_seat_and_the_hosts_powers_come_along_to_another_device(table_of, ada):
    table = table_of(ADA, BEN)
    ok(table.ask("claim", ada, keys=[table.keys[1], table.host_key]))
    [game] = ok(ada.ask("my_games"))["games"]
    assert (game["seat"], game["host"], table.state(ada)) == (1, True, table.state(1))
    ok(table.ask("leave", ada, as_host=True))
    assert (ok(ada.ask("my_games"))["games"], table.state(1)["view"]["seat"]) == ([], 1)


def test_home_hears_of_seats_turns_rematches_and_deletion_and_of_nobody_elses(table_of, ada, ben):
    by_link, others = table_of(ADA, BEN), table_of(ADA, BEN)

    def heard(**expected):
        wanted = {"id": table.id, **expected}
        while not wanted.items() <= (game := home.next("game")["game"]).items():
            pass
        return game

    with ben.home(by_link.id) as home:
        others.pick(0)
        table = ada.make(ME, OPEN, turn_seconds=600)
        table.sit(ben)
        heard(status="waiting", seat=1)
        ok(table.ask("free_seat", ada, seat=1))
        heard(seat=None)
        table.sit(ben), ok(table.ask("start", ada)), table.pick(0)
        assert 0 < heard(to_act=1, seat=1)["seconds_left"] <= 600
        ok(table.ask("resign", ben))
        heard(status="over")
        table.id = ok(table.ask("rematch", ada))["id"]
        heard(status="playing", seat=0, to_act=0)
        ok(table.delete(ada))
        home.next("game_gone", id=table.id)
        (table := by_link).pick(0)
        heard(to_act=1, seat=None)
    assert others.id not in json.dumps(home.received)


def test_replacing_a_players_key_ends_all_that_the_old_one_gave(server, ada):
    table = ada.make(ME, BEN)
    with ada.home() as home, table.page(0) as page, table.page(1) as bens, ThreadPoolExecutor(1) as pool:
        page.next("chat")
        waiting = pool.submit(table.get, who=ada, after=2)
        renewed = RemotePlayer(server.url, key=ok(ada.ask("replace_player_key"))["key"])
        table.keys[0] = renewed
        table.pick(0)
        for socket in (home, page):
            with pytest.raises(ConnectionClosed, match="4001"):
                socket.next("state")
        bens.next("state", version=3)
        assert refusal(waiting.result()) == refusal(table.get(who=ada)) == (401, "wrong_key")
    assert refusal(ada.me()) == refusal(ada.ask("replace_player_key")) == (401, "no_player")
    assert refusal(table.delete(ada))[0] == 401
    assert (renewed.id, ids(ok(renewed.me())["tables"])) == (ada.id, [table.id])
    table.keys[0] = ada
    with table.page(0) as late:
        late.next("state", hands={}, host=False)


def test_all_that_a_player_receives_is_the_same_whatever_a_rival_holds_and_has_no_key_in_it(server, table_of, ada, ben):
    def received(position):
        table = table_of(ada.seat, ben.seat, position=position, maker=ben.id, listed=True, turn_seconds=86_400)
        table.keys = [ada, ben]
        with ben.home() as home, table.page(1) as page:
            page.next("chat")
            ok(table.ask("play", ada, version=2, actions=["move ggop", "g enter", "g display", "end"]))
            pushed = [page.next("state"), home.next("game")]
        answers = [ok(ben.me()), ok(ben.ask("my_games")), ask(server.url, "games", ids=[table.id]), table.state(ben)]
        answers += [ok(table.ask(name, ben)) for name in ("sit", "offers", "replay", "own_view")]
        answers += [game for game in club(server)["playing_tables"] if game["id"] == table.id]
        assert len(answers) == 9
        everything = json.dumps([home.received, page.received, answers, club(server)])
        assert [key for key in (ada, ben, table.host_key) if key in everything or digest(key) in everything] == []
        with closing(open_database(server.database)) as database:
            removal.table(database, table.id)
        return re.sub(r'"(updated|seconds_left)": [\d.]+', "", json.dumps([pushed, answers]).replace(table.id, ""))

    assert received(rolled()) == received(with_another_hand(rolled(), 0))
    with closing(open_database(server.database)) as database, database.reading() as connection:
        stored = str([connection.execute(select(table)).all() for table in schema.metadata.sorted_tables])
    assert (digest(ada) in stored, ada in stored, ben in stored, ada in server.output) == (True, False, False, False)


def test_a_listed_game_goes_from_the_open_tables_to_the_standings(server, ada, ben):
    def standings():
        return [row for row in club(server)["standings"] if row.pop("id") in (ada.id, ben.id)]

    secret, table = ada.make(ME, OPEN), ada.make(ME, OPEN, **LISTED)
    assert (club(server)["name"], club(server)["open_tables"][0]["id"]) == ("The Den", table.id)
    table.sit(ben)
    assert (table.id in ids(club(server)["open_tables"]), club(server)["playing_tables"][0]["id"]) == (False, table.id)
    for refused in (table.delete(ada), table.delete("host"), table.ask("replace_key", ada, seat=1)):
        assert refusal(refused) == (403, "listed_and_begun")
    assert standings() == []
    ok(table.ask("resign", ada))
    won = {"name": "Ben", "rating": 1563, "games": 1, "wins": 1}
    assert standings() == [won, {"name": "Ada", "rating": 1437, "games": 1, "wins": 0}]
    rematch = ok(table.ask("rematch", ada))["id"]
    assert not any(each in json.dumps(club(server)) for each in (secret.id, table.id, rematch))

    offered = ada.make(ME, OPEN, **LISTED)
    with ada.home() as home, offered.page() as guest:
        guest.next("chat")
        ok(ada.ask("delete_player"))
        guest.next("gone")
        with pytest.raises(ConnectionClosed, match="4001"):
            home.next("state")
    assert (refusal(ada.me()), standings()) == ((401, "no_player"), [won])


def test_of_listed_tables_that_are_asked_for_at_once_only_the_limit_is_made(ada):
    def make(_):
        return http.post(f"{ada.url}/api/tables", json={"seats": [ME, OPEN], **LISTED}, headers=ada.headers)

    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(make, range(12)))
    assert [refusal(answer) for answer in answers if answer.is_error] == [(429, "too_many_listed")] * 2
    ok(RemoteTable(ada.url, next(answer for answer in answers if answer.is_success).json()).delete(ada))
    assert make(None).is_success


def test_a_head_start_is_the_opening_tokens_and_follows_the_person_into_a_rematch(server, ada):
    def tokens():
        return [player["tokens"] for player in table.state()["view"]["players"]]

    table = ada.make(ME, BEN, head_start=[2, 0])
    assert (tokens(), ok(ada.ask("my_games"))["games"][0]["head_start"]) == ([2, 0], True)
    ok(table.ask("resign", ada))
    table.id = ok(table.ask("rematch", ada))["id"]
    with table.page(0) as page:
        page.next("state", head_start=[0, 2], player_seat=1)
    assert tokens() == [0, 2]
    for head_start in ([3, 0], [-1, 0], [1]):
        refused = http.post(f"{server.url}/api/tables", json={"seats": [ADA, EASY], "head_start": head_start})
        assert (refusal(refused)[0], "head_start" in refused.json()["detail"]) == (422, True)

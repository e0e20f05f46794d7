"""Players at a table, names, and which games are rated."""

import json
from pathlib import Path

import pytest

from spacemaze import Position
from spacemaze.page.bodies import SeatRequest
from spacemaze.records.record import Record
from spacemaze.table import opening, play, replays, seating
from spacemaze.table.events import Ended, Result
from spacemaze.table.keys import Keyring, digest
from spacemaze.table.listing import Listing
from spacemaze.table.names import checked_name
from spacemaze.table.rating import LOST, RESIGNED, WON, places
from spacemaze.table.seating import Presence
from tests.support.client import ADA, BEN, EASY, OPEN
from tests.support.tables import Game, about_to_win

EVE, FAY, GIL = ({"name": name, "player": f"p-{name}"} for name in ("Eve", "Fay", "Gil"))
LISTED = {"listed": True, "turn_seconds": 60, "maker": "p-Eve"}
RECORD = json.loads((Path(__file__).parents[1] / "fixtures" / "record-1.json").read_bytes())


def names(table):
    return [seat.name for seat in table.seats]


@pytest.mark.parametrize(("start", "status"), [("when_full", "playing"), ("by_host", "waiting")])
def test_a_table_may_start_when_a_guest_or_a_bot_fills_it(start, status):
    for last in ([seating.sit, "p-Gil", "Gil", 40], [seating.give_to_bot, "p-Eve", 2, "easy", Presence(), None]):
        game = Game(EVE, OPEN, OPEN, start=start, maker="p-Eve")
        game.do(seating.sit, "p-Fay", "Fay", 40)
        assert (seating.sit(game.table, "p-Fay", "Again", 40), game.table.status) == ([], "waiting")
        game.do(*last)
        assert game.table.status == status


def test_a_player_claims_one_unclaimed_seat_and_only_by_its_key():
    game = Game(ADA, BEN)
    both = [game.key(0), game.key(1)]
    assert seating.claim(game.table, "p-Eve", [digest("wrong")]) == []
    for _ in range(2):
        game.do(seating.claim, "p-Eve", [*both, game.host])
    game.do(seating.claim, "p-Fay", [both[0], game.host])
    assert ([seat.player for seat in game.table.seats], game.table.maker) == (["p-Eve", None], "p-Eve")
    assert game.table.seat_of(both[0]) == 0


def test_freeing_a_seat_or_reissuing_its_key_unlinks_its_player():
    game = Game(EVE, FAY, OPEN)
    game.do(seating.free, game.host, 0)
    game.do(seating.replace_key, game.host, 1, digest("new"))
    assert (game.table.players, game.table.seat_of(digest("new"))) == (set(), 1)


def test_a_table_that_has_reached_its_limit_can_still_be_left_but_not_claimed(refused):
    game = Game(EVE, BEN)
    game.do(seating.resign, "p-Eve")
    assert play.changes_from(game.table, seating.leave(game.table, "p-Eve", False), game.now, 1)[0][1].players == set()
    with refused("too_many_actions"):
        play.changes_from(game.table, seating.claim(game.table, "p-Fay", [game.key(1)]), game.now, 1)


def test_nobody_slips_out_of_a_listed_game_or_has_a_stronger_bot_play_it(refused):
    game = Game(EVE, OPEN, start="when_full", **LISTED)
    with refused("listed_and_waiting"):
        game.do(seating.leave, "p-Eve", True)
    game.do(seating.sit, "p-Fay", "Fay", 40)
    with refused("listed_and_playing"):
        game.do(seating.leave, "p-Fay", False)
    with refused("clock_decides"):
        game.do(seating.give_to_bot, "p-Eve", 1, "easy", Presence(), None)
    game.do(seating.give_to_bot, "p-Fay", 1, "hard", Presence(), None)
    assert game.table.seats[1].bot == seating.STAND_IN


def rated(*seats, edition="standard", docks=None, head_start=None, **options):
    game = Game(*seats, position=Position.new(2, edition, None, docks, head_start), **LISTED | options)
    game.do(seating.resign, "p-Eve")
    assert Listing.of(game.table).summary["rated"] == bool(places(game.table))
    return bool(places(game.table))


def test_only_a_listed_game_between_players_on_equal_terms_is_rated():
    assert rated(EVE, FAY) and rated(EVE, FAY, edition="raid", docks=["c1", "c5"], head_start=[0, 0])
    assert not any(rated(EVE, other) for other in (BEN, EASY))
    another_goal = {"extends": "standard", "name": "standard", "tokens": {"win": 1}}
    unequal = [{"listed": False}, {"hints": (1,)}, {"head_start": [0, 1]}, {"docks": ["c1", "a5"]}]
    assert [each for each in [*unequal, {"edition": another_goal}] if rated(EVE, FAY, **each)] == []


def test_a_claimed_seat_a_stopped_game_and_a_rematch_are_not_rated():
    claimed, stopped = Game(EVE, BEN, **LISTED), Game(EVE, FAY, **LISTED)
    claimed.do(seating.claim, "p-Fay", [claimed.key(1)])
    claimed.do(seating.resign, "p-Fay")
    stopped.do(lambda _: [Ended(result=Result(winner=None, reason="stopped"))])
    assert places(claimed.table) == places(stopped.table) == []
    assert not opening.next_table(stopped.table, "next", False, stopped.now)[0].options.listed


@pytest.mark.parametrize(("resigns", "ranks"), [("p-Gil", [WON, LOST, RESIGNED]), ("p-Eve", [RESIGNED, LOST, LOST])])
def test_whoever_resigned_is_last_even_if_their_stand_in_wins(resigns, ranks):
    game = Game(EVE, FAY, GIL, position=about_to_win(3), **LISTED)
    game.do(seating.resign, resigns)
    game.click("move ggop", "g board")
    summary = Listing.of(game.table).summary
    assert [place.rank for place in places(game.table)] == ranks
    assert (summary["result"].winner, "resigned" in summary["seats"][0]) == (0, resigns == "p-Eve")


def test_a_rematch_keeps_each_player_and_bot_and_the_maker():
    game = Game(EVE, EASY, {"bot": "hard"}, maker="p-Fay")
    table, _ = opening.next_table(game.table, "next", False, game.now)
    assert [seat.bot or seat.player for seat in table.seats] == ["easy", "hard", "p-Eve"]
    assert table.is_host("p-Fay")


@pytest.mark.parametrize("blank", ["\u200b", "\u3164", "   ", "\u2800\ufe0f", "\u202e\u00a0"])
def test_a_name_that_shows_as_nothing_gets_the_default(blank):
    game = Game({"name": blank}, OPEN)
    game.do(seating.sit, "p-Eve", checked_name(blank, 40), 40)
    assert names(game.table) == ["Player 1", "Player 2"]


@pytest.mark.parametrize("name", ["שרה", "Ada\u202e", "👩\u200d🚀", "\U0001fae9", "."])
def test_any_other_name_stays_as_typed(name):
    assert SeatRequest(name=name).wanted(40).name == name


def test_guests_whose_names_look_alike_are_numbered_within_the_limit():
    game = Game(ADA, OPEN, OPEN, OPEN)
    for number, name in enumerate(["ada", "A\u200bda", "Adam"]):
        game.do(seating.sit, f"p-{number}", name, 5)
    assert names(game.table) == ["Ada", "ada 2", "A\u200bd 2", "Adam"]


def brought_in(maker, **changes):
    return replays.bring_in(json.dumps(RECORD | changes).encode(), 20_000, 40, maker).table


def test_a_saved_games_names_are_held_to_the_one_limit():
    table = brought_in(
        opening.Maker(Game(ADA, BEN).now), seats=[{"name": "x" * 200}, {"name": "\u3164"}, {"bot": "y" * 41}]
    )
    assert names(table) == ["x" * 39 + "…", "Player 2", "y" * 39 + "…"]


def test_the_own_screen_opens_a_saved_game_as_the_same_table_each_time():
    now = Game(ADA, BEN).now
    own = opening.Maker(now, Keyring(b"secret"))
    assert brought_in(own).id == brought_in(own).id != brought_in(own, seats=[ADA] * 3).id
    assert brought_in(opening.Maker(now)).id != brought_in(opening.Maker(now)).id


def test_playing_on_uses_the_chosen_bot_and_takes_no_earned_token_for_a_head_start():
    game, record = Game(ADA, EASY, EASY), Record.from_dict(RECORD)
    fork = replays.fork(game.table, record, len(record.actions) - 1, 0, "hard", opening.Maker(game.now)).table
    assert [seat.bot for seat in fork.seats] == [None, "hard", "hard"]
    assert (any(Listing.of(fork).summary["tokens"]), fork.head_start) == (True, [0, 0, 0])

"""Home: the games that wait, the ladder and the scores."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from spacemaze import bots
from tests.browser.friends import about_to_win, pair
from tests.support.positions import drawn
from tests.support.server import Server, prepare_table, wait_for

RECORD = Path(__file__).parent.parent / "fixtures" / "record-1.json"


def win(screen):
    screen.sit(about_to_win())
    screen.perform("g board")
    expect(screen("dialog.ending")).to_be_visible()


@pytest.mark.server
def test_a_form_whose_code_comes_late_does_not_open_on_another_screen(screen):
    held = []
    screen.visit().page.route("**/forms/new_game.js", lambda route: held.append(route))
    screen.button("new-game")
    wait_for(lambda: screen.page.evaluate("true") and held)  # only a call to the browser lets the route be handled
    screen.visit("rules")
    held[0].continue_()
    screen.page.evaluate(
        "address => import(address).then(() => new Promise(requestAnimationFrame))", held[0].request.url
    )
    expect(screen("dialog")).to_have_count(0)


@pytest.mark.server
def test_home_learns_without_a_reload_that_it_is_your_turn_and_counts_it(open_screen):
    ada, boris = pair(open_screen, turn_seconds=7200)
    boris.page.evaluate("void (navigator.setAppBadge = async (count) => { window.badge = count; })")
    boris.visit()
    expect(boris(".going")).to_contain_text("Ada’s turn")
    ada.perform("skip g2")
    expect(boris(".your-turn")).to_contain_text("Your turn, 119 min left")
    expect(boris.page).to_have_title("(1) Your turn · Space Maze")
    assert boris.page.evaluate("badge") == 1
    ada.visit().button("delete")
    expect(ada("dialog")).to_contain_text("you will resign it")
    ada.button("agree")
    expect(ada("[data-game]")).to_have_count(0)
    expect(boris(".scores li")).to_have_text("Against Ada: you won 1, lost 0")
    boris.press(".finished .games a")
    expect(boris('dialog.ending [data-id="rematch"]')).to_be_visible()


@pytest.mark.server
def test_chat_and_a_takeback_are_marked_on_home_and_at_the_table_until_they_are_read(open_screen):
    ada, boris = pair(open_screen)
    table = {"table": boris.table_id}
    boris.visit()
    ada.perform("skip g2")
    ada.button("undo")
    ada.ask("say", table, text="May I?")
    expect(boris(".games .mark")).to_have_text(["Takeback asked", "New message"])
    boris.press(".games a")
    boris.button("allow")
    expect(boris(".log .badge")).to_have_text("1")
    with boris.page.expect_response("**/read_chat"):
        boris.button("chat")
    expect(boris.visit()(".going")).to_contain_text("Ada’s turn")
    expect(boris(".games .mark")).to_have_count(0)


@pytest.mark.pocket
def test_a_win_moves_you_up_the_ladder_and_any_rival_can_be_played(screen):
    win(screen)
    screen.visit()
    above = bots.LADDER[bots.LADDER.index("easy") + 1]
    expect(screen(".ladder [aria-current=step]")).to_have_attribute("data-rival", above)
    expect(screen(".ladder .beaten")).to_have_count(1)
    expect(screen('[data-rival="easy"] small')).to_have_text("1 : 0")
    screen.button("play-now")
    screen.ready()
    assert screen.state()["seats"][1] == {"bot": above}
    screen.visit().press('[data-rival="hard"]')
    screen.button("play-rival")
    screen.ready()
    assert screen.state()["seats"][1] == {"bot": "hard"}


def test_a_head_start_shows_at_the_table_follows_into_a_rematch_and_is_said_at_the_ending_and_on_home(screen):
    screen.visit().button("new-game")
    screen.press("summary")
    screen('[name="lead-0"]').select_option("2")
    screen.button("start")
    expect(screen('.player[data-seat="0"] .lead')).to_have_text("head start 2")
    screen.from_menu("resign")
    screen.button("agree")
    expect(screen(".standings")).to_contain_text("began 2 tokens ahead")
    expect(screen(".uncounted")).to_contain_text("because it had a head start")
    screen.button("rematch")
    expect(screen('.player[data-seat="1"] .tokens')).to_have_accessible_name("2 of 3 tokens")
    expect(screen.visit()(".finished .games li")).to_contain_text("with a head start")


def test_a_saved_game_that_is_opened_twice_is_listed_once_and_no_seat_in_it_is_yours(screen):
    for _ in range(2):
        screen.visit()('[name="record"]').set_input_files(RECORD)
        expect(screen(".table.replay")).to_be_visible()
    expect(screen(".players")).not_to_contain_text("You")
    expect(screen.visit()(".finished .games li")).to_have_count(1)


@pytest.mark.server
def test_many_games_come_in_pages_and_a_damaged_one_is_marked_and_can_be_deleted(open_screen, tmp_path):
    with Server(tmp_path) as server:
        screen = open_screen(at=server)
        player = screen.ask("keep_player")["id"]
        seats = [{"name": "Ada", "player": player}, {"name": "Boris"}]
        tables = [prepare_table(server.database, drawn(), seats, maker=player) for _ in range(6)]
        with closing(sqlite3.connect(server.database.removeprefix("sqlite:///"))) as file, file:
            file.execute("update tables set listing = '{' where id = ?", [tables[0]["id"]])
        screen.visit()
        expect(screen('[data-id="more-turn"]')).to_have_text("Show more (2)")
        expect(screen(".your-turn li")).to_have_count(3)
        screen.press('.damaged [data-id="delete"]')
        screen.button("agree")
        expect(screen(".damaged")).to_have_count(0)
        screen.button("more-turn")
        expect(screen(".your-turn li")).to_have_count(5)
        screen.page.close()

"""Several people at one screen, and finding games again."""

import pytest
from playwright.sync_api import expect

from tests.browser.friends import invite, sit_down
from tests.browser.screen import ADA_AND_BORIS, PHONE
from tests.support.positions import drawn
from tests.support.server import Server, on_network

HANDS = (["left", "half"], ["slide"])


def test_open_hands_follow_the_turn(screen):
    screen.sit(drawn(hands=HANDS), ADA_AND_BORIS, hands="open")
    expect(screen(".card-title")).to_have_text(["Left", "Half"])
    screen.perform("skip g2")
    expect(screen(".card-title")).to_have_text(["Slide"])


def test_a_secret_hand_shows_only_when_its_player_asks(screen):
    screen.sit(drawn(hands=HANDS), ADA_AND_BORIS, hands="secret")
    screen.ready()
    expect(screen(".card")).to_have_count(0)
    screen.button("show-hand")
    screen.perform("left g2 a1")
    screen.says("Boris’s turn")
    expect(screen(".hand")).to_contain_text("Show Boris’s hand")
    screen.perform("skip p1")
    screen.says("Ada’s turn")
    expect(screen(".card")).to_have_count(0)


def test_a_reload_or_going_back_and_forward_keeps_the_position_and_hides_the_hand(screen):
    screen.visit()
    screen.sit(drawn(hands=HANDS), ADA_AND_BORIS, hands="secret")
    screen.perform("move ggop")
    screen.perform("g enter")
    for leave in (screen.page.reload, lambda: (screen.page.go_back(), screen.page.go_forward())):
        screen.button("show-hand")
        expect(screen(".card")).to_have_count(2)
        leave()
        expect(screen('[data-id="show-hand"]')).to_be_visible()
        expect(screen('[data-id="alien-g"]')).to_have_accessible_name("Green, 1 step")
        expect(screen(".log")).to_contain_text("Ada brought Green in at c1.")


@pytest.mark.parametrize("name", ["<img src=x>{deeds} O'Neil 👽 Алёна 李雷", ""])
def test_a_name_shows_as_typed_and_as_text(screen, name):
    screen.visit().button("new-game")
    screen('[name="who-1"]').select_option("here")
    screen('[name="name-0"]').fill(name)
    screen.button("start")
    shown = name or "Player 1"
    screen.says(f"{shown}’s turn")
    expect(screen(".player .name").first).to_have_attribute("title", shown)
    screen.button("no-card")
    screen.button("skip")
    expect(screen(".log b")).to_have_text(shown)
    screen.visit()
    expect(screen(".games .names > span").first).to_have_text(shown)
    expect(screen("img")).to_have_count(0)


def test_a_name_that_is_too_long_is_refused_and_the_form_keeps_it(screen):
    screen.visit().button("new-game")
    screen('[name="name-0"]').fill("x" * 500)
    screen.button("start")
    expect(screen(".failure")).to_contain_text("A name can have at most")
    expect(screen('[name="name-0"]')).to_have_value("x" * 500)
    screen.excuse("status of 4")


@pytest.mark.server
def test_plain_spacemaze_finds_its_games_on_a_new_port_with_nothing_stored_and_deletes_them(open_screen, tmp_path):
    with Server(tmp_path, plain=True) as server:
        first = open_screen(at=server).visit(f"me/{server.own_key}")
        first.button("play-now")
        first.ready()
        hand = first(".card-title").all_inner_texts()
        first.page.close()
        server.port = 0
        server.restart()

        second = open_screen(at=server).visit(f"me/{server.own_key}")
        second.press(".your-turn a")
        second.says("Your turn")
        expect(second(".card-title")).to_have_text(hand)
        second.visit().button("delete")
        second.button("agree")
        expect(second(".your-turn")).to_have_count(0)
        second.page.close()


def test_the_rules_are_one_click_from_the_table_and_say_what_is_ours(screen):
    screen.sit(drawn())
    screen.button("rules")
    expect(screen("dialog.rules")).to_contain_text("Our reconstruction, not the publisher’s")
    expect(screen("dialog.rules .card-list li")).to_have_count(9)


@pytest.mark.server
def test_one_button_lets_the_network_join_a_game_that_is_already_set_up(open_screen, tmp_path):
    with Server(tmp_path, plain=True, env=on_network(tmp_path)) as server:
        host, guest = open_screen(at=server), open_screen(PHONE, at=server)
        expect(host.visit(f"me/{server.own_key}")(".hero")).to_be_visible()
        invite(host)
        host.button("open-network")
        expect(host('[data-id="open-network"]')).to_have_count(0)
        link = host('[name="invitation"]').input_value()
        assert link.startswith("http://127.0.0.2:")
        sit_down(guest, link, "Boris")
        host.button("start")
        guest.says("Waiting for Player 1")
        for screen in (host, guest):
            screen.page.close()


def test_a_solo_games_menu_has_nothing_about_other_people(screen):
    screen.sit(drawn())
    screen.button("menu")
    expect(screen(".menu-items > *")).to_have_text(["Home", "Rules", "Log", "Replay", "Resign", "Player"])
    expect(screen('[name="push"], [name="notify"]')).to_have_count(0)

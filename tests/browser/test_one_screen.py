"""Several people at one screen, and finding games again."""

import pytest
from playwright.sync_api import expect

from spacemaze.rules.editions.file import read_edition
from tests.browser.screen import ADA_AND_BORIS
from tests.support.positions import drawn
from tests.support.server import Server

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


@pytest.mark.parametrize("name", ["<img src=x onerror=alert(1)>", "Алёна", "李雷", "O'Neil 👽", "{deeds}", ""])
def test_a_name_shows_as_typed_and_as_text(screen, name):
    screen.visit().button("new-game")
    screen('[name="who-1"]').select_option("here")
    screen('[name="name-0"]').fill(name)
    screen.button("start")
    shown = name or "Player 1"
    screen.says(f"{shown}’s turn")
    expect(screen(".player .name").first).to_have_text(shown)
    screen.button("no-card")
    screen.button("skip")
    expect(screen(".log b")).to_have_text(shown)
    screen.visit()
    expect(screen(".games bdi").first).to_have_text(shown)
    expect(screen("img")).to_have_count(0)


def test_a_name_that_is_too_long_is_refused_and_the_form_keeps_it(screen):
    screen.visit().button("new-game")
    screen('[name="name-0"]').fill("x" * 500)
    screen.button("start")
    expect(screen(".failure")).to_contain_text("A name can have at most")
    expect(screen('[name="name-0"]')).to_have_value("x" * 500)
    screen.excuse("status of 4")


def test_plain_spacemaze_finds_its_games_on_a_new_port_with_nothing_stored_and_deletes_them(open_screen, tmp_path):
    with Server(tmp_path, plain=True) as server:
        first = open_screen(at=server).visit()
        first.button("play-now")
        first.ready()
        hand = first(".card-title").all_inner_texts()
        first.page.close()
        server.port = 0
        server.restart()

        second = open_screen(at=server).visit()
        second.press(".going a")
        second.says("Your turn")
        expect(second(".card-title")).to_have_text(hand)
        second.visit().button("delete")
        second.button("agree")
        expect(second(".going")).to_have_count(0)
        second.page.reload()
        expect(second(".finished")).to_be_visible()
        assert second.page.evaluate("fetch('ui/own_tables', {method: 'POST'}).then(answer => answer.json())") == []


def test_the_rules_are_one_click_from_the_table_and_say_what_is_ours(screen):
    screen.sit(drawn())
    screen.button("rules")
    expect(screen("dialog.rules")).to_contain_text("Our reconstruction, not the publisher’s")
    expect(screen("dialog.rules .card-list li")).to_have_count(9)


def test_an_uploaded_edition_shows_its_values_and_is_played_to_the_end(screen):
    def upload(text):
        file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        screen('[name="edition-file"]').set_input_files(file)

    screen.visit().button("new-game")
    screen.press("summary")
    upload('extends = "standard"\n[tokens]\nwinn = 1\n')
    expect(screen(".failure")).to_contain_text("winn")
    screen.excuse("status of 422")
    upload(
        'extends = "standard"\nname = "Ours"\n[tokens]\nwin = 1\n'
        '[cards.dash]\ntitle = "<b>Спринт</b>"\ncost = 5\nsteps = 3\n'
    )
    expect(screen('[name="cards.dash.steps"]')).to_have_value("3")
    screen('[name="hand.start"]').fill("2")
    screen.button("start")
    screen.says("Your turn")
    expect(screen(".hand header")).to_contain_text("2 cards")
    screen.button("rules")
    expect(screen("dialog.rules")).to_contain_text("The first to get 1 token wins")
    expect(
        screen(
            ".card-list li",
        ).filter(has_text="<b>Спринт</b> needs 5+")
    ).to_contain_text("gets 3 steps")
    screen.button("close")
    screen.play_to_the_end()
    state = screen.state()
    assert (state["result"]["reason"], state["view"]["edition"]["cards"]["dash"]["cost"]) == ("tokens", 5)


def test_edited_numbers_are_checked_renamed_remembered_and_saved_as_a_file(screen):
    edition, cost = screen('[name="edition"]'), screen('[name="cards.dash.cost"]')
    screen.visit().button("new-game")
    edition.select_option("heist")
    screen.press("summary")
    cost.fill("9")
    expect(screen("dialog")).not_to_contain_text("The boxed game’s ending")
    screen.press("summary")
    screen.button("start")
    expect(screen(".failure")).to_have_text("Dash: Cost: 9 is not a whole number from 1 to 6.")
    expect(cost).to_be_focused()
    screen.excuse("status of 422")
    cost.fill("5")
    expect(screen(".failure")).to_be_empty()
    screen.button("start")
    screen.ready()
    played = screen.state()["view"]["edition"]
    assert (played["name"], played["cards"]["dash"]["cost"]) == ("heist (edited)", 5)

    screen.visit().button("new-game")
    edition.select_option(label="Heist (edited)")
    screen.press("summary")
    with screen.page.expect_download() as saved:
        screen.button("save-edition")
    assert read_edition(saved.value.path().read_bytes()).to_dict() == played


def test_under_plain_spacemaze_an_invitation_opened_in_another_browser_makes_a_guest(open_screen, tmp_path):
    with Server(tmp_path, plain=True) as server:
        host, guest = open_screen(at=server).visit(), open_screen(at=server)
        host.button("invite")
        host.button("start")
        guest.page.goto(host('[name="invitation"]').input_value())
        guest.button("sit")
        host.button("start")
        guest.says("Waiting for Player 1")
        for screen in (host, guest):
            screen.page.close()

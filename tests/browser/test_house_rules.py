"""A whole edition in the form. A person's own work is never overwritten."""

import re

import pytest
from playwright.sync_api import expect

from spacemaze.rules.editions.file import read_edition
from spacemaze.rules.editions.loading import load_edition
from tests.browser.friends import sit_down
from tests.browser.screen import ADA_AND_BORIS, PHONE
from tests.support.positions import drawn

STANDARD = load_edition("standard").to_dict()


def open_form(screen, *sections, door="new-game"):
    screen.visit().button(door)
    screen.button("house-rules")
    for section in sections:
        screen.press(f'[data-id="{section}"] > summary')


def fill(screen, values):
    for name, value in values.items():
        screen(f'[name="{name}"]').fill(str(value))


def save(screen):
    screen.button("keep-edition")
    expect(screen("dialog.house-rules")).to_have_count(0)


def upload(screen, text):
    file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    screen('[name="edition-file"]').set_input_files(file)


@pytest.mark.server
def test_an_edition_with_a_new_card_and_two_switches_is_built_on_a_phone_saved_and_played_with_a_guest(open_screen):
    host, guest = open_screen(PHONE), open_screen()
    open_form(host, "rules", "cards", "move_die", "tiles", "docks", door="invite")
    host.press('[name="rules.hub_doors"][value="open"]')
    host.press('[name="rules.boarding_steps"][value="1"]')
    host.card("slide")
    host.button("remove-card")
    host.button("add-card")
    host('[name="cards.card_1.effect"]').select_option("slide")
    # With so many copies, a hand with none is out of the question.
    card = {"title": "<i>Quake</i>", "cost": 1, "count": 460, "text": "The floor gives way."}
    fill(host, {"name": "Quakes"} | {f"cards.card_1.{key}": value for key, value in card.items()})
    expect(host(".preview")).to_contain_text("the other end. The floor gives way.")
    host.press('[data-id="numbers"] > summary')
    fill(host, {"hand.start": 20, "hand.limit": 20})
    host.button("add-face")
    host('[name="feet-g"]').select_option("3")
    host.button("tile-23")
    host.press('[name="door-e"][value="r"]')
    host('[name="docks.2.1"]').select_option("e5")
    with host.page.expect_download() as saved:
        host.button("save-edition")
    save(host)
    host.button("start")

    link = host('[name="invitation"]').input_value()
    guest.page.goto(link)
    for difference in ("Any alien may walk into", "Boarding costs one", "no Slide card", "<i>Quake</i> is a new card"):
        expect(guest(".differences")).to_contain_text(difference)
    sit_down(guest, link, "Boris")
    host.button("start")
    host.ready()
    host.card("card_1")
    expect(host(".about")).to_contain_text("The floor gives way.")
    host.cell("a1")
    host.button("confirm")
    expect(guest(".log")).to_contain_text("played <i>Quake</i>: ")
    guest.button("rules")
    expect(guest("dialog .differences")).to_contain_text("The move die has other faces.")

    played = host.state()["view"]["edition"]
    assert read_edition(saved.value.path().read_bytes()).to_dict() == played
    assert played["rules"] == {"boarding_steps": 1, "hub_doors": "open"}
    assert (played["move_die"][-1], played["tiles"][-1], played["docks"]["2"]) == ("gggop", "brbb", ["c1", "e5"])


def test_two_sets_of_rules_are_both_kept_and_a_name_is_not_taken_twice(screen):
    for limit in (5, 6):
        open_form(screen, "numbers")
        fill(screen, {"hand.limit": limit})
        save(screen)
        screen('[name="edition"]').select_option("standard")
        screen.button("close")
    open_form(screen)
    fill(screen, {"name": "My rules"})
    screen.button("keep-edition")
    expect(screen(".house-rules .failure")).to_contain_text("Another edition has this name")
    assert {kept["name"]: kept["hand"]["limit"] for kept in screen.stored("editions")} == {
        "My rules": 5,
        "My rules 2": 6,
    }


def test_another_goal_for_one_game_leaves_the_saved_rules_alone(screen):
    open_form(screen)
    save(screen)
    screen.press('[name="tokens"][value="1"]')
    screen.button("start")
    screen.ready()
    assert (screen.state()["view"]["edition"]["tokens"]["win"], screen.stored("editions")[0]["tokens"]["win"]) == (1, 3)


@pytest.mark.parametrize(
    ("values", "marked", "words"),
    [
        ({"cards.dash.cost": 9}, "cards.dash.cost", "Dash, Needs a die of: 9 is not a whole number from 1 to 6."),
        ({"tokens.delivery": 0}, "tokens.delivery", "Tokens for a grab and for a delivery: "),
        ({"cards.dash.count": 499}, "cards.dash.count", "Cards: "),
    ],
)
def test_a_fault_marks_its_fields_and_is_told_in_their_words(screen, values, marked, words):
    open_form(screen, "numbers", "cards")
    screen.card("dash")
    fill(screen, values)
    screen.button("keep-edition")
    expect(screen(".house-rules .failure")).to_contain_text(words)
    expect(screen(".house-rules .failure")).not_to_contain_text("edition.")
    expect(screen(f'[name="{marked}"]')).to_have_attribute("aria-invalid", "true")
    screen.excuse("status of 422")


@pytest.mark.pocket
def test_a_file_is_checked_listed_beside_its_namesake_and_played(screen):
    screen.visit().button("new-game")
    upload(screen, 'extends = "standard"\n[tokens]\nwinn = 1\n')
    expect(screen(".failure")).to_contain_text("winn")
    screen.excuse("status of 422")
    for steps, name in ((4, "Ours"), (3, "Ours 2")):
        upload(screen, f'extends = "standard"\nname = "Ours"\n[cards.dash]\ntitle = "<b>Спринт</b>"\nsteps = {steps}\n')
        expect(screen('[name="edition"]')).to_have_value(f"own/{name}")
    screen.button("start")
    screen.ready()
    screen.button("rules")
    expect(screen(".card-list li").filter(has_text="<b>Спринт</b> needs 3+")).to_contain_text("gets 3 steps")


def test_what_the_first_release_kept_as_raid_stays_in_the_list_and_is_never_shown_as_ours(screen):
    screen.visit("rules").store("editions", [STANDARD | {"name": "raid", "aliens_per_tile": 3}])
    screen.visit().button("new-game")
    screen('[name="edition"]').select_option(label="Raid")
    expect(screen("dialog")).to_contain_text("Our own variant")
    screen('[name="edition"]').select_option(label="raid (own rules)")
    expect(screen("dialog")).not_to_contain_text("Our own variant")
    screen.button("start")
    screen.ready()
    assert screen.state()["view"]["edition"]["aliens_per_tile"] == 3
    expect(screen.visit()(".your-turn")).to_contain_text("raid (own rules)")


def test_a_hint_names_a_custom_card_by_its_title(screen):
    cards = STANDARD["cards"] | {"zz": {"title": "Sprint", "cost": 1, "count": 1, "effect": "dash", "steps": 3}}
    edition = STANDARD | {"name": "ours", "cards": cards}
    so_far = ["move ggop", "end", "skip p1"]
    screen.sit(
        drawn("0g:c3", (["zz"], []), carrier="0g", tokens=(2, 0), edition=edition, then=so_far),
        ADA_AND_BORIS,
        mine=[0],
        hints=(0,),
    )
    screen.ready()
    screen.button("hint")
    expect(screen(".decision")).to_contain_text("Sprint")
    expect(screen(".decision")).not_to_contain_text("zz")


@pytest.mark.pocket
def test_rules_are_tried_beside_the_standard_ones_until_that_is_stopped(screen):
    open_form(screen, "numbers")
    fill(screen, {"tokens.win": 1})
    screen.button("try-rules")
    expect(screen(".trial progress")).to_be_visible()
    expect(screen(".trial tbody tr").first).to_contain_text(re.compile("Games[1-9]"))
    screen.button("stop-trial")
    expect(screen(".trial th")).to_contain_text(["These rules", "Standard", "Games", "Rounds", "Not over after 100"])
    fill(screen, {"tokens.win": 2})
    expect(screen(".trial")).to_contain_text("The rules have changed since this trial.")

"""The end of a game."""

import pytest
from playwright.sync_api import expect

from spacemaze import bots
from tests.browser.friends import about_to_win
from tests.browser.screen import PHONE
from tests.support.positions import drawn

HEAR = """window.notes = [];
    OscillatorNode = class extends OscillatorNode {
        constructor(audio, note) { super(audio, note); notes.push(note.frequency); } };"""
WIDER_THAN_ITS_BOX = "all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.className)"


def last_notes_rise(screen):
    notes = screen.page.evaluate("notes")
    return notes[-1] > notes[-3]


@pytest.mark.pocket
def test_a_win_tells_its_story_moves_you_up_and_offers_the_next_rival(open_screen):
    screen = open_screen(sound=True)
    screen.page.add_init_script(HEAR)
    screen.sit(drawn("0g:c2 0p:c2 1o:c2", carrier="1o", tokens=(2, 0), then=["move ggpp"]))
    for action in ("g grab", "g give p", "p board"):
        screen.perform(action)
    expect(screen(".won .portrait")).to_have_count(3)
    expect(screen(".tale")).to_contain_text("The game’s one robbery was yours.")
    assert screen(".tale li").count() <= 2
    expect(screen(".ladder-move")).to_contain_text("You move up the ladder!")
    assert last_notes_rise(screen)
    screen.button("next-rival")
    expect(screen('.player[data-seat="1"]')).to_contain_text("Level 2 of")
    assert screen.state()["seats"][1] == {"bot": bots.LADDER[1]}


def test_no_button_of_the_ending_changes_once_it_is_shown(open_screen):
    screen, held = open_screen(PHONE), {}
    screen.sit(about_to_win())
    for name in ("ending", "highlights"):
        screen.page.route(f"**/ui/tables/*/{name}*", lambda route, _, name=name: held.update({name: route}))
    screen.perform("g board")
    expect(screen(".won")).to_be_visible()
    buttons, places = screen("dialog :is(button, a)"), "all => all.map(each => [each.textContent, each.offsetTop])"
    expect(buttons).to_have_count(1)
    dialog = screen("dialog").bounding_box()
    while len(held) < 2:
        screen.page.evaluate("0")  # lets Playwright hand over the requests
    held["ending"].continue_()
    expect(screen("dialog .main")).to_have_text("Play Lepus")
    shown = buttons.evaluate_all(places)
    with screen.page.expect_response("**/highlights*"):
        held["highlights"].continue_()
    assert (buttons.evaluate_all(places), screen("dialog").bounding_box()["height"]) == (shown, dialog["height"])


def test_a_loss_looks_and_sounds_different(open_screen):
    screen = open_screen(sound=True)
    screen.page.add_init_script(HEAR)
    screen.sit(drawn("1g:c5", carrier="1g", tokens=(0, 2)))
    screen.perform("skip g2")
    expect(screen("dialog.ending h2")).to_have_text("Nova wins this one.")
    expect(screen(".lost .portrait")).to_have_count(3)
    expect(screen(".ladder-move")).to_contain_text("Your rung stays the same")
    expect(screen("dialog .main")).to_have_text("Rematch")
    assert not last_notes_rise(screen)


def test_on_a_phone_the_longest_name_fits_the_ending_and_home(open_screen):
    screen = open_screen(PHONE)
    screen.sit(drawn(), [{"name": "Ada"}, {"name": "W" * 40}], mine=[0])
    screen.from_menu("resign")
    screen.button("agree")
    expect(screen("dialog.ending")).to_contain_text("you won 0, lost 1")
    assert screen("dialog.ending, dialog.ending > div").evaluate_all(WIDER_THAN_ITS_BOX) == []
    expect(screen.visit()(".finished .games li")).to_be_visible()
    assert screen.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_on_a_phone_the_review_has_the_whole_screen(open_screen):
    screen = open_screen(PHONE)
    screen.sit(about_to_win())
    screen.perform("g board")
    screen.button("review")
    expect(screen(".whole-review .graph")).to_be_in_viewport(ratio=1)
    expect(screen(".whole-review table")).to_be_in_viewport(ratio=1)
    screen.button("close")
    assert screen.misfits() == []

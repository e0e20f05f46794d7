import re

import pytest
from playwright.sync_api import expect

from spacemaze import View, bots
from spacemaze.missions.journey import missions
from tests.browser.exercises import LESSONS, play_out
from tests.browser.screen import ADA_AND_BOT, PHONE
from tests.support.positions import drawn
from tests.support.server import wait_for
from tests.support.tables import about_to_win

OVER_THE_BOARD = """() => {
    const [one, other] = ['.talk', '.frame'].map((part) => document.querySelector(part).getBoundingClientRect());
    return one.bottom > other.top && one.top < other.bottom && one.right > other.left && one.left < other.right;
}"""


def play_without_cards(screen):
    """As `easy` would. The page takes the numbered dice."""

    def own_view():
        return View.from_dict(screen.ask("own_view", {"table": screen.table_id}))

    while screen.ready():
        view = own_view()
        legal = [str(action) for action in view.legal_actions()]
        if moves := [action for action in legal if not action.startswith("skip") and not action.endswith("display")]:
            action = str(bots.create("easy", seed=1).choose(view))
            screen.perform(action if action in moves else "end" if "end" in moves else moves[0])
            wait_for(lambda before=view: own_view() != before)


@pytest.mark.pocket
def test_one_button_takes_a_newcomer_through_two_lessons_to_a_game_whose_stars_are_kept(open_screen):
    phone = open_screen(PHONE, language="ru").visit()
    expect(phone(".home .main")).to_have_count(1)
    expect(phone(".door")).to_have_count(4)
    expect(phone(".ladder")).to_have_count(0)
    phone.button("continue")
    for name in ("enter", "mix"):
        expect(phone.page).to_have_url(re.compile(f"#/missions/{name}$"))
        expect(phone(".coach:not(.done)")).to_be_attached()
        lesson = next(each for each in LESSONS if each["id"] == name)
        play_out(phone, lesson, lesson["solutions"][0])
        phone.button("next")
    expect(phone(".briefing")).to_contain_text("хватит одной доставки")
    phone.button("start")
    phone.ready()
    expect(phone(".mission-terms")).to_contain_text("хватит одной доставки")
    table = phone.table_id

    phone.visit().page.reload()
    phone.button("continue")
    expect(phone.page).to_have_url(re.compile(table))
    play_without_cards(phone)
    expect(phone('.ending [data-id="try-again"]')).to_be_visible()
    earned = phone(".ending .result .earned").count()
    phone.press('.ending a[href="#/missions"]')
    phone.page.reload()
    expect(phone("[data-mission]")).to_have_count(len(missions()))
    expect(phone('[data-mission="first"] .earned')).to_have_count(earned)
    expect(phone(".way .done")).to_have_count(2 + bool(earned))


def test_a_hint_asks_before_it_costs_the_last_star_and_starting_again_brings_it_back(screen):
    screen.visit("missions").press('[data-mission="turns"]')
    screen.button("start")
    screen.ready()
    table = screen.table_id
    screen.button("hint")
    expect(screen("dialog")).to_contain_text("gives up the last star")
    screen.button("agree")
    expect(screen('[data-id="follow"]')).to_be_visible()
    expect(screen(".mission-terms .missed")).to_contain_text("with no hint")
    expect(screen(".mission-terms")).to_contain_text("This game had a hint")
    expect(screen('[data-id="analysis"]')).to_have_count(0)
    screen.from_menu("start-again")
    with screen.page.expect_response(re.compile("/resign")):
        screen.button("agree")
    expect(screen(".mission-terms .open")).to_have_count(3)
    assert [game["id"] for game in screen.ask("games", finished=0)["games"]] == [screen.table_id] != [table]
    screen.page.go_back()
    expect(screen(".ending")).to_contain_text("This game was given up.")


def test_the_map_marks_a_duel_that_is_under_way_and_goes_on_with_it(screen):
    screen.visit("missions/lepus").button("start")
    screen.ready()
    table = screen.table_id
    expect(screen.visit("missions")('[data-duel="lepus"]')).to_contain_text("Under way")
    screen.press('[data-duel="lepus"]')
    expect(screen('[data-id="start"]')).to_have_text("Continue")
    screen.button("start")
    expect(screen.page).to_have_url(re.compile(table))


def test_the_review_of_a_mission_with_a_last_round_says_what_its_chances_are_of(screen):
    screen.sit(about_to_win(), mission=missions()["lastchance"].terms)
    screen.perform("move ggop")
    screen.perform("g board")
    screen.button("review")
    expect(screen(".whole-review")).to_contain_text("not of completing the mission")


def test_the_map_opens_at_the_next_step(open_screen):
    phone = open_screen(PHONE)
    table = phone.sit(about_to_win(), mission=missions()["swaps"].terms)
    phone.perform("move ggop")
    phone.perform("g board")
    expect(phone('.ending [data-id="next"]')).to_have_text("Next: Stock up on cards")
    expect(phone.visit()(f'[data-game="{table["id"]}"]')).to_contain_text("Mission complete! 3 stars")
    expect(phone.visit("missions")('[data-lesson="stock"][aria-current]')).to_be_in_viewport()


def test_a_step_whose_code_did_not_come_opens_at_the_next_try(screen):
    screen.visit().page.route("**/journey/screens.js", lambda route: route.abort())
    screen.button("continue")
    expect(screen("h1")).to_contain_text("cannot be reached")
    screen.page.unroute("**/journey/screens.js")
    screen.press("main a.main")
    screen.button("continue")
    expect(screen(".coach h2")).to_have_text("Lesson: Into the maze")
    screen.excuse("ERR_FAILED")


def test_a_step_that_does_not_exist_says_so(screen):
    expect(screen.visit("missions/nonesuch")("h1")).to_have_text("There is no such page.")


def test_a_rule_is_told_when_it_first_matters_and_a_rival_answers_beside_the_board_unless_turned_off(open_screen):
    phone = open_screen(PHONE).visit()
    phone.store("practice", {"walk": 3})
    phone.sit(drawn("0g:c2 1g:c2", ([], []), carrier="1g"), ADA_AND_BOT)
    phone.perform("move ggop")
    expect(phone(".note")).to_contain_text("you can take the artifact from it")
    phone.perform("g grab")
    expect(phone(".talk")).to_have_text("Nova: Hey, you can do that?")
    expect(phone(".player .captain.startled")).to_be_visible()
    assert not phone.page.evaluate(OVER_THE_BOARD)
    phone.button("undo")
    expect(phone(".talk")).to_have_count(0)
    phone.button("menu")
    phone.press('[name="talk"]')
    phone.button("close")
    phone.perform("g grab")
    expect(phone(".player .captain.startled")).to_be_visible()
    expect(phone(".talk")).to_have_count(0)

"""The table fits the screens and the fonts that people really have, at its fullest and in both languages.

A moment is reached once, and the screen is then resized and reworded in place, as that is far cheaper.
"""

import random
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from spacemaze import Position
from spacemaze.rules.editions.loading import load_edition
from tests.browser.exercises import open_daily, puzzle_of
from tests.browser.screen import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE, TABLET, ZOOMED
from tests.browser.tour import RECORD, crowded

FONTS = ["DejaVu Sans", "Roboto"]
LARGE_PHONE = {"viewport": {"width": 430, "height": 740}}
TABLET_SIDEWAYS = {"viewport": {"width": 1024, "height": 700}}
# Russian in DejaVu Sans is the widest text, and English in Roboto the narrowest.
LOOKS = [("en", "Roboto"), ("en", "DejaVu Sans"), ("ru", "Roboto"), ("ru", "DejaVu Sans")]
EXTREMES, WIDEST = LOOKS[::3], LOOKS[3:]
# Each screen, with the least width of its maze for two players and for more. The order spares changes of language.
SIZES = [
    (ZOOMED, WIDEST, 290, 265),
    (TABLET, WIDEST, 630, 595),
    (TABLET_SIDEWAYS, WIDEST, 590, 540),
    (DESKTOP, WIDEST, 490, 490),
    (SIDEWAYS, EXTREMES[::-1], 295, 295),
    (LARGE_PHONE, EXTREMES, 390, 355),
    (SMALL_PHONE, EXTREMES[::-1], 305, 275),
    (PHONE, LOOKS, 340, 310),
]
SEATS = [{"name": "Александра Петровна"}, {"name": "Константин"}, {"name": "Борис"}, {"bot": "hard"}]
LONGEST_TITLES = ["half", "warp", "spin", "right", "slide", "swap", "beam"]

INSTALLED = """font => {
    const pen = document.createElement('canvas').getContext('2d');
    const width = (family) => ((pen.font = `40px ${family}`), pen.measureText('Space Maze').width);
    return width(`"${font}", monospace`) !== width('monospace');
}"""
MEASURE = """async (looks) => {
    const part = (path) => import(new URL(path, document.querySelector('script[type=module]').src));
    const { settings } = await part('lib/settings.js');
    const { loadLanguage } = await part('text/words.js');
    const { redraw } = await part('lib/dom.js');
    const found = [];
    for (const [language, font] of looks) {
        document.body.style.fontFamily = font;
        if (settings.language !== language) {
            settings.language = language;
            await loadLanguage();
        }
        await redraw();
        const { x, y, width } = document.querySelector('.frame').getBoundingClientRect();
        found.push({ look: `${language}, ${font}`, faults: (MISFITS)(), maze: [x, y, width].map(Math.round) });
    }
    return found;
}""".replace("MISFITS", (Path(__file__).parent / "fit.js").read_text().rstrip(";\n"))


def check(screen, moments):
    """`moments` yields each one's name while it shows. The maze must not move while the first word is the same."""
    fonts = [font for font in FONTS if screen.page.evaluate(INSTALLED, font)]
    faults, places = [], {}
    for moment in moments:
        two = screen(".table").get_attribute("data-seats") == "2"
        # It is laid out just the same, and painting it at each size would take most of the time.
        screen.page.evaluate("document.documentElement.style.opacity = 0")
        for device, looks, for_two, for_more in SIZES:
            screen.page.set_viewport_size(device["viewport"])
            size = "{width} by {height}".format(**device["viewport"])
            for seen in screen.page.evaluate(MEASURE, [look for look in looks if look[1] in fonts]):
                if seen["maze"][2] < (for_two if two else for_more):
                    seen["faults"].append(f"the maze is {seen['maze'][2]} wide")
                if seen["maze"] != places.setdefault((moment.split()[0], size), seen["maze"]):
                    seen["faults"].append("the maze has moved")
                faults += [f"{moment}, {size}, {seen['look']}: {fault}" for fault in seen["faults"]]
    assert not faults, "\n".join(faults)
    if fonts != FONTS:
        pytest.skip(f"Checked only in {fonts}. On Debian, install fonts-dejavu-core and fonts-roboto-unhinted.")


def a_turn(screen, players):
    position = crowded(players, LONGEST_TITLES)
    screen.sit(position, SEATS[:players], hands="open", hints=(0,), turn_seconds=3000)
    screen.ready()
    yield "game picking"
    # These moments are alike for any number of players, and four leave the least room.
    if players == 4:
        yield from looking_ahead(screen)
    screen.perform("move ggop")
    expect(screen('[data-id="board"]')).to_be_visible()
    screen.cell("e5")
    expect(screen(".toast p")).to_be_visible()
    yield "game every deed and a refusal"


def looking_ahead(screen):
    screen.card("slide")
    screen.cell("b2")
    expect(screen(".changes").first).to_be_visible()
    yield "game preview"
    screen.card("beam")
    screen.cell("c2")
    yield "game four aliens to choose from"
    screen.button("hint")
    expect(screen('[data-id="follow"]')).to_be_visible()
    yield "game hint"
    screen.button("cancel")
    screen.button("cancel")
    screen.press('.player[data-seat="1"]')
    yield "game range"
    screen.button("cancel")


def missions(screen):
    for mission in ("first", "melee"):
        screen.visit(f"missions/{mission}").button("start")
        screen.ready()
        yield f"{mission} with a rival's greeting"


def the_rest_of_a_game(screen):
    screen.sit(crowded(3, LONGEST_TITLES), SEATS[:3], hands="secret")
    screen.perform("skip g1")
    screen.ready()
    screen.button("undo")
    expect(screen(".banner")).to_be_visible()
    yield "three takeback and a hidden hand"
    screen.sit(crowded(2, [*LONGEST_TITLES, "left"], discarding=True), SEATS[:2], mine=[0])
    screen.ready()
    screen.card("beam")
    yield "two discarding"
    screen.from_menu("resign")
    screen.button("agree")
    expect(screen("dialog.ending")).to_be_visible()
    screen.button("close")
    yield "two over"
    screen.sit(crowded(4, LONGEST_TITLES), SEATS, mine=[0])
    screen.perform("skip g1")
    screen.says("Константин")
    yield "four waiting"
    screen.button("undo")
    screen.button("analysis")
    expect(screen(".analysis .banner")).to_be_visible()
    yield "analysis"


def long_names(screen):
    edition = load_edition("standard").to_dict() | {"name": "Щ" * 40}
    position = Position.new(2, edition, random.Random(1), head_start=[2, 0])
    screen.sit(position, [{"name": "W" * 40}, {"name": "Ж" * 40}], hands="secret")
    screen.ready()
    yield "names"


def studies(screen):
    screen.visit("learn/17").ready()
    yield "lesson"
    screen.visit("puzzles").press(".puzzle-grid a")
    screen.ready()
    yield "puzzle"
    open_daily(screen.visit("puzzles"), stops_one_of_three_rivals)
    yield "daily"
    screen.visit()('[name="record"]').set_input_files(RECORD)
    screen.button("review")
    screen.button("turning")
    expect(screen("dialog")).to_have_count(0)
    expect(screen("#hand-title")).to_have_text("Карты: Алёна", use_inner_text=True)
    yield "replay"
    screen.button("log")
    expect(screen("dialog .feed li").first).to_be_attached()
    screen.button("close")
    screen.button("review")
    screen.button("better")
    expect(screen('[data-id="cancel"]')).to_be_visible()
    yield "replay a better turn"


def stops_one_of_three_rivals(puzzle):
    return len(puzzle["view"]["players"]) == 4 and puzzle["kind"] == "stop"


@pytest.fixture
def phone(open_screen):
    return open_screen(PHONE, language="ru")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_turn_with_seven_cards(phone, players):
    check(phone, a_turn(phone, players))


def test_banners_discarding_the_end_waiting_and_the_analysis_board(phone):
    check(phone, the_rest_of_a_game(phone))


def test_a_name_of_forty_letters_a_head_start_and_the_edition_are_told_whole(phone):
    check(phone, long_names(phone))
    expect(phone('[data-seat="0"] .lead')).to_have_text("фора 2", use_inner_text=True)
    expect(phone(".round")).to_contain_text("Щ" * 40)
    phone.from_menu("menu-rules")
    expect(phone("dialog h2")).to_contain_text("Щ" * 40)
    expect(phone("dialog")).to_contain_text(f"{'W' * 40} играет с форой: в начале партии уже было 2 жетона.")
    assert phone(".dialog-body").evaluate("body => body.scrollWidth <= body.clientWidth")


def test_a_hand_that_scrolls_shows_that_it_does_until_its_end_is_reached(open_screen):
    screen = open_screen(SMALL_PHONE)
    screen.sit(crowded(2), SEATS[:2], mine=[0])
    expect(screen(".cards")).to_have_attribute("data-more", "right")
    screen(".cards").evaluate("cards => cards.scrollTo(cards.scrollWidth, 0)")
    expect(screen(".cards[data-more]")).to_have_count(0)
    expect(screen('[data-card="slide"]')).to_be_in_viewport(ratio=1)


def test_a_pressed_player_and_a_chosen_alien_stand_out(open_screen):
    screen = open_screen(PHONE)
    screen.sit(crowded(4), SEATS, mine=[0])
    screen.ready()

    def bright(selector, label):
        shown = f"parts => parts.filter(part => getComputedStyle(part).opacity == 1).map(part => {label})"
        return set(screen(selector).evaluate_all(shown))

    teams = partial(bright, ".alien", "part.dataset.alien[0]")
    passages = partial(bright, ".passage :is(.g, .o, .p)", "part.classList[0]")
    assert (teams(), passages()) == (set("0123"), set("gop"))
    screen.press('.player[data-seat="3"]')
    screen.button("alien-o")
    screen.says("range of Orange")
    assert (teams(), passages()) == ({"3"}, {"o"})
    # No door stops the carrier.
    screen.press('.player[data-seat="0"]')
    screen.says("range of Green")
    assert (teams(), passages()) == ({"0"}, set("gop"))


def test_a_puzzle_says_which_team_is_yours_and_which_dice_are_left(open_screen):
    screen = open_screen(PHONE)
    seat = puzzle_of(open_daily(screen, stops_one_of_three_rivals))["view"]["seat"]
    expect(screen(".player:visible")).to_have_attribute("data-seat", str(seat))
    expect(screen(".player:visible .name")).to_have_text("You")
    expect(screen(".player:visible .slot.due:visible")).to_have_count(3)


def test_lessons_puzzles_the_replay_and_the_review(phone):
    check(phone, studies(phone))


def test_a_mission_without_cards_and_one_for_four(screen):
    check(screen, missions(screen))

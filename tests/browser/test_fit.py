"""The table fits the screens that people really have, at its fullest and in the longer language."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from spacemaze import Position
from tests.browser.exercises import open_daily
from tests.browser.screen import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE, TABLET, ZOOMED
from tests.browser.tour import CROWDED

SIZES = {
    "phone": PHONE,
    "small": SMALL_PHONE,
    "sideways": SIDEWAYS,
    "laptop": DESKTOP,
    "tablet": TABLET,
    "zoomed": ZOOMED,
}
SEATS = [{"name": "Александра Петровна"}, {"name": "Константин"}, {"name": "Борис"}, {"bot": "hard"}]
LONGEST_TITLES = ["half", "warp", "spin", "right", "slide", "swap", "beam"]

pytestmark = pytest.mark.parametrize("size", SIZES)


def with_seven_cards():
    data = CROWDED.to_dict()
    data["deck"] += data["players"][0]["hand"]
    for card in LONGEST_TITLES:
        data["deck"].remove(card)
    data["players"][0]["hand"] = LONGEST_TITLES
    return Position.from_dict(data)


def check(screen, moment):
    assert screen.misfits() == [], moment


def test_four_players_with_seven_cards(open_screen, size):
    screen = open_screen(SIZES[size], language="ru")
    screen.sit(with_seven_cards(), SEATS, hands="open", hints=(0,))
    screen.ready()
    check(screen, "picking")
    screen.card("spin")
    screen.cell("b2")
    expect(screen(".about")).to_contain_text("Поворачивает", use_inner_text=True)
    check(screen, "a preview")
    screen.card("beam")
    screen.cell("c2")
    check(screen, "four aliens to choose from")
    screen.button("hint")
    expect(screen('[data-id="follow"]')).to_be_visible()
    check(screen, "a hint")
    screen.button("cancel")
    screen.button("cancel")
    screen.press('.player[data-seat="3"]')
    check(screen, "a range")
    screen.page.reload()
    screen.ready()
    screen.button("scratch")
    expect(screen(".coach p")).to_be_visible()
    check(screen, "the scratch board")
    screen.button("scratch")
    screen.perform("move ggop")
    expect(screen('[data-id="board"]')).to_be_visible()
    check(screen, "every deed at once")
    screen.cell("e5")
    expect(screen(".toast p")).to_be_visible()
    check(screen, "a refusal")
    screen.from_menu("resign")
    screen.button("agree")
    expect(screen('[data-seat="0"].absent')).to_be_visible()
    expect(screen('[data-seat="0"]')).to_contain_text(re.compile("сдался|Вне игры"), use_inner_text=True)


def test_a_banner_covers_no_part_of_the_maze(open_screen, size):
    screen = open_screen(SIZES[size], language="ru")
    screen.sit(with_seven_cards(), SEATS, hands="secret")
    screen.perform("skip g1")
    screen.ready()
    screen.button("undo")
    expect(screen(".banner")).to_be_visible()
    check(screen, "a takeback")


def has_copies_of_a_card(players, puzzle):
    view = puzzle["view"]
    hand = view["players"][view["seat"]]["hand"]
    return len(view["players"]) == players and len(set(hand)) < len(hand)


def test_lessons_and_puzzles(open_screen, size):
    screen = open_screen(SIZES[size], language="ru")
    for players in (2, 3, 4):
        open_daily(screen.visit("puzzles"), partial(has_copies_of_a_card, players))
        check(screen, f"a daily puzzle for {players}")
    for number in (1, 4, 8, 17):
        screen.visit(f"learn/{number}").ready()
        check(screen, f"lesson {number}")
    screen.visit("puzzles").press(".puzzle-grid a")
    screen.ready()
    check(screen, "a puzzle")

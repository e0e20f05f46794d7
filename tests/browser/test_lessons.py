"""The two courses."""

import pytest
from playwright.sync_api import expect

from tests.browser.exercises import LESSONS, earned, play_out
from tests.browser.screen import DESKTOP, PHONE
from tests.support.positions import drawn


@pytest.mark.parametrize("course", ["basics", "tactics"])
@pytest.mark.parametrize(("device", "way"), [(PHONE, 0), (DESKTOP, -1)], ids=["as told, by touch", "another way"])
def test_every_lesson_is_finished_and_never_says_that_it_cannot_be(open_screen, course, device, way):
    lessons = [lesson for lesson in LESSONS if lesson["course"] == course]
    screen = open_screen(device, language="ru").visit(f"learn/{LESSONS.index(lessons[0]) + 1}")

    def check():
        expect(screen(".coach p b")).to_have_count(0)
        assert screen.misfits() == []

    for number, lesson in enumerate(lessons, 1):
        expect(screen(".coach h2")).to_contain_text(f"Урок {number} из {len(lessons)}")
        play_out(screen, lesson, lesson["solutions"][way], check)
        screen.button("next")
    expect(screen('.player[data-seat="1"]')).to_contain_text("Нова")
    assert earned(screen)["lessons"] == [lesson["id"] for lesson in lessons]


@pytest.mark.pocket
def test_a_lesson_that_can_no_longer_be_finished_says_how_to_get_back(screen):
    number = [lesson["id"] for lesson in LESSONS].index("turn") + 1
    screen.visit(f"learn/{number}").perform("right g2 e5")
    expect(screen(".coach")).to_contain_text("Undo, or start again")
    screen.button("undo")
    expect(screen(".coach")).not_to_contain_text("Undo, or start again")


def test_a_dash_that_is_refused_says_which_die_would_do(screen):
    screen.sit(drawn("0g:c2:display 0o:b2", (["dash"], []), pool="g2 g6 ggop ggpp o3 o6 p1 p2"))
    screen.ready()
    screen.card("dash")
    screen.die("g6")
    screen.complains("orange 3")


def test_the_list_keeps_what_the_first_release_stored_and_goes_on_from_there(screen):
    screen.visit("rules").store("lessons", ["enter", "mix", "turn"])
    screen.visit().page.reload()
    screen.press('a[href="#/missions"]')
    expect(screen(".way .done")).to_contain_text(["Into the maze", "Mixing colours", "Turning a tile"])
    screen.press('a[href="#/learn"]')
    expect(screen("a.solved")).to_contain_text(["Into the maze", "Mixing colours", "Turning a tile"])
    screen.button("go-on")
    expect(screen(".coach h2")).to_contain_text("The dice draft")

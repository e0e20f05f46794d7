"""A walk through every screen of the page."""

import random
from pathlib import Path

from playwright.sync_api import expect

from spacemaze import Position
from tests.browser.exercises import open_daily
from tests.browser.screen import ADA_AND_BORIS
from tests.support.positions import drawn

RECORD = Path(__file__).parent.parent / "fixtures" / "record-1.json"
FOUR = [{"name": "Александра Петровна"}, {"bot": "easy"}, {"name": "Boris"}, {"bot": "hard"}]


def crowded(players=4, hand=None, discarding=False):
    """As much as the table ever shows: a full tile, all the dice, and `hand`, or else every kind of card."""
    position = Position.new(players, rng=random.Random(3))
    dice = ["g1 g6 g3 g4", "ggop ggpp goop oopp", "o2 o6 o2 o5", "p1 p6 p3 p5"]
    position.apply("roll " + " ".join(sorted(die for row in dice for die in row.split()[:players])))
    data = position.to_dict()
    data["deck"] += data["players"][0]["hand"]
    data["players"][0]["hand"] = hand or sorted(set(data["deck"]))
    for card in data["players"][0]["hand"]:
        data["deck"].remove(card)
    for player, places in zip(
        data["players"], ["c2 c2 c2", "c2 b3:display b3", "c4 ufo ufo", "e3 d3 ufo"], strict=False
    ):
        player["aliens"] = dict(zip("gop", places.split(), strict=True))
    if discarding:
        data["players"][1]["aliens"]["o"] = "b3"
        data |= {"phase": "discard", "pool": []}
    return Position.from_dict(data | {"carrier": "0g"})


CROWDED = crowded()


def tour(screen):
    """Yields each screen's name while it is showing."""
    yield from at_the_table(screen)
    yield from away_from_it(screen)


def dialog(screen, name):
    screen.button(name)
    expect(screen("dialog")).to_be_visible()
    yield name
    screen.button("close")


def at_the_table(screen):
    screen.sit(CROWDED, FOUR, mine=[0], hints=(0,), turn_seconds=3000)
    screen.ready()
    yield "pick"
    screen.die("o2")
    yield "die"
    screen.card("slide")
    screen.cell("b2")
    expect(screen(".change").first).to_be_attached()
    yield "slide"
    screen.card("beam")
    screen.cell("c2")
    yield "beam"
    screen.button("hint")
    expect(screen('[data-id="follow"]')).to_be_visible()
    yield "hint"
    screen.press('.player[data-seat="3"]')
    yield "range"
    screen.button("cancel")
    screen.button("cancel")
    screen.perform("move ggop")
    expect(screen('[data-id="board"]')).to_be_visible()
    yield "move"
    screen.button("end")
    yield "really-end"
    screen.button("analysis")
    expect(screen(".variations p")).to_be_visible()
    yield "analysis"
    screen.button("analysis")
    yield from dialog(screen, "menu")
    screen.from_menu("menu-rules")
    yield "rules"
    screen.button("close")
    screen.button("chat")
    yield "chat"

    screen.sit(drawn("0g:c1", (["left"], []), carrier="0g", tokens=(2, 1)), ADA_AND_BORIS, hands="secret")
    screen.perform("skip g2")
    screen.ready()
    screen.button("undo")
    expect(screen(".banner")).to_be_visible()
    yield "secret-hand-and-takeback"
    screen.button("allow")
    screen.says("Ada")
    screen.perform("move ggop")
    screen.perform("g board")
    expect(screen("dialog.ending .tale")).to_be_visible()
    yield "ending"


def away_from_it(screen):
    screen.visit().button("invite")
    yield "invitation"
    screen.button("more-options")
    screen.press('[name="slow"]')
    screen.press(".setting-up > summary")
    screen("dialog").evaluate("dialog => dialog.querySelector('.dock-map').scrollIntoView()")
    yield "new-game"
    screen.button("house-rules")
    for section in ("rules", "numbers", "cards", "move_die", "tiles", "docks"):
        screen.press(f'[data-id="{section}"] > summary')
    screen.card("spin")
    screen.button("try-rules")
    expect(screen(".trial table")).to_be_visible()
    screen.button("stop-trial")
    yield "house-rules"
    screen.button("keep-edition")
    expect(screen("dialog")).to_have_count(1)
    screen.button("start")
    expect(screen(".invitation")).to_be_visible()
    yield "lobby"
    yield from dialog(screen, "my-link")
    screen.visit()
    expect(screen(".going")).to_be_visible()
    yield "home"
    screen('[name="record"]').set_input_files(RECORD)
    screen.button("review")
    expect(screen('dialog [data-id="turning"]').first).to_be_visible()
    yield "review"
    screen.button("turning")
    yield "replay"
    screen.visit("missions")
    expect(screen(".chapter").first).to_be_visible()
    yield "map"
    screen.press('[data-mission="lastchance"]')
    expect(screen(".briefing")).to_be_visible()
    yield "briefing"
    screen.button("start")
    screen.ready()
    screen.button("mission")
    yield "mission"
    screen.visit("learn")
    expect(screen(".lesson-grid").first).to_be_visible()
    yield "lessons"
    open_daily(screen, lambda puzzle: puzzle["kind"] == "stop")
    yield "daily"
    screen.visit("learn/4").ready()
    yield "lesson"
    screen.visit("puzzles")
    expect(screen(".puzzle-grid").first).to_be_visible()
    yield "puzzles"
    screen.press(".puzzle-grid a")
    screen.ready()
    yield "puzzle"
    screen.visit("rules")
    yield "rules-page"

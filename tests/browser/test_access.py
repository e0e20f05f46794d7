"""Every screen in every size, theme and language, and a game with no pointer."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.friends import seat_both
from tests.browser.screen import ADA_AND_BORIS, DESKTOP, PHONE
from tests.browser.tour import tour
from tests.support.positions import drawn

AXE = Path(__file__).parent.parent.parent / "node_modules" / "axe-core" / "axe.min.js"
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
# What sticks out of the window's side, or out of its own button or panel.
SPILLS = """() => [...document.querySelectorAll('button, .button, .decision, .coach, dialog, html')]
    .filter((box) => box.checkVisibility() && !box.matches('.pool-die, .card, .player, .options button'))
    .filter((box) => box.scrollWidth > box.clientWidth + 1
        || (box.matches('.decision') && box.scrollHeight > box.clientHeight + 1))
    .map((box) => box.className + ': ' + box.textContent.slice(0, 40))"""


@pytest.mark.parametrize(
    ("device", "theme", "language"), [(DESKTOP, "dark", "en"), (PHONE, "light", "ru")], ids=["dark", "light"]
)
@pytest.mark.server
def test_no_screen_breaks_wcag_or_spills_over(open_screen, device, theme, language):
    if not AXE.exists():
        pytest.skip("axe-core is needed: install Node.js, and run `npm ci`.")
    screen = open_screen(device, theme=theme, language=language)
    faults = {}
    for name in tour(screen):
        if not screen.page.evaluate("'axe' in window"):
            screen.page.evaluate(AXE.read_text())
        found = screen.page.evaluate("options => axe.run(options)", WCAG)["violations"]
        faults[name] = [(fault["id"], node["html"][:120]) for fault in found for node in fault["nodes"]]
        faults[name] += screen.page.evaluate(SPILLS)
    assert not any(faults.values()), "\n".join(f"{name}: {fault}" for name in faults for fault in faults[name])


class Keys:
    """Reaches things only by Tab, the arrows and the listed shortcuts."""

    def __init__(self, screen):
        self.screen, self.press = screen, screen.page.keyboard.press

    def reach(self, selector, key):
        expect(self.screen(selector).first).to_be_visible()
        for _ in range(40):
            if self.screen.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return self.press("Enter")
            self.press(key)
        raise AssertionError(f"{key} never reaches {selector}")

    def cell(self, name):
        self.press("b")
        here = self.screen.page.evaluate("document.activeElement.dataset.cell")
        for axis, (less, more) in enumerate([("ArrowLeft", "ArrowRight"), ("ArrowDown", "ArrowUp")]):
            distance = ord(name[axis]) - ord(here[axis])
            for _ in range(abs(distance)):
                self.press(more if distance > 0 else less)
        self.press("Enter")

    def use(self, selector):
        if cell := re.search('data-cell="(..)"', selector):
            self.cell(cell[1])
        elif alien := re.search('data-id="alien-(.)"', selector):
            self.press(str("gop".index(alien[1]) + 1))
        else:
            shortcut = "d" if "data-die" in selector else "c" if "data-card" in selector else "a"
            selector = selector.removesuffix(":visible")
            in_a_row = not re.search("way-|beam-", selector)
            if not in_a_row:
                self.press("a")
            self.reach(selector, shortcut if in_a_row else "Shift+Tab")


def test_a_whole_game_is_played_by_keyboard_alone(screen):
    keys = Keys(screen)
    screen.visit()
    keys.reach('[data-id="new-game"]', "Tab")
    while not screen.page.evaluate("document.activeElement.name === 'tokens'"):
        keys.press("Tab")
    keys.press("ArrowLeft")
    keys.press("ArrowLeft")
    keys.reach('[data-id="start"]', "Tab")
    screen.press = keys.use
    screen.says("Your turn")
    screen.play_to_the_end()
    expect(screen("dialog.ending :focus-visible")).to_have_count(1)
    assert screen.state()["view"]["edition"]["tokens"]["win"] == 1


def test_with_no_screen_each_cell_die_and_turn_is_spoken(screen):
    screen.sit(drawn("0g:c2 1o:c2:display", carrier="0g"), ADA_AND_BORIS, mine=[0])
    expect(screen.page.get_by_role("grid").get_by_role("gridcell")).to_have_count(25)
    expect(screen('[data-cell="c2"]')).to_have_accessible_name(
        "c2. Green (Ada), carrying the artifact. Orange (Boris), on the display. "
        "North: red door, orange and purple passage to c3. East: blue door, shut to d2. "
        "South: blue door, green passage to c1. West: yellow door, green passage to b2"
    )
    expect(screen('[data-die="ggpp"]')).to_have_accessible_name("Move die: 2 green feet and 2 purple feet")
    screen.perform("skip o3")
    expect(screen("#spoken")).to_contain_text("You took the orange 3 and played no card.")


def test_with_no_colour_each_alien_door_passage_and_die_looks_different(screen):
    screen.visit()
    pieces = [
        (name, colour) for name in ("alien-round", "alien-star", "passage", "die-action", "foot") for colour in "gop"
    ]
    pieces += [(f"door-{colour}", "") for colour in "ryb"]
    screen.page.evaluate(
        """pieces => document.body.prepend(...pieces.map(([name, colour]) => {
            const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
            const use = svg.appendChild(document.createElementNS(svg.namespaceURI, 'use'));
            use.setAttribute('href', '#' + name);
            use.setAttribute('class', colour);
            svg.setAttribute('viewBox', '-50 -50 100 100');
            svg.style.cssText = 'width: 100px; height: 100px; display: block; background: #000';
            use.style.setProperty('--c', '#999');
            svg.classList.add('sample');
            return svg;
        }))""",
        pieces,
    )
    screen.page.evaluate(
        "document.styleSheets[1].insertRule('.red-fill, .yellow-fill, .blue-fill { fill: #999 !important }')"
    )
    assert len({sample.screenshot() for sample in screen(".sample").all()}) == len(pieces)


@pytest.mark.server
def test_the_browsers_language_is_the_default_and_a_switch_changes_it_at_once(open_screen):
    russian, english = open_screen(options={"locale": "ru-RU"}), open_screen()
    position = drawn("0g:d2", (["left"] * 4 + ["spin"], ["half", "half"]))
    seat_both(russian, english, position)
    expect(russian(".hand header")).to_contain_text("5 карт ·")
    expect(russian(".held").last).to_have_accessible_name("2 карты")
    russian.perform("move ggop")
    russian.says("идёт Зелёный")
    russian.cell("d3")
    russian.complains("Зелёный не пройдёт: красная и синяя двери дают фиолетовый.")
    expect(english(".log")).to_contain_text("Ada took a move die.")
    russian.button("menu")
    russian('[name="language"]').select_option("en")
    russian.says("move Green")
    expect(russian("html")).to_have_attribute("lang", "en")


@pytest.mark.server
def test_the_first_page_is_under_250_kb_and_loads_nothing_from_elsewhere(open_screen):
    screen = open_screen(language="ru").visit()  # the heavier language
    loads = screen.page.evaluate(
        "performance.getEntries().filter(load => 'transferSize' in load).map(load => [load.name, load.transferSize])"
    )
    assert all(name.startswith(screen.server.url) for name, _ in loads)
    assert 50_000 < sum(size for _, size in loads) < 250_000

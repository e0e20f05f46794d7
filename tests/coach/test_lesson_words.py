"""What a lesson says is true at every moment at which it says it, whichever way the player came."""

import json
import re

import pytest

from spacemaze.scene.sandbox import sandbox
from tests.coach.claims import way
from tests.coach.test_lessons import EACH, FILE, LESSONS, after, open_actions, view

WORDS = {code: json.loads((FILE.parent / "lang" / f"{code}.json").read_text("utf-8")) for code in ("en", "ru")}
OTHER_PLAYS = re.compile(r"skip (?!p6)|(half|right) (?!(g2|p6) c2)")  # no different from those that are tried


class Shown:
    """The screen after some actions."""

    def __init__(self, name, route):
        self.state = sandbox(view(name), route, LESSONS[name].get("draws", []))
        self.board, self.hand, self.open = self.state["board"], self.state["hand"], open_actions(name, route)
        self.me, self.rival = self.board["players"]

    def can(self, *patterns):
        return all(any(re.fullmatch(pattern, action) for action in self.open) for pattern in patterns)

    def prices(self, kind, cell=None, colours="gop"):
        routes = [route for colour in colours for route in self.state["offers"]["routes"].get(colour, [])]
        return {route["cost"] for route in routes if route["kind"] == kind and cell in (None, route["cell"])}

    def walks(self, colours, cell):
        return bool(self.prices("walk", cell, colours))

    def doors(self, cell, other):
        """The two that face each other, from the south or the west tile first."""
        sides = (0, 2) if cell[0] == other[0] else (1, 3)
        tiles = (self.board["tiles"][5 - int(rank)].split()["abcde".index(file)] for file, rank in (cell, other))
        return "".join(tile[side] for tile, side in zip(tiles, sides, strict=True))

    def is_shut(self, gap, colour):
        return colour not in self.board["passages"][gap]

    def moves(self):
        return [die for die in self.board["pool"] if die.isalpha()]

    def numbers(self):
        return [int(die[1]) for die in self.board["pool"] if not die.isalpha()]

    def carrier(self):
        return self.board["carrier"][1]


# What each message takes for granted: that its facts hold, and that what it asks for can be done.
CLAIMS = {
    "enter.1": lambda at: set(at.me["aliens"].values()) == {"ufo"} and at.can("move .*"),
    "enter.2": lambda at: at.can("g enter"),
    "enter.3": lambda at: at.can("o enter") and at.me["aliens"]["g"] != "ufo",
    "enter.4": lambda at: at.can("end"),
    "enter.done": lambda at: at.board["phase"] == "pick",
    "mix.1": lambda at: at.can("g b2") and set(at.doors("b2", "c2")) == {"y", "b"},
    "mix.2": lambda at: at.can("p d3") and set(at.doors("d2", "d3")) == {"r", "b"},
    "mix.done": lambda at: (at.me["aliens"]["g"], at.me["aliens"]["p"]) == ("b2", "d3"),
    "hub.1": lambda at: at.can("o c3") and at.doors("c2", "c3") == "r*",
    "hub.2": lambda at: at.can("p c3") and at.me["aliens"]["p"] == "c2",
    "hub.done": lambda at: {len(open_to) for gap, open_to in at.board["passages"].items() if "c3" in gap} == {2},
    "turn.1": lambda at: at.can("right .. c2") and (at.me["aliens"]["g"], at.doors("c2", "c3")) == ("c2", "r*"),
    "turn.2": lambda at: at.can("move .*") and not at.is_shut("c2c3", "g"),
    "turn.3": lambda at: at.walks("g", "c3"),
    "turn.done": lambda at: at.me["aliens"]["g"] == "c3",
    "draft.1": lambda at: at.can("half .2 .*") or (at.can("half .*") and 2 not in at.numbers()),
    "draft.2": lambda at: at.can(f"skip .{max(at.numbers())}") and at.numbers().count(max(at.numbers())) == 1,
    "draft.3": lambda at: all(action.startswith("move") for action in at.open) and len(at.open) > 1,
    "draft.done": lambda at: len(at.me["panel"]) == 3,
    "colour.1": lambda at: at.can("beam p6 1 .*") and at.rival["aliens"]["p"] == "c3",
    "colour.2": lambda at: at.can("dash o4"),
    "colour.3": lambda at: at.walks("o", "c3"),
    "colour.done": lambda at: not at.hand,
    "display.1": lambda at: at.prices("display") == {1},
    "display.done": lambda at: at.hand == ["dash"] and at.me["aliens"]["g"].endswith("display"),
    "limit.1": lambda at: len(at.hand) == 8 and at.can("discard .*"),
    "limit.done": lambda at: len(at.hand) == 7,
    "grab.1": lambda at: at.me["aliens"]["g"] == "c3" and at.prices("grab") == {1},
    "grab.2": lambda at: at.can("g c2") and at.is_shut("c2c3", "g"),
    "grab.done": lambda at: at.carrier() == "g",
    "rob.1": lambda at: at.board["carrier"] == "1o" and at.prices("grab") == {1},
    "rob.2": lambda at: at.prices("give") == {1} and not at.prices("board"),
    "rob.3": lambda at: at.walks(at.carrier(), "c1"),
    "rob.done": lambda at: at.me["aliens"][at.carrier()] == "c1",
    "deliver.1": lambda at: at.me["tokens"] == 2 and at.can("move g.*"),
    "deliver.2": lambda at: at.can(f"{at.carrier()} {at.me['dock']}"),
    "deliver.3": lambda at: at.prices("board") == {0},
    "deliver.done": lambda at: (at.board["winner"], at.board["carrier"]) == (0, None),
    "deny.1": lambda at: (
        at.state["threat"]["actions"] == ["move ggop", "g c4", "g c5", "g board"]
        and at.can("move ggop")
        and all(way(at.board, 0, alien, "c3") >= 2 for alien in "gop")
    ),
    "deny.done": lambda at: at.moves() == ["oopp"],
    "shut.1": lambda at: at.can("left .. c2", "right .. c2") and way(at.board, 1, "o", "c2") == 1,
    "shut.done": lambda at: at.doors("c2", "c3") == "b*",
    "relay.1": lambda at: at.can("move ggpp") and (at.me["aliens"]["g"], at.me["aliens"]["p"]) == ("c4", "c3"),
    "relay.2": lambda at: at.prices("give", "c3", "g"),
    "relay.3": lambda at: at.prices("board", colours="p"),
    "relay.done": lambda at: at.me["tokens"] == 1,
    "fill.1": lambda at: at.can("move ggop") and all(die.count("g") == 2 for die in at.moves()) and at.state["threat"],
    "fill.2": lambda at: all(at.me["aliens"][alien] == "c5" or at.can(f"{alien} c5") for alien in "op"),
    "fill.done": lambda at: set(at.me["aliens"].values()) == {"c5"} and at.rival["aliens"]["p"] == "c5:display",
    "stock.1": lambda at: not at.hand and {way(at.board, 0, alien, "c3") for alien in "gop"} == {99},
    "stock.2": lambda at: at.prices("display"),
    "stock.done": lambda at: len(at.hand) == 3,
    "wait.1": lambda at: at.can("move .*") and (at.carrier(), at.me["aliens"]["g"]) == ("g", at.me["dock"]),
    "wait.2": lambda at: at.walks("o", "c3") and {way(at.board, 1, alien, "c1") for alien in "gop"} == {99},
    "wait.3": lambda at: at.can("end") and at.board["carrier"] == "0g",
    "wait.done": lambda at: at.board["carrier"] == "0g",
}


def moments(name):
    """Each screen on which the lesson tells the player what to do, with the route to it and its message."""
    found, routes, seen = [], [()], set()
    for route in routes:
        shown, progress = Shown(name, route), after(name, route)
        if progress["astray"] or (key := str((shown.board, shown.hand, progress))) in seen:
            continue
        seen.add(key)
        done = progress["task"] == len(LESSONS[name]["tasks"])
        step = "end_first" if progress["end_first"] else f"{name}.{'done' if done else progress['task'] + 1}"
        found.append((route, shown, step))
        routes += [] if done else [(*route, action) for action in shown.open if not OTHER_PLAYS.match(action)]
    return found


@EACH
def test_each_message_is_true_whenever_it_is_shown(name):
    found = moments(name)
    for route, shown, step in found:
        if step == "end_first":
            assert not after(name, [*route, "end"])["astray"], route
        else:
            assert CLAIMS[step](shown), (step, route)
    told = {key.removeprefix("lesson.") for key in WORDS["en"] if key.startswith(f"lesson.{name}.")}
    assert {step for _, _, step in found} - {"end_first"} == told


def test_a_task_that_needs_a_die_waits_for_the_steps_in_hand():
    assert after("draft", ["move ggop"]) == {"task": 0, "end_first": True, "astray": False}
    assert after("colour", ["dash o4"]) == {"task": 2, "end_first": False, "astray": False}


@pytest.mark.parametrize("code", WORDS)
def test_the_draft_names_no_die_which_the_card_may_have_spent(code):
    assert not re.search(r"\d|six|шест", WORDS[code]["lesson.draft.2"])


@pytest.mark.parametrize(("code", "four"), [("en", "holds four"), ("ru", "четверо")])
def test_a_basic_lesson_says_that_a_tile_holds_four(code, four):
    assert LESSONS["grab"]["course"] == "basics"
    assert four in WORDS[code]["lesson.grab.done"]
    assert view("grab").to_dict()["edition"] == "standard"


MESSAGES = [key for key in WORDS["en"] if key.startswith("lesson")]


def test_both_languages_name_the_same_cells_and_the_same_aliens():
    stems = {"Green": "Зелён(ый|ого|ому)", "Orange": "Оранжев(ый|ого|ому)", "Purple": "Фиолетов(ый|ого|ому)"}
    for key in MESSAGES:
        english, russian = WORDS["en"][key], WORDS["ru"][key]
        assert re.findall(r"\b[a-e][1-5]\b", english) == re.findall(r"\b[a-e][1-5]\b", russian), key
        assert all((name in english) == bool(re.search(stem, russian)) for name, stem in stems.items()), key


@pytest.mark.parametrize(("code", "named"), [("en", r"[Pp]ress ([A-Z][\w ]+)"), ("ru", "«(.+?)»")])
def test_each_button_or_card_that_a_lesson_names_has_that_label(code, named):
    labels = {text for key, text in WORDS[code].items() if key.startswith(("deed.", "card.")) or key == "move.end"}
    names = {name for key in MESSAGES for name in re.findall(named, WORDS[code][key])}
    assert len(names) >= 5
    assert names <= labels

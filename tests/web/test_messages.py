"""Each language has every message that the page uses, and no other, and each blank in a message gets filled.

At run time the page logs an error for a missing message or an unfilled blank, and that fails any browser test.
"""

import ast
import json
import re
from itertools import product
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import spacemaze
from spacemaze.bots.levels import EVERY_NAME, LADDER
from spacemaze.coach import story
from spacemaze.coach.reason_codes import PARAMS
from spacemaze.coach.verdicts import Defence
from spacemaze.missions.journey import Kind, missions, steps
from spacemaze.missions.terms import Condition
from spacemaze.page import shapes, trials
from spacemaze.page.progress.house_rules import BUILT_IN_TITLES
from spacemaze.rules.cards.effects import EFFECTS
from spacemaze.rules.edition import TURNS
from spacemaze.rules.editions.built_in import BUILT_IN, built_in_data
from spacemaze.rules.editions.keys import OF_EVERY_CARD, dotted_keys
from spacemaze.rules.errors import illegal_messages, invalid_messages
from spacemaze.rules.key_kinds import Number
from spacemaze.scene.waiting import FACTS
from spacemaze.table.listing import Removal
from spacemaze.table.outcomes import Uncounted
from spacemaze.table.refusals import Refusal
from spacemaze.table.waiting import Wait
from tests.page.test_analysis import FAULTS as EDITORS_FAULTS

PACKAGE = Path(spacemaze.__file__).parent
WEB = PACKAGE / "web"
SCRIPTS = [path.read_text(encoding="utf-8") for path in WEB.rglob("*.js")]
LANGUAGES = {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in (WEB / "lang").glob("*.json")}
ENGLISH = LANGUAGES["en"]
# Only a program, never the page, can earn these refusals.
NOT_FOR_PEOPLE = {"bad_hints", "bad_json", "cut_short", "no_hello", "too_deep", "not_a_generator", "not_an_outcome"}
NOT_FOR_PEOPLE |= {"no_subscription", "two_seats"}


def blanks(message):
    forms = [message] if isinstance(message, str) else message.values()
    return {name for form in forms for name in re.findall(r"\{(\w+)\}", form)}


def refusals():
    """Each code that Python can raise, with the parameters that it gives."""
    found = {code: blanks(text) for code, text in (illegal_messages.SENTENCES | invalid_messages.SENTENCES).items()}
    found |= {code: {"key", "cause"} for code in ("invalid_edition", "invalid_position", "record_invalid")}
    found |= {"record_illegal": {"number", "action", "round", "cause"}, "unreachable": set()}
    kinds = {kind.__name__ for kind in Refusal.__subclasses__()}
    for call in (node for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_text("utf-8")))):
        name = isinstance(call, ast.Call) and getattr(call.func, "id", "")
        if name in kinds and isinstance(call.args[0], ast.Constant):
            found.setdefault(call.args[0].value, {keyword.arg for keyword in call.keywords})
        elif (
            name in ("InvalidRecord", "InvalidPosition")
            and len(call.args) > 1
            and isinstance(call.args[1], ast.Constant)
        ):
            found.setdefault(
                call.args[1].value, {key.value for params in call.args[2:] for key in getattr(params, "keys", [])}
            )
    return {code: params for code, params in found.items() if code not in NOT_FOR_PEOPLE}


def data(name):
    return json.loads((WEB / f"{name}.json").read_text("utf-8"))[name]


def keys(*parts):
    return {
        ".".join(map(str, each)) for each in product(*([part] if isinstance(part, str) else part for part in parts))
    }


REFUSALS = refusals()
COLOURS, CARDS = list("gop"), list(built_in_data("standard")["cards"])
EFFECT_NAMES = [effect.name for effect in EFFECTS]
AIMS = ["nothing", "cell", "line", "two_cells", "own_alien", "alien", "alien_and_cell"]
DEEDS = ["move", "idle", "skip", "enter", "walk", "display", "grab", "rob", "rob_you", "give", "board", "discard"]
PAGES_OWN_REFUSALS = {code for script in SCRIPTS for code in re.findall(r'new Refusal\(\{ code: "(\w+)"', script)}
SWITCHES = {
    path: getattr(key, "choices", None)
    or (range(key.least, key.most + 1) if isinstance(key, Number) else (True, False))
    for path, key in dotted_keys()
    if path.startswith("rules.")
}
# The keys that the page builds from what its host or a data file says. Each must be there.
FROM_DATA = set().union(
    keys("refusal", REFUSALS),
    keys("reason", PARAMS),
    keys("review.drop", get_args(Defence)),
    keys("refusal", PAGES_OWN_REFUSALS),
    keys("rival", EVERY_NAME),
    keys("rival", EVERY_NAME, "about"),
    keys("talk", LADDER, ["start", "robs", "robbed", "delivers", "concedes", "wins", "loses"]),
    {f"{step.kind}.{step.id}" for step in steps().values()},
    keys("mission", missions(), "twist"),
    keys("chapter", {step.chapter for step in steps().values()}),
    keys("step", get_args(Kind)),
    keys("star", [*get_args(Condition), "win", "win_by", "hold_out"]),
    keys("star.is", ["earned", "missed"]),
    keys("story", story.PARAMS),
    keys("story", ["turning_point", "took_lead", "led_throughout", "robber", "relay", "lucky_dice"], "you"),
    keys("review", ["chance", "roll.for", "roll.against"]),
    keys("review", ["chance", "roll.for", "roll.against"], "you"),
    keys("waits", FACTS),
    keys("push", [*get_args(Wait), "hurry", "with"]),
    keys("games.waits", [wait for wait in get_args(Wait) if wait != "turn"]),
    keys("switch", SWITCHES),
    *(keys("switch", path, [json.dumps(value).strip('"') for value in values]) for path, values in SWITCHES.items()),
    keys("house.card", [key.name for keys in (OF_EVERY_CARD, *(each.parameters for each in EFFECTS)) for key in keys]),
    keys("house.effect", EFFECT_NAMES),
    keys("house.door", list("ryb")),
    keys("house", "tokens"),
    keys("house.fault", [f"fault_{code}" for code in ("not_number", "not_line", "not_face", "not_cards")]),
    keys("house.fault", "fault_count_outside"),
    keys("end.ladder", get_args(get_type_hints(shapes.LadderMove)["move"])),
    keys("end.uncounted", set(get_args(Uncounted)) - {"mission"}),
    keys("games.remove", get_args(Removal)),
    keys("resign.ask", get_args(get_type_hints(shapes.State)["if_one_resigns"])),
    keys("trial.length", get_args(get_type_hints(trials.Trial)["length"])),
    keys("trial.seats", get_args(get_type_hints(trials.Findings)["fairness"])),
    keys(["lessons.course", "lessons.finished"], {lesson["course"] for lesson in data("lessons")}),
    keys(["alien", "colour", "die.action", "die.feet", "mix"], COLOURS),
    keys("door", list("ryb")),
    keys("editor.sort", [*COLOURS, "move"]),
    keys("editor.part", ["game", "tiles", "aliens", "dice", "cards"]),
    {f"editor.fault_{fault}" for fault in EDITORS_FAULTS},
    keys(["side", "way"], list("nesw")),
    keys(["way", "option"], TURNS),
    keys(["card", "gist"], CARDS),
    keys("effect", set(EFFECT_NAMES)),
    keys(["log", "plan"], [*DEEDS, *keys("aim", AIMS), *keys("effect", set(EFFECT_NAMES) - {"dash"})]),
    keys("log", "draw"),
    keys("aim", AIMS, "confirm"),
    keys("aim", set(AIMS) - {"nothing", "own_alien"}, "choose"),
    keys("aim", ["two_cells", "alien", "alien_and_cell"], "second"),
    keys("aim.effect", EFFECT_NAMES, "confirm"),
    keys("aim.effect", ["turn.choose", "slide.choose", "exchange.second", "beam.second"]),
    keys("deed", ["display", "grab", "give", "board"]),
    keys("board.spark", [1, 2]),
    keys("undo", ["step", "turn", "ask"]),
    keys("remark", ["timeout", "away", "returned", "resigned", "new_key", "takeback", "declined"]),
    keys("invite.reach", ["machine", "network", "anywhere"]),
    keys("tunnel", get_args(shapes.TunnelStatus)),
    keys("speed", ["slow", "normal", "fast", "instant"]),
    keys("change", ["opens", "closes", "changes"]),
    keys("edition", BUILT_IN),
    keys("edition", BUILT_IN, "about"),
    keys(
        "house",
        [path for path, key in dotted_keys() if isinstance(key, Number) and path != "format" and key.default is None],
    ),
    keys("grade", {puzzle["grade"] for puzzle in data("puzzles")}),
    *(
        {f"lesson.{lesson['id']}"} | keys("lesson", lesson["id"], ["done", *range(1, len(lesson["tasks"]) + 1)])
        for lesson in data("lessons")
    ),
)


def named_in(script):
    """The keys that a script spells out, whole or from a template and the words that it quotes."""
    found = set(re.findall(r'\b(?:t|rich)\(\s*"(.*?)"', script))
    words = "|".join(map(re.escape, {*re.findall(r'"([\w.]+)"', script), *COLOURS}))
    for template in re.findall(r"\b(?:t|rich)\(\s*`(.*?)`", script):
        pattern = f"(?:{words})".join(map(re.escape, re.split(r"\$\{.*?\}", template)))
        found |= {key for key in ENGLISH if re.fullmatch(pattern, key)}
    return found


def test_english_has_the_messages_that_the_page_uses_and_no_other():
    used = FROM_DATA.union({"language"}, *map(named_in, SCRIPTS))
    assert (sorted(used - set(ENGLISH)), sorted(set(ENGLISH) - used)) == ([], [])


@pytest.mark.parametrize("code", sorted(LANGUAGES))
def test_a_refusal_or_a_hint_is_told_with_the_values_that_python_gives(code):
    given = {f"refusal.{name}": params | {"detail"} for name, params in REFUSALS.items()}
    given |= {f"reason.{name}": set(params) for name, params in PARAMS.items()}
    given |= {f"story.{name}": set(params) for name, params in story.PARAMS.items()}
    given |= {f"waits.{name}": set(params) for name, params in FACTS.items()}
    derived = {"limit": "n", "seat": "name"}
    for key, params in given.items():
        assert blanks(LANGUAGES[code][key]) <= params | {derived.get(name) for name in params}, key


@pytest.mark.parametrize("code", sorted(set(LANGUAGES) - {"en"}))
def test_a_language_has_the_messages_of_english_and_no_blank_of_its_own(code):
    assert set(LANGUAGES[code]) ^ set(ENGLISH) == set()
    of_any_deed = {"alien", "to", "cell", "other", "owner", "card", "die"}
    for key, message in LANGUAGES[code].items():
        counted = {"n"} if isinstance(ENGLISH[key], dict) else set()
        if not key.startswith(("refusal.", "reason.")):
            allowed = blanks(ENGLISH[key]) | counted | (of_any_deed if key.startswith(("log.", "plan.")) else set())
            assert blanks(message) <= allowed, key


def test_house_rules_cannot_take_the_title_of_a_built_in_edition_in_any_language():
    titles = {messages[f"edition.{name}"] for messages in LANGUAGES.values() for name in BUILT_IN}
    assert {title for title in titles if title.casefold() not in BUILT_IN} == set(BUILT_IN_TITLES)


def test_russian_has_every_plural_form_and_no_english_left():
    for key, message in LANGUAGES["ru"].items():
        assert isinstance(message, str) or set(message) == {"one", "few", "many", "other"}, key
        for form in [message] if isinstance(message, str) else message.values():
            assert re.search("[а-яё]", form, re.I) or not re.search("[a-z]", re.sub(r"\{\w+\}", "", form)), key

"""Each language has every message that the page uses, and no other."""

import json
import re
from pathlib import Path

import pytest

import spacemaze
from spacemaze import bots, coach
from spacemaze.rules import faults, refusals

PACKAGE = Path(spacemaze.__file__).parent
WEB = PACKAGE / "web"
SCRIPTS = "\n".join(path.read_text(encoding="utf-8") for path in WEB.rglob("*.js"))
PYTHON = "\n".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
LANGUAGES = {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in (WEB / "lang").glob("*.json")}
ENGLISH = LANGUAGES["en"]

# A key may be built from parts, as in t(`door.${colour}`).
PATTERNS = [
    ".+".join(map(re.escape, re.split(r"\$\{.*?\}", template)))
    for template in re.findall(r"\b(?:t|rich|worded)\(\s*`(.*?)`", SCRIPTS)
]
# Only a program, never the page, can earn these refusals.
NOT_FOR_PEOPLE = {"bad_hints", "bad_host", "bad_json", "cut_short", "no_hello", "too_deep"}
BUILT_FROM_PARTS = {"name_too_long", "chat_too_long"}


def family(prefix):
    return {key.removeprefix(prefix) for key in ENGLISH if key.startswith(prefix)}


def forms(message):
    return [message] if isinstance(message, str) else list(message.values())


def test_every_message_that_the_page_names_exists():
    assert set(re.findall(r'\b(?:t|rich)\(\s*"(.*?)"', SCRIPTS)) - set(ENGLISH) == set()
    assert [pattern for pattern in PATTERNS if not any(re.fullmatch(pattern, key) for key in ENGLISH)] == []


def test_no_message_is_unused():
    named = set(re.findall(r'\b(?:t|rich)\(\s*"(.*?)"', SCRIPTS)) | {"language"}
    assert [key for key in ENGLISH if key not in named and not any(re.fullmatch(p, key) for p in PATTERNS)] == []


def test_every_refusal_has_its_message():
    raised = r'(?:Malformed|NotFound|BadKey|Conflict|Forbidden|Invalid|TooLarge|TooMany|Unavailable)\(\s*"(\w+)"'
    codes = {
        *refusals.SENTENCES,
        *faults.SENTENCES,
        *re.findall(raised, PYTHON),
        *re.findall(r'"(record_\w+)"', PYTHON),
    }
    assert codes - NOT_FOR_PEOPLE - family("refusal.") == set()
    assert {code for code in family("refusal.") if f'"{code}"' not in PYTHON + SCRIPTS} == BUILT_FROM_PARTS


def test_every_hint_bot_lesson_and_grade_has_its_messages():
    assert family("reason.") == set(coach.REASONS)
    assert family("bot.") == set(bots.NAMES)
    puzzles = json.loads((WEB / "puzzles.json").read_text())["puzzles"]
    assert family("grade.") == {str(puzzle["grade"]) for puzzle in puzzles}
    assert family("lesson.") == {
        lesson["id"] + part
        for lesson in json.loads((WEB / "lessons.json").read_text())["lessons"]
        for part in ["", ".done", *(f".{n + 1}" for n in range(len(lesson["tasks"])))]
    }


@pytest.mark.parametrize("code", sorted(set(LANGUAGES) - {"en"}))
def test_a_language_has_the_messages_of_english(code):
    assert set(LANGUAGES[code]) ^ set(ENGLISH) == set()
    for key, message in LANGUAGES[code].items():
        blanks = [set(re.findall(r"\{(\w+)\}", form)) for form in forms(message)]
        assert all(each == blanks[0] for each in blanks), key
        # A blank that no script and no refusal fills would show as nothing.
        assert [name for name in blanks[0] if not re.search(rf"\b{name}\b", SCRIPTS + PYTHON)] == [], key


@pytest.mark.parametrize("code", sorted(LANGUAGES))
def test_a_fault_is_told_with_the_values_that_the_engine_gives(code):
    for fault, sentence in faults.SENTENCES.items():
        blanks = set(re.findall(r"\{(\w+)\}", LANGUAGES[code][f"refusal.{fault}"]))
        assert blanks <= set(re.findall(r"\{(\w+)\}", sentence)), fault


def test_russian_has_every_plural_form_and_no_english_left():
    for key, message in LANGUAGES["ru"].items():
        assert isinstance(message, str) or set(message) == {"one", "few", "many", "other"}, key
        assert all(
            re.search("[а-яё]", form, re.I) or not re.search("[a-z]", re.sub(r"\{\w+\}", "", form))
            for form in forms(message)
        ), key
